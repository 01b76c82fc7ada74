//! UVL and FeatureIDE's XML. The core features must be those that the marginals show, and a sample must have only solutions.
#![no_main]

use pleach::formats::Format;
use pleach::problem::{CoverOptions, Value};
use pleach_fuzz::{exercise, open};

fn run(bytes: &[u8]) -> Option<()> {
    let model =
        open(bytes, if bytes.starts_with(b"<") { Format::FeatureIde } else { Format::Uvl })?;
    let marginals = model.marginals().ok()?;
    assert_eq!(model.count().ok()?, *marginals.total());
    let core = model.core().ok()?;
    for finding in &core {
        assert_eq!(marginals.get(&finding.name, Value::Bool(true)), Some(marginals.total()));
    }
    assert_eq!(model.reasons(&core).ok()?.len(), core.len());
    for row in model.cover(&CoverOptions::default().effort(0.1)).ok()?.rows() {
        assert!(row.iter().all(|(name, value)| marginals.get(name, value) != Some(&0u8.into())));
    }
    exercise(&model.compile(None, None).ok()?)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});
