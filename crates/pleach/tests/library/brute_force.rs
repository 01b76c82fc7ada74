//! What the tests of several sources work out from a list of all solutions.

use std::collections::BTreeSet;

use pleach::problem::Cover;

pub(crate) type Row = Vec<i64>;

pub(crate) fn minimal(rows: &BTreeSet<Row>) -> BTreeSet<Row> {
    let is_within =
        |inner: &Row, outer: &Row| inner != outer && inner.iter().zip(outer).all(|(a, b)| a <= b);
    rows.iter().filter(|row| !rows.iter().any(|other| is_within(other, row))).cloned().collect()
}

/// Each choice of `t` places with their values that some row has.
pub(crate) fn combinations<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    t: usize,
) -> BTreeSet<Vec<(usize, i64)>> {
    let mut all = BTreeSet::new();
    for row in rows {
        let mut chosen: Vec<Vec<(usize, i64)>> = vec![Vec::new()];
        for _ in 0..t {
            let longer = |some: Vec<(usize, i64)>| {
                let later = some.last().map_or(0, |last| last.0 + 1)..row.len();
                later.map(move |place| [&some[..], &[(place, row[place])]].concat())
            };
            chosen = chosen.into_iter().flat_map(longer).collect();
        }
        all.extend(chosen);
    }
    all
}

/// `sample` has the rows of `cover`.
pub(crate) fn check_cover(cover: &Cover, sample: &[Row], rows: &BTreeSet<Row>, t: usize) {
    assert!(sample.iter().all(|row| rows.contains(row)));
    assert_eq!(combinations(sample, t), combinations(rows, t));
    assert_eq!(cover.combinations(), combinations(rows, t).len() as u128);
    assert!(cover.lower_bound() <= sample.len() && sample.is_empty() == rows.is_empty());
}
