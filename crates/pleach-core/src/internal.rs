//! What Pleach's other crates need and its users do not. Nothing here is stable.

pub use crate::bits::{has_bit_instructions, ones, with_bit_instructions};
pub use crate::error::too_large;
pub use crate::hash::{Map, Set, hash_of};
pub use crate::manager::Tuning;
pub use crate::memory::{Buffer, Charge, Memory};
pub use crate::spec::state::{Both, Scratch};
pub use crate::spec::{Batch, Build, Stepwise, Target, start};
pub use crate::var::{MAX_VARS, check_distinct};
use crate::{Bdd, Budget, Diagram, Kind, Manager, Result, State};

/// The account that a manager's limit applies to.
pub fn memory(manager: &Manager) -> &Memory {
    manager.job().memory
}

/// Fails if the budget that calls on this handle run under has ended.
#[inline]
pub fn check(manager: &Manager) -> Result<()> {
    manager.job().check()
}

/// The budget that calls on this handle run under, or one with no end.
pub fn budget(manager: &Manager) -> Budget {
    manager.job().budget.cloned().unwrap_or_default()
}

/// Frees a manager's garbage, if it matters, before a job that only borrows its memory limit.
pub fn make_room(manager: &Manager) {
    manager.make_room();
}

/// Reports progress to that budget.
pub fn report(manager: &Manager, phase: &'static str, done: usize, total: usize) {
    manager.job().report(phase, done, total);
}

/// `diagram` under the budget of `manager`, which need not be its own.
pub fn under<K: Kind>(diagram: &Diagram<K>, manager: &Manager) -> Diagram<K> {
    diagram.under(&diagram.manager().with_budget_of(manager))
}

/// The bytes that a clone of a state takes.
pub fn state_bytes<S: State>(state: &S) -> usize {
    size_of::<S>() + state.heap_bytes()
}

/// [`Manager::sibling`], with its own tuning.
pub fn sibling_with(manager: &Manager, tuning: Tuning) -> Manager {
    manager.sibling_with(tuning)
}

/// `f` and `g`, and the rows that the sweep took; or `None` if it needs more than `rows`.
///
/// In a manager with no depth-first steps, that is the same for any number of threads.
pub fn metered_and(f: &Bdd, g: &Bdd, rows: u64) -> Result<Option<(Bdd, u64)>> {
    let meter =
        |rows| std::mem::replace(&mut f.manager().lock_regardless().workspace.rows_left, rows);
    meter(rows);
    let result = f.and(g);
    match (result, meter(u64::MAX)) {
        (Err(_), 0) => Ok(None),
        (result, left) => Ok(Some((result?, rows - left))),
    }
}
