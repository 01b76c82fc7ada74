//! Which cells, cliques and segments there are, and the shuffles that lead from one to another.

use std::collections::BTreeSet;

use super::MAX_BLOCKS;
use super::blocks::{Block, LANES};
use super::gather::Gather;
use super::layout::{Layout, inverse};

/// With more overlaps than this, they are not looked at, as each round would pay for all of them.
const MAX_OVERLAPS: usize = 1024;

/// An all-different constraint.
pub(super) struct Clique {
    pub(super) cells: Vec<usize>,
    /// The values, if it has as many as cells and so must take each. Otherwise 0.
    pub(super) needed: u16,
}

/// The cells that a clique with needed values shares with another. What it lacks elsewhere is in them.
struct Overlap {
    needed: u16,
    /// The segments that make up the rest of that clique, and of the other.
    rest: Vec<usize>,
    other_rest: Vec<usize>,
}

pub(super) struct Plan {
    pub(super) cells: Layout,
    pub(super) cliques: Layout,
    /// For each lane of a cell, a bit for the lanes that share a clique with it.
    pub(super) peers: Vec<[u32; MAX_BLOCKS]>,
    pub(super) cells_of_cliques: Vec<Gather>,
    pub(super) cliques_of_cells: Vec<Gather>,
    pub(super) needed_by_cliques: Vec<Block>,
    pub(super) cells_of_segments: Vec<Gather>,
    pub(super) rests_of_overlaps: Vec<Gather>,
    pub(super) needed_by_overlaps: Vec<Block>,
    /// For each segment, the overlaps whose values it cannot have.
    pub(super) rivals_of_segments: Vec<Gather>,
    pub(super) segments_of_cells: Vec<Gather>,
}

fn in_blocks(lanes: &[u16]) -> Vec<Block> {
    lanes.as_chunks().0.iter().copied().map(Block).collect()
}

/// Segments that make up the cells of `clique` outside `shared`. If those that are there do not, one is added.
fn cover(segments: &mut Vec<Vec<usize>>, clique: &Clique, shared: &[usize]) -> Vec<usize> {
    let mut left =
        Vec::from_iter(clique.cells.iter().copied().filter(|cell| !shared.contains(cell)));
    let mut cover = Vec::new();
    for (number, segment) in segments.iter().enumerate() {
        if segment.iter().all(|cell| left.contains(cell)) {
            left.retain(|cell| !segment.contains(cell));
            cover.push(number);
        }
    }
    if !left.is_empty() {
        cover.push(segments.len());
        segments.push(left);
    }
    cover
}

/// The overlaps of two cells or more, and the segments that they speak of.
fn overlaps(cliques: &[Clique]) -> (Vec<Overlap>, Vec<Vec<usize>>) {
    let mut pairs = Vec::new();
    for first in cliques.iter().filter(|clique| clique.needed != 0) {
        for other in cliques {
            let shared = Vec::from_iter(
                first.cells.iter().copied().filter(|cell| other.cells.contains(cell)),
            );
            if (2..other.cells.len()).contains(&shared.len()) {
                pairs.push((first, other, shared));
            }
        }
    }
    if pairs.len() > MAX_OVERLAPS {
        pairs.clear();
    }
    let mut segments = Vec::from_iter(BTreeSet::from_iter(pairs.iter().map(|pair| pair.2.clone())));
    let overlap = |(first, other, shared): (&Clique, &Clique, Vec<usize>)| Overlap {
        needed: first.needed,
        rest: cover(&mut segments, first, &shared),
        other_rest: cover(&mut segments, other, &shared),
    };
    (pairs.into_iter().map(overlap).collect(), segments)
}

impl Plan {
    /// The plan for cliques over so many cells.
    pub(super) fn new(all: &[Clique], count: usize) -> Self {
        let members = Vec::from_iter(all.iter().map(|clique| clique.cells.clone()));
        let (overlaps, parts) = overlaps(all);
        let needed = Vec::from_iter(overlaps.iter().map(|overlap| overlap.needed));
        let (rests, other_rests): (Vec<_>, Vec<_>) =
            overlaps.into_iter().map(|overlap| (overlap.rest, overlap.other_rest)).unzip();

        let cells = Layout::new(&members, count);
        let cliques = Layout::new(&inverse(&members, count), all.len());
        let segments = Layout::new(&[&rests[..], &inverse(&parts, count)].concat(), parts.len());
        let overlaps = Layout::new(&inverse(&other_rests, parts.len()), needed.len());

        let members = cliques.place(cells.lanes_of(&members));
        let parts = segments.place(cells.lanes_of(&parts));
        let other_rests = overlaps.place(segments.lanes_of(&other_rests));
        let mut peers = vec![[0; MAX_BLOCKS]; cells.lane_count()];
        for clique in &members {
            for &cell in clique {
                for &peer in clique {
                    peers[cell][peer / LANES] |= u32::from(peer != cell) << (peer % LANES);
                }
            }
        }
        Self {
            peers,
            cells_of_cliques: Gather::all(&members),
            cliques_of_cells: Gather::all(&inverse(&members, cells.lane_count())),
            needed_by_cliques: in_blocks(&cliques.place(all.iter().map(|clique| clique.needed))),
            cells_of_segments: Gather::all(&parts),
            rests_of_overlaps: Gather::all(&overlaps.place(segments.lanes_of(&rests))),
            needed_by_overlaps: in_blocks(&overlaps.place(needed)),
            rivals_of_segments: Gather::all(&inverse(&other_rests, segments.lane_count())),
            segments_of_cells: Gather::all(&inverse(&parts, cells.lane_count())),
            cells,
            cliques,
        }
    }
}
