//! FlatZinc. The counter, the compiler and the search must agree.
#![no_main]

use pleach::minizinc::{FlatZinc, SolveOptions};
use pleach::{BigUint, Order};
use pleach_fuzz::{input, manager};

const MAX_SOLUTIONS: u32 = 300;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = FlatZinc::read(input(bytes)) else { return };
    let mut found = 0;
    let verdict = model.solve(&manager(), &SolveOptions::default(), |answer| {
        let _ = (answer.to_string(), answer.cells().count());
        found += 1;
        found < MAX_SOLUTIONS
    });
    let Ok(count) = model.count(&manager()) else { return };
    if verdict.is_ok_and(|verdict| verdict.is_complete && !verdict.was_clamped) {
        assert_eq!(found == 0, count == BigUint::ZERO);
        assert!(model.has_objective() || count == found.into());
    }
    if let Ok(archive) = model.compile(&manager(), Order::Auto)
        && let Ok(summary) = archive.roots()[0].1.summary()
    {
        assert!(model.has_objective() || summary.count == count);
    }
});
