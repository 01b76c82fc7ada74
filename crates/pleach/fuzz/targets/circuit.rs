//! AIGER, BLIF and BENCH. A circuit must be equivalent to itself, and its outputs must survive a save.
#![no_main]

use pleach::formats::Format;
use pleach::problem::Matching;
use pleach_fuzz::{exercise, open};

fn run(bytes: &[u8], format: Format) -> Option<()> {
    let circuit = open(bytes, format)?;
    let archive = circuit.compile(None, None).ok()?;
    // Either question may be refused, as with several clocks.
    for first in [circuit.satisfying("true").ok()?, circuit.clone()] {
        assert_eq!(first.difference(&circuit, Matching::Auto).unwrap_or(None), None);
    }
    if let Ok(reachable) = circuit.reach() {
        // Only AIGER has constraints, which can rule out every initial state.
        assert!(reachable.states.solve().ok()?.is_some() || format == Format::Aiger);
    }
    exercise(&archive)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Aiger, Format::Blif, Format::Bench] {
        run(bytes, format);
    }
});
