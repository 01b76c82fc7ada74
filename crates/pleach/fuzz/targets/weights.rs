//! Files of weights, and the names in a projection.
#![no_main]

use pleach::formats::{Label, Names, Values};
use pleach_formats::read_weights;
use pleach_fuzz::input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let names = Names::from_iter([
        Label::new("a", Values::Boolean),
        Label::new("b, größe", Values::Boolean),
        Label::new("x[1,2]", Values::Range(-1, 1)),
        Label::new("y", Values::of_names(["on".into(), "off".into()])),
    ]);
    let text = String::from_utf8_lossy(bytes);
    assert!(names.find_all(&text).unwrap_or_default().iter().all(|&place| place < 4));
    let weights = read_weights(input(bytes), &names).unwrap_or_default();
    for (&(place, number), weight) in &weights.entries {
        assert!(names.labels()[place].values.slot(number).is_some() && weight.is_finite());
    }
});
