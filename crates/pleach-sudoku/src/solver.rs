//! Solving one puzzle after another with one model.

use pleach_core::{BigUint, Error, Manager, Result, Setting, message};
use pleach_solver::{Branching, CompiledModel, IntVar, SearchStats, Solution, Solver};

use crate::{Grid, Rules};

/// Up to this many solutions, visiting each is quicker than setting up the counter.
const FEW_SOLUTIONS: u64 = 2000;

/// What a puzzle comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It has no solution.
    None,
    /// It has this solution and no other.
    Unique(Grid),
    /// It has this solution and at least one more.
    Multiple(Grid),
}

/// Solves puzzles under one set of [`Rules`]. An answer does not depend on the puzzles before it.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_sudoku::{Answer, Grid, Rules, SudokuSolver};
/// let mut solver = SudokuSolver::new(Rules::standard(4)?, &Manager::new())?;
/// let puzzle = Grid::new(&[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let Answer::Unique(solution) = solver.solve(&puzzle)? else { unreachable!() };
/// assert_eq!(solution.to_string(), "1243342143122134");
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Debug)]
pub struct SudokuSolver {
    rules: Rules,
    solver: Solver,
    cells: Vec<IntVar>,
}

impl SudokuSolver {
    /// A solver under the memory limit and the budget of `manager`.
    pub fn new(rules: Rules, manager: &Manager) -> Result<Self> {
        let (model, cells) = rules.model(manager)?;
        Ok(Self { rules, solver: model.solver()?, cells })
    }

    /// Fails if nothing said which way the puzzle's boxes lie, and it has a solution only if they are turned.
    pub fn check_boxes(puzzle: &Grid, manager: &Manager) -> Result<()> {
        let (rows, columns) = puzzle.box_shape();
        if puzzle.box_rows.is_some() || rows == columns {
            return Ok(());
        }
        let is_solvable = |rows, columns| -> Result<bool> {
            Ok(Self::new(Rules::with_boxes(rows, columns)?, manager)?.count_up_to(puzzle, 1)? == 1)
        };
        if is_solvable(rows, columns)? || !is_solvable(columns, rows)? {
            return Ok(());
        }
        Err(Error::Unsettled(message!(
            "the puzzle has no solution with boxes of {rows} rows, but has with boxes of {columns}: draw the \
             boxes with `|`, or give `pleach sudoku` {} or {}",
            Setting::Box.to(format!("{columns}x{rows}")),
            Setting::Box.to(format!("{rows}x{columns}"))
        )))
    }

    /// Sets how the search chooses cells.
    #[must_use]
    pub fn branching(self, branching: Branching) -> Self {
        Self { solver: self.solver.branching(branching), ..self }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The work on the last puzzle.
    pub fn stats(&self) -> SearchStats {
        self.solver.stats()
    }

    fn load(&mut self, puzzle: &Grid) -> Result<&mut Solver> {
        self.rules.check(puzzle)?;
        self.solver.reset();
        let blank = (1 << puzzle.size) - 1;
        let cells = self.cells.iter().zip(&puzzle.cells);
        for (&var, &candidates) in cells.filter(|cell| *cell.1 != blank) {
            if candidates.is_power_of_two() {
                self.solver.assign(var, i64::from(candidates.trailing_zeros()) + 1)?;
            } else {
                let mut absent = (0..puzzle.size as i64).filter(|bit| candidates >> bit & 1 == 0);
                absent.try_for_each(|bit| self.solver.exclude(var, bit + 1))?;
            }
        }
        Ok(&mut self.solver)
    }

    /// Finds a solution, and whether it is the only one.
    pub fn solve(&mut self, puzzle: &Grid) -> Result<Answer> {
        let filled = |solution: Solution| Grid {
            cells: solution.values().iter().map(|value| 1 << (value - 1)).collect(),
            ..*puzzle
        };
        let mut solutions = self.load(puzzle)?.solutions();
        let mut next = || solutions.next().transpose();
        let Some(first) = next()?.map(filled) else { return Ok(Answer::None) };
        Ok(if next()?.is_some() { Answer::Multiple(first) } else { Answer::Unique(first) })
    }

    /// The exact number of solutions.
    pub fn count(&mut self, puzzle: &Grid) -> Result<BigUint> {
        let few = self.count_up_to(puzzle, FEW_SOLUTIONS)?;
        if few < FEW_SOLUTIONS { Ok(few.into()) } else { self.solver.count() }
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count_up_to(&mut self, puzzle: &Grid, limit: u64) -> Result<u64> {
        self.load(puzzle)?.count_up_to(limit)
    }

    /// All solutions as one diagram in `manager`, with a new variable for each cell in turn.
    pub fn compile(&mut self, puzzle: &Grid, manager: &Manager) -> Result<CompiledModel> {
        self.load(puzzle)?.compile(manager)
    }
}
