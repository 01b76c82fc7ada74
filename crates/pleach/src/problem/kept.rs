//! Results that are worked out when they are first asked for.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use pleach_base::{Error, try_lock};
use pleach_core::Manager;

/// How long a thread sleeps while another works out what it wants: short beside any work that is worth waiting for.
const NAP: Duration = Duration::from_micros(500);

/// Takes a lock, unless the budget of `limits` ends first.
pub(super) fn wait_for<'a>(
    turn: &'a Mutex<()>,
    limits: &Manager,
) -> Result<MutexGuard<'a, ()>, Error> {
    loop {
        if let Some(guard) = try_lock(turn) {
            return Ok(guard);
        }
        limits.limits().check()?;
        std::thread::sleep(NAP);
    }
}

/// A result that clones share. A failure is not kept, so a question that ran out of time can be asked again.
pub(super) struct Kept<T>(Arc<(OnceLock<T>, Mutex<()>)>);

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Kept<T> {
    /// Other threads that ask meanwhile wait for the result, each for as long as its own budget lasts.
    pub(super) fn get_or<E: From<Error>>(
        &self,
        limits: &Manager,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<&T, E> {
        let (result, turn) = &*self.0;
        let _turn = result.get().is_none().then(|| wait_for(turn, limits)).transpose()?;
        once(result, work)
    }
}

/// The content of `cell`, which `work` gives if there is none yet. It takes no lock, so engines that race can call it.
pub(super) fn once<T, E>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    if let Some(result) = cell.get() {
        return Ok(result);
    }
    let result = work()?;
    Ok(cell.get_or_init(|| result))
}
