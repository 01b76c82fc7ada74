//! All-different: within 64 values, fixed cells are dropped, and the rest go to the lattice or to matching. Past that, all are matched.

use std::collections::BTreeMap;
use std::hint::select_unpredictable as select;
use std::sync::Arc;

use pleach_base::{Charge, Span, ones};
use pleach_core::Result;

use super::{Lanes, Scratch, lattice, matching};
use crate::domains::Domains;
use crate::lists::sorted_set;
use crate::slots::Slots;

/// A variable that has slots, plus a constant.
#[derive(Clone, Copy)]
pub(crate) struct Shifted<'a> {
    pub(crate) var: u32,
    pub(crate) slots: &'a Slots,
    pub(crate) offset: i128,
}

impl Shifted<'_> {
    fn value(&self, slot: u32) -> i128 {
        i128::from(self.slots.value(slot)) + self.offset
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i128> {
        (0..self.slots.len()).map(|slot| self.value(slot))
    }

    pub(crate) fn hull(&self) -> Span {
        self.slots.hull().plus(Span::of(self.offset))
    }
}

/// For each value, an item for each cell that can take it.
pub(crate) type Takers<T> = BTreeMap<i128, Vec<T>>;

/// How the slots of the cells line up as values.
pub(crate) enum Alignment {
    /// At most 64 cells, whose domains are sets of values in one word after these shifts.
    Shifted(Vec<u32>),
    /// The number of each slot's value, for each cell, and how many values there are.
    Numbered(Vec<Vec<u32>>, usize),
}

impl Alignment {
    /// Cells whose slots are the values.
    pub(crate) fn same(cells: usize) -> Self {
        Self::Shifted(vec![0; cells])
    }

    pub(crate) fn new(terms: &[Shifted<'_>], charge: &mut Charge) -> Result<Self> {
        let least = terms.iter().map(|term| term.hull().least).min().unwrap_or(0);
        let fits = |term: &Shifted<'_>| {
            matches!(term.slots, Slots::Range { .. }) && term.hull().most - least < 64
        };
        if terms.len() <= 64 && terms.iter().all(fits) {
            let shifts = terms.iter().map(|term| (term.hull().least - least) as u32);
            return Ok(Self::Shifted(shifts.collect()));
        }
        let total: usize = terms.iter().map(|term| term.slots.len() as usize).sum();
        charge.add(total * size_of::<u32>())?;
        let _while_sorting = charge.memory().reserve(total * size_of::<i128>())?;
        let values: Vec<i128> = sorted_set(terms.iter().flat_map(Shifted::values).collect());
        charge.add(terms.len() * values.len() / 8)?;
        let number = |value: i128| values.partition_point(|&other| other < value) as u32;
        let numbers = terms.iter().map(|term| term.values().map(number).collect());
        Ok(Self::Numbered(numbers.collect(), values.len()))
    }

    /// The number of the value that a cell's slot stands for.
    pub(crate) fn number(&self, cell: usize, slot: usize) -> u32 {
        match self {
            Self::Shifted(shifts) => shifts[cell] + slot as u32,
            Self::Numbered(numbers, _) => numbers[cell][slot],
        }
    }

    /// Sorts an item for each slot of each cell by the number of its value.
    pub(crate) fn takers<T: Copy>(&self, cells: &[&[T]]) -> Takers<T> {
        let mut takers = Takers::new();
        for (cell, items) in cells.iter().enumerate() {
            for (slot, &item) in items.iter().enumerate() {
                takers.entry(self.number(cell, slot).into()).or_default().push(item);
            }
        }
        takers
    }

    /// Whether a slot means the same value in every cell.
    pub(crate) fn is_uniform(&self) -> bool {
        match self {
            Self::Shifted(shifts) => shifts.iter().all(|&shift| shift == 0),
            Self::Numbered(numbers, _) => numbers.windows(2).all(|pair| pair[0] == pair[1]),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) word: u32,
    pub(super) shift: u32,
}

pub(crate) struct Distinct {
    /// Empty unless the alignment is by shifts.
    pub(super) cells: Vec<Cell>,
    alignment: Arc<Alignment>,
    /// Each cell's value in the last matching, from which the next one starts.
    matched: Vec<u32>,
}

/// The cells that are not fixed. Entries past `count` are stale.
pub(super) struct Open {
    places: [u8; 64],
    domains: [u64; 64],
}

impl Default for Open {
    fn default() -> Self {
        Self { places: [0; 64], domains: [0; 64] }
    }
}

impl Distinct {
    pub(crate) fn new(vars: &[u32], alignment: &Arc<Alignment>, domains: &Domains) -> Self {
        let shifts = if let Alignment::Shifted(shifts) = &**alignment { &shifts[..] } else { &[] };
        let cell = |(&var, &shift)| Cell { word: domains.first_word(var) as u32, shift };
        let cells = vars.iter().zip(shifts).map(cell).collect();
        Self { cells, alignment: Arc::clone(alignment), matched: vec![0; vars.len()] }
    }

    #[inline(always)]
    pub(crate) fn propagate(
        &mut self,
        l: impl Lanes,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        if self.cells.is_empty() {
            return self.by_numbers(vars, domains, scratch);
        }
        let open = &mut scratch.open;
        let (mut count, mut fixed, mut any) = (0, 0u64, 0);
        for (place, cell) in self.cells.iter().enumerate() {
            let domain = domains.word(cell.word as usize) << cell.shift;
            let is_open = domain & domain.wrapping_sub(1) != 0;
            (open.places[count % 64], open.domains[count % 64]) = (place as u8, domain);
            count += usize::from(is_open);
            fixed |= select(is_open, 0, domain);
            any |= domain;
        }
        let free = any & !fixed;
        let values = free.count_ones() as usize;
        if fixed.count_ones() as usize + count != self.cells.len() || values < count {
            false
        } else if count == 0 {
            true
        } else if values <= 4 {
            self.by_lattice::<4>(l, open, count, free, domains)
        } else if values <= lattice::SIZE {
            self.by_lattice::<{ lattice::SIZE }>(l, open, count, free, domains)
        } else {
            self.by_matching(count, free, domains, scratch)
        }
    }

    #[inline(always)]
    fn narrow(&self, place: u8, kept: u64, domains: &mut Domains) {
        let cell = self.cells[place as usize];
        domains.narrow(cell.word as usize, kept >> cell.shift);
    }

    /// Packs the free values together, and pads to `N` cells and values so that no loop's length
    /// depends on the data: first with cells that take any value, then with cells of a new one.
    #[inline(always)]
    fn by_lattice<const N: usize>(
        &self,
        l: impl Lanes,
        open: &Open,
        count: usize,
        free: u64,
        domains: &mut Domains,
    ) -> bool {
        let all = l.pack(free, free);
        let mut packed = [0; N];
        for (cell, packed) in packed.iter_mut().enumerate() {
            let padding = select(all >> cell != 0, all, 1 << cell);
            *packed = select(cell < count, l.pack(open.domains[cell], free), padding);
        }
        let supported = lattice::supports(l, packed);
        let (mut kept, mut changed) = ([0; 8], 0u64);
        for cell in 0..N {
            kept[cell] = l.unpack(supported[cell], free);
            changed |= u64::from(kept[cell] != open.domains[cell]) << cell;
        }
        if supported[0] == 0 {
            return false;
        }
        for cell in ones(changed & ((1 << count) - 1)) {
            self.narrow(open.places[cell as usize % 8], kept[cell as usize % 8], domains);
        }
        true
    }

    #[inline(always)]
    fn by_matching(
        &mut self,
        count: usize,
        free: u64,
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        let Scratch { open, words: kept, guesses, matching, .. } = scratch;
        let (places, before) = (&open.places[..count], &open.domains[..count]);
        kept.clear();
        kept.extend(before.iter().map(|domain| domain & free));
        // Values are lost only to some cells that share as few, and the smallest domain bounds those.
        let smallest = kept.iter().map(|domain| domain.count_ones() as usize).min().unwrap_or(0);
        if smallest < count {
            guesses.clear();
            guesses.extend(places.iter().map(|&place| self.matched[place as usize]));
            if !matching::filter(1, kept, guesses, matching) {
                return false;
            }
            for (&place, value) in places.iter().zip(guesses) {
                self.matched[place as usize] = *value;
            }
        }
        for cell in (0..count).filter(|&cell| kept[cell] != before[cell]) {
            self.narrow(places[cell], kept[cell], domains);
        }
        true
    }

    #[inline(never)]
    pub(super) fn by_numbers(
        &mut self,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        let Alignment::Numbered(numbers, values) = &*self.alignment else { return true };
        let (words, sets) = (values.div_ceil(64), &mut scratch.words);
        sets.clear();
        sets.resize(words * vars.len(), 0);
        for ((&var, numbers), set) in vars.iter().zip(numbers).zip(sets.chunks_mut(words)) {
            for slot in domains.slots(var) {
                let value = numbers[slot as usize] as usize;
                set[value / 64] |= 1 << (value % 64);
            }
        }
        if !matching::filter(words, sets, &mut self.matched, &mut scratch.matching) {
            return false;
        }
        for ((&var, numbers), set) in vars.iter().zip(numbers).zip(sets.chunks(words)) {
            if set.iter().map(|word| word.count_ones()).sum::<u32>() < domains.size(var) {
                let is_kept = |&value: &u32| set[value as usize / 64] >> (value % 64) & 1;
                let mask = |word: usize| {
                    let values = numbers[64 * word..].iter().take(64);
                    values.rfold(0, |mask, value| mask << 1 | is_kept(value))
                };
                if !domains.keep(var, mask) {
                    return false;
                }
            }
        }
        true
    }
}
