//! Stepping many states of one level at once.
//!
//! Where a state goes cannot be predicted, so one state at a time costs a wrong branch or two each. A
//! spec that takes a batch can sort its states by where they go with no branch at all.

use pleach_base::Result;

use super::state::Keep;
use super::{Spec, Step};

/// Fewer states than this are stepped one at a time.
pub(super) const MIN_BATCH: usize = 16;

/// A state, and the builder's number for the edge that leads to it.
pub(super) type Tagged<S> = (S, u32);

/// Takes the states that made one step. Those that are never reported are rejected.
type Report<'a, S> = dyn FnMut(Step, &[Tagged<S>]) -> Result<()> + 'a;

/// The states of a position whose variable is Boolean.
pub struct Batch<'a, S> {
    /// Each state twice in a row, for the values 0 and 1.
    pub states: &'a mut [Tagged<S>],
    /// As many again, to overwrite.
    pub spare: &'a mut [Tagged<S>],
    /// Where the results go.
    pub report: &'a mut Report<'a, S>,
}

/// Steps `keys` as one batch, in `room`. The edges are numbered from `first`.
pub(super) fn step_together<S: Spec>(
    spec: &S,
    position: usize,
    (keys, first): (&[<S::State as Keep>::Kept], u32),
    room: &mut Vec<Tagged<S::State>>,
    mut report: impl FnMut(Step, &[Tagged<S::State>]) -> Result<()>,
) -> Result<()> {
    if room.len() < 4 * keys.len() {
        room.resize(4 * keys.len(), (spec.root(), 0));
    }
    let (states, spare) = room[..4 * keys.len()].split_at_mut(2 * keys.len());
    let mut edge = first;
    for (pair, key) in states.as_chunks_mut::<2>().0.iter_mut().zip(keys) {
        for (state, own) in pair {
            state.restore(key);
            (*own, edge) = (edge, edge.wrapping_add(1));
        }
    }
    spec.children(position, Batch { states, spare, report: &mut report })
}
