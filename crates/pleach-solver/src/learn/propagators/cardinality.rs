//! Global cardinality on bounds alone. It needs no literal for each item and value.

use super::{Cost, Fact, History, Propagator, State, Status, Watch};
use crate::learn::store::Reason;
use crate::learn::terms::Term;

/// What a deduction was, in the two low bits of its tag. The rest is the place of a value, or for `SKIPPED`, of an end.
const COUNT_RAISED: u32 = 0;
const COUNT_LOWERED: u32 = 1;
/// An item has a value because the count needs every item that can.
const FORCED: u32 = 2;
/// An item moves past a value that has all its occurrences.
const SKIPPED: u32 = 3;

fn because(deduction: u32, place: usize) -> Reason<'static> {
    Reason::Lazy(4 * place as u32 + deduction)
}

pub(in crate::learn) struct Cardinality {
    items: Vec<Term>,
    /// Sorted by value.
    counts: Vec<(i64, Term)>,
    /// For each value: the items that are fixed to it, and how many more can take it than the value before.
    fixed: Vec<i64>,
    gains: Vec<i64>,
}

impl Cardinality {
    pub(in crate::learn) fn new(items: Vec<Term>, counts: Vec<(i64, Term)>) -> Self {
        Self { fixed: vec![0; counts.len()], gains: vec![0; counts.len() + 1], items, counts }
    }

    /// The place of the first value from `value` on.
    fn place_from(&self, value: i64) -> usize {
        self.counts.partition_point(|count| count.0 < value)
    }

    /// An end is an item or its negation. Gives its term and its sign.
    fn end(&self, end: usize) -> (Term, i64) {
        let item = self.items[end / 2];
        if end.is_multiple_of(2) { (item, 1) } else { (-item, -1) }
    }

    fn tally(&mut self, state: &State<'_>) {
        self.fixed.fill(0);
        self.gains.fill(0);
        for &item in &self.items {
            let (from, past) =
                (self.place_from(state.least(item)), self.place_from(state.most(item) + 1));
            self.gains[from] += 1;
            self.gains[past] -= 1;
            if from < past && !state.store.is_open(item) {
                self.fixed[from] += 1;
            }
        }
    }

    fn skip_full_values(&self, state: &mut State<'_>, end: usize) -> Status {
        let (term, sign) = self.end(end);
        while state.store.is_open(term) {
            let bound = state.least(term);
            let place = self.place_from(sign * bound);
            let is_full = |&(value, count): &(i64, Term)| {
                value == sign * bound && self.fixed[place] >= state.most(count)
            };
            if self.counts.get(place).is_some_and(is_full) {
                state.raise(term, bound + 1, because(SKIPPED, end))?;
            }
            if state.least(term) == bound {
                break;
            }
        }
        Ok(())
    }

    /// Why at least `wanted` items have a value.
    fn list_takers(&self, history: History<'_>, value: i64, wanted: i64, facts: &mut Vec<Fact>) {
        let has_it = |&&item: &&Term| history.least(item) == value && history.most(item) == value;
        for item in self.items.iter().filter(has_it).take(wanted.max(0) as usize) {
            facts.extend([item.at_least(value), item.at_most(value)]);
        }
    }

    /// Why the items that cannot have a value cannot.
    fn list_excluded(&self, history: History<'_>, value: i64, facts: &mut Vec<Fact>) {
        for &item in &self.items {
            if history.least(item) > value {
                facts.push(item.at_least(value + 1));
            } else if history.most(item) < value {
                facts.push(item.at_most(value - 1));
            }
        }
    }
}

impl Propagator for Cardinality {
    fn cost(&self) -> Cost {
        Cost::Higher
    }

    fn watches(&self) -> Vec<Watch> {
        let terms = self.items.iter().chain(self.counts.iter().map(|count| &count.1));
        terms.flat_map(|term| [term.view, -term.view]).map(Watch::Least).collect()
    }

    /// The tallies may fall behind what it deduces. That only puts off further deductions until its next run.
    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        self.tally(state);
        let mut possible = 0;
        for (place, &(value, count)) in self.counts.iter().enumerate() {
            possible += self.gains[place];
            state.raise(count, self.fixed[place], because(COUNT_RAISED, place))?;
            state.lower(count, possible, because(COUNT_LOWERED, place))?;
            if self.fixed[place] < possible && possible <= state.least(count) {
                for &item in &self.items {
                    if (state.least(item)..=state.most(item)).contains(&value) {
                        state.raise(item, value, because(FORCED, place))?;
                        state.lower(item, value, because(FORCED, place))?;
                    }
                }
            }
        }
        (0..2 * self.items.len()).try_for_each(|end| self.skip_full_values(state, end))
    }

    fn explain(&mut self, history: History<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let place = tag as usize / 4;
        match tag % 4 {
            COUNT_RAISED => self.list_takers(history, self.counts[place].0, bound, facts),
            COUNT_LOWERED => self.list_excluded(history, self.counts[place].0, facts),
            FORCED => {
                let (value, count) = self.counts[place];
                facts.push(count.at_least(history.least(count)));
                self.list_excluded(history, value, facts);
            }
            _ => {
                let (term, sign) = self.end(place);
                let (value, count) = self.counts[self.place_from(sign * (bound - 1))];
                facts.extend([term.at_least(bound - 1), count.at_most(history.most(count))]);
                self.list_takers(history, value, history.most(count), facts);
            }
        }
    }
}
