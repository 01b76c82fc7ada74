//! The threads that share a wide level.
//!
//! This is not a rayon pool because the caller may hold the store's lock. A rayon thread that
//! waits runs other tasks of its own pool meanwhile, and those may want that same lock.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::limits::Limits;
use crate::scopes::Scopes;

/// The most threads that share a level. Each keeps a lane for every other, so more would not pay.
pub const MAX_THREADS: usize = 16;

/// How long a thread polls before it sleeps. Phases of a level follow each other within this.
const SPIN: Duration = Duration::from_micros(300);

type Task<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct Notice {
    task: Option<Task<'static>>,
    closing: bool,
}

#[derive(Default)]
struct Board {
    notice: Mutex<Notice>,
    changed: Condvar,
    /// Counts changes to the notice. Written only under its lock, like `running`.
    epoch: AtomicUsize,
    /// Helpers that are inside the task.
    running: AtomicUsize,
}

/// Locks a mutex whose contents stay valid when a holder panics.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like [`lock`], but gives `None` instead of waiting.
pub fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// Runs its function when the scope ends, by a return or by a panic.
struct OnExit<F: Fn()>(F);

impl<F: Fn()> Drop for OnExit<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Board {
    fn change(&self, edit: impl FnOnce(&mut Notice)) {
        let mut notice = lock(&self.notice);
        edit(&mut notice);
        drop(notice);
        self.changed.notify_all();
    }

    fn wait_until(&self, ready: impl Fn() -> bool) -> MutexGuard<'_, Notice> {
        let start = Instant::now();
        while !ready() && start.elapsed() < SPIN {
            thread::yield_now();
        }
        let waited = self.changed.wait_while(lock(&self.notice), |_| !ready());
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn announce(&self, notice: Notice) {
        self.change(|posted| {
            *posted = notice;
            self.epoch.fetch_add(1, SeqCst);
        });
    }

    fn serve(&self) {
        let mut seen = 0;
        loop {
            let notice = self.wait_until(|| self.epoch.load(SeqCst) != seen);
            seen = self.epoch.load(SeqCst);
            if notice.closing {
                return;
            }
            let Some(task) = notice.task else { continue };
            self.running.fetch_add(1, SeqCst);
            let _leaving = OnExit(|| self.change(|_| _ = self.running.fetch_sub(1, SeqCst)));
            drop(notice);
            task();
        }
    }

    /// Runs `task` here and on every helper that turns up in time.
    fn share(&self, task: Task<'_>) {
        let _withdrawal = OnExit(|| {
            lock(&self.notice).task = None;
            drop(self.wait_until(|| self.running.load(SeqCst) == 0));
        });
        // SAFETY: helpers copy the reference only under the lock, counting themselves in
        // `running`. Whether this function returns or unwinds, the guard above takes the reference
        // off the board and waits for `running` to be zero, so no use outlives the borrow.
        let posted = unsafe { std::mem::transmute::<Task<'_>, Task<'static>>(task) };
        self.announce(Notice { task: Some(posted), closing: false });
        task();
    }
}

/// The helpers that have been started, and their board.
#[derive(Default)]
struct Crew {
    board: Arc<Board>,
    helpers: Vec<JoinHandle<()>>,
    /// The process that started them.
    process: u32,
}

impl Crew {
    /// A child of `fork` has its parent's memory but none of its threads, one of which may have held the board's lock. So
    /// it neither waits for those nor touches their board.
    fn leave_to_parent(&mut self) {
        if !self.helpers.is_empty() && self.process != std::process::id() {
            std::mem::forget(std::mem::take(self));
        }
    }

    /// Starts the helpers that are missing to so many threads. If the system refuses one, the others do its share.
    fn hire(&mut self, threads: usize) {
        self.leave_to_parent();
        for _ in self.helpers.len() + 1..threads {
            let board = Arc::clone(&self.board);
            let builder = thread::Builder::new().name("pleach".into());
            self.helpers.extend(builder.spawn(move || board.serve()).ok());
            self.process = std::process::id();
        }
    }
}

/// The helper threads of some [`Limits`]. They start when the first wide level comes.
pub struct Team {
    size: usize,
    /// Held for the length of a [`run`](Self::run).
    crew: Mutex<Crew>,
}

impl Team {
    /// A team of `size` threads, the caller's included.
    pub(crate) fn new(size: usize) -> Self {
        Self { size: size.clamp(1, MAX_THREADS), crew: Mutex::default() }
    }

    /// The team that works under `limits`.
    #[inline]
    pub fn of(limits: &Limits) -> &Self {
        &limits.team
    }

    /// The threads, the caller's included.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Calls `work` on each item: in parallel if `wide` and the team is free, else in turn.
    /// A panic in `work` is passed on to the caller once every thread has stopped.
    #[inline]
    pub fn run<T: Send>(
        &self,
        wide: bool,
        mut items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        // Through `dyn`, the work is compiled once and not for each way of running it.
        let work: &(dyn Fn(T) -> Result<()> + Sync) = &work;
        let free = if wide && self.size > 1 { try_lock(&self.crew) } else { None };
        let Some(crew) = free else { return items.try_for_each(work) };
        let waiting = Mutex::new(items.collect::<Vec<T>>().into_iter());
        self.run_together(crew, &|| {
            let item = lock(&waiting).next();
            item.map(work)
        })
    }

    /// Runs two jobs, at once if the team is free, and else in turn.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let (mut a, mut b) = (None, None);
        let jobs: [Box<dyn FnOnce() + Send>; 2] =
            [Box::new(|| a = Some(first())), Box::new(|| b = Some(second()))];
        let _never_fails = self.run(true, jobs.into_iter(), |job| {
            job();
            Ok(())
        });
        a.zip(b).expect("both jobs have run")
    }

    /// Has every thread call `next` until it gives `None`.
    fn run_together(
        &self,
        mut crew: MutexGuard<'_, Crew>,
        next: &(dyn Fn() -> Option<Result<()>> + Sync),
    ) -> Result<()> {
        crew.hire(self.size);
        let failure = Mutex::new(Ok(Ok(())));
        let scopes = Scopes::current();
        let work = || {
            while let Some(outcome) = catch_unwind(AssertUnwindSafe(next)).transpose() {
                let mut failure = lock(&failure);
                if failure.is_err() {
                    // Only one panic is passed on. Dropping another's payload could panic again.
                    std::mem::forget(outcome.err());
                } else if !matches!(outcome, Ok(Ok(()))) {
                    *failure = outcome;
                }
            }
        };
        crew.board.share(&|| scopes.clone().run(work));
        let failure = failure.into_inner().unwrap_or_else(PoisonError::into_inner);
        failure.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        let crew = self.crew.get_mut().unwrap_or_else(PoisonError::into_inner);
        crew.leave_to_parent();
        crew.board.announce(Notice { task: None, closing: true });
        for helper in crew.helpers.drain(..) {
            let _ = helper.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicBool;

    use super::*;

    struct PanicsOnDrop;

    impl Drop for PanicsOnDrop {
        fn drop(&mut self) {
            resume_unwind(Box::new(()));
        }
    }

    fn is_helper() -> bool {
        thread::current().name() == Some("pleach")
    }

    #[test]
    fn payloads_that_panic_when_dropped_leave_the_team_whole() {
        let (team, both) = (Team::new(2), Barrier::new(2));
        let payload = catch_unwind(AssertUnwindSafe(|| {
            team.run(true, 0..8, |_| {
                both.wait();
                resume_unwind(Box::new(PanicsOnDrop))
            })
        }));
        std::mem::forget(payload.unwrap_err().downcast::<PanicsOnDrop>().unwrap());
        // This ends only if the helper still serves.
        let meet = |_| {
            both.wait();
            Ok(())
        };
        assert_eq!(team.run(true, 0..2, meet), Ok(()));
    }

    #[test]
    fn a_task_that_unwinds_on_any_thread_is_not_left_running() {
        for helper_unwinds in [false, true] {
            let (team, both, has_ended) = (Team::new(2), Barrier::new(2), AtomicBool::new(false));
            let mut crew = lock(&team.crew);
            crew.hire(2);
            let shared = catch_unwind(AssertUnwindSafe(|| {
                crew.board.share(&|| {
                    both.wait();
                    if is_helper() == helper_unwinds {
                        resume_unwind(Box::new(()));
                    }
                    thread::sleep(Duration::from_millis(20));
                    has_ended.store(true, SeqCst);
                })
            }));
            assert!(has_ended.load(SeqCst) && shared.is_ok() == helper_unwinds);
        }
    }
}
