//! Pleach's side of `sudoku.py`: solves each puzzle of a file with the uniqueness check.
//!
//! `sudoku FILE MODE` prints a line of solutions and failures for each puzzle, then the seconds.

use std::error::Error;
use std::time::Instant;

use pleach::formats::Input;
use pleach::solver::{Branching, Solver};
use pleach::specs::AllDifferent;
use pleach::sudoku::{Answer, Grid, Puzzles, Rules, SudokuSolver};
use pleach::{Manager, Mdd};

type Solve = Box<dyn FnMut(&Grid) -> Result<(u64, u64), pleach::Error>>;

fn plain(branching: Branching) -> Result<Solve, pleach::Error> {
    let mut solver = SudokuSolver::new(Rules::standard(9)?, &Manager::new())?.branching(branching);
    Ok(Box::new(move |puzzle| {
        let solutions = match solver.solve(puzzle)? {
            Answer::None => 0,
            Answer::Unique(_) => 1,
            Answer::Multiple(_) => 2,
        };
        Ok((solutions, solver.stats().failures))
    }))
}

/// The 27 units, and one more diagram for each row or column with each box that it crosses.
fn with_pairs() -> Result<Solve, pleach::Error> {
    let (dd, rules) = (Manager::new(), Rules::standard(9)?);
    // The line's own six cells, the three that are shared, then the box's own six.
    let vars = dd.add_vars(&[9; 15])?;
    let [line, square] =
        [&vars[..9], &vars[6..]].map(|unit| Mdd::build(&dd, &AllDifferent::new(unit)));
    let pair = line?.and(&square?)?;
    let (mut model, cells) = rules.model(&dd)?;
    for (line, square) in
        rules.regions().take(18).flat_map(|line| rules.regions().skip(18).map(move |b| (line, b)))
    {
        let (shared, own): (Vec<usize>, Vec<usize>) =
            line.iter().partition(|cell| square.contains(cell));
        if !shared.is_empty() {
            let both =
                own.iter().chain(&shared).chain(square.iter().filter(|cell| !line.contains(cell)));
            model.post(&pair, vars.iter().copied().zip(both.map(|&cell| cells[cell] - 1)))?;
        }
    }
    let mut solver: Solver = model.solver()?;
    Ok(Box::new(move |puzzle| {
        solver.reset();
        for (cell, value) in (0..81).filter_map(|cell| Some((cell, puzzle.value(cell)?))) {
            solver.assign(cells[cell], value.into())?;
        }
        Ok((solver.count_up_to(2)?, solver.stats().failures))
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [path, mode] = &args[..] else {
        return Err("usage: sudoku FILE auto|size|weighted|pairs".into());
    };
    let puzzles: Vec<Grid> = Puzzles::new(Input::open(path)?).collect::<Result<_, _>>()?;
    let mut solve = match mode.as_str() {
        "auto" => plain(Branching::Auto)?,
        "size" => plain(Branching::SmallestDomain)?,
        "weighted" => plain(Branching::FailureWeighted)?,
        "pairs" => with_pairs()?,
        _ => return Err(format!("unknown mode {mode}").into()),
    };
    let start = Instant::now();
    let results = puzzles.iter().map(&mut solve).collect::<Result<Vec<_>, _>>()?;
    let seconds = start.elapsed().as_secs_f64();
    for (solutions, failures) in results.iter() {
        println!("{solutions} {failures}");
    }
    println!("{seconds}");
    Ok(())
}
