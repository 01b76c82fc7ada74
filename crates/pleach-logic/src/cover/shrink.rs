//! A smaller sample. A row is taken out, and its combinations are moved into other rows one by one, each into the row that loses
//! the fewest of its own by the change.

use pleach_base::Map;
use pleach_core::Result;
use rand::Rng;

use super::space::{Combination, Item, Space, has_all, items_of, size};
use super::table::Table;

/// A move looks at so many rows: those in which the fewest items would change.
const CANDIDATES: usize = 12;

/// An item that has come into a row stays there for about so many moves, so that a move is not undone at once.
const TENURE: u64 = 3;

/// A row gets so many moves for each of its combinations before another row is tried.
const MOVES_EACH: u64 = 8;

/// That allowance grows by so many times itself once as many rows have failed as the sample has. In a large sample, most rows
/// cannot be taken out at all, so many short tries do better than a few long ones.
const ROUNDS_PER_PASS: u64 = 10;

/// The search ends once it has gone this many times the first sample's steps without a smaller one, or this many in all.
const PATIENCE: f64 = 3.0;
const MOST: f64 = 8.0;

/// A sample of more rows than this has more to take out, so it gets longer in proportion, up to about five seconds.
const USUAL_ROWS: f64 = 100.0;
const LONG_STEPS: f64 = 1e9;

/// A first sample is taken to have cost at least so many steps, which is about a quarter of a millisecond.
const LEAST_STEPS: u64 = 50_000;

pub(super) struct Goal {
    /// The first so many rows stay as they are.
    pub(super) kept: usize,
    /// No sample has fewer rows.
    pub(super) least: usize,
    /// Those that the first sample took.
    pub(super) steps: u64,
    pub(super) effort: f64,
}

struct Search<'s, 'a> {
    space: &'s mut Space<'a>,
    table: Table,
    kept: usize,
    missing: Vec<Combination>,
    moves: u64,
    /// The moves in a row that were refused for losing too much.
    refusals: usize,
    /// For a row's place: the items that came into it last, and the move until which they stay.
    tabu: Map<usize, (Vec<u64>, u64)>,
    endings: Vec<u64>,
}

impl Search<'_, '_> {
    /// Calls `visit` with the prefix and the endings of the combinations that only the row at `place` has.
    fn lone_in_row(
        &mut self,
        place: usize,
        mut visit: impl FnMut([Item; 2], &[u64]),
    ) -> Result<()> {
        for prefix in self.space.prefixes_in(&self.table.rows[place]) {
            let from = (prefix, self.space.first_ending(prefix));
            self.table.keep_lone_endings(self.space, from, place, &mut self.endings)?;
            visit(prefix, &self.endings);
        }
        Ok(())
    }

    /// The same for those that have one of `items`, until `visit` returns false. A combination may come more than once.
    fn lone_with(
        &mut self,
        place: usize,
        items: &[u64],
        mut visit: impl FnMut([Item; 2], &[u64]) -> bool,
    ) -> Result<()> {
        for item in items_of(items) {
            for prefix in self.space.prefixes_with(item, &self.table.rows[place]) {
                self.table.keep_lone_endings(self.space, (prefix, 0), place, &mut self.endings)?;
                if self.space.strength == 1 {
                    self.endings
                        .iter_mut()
                        .zip(items)
                        .for_each(|(endings, items)| *endings &= items);
                    visit(prefix, &self.endings);
                    return Ok(());
                } else if !visit(prefix, &self.endings) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Takes out the row that has the fewest combinations of its own, among a few. To count them for every row would cost more
    /// than the moves. The first sample's last rows have the fewest, so the last is among them unless it has just been tried.
    fn take_out_row(&mut self, is_retry: bool) -> Result<()> {
        let (last, mut best) = (self.table.rows.len() - 1, (usize::MAX, 0));
        let [a, b, c] = [0; 3].map(|_| self.space.rng.random_range(self.kept..=last));
        for place in [a, b, if is_retry { c } else { last }] {
            let mut count = 0;
            self.lone_in_row(place, |_, endings| count += size(endings.iter().copied()))?;
            best = best.min((count, place));
        }
        let _charge =
            self.space.pace.limits.memory().reserve(4 * best.0 * size_of::<Combination>())?;
        let mut missing = Vec::new();
        self.lone_in_row(best.1, |[a, b], endings| {
            missing.extend(items_of(endings).map(|c| [a, b, c]))
        })?;
        self.table.remove(best.1);
        self.tabu.clear();
        self.missing = missing;
        Ok(())
    }

    /// The row into which these true and false items fit best, as far as propagation tells.
    fn best_row(&mut self, [implied, refuted]: &[Vec<u64>; 2]) -> Result<Option<usize>> {
        let common = |a: &[u64], b: &[u64]| size(a.iter().zip(b).map(|(a, b)| a & b));
        let mut rows = Vec::new();
        for (place, row) in self.table.rows.iter().enumerate().skip(self.kept) {
            let tabu = self.tabu.get(&place).filter(|(_, until)| self.moves < *until);
            if tabu.is_none_or(|(items, _)| common(items, refuted) == 0) {
                rows.push((common(row, refuted), self.space.rng.random::<u32>(), place));
            }
        }
        self.space.spend_on_sets(4 * self.table.rows.len())?;
        if rows.len() > CANDIDATES {
            rows.select_nth_unstable(CANDIDATES);
            rows.truncate(CANDIDATES);
        }
        rows.sort_unstable();
        let mut best: Option<(isize, usize)> = None;
        for (_, _, place) in rows {
            let row = self.table.rows[place].iter().zip(refuted);
            let leaving = Vec::from_iter(row.clone().map(|(row, refuted)| row & refuted));
            let changed = Vec::from_iter(
                row.zip(implied).map(|((row, refuted), implied)| row & !refuted | implied),
            );
            let gain = self.missing.iter().filter(|items| has_all(&changed, &items[..])).count();
            self.space.pace.spend(10 + self.missing.len() as u64 / 2)?;
            // A triple is met twice, once for each of its other items.
            let repeats = if self.space.strength == 3 { 2 } else { 1 };
            let (mut loss, least) =
                (-(repeats * gain as isize), best.map_or(isize::MAX, |best| best.0));
            self.lone_with(place, &leaving, |_, endings| {
                loss += size(endings.iter().copied()) as isize;
                loss < least
            })?;
            if loss < least {
                best = Some((loss, place));
            }
        }
        Ok(best.map(|(_, place)| place))
    }

    /// Moves a missing combination into some row, unless too many others would then be missing.
    fn step(&mut self) -> Result<()> {
        self.moves += 1;
        let wanted = self.missing[self.space.rng.random_range(0..self.missing.len())];
        let values = self.space.propagated(&wanted)?.expect("a row had the combination");
        let Some(place) = self.best_row(&values)? else { return Ok(()) };
        let row = self.space.nearest(&wanted, &self.table.rows[place])?;
        let (row, old) = (row.expect("a row had the combination"), &self.table.rows[place]);
        let leaving = Vec::from_iter(old.iter().zip(&row).map(|(old, new)| old & !new));
        let coming = Vec::from_iter(old.iter().zip(&row).map(|(old, new)| new & !old));
        let mut lost = Vec::new();
        let is_pair = self.space.strength == 2;
        self.lone_with(place, &leaving, |[a, b], endings| {
            lost.extend(items_of(endings).map(|c| {
                let mut items = [a, b, c];
                items.sort_unstable();
                if is_pair { [items[0], items[0], items[2]] } else { items }
            }));
            true
        })?;
        lost.sort_unstable();
        lost.dedup();
        let gain = self.missing.iter().filter(|items| has_all(&row, &items[..])).count();
        self.space.pace.spend((4 * lost.len() + self.missing.len()) as u64)?;
        if lost.len() > gain + self.refusals / 8 {
            self.refusals += 1;
            return Ok(());
        }
        self.refusals = 0;
        self.missing.retain(|items| !has_all(&row, items));
        self.missing.extend(lost);
        self.table.replace(place, row);
        self.tabu.insert(place, (coming, self.moves + TENURE));
        Ok(())
    }
}

/// Replaces `best` with each smaller sample that it finds. It starts from a complete table.
pub(super) fn shrink(
    space: &mut Space<'_>,
    table: Table,
    goal: &Goal,
    best: &mut Vec<Vec<u64>>,
) -> Result<()> {
    let first = goal.steps.max(LEAST_STEPS) as f64;
    let length = (best.len() as f64 / USUAL_ROWS).min(LONG_STEPS / (MOST * first)).max(1.0);
    let steps = |factor: f64| (factor * goal.effort * length * first) as u64;
    let (end, endings) = (space.pace.steps().saturating_add(steps(MOST)), space.no_items());
    let (missing, moves, refusals, tabu) = Default::default();
    let mut search =
        Search { space, table, kept: goal.kept, missing, moves, refusals, tabu, endings };
    let (mut due, mut retries) = (search.space.pace.steps().saturating_add(steps(PATIENCE)), 0);
    while best.len() > goal.least && search.space.pace.steps() < end.min(due) {
        search.space.pace.limits.report("shrinking", 0, 0);
        search.take_out_row(retries > 0)?;
        let rounds = 1 + retries * ROUNDS_PER_PASS / best.len() as u64;
        let last_move = search.moves + rounds * MOVES_EACH * (1 + search.missing.len() as u64);
        while !search.missing.is_empty()
            && search.moves < last_move
            && search.space.pace.steps() < end.min(due)
        {
            search.step()?;
        }
        if search.missing.is_empty() {
            best.clone_from(&search.table.rows);
            (due, retries) = (search.space.pace.steps().saturating_add(steps(PATIENCE)), 0);
        } else {
            retries += 1;
            search.table.restore(best)?;
        }
        search.space.spend_on_sets(2 * best.len())?;
    }
    Ok(())
}
