//! The complete source: propagation and backtracking.

use pleach_core::{Budget, Result};
use pleach_solver::{Choices, IntVar, Solver};

/// How strongly the order of values follows the stock. Of 1 to 10, this took the fewest nodes to a
/// first 10×10 board.
const URGENCY_POWER: i32 = 6;

/// Every solution of a model whose values are 0 and up. A draw that ends with no error has proved
/// that there is no other. Each draw starts in another part of the search space.
#[derive(Debug)]
pub(crate) struct Searched {
    solver: Solver,
    seed: u64,
}

/// How much of a value's stock is left for each open cell that can take it.
fn urgency(left: Choices<'_>, cells: &[IntVar], stock: &[u32], value: i64) -> f64 {
    let (mut fixed, mut open) = (0, 0u32);
    for &cell in cells {
        let (has, is_open) = (left.has(cell, value), left.is_open(cell));
        fixed += u32::from(has & !is_open);
        open += u32::from(has & is_open);
    }
    let unused = stock.get(value as usize).map_or(0, |all| all.saturating_sub(fixed));
    f64::from(unused) / f64::from(open)
}

impl Searched {
    /// `stock` says how often `cells` have each value, unless it is empty. The search leans to the
    /// values of which most are left, so that the last cells are not stuck with a pile of one.
    pub(crate) fn new(mut solver: Solver, cells: Vec<IntVar>, stock: Vec<u32>, seed: u64) -> Self {
        if !stock.is_empty() {
            solver.weigh_values(move |left, _, value| {
                urgency(left, &cells, &stock, value).powi(URGENCY_POWER)
            });
        }
        Self { solver, seed }
    }

    /// Stops later draws when `budget` does.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        self.solver.set_budget(budget);
    }

    /// Starts a new draw of up to about so many steps, in which no solution comes twice. Each is a
    /// value for every position. An error is the last item.
    pub(crate) fn draw(&mut self, steps: u64) -> impl Iterator<Item = Result<Vec<u32>>> {
        self.solver.set_node_limit(self.steps().saturating_add(steps));
        self.solver.set_seed(self.seed);
        self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let solutions = self.solver.solutions();
        solutions.map(|found| Ok(found?.values().iter().map(|&v| v as u32).collect()))
    }

    /// The steps of work so far, which are the same on every machine.
    pub(crate) fn steps(&self) -> u64 {
        self.solver.stats().nodes
    }
}
