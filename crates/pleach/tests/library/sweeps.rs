//! Models that only a sweep can finish, through `Problem` and `Solver`.

use pleach::problem::{Engine, Solution};
use pleach::solver::{IntVar, Model};
use pleach::{BigUint, Manager, Order, Problem, Sense};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn problem(model: &Model, vars: &[IntVar], objective: Option<(Sense, IntVar)>) -> Result<Problem> {
    let named = vars.iter().enumerate().map(|(place, &var)| (format!("x{place}"), var));
    Ok(Problem::builder("the model").open_model(model, named, objective)?)
}

fn numbers(solution: &Solution) -> Vec<i64> {
    solution.iter().map(|(_, value)| value.to_string().parse().unwrap()).collect()
}

fn binomial(n: u64, k: u64) -> BigUint {
    (0..k).fold(1u8.into(), |product: BigUint, less| product * (n - less) / (less + 1))
}

#[test]
fn orders_of_tasks_are_queried_by_value_and_kept_for_later_questions() -> Result {
    // Five chains of five tasks, in any interleaving.
    let mut model = Model::new();
    let at = model.int_vars(25, 0..25)?;
    model.all_different(&at)?;
    for pair in at.chunks(5).flat_map(|chain| chain.windows(2)) {
        model.sum_in(&[(1, pair[1]), (-1, pair[0])], 1..)?;
    }
    let total: BigUint = (1..=5).map(|chains| binomial(5 * chains, 5)).product();
    let problem = problem(&model, &at, None)?;
    for sample in problem.samples(1)?.take(5) {
        let sample = sample?;
        assert!(numbers(&sample).chunks(5).all(|chain| chain.is_sorted()));
    }
    assert_eq!(problem.plan().engine, Some(Engine::Sweep));
    assert_eq!(problem.count()?, total);
    let first = problem.assuming("x0", 0);
    assert_eq!((first.count()?, first.plan().candidates.len()), (total / 5u8, 0));
    assert_eq!(first.assuming("x5", 0).count()?, BigUint::ZERO);
    Ok(())
}

#[test]
fn the_best_tours_are_ranked_without_a_diagram() -> Result {
    // Cities on a line, where a shortest tour goes out and back, and takes each inner city on either way.
    let (mut model, mut terms) = (Model::new(), Vec::new());
    let next = model.int_vars(12, 0..12)?;
    model.circuit(&next, 0)?;
    for (from, &var) in (0i64..).zip(&next) {
        let length = model.var_in(0..12)?;
        model.table(&[var, length], (0..12).map(|to| [to, (to - from).abs()]))?;
        terms.push((1, length));
    }
    let total = model.var_in(0..200)?;
    terms.push((-1, total));
    model.sum_in(&terms, 0)?;
    let problem = problem(&model, &next, Some((Sense::Minimize, total)))?;
    let best = problem.best(None)?.take(1025).collect::<std::result::Result<Vec<_>, _>>()?;
    assert!(
        best.iter().map(|tour| tour.cost()).eq([Some(22.0); 1024].into_iter().chain([Some(24.0)]))
    );
    assert_eq!(std::collections::BTreeSet::from_iter(best.iter().map(numbers)).len(), 1025);
    Ok(())
}

#[test]
fn a_solver_sweeps_a_wide_sum_under_its_choices() -> Result {
    let mut model = Model::new();
    let vars =
        (0..10).map(|_| model.var_in(0..=300)).collect::<std::result::Result<Vec<_>, _>>()?;
    model.sum_in(&Vec::from_iter(vars.iter().map(|&var| (1, var))), 300)?;
    assert_eq!(model.compile(&Manager::new(), Order::Auto)?.diagram().count()?, binomial(309, 9));
    let mut solver = model.solver()?;
    solver.assign(vars[0], 100)?;
    assert_eq!(solver.count()?, binomial(208, 8));
    assert_eq!(solver.compile(&Manager::new())?.diagram().count()?, binomial(208, 8));
    Ok(())
}

#[test]
fn a_cycle_of_differences_is_refuted_at_once() -> Result {
    let mut model = Model::new();
    let starts = [model.var_in(0..1 << 50)?, model.var_in(0..1 << 50)?, model.var_in(0..1 << 50)?];
    for (first, second, gap) in [(0, 1, 3), (1, 2, -2)] {
        model.sum_in(&[(1, starts[second]), (-1, starts[first])], gap..)?;
    }
    for (gap, has_solution) in [(-1, true), (0, false)] {
        model.sum_in(&[(1, starts[0]), (-1, starts[2])], gap..)?;
        assert_eq!(model.solver()?.solve()?.is_some(), has_solution);
    }
    Ok(())
}
