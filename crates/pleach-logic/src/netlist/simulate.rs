//! Running gates on 64 assignments at once.

use pleach_core::{Limits, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Gates, Node, Wire};

/// The words of random assignments that are tried.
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
                Node::And(operands) => operands.iter().fold(u64::MAX, |all, own| all & word(own)),
                Node::Xor([a, b]) => word(a) ^ word(b),
                Node::Choice([a, b, c]) => word(a) & word(b) | !word(a) & word(c),
            });
        }
        words
    }

    /// A wire's value, where the variables have these.
    pub fn value(&self, wire: Wire, variables: &[bool]) -> bool {
        let words = self.simulate(&Vec::from_iter(variables.iter().map(|&own| u64::from(own))));
        word_of(&words, wire) & 1 == 1
    }

    /// The place of a wire and an assignment that makes it 1, if a few random ones have such.
    pub fn guess_solution(
        &self,
        wires: &[Wire],
        limits: &Limits,
    ) -> Result<Option<(usize, Vec<bool>)>> {
        let rng = &mut Pcg64Mcg::seed_from_u64(0);
        for _ in 0..ROUNDS {
            limits.check()?;
            let variables = Vec::from_iter((0..self.variables).map(|_| rng.random::<u64>()));
            let words = self.simulate(&variables);
            if let Some(place) = wires.iter().position(|&wire| word_of(&words, wire) != 0) {
                let bit = word_of(&words, wires[place]).trailing_zeros();
                return Ok(Some((
                    place,
                    variables.iter().map(|word| word >> bit & 1 == 1).collect(),
                )));
            }
        }
        Ok(None)
    }
}
