//! Inverse permutations and global cardinality. A small one is spelt out as sums, and a large one stays whole.

use pleach_base::{Ranges, Span};
use pleach_core::Result;

use super::Model;
use super::language::checked_sum;
use crate::domain::Domain;
use crate::global::Global;
use crate::lower::MAX_SHOWN_VALUES;
use crate::rule::Rule;
use crate::statement::TRUE;
use crate::variable::IntVar;

impl Model {
    /// Whether a sum for each pair of an item and a value is affordable. Sums become diagrams, which suit every counter.
    fn has_few_pairs(&self, items: usize, values: usize) -> bool {
        items.saturating_mul(values) <= self.methods.max_pairs
    }

    /// Item `i` of `forward` is `j` exactly when item `j` of `back` is `i`. The items of each are
    /// numbered from the first that comes with it.
    pub fn inverse(
        &mut self,
        forward: &[IntVar],
        forward_first: i64,
        back: &[IntVar],
        back_first: i64,
    ) -> Result<()> {
        let lists = [self.numbers(forward)?, self.numbers(back)?];
        let firsts = [forward_first, back_first].map(i128::from);
        for (vars, other, first) in [(forward, back, firsts[1]), (back, forward, firsts[0])] {
            let indices = Span::new(first, first + other.len() as i128 - 1);
            for &var in vars {
                self.restrict(var, Domain(indices.into()))?;
            }
        }
        if forward.len() != back.len() {
            return self.add_sum(Vec::new(), Span::of(1).into(), TRUE);
        } else if !self.has_few_pairs(forward.len(), back.len()) {
            return self.add_global(Global::Inverse { lists, firsts });
        }
        for vars in [forward, back] {
            self.add_rule(Rule::Distinct(vec![0; vars.len()]), vars)?;
        }
        for (i, &from) in (firsts[0]..).zip(&lists[0]) {
            for (j, &to) in (firsts[1]..).zip(&lists[1]) {
                let bit = self.indicator(from, j)?;
                self.add_sum(vec![(1, to)], Span::of(i).into(), bit)?;
            }
        }
        Ok(())
    }

    fn add_cardinality(&mut self, items: Vec<usize>, counts: &[(i64, IntVar)]) -> Result<()> {
        let (mut sorted, possible) = (self.terms(counts)?, Span::new(0, items.len() as i128));
        sorted.sort_unstable();
        for pair in sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.add_sum(vec![(1, pair[0].1), (-1, pair[1].1)], Span::of(0).into(), TRUE)?;
        }
        sorted.dedup_by_key(|pair| pair.0);
        for &(_, count) in &sorted {
            // Presolve infers bounds from sums alone.
            if self.statement.domains[count].hull().hull(possible) != possible {
                self.add_sum(vec![(1, count)], possible.into(), TRUE)?;
            }
        }
        let (values, counts) = sorted.iter().map(|pair| (i128::from(pair.0), pair.1)).unzip();
        self.add_global(Global::Cardinality { items, values, counts })
    }

    /// For each `(value, count)`, so many of the variables have that value.
    pub fn global_cardinality(&mut self, vars: &[IntVar], counts: &[(i64, IntVar)]) -> Result<()> {
        let items = self.numbers(vars)?;
        let is_wide = |&item: &usize| self.statement.domains[item].size() > MAX_SHOWN_VALUES;
        if self.has_few_pairs(items.len(), counts.len()) || items.iter().any(is_wide) {
            for &(value, count) in counts {
                self.occurrences(vars, value, count)?;
            }
        } else {
            self.add_cardinality(items.clone(), counts)?;
        }
        let values = Ranges::of(counts.iter().map(|pair| pair.0));
        let counts = self.terms(&Vec::from_iter(counts.iter().map(|pair| (1, pair.1))))?;
        if values.size() < counts.len() as u128 || counts.is_empty() {
            return Ok(());
        }
        // The counts alone then show when too many or too few are asked for.
        let domains = &self.statement.domains;
        let is_counted = |&var: &usize| values.intersection(&domains[var]) == domains[var];
        let least = items.into_iter().filter(is_counted).count();
        let total = Span::new(least as i128, vars.len() as i128);
        self.add_implied(checked_sum(counts, total.into(), TRUE)?)
    }
}
