//! Sudoku files. A puzzle must read back as it prints.
#![no_main]

use pleach::sudoku::{Puzzles, Rules, SudokuSolver};
use pleach_fuzz::{input, manager};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for grid in Puzzles::new(input(bytes)).flatten().take(4) {
        let text = grid.to_string();
        let again = Puzzles::new(input(text.as_bytes())).flatten().next().expect("it reads back");
        assert!((0..grid.size().pow(2)).all(|cell| again.value(cell) == grid.value(cell)));
        if grid.size() <= 9
            && let Ok(rules) = Rules::for_puzzle(&grid)
        {
            let _ = SudokuSolver::new(rules, &manager()).and_then(|mut solver| solver.solve(&grid));
        }
    }
});
