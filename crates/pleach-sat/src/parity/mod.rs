//! XORs, which clauses can refute only in exponentially many steps.

mod matrix;

use matrix::Matrix;

use crate::{Lit, Propagator, Solver, Trail};

/// A matrix, and a column of it.
type Home = (u32, u32);

/// Systems of XORs that share no variable.
#[derive(Clone, Default)]
pub(crate) struct Parity {
    matrices: Vec<Matrix>,
    /// For each variable, up to the last that is in any.
    homes: Vec<Option<Home>>,
    /// The columns that have values, each with its place on the trail.
    assigned: Vec<(usize, Home)>,
    /// The literals of the trail that it has read.
    read: usize,
    /// The matrices that have changed since they were propagated, and for each matrix whether it is among those.
    due: Vec<u32>,
    is_due: Vec<bool>,
    implied: Vec<usize>,
    work: u64,
}

impl Parity {
    pub(crate) fn is_empty(&self) -> bool {
        self.matrices.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.matrices.iter().map(Matrix::bytes).sum::<usize>() + 12 * self.homes.len()
    }

    #[inline]
    fn home(&self, var: usize) -> Option<Home> {
        *self.homes.get(var)?
    }

    #[inline]
    fn touch(&mut self, matrix: u32) -> &mut Matrix {
        if !std::mem::replace(&mut self.is_due[matrix as usize], true) {
            self.due.push(matrix);
        }
        &mut self.matrices[matrix as usize]
    }

    fn keep_only(&mut self, literals: usize) {
        self.read = self.read.min(literals);
        while let Some((_, (matrix, column))) =
            self.assigned.pop_if(|(place, _)| *place >= literals)
        {
            self.touch(matrix).unassign(column as usize);
        }
    }
}

impl Propagator for Parity {
    fn propagate(&mut self, trail: &mut Trail, unchanged: usize, conflict: &mut Vec<Lit>) -> bool {
        self.keep_only(unchanged);
        for (place, literal) in trail.literals().iter().enumerate().skip(self.read) {
            if let Some(home) = self.home(literal.var()) {
                self.touch(home.0).assign(home.1 as usize, literal.value());
                self.assigned.push((place, home));
            }
        }
        let mut holds = true;
        while holds && let Some(number) = self.due.pop() {
            let (matrix, places) = (&mut self.matrices[number as usize], trail.literals().len()..);
            holds = matrix.propagate(trail, &mut self.implied, conflict);
            self.assigned
                .extend(places.zip(self.implied.drain(..).map(|column| (number, column as u32))));
            self.work += std::mem::take(&mut matrix.work);
            self.is_due[number as usize] = false;
            if !holds {
                self.touch(number);
            }
        }
        self.read = trail.literals().len();
        holds
    }

    fn explain(&mut self, _: &Trail, literal: Lit, reason: &mut Vec<Lit>) {
        let (matrix, column) = self.home(literal.var()).expect("a row implied it");
        self.matrices[matrix as usize].explain(column as usize, reason);
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}

impl Solver {
    /// Starts a system of XORs over variables that are in no other.
    pub fn add_system(&mut self, variables: &[u32]) {
        self.backtrack(0);
        let parity = &mut self.parity;
        parity.keep_only(0);
        for (&var, column) in variables.iter().zip(0..) {
            parity.homes.resize(parity.homes.len().max(var as usize + 1), None);
            parity.homes[var as usize] = Some((parity.matrices.len() as u32, column));
        }
        parity.matrices.push(Matrix::new(variables.to_vec()));
        parity.is_due.push(false);
    }

    /// Takes back all decisions, and has an odd or an even number of these variables true. They are all of one system. Only
    /// [`search`](Self::search) propagates it.
    pub fn add_xor(&mut self, variables: &[u32], is_odd: bool) {
        self.backtrack(0);
        let home = |&var: &u32| self.parity.home(var as usize).expect("it is in a system");
        let homes = Vec::from_iter(variables.iter().map(home));
        let holds = homes.first().map_or(!is_odd, |&(matrix, _)| {
            let matrix = self.parity.touch(matrix);
            let holds = matrix.add(homes.iter().map(|home| home.1 as usize), is_odd);
            self.clauses.work += std::mem::take(&mut matrix.work) + homes.len() as u64;
            holds
        });
        if !holds {
            self.add_clause(&[]);
        }
    }
}
