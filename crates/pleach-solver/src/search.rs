//! Backtracking: binary choices on a stack of their own, so that depth has no limit.

use std::ops::Range;

use pleach_base::with_bit_instructions;
use pleach_core::{Error, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::choices::{ValueWeight, draw_by_weight};
use crate::engine::{CHECK_EVERY, Engine, Kernel};
use crate::phases::Phases;

/// Failure-weighted branching looks at no more variables than this, from the first open one on.
const WINDOW: usize = 2048;

/// The failures of the shortest run between restarts.
const RESTART_UNIT: u64 = 64;

/// Which variable the search chooses next. It tries a value, and then all the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Branching {
    /// Failure-weighted, or the order of a spec's terms where one is expanded lazily.
    #[default]
    Auto,
    /// The first that is not fixed.
    InputOrder,
    /// The first of those with the fewest values.
    SmallestDomain,
    /// The one with the most failures in its constraints for each value that it has.
    FailureWeighted,
    /// The first of those with the most values.
    LargestDomain,
    /// The first of those with the least value.
    SmallestValue,
    /// The first of those with the greatest value.
    LargestValue,
}

/// How a solver branches.
pub(crate) struct Strategy {
    branching: Branching,
    /// The order in which variables are taken, if it is fixed.
    order: Vec<u32>,
    pub(crate) seed: Option<u64>,
    /// How likely a random order is to take each value next.
    pub(crate) value_weight: Option<Box<ValueWeight>>,
    /// The solver's count of nodes at which a search gives up.
    pub(crate) node_limit: u64,
    pub(crate) phases: Phases,
}

impl Strategy {
    pub(crate) fn new(engine: &Engine) -> Self {
        let mut strategy = Self {
            branching: Branching::Auto,
            order: Vec::new(),
            seed: None,
            value_weight: None,
            node_limit: u64::MAX,
            phases: Phases::default(),
        };
        strategy.set_branching(engine, Branching::Auto);
        strategy
    }

    pub(crate) fn set_branching(&mut self, engine: &Engine, branching: Branching) {
        let has_lazy = engine.kernels.iter().any(|kernel| matches!(kernel, Kernel::Lazy(_)));
        (self.branching, self.order) = match branching {
            Branching::Auto if has_lazy => (Branching::InputOrder, engine.natural_order()),
            Branching::InputOrder => (branching, (0..engine.domains.var_count() as u32).collect()),
            _ => (branching, Vec::new()),
        };
    }

    /// The variable to branch on. Moves `first_open` past those that are fixed.
    #[inline(always)]
    fn choose(&self, engine: &Engine, first_open: &mut usize) -> Option<u32> {
        let (domains, count) = (&engine.domains, engine.domains.var_count());
        let var_at = |place: usize| self.order.get(place).copied().unwrap_or(place as u32);
        // `first_open` counts through the phases first.
        let before = self.phases.vars.len();
        let first = (*first_open - before..count).find(|&place| domains.is_open(var_at(place)))?;
        *first_open = before + first;
        let place = match (self.branching, domains.single_words()) {
            (Branching::InputOrder, _) => return Some(var_at(first)),
            (
                way @ (Branching::LargestDomain
                | Branching::SmallestValue
                | Branching::LargestValue),
                _,
            ) => return way.best_of(engine, first as u32..count as u32),
            (_, Some(words)) => self.best(
                words[first..].iter().map(|word| word.count_ones()),
                &engine.weights[first..],
            ),
            (_, None) => self
                .best((first..count).map(|var| domains.size(var as u32)), &engine.weights[first..]),
        };
        Some((first + place) as u32)
    }

    /// The place of the best among variables of these sizes, of which the first is open.
    #[inline(always)]
    fn best(&self, sizes: impl Iterator<Item = u32>, weights: &[f32]) -> usize {
        if self.branching == Branching::SmallestDomain {
            let mut best = (u32::MAX, 0);
            for (place, size) in sizes.enumerate() {
                if size == 2 {
                    return place;
                }
                best = best.min((size.wrapping_sub(2), place));
            }
            return best.1;
        }
        // The bits of a positive float sort like it. The place takes over the lowest, so that the
        // loop is a plain maximum, which runs on vectors.
        let rank = |((size, weight), place): ((u32, &f32), u32)| {
            let score = if size > 1 { (weight / size as f32).to_bits() } else { 0 };
            (score | (WINDOW as u32 - 1)) - place
        };
        let best = sizes.zip(weights).zip(0..WINDOW as u32).map(rank).max().unwrap_or(u32::MAX);
        !best as usize % WINDOW
    }
}

/// A value that was tried, and where to go back to in order to rule it out.
#[derive(Clone, Copy)]
struct Choice {
    mark: usize,
    first_open: usize,
    var: u32,
    slot: u32,
}

/// The slots that a better solution may have, in a search for an optimum.
pub(crate) struct Bound {
    pub(crate) var: u32,
    pub(crate) slots: Range<u32>,
    pub(crate) is_maximum: bool,
}

/// One walk over the tree below the present domains.
pub(crate) struct Search {
    stack: Vec<Choice>,
    /// The domains when the search began.
    pub(crate) base: usize,
    first_open: usize,
    /// Whether the present node has not failed or been reported.
    is_fresh: bool,
    rng: Option<Pcg64Mcg>,
    /// The restarts so far and the failures left until the next, if this search restarts.
    restarts: Option<(u64, u64)>,
    pub(crate) bound: Option<Bound>,
}

/// Term `index` of 1, 1, 2, 1, 1, 2, 4, …, counted from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Search {
    /// Starts at a fixpoint, which `holds` unless it failed.
    pub(crate) fn new(engine: &mut Engine, strategy: &Strategy, holds: bool) -> Self {
        engine.stats.nodes += 1;
        engine.stats.failures += u64::from(!holds);
        Self {
            stack: Vec::new(),
            base: engine.domains.mark(),
            first_open: 0,
            is_fresh: holds,
            rng: strategy.seed.map(Pcg64Mcg::seed_from_u64),
            restarts: strategy.seed.map(|_| (0, RESTART_UNIT)),
            bound: None,
        }
    }

    /// Goes on to the next solution, which is left in the domains. Returns false at the end.
    pub(crate) fn next(&mut self, engine: &mut Engine, strategy: &Strategy) -> Result<bool> {
        loop {
            let holds = if self.is_fresh {
                let chosen = strategy
                    .phases
                    .choose(engine, &mut self.first_open, self.rng.as_mut())
                    .or_else(|| {
                        let var = with_bit_instructions(
                            #[inline(always)]
                            || strategy.choose(engine, &mut self.first_open),
                        )?;
                        Some((var, self.pick_slot(engine, strategy, var)))
                    });
                let Some((var, slot)) = chosen else {
                    // A restart could meet this solution again, unless a bound rules it out.
                    self.restarts = self.restarts.filter(|_| self.bound.is_some());
                    self.is_fresh = false;
                    return Ok(true);
                };

                self.stack.push(Choice {
                    mark: engine.domains.mark(),
                    first_open: self.first_open,
                    var,
                    slot,
                });
                engine.domains.keep_range(var, slot..slot + 1, true)
            } else if let Some(holds) = self.back_up(engine) {
                holds
            } else {
                return Ok(false);
            };
            engine.stats.nodes += 1;
            if engine.stats.nodes.is_multiple_of(CHECK_EVERY) {
                engine.manager.limits().check()?;
                if engine.stats.nodes >= strategy.node_limit {
                    return Err(Error::too_large("search nodes", strategy.node_limit));
                }
            }
            self.is_fresh = holds && engine.propagate()?;
            engine.stats.failures += u64::from(!self.is_fresh);
        }
    }

    fn pick_slot(&mut self, engine: &Engine, strategy: &Strategy, var: u32) -> u32 {
        let domains = &engine.domains;
        let slot = match (&self.bound, &mut self.rng) {
            (Some(bound), _) if bound.var == var && bound.is_maximum => domains.slots(var).last(),
            (Some(bound), _) if bound.var == var => None,
            (_, Some(rng)) if let Some(weight) = &strategy.value_weight => {
                draw_by_weight(engine, var, weight, rng)
            }
            (_, Some(rng)) => {
                domains.slots(var).nth(rng.random_range(0..domains.size(var)) as usize)
            }
            _ => None,
        };
        slot.unwrap_or_else(|| domains.first(var))
    }

    /// Takes the other branch of the last choice, or restarts. Returns whether the domains still
    /// have values, or `None` if the tree is exhausted.
    fn back_up(&mut self, engine: &mut Engine) -> Option<bool> {
        let (choice, domains) = (self.stack.pop()?, &mut engine.domains);
        let holds = match &mut self.restarts {
            Some((runs, left @ 0)) => {
                *runs += 1;
                *left = RESTART_UNIT * luby(*runs + 1);
                engine.stats.restarts += 1;
                self.stack.clear();
                self.first_open = 0;
                domains.undo(self.base);
                true
            }
            restarts => {
                restarts.iter_mut().for_each(|(_, left)| *left -= 1);
                self.first_open = choice.first_open;
                domains.undo(choice.mark);
                domains.keep_range(choice.var, choice.slot..choice.slot + 1, false)
            }
        };
        let mut bounds = self.bound.iter();
        Some(holds && bounds.all(|bound| domains.keep_range(bound.var, bound.slots.clone(), true)))
    }
}
