//! A plain search that can be paused: through all solutions, or through ever better ones.

use pleach_base::{Charge, Set, Span};
use pleach_core::{Result, Sense};

use super::Solver;
use crate::branching::ValueOrder;
use crate::search::{Cutoff, Pause, Search, Step};
use crate::solution::{Goal, Solution};

/// After so many better values of an objective that is an interval, each next one must be better
/// by twice as much as the last. Such an objective has too many values to be climbed one at a time.
const STEADY_IMPROVEMENTS: u32 = 32;

/// The solutions so far, where variables that are not shown can give one in several ways.
struct Met {
    solutions: Set<Vec<i64>>,
    charge: Charge,
}

/// The state of a search for an optimum. Its values are the objective's times `sign`.
struct Ascent {
    var: u32,
    sign: i128,
    /// Those that are better than the best so far, and not known to be out of reach.
    unknown: Span,
    /// Those that the present search looks for.
    wanted: Span,
    improvements: u32,
}

/// It must be [finished](Self::finish) before its solver does anything else.
#[derive(Default)]
pub(crate) struct Walk {
    search: Option<Search>,
    met: Option<Met>,
    ascent: Option<Ascent>,
    /// Whether the last step gave a solution.
    has_solution: bool,
}

impl Walk {
    /// Through all solutions.
    pub(crate) fn new(Solver { engine, .. }: &Solver) -> Self {
        let charge = || engine.manager.limits().memory().charge();
        let met = || Met { solutions: Set::default(), charge: charge() };
        Self { met: engine.network.has_witnesses.then(met), ..Self::default() }
    }

    /// Through ever better solutions if there is a goal, and else through all.
    pub(crate) fn towards(solver: &Solver, goal: Option<Goal>) -> Result<Self> {
        let Some(Goal { objective, sense }) = goal else { return Ok(Self::new(solver)) };
        let var = solver.engine.network.number(objective)?;
        let sign = if sense == Sense::Maximize { 1 } else { -1 };
        let all = Span::ENDLESS;
        let ascent = Ascent { var, sign, unknown: all, wanted: all, improvements: 0 };
        Ok(Self { ascent: Some(ascent), ..Self::default() })
    }

    /// From now on, solutions must be better than `value`.
    pub(crate) fn beat(&mut self, value: i64) {
        if let Some(Ascent { sign, unknown, wanted, .. }) = &mut self.ascent {
            unknown.least = unknown.least.max(*sign * i128::from(value) + 1);
            wanted.least = wanted.least.max(unknown.least);
        }
    }

    #[inline]
    fn step(&mut self, solver: &mut Solver, pause_at: Pause) -> Result<Step> {
        let Solver { engine, strategy, is_consistent, .. } = solver;
        let search = match &mut self.search {
            Some(search) => search,
            None => self.search.insert(Search::start(engine, strategy, is_consistent)?),
        };
        search.pause_at = pause_at;
        if let Some(Ascent { var, sign, wanted, .. }) = self.ascent {
            if wanted.is_empty() {
                return Ok(Step::Exhausted);
            }
            let order = if sign == 1 { ValueOrder::Largest } else { ValueOrder::Smallest };
            search.cutoff = Some(Cutoff { var, better: wanted.scaled(sign), order });
        }
        if self.met.is_some() && self.has_solution {
            search.skip_alike(&mut engine.domains, &engine.network.shown);
        }
        let step = search.next(engine, strategy)?;
        self.has_solution = step == Step::Solution;
        Ok(step)
    }

    /// Goes on to the next solution, which is left in the solver's domains, unless it reaches `pause_at` first.
    #[inline]
    pub(crate) fn advance(&mut self, solver: &mut Solver, pause_at: Pause) -> Result<Step> {
        loop {
            match (self.step(solver, pause_at)?, &mut self.ascent, &mut self.met) {
                (Step::Solution, Some(ascent), _) => {
                    let domains = &solver.engine.domains;
                    let value = ascent.sign * i128::from(domains.least(ascent.var));
                    // The first descent of a search is made before any cutoff is imposed.
                    if ascent.unknown.contains(value) {
                        ascent.improvements += u32::from(domains.is_interval(ascent.var));
                        let doublings =
                            ascent.improvements.saturating_sub(STEADY_IMPROVEMENTS).min(64);
                        ascent.unknown.least = value + 1;
                        ascent.wanted.least = ascent.wanted.least.max(value + (1 << doublings));
                        return Ok(Step::Solution);
                    }
                }
                (Step::Solution, None, Some(met)) => {
                    let values = Solution::of(&solver.engine).into_values();
                    met.charge.set(met.solutions.len() * (size_of_val(&values[..]) + 64))?;
                    if met.solutions.insert(values) {
                        return Ok(Step::Solution);
                    }
                }
                (Step::Exhausted, Some(Ascent { unknown, wanted, improvements, .. }), _)
                    if wanted.least != unknown.least && !unknown.is_empty() =>
                {
                    unknown.most = unknown.most.min(wanted.least - 1);
                    (*wanted, *improvements) = (*unknown, STEADY_IMPROVEMENTS - 1);
                    self.finish(solver);
                }
                (step, ..) => return Ok(step),
            }
        }
    }

    /// Puts the solver's domains back as they were.
    pub(crate) fn finish(&mut self, solver: &mut Solver) {
        if let Some(search) = self.search.take() {
            search.end(&mut solver.engine);
        }
    }
}
