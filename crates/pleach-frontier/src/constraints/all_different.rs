//! All-different, whose diagram is the lattice of subsets.

use pleach_core::{Manager, Mdd, Result, Spec, Step, Var, Words};

use super::picked;

/// No two of the variables have the same value.
#[derive(Clone, Debug)]
pub struct AllDifferent {
    vars: Vec<Var>,
    /// From each position on, the size of the largest variable.
    largest: Vec<u32>,
}

impl AllDifferent {
    /// The constraint on `vars`.
    pub fn new(vars: &[Var]) -> Self {
        let mut largest = vec![0; vars.len() + 1];
        for (position, var) in vars.iter().enumerate().rev() {
            largest[position] = var.size().max(largest[position + 1]);
        }
        Self { vars: vars.to_vec(), largest }
    }

    /// [`Mdd::build`] of this spec.
    pub fn diagram(&self, manager: &Manager) -> Result<Mdd> {
        Mdd::build(manager, self)
    }

    fn is_bitset(&self) -> bool {
        self.largest[0] <= u64::BITS
    }
}

impl Spec for AllDifferent {
    /// The values taken: one word of bits if they fit, else a sorted list.
    type State = Words;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Words {
        vec![0; usize::from(self.is_bitset())].into()
    }

    fn rearranged(&self, positions: &[usize]) -> Option<Self> {
        Some(Self::new(&picked(&self.vars, positions)))
    }

    fn start(&self, _: &mut Words) -> Step {
        Step::next_if(self.vars.len() <= self.largest[0] as usize)
    }

    #[inline]
    fn child(&self, position: usize, taken: &mut Words, value: u32) -> Step {
        // Values that no later variable has are forgotten, so that more states merge.
        let later = self.largest[position + 1];
        if self.is_bitset() {
            let is_free = taken[0] >> value & 1 == 0;
            taken[0] = (taken[0] | 1 << value) & !u64::MAX.unbounded_shl(later);
            return Step::next_if(is_free);
        }
        let Err(place) = taken.binary_search(&value.into()) else { return Step::Reject };
        taken.insert(place, value.into());
        taken.retain(|&value| value < later.into());
        Step::Next
    }
}
