//! The spec against brute force and Kirchhoff's theorem, the score against worked cases, and text.

use std::collections::HashSet;

use pleach::formats::Input;
use pleach::sliding::{Blank, Board, IllegalRoute, Instance, TreeBoards, read_moves};
use pleach::{Manager, Mdd};

fn read(text: &str) -> Result<Instance, String> {
    Instance::read(Input::new("f", text.as_bytes())).map_err(|error| error.to_string())
}

/// The spanning trees of a grid without one cell, as a determinant by Bareiss's elimination.
fn kirchhoff(size: usize, blank: usize) -> u64 {
    let cells: Vec<usize> = (0..size * size).filter(|&cell| cell != blank).collect();
    let near =
        |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1;
    let entry = |a, b| {
        if a == b {
            cells.iter().filter(|&&c| near(a, c)).count() as i128
        } else {
            -i128::from(near(a, b))
        }
    };
    let mut matrix: Vec<Vec<i128>> =
        cells[1..].iter().map(|&a| cells[1..].iter().map(|&b| entry(a, b)).collect()).collect();
    let mut previous = 1;
    for k in 0..matrix.len() {
        let pivot = matrix[k].clone();
        for row in &mut matrix[k + 1..] {
            *row = row
                .iter()
                .zip(&pivot)
                .map(|(own, other)| (own * pivot[k] - row[k] * other) / previous)
                .collect();
        }
        previous = pivot[k];
    }
    previous as u64
}

#[test]
fn boards_of_any_tiles_are_the_spanning_trees() {
    for (size, nodes) in [(2, 4), (3, 72), (4, 633), (5, 4295), (6, 26_391)] {
        let dd = Manager::new();
        let corner = Mdd::build(&dd, &TreeBoards::new(&dd, size, Blank::Corner).unwrap()).unwrap();
        assert_eq!(
            (corner.count().unwrap(), corner.node_count()),
            (kirchhoff(size, size * size - 1).into(), nodes)
        );
        let anywhere: u64 = (0..size * size).map(|blank| kirchhoff(size, blank)).sum();
        assert_eq!(
            TreeBoards::new(&dd, size, Blank::Anywhere).unwrap().count(&dd).unwrap(),
            anywhere.into()
        );
    }
}

/// Adds each perfect board that keeps the first `fixed` tiles and permutes the rest.
fn permute(tiles: &mut [u8], fixed: usize, found: &mut HashSet<Vec<u8>>) {
    if fixed == tiles.len() && Board::new(tiles).unwrap().largest_tree() == tiles.len() - 1 {
        found.insert(tiles.to_vec());
    }
    for other in fixed..tiles.len() {
        if !tiles[fixed..other].contains(&tiles[other]) {
            tiles.swap(fixed, other);
            permute(tiles, fixed + 1, found);
            tiles.swap(fixed, other);
        }
    }
}

#[test]
fn boards_of_a_stock_are_those_that_brute_force_finds() {
    for (size, seed) in (2..=5).flat_map(|size| (0..3).map(move |seed| (size, seed))) {
        let (dd, instance, mut found) =
            (Manager::new(), Instance::generate(size, seed).unwrap(), HashSet::new());
        if size <= 3 {
            permute(&mut instance.board().tiles().to_vec(), 0, &mut found);
        }
        for blank in [Blank::Anywhere, Blank::Corner] {
            found.retain(|tiles| blank == Blank::Anywhere || tiles.last() == Some(&0));
            let boards = TreeBoards::with_tiles_of(&dd, instance.board(), blank).unwrap();
            let count = boards.count(&dd).unwrap();
            assert_eq!(count, dd.count(&boards).unwrap());
            assert!(if size <= 3 { count == found.len().into() } else { count > 0u8.into() });
        }
    }
}

#[test]
fn the_score_is_the_contests() {
    let score = |board: &str, moves: &str| {
        read(board).unwrap().score(&read_moves(Input::new("m", moves.as_bytes())).unwrap())
    };
    assert_eq!(score("2 16\nc1\n20", ""), Ok(1_000_000));
    assert_eq!(score("2 16\nc1\n02", "r\n"), Ok(968_750));
    assert_eq!(score("2 16\nc1\n02", ""), Ok(333_333));
    // The four tiles in a cycle count for nothing, so the largest tree is the three in a row.
    assert_eq!(score("c90\n631\n451", ""), Ok(187_500));
    assert_eq!(score("2 16\nc1\n02", "RR"), Err(IllegalRoute::OffBoard(1)));
    assert_eq!(score("2 2\nc1\n02", "RLR"), Err(IllegalRoute::TooLong(2)));
    assert!(
        read_moves(Input::new("m", &b"UD\nLX"[..]))
            .unwrap_err()
            .to_string()
            .starts_with("m:2: expected U, D, L or R as move 4")
    );
}

#[test]
fn every_form_of_every_size_is_read() {
    for size in 2..=16 {
        let instance = Instance::generate(size, 7).unwrap();
        let (text, rows) = (instance.to_string(), instance.board().to_string());
        let spaced: String = rows.chars().flat_map(|c| [c, ' ']).collect();
        let windows = format!("\u{feff}{}\r\n\r\n", text.to_uppercase().replace('\n', "\r\n"));
        for form in [&text, &rows, &spaced, &spaced.replace(' ', ","), &windows] {
            assert_eq!(read(form).as_ref(), Ok(&instance), "{form}");
        }
    }
    assert_eq!(read("4 1\n2 0").unwrap().board().tiles(), [4, 1, 2, 0]);
}

#[test]
fn a_malformed_board_names_the_place() {
    for (text, message) in [
        ("", "f: expected a board"),
        ("2 16\nc1\n21", "f: expected one blank (0), found 0"),
        ("2 16\n01\n20", "f:3: expected one blank, found a second in column 2"),
        ("3 54\nc11\n20\n111", "f:3: expected a row of 3 tiles, found 2"),
        ("c1\n2g", "f:2: expected a hexadecimal digit in column 2, found 'g'"),
        ("3 54\nc11\n201", "f:3: expected 3 rows, found 2"),
        ("c1\n20\n11", "f:3: expected 2 rows, found more"),
        ("17 9826\n", "f:1: a board is 2 to 16 cells wide, not 17"),
        ("2 0\nc1\n20", "f:1: expected a move limit"),
    ] {
        assert!(read(text).unwrap_err().starts_with(message), "{text}: {:?}", read(text));
    }
}
