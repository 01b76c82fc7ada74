//! A first sample. Each row starts from a combination that no row has, and takes the items that add the most.

use std::ops::Range;

use pleach_base::{Buffer, ones};
use pleach_core::Result;
use rand::Rng;

use super::space::{Combination, Item, Prefix, Space, has, insert, items_of, remove};
use super::table::Table;

/// The combinations that no row has, and that are not known to be impossible: for each prefix, the items that end one.
struct Missing {
    strength: usize,
    words: usize,
    endings: Buffer<u64>,
    /// For each prefix, the words of its endings outside which all are known to be 0.
    spans: Vec<Range<usize>>,
}

impl Missing {
    /// All that propagation does not refute.
    fn new(space: &mut Space<'_>) -> Result<Self> {
        let (strength, words, all) = (space.strength, space.words, space.all_items());
        let prefixes = [1, space.len(), space.len() * (space.len() + 1) / 2][strength - 1];
        let mut endings = Buffer::new(space.pace.limits.memory());
        endings.reset(prefixes.saturating_mul(words))?;
        for of_prefix in endings.chunks_mut(words) {
            of_prefix.copy_from_slice(&all);
            space.spend_on_sets(1)?;
        }
        let mut missing = Self { strength, words, endings, spans: vec![0..words; prefixes] };
        for prefix @ [first, second] in space.prefixes_in(&all) {
            let refuted = space.propagated(&prefix)?.map_or(all.clone(), |[_, refuted]| refuted);
            let refuted =
                Vec::from_iter(missing.of(prefix).iter().zip(refuted).map(|(a, b)| a & b));
            space.spend_on_sets(4)?;
            items_of(&refuted).for_each(|last| missing.strike([first, second, last]));
        }
        Ok(missing)
    }

    #[inline]
    fn index(&self, [first, second]: Prefix) -> usize {
        let (less, more) = (first.min(second) as usize, first.max(second) as usize);
        match self.strength {
            1 => 0,
            2 => less,
            _ => more * (more + 1) / 2 + less,
        }
    }

    #[inline]
    fn of(&self, prefix: Prefix) -> &[u64] {
        &self.endings[self.index(prefix) * self.words..][..self.words]
    }

    fn of_mut(&mut self, prefix: Prefix) -> &mut [u64] {
        let start = self.index(prefix) * self.words;
        &mut self.endings[start..][..self.words]
    }

    /// Takes out one combination, wherever it is listed.
    fn strike(&mut self, [first, second, last]: Combination) {
        remove(self.of_mut([first, second]), last);
        if self.strength == 2 {
            remove(self.of_mut([last; 2]), first);
        } else if self.strength == 3 {
            remove(self.of_mut([first, last]), second);
            remove(self.of_mut([second, last]), first);
        }
    }

    /// Takes out all that a row has.
    fn strike_row(&mut self, space: &mut Space<'_>, row: &[u64]) -> Result<()> {
        for prefix in space.prefixes_in(row) {
            let index = self.index(prefix);
            let (span, endings) = (self.spans[index].clone(), self.of_mut(prefix));
            let endings = &mut endings[span.clone()];
            endings
                .iter_mut()
                .zip(&row[span.clone()])
                .for_each(|(endings, word)| *endings &= !word);
            let end = endings.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
            let start = endings[..end].iter().position(|&word| word != 0).unwrap_or(0);
            self.spans[index] = span.start + start..span.start + end;
            space.spend_on_sets(1)?;
        }
        Ok(())
    }

    /// Calls `visit` with each item of `set` that ends a combination of this prefix, until that returns false.
    #[inline]
    fn visit(&self, prefix: Prefix, set: &[u64], mut visit: impl FnMut(Item) -> bool) {
        let span = self.spans[self.index(prefix)].clone();
        let words = self.of(prefix)[span.clone()].iter().zip(&set[span.clone()]);
        for (word, (endings, set)) in (span.start as Item..).zip(words) {
            if !ones(endings & set).all(|bit| visit(64 * word + bit)) {
                return;
            }
        }
    }
}

/// A row in the making. Its items are the solver's decisions, and what follows from those.
struct Draft<'a> {
    missing: &'a Missing,
    chosen: Vec<u64>,
    undecided: Vec<u64>,
    /// For each undecided item, the missing combinations that it would complete.
    gains: Vec<u32>,
    /// So many literals of the trail are accounted for.
    read: usize,
}

impl Draft<'_> {
    fn catch_up(&mut self, space: &mut Space<'_>) -> Result<()> {
        let new = space.solver.trail().literals()[self.read..].to_vec();
        self.read += new.len();
        for item in new
            .iter()
            .flat_map(|&literal| [literal, !literal])
            .filter_map(|literal| space.item(literal))
        {
            remove(&mut self.undecided, item);
        }
        let mut visits = 0;
        for item in
            new.iter().filter_map(|&literal| space.item(literal)).filter(|_| space.strength > 1)
        {
            insert(&mut self.chosen, item);
            for prefix in space.prefixes_with(item, &self.chosen) {
                visits += 4 + space.words / 2;
                self.missing.visit(prefix, &self.undecided, |ending| {
                    self.gains[ending as usize] += 1;
                    visits += 1;
                    true
                });
            }
        }
        space.pace.spend(visits as u64 / 3)
    }

    /// Takes the items that gain the most. Returns false if none gains anything.
    fn take_gainful(&mut self, space: &mut Space<'_>) -> Result<bool> {
        let undecided = Vec::from_iter(items_of(&self.undecided));
        space.pace.spend(undecided.len() as u64)?;
        // An item is worth what it gains beyond its negation. Of two that gain as much, either is worth a little.
        let worth = |draft: &Self, space: &Space<'_>, item: Item| {
            let (gain, negation) = (draft.gains[item as usize], !space.literals[item as usize]);
            let lost = space.item(negation).map_or(0, |negation| draft.gains[negation as usize]);
            if gain == 0 || gain < lost { 0 } else { 1 + gain - lost }
        };
        let most = undecided.iter().map(|&item| worth(self, space, item)).max().unwrap_or(0);
        for item in undecided.into_iter().filter(|_| most > 0) {
            if has(&self.undecided, item) && worth(self, space, item) >= most - most / 4 {
                let literal = space.literals[item as usize];
                if !space.decide(literal)? && !space.decide(!literal)? {
                    return Ok(false);
                }
                self.catch_up(space)?;
            }
        }
        Ok(most > 0)
    }

    /// Takes a whole missing combination of an undecided item, if one fits.
    fn take_combination(&mut self, space: &mut Space<'_>, item: Item) -> Result<()> {
        let open = Vec::from_iter(self.chosen.iter().zip(&self.undecided).map(|(a, b)| a | b));
        let prefixes = space.prefixes_with(item, &open);
        space.spend_on_sets(1 + prefixes.len() / 4)?;
        let mut found = None;
        for prefix @ [first, second] in prefixes {
            self.missing.visit(prefix, &self.undecided, |last| {
                found.replace([first, second, last]).is_some()
            });
            if let Some(combination) = found {
                space.decide_all(&combination)?;
                return self.catch_up(space);
            }
        }
        Ok(())
    }
}

/// A solution that has the items of `start` and many missing combinations, if there is any.
fn row_from(space: &mut Space<'_>, missing: &Missing, start: &[Item]) -> Result<Option<Vec<u64>>> {
    space.solver.backtrack(0);
    if !space.decide_all(start)? {
        return Ok(None);
    } else if space.complete(&[])?.is_none() {
        space.forbid(start);
        return Ok(None);
    }
    space.solver.backtrack(0);
    space.decide_all(start)?;
    let (chosen, undecided, gains) = (space.no_items(), space.all_items(), vec![0; space.len()]);
    let mut draft = Draft { missing, chosen, undecided, gains, read: 0 };
    draft.catch_up(space)?;
    let mut read = 0;
    for item in 0..space.len() as Item {
        while std::mem::replace(&mut read, draft.read) < draft.read && draft.take_gainful(space)? {}
        if has(&draft.undecided, item) {
            draft.take_combination(space, item)?;
        }
    }
    // Random values for the rest give combinations a second row, which helps to take rows out.
    for item in items_of(&draft.undecided) {
        space.solver.prefer(space.literals[item as usize].signed(space.rng.random()));
    }
    // Propagation alone may not have seen a dead end.
    space.complete(&[])?.map_or_else(|| space.nearest(start, &draft.chosen), |row| Ok(Some(row)))
}

/// Rows that have all possible combinations, of which the first complete those that are given.
pub(super) fn sample(space: &mut Space<'_>, given: &[Vec<Item>]) -> Result<Table> {
    let (mut missing, mut table) = (Missing::new(space)?, Table::new(space));
    for start in given {
        let row = row_from(space, &missing, start)?.expect("a given row is possible");
        missing.strike_row(space, &row)?;
        table.push(row)?;
    }
    for prefix @ [first, second] in space.prefixes_in(&space.all_items()) {
        space.pace.limits.report("covering", first as usize, space.len());
        space.spend_on_sets(1)?;
        loop {
            let Some(last) = items_of(missing.of(prefix)).next() else { break };
            match row_from(space, &missing, &[first, second, last])? {
                Some(row) => {
                    missing.strike_row(space, &row)?;
                    table.push(row)?;
                }
                None => missing.strike([first, second, last]),
            }
        }
    }
    Ok(table)
}
