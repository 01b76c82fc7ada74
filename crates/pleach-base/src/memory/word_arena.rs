//! Runs of words that are made one by one and freed all at once.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::{Mutex, PoisonError};

use bumpalo::Bump;

use super::{Charge, Memory};
use crate::error::{Error, Result};

/// About the most words that an arena takes from its bump at a time.
const MAX_STRETCH: usize = 512;

/// Words in a [`WordArena`]. No reference to them outlives this handle, and the caller of
/// [`WordArena::copy`] answers for the handle.
#[derive(Clone, Copy)]
pub struct ArenaWords(NonNull<[u64]>);

// SAFETY: this is a shared slice of words in all but its lifetime.
unsafe impl Send for ArenaWords {}
// SAFETY: as above.
unsafe impl Sync for ArenaWords {}

impl ArenaWords {
    const EMPTY: Self = Self(NonNull::slice_from_raw_parts(NonNull::dangling(), 0));

    /// The words.
    #[inline(always)]
    pub fn get(&self) -> &[u64] {
        // SAFETY: only `copy` gives out a handle, to words that are never written again, and its
        // caller has promised not to use it once they are freed.
        unsafe { self.0.as_ref() }
    }
}

/// A bump allocator of words, charged to a [`Memory`].
pub struct WordArena {
    /// The mutex is never locked: it lets threads share what sits beside the arena.
    bump: Mutex<Bump>,
    /// What is left of the last stretch that was taken from the bump.
    free: ArenaWords,
    charge: Charge,
}

impl WordArena {
    /// An empty arena, which holds no memory yet.
    pub fn new(memory: &Memory) -> Self {
        Self { bump: Mutex::default(), free: ArenaWords::EMPTY, charge: memory.charge() }
    }

    /// Adds a copy of `words`.
    ///
    /// # Safety
    /// The result must not be used after the arena is reset or dropped.
    #[inline(always)]
    pub unsafe fn copy(&mut self, words: &[u64]) -> Result<ArenaWords> {
        if words.len() > self.free.0.len() {
            self.refill(words.len())?;
        }
        // SAFETY: a bump's chunks do not move, and `reset` empties `free` before it frees them. No
        // handle that was given out covers a free word.
        let (copy, rest) = unsafe { self.free.0.as_mut() }.split_at_mut(words.len());
        // Most counts and states are this short, and a call would cost more than the copy.
        match (&mut *copy, words) {
            ([to], [from]) => *to = *from,
            ([low, high], &[a, b]) => (*low, *high) = (a, b),
            _ => copy.copy_from_slice(words),
        }
        self.free = ArenaWords(rest.into());
        Ok(ArenaWords(copy.into()))
    }

    #[cold]
    fn refill(&mut self, words: usize) -> Result<()> {
        let bump = self.bump.get_mut().unwrap_or_else(PoisonError::into_inner);
        let copies = (bump.allocated_bytes() / 64 / words).clamp(1, MAX_STRETCH.div_ceil(words));
        let stretch = bump.try_alloc_slice_fill_copy(words * copies, 0u64);
        self.free = ArenaWords(stretch.map_err(|_| Error::OutOfMemory)?.into());
        self.charge.set(bump.allocated_bytes())
    }

    /// Forgets every word. The largest chunk stays for reuse if `keep_bytes` allows.
    #[inline]
    pub fn reset(&mut self, keep_bytes: usize) {
        let bump = self.bump.get_mut().unwrap_or_else(PoisonError::into_inner);
        if bump.allocated_bytes() > 0 {
            self.free = ArenaWords::EMPTY;
            bump.reset();
            if bump.allocated_bytes() > keep_bytes {
                *bump = Bump::new();
            }
            self.charge.force(bump.allocated_bytes());
        }
    }
}
