//! AIGER, BLIF and BENCH. A circuit must be equivalent to itself, and its outputs must survive a save.
#![no_main]

use pleach::formats::Format;
use pleach::problem::Matching;
use pleach_fuzz::{exercise, open};

fn run(bytes: &[u8], format: Format) -> Option<()> {
    let circuit = open(bytes, format)?;
    let archive = circuit.compile(None, None).ok()?;
    assert_eq!(
        circuit.satisfying("true").ok()?.difference(&circuit, Matching::ByPosition).ok()?,
        None
    );
    assert!(circuit.reach().ok()?.states.solve().ok()?.is_some());
    exercise(&archive)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Aiger, Format::Blif, Format::Bench] {
        run(bytes, format);
    }
});
