//! The keys that a search met lately. A newer key pushes out an older one.

/// The slots for each state that should be remembered.
const SLOTS_PER_STATE: usize = 2;

/// A slot has half of a key, and a note that is not 0.
#[derive(Debug, Default)]
pub(super) struct Seen {
    slots: Vec<(u32, u32)>,
}

/// A key's slot, and the half of it that is kept there.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    slot: u32,
    tag: u32,
}

impl Seen {
    pub(super) const BYTES_PER_STATE: usize = 2 * SLOTS_PER_STATE * size_of::<(u32, u32)>();

    /// Makes room for `states`. Growing forgets everything.
    pub(super) fn fit(&mut self, states: usize) {
        let slots = (states * SLOTS_PER_STATE).max(1 << 13);
        if slots > self.slots.len() {
            self.slots = vec![(0, 0); slots + slots / 4];
        }
    }

    /// Where `key` belongs. This also loads that slot, so that the cache misses of a run of calls
    /// overlap.
    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Spot {
        let mixed = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = pleach_base::scale((mixed >> 32) as u32, self.slots.len());
        std::hint::black_box(self.slots[slot].0);
        Spot { slot: slot as u32, tag: mixed as u32 }
    }

    /// The note on a key, which is 0 if it is new.
    #[inline(always)]
    pub(super) fn note(&mut self, spot: Spot) -> &mut u32 {
        let (tag, note) = &mut self.slots[spot.slot as usize];
        *note = std::hint::select_unpredictable(*tag == spot.tag, *note, 0);
        *tag = spot.tag;
        note
    }
}
