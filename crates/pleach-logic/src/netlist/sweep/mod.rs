//! SAT sweeping: gates that compute the same function are proved equal and merged, from the inputs upwards.
//!
//! Two circuits that do the same mostly have many such gates. Once the operands of two gates have been merged, the proof that
//! they are equal is a small one, even where no search could prove the outputs equal at one go.

mod classes;
mod prover;
#[cfg(test)]
mod tests;

use classes::Classes;
use pleach_core::{Limits, Result};
use prover::{Prover, Verdict};

use super::{Gates, Wire};
use crate::pace::Pace;

/// What a gate takes: in two graphs with their tables, and in its class.
const GATE_BYTES: usize = 400;

/// The steps that merging a gate takes, beside its proof. Most are two lookups in hash tables.
const GATE_STEPS: u64 = 40;

/// Each pass allows this many times the steps of the one before. So the passes that fail cost little beside the last.
const GROWTH: u64 = 4;

/// A gate above one whose proof failed gets this part of the steps, as its own proof most likely needs that one.
const DOUBTFUL_SHARE: u64 = 8;

/// The search for the root gets this part of a pass's steps. It wins only where the pass found little to merge.
const ROOT_SHARE: u64 = 4;

/// How much a sweep does before it tries harder. Tests make these small.
#[derive(Clone, Copy)]
struct Effort {
    /// The words of random assignments that form the first classes.
    random_words: usize,
    /// The gates around a pair that its first proof looks at.
    window: usize,
    /// The steps that a search may take in the first pass.
    steps: u64,
}

/// 2,048 assignments show nearly every bug that random ones can. A window of 32 holds a lookup table of four inputs with the
/// gates that it replaces. And 400,000 steps are about a thousand conflicts. Most pairs take far fewer, but with a quarter of
/// that, an arbiter needs another pass.
const EFFORT: Effort = Effort { random_words: 32, window: 32, steps: 400_000 };

/// How a pass ends.
enum Pass {
    /// With an assignment that makes the root 1, or with the proof that there is none.
    Decided(Option<Vec<bool>>),
    /// With fewer gates for the same root.
    Open(Gates, Wire),
}

/// One pass over the gates that lead to a root.
struct Sweep<'a, 'p> {
    gates: &'a Gates,
    classes: &'a mut Classes,
    pace: &'a mut Pace<'p>,
    effort: Effort,
    prover: Prover,
    merged: Gates,
    /// For each of the gates so far: what it has become.
    moved: Vec<Wire>,
    /// For each merged gate: a wire of the first gate that became it, the wire that replaces it, and whether some proof at or
    /// below it failed.
    origins: Vec<Wire>,
    replacements: Vec<Wire>,
    is_doubtful: Vec<bool>,
}

impl Sweep<'_, '_> {
    /// Compares a gate with earlier ones of its class. Returns the wire of one that is proved equal, or else its own.
    fn merge(&mut self, node: usize, wire: Wire) -> Result<Wire> {
        let steps =
            self.effort.steps / if self.is_doubtful[wire.node()] { DOUBTFUL_SHARE } else { 1 };
        while let Some(candidate) = self.classes.candidate(self.gates, node, self.pace)? {
            let other = candidate.moved(&self.moved);
            let effort = Effort { steps, ..self.effort };
            match self.prover.compare(&self.merged, [wire, other], effort, self.pace)? {
                Verdict::Equal => return Ok(other),
                Verdict::Differ(values) => {
                    self.classes.add_assignment(self.gates, &values, self.pace)?
                }
                Verdict::Undecided => {
                    self.is_doubtful[wire.node()] = true;
                    break;
                }
            }
        }
        self.classes.lead(node);
        Ok(wire)
    }

    /// What becomes of a gate whose operands have been merged.
    fn move_gate(&mut self, node: usize) -> Result<Wire> {
        let gate = &self.gates.nodes[node];
        self.pace.spend(GATE_STEPS + gate.operands().len() as u64)?;
        let wire = self.merged.add_moved(gate, &self.moved);
        if wire.node() == self.replacements.len() {
            let mut operands = self.merged.nodes[wire.node()].operands().iter();
            self.is_doubtful.push(operands.any(|operand| self.is_doubtful[operand.node()]));
            self.origins.push(Wire::of(node) ^ wire.is_negated());
            let replacement = self.merge(node, wire)?;
            self.replacements.push(replacement ^ wire.is_negated());
        }
        Ok(wire.moved(&self.replacements))
    }

    /// Merges what it can, and then searches for a while on what is left of the root.
    fn run(mut self, root: Wire) -> Result<Pass> {
        let (uses, start) = (self.gates.uses([root]), self.pace.steps());
        for node in self.moved.len()..uses.len() {
            if let Some(solution) = self.classes.solution.take() {
                return Ok(Pass::Decided(Some(solution)));
            }
            let wire = if uses[node] > 0 { self.move_gate(node)? } else { Wire::FALSE };
            self.moved.push(wire);
            self.pace.limits.report("merging equal gates", node, uses.len());
        }
        self.classes.refine(self.gates, self.pace)?;
        if let Some(solution) = self.classes.solution.take() {
            return Ok(Pass::Decided(Some(solution)));
        }
        let (root, steps) = (root.moved(&self.moved), (self.pace.steps() - start) / ROOT_SHARE);
        let effort =
            Effort { window: usize::MAX, steps: steps.max(self.effort.steps), ..self.effort };
        Ok(match self.prover.compare(&self.merged, [root, Wire::FALSE], effort, self.pace)? {
            Verdict::Equal => Pass::Decided(None),
            Verdict::Differ(values) => {
                let mut solution = vec![false; self.gates.variables];
                for (variable, value) in values {
                    solution[variable] = value;
                }
                Pass::Decided(Some(solution))
            }
            Verdict::Undecided => {
                self.classes.renumber(&self.origins, root);
                Pass::Open(self.merged, root)
            }
        })
    }
}

impl Gates {
    /// An assignment that makes a wire 1, unless there is none. It suits a wire that says whether two circuits differ.
    pub fn sweep(&self, root: Wire, limits: &Limits) -> Result<Option<Vec<bool>>> {
        self.sweep_with(root, EFFORT, limits)
    }

    fn sweep_with(
        &self,
        mut root: Wire,
        mut effort: Effort,
        limits: &Limits,
    ) -> Result<Option<Vec<bool>>> {
        let operands: usize = self.nodes.iter().map(|node| node.operands().len()).sum();
        let bytes = self.nodes.len() * GATE_BYTES + 4 * operands * size_of::<Wire>();
        let (_charge, pace) = (limits.memory().reserve(bytes)?, &mut Pace::new(limits));
        let mut classes = Classes::new(self, root, effort.random_words, pace)?;
        let mut reduced = None;
        loop {
            let leaves = Vec::from_iter((0..=self.variables).map(Wire::of));
            let sweep = Sweep {
                gates: reduced.as_ref().unwrap_or(self),
                classes: &mut classes,
                pace,
                effort,
                prover: Prover::new(limits),
                merged: Self::new(self.variables),
                is_doubtful: vec![false; leaves.len()],
                moved: leaves.clone(),
                origins: leaves.clone(),
                replacements: leaves,
            };
            match sweep.run(root)? {
                Pass::Decided(solution) => return Ok(solution),
                Pass::Open(gates, wire) => (reduced, root) = (Some(gates), wire),
            }
            effort.steps = effort.steps.saturating_mul(GROWTH);
        }
    }
}
