//! From clauses to a network: a field of bits for each variable, and the pairs of values that clash.
//!
//! A clause over two groups rules out pairs of their values. One over more becomes a variable of its own, whose value says which
//! group satisfies it.

use pleach_base::ones;
use pleach_sat::Lit;

use super::groups::{Group, MOST_VALUES};

/// The words of the largest network. Past that, propagation by clauses is quicker than by whole rows.
pub(super) const MOST_WORDS: usize = 24;

/// Some values of one variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Values {
    pub(super) word: usize,
    pub(super) bits: u64,
}

impl Values {
    #[inline(always)]
    pub(super) fn taken_from<const W: usize>(self, domains: &[u64; W]) -> [u64; W] {
        std::array::from_fn(|word| domains[word] & !if word == self.word { self.bits } else { 0 })
    }
}

#[derive(Default)]
pub(super) struct Encoding {
    /// The values of each variable.
    pub(super) fields: Vec<Values>,
    /// For each literal, the values that make it true.
    pub(super) literals: Vec<Values>,
    /// The values that no clause rules out on their own.
    pub(super) allowed: Vec<u64>,
    /// For each value, those that it clashes with.
    pub(super) clashes: Vec<[u64; MOST_WORDS]>,
    /// The first bit that no field has.
    end: usize,
}

impl Encoding {
    /// The values of a new variable, unless there is no room.
    fn add_variable(&mut self, size: usize) -> Option<Values> {
        if self.end % 64 + size > 64 {
            self.end = self.end.next_multiple_of(64);
        }
        let (word, shift) = (self.end / 64, self.end % 64);
        if !(1..=MOST_VALUES).contains(&size) || word == MOST_WORDS {
            return None;
        }
        let values = Values { word, bits: u64::MAX >> (64 - size) << shift };
        self.end += size;
        self.fields.push(values);
        self.clashes.resize(self.end, [0; MOST_WORDS]);
        self.allowed.resize(word + 1, 0);
        self.allowed[word] |= values.bits;
        Some(values)
    }

    fn forbid(&mut self, first: Values, second: Values) {
        for (own, other) in [(first, second), (second, first)] {
            for bit in ones(own.bits) {
                self.clashes[64 * own.word + bit as usize][other.word] |= other.bits;
            }
        }
    }

    /// `None` unless the network is small, and the formula is mostly groups of several Booleans with clauses between two.
    pub(super) fn new(variables: usize, clauses: &[Vec<Lit>], groups: &[Group]) -> Option<Self> {
        let mut this = Self { literals: vec![Values::default(); 2 * variables], ..Self::default() };
        let mut homes = vec![0; variables];
        for (home, group) in groups.iter().enumerate() {
            let all = this.add_variable(group.values.len())?;
            for (place, &var) in group.vars.iter().enumerate() {
                let having = ones(all.bits)
                    .zip(&group.values)
                    .map(|(bit, value)| (value >> place & 1) << bit);
                let (literal, bits) = (Lit::new(var, true), having.sum());
                this.literals[literal.index()] = Values { bits, ..all };
                this.literals[(!literal).index()] = Values { bits: all.bits & !bits, ..all };
                homes[literal.var()] = home;
            }
        }
        for clause in clauses {
            let mut clause = clause.clone();
            clause.sort_unstable_by_key(|literal| homes[literal.var()]);
            let falsifying = |literals: &[Lit]| {
                let each = literals.iter().map(|&literal| this.literals[(!literal).index()]);
                each.reduce(|all, one| Values { bits: all.bits & one.bits, ..all })
            };
            let by_group = clause.chunk_by(|a, b| homes[a.var()] == homes[b.var()]);
            match Vec::from_iter(by_group.filter_map(falsifying))[..] {
                [] => return None,
                [only] => this.allowed[only.word] &= !only.bits,
                [first, second] => this.forbid(first, second),
                ref several => {
                    let choices = this.add_variable(several.len())?;
                    for (bit, &values) in ones(choices.bits).zip(several) {
                        this.forbid(Values { bits: 1 << bit, ..choices }, values);
                    }
                }
            }
        }
        (4 * this.fields.len() <= 5 * groups.len() && 3 * groups.len() <= 2 * variables)
            .then_some(this)
    }
}
