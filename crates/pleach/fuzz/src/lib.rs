//! What the targets share: tight limits, and the checks on whatever archive an input gives.

use std::time::Duration;

use pleach::formats::{Archive, DnnfArchive, Format, Input};
use pleach::{BigUint, Budget, Manager, Problem};

const MEMORY: usize = 32 << 20;

/// The bytes as a file.
pub fn input(bytes: &[u8]) -> Input<'_> {
    Input::new("input", bytes).memory_limit(MEMORY / 16)
}

/// A manager whose jobs all end soon.
pub fn manager() -> Manager {
    let budget = Budget::new().time_limit(Duration::from_millis(100));
    Manager::builder().threads(1).memory_limit(MEMORY).build().within(&budget)
}

/// The bytes as a source of this format.
pub fn open(bytes: &[u8], format: Format) -> Option<Problem> {
    let builder = Problem::builder("input").limits_of(&manager());
    builder.format(format).content(bytes).open().ok()
}

fn counts(archive: &Archive) -> Option<Vec<BigUint>> {
    archive.roots().iter().map(|root| Some(root.1.summary().ok()?.count)).collect()
}

/// Draws and queries an archive, and checks that it reads back from each file that it is written to.
/// Gives `None` where a limit ends that.
pub fn exercise(archive: &Archive) -> Option<()> {
    let wanted = counts(archive)?;
    let _ = (archive.to_dot(), archive.to_svg());
    for ((_, root), count) in archive.roots().iter().zip(&wanted) {
        assert_eq!(root.query().ok()?.solutions().next().is_none(), *count == BigUint::ZERO);
    }
    let (mut own, mut dddmp) = (Vec::new(), Vec::new());
    let loaded = [
        archive.save(&mut own).ok().map(|()| Archive::load(input(&own), &manager())),
        archive
            .write_dddmp(&mut dddmp)
            .ok()
            .map(|()| Archive::read_dddmp(input(&dddmp), &manager())),
    ];
    for loaded in loaded.into_iter().flatten() {
        match loaded {
            Ok(loaded) => assert_eq!(counts(&loaded)?, wanted),
            Err(error) => assert!(error.is_limit(), "{error}"),
        }
    }
    archive.clone().decoded().ok().map(drop)
}

/// The same for a circuit.
pub fn exercise_dnnf(archive: &DnnfArchive) -> Option<()> {
    let count = archive.dnnf().count().ok()?;
    assert_eq!(archive.dnnf().samples(0).ok()?.next().is_none(), count == BigUint::ZERO);
    for [without, with] in archive.dnnf().marginals().ok()? {
        assert_eq!(without + with, count);
    }
    let (mut own, mut nnf) = (Vec::new(), Vec::new());
    let loaded = [
        archive.save(&mut own).ok().map(|()| DnnfArchive::load(input(&own), &manager())),
        archive.write_nnf(&mut nnf).ok().map(|()| DnnfArchive::read_nnf(input(&nnf), &manager())),
    ];
    for loaded in loaded.into_iter().flatten() {
        match loaded {
            Ok(loaded) => assert_eq!(loaded.dnnf().count().ok()?, count),
            Err(error) => assert!(error.is_limit(), "{error}"),
        }
    }
    Some(())
}
