//! A CNF as a problem for the counting search.

use pleach_core::{BigUint, Manager, Result};

use super::race::Racer;
use super::{Core, Lit, Propagator};
use crate::components::{Counter, Decompose, Key, Shortcuts};

struct Clauses<'a> {
    clauses: &'a [Vec<Lit>],
    propagator: Propagator,
    /// The clauses of each variable.
    occurs: Vec<Vec<u32>>,
    /// For each clause, the last pass that met it.
    passes: Vec<u64>,
    pass: u64,
    /// The length of the trail before each decision.
    heights: Vec<usize>,
    shortened: Vec<u32>,
}

impl Clauses<'_> {
    /// Calls `visit` on each clause of `var` that is not satisfied and is new in this pass.
    #[inline]
    fn each_live(&mut self, var: u32, mut visit: impl FnMut(u32, &[Lit], &Propagator)) {
        let mut work = 0;
        for &index in &self.occurs[var as usize] {
            work += 1;
            if std::mem::replace(&mut self.passes[index as usize], self.pass) != self.pass {
                let clause = &self.clauses[index as usize];
                work += clause.len() as u64;
                if !clause.iter().any(|&literal| self.propagator.is_true(literal)) {
                    visit(index, clause, &self.propagator);
                }
            }
        }
        self.propagator.work += work;
    }
}

impl Decompose for Clauses<'_> {
    fn size(&self, var: u32) -> u32 {
        2 - u32::from(self.propagator.is_assigned(var as usize))
    }

    fn start_pass(&mut self) {
        self.pass += 1;
    }

    fn link(&mut self, var: u32, mut visit: impl FnMut(u32)) -> Result<()> {
        self.each_live(var, |_, clause, propagator| {
            let open = clause.iter().filter(|literal| !propagator.is_assigned(literal.var()));
            for literal in open {
                visit(literal.var() as u32);
            }
        });
        Ok(())
    }

    /// The variables say which clauses are whole, so only those that lost a literal are listed.
    fn describe(&mut self, part: &[u32], key: &mut Key) -> Result<()> {
        let mut shortened = std::mem::take(&mut self.shortened);
        shortened.clear();
        self.start_pass();
        for &var in part {
            self.each_live(var, |index, clause, propagator| {
                if clause.iter().any(|literal| propagator.is_assigned(literal.var())) {
                    shortened.push(index);
                }
            });
        }
        shortened.sort_unstable();
        key.push_set(part);
        key.push_set(&shortened);
        self.shortened = shortened;
        Ok(())
    }

    fn enter(&mut self, var: u32, least: u32) -> Result<Option<(u32, bool)>> {
        Ok((least < 2).then(|| {
            self.heights.push(self.propagator.trail().len());
            self.propagator.work += 50;
            (least, self.propagator.assume(Lit::new(var as usize, least == 1)))
        }))
    }

    fn leave(&mut self) {
        if let Some(height) = self.heights.pop() {
            self.propagator.undo(height);
        }
    }

    fn work(&self) -> u64 {
        self.propagator.work
    }
}

pub(super) fn component_search<'a>(
    manager: &'a Manager,
    core: &'a Core,
) -> Result<Racer<'a, BigUint>> {
    let variables = core.variables.len();
    let Some(propagator) = Propagator::new(variables, core.clauses.clone()) else {
        return Ok(Box::new(|_| Ok(Some(BigUint::ZERO))));
    };
    let mut occurs = vec![Vec::new(); variables];
    for (index, clause) in (0..).zip(&core.clauses) {
        for literal in clause.iter() {
            occurs[literal.var()].push(index);
        }
    }
    let (clauses, passes) = (&core.clauses[..], vec![0; core.clauses.len()]);
    let problem = Clauses {
        clauses,
        propagator,
        occurs,
        passes,
        pass: 0,
        heights: Vec::new(),
        shortened: Vec::new(),
    };
    let mut counter = Counter::new(problem, variables, manager.limits(), Shortcuts::ALL)?;
    Ok(Box::new(move |steps| counter.advance(steps)))
}

#[cfg(test)]
mod tests {
    use pleach_core::BddKind;
    use pleach_frontier::Order;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::cnf::{Cnf, Simplified};

    #[test]
    fn the_component_search_alone_agrees_with_the_diagram() {
        let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(5);
        for round in 0..150 {
            let mut cnf = Cnf::new(90).unwrap();
            for _ in 0..round * 2 {
                let near: i32 = rng.random_range(1..=80);
                let literals = [0; 3]
                    .map(|_| (near + rng.random_range(0..=10)) * [-1, 1][rng.random_range(0..2)]);
                cnf.add_clause(&literals).unwrap();
            }
            let dd = Manager::new();
            let core = Simplified::new(&dd, &cnf, Order::Input).unwrap().core;
            let count = component_search(&dd, &core).unwrap()(u64::MAX).unwrap();
            assert_eq!(
                count,
                cnf.compile::<BddKind>(&dd, Order::Auto).unwrap().diagram.count().ok()
            );
        }
    }
}
