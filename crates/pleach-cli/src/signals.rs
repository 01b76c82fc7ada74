//! Ctrl-C and SIGTERM, which mean the same.
//!
//! They end the program at once, as they end any other, until it has something to clean up or an
//! answer to give. From then on they are only noted here, and the [watch](crate::watch) acts on them.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output_file;

pub(crate) struct Signals {
    caught: Once,
    /// The last signal that came, or 0.
    received: Arc<AtomicUsize>,
    /// Whether the job sees to its own end once its budget is cancelled.
    is_left_to_job: AtomicBool,
}

impl Signals {
    pub(crate) fn new() -> Self {
        Self { caught: Once::new(), received: Arc::default(), is_left_to_job: false.into() }
    }

    /// From now on, the draft of an output file is removed before a signal ends the program.
    pub(crate) fn catch(&self) {
        self.caught.call_once(|| {
            for signal in [SIGINT, SIGTERM] {
                let received = Arc::clone(&self.received);
                let _stays_fatal =
                    signal_hook::flag::register_usize(signal, received, signal as usize);
            }
        });
    }

    /// Leaves the signals fatal, for a run with no watch to act on them.
    pub(crate) fn never_catch(&self) {
        self.caught.call_once(|| ());
    }

    /// From now on, a signal only cancels the budget, and the job prints the best that it has.
    pub(crate) fn answer_early(&self) {
        self.is_left_to_job.store(true, SeqCst);
        self.catch();
    }

    /// Runs a job that cleans up when its budget is cancelled. A signal ends the program after it.
    pub(crate) fn deferred<T>(&self, job: impl FnOnce() -> T) -> T {
        self.answer_early();
        let outcome = job();
        self.is_left_to_job.store(false, SeqCst);
        self.end_if_received();
        outcome
    }

    pub(crate) fn is_left_to_job(&self) -> bool {
        self.is_left_to_job.load(SeqCst)
    }

    pub(crate) fn was_received(&self) -> bool {
        self.received.load(SeqCst) != 0
    }

    /// Ends the program by the signal that came, if any did, so that a calling script stops too.
    pub(crate) fn end_if_received(&self) {
        let signal = self.received.load(SeqCst) as c_int;
        if signal != 0 {
            output_file::discard_draft();
            let _returns_only_on_failure = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    }
}
