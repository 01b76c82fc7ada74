//! The three searches against minimax and brute force, on seeded random games.

use pleach_base::Budget;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::conspiracy::Reach;
use super::probable::Chances;
use super::tree::{ROOT, Tree};
use super::*;

/// A game that is written out. State 0 is the first, and a move is its place among the state's.
#[derive(Default)]
struct Listed {
    moves: Vec<Vec<(usize, i32)>>,
    bounds: Vec<Bounds>,
    players: Vec<Player>,
    repetition: Option<i32>,
}

impl Game for Listed {
    type State = usize;
    type Move = usize;

    fn moves(&self, &state: &usize, mut visit: impl FnMut(usize, usize, i32)) {
        for (step, &(to, gain)) in self.moves[state].iter().enumerate() {
            visit(step, to, gain);
        }
    }

    fn bounds(&self, &state: &usize) -> Bounds {
        self.bounds[state]
    }

    fn player(&self, &state: &usize) -> Player {
        self.players[state]
    }

    fn repetition(&self) -> Option<i32> {
        self.repetition
    }
}

impl Listed {
    fn new(states: &[(Player, [i32; 3], &[usize])]) -> Self {
        Self {
            moves: states.iter().map(|state| state.2.iter().map(|&to| (to, 0)).collect()).collect(),
            bounds: states
                .iter()
                .map(|&(_, [lower, estimate, upper], _)| Bounds { lower, estimate, upper })
                .collect(),
            players: states.iter().map(|state| state.0).collect(),
            repetition: None,
        }
    }

    /// Moves lead to later states, so that lines cross but never repeat.
    fn random(count: usize, share_of_min: f64, rng: &mut Pcg64Mcg) -> Self {
        let mut game = Self::default();
        for state in 0..count {
            let moves =
                if state + 8 < count { rng.random_range(usize::from(state == 0)..5) } else { 0 };
            game.moves.push(
                (0..moves)
                    .map(|_| (state + rng.random_range(1..9), rng.random_range(-2..3)))
                    .collect(),
            );
            game.players.push(if rng.random_bool(share_of_min) {
                Player::Min
            } else {
                Player::Max
            });
            game.bounds.push(Bounds::exact(rng.random_range(-9..10)));
        }
        game
    }

    /// The value of each state by minimax, from the estimates of those with no move.
    fn values(&self) -> Vec<i32> {
        let mut values = vec![0; self.moves.len()];
        for state in (0..values.len()).rev() {
            let options = self.moves[state].iter().map(|&(to, gain)| values[to] + gain);
            let best =
                if self.players[state] == Player::Max { options.max() } else { options.min() };
            values[state] = best.unwrap_or(self.bounds[state].estimate);
        }
        values
    }

    fn blur(&mut self, values: &[i32], rng: &mut Pcg64Mcg) {
        for state in (0..values.len()).filter(|&state| !self.moves[state].is_empty()) {
            let (lower, upper) =
                (values[state] - rng.random_range(0..12), values[state] + rng.random_range(0..12));
            let lower = if rng.random_bool(0.2) { i32::MIN } else { lower };
            self.bounds[state] =
                Bounds { lower, estimate: values[state] + rng.random_range(-4..5), upper };
        }
    }
}

fn all_searches(prover: &Prover, game: &Listed) -> Vec<Result<Choice<usize>, ProofError>> {
    let strategies = [Strategy::Auto, Strategy::ProveBest, Strategy::DisproveRest];
    let others = [
        prover.conspiracy(game, 0, 256),
        prover.conspiracy(game, 0, 2),
        prover.probable_b_star(game, 0),
    ];
    strategies.map(|strategy| prover.b_star(game, 0, strategy)).into_iter().chain(others).collect()
}

#[test]
fn proved_moves_are_optimal_and_all_bounds_hold() {
    let mut likely_and_right = 0;
    for seed in 0..900 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut game = Listed::random(30, [0.0, 0.5, 1.0][seed as usize % 3], rng);
        let values = game.values();
        game.blur(&values, rng);
        for limit in [u64::MAX, 10] {
            for (search, choice) in
                all_searches(&Prover::new().max_nodes(limit), &game).into_iter().enumerate()
            {
                let Choice { step, bounds, position, is_proved, nodes } = choice.unwrap();
                let value = values[game.moves[0][step].0] + game.moves[0][step].1;
                assert!((bounds.lower..=bounds.upper).contains(&value), "{seed} {search}");
                assert!((position.lower..=position.upper).contains(&values[0]), "{seed} {search}");
                assert!(nodes <= limit && (!is_proved || value == values[0]), "{seed} {search}");
                assert!(is_proved || limit == 10 || search > 3, "{seed} {search}");
                likely_and_right += usize::from(limit > 10 && search > 3 && value == values[0]);
            }
        }
    }
    assert!(likely_and_right > 1600, "{likely_and_right} of 1800");
}

#[test]
fn conspiracy_numbers_are_the_fewest_leaves_that_change_the_value() {
    for seed in 0..60 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (mut game, mut next) = (Listed { repetition: Some(0), ..Listed::default() }, 1);
        while game.moves.len() < next {
            let count = if next < 10 { rng.random_range(1..4) } else { 0 };
            game.moves.push((next..next + count).map(|to| (to, 0)).collect());
            game.players.push(if next == 1 || rng.random() { Player::Max } else { Player::Min });
            let (estimate, is_terminal) =
                (rng.random_range(-3..4), count == 0 && rng.random_bool(0.2));
            game.bounds.push(if is_terminal {
                Bounds::exact(estimate)
            } else {
                Bounds { lower: -99, estimate, upper: 99 }
            });
            next += count;
        }
        let prover = Prover::new();
        let mut tree = Tree::new(&prover, &game, 0, 0).unwrap();
        let mut node = 1;
        while node < tree.nodes.len() {
            if !game.moves[tree.nodes[node].state].is_empty() {
                tree.expand(node).unwrap();
            }
            node += 1;
        }
        let (reach, first) = (Reach::new(&tree, 20), game.bounds.clone());
        let leaves: Vec<usize> =
            (0..next).filter(|&s| game.moves[s].is_empty() && first[s].is_open()).collect();
        for (sign, value) in
            [1, -1].into_iter().flat_map(|sign| (-4..5).map(move |value| (sign, value)))
        {
            let mut changed = Listed {
                moves: game.moves.clone(),
                players: game.players.clone(),
                ..Listed::default()
            };
            let mut succeeds = |&set: &u32| {
                changed.bounds = first.clone();
                let chosen = leaves.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
                for (_, &leaf) in chosen {
                    changed.bounds[leaf].estimate = 99 * sign;
                }
                changed.values()[0] * sign >= value
            };
            let fewest = (0..1 << leaves.len()).filter(&mut succeeds).map(u32::count_ones).min();
            assert_eq!(reach.number(ROOT, sign, value), fewest.unwrap_or(20) as usize, "{seed}");
        }
    }
}

#[test]
fn opt_prob_is_the_best_for_the_player_and_the_product_for_the_opponent() {
    let wide = [-100, 0, 100];
    let game = Listed::new(&[
        (Player::Max, wide, &[1, 2]),
        (Player::Min, [-100, 9, 100], &[3, 4]),
        (Player::Min, [0, 5, 45], &[]),
        (Player::Max, [0, 10, 50], &[]),
        (Player::Max, [0, 20, 100], &[]),
    ]);
    let (prover, mut chances) = (Prover::new(), Chances::default());
    let mut tree = Tree::new(&prover, &game, 0, 0).unwrap();
    tree.expand(1).unwrap();
    // For 30, the leaves have 15/40, 20/40 and 70/80.
    chances.aim_at(&tree, (1, 30.0));
    assert_eq!(chances.of, [0.4375, 0.4375, 0.375, 0.5, 0.875]);
    // For the opponent to get down to 4, they have 4/5, 4/10 and 4/20.
    chances.aim_at(&tree, (-1, -4.0));
    assert_eq!(chances.of, [0.8 * 0.4, 0.4, 0.8, 0.4, 0.2]);
}

#[test]
fn repeated_positions_end_a_line() {
    let (open, [max, min]) = ([-9, 0, 9], [Player::Max, Player::Min]);
    for (second, repetition, step, value) in
        [(max, None, 1, -1), (min, None, 1, -1), (min, Some(0), 0, 0)]
    {
        let way_out = if second == max { -5 } else { 5 };
        let mut game = Listed::new(&[
            (max, open, &[1, 3]),
            (second, open, &[2, 4]),
            (max, open, &[1, 0, 5]),
            (max, [-1; 3], &[]),
            (max, [way_out; 3], &[]),
            (max, [-7; 3], &[]),
        ]);
        game.repetition = repetition;
        for choice in &all_searches(&Prover::new(), &game)[..4] {
            let choice = choice.unwrap();
            assert_eq!((choice.step, choice.is_proved, choice.bounds.lower), (step, true, value));
        }
    }
}

#[test]
fn a_bound_of_the_root_prunes_nothing_and_a_gainful_round_is_no_way_out() {
    let (max, endless) = (Player::Max, [i32::MIN, 0, i32::MAX]);
    let bounded = Listed::new(&[
        (max, [5, 5, 9], &[1, 2]),
        (max, [0, 4, 9], &[3]),
        (max, [3; 3], &[]),
        (max, [0, 4, 5], &[4]),
        (max, [5; 3], &[]),
    ]);
    let mut round = Listed::new(&[
        (max, endless, &[4, 1]),
        (max, endless, &[2]),
        (max, endless, &[3]),
        (max, endless, &[1]),
        (max, [0; 3], &[]),
    ]);
    for step in round.moves.iter_mut().flatten() {
        step.1 = 1;
    }
    for game in [bounded, round] {
        let choice = Prover::new().max_nodes(100).b_star(&game, 0, Strategy::Auto).unwrap();
        assert_eq!((choice.step, choice.is_proved), (0, true));
    }
}

#[test]
fn contradictions_are_errors_and_limits_are_not() {
    let (max, open) = (Player::Max, [-9, 0, 9]);
    let crossed = Listed::new(&[(max, open, &[1]), (max, [3, 0, 2], &[])]);
    let broken = Listed::new(&[
        (max, open, &[1, 2]),
        (Player::Min, [2, 2, 9], &[3]),
        (max, [3; 3], &[]),
        (max, [1; 3], &[]),
    ]);
    for (game, lower, upper) in [(&crossed, 3, 2), (&broken, 2, 1)] {
        let wanted = Err(ProofError::Contradiction { depth: 1, lower, upper });
        assert!(all_searches(&Prover::new(), game).iter().all(|choice| *choice == wanted));
    }
    assert_eq!(
        Prover::new().probable_b_star(&Listed::new(&[(max, open, &[])]), 0),
        Err(ProofError::NoMove)
    );
    let ended = Budget::new();
    ended.cancel();
    for prover in
        [Prover::new().within(&ended), Prover::new().memory_limit(0), Prover::new().max_nodes(0)]
    {
        assert!(
            all_searches(&prover, &broken)
                .iter()
                .all(|c| c.is_ok_and(|c| !c.is_proved && c.nodes == 2))
        );
    }
}
