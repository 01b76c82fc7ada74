//! The guarantee of an estimate, on formulas whose counts are known.

use super::*;
use crate::Guarantee;

/// The ratio of each estimate to the count, for so many seeds.
fn ratios(formula: &Formula<'_>, count: f64, guarantee: Guarantee, seeds: u64) -> Vec<f64> {
    let dd = Manager::new();
    let ratio = |seed| {
        let estimate = formula.estimate(&dd, guarantee.seeded(seed)).unwrap();
        assert!(!estimate.is_exact);
        estimate.count.to_string().parse::<f64>().unwrap() / count
    };
    (0..seeds).map(ratio).collect()
}

#[test]
fn estimates_miss_no_more_often_than_they_may() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(10), Manager::new());
    // At most one of 100 is true: a count that is far from a power of two, on solutions that differ in few variables.
    let mut sparse = Cnf::new(100).unwrap();
    (1..=100).for_each(|a| (1..a).for_each(|b| sparse.add_clause(&[-a, -b]).unwrap()));
    let cnfs = [sparse, formula(rng, 24, 14, 24), methods::network(rng, 7, 20)];
    for (cnf, hidden) in cnfs.iter().zip([0, 4, 6]) {
        let mut formula = Formula::new(cnf).over((hidden..cnf.variable_count()).collect());
        let count = formula.count(&dd).unwrap().to_string().parse().unwrap();
        formula.strategy.uses_searches = hidden == 4;
        let mut all =
            ratios(&formula, count, Guarantee::default(), if hidden == 0 { 10 } else { 40 });
        // If one in five missed, 40 seeds would have under two misses with a chance of 0.0015. The bound is far from tight.
        assert!(
            all.iter().filter(|ratio| !(1.0 / 1.8..=1.8).contains(*ratio)).count() < 2,
            "{all:?}"
        );
        all.sort_by(f64::total_cmp);
        assert!(
            (0.85..1.2).contains(&all[all.len() / 2]) && all[0] < all[all.len() - 1],
            "{all:?}"
        );
        if hidden == 4 {
            let close = ratios(&formula, count, Guarantee::new(0.2, 0.05).unwrap(), 4);
            assert!(close.iter().all(|ratio| (1.0 / 1.2..=1.2).contains(ratio)), "{close:?}");
        }
    }
}

#[test]
fn few_solutions_are_counted_exactly_over_a_support_that_tells_them_apart() {
    let (rng, dd, mut exact) = (&mut Pcg64Mcg::seed_from_u64(12), Manager::new(), 0);
    for round in 0..300 {
        let cnf = formula(rng, 11, 6 + round % 9, 11);
        let shown = Vec::from_iter((0..11).filter(|_| round % 2 == 0 || rng.random()));
        let (expected, mut formula) =
            (projections(&cnf, &shown).len(), Formula::new(&cnf).over(shown));
        formula.strategy = strategy(round as usize / 2);
        let estimate = formula.estimate(&dd, Guarantee::default()).unwrap();
        assert!(
            if estimate.is_exact { estimate.count == expected.into() } else { expected >= 72 },
            "round {round}"
        );
        exact += usize::from(estimate.is_exact && expected > 0);
    }
    assert!(exact > 100, "{exact}");
}
