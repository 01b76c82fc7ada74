//! The linear form of the constraints, as the encoder notes it. Most searches end before anything reads it.

use pleach_base::Span;
use pleach_sat::Lit;

use super::pool::shifted;
use crate::learn::terms::{Atom, TRUE, Weighted, base_of};

/// No more rows are noted past so many terms. Any subset of the rows is a relaxation too.
const MAX_TERMS: usize = 1 << 21;

struct Noted {
    end: usize,
    guard: Lit,
    sums: Span,
}

#[derive(Default)]
pub(in crate::learn) struct Rows {
    is_wanted: bool,
    terms: Vec<(i64, Atom)>,
    rows: Vec<Noted>,
    /// For each node of each circuit: its possible successors, with the literals of those arcs.
    pub(in crate::learn) circuits: Vec<Vec<Vec<(usize, Lit)>>>,
}

impl Rows {
    pub(in crate::learn) fn new(is_wanted: bool) -> Self {
        Self { is_wanted, ..Self::default() }
    }

    pub(in crate::learn) fn is_wanted(&self) -> bool {
        self.is_wanted && self.terms.len() < MAX_TERMS
    }

    /// The terms of all rows.
    pub(in crate::learn) fn size(&self) -> usize {
        self.terms.len()
    }

    pub(in crate::learn) fn bytes(&self) -> usize {
        self.terms.capacity() * size_of::<(i64, Atom)>() + self.rows.capacity() * size_of::<Noted>()
    }

    /// Where `guard` holds, a sum is within `sums`.
    pub(in crate::learn) fn add(&mut self, guard: Lit, sum: &Weighted, sums: Span) {
        if self.is_wanted() {
            self.terms.extend(&sum.terms);
            let sums = shifted(sums, -sum.constant);
            self.rows.push(Noted { end: self.terms.len(), guard, sums });
        }
    }

    pub(in crate::learn) fn add_clause(&mut self, clause: &[Lit]) {
        if self.is_wanted() && clause.len() > 1 && !clause.contains(&TRUE) {
            self.terms.extend(clause.iter().map(|&literal| (1, Atom::Bit(literal))));
            let sums = Span::at_least(1 + clause.iter().copied().map(base_of).sum::<i64>());
            self.rows.push(Noted { end: self.terms.len(), guard: TRUE, sums });
        }
    }

    /// The guard, the terms and the sums of each.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Lit, &[(i64, Atom)], Span)> {
        let starts = [0].into_iter().chain(self.rows.iter().map(|row| row.end));
        starts
            .zip(&self.rows)
            .map(|(start, row)| (row.guard, &self.terms[start..row.end], row.sums))
    }
}
