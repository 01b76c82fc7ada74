//! The commands of the manual print what it shows.

use std::path::{Path, PathBuf};

use crate::common::workspace;

const MINIZINC_PAGE: &str = "minizinc.md";

/// The folder that has the README, `docs` and `examples`. `.ci/last-release` names those of a release.
fn manual() -> PathBuf {
    std::env::var_os("PLEACH_MANUAL").map_or_else(workspace, PathBuf::from)
}

/// The files of a folder, and of the folders in it.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn all_pages() -> Vec<PathBuf> {
    let mut pages = files_in(&manual().join("docs"));
    pages.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.push(manual().join("README.md"));
    pages
}

/// Each page runs beside its own copy of the example data, so that a command may write files for the next.
fn check(is_wanted: impl Fn(&Path) -> bool) {
    let (folder, cases) = (tempfile::tempdir().unwrap(), trycmd::TestCases::new());
    for page in all_pages().into_iter().filter(|page| is_wanted(page)) {
        let copy = folder.path().join(page.strip_prefix(manual()).unwrap());
        let data = copy.with_extension("in").join("examples/data");
        std::fs::create_dir_all(&data).unwrap();
        std::fs::copy(page, &copy).unwrap();
        for file in files_in(&manual().join("examples/data")) {
            std::fs::copy(&file, data.join(file.file_name().unwrap())).unwrap();
        }
        cases.case(copy);
    }
    cases.run();
}

#[test]
fn pages() {
    check(|page| !page.ends_with(MINIZINC_PAGE));
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_page() {
    check(|page| page.ends_with(MINIZINC_PAGE));
}

/// What GitHub makes of each heading, for a link to it. One that an earlier heading has too gets a number.
fn anchors(text: &str) -> Vec<String> {
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let plain = Vec::from_iter(headings.map(anchor));
    let numbered = |(place, anchor): (usize, &String)| match plain[..place]
        .iter()
        .filter(|earlier| *earlier == anchor)
        .count()
    {
        0 => anchor.clone(),
        earlier => format!("{anchor}-{earlier}"),
    };
    plain.iter().enumerate().map(numbered).collect()
}

#[test]
fn links_lead_somewhere_and_the_tests_and_the_index_have_each_page() {
    let read = |file: &Path| std::fs::read_to_string(file).unwrap();
    let (docs, mut faults) = (workspace().join("docs"), Vec::new());
    let index = read(&docs.join("README.md"));
    let doctests = read(&workspace().join("crates/pleach/src/lib.rs"));
    let mut pages = files_in(&docs);
    pages.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    for page in
        pages.into_iter().chain(["README.md", "CHANGELOG.md"].map(|name| workspace().join(name)))
    {
        let text = read(&page);
        if let Some(name) = page.strip_prefix(&docs).ok().and_then(Path::to_str) {
            if name != "README.md" && !index.contains(name) {
                faults.push(format!("the index lacks {name}"));
            } else if text.contains("```rust") && !doctests.contains(name) {
                faults.push(format!("the doctests lack {name}"));
            }
        }
        let prose = String::from_iter(text.split("```").step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            if !target.exists()
                || !anchor.is_empty() && !anchors(&read(&target)).contains(&anchor.into())
            {
                faults.push(format!("{} links to {link}", page.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
