//! How a run divides its time between finding targets and beams towards them.

use pleach_core::{Error, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Boards;
use super::beam::{BLANK_SHARE, BeamPlanner, bytes_per_state};
use super::clock::{BEAM_STEP, PRICED_STEP};
use super::goals::Goals;
use super::run::Run;
use super::targets::PricedBoards;
use crate::Move;
use crate::source::Searched;

/// The share of a round's time that goes to targets, and its draws: one for each symmetry.
const TARGET_SHARE: f64 = 0.35;
const DRAWS: usize = 8;

/// A narrower draw often gives dear boards, or none.
const LEAST_DRAW_WIDTH: u64 = 800;

/// The width of a beam that only has to give a first route, and an idea of its length.
const PROBE_WIDTH: usize = 200;

/// About how long the main beam's route is, beside the probe's.
const GAIN_OF_WIDTH: f64 = 0.9;

/// The share of the time left that the main beam aims to take. The rest is for shorter tails.
const MAIN_SHARE: f64 = 0.8;

/// A wider beam would not end within a few milliseconds of the deadline.
const MAX_WIDTH: usize = 1 << 17;

/// A longer time than this for each cell of the board is spent in several rounds.
const ROUND_SECONDS: f64 = 0.1;

/// The most targets of one beam.
const MAX_TARGETS: usize = 400;

/// The two sources of boards, and what has been drawn from them.
struct Sources {
    searched: Searched,
    priced: Option<PricedBoards>,
    turn: usize,
}

impl Run<'_> {
    /// Takes about `share` of the time that is left.
    fn sources(&mut self, searched: Searched, share: f64) -> Result<Sources> {
        let seconds = share * self.time_left();
        let build = || PricedBoards::new(&self.manager, &self.instance.board, seconds);
        let priced = match (self.planner.boards == Boards::Priced).then(build) {
            None | Some(Err(Error::MemoryLimit { .. })) => None,
            Some(priced) => Some(priced?),
        };
        self.clock.spend(priced.as_ref().map_or(0, PricedBoards::steps) as usize, PRICED_STEP)?;
        Ok(Sources { searched, priced, turn: self.thread.0 * 3 + (self.seed() % 8) as usize })
    }

    /// Targets from about `seconds` of work, cheapest first.
    fn targets(&mut self, sources: &mut Sources, seconds: f64) -> Result<Vec<Goals>> {
        let (mut targets, end) = (Vec::new(), self.clock.now() + seconds);
        let board = &self.instance.board;
        if let Some(priced) = &mut sources.priced {
            for draw in 0..DRAWS {
                let (before, left) = (priced.steps(), end - self.clock.now());
                let steps = (left / (DRAWS - draw) as f64 / PRICED_STEP) as u64;
                let least_steps = LEAST_DRAW_WIDTH * board.tiles.len() as u64;
                let boards = priced.draw(sources.turn, steps.max(least_steps))?;
                sources.turn += 1;
                let cheapest = boards.iter().take(MAX_TARGETS / DRAWS);
                targets.extend(cheapest.filter_map(|to| Goals::new(board, to)));
                self.clock.spend((priced.steps() - before) as usize, PRICED_STEP)?;
                if self.clock.now() > end && !targets.is_empty() {
                    break;
                }
            }
        }
        let needs_search = targets.is_empty();
        while needs_search && self.clock.now() < end && targets.len() < 4 * MAX_TARGETS {
            targets.extend(self.search_board(&mut sources.searched, end - self.clock.now(), 0)?);
            self.clock.spend(board.tiles.len() * 10, PRICED_STEP)?;
        }
        targets.sort_by_cached_key(|goals| (goals.cost(), goals.goals.clone()));
        targets.dedup();
        targets.truncate(MAX_TARGETS);
        Ok(targets)
    }

    /// Takes the piece planner's certain route to a few cheap boards.
    pub(super) fn safe_routes(&mut self, searched: Searched) -> Result<()> {
        let mut sources = self.sources(searched, 0.02)?;
        let targets = self.targets(&mut sources, 0.02 * self.time_left())?;
        for goals in targets.iter().take(2) {
            self.record_safe_route(goals);
        }
        Ok(())
    }

    /// Runs a beam from `roots`, which come after the moves of `head`. It steers its width so that
    /// a route of `expected` more moves takes about `seconds`.
    fn beam(
        &mut self,
        planner: &BeamPlanner,
        (head, roots): (&[Move], &[Goals]),
        share: f64,
        (expected, seconds): (f64, f64),
    ) -> Result<()> {
        let (most, _charge) = self.room(bytes_per_state(), MAX_WIDTH)?;
        let longest = self.shortest.as_ref().map_or(usize::MAX, |route| route.len() - head.len());
        let (started, mut states, mut outcome) = (self.clock.now(), 0, Ok(()));

        let path = planner.route(roots, share, &mut |stand| {
            states += stand.states;
            outcome = self.clock.spend(stand.states + PROBE_WIDTH, BEAM_STEP);
            let spent = self.clock.now() - started;
            let each = (spent + 1e5 * BEAM_STEP) / (states as f64 + 1e5);
            let to_go = (expected - stand.depth as f64).max(2.0 * stand.distance as f64 + 8.0);
            let time = (seconds - spent).max(0.1 * seconds).min(0.95 * self.time_left());
            let width = ((time / each / to_go) as usize).max(PROBE_WIDTH).min(most);

            (outcome.is_ok() && stand.depth + 1 < longest).then_some(width)
        });
        if let Some(path) = path {
            self.record([head, &path.moves].concat());
        }
        outcome
    }

    /// Cuts the shortest route, and looks for a shorter way from there to its board.
    fn shorten_tail(&mut self, planner: &BeamPlanner, rng: &mut Pcg64Mcg) -> Result<()> {
        let (route, board) = (self.shortest.clone().unwrap_or_default(), &self.instance.board);
        let (head, tail) =
            route.split_at((route.len() as f64 * rng.random_range(0.4..0.85)) as usize);
        let ends = board.after(head).ok().zip(board.after(&route).ok());
        let goals = ends.and_then(|(from, to)| Goals::new(&from, &to));
        let roots = with_both_parities(goals.into_iter().collect());
        let seconds = (0.5 * self.time_left()).min(0.05 * ROUND_SECONDS * board.tiles.len() as f64);
        let share = BLANK_SHARE * rng.random_range(0.3..2.0);
        self.beam(planner, (head, &roots), share, (tail.len() as f64, seconds))
    }

    pub(super) fn beams(&mut self, first: Goals, searched: Searched) -> Result<()> {
        let board = &self.instance.board;
        let planner = &BeamPlanner::new(board.size);
        let roots = with_both_parities(vec![first.clone()]);
        self.beam(planner, (&[], &roots), BLANK_SHARE, (0.0, 0.0))?;
        let mut sources = self.sources(searched, TARGET_SHARE)?;
        let rng = &mut Pcg64Mcg::seed_from_u64(self.seed());
        while self.time_left() > 0.0 {
            let round = self.time_left().min(ROUND_SECONDS * board.tiles.len() as f64);
            let end = self.clock.now() + round;
            let mut targets = self.targets(&mut sources, TARGET_SHARE * round)?;
            targets.push(first.clone());
            let roots = with_both_parities(targets);
            self.beam(planner, (&[], &roots), BLANK_SHARE, (0.0, 0.0))?;
            let expected = GAIN_OF_WIDTH * self.shortest.as_ref().map_or(0, Vec::len) as f64;
            let seconds = MAIN_SHARE * (end - self.clock.now());
            self.beam(planner, (&[], &roots), BLANK_SHARE, (expected, seconds))?;
            let mut tails = 0;
            while self.time_left() > 0.0 && (tails < 3 || self.time_left() < 0.3 * round) {
                self.shorten_tail(planner, rng)?;
                tails += 1;
            }
        }
        Ok(())
    }
}

/// Adds to each odd target the even one that is nearest to it.
fn with_both_parities(mut targets: Vec<Goals>) -> Vec<Goals> {
    let even: Vec<_> =
        targets.iter().filter(|goals| goals.is_odd()).filter_map(Goals::even).collect();
    targets.extend(even);
    targets
}
