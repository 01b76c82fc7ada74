//! The puzzles, which are sources of the form `name:…`.

use std::sync::Arc;

use pleach_base::excerpt;
use pleach_core::{BigUint, DiagramKind, Error, Manager};
use pleach_frontier::constraints::AllDifferent;
use pleach_frontier::{Order, Queens};
use pleach_names::{Label, Names, Values};
use pleach_sliding::{Blank, Board, Instance, TreeBoards};
use pleach_solver::{Domain, IntVar, Model, NamedModel};
use pleach_sudoku::{Grid, Puzzles, Rules, SudokuSolver};

use super::graph::whole_number;
use super::kind::{Kind, Opener};
use crate::problem::engines::first::{Sparse, sparse};
use crate::problem::error::{ProblemError, Result, misuse};
use crate::problem::options::ProblemBuilder;
use crate::problem::source::{Forms, Lazy, Literal, Rooted, Shape, Shortcut, Source, Walk};

/// No puzzle could be finished past this size, and setting one up takes time.
const LARGEST_SIZE: u32 = 256;

const fn puzzle(name: &'static str, make: fn(&str, &ProblemBuilder) -> Result<Source>) -> Kind {
    Kind::new(name, "a puzzle", Opener::Named(make))
}

pub(super) const KINDS: &[Kind] = &[
    puzzle("queens", |text, _| {
        let queens = row(Row { size: size("queens", text)?, is_queens: true });
        Ok(Source { kind: Some(DiagramKind::Bdd), ..queens })
    }),
    puzzle("alldiff", |text, _| Ok(row(Row { size: size("alldiff", text)?, is_queens: false }))),
    puzzle("latin", |text, _| Ok(latin(size("latin", text)?))),
    puzzle("sudoku", sudoku),
    puzzle("trees", |text, _| Ok(boards(Boards { size: size("trees", text)?, tiles: None }))),
    puzzle("sliding", |path, options| {
        let board = Instance::read(options.input(path.as_ref())?)?.board().clone();
        Ok(boards(Boards { size: board.size(), tiles: Some(board) }))
    }),
];

fn size(name: &str, text: &str) -> Result<usize> {
    match whole_number(text) {
        None => Err(misuse!("expected a whole number after `{name}:`, found {}", excerpt(text))),
        Some(size) if size <= LARGEST_SIZE as usize => Ok(size),
        Some(_) => Err(ProblemError::TooLarge { source_name: name.into(), limit: LARGEST_SIZE }),
    }
}

fn source(names: Arc<Names>, forms: Forms) -> Source {
    Source { is_boolean: false, has_automatic_order: false, ..Source::new(names, forms) }
}

/// The cells of a square, row by row.
fn cells(size: usize, values: &Values) -> Arc<Names> {
    let label =
        |cell| Label::new(format!("r{}c{}", cell / size + 1, cell % size + 1), values.clone());
    Arc::new((0..size * size).map(label).collect())
}

/// A model with a variable from 1 to `size` for each label, on which `post` puts the rules.
fn model(
    names: &Arc<Names>,
    size: usize,
    post: impl Fn(&mut Model, &[IntVar]) -> Result<(), Error> + Send + Sync + 'static,
) -> Forms {
    let names = Arc::clone(names);
    let model = Lazy::new(move |limits| {
        let mut model = Model::with_limits_of(limits);
        let vars = model.int_vars(names.labels().len(), 1..=size as i64)?;
        post(&mut model, &vars)?;
        let names = Arc::clone(&names);
        Ok(NamedModel { model, names, vars, order: Order::Input, ..NamedModel::default() })
    });
    Forms { model: Some(model), ..Forms::default() }
}

/// So many variables that all differ, and if they are queens, on the diagonals too.
#[derive(Clone, Copy)]
struct Row {
    size: usize,
    is_queens: bool,
}

impl Walk for Row {
    fn build(&self, _: Shape, dd: &Manager) -> Result<Rooted, Error> {
        let vars = dd.add_vars(&vec![self.size as u32; self.size])?;
        let diagram = if self.is_queens {
            Queens::new(&vars)?.diagram(dd)
        } else {
            AllDifferent::new(&vars).diagram(dd)
        };
        Ok((diagram?.into(), vars))
    }

    fn count<'a>(&'a self, assumed: &'a [Literal]) -> Shortcut<'a, BigUint> {
        let count = |dd: &Manager| {
            Queens::new(&dd.add_vars(&vec![self.size as u32; self.size])?)?.count(dd)
        };
        (self.is_queens && assumed.is_empty()).then_some(Box::new(count))
    }
}

fn row(row @ Row { size, is_queens }: Row) -> Source {
    let (letter, slopes) = if is_queens { ('q', -1..=1) } else { ('x', 0..=0) };
    let label = |place| Label::new(format!("{letter}[{place}]"), Values::Range(1, size as i64));
    let names = Arc::new((1..=size).map(label).collect());
    let forms = model(&names, size, move |model, vars| {
        slopes.clone().try_for_each(|slope| {
            model.all_different((0..).zip(vars).map(|(row, &var)| var + slope * row))
        })
    });
    source(names, Forms { spec: Some(Box::new(row)), ..forms })
}

fn latin(size: usize) -> Source {
    let names = cells(size, &Values::Range(1, size as i64));
    let forms = model(&names, size, move |model, cells| {
        (0..size).try_for_each(|line| {
            model.all_different(&cells[line * size..][..size])?;
            model.all_different(cells[line..].iter().step_by(size))
        })
    });
    source(names, forms)
}

fn sudoku(path: &str, options: &ProblemBuilder) -> Result<Source> {
    let input = options.input(path.as_ref())?;
    let name = input.name().to_owned();
    let mut grids: Vec<Grid> = Puzzles::new(input).take(2).collect::<Result<_, _>>()?;
    let place = format!("{name}:{}", grids.last().and_then(Grid::line).unwrap_or(1));
    let Some(grid) = grids.pop().filter(|_| grids.is_empty()) else {
        return Err(misuse!(
            "{place}: expected one puzzle, found a second: `pleach sudoku count` takes many"
        ));
    };
    SudokuSolver::check_boxes(&grid, &options.manager).map_err(|error| {
        if error.is_limit() { error.into() } else { misuse!("{place}: {}", error) }
    })?;
    let (rules, size) = (Rules::for_puzzle(&grid)?, grid.size());
    if let Some(clash) = rules.clash(&grid) {
        options.warnings.give(format_args!("{place}: {clash}"));
    }
    let names = cells(size, &Values::Range(1, size as i64));
    let forms = model(&names, size, move |model, cells| {
        for (cell, &var) in cells.iter().enumerate() {
            model.restrict(var, Domain::from_iter(grid.candidates(cell).map(i64::from)))?;
        }
        let mut regions = rules.regions();
        regions.try_for_each(|region| model.all_different(region.iter().map(|&cell| cells[cell])))
    });
    Ok(source(names, forms))
}

/// The perfect boards of the sliding tree puzzle: all of a size, or those with the tiles of one board.
struct Boards {
    size: usize,
    tiles: Option<Board>,
}

impl Boards {
    /// Those with these tiles, unless a cell is given two.
    fn assuming(&self, assumed: &[Literal], dd: &Manager) -> Result<Option<TreeBoards>, Error> {
        let mut boards = match &self.tiles {
            Some(board) => TreeBoards::with_tiles_of(dd, board, Blank::Anywhere)?,
            None => TreeBoards::new(dd, self.size, Blank::Corner)?,
        };
        for &(cell, tile) in assumed {
            if assumed.iter().any(|&other| other.0 == cell && other.1 != tile) {
                return Ok(None);
            }
            boards.pin(cell, tile as u8)?;
        }
        Ok(Some(boards))
    }

    fn diagram(&self, assumed: &[Literal], dd: &Manager) -> Result<Rooted, Error> {
        let diagram = self.assuming(assumed, dd)?.map(|boards| boards.diagram(dd)).transpose()?;
        Ok((diagram.unwrap_or_else(|| pleach_core::Mdd::empty(dd)).into(), dd.variables()))
    }
}

impl Walk for Boards {
    fn build(&self, _: Shape, dd: &Manager) -> Result<Rooted, Error> {
        self.diagram(&[], dd)
    }

    fn build_assuming<'a>(&'a self, _: Shape, assumed: &'a [Literal]) -> Shortcut<'a, Rooted> {
        Some(Box::new(|dd| self.diagram(assumed, dd)))
    }

    fn count<'a>(&'a self, assumed: &'a [Literal]) -> Shortcut<'a, BigUint> {
        Some(Box::new(|dd| {
            self.assuming(assumed, dd)?.map_or(Ok(BigUint::ZERO), |boards| boards.count(dd))
        }))
    }

    fn search<'a>(&'a self, assumed: &'a [Literal], count: usize) -> Shortcut<'a, Vec<Sparse>> {
        Some(Box::new(move |dd| {
            let (mut found, mut charge) = (Vec::new(), dd.limits().memory().charge());
            let mut charged = Ok(());
            if let Some(boards) = self.assuming(assumed, dd)? {
                boards.search(dd, 0, |board| {
                    let tiles = Vec::from_iter(board.tiles().iter().map(|&tile| tile.into()));
                    charged = charge.add(size_of_val(&found.push_mut(sparse(&tiles))[..]));
                    charged.is_ok() && found.len() < count
                })?;
            }
            charged.map(|()| found)
        }))
    }
}

fn boards(boards: Boards) -> Source {
    let names = cells(boards.size, &Values::of_names((0..16).map(|tile| format!("{tile:x}"))));
    source(names, Forms { spec: Some(Box::new(boards)), ..Forms::default() })
}
