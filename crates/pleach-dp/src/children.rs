//! Where a program puts the moves from its states.

use pleach_core::{Error, Result};

use crate::costs::{Costs, LARGEST, WORST};
use crate::program::Program;

/// About what a state and a child take, in steps of work.
const STATE_STEPS: usize = 30;
const CHILD_STEPS: usize = 10;

pub(crate) struct Child<P: Program> {
    pub(crate) state: P::State,
    /// There is none if the parent has passed.
    pub(crate) step: Option<P::Move>,
    /// The parent's place among the states that were expanded together.
    pub(crate) parent: u32,
    /// The costs of the move, of the way from the root, and of that with the bound.
    pub(crate) cost: i64,
    pub(crate) spent: i64,
    pub(crate) estimate: i64,
}

/// What is known of a state that is being expanded.
#[derive(Clone, Copy)]
pub(crate) struct Parent {
    pub(crate) spent: i64,
    estimate: i64,
    /// The cost of its finish, or `WORST`.
    pub(crate) finish: i64,
    /// The least cost with its bound of a move that could not beat the cutoff, or `WORST`.
    pub(crate) pruned: i64,
}

/// Collects the moves from a state. See [`Program::children`].
pub struct Children<'a, P: Program> {
    program: &'a P,
    pub(crate) costs: Costs,
    pub(crate) list: Vec<Child<P>>,
    pub(crate) parents: Vec<Parent>,
    parent: usize,
    variable: usize,
    /// A child whose estimate is this or worse cannot matter.
    pub(crate) cutoff: i64,
    /// A child whose estimate is worse than this would not fit in the beam. The least such estimate is kept.
    pub(crate) beam_edge: i64,
    pub(crate) least_cut: i64,
    pub(crate) keeps_ties: bool,
    steps: usize,
    error: Option<Error>,
}

impl<P: Program> std::fmt::Debug for Children<'_, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Children").field("len", &self.list.len()).finish_non_exhaustive()
    }
}

impl<'a, P: Program> Children<'a, P> {
    pub(crate) fn new(program: &'a P) -> Self {
        Self {
            program,
            costs: Costs::of(program),
            list: Vec::new(),
            parents: Vec::new(),
            parent: 0,
            variable: 0,
            cutoff: WORST,
            beam_edge: WORST,
            least_cut: WORST,
            keeps_ties: false,
            steps: 0,
            error: None,
        }
    }

    /// Replaces the children by those of `states`, each of which has its cost so far and its estimate in `costs`. Returns the
    /// steps of work.
    pub(crate) fn expand(
        &mut self,
        states: &[P::State],
        costs: impl Iterator<Item = (i64, i64)>,
        variable: Option<usize>,
    ) -> Result<usize> {
        self.list.clear();
        self.parents.clear();
        self.parents.extend(costs.map(|(spent, estimate)| Parent {
            spent,
            estimate,
            finish: WORST,
            pruned: WORST,
        }));
        (self.variable, self.steps) = (variable.unwrap_or(0), STATE_STEPS * states.len());
        self.program.expand(states, self);
        self.error.take().map_or(Ok(self.steps + CHILD_STEPS * self.list.len()), Err)
    }

    /// The same for one state, with this variable or else the one that the program chooses for it.
    pub(crate) fn expand_one(
        &mut self,
        state: &P::State,
        spent: i64,
        variable: Option<usize>,
    ) -> Result<usize> {
        let variable = variable.or_else(|| self.program.choose(std::iter::once(state)));
        self.expand(std::slice::from_ref(state), std::iter::once((spent, -LARGEST)), variable)
    }

    /// The cheapest solution that ends in one of the states, and the place of that state.
    pub(crate) fn best_finish(&self) -> Option<(i64, usize)> {
        let finished = self.parents.iter().enumerate().filter(|(_, parent)| parent.finish < WORST);
        finished.map(|(place, parent)| (self.costs.join(parent.spent, parent.finish), place)).min()
    }

    /// Has the next calls be about the state at a place of the batch.
    #[doc(hidden)]
    #[inline]
    pub fn select(&mut self, place: usize) {
        self.parent = place;
    }

    /// Says that a solution may end in the state.
    #[doc(hidden)]
    #[inline]
    pub fn finish(&mut self, cost: i64) {
        let cost = self.costs.signed(cost);
        self.check_size(cost, self.costs.join(self.parents[self.parent].spent, cost));
        self.parents[self.parent].finish = cost;
    }

    /// Tells the scheduler of work beyond that of a plain program.
    #[doc(hidden)]
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.steps += steps;
    }

    /// Ends the search with an error.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    #[inline]
    fn check_size(&mut self, cost: i64, spent: i64) {
        if cost.abs().max(spent.abs()) >= LARGEST {
            self.fail(Error::too_large("bits in a cost", LARGEST.ilog2().into()));
        }
    }

    /// The variable that [`Program::choose`] has chosen.
    #[inline]
    pub fn variable(&self) -> usize {
        self.variable
    }

    /// Whether every solution matters, as when they are counted. A program must then also offer the moves that it would leave out
    /// because another is no worse.
    #[inline]
    pub fn keeps_ties(&self) -> bool {
        self.keeps_ties
    }

    /// Whether a move with this cost, to a state with this bound, could matter to the search. If not, the program need not make
    /// that state or offer the move.
    #[inline]
    pub fn admits(&mut self, cost: i64, bound: i64) -> bool {
        self.estimate(self.costs.signed(cost), self.signed_bound(bound)).is_some()
    }

    #[inline]
    fn estimate(&mut self, cost: i64, bound: i64) -> Option<i64> {
        let (rest, parent) = (self.costs.join(cost, bound), &mut self.parents[self.parent]);
        let estimate = self.costs.join(parent.spent, rest).clamp(-LARGEST, LARGEST);
        if estimate >= self.cutoff && self.costs.has_bound {
            parent.pruned = parent.pruned.min(rest.min(LARGEST));
        } else if estimate > self.beam_edge {
            self.least_cut = self.least_cut.min(estimate);
        } else {
            return Some(estimate);
        }
        None
    }

    /// The cost and the bound are as the searches take them.
    #[inline]
    fn add(&mut self, step: Option<P::Move>, cost: i64, state: P::State, bound: i64) {
        if let Some(estimate) = self.estimate(cost, bound) {
            let (parent, spent) =
                (self.parent as u32, self.costs.join(self.parents[self.parent].spent, cost));
            if step.is_some() {
                self.check_size(cost, spent);
            }
            self.list.push(Child { state, step, parent, cost, spent, estimate });
        }
    }

    /// Offers a move, its cost, and the state that it leads to.
    #[inline]
    pub fn push(&mut self, step: P::Move, cost: i64, state: P::State) {
        match self.program.bound(&state) {
            None if self.costs.has_bound => self.fail(Error::InvalidArgument(
                "the program has a bound for its root, but not for every state".into(),
            )),
            bound => self.push_bounded(step, cost, state, bound.unwrap_or(0)),
        }
    }

    /// The same with a bound for that state, in place of a call of [`Program::bound`]. Siblings can often share the work of theirs.
    /// It counts only if the program has a bound for its root.
    #[inline]
    pub fn push_bounded(&mut self, step: P::Move, cost: i64, state: P::State, bound: i64) {
        self.add(Some(step), self.costs.signed(cost), state, self.signed_bound(bound));
    }

    #[inline]
    fn signed_bound(&self, bound: i64) -> i64 {
        if self.costs.has_bound { self.costs.signed(bound) } else { self.costs.nothing() }
    }

    /// Says that the chosen [`variable`](Self::variable) is not open in `state`, which goes on as it is. A finished state does not.
    #[inline]
    pub fn pass(&mut self, state: &P::State) {
        let Parent { spent, estimate, finish, .. } = self.parents[self.parent];
        if finish == WORST {
            self.add(
                None,
                self.costs.nothing(),
                state.clone(),
                self.costs.rest_in(estimate, spent),
            );
        }
    }
}
