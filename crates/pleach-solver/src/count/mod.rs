//! Counting and compiling a model without enumerating its solutions.

mod clauses;
mod compile;
mod constraints;
mod sweep;
mod symmetry;

use std::time::{Duration, Instant};

use clauses::Snapshot;
pub use compile::CompiledModel;
pub(crate) use compile::compile_model;
use constraints::Remainder;
use pleach_core::{BigUint, Error, Manager, Result, Var};
use pleach_logic::components::{self, Counter};
use sweep::Sweep;

use crate::engine::Engine;
use crate::network::{Methods, Role};

/// The search looks at the clock after so many nodes.
const NODES_AT_ONCE: u64 = 64;

/// The counter that learns gets a try whenever the search has taken this many times as long as at the last.
const GROWTH: u32 = 4;

/// The length of that try beside the search's time so far: if all variables have two values, and if not.
const BOOLEAN_SHARE: f64 = 8.0;
const OTHER_SHARE: f64 = 0.1;

/// Which shortcuts a count of a model takes. Tests turn them off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcuts {
    pub(crate) merge: bool,
    pub(crate) split: bool,
    pub(crate) symmetry: bool,
}

impl Shortcuts {
    pub(crate) const ALL: Self = Self { merge: true, split: true, symmetry: true };
}

/// The count by clauses, unless it is not done in `time`, or in the memory that there is.
fn try_clauses(snapshot: &Snapshot, manager: &Manager, time: Duration) -> Result<Option<BigUint>> {
    match snapshot.count(&manager.within(&manager.limits().budget().time_limit(time))) {
        Ok(count) => Ok(Some(count)),
        Err(_) => Ok(manager.limits().check().map(|()| None)?),
    }
}

/// Counts the solutions below a fixpoint that has no conflict: by a sweep if the model is long and narrow, and else
/// by a search for independent parts, which takes turns with the counter of clauses.
pub(crate) fn count_model(
    engine: &mut Engine,
    shortcuts: Shortcuts,
    methods: Methods,
) -> Result<BigUint> {
    let manager = engine.manager.clone();
    manager.limits().report("counting", 0, 0);
    let mut order = engine.network.natural_order();
    if order.len() >= methods.sweep_from
        && let Some(sweep) = Sweep::new(engine, &order, Var::list)
        && let Some(count) = sweep.attempt(|sweep| manager.count(sweep))?
    {
        return Ok(count);
    }
    order.sort_by_key(|&var| engine.network.roles[var as usize] == Role::Witness);
    let (variables, snapshot, mut nodes) = (order.len(), Snapshot::of(engine), engine.stats.nodes);
    let remainder = Remainder::new(engine, order, shortcuts.symmetry);
    let shortcuts = components::Shortcuts { merge: shortcuts.merge, split: shortcuts.split };
    let mut counter = Counter::new(remainder, variables, manager.limits(), shortcuts)?;
    let Some(snapshot) = snapshot else {
        return Ok(counter.advance(u64::MAX)?.unwrap_or_default());
    };
    let share = if snapshot.is_boolean() { BOOLEAN_SHARE } else { OTHER_SHARE };
    let (mut spent, mut next_try) = (Duration::ZERO, methods.first_clause_try.div_f64(share));
    loop {
        if spent >= next_try {
            if let Some(count) = try_clauses(
                &snapshot,
                &manager,
                spent.mul_f64(share).max(Methods::default().first_clause_try),
            )? {
                return Ok(count);
            }
            next_try = GROWTH * spent;
        }
        let start = Instant::now();
        nodes += NODES_AT_ONCE;
        match counter.advance(nodes) {
            Ok(None) => spent += start.elapsed(),
            Ok(Some(count)) => return Ok(count),
            // The counter of clauses can forget what does not fit.
            Err(Error::MemoryLimit { .. }) => break,
            Err(error) => return Err(error),
        }
    }
    drop(counter);
    snapshot.count(&manager)
}
