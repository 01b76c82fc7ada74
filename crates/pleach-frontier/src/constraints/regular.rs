//! A constraint that an automaton checks.

use pleach_base::Set;
use pleach_core::{Result, Spec, Step, Var, require};

/// The values, in order, are a word that a deterministic automaton accepts.
#[derive(Clone, Debug)]
pub struct Regular {
    vars: Vec<Var>,
    start: u32,
    /// `((state, value), next state)`, sorted.
    transitions: Vec<((u32, u32), u32)>,
    accepting: Set<u32>,
}

impl Regular {
    /// States are any numbers, and a transition is `(state, value, next state)`. A value with no
    /// transition rejects. Fails if one has two.
    pub fn new(
        vars: &[Var],
        start: u32,
        transitions: impl IntoIterator<Item = (u32, u32, u32)>,
        accepting: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        let mut transitions: Vec<_> =
            transitions.into_iter().map(|(from, value, to)| ((from, value), to)).collect();
        transitions.sort_unstable();
        transitions.dedup();
        for pair in transitions.windows(2) {
            let (state, value) = pair[0].0;
            let is_only = pair[0].0 != pair[1].0;
            require!(is_only, "state {state} has two transitions for the value {value}");
        }
        Ok(Self { vars: vars.to_vec(), start, transitions, accepting: Set::from_iter(accepting) })
    }

    /// The first transition of `state` for `value` or a later one, as `(value, next state)`.
    fn transition_from(&self, state: u32, value: u32) -> Option<(u32, u32)> {
        let place = self.transitions.partition_point(|&(key, _)| key < (state, value));
        let &((from, value), to) = self.transitions.get(place)?;
        (from == state).then_some((value, to))
    }

    fn step(&self, next: usize, state: u32) -> Step {
        Step::next_if(next < self.vars.len() || self.accepting.contains(&state))
    }
}

impl Spec for Regular {
    type State = u32;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> u32 {
        self.start
    }

    fn start(&self, state: &mut u32) -> Step {
        self.step(0, *state)
    }

    fn child(&self, position: usize, state: &mut u32, value: u32) -> Step {
        match self.transition_from(*state, value) {
            Some((found, next)) if found == value => {
                *state = next;
                self.step(position + 1, next)
            }
            _ => Step::Reject,
        }
    }

    fn same_until(&self, _: usize, &state: &u32, value: u32) -> u32 {
        self.transition_from(state, value).map_or(u32::MAX, |(found, _)| found)
    }
}
