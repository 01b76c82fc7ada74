//! The race between the two builders, under a budget of steps that grows each round.
//!
//! Steps are counted, not timed, so the winner does not depend on the machine or its threads.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use pleach_core::metering::metered_sibling;
use pleach_core::stepping::Build;
use pleach_core::{Bdd, BddKind, Error, Limits, Manager, Result, Var};
use pleach_frontier::Order;
use pleach_frontier::order::{Hypergraph, by_bisection, by_min_fill};

use super::Core;
use super::bottom_up::BottomUp;
use super::top_down::TopDown;

/// The first round's steps. A step is about a propagation visit, a few nanoseconds.
const FIRST_STEPS: u64 = 4_000_000;

/// A large formula's first round has this many for each literal, about what a second order costs.
const FIRST_STEPS_PER_LITERAL: u64 = 150;

/// What a top-down state and a bottom-up row cost, in steps.
const STATE_STEPS: u64 = 60;
const ROW_STEPS: u64 = 12;

/// The diagram of a core, in a manager of its own.
pub(crate) struct Built {
    /// Over exactly the core's variables.
    pub(crate) diagram: Bdd,
    /// The original number of each level's variable.
    pub(crate) variables: Vec<usize>,
}

/// Works until it has taken the given steps in all, and returns its answer once it has one.
type Racer<'a, T> = Box<dyn FnMut(u64) -> Result<Option<T>> + Send + 'a>;

type Heuristic = fn(&Hypergraph, &Limits) -> Result<Vec<u32>>;

/// A private manager with the variables of `core` in one order.
struct Track {
    manager: Manager,
    vars: Vec<Var>,
    core: Core,
}

impl Track {
    fn new(manager: &Manager, core: &Core, order: Order, heuristic: Heuristic) -> Result<Self> {
        manager.limits().report("ordering", 0, 0);
        let count = core.variables.len();
        let order = match order {
            Order::Input => (0..count as u32).collect(),
            _ => heuristic(&core.hypergraph(), manager.limits())?,
        };
        let manager = metered_sibling(manager);
        Ok(Self { vars: manager.add_vars(&vec![2; count])?, manager, core: core.reordered(&order) })
    }

    fn built(&self, diagram: &Bdd) -> Built {
        Built {
            diagram: diagram.within(&self.manager.limits().budget()),
            variables: self.core.variables.clone(),
        }
    }
}

/// What a builder's diagram becomes. If that fails, the builder leaves the race.
pub(crate) type Finish<'a, T> = &'a (dyn Fn(Built) -> Result<T> + Sync);

/// `set_up` is called at each turn, and does its work at the first.
fn top_down<'a, T: 'a>(
    set_up: impl Fn() -> Result<(&'a Track, &'a TopDown<'a>)> + Send + 'a,
    finish: Finish<'a, T>,
) -> Racer<'a, T> {
    let mut started: Option<Build<'a, TopDown<'a>, BddKind>> = None;
    Box::new(move |steps| {
        let (track, spec) = set_up()?;
        let mut build = match started.take() {
            Some(build) => build,
            None => Build::new(&track.manager, spec)?,
        };
        while build.states() as u64 * STATE_STEPS + spec.work.load(Relaxed) <= steps {
            if !build.step()? {
                return finish(track.built(&build.finish()?)).map(Some);
            }
        }
        started = Some(build);
        Ok(None)
    })
}

/// It finds its order at its first turn, which never comes if another racer wins at once.
fn bottom_up<'a, T: 'a>(
    manager: &'a Manager,
    core: &'a Core,
    order: Order,
    finish: Finish<'a, T>,
) -> Racer<'a, T> {
    let mut started: Option<(Track, BottomUp)> = None;
    Box::new(move |steps| {
        let (track, builder) = match &mut started {
            Some(started) => started,
            None => {
                let track = Track::new(manager, core, order, by_bisection)?;
                let builder = BottomUp::new(track.manager.clone(), track.vars.clone(), &track.core);
                started.insert((track, builder))
            }
        };
        builder.advance(steps / ROW_STEPS)?.map(|diagram| finish(track.built(&diagram))).transpose()
    })
}

pub(crate) struct Race<'a, T> {
    racers: Vec<Racer<'a, T>>,
    /// What each may have taken by the end of the next round.
    pub(crate) steps: u64,
    /// Why the last racer left.
    failure: Error,
}

/// Sets up a race on a core, for `user` to run.
pub(crate) fn with_race<T, R>(
    manager: &Manager,
    core: &Core,
    order: Order,
    finish: Finish<'_, T>,
    user: impl FnOnce(&mut Race<'_, T>) -> R,
) -> R {
    let track = OnceLock::new();
    let spec = OnceLock::new();
    let set_up = || {
        let track = track.get_or_init(|| Track::new(manager, core, order, by_min_fill));
        let track = track.as_ref().map_err(Error::clone)?;
        Ok((track, spec.get_or_init(|| TopDown::new(&track.core, track.vars.clone()))))
    };
    let literals = core.literal_count() as u64;
    user(&mut Race {
        racers: vec![top_down(set_up, finish), bottom_up(manager, core, order, finish)],
        steps: FIRST_STEPS.max(literals * FIRST_STEPS_PER_LITERAL),
        failure: Error::OutOfMemory,
    })
}

impl<T> Race<'_, T> {
    /// Gives each racer a turn. One that runs out of memory leaves the race, and its memory, to the others.
    pub(crate) fn round(&mut self) -> Result<Option<T>> {
        let mut turn = 0;
        while let Some(racer) = self.racers.get_mut(turn) {
            match racer(self.steps) {
                Ok(Some(answer)) => return Ok(Some(answer)),
                Ok(None) => turn += 1,
                Err(stop @ Error::Stopped(_)) => return Err(stop),
                Err(error) => {
                    self.failure = error;
                    drop(self.racers.remove(turn));
                }
            }
        }
        self.steps = self.steps.saturating_add(self.steps / 2);
        Ok(None)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.racers.is_empty()
    }

    /// Ends the race, and frees what the racers hold.
    pub(crate) fn call_off(&mut self) {
        self.racers.clear();
    }

    /// Runs rounds until a racer has the answer, or none is left.
    pub(crate) fn run(&mut self) -> Result<T> {
        while !self.is_over() {
            if let Some(answer) = self.round()? {
                return Ok(answer);
            }
        }
        Err(self.failure.clone())
    }
}

pub(super) fn compile(manager: &Manager, core: &Core, order: Order) -> Result<Built> {
    with_race(manager, core, order, &Ok, |race| race.run())
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::cnf::Lit;

    #[test]
    fn both_builders_give_the_same_handle_in_both_orders() {
        let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(3);
        for round in 0..40 {
            let mut clause = |_| {
                let near = rng.random_range(0..90);
                let vars = rand::seq::index::sample(rng, 10, 2 + near % 4);
                vars.iter().map(|var| Lit::new(near + var, rng.random())).collect()
            };
            let core = Core {
                variables: (0..100).collect(),
                clauses: (0..round * 6).map(&mut clause).collect(),
            };
            let track = Track::new(
                &Manager::new(),
                &core,
                Order::Auto,
                [by_min_fill, by_bisection][round % 2],
            )
            .unwrap();
            let mut sorted = track.core.variables.clone();
            sorted.sort_unstable();
            assert_eq!(sorted, core.variables);
            let mut lower = BottomUp::new(track.manager.clone(), track.vars.clone(), &track.core);
            let conjoined = (1..).find_map(|rows| lower.advance(rows * 50).unwrap());
            assert_eq!(
                conjoined,
                Bdd::build(&track.manager, &TopDown::new(&track.core, track.vars)).ok()
            );
        }
    }
}
