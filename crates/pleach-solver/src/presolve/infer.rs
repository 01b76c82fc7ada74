//! Narrowing the domains, while every variable is still its own root.

use pleach_base::{Limits, Ranges};
use pleach_core::Result;

use super::{CONSTRAINT_STEPS, MAX_PASSES, Presolved};
use crate::rule::Rule;
use crate::statement::{Constraint, ranges_bytes};

/// A domain of up to so many values is left with those that a table or an automaton lacks, so that it
/// stays like its neighbours.
const ONE_WORD: u128 = 64;

/// The results of an operation are listed if its operands have up to so many pairs of values, and its
/// bounds leave far more.
const MAX_PAIRS: u128 = 1 << 16;

impl Presolved<'_> {
    /// Keeps only the results that an operation can have. Returns false if that leaves none.
    fn keep_results(&mut self, index: usize) -> bool {
        let Constraint { rule: Rule::Operation(operation), args } = &self.constraints[index] else {
            return true;
        };
        let [a, b, result] = [0, 1, 2].map(|place| &self.domains[args[place]]);
        let is_square = args[0] == args[1];
        let pairs = a.size().saturating_mul(if is_square { 1 } else { b.size() });
        if pairs > MAX_PAIRS || result.size() <= MAX_PAIRS.max(16 * pairs) {
            return true;
        }
        let mut results = Vec::new();
        for first in a.values() {
            if is_square {
                results.extend(operation.of(first, first));
            } else {
                results.extend(b.values().filter_map(|second| operation.of(first, second)));
            }
        }
        results.retain(|&value| result.contains(value));
        self.domains[args[2]] = Ranges::of(results);
        !self.domains[args[2]].is_empty()
    }

    /// Keeps only the values that one constraint names for its arguments. Returns false if that leaves none.
    fn keep_named_values(&mut self, index: usize) -> bool {
        let Constraint { rule, args } = &self.constraints[index];
        let mut alphabet = None;
        for (place, &arg) in args.iter().enumerate() {
            let is_large = self.domains[arg].size() > ONE_WORD;
            let named = match rule {
                Rule::Table(rows) if is_large => Ranges::of(rows.iter().map(|row| row[place])),
                Rule::Automaton(automaton) if is_large => {
                    alphabet.get_or_insert_with(|| automaton.alphabet()).clone()
                }
                Rule::Sum(sum) if place == 0 && sum.factors == [1] => match self.fixed(args[1]) {
                    Some(bit) => sum.sums_for(bit).clone(),
                    None => continue,
                },
                _ => continue,
            };
            self.domains[arg] = named.intersection(&self.domains[arg]);
            if self.domains[arg].is_empty() {
                return false;
            }
        }
        true
    }

    /// Takes one of those two steps for each constraint, and pays for the holes that it leaves in the domains.
    fn keep_in_all(&mut self, step: fn(&mut Self, usize) -> bool, limits: &Limits) -> Result<bool> {
        for index in 0..self.constraints.len() {
            let bytes = |presolved: &Self| -> usize {
                let args = presolved.constraints[index].args.iter();
                args.map(|&arg| ranges_bytes(&presolved.domains[arg])).sum()
            };
            limits.spend(CONSTRAINT_STEPS)?;
            let before = bytes(self);
            let has_values = step(self, index);
            self.charge.add(bytes(self).saturating_sub(before))?;
            if !has_values {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Narrows the bounds of one constraint's arguments. Returns whether any changed, or `None` if there
    /// is no solution.
    fn narrow_bounds(&mut self, index: usize) -> Option<bool> {
        let Constraint { rule, args } = &self.constraints[index];
        let mut spans = self.spans(args);
        rule.narrow(&mut spans)?;
        let mut has_changed = false;
        for (&arg, span) in args.iter().zip(spans) {
            let before = self.domains[arg].hull();
            if span.meet(before)? != before {
                self.domains[arg] = self.domains[arg].within(span).collect();
                has_changed = true;
            }
            if self.domains[arg].is_empty() {
                return None;
            }
        }
        Some(has_changed)
    }

    /// Returns false if there is no solution.
    pub(super) fn infer(&mut self, limits: &Limits) -> Result<bool> {
        let count = self.constraints.len();
        if !self.keep_in_all(Self::keep_named_values, limits)? {
            return Ok(false);
        }
        for pass in 0..MAX_PASSES {
            let mut has_changed = false;
            for step in 0..count {
                limits.spend(CONSTRAINT_STEPS)?;
                // A chain takes one pass, whichever way it was stated.
                let index = if pass % 2 == 0 { step } else { count - 1 - step };
                let Some(has_narrowed) = self.narrow_bounds(index) else { return Ok(false) };
                has_changed |= has_narrowed;
            }
            if !has_changed {
                break;
            } else if pass + 1 == MAX_PASSES && self.has_negative_cycle(limits)? {
                return Ok(false);
            }
        }
        self.keep_in_all(Self::keep_results, limits)
    }
}
