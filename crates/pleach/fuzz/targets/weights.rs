//! Files of weights, and the names in `--assume` and `--over`.
#![no_main]

use pleach::formats::{Archive, Label, Values, Weights};
use pleach_fuzz::{input, manager};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let dd = manager();
    let Ok(vars) = dd.add_vars(&[2, 2, 3, 2]) else { return };
    let labels = vec![
        Label::new(vars[0], "a", Values::Boolean),
        Label::new(vars[1], "b, größe", Values::Boolean),
        Label::new(vars[2], "x[1,2]", Values::From(-1)),
        Label::new(vars[3], "y", Values::Named(vec!["on".into(), "off".into()])),
    ];
    let archive = Archive::with_labels(&dd, labels).expect("each variable has a label");
    let (finder, text) = (archive.finder(), String::from_utf8_lossy(bytes));
    let _ = finder.variables(&text);
    assert!(finder.assignment(&text).iter().all(|(var, value)| *value < var.size()));
    for (var, value, weight) in Weights::read(input(bytes), &finder).unwrap_or_default().iter() {
        assert!(value < var.size() && weight.is_finite());
    }
});
