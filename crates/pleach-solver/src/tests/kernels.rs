//! Every kernel, search and counting shortcut against brute force on seeded random models.

use std::sync::Arc;

use pleach_core::{Manager, Mdd, Var};
use pleach_frontier::constraints::{AllDifferent, Cardinality, Relation, Table};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{model_with, product};
use crate::count::Shortcuts;
use crate::engine::Kernel;
use crate::network::{Body, Methods};
use crate::{Branching, IntVar, Model, Term};

type Check = Box<dyn Fn(&[i64]) -> bool>;

/// Shift on vectors, shift on plain words, incremental, lazy in full, and lazy with no lookahead.
fn methods() -> [Methods; 5] {
    let base = Methods::default();
    [
        Methods { shifts: Some(true), ..base },
        Methods { shifts: Some(true), vectors: false, ..base },
        Methods { shifts: Some(false), ..base },
        Methods { eager_steps: 0, lookahead: usize::MAX, ..base },
        Methods { eager_steps: 0, lookahead: 0, ..base },
    ]
}

fn values(terms: &[Term], row: &[i64]) -> Vec<i64> {
    terms.iter().map(|term| row[term.var.index()] + term.offset as i64).collect()
}

fn are_distinct(values: &[i64]) -> bool {
    (0..values.len()).all(|i| !values[..i].contains(&values[i]))
}

/// Posts a random constraint, on terms that may repeat and have offsets unless `symmetric`.
fn post_random(rng: &mut Pcg64Mcg, model: &mut Model, vars: &[IntVar], symmetric: bool) -> Check {
    let terms: Vec<Term> = if symmetric {
        vars.choose_multiple(rng, 3).map(Term::from).collect()
    } else {
        (0..rng.random_range(0..=4))
            .map(|_| *vars.choose(rng).unwrap() + rng.random_range(-1..=1))
            .collect()
    };
    let levels = Var::list(vec![4; terms.len()]);
    let kind = rng.random_range(0..if symmetric { 3 } else { 5 });
    if kind == 0 {
        model.all_different(&terms).unwrap();
        return Box::new(move |row| are_distinct(&values(&terms, row)));
    } else if kind == 4 {
        let sum: Vec<(i64, IntVar)> =
            terms.iter().map(|term| (rng.random_range(-3..=3), term.var)).collect();
        let (bound, at_most) = (rng.random_range(-4..=8), rng.random());
        model
            .linear(&sum, if at_most { Relation::AtMost } else { Relation::NotEqual }, bound)
            .unwrap();
        let total = move |row: &[i64]| {
            sum.iter().map(|(factor, var)| factor * row[var.index()]).sum::<i64>()
        };
        return Box::new(
            move |row| if at_most { total(row) <= bound } else { total(row) != bound },
        );
    }
    let mut rows = product(&vec![vec![0, 1, 2, 3]; terms.len()]);
    // Whether a row is kept depends only on which values are equal or zero, if it is to be symmetric.
    let (dice, zero_is_special): (u64, bool) =
        (rng.random::<u64>() | rng.random::<u64>(), rng.random());
    let pattern =
        |r: &[i64]| [r[0] == r[1], r[0] == r[2], r[1] == r[2], zero_is_special && r[0] == 0];
    rows.retain(|row| {
        if symmetric {
            dice >> pattern(row).iter().fold(0, |bits, &b| bits * 2 + u32::from(b)) & 1 == 1
        } else {
            rng.random_bool(0.7)
        }
    });
    let table = Table::new(
        &levels,
        rows.iter().map(|row| row.iter().map(|&v| v as u32).collect::<Vec<_>>()),
    )
    .unwrap();
    if kind == 1 {
        let dd = Manager::new();
        dd.add_vars(&[4; 4]).unwrap();
        model
            .post(&Mdd::build(&dd, &table).unwrap(), levels.iter().copied().zip(&terms).rev())
            .unwrap();
    } else {
        model.post_spec(table, &terms).unwrap();
    }
    Box::new(move |row| rows.contains(&values(&terms, row)))
}

fn random_domain(rng: &mut Pcg64Mcg, symmetric: bool) -> Vec<i64> {
    let mut domain: Vec<i64> =
        if symmetric { vec![0, 1, 2, 3] } else { vec![-1, 0, 1, 2, 3, 1000] };
    domain.retain(|&value| {
        (symmetric && value % 3 == 0) || rng.random_bool(if value == 1000 { 0.2 } else { 0.7 })
    });
    domain
}

/// The domains that only keep values of `solutions`.
fn supports(solutions: &[Vec<i64>], domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let used = |var: usize, value: i64| solutions.iter().any(|row| row[var] == value);
    domains
        .iter()
        .enumerate()
        .map(|(var, d)| d.iter().copied().filter(|&v| used(var, v)).collect())
        .collect()
}

/// Removes random values and takes them back, and checks for domain consistency at each step.
fn assert_consistent(
    rng: &mut Pcg64Mcg,
    model: &Model,
    domains: &[Vec<i64>],
    solutions: Vec<Vec<i64>>,
) {
    let (mut solver, mut stack) = (model.solver().unwrap(), vec![solutions]);
    let vars = || (0..domains.len() as u32).map(|index| IntVar { index, model: model.id.0 });
    for _ in 0..25 {
        let filtered: Vec<_> = vars().map(|var| solver.domain(var).unwrap()).collect();
        assert_eq!(filtered, supports(stack.last().unwrap(), domains));
        if stack.len() > 1 && (filtered[0].is_empty() || rng.random_bool(0.3)) {
            stack.pop();
            solver.pop();
            continue;
        }
        let mut left = stack.last().unwrap().clone();
        solver.push().unwrap();
        for _ in 0..rng.random_range(1..=3) {
            let var = rng.random_range(0..domains.len());
            let value = filtered[var].choose(rng).copied().unwrap_or(7);
            solver.exclude(IntVar { index: var as u32, model: model.id.0 }, value).unwrap();
            left.retain(|row| row[var] != value);
        }
        stack.push(left);
    }
}

#[test]
fn each_diagram_kernel_keeps_exactly_the_supported_values() {
    for (seed, methods) in
        (0..80).flat_map(|seed| methods().into_iter().take(4).map(move |m| (seed, m)))
    {
        let (rng, mut model) = (&mut Pcg64Mcg::seed_from_u64(seed), model_with(methods));
        let domains: Vec<_> = (0..3).map(|_| random_domain(rng, false)).collect();
        let vars: Vec<_> =
            domains.iter().map(|domain| model.int_var(domain.clone()).unwrap()).collect();
        let holds = post_random(rng, &mut model, &vars, false);
        assert_consistent(
            rng,
            &model,
            &domains,
            product(&domains).into_iter().filter(|row| holds(row)).collect(),
        );
    }
}

#[test]
fn the_kernels_agree_on_diagrams_wider_than_a_word() {
    for (seed, methods) in
        (0..6).flat_map(|seed| methods().into_iter().take(4).map(move |m| (seed, m)))
    {
        let (rng, mut model) = (&mut Pcg64Mcg::seed_from_u64(seed), model_with(methods));
        let sizes = [6, 6, if seed == 0 { 130 } else { 6 }, 6, 6, 6];
        let domains: Vec<Vec<i64>> = sizes.iter().map(|&size| (0..size.into()).collect()).collect();
        let vars: Vec<_> =
            domains.iter().map(|domain| model.int_var(domain.clone()).unwrap()).collect();
        let rows: Vec<_> = (0..200).map(|_| sizes.map(|size| rng.random_range(0..size))).collect();
        model.post_spec(Table::new(&Var::list(sizes), &rows).unwrap(), vars).unwrap();
        assert_consistent(
            rng,
            &model,
            &domains,
            rows.iter().map(|row| row.map(i64::from).to_vec()).collect(),
        );
    }
}

#[test]
fn the_lattice_and_matching_keep_exactly_the_supported_values() {
    for (seed, vectors) in (0..240).map(|seed| (seed, seed % 2 == 0)) {
        let (rng, mut model) = (
            &mut Pcg64Mcg::seed_from_u64(seed),
            model_with(Methods { vectors, ..Methods::default() }),
        );
        let (cells, stride) = (rng.random_range(1..=10), [1, 1, 3, 40][seed as usize / 2 % 4]);
        let pool: Vec<i64> =
            (0..cells + rng.random_range(0..3)).map(|value| value * stride - 5).collect();
        let mut domains: Vec<Vec<i64>> =
            (0..cells).map(|_| pool.choose_multiple(rng, 4).copied().collect()).collect();
        for domain in domains.iter_mut() {
            domain.sort_unstable();
        }
        let vars: Vec<_> =
            domains.iter().map(|domain| model.int_var(domain.clone()).unwrap()).collect();
        model.all_different(vars).unwrap();
        let solutions = domains.iter().fold(vec![vec![]], |starts: Vec<Vec<i64>>, domain| {
            let longer = starts
                .iter()
                .flat_map(|start| domain.iter().map(move |&v| [&start[..], &[v]].concat()));
            longer.filter(|row| are_distinct(row)).collect()
        });
        assert_consistent(rng, &model, &domains, solutions);
    }
}

#[test]
fn solutions_optima_counts_and_diagrams_match_brute_force() {
    for (seed, methods) in (0..120).flat_map(|seed| methods().map(|methods| (seed, methods))) {
        let (rng, mut model, symmetric) =
            (&mut Pcg64Mcg::seed_from_u64(seed), model_with(methods), seed % 2 == 1);
        let domains: Vec<_> = (0..6).map(|_| random_domain(rng, symmetric)).collect();
        let vars: Vec<_> =
            domains.iter().map(|domain| model.int_var(domain.clone()).unwrap()).collect();
        let checks: Vec<_> =
            (0..seed % 5).map(|_| post_random(rng, &mut model, &vars, symmetric)).collect();
        let mut expected = product(&domains);
        expected.retain(|row| checks.iter().all(|holds| holds(row)));

        let branchings = [
            Branching::Auto,
            Branching::InputOrder,
            Branching::SmallestDomain,
            Branching::FailureWeighted,
        ];
        let mut solver = model.solver().unwrap().branching(branchings[seed as usize / 2 % 4]);
        if seed % 3 == 0 {
            solver = solver.seed(seed);
        }
        let mut found: Vec<_> =
            solver.solutions().map(|solution| solution.unwrap().values().to_vec()).collect();
        found.sort();
        assert_eq!(found, expected);
        assert_eq!(
            solver.solve().unwrap().map(|s| expected.contains(&s.values().to_vec())),
            expected.first().map(|_| true)
        );
        assert_eq!(solver.count_up_to(9).unwrap(), expected.len().min(9) as u64);
        let column = || expected.iter().map(|row| row[2]);
        assert_eq!(
            solver.minimize(vars[2]).unwrap().map(|best| best.solution[vars[2]]),
            column().min()
        );
        assert_eq!(
            solver.maximize(vars[2]).unwrap().map(|best| best.solution[vars[2]]),
            column().max()
        );
        for bits in 0..8 {
            let shortcuts =
                Shortcuts { merge: bits & 1 > 0, split: bits & 2 > 0, symmetry: bits & 4 > 0 };
            assert_eq!(
                solver.count_with(shortcuts).unwrap(),
                expected.len().into(),
                "{seed} {shortcuts:?}"
            );
        }
        let compiled = solver.compile(&Manager::new()).unwrap();
        assert_eq!(compiled.diagram().count().unwrap(), expected.len().into());
        for row in expected.iter().take(20) {
            let mut point = vec![0; vars.len()];
            for &var in &vars {
                let value =
                    (0..).find(|&value| compiled.value(var, value) == Some(row[var.index()]));
                point[compiled.var(var).unwrap().index()] = value.unwrap();
            }
            assert!(compiled.diagram().evaluate(&point).unwrap());
        }
    }
}

#[test]
fn constraints_of_one_shape_share_a_diagram_and_each_gets_its_kernel() {
    let (mut model, rng) = (Model::new(), &mut Pcg64Mcg::seed_from_u64(0));
    let (low, high) = (model.int_vars(9, 0..9).unwrap(), model.int_vars(9, 1..=9).unwrap());
    let nine = Var::list([9; 9]);
    model.post_spec(Cardinality::at_most(&nine, 7), &low).unwrap();
    model.post_spec(Cardinality::at_most(&nine, 7), high.iter().map(|&var| var - 1)).unwrap();
    model.post_spec(AllDifferent::new(&nine), &low).unwrap();
    let rows: Vec<_> = (0..3000).map(|_| [0; 9].map(|_| rng.random_range(0..9))).collect();
    model.post_spec(Table::new(&nine, rows).unwrap(), &low).unwrap();
    let wide = model.int_vars(40, 0..40).unwrap();
    model.post_spec(AllDifferent::new(&Var::list([40; 40])), wide).unwrap();

    let [Body::Diagram(a), Body::Diagram(b)] = [0, 1].map(|at| &model.statement.built[at].body)
    else {
        panic!()
    };
    assert!(Arc::ptr_eq(a, b));
    let kernels = model.solver().unwrap().engine.kernels;
    use Kernel::{Distinct, Edges, Lazy, Shift};
    assert!(matches!(kernels[..], [Shift(_), Shift(_), Distinct(_), Edges(..), Lazy(_)]));
}
