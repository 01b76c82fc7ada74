//! Results by subproblem. A key is any number of words, and is compared whole.

use crate::{Buffer, Charge, Error, Memory, Result, hash_of};
use hashbrown::HashTable;

/// A key that is stored, and waits for its result.
#[derive(Clone, Copy, Default)]
pub struct Ticket {
    hash: u32,
    /// Its place in `keys`, where its length comes first.
    place: u32,
}

impl Ticket {
    #[inline]
    fn new(key: &[u64], hash: u64, keys: &mut Buffer<u64>) -> Result<Self> {
        let place = u32::try_from(keys.len())
            .map_err(|_| Error::too_large("words of subproblems", u32::MAX.into()))?;
        keys.push(key.len() as u64)?;
        keys.extend(key.iter().copied())?;
        Ok(Self { hash: hash as u32, place })
    }

    #[inline]
    fn is_for(self, key: &[u64], hash: u64, keys: &[u64]) -> bool {
        let stored = &keys[self.place as usize..];
        self.hash == hash as u32 && stored[0] == key.len() as u64 && stored[1..=key.len()] == *key
    }

    /// The table takes its bucket from the low bits of a hash and its tag from the high ones.
    fn hash(self) -> u64 {
        u64::from(self.hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// A result for each key.
pub struct Memo<V> {
    keys: Buffer<u64>,
    table: HashTable<(Ticket, V)>,
    table_charge: Charge,
    value_charge: Charge,
}

impl<V> Memo<V> {
    /// An empty memo.
    pub fn new(memory: &Memory) -> Self {
        let (table_charge, value_charge) = (memory.charge(), memory.charge());
        Self { keys: Buffer::new(memory), table: HashTable::new(), table_charge, value_charge }
    }

    /// The bytes that it has taken.
    pub fn bytes(&self) -> usize {
        8 * self.keys.len() + self.table_charge.bytes() + self.value_charge.bytes()
    }

    /// The result for `key`, whose [`hash_of`] is given.
    #[inline]
    pub fn get(&self, key: &[u64], hash: u64) -> Option<&V> {
        let ticket = Ticket { hash: hash as u32, place: 0 };
        let entry = self.table.find(ticket.hash(), |entry| entry.0.is_for(key, hash, &self.keys));
        entry.map(|entry| &entry.1)
    }

    /// Stores a key that is not there yet.
    #[inline]
    pub fn book(&mut self, key: &[u64], hash: u64) -> Result<Ticket> {
        Ticket::new(key, hash, &mut self.keys)
    }

    /// The result for `key`, or a ticket to hand it in with.
    #[inline]
    pub fn find(&mut self, key: &[u64]) -> Result<Result<&V, Ticket>> {
        let hash = hash_of(key);
        let probe = Ticket { hash: hash as u32, place: 0 }.hash();
        match self.table.find(probe, |entry| entry.0.is_for(key, hash, &self.keys)) {
            Some((_, value)) => Ok(Ok(value)),
            None => Ticket::new(key, hash, &mut self.keys).map(Err),
        }
    }

    /// Stores a result that has allocated `heap_bytes`.
    #[inline]
    pub fn insert(&mut self, ticket: Ticket, value: V, heap_bytes: usize) -> Result<()> {
        if self.table.len() == self.table.capacity() {
            self.table_charge.set(3 * self.table.allocation_size())?;
            self.table.try_reserve(1, |entry| entry.0.hash()).map_err(|_| Error::OutOfMemory)?;
            self.table_charge.force(self.table.allocation_size());
        }
        self.value_charge.add(heap_bytes)?;
        self.table.insert_unique(ticket.hash(), (ticket, value), |entry| entry.0.hash());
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
