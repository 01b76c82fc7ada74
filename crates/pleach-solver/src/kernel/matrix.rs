//! The domains of several variables as a matrix of bits, with a column for each of some values.

use std::sync::Arc;

use pleach_base::bits::{has, insert};
use pleach_base::{Charge, Map};
use pleach_core::Result;

use crate::domains::Domains;
use crate::slots::Slots;

/// Rows of bits, each of `words` words.
#[derive(Default)]
pub(super) struct Matrix {
    pub(super) words: usize,
    pub(super) bits: Vec<u64>,
}

/// Transposes 64 rows of 64 bits, by exchanging ever smaller blocks.
#[inline]
fn transpose_block(block: &mut [u64; 64]) {
    let (mut width, mut low) = (32, u64::from(u32::MAX));
    while width > 0 {
        for rows in block.chunks_exact_mut(2 * width) {
            let (upper, lower) = rows.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let moved = (*upper >> width ^ *lower) & low;
                *upper ^= moved << width;
                *lower ^= moved;
            }
        }
        width /= 2;
        low ^= low << width;
    }
}

impl Matrix {
    pub(super) fn bytes(rows: usize, columns: usize) -> usize {
        rows.next_multiple_of(64) * columns.next_multiple_of(64) / 8
    }

    /// Becomes a matrix of zeros.
    pub(super) fn reset(&mut self, rows: usize, columns: usize) {
        self.words = columns.div_ceil(64).max(1);
        self.bits.clear();
        self.bits.resize(rows * self.words, 0);
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.words..][..self.words]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.bits[row * self.words..][..self.words]
    }

    /// Becomes the transpose of `other`, with a row for every bit of its words.
    pub(super) fn set_to_transpose(&mut self, other: &Self) {
        self.reset(64 * other.words, other.bits.len() / other.words);
        for (band, rows) in other.bits.chunks(64 * other.words).enumerate() {
            for word in 0..other.words {
                let (mut block, mut any) = ([0; 64], 0);
                for (bits, row) in block.iter_mut().zip(rows.chunks_exact(other.words)) {
                    *bits = row[word];
                    any |= *bits;
                }
                if any != 0 {
                    transpose_block(&mut block);
                    for (column, bits) in (64 * word..).zip(block) {
                        self.bits[column * self.words + band] = bits;
                    }
                }
            }
        }
    }
}

/// Neighbouring slots that stand for neighbouring columns, within one word of each.
struct Run {
    slot: usize,
    column: usize,
    /// As many low bits as it has slots.
    mask: u64,
}

/// The column of each slot of a variable. Slots whose values have no column of their own share one after the last.
pub(super) struct Columns {
    runs: Vec<Run>,
    /// Those slots, unless there are none, and their column.
    others: Vec<u64>,
    other_column: usize,
}

impl Columns {
    fn new(slots: &Slots, values: &[i128]) -> Self {
        let (mut runs, mut others) = (Vec::<Run>::new(), Vec::new());
        for (slot, value) in slots.values().enumerate() {
            let Ok(column) = values.binary_search(&value.into()) else {
                others.resize(slots.len().div_ceil(64) as usize, 0);
                insert(&mut others, slot);
                continue;
            };
            let goes_on = |run: &&mut Run| {
                let length = run.mask.count_ones() as usize;
                (run.slot + length, run.column + length) == (slot, column)
            };
            match runs.last_mut().filter(goes_on) {
                Some(run) if slot % 64 != 0 && column % 64 != 0 => run.mask = run.mask << 1 | 1,
                _ => runs.push(Run { slot, column, mask: 1 }),
            }
        }
        Self { runs, others, other_column: values.len() }
    }

    /// The columns of each variable, for these sorted values. Variables with the same slots share them.
    pub(super) fn of_each(
        variables: &[&Slots],
        values: &[i128],
        charge: &mut Charge,
    ) -> Result<Vec<Arc<Self>>> {
        let (mut known, mut all) = (Map::<&Slots, Arc<Self>>::default(), Vec::new());
        for &slots in variables {
            if !known.contains_key(slots) {
                let columns = Self::new(slots, values);
                charge.add(size_of_val(&columns.runs[..]) + size_of_val(&columns.others[..]))?;
                known.insert(slots, Arc::new(columns));
            }
            all.push(Arc::clone(&known[slots]));
        }
        Ok(all)
    }

    /// The column of one slot.
    #[inline]
    pub(super) fn of_slot(&self, slot: usize) -> usize {
        let before = &self.runs[..self.runs.partition_point(|run| run.slot <= slot)];
        let run = before.last().filter(|run| slot - run.slot < run.mask.count_ones() as usize);
        run.map_or(self.other_column, |run| run.column + slot - run.slot)
    }

    /// Adds to `row` the columns that a domain has.
    #[inline]
    pub(super) fn read(&self, domain: &[u64], row: &mut [u64]) {
        for &Run { slot, column, mask } in &self.runs {
            row[column / 64] |= (domain[slot / 64] >> (slot % 64) & mask) << (column % 64);
        }
        if self.others.iter().zip(domain).any(|(others, word)| others & word != 0) {
            insert(row, self.other_column);
        }
    }

    /// Leaves a variable with the columns of `row`. Returns false if it has no value left.
    #[inline]
    pub(super) fn keep(
        &self,
        var: u32,
        row: &[u64],
        domains: &mut Domains,
        kept: &mut Vec<u64>,
    ) -> bool {
        kept.clear();
        if !self.others.is_empty() && has(row, self.other_column) {
            kept.extend(&self.others);
        }
        kept.resize(domains.span(var).len(), 0);
        for &Run { slot, column, mask } in &self.runs {
            kept[slot / 64] |= (row[column / 64] >> (column % 64) & mask) << (slot % 64);
        }
        domains.keep(var, |word| kept[word])
    }
}
