//! A growable array that counts against a memory limit and fails instead of aborting.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use super::region::{HUGE_PAGE, Region};
use super::{Charge, Memory};
use crate::error::{Error, Result};
use crate::team::Team;

/// Like a `Vec` of items that need no drop, but charged to a [`Memory`].
#[derive(Debug)]
pub struct Buffer<T> {
    /// Room for `capacity` items, of which the first `len` are initialised.
    region: Region,
    len: usize,
    capacity: usize,
    charge: Charge,
    items: PhantomData<T>,
}

impl<T> Buffer<T> {
    /// An empty buffer, which holds no memory yet.
    pub fn new(memory: &Memory) -> Self {
        const { assert!(!std::mem::needs_drop::<T>()) };
        let (region, charge) = (Region::empty::<T>(), memory.charge());
        Self { region, len: 0, capacity: 0, charge, items: PhantomData }
    }

    /// The account that the buffer draws on.
    pub fn memory(&self) -> &Memory {
        self.charge.memory()
    }

    /// Makes room for `more` items past the present ones.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        if more <= self.capacity - self.len { Ok(()) } else { self.grow(more) }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<()> {
        // A mapped region grows without a copy, so small steps cost little and waste little.
        let is_small = self.charge.bytes() < HUGE_PAGE;
        let step = if is_small { self.capacity.max(8) } else { self.capacity / 8 };
        let needed = self.len.saturating_add(more);
        self.set_capacity(needed.max(self.capacity + step)).or_else(|_| self.set_capacity(needed))
    }

    fn set_capacity(&mut self, capacity: usize) -> Result<()> {
        let size = size_of::<T>().max(1);
        let exact = capacity.checked_mul(size).ok_or(Error::OutOfMemory)?;
        let page = if exact > HUGE_PAGE / 2 { HUGE_PAGE } else { 1 };
        let bytes = exact.checked_next_multiple_of(page).ok_or(Error::OutOfMemory)?;
        let before = self.charge.bytes();
        if bytes != before {
            self.charge.set(bytes)?;
            if self.region.resize(bytes, self.len * size).is_none() {
                self.charge.force(before);
                return Err(Error::OutOfMemory);
            }
            self.capacity = bytes / size;
        }
        Ok(())
    }

    /// Appends an item.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<()> {
        if self.len == self.capacity {
            self.grow(1)?;
        }
        let len = self.len;
        // SAFETY: `len` is below the capacity, and the region is aligned for `T`.
        unsafe { self.region.start().cast::<T>().add(len).write(item) };
        self.len = len + 1;
        Ok(())
    }

    /// Appends items.
    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        let more = items.len();
        self.reserve(more)?;
        let (start, mut len) = (self.region.start().cast::<T>(), self.len);
        for item in items.take(more) {
            // SAFETY: there is room for `more` items, and `take` holds the iterator to that.
            unsafe { start.add(len).write(item) };
            len += 1;
        }
        self.len = len;
        Ok(())
    }

    /// Appends default items until there are at least `len`.
    #[inline]
    pub fn grow_to(&mut self, len: usize) -> Result<()>
    where
        T: Default,
    {
        self.extend((self.len..len).map(|_| T::default()))
    }

    /// Like [`grow_to`](Self::grow_to), and a little further, with a page for each thread at a time.
    /// The system clears a page when it is first written, which would otherwise hold up the others.
    pub fn grow_together(&mut self, len: usize, team: &Team) -> Result<()>
    where
        T: Default + Send,
    {
        let page = HUGE_PAGE / size_of::<T>().max(1);
        let more = len.saturating_sub(self.len).next_multiple_of(page * team.size());
        if team.size() == 1 || len < 4 * page * team.size() || self.reserve(more).is_err() {
            return self.grow_to(len);
        }
        let start = self.region.start().cast::<MaybeUninit<T>>();
        // SAFETY: there is room for `more` items past the present ones, and nothing else refers to it.
        let room = unsafe { std::slice::from_raw_parts_mut(start.add(self.len), more) };
        team.run(more > 0, room.chunks_mut(page), |items| {
            for item in items.iter_mut() {
                _ = item.write(T::default());
            }
            Ok(())
        })?;
        self.len += more;
        Ok(())
    }

    /// Replaces the contents by `len` default items.
    #[inline]
    pub fn reset(&mut self, len: usize) -> Result<()>
    where
        T: Default,
    {
        self.clear();
        self.grow_to(len)
    }

    /// Removes and returns the last item.
    pub fn pop(&mut self) -> Option<T>
    where
        T: Copy,
    {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    /// Keeps the first `len` items, and the memory.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Removes every item, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Gives memory back if the unused room is more than `spare` bytes.
    #[inline]
    pub fn release(&mut self, spare: usize) {
        if (self.capacity - self.len) * size_of::<T>() > spare {
            // A buffer that cannot shrink is still whole, so failure is harmless.
            let _ = self.set_capacity(self.len + spare / 2 / size_of::<T>());
        }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` items are initialised, and the region is aligned for `T`.
        unsafe { std::slice::from_raw_parts(self.region.start().cast(), self.len) }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes this the only reference.
        unsafe { std::slice::from_raw_parts_mut(self.region.start().cast(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contents_survive_growing_and_shrinking_across_the_mapping_size() {
        let memory = Memory::new(usize::MAX);
        let mut buffer = Buffer::new(&memory);
        for i in 0..1_000_000u64 {
            buffer.push(i).unwrap();
        }
        for len in [1_000_000, 300_000, 100, 0] {
            buffer.truncate(len);
            buffer.release(0);
            assert!(buffer.iter().copied().eq(0..len as u64));
        }
        assert_eq!(memory.used(), 0);
    }

    #[test]
    fn a_refused_reserve_changes_nothing() {
        let memory = Memory::new(1000);
        let mut buffer = Buffer::new(&memory);
        buffer.extend(0..100u32).unwrap();
        assert_eq!(buffer.reserve(1000), Err(Error::MemoryLimit { limit: 1000 }));
        assert!(buffer.reserve(usize::MAX).is_err());
        assert_eq!((buffer.len(), memory.used()), (100, 400));
    }
}
