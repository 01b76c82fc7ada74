//! Rows, by row and by item, and which combinations they have.

use pleach_base::{Charge, ones, with_bit_instructions};
use pleach_core::Result;

use super::space::{Item, Prefix, Space, has, items_of, size};

pub(super) struct Table {
    pub(super) rows: Vec<Vec<u64>>,
    /// For each 64 rows and each item: which of those rows have it.
    columns: Vec<Vec<u64>>,
    items: usize,
    charge: Charge,
}

/// The ways to take so many of `all`.
fn choose(all: u128, some: usize) -> u128 {
    (0..some as u128).fold(1, |ways, taken| ways * all.saturating_sub(taken) / (taken + 1))
}

impl Table {
    pub(super) fn new(space: &Space<'_>) -> Self {
        let charge = space.pace.limits.memory().charge();
        Self { rows: Vec::new(), columns: Vec::new(), items: space.len(), charge }
    }

    pub(super) fn push(&mut self, row: Vec<u64>) -> Result<()> {
        self.charge.set(2 * (self.rows.len() + 1) * size_of_val(&row[..]))?;
        self.rows.push(vec![0; row.len()]);
        self.columns.resize_with(self.rows.len().div_ceil(64), || vec![0; self.items]);
        self.replace(self.rows.len() - 1, row);
        Ok(())
    }

    /// Returns the row that was there.
    pub(super) fn replace(&mut self, place: usize, row: Vec<u64>) -> Vec<u64> {
        for (word, (old, new)) in self.rows[place].iter().zip(&row).enumerate() {
            for bit in ones(old ^ new) {
                self.columns[place / 64][64 * word + bit as usize] ^= 1 << (place % 64);
            }
        }
        std::mem::replace(&mut self.rows[place], row)
    }

    /// The last row takes its place.
    pub(super) fn remove(&mut self, place: usize) {
        let last = self.replace(self.rows.len() - 1, vec![0; self.rows[place].len()]);
        self.rows.pop();
        if place < self.rows.len() {
            self.replace(place, last);
        }
    }

    /// Goes back to these rows, which are one more than it has.
    pub(super) fn restore(&mut self, rows: &[Vec<u64>]) -> Result<()> {
        for (place, row) in rows.iter().enumerate() {
            match self.rows.get(place) {
                Some(old) if old == row => {}
                Some(_) => drop(self.replace(place, row.clone())),
                None => self.push(row.clone())?,
            }
        }
        Ok(())
    }

    /// The places of the rows that have both items.
    #[inline(always)]
    pub(super) fn rows_with(&self, [first, second]: Prefix) -> impl Iterator<Item = usize> {
        self.columns.iter().enumerate().flat_map(move |(block, columns)| {
            let rows = ones(columns[first as usize] & columns[second as usize]);
            rows.map(move |bit| 64 * block + bit as usize)
        })
    }

    /// The number of rows that have an item.
    pub(super) fn frequency(&self, item: Item) -> usize {
        size(self.columns.iter().map(|columns| columns[item as usize]))
    }

    /// The items that end a combination of this prefix in any of the first so many rows.
    pub(super) fn endings(
        &self,
        space: &mut Space<'_>,
        prefix: Prefix,
        rows: usize,
    ) -> Result<Vec<u64>> {
        let (mut endings, mut count) = (space.no_items(), 1);
        with_bit_instructions(
            #[inline(always)]
            || {
                for row in self.rows_with(prefix).take_while(|&row| row < rows) {
                    endings.iter_mut().zip(&self.rows[row]).for_each(|(all, word)| *all |= word);
                    count += 1;
                }
            },
        );
        space.spend_on_sets(count).map(|()| endings)
    }

    /// Leaves in `endings` those from `first` on that only the row at `place` has together with the prefix.
    pub(super) fn keep_lone_endings(
        &self,
        space: &mut Space<'_>,
        (prefix, first): (Prefix, Item),
        place: usize,
        endings: &mut [u64],
    ) -> Result<()> {
        let (start, mut count) = (first as usize / 64, 1);
        endings.copy_from_slice(&self.rows[place]);
        endings[..start].fill(0);
        endings[start] &= u64::MAX << (first % 64);
        with_bit_instructions(
            #[inline(always)]
            || {
                for other in self.rows_with(prefix).filter(|&other| other != place) {
                    let mut left = 0;
                    for (ending, word) in
                        endings[start..].iter_mut().zip(&self.rows[other][start..])
                    {
                        *ending &= !word;
                        left |= *ending;
                    }
                    count += 1;
                    if left == 0 {
                        break;
                    }
                }
            },
        );
        space.spend_on_sets(count)
    }

    /// The number of combinations of values that the rows have, where each item stands for so many values.
    pub(super) fn combinations(&self, space: &mut Space<'_>, weights: &[u128]) -> Result<u128> {
        let unusual =
            Vec::from_iter((0..self.items as Item).filter(|&item| weights[item as usize] != 1));
        let weight = |item: Item| weights[item as usize];
        let mut total = 0;
        for prefix @ [first, second] in
            space.prefixes_in(&space.all_items()).take_while(|_| !self.rows.is_empty())
        {
            let mut endings = self.endings(space, prefix, self.rows.len())?;
            if space.strength == 1 {
                return Ok(items_of(&endings).map(weight).sum());
            }
            let is_possible = has(&endings, second);
            endings[..second as usize / 64].fill(0);
            endings[second as usize / 64] &= !1 << (second % 64);
            let later = unusual.iter().filter(|&&item| has(&endings, item));
            let later = later
                .fold(size(endings.iter().copied()) as u128, |all, &item| all + weight(item) - 1);
            // So many of a combination's values are those of `second`, unless its last is too.
            let (others, taken) =
                if first == second { (1, space.strength - 1) } else { (weight(first), 1) };
            total += others * choose(weight(second), taken) * later;
            total += others * choose(weight(second), taken + 1) * u128::from(is_possible);
        }
        Ok(total)
    }
}
