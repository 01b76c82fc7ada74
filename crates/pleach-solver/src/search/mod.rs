//! Backtracking: binary choices on a stack of their own, so that depth has no limit.

mod choices;
mod strategy;

pub use choices::Choices;
use choices::draw_by_weight;
use pleach_base::{Span, with_bit_instructions};
use pleach_core::{Error, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
pub(crate) use strategy::Strategy;

use crate::branching::{Guess, ValueOrder};
use crate::domains::Domains;
use crate::engine::Engine;
use crate::kernel::{CHECK_EVERY, EXACT_AFTER, Surfaced};

/// The failures of the shortest run between restarts. Luby's schedule reaches every longer length, so it can be small.
const RESTART_UNIT: u64 = 64;

/// The failures or the steps at which a search pauses. In a large model, one descent may take very many steps.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pause {
    failures: u64,
    steps: u64,
}

impl Pause {
    pub(crate) const NEVER: Self = Self { failures: u64::MAX, steps: u64::MAX };

    /// After so many more of either.
    pub(crate) fn after(engine: &Engine, failures: u64, steps: u64) -> Self {
        Self {
            failures: engine.stats.failures.saturating_add(failures),
            steps: engine.work().saturating_add(steps),
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Solution,
    /// Its turn is over, and it can go on later.
    Paused,
    Exhausted,
}

/// A guess, or the quicker form of one that gives a value.
#[derive(Clone, Copy)]
enum Branch {
    Slot(u32),
    Guess(Guess),
}

impl Branch {
    /// Returns false if the variable has no value left.
    #[inline]
    fn impose(self, var: u32, is_first: bool, domains: &mut Domains) -> bool {
        let (value, keeps_below) = match self {
            Self::Slot(slot) => return domains.keep_range(var, slot..slot + 1, is_first),
            Self::Guess(Guess::Value(value)) => return domains.keep_value(var, value, is_first),
            Self::Guess(Guess::Other(value)) => return domains.keep_value(var, value, !is_first),
            Self::Guess(Guess::AtMost(value)) => (i128::from(value), is_first),
            Self::Guess(Guess::Above(value)) => (i128::from(value), !is_first),
        };
        let half = if keeps_below { Span::at_most(value) } else { Span::at_least(value + 1) };
        domains.keep_span(var, half)
    }
}

/// A guess that was tried, and where to go back to in order to rule it out.
#[derive(Clone, Copy)]
struct Decision {
    mark: usize,
    first_open: usize,
    /// The failures before it.
    failures: u64,
    var: u32,
    guess: Branch,
}

/// The values that a better solution may have, in a search for an optimum.
#[derive(Clone, Copy)]
pub(crate) struct Cutoff {
    pub(crate) var: u32,
    pub(crate) better: Span,
    /// The order in which the better values come first.
    pub(crate) order: ValueOrder,
}

struct Restarts {
    runs: u64,
    failures_left: u64,
}

/// One walk over the tree below the present domains.
#[derive(Default)]
pub(crate) struct Search {
    stack: Vec<Decision>,
    /// The domains when the search began.
    base: usize,
    /// Whether it propagates lightly, and whether the next node is an exception.
    is_light: bool,
    is_exact_next: bool,
    /// Whether the cliques make the choices, in their lanes.
    is_dive: bool,
    first_open: usize,
    /// Whether the present node has not failed or been reported.
    is_fresh: bool,
    rng: Option<Pcg64Mcg>,
    restarts: Option<Restarts>,
    /// An interval whose last guess was wrong. It is halved from then on, not tried value by value.
    halved: Option<u32>,
    pub(crate) cutoff: Option<Cutoff>,
    pub(crate) pause_at: Pause,
}

/// Term `index` of 1, 1, 2, 1, 1, 2, 4, …, counted from 1.
pub(crate) fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[inline]
fn check_limits(engine: &mut Engine, strategy: &Strategy) -> Result<()> {
    if engine.stats.nodes.is_multiple_of(CHECK_EVERY) {
        engine.report_work();
        engine.manager.limits().check()?;
        if engine.stats.nodes >= strategy.node_limit {
            return Err(Error::too_large("search nodes", strategy.node_limit));
        }
    }
    Ok(())
}

impl Search {
    /// Starts under the present domains, which `is_consistent` unless they are known to have no solution.
    /// That is brought up to date. A search that was started must be [ended](Self::end).
    pub(crate) fn start(
        engine: &mut Engine,
        strategy: &Strategy,
        is_consistent: &mut bool,
    ) -> Result<Self> {
        engine.manager.limits().check()?;
        let is_light = *is_consistent && strategy.is_free() && engine.has_light_way();
        if !is_light {
            *is_consistent = *is_consistent && engine.propagate()?;
        }
        let mut search = Self {
            base: engine.domains.mark(),
            is_light,
            is_fresh: *is_consistent,
            rng: strategy.seed.map(Pcg64Mcg::seed_from_u64),
            restarts: strategy.seed.map(|_| Restarts { runs: 0, failures_left: RESTART_UNIT }),
            pause_at: Pause::NEVER,
            ..Self::default()
        };
        if is_light {
            let propagated = engine.propagate_lightly();
            search.is_fresh = propagated.inspect_err(|_| search.end(engine))?;
            let (vars, constraints) = (engine.domains.var_count(), engine.kernels.len());
            if let Some(Some(cliques)) = &mut engine.cliques {
                search.is_dive = cliques.is_all(vars, constraints)
                    && strategy.seed.is_none()
                    && !engine.network.has_witnesses;
                cliques.start_dive();
            }
        }
        engine.stats.nodes += 1;
        engine.stats.failures += u64::from(!search.is_fresh);
        Ok(search)
    }

    /// Puts the domains back as they were.
    pub(crate) fn end(&self, engine: &mut Engine) {
        engine.domains.undo(self.base);
        if self.is_light {
            engine.wake_all();
        }
    }

    #[inline]
    fn propagate(&mut self, engine: &mut Engine) -> Result<bool> {
        if !self.is_light {
            return engine.propagate();
        }
        let is_consistent = engine.propagate_lightly()?;
        if std::mem::take(&mut self.is_exact_next) && is_consistent {
            engine.wake_all();
            return engine.propagate();
        }
        Ok(is_consistent)
    }

    /// Goes on to the next solution, which is left in the domains.
    pub(crate) fn next(&mut self, engine: &mut Engine, strategy: &Strategy) -> Result<Step> {
        if self.is_dive && self.cutoff.is_none() {
            return self.dive(engine, strategy);
        }
        loop {
            let has_values = if self.is_fresh {
                if engine.work() >= self.pause_at.steps {
                    return Ok(Step::Paused);
                }
                let Some((var, guess)) = self.choose(engine, strategy) else {
                    // A restart could meet this solution again, unless a cutoff rules it out.
                    if self.cutoff.is_none() {
                        self.restarts = None;
                    }
                    self.is_fresh = false;
                    return Ok(Step::Solution);
                };
                let (mark, failures) = (engine.domains.mark(), engine.stats.failures);
                self.stack.push(Decision {
                    mark,
                    first_open: self.first_open,
                    failures,
                    var,
                    guess,
                });
                guess.impose(var, true, &mut engine.domains)
            } else if engine.stats.failures >= self.pause_at.failures {
                return Ok(Step::Paused);
            } else if let Some(has_values) = self.back_up(engine) {
                has_values
            } else {
                return Ok(Step::Exhausted);
            };
            engine.stats.nodes += 1;
            check_limits(engine, strategy)?;
            self.is_fresh = has_values && self.propagate(engine)?;
            engine.stats.failures += u64::from(!self.is_fresh);
        }
    }

    /// The same, where the cliques make the choices.
    fn dive(&mut self, engine: &mut Engine, strategy: &Strategy) -> Result<Step> {
        while let Some(Some(cliques)) = &mut engine.cliques {
            match cliques.dive(&mut engine.stats, &mut self.is_fresh) {
                Surfaced::Solved => {
                    engine.domains.undo(self.base);
                    cliques.write(&mut engine.domains);
                    self.is_fresh = false;
                    return Ok(Step::Solution);
                }
                Surfaced::Exhausted => break,
                Surfaced::Paused => {}
                Surfaced::Doubtful => {
                    engine.domains.undo(self.base);
                    cliques.write(&mut engine.domains);
                    engine.wake_all();
                    self.is_fresh = engine.propagate()?;
                    engine.stats.failures += u64::from(!self.is_fresh);
                }
            }
            check_limits(engine, strategy)?;
            if engine.stats.failures >= self.pause_at.failures {
                return Ok(Step::Paused);
            }
        }
        Ok(Step::Exhausted)
    }

    /// After a solution, drops the choices that could only lead to the same values of `shown`.
    pub(crate) fn skip_alike(&mut self, domains: &mut Domains, shown: &[u32]) {
        while let Some(choice) = self.stack.last() {
            domains.undo(choice.mark);
            if shown.iter().any(|&var| domains.is_open(var)) {
                return;
            }
            self.stack.pop();
        }
    }

    #[inline]
    fn choose(&mut self, engine: &Engine, strategy: &Strategy) -> Option<(u32, Branch)> {
        if let Some((var, order)) = strategy.choose_in_phases(engine, &mut self.first_open) {
            return Some((var, self.guess(engine, var, order)));
        }
        let var = with_bit_instructions(
            #[inline(always)]
            || strategy.choose(engine, &mut self.first_open),
        )?;
        let order = match (self.cutoff, &mut self.rng, &strategy.value_weight) {
            (Some(cutoff), ..) if cutoff.var == var => cutoff.order,
            (_, Some(rng), Some(weight)) => match draw_by_weight(engine, var, weight, rng) {
                Some(slot) => return Some((var, Branch::Slot(slot))),
                None => ValueOrder::Smallest,
            },
            (_, Some(_), None) => ValueOrder::Random,
            (_, None, _) => ValueOrder::Smallest,
        };
        Some((var, self.guess(engine, var, order)))
    }

    #[inline]
    fn guess(&mut self, engine: &Engine, var: u32, order: ValueOrder) -> Branch {
        let domains = &engine.domains;
        if domains.is_interval(var) {
            return Branch::Guess(self.guess_in_interval(engine, var, order));
        }
        match (order, &mut self.rng) {
            (ValueOrder::Smallest, _) => Branch::Slot(domains.first(var)),
            (ValueOrder::Largest, _) => Branch::Slot(domains.last(var)),
            (ValueOrder::Random, Some(rng)) => {
                let place = rng.random_range(0..domains.size(var));
                Branch::Slot(domains.slots(var).nth(place as usize).unwrap_or_default())
            }
            (_, rng) => Branch::Guess(order.guess(engine, var, rng.as_mut())),
        }
    }

    fn guess_in_interval(&mut self, engine: &Engine, var: u32, order: ValueOrder) -> Guess {
        let Span { least, most } = engine.domains.bounds(var);
        let middle = (least + most).div_euclid(2) as i64;
        let (value, is_taken) = match order.guess(engine, var, self.rng.as_mut()) {
            Guess::Value(value) => (value, true),
            Guess::Other(value) => (value, false),
            half => return half,
        };
        if is_taken && self.halved != Some(var) && engine.domains.contains(var, value) {
            self.halved = None;
            Guess::Value(value)
        } else if (value <= middle) == is_taken {
            Guess::AtMost(middle)
        } else {
            Guess::Above(middle)
        }
    }

    /// Takes the other branch of the last choice, or restarts. Returns whether the domains still
    /// have values, or `None` if the tree is exhausted.
    fn back_up(&mut self, engine: &mut Engine) -> Option<bool> {
        let choice = self.stack.pop()?;
        self.is_exact_next = engine.stats.failures - choice.failures >= EXACT_AFTER;
        let has_values = match &mut self.restarts {
            Some(restarts) if restarts.failures_left == 0 => {
                restarts.runs += 1;
                restarts.failures_left = RESTART_UNIT * luby(restarts.runs + 1);
                engine.stats.restarts += 1;
                self.stack.clear();
                self.first_open = 0;
                self.end(engine);
                true
            }
            restarts => {
                if let Some(restarts) = restarts {
                    restarts.failures_left -= 1;
                }
                if !matches!(choice.guess, Branch::Slot(_)) {
                    self.halved = Some(choice.var);
                }
                self.first_open = choice.first_open;
                engine.domains.undo(choice.mark);
                choice.guess.impose(choice.var, false, &mut engine.domains)
            }
        };
        let impose = |Cutoff { var, better, .. }| engine.domains.keep_span(var, better);
        Some(has_values && self.cutoff.is_none_or(impose))
    }
}
