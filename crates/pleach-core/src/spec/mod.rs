//! Specs: constraints written as a walk from the first variable to the last.

pub(crate) mod batch;
mod build;
mod compose;
mod priced;
mod restricted;
pub(crate) mod search;
pub(crate) mod state;

use std::ops::Range;

use pleach_base::{Error, Result};

pub use batch::{Batch, Branch, Outcomes};
pub use build::Build;
pub(crate) use build::Unfold;
pub use compose::{Intersection, Stepwise, Union};
pub use priced::Priced;
use state::{Keep, State};

use crate::job::Job;
use crate::var::Var;

/// What the variables are that a step passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    /// They may have any value.
    Free,
    /// They are zero.
    Zero,
}

/// What follows when a variable takes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// No solution starts this way.
    Reject,
    /// Go on to the next position. After the last one, this accepts.
    Next,
    /// Go on at a later position. Past the last one, this accepts.
    Skip {
        /// The position to go on at.
        to: usize,
        /// What the variables in between are.
        fill: Fill,
    },
    /// This is a solution, with all later variables as the [`Fill`] says.
    Accept(Fill),
}

impl Step {
    /// [`Next`](Self::Next) if `goes_on`, else [`Reject`](Self::Reject).
    #[inline]
    pub fn next_if(goes_on: bool) -> Self {
        if goes_on { Self::Next } else { Self::Reject }
    }
}

/// A set of assignments, told as a walk over its variables that carries a state along.
///
/// The builder takes every value at every position and merges equal states, so a state should
/// hold only what the rest of the walk depends on. A spec means the same set in every kind of
/// diagram. Its methods run on any thread and outside every lock, so they may use handles.
///
/// ```
/// # use pleach_core::{Manager, Spec, Step, Var, Zdd};
/// /// No two neighbours are both chosen.
/// struct Spaced(Vec<Var>);
///
/// impl Spec for Spaced {
///     type State = bool; // Was the last one chosen?
///
///     fn variables(&self) -> &[Var] {
///         &self.0
///     }
///
///     fn root(&self) -> bool {
///         false
///     }
///
///     fn child(&self, _position: usize, chosen: &mut bool, value: u32) -> Step {
///         let clash = *chosen && value == 1;
///         *chosen = value == 1;
///         Step::next_if(!clash)
///     }
/// }
///
/// let dd = Manager::new();
/// let spaced = Spaced(dd.add_vars(&[2; 10])?);
/// assert_eq!(Zdd::build(&dd, &spaced)?.count()?, 144u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
pub trait Spec: Sync {
    /// What the walk remembers.
    type State: State;

    /// The variables, in the order of the walk. Positions count along this list, from 0.
    fn variables(&self) -> &[Var];

    /// The state before the first variable.
    fn root(&self) -> Self::State;

    /// Gives the variable at `position` a value, and turns `state` into the child's state.
    /// What it leaves in `state` does not matter if the step rejects or accepts.
    fn child(&self, position: usize, state: &mut Self::State, value: u32) -> Step;

    /// A step to take before the first variable, for a spec that can reject, accept or skip at once.
    #[inline]
    fn start(&self, _root: &mut Self::State) -> Step {
        Step::Next
    }

    /// The end of a run of values, from `value` on, that all lead to the same child. The builder
    /// may then try only the first, which matters where domains are large.
    #[inline]
    fn same_until(&self, _position: usize, _state: &Self::State, value: u32) -> u32 {
        value + 1
    }

    /// Whether [`children`](Self::children) serves this position.
    #[inline]
    fn takes_batches(&self, _position: usize) -> bool {
        false
    }

    /// [`child`](Self::child) for a whole [`Batch`], which can then be stepped with no branch that
    /// depends on a state. Both must give the same, as the builder chooses between them.
    fn children(&self, _position: usize, _batch: Batch<'_, Self::State>) -> Result<()> {
        Err(Error::InvalidArgument("this spec takes no batches".into()))
    }

    /// The same set as a walk that takes these positions in turn, if the spec can walk in any order. The builder
    /// asks for the manager's order, so that a reordering costs the build nothing.
    fn rearranged(&self, _positions: &[usize]) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

impl<S: Spec> Spec for &S {
    type State = S::State;

    #[inline]
    fn variables(&self) -> &[Var] {
        S::variables(self)
    }

    fn root(&self) -> S::State {
        S::root(self)
    }

    #[inline]
    fn child(&self, position: usize, state: &mut S::State, value: u32) -> Step {
        S::child(self, position, state, value)
    }

    fn start(&self, root: &mut S::State) -> Step {
        S::start(self, root)
    }

    #[inline]
    fn same_until(&self, position: usize, state: &S::State, value: u32) -> u32 {
        S::same_until(self, position, state, value)
    }

    #[inline]
    fn takes_batches(&self, position: usize) -> bool {
        S::takes_batches(self, position)
    }

    fn children(&self, position: usize, batch: Batch<'_, S::State>) -> Result<()> {
        S::children(self, position, batch)
    }
}

/// Where a [`Step`] leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// To no solution.
    Reject,
    /// To a solution.
    Accept(Fill),
    /// To the state that the step left.
    State {
        /// The position that the state belongs to.
        position: usize,
        /// What the variables before that are, if any are passed over.
        fill: Fill,
    },
}

impl Target {
    /// Reads a step of a spec with `len` variables, in which `next` is the next position.
    #[inline(always)]
    pub fn of(step: Step, next: usize, len: usize) -> Result<Self> {
        let (position, fill) = match step {
            Step::Reject => return Ok(Self::Reject),
            Step::Accept(fill) => return Ok(Self::Accept(fill)),
            Step::Next => (next, Fill::Zero),
            Step::Skip { to, .. } if to < next => return Err(skipped_back(to, next)),
            Step::Skip { to, fill } => (to, fill),
        };
        Ok(if position < len { Self::State { position, fill } } else { Self::Accept(fill) })
    }
}

#[cold]
fn skipped_back(to: usize, next: usize) -> Error {
    Error::InvalidArgument(format!("a spec skipped back from position {} to {to}", next - 1))
}

/// A spec's first state, and where it belongs.
pub fn start<S: Spec + ?Sized>(spec: &S) -> Result<(S::State, Target)> {
    let mut root = spec.root();
    let target = Target::of(spec.start(&mut root), 0, spec.variables().len())?;
    Ok((root, target))
}

/// Calls `visit` with each run of values of the state `key`, its target and the child's state.
/// A Boolean variable always gives two runs.
#[inline(always)]
pub(crate) fn for_each_branch<S: Spec>(
    job: &Job<'_>,
    spec: &S,
    position: usize,
    key: &<S::State as Keep>::Kept,
    state: &mut S::State,
    mut visit: impl FnMut(Range<u32>, Target, &S::State) -> Result<()>,
) -> Result<()> {
    // A plain state is worked on in a copy, which stays in registers and shares no cache line.
    let mut copy = (!std::mem::needs_drop::<S::State>()).then(|| state.clone());
    let state = copy.as_mut().unwrap_or(state);
    let (size, len) = (spec.variables()[position].size(), spec.variables().len());
    if size == 2 {
        // Written out, so that each value gets its own code and its own branch history.
        state.restore(key);
        visit(0..1, Target::of(spec.child(position, state, 0), position + 1, len)?, state)?;
        state.restore(key);
        return visit(1..2, Target::of(spec.child(position, state, 1), position + 1, len)?, state);
    }
    let (mut value, mut runs) = (0, 0u32);
    while value < size {
        state.restore(key);
        let end = spec.same_until(position, state, value).clamp(value + 1, size);
        let target = Target::of(spec.child(position, state, value), position + 1, len)?;
        visit(value..end, target, state)?;
        (value, runs) = (end, runs + 1);
        if runs % 1024 == 0 {
            job.check()?;
        }
    }
    Ok(())
}
