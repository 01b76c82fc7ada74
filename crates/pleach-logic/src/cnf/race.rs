//! The race between the two builders and the counting search, under a budget of steps that grows each round.
//!
//! Steps are counted, not timed, so the winner does not depend on the machine or its threads.

use std::sync::atomic::Ordering::Relaxed;

use pleach_core::metering::metered_sibling;
use pleach_core::stepping::Build;
use pleach_core::{Bdd, BddKind, BigUint, Error, Limits, Manager, Result, Var};
use pleach_frontier::Order;
use pleach_frontier::order::{Hypergraph, by_bisection, by_min_fill};

use super::Core;
use super::bottom_up::BottomUp;
use super::search::component_search;
use super::top_down::TopDown;

/// The first round's steps. A step is about a propagation visit, a few nanoseconds.
const FIRST_STEPS: u64 = 4_000_000;

/// A large formula's first round has this many for each literal, about what a second order costs.
const FIRST_STEPS_PER_LITERAL: u64 = 150;

/// What a top-down state and a bottom-up row cost, in steps.
const STATE_STEPS: u64 = 60;
const ROW_STEPS: u64 = 12;

/// The diagram of a core, in a manager of its own.
pub(super) struct Built {
    /// Over exactly the core's variables.
    pub(super) diagram: Bdd,
    /// The original number of each level's variable.
    pub(super) variables: Vec<usize>,
}

/// Works until it has taken the given steps in all, and returns its answer once it has one.
pub(super) type Racer<'a, T> = Box<dyn FnMut(u64) -> Result<Option<T>> + 'a>;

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
        let nets =
            core.clauses.iter().map(|clause| clause.iter().map(|literal| literal.var() as u32));
        let order = match order {
            Order::Input => (0..count as u32).collect(),
            _ => heuristic(&Hypergraph::new(count, nets), manager.limits())?,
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
type Finish<T> = fn(Built) -> Result<T>;

fn top_down<'a, T: 'a>(
    track: &'a Track,
    spec: &'a TopDown<'a>,
    finish: Finish<T>,
) -> Result<Racer<'a, T>> {
    let mut build = Some(Build::<_, BddKind>::new(&track.manager, spec)?);
    Ok(Box::new(move |steps| {
        while let Some(running) = &mut build {
            if running.states() as u64 * STATE_STEPS + spec.work.load(Relaxed) > steps {
                break;
            }
            if !running.step()? {
                return build.take().map(|done| finish(track.built(&done.finish()?))).transpose();
            }
        }
        Ok(None)
    }))
}

/// It finds its order at its first turn, which never comes if another racer wins at once.
fn bottom_up<'a, T: 'a>(
    manager: &'a Manager,
    core: &'a Core,
    order: Order,
    finish: Finish<T>,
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

pub(super) fn compile(manager: &Manager, core: &Core, order: Order) -> Result<Built> {
    let track = Track::new(manager, core, order, by_min_fill)?;
    let spec = TopDown::new(&track.core, track.vars.clone());
    run(core, vec![top_down(&track, &spec, Ok)?, bottom_up(manager, core, order, Ok)])
}

pub(super) fn count(manager: &Manager, core: &Core) -> Result<BigUint> {
    let finish: Finish<BigUint> = |built| built.diagram.count();
    let track = Track::new(manager, core, Order::Auto, by_min_fill)?;
    let spec = TopDown::new(&track.core, track.vars.clone());
    let racers = vec![
        top_down(&track, &spec, finish)?,
        component_search(manager, &track.core)?,
        bottom_up(manager, core, Order::Auto, finish),
    ];
    run(core, racers)
}

/// A racer that runs out of memory leaves the race, and its memory, to the others.
fn run<T>(core: &Core, mut racers: Vec<Racer<'_, T>>) -> Result<T> {
    let literals = core.clauses.iter().map(Vec::len).sum::<usize>() as u64;
    let mut steps = FIRST_STEPS.max(literals * FIRST_STEPS_PER_LITERAL);
    let mut turn = 0;
    loop {
        match racers[turn](steps) {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) => turn += 1,
            Err(error) if racers.len() == 1 || matches!(error, Error::Stopped(_)) => {
                return Err(error);
            }
            Err(_) => drop(racers.remove(turn)),
        }
        if turn == racers.len() {
            (steps, turn) = (steps.saturating_add(steps / 2), 0);
        }
    }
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
