//! Searches that settle which move is best without finding its exact value.

mod b_star;
mod conspiracy;
mod probable;
#[cfg(test)]
mod tests;
mod tree;

use std::hash::Hash;

pub use b_star::Strategy;
use pleach_base::Budget;
use tree::Tree;

type Chosen<G> = Result<Choice<<G as Game>::Move>, ProofError>;

/// What is known of a value, as [`Player::Max`] sees it. `i32::MIN` and `i32::MAX` say that there
/// is no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The value is at least this.
    pub lower: i32,
    /// The best guess. One outside the bounds is taken as the nearer of them.
    pub estimate: i32,
    /// The value is at most this.
    pub upper: i32,
}

impl Bounds {
    /// A value that is known. A search looks no further below such a state.
    pub fn exact(value: i32) -> Self {
        Self { lower: value, estimate: value, upper: value }
    }
}

/// Who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Wants the greatest value. A puzzle has no other.
    Max,
    /// Wants the least.
    Min,
}

/// A puzzle or a two-player game. The value of a state is that of its best move, which is the move's
/// gain plus the value of the state that it leads to.
///
/// ```
/// # use pleach_search::{Bounds, Game, Player, Prover, Strategy};
/// /// Take one or two stones. Whoever takes the last wins.
/// struct Stones;
///
/// impl Game for Stones {
///     type State = (u32, Player);
///     type Move = u32;
///
///     fn moves(&self, &(stones, player): &Self::State, mut visit: impl FnMut(u32, Self::State, i32)) {
///         let next = if player == Player::Max { Player::Min } else { Player::Max };
///         (1..=stones.min(2)).for_each(|taken| visit(taken, (stones - taken, next), 0));
///     }
///
///     fn bounds(&self, state: &Self::State) -> Bounds {
///         match state {
///             (0, Player::Max) => Bounds::exact(-1),
///             (0, Player::Min) => Bounds::exact(1),
///             _ => Bounds { lower: -1, estimate: 0, upper: 1 },
///         }
///     }
///
///     fn player(&self, state: &Self::State) -> Player {
///         state.1
///     }
/// }
///
/// let choice = Prover::new().b_star(&Stones, (8, Player::Max), Strategy::Auto)?;
/// assert_eq!((choice.step, choice.is_proved), (2, true));
/// # Ok::<(), pleach_search::ProofError>(())
/// ```
pub trait Game {
    /// A position. Equal ones must have the same moves and the same value.
    type State: Clone + Eq + Hash;
    /// What a player chooses.
    type Move: Copy;

    /// Calls `visit` with each move, the state after it, and what [`Player::Max`] gains by it. In a
    /// puzzle whose moves are counted that is −1. A state with no move is worth its estimate.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State, i32));

    /// What is known of a state's value at a glance. A proof is only as sound as these bounds.
    fn bounds(&self, state: &Self::State) -> Bounds;

    /// Who is to move.
    fn player(&self, _state: &Self::State) -> Player {
        Player::Max
    }

    /// The value of a state that repeats an earlier one of the same line, such as that of a draw.
    /// By default no player makes such a move.
    fn repetition(&self) -> Option<i32> {
        None
    }
}

/// The move that a search chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move.
    pub step: M,
    /// Its value.
    pub bounds: Bounds,
    /// The value of the state that it is made from.
    pub position: Bounds,
    /// Whether the bounds show that no move is better. If not, it is only likely to be the best.
    pub is_proved: bool,
    /// The nodes that were generated.
    pub nodes: u64,
}

/// Why a search chose no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The state has none.
    #[error("there is no move to choose")]
    NoMove,
    /// The bounds of a state contradict each other, or those of the states below it.
    #[error(
        "the bounds contradict each other: after {depth} moves, a value is at least {lower} and at most {upper}"
    )]
    #[non_exhaustive]
    Contradiction {
        /// The moves that lead to that state.
        depth: usize,
        /// Its greatest lower bound.
        lower: i32,
        /// Its least upper bound.
        upper: i32,
    },
}

/// The limits of a search, and the three searches. One that reaches a limit still gives the move
/// that looks best, as not proved. The first moves are always generated.
#[derive(Clone, Debug)]
pub struct Prover {
    budget: Budget,
    max_nodes: u64,
    memory_limit: usize,
}

impl Default for Prover {
    fn default() -> Self {
        Self::new()
    }
}

impl Prover {
    /// A prover with no limits.
    pub fn new() -> Self {
        Self { budget: Budget::new(), max_nodes: u64::MAX, memory_limit: usize::MAX }
    }

    /// Stops when `budget` does.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// Generates at most this many nodes.
    #[must_use]
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Keeps the tree within about this many bytes, not counting what states allocate.
    #[must_use]
    pub fn memory_limit(self, memory_limit: usize) -> Self {
        Self { memory_limit, ..self }
    }

    /// Berliner's B*: goes on until one move's lower bound reaches every other's upper bound.
    pub fn b_star<G: Game>(&self, game: &G, state: G::State, strategy: Strategy) -> Chosen<G> {
        b_star::run(Tree::new(self, game, state, 0)?, strategy)
    }

    /// Probability-based B*: looks for a move that is likely to beat the best so far, and then lets
    /// the opponent try to refute the best. It stops when neither is likely to succeed.
    pub fn probable_b_star<G: Game>(&self, game: &G, state: G::State) -> Chosen<G> {
        probable::run(Tree::new(self, game, state, size_of::<f32>())?)
    }

    /// McAllester's conspiracy-number search: goes on until at least `threshold` leaves would have to
    /// change their estimates for the choice to change. The threshold is taken as 1 to 256.
    pub fn conspiracy<G: Game>(&self, game: &G, state: G::State, threshold: usize) -> Chosen<G> {
        let threshold = threshold.clamp(1, 256);
        conspiracy::run(Tree::new(self, game, state, 2 * threshold * size_of::<i32>())?, threshold)
    }
}
