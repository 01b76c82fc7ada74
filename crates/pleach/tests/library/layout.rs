//! What each layer may use.

use std::collections::BTreeSet;
use std::path::Path;

fn crates() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn text_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|own| own == "rs") => {
            std::fs::read_to_string(path).unwrap()
        }
        Err(_) => String::new(),
    }
}

/// The last name of each path that starts with one of the inner crates.
fn names_taken(text: &str) -> BTreeSet<&str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = BTreeSet::new();
    for rest in text.split("pleach_").skip(1) {
        let (path, after) = rest.split_at(rest.find(|c| !is_name(c) && c != ':').unwrap());
        match after.strip_prefix('{') {
            Some(list) => names.extend(list[..list.find('}').unwrap()].split(',').map(str::trim)),
            None => {
                let steps = Vec::from_iter(path.split("::").skip(1));
                names.extend(
                    steps.iter().find(|step| step.starts_with(char::is_uppercase)).or(steps.last()),
                );
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn the_puzzles_use_only_what_pleach_exports() {
    let front = include_str!("../../src/lib.rs");
    let shown = String::from_iter(
        front.split_inclusive(';').filter(|item| !item.contains("#[doc(hidden)]")),
    );
    let mut exported = names_taken(&shown);
    assert!(exported.contains("Spec") && !exported.contains("Lines"));
    // These only read text and word errors, so a puzzle of a user's own has no need of them.
    exported.extend(["Lines", "excerpt", "message", "require"]);
    for puzzle in ["pleach-sliding", "pleach-sudoku"] {
        let text = text_under(&crates().join(puzzle).join("src"));
        let taken = names_taken(&text);
        assert!(taken.contains("Model"));
        assert_eq!(Vec::from_iter(taken.difference(&exported)), [&""; 0], "{puzzle}");
    }
}

#[test]
fn the_command_line_depends_on_pleach_alone() {
    let manifest = std::fs::read_to_string(crates().join("pleach-cli/Cargo.toml")).unwrap();
    let own = Vec::from_iter(manifest.lines().filter(|line| line.starts_with("pleach")));
    assert_eq!(own, ["pleach.workspace = true"]);
}
