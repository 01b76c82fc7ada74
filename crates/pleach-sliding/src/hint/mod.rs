//! The best next move: B* between the planner's route and a bound in Manhattan distance.

mod large;
mod small;

use std::hash::Hash;
use std::time::Duration;

use foldhash::HashMap;
use pleach_core::{Error, Manager, Result};
use pleach_search::{Bounds, Game, Prover, Strategy};

use crate::{Board, Instance, Move, Outcome, Planner};

/// The time of a hint whose budget has no deadline, which is the command line's default too.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// The shares of the time that is left for the planner, for B* and for probability-based B*.
/// B* usually proves a move on a small board. On a large one the planner's route matters most.
const SMALL_SHARES: [f64; 3] = [0.04, 0.92, 0.5];
const LARGE_SHARES: [f64; 3] = [0.5, 0.6, 0.8];

/// The best next move, and what is known of the fewest moves to a perfect board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move. There is none if the board is perfect, or if no route makes it so.
    pub step: Option<Move>,
    /// No route is shorter than this. It is `None` if there is no route at all.
    pub lower: Option<usize>,
    /// The moves of the shortest route that was found, if any was.
    pub upper: Option<usize>,
    /// Whether the move is sure to start a shortest route.
    pub is_proved: bool,
}

/// Boards in some form, with a lower bound on their moves.
trait Distance {
    type State: Clone + Eq + Hash;

    fn after(&self, state: &Self::State, way: Move) -> Option<Self::State>;

    /// It is 0 for perfect boards only.
    fn least_moves(&self, state: &Self::State) -> i32;

    /// What a state allocates.
    fn heap_bytes(&self) -> usize;
}

/// The value of a board is its moves, negated.
struct Puzzle<D: Distance> {
    distance: D,
    /// The moves left from each board on the planner's route.
    route: HashMap<D::State, i32>,
    /// By how much that route is longer than the bound at its start.
    slack: i32,
}

impl<D: Distance> Game for Puzzle<D> {
    type State = D::State;
    type Move = Move;

    #[inline]
    fn moves(&self, state: &D::State, mut visit: impl FnMut(Move, D::State, i32)) {
        for way in Move::ALL {
            if let Some(after) = self.distance.after(state, way) {
                visit(way, after, -1);
            }
        }
    }

    #[inline]
    fn bounds(&self, state: &D::State) -> Bounds {
        let upper = -self.distance.least_moves(state);
        match self.route.get(state) {
            _ if upper == 0 => Bounds::exact(0),
            Some(&left) => Bounds { lower: -left, estimate: -left, upper },
            // A board off the route is guessed to be a little worse than those on it.
            None => Bounds { lower: i32::MIN, estimate: upper - self.slack - 2, upper },
        }
    }
}

/// `manager` with a share of its time.
fn share_of(manager: &Manager, share: f64) -> Manager {
    let budget = manager.limits().budget();
    let time = budget.remaining().unwrap_or(DEFAULT_TIME).mul_f64(share);
    manager.within(&budget.time_limit(time))
}

fn prove<D: Distance>(
    manager: &Manager,
    (distance, start): (D, D::State),
    route: Option<&[Move]>,
    shares: &[f64],
) -> Result<Hint> {
    let moves = route.unwrap_or_default();
    let (mut state, mut left) = (start.clone(), HashMap::default());
    for (done, &way) in moves.iter().enumerate() {
        let next = distance.after(&state, way).unwrap_or_else(|| state.clone());
        left.insert(std::mem::replace(&mut state, next), (moves.len() - done) as i32);
    }
    let slack = (moves.len() as i32 - distance.least_moves(&start)).max(0);
    let bytes = manager.limits().memory().available() / (2 + distance.heap_bytes() / 64);
    let puzzle = Puzzle { distance, route: left, slack };
    let prover = |share: f64| {
        Prover::new().within(&share_of(manager, share).limits().budget()).memory_limit(bytes)
    };
    let failed = |error: pleach_search::ProofError| Error::InvalidArgument(error.to_string());
    let proof = prover(shares[0]).b_star(&puzzle, start.clone(), Strategy::Auto).map_err(failed)?;
    let mut choice = proof;
    if !proof.is_proved {
        let likely = prover(shares[1]).probable_b_star(&puzzle, start).map_err(failed)?;
        // B* may have come upon a shorter route than the second search knows.
        choice = if likely.position.lower < proof.position.lower { proof } else { likely };
    }
    let moves = |value: i32| (value != i32::MIN).then_some(value.unsigned_abs() as usize);
    let lower = moves(proof.position.upper.min(choice.position.upper));
    let upper = moves(choice.position.lower);
    Ok(Hint { step: lower.and(Some(choice.step)), lower, upper, is_proved: choice.is_proved })
}

impl Board {
    /// The best next move, within the limits of `manager`, or in three seconds if it has no deadline.
    /// Up to 4×4 it is usually proved. On larger boards that needs a perfect one to be near.
    pub fn hint(&self, manager: &Manager) -> Result<Hint> {
        let manager = &share_of(manager, 1.0);
        let none = |moves| Ok(Hint { step: None, lower: moves, upper: moves, is_proved: true });
        if self.is_perfect() {
            return none(Some(0));
        }
        let [planning, shares @ ..] =
            if self.size <= small::LARGEST { SMALL_SHARES } else { LARGE_SHARES };
        let instance = Instance { board: self.clone(), move_limit: u32::MAX as usize };
        let route = Planner::new().solve(&share_of(manager, planning), &instance)?;
        let moves = match route.outcome {
            Outcome::Perfect => Some(&route.moves[..]),
            Outcome::NotFound => None,
            _ => return none(None),
        };
        if self.size <= small::LARGEST {
            prove(manager, small::Matchings::new(manager, self)?, moves, &shares)
        } else {
            prove(manager, large::Relaxation::new(manager, self)?, moves, &shares)
        }
    }
}
