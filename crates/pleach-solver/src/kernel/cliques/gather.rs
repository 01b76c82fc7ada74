//! Giving each lane the lanes of a list of its own, one after another, by shuffles of whole vectors.

use std::collections::BTreeMap;

use super::blocks::{Block, Blocks, CHUNK, CHUNKS, LANES, NOTHING, control_of};

/// A shuffle of each chunk of one block. Each gives a lane another of its list, or zero.
pub(super) struct Step {
    pub(super) block: usize,
    pub(super) controls: [Block; CHUNKS],
}

/// The steps that fill one block.
pub(super) struct Gather(pub(super) Vec<Step>);

impl Gather {
    /// A gather for each block of lanes, where each lane has one of these lists.
    pub(super) fn all(lists: &[Vec<usize>]) -> Vec<Self> {
        lists.chunks(LANES).map(Self::new).collect()
    }

    fn new(lists: &[Vec<usize>]) -> Self {
        // By the block, and by how many places the lane has had from the same chunk.
        let mut steps: BTreeMap<(usize, usize), Step> = BTreeMap::new();
        for (lane, list) in lists.iter().enumerate() {
            for (before, &place) in list.iter().enumerate() {
                let (block, chunk) = (place / LANES, place / CHUNK);
                let turn = list[..before].iter().filter(|&other| other / CHUNK == chunk).count();
                let empty = Step { block, controls: [Block([NOTHING; LANES]); CHUNKS] };
                let step = steps.entry((block, turn)).or_insert(empty);
                step.controls[chunk % CHUNKS].0[lane] = control_of(place % CHUNK);
            }
        }
        Self(steps.into_values().collect())
    }

    /// For each lane, the union of its list.
    #[inline(always)]
    pub(super) fn union<B: Blocks>(&self, b: B, source: &[Block]) -> B::Vector {
        let mut union = b.splat(0);
        for step in &self.0 {
            for (chunk, control) in step.controls.iter().enumerate() {
                union = b.or(union, b.pick(&source[step.block], chunk, control));
            }
        }
        union
    }
}
