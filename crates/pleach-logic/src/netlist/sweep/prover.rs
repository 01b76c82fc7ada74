//! Proving two wires equal.
//!
//! A search first decides only a *window* of gates near the pair. If it finds no values for those, the wires are equal. Values
//! that it does find count only once the window reaches down to the inputs.

use pleach_base::{Map, Set};
use pleach_core::{Charge, Limits, Result};
use pleach_sat::{Goal, Lit, Outcome, Solver};

use super::Effort;
use crate::netlist::{Gates, Wire};
use crate::pace::Pace;

/// A window that proves nothing grows by this factor, so that all before the last cost little beside it.
const GROWTH: usize = 8;

/// A solver is replaced once it has this many times the gates of its window. Until then it saves their clauses and what it has
/// learnt. Past that, most of its propagation is in gates that no longer matter.
const STALE: usize = 8;

/// What a search takes for each gate of its window even if it meets few conflicts.
const STEPS_PER_GATE: u64 = 20;

/// The steps to look up an operand, and to give a solver its clauses.
const LOOKUP_STEPS: u64 = 4;
const CLAUSE_STEPS: u64 = 40;

pub(super) enum Verdict {
    Equal,
    /// The variables that the wires depend on, with values on which they differ.
    Differ(Vec<(usize, bool)>),
    Undecided,
}

/// Gates by their distance from a pair.
#[derive(Default)]
struct Window {
    nodes: Vec<usize>,
    members: Set<usize>,
    /// So many of the first have their operands in it too.
    expanded: usize,
}

impl Window {
    fn include(&mut self, wires: &[Wire]) {
        let nodes = wires.iter().map(|wire| wire.node());
        self.nodes.extend(nodes.filter(|&node| self.members.insert(node)));
    }

    fn grow_to(&mut self, size: usize, gates: &Gates) {
        while self.nodes.len() < size && !self.is_complete() {
            self.include(gates.nodes[self.nodes[self.expanded]].operands());
            self.expanded += 1;
        }
    }

    fn is_complete(&self) -> bool {
        self.expanded == self.nodes.len()
    }
}

/// A solver with the clauses of some gates.
struct Encoding {
    solver: Solver,
    literals: Map<usize, Lit>,
    /// For each of its variables: whether it has the clauses of that gate.
    is_defined: Vec<bool>,
}

impl Encoding {
    fn new() -> Self {
        Self { solver: Solver::new(0), literals: Map::default(), is_defined: Vec::new() }
    }

    fn literal(&self, wire: Wire) -> Lit {
        self.literals[&wire.node()].signed(!wire.is_negated())
    }

    /// Adds the clauses that a window lacks. Returns its variables.
    fn cover(&mut self, window: &Window, gates: &Gates, pace: &mut Pace<'_>) -> Result<Vec<u32>> {
        let Self { solver, literals, is_defined } = self;
        let variable = |&node: &usize| {
            literals.entry(node).or_insert_with(|| solver.add_variable()).var() as u32
        };
        let variables = Vec::from_iter(window.nodes.iter().map(variable));
        is_defined.resize(literals.len(), false);
        pace.spend(2 * LOOKUP_STEPS * variables.len() as u64)?;
        let number = |wire: Wire| literals[&wire.node()].signed(!wire.is_negated()).to_dimacs();
        let mut clause = Vec::new();
        for (&node, &variable) in window.nodes[..window.expanded].iter().zip(&variables) {
            if !std::mem::replace(&mut is_defined[variable as usize], true) {
                gates.nodes[node].define(number(Wire::of(node)), number, |numbers| {
                    clause.clear();
                    clause.extend(numbers.iter().copied().map(Lit::from_dimacs));
                    if Lit::tidy(&mut clause) {
                        solver.add_clause(&clause);
                    }
                    pace.spend(CLAUSE_STEPS)
                })?;
            }
        }
        Ok(variables)
    }

    /// The values that a window's inputs have in the solution just found.
    fn values(&self, window: &Window, gates: &Gates) -> Vec<(usize, bool)> {
        let value = |wire: Wire| self.solver.trail().is_true(self.literal(wire));
        let wires = window.nodes.iter().copied().map(Wire::of);
        wires.filter_map(|wire| Some((gates.variable_of(wire)?, value(wire)))).collect()
    }
}

pub(super) struct Prover {
    /// One for each size of window, so that a small window does not propagate through the gates of a large one.
    encodings: Vec<Encoding>,
    charge: Charge,
}

impl Prover {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { encodings: Vec::new(), charge: limits.memory().charge() }
    }

    /// Searches for a case in which one wire is 1 and the other 0, and then the other way round.
    pub(super) fn compare(
        &mut self,
        gates: &Gates,
        [a, b]: [Wire; 2],
        effort: Effort,
        pace: &mut Pace<'_>,
    ) -> Result<Verdict> {
        let (mut window, mut size, mut cases) =
            (Window::default(), effort.window, vec![[!a, b], [a, !b]]);
        window.include(&[a, b]);
        for level in 0.. {
            window.grow_to(size, gates);
            size = size.max(window.nodes.len());
            if level == self.encodings.len() {
                self.encodings.push(Encoding::new());
            } else if self.encodings[level].literals.len() / STALE > size {
                self.encodings[level] = Encoding::new();
            }
            let variables = self.encodings[level].cover(&window, gates, pace)?;
            self.charge.set(self.encodings.iter().map(|encoding| encoding.solver.bytes()).sum())?;
            let steps = effort.steps.saturating_add(STEPS_PER_GATE * variables.len() as u64);
            let encoding = &mut self.encodings[level];
            while let Some(case) = cases.last() {
                let assumptions = &case.map(|wire| encoding.literal(wire));
                encoding.solver.backtrack(0);
                let outcome = pace.search(
                    &mut encoding.solver,
                    Goal { variables: &variables, assumptions, steps },
                )?;
                match outcome {
                    Outcome::Unsatisfiable => _ = cases.pop(),
                    Outcome::Unknown => return Ok(Verdict::Undecided),
                    Outcome::Satisfiable if window.is_complete() => {
                        return Ok(Verdict::Differ(encoding.values(&window, gates)));
                    }
                    Outcome::Satisfiable => break,
                }
            }
            if cases.is_empty() {
                break;
            }
            size = size.saturating_mul(GROWTH);
        }
        Ok(Verdict::Equal)
    }
}
