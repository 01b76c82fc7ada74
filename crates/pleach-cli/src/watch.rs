//! The thread beside a run, which draws progress and holds the run to its time limit.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressDrawTarget, ProgressStyle};
use pleach::{Error, Stop};

use crate::context::Context;
use crate::failure::Failure;
use crate::memory::{format_size, process_peak};

const TICK: Duration = Duration::from_millis(100);
const BAR_DELAY: Duration = Duration::from_secs(1);

/// A job sees its deadline well within this. One that has not is blocked on input or output.
const GRACE: Duration = Duration::from_millis(500);

fn draw(context: &Context) {
    let (bar, progress) = (&context.bar, context.budget.progress());
    let template = if progress.total == 0 {
        "{spinner} {msg} {elapsed}"
    } else {
        "{spinner} {msg} {bar:30} {pos}/{len} {elapsed}"
    };
    bar.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    bar.set_message(if progress.phase.is_empty() { "working" } else { progress.phase });
    bar.set_length(progress.total);
    bar.set_position(progress.done);
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.tick();
}

fn watch(context: &Context, done: &Receiver<()>) {
    while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let elapsed = context.started.elapsed();
        if context.options.time_limit.is_some_and(|limit| elapsed.saturating_sub(GRACE) > limit) {
            std::process::exit(Failure::from(Error::from(Stop::Deadline)).report().into());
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
        // Without this thread the run is only less well watched, so a refusal is no failure.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || watch(context, &done));
        job()
    });
    context.bar.finish_and_clear();
    if context.options.stats {
        context.note(format_args!("seconds: {:.3}", context.started.elapsed().as_secs_f64()));
        process_peak()
            .inspect(|&peak| context.note(format_args!("peak memory: {}", format_size(peak))));
    }
    outcome
}
