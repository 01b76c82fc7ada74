//! The race between the two builders. Work is counted, so the winner does not depend on the machine or its threads.

use std::sync::atomic::Ordering::Relaxed;

use pleach_base::{Race, Stepper, job, report_work};
use pleach_core::stepping::Build;
use pleach_core::{Bdd, DiagramKind, Limits, Manager, Result, Var, sweeping_sibling};
use pleach_frontier::Order;
use pleach_frontier::order::{Hypergraph, by_bisection, by_min_fill};

use super::Core;
use super::bottom_up::conjoin;
use super::top_down::TopDown;

/// The steps that the first builder gets before the second starts: at least those in which most small formulas are built,
/// and for each literal about what the second order costs.
const FIRST_STEPS: u64 = 4_000_000;
const FIRST_STEPS_PER_LITERAL: u64 = 150;

/// What a top-down state costs beside its propagation and the sweep's own work, as it has many words.
const STATE_STEPS: u64 = 48;

/// The diagram of a core, in a manager of its own.
pub(crate) struct Built {
    /// Over exactly the core's variables.
    pub(crate) diagram: Bdd,
    /// The original number of each level's variable.
    pub(crate) variables: Vec<usize>,
}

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
        let manager = sweeping_sibling(manager);
        Ok(Self { vars: manager.add_vars(&vec![2; count])?, manager, core: core.reordered(&order) })
    }

    fn built(&self, diagram: &Bdd) -> Built {
        let diagram = diagram.within(&self.manager.limits().budget());
        Built { diagram, variables: self.core.variables.clone() }
    }
}

fn top_down<'a>(track: &'a Track, spec: &'a TopDown<'a>) -> Result<Stepper<'a, Built>> {
    let mut started = Some(Build::new(&track.manager, spec, DiagramKind::Bdd)?);
    Ok(Box::new(move || {
        let mut build = started.take().expect("a builder gets no turn after its end");
        let before = build.states();
        if !build.step()? {
            return Ok(Some(track.built(&build.finish()?.into_kind())));
        }
        report_work((build.states() - before) as u64 * STATE_STEPS + spec.work.swap(0, Relaxed));
        started = Some(build);
        Ok(None)
    }))
}

fn bottom_up(manager: &Manager, core: &Core, order: Order) -> Result<Built> {
    let track = Track::new(manager, core, order, by_bisection)?;
    Ok(track.built(&conjoin(&track.manager, &track.vars, &track.core)?))
}

/// The steps that the builders need before they are under way.
pub(crate) fn first_steps(core: &Core) -> u64 {
    FIRST_STEPS.max(core.literal_count() as u64 * FIRST_STEPS_PER_LITERAL)
}

/// The diagram of a core, by whichever builder has it first.
pub(crate) fn build(manager: &Manager, core: &Core, order: Order) -> Result<Built> {
    let track = Track::new(manager, core, order, by_min_fill)?;
    let spec = TopDown::new(&track.core, track.vars.clone());
    std::thread::scope(|scope| {
        let mut race = Race::of_steppers(manager.limits().memory());
        race.enter(top_down(&track, &spec)?, 1.0).head_start = first_steps(core) as f64 / 2.0;
        race.enter(job(scope, || bottom_up(manager, core, order)), 1.0);
        race.run()
    })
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
            let conjoined = conjoin(&track.manager, &track.vars, &track.core).ok();
            assert_eq!(
                conjoined,
                Bdd::build(&track.manager, &TopDown::new(&track.core, track.vars)).ok()
            );
        }
    }
}
