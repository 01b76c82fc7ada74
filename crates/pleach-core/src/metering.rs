//! Conjunctions whose work is counted, so that a race between builders ends alike on any machine.

use pleach_base::Result;

use crate::job::Tuning;
use crate::{Bdd, Manager};

/// A [`Manager::sibling`] in which every call is a sweep. The rows of a sweep are the same for any
/// number of threads.
pub fn metered_sibling(manager: &Manager) -> Manager {
    manager.sibling_with(Tuning { steps: 0, scans: false, ..Tuning::default() })
}

/// `f` and `g`, and the rows that the sweep took; or `None` if it needs more than `rows`.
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
