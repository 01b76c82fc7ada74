//! The share of the work that each method gets, beside a learner's.

use pleach_base::lock;

use super::Portfolio;
use super::entrants::Method;

/// The share of a method beside a learner's: where it promises little, and where it promises more.
const SMALL_SHARE: f64 = 0.08;
const LARGE_SHARE: f64 = 3.0;

/// That of backtracking while it finds better solutions.
const IMPROVING_SHARE: f64 = 0.15;

/// Learning pays while its clauses rest on less than this share of the decisions. Nearer 1, they say what backtracking would.
const MAX_BLAMED: f64 = 0.95;

/// A diagram promises much if the logarithm of its estimated states is below this.
const SMALL_DIAGRAM: f64 = 30.0;

/// Beams promise a proof if the logarithm of the states that it could need at one depth is below this, which is some 60 million.
const NARROW_BEAMS: f64 = 18.0;

/// Otherwise they have a learner's share until they have taken so many times the steps to their last solution, as each beam takes
/// several times as long as the last. From then on they have the second number as their share.
const BEAMS_PATIENCE: u64 = 4;
const TINY_SHARE: f64 = 0.02;

/// The greatest and the least share of the local search, and of the roaming learner.
const LOCAL_SHARES: (f64, f64) = (1.5, 0.02);
const ROAMING_SHARES: (f64, f64) = (2.0, 0.1);

/// Until one has found a solution, it has this part of its greatest share.
const UNPROVEN: f64 = 0.25;

/// Their share has halved after so many steps without a solution, and as many as they took to their last one.
const TRIAL_STEPS: f64 = 1.6e7;

/// About what it costs to make a learner, for each byte of the model.
const SETUP_STEPS_PER_BYTE: f64 = 6.0;

impl Portfolio<'_> {
    pub(super) fn set_shares(&mut self) {
        self.share_among_incomplete();
        self.share_among_complete();
    }

    /// A method that only looks for solutions is due steps at a rate that goes by its last success, and keeps what it was due.
    fn share_among_incomplete(&mut self) {
        let lead = self.race.entrants[0].spent as f64;
        let passed = lead - std::mem::replace(&mut self.lead, lead);
        let setup = SETUP_STEPS_PER_BYTE * self.model.bytes() as f64;
        for entrant in self.race.entrants.iter_mut().filter(|it| it.candidate.is_incomplete()) {
            let (spent, candidate) = (entrant.spent as f64, &mut entrant.candidate);
            let is_local = matches!(candidate.method, Method::Local(_));
            let patience = TRIAL_STEPS + setup + candidate.improved_at as f64;
            let idle = (spent - candidate.improved_at as f64) / patience;
            let (most, least) = if is_local { LOCAL_SHARES } else { ROAMING_SHARES };
            let most = if candidate.improved_at > 0 { most } else { most * UNPROVEN };
            if is_local || self.best.is_some() {
                candidate.due += (most / (1.0 + idle * idle)).max(least) * passed;
            }
            entrant.share = (candidate.due / lead.max(1.0)).max(1e-9);
            if entrant.spent == 0 && entrant.head_start < 0.0 {
                entrant.head_start = entrant.head_start.min(-setup / 4.0);
            }
        }
    }

    fn share_among_complete(&mut self) {
        let is_blamed =
            self.first_learner().is_some_and(|learner| learner.blamed_share() > MAX_BLAMED);
        let has_learner = self.candidates().any(|one| matches!(one.method, Method::Learning(..)));
        let has_goal = self.wanted.goal.is_some();
        for entrant in self.race.entrants.iter_mut().filter(|it| !it.candidate.is_incomplete()) {
            let (spent, improved_at) = (entrant.spent, entrant.candidate.improved_at);
            entrant.share = match entrant.candidate.method {
                Method::Learning(..) | Method::Local(_) => 1.0,
                Method::Plain(..) if !has_learner || (is_blamed && !has_goal) => LARGE_SHARE,
                Method::Plain(..) if is_blamed => 2.0 * IMPROVING_SHARE,
                Method::Plain(..) if spent < 2 * improved_at => IMPROVING_SHARE,
                Method::Plain(..) if has_goal => SMALL_SHARE / 3.0,
                Method::Diagram { log_states: Some(size), .. }
                    if size < SMALL_DIAGRAM || !has_learner =>
                {
                    LARGE_SHARE
                }
                Method::Plain(..) | Method::Diagram { .. } => SMALL_SHARE,
                Method::Beams(_, ref exchange) => match lock(exchange).log_width {
                    None => SMALL_SHARE,
                    Some(width) if width < NARROW_BEAMS && improved_at > 0 => LARGE_SHARE,
                    Some(width) if width < NARROW_BEAMS || spent < BEAMS_PATIENCE * improved_at => {
                        1.0
                    }
                    Some(_) => TINY_SHARE,
                },
            };
        }
    }
}
