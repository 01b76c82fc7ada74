//! Which propagators wait to run: the cheapest sort first, and those of one sort in turn.

use std::collections::VecDeque;

use super::terms::SignedView;

/// What a run of a propagator costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    Constant,
    Linear,
    Higher,
}

#[derive(Default)]
pub(super) struct Queue {
    waiting: [VecDeque<u32>; 3],
    /// For each propagator: its cost, and whether it waits.
    states: Vec<(Cost, bool)>,
    /// For each view: those that its lower bound wakes.
    on_bound: Vec<Vec<u32>>,
    /// For each variable: those that it wakes when it is left with one value.
    on_fixed: Vec<Vec<u32>>,
}

#[inline(always)]
fn wake(waiting: &mut [VecDeque<u32>; 3], states: &mut [(Cost, bool)], propagator: u32) {
    let (cost, is_waiting) = &mut states[propagator as usize];
    if !std::mem::replace(is_waiting, true) {
        waiting[*cost as usize].push_back(propagator);
    }
}

impl Queue {
    pub(super) fn add_variable(&mut self) {
        self.on_bound.extend([Vec::new(), Vec::new()]);
        self.on_fixed.push(Vec::new());
    }

    /// Adds a propagator that waits for its first run.
    pub(super) fn add(&mut self, cost: Cost) {
        self.states.push((cost, false));
        self.wake(self.states.len() as u32 - 1);
    }

    pub(super) fn watch_bound(&mut self, view: SignedView, propagator: u32) {
        self.on_bound[view.index()].push(propagator);
    }

    pub(super) fn watch_fixed(&mut self, view: SignedView, propagator: u32) {
        self.on_fixed[view.index() / 2].push(propagator);
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, propagator: u32) {
        wake(&mut self.waiting, &mut self.states, propagator);
    }

    #[inline(always)]
    pub(super) fn wake_bound(&mut self, view: SignedView, is_fixed: bool) {
        for &propagator in &self.on_bound[view.index()] {
            wake(&mut self.waiting, &mut self.states, propagator);
        }
        if is_fixed {
            for &propagator in &self.on_fixed[view.index() / 2] {
                wake(&mut self.waiting, &mut self.states, propagator);
            }
        }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<u32> {
        let propagator = self.waiting.iter_mut().find_map(VecDeque::pop_front)?;
        self.states[propagator as usize].1 = false;
        Some(propagator)
    }

    pub(super) fn clear(&mut self) {
        while self.next().is_some() {}
    }
}
