//! Running gates on 64 assignments at once.

use pleach_core::{Limits, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Gates, Node, Wire};

/// The words of random assignments that are tried: 2,048 assignments, for only 32 passes over the gates.
const ROUNDS: usize = 32;

fn word_of(words: &[u64], wire: Wire) -> u64 {
    if wire.is_negated() { !words[wire.node()] } else { words[wire.node()] }
}

impl Gates {
    fn simulate(&self, variables: &[u64]) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let word = |wire: &Wire| word_of(&words, *wire);
            words.push(match node {
                Node::False => 0,
                Node::Variable(number) => variables[*number],
                Node::And(operands) => operands.iter().map(word).fold(u64::MAX, |a, b| a & b),
                Node::Xor([a, b]) => word(a) ^ word(b),
                Node::Choice([a, b, c]) => word(a) & word(b) | !word(a) & word(c),
            });
        }
        words
    }

    /// The value of each wire, where the variables have these.
    pub fn evaluate(&self, variables: &[bool]) -> impl Fn(Wire) -> bool + use<> {
        let words = self.simulate(&Vec::from_iter(variables.iter().map(|&value| u64::from(value))));
        move |wire| word_of(&words, wire) & 1 == 1
    }

    /// An assignment that makes one of the wires 1, if a few random ones have such.
    pub fn guess_solution(&self, wires: &[Wire], limits: &Limits) -> Result<Option<Vec<bool>>> {
        let rng = &mut Pcg64Mcg::seed_from_u64(0);
        for _ in 0..ROUNDS {
            limits.check()?;
            let variables = Vec::from_iter((0..self.variables).map(|_| rng.random::<u64>()));
            let words = self.simulate(&variables);
            let mut of_wires = wires.iter().map(|&wire| word_of(&words, wire));
            if let Some(word) = of_wires.find(|&word| word != 0) {
                let bit = word.trailing_zeros();
                return Ok(Some(variables.iter().map(|word| word >> bit & 1 == 1).collect()));
            }
        }
        Ok(None)
    }
}
