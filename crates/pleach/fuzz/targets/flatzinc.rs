//! FlatZinc. The counter, the compiler and the search must agree.
#![no_main]

use pleach::BigUint;
use pleach::formats::Format;
use pleach::minizinc::SolveOptions;
use pleach_fuzz::{manager, open};

const MAX_SOLUTIONS: u32 = 300;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(model) = open(bytes, Format::FlatZinc) else { return };
    let mut found = 0;
    let verdict = model.search(&SolveOptions::default(), &mut |answer| {
        let _ = (answer.to_string(), answer.to_flatzinc());
        found += 1;
        found < MAX_SOLUTIONS
    });
    let Ok(count) = model.with_limits_of(&manager()).count() else { return };
    if verdict.is_ok_and(|verdict| verdict.is_complete && !verdict.was_clamped) {
        assert_eq!(found == 0, count == BigUint::ZERO);
        assert!(model.has_objective() || count == found.into());
    }
    if let Ok(archive) = model.with_limits_of(&manager()).compile(None, None)
        && let Ok(summary) = archive.roots()[0].1.summary()
    {
        assert!(model.has_objective() || summary.count == count);
    }
});
