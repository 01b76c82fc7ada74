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
        for text in [grids.concat(), grids.join(gap)] {
            assert_eq!(read(&text), vec![Ok(puzzle()); count], "{count}");
        }
        // With empty rows at both ends, the grids could as well start one row lower.
        assert!(read(&(grids.join(gap) + gap)).last().unwrap().is_err(), "{count}");
    }
    let filled = grid.replacen(',', "1,", 1);
    assert_eq!(read(&format!("title\n{gap}{filled}{gap}{filled}")), read(&filled.repeat(2)));
    assert!(read(&format!("{grid}{gap}{gap}{grid}")).iter().all(Result::is_err));
}

/// The values of a solved grid with boxes of this shape, without about a quarter of them.
fn pattern(rows: usize, columns: usize) -> Vec<u8> {
    let size = rows * columns;
    let value = |row: usize, column: usize| (row % rows * columns + row / rows + column) % size + 1;
    let cell = |cell: usize| {
        if cell * cell % 13 % 4 == 2 { 0 } else { value(cell / size, cell % size) as u8 }
    };
    (0..size * size).map(cell).collect()
}

/// A spreadsheet of the values, with so many empty rows above and below, and columns to the left and right.
fn sheet(values: &[u8], [above, below, left, right]: [usize; 4]) -> String {
    let size = values.len().isqrt();
    let empty = ",".repeat(left + size + right - 1) + "\n";
    let field = |&value: &u8| if value == 0 { String::new() } else { value.to_string() };
    let row = |row: &[u8]| {
        ",".repeat(left)
            + &Vec::from_iter(row.iter().map(field)).join(",")
            + &",".repeat(right)
            + "\n"
    };
    empty.repeat(above) + &values.chunks(size).map(row).collect::<String>() + &empty.repeat(below)
}

fn read_with_boxes(text: &str, rows: usize, columns: usize) -> Vec<Grid> {
    let puzzles = Puzzles::new(Input::new("f", text.as_bytes())).with_boxes(rows, columns);
    puzzles.unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_sheet_with_a_title_or_margins_is_read_right_or_refused() {
    for (rows, columns) in [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4)] {
        let (size, full) = (rows * columns, pattern(rows, columns));
        let without = |is_gone: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..size * size).map(|cell| if is_gone(cell) { 0 } else { full[cell] }))
        };
        let sparse = [
            without(&|cell| cell < size),
            without(&|cell| cell / size == size - 1),
            without(&|cell| cell % size == 0),
            without(&|cell| cell < size || cell % size == 0 || full[cell] == size as u8),
        ];
        for code in 0..81 {
            let margins = [1, 3, 9, 27].map(|place| code / place % 3);
            for title in ["", "Easy,,,,,,,,\n"] {
                let text = title.to_owned() + &sheet(&full, margins);
                let wanted = Grid::new(&full).unwrap();
                assert_eq!(
                    read_with_boxes(&text, rows, columns),
                    std::slice::from_ref(&wanted),
                    "{text}"
                );
                match &read(&text)[..] {
                    [Err(doubt)] => assert!(doubt.contains("`box: ") && code > 0, "{text}{doubt}"),
                    grids => assert_eq!(grids, [Ok(wanted)], "{text}"),
                }
                // With an empty edge, margins can make it look like a whole grid of the next size down.
                for values in &sparse[..if code == 0 { 4 } else { 3 }] {
                    let text = title.to_owned() + &sheet(values, margins);
                    let grids = read(&text);
                    assert!(
                        matches!(grids[..], [Err(_)]) || grids == [Ok(Grid::new(values).unwrap())],
                        "{text}"
                    );
                }
            }
        }
    }
    // Programs leave out the empty rows at the end, so the one below this title may be a gap.
    assert!(
        read("Monday,,,\n,,,\n1,,,4\n,,1,\n2,,,3\n")[0]
            .as_ref()
            .is_err_and(|doubt| doubt.contains("dot"))
    );
    assert!(read("Monday,,,\n.,,,\n1,,,4\n,,1,\n2,,,3\n")[0].is_ok());
}

#[test]
fn the_numbers_of_rows_and_columns_are_no_clues() {
    let values = pattern(3, 3);
    for first in [0, 1] {
        let header: String = (first..first + 9).map(|column| format!(",{column}")).collect();
        let plain = sheet(&values, [0; 4]);
        let rows: String =
            plain.lines().zip(first..).map(|(row, number)| format!("{number},{row}\n")).collect();
        assert_eq!(read(&format!("{header}\n{rows}")), [Ok(Grid::new(&values).unwrap())]);
    }
}

#[test]
fn borders_show_which_way_the_boxes_lie() {
    for (rows, columns) in [(2, 3), (3, 2), (2, 4), (4, 2), (2, 5), (5, 2), (3, 4), (4, 3)] {
        let line = Grid::new(&pattern(rows, columns)).unwrap().to_string();
        let size = rows * columns;
        let drawn = |[bar, rule]: [&str; 2]| -> String {
            let after = |cell: usize| match cell + 1 {
                end if end % (size * rows) == 0 => format!("\n{rule}"),
                end if end % size == 0 => "\n".into(),
                end if end % columns == 0 => bar.into(),
                _ => String::new(),
            };
            line.chars().enumerate().map(|(cell, mark)| format!("{mark}{}", after(cell))).collect()
        };
        let shape = |text: &str| read(text).remove(0).unwrap().box_shape();
        for borders in
            [["|", ""], [" ", ""], ["", "\n"], ["", "------------\n"], [" | ", "--+--\n"]]
        {
            assert_eq!(shape(&drawn(borders)), (rows, columns), "{}", drawn(borders));
        }
        assert_eq!(shape(&drawn(["", ""])), (rows.min(columns), rows.max(columns)));
        assert_eq!(
            shape(&format!("{:#}", read_with_boxes(&line, rows, columns)[0])),
            (rows, columns)
        );
    }
}

#[test]
fn what_can_be_read_in_two_ways_is_refused() {
    let sparse = "1.....2..3.....4\n".to_owned() + &"................\n".repeat(15);
    assert!(
        matches!(&read(&sparse)[..], [Err(doubt)] if doubt.contains("`box: 4x4` or `box: 2x2`"))
    );
    assert_eq!(
        (read_with_boxes(&sparse, 4, 4).len(), read_with_boxes(&sparse, 2, 2).len()),
        (1, 16)
    );

    let from_zero = PUZZLE.replace('9', "0");
    let roman = Grid::new(&pattern(2, 5)).unwrap().to_string().replace('A', "X");
    for text in [from_zero, roman] {
        assert!(matches!(&read(&text)[..], [Err(doubt)] if doubt.contains("two ways")), "{text}");
    }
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
    let alphabets = [
        "1234",
        "123456",
        "12345678",
        "123456789A",
        &hex[..10],
        "123456789ABC",
        &hex[..12],
        &letters[..12],
        "123456789ABCDEFG",
        hex,
        &letters[..16],
        letters,
    ]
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
    for size in [4, 6, 8, 9, 10, 12, 16, 25] {
        for (least, most) in (1..=size).flat_map(|most| (1..=most).map(move |least| (least, most)))
        {
            let values: Vec<u8> = (0..size * size)
                .map(|i| (i + i / size) % size + 1)
                .map(|value| if (least..=most).contains(&value) { value as u8 } else { 0 })
                .collect();
            let grid = Grid::new(&values).unwrap();
            assert_eq!(read(&grid.to_string()), [Ok(grid.clone())], "{grid}");
            // Rows of 16 cells with no digit past 4 are small puzzles where they clash, as these do.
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
            "f:11: expected 81 cells (or 16, 36, 64, 100, 144, 256 or 625), found 80",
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
