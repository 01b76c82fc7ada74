//! Two permutations that undo each other. The domains of one are the rows of a matrix, and those of the other its columns.

use std::sync::Arc;

use pleach_base::Charge;
use pleach_base::bits::{has, size};
use pleach_core::Result;

use super::matrix::{Columns, Matrix};
use super::{Scratch, matching};
use crate::domains::Domains;
use crate::slots::Slots;

pub(crate) struct Inverse {
    /// For the items of the first list, and then for those of the second.
    columns: Vec<Arc<Columns>>,
    forward: Matrix,
    back: Matrix,
    /// Each row's column in the last matching, from which the next one starts.
    matched: Vec<u32>,
}

impl Inverse {
    /// Takes the slots of both lists in turn, and the number of the first item of each. No item has a value outside the other
    /// list.
    pub(crate) fn new(slots: &[&Slots], firsts: [i128; 2], charge: &mut Charge) -> Result<Self> {
        let count = slots.len() / 2;
        // The trail gets an entry of 16 bytes for each value that goes, and a descent takes half of them one by one.
        let values: usize = slots.iter().map(|slots| slots.len() as usize).sum();
        charge.add(3 * Matrix::bytes(count, count) + 8 * values)?;
        let mut columns = Vec::new();
        for (list, first) in [(&slots[..count], firsts[1]), (&slots[count..], firsts[0])] {
            columns.extend(Columns::of_each(list, &Vec::from_iter((first..).take(count)), charge)?);
        }
        let (forward, back) = Default::default();
        Ok(Self { columns, forward, back, matched: vec![0; count] })
    }

    /// Keeps the pairs that are in some perfect matching. Returns false if there is none.
    fn keep_matchable(&mut self, scratch: &mut Scratch) -> bool {
        let Self { forward, matched, .. } = self;
        let Scratch { words: open_rows, guesses, matching, .. } = scratch;
        let (mut taken, mut open) = (vec![0; forward.words], Vec::new());
        for row in 0..matched.len() {
            if size(forward.row(row)) == 1 {
                for (taken, word) in taken.iter_mut().zip(forward.row(row)) {
                    *taken |= word;
                }
            } else {
                open.push(row);
            }
        }
        if size(&taken) + open.len() != matched.len() {
            return false;
        }
        open_rows.clear();
        for &row in &open {
            open_rows
                .extend(forward.row(row).iter().zip(&taken).map(|(word, taken)| word & !taken));
        }
        guesses.clear();
        guesses.extend(open.iter().map(|&row| matched[row]));
        if !matching::filter(forward.words, open_rows, guesses, matching) {
            return false;
        }
        for ((row, kept), &column) in
            open.into_iter().zip(open_rows.chunks(taken.len())).zip(&*guesses)
        {
            debug_assert!(has(kept, column as usize));
            forward.row_mut(row).copy_from_slice(kept);
            matched[row] = column;
        }
        true
    }

    #[inline(never)]
    pub(crate) fn propagate(
        &mut self,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        let count = self.matched.len();
        self.back.reset(count, count);
        for (row, (&var, columns)) in vars.iter().zip(&self.columns).skip(count).enumerate() {
            columns.read(domains.of(var), self.back.row_mut(row));
        }
        self.forward.set_to_transpose(&self.back);
        for (row, (&var, columns)) in vars.iter().zip(&self.columns).take(count).enumerate() {
            let domain = self.back.row_mut(row);
            domain.fill(0);
            columns.read(domains.of(var), domain);
            for (word, allowed) in self.forward.row_mut(row).iter_mut().zip(domain) {
                *word &= *allowed;
            }
        }
        if !self.keep_matchable(scratch) {
            return false;
        }
        self.back.set_to_transpose(&self.forward);
        let rows = [&self.forward, &self.back].map(|all| (0..count).map(|row| all.row(row)));
        let mut items = vars.iter().zip(&self.columns).zip(rows.into_iter().flatten());
        items.all(|((&var, columns), row)| columns.keep(var, row, domains, &mut scratch.words))
    }
}
