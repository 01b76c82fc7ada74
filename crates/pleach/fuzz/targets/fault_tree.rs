//! Open-PSA. The modules and the one BDD in the file's order must have the same probability and as many cut sets.
#![no_main]

use pleach::Order;
use pleach::formats::Format;
use pleach_fuzz::open;

fn run(bytes: &[u8]) -> Option<()> {
    let tree = open(bytes, Format::OpenPsa)?;
    let whole = tree.ordered(Order::Input);
    assert_eq!(tree.minimal().ok()?.count().ok()?, whole.minimal().ok()?.count().ok()?);
    let (first, second) =
        (tree.probability(None).ok()?.to_f64(), whole.probability(None).ok()?.to_f64());
    assert!((first - second).abs() < 1e-9);
    tree.importance(None).ok().map(drop)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});
