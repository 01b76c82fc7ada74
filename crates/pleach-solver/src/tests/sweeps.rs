//! Each way to sweep a model, under every question, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use pleach_core::{Error, Manager, Result, Sense, WideFloat};
use pleach_frontier::Order;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::said::{INTEGERS, VARS, said};
use super::{model_with, product};
use crate::network::Methods;
use crate::sweep::{self, Answers, Strategy as Way};
use crate::{Domain, Goal, IntVar, Model};

const WAYS: [Way; 10] = [
    Way::Given(0),
    Way::Greedy,
    Way::IndicesFirst,
    Way::Decomposition,
    Way::ByCount,
    Way::ByVisit,
    Way::ByValue,
    Way::ByDigit,
    Way::Bisection,
    Way::Reversed,
];

fn forcing(way: Way) -> Methods {
    Methods { forced_sweep: Some(way), digits_from: 0, ..Methods::default() }
}

fn no_search<T>() -> Result<T> {
    Err(Error::OutOfMemory)
}

fn weight(place: usize, value: i64) -> i64 {
    (3 * place as i64 + value * value + value) % 5
}

fn check_answers(answers: &Answers, expected: &[Vec<i64>], places: usize) -> Result<()> {
    assert_eq!(answers.count()?, expected.len().into());
    let mut listed = Vec::from_iter(answers.solutions()?);
    listed.sort();
    assert_eq!(listed, expected);
    let drawn = Vec::from_iter(answers.samples(1)?.take(3));
    assert_eq!(drawn.len(), if expected.is_empty() { 0 } else { 3 });
    assert!(drawn.iter().all(|row| expected.binary_search(row).is_ok()));

    let weights =
        |row: &Vec<i64>| (0..places).map(|place| weight(place, row[place])).collect::<Vec<_>>();
    let weighs = |row: &Vec<i64>| weights(row).iter().product::<i64>() as f64;
    let wide = |place, value| WideFloat::new(weight(place, value) as f64, 0);
    assert_eq!(answers.weighted_count(&wide)?.to_f64(), expected.iter().map(weighs).sum::<f64>());
    let (plain, weighted) = (answers.marginals()?, answers.weighted_marginals(&wide)?);
    for place in 0..places {
        for (rank, value) in answers.values(place).values().enumerate() {
            let rows = || expected.iter().filter(|row| i128::from(row[place]) == value);
            assert_eq!(plain[place][rank], rows().count().into());
            assert_eq!(weighted[place][rank].to_f64(), rows().map(weighs).sum::<f64>());
        }
    }

    let costs = |row: &Vec<i64>| weights(row).iter().sum::<i64>() as f64;
    let cheapest = answers.cheapest(&|place, value| weight(place, value) as f64)?;
    let cheapest = cheapest.take(40).collect::<Result<Vec<_>>>()?;
    let mut all = Vec::from_iter(expected.iter().map(costs));
    all.sort_by(f64::total_cmp);
    assert!(cheapest.iter().map(|found| found.0).eq(all.into_iter().take(40)));
    assert!(
        cheapest
            .iter()
            .all(|(cost, row)| *cost == costs(row) && expected.binary_search(row).is_ok())
    );
    assert_eq!(BTreeSet::from_iter(cheapest.iter().map(|found| &found.1)).len(), cheapest.len());
    Ok(())
}

/// `expected` has the distinct values of the shown variables, sorted. No search takes part.
fn check(model: &Model, expected: &[Vec<i64>]) -> Result<()> {
    let shown = &model.shown;
    assert_eq!(sweep::count(model, Order::Auto, no_search)?, expected.len().into());

    for order in [Order::Auto, Order::Input] {
        let manager = Manager::new();
        let compiled =
            sweep::compile(model, shown, order, &manager, no_search)?.finish(&manager)?;
        let level = |&var: &IntVar| compiled.var(var).unwrap().index();
        assert!(order == Order::Auto || shown.iter().map(level).eq(0..shown.len()));
        let row = |slots: Vec<u32>| {
            Vec::from_iter(shown.iter().map(|var| compiled.value(*var, slots[level(var)]).unwrap()))
        };
        let mut rows = Vec::from_iter(compiled.diagram().query()?.solutions().map(row));
        rows.sort();
        assert_eq!(rows, expected);
    }

    // A model with witnesses has only a diagram.
    if let Some(answers) =
        sweep::record(model, shown, Order::Auto, || Ok(None), |found| Ok(Some(found)))?
    {
        check_answers(&answers, expected, shown.len())?;
        let value = expected.last().map_or(0, |row| row[0]);
        let left = Vec::from_iter(expected.iter().filter(|row| row[0] == value).cloned());
        check_answers(&answers.assuming(&[(0, value)])?, &left, shown.len())?;
    }
    let last = shown.len() - 1;
    let rank = |answers: Answers| {
        answers.ranked(Sense::Maximize)?.take(40).collect::<Result<Vec<_>>>().map(Some)
    };
    if let Some(best) = sweep::rank(model, last, 0, || Ok(None), rank)? {
        let mut objectives = Vec::from_iter(expected.iter().map(|row| row[last]));
        objectives.sort();
        assert!(best.iter().map(|row| row[last]).eq(objectives.into_iter().rev().take(40)));
        assert!(best.iter().all(|row| expected.binary_search(row).is_ok()));
        assert_eq!(BTreeSet::from_iter(&best).len(), best.len());
    }
    check_beams(model, expected)
}

/// The beams find an optimum of the last variable, unless a rival has one already.
fn check_beams(model: &Model, expected: &[Vec<i64>]) -> Result<()> {
    let last = model.shown.len() - 1;
    let objectives = || expected.iter().map(|row| row[last]);
    for (sense, optimum, worse) in
        [(Sense::Minimize, objectives().min(), 1), (Sense::Maximize, objectives().max(), -1)]
    {
        for best in [None, optimum, optimum.map(|optimum| optimum + worse)] {
            let exchange = std::sync::Mutex::new(sweep::Exchange { best, ..Default::default() });
            sweep::optimize(model, Goal { objective: model.shown[last], sense }, &exchange)?;
            let found = exchange.into_inner().unwrap().found;
            assert!(found.iter().all(|row| expected.binary_search(row).is_ok()));
            assert_eq!(found.last().map(|row| row[last]), optimum.filter(|_| best != optimum));
        }
    }
    Ok(())
}

fn permutations(size: i64) -> Vec<Vec<i64>> {
    let mut rows = product(&vec![Vec::from_iter(0..size); size as usize]);
    rows.retain(|row| BTreeSet::from_iter(row).len() == row.len());
    rows
}

/// A new variable for the sum of the terms.
fn total(model: &mut Model, mut terms: Vec<(i64, IntVar)>) -> Result<IntVar> {
    let total = model.var_in(-999..999)?;
    terms.push((-1, total));
    model.sum_in(&terms, 0).map(|()| total)
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn values() -> impl Strategy<Value = BTreeSet<i64>> {
    prop_oneof![
        2 => btree_set(prop_oneof![9 => -3..=4i64, 1 => Just(100)], 1..5),
        1 => (-1..2i64, 2..5i64).prop_map(|(least, most)| (least..=most).collect()),
        1 => (-5..1i64, 6..10i64).prop_map(|(least, most)| (least..=most).collect()),
    ]
}

proptest! {
    #![proptest_config(config(2500))]

    #[test]
    fn every_constraint_is_swept_in_every_order(
        integers in vec((values(), proptest::bool::weighted(0.3)), INTEGERS),
        constraints in vec(said(), 1..4),
        hidden in btree_set(1..VARS, 0..3),
        (way, has_views, is_whole) in (select(&WAYS[..]), any::<bool>(), any::<bool>()),
    ) {
        let (max_slots, max_pairs) = (if has_views { 4096 } else { 0 }, if is_whole { 0 } else { usize::MAX });
        let mut model = model_with(Methods { max_slots, max_pairs, ..forcing(way) });
        let (mut vars, mut domains) = (Vec::new(), Vec::new());
        for (values, has_slots) in integers {
            domains.push(Vec::from_iter(values.clone()));
            vars.push(if has_slots { model.int_var(values)? } else { model.var_in(Domain::from_iter(values))? });
        }
        vars.extend([model.bool_var()?, model.var_in(0..=1)?]);
        domains.resize(VARS, vec![0, 1]);
        constraints.iter().try_for_each(|constraint| constraint.post(&mut model, &vars))?;
        let shown = Vec::from_iter((0..VARS).filter(|var| !hidden.contains(var)));
        model.show_only(&Vec::from_iter(shown.iter().map(|&var| vars[var])))?;
        let rows = product(&domains).into_iter().filter(|row| constraints.iter().all(|each| each.holds(row)));
        let projected = BTreeSet::from_iter(rows.map(|row| Vec::from_iter(shown.iter().map(|&var| row[var]))));
        if projected.len() < 1500 {
            check(&model, &Vec::from_iter(projected))?;
        } else {
            prop_assert_eq!(sweep::count(&model, Order::Auto, no_search)?, projected.len().into());
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn permutations_and_schedules_are_swept_by_value(
        is_distinct in any::<bool>(),
        pairs in vec((0..5usize, 0..5usize, btree_set(-2..3i64, 0..3), -2..3i64), 0..4),
        ordered in vec((0..5usize, 0..5usize, 0..3i64), 0..3),
        most in 0..6i64,
    ) {
        let mut model = model_with(forcing(Way::ByValue));
        let vars = model.int_vars(5, 0..5)?;
        if is_distinct {
            model.all_different(&vars)?;
        } else {
            let count = model.var_in(1..=2)?;
            model.occurrences(&vars, 2, count)?;
        }
        let mut terms = vec![(1, vars[0])];
        for (a, b, differences, factor) in &pairs {
            let bit = model.var_in(0..=1)?;
            model.sum_iff(&[(1, vars[*a]), (-1, vars[*b])], Domain::from_iter(differences.clone()), bit)?;
            terms.push((*factor, bit));
        }
        for &(a, b, gap) in &ordered {
            model.sum_in(&[(1, vars[b]), (-1, vars[a])], gap..)?;
        }
        let total = total(&mut model, terms)?;
        model.restrict(total, ..=most)?;
        model.show_only(&[&vars[..], &[total]].concat())?;
        let mut rows = if is_distinct { permutations(5) } else { product(&vec![Vec::from_iter(0..5); 5]) };
        for row in &mut rows {
            let met = pairs.iter().filter(|(a, b, differences, _)| differences.contains(&(row[*a] - row[*b])));
            row.push(row[0] + met.map(|pair| pair.3).sum::<i64>());
        }
        rows.retain(|row| row[5] <= most && ordered.iter().all(|&(a, b, gap)| row[b] - row[a] >= gap));
        rows.retain(|row| (1..=2).contains(&row[..5].iter().filter(|&&value| value == 2).count()));
        check(&model, &rows)?;
    }

    #[test]
    fn tours_are_swept_by_visit_and_by_their_paths(
        lengths in vec(vec(0..7i64, 5), 5),
        way in select(vec![Way::ByVisit, Way::Given(0), Way::Reversed]),
        most in 5..25i64,
    ) {
        let mut model = model_with(forcing(way));
        let (next, mut terms) = (model.int_vars(5, 0..5)?, Vec::new());
        model.circuit(&next, 0)?;
        for (&var, row) in next.iter().zip(&lengths) {
            let length = model.var_in(1..7)?;
            model.table(&[var, length], (0..).zip(row).map(|(to, &length)| [to, length]))?;
            terms.push((1, length));
        }
        let total = total(&mut model, terms)?;
        model.restrict(total, ..=most)?;
        model.show_only(&[&next[..], &[total]].concat())?;
        let mut rows = permutations(5);
        let walk = |row: &[i64]| BTreeSet::from_iter(std::iter::successors(Some(0), |&node| Some(row[node] as usize)).take(5));
        rows.retain(|row| walk(row).len() == 5 && (0..5).all(|node| lengths[node][row[node] as usize] > 0));
        for row in &mut rows {
            row.push((0..5).map(|node| lengths[node][row[node] as usize]).sum());
        }
        rows.retain(|row| row[5] <= most);
        check(&model, &rows)?;
    }

    #[test]
    fn wide_sums_and_their_remainders_are_swept_in_runs(
        sums in vec((vec(-3..4i64, 3), -20..40i64, 0..30i64), 1..4),
        modulus in 1..9i64,
        way in select(vec![Way::Given(0), Way::ByDigit, Way::Reversed]),
    ) {
        let mut model = model_with(Methods { max_slots: 0, ..forcing(way) });
        let values = Domain::from_iter((0..22).filter(|&value| value != 13));
        let vars = [model.var_in(values.clone())?, model.var_in(0..22)?, model.var_in(0..9)?];
        for (factors, least, spread) in &sums {
            model.sum_in(&Vec::from_iter(factors.iter().copied().zip(vars)), *least..=least + spread)?;
        }
        let (sum, divisor) = (total(&mut model, vec![(1, vars[0]), (2, vars[1])])?, model.var_in(modulus)?);
        if modulus < 6 {
            model.remainder(sum, divisor, vars[2])?;
        }
        model.show_only(&vars)?;
        let mut rows = product(&[values.values().collect(), (0..22).collect(), (0..9).collect()]);
        let at = |factors: &[i64], row: &[i64]| factors.iter().zip(row).map(|(a, b)| a * b).sum::<i64>();
        rows.retain(|row| sums.iter().all(|(factors, least, spread)| (0..=*spread).contains(&(at(factors, row) - least))));
        rows.retain(|row| modulus >= 6 || (row[0] + 2 * row[1]) % modulus == row[2]);
        check(&model, &rows)?;
    }

    #[test]
    fn interchangeable_variables_are_swept_by_count(
        [is_distinct, is_pair_apart] in any::<[bool; 2]>(),
        (factor, total, twos, spread) in (1..3i64, 0..16i64, 0..4i64, 0..5i64),
    ) {
        let mut model = model_with(forcing(Way::ByCount));
        let vars = [model.int_vars(3, 0..5)?, model.int_vars(2, [1, 2, 4, 6])?].concat();
        let distinct = if is_pair_apart { 0..5 } else { 0..3 };
        if is_distinct {
            model.all_different(&vars[distinct.clone()])?;
        }
        let factors = [1, 1, 1, factor, factor];
        model.sum_in(&Vec::from_iter(factors.into_iter().zip(vars.clone())), total..)?;
        let [count, least, most] = [model.var_in(..=twos)?, model.var_in(..)?, model.var_in(..)?];
        model.occurrences(&vars, 2, count)?;
        model.minimum(&vars[..3], least)?;
        model.maximum(&vars, most)?;
        model.sum_in(&[(1, most), (-1, least)], spread..)?;
        model.show_only(&vars)?;
        let mut rows = product(&[vec![Vec::from_iter(0..5); 3], vec![vec![1, 2, 4, 6]; 2]].concat());
        rows.retain(|row| {
            (!is_distinct || BTreeSet::from_iter(&row[distinct.clone()]).len() == distinct.len())
                && factors.iter().zip(row).map(|(a, b)| a * b).sum::<i64>() >= total
                && row.iter().filter(|&&value| value == 2).count() as i64 <= twos
                && row.iter().max().unwrap() - row[..3].iter().min().unwrap() >= spread
        });
        prop_assert_eq!(sweep::count(&model, Order::Auto, no_search)?, rows.len().into());
    }

    #[test]
    fn counts_that_are_only_compared_are_coarsened(
        sets in vec(btree_set(0..6i64, 1..5), 3),
        way in select(&WAYS[..]),
    ) {
        let mut model = model_with(forcing(way));
        let (vars, mut bits) = (model.int_vars(5, 0..3)?, Vec::new());
        for (value, set) in (0..).zip(&sets) {
            let (count, bit) = (model.var_in(0..5)?, model.var_in(0..=1)?);
            model.occurrences(&vars, value, count)?;
            model.sum_iff(&[(1, count)], Domain::from_iter(set.clone()), bit)?;
            bits.push((1, bit));
        }
        model.sum_in(&bits, 2)?;
        model.show_only(&vars)?;
        let mut rows = product(&vec![vec![0, 1, 2]; 5]);
        rows.retain(|row| {
            let counts = [0, 1, 2].map(|value| row.iter().filter(|&&item| item == value).count() as i64);
            !counts.contains(&5) && counts.iter().zip(&sets).filter(|(count, set)| set.contains(count)).count() == 2
        });
        check(&model, &rows)?;
    }

    #[test]
    fn sums_with_one_limit_order_their_states(
        sums in vec((vec(-3..9i64, 6), 0..25i64, any::<bool>(), 3..=6usize), 1..4),
        prices in vec(-9..9i64, 6),
    ) {
        let mut model = model_with(forcing(Way::Given(0)));
        let (vars, mut rows) = (model.int_vars(6, 0..3)?, product(&vec![vec![0, 1, 2]; 6]));
        let at = |factors: &[i64], row: &[i64]| factors.iter().zip(row).map(|(a, b)| a * b).sum::<i64>();
        for (factors, limit, is_most, length) in &sums {
            // Some sums are prefixes of others.
            let factors = if *length < 5 { &sums[0].0[..*length] } else { &factors[..*length] };
            let allowed = if *is_most { Domain::from(..=*limit) } else { Domain::from(*limit..) };
            model.sum_in(&Vec::from_iter(factors.iter().copied().zip(vars.clone())), allowed)?;
            rows.retain(|row| if *is_most { at(factors, row) <= *limit } else { at(factors, row) >= *limit });
        }
        let total = total(&mut model, prices.iter().copied().zip(vars.clone()).collect())?;
        model.show_only(&[&vars[..], &[total]].concat())?;
        for row in &mut rows {
            row.push(at(&prices, row));
        }
        check_beams(&model, &rows)?;
    }

    #[test]
    fn trees_split_into_parts(parents in vec(any::<prop::sample::Index>(), 7), gap in 0..2i64) {
        let mut model = model_with(forcing(Way::Decomposition));
        let vars = model.int_vars(8, 0..3)?;
        let edges = Vec::from_iter((1..).zip(parents).map(|(child, parent)| (parent.index(child), child)));
        for &(parent, child) in &edges {
            model.sum_in(&[(1, vars[parent]), (-1, vars[child])], Domain::from(gap).complement())?;
        }
        let mut rows = product(&vec![vec![0, 1, 2]; 8]);
        rows.retain(|row| edges.iter().all(|&(parent, child)| row[parent] - row[child] != gap));
        check(&model, &rows)?;
    }
}

#[test]
fn samples_along_runs_are_uniform() -> Result<()> {
    let mut model = model_with(forcing(Way::Given(0)));
    let vars = [model.var_in(0..9)?, model.var_in(0..9)?, model.var_in(0..9)?];
    model.sum_in(&vars.map(|var| (1, var)), ..=7)?;
    let answers = sweep::record(&model, &vars, Order::Auto, no_search, Ok)?;
    let mut drawn = BTreeMap::<_, f64>::new();
    answers.samples(1)?.take(12_000).for_each(|row| *drawn.entry(row).or_default() += 1.0);
    // There are 120 solutions, and with 119 degrees of freedom, one seed in a thousand passes 172.
    assert_eq!(drawn.len(), 120);
    assert!(drawn.values().map(|count| (count - 100.0).powi(2) / 100.0).sum::<f64>() < 172.0);
    Ok(())
}
