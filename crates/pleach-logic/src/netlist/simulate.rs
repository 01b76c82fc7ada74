//! Running gates on 64 assignments at once.

use super::{Gates, Node, Wire};

/// The values of a wire, where the nodes have these.
pub(super) fn word_of(words: &[u64], wire: Wire) -> u64 {
    if wire.is_negated() { !words[wire.node()] } else { words[wire.node()] }
}

impl Node {
    /// Its values, where the earlier nodes and the variables have these.
    #[inline]
    pub(super) fn word(&self, words: &[u64], variables: &[u64]) -> u64 {
        let word = |wire: &Wire| word_of(words, *wire);
        match self {
            Self::False => 0,
            Self::Variable(number) => variables[*number],
            Self::And(operands) => operands.iter().map(word).fold(u64::MAX, |a, b| a & b),
            Self::Xor([a, b]) => word(a) ^ word(b),
            Self::Choice([a, b, c]) => word(a) & word(b) | !word(a) & word(c),
        }
    }
}

impl Gates {
    /// The values of each node.
    pub(super) fn simulate(&self, variables: &[u64]) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            words.push(node.word(&words, variables));
        }
        words
    }

    /// The value of each wire, where the variables have these.
    pub fn evaluate(&self, variables: &[bool]) -> impl Fn(Wire) -> bool + use<> {
        let words = self.simulate(&Vec::from_iter(variables.iter().map(|&value| u64::from(value))));
        move |wire| word_of(&words, wire) & 1 == 1
    }
}
