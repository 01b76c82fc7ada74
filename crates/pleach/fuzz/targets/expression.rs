//! Expressions. One that is built must be the complement of its negation.
#![no_main]

use pleach::{Expression, Mdd};
use pleach_fuzz::manager;

fn run(text: &str) -> Option<()> {
    let dd = manager();
    for (name, size) in [("a", 2), ("b", 2), ("x[1,2]", 7), ("y z", 3)] {
        dd.add_named_var(name, size).ok()?;
    }
    let build = |text: &str| -> Option<Mdd> { Expression::parse(text).ok()?.build(&dd).ok() };
    assert_eq!(!build(text)?, build(&format!("!({text})"))?);
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(text);
});
