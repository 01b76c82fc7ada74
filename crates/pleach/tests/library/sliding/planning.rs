//! Listing against counting, and routes against breadth-first search and the score.

use std::collections::HashSet;
use std::time::Duration;

use pleach::formats::Input;
use pleach::sliding::{
    Blank, Board, Boards, Instance, Method, Outcome, Planner, Route, TreeBoards,
};
use pleach::{Budget, Manager};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::breadth_first;

fn list(boards: &TreeBoards, dd: &Manager, seed: u64) -> Vec<Board> {
    let mut listed = Vec::new();
    boards
        .search(dd, seed, |board| {
            listed.push(board);
            true
        })
        .unwrap();
    listed
}

fn solve(planner: &Planner, instance: &Instance) -> Route {
    let route = planner.solve(&Manager::new(), instance).unwrap();
    assert_eq!(instance.score(&route.moves), Ok(route.score));
    let is_perfect = instance.board().after(&route.moves).unwrap().is_perfect();
    assert_eq!(is_perfect, route.outcome == Outcome::Perfect);
    route
}

fn with_limit(board: &Board, limit: usize) -> Instance {
    Instance::read(Input::new("f", format!("{} {limit}\n{board}", board.size()).as_bytes()))
        .unwrap()
}

#[test]
fn the_search_lists_what_is_counted_and_honours_pins() {
    for (size, seed) in (2..=5).flat_map(|size| (0..4).map(move |seed| (size, seed))) {
        let (dd, rng) = (Manager::new(), &mut Pcg64Mcg::seed_from_u64(seed));
        let blank = if seed % 2 == 0 { Blank::Anywhere } else { Blank::Corner };
        let boards =
            TreeBoards::with_tiles_of(&dd, Instance::generate(size, seed).unwrap().board(), blank)
                .unwrap();
        let all = list(&boards, &dd, seed);
        assert!(all.iter().all(Board::is_perfect));
        assert_eq!(boards.count(&dd).unwrap(), all.iter().collect::<HashSet<_>>().len().into());
        assert_eq!(boards.count(&dd).unwrap(), all.len().into());
        for _ in 0..3 {
            let (mut pinned, mut wanted) = (boards.clone(), all.clone());
            for _ in 0..rng.random_range(1..4) {
                let cell = rng.random_range(0..size * size);
                let tile = all[rng.random_range(0..all.len())].tiles()[cell];
                pinned.pin(cell, tile).unwrap();
                wanted.retain(|board| board.tiles()[cell] == tile);
            }
            assert_eq!(
                HashSet::<Board>::from_iter(list(&pinned, &dd, 0)),
                wanted.iter().cloned().collect()
            );
            assert_eq!(pinned.count(&dd).unwrap(), wanted.len().into());
        }
    }
}

#[test]
fn small_boards_get_the_shortest_route_or_a_proof_that_there_is_none() {
    let mut outcomes = HashSet::new();
    for (size, seed) in (2..=3).flat_map(|size| (0..8).map(move |seed| (size, seed))) {
        let mut tiles = Instance::generate(size, seed).unwrap().board().tiles().to_vec();
        tiles.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        let board = Board::new(&tiles).unwrap();
        let route = solve(&Planner::new().work(20), &Instance::new(board.clone()));
        match breadth_first(&board) {
            Some(moves) => {
                assert_eq!((route.outcome, route.moves.len()), (Outcome::Perfect, moves))
            }
            None => assert_eq!(route.outcome, Outcome::OutOfReach),
        }
        outcomes.insert(route.outcome);
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn the_safe_route_finishes_on_every_size() {
    for size in 4..=16 {
        for seed in 0..if size < 8 { 10 } else { 1 } {
            let instance = with_limit(Instance::generate(size, seed).unwrap().board(), 100_000);
            assert_eq!(
                solve(&Planner::new().work(0), &instance).outcome,
                Outcome::Perfect,
                "{size}"
            );
        }
    }
}

#[test]
fn each_planner_and_source_beats_the_safe_route_and_repeats_itself() {
    for (size, work) in [(4, 20), (7, 100), (12, 400)] {
        let instance = with_limit(Instance::generate(size, 7).unwrap().board(), 100_000);
        let safe = solve(&Planner::new().work(0), &instance).moves.len();
        for (method, boards) in [
            (Method::Beam, Boards::Priced),
            (Method::Beam, Boards::Search),
            (Method::Pieces, Boards::Priced),
        ] {
            let planner = Planner::new().method(method).boards(boards).work(work).seed(3);
            let route = solve(&planner, &instance);
            assert!(
                route.outcome == Outcome::Perfect && route.moves.len() < safe,
                "{size} {planner:?}"
            );
            assert!(size > 7 || solve(&planner, &instance) == route);
        }
    }
}

#[test]
fn without_a_perfect_route_the_largest_tree_is_grown() {
    let planner = Planner::new().work(30);
    let start = Instance::generate(6, 1).unwrap().board().clone();
    let mut tiles = start.tiles().to_vec();
    *tiles.iter_mut().find(|tile| **tile == 1).unwrap() = 4;
    let broken = Instance::new(Board::new(&tiles).unwrap());
    for (instance, outcome) in
        [(with_limit(&start, 20), Outcome::NotFound), (broken, Outcome::NoPerfectBoard)]
    {
        let route = solve(&planner, &instance);
        assert!(route.outcome == outcome && route.score > instance.score(&[]).unwrap());
    }
    let solved = start.after(&solve(&planner, &Instance::new(start.clone())).moves).unwrap();
    assert_eq!(solve(&planner, &Instance::new(solved)).score, 1_000_000);
}

#[test]
fn limits_end_a_run_with_a_legal_route() {
    let instance = Instance::generate(8, 1).unwrap();
    for (millis, bytes) in
        [(0, 1 << 30), (5, 1 << 30), (150, 1 << 30), (150, 1 << 20), (150, 1 << 10)]
    {
        let budget = Budget::new().time_limit(Duration::from_millis(millis));
        let dd = Manager::builder().threads(2).memory_limit(bytes).build().within(&budget);
        match Planner::new().solve(&dd, &instance) {
            Ok(route) => assert_eq!(instance.score(&route.moves), Ok(route.score)),
            Err(error) => assert!(error.is_limit() && bytes < 1 << 30),
        }
    }
}
