//! One thread's run of a planner: the first board, the safe route, and the best result so far.

use std::cmp::Reverse;

use pleach_core::{Charge, Error, Manager, Result};
use pleach_search::{Beam, Chokudai};

use super::clock::{Clock, PIECE_STEP, SEARCH_STEP, TABLE_ENTRY};
use super::goals::Goals;
use super::partial::Growing;
use super::pieces::{Joint, route_to};
use super::{Method, Outcome, Planner, Route};
use crate::source::Searched;
use crate::{Blank, Board, Instance, Move, TreeBoards};

/// The share of the time that the search for the first board may take, and the least that it is
/// given of counted work. Both are large, because every perfect route needs that board.
const FIRST_BOARD_SHARE: f64 = 0.8;
const FIRST_BOARD_STEPS: u64 = 200_000;

/// The share of the time that is kept for a partial result while no route is within the limit.
const PARTIAL_SHARE: f64 = 0.2;

/// The passes of the piece planner widen until each takes this share of the time that is left.
const PASS_SHARE: f64 = 0.3;

/// About how long the partial search takes for each cell of a state.
const PARTIAL_CELL: f64 = 100e-9;

/// Orders routes from worst to best.
fn merit(route: &Route) -> (bool, u32, Reverse<usize>) {
    (route.outcome == Outcome::Perfect, route.score, Reverse(route.moves.len()))
}

/// The better route of two threads, with what either has proved.
pub(super) fn better(first: Route, second: Route) -> Route {
    let outcome = if first.outcome == Outcome::NotFound { second.outcome } else { first.outcome };
    Route { outcome, ..std::cmp::max_by_key(second, first, merit) }
}

pub(super) struct Run<'a> {
    pub(super) planner: &'a Planner,
    pub(super) manager: Manager,
    pub(super) instance: &'a Instance,
    pub(super) clock: Clock,
    /// This thread's number, and how many there are.
    pub(super) thread: (usize, usize),
    /// The shortest route to a perfect board, which may be over the move limit.
    pub(super) shortest: Option<Vec<Move>>,
    best: Route,
    /// Why the best route is not perfect, if it is not.
    excuse: Outcome,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        planner: &'a Planner,
        manager: &Manager,
        instance: &'a Instance,
        clock: Clock,
        thread: (usize, usize),
    ) -> Self {
        let excuse = Outcome::NotFound;
        let best = Route { moves: Vec::new(), score: 0, outcome: excuse };
        let manager = manager.sibling();
        Self { planner, manager, instance, clock, thread, shortest: None, best, excuse }
    }

    pub(super) fn finish(mut self) -> Result<Route> {
        self.record(Vec::new());
        for part in [Self::perfect, Self::partial] {
            if self.is_solved() {
                break;
            }
            let Err(error) = part(&mut self) else { continue };
            // With no route to give, a lack of memory is the caller's to know.
            let has_nothing = self.shortest.is_none() && self.excuse == Outcome::NotFound;
            if !matches!(error, Error::Stopped(_)) && (!error.is_limit() || has_nothing) {
                return Err(error);
            }
        }
        Ok(if self.is_solved() { self.best } else { Route { outcome: self.excuse, ..self.best } })
    }

    fn is_solved(&self) -> bool {
        self.best.outcome == Outcome::Perfect
    }

    pub(super) fn seed(&self) -> u64 {
        self.planner.seed ^ (self.thread.0 as u64) << 48
    }

    /// Keeps a route if it is the best so far. One that is too long counts as far as the limit.
    pub(super) fn record(&mut self, mut moves: Vec<Move>) {
        let is_perfect =
            |moves: &[Move]| self.instance.board.after(moves).is_ok_and(|end| end.is_perfect());
        if is_perfect(&moves) && self.shortest.as_ref().is_none_or(|old| moves.len() < old.len()) {
            self.shortest = Some(moves.clone());
        }
        moves.truncate(self.instance.move_limit);
        let outcome = if is_perfect(&moves) { Outcome::Perfect } else { Outcome::NotFound };
        let Ok(score) = self.instance.score(&moves) else { return };
        let route = Route { moves, score, outcome };
        if merit(&route) > merit(&self.best) {
            self.best = route;
        }
    }

    /// The time that the search for a perfect route has left.
    pub(super) fn time_left(&self) -> f64 {
        let whole = self.clock.now() + self.clock.left();
        let kept = if self.is_solved() { 0.0 } else { PARTIAL_SHARE * whole };
        (self.clock.left() - kept).max(0.0)
    }

    /// How many states of so many bytes this thread may have, up to `most`, and the charge for them.
    pub(super) fn room(&self, bytes: usize, most: usize) -> Result<(usize, Charge)> {
        let memory = self.manager.limits().memory();
        let states = (memory.available() / 2 / self.thread.1 / bytes).clamp(1, most);
        Ok((states, memory.reserve(states * bytes)?))
    }

    /// A board from the search, if there is one and it is found within `seconds`.
    pub(super) fn search_board(
        &mut self,
        source: &mut Searched,
        seconds: f64,
        least_steps: u64,
    ) -> Result<Option<Goals>> {
        let before = source.steps();
        let (budget, steps) = self.clock.allow(seconds, SEARCH_STEP);
        source.set_budget(&budget);
        let found = source.draw(steps.max(least_steps)).next();
        let _seen_at_the_next_step =
            self.clock.spend((source.steps() - before) as usize, SEARCH_STEP);
        match found {
            Some(Ok(tiles)) => Ok(Goals::new(&self.instance.board, &Board::from_values(&tiles)?)),
            Some(Err(Error::TooLarge { .. } | Error::Stopped(_))) => Ok(None),
            Some(Err(error)) => Err(error),
            None => {
                self.excuse = Outcome::NoPerfectBoard;
                Ok(None)
            }
        }
    }

    pub(super) fn record_safe_route(&mut self, goals: &Goals) {
        if let Some(moves) = goals.even().and_then(|even| route_to(&even, &self.clock.budget)) {
            self.record(moves);
        }
    }

    fn perfect(&mut self) -> Result<()> {
        let board = &self.instance.board;
        let boards = TreeBoards::with_tiles_of(&self.manager.sibling(), board, Blank::Anywhere)?;
        let mut source = boards.source(&self.manager, self.seed())?;
        let seconds = FIRST_BOARD_SHARE * self.clock.left();
        let Some(first) = self.search_board(&mut source, seconds, FIRST_BOARD_STEPS)? else {
            return Ok(());
        };
        self.record_safe_route(&first);
        if board.size <= 3 {
            return self.whole_corner();
        }
        match self.planner.method {
            Method::Beam => self.beams(first, source),
            Method::Pieces => self.safe_routes(source).and_then(|()| self.pieces()),
        }
    }

    /// A board this small is the piece planner's last corner, so its route is the shortest there is.
    fn whole_corner(&mut self) -> Result<()> {
        let joint = Joint::new(&self.instance.board, |_| Ok(()))?;
        let mut beam = Beam::new(&joint, joint.roots().drain(..1).collect());
        beam.step(&joint, 1);
        if let Some(path) = beam.goal().and_then(|goal| beam.path(goal)) {
            self.record(joint.route(&path));
        }
        self.excuse = Outcome::OutOfReach;
        Ok(())
    }

    fn pieces(&mut self) -> Result<()> {
        let mut tables = self.manager.limits().memory().charge();
        let joint = Joint::new(&self.instance.board, |entries| {
            tables.add(entries)?;
            self.clock.spend(entries, TABLE_ENTRY)
        })?;
        let mut search = Chokudai::new(&joint, joint.roots());
        let (most, mut charge) = self.room(4096 * joint.depth(), 1 << 13)?;
        let mut width = 8 + self.thread.0;
        loop {
            let started = self.clock.now();
            let made = search.pass(&joint, width.min(most), &self.clock.budget);
            if let Some((_, path)) = search.best() {
                self.record(joint.route(&path));
            }
            self.clock.spend(made?, PIECE_STEP)?;
            charge.set(search.bytes())?;
            if made == Ok(0) || self.time_left() == 0.0 {
                return Ok(());
            }
            let growth = PASS_SHARE * self.time_left() / (self.clock.now() - started);
            width = ((width as f64 * growth.min(4.0)) as usize).clamp(8, most.max(8));
        }
    }

    /// Grows the largest tree from the start, and from the best part of the shortest perfect route.
    fn partial(&mut self) -> Result<()> {
        let (board, limit) = (&self.instance.board, self.instance.move_limit);
        let route = self.shortest.clone().unwrap_or_default();
        for cut in (0..route.len().min(limit)).step_by(1 + route.len() / 200) {
            self.record(route[..cut].to_vec());
        }
        let each = PARTIAL_CELL * board.tiles.len() as f64;
        let (most, _charge) =
            self.room(Beam::<(Board, i32), Move>::bytes_per_state(4) + 256, 1 << 14)?;
        let mut beam = Beam::new(&Growing, vec![(board.clone(), 0)]).group_share(0.2);
        let depth = limit.min(8 * board.size.pow(3));
        while beam.depth() < depth && !self.is_solved() {
            let width = self.clock.left() / each / (depth - beam.depth()) as f64;
            if !beam.step(&Growing, (width as usize).clamp(5, most.max(5))) {
                break;
            }
            let ranks = beam.states().iter().map(|state| state.1).enumerate();
            let best = ranks.min_by_key(|&(_, rank)| rank).and_then(|(place, _)| beam.path(place));
            if let Some(path) = best {
                self.record(path.moves);
            }
            self.clock.spend(beam.states().len(), each)?;
        }
        Ok(())
    }
}
