//! All-different, circuits, and which encoding each global gets.

use pleach_base::Ranges;
use pleach_core::Result;
use pleach_sat::Lit;

use super::Encoder;
use crate::global::Global;
use crate::kernel::Takers;
use crate::learn::propagators::Circuit;

/// An all-different has a literal for each value while a term has up to so many, or four for each term. The other
/// way takes a constraint for each pair of terms.
const MAX_LISTED: u128 = 1024;

impl Encoder<'_> {
    /// No two of the variables plus their offsets are equal, unless their value is `spared`.
    pub(super) fn post_distinct(
        &mut self,
        vars: &[usize],
        offsets: &[i128],
        spared: &Ranges,
    ) -> Result<()> {
        let most = MAX_LISTED.max(4 * vars.len() as u128);
        if vars.iter().all(|&var| self.is_within(self.vars.size(var), most)) {
            let mut takers = Takers::new();
            for (&var, offset) in vars.iter().zip(offsets) {
                self.check_limits()?;
                for value in self.vars.values(var) {
                    takers.entry(value + offset).or_default().push(self.equal(var, value));
                }
            }
            self.post_takers(takers, vars.len(), spared);
            return Ok(());
        }
        for (place, (&var, offset)) in vars.iter().zip(offsets).enumerate() {
            self.check_limits()?;
            let alias = self.vars.aliases[var];
            let spared = spared.shifted(-offset).intersection(&pleach_base::Span::WORD.into());
            let counts = !self.within(alias.root, &alias.back(&spared));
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

    pub(super) fn post_global(&mut self, global: &Global) -> Result<()> {
        match global {
            Global::DistinctExcept { vars, spared } => {
                self.post_distinct(vars, &vec![0; vars.len()], spared)?
            }
            Global::Cumulative { tasks, capacity } => self.post_resource(tasks, *capacity)?,
            Global::Disjunctive(tasks) => self.post_resource(tasks, crate::statement::TRUE)?,
            Global::Rectangles(axes) => self.post_rectangles(axes)?,
            Global::Circuit { successors, first } => {
                let mut arcs = Vec::new();
                for &var in successors {
                    self.check_limits()?;
                    let values = self.vars.values(var).into_iter();
                    let arc = |value: i128| ((value - first) as usize, self.equal(var, value));
                    arcs.push(Vec::from_iter(values.map(arc)));
                }
                self.theory.add(Circuit::new(&arcs));
                self.rows.circuits.push(arcs);
            }
            Global::Inverse { lists, firsts } => self.post_inverse(lists, *firsts)?,
            Global::Cardinality { items, values, counts } => {
                self.post_cardinality(items, values, counts)?
            }
        }
        Ok(())
    }
}
