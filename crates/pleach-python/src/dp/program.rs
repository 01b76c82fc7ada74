//! A definition as a [`Program`], which expands its states in batches.

use std::hash::Hash;
use std::marker::PhantomData;

use pleach::dp::{Children, Combine, Program, key_of};
use pleach::{Error, Result, Sense};

use super::definition::{Definition, Rule};
use super::expressions::Variable;
use super::frame::{Column, Frame};
use super::tables::for_each_member;

/// About what a lane of a move takes, in steps of work.
const LANE_STEPS: usize = 4;

/// The place of a rule, and its member or else 0.
pub(super) type Move = (u32, u32);

/// Room for the words of a state.
pub(super) trait Words:
    AsRef<[i64]> + AsMut<[i64]> + Clone + Eq + Hash + Send + Sync
{
    /// What it allocates for each word.
    const HEAP_BYTES: usize;

    /// Zeros for at least so many words.
    fn zeros(words: usize) -> Self;
}

impl<const N: usize> Words for [i64; N] {
    const HEAP_BYTES: usize = 0;

    fn zeros(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Box<[i64]> {
    const HEAP_BYTES: usize = 12;

    fn zeros(words: usize) -> Self {
        vec![0; words].into()
    }
}

/// Says in which of the model's functions an error arose.
fn within(function: impl std::fmt::Display) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::InvalidArgument(cause) if !cause.starts_with("in ") => {
            Error::InvalidArgument(format!("in {function}: {cause}"))
        }
        other => other,
    }
}

pub(super) struct Traced<'a, W> {
    definition: &'a Definition,
    /// The [preference](Variable::preference) for each word of a state.
    preferences: Vec<i64>,
    /// Whether the root meets the requirement. Every other state is checked when it is made.
    is_root_allowed: bool,
    words: PhantomData<fn() -> W>,
}

impl<'a, W: Words> Traced<'a, W> {
    /// `W` must have room for the definition's [words](Definition::words).
    pub(super) fn new(definition: &'a Definition) -> Result<Self> {
        let preferences = definition
            .expressions
            .variables
            .iter()
            .flat_map(|variable| vec![variable.preference; variable.start.len()]);
        let program = Self {
            definition,
            preferences: preferences.collect(),
            is_root_allowed: true,
            words: PhantomData,
        };
        let columns = program.columns_of(&[program.root()]);
        let root = Frame::of_states(&definition.expressions, &columns, 1);
        let allowed =
            root.wherever(definition.requirement, true).map_err(within("a requirement"))?;
        definition
            .bound
            .map(|bound| allowed.column(bound))
            .transpose()
            .map_err(within("a bound"))?;
        Ok(Self { is_root_allowed: allowed.len == 1, ..program })
    }

    /// Each variable, and the place of its first word.
    fn variables(&self) -> impl Iterator<Item = (&'a Variable, usize)> {
        let variables = self.definition.expressions.variables.iter();
        variables.scan(0, |first, variable| {
            Some((variable, std::mem::replace(first, *first + variable.start.len())))
        })
    }

    /// The words that a variable has in a column.
    fn stride(&self, variable: &Variable) -> usize {
        if variable.is_set { self.definition.expressions.set_words } else { 1 }
    }

    fn columns_of(&self, states: &[W]) -> Vec<Column> {
        let column = |(variable, first): (&Variable, usize)| {
            let mut column = vec![0; states.len() * self.stride(variable)];
            for (value, state) in column.chunks_mut(self.stride(variable)).zip(states) {
                value
                    .iter_mut()
                    .zip(&state.as_ref()[first..][..variable.start.len()])
                    .for_each(|(word, own)| *word = *own);
            }
            column.into()
        };
        self.variables().map(column).collect()
    }

    /// The value of each variable, or its members.
    pub(super) fn values_of(&self, state: &W) -> Vec<Vec<i64>> {
        let value = |(variable, first): (&Variable, usize)| {
            let (words, mut members) =
                (&state.as_ref()[first..][..variable.start.len()], Vec::new());
            for_each_member(words, |member| members.push(member));
            if variable.is_set { members } else { words.to_vec() }
        };
        self.variables().map(value).collect()
    }

    fn offer_finishes(&self, states: &Frame<'_>, children: &mut Children<'_, Self>) -> Result<()> {
        let (mut best, better) = (
            vec![None; states.len],
            if self.sense() == Sense::Maximize { i64::max } else { i64::min },
        );
        for &[condition, cost] in &self.definition.finishes {
            let finished = states.wherever(condition, true)?;
            for (&state, &cost) in finished.origins().iter().zip(&*finished.column(cost)?) {
                let best = best[state as usize].get_or_insert(cost);
                *best = better(*best, cost);
                children.select(state as usize);
                children.finish(*best);
            }
        }
        Ok(())
    }

    /// Offers the moves of a rule in some lanes. A forced one settles its state.
    fn offer_moves(
        &self,
        (place, rule): (u32, &Rule),
        lanes: &Frame<'_>,
        is_settled: &mut [bool],
        children: &mut Children<'_, Self>,
    ) -> Result<()> {
        let (definition, moves) = (self.definition, lanes.wherever(rule.when, true)?);
        let values =
            rule.effects.iter().map(|&effect| moves.column(effect)).collect::<Result<Vec<_>>>()?;
        let made = Frame::of_states(&definition.expressions, &values, moves.len);
        let allowed = made
            .wherever(definition.requirement, true)
            .map_err(within(format_args!("a requirement, after `{}`", rule.name)))?;
        let bounds = definition
            .bound
            .map(|bound| allowed.column(bound))
            .transpose()
            .map_err(within(format_args!("a bound, after `{}`", rule.name)))?;
        let kept = moves.with_lanes(allowed.origins().to_vec());
        let members = rule.over.map(|[_, member]| kept.column(member)).transpose()?;
        children.spend(LANE_STEPS * lanes.len);
        for (lane, (&origin, &cost)) in
            allowed.origins().iter().zip(&*kept.column(rule.cost)?).enumerate()
        {
            let (parent, bound) =
                (kept.state_of(lane), bounds.as_ref().map_or(0, |bounds| bounds[lane]));
            if is_settled[parent] {
                continue;
            }
            is_settled[parent] = rule.is_forced && !children.keeps_ties();
            children.select(parent);
            if children.admits(cost, bound) {
                let mut state = W::zeros(self.preferences.len());
                for ((variable, first), column) in self.variables().zip(&values) {
                    let value =
                        &column[origin as usize * self.stride(variable)..][..variable.start.len()];
                    state.as_mut()[first..]
                        .iter_mut()
                        .zip(value)
                        .for_each(|(word, value)| *word = *value);
                }
                children.push_bounded(
                    (place, members.as_ref().map_or(0, |members| members[lane] as u32)),
                    cost,
                    state,
                    bound,
                );
            }
        }
        Ok(())
    }

    fn try_expand(&self, states: &[W], children: &mut Children<'_, Self>) -> Result<()> {
        let (columns, mut is_settled) = (self.columns_of(states), vec![false; states.len()]);
        let frame = Frame::of_states(&self.definition.expressions, &columns, states.len());
        self.offer_finishes(&frame, children).map_err(within("a finish"))?;
        for (place, rule) in (0..).zip(&self.definition.rules) {
            let open = frame.with_lanes(
                (0..states.len() as u32).filter(|&state| !is_settled[state as usize]).collect(),
            );
            let mut offer = |lanes: &Frame<'_>| {
                self.offer_moves((place, rule), lanes, &mut is_settled, children)
            };
            let offered = match rule.over {
                Some([set, member]) => open.over(set, member, &mut offer),
                None => offer(&open),
            };
            offered.map_err(within(format_args!("the move `{}`", rule.name)))?;
        }
        Ok(())
    }
}

impl<W: Words> Program for Traced<'_, W> {
    type State = W;
    type Move = Move;

    fn root(&self) -> W {
        let (mut state, starts) = (
            W::zeros(self.preferences.len()),
            self.variables().flat_map(|(variable, _)| &variable.start),
        );
        state.as_mut().iter_mut().zip(starts).for_each(|(word, start)| *word = *start);
        state
    }

    fn children(&self, _: &W, _: &mut Children<'_, Self>) {
        unreachable!("the searches expand in batches")
    }

    fn finish(&self, _: &W) -> Option<i64> {
        unreachable!("the searches expand in batches")
    }

    fn expand(&self, states: &[W], children: &mut Children<'_, Self>) {
        if self.is_root_allowed
            && let Err(error) = self.try_expand(states, children)
        {
            children.fail(error);
        }
    }

    fn sense(&self) -> Sense {
        self.definition.sense
    }

    fn combine(&self) -> Combine {
        self.definition.combine
    }

    /// It is asked only of the root, and of states whose bound has been evaluated before.
    fn bound(&self, state: &W) -> Option<i64> {
        let columns = self.columns_of(std::slice::from_ref(state));
        Some(
            Frame::of_states(&self.definition.expressions, &columns, 1)
                .column(self.definition.bound?)
                .ok()?[0],
        )
    }

    #[inline]
    fn dominates(&self, state: &W, other: &W) -> bool {
        let pairs = state.as_ref().iter().zip(other.as_ref());
        pairs
            .zip(&self.preferences)
            .all(|((a, b), &preference)| a == b || a.cmp(b) as i64 == preference)
    }

    #[inline]
    fn key(&self, state: &W) -> u64 {
        let fixed = state
            .as_ref()
            .iter()
            .zip(&self.preferences)
            .filter(|(_, preference)| **preference == 0);
        fixed.fold(1, |key, (&word, _)| key_of(&(key ^ word as u64)))
    }

    fn heap_bytes(&self, _: &W) -> usize {
        W::HEAP_BYTES * self.preferences.len()
    }

    fn name_of(&self, (place, member): Move) -> String {
        let rule = &self.definition.rules[place as usize];
        if rule.over.is_some() { format!("{}({member})", rule.name) } else { rule.name.clone() }
    }
}
