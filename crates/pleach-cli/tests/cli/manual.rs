//! The commands of the manual print what it shows.

use std::path::{Path, PathBuf};

use crate::common::workspace;

const MINIZINC_PAGE: &str = "minizinc.md";

/// The folder that has the README, `docs` and `examples`. `.ci/last-release` names those of a release.
fn manual() -> PathBuf {
    std::env::var_os("PLEACH_MANUAL").map_or_else(workspace, PathBuf::from)
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    manual().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path())
}

fn copy_into(folder: &Path, file: &Path) -> PathBuf {
    let copy = folder.join(file.file_name().unwrap());
    std::fs::copy(file, &copy).unwrap();
    copy
}

/// Each page runs beside its own copy of the example data, so that a command may write files for the next.
fn check(pages: impl Iterator<Item = PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let cases = trycmd::TestCases::new();
    for page in pages {
        let copy = copy_into(folder.path(), &page);
        let data = copy.with_extension("in").join("examples/data");
        std::fs::create_dir_all(&data).unwrap();
        for file in files_in("examples/data") {
            copy_into(&data, &file);
        }
        cases.case(copy);
    }
    cases.run();
}

#[test]
fn pages() {
    let is_page = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "md");
    let pages = files_in("docs").filter(is_page).filter(|page| !page.ends_with(MINIZINC_PAGE));
    check(pages.chain([manual().join("README.md")]));
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_page() {
    check([manual().join("docs").join(MINIZINC_PAGE)].into_iter());
}
