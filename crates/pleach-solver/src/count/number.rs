//! Counts that allocate only once they outgrow a word.

use pleach_core::BigUint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Small(u64),
    Big(Box<BigUint>),
}

impl Number {
    pub(super) const ZERO: Self = Self::Small(0);
    pub(super) const ONE: Self = Self::Small(1);

    pub(super) fn heap_bytes(&self) -> usize {
        if let Self::Big(big) = self { 64 + big.bits() as usize / 8 } else { 0 }
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.combine(other, u64::checked_add, |sum, other| *sum += other);
    }

    #[inline]
    pub(super) fn multiply(&mut self, other: &Self) {
        match other {
            Self::Small(0) => *self = Self::ZERO,
            _ => self.combine(other, u64::checked_mul, |product, other| *product *= other),
        }
    }

    #[inline]
    fn combine(
        &mut self,
        other: &Self,
        small: fn(u64, u64) -> Option<u64>,
        big: fn(&mut BigUint, &BigUint),
    ) {
        if let Self::Small(own) = *self {
            let fits = if let Self::Small(other) = *other { small(own, other) } else { None };
            *self = fits.map_or_else(|| Self::Big(Box::new(own.into())), Self::Small);
        }
        match (self, other) {
            (Self::Big(own), Self::Big(other)) => big(own, other),
            (Self::Big(own), Self::Small(other)) => big(own, &(*other).into()),
            (Self::Small(_), _) => {}
        }
    }
}

impl From<Number> for BigUint {
    fn from(number: Number) -> Self {
        match number {
            Number::Small(small) => small.into(),
            Number::Big(big) => *big,
        }
    }
}
