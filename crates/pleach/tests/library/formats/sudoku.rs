//! One puzzle in every form that people save, and the faults that files have.

use pleach::formats::Input;
use pleach::sudoku::{Grid, Puzzles};

const PUZZLE: &str =
    "..........5.7..1.3.89..3..62..5.4..7.6..9.2..8..2...6...2.1...5..5.....89..3..6..";

fn read(text: &str) -> Vec<Result<Grid, String>> {
    Puzzles::new(Input::new("f", text.as_bytes()))
        .map(|read| read.map_err(|e| e.to_string()))
        .collect()
}

fn puzzle() -> Grid {
    Grid::new(&PUZZLE.bytes().map(|byte| byte.saturating_sub(b'0')).collect::<Vec<_>>()).unwrap()
}

/// The puzzle as rows, with these between cells, boxes, rows and bands.
fn laid_out(blank: &str, [cell, boxes, row, band]: [&str; 4]) -> String {
    let after = |i: usize| {
        [(27, band), (9, row), (3, boxes), (1, cell)]
            .iter()
            .find(|gap| (i + 1).is_multiple_of(gap.0))
            .unwrap()
            .1
    };
    PUZZLE.chars().enumerate().map(|(i, c)| c.to_string().replace('.', blank) + after(i)).collect()
}

#[test]
fn every_form_gives_the_same_puzzle() {
    let plain = ["", "", "\n", "\n"];
    let mut forms = vec![
        format!("{PUZZLE}\n"),
        format!("  {}  \r\n", PUZZLE.replace('.', "0")),
        format!("{}\n", PUZZLE.replace('.', "x")),
        format!("{}\n", PUZZLE.replace('.', "-")),
        format!("id;puzzle;rating\n0123456789abcdef;\"{PUZZLE}\";7,5\n;;\n"),
        format!("solution,quiz\n{},{PUZZLE}\n,,,\n", "123456789".repeat(9)),
        format!("123e4567-e89b-12d3-a456-426614174000\t{PUZZLE} # hard, 2024\n"),
        format!("Grid 01\n{}", laid_out("0", plain)),
        format!("[Puzzle]\n{0}[State]\n{0}", laid_out(".", plain)),
        format!("*-----------*\n{}", laid_out(".", ["", "|", "\n", "\n---+---+---\n"])),
        format!("{:#}\n", puzzle()),
        laid_out(".", ["", "|", "\n", "\n-----------\n"]),
        laid_out(".", ["", "", "\n", "\n---------\n"]),
        laid_out(".", ["", "  ", "\n", "\n\n"]),
        laid_out(".", [" ", " ", "\n\n", "\n\n"]),
        laid_out("0", [" "; 4]) + "\n",
        laid_out(".", ["", "", "/", "/"]) + "\n",
        laid_out("0", [", ", ", ", "],\n[", "],\n["]) + "\n",
        laid_out("123456789", [" ", " | ", " |\n", " |\n:-----+-----:\n"]),
        PUZZLE
            .chars()
            .flat_map(|c| ('1'..='9').map(move |v| if c == '.' || c == v { v } else { '.' }))
            .chain(['\n'])
            .collect(),
    ];
    forms.extend(["_", "-", "*", "x"].map(|blank| laid_out(blank, plain)));
    forms.extend([",", ";", "\t"].map(|gap| laid_out("", [gap, gap, "\r\n", "\r\n"])));
    forms.push(laid_out(".", plain).replacen('\n', "\n  \n", 2));
    forms.push(laid_out("0", [".0,", ".0,", ".0\n", ".0\n"]));
    for form in forms {
        assert_eq!(read(&form), [Ok(puzzle())], "{form}");
        assert_eq!(read(&format!("{form}\n{form}")), [Ok(puzzle()), Ok(puzzle())], "{form}");
    }
    assert_eq!(read(&laid_out(".", plain).repeat(30)), vec![Ok(puzzle()); 30]);
    assert_eq!(read(&format!("1\n{PUZZLE}")), [Ok(puzzle())]);
}

#[test]
fn an_empty_row_of_a_spreadsheet_is_told_from_a_gap() {
    // The puzzle's own first row is empty.
    let (grid, gap) = (laid_out("", [",", ",", "\n", "\n"]), ",,,,,,,,\n");
    for count in [2, 3, 9, 10, 40] {
        let grids = vec![grid.as_str(); count];
        for text in [grids.concat(), grids.join(gap), grids.join(gap) + &gap.repeat(3)] {
            assert_eq!(read(&text), vec![Ok(puzzle()); count], "{count}");
        }
    }
    let filled = grid.replacen(',', "1,", 1);
    assert_eq!(read(&format!("title\n{gap}{filled}{gap}{filled}")), read(&filled.repeat(2)));
    assert!(read(&format!("{grid}{gap}{gap}{grid}")).iter().all(Result::is_err));
}

#[test]
fn each_puzzle_that_was_cut_short_has_its_own_error() {
    let read = read(&format!("{PUZZLE}\n{}\n{}\n{PUZZLE}", &PUZZLE[..15], &PUZZLE[..20]));
    assert!(
        matches!(&read[..], [Ok(_), Err(a), Err(b), Ok(_)] if a.starts_with("f:2:") && b.starts_with("f:3:"))
    );
}

#[test]
fn candidates_are_kept() {
    let text = laid_out("147", [" ", " | ", "\n", "\n"]);
    let grid = read(&text).remove(0).unwrap();
    assert!(grid.candidates(0).eq([1, 4, 7]) && grid.candidates(10).eq([5]));
}

#[test]
fn each_size_and_alphabet_is_read_and_written_back() {
    let hex = "0123456789ABCDEF";
    let letters = "ABCDEFGHIJKLMNOPQRSTUVWXY";
    let numbers: Vec<String> = (1..=16).map(|n| n.to_string()).collect();
    let chars = |text: &str| text.chars().map(String::from).collect::<Vec<_>>();
    let alphabets = ["1234", "123456", "123456789ABCDEFG", hex, &letters[..16], letters]
        .map(|text| (chars(text), ""));
    for (symbols, gap) in alphabets.into_iter().chain([(numbers, " ")]) {
        let size = symbols.len();
        let values: Vec<u8> = (0..size * size)
            .map(|i| if i % 3 == 0 { 0 } else { ((i + i / size) % size) as u8 + 1 })
            .collect();
        let cells: Vec<&str> =
            values.iter().map(|&v| if v == 0 { "." } else { &symbols[v as usize - 1] }).collect();
        let rows: Vec<String> = cells.chunks(size).map(|row| row.join(gap)).collect();
        let drawn = format!("{:#}", read(&cells.join(gap)).remove(0).unwrap());
        let mut texts =
            vec![cells.join(gap), rows.join("\n"), rows.join("\n").to_lowercase(), drawn];
        for blank in ["0", "_", "*", "?", "x", "X"] {
            if !symbols.contains(&blank.to_uppercase()) {
                texts.extend(
                    [cells.join(gap), rows.join("\n")].map(|text| text.replace('.', blank)),
                );
            }
        }
        for text in texts {
            let grids = read(&text);
            assert_eq!(grids, [Ok(Grid::new(&values).unwrap())], "{text}");
            assert_eq!(grids[0].as_ref().unwrap().to_string(), cells.join(gap));
        }
    }
    assert_eq!(read(&"1.....2..3.....4\n".repeat(16)).len(), 16);
}

#[test]
fn a_grid_reads_back_whichever_values_it_lacks() {
    for size in [4, 6, 9, 16, 25] {
        for (least, most) in (1..=size).flat_map(|most| (1..=most).map(move |least| (least, most)))
        {
            let values: Vec<u8> = (0..size * size)
                .map(|i| (i + i / size) % size + 1)
                .map(|value| if (least..=most).contains(&value) { value as u8 } else { 0 })
                .collect();
            let grid = Grid::new(&values).unwrap();
            assert_eq!(read(&grid.to_string()), [Ok(grid.clone())], "{grid}");
            // Rows of 16 cells with no digit past 4 may be small puzzles, as the manual says.
            if size != 16 || grid.to_string().contains(|c| c > '4') {
                assert_eq!(read(&format!("{grid:#}")), [Ok(grid.clone())], "{grid:#}");
            }
        }
    }
    // The one zero is a blank, and shows that G is 16.
    let grid = read(&format!("0G{}", ".".repeat(254))).remove(0).unwrap();
    assert_eq!(grid.to_string(), format!(". 16{}", " .".repeat(254)));
}

#[test]
fn a_malformed_puzzle_is_named_and_keeps_its_place() {
    let grid = laid_out(".", ["", "", "\n", "\n"]);
    let faults = [
        (
            format!("{}\n", &PUZZLE[1..]),
            "f:11: expected 81 cells (or 16, 36, 256 or 625), found 80",
        ),
        (
            PUZZLE.replacen('7', "O", 1) + "\n",
            "f:11: expected a blank or one of 9 values at r2c4, found \"O\"",
        ),
        (grid.replacen("89", "8", 1), "f:13: expected a row of 9 cells, found 8"),
        (
            grid.replacen("89", "8z", 1),
            "f:13: expected a blank or one of 9 values at r3c3, found \"z\"",
        ),
        (grid[10..].to_owned(), "f:11: expected a grid of 9 rows, found 8"),
        (grid[60..].to_owned(), "f:11: expected a grid of 9 rows, found 3"),
        (format!("{grid}1........\n"), "f:11: expected a grid of 9 rows, found 10"),
    ];
    for (fault, message) in faults {
        assert_eq!(
            read(&format!("{grid}\n{fault}\n{grid}")),
            [Ok(puzzle()), Err(message.into()), Ok(puzzle())]
        );
    }
    assert_eq!(read("no puzzle here\n"), [Err("f: expected a Sudoku, but found none".into())]);
}
