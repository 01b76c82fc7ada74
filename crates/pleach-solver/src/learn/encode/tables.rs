//! Tables as clauses, and elements.

use std::collections::BTreeMap;

use pleach_base::{Ranges, Set, Span};
use pleach_sat::Lit;

use super::Encoder;
use crate::learn::propagators::SomeItemAtLeast;
use crate::learn::terms::{TRUE, Weighted};

/// A table of more cells is a diagram, unless it has just two columns or a key. Otherwise each row takes a literal, and
/// each cell a clause.
const MAX_CELLS: u128 = 1 << 14;

/// The most rows of an equation that gives an index. Its last column is a key, so the rows need no new literals.
const MAX_INDEX_ROWS: u128 = 1 << 14;

/// An element gets clauses for each value of each item if its result has up to so many. That is two clauses
/// for each value and item.
const MAX_MATCHED: u128 = 32;

/// The limits are checked after so many rows, as each may move a list of all values of its variable.
const ROWS_AT_ONCE: usize = 1024;

/// A column in which no value stands twice.
fn key_column(rows: &[&Vec<i128>]) -> Option<usize> {
    let is_key = |&column: &usize| {
        let mut met = Set::default();
        rows.iter().all(|row| met.insert(row[column]))
    };
    (0..rows.first()?.len()).find(is_key)
}

impl Encoder<'_> {
    pub(super) fn suits_clauses(&self, rows: &[Vec<i128>]) -> bool {
        let columns = rows.first().map_or(0, Vec::len);
        columns <= 2
            || self.is_within((rows.len() * columns) as u128, MAX_CELLS)
            || key_column(&Vec::from_iter(rows)).is_some()
    }

    /// Each value needs a row. With two columns, the other value stands for the row.
    pub(super) fn post_rows(&mut self, vars: &[usize], rows: &[Vec<i128>]) {
        let fits =
            |row: &[i128]| row.iter().zip(vars).all(|(&value, &var)| self.vars.has(var, value));
        let rows = Vec::from_iter(rows.iter().filter(|row| fits(row)));
        if rows.is_empty() {
            return self.add_clause([]);
        }
        let (key, mut of_rows) = (key_column(&rows), Vec::new());
        if vars.len() != 2 {
            for row in &rows {
                of_rows.push(match key {
                    Some(key) => self.equal(vars[key], row[key]),
                    None => self.new_literal(),
                });
            }
        }
        for (column, &var) in vars.iter().enumerate() {
            let mut supports: BTreeMap<i128, Vec<Lit>> =
                self.vars.values(var).into_iter().map(|value| (value, Vec::new())).collect();
            for (place, row) in rows.iter().enumerate() {
                // The caller's next check reports the stop.
                if place % ROWS_AT_ONCE == ROWS_AT_ONCE - 1 && self.check_limits().is_err() {
                    return;
                }
                let support = match of_rows.get(place) {
                    Some(&of_row) => {
                        let cell = self.equal(var, row[column]);
                        self.add_unrelaxed([!of_row, cell]);
                        of_row
                    }
                    None => self.equal(vars[1 - column], row[1 - column]),
                };
                supports.entry(row[column]).or_default().push(support);
            }
            if self.rows.is_wanted() && key != Some(column) {
                self.relax_column(
                    var,
                    &supports,
                    vars.len() != 2 || key.is_some(),
                    vars.len() != 2,
                );
            }
            for (value, supports) in supports {
                let equal = self.equal(var, value);
                self.add_unrelaxed(supports.into_iter().chain([!equal]));
            }
        }
    }

    /// Tells the relaxation of the supports of each value of a variable. If they `are_exact`, each implies its value.
    fn relax_column(
        &mut self,
        var: usize,
        supports: &BTreeMap<i128, Vec<Lit>>,
        are_exact: bool,
        by_values: bool,
    ) {
        if are_exact && !by_values {
            let form = self.vars.form([(-1, var)]);
            let mut sum = self.weighted(&form.terms);
            for (&value, supports) in supports.iter().filter(|entry| *entry.0 != 0) {
                for &support in supports {
                    sum.add_literal(value as i64, support);
                }
            }
            self.rows.add(TRUE, &sum, Span::of(-form.constant));
            if !self.is_valued(var) {
                return;
            }
        }
        for (&value, supports) in supports {
            let mut sum = Weighted::count_of(supports.iter().copied());
            sum.add_literal(-1, self.equal(var, value));
            self.rows.add(TRUE, &sum, if are_exact { Span::of(0) } else { Span::at_least(0) });
        }
    }

    /// An index into an array of several dimensions is a sum, and its bounds say little. So that equation
    /// becomes a table if it is small. Returns whether it did.
    pub(super) fn post_index_sum(&mut self, terms: &[(i128, usize)], total: i128) -> bool {
        let mut terms = terms.to_vec();
        terms.sort_by_key(|term| self.vars.size(term.1));
        let Some((&(factor, index), others)) = terms.split_last() else { return false };
        let count = others.iter().map(|term| self.vars.size(term.1)).fold(1, u128::saturating_mul);
        let size = self.vars.size(index);
        let is_small = count.max(size) <= MAX_INDEX_ROWS && count <= 2 * size;
        if !self.made[index].is_index || !is_small || !self.can_spare(count) {
            return false;
        }
        let mut rows = vec![(Vec::new(), total)];
        for &(factor, root) in others {
            let longer = |(row, rest): &(Vec<i128>, i128)| {
                let with = |value: i128| ([row, &[value][..]].concat(), rest - factor * value);
                Vec::from_iter(self.vars.values(root).into_iter().map(with))
            };
            rows = rows.iter().flat_map(longer).collect();
        }
        rows.retain(|(_, rest)| rest % factor == 0);
        let rows =
            Vec::from_iter(rows.into_iter().map(|(row, rest)| [row, vec![rest / factor]].concat()));
        self.post_rows(&Vec::from_iter(terms.iter().map(|term| term.1)), &rows);
        true
    }

    pub(super) fn post_element(&mut self, first: i128, args: &[usize]) {
        let (index, result, items) = (args[0], args[1], &args[2..]);
        let indices = Span::new(first, first + items.len() as i128 - 1);
        let alias = self.vars.aliases[index];
        let is_within = self.within(alias.root, &alias.back(&Ranges::from(indices)));
        self.add_clause([is_within]);
        let guard = |(at, &item)| (self.equal(index, at), item);
        let mut guarded = Vec::from_iter((first..).zip(items).map(guard));
        guarded.retain(|&(guard, _)| guard != !TRUE);

        let size = guarded
            .iter()
            .map(|pair| self.vars.size(pair.1))
            .fold(self.vars.size(result), u128::max);
        let asks_for_values = size <= 2 || self.is_valued(result);
        if size <= MAX_MATCHED
            && asks_for_values
            && self.can_spare(2 * size * guarded.len() as u128)
        {
            self.match_items(result, &guarded);
        }
        if self.rows.is_wanted() {
            self.relax_element(result, &guarded);
        }
        let result = self.term(result);
        let items =
            Vec::from_iter(guarded.into_iter().map(|(guard, item)| (guard, self.term(item))));
        let negated = items.iter().map(|&(guard, item)| (guard, -item)).collect();
        self.theory.add(SomeItemAtLeast { result, items });
        self.theory.add(SomeItemAtLeast { result: -result, items: negated });
    }

    /// The result is between the means of the items' bounds, and each guard ties it to its item.
    fn relax_element(&mut self, result: usize, guarded: &[(Lit, usize)]) {
        for sign in [1, -1] {
            let form = self.vars.form([(-sign, result)]);
            let mut sum = self.weighted(&form.terms);
            for &(guard, item) in guarded {
                sum.add_literal(self.vars.span(item).scaled(sign).least as i64, guard);
            }
            self.rows.add(TRUE, &sum, Span::at_most(-form.constant));
        }
        for &(guard, item) in guarded {
            let form = self.vars.form([(1, result), (-1, item)]);
            self.relax(guard, &form.terms, Span::of(-form.constant));
        }
    }

    /// The chosen item and the result have the same values.
    fn match_items(&mut self, result: usize, guarded: &[(Lit, usize)]) {
        for &(guard, item) in guarded {
            for (var, other) in [(item, result), (result, item)] {
                for value in self.vars.values(var) {
                    let clause = [!guard, !self.equal(var, value), self.equal(other, value)];
                    self.add_clause(clause);
                }
            }
        }
    }
}
