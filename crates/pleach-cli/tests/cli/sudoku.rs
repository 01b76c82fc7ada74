//! Sudoku whose boxes could lie either way.

use crate::common::{pleach, workspace};

/// Its boxes have three rows of two. Each blank is the only one of its row.
const TALL: &str = ".23456\n3.5612\n56.234\n234.61\n4561.3\n61234.\n";

#[test]
fn clues_that_fit_only_turned_boxes_need_the_option_or_borders() {
    let run = |arguments: &str, text: &str| pleach(&workspace(), arguments, text);
    for verb in ["sudoku count -", "count sudoku:-"] {
        let ran = run(verb, TALL);
        assert!(ran.code == 2 && ran.err.contains("--box 3x2"), "{}", ran.err);
        assert_eq!(run(verb, &TALL.replace("\n234", "\n------\n234")).out, "1\n");
    }
    assert_eq!(run("sudoku count - --box 3x2", TALL).out, "1\n");
    assert_eq!(run("sudoku count - --box 2x3", TALL).out, "0\n");
    for shape in ["3x3", "1x6", "6"] {
        assert_eq!(run(&format!("sudoku count - --box {shape}"), TALL).code, 2);
    }
}
