//! Known counts, deep searches, restarts and limits.

use std::time::Duration;

use pleach::solver::{Branching, IntVar, Model};
use pleach::specs::{AllDifferent, Relation};
use pleach::{BigUint, Budget, Error, Manager, Stop, Var};

fn latin(model: &mut Model, n: usize) -> Vec<IntVar> {
    let cells = model.int_vars(n * n, 1..=n as i64).unwrap();
    for line in 0..n {
        model.all_different(&cells[line * n..][..n]).unwrap();
        model.all_different(cells[line..].iter().step_by(n)).unwrap();
    }
    cells
}

fn queens(n: usize) -> Model {
    let mut model = Model::new();
    let rows = model.int_vars(n, 0..n as i64).unwrap();
    for slope in [-1, 0, 1] {
        model.all_different((0..).zip(&rows).map(|(row, &queen)| queen + slope * row)).unwrap();
    }
    model
}

#[test]
fn latin_squares_have_the_published_counts() {
    for (n, count) in [1u32, 1, 2, 12, 576, 161_280, 812_851_200].into_iter().enumerate() {
        let mut model = Model::new();
        latin(&mut model, n);
        assert_eq!(model.solver().unwrap().count().unwrap(), count.into());
    }
}

#[test]
fn a_grid_has_the_published_number_of_colourings() {
    let mut model = Model::new();
    let cells = model.int_vars(100, 1..=3).unwrap();
    let across = (0..100).filter(|cell| cell % 10 < 9).map(|cell| (cell, cell + 1));
    for (a, b) in across.chain((0..90).map(|cell| (cell, cell + 10))) {
        model.linear(&[(1, cells[a]), (-1, cells[b])], Relation::NotEqual, 0).unwrap();
    }
    assert_eq!(model.solver().unwrap().count().unwrap(), 508_279_521_493_590_763_140u128.into());
}

#[test]
fn a_seed_fixes_a_search_with_restarts() {
    let model = queens(100);
    let run = |seed| {
        let mut solver = model.solver().unwrap().branching(Branching::SmallestDomain).seed(seed);
        (solver.solve().unwrap().unwrap(), solver.stats())
    };
    let (board, _) = run(1);
    let columns = board.values();
    assert!((0..100).all(|a| {
        (0..a).all(|b| ![0, a - b].contains(&(columns[a].abs_diff(columns[b]) as usize)))
    }));
    assert!(run(1) == run(1) && run(2).0 != board);
}

#[test]
fn restarts_still_prove_that_there_is_no_solution() {
    let mut model = Model::new();
    let pigeons = model.int_vars(8, 0..7).unwrap();
    for a in 0..8 {
        for b in 0..a {
            model.all_different([pigeons[a], pigeons[b]]).unwrap();
        }
    }
    let mut solver = model.solver().unwrap().seed(3);
    assert_eq!(solver.solve(), Ok(None));
    assert!(solver.stats().restarts > 0 && solver.stats().failures >= 5040);
}

#[test]
fn a_deep_search_needs_no_deep_stack() {
    let work = || {
        let mut model = Model::new();
        // A frame takes at least 16 bytes, so no recursion of this depth fits the stack.
        let chain = model.int_vars(30_000, 0..3).unwrap();
        for pair in chain.windows(2) {
            model.all_different(pair).unwrap();
        }
        let mut solver = model.solver().unwrap().branching(Branching::SmallestDomain);
        assert!(
            solver.solve().unwrap().unwrap().values().windows(2).all(|pair| pair[0] != pair[1])
        );
        for (&var, &value) in chain[2000..].iter().zip([0, 1].iter().cycle()) {
            solver.assign(var, value).unwrap();
        }
        assert_eq!(solver.count().unwrap(), BigUint::from(1u8) << 2000);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_spec_too_large_to_build_is_searched() {
    let mut model = Model::new();
    let vars = model.int_vars(40, 0..40).unwrap();
    model.post_spec(AllDifferent::new(&Var::list([40; 40])), vars.iter().rev()).unwrap();
    let mut solver = model.solver().unwrap();
    assert!(solver.solve().unwrap().unwrap().values().iter().copied().eq((0..40).rev()));
    for (place, &var) in vars.iter().enumerate().skip(6) {
        solver.assign(var, place as i64).unwrap();
    }
    assert_eq!(solver.count().unwrap(), 720u32.into());
}

#[test]
fn a_limit_stops_one_call_and_leaves_the_choices() {
    let mut model = Model::with_limits_of(&Manager::builder().memory_limit(1 << 20).build());
    let cells = latin(&mut model, 9);
    let mut solver = model.solver().unwrap();
    solver.assign(cells[0], 4).unwrap();
    assert!(matches!(solver.count(), Err(Error::MemoryLimit { .. })));
    solver.set_budget(&Budget::new().time_limit(Duration::from_millis(20)));
    assert_eq!(solver.count_up_to(u64::MAX), Err(Stop::Deadline.into()));
    assert_eq!(solver.solutions().collect::<Vec<_>>(), [Err(Stop::Deadline.into())]);
    solver.set_budget(&Budget::new());
    assert_eq!(solver.domain(cells[1]).unwrap(), [1, 2, 3, 5, 6, 7, 8, 9]);
    assert_eq!(solver.domain(cells[80]).unwrap().len(), 9);
}

#[test]
fn an_optimum_that_the_budget_cuts_short_is_returned_unproved() {
    let mut model = Model::new();
    let (limit, pigeons) = (model.int_var(0..14).unwrap(), model.int_vars(14, 0..14).unwrap());
    for (a, &pigeon) in pigeons.iter().enumerate() {
        model.linear(&[(1, pigeon), (-1, limit)], Relation::AtMost, 0).unwrap();
        for &other in pigeons[..a].iter() {
            model.all_different([pigeon, other]).unwrap();
        }
    }
    let mut solver = model.solver().unwrap().branching(Branching::FailureWeighted);
    solver.set_budget(&Budget::new().time_limit(Duration::from_millis(500)));
    let best = solver.minimize(limit).unwrap().unwrap();
    assert_eq!((best.solution[limit], best.is_proved), (13, false));
}

#[test]
fn extreme_values_do_not_wrap() {
    let mut model = Model::new();
    let [a, b] = model.int_vars(2, [i64::MIN, 0, i64::MAX]).unwrap()[..] else { unreachable!() };
    model.all_different([a + i64::MAX, b - 1]).unwrap();
    assert_eq!(model.solver().unwrap().count().unwrap(), 8u8.into());
    assert!(model.linear(&[(1, a)], Relation::Equal, 0).unwrap_err().is_limit());
    assert!(model.int_var(0..i64::MAX).unwrap_err().is_limit());
    assert!(Model::new().all_different([a]).unwrap_err().to_string().contains("not in this model"));
}

#[test]
fn a_wide_lazy_layer_is_held_to_the_memory_limit() {
    let mut model = Model::with_limits_of(&Manager::builder().memory_limit(16 << 20).build());
    let [x, y] = model.int_vars(2, 0..=1_000_000).unwrap()[..] else { unreachable!() };
    model.linear(&[(1, x), (1, y)], Relation::Equal, 1_000_000).unwrap();
    assert!(matches!(model.solver(), Err(Error::MemoryLimit { .. })));
}

#[test]
fn a_constraint_that_does_not_fit_in_memory_is_expanded_lazily() {
    let mut model = Model::with_limits_of(&Manager::builder().memory_limit(16 << 20).build());
    let terms: Vec<_> =
        model.int_vars(4, 0..=2000).unwrap().into_iter().map(|var| (1, var)).collect();
    model.linear(&terms, Relation::Equal, 4000).unwrap();
    assert_eq!(model.solver().unwrap().solve().unwrap().unwrap().values(), [0, 0, 2000, 2000]);
}

#[test]
fn dropped_diagrams_do_not_take_a_solvers_memory() {
    let dd = Manager::builder().memory_limit(4 << 20).build();
    let vars = dd.add_vars(&[1 << 20]).unwrap();
    let literals = (0..).map_while(|value| pleach::Mdd::literal(&dd, vars[0], value).ok());
    drop(literals.collect::<Vec<_>>());
    let mut model = Model::with_limits_of(&dd);
    latin(&mut model, 6);
    assert_eq!(model.solver().unwrap().count().unwrap(), 812_851_200u32.into());
}

#[test]
fn a_variable_in_two_terms_of_an_all_different_gives_langford_pairings() {
    // A far-off term leaves the kernel for values that fit no word.
    for (n, pairings, is_far) in [(6, 0u32, false), (7, 52, false), (8, 300, false), (7, 52, true)]
    {
        let (mut model, mut terms) = (Model::new(), Vec::new());
        for gap in 2..n + 2 {
            let first = model.int_var(1..=2 * n - gap).unwrap();
            terms.extend([first + 0, first + gap]);
        }
        terms.extend(is_far.then(|| model.int_var([1 << 40]).unwrap() + 0));
        model.all_different(terms).unwrap();
        assert_eq!(model.solver().unwrap().count().unwrap(), pairings.into());
        assert_eq!(model.solver().unwrap().solutions().count(), pairings as usize);
    }
}

#[test]
fn every_call_refuses_a_variable_of_another_model() {
    let (mut model, mut other) = (Model::new(), Model::new());
    let own = model.int_vars(2, 1..=3).unwrap();
    let foreign = other.int_var(1..=3).unwrap();
    let dd = Manager::new();
    let var = dd.add_vars(&[4]).unwrap()[0];
    let diagram = pleach::Mdd::literal(&dd, var, 1).unwrap();
    let mut solver = model.solver().unwrap();
    let outcomes = [
        model.all_different([own[1], foreign]),
        model.linear(&[(1, foreign)], Relation::Equal, 2),
        model.post(&diagram, [(var, foreign)]),
        model.post_spec(AllDifferent::new(&[var]), [foreign + 1]),
        model.post_lazily(AllDifferent::new(&[var]), [foreign]),
        solver.assign(foreign, 1),
        solver.exclude(foreign, 1),
        solver.domain(foreign).map(drop),
        solver.minimize(foreign).map(drop),
        solver.branch_first(&[foreign], Branching::Auto, pleach::solver::ValueOrder::default()),
    ];
    for outcome in outcomes {
        assert_eq!(outcome.unwrap_err().to_string(), "variable 0 is not in this model");
    }
    assert_eq!(model.solver().unwrap().count().unwrap(), 9u8.into());
}
