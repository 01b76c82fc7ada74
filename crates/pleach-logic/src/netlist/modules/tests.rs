//! Modules and rules against truth tables.

use pleach_core::{Bdd, Manager, WideFloat};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Modules;
use crate::netlist::{Gates, Wire};

const VARIABLES: usize = 9;

/// Gates that mostly take wires that nothing has used yet, so that there are modules, and the last few of them.
fn random_gates(rng: &mut Pcg64Mcg, has_negations: bool) -> (Gates, Vec<Wire>) {
    let mut gates = Gates::new(VARIABLES);
    let mut all = Vec::from_iter((0..VARIABLES).map(|number| gates.variable(number)));
    let (mut unused, sharing) = (all.clone(), rng.random::<f64>());
    for _ in 0..rng.random_range(1..40) {
        let operands = Vec::from_iter((0..rng.random_range(2..5)).map(|_| {
            let wire = if unused.is_empty() || rng.random_bool(sharing) {
                all[rng.random_range(0..all.len())]
            } else {
                unused.swap_remove(rng.random_range(0..unused.len()))
            };
            wire ^ (has_negations && rng.random_bool(0.3))
        }));
        let gate = match rng.random_range(0..if has_negations { 7 } else { 5 }) {
            0 | 1 => gates.and(operands),
            2 | 3 => gates.or(operands),
            4 => gates.at_least(2, &operands),
            5 => gates.xor(operands[0], operands[1]),
            _ => gates.at_most_one(&operands),
        };
        all.push(gate);
        unused.push(gate);
    }
    (gates, all.split_off(all.len() - 3))
}

fn bits(set: usize) -> Vec<bool> {
    (0..VARIABLES).map(|number| set >> number & 1 == 1).collect()
}

fn set_of(values: Vec<u32>) -> usize {
    values.iter().rev().fold(0, |set, &value| 2 * set + value as usize)
}

fn sorted(sets: impl Iterator<Item = Vec<u32>>) -> Vec<usize> {
    std::collections::BTreeSet::from_iter(sets.map(set_of)).into_iter().collect()
}

#[test]
fn modules_give_the_solutions_the_minimal_ones_and_the_chances_of_the_truth_table() {
    let (rng, limits) = (&mut Pcg64Mcg::seed_from_u64(1), Manager::builder().threads(1).build());
    let (mut divided, mut raced) = (0, 0);
    for round in 0..400 {
        let (gates, roots) = random_gates(rng, round % 2 == 1);
        let sets =
            Vec::from_iter((0..1 << VARIABLES).filter(|&set| gates.evaluate(&bits(set))(roots[2])));
        let modules = Modules::of(&gates, roots[2], limits.limits()).unwrap();
        divided += usize::from(modules.modules.len() > 1);
        raced +=
            usize::from(modules.modules.iter().any(|module| module.gates.size() > super::SMALL));
        let diagrams = modules.compile(&limits).unwrap();
        assert_eq!(
            sorted(diagrams.to_bdd(&limits.sibling()).unwrap().query().unwrap().solutions()),
            sets
        );

        let is_minimal = |set: &usize| sets.iter().all(|other| other == set || other & !set != 0);
        let mut minimal = Vec::from_iter(sets.iter().copied().filter(is_minimal));
        let found = modules.minimal_solutions(&limits.sibling()).unwrap();
        assert_eq!(sorted(found.query().unwrap().solutions()), minimal);
        let small = |dd: &Manager, vars: &[_]| {
            Bdd::all(dd, vars)?.costing_at_most(|_, value| value.into(), 2)
        };
        let found = gates.compile_within(&limits.sibling(), roots[2], &small).unwrap();
        minimal.retain(|set| set.count_ones() <= 2);
        assert_eq!(
            sorted(found.minimal_solutions().unwrap().query().unwrap().solutions()),
            minimal
        );

        let chances =
            [0; VARIABLES].map(|_| [0.0, 1.0, 0.5, 0.1, 1e-3, 0.9][rng.random_range(0..6)]);
        let sum = |chances: [f64; VARIABLES]| -> f64 {
            let of = |set: usize| {
                bits(set)
                    .iter()
                    .zip(chances)
                    .map(|(&is, p)| if is { p } else { 1.0 - p })
                    .product::<f64>()
            };
            sets.iter().copied().map(of).sum()
        };
        let wide =
            chances.map(|chance| [1.0 - chance, chance].map(|chance| WideFloat::new(chance, 0)));
        let (probability, influences) = diagrams.influences(&wide, limits.limits()).unwrap();
        let is_near =
            |found: WideFloat, wanted: f64| (found.to_f64() - wanted).abs() <= 1e-12 * wanted;
        assert!(is_near(probability, sum(chances)));
        for (number, influence) in influences.into_iter().enumerate() {
            let given = [0.0, 1.0].map(|chance| {
                sum(std::array::from_fn(|at| if at == number { chance } else { chances[at] }))
            });
            assert!(is_near(influence.given[0], given[0]) && is_near(influence.given[1], given[1]));
            assert!((influence.slope.to_f64() - (given[1] - given[0])).abs() < 1e-12);
        }
    }
    assert!(divided > 100 && raced > 10, "{divided} {raced}");
}

#[test]
fn the_clauses_of_rules_have_one_solution_for_each_of_theirs() {
    let (rng, limits) = (&mut Pcg64Mcg::seed_from_u64(2), Manager::builder().threads(1).build());
    for _ in 0..300 {
        let (gates, rules) = random_gates(rng, true);
        let holds = |set: &usize| rules.iter().all(|&rule| gates.evaluate(&bits(*set))(rule));
        let (cnf, ends) = gates.rules_to_cnf(&rules).unwrap();
        assert_eq!(ends.len(), rules.len());
        let solutions = cnf.to_dnnf(&limits).unwrap().solutions();
        let mut found = Vec::from_iter(
            solutions
                .map(|values| set_of(values[..VARIABLES].iter().map(|&is| is.into()).collect())),
        );
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter((0..1 << VARIABLES).filter(holds)));
    }
}
