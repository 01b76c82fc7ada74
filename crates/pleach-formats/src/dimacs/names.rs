//! Which comments of a CNF name a variable. Prose may start with a number too, as `c 3 variables, 1 clause` does.

use std::collections::BTreeMap;

/// What a comment counts where it describes the formula, in the singular.
const COUNTED: [&str; 11] = [
    "var",
    "variable",
    "clause",
    "literal",
    "feature",
    "constraint",
    "model",
    "solution",
    "node",
    "edge",
    "vertice",
];

/// A comment that starts with a number.
pub(super) struct Numbered {
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) line: u64,
}

impl Numbered {
    /// Whether its first word is one of [`COUNTED`], with any mark after it.
    fn counts(&self) -> bool {
        let word = self.text.split_whitespace().next().unwrap_or_default().to_lowercase();
        let word = word.trim_end_matches([',', '.', ';', ':']);
        COUNTED.contains(&word.strip_suffix('s').unwrap_or(word))
    }
}

/// The comment that names each variable, in a formula with so many variables and clauses. A later one wins.
pub(super) fn names(
    comments: &[Numbered],
    variables: usize,
    clauses: usize,
) -> BTreeMap<usize, &Numbered> {
    let is_in_range = |comment: &&Numbered| (1..=variables).contains(&comment.number);
    let is_alone =
        comments.iter().filter(is_in_range).filter(|comment| !comment.counts()).count() <= 1;
    let is_prose = |place: usize| {
        let comment = &comments[place];
        let words = comment.text.split_whitespace().count();
        if !comment.counts() {
            return is_alone && comment.number > 1 && words > 2;
        }
        let follows_a_name = comments[..place].last().is_some_and(|last| {
            last.number.checked_add(1) == Some(comment.number) && !last.counts()
        });
        let is_listed = follows_a_name && words == 1;
        !is_listed && (is_alone || [variables, clauses].contains(&comment.number))
    };
    let naming =
        (0..comments.len()).filter(|&place| !is_prose(place)).map(|place| &comments[place]);
    naming.filter(is_in_range).map(|comment| (comment.number, comment)).collect()
}
