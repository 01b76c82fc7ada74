//! Results by subproblem. A key is any number of words, and is compared whole.
//!
//! The results are kept as words too. To free millions of big integers one by one would take seconds, which no time limit could stop.

use std::marker::PhantomData;

use hashbrown::HashTable;

use crate::{Buffer, Charge, Error, Memory, Packed, Result, hash_of};

/// The place of the next word.
#[inline]
fn end_of(words: &[u64]) -> Result<u32> {
    u32::try_from(words.len())
        .map_err(|_| Error::too_large("words of subproblems", u32::MAX.into()))
}

/// A key that is stored, and waits for its result.
#[derive(Clone, Copy, Default)]
pub struct Ticket {
    hash: u32,
    /// Its place among the words, where its length comes first.
    place: u32,
}

impl Ticket {
    #[inline]
    fn is_for(self, key: &[u64], hash: u64, words: &[u64]) -> bool {
        let stored = &words[self.place as usize..];
        self.hash == hash as u32 && stored[0] == key.len() as u64 && stored[1..=key.len()] == *key
    }

    /// The table takes its bucket from the low bits of a hash and its tag from the high ones.
    fn hash(self) -> u64 {
        u64::from(self.hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// A key, and the places at which its result starts and ends.
type Entry = (Ticket, [u32; 2]);

/// A result for each key.
pub struct Memo<V> {
    words: Buffer<u64>,
    table: HashTable<Entry>,
    table_charge: Charge,
    results: PhantomData<V>,
}

impl<V: Packed> Memo<V> {
    /// An empty memo.
    pub fn new(memory: &Memory) -> Self {
        let (words, table_charge) = (Buffer::new(memory), memory.charge());
        Self { words, table: HashTable::new(), table_charge, results: PhantomData }
    }

    /// The bytes that it has taken.
    pub fn bytes(&self) -> usize {
        8 * self.words.len() + self.table_charge.bytes()
    }

    /// The result for `key`, whose [`hash_of`] is given.
    #[inline]
    pub fn get(&self, key: &[u64], hash: u64) -> Option<V> {
        let probe = Ticket { hash: hash as u32, place: 0 }.hash();
        let &(_, [start, end]) =
            self.table.find(probe, |entry| entry.0.is_for(key, hash, &self.words))?;
        Some(V::unpack(&self.words[start as usize..end as usize]))
    }

    /// Stores a key that is not there yet.
    #[inline]
    pub fn book(&mut self, key: &[u64], hash: u64) -> Result<Ticket> {
        let place = end_of(&self.words)?;
        self.words.push(key.len() as u64)?;
        self.words.extend(key.iter().copied())?;
        Ok(Ticket { hash: hash as u32, place })
    }

    /// The result for `key`, or a ticket to hand it in with.
    #[inline]
    pub fn find(&mut self, key: &[u64]) -> Result<Result<V, Ticket>> {
        let hash = hash_of(key);
        match self.get(key, hash) {
            Some(value) => Ok(Ok(value)),
            None => self.book(key, hash).map(Err),
        }
    }

    /// Stores a result.
    #[inline]
    pub fn insert(&mut self, ticket: Ticket, value: &V) -> Result<()> {
        if self.table.len() == self.table.capacity() {
            self.table_charge.set(3 * self.table.allocation_size())?;
            self.table.try_reserve(1, |entry| entry.0.hash()).map_err(|_| Error::OutOfMemory)?;
            self.table_charge.force(self.table.allocation_size());
        }
        let start = end_of(&self.words)?;
        value.pack(&mut self.words)?;
        let entry = (ticket, [start, end_of(&self.words)?]);
        self.table.insert_unique(ticket.hash(), entry, |entry| entry.0.hash());
        Ok(())
    }
}

/// Packs numbers of any width into the words of a key.
#[derive(Default)]
pub struct Key {
    /// The key so far.
    pub words: Vec<u64>,
    /// The bits that are still free in the last word.
    room: u32,
}

impl Key {
    /// Starts a new key.
    pub fn clear(&mut self) {
        self.words.clear();
        self.room = 0;
    }

    /// Appends a number that fits in `bits` bits.
    #[inline]
    pub fn push(&mut self, number: u64, bits: u32) {
        if let Some(last) = self.words.last_mut() {
            *last |= number.unbounded_shl(64 - self.room);
        }
        if bits > self.room {
            self.words.push(number >> self.room);
            self.room += 64;
        }
        self.room -= bits;
    }

    /// Appends an increasing list in a form that tells where it ends: as a bitset if that is short.
    #[inline]
    pub fn push_set(&mut self, members: &[u32]) {
        let (first, last) = (members.first().map_or(0, |&m| m), members.last().map_or(0, |&m| m));
        let is_dense = ((last - first) as usize) < 32 * members.len();
        self.push(u64::from(first) << 32 | (members.len() as u64) << 1 | u64::from(is_dense), 64);
        if !is_dense {
            for &member in members {
                self.push(member.into(), 32);
            }
            return;
        }
        let (mut base, mut word) = (first, 0);
        for &member in members {
            while member - base >= 64 {
                self.push(std::mem::take(&mut word), 64);
                base += 64;
            }
            word |= 1 << (member - base);
        }
        self.push(word, last - base + 1);
    }
}
