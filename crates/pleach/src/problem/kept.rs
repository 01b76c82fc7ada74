//! Results that are worked out when they are first asked for.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use pleach_base::try_lock;
use pleach_core::Manager;

use super::error::Result;

/// How long a thread sleeps while another works out what it wants.
const NAP: Duration = Duration::from_micros(500);

struct Place<T> {
    result: OnceLock<Arc<T>>,
    /// Held by the thread that is at work.
    turn: Mutex<()>,
}

/// A clone shares the result. A failure is not kept, so a question that ran out of time can be asked again.
pub(super) struct Kept<T>(Arc<Place<T>>);

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(Arc::new(Place { result: OnceLock::new(), turn: Mutex::new(()) }))
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Kept<T> {
    pub(super) fn is_there(&self) -> bool {
        self.0.result.get().is_some()
    }

    pub(super) fn get(&self) -> Option<Arc<T>> {
        self.0.result.get().cloned()
    }

    /// Other threads that ask meanwhile wait for the result, each for as long as its own budget lasts.
    pub(super) fn get_or(
        &self,
        manager: &Manager,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        loop {
            let turn = try_lock(&self.0.turn);
            if let Some(result) = self.get() {
                return Ok(result);
            } else if turn.is_some() {
                let result = work()?;
                return Ok(Arc::clone(self.0.result.get_or_init(|| Arc::new(result))));
            }
            manager.limits().check()?;
            std::thread::sleep(NAP);
        }
    }
}
