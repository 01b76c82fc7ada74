//! One round of an estimate. Its cells are nested: that of `n` XORs has the solutions that satisfy the first `n`.

use pleach_base::members;
use pleach_core::{Charge, Error, Result};
use pleach_sat::{Lit, Solver};
use rand::Rng;
use rand_pcg::Pcg64;

use crate::cnf::Core;
use crate::pace::Pace;
use crate::parity::{MOST_ENTRIES, System, systems};

/// A bit for each variable of the support, and then one that is set in a solution, and in an XOR that is odd.
type Bits = Vec<u64>;

pub(super) struct Round<'a, 'b> {
    /// With the formula's clauses.
    solver: Solver,
    /// The formula's own XORs, and the variables of those and of the support.
    system: System,
    variables: Vec<u32>,
    support: &'a [u32],
    rng: &'a mut Pcg64,
    xors: Vec<Bits>,
    /// The solutions so far.
    found: Vec<Bits>,
    /// The cell of so many XORs has no others.
    listed: Option<usize>,
    pace: &'a mut Pace<'b>,
    charge: Charge,
}

fn satisfies(solution: &Bits, xor: &Bits) -> bool {
    solution.iter().zip(xor).fold(0, |sum, (a, b)| sum ^ a & b).count_ones() % 2 == 0
}

impl<'a, 'b> Round<'a, 'b> {
    pub(super) fn new(
        core: &Core,
        support: &'a [u32],
        rng: &'a mut Pcg64,
        pace: &'a mut Pace<'b>,
    ) -> Result<Self> {
        let mut system = System { vars: support.to_vec(), xors: Vec::new() };
        for System { vars, xors } in systems(&core.clauses) {
            system.vars.extend(vars);
            system.xors.extend(xors);
        }
        system.vars.sort_unstable();
        system.vars.dedup();
        Ok(Self {
            solver: Solver::with_clauses(core.variables.len(), &core.clauses),
            system,
            variables: (0..core.variables.len() as u32).collect(),
            support,
            rng,
            xors: Vec::new(),
            found: Vec::new(),
            listed: None,
            charge: pace.limits.memory().charge(),
            pace,
        })
    }

    fn draw_xors(&mut self, count: usize) -> Result<()> {
        if (count + self.system.xors.len()) * self.system.vars.len() > MOST_ENTRIES {
            return Err(Error::too_large(
                "entries in the XORs of an estimate",
                MOST_ENTRIES as u64,
            ));
        }
        while self.xors.len() < count {
            let mut xor =
                Vec::from_iter((0..=self.support.len() / 64).map(|_| self.rng.random::<u64>()));
            xor[self.support.len() / 64] &= u64::MAX >> (63 - self.support.len() % 64);
            self.xors.push(xor);
        }
        Ok(())
    }

    /// A solver for what is not listed yet of a cell.
    fn solver_for(&mut self, xors: usize) -> Result<Solver> {
        let mut solver = self.solver.clone();
        self.pace.spend(solver.bytes() as u64 / 50)?;
        self.system.add_to(&mut solver);
        // If the next cell is listed, only its other half is left.
        for (place, xor) in
            self.xors.iter().enumerate().take(xors + usize::from(self.listed == Some(xors + 1)))
        {
            let vars =
                Vec::from_iter(members(xor).filter_map(|column| self.support.get(column).copied()));
            let (is_odd, before) = (members(xor).count() > vars.len(), solver.work());
            solver.add_xor(&vars, is_odd == (place < xors));
            self.pace.spend(solver.work() - before)?;
        }
        Ok(solver)
    }

    fn rule_out(&self, solution: &Bits, solver: &mut Solver) {
        let other = |(column, &var): (usize, &u32)| {
            Lit::new(var as usize, solution[column / 64] >> (column % 64) & 1 == 0)
        };
        solver.add_clause(&Vec::from_iter(self.support.iter().enumerate().map(other)));
    }

    /// The number of a cell's solutions, or `most` if that is less.
    fn count(&mut self, xors: usize, most: usize) -> Result<usize> {
        self.draw_xors(xors)?;
        let is_within =
            |solution: &&Bits| self.xors[..xors].iter().all(|xor| satisfies(solution, xor));
        let known = Vec::from_iter(self.found.iter().filter(is_within).cloned());
        if known.len() >= most || self.listed.is_some_and(|listed| listed <= xors) {
            return Ok(known.len().min(most));
        }
        let mut solver = self.solver_for(xors)?;
        for solution in &known {
            self.rule_out(solution, &mut solver);
        }
        for count in known.len()..most {
            self.charge.set(
                self.solver.bytes()
                    + solver.bytes()
                    + self.found.len() * (self.support.len() / 4 + 100),
            )?;
            if !self.pace.solve(&mut solver, &self.variables, &[])? {
                self.listed = Some(xors);
                return Ok(count);
            }
            let mut solution = vec![0; self.support.len() / 64 + 1];
            let values = self
                .support
                .iter()
                .map(|&var| solver.trail().is_true(Lit::new(var as usize, true)));
            for (column, value) in values.chain([true]).enumerate() {
                solution[column / 64] |= u64::from(value) << (column % 64);
            }
            self.rule_out(&solution, &mut solver);
            self.found.push(solution);
        }
        Ok(most)
    }

    /// About the number of XORs that leave a few solutions. It gallops and then bisects, and asks each cell only for one.
    fn guess(&mut self, most: usize) -> Result<usize> {
        let (mut low, mut high) = (0, self.support.len() + 1);
        while high - low > 3 {
            let middle = (2 * low + 8).min((low + high) / 2);
            *(if self.count(middle, 1)? > 0 { &mut low } else { &mut high }) = middle;
        }
        Ok(low.saturating_sub(most.ilog2() as usize - 2))
    }

    /// The fewest XORs that leave fewer than `most` solutions, and the number of those.
    pub(super) fn smallest_cell(
        mut self,
        most: usize,
        guess: Option<usize>,
    ) -> Result<(usize, usize)> {
        let mut xors = guess.map_or_else(|| self.guess(most), Ok)?;
        while self.count(xors, most)? == most {
            xors += 1;
        }
        while xors > 0 && self.count(xors - 1, most)? < most {
            xors -= 1;
        }
        Ok((xors, self.count(xors, most)?))
    }
}
