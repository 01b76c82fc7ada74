//! Memory that is counted against a manager's limit.

mod buffer;
mod region;
mod system;
mod word_arena;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use buffer::Buffer;
pub use region::{prefetch, prefetch_at};
pub use system::{default_memory_limit, spare_memory};
pub use word_arena::{ArenaWords, WordArena};

use crate::error::{Error, Result};

#[derive(Debug)]
struct Account {
    limit: usize,
    used: AtomicUsize,
    peak: AtomicUsize,
    /// Bytes that were given back since the allocator was last trimmed. It may still hold them.
    freed: AtomicUsize,
}

/// A manager's memory account. Clones draw on the same account.
#[derive(Clone, Debug)]
pub struct Memory(Arc<Account>);

impl Memory {
    /// An empty account that refuses to go past `limit` bytes.
    pub(crate) fn new(limit: usize) -> Self {
        Self(Arc::new(Account { limit, used: 0.into(), peak: 0.into(), freed: 0.into() }))
    }

    /// The most bytes that may be in use.
    pub fn limit(&self) -> usize {
        self.0.limit
    }

    /// The bytes in use.
    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    /// The bytes that may still be taken.
    pub fn available(&self) -> usize {
        self.limit().saturating_sub(self.used())
    }

    /// The most bytes that were in use at once.
    pub fn peak(&self) -> usize {
        self.0.peak.load(Relaxed)
    }

    /// The error of a job that needs more than the limit.
    #[doc(hidden)]
    pub fn exceeded(&self) -> Error {
        Error::MemoryLimit { limit: self.limit() }
    }

    /// Hands the memory of small buffers that have been freed back to the system, so that large ones can have it.
    #[doc(hidden)]
    pub fn trim() {
        region::trim_allocator();
    }

    /// A charge of no bytes, to be raised later.
    pub fn charge(&self) -> Charge {
        Charge { memory: self.clone(), bytes: 0 }
    }

    /// Takes `bytes` from the account until the result is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Charge> {
        let mut charge = self.charge();
        charge.set(bytes)?;
        Ok(charge)
    }
}

/// Bytes that one structure has taken from an account. Dropping it gives them back.
#[derive(Debug)]
pub struct Charge {
    memory: Memory,
    bytes: usize,
}

impl Charge {
    /// The account that this charge draws on.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The bytes taken.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Raises or lowers the charge to `bytes`. It stays as it was if that would pass the limit.
    #[inline]
    pub fn set(&mut self, bytes: usize) -> Result<()> {
        if bytes == self.bytes { Ok(()) } else { self.set_within(bytes, self.memory.limit()) }
    }

    /// Raises the charge by `bytes`.
    pub fn add(&mut self, bytes: usize) -> Result<()> {
        self.set(self.bytes.saturating_add(bytes))
    }

    /// Records memory that is already held, even past the limit.
    #[doc(hidden)]
    pub fn force(&mut self, bytes: usize) {
        let _never_refused = self.set_within(bytes, usize::MAX);
    }

    fn set_within(&mut self, bytes: usize, limit: usize) -> Result<()> {
        let account = &*self.memory.0;
        if bytes < self.bytes {
            account.used.fetch_sub(self.bytes - bytes, Relaxed);
            account.freed.fetch_add(self.bytes - bytes, Relaxed);
        } else if bytes > self.bytes {
            let more = bytes - self.bytes;
            let raise = |used: usize| used.checked_add(more).filter(|&total| total <= limit);
            let before = account.used.fetch_update(Relaxed, Relaxed, raise);
            let before = before.map_err(|_| Error::MemoryLimit { limit })?;
            account.peak.fetch_max(before + more, Relaxed);
            let (freed, room) =
                (account.freed.load(Relaxed), account.limit.saturating_sub(before + more));
            if freed > room.max(account.limit / 16) {
                account.freed.store(0, Relaxed);
                region::trim_allocator();
            }
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.force(0);
    }
}
