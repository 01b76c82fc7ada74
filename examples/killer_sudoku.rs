//! Killer cages and thermometers on top of Sudoku's rules, and the entries that spoil a puzzle.

use pleach::Error;
use pleach::solver::{IntVar, Model};

/// A letter for the cage of each cell of a 6×6 grid, and the sums of the cages from `a` on.
const CAGES: &str = "aabbcc deffgg dehhii jjkllm nnkoom ppqqrr";
const SUMS: [i64; 18] = [3, 7, 11, 6, 8, 7, 5, 6, 10, 11, 6, 5, 6, 4, 10, 10, 8, 3];

/// Values rise along each thermometer. A cell is 6 times its row plus its column.
const THERMOMETERS: [&[usize]; 2] = [&[0, 1, 2, 3, 4, 5], &[25, 24, 18, 19]];

fn puzzle() -> Result<(Model, Vec<IntVar>), Error> {
    let mut model = Model::new();
    let cells = model.int_vars(36, 1..=6)?;
    let those = |has: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..36).filter(|&at| has(at)).map(|at| cells[at]))
    };
    for unit in 0..6 {
        model.all_different(those(&|at| at / 6 == unit))?;
        model.all_different(those(&|at| at % 6 == unit))?;
        model.all_different(those(&|at| at / 12 * 2 + at % 6 / 3 == unit))?;
    }
    let letters = CAGES.replace(' ', "").into_bytes();
    for (letter, sum) in (b'a'..).zip(SUMS) {
        let cage = those(&|at| letters[at] == letter);
        model.all_different(&cage)?;
        model.sum_in(&Vec::from_iter(cage.iter().map(|&cell| (1, cell))), sum)?;
    }
    for pair in THERMOMETERS.iter().flat_map(|own| own.windows(2)) {
        model.sum_in(&[(1, cells[pair[0]]), (-1, cells[pair[1]])], ..0)?;
    }
    Ok((model, cells))
}

fn main() -> Result<(), Error> {
    let (model, cells) = puzzle()?;
    let mut solver = model.solver()?;
    for solution in solver.solutions() {
        for row in solution?.values().chunks(6) {
            println!("{row:?}");
        }
    }
    for (cell, value) in [(0, 1), (6, 4), (35, 3)] {
        solver.assign(cells[cell], value)?;
    }
    for choice in solver.explain()?.unwrap_or_default() {
        println!("The {} in cell {} cannot stay.", choice.value, choice.var.index());
    }
    Ok(())
}

#[test]
fn the_puzzle_has_one_solution() -> Result<(), Error> {
    assert_eq!(puzzle()?.0.count()?, 1u8.into());
    Ok(())
}
