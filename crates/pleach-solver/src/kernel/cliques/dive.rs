//! Backtracking within the lanes, for a model that has nothing but cliques.
//!
//! The whole state is then a few vectors, and a choice copies them. That spares carrying each change to the
//! domains and their trail, as the general search does.

use pleach_base::ones;

use super::blocks::{Block, Blocks, LANES, Work};
use super::plan::Plan;
use super::{Cliques, MAX_BLOCKS};
use crate::engine::SearchStats;
use crate::kernel::CHECK_EVERY;

/// A branch that had this many failures may have missed what the exact kernels see.
pub(crate) const EXACT_AFTER: u64 = 64;

/// Why a dive came up.
pub(crate) enum Surfaced {
    Solved,
    Exhausted,
    /// The limits are to be checked.
    Paused,
    /// The node has not failed, but the branch beside it took [`EXACT_AFTER`] failures.
    Doubtful,
}

/// The choices that are open. For each, the cells of its second branch and the failures before it.
#[derive(Default)]
pub(super) struct Stack {
    pub(super) cells: Vec<Block>,
    pub(super) failures: Vec<u64>,
}

/// A bit for each of the cells that have the fewest values, if any is open.
#[inline(always)]
fn smallest<B: Blocks>(b: B, cells: &[Block]) -> Option<[u32; MAX_BLOCKS]> {
    let (mut rests, mut more) = ([b.splat(0); MAX_BLOCKS], [0; MAX_BLOCKS]);
    for ((cells, rest), more) in cells.iter().zip(&mut rests).zip(&mut more) {
        *rest = b.rest(b.load(cells));
        *more = b.nonzero(*rest);
    }
    if more == [0; MAX_BLOCKS] {
        return None;
    }
    loop {
        let mut ended = [0; MAX_BLOCKS];
        for ((rest, more), ended) in rests[..cells.len()].iter_mut().zip(&more).zip(&mut ended) {
            *rest = b.rest(*rest);
            *ended = more & !b.nonzero(*rest);
        }
        if ended != [0; MAX_BLOCKS] {
            return Some(ended);
        }
    }
}

/// The lane to branch on. Of the cells with the fewest values, it is the one whose values its peers have
/// most often, where a peer that has as few counts three times.
#[inline(always)]
fn choose<B: Blocks>(b: B, plan: &Plan, cells: &[Block]) -> Option<usize> {
    let smallest = smallest(b, cells)?;
    let mut best = (0, 0);
    for (block, &candidates) in smallest[..cells.len()].iter().enumerate() {
        for place in ones(candidates.into()) {
            let (lane, mut score) = (block * LANES + place as usize, 1);
            let values = cells[block].0[lane % LANES];
            for ((cells, peers), small) in cells.iter().zip(&plan.peers[lane]).zip(&smallest) {
                let shared = b.and(b.load(cells), b.splat(values));
                for sharing in [b.nonzero(shared) & peers, b.nonzero(b.rest(shared)) & peers] {
                    score += sharing.count_ones() + 2 * (sharing & small).count_ones();
                }
            }
            best = best.max((score, lane));
        }
    }
    Some(best.1)
}

pub(super) struct Dive<'a> {
    pub(super) cliques: &'a mut Cliques,
    pub(super) stats: &'a mut SearchStats,
    /// Whether the present node has not failed or been reported.
    pub(super) is_fresh: &'a mut bool,
}

impl Work for Dive<'_> {
    type Output = Surfaced;

    #[inline(always)]
    fn on<B: Blocks>(self, b: B) -> Surfaced {
        let Self { cliques: Cliques { plan, sets, stack, .. }, stats, is_fresh } = self;
        let blocks = plan.cliques_of_cells.len();
        loop {
            let mut failures = stats.failures;
            if *is_fresh {
                let Some(lane) = choose(b, plan, &sets.cells[..blocks]) else {
                    return Surfaced::Solved;
                };
                let (block, start) = (lane / LANES, stack.cells.len());
                stack.cells.extend_from_slice(&sets.cells[..blocks]);
                stack.failures.push(failures);
                let values = &mut sets.cells[block].0[lane % LANES];
                stack.cells[start + block].0[lane % LANES] &= *values - 1;
                *values &= values.wrapping_neg();
            } else {
                let Some(before) = stack.failures.pop() else { return Surfaced::Exhausted };
                let start = stack.cells.len() - blocks;
                sets.cells[..blocks].copy_from_slice(&stack.cells[start..]);
                stack.cells.truncate(start);
                failures = before;
            }
            *is_fresh = sets.propagate(b, plan).is_ok();
            stats.nodes += 1;
            stats.propagations += 1;
            stats.failures += u64::from(!*is_fresh);
            if *is_fresh && stats.failures - failures >= EXACT_AFTER {
                return Surfaced::Doubtful;
            } else if stats.nodes.is_multiple_of(CHECK_EVERY) {
                return Surfaced::Paused;
            }
        }
    }
}
