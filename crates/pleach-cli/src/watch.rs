//! The thread beside a run, which draws progress, acts on signals and holds the run to its time limit.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressDrawTarget, ProgressStyle};
use pleach::{Error, Stop};

use crate::context::Context;
use crate::memory::{format_size, process_peak};
use crate::output_file;

/// Short enough that Ctrl-C seems to act at once.
const TICK: Duration = Duration::from_millis(25);

/// The watch calls nothing deep, and a stack counts against `ulimit -v`.
const STACK_BYTES: usize = 256 << 10;

/// The bar of a shorter run would only flicker.
const BAR_DELAY: Duration = Duration::from_secs(1);

/// A job sees its deadline well within this. One that has not is blocked on input or output.
const GRACE: Duration = Duration::from_millis(500);

/// A job that has a program to end or an answer to print gets this long for it.
const LONG_GRACE: Duration = Duration::from_secs(5);

fn draw(context: &Context) {
    let (bar, progress) = (&context.bar, context.budget.progress());
    let template = if progress.total == 0 {
        "{spinner} {msg} {elapsed} {prefix}"
    } else {
        "{spinner} {msg} {bar:30} {pos}/{len} {elapsed} {prefix}"
    };
    let style = ProgressStyle::with_template(template);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_message(if progress.phase.is_empty() { "working" } else { progress.phase });
    bar.set_length(progress.total);
    bar.set_position(progress.done);
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.tick();
}

fn note_statistics(context: &Context) {
    if context.options.stats {
        context.note(format_args!("seconds: {:.3}", context.started.elapsed().as_secs_f64()));
        if let Some(peak) = process_peak() {
            context.note(format_args!("peak memory: {}", format_size(peak)));
        }
    }
}

fn watch(context: &Context, done: &Receiver<()>) {
    let (signals, mut signalled) = (&context.signals, None);
    while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        if signals.was_received() {
            let waited = signalled.get_or_insert_with(Instant::now).elapsed();
            if !signals.is_left_to_job() || waited > LONG_GRACE {
                signals.end_if_received();
            }
            context.budget.cancel();
        }
        let elapsed = context.started.elapsed();
        let grace = if signals.is_left_to_job() { LONG_GRACE } else { GRACE };
        if context.time_limit().is_some_and(|limit| elapsed.saturating_sub(grace) > limit) {
            output_file::discard_draft();
            note_statistics(context);
            std::process::exit(context.report(Error::from(Stop::Deadline).into()).into());
        }
        if elapsed >= BAR_DELAY && context.shows_progress() {
            draw(context);
        }
    }
}

/// Runs `job` under watch, and prints the statistics after it if they were asked for.
pub(crate) fn watched<T>(context: &Context, job: impl FnOnce() -> T) -> T {
    let outcome = std::thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel();
        let watcher = std::thread::Builder::new().stack_size(STACK_BYTES);
        if watcher.spawn_scoped(scope, move || watch(context, &done)).is_err() {
            // The run is only less well watched, so a refusal is no failure.
            context.signals.never_catch();
        }
        job()
    });
    if !context.signals.is_left_to_job() {
        context.signals.end_if_received();
    }
    context.bar.finish_and_clear();
    note_statistics(context);
    outcome
}
