//! What a spec may use as its state, and how the builder keeps it between levels.
#![allow(unsafe_code)]

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use bumpalo::Bump;

use crate::error::{Error, Result};
use crate::hash::hash_of;
use crate::memory::{Charge, Memory};

/// The state of a [`Spec`](crate::Spec): any `Copy + Eq + Hash` value, or [`Words`].
///
/// Equal states are merged, so the fewer distinct states mean the same, the faster the build.
pub trait State: Keep + Clone + Eq + Hash + Send + Sync {}

impl<T: Keep + Clone + Eq + Hash + Send + Sync> State for T {}

/// Turns a state into a flat value that waits in a queue, and back. Not nameable by users.
pub trait Keep {
    /// The form that waits.
    type Kept: Copy + Eq + Hash + Send + Sync;

    /// [`keep`](Self::keep), if that needs no arena.
    const FLAT: Option<fn(&Self) -> Self::Kept> = None;

    /// # Safety
    /// The result must not be used after `arena` is reset or dropped.
    unsafe fn keep(&self, arena: &mut StateArena) -> Result<Self::Kept>;

    /// Becomes the state that was kept, reusing any allocation.
    fn restore(&mut self, kept: &Self::Kept);

    /// The bytes that a clone of the state allocates.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl<T: Copy + Eq + Hash + Send + Sync> Keep for T {
    type Kept = T;

    const FLAT: Option<fn(&T) -> T> = Some(|state| *state);

    #[inline(always)]
    unsafe fn keep(&self, _: &mut StateArena) -> Result<T> {
        Ok(*self)
    }

    #[inline(always)]
    fn restore(&mut self, kept: &T) {
        *self = *kept;
    }
}

/// A state of any size: a vector of words, which the spec may read, change and resize.
///
/// The builder reuses one vector for every step and keeps waiting states in an arena for each
/// level, so no step allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words(Vec<u64>);

impl From<Vec<u64>> for Words {
    fn from(words: Vec<u64>) -> Self {
        Self(words)
    }
}

impl Deref for Words {
    type Target = Vec<u64>;

    #[inline]
    fn deref(&self) -> &Vec<u64> {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u64> {
        &mut self.0
    }
}

/// [`Words`] in a level's arena. The hash comes first, so that most comparisons end there.
#[derive(Clone, Copy, Eq)]
pub struct KeptWords {
    hash: u64,
    words: &'static [u64],
}

impl PartialEq for KeptWords {
    /// A new state is compared with itself. A loop beats `memcmp`, above all on no words.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (std::ptr::eq(self.words, other.words) || self.words.iter().eq(other.words))
    }
}

impl Hash for KeptWords {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

impl Keep for Words {
    type Kept = KeptWords;

    #[inline]
    unsafe fn keep(&self, arena: &mut StateArena) -> Result<KeptWords> {
        // SAFETY: the caller's promise is the one that `copy` asks for.
        Ok(KeptWords { hash: hash_of(&self.0[..]), words: unsafe { arena.copy(self)? } })
    }

    #[inline]
    fn restore(&mut self, kept: &KeptWords) {
        self.0.clear();
        self.0.extend_from_slice(kept.words);
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

/// Two states side by side, either of which may be [`Words`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Both<A, B>(pub A, pub B);

impl<A: Keep, B: Keep> Keep for Both<A, B> {
    type Kept = (A::Kept, B::Kept);

    #[inline]
    unsafe fn keep(&self, arena: &mut StateArena) -> Result<Self::Kept> {
        // SAFETY: the caller's promise covers both halves.
        unsafe { Ok((self.0.keep(arena)?, self.1.keep(arena)?)) }
    }

    #[inline]
    fn restore(&mut self, kept: &Self::Kept) {
        self.0.restore(&kept.0);
        self.1.restore(&kept.1);
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes() + self.1.heap_bytes()
    }
}

/// Working space that rides along with a state without being part of it. Each thread has its own.
#[derive(Clone, Debug, Default)]
pub struct Scratch<T>(pub T);

impl<T> PartialEq for Scratch<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Scratch<T> {}

impl<T> Hash for Scratch<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Keep for Scratch<T> {
    type Kept = ();

    #[inline]
    unsafe fn keep(&self, _: &mut StateArena) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn restore(&mut self, _: &()) {}
}

/// About the most words that an arena takes from its bump at a time.
const MAX_STRETCH: usize = 512;

/// The words of the requests that wait for one level.
pub struct StateArena {
    /// The mutex is never locked: it lets threads share the queues that sit beside the arena.
    bump: Mutex<Bump>,
    /// What is left of the last stretch that was taken from the bump.
    free: &'static mut [u64],
    charge: Charge,
}

impl StateArena {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self { bump: Mutex::default(), free: &mut [], charge: memory.charge() }
    }

    /// # Safety
    /// The result must not be used after the arena is reset or dropped.
    #[inline(always)]
    pub(crate) unsafe fn copy(&mut self, words: &[u64]) -> Result<&'static [u64]> {
        if words.len() > self.free.len() {
            self.refill(words.len())?;
        }
        let copy = self.free.split_off_mut(..words.len()).unwrap_or_default();
        // Most counts and states are this short, and a call would cost more than the copy.
        match (&mut *copy, words) {
            ([to], [from]) => *to = *from,
            ([low, high], &[a, b]) => (*low, *high) = (a, b),
            _ => copy.copy_from_slice(words),
        }
        Ok(copy)
    }

    #[cold]
    fn refill(&mut self, words: usize) -> Result<()> {
        let bump = self.bump.get_mut().unwrap_or_else(PoisonError::into_inner);
        let words =
            words * (bump.allocated_bytes() / 64 / words).clamp(1, MAX_STRETCH.div_ceil(words));
        let stretch =
            bump.try_alloc_slice_fill_copy(words, 0u64).map_err(|_| Error::OutOfMemory)?;
        // SAFETY: a bump's chunks do not move, and stay until it is reset or dropped. `reset` empties
        // `free`, and the callers of `copy` keep their parts of it no longer.
        self.free = unsafe { &mut *std::ptr::from_mut::<[u64]>(stretch) };
        self.charge.set(bump.allocated_bytes())
    }

    /// Forgets every word. The largest chunk stays for the next level if `keep_bytes` allows.
    #[inline]
    pub(crate) fn reset(&mut self, keep_bytes: usize) {
        let bump = self.bump.get_mut().unwrap_or_else(PoisonError::into_inner);
        if bump.allocated_bytes() > 0 {
            self.free = &mut [];
            bump.reset();
            if bump.allocated_bytes() > keep_bytes {
                *bump = Bump::new();
            }
            self.charge.force(bump.allocated_bytes());
        }
    }
}
