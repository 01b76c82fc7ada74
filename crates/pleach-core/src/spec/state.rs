//! What a spec may use as its state, and how the builder keeps it between levels.
#![allow(unsafe_code)]

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use pleach_base::{ArenaWords, Result, WordArena, hash_of};

/// The state of a [`Spec`](crate::Spec): any `Copy + Eq + Hash` value, or [`Words`].
///
/// Equal states are merged, so the fewer distinct states mean the same, the faster the build.
pub trait State: Keep + Clone + Eq + Hash + Send + Sync {}

impl<T: Keep + Clone + Eq + Hash + Send + Sync> State for T {}

/// The bytes that a clone of a state takes.
pub fn state_bytes<S: State>(state: &S) -> usize {
    size_of::<S>() + state.heap_bytes()
}

/// Turns a state into a flat value that waits in a queue, and back. Not nameable by users.
pub trait Keep {
    /// The form that waits.
    type Kept: Copy + Eq + Hash + Send + Sync;

    /// [`keep`](Self::keep), if that needs no arena.
    const FLAT: Option<fn(&Self) -> Self::Kept> = None;

    /// # Safety
    /// The result must not be used after `arena` is reset or dropped.
    unsafe fn keep(&self, arena: &mut WordArena) -> Result<Self::Kept>;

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
    unsafe fn keep(&self, _: &mut WordArena) -> Result<T> {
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
#[derive(Clone, Copy)]
pub struct KeptWords {
    hash: u64,
    words: ArenaWords,
}

impl Eq for KeptWords {}

impl PartialEq for KeptWords {
    /// A new state is compared with itself. A loop beats `memcmp`, above all on no words.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (words, others) = (self.words.get(), other.words.get());
        self.hash == other.hash && (std::ptr::eq(words, others) || words.iter().eq(others))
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
    unsafe fn keep(&self, arena: &mut WordArena) -> Result<KeptWords> {
        // SAFETY: the caller's promise is the one that `copy` asks for.
        Ok(KeptWords { hash: hash_of(&self.0[..]), words: unsafe { arena.copy(self)? } })
    }

    #[inline]
    fn restore(&mut self, kept: &KeptWords) {
        self.0.clear();
        self.0.extend_from_slice(kept.words.get());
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
    unsafe fn keep(&self, arena: &mut WordArena) -> Result<Self::Kept> {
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
    unsafe fn keep(&self, _: &mut WordArena) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn restore(&mut self, _: &()) {}
}
