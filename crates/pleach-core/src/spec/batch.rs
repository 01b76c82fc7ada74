//! Stepping many states of one level at once.
//!
//! Where a state goes cannot be predicted, so one state at a time costs a wrong branch or two each. A
//! spec that takes a batch can sort its states by where they go with no branch at all.

use pleach_base::Result;

use super::state::Keep;
use super::{Spec, Step};

/// Fewer states than this are stepped one at a time: copying them into a batch would cost more than their wrong branches.
pub(crate) const MIN_BATCH: usize = 16;

/// A state on one edge of the diagram. Copy and move it whole, so that it keeps its edge.
#[derive(Clone, Debug)]
pub struct Branch<S> {
    /// The state, which the spec changes in place.
    pub state: S,
    /// The builder's number for the edge.
    pub(crate) edge: u32,
}

type Report<'a, S> = dyn FnMut(Step, &[Branch<S>]) -> Result<()> + 'a;

/// Where a spec says what became of the branches of a [`Batch`].
pub struct Outcomes<'a, S>(&'a mut Report<'a, S>);

impl<S> Outcomes<'_, S> {
    /// Says that all of `branches` made this step, and now have their children's states. Report a
    /// branch at most once, and only in its own batch. One that is never reported is rejected.
    #[inline]
    pub fn report(&mut self, step: Step, branches: &[Branch<S>]) -> Result<()> {
        (self.0)(step, branches)
    }
}

/// Many states of a position whose variable is Boolean, for [`Spec::children`].
///
/// ```
/// # use pleach_core::{Batch, Error, Manager, Spec, Step, Var, Zdd};
/// /// The subsets of these sizes that fit in a bag of 50.
/// struct Bag(Vec<Var>, Vec<u32>);
///
/// impl Spec for Bag {
///     type State = u32; // The sizes so far.
/// #   fn variables(&self) -> &[Var] { &self.0 }
/// #   fn root(&self) -> u32 { 0 }
///
///     fn child(&self, position: usize, sum: &mut u32, value: u32) -> Step {
///         *sum += value * self.1[position];
///         Step::next_if(*sum <= 50)
///     }
///
///     fn takes_batches(&self, _position: usize) -> bool {
///         true
///     }
///
///     fn children(&self, position: usize, mut batch: Batch<'_, u32>) -> Result<(), Error> {
///         let mut fitting = 0;
///         for (place, branch) in batch.branches.iter_mut().enumerate() {
///             branch.state += place as u32 % 2 * self.1[position];
///             batch.spare[fitting] = branch.clone();
///             fitting += usize::from(branch.state <= 50);
///         }
///         batch.outcomes.report(Step::Next, &batch.spare[..fitting])
///     }
/// }
///
/// let dd = Manager::new();
/// let bag = Bag(dd.add_vars(&[2; 8])?, vec![1, 2, 4, 8, 16, 32, 64, 50]);
/// assert_eq!(Zdd::build(&dd, &bag)?.count()?, 52u8.into());
/// # Ok::<(), Error>(())
/// ```
#[non_exhaustive]
pub struct Batch<'a, S> {
    /// Each state twice in a row, for the values 0 and 1.
    pub branches: &'a mut [Branch<S>],
    /// As many again, to overwrite.
    pub spare: &'a mut [Branch<S>],
    /// Where the results go.
    pub outcomes: Outcomes<'a, S>,
}

/// Steps `keys` as one batch, in `room`. The edges are numbered from `first`.
pub(crate) fn step_together<S: Spec + ?Sized>(
    spec: &S,
    position: usize,
    keys: &[<S::State as Keep>::Kept],
    first: u32,
    room: &mut Vec<Branch<S::State>>,
    mut report: impl FnMut(Step, &[Branch<S::State>]) -> Result<()>,
) -> Result<()> {
    if room.len() < 4 * keys.len() {
        room.resize(4 * keys.len(), Branch { state: spec.root(), edge: 0 });
    }
    let (branches, spare) = room[..4 * keys.len()].split_at_mut(2 * keys.len());
    let mut edge = first;
    for (pair, key) in branches.as_chunks_mut::<2>().0.iter_mut().zip(keys) {
        for branch in pair {
            branch.state.restore(key);
            branch.edge = edge;
            edge = edge.wrapping_add(1);
        }
    }
    spec.children(position, Batch { branches, spare, outcomes: Outcomes(&mut report) })
}
