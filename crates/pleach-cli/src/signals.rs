//! Ctrl-C, SIGTERM and the other signals that ask a program to end, which all mean the same.
//!
//! They end the program at once, as they end any other, until it has something to clean up or an
//! answer to give. From then on they are only noted here, and the [watch](crate::watch) acts on them.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output_file;

/// The signals to catch. One that the program was told to ignore, as by `nohup`, stays ignored.
fn ending_signals() -> Vec<c_int> {
    #[allow(unused_mut, reason = "only Linux adds to it")]
    let mut signals = vec![SIGINT, SIGTERM];
    #[cfg(target_os = "linux")]
    {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        let is_heard = |signal: &c_int| ignored.is_some_and(|mask| mask >> (signal - 1) & 1 == 0);
        signals.extend([libc::SIGHUP, libc::SIGQUIT, libc::SIGXCPU].into_iter().filter(is_heard));
    }
    signals
}

pub(crate) struct Signals {
    caught: Once,
    /// The last signal that came, or 0.
    received: Arc<AtomicUsize>,
    /// Whether the job sees to its own end once its budget is cancelled.
    is_left_to_job: AtomicBool,
}

impl Signals {
    pub(crate) fn new() -> Self {
        // With a handler, a write past `ulimit -f` fails as any other does, and its temporary file is removed.
        #[cfg(unix)]
        let _stays_fatal =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self { caught: Once::new(), received: Arc::default(), is_left_to_job: false.into() }
    }

    /// From now on, the draft of an output file is removed before a signal ends the program.
    pub(crate) fn catch(&self) {
        self.caught.call_once(|| {
            for signal in ending_signals() {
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
