//! Planning a route.

pub(crate) mod beam;
mod clock;
pub(crate) mod goals;
mod partial;
mod pieces;
mod run;
mod schedule;
pub(crate) mod targets;

use clock::Clock;
use pleach_core::{Manager, Result};
use run::Run;

use crate::{Instance, Move};

/// The work of a planner that has no deadline and was given no amount: about the usual 3 s.
const DEFAULT_WORK: u64 = 3000;

/// How moves are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A beam of single moves towards many target boards, with learned ranks.
    #[default]
    Beam,
    /// Board and moves together, a few cells at a time. Its routes are longer.
    Pieces,
}

/// Where the target boards come from, after the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Boards {
    /// A restricted diagram gives those that are nearest to the board at hand.
    #[default]
    Priced,
    /// Backtracking gives any.
    Search,
}

/// What a [`Route`] ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// A perfect board.
    Perfect,
    /// The largest tree found, because the tiles make no perfect board.
    NoPerfectBoard,
    /// The largest tree found, because no route reaches a perfect board within the move limit.
    OutOfReach,
    /// The largest tree found, because the time ended before a route within the move limit was.
    NotFound,
}

/// What a [`Planner`] found. It prints as its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The moves of the blank. They are legal, and within the move limit.
    pub moves: Vec<Move>,
    /// The contest's score.
    pub score: u32,
    /// Whether the board is then perfect, and if not, why.
    pub outcome: Outcome,
}

impl std::fmt::Display for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.moves.iter().try_for_each(|way| way.fmt(f))
    }
}

/// Finds short routes to a perfect board, for as long as it is allowed to.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_sliding::{Instance, Outcome, Planner};
/// let instance = Instance::generate(5, 1)?;
/// let route = Planner::new().work(20).solve(&Manager::new(), &instance)?;
/// assert_eq!(route.outcome, Outcome::Perfect);
/// assert_eq!(instance.score(&route.moves), Ok(route.score));
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Planner {
    method: Method,
    boards: Boards,
    seed: u64,
    work: Option<u64>,
}

impl Planner {
    /// The beam, on priced boards.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how moves are found.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets where the target boards come from.
    #[must_use]
    pub fn boards(self, boards: Boards) -> Self {
        Self { boards, ..self }
    }

    /// Sets the seed of its random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Does a fixed amount of work on one thread, in units of about a millisecond. The same amount
    /// and seed give the same route, unless a limit cuts in.
    #[must_use]
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// The best route found, within the limits of `manager`, in which nothing is declared or stored.
    ///
    /// With no fixed [`work`](Self::work), it uses the manager's threads until the deadline of its
    /// budget, or does 3,000 units if there is no deadline. A budget that ends is no error, and
    /// nor is a memory limit that leaves room for a first route.
    pub fn solve(&self, manager: &Manager, instance: &Instance) -> Result<Route> {
        let budget = manager.limits().budget();
        let work = self.work.or(budget.remaining().is_none().then_some(DEFAULT_WORK));
        let threads = if work.is_some() { 1 } else { manager.threads() };
        let clock = || Clock::new(budget.clone(), work.map(|work| work as f64 / 1000.0));
        let run = |thread| Run::new(self, manager, instance, clock(), (thread, threads)).finish();
        std::thread::scope(|scope| {
            let spawn =
                |thread| std::thread::Builder::new().spawn_scoped(scope, move || run(thread)).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut best = run(0)?;
            for other in others {
                let route = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                best = route.into_iter().fold(best, run::better);
            }
            Ok(best)
        })
    }
}
