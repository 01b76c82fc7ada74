//! The kernels and propagators for large inverse and cardinality constraints.

use std::collections::BTreeSet;

use pleach_core::{BigUint, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{model_with, product};
use crate::learn::replay::replay;
use crate::network::Methods;
use crate::{Domain, IntVar, Model};

fn whole(spells_out: bool) -> Model {
    model_with(Methods { max_pairs: 0, spells_out, ..Methods::default() })
}

/// Each value of the range is kept with a chance of 3 in 4, and one always is.
fn some_of(rng: &mut Pcg64Mcg, values: &[i64]) -> Vec<i64> {
    let sure = values[rng.random_range(0..values.len())];
    values.iter().copied().filter(|&value| value == sure || rng.random_ratio(3, 4)).collect()
}

/// Propagation leaves `items` with just the values that they have in `rows`, and every search finds those rows.
fn assert_exact(model: &Model, items: &[IntVar], rows: &[Vec<i64>]) -> Result<usize> {
    let mut solver = model.solver()?;
    assert_eq!(solver.propagate()?, !rows.is_empty());
    for (place, &item) in items.iter().enumerate().filter(|_| !rows.is_empty()) {
        let expected = BTreeSet::from_iter(rows.iter().map(|row| row[place]));
        assert_eq!(solver.domain(item)?, Vec::from_iter(expected));
    }
    assert_eq!(model.count()?, rows.len().into());
    assert_eq!(solver.count_up_to(u64::MAX)?, rows.len() as u64);
    let (learnt, checked) = replay(model, 30)?.unwrap_or_default();
    assert_eq!(learnt.len(), rows.len());
    Ok(checked)
}

#[test]
fn cardinality_is_domain_consistent_and_its_reasons_hold() -> Result<()> {
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    for round in 0..300 {
        let mut model = whole(round % 4 == 0);
        let domains = [(); 5].map(|()| some_of(rng, &[-1, 0, 1, 63, 64]));
        let items = domains.each_ref().map(|values| model.int_var(values.clone()).unwrap());
        let quotas = [-1, 1, 63, 64].map(|value| {
            let least = rng.random_range(0..5) / 2;
            (value, least..=least + rng.random_range(0..3))
        });
        let counts = quotas.clone().map(|(value, quota)| (value, model.var_in(quota).unwrap()));
        model.global_cardinality(&items, &counts)?;
        let mut rows = product(&domains);
        let times = |row: &[i64], value: i64| row.iter().filter(|&&item| item == value).count();
        rows.retain(|row| {
            quotas.iter().all(|(value, quota)| quota.contains(&(times(row, *value) as i64)))
        });
        checked += assert_exact(&model, &items, &rows)?;
    }
    assert!(checked > 1000, "{checked}");
    Ok(())
}

#[test]
fn inverse_is_domain_consistent_and_its_reasons_hold() -> Result<()> {
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(2), 0);
    for round in 0..300 {
        let mut model = whole(round % 4 == 0);
        let domains =
            [[3, 4, 5, 6, 7], [-1, 0, 1, 2, 3]].map(|all| all.map(|_| some_of(rng, &all)));
        let [forward, back] = domains
            .each_ref()
            .map(|list| list.each_ref().map(|values| model.int_var(values.clone()).unwrap()));
        model.inverse(&forward, -1, &back, 3)?;
        let mut rows = product(&domains[0]);
        rows.retain(|row| {
            let points_back = |(i, j): (i64, &i64)| domains[1][(j - 3) as usize].contains(&i);
            BTreeSet::from_iter(row).len() == 5 && (-1..).zip(row).all(points_back)
        });
        checked += assert_exact(&model, &forward, &rows)?;
    }
    assert!(checked > 1000, "{checked}");
    Ok(())
}

#[test]
fn permutations_of_several_words_are_counted_by_merging() -> Result<()> {
    let mut model = Model::new();
    let near = |place: i64| model.var_in(place - 1..=place + 1);
    let forward = (0..150).map(near).collect::<Result<Vec<_>>>()?;
    let back = model.int_vars(150, -7..150)?;
    model.inverse(&forward, 0, &back, 0)?;
    let fibonacci =
        (0..150).fold((BigUint::ZERO, BigUint::from(1u8)), |(a, b), _| (b.clone(), a + b));
    assert_eq!(model.count()?, fibonacci.1);
    model.show_only(&back)?;
    assert_eq!(model.count()?, fibonacci.1);
    Ok(())
}

#[test]
fn items_with_equal_tallies_are_counted_once() -> Result<()> {
    let mut model = whole(true);
    let (items, ten) = (model.int_vars(30, 0..3)?, model.var_in(10)?);
    model.global_cardinality(&items, &[(0, ten), (1, ten), (2, ten)])?;
    assert_eq!(model.count()?, 5_550_996_791_340u64.into());
    Ok(())
}

#[test]
fn large_constraints_are_solved_without_a_failure() -> Result<()> {
    let (rng, mut model) = (&mut Pcg64Mcg::seed_from_u64(3), Model::new());
    let mut some =
        |sure: i64| Domain::from_iter([sure, rng.random_range(0..130), rng.random_range(0..130)]);
    let items = (0..390).map(|item| model.var_in(some(item / 3))).collect::<Result<Vec<_>>>()?;
    let three = model.var_in(3)?;
    model.global_cardinality(&items, &Vec::from_iter((0..130).map(|value| (value, three))))?;
    let (forward, back) = (model.int_vars(200, 1..=200)?, model.int_vars(200, 1..=200)?);
    model.inverse(&forward, 1, &back, 1)?;
    let mut solver = model.solver()?;
    let found = solver.solve()?.unwrap();
    assert_eq!(solver.stats().failures, 0);
    assert!((0..130).all(|value| items.iter().filter(|&&item| found[item] == value).count() == 3));
    assert!((1..).zip(&forward).all(|(i, &item)| found[back[found[item] as usize - 1]] == i));
    Ok(())
}
