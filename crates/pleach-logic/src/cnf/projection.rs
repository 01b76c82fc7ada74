//! The diagram of a projection, from the bottom up. As each hidden variable goes early, it can be small where the whole
//! formula's is out of reach. The order decides that, so several take turns.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pleach_base::{Job, Race, Set, job};
use pleach_core::{Manager, Result};
use pleach_frontier::order::by_bisection;

use super::Core;
use super::bottom_up::conjoin;
use super::race::FIRST_STEPS_PER_LITERAL;
use super::track::{Built, Track};

/// An order is given up once its steps so far, times the levels that it has left, are more than this.
const HOPELESS: u64 = 16_000_000_000;

/// Once less than this part of the memory is left, the order with the most levels left gives way to the others.
const CROWDED: usize = 4;

/// That of the formula, which often follows how it was made, and that of a bisection in both directions.
fn orders(manager: &Manager, core: &Core) -> Result<[Vec<u32>; 3]> {
    let mut as_given = Vec::from_iter(0..core.variables.len() as u32);
    as_given.sort_by_key(|&var| core.variables[var as usize]);
    let bisected = by_bisection(&core.reordered(&as_given).hypergraph(), manager.limits())?;
    let bisected = Vec::from_iter(bisected.into_iter().map(|place| as_given[place as usize]));
    let reversed = bisected.iter().rev().copied().collect();
    Ok([as_given, bisected, reversed])
}

/// The diagram of a core without the hidden variables, which are given by their original numbers. The fewer levels an order has
/// left, the more turns it gets. It fails as too large once all are given up.
pub(crate) fn project(manager: &Manager, core: &Core, hidden: &Set<usize>) -> Result<Built> {
    let (memory, levels) = (manager.limits().memory(), core.variables.len());
    let is_hopeless = |steps: u64, levels: usize| steps.saturating_mul(levels as u64) > HOPELESS;
    // It only leaves a race. If it is the last to do so, memory was what ended the others.
    if is_hopeless(core.literal_count() as u64 * FIRST_STEPS_PER_LITERAL, levels) {
        return Err(memory.exceeded());
    }
    // The last levels can take most of the steps, so an order that is nearly through gets at most thrice the turns.
    let share = |left: usize| 1.0 / (2 * left + levels + 1) as f64;
    let orders = orders(manager, core)?.map(|order| (order, AtomicUsize::new(levels)));
    std::thread::scope(|scope| {
        let mut race = Race::<(Job<'_, Built>, &AtomicUsize)>::new(memory);
        for (order, left) in &orders {
            let build = || {
                let track = Track::in_order(manager, core, order)?;
                Ok(track.built(&conjoin(&track, hidden, |level| left.store(level + 1, Relaxed))?))
            };
            race.enter((job(scope, build), left), share(levels));
        }
        while let [place] = race.furthest_behind(1)[..] {
            let entrant = &mut race.entrants[place];
            let outcome = entrant.take_turn(|(step, _), _| step());
            let left = entrant.candidate.1.load(Relaxed);
            match outcome {
                Ok(Some(built)) => return Ok(built),
                Err(error) if !error.is_size() => return Err(error),
                Ok(None) if !is_hopeless(entrant.spent, left) => entrant.share = share(left),
                _ => drop(race.entrants.remove(place)),
            }
            if race.entrants.len() > 1 && memory.available() < memory.limit() / CROWDED {
                let lefts = race.entrants.iter().map(|entrant| entrant.candidate.1.load(Relaxed));
                let last = lefts.enumerate().max_by_key(|&(_, left)| left).map_or(0, |it| it.0);
                race.entrants.remove(last);
            }
        }
        Err(memory.exceeded())
    })
}
