//! The constraints that the solver's library of MiniZinc files passes on whole.

use pleach_solver::Domain;

use super::builtins::paired;
use super::{Checked, Reader, Value};
use crate::flat::{Dimension, Kept, Output};

/// The most transitions of an automaton. One label can stand for any number of values, and this many take 768 MiB.
const MAX_TRANSITIONS: usize = 1 << 24;

/// What a transition takes here and in the solver, until the model has it.
const TRANSITION_BYTES: usize = 48;

/// Each is a state, a value, and the state that follows.
type Transitions = Vec<(u32, i64, u32)>;

fn state(number: i64) -> Checked<u32> {
    u32::try_from(number).map_err(|_| format!("{number} is no state").into())
}

impl Reader {
    fn keep_output(&mut self, is_boolean: bool, [key, ends, cells]: [&Value; 3]) -> Checked<()> {
        let key = self.numbers(key)?;
        let [part, leaf, ref at @ ..] = key[..] else {
            return Err("expected a key of two numbers or more".into());
        };
        let dimension = |ends: &[i64]| Dimension { first: ends[0], last: ends[1], names: None };
        let dimensions = self.numbers(ends)?.chunks_exact(2).map(dimension).collect();
        let output = Output { is_boolean, dimensions, vars: cells.vars()?, ..Output::default() };
        let (is_occurrence, leaf) = (part == 1, leaf as usize);
        self.flat.declared.push(Kept { is_occurrence, leaf, at: at.to_vec(), output });
        Ok(())
    }

    /// The transitions of a table that has a row for each state from 1, and a column for each value.
    fn dfa_transitions(&self, first: &Value, values: &Value, next: &Value) -> Checked<Transitions> {
        let (first_value, values) = (self.number(first)?, self.number(values)?.max(1));
        let mut transitions = Vec::new();
        for (place, to) in (0..).zip(self.numbers(next)?) {
            if let (Some(value), true) = (first_value.checked_add(place % values), to != 0) {
                transitions.push((state(place / values + 1)?, value, state(to)?));
            }
        }
        Ok(transitions)
    }

    fn mdd_transitions(&self, from: &Value, labels: &Value, to: &Value) -> Checked<Transitions> {
        let labels: Vec<Domain> = labels.list()?.iter().map(Value::set).collect::<Checked<_>>()?;
        let mut transitions = Vec::new();
        let mut charge = self.charge.memory().charge();
        let starts = paired(self.numbers(from)?, labels)?;
        for ((from, label), to) in paired(starts, self.numbers(to)?)? {
            for value in label.values() {
                if transitions.len() == MAX_TRANSITIONS {
                    let cause =
                        format!("more than {MAX_TRANSITIONS} transitions are not supported");
                    return Err(cause.into());
                }
                charge.add(TRANSITION_BYTES)?;
                transitions.push((state(from)?, value, state(to)?));
            }
        }
        Ok(transitions)
    }

    pub(super) fn global(&mut self, name: &str, args: &[Value]) -> Checked<()> {
        match (name, args) {
            ("pleach_output_int" | "pleach_output_bool", [key, ends, cells]) => {
                self.keep_output(name == "pleach_output_bool", [key, ends, cells])?
            }
            ("pleach_domains", [key, domains]) => {
                let domains = domains.list()?.iter().map(Value::set).collect::<Checked<_>>()?;
                self.domains.insert(self.numbers(key)?, domains);
            }
            ("fzn_all_different_int", [vars]) => self.model.all_different(vars.vars()?)?,
            ("pleach_table_int" | "pleach_table_bool", [vars, cells]) => {
                let (vars, cells) = (vars.vars()?, self.numbers(cells)?);
                if vars.is_empty() || !cells.len().is_multiple_of(vars.len()) {
                    return Err("the table does not have a column for each variable".into());
                }
                self.model.table(&vars, cells.chunks(vars.len()))?;
            }
            ("pleach_regular", [vars, first_value, values, next, start, accepting]) => {
                let transitions = self.dfa_transitions(first_value, values, next)?;
                let (start, accepting) = (state(self.number(start)?)?, accepting.set()?);
                let mut reached =
                    Vec::from_iter(transitions.iter().map(|&(_, _, to)| to).chain([start]));
                reached.retain(|&state| accepting.contains(state.into()));
                reached.sort_unstable();
                reached.dedup();
                self.model.automaton(&vars.vars()?, start, transitions, reached)?;
            }
            ("pleach_mdd", [vars, from, labels, to]) => {
                let transitions = self.mdd_transitions(from, labels, to)?;
                self.model.automaton(&vars.vars()?, 1, transitions, [0])?;
            }
            ("pleach_count", [vars, value, count]) => {
                let value = self.number(value)?;
                self.model.occurrences(&vars.vars()?, value, count.var()?)?;
            }
            ("fzn_global_cardinality", [vars, cover, counts]) => {
                let counts = paired(self.numbers(cover)?, counts.vars()?)?;
                self.model.global_cardinality(&vars.vars()?, &counts)?;
            }
            ("fzn_global_cardinality_low_up", [vars, cover, least, most]) => {
                let ranges = paired(self.numbers(least)?, self.numbers(most)?)?;
                let mut counts = Vec::new();
                for (value, (least, most)) in paired(self.numbers(cover)?, ranges)? {
                    counts.push((value, self.model.var_in(least..=most)?));
                }
                self.model.global_cardinality(&vars.vars()?, &counts)?;
            }
            ("fzn_alldifferent_except", [vars, spared]) => {
                self.model.all_different_except(&vars.vars()?, spared.set()?)?;
            }
            ("fzn_cumulative", [starts, durations, demands, capacity]) => {
                let (durations, demands) = (durations.vars()?, demands.vars()?);
                self.model.cumulative(&starts.vars()?, &durations, &demands, capacity.var()?)?;
            }
            ("pleach_disjunctive", [starts, durations]) => {
                self.model.disjunctive(&starts.vars()?, &durations.vars()?)?;
            }
            ("pleach_optional_cumulative", [starts, durations, demands, presences, capacity]) => {
                let [starts, durations, demands, presences] =
                    [starts, durations, demands, presences].map(Value::vars);
                self.model.optional_cumulative(
                    &starts?,
                    &durations?,
                    &demands?,
                    &presences?,
                    capacity.var()?,
                )?;
            }
            ("pleach_optional_disjunctive", [starts, durations, presences]) => {
                self.model.optional_disjunctive(
                    &starts.vars()?,
                    &durations.vars()?,
                    &presences.vars()?,
                )?;
            }
            ("pleach_rectangles", [xs, ys, widths, heights]) => {
                self.model.rectangles(
                    &xs.vars()?,
                    &ys.vars()?,
                    &widths.vars()?,
                    &heights.vars()?,
                )?;
            }
            ("pleach_bin_packing", [bins, sizes, loads, first]) => {
                let (sizes, first) = (self.numbers(sizes)?, self.number(first)?);
                self.model.bin_packing(&bins.vars()?, &sizes, &loads.vars()?, first)?;
            }
            ("pleach_circuit", [successors, first]) => {
                let first = self.number(first)?;
                self.model.circuit(&successors.vars()?, first)?;
            }
            ("pleach_subcircuit", [successors, first]) => {
                let first = self.number(first)?;
                self.model.subcircuit(&successors.vars()?, first)?;
            }
            ("pleach_lex", [a, b, is_strict]) => {
                let is_strict = self.number(is_strict)? == 1;
                self.model.lexicographic(&a.vars()?, &b.vars()?, is_strict)?;
            }
            ("fzn_sliding_sum", [least, most, length, vars]) => {
                let length = usize::try_from(self.number(length)?)
                    .map_err(|_| "expected a length of 0 or more")?;
                let sums = self.number(least)?..=self.number(most)?;
                self.model.sliding_sum(&vars.vars()?, length, sums)?;
            }
            ("pleach_inverse", [forward, forward_first, back, back_first]) => {
                let forward_first = self.number(forward_first)?;
                let back_first = self.number(back_first)?;
                self.model.inverse(&forward.vars()?, forward_first, &back.vars()?, back_first)?;
            }
            _ => {
                let cause =
                    format!("this constraint, with {} arguments, is not supported", args.len());
                return Err(cause.into());
            }
        }
        Ok(())
    }
}
