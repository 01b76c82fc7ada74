//! DIMACS CNF. The counter and the compiler must agree, and simplifying must keep the count.
#![no_main]

use pleach::Problem;
use pleach::formats::{Dimacs, Format};
use pleach::problem::Guarantee;
use pleach_fuzz::{exercise, exercise_dnnf, input, manager, open};

/// The count that the file asks for, as text.
fn asked_count(problem: &Problem) -> Option<String> {
    if problem.is_weighted() {
        problem.weighted_count().ok()?;
        return problem.exact_weighted_count().ok().map(|count| count.to_string());
    }
    let (count, estimate) = (problem.count().ok()?, problem.estimate(Guarantee::default()).ok()?);
    assert!(estimate.count == count || !estimate.is_exact);
    Some(count.to_string())
}

fn simplify(bytes: &[u8]) -> Option<()> {
    let (problem, mut text) = (open(bytes, Format::Cnf)?, Vec::new());
    let count = asked_count(&problem)?;
    problem.simplified().ok()?.write(&mut text).unwrap();
    assert!(Dimacs::read(input(&text)).err().is_none_or(|error| error.is_limit()));
    assert_eq!(asked_count(&open(&text, Format::Cnf)?)?, count);
    Some(())
}

fn run(bytes: &[u8]) -> Option<()> {
    let dimacs =
        Dimacs::read(input(bytes)).ok().filter(|dimacs| dimacs.cnf.variable_count() < 300)?;
    simplify(bytes);
    let (count, is_whole) =
        (pleach::cnf::count(&manager(), &dimacs.cnf).ok()?, dimacs.shown.is_none());
    let problem = Problem::builder("input").limits_of(&manager()).open_cnf(dimacs).ok()?;
    let archive = problem.compile(None, None).ok()?;
    let shown = archive.roots()[0].1.summary().ok()?.count;
    assert!(shown == count || !is_whole);
    assert!(archive.weighted_count().err().is_none_or(|error| error.is_limit()));
    let dnnf = problem.with_limits_of(&manager()).compile_dnnf().ok()?;
    assert_eq!(dnnf.dnnf().count().ok()?, shown);
    exercise_dnnf(&dnnf);
    exercise(&archive)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});
