//! Global cardinality: how often each of some values occurs. The open items are filtered by a flow, and the counts on their
//! bounds.

use std::sync::Arc;

use pleach_base::bits::size;
use pleach_base::{Charge, Key, Span};
use pleach_core::Result;

use super::Scratch;
use super::flow::{Flow, Quota};
use super::matrix::{Columns, Matrix};
use crate::domains::Domains;
use crate::slots::Slots;

/// Its variables are the items, and then a count for each value. All other values share a last column, which has no count.
pub(crate) struct Cardinality {
    columns: Vec<Arc<Columns>>,
    /// Each item's column in the last flow, from which the next one starts.
    guesses: Vec<usize>,
    /// For each column: the fixed items that have it, and how many open ones may.
    fixed: Vec<usize>,
    quotas: Vec<Quota>,
    /// The items that are open, with a row for each.
    open: Vec<usize>,
    rows: Matrix,
    transposed: Matrix,
    flow: Flow,
}

impl Cardinality {
    /// Takes the slots of the items, and the sorted values that are counted.
    pub(crate) fn new(items: &[&Slots], values: &[i128], charge: &mut Charge) -> Result<Self> {
        let (rows, columns) = (items.len(), values.len() + 1);
        // The trail gets an entry of 16 bytes for each value that goes, and a descent takes half of them one by one.
        let pairs: usize = items.iter().map(|slots| columns.min(slots.len() as usize)).sum();
        charge.add(2 * Matrix::bytes(rows, columns) + Flow::bytes(rows, columns) + 8 * pairs)?;
        Ok(Self {
            columns: Columns::of_each(items, values, charge)?,
            guesses: vec![values.len(); rows],
            fixed: vec![0; columns],
            quotas: Vec::new(),
            open: Vec::new(),
            rows: Matrix::default(),
            transposed: Matrix::default(),
            flow: Flow::default(),
        })
    }

    /// Sorts the items into the open ones, and the fixed ones of each column.
    fn tally(&mut self, items: &[u32], domains: &Domains) {
        self.fixed.fill(0);
        self.open.clear();
        for (item, (&var, columns)) in items.iter().zip(&self.columns).enumerate() {
            if domains.is_open(var) {
                self.open.push(item);
            } else {
                self.fixed[columns.of_slot(domains.first(var) as usize)] += 1;
            }
        }
    }

    /// Writes all that the fixed variables mean for the open ones.
    pub(crate) fn describe(&mut self, vars: &[u32], domains: &Domains, key: &mut Key) {
        let (items, counts) = vars.split_at(self.columns.len());
        self.tally(items, domains);
        for (&count, &fixed) in counts.iter().zip(&self.fixed) {
            let total = if domains.is_open(count) { 0 } else { domains.least(count) as usize };
            key.push(total.abs_diff(fixed) as u64, (items.len() + 1).ilog2() + 1);
        }
    }

    /// Works out how many open items each column can take. Gives `None` if one has no such number.
    fn find_quotas(&mut self, counts: &[u32], domains: &Domains) -> Option<()> {
        self.transposed.set_to_transpose(&self.rows);
        self.quotas.clear();
        for (column, &fixed) in self.fixed.iter().enumerate() {
            let mut load = Span::new(0, size(self.transposed.row(column)) as i128);
            if let Some(&count) = counts.get(column) {
                load = load.meet(domains.bounds(count).plus(Span::of(-(fixed as i128))))?;
            }
            self.quotas.push(Quota { least: load.least as usize, most: load.most as usize });
        }
        Some(())
    }

    /// Narrows the counts. Returns whether one lost more than was asked, through a hole in its domain.
    fn narrow_counts(&self, counts: &[u32], domains: &mut Domains) -> Option<bool> {
        let load = |column: usize| match self.flow.fixed_load(column) {
            Some(load) => Span::of(load as i128),
            None => Span::new(self.quotas[column].least as i128, self.quotas[column].most as i128),
        };
        let total = (0..self.quotas.len()).map(load).fold(Span::of(0), Span::plus);
        let (open, mut has_jumped) = (self.open.len() as i128, false);
        for (column, &count) in counts.iter().enumerate() {
            let Span { least, most } = load(column);
            let left_over = Span::new(open - (total.most - most), open - (total.least - least));
            let bounds = left_over.meet(load(column))?.plus(Span::of(self.fixed[column] as i128));
            domains.keep_span(count, bounds).then_some(())?;
            has_jumped |= domains.bounds(count) != bounds;
        }
        Some(has_jumped)
    }

    /// Filters once. Returns whether another round could do more, or `None` if there is no solution.
    fn filter(&mut self, vars: &[u32], domains: &mut Domains, kept: &mut Vec<u64>) -> Option<bool> {
        let (items, counts) = vars.split_at(self.columns.len());
        self.tally(items, domains);
        self.rows.reset(self.open.len(), self.fixed.len());
        for (row, &item) in self.open.iter().enumerate() {
            self.columns[item].read(domains.of(items[item]), self.rows.row_mut(row));
        }
        self.find_quotas(counts, domains)?;
        self.flow.assigned.clear();
        self.flow.assigned.extend(self.open.iter().map(|&item| self.guesses[item]));
        self.flow.assign(&self.rows, &self.quotas).then_some(())?;
        self.flow.find_components(&self.rows, &self.quotas);
        let mark = domains.mark();
        for (row, &item) in self.open.iter().enumerate() {
            self.guesses[item] = self.flow.assigned[row];
            let choices = self.flow.choices(row);
            if self.rows.row(row).iter().zip(choices).any(|(has, may)| has & !may != 0) {
                self.columns[item].keep(items[item], choices, domains, kept).then_some(())?;
            }
        }
        let has_narrowed_items = domains.mark() != mark;
        Some(self.narrow_counts(counts, domains)? || has_narrowed_items)
    }

    #[inline(never)]
    pub(crate) fn propagate(
        &mut self,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        loop {
            match self.filter(vars, domains, &mut scratch.words) {
                Some(true) => {}
                outcome => return outcome.is_some(),
            }
        }
    }
}
