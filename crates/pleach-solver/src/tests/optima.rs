//! Each method for an optimum on its own, and the reasons of the bound.

use std::cell::Cell;
use std::collections::BTreeSet;

use pleach_core::{Manager, Result, Sense};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{model_with, product};
use crate::learn::replay::{replay, replay_bound};
use crate::learn::{Learner, Style, Way};
use crate::local::LocalSearch;
use crate::network::Methods;
use crate::portfolio::{Wanted, search_from};
use crate::search::Step;
use crate::solution::News;
use crate::{Domain, Goal, IntVar, Model, SearchStats};

/// The shown values of all solutions. The objective's is the last.
type Answers = BTreeSet<Vec<i64>>;

/// Lets a search go on until it has asked so often whether to stop.
fn for_a_while(asks: u32) -> impl Fn() -> bool {
    let asked = Cell::new(0);
    move || asked.replace(asked.get() + 1) >= asks
}

/// Each complete method finds only solutions, each better than the last, and proves the optimum. The others find only such
/// solutions, for a while. Returns whether the roaming learner and the local search have reached the optimum too.
pub(super) fn check_each_method(
    model: &Model,
    goal: Goal,
    answers: &Answers,
    asks: u32,
) -> Result<[bool; 2]> {
    let sign = if goal.sense == Sense::Minimize { 1 } else { -1 };
    let cost = |values: &[i64]| sign * values[values.len() - 1];
    let least = answers.iter().map(|values| cost(values)).min();
    let note = |best: &mut Option<i64>, values: Vec<i64>| {
        assert!(answers.contains(&values), "{values:?} is no solution");
        assert!(best.replace(cost(&values)).is_none_or(|before| cost(&values) < before));
    };
    for way in [Way::Relaxed, Way::Cores, Way::Neighbourhoods, Way::Probing] {
        let (mut model, mut best) = (model.clone(), None);
        model.methods.forced_way = Some(way);
        let Ok(mut learner) = Learner::new(&model, Some(goal), Style::Alternating, None)? else {
            continue;
        };
        while learner.advance(&|| false)? == Step::Solution {
            note(&mut best, learner.values());
            assert!(learner.bound().map(|bound| sign * bound) <= least, "{way:?}");
        }
        assert_eq!(best, least, "{way:?}");
    }
    let (mut roamed, mut found) = (None, None);
    if let Ok(mut learner) = Learner::new(model, Some(goal), Style::Roaming, None)? {
        let is_over = for_a_while(asks);
        while roamed != least && learner.advance(&is_over)? == Step::Solution {
            note(&mut roamed, learner.values());
        }
    }
    if let Some(mut search) = LocalSearch::new(model, Some(goal), 1)? {
        let is_over = for_a_while(asks);
        while (found != least || least.is_none())
            && let Some(values) = search.advance(&is_over)?
        {
            note(&mut found, values);
        }
    }
    Ok([roamed == least, found == least])
}

/// Four integers and five Booleans under long sums, a guarded sum and a word, with a sum of them all as the objective. The
/// factors have either sign, and are about `scale` in size.
fn mixed_program(
    rng: &mut Pcg64Mcg,
    scale: i64,
    methods: Methods,
) -> Result<(Model, Goal, Answers)> {
    let mut model = model_with(methods);
    let domains =
        [vec![vec![-1, 0, 1], vec![0, 1, 2], vec![0, 2, 3], vec![-2, 0, 1]], vec![vec![0, 1]; 5]]
            .concat();
    let vars = domains
        .iter()
        .map(|values| model.var_in(Domain::from_iter(values.clone())))
        .collect::<Result<Vec<_>>>()?;
    let mut rows = product(&domains);
    let dot =
        |factors: &[i64], row: &[i64]| factors.iter().zip(row).map(|(a, b)| a * b).sum::<i64>();
    let terms = |factors: &[i64]| Vec::from_iter(factors.iter().copied().zip(vars.clone()));
    let draw = |rng: &mut Pcg64Mcg| {
        Vec::from_iter((0..vars.len()).map(|_| rng.random_range(-scale..=scale)))
    };
    for guard in [None, None, None, Some(8)] {
        let factors = draw(rng);
        let most = dot(&factors, rows.choose(rng).unwrap());
        match guard {
            Some(guard) => model.sum_if(&terms(&factors), ..=most, vars[guard])?,
            None => model.sum_in(&terms(&factors), ..=most)?,
        }
        rows.retain(|row| dot(&factors, row) <= most || guard.is_some_and(|guard| row[guard] == 0));
    }
    model.regex(&vars[4..], "(0 | 1 0 | 1 1 0)* 1?", &[])?;
    rows.retain(|row| row[7..] != [1, 1] && row[4..].windows(3).all(|three| three != [1, 1, 1]));
    let (prices, objective) = (draw(rng), model.var_in(..)?);
    model.sum_in(&[terms(&prices), vec![(-1, objective)]].concat(), 0)?;
    let answers = rows.iter().map(|row| [&row[..], &[dot(&prices, row)]].concat()).collect();
    let sense = if rng.random() { Sense::Minimize } else { Sense::Maximize };
    Ok((model, Goal { objective, sense }, answers))
}

#[test]
fn the_bound_is_exact_with_factors_of_any_size_and_sign() -> Result<()> {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for scale in [5, 1000, 1 << 30, 1 << 44, 1 << 53] {
        let (mut reasons, mut reached) = (0, [0, 0]);
        for spells_out in [true, false].repeat(15) {
            let (model, goal, answers) =
                mixed_program(rng, scale, Methods { spells_out, ..Methods::default() })?;
            reasons += replay_bound(&model, goal, 60)?;
            let has_reached = check_each_method(&model, goal, &answers, 20)?;
            reached = [0, 1].map(|method| reached[method] + u32::from(has_reached[method]));
            assert_eq!(model.count()?, answers.len().into());
        }
        // Rows whose sums doubles cannot tell apart are left out.
        assert!(
            reasons > if scale < 1 << 50 { 100 } else { 0 }
                && reached.iter().all(|&times| times >= 20),
            "{scale}: {reasons} {reached:?}"
        );
    }
    Ok(())
}

#[test]
fn the_cuts_of_tours_and_of_cliques_keep_every_solution() -> Result<()> {
    let (rng, mut reasons) = (&mut Pcg64Mcg::seed_from_u64(2), 0);
    for round in 0..20 {
        let mut model = model_with(Methods::default());
        let (next, objective) = (model.int_vars(6, 0..6)?, model.var_in(..)?);
        if round % 2 == 0 {
            model.circuit(&next, 0)?
        } else {
            model.subcircuit(&next, 0)?
        }
        let mut terms = vec![(-1, objective)];
        for (from, &var) in next.iter().enumerate() {
            // Arcs within a pair of nodes are cheap, so the first relaxation has short cycles.
            let length = |to: usize| if to == from ^ 1 { -20 } else { rng.random_range(-3..30) };
            let lengths = (0..6)
                .map(length)
                .map(|length| model.var_in(length))
                .collect::<Result<Vec<_>>>()?;
            terms.push((1, model.var_in(..)?));
            model.element(&lengths, 0, var, terms[from + 1].1)?;
        }
        model.sum_in(&terms, 0)?;
        reasons += check_by_listing(model, &next, Goal { objective, sense: Sense::Minimize })?;

        let mut model = model_with(Methods::default());
        let (bits, objective) = (model.int_vars(12, 0..2)?, model.var_in(..)?);
        for (a, b) in (0..12).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| rng.random()) {
            model.sum_in(&[(1, bits[a]), (1, bits[b])], ..=1)?;
        }
        let terms = bits.iter().map(|&bit| (rng.random_range(5..9), bit)).chain([(-1, objective)]);
        model.sum_in(&Vec::from_iter(terms), 0)?;
        reasons += check_by_listing(model, &bits, Goal { objective, sense: Sense::Maximize })?;
    }
    assert!(reasons > 200, "{reasons}");
    Ok(())
}

/// Checks the methods against the plain search's list of solutions. Returns the relaxation's reasons.
fn check_by_listing(mut model: Model, vars: &[IntVar], goal: Goal) -> Result<usize> {
    model.show_only(&[vars, &[goal.objective]].concat())?;
    let answers =
        model.solver()?.solutions().map(|it| Ok(it?.values().to_vec())).collect::<Result<_>>()?;
    check_each_method(&model, goal, &answers, 5)?;
    replay_bound(&model, goal, 100)
}

#[test]
fn the_reasons_of_optional_tasks_and_rectangles_hold() -> Result<()> {
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(3), 0);
    for round in 0..24 {
        let mut model = model_with(Methods { spells_out: round % 2 == 0, ..Methods::default() });
        let mut sizes = || [(); 3].map(|()| model.var_in(rng.random_range(1..=3)).unwrap());
        let (lengths, heights) = (sizes(), sizes());
        let (starts, others) =
            (model.int_vars(3, 0..4)?, model.int_vars(3, 0..if round % 3 == 0 { 3 } else { 2 })?);
        let capacity = model.var_in(3)?;
        match round % 3 {
            0 => model.rectangles(&starts, &others, &lengths, &heights)?,
            1 => model.optional_cumulative(&starts, &lengths, &heights, &others, capacity)?,
            _ => model.optional_disjunctive(&starts, &lengths, &others)?,
        }
        let (solutions, reasons) = replay(&model, 60)?.unwrap_or_default();
        assert_eq!(model.count()?, solutions.len().into());
        checked += reasons;
    }
    assert!(checked > 500, "{checked}");
    Ok(())
}

#[test]
fn a_cycle_of_differences_is_refuted_in_a_few_laps_and_only_if_it_gains() -> Result<()> {
    let rng = &mut Pcg64Mcg::seed_from_u64(4);
    for _ in 0..20 {
        let mut model = model_with(Methods::default());
        let times = (0..4).map(|_| model.var_in(0..1 << 40)).collect::<Result<Vec<_>>>()?;
        let (guards, pairs) =
            (model.int_vars(7, 0..2)?, [(0, 1), (1, 2), (2, 3), (3, 0), (1, 0), (2, 0), (3, 1)]);
        let gaps = pairs.map(|_| rng.random_range(-3..=4i64));
        for (arc, (from, to)) in pairs.into_iter().enumerate() {
            model.sum_if(&[(1, times[to]), (-1, times[from])], gaps[arc].., guards[arc])?;
        }
        model.show_only(&guards)?;
        let cycles: [&[usize]; 4] = [&[0, 1, 2, 3], &[0, 4], &[0, 1, 5], &[1, 2, 6]];
        let gains = |row: &[i64], arcs: &[usize]| {
            arcs.iter().all(|&arc| row[arc] == 1)
                && arcs.iter().map(|&arc| gaps[arc]).sum::<i64>() > 0
        };
        let mut expected = product(&vec![vec![0, 1]; 7]);
        expected.retain(|row| !cycles.iter().any(|arcs| gains(row, arcs)));
        // The checker lets bounds creep without end, so it would not return if a cycle were missed.
        let (mut found, _) = replay(&model, 30)?.unwrap();
        found.sort();
        assert_eq!(found, expected);
    }
    Ok(())
}

#[test]
fn the_reasons_of_bounds_that_have_risen_very_often_hold() -> Result<()> {
    // Each lap of the two sums gains a thousandth of what is left, so the bounds rise some thousand times.
    let mut model = model_with(Methods::default());
    let (x, y, guards) = (model.var_in(0..4000)?, model.var_in(0..4000)?, model.int_vars(3, 0..2)?);
    model.sum_if(&[(1000, y), (-999, x)], 3000.., guards[0])?;
    model.sum_if(&[(1, x), (-1, y)], 0.., guards[1])?;
    model.sum_if(&[(1, x)], ..2500, guards[2])?;
    model.show_only(&guards)?;
    let (solutions, checked) = replay(&model, 20)?.unwrap();
    assert!(
        solutions.len() == 7 && !solutions.contains(&vec![1, 1, 1]) && checked > 2000,
        "{checked}"
    );
    Ok(())
}

#[test]
fn an_optimum_over_flows_in_the_millions_is_proved_to_the_last_unit() -> Result<()> {
    let rng = &mut Pcg64Mcg::seed_from_u64(6);
    let rents = [(); 5].map(|()| rng.random_range(50_000_000..200_000_000i64));
    let towns = [(); 6].map(|()| {
        (rng.random_range(4_000_000..20_000_000i64), [(); 5].map(|()| rng.random_range(1..16i64)))
    });
    let mut model = model_with(Methods { forced_way: Some(Way::Relaxed), ..Methods::default() });
    let (open, objective) = (model.int_vars(5, 0..2)?, model.var_in(..)?);
    let mut costs = Vec::from_iter(rents.into_iter().zip(open.clone()).chain([(-1, objective)]));
    for (need, prices) in towns {
        let flows = [(); 5].map(|()| model.var_in(0..=need).unwrap());
        model.sum_in(&flows.map(|flow| (1, flow)), need)?;
        for (&flow, &is_open) in flows.iter().zip(&open) {
            model.sum_in(&[(1, flow), (-need, is_open)], ..=0)?;
        }
        costs.extend(prices.into_iter().zip(flows));
    }
    model.sum_in(&costs, 0)?;
    // Each town buys all from its cheapest open plant.
    let cost_of = |set: u32| {
        let plants = || (0..5).filter(move |plant| set >> plant & 1 == 1);
        let bill = |(need, prices): &(i64, [i64; 5])| {
            need * plants().map(|plant| prices[plant]).min().unwrap()
        };
        plants().map(|plant| rents[plant]).chain(towns.iter().map(bill)).sum::<i64>()
    };
    let goal = Goal { objective, sense: Sense::Minimize };
    let (mut learner, mut best) =
        (Learner::new(&model, Some(goal), Style::Alternating, None)?.unwrap(), None);
    let is_over = for_a_while(500);
    let ended = loop {
        match learner.advance(&is_over)? {
            Step::Solution => best = Some(learner.values()[objective.index()]),
            ended => break ended,
        }
    };
    assert!(ended == Step::Exhausted, "{:?}", learner.stats());
    assert_eq!(best, (1..32).map(cost_of).min());
    Ok(())
}

#[test]
fn the_news_of_any_number_of_threads_close_in_on_the_optimum() -> Result<()> {
    let rng = &mut Pcg64Mcg::seed_from_u64(5);
    let weights = [(); 2].map(|()| Vec::from_iter((0..40).map(|_| rng.random_range(1..30usize))));
    let prices = Vec::from_iter(
        (0..40).map(|item| (weights[0][item] + weights[1][item]) as i64 + rng.random_range(0..9)),
    );
    // The textbook table: the best price for each room in both knapsacks.
    let mut table = vec![[0; 251]; 251];
    for item in 0..40 {
        let (first, second) = (weights[0][item], weights[1][item]);
        for (a, b) in (first..=250).rev().flat_map(|a| (second..=250).map(move |b| (a, b))) {
            table[a][b] = table[a][b].max(table[a - first][b - second] + prices[item]);
        }
    }
    for threads in [1, 2, 3] {
        let mut model = Model::with_limits_of(&Manager::builder().threads(threads).build());
        (model.methods.solo_steps, model.methods.sweeps) = (0, false);
        (model.methods.local_head_start, model.methods.roaming_head_start) = (1e5, 1e5);
        let (bits, objective) = (model.int_vars(40, 0..2)?, model.var_in(..)?);
        for weights in &weights {
            model.sum_in(
                &Vec::from_iter(weights.iter().map(|&weight| weight as i64).zip(bits.clone())),
                ..=250,
            )?;
        }
        model.sum_in(
            &Vec::from_iter(prices.iter().copied().zip(bits).chain([(-1, objective)])),
            0,
        )?;
        let wanted = Wanted {
            goal: Some(Goal { objective, sense: Sense::Maximize }),
            is_free: true,
            seed: None,
        };
        let (mut best, mut bounds) = (0, Vec::new());
        assert!(search_from(&model, wanted, None, &mut SearchStats::default(), &mut |news| {
            match news {
                News::Solution(solution) => best = solution[objective],
                News::Bound(bound) => bounds.push(bound.max(best)),
            }
            true
        })?);
        assert_eq!((best, bounds.iter().min()), (table[250][250], Some(&best)));
        assert!(bounds.iter().any(|&bound| best < bound && bound < best + best / 20), "{bounds:?}");
    }
    Ok(())
}
