//! What every verb shares: limits, the clock and the two output streams.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use pleach::formats::{Input, ReadOptions};
use pleach::{Budget, Manager, Stop};
use serde_json::Value;

use crate::args::Everywhere;
use crate::failure::{Failure, Result};
use crate::shown;
use crate::signals::Signals;

/// What the program's code and stacks take of the memory limit. No manager counts them, so this
/// much is set aside to keep the whole process within it.
const PROGRAM_BYTES: usize = 14 << 20;

pub(crate) struct Context {
    pub(crate) options: Everywhere,
    pub(crate) started: Instant,
    pub(crate) budget: Budget,
    pub(crate) signals: Signals,
    /// Hidden until the run has taken a second.
    pub(crate) bar: ProgressBar,
    /// What else to try if the run meets a limit. It is set ahead, as the [watch](crate::watch) may be what ends the run.
    advice: OnceLock<&'static str>,
    memory_limit: usize,
    is_time_limit_lifted: AtomicBool,
}

fn note(bar: &ProgressBar, line: impl Display) {
    let line = shown::message(&line.to_string()).into_owned();
    let _nowhere_to_complain = bar.suspend(|| writeln!(io::stderr(), "{line}"));
}

impl Context {
    pub(crate) fn new(options: Everywhere) -> Self {
        let budget = Budget::new().time_limit(options.time_limit.unwrap_or(Duration::MAX));
        let memory_limit =
            options.memory_limit.unwrap_or_else(pleach::limits::default_memory_limit);
        let memory_limit = memory_limit - PROGRAM_BYTES.min(memory_limit / 4);
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
        let started = Instant::now();
        Self {
            options,
            started,
            budget,
            signals: Signals::new(),
            bar,
            advice: OnceLock::new(),
            memory_limit,
            is_time_limit_lifted: false.into(),
        }
    }

    /// A new manager under the run's limits.
    pub(crate) fn manager(&self) -> Manager {
        self.manager_for(self.options.threads.map_or(0, usize::from))
    }

    /// The same with so many threads, or one for each core.
    pub(crate) fn manager_for(&self, threads: usize) -> Manager {
        let builder = Manager::builder().threads(threads);
        builder.memory_limit(self.memory_limit).build().within(&self.budget)
    }

    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(&self, path: &Path) -> Result<Input<'_>> {
        let mut reading = ReadOptions::default();
        reading.charset = self.options.charset;
        let input = Input::open_or_stdin(path)?.options(reading);
        Ok(input.memory_limit(self.memory_limit).on_warning(|warning| self.warn(warning)))
    }

    pub(crate) fn shows_progress(&self) -> bool {
        !self.options.quiet && io::stderr().is_terminal()
    }

    /// Writes a line on standard error.
    pub(crate) fn note(&self, line: impl Display) {
        note(&self.bar, line);
    }

    /// A function that prints warnings, for as long as anyone keeps it.
    pub(crate) fn warner(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let (bar, is_quiet) = (self.bar.clone(), self.options.quiet);
        move |warning| {
            if !is_quiet {
                note(&bar, format_args!("warning: {warning}"));
            }
        }
    }

    pub(crate) fn warn(&self, warning: impl Display) {
        self.warner()(&warning.to_string());
    }

    /// Writes one result on standard output, in the form that was asked for.
    pub(crate) fn print(&self, text: impl Display, json: Value) -> Result {
        self.print_lines(&self.line(text, || json))
    }

    /// One result as a line, in the form that was asked for.
    pub(crate) fn line(&self, text: impl Display, json: impl FnOnce() -> Value) -> String {
        if self.options.json { shown::json(&json()) + "\n" } else { format!("{text}\n") }
    }

    pub(crate) fn print_lines(&self, lines: &str) -> Result {
        Ok(self.bar.suspend(|| io::stdout().write_all(lines.as_bytes()))?)
    }

    /// Has the message of a limit end with this sentence.
    pub(crate) fn advise(&self, advice: &'static str) {
        self.advice.get_or_init(|| advice);
    }

    /// Says why the run has no answer, and returns the exit code.
    pub(crate) fn report(&self, failure: Failure) -> u8 {
        failure.explained(|| self.advice.get().map(|&advice| advice.into())).report()
    }

    /// Lets an answer that is complete be printed whole, however late it is.
    pub(crate) fn lift_time_limit(&self) {
        self.is_time_limit_lifted.store(true, Ordering::Relaxed);
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.options.time_limit.filter(|_| !self.is_time_limit_lifted.load(Ordering::Relaxed))
    }

    /// Fails once the time limit has passed.
    pub(crate) fn check(&self) -> Result {
        match self.budget.check() {
            Err(Stop::Deadline) if self.time_limit().is_none() => Ok(()),
            outcome => Ok(outcome.map_err(pleach::Error::from)?),
        }
    }
}
