//! Seeded random formulas against brute force, with each technique on and off.

mod estimates;
mod fractions;
mod methods;
mod xors;

use std::collections::BTreeSet;

use pleach_core::{BddKind, BigUint, Manager, WideFloat};
use pleach_frontier::Order;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::cnf::Simplified;
use crate::counter::Tuning;
use crate::dnnf::{GateReader, for_each_gate, from_diagram, to_diagram};
use crate::explain::solve;
use crate::strategy::Strategy;
use crate::{Cnf, Dnnf, Explainer, Formula, Weights};

/// Gates, equivalences and plain clauses on variables within `reach` of each other. Some blocks have no
/// solution unless a switch is on, and no propagation shows that.
fn formula(rng: &mut Pcg64Mcg, variables: i32, items: i32, reach: i32) -> Cnf {
    let mut cnf = Cnf::new(variables as usize).unwrap();
    for _ in 0..items {
        let near = rng.random_range(0..variables);
        let [a, b, c, d, e] = [0; 5].map(|_| {
            (1 + (near + rng.random_range(0..reach)) % variables) * [-1, 1].choose(rng).unwrap()
        });
        let signs = |bits: i32, literals: [i32; 3]| {
            [0, 1, 2].map(|at| literals[at] * (1 - 2 * (bits >> at & 1)))
        };
        let clauses: Vec<Vec<i32>> = match rng.random_range(0..24) {
            0..3 => vec![vec![-a, b], vec![-a, c], vec![a, -b, -c]],
            3..5 => [0, 3, 5, 6].map(|bits| signs(bits, [a, b, c]).into()).into(),
            5 => vec![vec![a, b], vec![-a, -b]],
            6 => (0..8).map(|bits| [&signs(bits, [a, b, c])[..], &[d, e]].concat()).collect(),
            7..9 => vec![vec![a, b]],
            9..18 => vec![vec![a, b, c]],
            _ => vec![vec![a, b, c, d, e]],
        };
        for clause in clauses {
            cnf.add_clause(&clause).unwrap();
        }
    }
    cnf
}

fn holds(literal: i32, point: u32) -> bool {
    (point >> (literal.abs() - 1) & 1 == 1) == (literal > 0)
}

fn points<'a>(variables: usize, clauses: impl Iterator<Item = &'a [i32]>) -> Vec<u32> {
    let mut points = Vec::from_iter(0..1 << variables);
    for clause in clauses {
        points.retain(|&point| clause.iter().any(|&literal| holds(literal, point)));
    }
    points
}

fn strategy(choice: usize) -> Strategy {
    let tuning = Tuning {
        cache_bytes: [usize::MAX, 0, 4000][choice / 8 % 3],
        lone_steps: Some(1),
        lending_steps: [1, 300][choice / 24 % 2],
    };
    let trial_steps = [0, 500][choice / 4 % 2];
    Strategy {
        uses_gates: choice % 2 == 1,
        uses_searches: choice / 2 % 2 == 1,
        trial_steps,
        starts_builders_early: choice.is_multiple_of(3),
        races_search: true,
        batch: choice % 9,
        tuning,
    }
}

fn wide(number: f64) -> WideFloat {
    WideFloat::from_decimal(number, 0).unwrap()
}

fn weigh(formula: &Formula<'_>, dd: &Manager, table: &[[f64; 2]]) -> f64 {
    let weights =
        Weights::Fine(table.iter().map(|pair| pair.map(|weight| wide(weight).into())).collect());
    weights.of_formula(formula, dd).unwrap().fine().rounded().to_f64()
}

/// The solutions over some of the variables, by brute force.
fn projections(cnf: &Cnf, shown: &[usize]) -> BTreeSet<Vec<bool>> {
    let project = |point: u32| Vec::from_iter(shown.iter().map(|var| point >> var & 1 == 1));
    points(cnf.variable_count(), cnf.clauses()).into_iter().map(project).collect()
}

fn weights(rng: &mut Pcg64Mcg, count: usize, values: &[f64]) -> Vec<[f64; 2]> {
    let pair = |_| {
        let pair = [0; 2].map(|_| *values.choose(rng).unwrap());
        if rng.random() { pair } else { [pair[0] + 1.5; 2] }
    };
    (0..count).map(pair).collect()
}

fn check_queries(rng: &mut Pcg64Mcg, dnnf: &Dnnf, expected: &BTreeSet<Vec<bool>>) {
    assert_eq!(dnnf.count().unwrap(), expected.len().into());
    let mut listed = Vec::from_iter(dnnf.solutions());
    listed.sort();
    assert!(listed.iter().eq(expected));
    assert!(dnnf.samples(1).unwrap().take(5).all(|sample| expected.contains(&sample)));

    let table = weights(rng, dnnf.variable_count(), &[0.0, 0.25, 1.0, 3.0]);
    let of = |literal: i32| table[literal.unsigned_abs() as usize - 1][usize::from(literal > 0)];
    let terms = |solution: &[bool]| {
        Vec::from_iter(solution.iter().zip(&table).map(|(&value, pair)| pair[usize::from(value)]))
    };
    let weighted = dnnf.weighted_marginals(|literal| wide(of(literal))).unwrap();
    for (var, counts) in dnnf.marginals().unwrap().iter().enumerate() {
        for value in 0..2 {
            let having = expected.iter().filter(|solution| usize::from(solution[var]) == value);
            assert_eq!(counts[value], having.clone().count().into());
            let weight: f64 = having.map(|solution| terms(solution).iter().product::<f64>()).sum();
            assert!((weighted[var][value].to_f64() - weight).abs() <= 1e-12 * weight);
        }
    }

    let ranked = Vec::from_iter(dnnf.cheapest(|literal| -of(literal)).unwrap().map(Result::unwrap));
    assert!(ranked.is_sorted_by_key(|entry| entry.0) && ranked.len() == expected.len());
    assert!(ranked.iter().all(|(cost, solution)| -cost == terms(solution).iter().sum::<f64>()));
    assert_eq!(&BTreeSet::from_iter(ranked.into_iter().map(|entry| entry.1)), expected);
}

#[test]
fn counts_weights_and_dnnfs_agree_with_brute_force() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let dd = Manager::builder().threads(3).build();
    for round in 0..1500 {
        let variables = rng.random_range(1..=13);
        let items = rng.random_range(0..=3 * variables / 2);
        let cnf = formula(rng, variables, items, [5, 13][round % 2]);
        let is_projected: bool = rng.random();
        let shown =
            Vec::from_iter((0..variables as usize).filter(|_| !is_projected || rng.random()));
        let mut expected = projections(&cnf, &shown);
        let mut formula = Formula::new(&cnf).over(shown.clone());
        formula.strategy = strategy(rng.random_range(0..48));
        assert_eq!(formula.count(&dd).unwrap(), expected.len().into(), "round {round}");

        let table = weights(rng, shown.len(), &[0.0, -1.0, 0.5, 1.0, 3.0]);
        let weight = |solution: &Vec<bool>| {
            solution
                .iter()
                .zip(&table)
                .map(|(&value, pair)| pair[usize::from(value)])
                .product::<f64>()
        };
        assert_eq!(
            weigh(&formula, &dd, &table),
            expected.iter().map(weight).sum::<f64>(),
            "round {round}"
        );

        let mut dnnf = formula.dnnf(&dd).unwrap();
        if round % 3 == 0 && !shown.is_empty() {
            let assumed = [0; 2]
                .map(|_| rng.random_range(1..=shown.len() as i32) * [-1, 1].choose(rng).unwrap());
            dnnf = dnnf.assuming(&assumed).unwrap();
            expected.retain(|solution| {
                assumed
                    .iter()
                    .all(|&literal| solution[literal.unsigned_abs() as usize - 1] == (literal > 0))
            });
        }
        if round % 4 == 0 {
            let mut reader = GateReader::new(dd.limits());
            for_each_gate(&dnnf, |gate| reader.add(gate)).unwrap();
            assert!(expected.is_empty() || reader.variables() == shown.len());
            dnnf = reader.finish(shown.len()).unwrap();
        } else if round % 4 == 1 {
            let scratch = dd.sibling();
            let mut vars = scratch.add_vars(&vec![2; shown.len()]).unwrap();
            vars.shuffle(rng);
            let diagram = to_diagram(&dnnf, &scratch, &vars).unwrap();
            let mut places = Vec::from_iter(0..vars.len());
            places.sort_by_key(|&place| vars[place].index());
            dnnf = from_diagram(&diagram.snapshot().unwrap(), &places, dd.limits()).unwrap();
        }
        check_queries(rng, &dnnf, &expected);
    }
}

/// With no trial, and no search in the race, only a builder can give the answer.
#[test]
fn a_builder_weighs_as_brute_force_does() {
    let rng = &mut Pcg64Mcg::seed_from_u64(11);
    let (dd, mut telling) = (Manager::builder().threads(1).build(), 0);
    for round in 0..400 {
        let variables = rng.random_range(6..=11);
        let items = rng.random_range(2..=variables);
        let cnf = formula(rng, variables, items, variables);
        let share = [1.0, 0.6][round / 4 % 2];
        let shown = Vec::from_iter((0..variables as usize).filter(|_| rng.random_bool(share)));
        let table = weights(rng, shown.len(), &[0.0, -1.0, 0.5, 1.0, 3.0]);

        let solutions = projections(&cnf, &shown);
        let weight = |values: &Vec<bool>| -> f64 {
            values.iter().zip(&table).map(|(&value, pair)| pair[usize::from(value)]).product()
        };
        let expected: f64 = solutions.iter().map(weight).sum();
        let scale: f64 = solutions.iter().map(|values| weight(values).abs()).sum();

        let mut formula = Formula::new(&cnf).over(shown.clone());
        formula.strategy = Strategy {
            uses_gates: round % 2 == 1,
            uses_searches: round / 2 % 2 == 1,
            trial_steps: 0,
            races_search: false,
            ..Strategy::default()
        };
        let found = weigh(&formula, &dd, &table);
        assert!(
            (found - expected).abs() <= 1e-12 * scale.max(1.0),
            "round {round}: {found} for {expected}"
        );

        let core = Simplified::new(&dd, &cnf, Order::Auto).unwrap().core;
        telling += usize::from(expected != 0.0 && core.clauses.len() > 1);
    }
    assert!(telling > 50, "only {telling} rounds left a builder clauses and a weight");
}

#[test]
fn larger_counts_agree_with_the_diagram_on_any_number_of_threads() {
    let rng = &mut Pcg64Mcg::seed_from_u64(5);
    let mut satisfiable = 0;
    for round in 0..192 {
        let dd = Manager::builder().threads(1 + round % 4).build();
        let (variables, reach) = [(150, 7), (34, 34), (70, 12)][round % 3];
        let items = rng.random_range(variables / 2..variables * 5 / 4);
        let cnf = formula(rng, variables, items, reach);
        let compiled = cnf.compile::<BddKind>(&dd, Order::Auto).unwrap();
        let share = [1.0, 0.7, 0.3].choose(rng).unwrap();
        let (shown, hidden): (Vec<usize>, Vec<usize>) =
            (0..variables as usize).partition(|_| rng.random_bool(*share));
        let projection = compiled
            .diagram
            .exists(&Vec::from_iter(hidden.iter().map(|&var| compiled.variables[var])));
        let expected = projection.unwrap().count().unwrap() >> hidden.len();
        let mut formula = Formula::new(&cnf).over(shown);
        formula.strategy = strategy(round / 4);
        if reach < variables {
            // Without a cache, a long chain takes exponential time.
            formula.strategy.tuning.cache_bytes = formula.strategy.tuning.cache_bytes.max(200_000);
        }
        assert_eq!(formula.count(&dd).unwrap(), expected, "round {round}");
        assert_eq!(formula.dnnf(&dd).unwrap().count().unwrap(), expected, "round {round}");
        satisfiable += usize::from(expected != BigUint::ZERO);
    }
    assert!(satisfiable > 50, "{satisfiable}");
}

#[test]
fn samples_are_uniform() {
    let mut cnf = Cnf::new(5).unwrap();
    for clause in [&[1, 2, 3][..], &[-1, 4], &[-2, -4], &[3, -5], &[-3, 5]] {
        cnf.add_clause(clause).unwrap();
    }
    let dnnf = cnf.to_dnnf(&Manager::new()).unwrap();
    let samples = Vec::from_iter(dnnf.samples(3).unwrap().take(6000));
    let drawn = Vec::from_iter(
        dnnf.solutions()
            .map(|solution| samples.iter().filter(|&sample| *sample == solution).count()),
    );
    assert_eq!(drawn.len(), 6);
    // With 5 degrees of freedom, one seed in a thousand passes 20.5.
    assert!(
        drawn.iter().map(|&count| (count as f64 - 1000.0).powi(2) / 1000.0).sum::<f64>() < 20.5
    );
}

#[test]
fn a_clash_has_no_solution_and_nothing_to_spare() {
    let rng = &mut Pcg64Mcg::seed_from_u64(7);
    let (limits, mut clashes) = (pleach_core::Limits::new(1, usize::MAX), 0);
    for round in 0..400 {
        let cnf = formula(rng, 8, round % 20, 8);
        let clauses = Vec::from_iter(cnf.clauses());
        let assumed = Vec::from_iter(
            (0..round % 6).map(|_| rng.random_range(1..=8) * [-1, 1].choose(rng).unwrap()),
        );
        let solutions = |assumptions: &[usize], kept: &[usize]| {
            let units = assumptions.iter().map(|&place| &assumed[place..=place]);
            points(8, units.chain(kept.iter().map(|&place| clauses[place])))
        };
        let all_clauses = Vec::from_iter(0..clauses.len());
        let all = solutions(&Vec::from_iter(0..assumed.len()), &all_clauses);
        let found = solve(&limits, &cnf, &assumed).unwrap();
        let mut explainer =
            Explainer::new(&limits, &cnf, &Vec::from_iter(1..=clauses.len())).unwrap();
        let Some(clash) = explainer.explain(&[], &assumed).unwrap() else {
            let point =
                found.unwrap().iter().rev().fold(0, |point, &value| 2 * point + u32::from(value));
            assert!(all.contains(&point));
            continue;
        };
        clashes += 1;
        assert!(found.is_none() && solutions(&clash.assumptions, &clash.rules).is_empty());
        let without = |list: &[usize], place: usize| [&list[..place], &list[place + 1..]].concat();
        for place in 0..clash.assumptions.len() {
            assert!(!solutions(&without(&clash.assumptions, place), &all_clauses).is_empty());
        }
        for place in 0..clash.rules.len() {
            assert!(!solutions(&clash.assumptions, &without(&clash.rules, place)).is_empty());
        }
    }
    assert!(clashes > 100);
}

#[test]
fn long_narrow_formulas_are_dissected_and_keep_their_counts() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(7), Manager::builder().threads(2).build());
    for round in 0..12 {
        // A spine of implications with twigs, some of which make triangles, in one piece or in two.
        let mut cnf = Cnf::new(6000).unwrap();
        for var in (3..6000).step_by(2).filter(|&var| round % 3 != 0 || var != 4001) {
            let sign = if round % 2 == 0 || rng.random_ratio(9, 10) { -1 } else { 1 };
            cnf.add_clause(&[sign * (var - 2), var]).unwrap();
            match rng.random_range(0..2 + round % 4) {
                0 => cnf.add_clause(&[var, -(var + 1)]).unwrap(),
                3 => cnf.add_clause(&[var - 2, -var, var + 1]).unwrap(),
                _ => {}
            }
        }
        let expected = cnf.compile::<BddKind>(&Manager::new(), Order::Input).unwrap().diagram;
        let mut formula = Formula::new(&cnf);
        formula.strategy.uses_gates = round % 2 == 0;
        formula.strategy.tuning.lone_steps = Some(1);
        assert_eq!(formula.count(&dd).unwrap(), expected.count().unwrap(), "round {round}");
        assert_eq!(formula.dnnf(&dd).unwrap().count().unwrap(), expected.count().unwrap());
    }
}

#[test]
fn a_chain_of_implications_is_recorded_in_little_memory() {
    let mut cnf = Cnf::new(20_000).unwrap();
    (1..20_000).for_each(|var| cnf.add_clause(&[-var, var + 1]).unwrap());
    let dnnf = cnf.to_dnnf(&Manager::builder().threads(1).memory_limit(48 << 20).build()).unwrap();
    assert_eq!(dnnf.count().unwrap(), 20_001u32.into());
    assert!(dnnf.samples(1).unwrap().take(3).all(|sample| sample.is_sorted()));
}
