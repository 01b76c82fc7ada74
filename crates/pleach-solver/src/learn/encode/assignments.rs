//! Inverse permutations and global cardinality: over a literal for each item and value, or else on bounds.

use pleach_base::Span;
use pleach_core::Result;

use super::Encoder;
use crate::learn::propagators::{Cardinality, Inverse};
use crate::learn::terms::TRUE;

/// Up to so many pairs of an item and a value get literals, which make the better clauses. A pair takes about 500 bytes.
const MAX_PAIRS: u128 = 1 << 18;

impl Encoder<'_> {
    fn has_few_pairs<'v>(&self, items: impl IntoIterator<Item = &'v usize>, values: usize) -> bool {
        let pairs = items.into_iter().map(|&item| self.vars.size(item).min(values as u128));
        self.is_within(pairs.sum(), MAX_PAIRS)
    }

    pub(super) fn post_inverse(
        &mut self,
        lists: &[Vec<usize>; 2],
        firsts: [i128; 2],
    ) -> Result<()> {
        if !self.has_few_pairs(lists.iter().flatten(), lists[0].len()) {
            let terms = [0, 1].map(|side| {
                let place = |&item: &usize| {
                    let place = self.moved(item, 1, -firsts[1 - side]);
                    self.term(place)
                };
                lists[side].iter().map(place).collect()
            });
            self.theory.add(Inverse(terms));
            return Ok(());
        }
        for (side, other) in [(0, 1), (1, 0)] {
            for (index, &item) in (firsts[side]..).zip(&lists[side]) {
                self.check_limits()?;
                for value in self.vars.values(item) {
                    let partner = lists[other][(value - firsts[other]) as usize];
                    let clause = [!self.equal(item, value), self.equal(partner, index)];
                    self.add_clause(clause);
                }
            }
        }
        Ok(())
    }

    pub(super) fn post_cardinality(
        &mut self,
        items: &[usize],
        values: &[i128],
        counts: &[usize],
    ) -> Result<()> {
        if !self.has_few_pairs(items, values.len()) {
            let items = items.iter().map(|&item| self.term(item)).collect();
            let counted = |(&value, &count): (&i128, &usize)| (value as i64, self.term(count));
            let counts = values.iter().zip(counts).map(counted).collect();
            self.theory.add(Cardinality::new(items, counts));
            return Ok(());
        }
        let mut sums = Vec::from_iter(counts.iter().map(|&count| vec![(-1, count)]));
        for &item in items {
            self.check_limits()?;
            for value in self.vars.values(item) {
                if let Ok(place) = values.binary_search(&value) {
                    let (bit, literal) = (self.add_var(Span::new(0, 1)), self.equal(item, value));
                    self.equate(bit, literal);
                    sums[place].push((1, bit));
                }
            }
        }
        for terms in sums {
            self.check_limits()?;
            self.imply_sum(TRUE, terms, &Span::of(0).into());
        }
        Ok(())
    }
}
