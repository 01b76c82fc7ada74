//! Domains in terms of values, whether a variable has slots or is an interval.
//!
//! An interval has two cells for its bounds, and one word with a bit for each value up to 64. So it
//! wakes its constraints, and shows whether it is open, as any other variable does.

use pleach_base::{Ranges, Span};

use super::Domains;
use crate::slots::{Values, size_word};

#[derive(Default)]
pub(super) struct Intervals {
    /// For each variable, if any is an interval: the cell of its least value, which is before that
    /// of its greatest.
    cells: Vec<u32>,
    /// Values that were taken from within intervals. The cell `hole_count` says how many still are.
    holes: Vec<(u32, i64)>,
    hole_count: usize,
}

impl Domains {
    pub(super) fn add_intervals(&mut self) {
        for var in 0..self.var_count() {
            let Values::Interval(ranges) = &self.values[var] else { continue };
            let hull = ranges.hull();
            if self.intervals.cells.is_empty() {
                self.intervals.cells = vec![0; self.var_count()];
                self.intervals.hole_count = self.add_cell(0);
            }
            self.intervals.cells[var] = self.add_cell(hull.least as u64) as u32;
            self.add_cell(hull.most as u64);
        }
    }

    #[inline(always)]
    pub(crate) fn is_interval(&self, var: u32) -> bool {
        matches!(self.values[var as usize], Values::Interval(_))
    }

    fn interval(&self, var: u32) -> Span {
        let cell = self.intervals.cells[var as usize] as usize;
        Span::new((self.words[cell] as i64).into(), (self.words[cell + 1] as i64).into())
    }

    fn holes(&self, var: u32) -> impl Iterator<Item = i128> {
        let all = &self.intervals.holes[..self.words[self.intervals.hole_count] as usize];
        all.iter().filter(move |hole| hole.0 == var).map(|hole| hole.1.into())
    }

    /// The size of an interval, or some size from `enough` up if it is that large.
    fn interval_size(&self, var: u32, ranges: &Ranges, enough: u128) -> u128 {
        let bounds = self.interval(var);
        let holes = self.holes(var).filter(|&hole| bounds.contains(hole)).count() as u128;
        let mut size = 0;
        for span in ranges.within(bounds) {
            size += span.size();
            if size.saturating_sub(holes) >= enough {
                break;
            }
        }
        size - holes
    }

    /// Brings an interval's word up to date, and wakes its constraints.
    fn after_change(&mut self, var: u32) {
        if let Values::Interval(ranges) = &self.values[var as usize] {
            let size = self.interval_size(var, ranges, 64);
            self.narrow(self.first_word(var), size_word(size));
        }
    }

    /// The least value that a variable has left, which is its value once it is fixed.
    #[inline]
    pub(crate) fn least(&self, var: u32) -> i64 {
        match &self.values[var as usize] {
            Values::Slots(slots) => slots.value(self.first(var)),
            Values::Interval(_) => self.interval(var).least as i64,
        }
    }

    /// The least and the greatest value that a variable has left.
    #[inline]
    pub(crate) fn bounds(&self, var: u32) -> Span {
        match &self.values[var as usize] {
            Values::Slots(slots) => {
                Span::new(slots.value(self.first(var)).into(), slots.value(self.last(var)).into())
            }
            Values::Interval(_) => self.interval(var),
        }
    }

    /// How many values a variable has left.
    #[inline]
    pub(crate) fn count(&self, var: u32) -> u128 {
        match &self.values[var as usize] {
            Values::Slots(_) => self.size(var).into(),
            Values::Interval(ranges) => self.interval_size(var, ranges, u128::MAX),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, var: u32, value: i64) -> bool {
        match &self.values[var as usize] {
            Values::Slots(slots) => slots.slot(value).is_some_and(|slot| self.has(var, slot)),
            Values::Interval(ranges) => {
                let value = i128::from(value);
                self.interval(var).contains(value)
                    && ranges.contains(value)
                    && self.holes(var).all(|hole| hole != value)
            }
        }
    }

    /// The values that a variable has left, from the least.
    pub(crate) fn list(&self, var: u32) -> Vec<i64> {
        match &self.values[var as usize] {
            Values::Slots(slots) => self.slots(var).map(|slot| slots.value(slot)).collect(),
            Values::Interval(ranges) => {
                let within = ranges.within(self.interval(var));
                let values = within.flat_map(|span| span.least as i64..=span.most as i64);
                values.filter(|&value| self.contains(var, value)).collect()
            }
        }
    }

    /// The bounds of what an interval has within a span.
    fn clip(&self, var: u32, ranges: &Ranges, outer: Span) -> Option<Span> {
        let mut span = self.interval(var).meet(outer)?;
        loop {
            span = ranges.clip(span)?;
            match self.holes(var).find(|&hole| hole == span.least || hole == span.most) {
                Some(hole) if hole == span.least => span.least += 1,
                Some(_) => span.most -= 1,
                None => return Some(span),
            }
        }
    }

    /// Keeps the values within a span. Returns false if none is left.
    #[inline]
    pub(crate) fn keep_span(&mut self, var: u32, span: Span) -> bool {
        match &self.values[var as usize] {
            Values::Slots(slots) => self.keep_range(var, slots.between(span), true),
            Values::Interval(ranges) => {
                let Some(kept) = self.clip(var, ranges, span) else { return false };
                if kept != self.interval(var) {
                    let cell = self.intervals.cells[var as usize] as usize;
                    self.set(cell, kept.least as u64);
                    self.set(cell + 1, kept.most as u64);
                    self.after_change(var);
                }
                true
            }
        }
    }

    /// Keeps one value, or all but that one. Returns false if none is left.
    #[inline]
    pub(crate) fn keep_value(&mut self, var: u32, value: i64, is_taken: bool) -> bool {
        if let Values::Slots(slots) = &self.values[var as usize] {
            let range = slots.slot(value).map_or(0..0, |slot| slot..slot + 1);
            return self.keep_range(var, range, is_taken);
        }
        let (bounds, wide) = (self.interval(var), i128::from(value));
        if is_taken {
            return self.keep_span(var, Span::of(value));
        } else if wide == bounds.least {
            return self.keep_span(var, Span::at_least(wide + 1));
        } else if wide == bounds.most {
            return self.keep_span(var, Span::at_most(wide - 1));
        } else if self.contains(var, value) {
            let count = self.words[self.intervals.hole_count];
            self.intervals.holes.truncate(count as usize);
            self.intervals.holes.push((var, value));
            self.set(self.intervals.hole_count, count + 1);
            self.after_change(var);
        }
        true
    }
}
