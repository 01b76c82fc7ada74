//! The variables' domains as bitsets, the trail that undoes changes, and the queue they feed.

mod values;

use std::collections::VecDeque;
use std::iter::repeat_n;
use std::ops::Range;
use std::sync::Arc;

use pleach_base::members;

use values::Intervals;

use crate::slots::{Values, range_word};

/// Constraints are woken 64 at a time: a block of them, and a bit for each.
#[derive(Clone, Copy, Default)]
struct Wake {
    block: u32,
    /// Where further blocks are, in `more_wakes`, or 0.
    next: u32,
    mask: u64,
}

#[derive(Default)]
pub(crate) struct Domains {
    /// Every variable's words, then cells that kernels want restored with them.
    words: Vec<u64>,
    /// Each variable's first word, and the end.
    starts: Vec<u32>,
    trail: Vec<(u32, u64)>,
    /// For each word of a variable, the constraints on that variable.
    wakes: Vec<Wake>,
    more_wakes: Vec<Wake>,
    /// A bit for each constraint that has to run, and the blocks that have any.
    pending: Vec<u64>,
    blocks: VecDeque<u32>,
    /// The first `single_count` are words that were narrowed to one bit. A word is listed at most
    /// once between undos, so there is always room for one more.
    singles: Vec<u32>,
    single_count: usize,
    values: Arc<[Values]>,
    intervals: Intervals,
}

impl Domains {
    /// Domains with these words, and a pending constraint for each list of variables.
    pub(crate) fn new<'a>(
        values: &Arc<[Values]>,
        words: &[u64],
        scopes: impl ExactSizeIterator<Item = &'a [u32]>,
    ) -> Self {
        let mut starts = vec![0];
        for variable in values.iter() {
            starts.push(starts[starts.len() - 1] + variable.bits().div_ceil(64));
        }
        let mut heads = vec![Wake::default(); values.len()];
        let mut more_wakes = vec![Wake::default()];
        let mut pending = vec![0; scopes.len().div_ceil(64).max(1)];
        for (index, scope) in (0u32..).zip(scopes) {
            let (block, bit) = (index / 64, 1 << (index % 64));
            pending[block as usize] |= bit;
            for &var in scope {
                let head = &mut heads[var as usize];
                if head.mask != 0 && head.block != block {
                    more_wakes.push(*head);
                    *head = Wake { next: more_wakes.len() as u32 - 1, ..Wake::default() };
                }
                head.block = block;
                head.mask |= bit;
            }
        }
        let lengths = starts.windows(2).map(|span| (span[1] - span[0]) as usize);
        let wakes = heads.iter().zip(lengths).flat_map(|(&head, n)| repeat_n(head, n)).collect();
        let blocks = (0..pending.len() as u32).collect();
        let mut domains = Self {
            words: words.to_vec(),
            starts,
            wakes,
            more_wakes,
            pending,
            blocks,
            singles: vec![0; words.len() + 1],
            values: Arc::clone(values),
            ..Self::default()
        };
        domains.add_intervals();
        domains
    }

    /// Adds a cell that is restored on backtracking, and returns its place among the words.
    pub(crate) fn add_cell(&mut self, value: u64) -> usize {
        self.words.push(value);
        self.words.len() - 1
    }

    #[inline(always)]
    pub(crate) fn var_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The words of all variables, without the cells.
    pub(crate) fn word_count(&self) -> usize {
        self.wakes.len()
    }

    /// Each variable's domain, if all have one word.
    #[inline(always)]
    pub(crate) fn single_words(&self) -> Option<&[u64]> {
        (self.wakes.len() == self.var_count()).then(|| &self.words[..self.wakes.len()])
    }

    #[inline(always)]
    pub(crate) fn span(&self, var: u32) -> Range<usize> {
        self.starts[var as usize] as usize..self.starts[var as usize + 1] as usize
    }

    #[inline(always)]
    pub(crate) fn first_word(&self, var: u32) -> usize {
        self.starts[var as usize] as usize
    }

    #[inline(always)]
    pub(crate) fn word(&self, word: usize) -> u64 {
        self.words[word]
    }

    #[inline(always)]
    pub(crate) fn of(&self, var: u32) -> &[u64] {
        &self.words[self.span(var)]
    }

    /// The values that a variable has left. An interval has 64 at most here: see `count`.
    #[inline(always)]
    pub(crate) fn size(&self, var: u32) -> u32 {
        self.of(var).iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(crate) fn has(&self, var: u32, slot: u32) -> bool {
        self.of(var)[slot as usize / 64] >> (slot % 64) & 1 != 0
    }

    /// Whether the variable has more than one value left.
    #[inline(always)]
    pub(crate) fn is_open(&self, var: u32) -> bool {
        match *self.of(var) {
            [word] => word & word.wrapping_sub(1) != 0,
            _ => self.size(var) > 1,
        }
    }

    #[inline(always)]
    pub(crate) fn slots(&self, var: u32) -> impl Iterator<Item = u32> {
        members(self.of(var)).map(|slot| slot as u32)
    }

    /// The variable's first slot from `least` on.
    #[inline(always)]
    pub(crate) fn slot_from(&self, var: u32, least: u32) -> Option<u32> {
        let words = (0..).zip(self.of(var)).skip(least as usize / 64);
        let mut rest = words
            .map(|(index, &word)| (index, word & u64::MAX << least.saturating_sub(index * 64)));
        rest.find(|&(_, word)| word != 0).map(|(index, word)| index * 64 + word.trailing_zeros())
    }

    /// The variable's first slot.
    #[inline(always)]
    pub(crate) fn first(&self, var: u32) -> u32 {
        self.slot_from(var, 0).unwrap_or(0)
    }

    /// The variable's last slot.
    #[inline(always)]
    pub(crate) fn last(&self, var: u32) -> u32 {
        let words = self.of(var);
        let last = words.iter().rposition(|&word| word != 0);
        last.map_or(0, |index| index as u32 * 64 + words[index].ilog2())
    }

    /// Changes a word or cell, without waking anything.
    #[inline(always)]
    pub(crate) fn set(&mut self, word: usize, value: u64) {
        self.trail.push((word as u32, std::mem::replace(&mut self.words[word], value)));
    }

    /// Changes a word of a domain to a smaller set, and wakes the variable's constraints.
    #[inline(always)]
    pub(crate) fn narrow(&mut self, word: usize, value: u64) {
        self.set(word, value);
        self.singles[self.single_count] = word as u32;
        self.single_count += usize::from(value.is_power_of_two());
        let mut wake = self.wakes[word];
        loop {
            let pending = &mut self.pending[wake.block as usize];
            if *pending == 0 && wake.mask != 0 {
                self.blocks.push_back(wake.block);
            }
            *pending |= wake.mask;
            if wake.next == 0 {
                break;
            }
            wake = self.more_wakes[wake.next as usize];
        }
    }

    /// Keeps the slots that `mask` has for each word of a domain. Returns false if none is left.
    #[inline(always)]
    pub(crate) fn keep(&mut self, var: u32, mask: impl Fn(usize) -> u64) -> bool {
        let mut any = 0;
        for (index, word) in self.span(var).enumerate() {
            let kept = self.words[word] & mask(index);
            if kept != self.words[word] {
                self.narrow(word, kept);
            }
            any |= kept;
        }
        any != 0
    }

    /// Keeps the slots inside a range, or those outside it. Returns false if none is left.
    #[inline(always)]
    pub(crate) fn keep_range(&mut self, var: u32, slots: Range<u32>, inside: bool) -> bool {
        let flip = if inside { 0 } else { u64::MAX };
        self.keep(var, |index| range_word(&slots, index) ^ flip)
    }

    /// The next word that was narrowed to one bit.
    #[inline(always)]
    pub(crate) fn next_single(&mut self) -> Option<usize> {
        self.single_count = self.single_count.checked_sub(1)?;
        Some(self.singles[self.single_count] as usize)
    }

    /// The next pending constraint, round robin from `last`. It stays pending until
    /// [`settle`](Self::settle), so that its own changes do not wake it.
    #[inline(always)]
    pub(crate) fn next_pending(&mut self, last: usize) -> Option<usize> {
        loop {
            let block = *self.blocks.front()? as usize;
            let pending = self.pending[block];
            if pending != 0 {
                let turn = pending.rotate_right(last as u32 % 64).trailing_zeros() as usize;
                return Some(block * 64 + (last + turn) % 64);
            }
            self.blocks.pop_front();
        }
    }

    #[inline(always)]
    pub(crate) fn settle(&mut self, constraint: usize) {
        self.pending[constraint / 64] &= !(1 << (constraint % 64));
    }

    /// Settles the constraints that have a bit, and drops the words that were narrowed to one.
    #[inline]
    pub(crate) fn settle_all(&mut self, constraints: &[u64]) {
        for (pending, settled) in self.pending.iter_mut().zip(constraints) {
            *pending &= !settled;
        }
        self.single_count = 0;
    }

    /// Makes each of so many constraints pending.
    pub(crate) fn wake_all(&mut self, constraints: usize) {
        self.blocks.clear();
        for (block, pending) in self.pending.iter_mut().enumerate() {
            *pending = range_word(&(0..constraints as u32), block);
            self.blocks.push_back(block as u32);
        }
    }

    /// A point to come back to, at which nothing may be pending.
    #[inline(always)]
    pub(crate) fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The word or cell that was changed at a mark, and what it had before.
    #[inline(always)]
    pub(crate) fn change(&self, mark: usize) -> (usize, u64) {
        (self.trail[mark].0 as usize, self.trail[mark].1)
    }

    #[inline]
    pub(crate) fn undo(&mut self, mark: usize) {
        for (word, value) in self.trail.drain(mark..).rev() {
            self.words[word as usize] = value;
        }
        self.single_count = 0;
        while let Some(block) = self.blocks.pop_front() {
            self.pending[block as usize] = 0;
        }
    }
}
