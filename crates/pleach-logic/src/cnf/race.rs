//! The race between the two builders. Work is counted, so the winner does not depend on the machine or its threads.

use std::sync::atomic::Ordering::Relaxed;

use pleach_base::{Race, Set, Stepper, job, report_work};
use pleach_core::stepping::Build;
use pleach_core::{DiagramKind, Manager, Result};
use pleach_frontier::Order;
use pleach_frontier::order::{by_bisection, by_min_fill};

use super::Core;
use super::bottom_up::conjoin;
use super::top_down::TopDown;
use super::track::{Built, Track};

/// The steps that the first builder gets before the second starts: at least those in which most small formulas are built,
/// and for each literal about what the second order costs.
const FIRST_STEPS: u64 = 4_000_000;
pub(super) const FIRST_STEPS_PER_LITERAL: u64 = 150;

/// What a top-down state costs beside its propagation and the sweep's own work, as it has many words.
const STATE_STEPS: u64 = 48;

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
    Ok(track.built(&conjoin(&track, &Set::default(), drop)?))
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
    use pleach_core::Bdd;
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
            let conjoined = conjoin(&track, &Set::default(), drop).ok();
            assert_eq!(
                conjoined,
                Bdd::build(&track.manager, &TopDown::new(&track.core, track.vars)).ok()
            );
        }
    }
}
