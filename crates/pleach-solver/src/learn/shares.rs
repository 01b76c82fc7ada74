//! How much work each way of searching deserves, beside the plain ways together.

use super::Learner;
use super::schedule::{Slot, Style, Way};

/// The least and the greatest share of a way that proves bounds. Then its share while there is nothing to judge it by, and while
/// there is no solution.
const LEAST: f64 = 0.02;
const MOST: f64 = 6.0;
const UNTRIED: f64 = 0.3;
const UNSOLVED: f64 = 0.15;

/// The share of a way for its better solutions. Its luck doubles and halves that.
const IMPROVING: f64 = 0.25;

/// The share of the relaxation at even odds, and of cores that would close their gap in the steps so far.
const PER_ODDS: f64 = 0.4;
const PER_REACH: f64 = 0.3;

/// A bound clearly rises if one turn gains this part of all that it has gained.
const RISING: f64 = 0.05;

/// The share of probing while it finds something. Otherwise it is the least.
const PROBING: f64 = 0.06;

/// Some recent conflicts: how many, the levels in their clauses, and their steps.
#[derive(Clone, Copy, Default)]
struct Conflicts {
    count: f64,
    glue: f64,
    steps: f64,
}

impl Conflicts {
    fn add(&mut self, turn: Self) {
        let aged = |old: f64, new: f64| 0.6 * old + new;
        *self = Self {
            count: aged(self.count, turn.count),
            glue: aged(self.glue, turn.glue),
            steps: aged(self.steps, turn.steps),
        };
    }

    /// The mean glue and steps.
    fn means(self) -> Option<(f64, f64)> {
        (self.count >= 10.0).then(|| (self.glue / self.count, self.steps / self.count))
    }
}

/// What the shares go by.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The cost of the best solution, and the bounds on it: at the end of the last turn, by the relaxation and by the cores.
    best: Option<f64>,
    bound: Option<f64>,
    relaxed: Option<f64>,
    by_cores: Option<f64>,
    /// The bound after the first turn.
    first_bound: f64,
    /// What the relaxation has added to the bound, and whether it is likely to add more.
    relaxed_gain: f64,
    is_rising: bool,
    /// What the cores have added to their bound of late, and in how many steps. Then all steps so far.
    core_gain: f64,
    core_steps: f64,
    steps: f64,
    /// Those of this turn, of the plain ways, and with the relaxation.
    turn: Conflicts,
    plain_conflicts: Conflicts,
    relaxed_conflicts: Conflicts,
    has_probed_well: bool,
    is_for_proofs: bool,
    has_guide: bool,
}

impl Standing {
    pub(super) fn new(style: Style) -> Self {
        Self {
            is_rising: true,
            has_probed_well: true,
            is_for_proofs: style == Style::Restless,
            ..Self::default()
        }
    }

    pub(super) fn note_conflict(&mut self, glue: usize) {
        (self.turn.count, self.turn.glue) = (self.turn.count + 1.0, self.turn.glue + glue as f64);
    }

    /// The odds of the part of the gap that the relaxation closes.
    fn odds(&self) -> Option<f64> {
        Some(self.relaxed_gain / (self.best? - self.relaxed?).max(1e-9))
    }

    /// A factor for the share of a way whose own bound lags behind the best one.
    fn lag(&self, own: f64) -> Option<f64> {
        Some(((self.best? - self.bound?) / (self.best? - own).max(1e-9)).clamp(0.1, 1.0).powi(2))
    }

    /// The relaxation's share goes by its odds. It is less if its conflicts are far slower than plain ones, unless the plain
    /// clauses are so long that they get nowhere.
    fn of_relaxation(&self) -> Option<f64> {
        let pace = match (self.plain_conflicts.means(), self.relaxed_conflicts.means()) {
            (Some((glue, plain)), Some((_, own))) => {
                ((glue / 4.0).exp2() * plain / own).sqrt().clamp(0.1, 1.0)
            }
            _ => 1.0,
        };
        Some((PER_ODDS * self.odds()?).min(MOST) * self.lag(self.relaxed?)? * pace)
    }

    /// The share of the cores goes by the part of their gap that they would close in all the steps so far, at their present rate.
    fn of_cores(&self) -> Option<f64> {
        let reach = self.core_gain / self.core_steps.max(1.0) * self.steps
            / (self.best? - self.by_cores?).max(1.0);
        Some((PER_REACH * reach).min(MOST / 3.0) * self.lag(self.by_cores?)?)
    }

    /// Whether the relaxation closes enough of the gap to be of use in a neighbourhood.
    pub(super) fn trusts_relaxation(&self) -> bool {
        self.odds().is_some_and(|odds| odds > 0.75)
    }

    pub(super) fn share_of(&self, Slot { way, luck, .. }: Slot) -> f64 {
        let for_solutions = IMPROVING * f64::from(luck).exp2();
        let untried = if self.best.is_some() { UNTRIED } else { UNSOLVED };
        let for_proofs = |share: Option<f64>| {
            share.unwrap_or(untried) * if self.is_for_proofs { 3.0 } else { 1.0 }
        };
        match way {
            Way::Probing if self.has_probed_well => PROBING,
            Way::Probing => LEAST / 2.0,
            _ if self.bound.is_none() => 0.0,
            Way::Relaxed => {
                let least = if self.is_rising { untried } else { LEAST };
                for_proofs(self.of_relaxation()).max(for_solutions.min(1.0)).max(least)
            }
            Way::Cores => for_proofs(self.of_cores()).max(LEAST),
            _ if self.has_guide => for_solutions.max(LEAST),
            _ => 0.0,
        }
    }
}

impl Learner {
    /// Brings the standing up to date at the end of a turn.
    pub(super) fn review_turn(&mut self) {
        let (steps, standing, way) = (self.steps() as f64, &mut self.standing, self.schedule.way());
        let turn_steps = steps - std::mem::replace(&mut standing.steps, steps);
        let turn = Conflicts { steps: turn_steps, ..std::mem::take(&mut standing.turn) };
        if way == Way::Probing {
            standing.has_probed_well = std::mem::take(&mut self.probing.finds) > 0;
        }
        let Some(objective) = &self.objective else { return };
        standing.best = objective.record.map(|record| -record as f64);
        standing.has_guide = objective.guide.is_some();
        let bound = self.theory.store.root(-objective.term) as f64;
        let before = standing.bound.replace(bound).unwrap_or_else(|| {
            standing.first_bound = bound;
            bound
        });
        match way {
            Way::Relaxed => {
                let Some(cost) = self.theory.relaxation.as_ref().map(|it| it.root_cost) else {
                    return (standing.relaxed, standing.is_rising) =
                        (Some(standing.first_bound), false);
                };
                // The terms' own bounds may be the work of other ways, so only what passes those counts.
                let least =
                    objective.cost.least(self.theory.store.present(self.sat.trail())) as f64;
                let gain = (standing.relaxed_gain + (cost - before).max(0.0))
                    .max(cost - least.max(standing.first_bound));
                let rise = gain - std::mem::replace(&mut standing.relaxed_gain, gain);
                standing.relaxed = Some(cost.max(standing.first_bound));
                standing.is_rising =
                    rise > RISING * gain.max(1.0) || self.tightening.is_incomplete();
                standing.relaxed_conflicts.add(turn);
            }
            Way::Cores => {
                let cost =
                    self.cores.least_cost(self.theory.store.present(self.sat.trail())) as f64;
                let before = standing.by_cores.replace(cost).unwrap_or(standing.first_bound);
                standing.core_gain = standing.core_gain / 4.0 + (cost - before).max(0.0);
                standing.core_steps = standing.core_steps / 4.0 + turn_steps;
            }
            Way::Steady | Way::Quick => standing.plain_conflicts.add(turn),
            _ => {}
        }
    }
}
