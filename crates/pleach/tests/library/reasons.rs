//! The reasons that a solver gives, against brute force, and its hints.

use pleach::solver::{Choice, Domain, IntVar, Model};
use pleach::{Manager, Result, Sense};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

const VARS: usize = 5;
const VALUES: i64 = 3;

/// One of each way in which a model keeps a constraint.
#[derive(Clone, Copy, Debug)]
enum Rule {
    Different([usize; 3]),
    Less([usize; 3]),
    Apart([usize; 3]),
}

impl Rule {
    fn post(self, model: &mut Model, x: &[IntVar]) -> Result<()> {
        match self {
            Self::Different(at) => model.all_different(at.map(|at| x[at])),
            Self::Less([a, b, c]) => model.sum_in(&[(1, x[a]), (1, x[b]), (-1, x[c])], ..=1),
            Self::Apart([a, b, _]) => model.all_different_except(&[x[a], x[b]], Domain::from(0)),
        }
    }

    fn holds(self, row: &[i64]) -> bool {
        match self {
            Self::Different([a, b, c]) => row[a] != row[b] && row[b] != row[c] && row[a] != row[c],
            Self::Less([a, b, c]) => row[a] + row[b] - row[c] <= 1,
            Self::Apart([a, b, _]) => row[a] != row[b] || row[a] == 0,
        }
    }
}

fn solutions(rules: &[Rule], names: &[String], choices: &[Choice]) -> Vec<Vec<i64>> {
    let row = |code: i64| Vec::from_iter((0..VARS as u32).map(|at| code / VALUES.pow(at) % VALUES));
    let holds = |row: &Vec<i64>| {
        names.iter().all(|name| rules[name.parse::<usize>().unwrap()].holds(row))
            && choices
                .iter()
                .all(|choice| (row[choice.var.index()] == choice.value) == choice.is_taken)
    };
    (0..VALUES.pow(VARS as u32)).map(row).filter(holds).collect()
}

fn each_without_one<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).map(|gone| [&items[..gone], &items[gone + 1..]].concat())
}

#[test]
fn reasons_are_true_and_a_clash_is_minimal() -> Result<()> {
    let (rng, mut clashes, mut chains) = (&mut Pcg64Mcg::seed_from_u64(3), 0, 0);
    for _ in 0..120 {
        let (mut model, mut rules) = (Model::new(), Vec::new());
        let x = model.int_vars(VARS, 0..VALUES)?;
        for number in 0..4 {
            let kind = [Rule::Different, Rule::Less, Rule::Apart][rng.random_range(0..3)];
            rules.push(kind([(); 3].map(|()| rng.random_range(0..VARS))));
            model.named(&number.to_string(), |model| rules[number].post(model, &x))?;
        }
        let mut solver = model.solver()?;
        solver.assign(x[0], rng.random_range(0..VALUES))?;
        solver.exclude(x[1], rng.random_range(0..VALUES))?;
        for (at, value) in (0..VARS).flat_map(|at| (0..VALUES).map(move |value| (at, value))) {
            let reason = solver.why_not(x[at], value)?;
            assert_eq!(reason.is_none(), solver.domain(x[at])?.contains(&value));
            if let Some(reason) = reason {
                let left = solutions(&rules, &reason.constraints, &reason.choices);
                assert!(left.iter().all(|row| row[at] != value), "{rules:?} {reason:?}");
                chains += usize::from(reason.constraints.len() > 1);
            }
        }
        if let Some(reason) = solver.why_unsolvable()? {
            let (names, choices) = (&reason.constraints, &reason.choices);
            assert!(solutions(&rules, names, choices).is_empty(), "{rules:?} {reason:?}");
            assert!(
                each_without_one(names).all(|fewer| !solutions(&rules, &fewer, choices).is_empty())
            );
            assert!(
                each_without_one(choices).all(|fewer| !solutions(&rules, names, &fewer).is_empty())
            );
            clashes += 1;
        }
    }
    assert!(clashes > 10 && chains > 10, "{clashes} clashes and {chains} chains");
    Ok(())
}

#[test]
fn a_value_that_posting_removed_has_its_constraint_as_the_reason() -> Result<()> {
    let mut model = Model::new();
    let next = model.int_vars(3, 0..3)?;
    model.named("tour", |model| model.circuit(&next, 0))?;
    assert_eq!(model.solver()?.why_not(next[1], 1)?.unwrap().constraints, ["tour"]);
    assert!(model.solver()?.why_not(next[1], 7)?.unwrap().constraints.is_empty());
    Ok(())
}

/// A Golomb ruler, whose optimum takes the plain search enough failures for the learner to take over.
#[test]
fn a_hinted_solution_comes_first_and_the_optimum_stays() -> Result<()> {
    let mut model = Model::with_limits_of(&Manager::builder().threads(1).build());
    let (marks, mut gaps) = (model.int_vars(9, 0..=90)?, Vec::new());
    for (place, &high) in marks.iter().enumerate() {
        for &low in &marks[..place] {
            gaps.push(model.int_var(1..=90)?);
            model.sum_in(&[(1, high), (-1, low), (-1, gaps[gaps.len() - 1])], 0)?;
        }
    }
    model.all_different(&gaps)?;
    let hinted = [0, 1, 3, 7, 12, 20, 30, 44, 90];
    model.hint(marks[8], 5)?;
    marks.iter().zip(hinted).try_for_each(|(&mark, value)| model.hint(mark, value))?;
    let (mut solver, mut lengths) = (model.solver()?, Vec::new());
    assert_eq!(solver.solve()?.unwrap().values()[..9], hinted);
    let best = solver.optimize(Sense::Minimize, marks[8], |found| {
        lengths.push(found[marks[8]]);
        true
    })?;
    assert!(best.unwrap().is_proved && solver.stats().failures > 2000);
    assert!(lengths.is_sorted_by(|a, b| a > b));
    assert_eq!((lengths[0], lengths[lengths.len() - 1]), (90, 44));

    let named = marks.iter().map(|&mark| (format!("m{}", mark.index()), mark));
    let first = pleach::Problem::from_model(&model, named).unwrap().solve().unwrap().unwrap();
    assert!(first.to_string().ends_with("m7=44 m8=90"), "{first}");
    Ok(())
}

#[test]
fn an_unnamed_constraint_with_no_solution_needs_no_named_one() -> Result<()> {
    let mut model = Model::new();
    let [a, b] = [model.var_in(0..3)?, model.var_in(0..3)?];
    model.named("needless", |model| model.all_different([b, b]))?;
    model.all_different([a, a])?;
    assert!(model.solver()?.why_unsolvable()?.unwrap().constraints.is_empty());
    Ok(())
}
