//! The sources of the form `name:…` whose variables have many values.

use pleach_core::{BigUint, Error, Manager, Mdd, Var};
use pleach_formats::{Archive, Label, Values};
use pleach_frontier::Queens;
use pleach_frontier::constraints::AllDifferent;
use pleach_sliding::{Blank, Instance, TreeBoards};
use pleach_solver::{IntVar, Model, Solver};
use pleach_sudoku::{Grid, Rules, SudokuSolver};

/// A Sudoku with more solutions than this is searched for one, and not compiled.
const FEW_SOLUTIONS: u64 = 10_000;

pub(super) enum Puzzle {
    Queens(u32),
    AllDifferent(u32),
    Latin(u32),
    Sudoku(Grid),
    Trees(u32),
    Sliding(Instance),
}

/// `n` variables of `n` values.
fn square(dd: &Manager, n: u32) -> Result<Vec<Var>, Error> {
    dd.add_vars(&vec![n; n as usize])
}

fn sudoku(dd: &Manager, puzzle: &Grid) -> Result<SudokuSolver, Error> {
    SudokuSolver::new(Rules::for_puzzle(puzzle)?, dd)
}

impl Puzzle {
    /// The cells in a row.
    fn size(&self) -> usize {
        match self {
            Self::Queens(n) | Self::AllDifferent(n) | Self::Latin(n) | Self::Trees(n) => {
                *n as usize
            }
            Self::Sudoku(grid) => grid.size(),
            Self::Sliding(instance) => instance.board().size(),
        }
    }

    fn boards(&self, dd: &Manager) -> Result<TreeBoards, Error> {
        match self {
            Self::Sliding(instance) => {
                TreeBoards::with_tiles_of(dd, instance.board(), Blank::Anywhere)
            }
            _ => TreeBoards::new(dd, self.size(), Blank::Corner),
        }
    }

    /// The model of a puzzle that is made of all-different constraints, and its variables.
    fn solver(&self, dd: &Manager) -> Result<(Solver, Vec<IntVar>), Error> {
        let (mut model, size) = (Model::with_limits_of(dd), self.size());
        let is_square = matches!(self, Self::Latin(_) | Self::Sudoku(_));
        let cells = match self {
            Self::Sudoku(grid) => {
                let cell = |cell| model.int_var(grid.candidates(cell).map(i64::from));
                (0..size * size).map(cell).collect::<Result<_, _>>()?
            }
            _ => model.int_vars(if is_square { size * size } else { size }, 1..=size as i64)?,
        };
        match self {
            Self::Sudoku(grid) => {
                for region in Rules::for_puzzle(grid)?.regions() {
                    model.all_different(region.iter().map(|&cell| cells[cell]))?;
                }
            }
            Self::Latin(_) => {
                for line in 0..size {
                    model.all_different(&cells[line * size..][..size])?;
                    model.all_different(cells[line..].iter().step_by(size))?;
                }
            }
            Self::Queens(_) => {
                for slope in -1..=1 {
                    model.all_different(
                        (0..).zip(&cells).map(|(row, &queen)| queen + slope * row),
                    )?;
                }
            }
            _ => model.all_different(&cells)?,
        }
        Ok((model.solver()?, cells))
    }

    pub(super) fn count(&self, dd: &Manager) -> Result<BigUint, Error> {
        match self {
            Self::Queens(n) => dd.count(&Queens::new(&square(dd, *n)?)?),
            Self::AllDifferent(_) | Self::Latin(_) => self.solver(dd)?.0.count(),
            Self::Sudoku(grid) => sudoku(dd, grid)?.count(grid),
            Self::Trees(_) | Self::Sliding(_) => self.boards(dd)?.count(dd),
        }
    }

    /// The number of solutions with these values.
    pub(super) fn count_assuming(
        &self,
        dd: &Manager,
        assumed: &[(Var, u32)],
    ) -> Result<BigUint, Error> {
        if !matches!(self, Self::Trees(_) | Self::Sliding(_)) {
            return self.solver_assuming(dd, assumed)?.count();
        }
        self.boards_assuming(dd, assumed)?.map_or(Ok(BigUint::ZERO), |boards| boards.count(dd))
    }

    /// The boards with these tiles, unless a cell is given two.
    fn boards_assuming(
        &self,
        dd: &Manager,
        assumed: &[(Var, u32)],
    ) -> Result<Option<TreeBoards>, Error> {
        let mut boards = self.boards(dd)?;
        for &(var, tile) in assumed {
            if assumed.iter().any(|&other| other.0 == var && other.1 != tile) {
                return Ok(None);
            }
            boards.pin(var.index(), tile as u8)?;
        }
        Ok(Some(boards))
    }

    fn solver_assuming(&self, dd: &Manager, assumed: &[(Var, u32)]) -> Result<Solver, Error> {
        let (mut solver, cells) = self.solver(dd)?;
        for &(var, value) in assumed {
            solver.assign(cells[var.index()], i64::from(value) + 1)?;
        }
        Ok(solver)
    }

    /// The names of the variables of `dd`, which are this puzzle's in turn.
    fn names(&self, dd: &Manager) -> Result<Archive, Error> {
        let label = |var: Var| {
            let place = var.index() + 1;
            let cell =
                format!("r{}c{}", var.index() / self.size() + 1, var.index() % self.size() + 1);
            match self {
                Self::Queens(_) => Label::new(var, format!("q[{place}]"), Values::From(1)),
                Self::AllDifferent(_) => Label::new(var, format!("x[{place}]"), Values::From(1)),
                Self::Latin(_) | Self::Sudoku(_) => Label::new(var, cell, Values::From(1)),
                _ => Label::new(
                    var,
                    cell,
                    Values::Named((0..16).map(|tile| format!("{tile:x}")).collect()),
                ),
            }
        };
        Archive::with_labels(dd, dd.variables().into_iter().map(label).collect())
    }

    /// The MDD, in `dd`, which must be new.
    pub(super) fn compile(&self, dd: &Manager) -> Result<Archive, Error> {
        let diagram = match self {
            Self::Queens(n) => Mdd::build(dd, &Queens::new(&square(dd, *n)?)?)?,
            Self::AllDifferent(n) => Mdd::build(dd, &AllDifferent::new(&square(dd, *n)?))?,
            Self::Trees(_) | Self::Sliding(_) => Mdd::build(dd, &self.boards(dd)?)?,
            Self::Latin(_) => self.solver(dd)?.0.compile(dd)?.diagram().clone(),
            Self::Sudoku(grid) => sudoku(dd, grid)?.compile(grid, dd)?.diagram().clone(),
        };
        let mut archive = self.names(dd)?;
        archive.add_root("", diagram)?;
        Ok(archive)
    }

    /// Whether it has so many solutions that one is better searched for.
    pub(super) fn is_large(&self, dd: &Manager) -> Result<bool, Error> {
        Ok(match self {
            Self::Queens(n) | Self::AllDifferent(n) => *n > 12,
            Self::Sudoku(grid) => {
                sudoku(dd, grid)?.count_up_to(grid, FEW_SOLUTIONS)? == FEW_SOLUTIONS
            }
            Self::Latin(_) | Self::Trees(_) | Self::Sliding(_) => self.size() > 5,
        })
    }

    /// The names alone, in `dd`, which must be new.
    pub(super) fn declare(&self, dd: &Manager) -> Result<Archive, Error> {
        let size = self.size();
        let sizes = match self {
            Self::Queens(_) | Self::AllDifferent(_) => vec![size as u32; size],
            Self::Latin(_) | Self::Sudoku(_) => vec![size as u32; size * size],
            Self::Trees(_) | Self::Sliding(_) => vec![16; size * size],
        };
        dd.add_vars(&sizes)?;
        self.names(dd)
    }

    /// One solution with these values, by search.
    pub(super) fn search(
        &self,
        dd: &Manager,
        assumed: &[(Var, u32)],
    ) -> Result<Option<Vec<u32>>, Error> {
        if matches!(self, Self::Trees(_) | Self::Sliding(_)) {
            let Some(boards) = self.boards_assuming(&dd.sibling(), assumed)? else {
                return Ok(None);
            };
            let mut found = None;
            boards.search(dd, 0, |board| {
                found = Some(board.tiles().iter().map(|&tile| tile.into()).collect());
                false
            })?;
            return Ok(found);
        }
        Ok(self
            .solver_assuming(dd, assumed)?
            .seed(0)
            .solve()?
            .map(|solution| solution.values().iter().map(|&value| value as u32 - 1).collect()))
    }
}
