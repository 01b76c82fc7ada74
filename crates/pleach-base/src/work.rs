//! Work, counted in steps and not by the clock, so that a run is the same on any machine.
//!
//! A step is about five nanoseconds of work, such as a visit to a watched literal. Each engine reports its steps as it
//! goes. That is also where a [`job`] is paused, so an engine needs no way of its own to stop and go on.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::race::TURN;
use crate::scopes::Scopes;

/// One end of the line between a job's thread and the thread that gives it turns. Each message has the job's steps so far.
struct Line {
    out: Sender<u64>,
    back: Receiver<u64>,
}

thread_local! {
    static DONE: Cell<u64> = const { Cell::new(0) };
    /// On the thread of a job: the steps at which its turn ends, and its line.
    static TURN_END: Cell<u64> = const { Cell::new(u64::MAX) };
    static LINE: RefCell<Option<Line>> = const { RefCell::new(None) };
}

/// The steps that this thread has reported, with those of the jobs that it has given turns.
#[inline]
pub fn work_done() -> u64 {
    DONE.get()
}

/// Reports so many more steps. Within a [`job`] this may wait for the next turn, so the caller must hold no lock that a
/// rival needs.
#[inline]
pub fn report_work(steps: u64) {
    DONE.set(DONE.get() + steps);
    if DONE.get() >= TURN_END.get() {
        wait_for_turn();
    }
}

/// A job that is dropped gets no answer. It is cancelled by then, and runs on until it sees that.
#[cold]
fn wait_for_turn() {
    let resumed = LINE.with_borrow(|line| {
        let line = line.as_ref()?;
        line.out.send(DONE.get()).ok().and_then(|()| line.back.recv().ok())
    });
    TURN_END.set(resumed.map_or(u64::MAX, |done| done + TURN));
}

/// A job's thread, from the outside.
struct Started<'scope, T> {
    thread: Option<ScopedJoinHandle<'scope, (Result<T>, u64)>>,
    line: Option<Line>,
    cancel: Budget,
    /// Its steps at its last pause.
    done: u64,
}

impl<'scope, T: Send + 'scope> Started<'scope, T> {
    fn new(
        scope: &'scope Scope<'scope, '_>,
        work: Box<dyn FnOnce() -> Result<T> + Send + 'scope>,
    ) -> Result<Self> {
        let ((pause, paused), (resume, resumed), cancel) = (channel(), channel(), Budget::new());
        let scopes = Scopes::current().with(cancel.clone());
        let run = move || {
            LINE.set(Some(Line { out: pause, back: resumed }));
            TURN_END.set(TURN);
            let outcome = scopes.run(work);
            LINE.take();
            (outcome, DONE.get())
        };
        let thread = thread::Builder::new().name("pleach".into()).spawn_scoped(scope, run);
        let (thread, line) =
            (thread.map_err(|_| Error::OutOfMemory)?, Line { out: resume, back: paused });
        Ok(Self { thread: Some(thread), line: Some(line), cancel, done: 0 })
    }

    /// Waits for the end of the present turn.
    fn wait(&mut self) -> Result<Option<T>> {
        let paused = self.line.as_ref().and_then(|line| line.back.recv().ok());
        let (outcome, done) = match (paused, self.thread.take_if(|_| paused.is_none())) {
            (_, Some(thread)) => {
                let (outcome, done) =
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                (outcome.map(Some), done)
            }
            (done, None) => (Ok(None), done.expect("a job gets no turn after its end")),
        };
        report_work(done - std::mem::replace(&mut self.done, done));
        outcome
    }
}

impl<T> Drop for Started<'_, T> {
    /// Returns once the job has freed what it holds.
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.cancel.cancel();
            self.line = None;
            let _its_answer_is_not_wanted = thread.join();
        }
    }
}

/// Work of which each call is a turn. It is a [`Stepper`](crate::Stepper) too.
pub type Job<'a, T> = Box<dyn FnMut() -> Result<Option<T>> + Send + 'a>;

/// Any work as a [`Job`]. From its first turn on it has a thread, which runs only while the caller waits. To drop the job
/// cancels the work.
pub fn job<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> Result<T> + Send + 'scope,
) -> Job<'scope, T> {
    boxed_job(scope, Box::new(work))
}

fn boxed_job<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: Box<dyn FnOnce() -> Result<T> + Send + 'scope>,
) -> Job<'scope, T> {
    let (mut work, mut started) = (Some(work), None::<Started<'scope, T>>);
    Box::new(move || {
        if let Some(work) = work.take() {
            started = Some(Started::new(scope, work)?);
        } else if let Some(Started { line: Some(line), done, .. }) = &started {
            let _it_waits_for_this = line.out.send(*done);
        }
        started.as_mut().map_or(Err(Error::OutOfMemory), Started::wait)
    })
}

/// The result of `work`, unless it takes more than about so many steps, or reaches a limit of memory or size.
pub fn attempt<T: Send>(steps: u64, work: impl FnOnce() -> Result<T> + Send) -> Result<Option<T>> {
    attempt_while(|spent| spent < steps, work)
}

/// The same for as long as `goes_on` says so, which is told the steps so far.
pub fn attempt_while<T: Send>(
    goes_on: impl Fn(u64) -> bool,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<Option<T>> {
    thread::scope(|scope| {
        let (mut step, start) = (job(scope, work), work_done());
        while goes_on(work_done() - start) {
            match step() {
                Ok(None) => {}
                Err(error) if error.is_size() => break,
                outcome => return outcome,
            }
        }
        Ok(None)
    })
}
