//! Calls that release the interpreter's lock, and that Ctrl-C stops.
//!
//! Only Python's main thread hears a signal, so the work goes to another thread while the caller listens.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pleach::{Budget, Error, ProblemError};
use pyo3::prelude::*;

use crate::errors::{Fault, Result, misuse};

/// How long the caller goes without listening: short enough that Ctrl-C seems to act at once.
const DEAF: Duration = Duration::from_millis(30);

/// Beside a call of this length, starting a thread costs little.
const LONG: Duration = Duration::from_millis(4);

/// That of a main thread, so that a call has the same room on either.
const STACK_BYTES: usize = 8 << 20;

/// The most items that a stream finds before they are asked for. They share the start of one
/// thread, and no limit counts their memory.
const MOST_AHEAD: usize = 1024;

thread_local! {
    static WAS_LONG: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` once, for at most so many seconds.
pub(crate) fn long<T: Send>(
    py: Python<'_>,
    seconds: Option<f64>,
    work: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    if seconds.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
        return Err(misuse("a time limit is 0 seconds or more"));
    }
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let budget = Budget::new().time_limit(limit.unwrap_or(Duration::MAX));
    let (mut work, mut outcome) = (Some(work), None);
    listen(py, &budget, &mut || outcome = work.take().map(|work| work()))?;
    Ok(outcome.expect("the work has run")?)
}

/// This is not generic, so it is compiled once.
fn listen(py: Python<'_>, budget: &Budget, work: &mut (dyn FnMut() + Send)) -> PyResult<()> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, end) = channel::<()>();
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _running = running;
                budget.scope(work);
            })?;
            while end.recv_timeout(DEAF) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| budget.cancel())?;
            }
            Ok(())
        })
    })
}

/// For work that can be repeated, and that mostly takes less than starting a thread does. It gets a short try on this
/// thread, unless the last such call was long.
pub(crate) fn quick<T: Send>(py: Python<'_>, work: impl Fn() -> Result<T> + Sync) -> PyResult<T> {
    let start = Instant::now();
    let tried =
        (!WAS_LONG.get()).then(|| py.detach(|| Budget::new().deadline(start + DEAF).scope(&work)));
    let outcome = match tried {
        None | Some(Err(Fault(ProblemError::Engine(Error::Stopped(_))))) => long(py, None, &work),
        Some(outcome) => outcome.map_err(Into::into),
    };
    WAS_LONG.set(start.elapsed() > LONG);
    outcome
}

type Source<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

/// An iterator whose items are found several at a time. A call that is stopped ends it.
pub(crate) struct Stream<T> {
    /// The mutex is never locked. It only makes the stream `Sync`, as a Python class must be.
    source: Mutex<Source<T>>,
    found: VecDeque<Result<T>>,
    /// It doubles, so that little is found in vain.
    ahead: usize,
}

impl<T: Send> Stream<T> {
    pub(crate) fn new(source: impl Iterator<Item = Result<T>> + Send + 'static) -> Self {
        Self { source: Mutex::new(Box::new(source.fuse())), found: VecDeque::new(), ahead: 1 }
    }

    pub(crate) fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        let Self { source, found, ahead } = self;
        if found.is_empty() {
            let start = Instant::now();
            long(py, None, || {
                let source = source.get_mut().unwrap_or_else(PoisonError::into_inner);
                for item in source.take(*ahead) {
                    found.push_back(item);
                    if start.elapsed() > LONG {
                        break;
                    }
                }
                Ok(())
            })?;
            *ahead = MOST_AHEAD.min(2 * *ahead);
        }
        Ok(found.pop_front().transpose()?)
    }
}
