//! Counting and compiling a model by a search that remembers its subproblems.

mod clauses;
mod compile;
mod components;
mod constraints;
mod draft;
mod symmetry;

use clauses::Snapshot;
pub(crate) use compile::compile_model;
use components::Counter;
use constraints::Remainder;
pub use draft::CompiledModel;
pub(crate) use draft::{Draft, Nodes};
use pleach_base::{Race, job};
use pleach_core::{BigUint, Result};

use crate::engine::Engine;
use crate::network::Role;

/// The share of the counter of clauses beside the search. It nearly always wins if all variables have two values, and else
/// seldom.
const BOOLEAN_SHARE: f64 = 8.0;
const OTHER_SHARE: f64 = 0.1;

/// Which shortcuts a count of a model takes. Tests turn them off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcuts {
    /// Equal parts are counted once.
    pub(crate) merge: bool,
    /// Independent parts are counted apart.
    pub(crate) split: bool,
    pub(crate) symmetry: bool,
}

impl Shortcuts {
    pub(crate) const ALL: Self = Self { merge: true, split: true, symmetry: true };
}

/// Counts the solutions below a fixpoint that has no conflict, by a search for independent parts, which takes turns with the
/// counter of clauses.
pub(crate) fn count_model(engine: &mut Engine, shortcuts: Shortcuts) -> Result<BigUint> {
    let (manager, methods) = (engine.manager.clone(), engine.methods);
    manager.limits().report("counting", 0, 0);
    let mut order = engine.network.natural_order();
    order.sort_by_key(|&var| engine.network.roles[var as usize] == Role::Witness);
    let snapshot = Snapshot::of(engine);
    let mut counter = Counter::new(Remainder::new(engine, order, shortcuts), manager.limits())?;
    std::thread::scope(|scope| {
        let mut race = Race::of_steppers(manager.limits().memory());
        race.enter(Box::new(move || counter.advance()), 1.0);
        if let Some(snapshot) = &snapshot {
            let share = if snapshot.is_boolean() { BOOLEAN_SHARE } else { OTHER_SHARE };
            race.enter(job(scope, || snapshot.count(&manager)), share).head_start =
                -methods.clause_delay;
        }
        race.run()
    })
}
