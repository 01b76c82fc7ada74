//! Counts against plain backtracking and published figures.

use pleach::Manager;
use pleach::sudoku::{Answer, Grid, Rules, SudokuSolver};
use rand::{Rng, SeedableRng};

fn backtrack(rules: &Rules, values: &mut [u8]) -> u64 {
    let Some(cell) = values.iter().position(|&value| value == 0) else { return 1 };
    let mut count = 0;
    for value in 1..=values.len().isqrt() as u8 {
        if rules
            .regions()
            .filter(|region| region.contains(&cell))
            .flatten()
            .all(|&peer| values[peer] != value)
        {
            values[cell] = value;
            count += backtrack(rules, values);
            values[cell] = 0;
        }
    }
    count
}

fn solver(rules: &Rules) -> SudokuSolver {
    SudokuSolver::new(rules.clone(), &Manager::new()).unwrap()
}

fn empty(size: usize) -> Grid {
    Grid::new(&vec![0; size * size]).unwrap()
}

#[test]
fn counts_match_plain_backtracking_for_each_size_and_variant() {
    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(2);
    let standard = |size| Rules::standard(size).unwrap();
    let jigsaw = Rules::irregular(4, &[0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]).unwrap();
    let corners = standard(6).with_region([0, 5, 30, 35]).unwrap();
    let variants = [
        (4, jigsaw, 0.8),
        (6, corners, 0.7),
        (8, standard(8), 0.6),
        (9, standard(9), 0.6),
        (10, Rules::with_boxes(5, 2).unwrap(), 0.5),
        (12, standard(12), 0.45),
        (9, standard(9).with_diagonals(), 0.6),
    ];
    for (size, rules, blanks) in
        variants.into_iter().chain([(16, standard(16), 0.35), (25, standard(25), 0.2)])
    {
        let mut solver = solver(&rules);
        let Answer::Multiple(full) = solver.solve(&empty(size)).unwrap() else { panic!() };
        assert_eq!(rules.clash(&full), None);
        for _ in 0..6 {
            let mut values: Vec<u8> =
                (0..size * size).map(|cell| full.value(cell).unwrap()).collect();
            for value in values.iter_mut().filter(|_| rng.random_bool(blanks)) {
                *value = 0;
            }
            let (puzzle, count) = (Grid::new(&values).unwrap(), backtrack(&rules, &mut values));
            assert_eq!(solver.count(&puzzle).unwrap(), count.into());
            assert_eq!(
                solver.compile(&puzzle, &Manager::new()).unwrap().diagram().count().unwrap(),
                count.into()
            );
            assert_eq!(solver.solve(&puzzle).unwrap() == Answer::Unique(full.clone()), count == 1);
        }
    }
}

#[test]
fn empty_grids_have_the_published_counts() {
    for (size, count) in [(4, 288u32), (6, 28_200_960)] {
        assert_eq!(
            solver(&Rules::standard(size).unwrap()).count(&empty(size)).unwrap(),
            count.into()
        );
    }
}

#[test]
fn clashing_clues_are_named_and_have_no_solution() {
    let (rules, mut values) = (Rules::standard(9).unwrap(), [0; 81]);
    (values[30], values[50]) = (7, 7);
    let puzzle = Grid::new(&values).unwrap();
    assert_eq!(rules.clash(&puzzle).unwrap().to_string(), "the clues at r4c4 and r6c6 clash");
    assert_eq!(solver(&rules).solve(&puzzle).unwrap(), Answer::None);
    assert!(solver(&rules).solve(&empty(4)).is_err() && Rules::standard(7).is_err());
}
