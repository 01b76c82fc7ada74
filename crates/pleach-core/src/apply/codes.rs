//! The codes that tell operations apart in the caches.

/// The first code of each group of operations. The binary operators come first, from 0.
pub(super) const FAMILIES: u32 = 16;
pub(super) const CARE: u32 = 28;
pub(super) const EMPTINESS: u32 = 32;
pub(super) const ARITHMETIC: u32 = 48;

/// The operations above have so many codes in all, and so has each list of variables after them.
pub(super) const LAYOUT_CODES: u32 = 64;

/// The codes of so many lists fit in a key. After those, they are used again.
pub(super) const LAYOUTS: u64 = (1 << 31) / LAYOUT_CODES as u64 - 1;

/// The operations on a list, counted from its first code.
pub(super) const EXISTS: u32 = 0;
pub(super) const FORALL: u32 = 1;
pub(super) const IMAGE: u32 = 2;
pub(super) const PREIMAGE: u32 = 3;
pub(super) const ELIMINATION: u32 = 4;
