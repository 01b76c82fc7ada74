//! Specs made of specs: the intersection and the union of two, walked side by side.

use pleach_base::{Result, Set, require};

use super::state::Both;
use super::{Fill, Spec, Step, Target};
use crate::var::{Var, check_distinct};

/// One spec on a joint list of variables that includes its own. Local positions count along the spec's list.
#[derive(Clone, Debug)]
struct Side<S: Spec> {
    spec: S,
    /// The state of a side that has ended, so that ended sides are equal.
    root: S::State,
    /// For each joint position, the spec's first local position that is not before it.
    local: Vec<u32>,
    /// For each local position and the end, the joint position.
    joint: Vec<u32>,
}

/// Where one side stands: [`Target`] in eight bytes. Its state is for local position `resume`, and
/// the local variables before that are zero if `zeros` is set, else free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    resume: u32,
    zeros: bool,
}

const REJECTED: Place = Place { resume: u32::MAX, zeros: false };

type SideState<S> = Both<Place, <S as Spec>::State>;

impl<S: Spec> Side<S> {
    fn new(spec: S, vars: &[Var]) -> Self {
        let (mut local, mut joint) = (Vec::new(), Vec::new());
        for (position, var) in (0..).zip(vars) {
            local.push(joint.len() as u32);
            if spec.variables().get(joint.len()) == Some(var) {
                joint.push(position);
            }
        }
        local.push(joint.len() as u32);
        joint.push(vars.len() as u32);
        Self { root: spec.root(), spec, local, joint }
    }

    /// Takes a step whose next local position is `next`. A skip backwards is handed on as `Err`.
    #[inline]
    fn take(&self, step: Step, next: usize, side: &mut SideState<S>) -> Result<(), Step> {
        let len = self.joint.len() - 1;
        let (resume, fill) = match Target::of(step, next, len) {
            Err(_) => return Err(Step::Skip { to: 0, fill: Fill::Free }),
            Ok(Target::State { position, fill }) => (position as u32, fill),
            Ok(Target::Accept(fill)) => (len as u32, fill),
            Ok(Target::Reject) => (REJECTED.resume, Fill::Free),
        };
        if resume as usize >= len {
            side.1.clone_from(&self.root);
        }
        side.0 = Place { resume, zeros: fill == Fill::Zero && resume as usize > next };
        Ok(())
    }

    fn root(&self) -> SideState<S> {
        Both(Place { resume: 0, zeros: false }, self.root.clone())
    }

    fn start(&self, side: &mut SideState<S>) {
        // No step can go back from before the first position.
        let _ = self.take(self.spec.start(&mut side.1), 0, side);
    }

    #[inline]
    fn child(&self, position: usize, side: &mut SideState<S>, value: u32) -> Result<(), Step> {
        let local = self.local[position];
        if local == self.local[position + 1] {
            Ok(())
        } else if local == side.0.resume {
            self.take(self.spec.child(local as usize, &mut side.1, value), local as usize + 1, side)
        } else if side.0.zeros && value != 0 {
            self.take(Step::Reject, local as usize + 1, side)
        } else {
            side.0.zeros &= local + 1 < side.0.resume;
            Ok(())
        }
    }

    #[inline]
    fn same_until(&self, position: usize, side: &SideState<S>, value: u32) -> u32 {
        let local = self.local[position];
        if local == self.local[position + 1] {
            u32::MAX
        } else if local == side.0.resume {
            self.spec.same_until(local as usize, &side.1, value)
        } else if side.0.zeros && value == 0 {
            1
        } else {
            u32::MAX
        }
    }

    /// How far from joint position `next` this side is content with `fill`.
    #[inline]
    fn content_until(&self, next: usize, place: Place, fill: Fill) -> usize {
        if place == REJECTED {
            return usize::MAX;
        }
        let local = self.local[next];
        let passes_others = self.joint[place.resume as usize] - next as u32 > place.resume - local;
        match (fill, place.zeros) {
            (Fill::Free, true) => self.joint[local as usize] as usize,
            (Fill::Zero, true) if !passes_others => self.joint[place.resume as usize] as usize,
            (Fill::Zero, _) => next,
            (Fill::Free, false) => self.joint[place.resume as usize] as usize,
        }
    }
}

/// The same set as a spec whose only steps are [`Step::Next`] and [`Step::Reject`].
pub struct Stepwise<S: Spec>(Side<S>);

impl<S: Spec> Stepwise<S> {
    /// Wraps `spec`.
    pub fn new(spec: S) -> Self {
        let vars = spec.variables().to_vec();
        Self(Side::new(spec, &vars))
    }
}

impl<S: Spec> Spec for Stepwise<S> {
    type State = SideState<S>;

    fn variables(&self) -> &[Var] {
        self.0.spec.variables()
    }

    fn root(&self) -> Self::State {
        self.0.root()
    }

    fn start(&self, root: &mut Self::State) -> Step {
        self.0.start(root);
        Step::next_if(root.0 != REJECTED)
    }

    #[inline]
    fn child(&self, position: usize, state: &mut Self::State, value: u32) -> Step {
        self.0.child(position, state, value).err().unwrap_or(Step::next_if(state.0 != REJECTED))
    }

    #[inline]
    fn same_until(&self, position: usize, state: &Self::State, value: u32) -> u32 {
        self.0.same_until(position, state, value)
    }
}

/// Both lists in one that keeps the order of each. Where that leaves a choice, lower indices go
/// first, so lists in declared order give one in declared order.
fn interleave(first: &[Var], second: &[Var]) -> Result<Vec<Var>> {
    let (in_first, in_second) = (Set::from_iter(first), Set::from_iter(second));
    let (mut first, mut second, mut vars) = (first, second, Vec::new());
    while let (Some(a), Some(b)) = (first.first(), second.first()) {
        let (a_waits, b_waits) = (in_second.contains(a), in_first.contains(b));
        require!(a == b || !a_waits || !b_waits, "the specs have {a} and {b} in opposite orders");
        let next = if b_waits || (!a_waits && a < b) { if a_waits { b } else { a } } else { b };
        vars.push(*next);
        first = &first[usize::from(a == next)..];
        second = &second[usize::from(b == next)..];
    }
    vars.extend(first.iter().chain(second));
    check_distinct(&vars)?;
    Ok(vars)
}

macro_rules! composite {
    ($(#[$doc:meta])* $name:ident, $rejects:expr) => {
        $(#[$doc])*
        ///
        /// Its variables are those of either spec, and each spec leaves the other's free.
        pub struct $name<A: Spec, B: Spec> {
            vars: Vec<Var>,
            first: Side<A>,
            second: Side<B>,
        }

        impl<A: Spec, B: Spec> std::fmt::Debug for $name<A, B> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).field("vars", &self.vars).finish_non_exhaustive()
            }
        }

        impl<A: Spec, B: Spec> $name<A, B> {
            /// Fails if the specs list two shared variables in opposite orders.
            pub fn new(first: A, second: B) -> Result<Self> {
                let vars = interleave(first.variables(), second.variables())?;
                Ok(Self { first: Side::new(first, &vars), second: Side::new(second, &vars), vars })
            }

            /// The joint step, once both sides have taken theirs.
            #[inline]
            fn step(&self, next: usize, state: &mut <Self as Spec>::State) -> Step {
                let rejects: fn(bool, bool) -> bool = $rejects;
                let (a, b) = (&mut state.0.0, &mut state.1.0);
                if rejects(*a == REJECTED, *b == REJECTED) {
                    return Step::Reject;
                }
                for fill in [Fill::Free, Fill::Zero] {
                    let to = self.first.content_until(next, *a, fill);
                    let to = to.min(self.second.content_until(next, *b, fill));
                    if to > next {
                        a.zeros &= self.first.local[to] < a.resume;
                        b.zeros &= self.second.local[to] < b.resume;
                        return Step::Skip { to, fill };
                    }
                }
                Step::Next
            }
        }

        impl<A: Spec, B: Spec> Spec for $name<A, B> {
            type State = Both<SideState<A>, SideState<B>>;

            #[inline]
            fn variables(&self) -> &[Var] {
                &self.vars
            }

            fn root(&self) -> Self::State {
                Both(self.first.root(), self.second.root())
            }

            fn start(&self, root: &mut Self::State) -> Step {
                self.first.start(&mut root.0);
                self.second.start(&mut root.1);
                self.step(0, root)
            }

            #[inline]
            fn child(&self, position: usize, state: &mut Self::State, value: u32) -> Step {
                let rejects: fn(bool, bool) -> bool = $rejects;
                let mut taken = self.first.child(position, &mut state.0, value);
                if !rejects(state.0.0 == REJECTED, false) {
                    taken = taken.and(self.second.child(position, &mut state.1, value));
                }
                taken.err().unwrap_or_else(|| self.step(position + 1, state))
            }

            #[inline]
            fn same_until(&self, position: usize, state: &Self::State, value: u32) -> u32 {
                let end = self.first.same_until(position, &state.0, value);
                end.min(self.second.same_until(position, &state.1, value))
            }
        }
    };
}

composite!(
    /// The assignments that two specs both accept.
    Intersection,
    |a, b| a || b
);
composite!(
    /// The assignments that at least one of two specs accepts.
    Union,
    |a, b| a && b
);
