//! Hashing. This is the only module that names `fxhash`.
//!
//! That crate is no longer maintained (RUSTSEC-2025-0057), and the low bits of its hashes are
//! weak, so every hash is mixed before a table masks it. Hashes only choose where to look: keys
//! are always compared whole.

use std::hash::{BuildHasherDefault, Hash, Hasher};

/// A hash map on the engine's hasher.
pub type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<Mixer>>;

/// A hash set on the engine's hasher.
pub type Set<K> = hashbrown::HashSet<K, BuildHasherDefault<Mixer>>;

/// Fx hashing with a last step that lets every input bit reach every output bit.
#[derive(Clone, Debug, Default)]
pub struct Mixer(fxhash::FxHasher64);

/// Multiplies by 2^64 divided by the golden ratio, and folds the two halves of the product.
#[inline]
pub fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Hasher for Mixer {
    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0.finish())
    }

    /// Mixes each word first: in plain Fx, the top bits of one word of a bitset cancel the low
    /// bits of the next.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        for word in words {
            self.0.write_u64(mix(u64::from_le_bytes(*word)));
        }
        self.0.write(rest);
    }

    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.0.write_u8(value);
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.0.write_u32(value);
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0.write_u64(value);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.0.write_usize(value);
    }
}

/// The mixed hash of a value.
#[inline]
pub fn hash_of<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = Mixer::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The top half of a value's plain Fx hash, which is sound as it is and quicker to get.
#[inline]
pub fn high_hash<T: Hash>(value: &T) -> u32 {
    let mut hasher = Mixer::default();
    value.hash(&mut hasher);
    (hasher.0.finish() >> 32) as u32
}

/// Scales a hash to `0..buckets` without a division, keeping the order of hashes.
#[inline]
pub fn scale(hash: u32, buckets: usize) -> usize {
    ((u64::from(hash) * buckets as u64) >> 32) as usize
}
