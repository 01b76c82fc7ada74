//! How callers on several threads take turns at one store.
//!
//! To hand the store from core to core costs as much as a thousand small calls, as its tables change caches. So a thread
//! that finds it taken sleeps before it queues, and the thread that has it makes many calls in a row.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use pleach_base::{Limits, Result, lock, try_lock};

/// The sleep of a thread that seldom has to wait, in which the holder makes many small calls. It doubles for one that
/// soon has to wait again, but only to a few milliseconds, which a user does not notice.
const SHORTEST_NAP: Duration = Duration::from_micros(100);
const LONGEST_NAP: Duration = Duration::from_micros(3200);

/// A thread queues after so many naps, so that a busy holder cannot starve it. A wait that comes within their time is soon.
const NAPS: u32 = 8;

thread_local! {
    /// When this thread's last wait ended, and its nap.
    static LAST_WAIT: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

fn next_nap() -> Duration {
    match LAST_WAIT.get() {
        Some((end, nap)) if end.elapsed() < NAPS * nap => LONGEST_NAP.min(2 * nap),
        _ => SHORTEST_NAP,
    }
}

/// Waits for a store that was just found taken.
#[cold]
pub(crate) fn wait<T>(store: &Mutex<T>) -> MutexGuard<'_, T> {
    let nap = next_nap();
    let after_nap = |_| {
        std::thread::sleep(nap);
        try_lock(store)
    };
    let guard = (0..NAPS).find_map(after_nap).unwrap_or_else(|| lock(store));
    LAST_WAIT.set(Some((Instant::now(), nap)));
    guard
}

/// The same, for no longer than a budget lasts. It never queues, as a thread in the queue cannot be stopped.
#[cold]
pub(crate) fn wait_within<'a, T>(
    store: &'a Mutex<T>,
    limits: &Limits,
) -> Result<MutexGuard<'a, T>> {
    let nap = next_nap();
    loop {
        std::thread::sleep(nap);
        limits.check()?;
        if let Some(guard) = try_lock(store) {
            LAST_WAIT.set(Some((Instant::now(), nap)));
            return Ok(guard);
        }
    }
}
