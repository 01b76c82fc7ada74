//! All-different, circuits and schedules.

use pleach_base::{Ranges, Span};
use pleach_core::Result;
use pleach_sat::Lit;

use super::Encoder;
use crate::global::{self, Global};
use crate::kernel::Takers;
use crate::learn::propagators::{Circuit, Cumulative, Task};
use crate::learn::terms::TRUE;

/// An all-different has a literal for each value while a term has up to so many, or four for each term. The other
/// way takes a constraint for each pair of terms.
const MAX_LISTED: u128 = 1024;

/// Up to so many tasks that must not overlap have a literal for the order of each two, which makes some 20,000 pairs.
const MAX_ORDERED: u128 = 200;

impl Encoder<'_> {
    /// No two of the variables plus their offsets are equal, unless their value is `spared`.
    pub(super) fn post_distinct(
        &mut self,
        vars: &[usize],
        offsets: &[i128],
        spared: &Ranges,
    ) -> Result<()> {
        let most = MAX_LISTED.max(4 * vars.len() as u128);
        if vars.iter().all(|&var| self.is_within(self.size(var), most)) {
            let mut takers = Takers::new();
            for (&var, offset) in vars.iter().zip(offsets) {
                self.check_limits()?;
                for value in self.values(var) {
                    takers.entry(value + offset).or_default().push(self.equal(var, value));
                }
            }
            self.post_takers(takers, vars.len(), spared);
            return Ok(());
        }
        for (place, (&var, offset)) in vars.iter().zip(offsets).enumerate() {
            self.check_limits()?;
            let alias = self.aliases[var];
            let counts = !self.within(alias.root, &alias.back(&spared.shifted(-offset)));
            for (&other, its_offset) in vars[..place].iter().zip(offsets) {
                let allowed = Ranges::of([its_offset - offset]).complement();
                self.imply_sum(counts, [(1, var), (-1, other)], &allowed);
            }
        }
        Ok(())
    }

    /// For each value: the literals that give it to one of so many terms.
    pub(super) fn post_takers(&mut self, takers: Takers<Lit>, terms: usize, spared: &Ranges) {
        let is_tight = spared.is_empty() && takers.len() <= terms;
        if is_tight && takers.len() < terms {
            self.add_clause([]);
        }
        for (_, literals) in takers.into_iter().filter(|entry| !spared.contains(entry.0)) {
            if is_tight {
                self.add_clause(literals.iter().copied());
            }
            self.add_at_most_one(literals);
        }
    }

    fn post_cumulative(&mut self, given: &[global::Task], capacity: usize) {
        let mut tasks = Vec::new();
        for &global::Task { start, duration, demand } in given {
            if self.span(duration).most == 0 || self.span(demand).most == 0 {
                continue;
            }
            let end = match self.span(duration).value() {
                Some(duration) => self.moved(start, 1, duration),
                None => {
                    let end = self.add_var(self.span(start).plus(self.span(duration)));
                    let terms = [(1, start), (1, duration), (-1, end)];
                    self.imply_sum(TRUE, terms, &Span::of(0).into());
                    end
                }
            };
            let [start, end, duration, demand] =
                [start, end, duration, demand].map(|var| self.term(var));
            tasks.push(Task { start, end, duration, demand });
        }
        tasks.sort_by_key(|task| -self.theory.store.most(task.demand));
        let capacity = self.term(capacity);
        self.add(Cumulative::new(tasks, capacity));
    }

    fn post_apart(&mut self, a: global::Task, b: global::Task) {
        let terms =
            |a: global::Task, b: global::Task| [(1, a.start), (1, a.duration), (-1, b.start)];
        let is_before = |a: global::Task, b: global::Task| {
            self.span(a.start).most + self.span(a.duration).most <= self.span(b.start).least
        };
        if is_before(a, b) || is_before(b, a) {
            return;
        }
        let idle = [a, b].map(|task| !self.at_least(task.duration, 1));
        let first = self.new_literal();
        let second = if idle == [!TRUE; 2] { !first } else { self.new_literal() };
        self.add_clause([first, second, idle[0], idle[1]]);
        self.imply_sum(first, terms(a, b), &Span::at_most(0).into());
        self.imply_sum(second, terms(b, a), &Span::at_most(0).into());
    }

    pub(super) fn post_global(&mut self, global: &Global) -> Result<()> {
        match global {
            Global::DistinctExcept { vars, spared } => {
                self.post_distinct(vars, &vec![0; vars.len()], spared)?
            }
            Global::Cumulative { tasks, capacity } => self.post_cumulative(tasks, *capacity),
            Global::Disjunctive(tasks) if !self.is_within(tasks.len() as u128, MAX_ORDERED) => {
                self.post_cumulative(tasks, crate::statement::TRUE);
            }
            Global::Disjunctive(tasks) => {
                for (place, &task) in tasks.iter().enumerate() {
                    self.check_limits()?;
                    for &other in &tasks[..place] {
                        self.post_apart(other, task);
                    }
                }
            }
            Global::Circuit { successors, first } => {
                let mut arcs = Vec::new();
                for &var in successors {
                    self.check_limits()?;
                    let values = self.values(var).into_iter();
                    let arc = |value: i128| ((value - first) as usize, self.equal(var, value));
                    arcs.push(Vec::from_iter(values.map(arc)));
                }
                self.add(Circuit::new(&arcs));
            }
            Global::Inverse { lists, firsts } => self.post_inverse(lists, *firsts)?,
            Global::Cardinality { items, values, counts } => {
                self.post_cardinality(items, values, counts)?
            }
        }
        Ok(())
    }
}
