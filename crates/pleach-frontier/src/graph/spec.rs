//! The spec that runs a rule over the edges, and skips those that can only be left out.

use std::marker::PhantomData;

use pleach_base::{ones, with_bit_instructions};
use pleach_core::stepping::Periodic;
use pleach_core::{Batch, Branch, Fill, Result, Spec, State, Step, Var, Words};

use super::distances::Distances;

/// Looking ahead stops at one edge in so many, where equal states merge. Otherwise each edge of a
/// large star would walk past all the later ones.
const STOP_EVERY: usize = 128;

#[inline(always)]
fn is_stop(edge: usize) -> bool {
    edge % STOP_EVERY == STOP_EVERY - 1
}

/// Whether a rule may have a bound on the number of edges. That takes a word of the state, so the
/// rules whose state is one or two words are compiled without it.
pub(super) const BOUNDABLE: bool = true;
pub(super) const UNBOUNDED: bool = false;

/// What the slots of a state hold, and how an edge changes them. Edges are counted among those that
/// can be chosen at all.
pub(super) trait Rule: Sync + 'static {
    /// The words of a state.
    fn words(&self) -> usize;

    /// Fills the first state, which is zeros until then.
    fn start(&self, _words: &mut [u64]) -> Step {
        Step::Next
    }

    /// Whether the edge can only be left out.
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool;

    /// Chooses an edge that is not blocked, or leaves one out. A skip is to an edge, and leaves out those before. Only a rule
    /// whose states are [`Words`] may skip, as a batch does not.
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step;

    /// [`is_blocked`](Self::is_blocked) for many states. A rule may look up the edge just once.
    #[inline(always)]
    fn blocker(&self, edge: usize) -> impl Fn(&[u64]) -> bool
    where
        Self: Sized,
    {
        #[inline(always)]
        move |words| self.is_blocked(edge, words)
    }

    /// The same for [`step`](Self::step). It says whether the walk goes on, or gives `None` if it may accept.
    #[inline(always)]
    fn stepper(&self, edge: usize) -> impl Fn(&mut [u64], bool) -> Option<bool>
    where
        Self: Sized,
    {
        #[inline(always)]
        move |words, is_chosen| match self.step(edge, words, is_chosen) {
            Step::Accept(_) => None,
            step => Some(matches!(step, Step::Next)),
        }
    }

    /// Whether two edges are blocked in the same states, and do the same to each. A rule whose states seldom recur says no.
    fn steps_alike(&self, _earlier: usize, _later: usize) -> bool {
        false
    }

    /// Whether a walk that passes the last edge has a solution.
    fn accepts_at_end(&self) -> bool {
        true
    }

    /// The fewest edges that a solution has after `edge`, from the state that this left.
    #[inline]
    fn least_to_go(&self, _distances: &Distances, _edge: usize, _words: &[u64]) -> u32 {
        0
    }
}

pub(super) type AnyRule = Box<dyn Rule + Send>;

impl Rule for AnyRule {
    fn words(&self) -> usize {
        (**self).words()
    }

    fn start(&self, words: &mut [u64]) -> Step {
        (**self).start(words)
    }

    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        (**self).is_blocked(edge, words)
    }

    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        (**self).step(edge, words, is_chosen)
    }

    fn accepts_at_end(&self) -> bool {
        (**self).accepts_at_end()
    }

    fn least_to_go(&self, distances: &Distances, edge: usize, words: &[u64]) -> u32 {
        (**self).least_to_go(distances, edge, words)
    }
}

/// A state that is some words.
pub(super) trait Packed: State + 'static {
    fn zeros(words: usize) -> Self;
    fn words(&mut self) -> &mut [u64];
}

impl Packed for u64 {
    fn zeros(_: usize) -> Self {
        0
    }

    #[inline(always)]
    fn words(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

impl Packed for [u64; 2] {
    fn zeros(_: usize) -> Self {
        [0; 2]
    }

    #[inline(always)]
    fn words(&mut self) -> &mut [u64] {
        self
    }
}

impl Packed for Words {
    fn zeros(words: usize) -> Self {
        vec![0; words].into()
    }

    #[inline(always)]
    fn words(&mut self) -> &mut [u64] {
        self
    }
}

/// Where the edges that can be chosen are among a spec's positions. The others are zero.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) vars: Vec<Var>,
    pub(super) positions: Vec<u32>,
    /// For each position, the edges before it.
    pub(super) edges: Vec<u32>,
}

pub(super) struct EdgeSpec<R, S> {
    rule: R,
    layout: Layout,
    state: PhantomData<S>,
}

impl<R: Rule, S: Packed> EdgeSpec<R, S> {
    pub(super) fn new(rule: R, layout: Layout) -> Self {
        Self { rule, layout, state: PhantomData }
    }

    /// The fewest edges that a solution has from a position on.
    #[inline]
    pub(super) fn least_to_go(&self, distances: &Distances, position: usize, state: &mut S) -> u32 {
        let before = (self.layout.edges[position] as usize).checked_sub(1);
        before.map_or(0, |edge| self.rule.least_to_go(distances, edge, state.words()))
    }

    /// The step that leads to `edge`, and whether looking ahead stops there even if it is blocked.
    #[inline(always)]
    fn arrival(&self, edge: usize) -> (Step, bool) {
        match self.layout.positions.get(edge) {
            Some(&to) => (Step::Skip { to: to as usize, fill: Fill::Zero }, is_stop(edge)),
            None if self.rule.accepts_at_end() => (Step::Accept(Fill::Zero), true),
            None => (Step::Reject, true),
        }
    }

    /// Follows `step`, which led to `edge`, on to the next edge that is not blocked.
    #[inline(always)]
    fn look_ahead(&self, mut step: Step, mut edge: usize, words: &mut [u64]) -> Step {
        loop {
            match step {
                Step::Next => {}
                Step::Skip { to, .. } => edge = to,
                _ => return step,
            }
            let (arrival, is_stop) = self.arrival(edge);
            if is_stop || !self.rule.is_blocked(edge, words) {
                return arrival;
            }
            step = self.rule.step(edge, words, false);
            edge += 1;
        }
    }

    /// Takes a whole batch past `edge`, with the `VALUES` by turns. Reports the states that stop at the
    /// next edge, and leaves in the batch those for which that is blocked.
    #[inline(always)]
    fn pass<const VALUES: usize>(&self, edge: usize, batch: &mut Batch<'_, S>) -> Result<()> {
        let (states, spare) = (std::mem::take(&mut batch.branches), &mut *batch.spare);
        let (arrival, is_stop) = self.arrival(edge + 1);
        let step = self.rule.stepper(edge);
        let is_blocked = self.rule.blocker(edge + usize::from(!is_stop));
        let (mut waiting, mut arrived) = (0, 0);
        for start in (0..states.len()).step_by(64) {
            // A bit for each state takes the place of a branch.
            let (mut going_on, mut blocked, mut odd) = (0u64, 0u64, 0u64);
            let end = states.len().min(start + 64);
            let groups = states[start..end].as_chunks_mut::<VALUES>().0;
            for (group, branches) in groups.iter_mut().enumerate().rev() {
                for (value, Branch { state, .. }) in branches.iter_mut().enumerate().rev() {
                    let mut after = state.clone();
                    (going_on, blocked) = (going_on << 1, blocked << 1);
                    if let Some(goes_on) = step(after.words(), value == 1) {
                        going_on |= u64::from(goes_on);
                        blocked |= u64::from(is_blocked(after.words()));
                        *state = after;
                    } else {
                        std::hint::cold_path();
                        odd |= 1 << (group * VALUES + value);
                    }
                }
            }
            for place in ones(odd).map(|place| start + place as usize) {
                let step = self.rule.step(edge, states[place].state.words(), place % VALUES == 1);
                batch.outcomes.report(step, &states[place..=place])?;
            }
            let blocked = if is_stop { 0 } else { blocked };
            for place in ones(going_on & !blocked) {
                spare[arrived] = states[start + place as usize].clone();
                arrived += 1;
            }
            for place in ones(going_on & blocked) {
                states[waiting] = states[start + place as usize].clone();
                waiting += 1;
            }
        }
        batch.branches = &mut states[..waiting];
        batch.outcomes.report(arrival, &spare[..arrived])
    }
}

impl<R: Rule, S: Packed> Spec for EdgeSpec<R, S> {
    type State = S;

    #[inline]
    fn variables(&self) -> &[Var] {
        &self.layout.vars
    }

    fn root(&self) -> S {
        S::zeros(self.rule.words())
    }

    fn start(&self, root: &mut S) -> Step {
        self.look_ahead(self.rule.start(root.words()), 0, root.words())
    }

    #[inline(always)]
    fn child(&self, position: usize, state: &mut S, value: u32) -> Step {
        let (edge, words) = (self.layout.edges[position] as usize, state.words());
        if is_stop(edge) && value == 1 && self.rule.is_blocked(edge, words) {
            return Step::Reject;
        }
        self.look_ahead(self.rule.step(edge, words, value == 1), edge + 1, words)
    }

    #[inline]
    fn takes_batches(&self, position: usize) -> bool {
        !std::mem::needs_drop::<S>() && !is_stop(self.layout.edges[position] as usize)
    }

    fn children(&self, position: usize, mut batch: Batch<'_, S>) -> Result<()> {
        let mut edge = self.layout.edges[position] as usize;
        with_bit_instructions(
            #[inline(always)]
            || {
                self.pass::<2>(edge, &mut batch)?;
                while !batch.branches.is_empty() {
                    edge += 1;
                    self.pass::<1>(edge, &mut batch)?;
                }
                Ok(())
            },
        )
    }
}

impl<R: Rule, S: Packed + Copy> Periodic for EdgeSpec<R, S> {
    fn first_state(&self) -> S {
        let mut state = self.root();
        let step = self.rule.start(state.words());
        debug_assert_eq!(step, Step::Next);
        state
    }

    #[inline(always)]
    fn stepper(&self, edge: usize) -> impl Fn(&mut S, bool) -> Step {
        let (is_blocked, step) = (self.rule.blocker(edge), self.rule.stepper(edge));
        let may_go_on = edge + 1 < self.layout.vars.len() || self.rule.accepts_at_end();
        #[inline(always)]
        move |state, is_chosen| {
            // Stepping a blocked state in vain costs less than a branch.
            let mut before = *state;
            let is_allowed = !(is_chosen & is_blocked(before.words()));
            match step(state.words(), is_chosen) {
                Some(goes_on) => Step::next_if(goes_on & is_allowed & may_go_on),
                None if is_allowed => self.rule.step(edge, before.words(), is_chosen),
                None => Step::Reject,
            }
        }
    }

    /// Where some position has no edge, none repeats. So positions and edges are the same above.
    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        let edges = self.layout.positions.len();
        edges == self.layout.vars.len()
            && later + 1 < edges
            && self.rule.steps_alike(earlier, later)
    }
}
