//! Classes of gates that no assignment so far has told apart, up to negation. They only suggest what to prove.

use pleach_base::{Map, hash_of};
use pleach_core::Result;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::netlist::simulate::word_of;
use crate::netlist::{Gates, Wire};
use crate::pace::Pace;

/// A counterexample takes so many bits of a word: one for itself, and the others with one variable flipped. Those often tell
/// apart other gates that are seldom 1.
const LANES: u32 = 4;

/// The steps that a gate takes to be run on a word and hashed.
const GATE_STEPS: u64 = 4;

pub(super) struct Classes {
    root: Wire,
    /// An assignment that was seen to make the root 1.
    pub(super) solution: Option<Vec<bool>>,
    /// For each gate: its value where all variables are 0, and a hash of where its other values differ from that.
    phases: Vec<bool>,
    hashes: Vec<u64>,
    /// For each hash: the gates that later ones are compared with, oldest first.
    leaders: Map<u64, Vec<usize>>,
    /// The assignments that are not in the hashes yet, as a word for each variable, and the bits that counterexamples fill.
    pending: Vec<u64>,
    filled: u32,
    /// The value of each gate under those. It is worked out on demand, and holds while its stamp is the present one.
    words: Vec<u64>,
    stamps: Vec<u64>,
    stamp: u64,
    rng: Pcg64Mcg,
}

impl Classes {
    /// The classes after so many words of random assignments. The constant and the variables lead theirs.
    pub(super) fn new(
        gates: &Gates,
        root: Wire,
        words: usize,
        pace: &mut Pace<'_>,
    ) -> Result<Self> {
        let count = gates.nodes.len();
        let zeros = gates.simulate(&vec![0; gates.variables]);
        let mut classes = Self {
            root,
            solution: None,
            phases: zeros.into_iter().map(|word| word != 0).collect(),
            hashes: vec![0; count],
            leaders: Map::default(),
            pending: vec![0; gates.variables],
            filled: 0,
            words: vec![0; count],
            stamps: vec![0; count],
            stamp: 1,
            rng: Pcg64Mcg::seed_from_u64(0),
        };
        for round in 0..words {
            classes.refine(gates, pace)?;
            // Long carries and wide conjunctions are seldom 1 unless most inputs have one value.
            if round % 4 == 2 {
                for word in &mut classes.pending {
                    *word =
                        (0..round / 8 + 2).fold(*word, |all, _| all & classes.rng.random::<u64>());
                    *word ^= u64::from(u32::MAX);
                }
            }
        }
        (0..=gates.variables).for_each(|node| classes.lead(node));
        Ok(classes)
    }

    /// Lets later gates be compared with this one.
    pub(super) fn lead(&mut self, node: usize) {
        self.leaders.entry(self.hashes[node]).or_default().push(node);
    }

    /// Splits the classes by the pending assignments, and draws random ones in their place.
    pub(super) fn refine(&mut self, gates: &Gates, pace: &mut Pace<'_>) -> Result<()> {
        let words = gates.simulate(&self.pending);
        let lane = word_of(&words, self.root).trailing_zeros();
        if lane < 64 && self.solution.is_none() {
            self.solution = Some(self.pending.iter().map(|word| word >> lane & 1 == 1).collect());
        }
        for (node, hash) in self.hashes.iter_mut().enumerate() {
            *hash = hash_of(&(*hash, word_of(&words, Wire::of(node) ^ self.phases[node])));
        }
        let leaders = Vec::from_iter(self.leaders.drain().flat_map(|(_, nodes)| nodes));
        pace.spend(GATE_STEPS * (words.len() + 4 * leaders.len()) as u64)?;
        for node in leaders {
            self.lead(node);
        }
        self.pending.fill_with(|| self.rng.random());
        (self.filled, self.stamp) = (0, self.stamp + 1);
        Ok(())
    }

    /// Takes in values of some variables that tell two gates of one class apart.
    pub(super) fn add_assignment(
        &mut self,
        gates: &Gates,
        values: &[(usize, bool)],
        pace: &mut Pace<'_>,
    ) -> Result<()> {
        let lanes = ((1 << LANES) - 1) << self.filled;
        for &(variable, value) in values {
            self.pending[variable] =
                self.pending[variable] & !lanes | if value { lanes } else { 0 };
        }
        for lane in (1..LANES).filter(|_| !values.is_empty()) {
            let (variable, _) = values[self.rng.random_range(0..values.len())];
            self.pending[variable] ^= 1 << (self.filled + lane);
        }
        (self.filled, self.stamp) = (self.filled + LANES, self.stamp + 1);
        if self.filled == u64::BITS { self.refine(gates, pace) } else { Ok(()) }
    }

    /// A gate's values under the pending assignments, as they differ from its phase.
    fn pending_word(&mut self, gates: &Gates, node: usize, pace: &mut Pace<'_>) -> Result<u64> {
        let mut stack = vec![node];
        while let Some(&top) = stack.last() {
            if self.stamps[top] != self.stamp {
                let (gate, before) = (&gates.nodes[top], stack.len());
                let operands = gate.operands().iter().map(|wire| wire.node());
                stack.extend(operands.filter(|&operand| self.stamps[operand] != self.stamp));
                pace.spend(1 + gate.operands().len() as u64)?;
                if stack.len() > before {
                    continue;
                }
                (self.words[top], self.stamps[top]) =
                    (gate.word(&self.words, &self.pending), self.stamp);
            }
            stack.pop();
        }
        Ok(word_of(&self.words, Wire::of(node) ^ self.phases[node]))
    }

    /// The wire of the oldest leader that may equal a gate.
    pub(super) fn candidate(
        &mut self,
        gates: &Gates,
        node: usize,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Wire>> {
        let (hash, mut place) = (self.hashes[node], 0);
        while let Some(&leader) = self.leaders.get(&hash).and_then(|nodes| nodes.get(place)) {
            if self.filled == 0
                || self.pending_word(gates, leader, pace)?
                    == self.pending_word(gates, node, pace)?
            {
                return Ok(Some(Wire::of(leader) ^ (self.phases[leader] != self.phases[node])));
            }
            pace.spend(GATE_STEPS)?;
            place += 1;
        }
        Ok(None)
    }

    /// Moves on to other gates, each of which equals one of these wires, right after a refinement.
    pub(super) fn renumber(&mut self, origins: &[Wire], root: Wire) {
        self.phases =
            origins.iter().map(|wire| self.phases[wire.node()] != wire.is_negated()).collect();
        self.hashes = origins.iter().map(|wire| self.hashes[wire.node()]).collect();
        self.root = root;
        self.leaders.clear();
        (0..=self.pending.len()).for_each(|node| self.lead(node));
    }
}
