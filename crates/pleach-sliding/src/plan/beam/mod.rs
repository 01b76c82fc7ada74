//! The beam planner: one step is one move, and all targets share one beam.

mod features;
mod slides;
pub(crate) mod train;
mod weights;

use pleach_search::{Beam, Path};
use slides::{Layout, Slides, State};
use weights::{PHASES, Tables, Weights, phase};

use super::goals::Goals;
use crate::Move;

/// No cell has the blank in more than this share of the beam, which keeps the beam varied.
pub(super) const BLANK_SHARE: f64 = 0.08;

/// The bytes for each unit of width, on the largest board.
pub(super) fn bytes_per_state() -> usize {
    Beam::<State<256, 312>, Move>::bytes_per_state(3)
}

/// One run of the beam, on states of one size.
struct Run<'a, const CELLS: usize, const WALLED: usize> {
    layout: &'a Layout,
    tables: &'a [Tables; PHASES],
    phase: usize,
    beam: Beam<State<CELLS, WALLED>, Move>,
}

impl<'a, const CELLS: usize, const WALLED: usize> Run<'a, CELLS, WALLED> {
    fn new(layout: &'a Layout, tables: &'a [Tables; PHASES], roots: &[Goals], share: f64) -> Self {
        let slides = Slides { layout, tables: &tables[0], is_new_phase: false };
        let states = roots.iter().enumerate().map(|(root, goals)| slides.root(root, goals));
        let beam = Beam::new(&slides, states.collect()).group_share(share);
        Self { layout, tables, phase: 0, beam }
    }

    fn slides(&self, phase: usize, is_new_phase: bool) -> Slides<'a, CELLS, WALLED> {
        Slides { layout: self.layout, tables: &self.tables[phase], is_new_phase }
    }

    /// The mean distance of a few states.
    fn distance(&self) -> usize {
        let few = &self.beam.states()[..self.beam.states().len().min(16)];
        few.iter().map(|state| usize::from(state.distance)).sum::<usize>() / few.len()
    }

    fn step(&mut self, width: usize) -> bool {
        let phase = self.phase.max(phase(self.layout.size, self.distance()));
        let is_new_phase = std::mem::replace(&mut self.phase, phase) != phase;
        self.beam.step(&self.slides(phase, is_new_phase), width)
    }

    fn route(&self) -> Option<Path<Move>> {
        self.beam.path(self.beam.goal()?)
    }

    fn finish(mut self, steer: &mut dyn FnMut(Stand) -> Option<usize>) -> Option<Path<Move>> {
        while self.beam.goal().is_none() {
            let (depth, states) = (self.beam.depth(), self.beam.states().len());
            let width = steer(Stand { depth, states, distance: self.distance() })?;
            self.step(width).then_some(())?;
        }
        self.route()
    }
}

/// Where a run stands before a step.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub(super) depth: usize,
    pub(super) states: usize,
    /// About how many steps the tiles of a state are from their goals.
    pub(super) distance: usize,
}

/// The beam planner for one size of board.
pub(super) struct BeamPlanner([Tables; PHASES]);

impl BeamPlanner {
    pub(super) fn new(size: usize) -> Self {
        Self(Weights::learned().tables(size))
    }

    /// A route from one of `roots` to its goals. `steer` gives each step's width, or ends the run.
    pub(super) fn route(
        &self,
        roots: &[Goals],
        share: f64,
        steer: &mut dyn FnMut(Stand) -> Option<usize>,
    ) -> Option<Path<Move>> {
        let size = roots.first()?.board.size;
        let layout = &Layout::new(size, roots);
        match size {
            ..=8 => Run::<64, 96>::new(layout, &self.0, roots, share).finish(steer),
            9..=10 => Run::<100, 136>::new(layout, &self.0, roots, share).finish(steer),
            11.. => Run::<256, 312>::new(layout, &self.0, roots, share).finish(steer),
        }
    }
}
