//! The three rules, each as a round over all lanes.

use super::blocks::{Block, Blocks, LANES};
use super::plan::Plan;
use super::{MAX_BLOCKS, MAX_CLIQUES};

/// The sets of values that the rules work on. A lane with no cell has one value.
#[derive(Default)]
pub(super) struct Sets {
    pub(super) cells: [Block; MAX_BLOCKS],
    /// The cells that have one value, and zero for the others.
    fixed: [Block; MAX_BLOCKS],
    /// For each clique: the values of its fixed cells, and those that it needs and just one cell has.
    taken: [Block; MAX_CLIQUES / LANES],
    unique: [Block; MAX_CLIQUES / LANES],
    /// For each clique, the values that are taken and in two cells.
    repeated: [Block; MAX_CLIQUES / LANES],
    segments: Vec<Block>,
    overlaps: Vec<Block>,
}

/// The lane of the clique or the cell that shows that there is no solution.
pub(super) enum Conflict {
    Clique(usize),
    Cell(usize),
}

/// The first lane of a block that is not zero.
#[inline(always)]
fn first_lane<B: Blocks>(b: B, block: usize, sets: B::Vector) -> Option<usize> {
    if b.is_zero(sets) { None } else { Some(block * LANES + b.nonzero(sets).ilog2() as usize) }
}

impl Sets {
    pub(super) fn new(plan: &Plan) -> Self {
        Self {
            cells: [Block([1; LANES]); MAX_BLOCKS],
            segments: vec![Block::default(); plan.cells_of_segments.len()],
            overlaps: vec![Block::default(); plan.rests_of_overlaps.len()],
            ..Self::default()
        }
    }

    #[inline(always)]
    fn set<B: Blocks>(&mut self, b: B, block: usize, cells: B::Vector) {
        self.cells[block] = b.store(cells);
        self.fixed[block] = b.store(b.and(cells, b.where_zero(b.rest(cells))));
    }

    /// Finds what each clique says of its values.
    #[inline(always)]
    fn sum_up<B: Blocks>(&mut self, b: B, plan: &Plan) -> Result<(), Conflict> {
        let cliques = plan.cells_of_cliques.iter().zip(&plan.needed_by_cliques);
        for (block, (gather, needed)) in (0..MAX_CLIQUES / LANES).zip(cliques) {
            let [mut once, mut twice, mut taken] = [b.splat(0); 3];
            for step in &gather.0 {
                let source = step.block % MAX_BLOCKS;
                for (chunk, control) in step.controls.iter().enumerate() {
                    let cell = b.pick(&self.cells[source], chunk, control);
                    twice = b.or(twice, b.and(once, cell));
                    once = b.or(once, cell);
                    taken = b.or(taken, b.pick(&self.fixed[source], chunk, control));
                }
            }
            let needed = b.load(needed);
            if let Some(clique) = first_lane(b, block, b.without(needed, once)) {
                return Err(Conflict::Clique(clique));
            }
            self.taken[block] = b.store(taken);
            self.unique[block] = b.store(b.without(needed, twice));
            self.repeated[block] = b.store(b.and(taken, twice));
        }
        Ok(())
    }

    /// A round of the first two rules. Says whether it changed anything.
    #[inline(always)]
    fn by_singles<B: Blocks>(&mut self, b: B, plan: &Plan) -> Result<bool, Conflict> {
        self.sum_up(b, plan)?;
        let mut lost = b.splat(0);
        for (block, gather) in (0..MAX_BLOCKS).zip(&plan.cliques_of_cells) {
            let [mut taken, mut unique] = [b.splat(0); 2];
            for step in &gather.0 {
                let source = step.block % (MAX_CLIQUES / LANES);
                for (chunk, control) in step.controls.iter().enumerate() {
                    taken = b.or(taken, b.pick(&self.taken[source], chunk, control));
                    unique = b.or(unique, b.pick(&self.unique[source], chunk, control));
                }
            }
            let cells = b.load(&self.cells[block]);
            let left = b.or(b.without(cells, taken), b.load(&self.fixed[block]));
            let forced = b.and(left, unique);
            let kept = b.or(b.and(left, b.where_zero(forced)), forced);
            let clash = b.or(b.and(b.rest(kept), forced), b.where_zero(kept));
            if let Some(cell) = first_lane(b, block, clash) {
                return Err(Conflict::Cell(cell));
            }
            lost = b.or(lost, b.without(cells, kept));
            self.set(b, block, kept);
        }
        if !b.is_zero(lost) {
            return Ok(true);
        }
        // No open cell has a value that is taken, so one that is there twice is in two fixed cells.
        for (block, repeated) in self.repeated[..plan.cells_of_cliques.len()].iter().enumerate() {
            if let Some(clique) = first_lane(b, block, b.load(repeated)) {
                return Err(Conflict::Clique(clique));
            }
        }
        Ok(false)
    }

    /// A round of the third rule. Says whether it changed anything.
    #[inline(always)]
    fn by_overlaps<B: Blocks>(&mut self, b: B, plan: &Plan) -> bool {
        for (segment, gather) in self.segments.iter_mut().zip(&plan.cells_of_segments) {
            *segment = b.store(gather.union(b, &self.cells));
        }
        let overlaps = plan.rests_of_overlaps.iter().zip(&plan.needed_by_overlaps);
        for (locked, (gather, needed)) in self.overlaps.iter_mut().zip(overlaps) {
            *locked = b.store(b.without(b.load(needed), gather.union(b, &self.segments)));
        }
        let mut any_lost = b.splat(0);
        for (segment, gather) in self.segments.iter_mut().zip(&plan.rivals_of_segments) {
            let lost = b.and(b.load(segment), gather.union(b, &self.overlaps));
            any_lost = b.or(any_lost, lost);
            *segment = b.store(lost);
        }
        if b.is_zero(any_lost) {
            return false;
        }
        for (block, gather) in (0..MAX_BLOCKS).zip(&plan.segments_of_cells) {
            let kept = b.without(b.load(&self.cells[block]), gather.union(b, &self.segments));
            self.set(b, block, kept);
        }
        true
    }

    /// Applies the rules to `cells` until none changes anything.
    #[inline(always)]
    pub(super) fn propagate<B: Blocks>(&mut self, b: B, plan: &Plan) -> Result<(), Conflict> {
        for block in 0..plan.cliques_of_cells.len() {
            self.set(b, block, b.load(&self.cells[block]));
        }
        while self.by_singles(b, plan)? || self.by_overlaps(b, plan) {}
        Ok(())
    }
}
