//! DIMACS CNF. The counter and the compiler must agree.
#![no_main]

use pleach::Order;
use pleach::formats::{Archive, Dimacs, DnnfArchive, Format};
use pleach::kind::BddKind;
use pleach_fuzz::{exercise, exercise_dnnf, input, manager};

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = input(bytes);
    Format::of_file("input", &mut input).ok()?;
    let dimacs = Dimacs::read(input).ok().filter(|dimacs| dimacs.cnf.variable_count() < 300)?;
    let (count, dd) = (pleach::cnf::count(&manager(), &dimacs.cnf).ok()?, manager());
    let compiled = dimacs.cnf.compile::<BddKind>(&dd, Order::Auto).ok()?;
    assert_eq!(compiled.diagram.count().ok()?, count);
    let archive = Archive::of_dimacs(&dimacs, compiled, &dd).ok()?;
    assert!(archive.weighted_count().err().is_none_or(|error| error.is_limit()));
    let circuit = dimacs.cnf.to_dnnf(&manager()).ok()?;
    assert_eq!(circuit.count().ok()?, count);
    exercise_dnnf(&DnnfArchive::new(&archive, circuit).ok()?);
    exercise(&archive)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});
