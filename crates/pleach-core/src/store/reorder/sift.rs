//! Rudell's sifting: each variable in turn goes through the order, and stays where it does best.

use std::cmp::Reverse;

use pleach_base::Result;

use super::swap::Levels;

/// A variable turns back once the nodes have grown by this factor over the fewest on its way.
const MAX_GROWTH: f64 = 1.2;

/// Only so many variables are moved: those with the most nodes.
const MAX_SIFTED: usize = 1000;

/// The fewest nodes so far, and the place that gave them.
type Best = (usize, usize);

/// Moves the row at `place` one way for as long as that may pay. Returns where it stops.
fn explore(
    levels: &mut Levels<'_>,
    mut place: usize,
    is_down: bool,
    best: &mut Best,
) -> Result<usize> {
    // The rows that it moves away from keep their sizes, and every other keeps a node at least.
    let behind = if is_down { &levels.rows[..place] } else { &levels.rows[place + 1..] };
    let mut settled: usize = behind.iter().map(|row| row.nodes.len()).sum();
    let (end, mut least) = (if is_down { levels.rows.len() - 1 } else { 0 }, levels.total);
    while place != end
        && settled + place.abs_diff(end) < best.0
        && levels.total as f64 <= MAX_GROWTH * least as f64
    {
        let next = if is_down { place + 1 } else { place - 1 };
        levels.swap(place.min(next))?;
        settled += levels.rows[std::mem::replace(&mut place, next)].nodes.len();
        least = least.min(levels.total);
        if levels.total <= best.0 {
            *best = (levels.total, place);
        }
    }
    Ok(place)
}

fn move_row(levels: &mut Levels<'_>, from: usize, to: usize) -> Result<()> {
    (from..to).chain((to..from).rev()).try_for_each(|place| levels.swap(place))
}

pub(super) fn sift(levels: &mut Levels<'_>) -> Result<()> {
    let mut names: Vec<_> =
        levels.rows.iter().map(|row| (Reverse(row.nodes.len()), row.name)).collect();
    names.sort_unstable();
    names.truncate(MAX_SIFTED);
    for (done, &(_, name)) in names.iter().enumerate() {
        levels.job.limits.report("sifting", done, names.len());
        let start = levels.rows.iter().position(|row| row.name == name).unwrap_or(0);
        let (mut best, is_down) = ((levels.total, start), 2 * start >= levels.rows.len());
        let place = explore(levels, start, is_down, &mut best)?;
        move_row(levels, place, start)?;
        let place = explore(levels, start, !is_down, &mut best)?;
        move_row(levels, place, best.1)?;
    }
    Ok(())
}
