//! Specs whose steps repeat, as those of a lattice do from row to row.
//!
//! Positions that are a period apart share one numbering of their states, and one transfer matrix from those numbers to the
//! next position's. So a state is stepped and hashed once, and in every later period it is only an index. A level is a bit
//! for each number, and there is no draft.

mod ascent;
mod descent;
mod stretch;
mod walks;

use std::hash::Hash;

use num_bigint::BigUint;
use pleach_base::{Error, Result, with_bit_instructions};

use crate::diagram::AnyDiagram;
use crate::kind::DiagramKind;
use crate::manager::Manager;
use crate::spec::{Spec, Step};
use descent::{Goal, Levels, descend, outcome};
use stretch::Stretch;

/// A spec over Boolean variables that can tell where its steps repeat.
pub trait Periodic: Spec<State: Copy + Eq + Hash> {
    /// The state at the first position.
    fn first_state(&self) -> Self::State;

    /// Like [`Spec::child`] at one position. It never skips, so it takes states that `child` would have skipped past.
    fn stepper(&self, position: usize) -> impl Fn(&mut Self::State, bool) -> Step;

    /// Whether two positions have the same stepper.
    fn steps_alike(&self, earlier: usize, later: usize) -> bool;
}

/// The way down, or `None` where the sweep is the better way.
fn levels_of<P: Periodic>(manager: &Manager, spec: &P, goal: Goal) -> Result<Option<Levels>> {
    let len = spec.variables().len();
    let Some(stretch) = Stretch::find(len, &|earlier, later| spec.steps_alike(earlier, later))
    else {
        return Ok(None);
    };
    let step_all = |position, states: &mut [[P::State; 2]], outcomes: &mut [[u32; 2]]| {
        let step = spec.stepper(position);
        with_bit_instructions(
            #[inline(always)]
            || {
                for ([low, high], outcomes) in states.iter_mut().zip(outcomes) {
                    *outcomes = [outcome(step(low, false)), outcome(step(high, true))];
                }
            },
        );
    };
    match descend(&manager.job(), len, stretch, spec.first_state(), &step_all, goal) {
        Err(Error::MemoryLimit { .. }) => Ok(None),
        levels => levels.map(Some),
    }
}

impl Manager {
    /// [`count`](Self::count), which is quicker where the spec's steps repeat.
    #[doc(hidden)]
    pub fn count_periodic(&self, spec: &impl Periodic) -> Result<BigUint> {
        match levels_of(self, spec, Goal::Count)?.and_then(|levels| levels.count) {
            Some(count) => Ok(count),
            None => self.count(spec),
        }
    }
}

impl AnyDiagram {
    /// [`build`](Self::build), which is quicker where the spec's steps repeat.
    #[doc(hidden)]
    pub fn build_periodic(
        manager: &Manager,
        spec: &impl Periodic,
        kind: DiagramKind,
    ) -> Result<Self> {
        let vars = spec.variables();
        if manager.check_variables(kind, vars)?.is_sorted() {
            let built = manager.retrying(|| match levels_of(manager, spec, Goal::Diagram)? {
                Some(levels) => levels.store(manager, kind, vars),
                None => Ok(None),
            });
            if let Some(diagram) = built? {
                return Ok(diagram);
            }
        }
        Self::build(manager, spec, kind)
    }
}
