//! Hints against breadth-first search.

use std::time::Duration;

use pleach::sliding::{Board, Instance, Planner};
use pleach::{Budget, Manager};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::{WAYS, breadth_first};

fn within(seconds: f64) -> Manager {
    Manager::builder()
        .threads(1)
        .build()
        .within(&Budget::new().time_limit(Duration::from_secs_f64(seconds)))
}

fn check(board: &Board, seconds: f64) -> bool {
    let (hint, moves) = (board.hint(&within(seconds)).unwrap(), breadth_first(board));
    assert!(
        hint.lower <= moves && (hint.upper >= moves || hint.upper.is_none()),
        "{board}\n{hint:?}"
    );
    if let Some(step) = hint.step.filter(|_| hint.is_proved) {
        assert_eq!(breadth_first(&board.after(&[step]).unwrap()).map(|left| left + 1), moves);
    }
    assert!(hint.step.is_some() || (hint.lower, hint.upper) == (moves, moves) && moves < Some(1));
    hint.is_proved
}

#[test]
fn on_3_by_3_boards_a_hint_is_proved_and_starts_a_shortest_route() {
    for seed in 0..20 {
        let mut tiles = Instance::generate(3, seed).unwrap().board().tiles().to_vec();
        tiles.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        assert!(check(&Board::new(&tiles).unwrap(), 600.0));
    }
}

#[test]
fn near_a_perfect_board_the_bounds_hold_on_every_size() {
    for (size, seed) in [(2, 0), (4, 1), (4, 2), (5, 3), (5, 4), (6, 5)] {
        let (instance, rng) =
            (Instance::generate(size, seed).unwrap(), &mut Pcg64Mcg::seed_from_u64(seed));
        let route = Planner::new().work(10).solve(&Manager::new(), &instance).unwrap();
        let mut board = instance.board().after(&route.moves).unwrap();
        assert!(check(&board, 1.0));
        for _ in 0..14 {
            board = board.after(&[*WAYS.choose(rng).unwrap()]).unwrap_or(board);
        }
        check(&board, if size > 4 { 0.5 } else { 5.0 });
    }
}

#[test]
fn an_unproved_hint_is_a_legal_move() {
    let board = Instance::generate(7, 0).unwrap().board().clone();
    for seconds in [0.0, 0.3] {
        let hint = board.hint(&within(seconds)).unwrap();
        assert!(
            !hint.is_proved && board.after(&[hint.step.unwrap()]).is_ok() && hint.lower > Some(0)
        );
    }
}
