//! The parts of a state. A *cell* is a number that one node writes and later ones read. While it has readers to come, it has a
//! *field* of bits in the state, and afterwards those bits are 0, so that they keep no states apart.

use pleach_core::{Error, Result};

use super::net::{Image, RankedValue};

/// The bits of a word that fields use. The last is spared, so that the difference of two words is an `i64`.
const WORD_BITS: u32 = 63;

/// The most words of a state. Each is copied, hashed and compared for each edge, and so wide a state seldom merges.
const MAX_WORDS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) usize);

impl Cell {
    /// It is always 0, and takes no bits.
    pub(super) const ZERO: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    word: u32,
    shift: u32,
    mask: u64,
    /// The number that all zeros stand for.
    pub(super) least: i64,
}

impl Field {
    /// One that takes no bits, for a cell that has one number or no reader.
    pub(super) fn constant(least: i64) -> Self {
        Self { least, ..Self::default() }
    }

    /// Takes the first bits that `taken` lacks and that suffice for the numbers up to `most`.
    pub(super) fn allocate(&mut self, most: i64, taken: &mut Vec<u64>) -> Result<()> {
        let bits = u64::BITS - most.abs_diff(self.least).leading_zeros();
        self.mask = (1 << bits) - 1;
        for word in 0..MAX_WORDS {
            if word == taken.len() {
                taken.push(0);
            }
            let is_free = |&shift: &u32| taken[word] >> shift & self.mask == 0;
            if taken[word].count_ones() + bits <= WORD_BITS
                && let Some(shift) = (0..=WORD_BITS - bits).find(is_free)
            {
                (self.word, self.shift) = (word as u32, shift);
                self.mark(taken);
                return Ok(());
            }
        }
        Err(Error::too_large("words in a state", MAX_WORDS as u64))
    }

    #[inline]
    pub(super) fn get(&self, state: &[u64]) -> i64 {
        (state[self.word as usize] >> self.shift & self.mask) as i64 + self.least
    }

    /// Sets its bits in a mask, which grows as needed.
    pub(super) fn mark(&self, mask: &mut Vec<u64>) {
        mask.resize(mask.len().max(self.word as usize + 1), 0);
        mask[self.word as usize] |= self.mask << self.shift;
    }
}

/// Where a tracker finds the value of an argument.
#[derive(Clone, Debug)]
pub(super) enum Operand {
    /// It is a function of the node's own variable.
    Present(Image),
    Held(Cell),
}

impl Operand {
    /// Its function, if it changes with the node's value.
    pub(super) fn varying(&self) -> Option<&Image> {
        match self {
            Self::Present(image) if image.slope() != Some(0) => Some(image),
            _ => None,
        }
    }
}

/// What a tracker says of a value.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) holds: bool,
    /// It says the same of all values up to this one, and if they hold, what it writes is linear in them.
    pub(super) until: i64,
}

/// One value of a node's variable, on its way from one state to the next.
pub(super) struct Step<'a> {
    pub(super) fields: &'a [Field],
    pub(super) before: &'a [u64],
    pub(super) after: &'a mut [u64],
    pub(super) choice: RankedValue,
    /// Whether the variable has so many values that it pays to find how far a verdict reaches.
    pub(super) is_wide: bool,
    /// Room for any tracker's own use.
    pub(super) scratch: &'a mut Vec<i64>,
    /// Why a tracker could not give a verdict.
    pub(super) error: &'a mut Option<Error>,
}

impl Step<'_> {
    #[inline]
    pub(super) fn get(&self, cell: Cell) -> i64 {
        self.fields[cell.0].get(self.before)
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, number: i64) {
        let field = &self.fields[cell.0];
        let bits = (number - field.least) as u64;
        debug_assert!(field.mask == 0 || bits <= field.mask, "a cell keeps to its bounds");
        self.after[field.word as usize] |= (bits & field.mask) << field.shift;
    }

    #[inline]
    pub(super) fn read(&self, operand: &Operand) -> i64 {
        match operand {
            Operand::Present(image) => image.at(self.choice),
            Operand::Held(cell) => self.get(*cell),
        }
    }

    /// A verdict on this value alone.
    #[inline]
    pub(super) fn verdict(&self, holds: bool) -> Verdict {
        Verdict { holds, until: self.choice.value }
    }

    /// A verdict that reaches as far as `image` stays on the same side of the span from `least` to `most`, or within it. With
    /// no image, it is on this value alone.
    #[inline]
    pub(super) fn verdict_by(
        &self,
        holds: bool,
        image: Option<&Image>,
        least: i64,
        most: i64,
    ) -> Verdict {
        let Some(image) = image.filter(|_| self.is_wide) else { return self.verdict(holds) };
        let (least, most) = match image.at(self.choice) {
            result if result < least => (i64::MIN, least - 1),
            result if result > most => (most + 1, i64::MAX),
            _ => (least, most),
        };
        Verdict { holds, until: image.stays_within(self.choice, least, most) }
    }
}

/// What a relation does at one node.
pub(super) trait Tracker: Sync {
    fn step(&self, step: &mut Step<'_>) -> Verdict;

    /// About its steps of work for one value.
    fn cost(&self) -> usize {
        2
    }
}
