//! Rudell's sifting: each block of variables in turn goes through the order, and stays where it does best.
//!
//! A block is one variable, a group of the user's, or neighbours that have turned out symmetric.

use std::cmp::Reverse;
use std::ops::Range;

use pleach_base::Result;

use super::swap::{Backup, Levels, Row};

/// A block turns back once the nodes have grown by this factor over the fewest on its way. Swaps cost more as the nodes
/// grow, and a better place seldom lies beyond.
const MAX_GROWTH: f64 = 1.2;

/// A block goes no further than this many rows over the number of all rows, but may always go the second number.
/// So up to 2,000 rows are sifted in full, and past that a pass does not take the square of the rows.
const REACH_OF_ALL: usize = 4_000_000;
const LEAST_REACH: usize = 200;

/// A step of a swap takes about as long as copying this many nodes there and back.
const COPIES_PER_STEP: u64 = 4;

/// The places of a block's rows.
type Block = Range<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Up,
    Down,
}

use Direction::{Down, Up};

/// The fewest nodes so far, and the first row of the block when it gave them.
#[derive(Clone, Copy)]
struct Best {
    nodes: usize,
    start: usize,
}

/// The rows of the block that has the one at `place`.
fn block_at(rows: &[Row], place: usize) -> Block {
    let is_member = |row: &&Row| row.block == rows[place].block;
    let above = rows[..place].iter().rev().take_while(is_member).count();
    place - above..place + rows[place..].iter().take_while(is_member).count()
}

fn neighbour(rows: &[Row], block: &Block, direction: Direction) -> Option<Block> {
    let place = if direction == Up { block.start.checked_sub(1)? } else { block.end };
    (place < rows.len()).then(|| block_at(rows, place))
}

/// Lets a block trade places with a neighbour, and returns its new rows.
fn pass(levels: &mut Levels<'_>, block: Block, other: Block) -> Result<Block> {
    let is_down = block.start < other.start;
    let (upper, lower) = if is_down { (&block, &other) } else { (&other, &block) };
    for risen in 0..lower.len() {
        for place in upper.clone().rev() {
            levels.swap(place + risen)?;
        }
    }
    let start = if is_down { block.start + other.len() } else { other.start };
    Ok(start..start + block.len())
}

fn move_to(levels: &mut Levels<'_>, mut block: Block, start: usize) -> Result<Block> {
    let direction = if start < block.start { Up } else { Down };
    while block.start != start
        && let Some(other) = neighbour(&levels.rows, &block, direction)
    {
        block = pass(levels, block, other)?;
    }
    Ok(block)
}

/// Moves a block one way for as long as that may pay. Returns where it stops.
fn explore(
    levels: &mut Levels<'_>,
    mut block: Block,
    direction: Direction,
    best: &mut Best,
) -> Result<Block> {
    let (count, members) = (levels.rows.len(), &levels.rows[block.clone()]);
    let roots = members.iter().fold(members[0].roots, |all, row| all.with(row.roots));
    let reach = LEAST_REACH.max(REACH_OF_ALL / count);
    let ahead = match direction {
        Up => block.start.saturating_sub(reach)..block.start,
        Down => block.end..count.min(block.end + reach),
    };
    // Only the block's own rows can shrink, and those ahead that share a root with it. Each keeps a node.
    let spare = |rows: &[Row]| -> usize {
        let interacting = rows.iter().filter(|row| row.roots.meets(roots));
        interacting.map(|row| row.nodes.len().saturating_sub(1)).sum()
    };
    let (mut spare_ahead, mut least) = (spare(&levels.rows[ahead.clone()]), levels.total);
    while let Some(other) = neighbour(&levels.rows, &block, direction)
        && ahead.start <= other.start
        && other.end <= ahead.end
        && levels.total - spare_ahead - spare(&levels.rows[block.clone()]) < best.nodes
        && levels.total as f64 <= MAX_GROWTH * least as f64
    {
        spare_ahead -= spare(&levels.rows[other.clone()]);
        block = pass(levels, block, other)?;
        least = least.min(levels.total);
        if levels.total < best.nodes {
            *best = Best { nodes: levels.total, start: block.start };
        }
    }
    Ok(block)
}

/// Takes a block to its best place. With a `copy` of the levels, it comes back from each way at no cost in swaps.
fn place(levels: &mut Levels<'_>, home: Block, copy: Option<&Backup>) -> Result<Block> {
    let mut best = Best { nodes: levels.total, start: home.start };
    let directions =
        if home.start + home.end < levels.rows.len() { [Up, Down] } else { [Down, Up] };
    let mut block = home.clone();
    for direction in directions {
        block = move_to(levels, block, home.start)?;
        block = explore(levels, block, direction, &mut best)?;
        let is_near_best = block.start.abs_diff(best.start) < home.start.abs_diff(best.start);
        let stays = block == home || (direction == directions[1] && is_near_best);
        if let Some(copy) = copy.filter(|_| !stays) {
            levels.restore(copy);
            block = home.clone();
        }
    }
    move_to(levels, block, best.start)
}

/// Makes one block of two neighbours, if the rows at which they meet are symmetric. Returns whether it did.
fn join(levels: &mut Levels<'_>, lower_start: usize) -> bool {
    let rows = &levels.rows;
    if !(1..rows.len()).contains(&lower_start)
        || rows[lower_start - 1].block == rows[lower_start].block
        || !levels.are_symmetric(lower_start - 1)
    {
        return false;
    }
    let block = rows[lower_start - 1].block;
    for place in block_at(rows, lower_start) {
        levels.rows[place].block = block;
    }
    true
}

pub(super) fn sift(levels: &mut Levels<'_>) -> Result<()> {
    for start in 1..levels.rows.len() {
        join(levels, start);
    }
    let mut names: Vec<_> =
        levels.rows.iter().map(|row| (Reverse(row.nodes.len()), row.name)).collect();
    names.sort_unstable();
    let mut is_done = vec![false; levels.places.len()];
    let mut copy = Backup::new(levels.job.memory());
    let (mut is_copied, mut steps) = (false, u64::MAX);
    for (done, &(_, name)) in names.iter().enumerate() {
        levels.job.limits.report("sifting", done, names.len());
        if is_done[name as usize] {
            continue;
        }
        let home = block_at(&levels.rows, levels.places[name as usize] as usize);
        let pays = steps > levels.nodes.len() as u64 / COPIES_PER_STEP;
        is_copied = pays && (is_copied || levels.save(&mut copy));
        let before = levels.steps;
        let mut block = place(levels, home.clone(), is_copied.then_some(&copy))?;
        (steps, is_copied) = (levels.steps - before, is_copied && block == home);
        // What gains nothing by moving alone may gain by moving with a new partner.
        if join(levels, block.start) | join(levels, block.end) {
            block = block_at(&levels.rows, block.start);
            is_copied = pays && levels.save(&mut copy);
            block = place(levels, block, is_copied.then_some(&copy))?;
            is_copied = false;
        }
        for row in &levels.rows[block] {
            is_done[row.name as usize] = true;
        }
    }
    Ok(())
}
