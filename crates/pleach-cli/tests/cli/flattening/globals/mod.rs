//! Every global of MiniZinc's standard library that has no floats: plain, negated, reified and on
//! empty arrays, against brute force.

mod cases;
mod graphs;

use std::process::Command;

use cases::Case;

use crate::common::{Ran, pleach};
use crate::minizinc::folder_with;

/// Flattening takes far longer than counting, so this many cases share a model.
const BATCH: usize = 60;

fn assignments() -> impl Iterator<Item = [i32; 4]> {
    (0..256).map(|code| [6, 4, 2, 0].map(|shift| code >> shift & 3))
}

/// The model's items up to its variables, with each case as a predicate `case_N`.
fn predicates(cases: &[Case]) -> String {
    let mut text = String::from(include_str!("helpers.mzn"));
    for (place, Case(call, _)) in cases.iter().enumerate() {
        text += &format!(
            "predicate case_{place}(array[int] of var int: x) = let {{ var int: a = x[1]; \
             var int: b = x[2]; var int: c = x[3]; var int: d = x[4] }} in {call};\n"
        );
    }
    text
}

/// Counts a model that MiniZinc has flattened as it does for its solvers: optimised, and with half reification.
fn count_as_solver(model: &str) -> Ran {
    let folder = folder_with(model);
    let arguments = "--solver solvers/pleach.msc --compile --no-output-ozn --fzn m.fzn m.mzn";
    let flattened =
        Command::new("minizinc").current_dir(&folder).args(arguments.split(' ')).output();
    let mut ran = pleach(folder.path(), "count m.fzn --time-limit 20", "");
    ran.err += &String::from_utf8_lossy(&flattened.unwrap().stderr);
    ran
}

fn count(model: &str) -> Ran {
    super::run("count --time-limit 20", model)
}

/// Posts each case, or its negation, on variables of its own.
fn check_counts(cases: &[Case], is_negated: bool, count: fn(&str) -> Ran) -> Result<(), String> {
    let (mut model, mut wanted) = (predicates(cases), pleach::BigUint::from(1u8));
    for (place, Case(_, holds)) in cases.iter().enumerate() {
        let count = assignments().filter(|&values| holds(values) != is_negated).count();
        // A count of 0 would hide the others. The truth tables cover it.
        if count > 0 {
            let not = if is_negated { "not" } else { "" };
            model += &format!("array[1..4] of var 0..3: x{place};\n");
            model += &format!("constraint {not} case_{place}(x{place});\n");
            wanted *= count;
        }
    }
    let ran = count(&model);
    if ran.out == format!("{wanted}\n") {
        return Ok(());
    }
    Err(format!("wanted {wanted}, found {}{}", ran.out, ran.err))
}

/// Gives each case a Boolean, and lists the truth table of them all.
fn check_table(cases: &[Case]) -> Result<(), String> {
    let mut model = predicates(cases) + "array[1..4] of var 0..3: x;\n";
    for place in 0..cases.len() {
        model += &format!("var bool: p{place};\nconstraint p{place} <-> case_{place}(x);\n");
    }
    let mut wanted = Vec::new();
    for values @ [a, b, c, d] in assignments() {
        let mut row = format!("x[1]={a}\tx[2]={b}\tx[3]={c}\tx[4]={d}");
        for (place, Case(_, holds)) in cases.iter().enumerate() {
            if holds(values) {
                row += &format!("\tp{place}");
            }
        }
        wanted.push(row);
    }
    let ran = pleach(folder_with(&model).path(), "solve -a m.mzn --time-limit 20", "");
    let mut found = Vec::from_iter(ran.out.lines());
    found.sort_unstable();
    if found == wanted {
        return Ok(());
    }
    let wrong = found.iter().find(|row| !wanted.iter().any(|right| right == *row));
    Err(format!("{} rows, such as {wrong:?}\n{}", found.len(), ran.err))
}

type Check = dyn Fn(&[Case]) -> Result<(), String>;

/// The faults of a batch. One that fails is halved, to name its faulty cases.
fn faults(batch: &[Case], check: &Check) -> Vec<String> {
    let Err(fault) = check(batch) else { return Vec::new() };
    let mut found = Vec::new();
    if batch.len() > 1 {
        let (first, second) = batch.split_at(batch.len() / 2);
        found = [faults(first, check), faults(second, check)].concat();
    }
    if found.is_empty() {
        found.push(format!("{} from {}: {fault}", batch.len(), batch[0].0));
    }
    found
}

fn check_all(check: &Check) {
    let newer = if super::is_version_2_6() { &[] } else { cases::NEWER };
    let cases =
        [cases::GLOBALS, cases::ON_SETS, cases::ON_EMPTY_ARRAYS, graphs::CASES, newer].concat();
    let found = Vec::from_iter(cases.chunks(BATCH).flat_map(|batch| faults(batch, check)));
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
#[ignore = "needs MiniZinc"]
fn plain() {
    check_all(&|cases| check_counts(cases, false, count));
    check_counts(cases::VERY_WIDE, false, count).unwrap();
}

#[test]
#[ignore = "needs MiniZinc"]
fn negated() {
    check_all(&|cases| check_counts(cases, true, count));
}

#[test]
#[ignore = "needs MiniZinc"]
fn reified() {
    check_all(&check_table);
}

#[test]
#[ignore = "needs MiniZinc"]
fn plain_as_minizincs_solver() {
    check_all(&|cases| check_counts(cases, false, count_as_solver));
}

#[test]
#[ignore = "needs MiniZinc"]
fn negated_as_minizincs_solver() {
    check_all(&|cases| check_counts(cases, true, count_as_solver));
}

#[test]
#[ignore = "needs MiniZinc"]
fn what_minizinc_refuses_is_an_error() {
    for call in cases::REFUSED_ON_EMPTY_ARRAYS {
        let model = predicates(&[Case(call, |_| true)]) + "constraint case_0([0, 0, 0, 0]);";
        let ran = super::run("count", &model);
        // Each call holds, and later releases of MiniZinc take some.
        let is_refused = ran.code == 2 && ran.err.contains("cannot flatten");
        assert!(
            is_refused || (!super::is_version_2_6() && ran.out == "1\n"),
            "{call}: {}",
            ran.err
        );
    }
}
