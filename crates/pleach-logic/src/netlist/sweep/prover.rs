//! Proving two wires equal, with one solver for all pairs. A gate's number is its variable.
//!
//! A search first decides only a *window* of gates near the pair. If it finds no values for those, the wires are equal. Values
//! that it does find count only once the window reaches down to the inputs.

use pleach_core::{Charge, Limits, Result};
use pleach_sat::{Goal, Lit, Outcome, Solver};

use super::Effort;
use crate::netlist::{Gates, Wire};
use crate::pace::Pace;

/// A window that proves nothing grows by this factor, so that all before the last cost little beside it.
const GROWTH: usize = 8;

/// What a search takes for each gate of its window even if it meets few conflicts.
const STEPS_PER_GATE: u64 = 20;

pub(super) enum Verdict {
    Equal,
    /// The variables that the wires depend on, with values on which they differ.
    Differ(Vec<(usize, bool)>),
    Undecided,
}

pub(super) struct Prover {
    solver: Solver,
    /// For each gate: whether the solver has its clauses, and whether the window has it.
    is_defined: Vec<bool>,
    is_in_window: Vec<bool>,
    /// The gates by their distance from the pair, and how many of them have their operands there too.
    window: Vec<u32>,
    expanded: usize,
    charge: Charge,
}

fn literal(wire: Wire) -> Lit {
    Lit::new(wire.node(), !wire.is_negated())
}

impl Prover {
    pub(super) fn new(limits: &Limits) -> Self {
        let (solver, charge) = (Solver::new(0), limits.memory().charge());
        let (is_defined, is_in_window, window) = Default::default();
        Self { solver, is_defined, is_in_window, window, expanded: 0, charge }
    }

    fn include(&mut self, wire: Wire) {
        if !std::mem::replace(&mut self.is_in_window[wire.node()], true) {
            self.window.push(wire.node() as u32);
        }
    }

    /// Grows the window to about so many gates, and gives the solver their clauses.
    fn grow(&mut self, gates: &Gates, size: usize, pace: &mut Pace<'_>) -> Result<()> {
        while self.window.len() < size
            && let Some(&node) = self.window.get(self.expanded)
        {
            let (gate, wire) = (&gates.nodes[node as usize], Wire::of(node as usize));
            self.expanded += 1;
            gate.operands().iter().for_each(|&operand| self.include(operand));
            let is_new = !std::mem::replace(&mut self.is_defined[wire.node()], true);
            if is_new {
                let number = |wire: Wire| literal(wire).to_dimacs();
                gate.define(number(wire), number, |numbers| {
                    let mut clause = Vec::from_iter(numbers.iter().copied().map(Lit::from_dimacs));
                    if Lit::tidy(&mut clause) {
                        self.solver.add_clause(&clause);
                    }
                    Ok(())
                })?;
            }
            pace.spend((1 + gate.operands().len() as u64) * if is_new { 30 } else { 1 })?;
        }
        self.charge.set(self.solver.bytes())
    }

    /// The values that the window's variables have in the solution just found.
    fn values(&self, gates: &Gates) -> Vec<(usize, bool)> {
        let wires = self.window.iter().map(|&node| Wire::of(node as usize));
        let value = |wire: Wire| self.solver.trail().is_true(literal(wire));
        wires.filter_map(|wire| Some((gates.variable_of(wire)?, value(wire)))).collect()
    }

    fn start(&mut self, gates: &Gates, pair: [Wire; 2]) {
        for node in self.window.drain(..) {
            self.is_in_window[node as usize] = false;
        }
        while self.is_defined.len() < gates.nodes.len() {
            self.solver.add_variable();
            self.is_defined.push(false);
            self.is_in_window.push(false);
        }
        self.expanded = 0;
        pair.into_iter().for_each(|wire| self.include(wire));
    }

    /// Searches for a case in which one wire is 1 and the other 0, and then the other way round.
    pub(super) fn compare(
        &mut self,
        gates: &Gates,
        pair: [Wire; 2],
        effort: Effort,
        pace: &mut Pace<'_>,
    ) -> Result<Verdict> {
        self.start(gates, pair);
        let (mut size, [a, b]) = (effort.window, pair.map(literal));
        let mut cases = vec![[!a, b], [a, !b]];
        while let Some(&assumptions) = cases.last() {
            self.grow(gates, size, pace)?;
            self.solver.backtrack(0);
            let steps = effort.steps.saturating_add(STEPS_PER_GATE * self.window.len() as u64);
            let goal = Goal { variables: &self.window, assumptions: &assumptions, steps };
            match pace.search(&mut self.solver, goal)? {
                Outcome::Unsatisfiable => {
                    let mut clause = Vec::from(assumptions.map(|assumed| !assumed));
                    if Lit::tidy(&mut clause) {
                        self.solver.add_clause(&clause);
                    }
                    cases.pop();
                }
                Outcome::Unknown => return Ok(Verdict::Undecided),
                Outcome::Satisfiable if self.expanded < self.window.len() => {
                    size = self.window.len() * GROWTH;
                }
                Outcome::Satisfiable => return Ok(Verdict::Differ(self.values(gates))),
            }
        }
        Ok(Verdict::Equal)
    }
}
