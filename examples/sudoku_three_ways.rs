//! One Sudoku by plain backtracking, by propagation, and as the product of its 27 diagrams.

use std::error::Error;
use std::time::Instant;

use pleach::formats::Input;
use pleach::specs::AllDifferent;
use pleach::sudoku::{Answer, Grid, Puzzles, Rules, SudokuSolver};
use pleach::{Manager, Mdd};

type Outcome = Result<(Grid, String), Box<dyn Error>>;

/// Fills the blanks in turn, and counts the cells that were left with no value.
fn fill(rules: &Rules, values: &mut [u8], failures: &mut u64) -> bool {
    let Some(cell) = values.iter().position(|&value| value == 0) else { return true };
    let peers = rules.regions().filter(|region| region.contains(&cell)).flatten();
    let taken = peers.fold(0u32, |taken, &peer| taken | 1 << values[peer]);
    *failures += u64::from(taken.count_ones() == 10);
    for value in (1..=9).filter(|value| taken >> value & 1 == 0) {
        values[cell] = value;
        if fill(rules, values, failures) {
            return true;
        }
    }
    values[cell] = 0;
    false
}

fn by_backtracking(rules: &Rules, puzzle: &Grid) -> Outcome {
    let mut values: Vec<u8> = (0..81).map(|cell| puzzle.value(cell).unwrap_or(0)).collect();
    let mut failures = 0;
    fill(rules, &mut values, &mut failures).then_some(()).ok_or("no solution")?;
    Ok((Grid::new(&values)?, format!("{failures} failures")))
}

fn by_propagation(rules: &Rules, puzzle: &Grid) -> Outcome {
    let mut solver = SudokuSolver::new(rules.clone(), &Manager::new())?;
    let Answer::Unique(solution) = solver.solve(puzzle)? else { return Err("not unique".into()) };
    Ok((
        solution,
        format!("{} failures, with the proof that it is unique", solver.stats().failures),
    ))
}

fn by_product(rules: &Rules, puzzle: &Grid) -> Outcome {
    let dd = Manager::new();
    let cells = dd.add_vars(&[9; 81])?;
    // A blank starts without the values of the clues that it sees, which keeps the product small.
    let mut product = Mdd::all(&dd, &cells)?;
    for (cell, value) in (0..81).filter_map(|cell| Some((cell, puzzle.value(cell)?))) {
        for &peer in rules.regions().filter(|region| region.contains(&cell)).flatten() {
            let has_it = Mdd::literal(&dd, cells[peer], u32::from(value) - 1)?;
            product =
                if peer == cell { product.and(&has_it)? } else { product.difference(&has_it)? };
        }
    }
    let (mut regions, mut largest): (Vec<&[usize]>, _) = (rules.regions().collect(), 0);
    regions.sort_by_key(|region| region.last());
    for region in regions {
        let vars: Vec<_> = region.iter().map(|&cell| cells[cell]).collect();
        product = product.and(&Mdd::build(&dd, &AllDifferent::new(&vars))?)?;
        largest = largest.max(product.node_count());
    }
    let values: Vec<u8> =
        product.solution().ok_or("no solution")?.iter().map(|&v| v as u8 + 1).collect();
    let sizes =
        format!("no search, {largest} nodes at most and {} at the end", product.node_count());
    Ok((Grid::new(&values)?, sizes))
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = include_str!("data/puzzle.txt");
    let puzzle =
        Puzzles::new(Input::new("puzzle.txt", text.as_bytes())).next().ok_or("no puzzle")??;
    let (rules, mut solutions) = (Rules::standard(9)?, Vec::new());
    let ways = [by_backtracking, by_propagation, by_product];
    for (name, solve) in ["backtracking", "propagation", "product"].into_iter().zip(ways) {
        let start = Instant::now();
        let (solution, work) = solve(&rules, &puzzle)?;
        println!("{name:>12}: {:>8.3} ms, {work}", start.elapsed().as_secs_f64() * 1e3);
        solutions.push(solution);
    }
    assert!(solutions.iter().all(|solution| *solution == solutions[0]));
    println!("{:#}", solutions[0]);
    Ok(())
}

#[test]
fn the_three_ways_agree() {
    main().unwrap();
}
