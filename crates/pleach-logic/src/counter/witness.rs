//! A solution of each part that is being counted.
//!
//! The search enters no branch before it has a solution of it. So no part ever has an unsatisfiable sibling,
//! which is the one case in which a learnt clause could cut solutions from a part, and what is cached is
//! right for good. The first branch of a part follows its solution, and needs no search.

use pleach_base::ones;
use pleach_core::Result;
use pleach_sat::{Lit, Solver};

use super::graph::Graph;
use super::part;
use crate::pace::Pace;

#[derive(Clone)]
pub(super) struct Witness {
    values: Vec<bool>,
    /// The variables whose values were changed, oldest first. A branch that drops blocked clauses may break them, so its
    /// changes are undone at its end.
    pub(super) changes: Vec<u32>,
    /// The nodes of the part that is being solved, and all zeros otherwise.
    scope: Vec<u64>,
    open: Vec<u32>,
}

impl Witness {
    pub(super) fn new(graph: &Graph) -> Self {
        let values = vec![false; graph.nodes.len()];
        Self { values, changes: Vec::new(), scope: vec![0; graph.words()], open: Vec::new() }
    }

    /// The literal of a variable that the solution has.
    #[inline]
    pub(super) fn literal(&self, var: usize) -> Lit {
        Lit::new(var, self.values[var])
    }

    #[inline]
    pub(super) fn has(&self, literal: Lit) -> bool {
        self.values[literal.var()] == literal.value()
    }

    #[inline]
    fn is_in_scope(&self, node: usize) -> bool {
        self.scope[node / 64] >> (node % 64) & 1 == 1
    }

    /// Undoes all but so many changes.
    #[inline]
    pub(super) fn undo_to(&mut self, changes: usize) {
        for var in self.changes.drain(changes.min(self.changes.len())..) {
            self.values[var as usize] ^= true;
        }
    }

    /// Finds a solution of `whole` under the trail, and returns whether there is one. If it has a
    /// solution under the first `valid` literals, it starts from that. The last level may gain literals.
    pub(super) fn renew(
        &mut self,
        graph: &Graph,
        solver: &mut Solver,
        whole: &[u64],
        valid: Option<usize>,
        pace: &mut Pace<'_>,
    ) -> Result<bool> {
        part::for_each_word(whole, |place, bits| self.scope[place] = bits);
        let (level, before) = (solver.trail().level(), solver.work());
        let is_mended = valid.is_some_and(|valid| self.mend(graph, solver, valid));
        pace.spend(solver.work() - before)?;
        let is_solved = is_mended || {
            solver.backtrack(level);
            self.list_open(graph, solver, whole);
            pace.spend(self.open.len() as u64)?;
            pace.solve(solver, &self.open, &[])?
        };
        if is_solved {
            for &literal in &solver.trail().literals()[valid.unwrap_or(0)..] {
                if self.is_in_scope(graph.node_of(literal)) && !self.has(literal) {
                    self.values[literal.var()] = literal.value();
                    self.changes.extend(graph.blocking.as_ref().map(|_| literal.var() as u32));
                }
            }
        }
        solver.backtrack(level);
        part::for_each_word(whole, |place, _| self.scope[place] = 0);
        Ok(is_solved)
    }

    /// Changes only the variables that it must, a broken clause at a time. It gives up at a conflict.
    fn mend(&self, graph: &Graph, solver: &mut Solver, mut next: usize) -> bool {
        while let Some(&changed) = solver.trail().literals().get(next) {
            next += 1;
            if self.has(changed) || !self.is_in_scope(graph.node_of(changed)) {
                continue;
            }
            for nodes in graph.clauses.of((!changed).index()) {
                for bit in ones(nodes.bits & self.scope[nodes.word as usize]) {
                    let clause = graph.literals.of(64 * nodes.word as usize + bit as usize);
                    let trail = solver.trail();
                    let mut possible = clause.iter().filter(|&&literal| !trail.is_true(!literal));
                    let holds = |&literal: &Lit| self.has(literal) || trail.is_true(literal);
                    if possible.clone().any(holds) {
                        continue;
                    }
                    if !possible.next().is_some_and(|&literal| solver.decide(literal)) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Lists the variables that have no value, and has the solver prefer their last ones.
    fn list_open(&mut self, graph: &Graph, solver: &mut Solver, whole: &[u64]) {
        self.open.clear();
        part::for_each_word(whole, |place, bits| {
            for bit in ones(bits & graph.is_variable[place]) {
                let var = graph.vars[64 * place + bit as usize];
                if !solver.trail().is_assigned(var as usize) {
                    solver.prefer(Lit::new(var as usize, self.values[var as usize]));
                    self.open.push(var);
                }
            }
        });
    }
}
