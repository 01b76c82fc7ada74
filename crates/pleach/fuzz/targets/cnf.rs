//! DIMACS CNF. The counter and the compiler must agree.
#![no_main]

use pleach::Problem;
use pleach::formats::Dimacs;
use pleach_fuzz::{exercise, exercise_dnnf, input, manager};

fn run(bytes: &[u8]) -> Option<()> {
    let dimacs =
        Dimacs::read(input(bytes)).ok().filter(|dimacs| dimacs.cnf.variable_count() < 300)?;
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
