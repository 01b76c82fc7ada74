//! PNML. The reduced net and the whole one must have the same count, and a trace must exist just where a deadlock does.
#![no_main]

use pleach::Problem;
use pleach::formats::Format;
use pleach_fuzz::{exercise, manager, open};

fn run(bytes: &[u8]) -> Option<()> {
    let net = open(bytes, Format::Pnml)?;
    assert_eq!(net.count().ok()?, net.reach_figures().ok()?.states);
    let dead = Problem::builder("net")
        .limits_of(&manager())
        .deadlocks()
        .open_system(net.system()?.clone())
        .ok()?;
    assert_eq!(dead.trace().ok()?.is_some(), dead.solve().ok()?.is_some());
    exercise(&net.compile(None, None).ok()?)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});
