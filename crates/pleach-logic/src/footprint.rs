//! What a stage of the work takes in memory, by the size of its formula.

/// Measured bytes for each variable, and for each literal.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub(crate) variable: usize,
    pub(crate) literal: usize,
}

impl Footprint {
    pub(crate) fn of(self, variables: usize, literals: usize) -> usize {
        self.variable * variables + self.literal * literals
    }
}
