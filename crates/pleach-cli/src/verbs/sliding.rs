//! The `pleach sliding` commands.

use std::path::Path;
use std::time::Duration;

use pleach::sliding::{
    Board, Hint, IllegalRoute, Instance, Move, Outcome, Planner, TreeBoards, read_moves,
};
use serde_json::json;

use crate::args::sliding::{Pin, PlanArgs, SlidingVerb};
use crate::context::Context;
use crate::failure::{Failure, Result, refuse};
use crate::output_file::OutputFile;

/// The contest's time limit.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// What is kept of the time limit for starting, printing, freeing memory and exiting. It is
/// small beside the default limit, as the planner loses it.
const EXIT_TIME: Duration = Duration::from_millis(40);

/// A board and some moves, with what messages call the input that has the moves.
struct Play {
    instance: Instance,
    moves: Vec<Move>,
    name: String,
}

fn read_play(file: &Path, moves_file: Option<&Path>, context: &Context) -> Result<Play> {
    if file == "-" && moves_file == Some(file) {
        return refuse("only one of the two files can be standard input");
    }
    let instance = Instance::read(context.open(file)?)?;
    let Some(moves_file) = moves_file else {
        return Ok(Play { instance, moves: Vec::new(), name: String::new() });
    };
    let input = context.open(moves_file)?;
    Ok(Play { instance, name: input.name().into(), moves: read_moves(input)? })
}

fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

fn show(file: &Path, moves_file: Option<&Path>, svg: Option<&Path>, context: &Context) -> Result {
    let output = OutputFile::if_given(svg, &["svg"], context)?;
    let Play { instance, moves, name } = read_play(file, moves_file, context)?;
    let illegal = |route: IllegalRoute| Failure::Bad(route.to_string()).at(&name);
    if let Some(output) = output {
        return output.write(instance.board().to_svg(&moves).map_err(illegal)?.as_bytes());
    }
    let board = instance.board().after(&moves).map_err(illegal)?;
    let json = json!({ "rows": rows(&board), "largest_tree": board.largest_tree() });
    context.print(format_args!("{board:#}"), json)
}

/// A manager whose budget ends early enough for the process to have exited by the time limit.
fn timed_manager(context: &Context, default: Option<Duration>) -> pleach::Manager {
    let limit = context.options.time_limit.or(default);
    let time = limit.map(|limit| (limit - limit / 100).saturating_sub(EXIT_TIME).max(limit / 2));
    let mut budget = context.budget.clone();
    if let Some(deadline) = time.and_then(|time| context.started.checked_add(time)) {
        budget = budget.deadline(deadline);
    }
    context.signals.answer_early();
    context.manager().within(&budget)
}

fn solve(args: &PlanArgs, context: &Context) -> Result {
    let instance = Instance::read(context.open(&args.file)?)?;
    let mut planner = Planner::new().method(args.planner).boards(args.boards).seed(args.seed);
    if let Some(work) = args.work {
        planner = planner.work(work);
    }
    let manager = timed_manager(context, args.work.is_none().then_some(DEFAULT_TIME));
    let route = planner.solve(&manager, &instance)?;
    let limit = instance.move_limit();
    let shortfall = match route.outcome {
        Outcome::Perfect => None,
        Outcome::NoPerfectBoard => Some("these tiles make no perfect board".into()),
        Outcome::OutOfReach => {
            Some(format!("no perfect board can be reached within {limit} moves"))
        }
        _ => Some(format!("no route to a perfect board within {limit} moves was found in time")),
    };
    if let Some(shortfall) = &shortfall {
        context.warn(format_args!("{shortfall}; this route makes the largest tree that was found"));
    }
    let json = json!({
        "route": route.to_string(),
        "moves": route.moves.len(),
        "score": route.score,
        "perfect": shortfall.is_none(),
    });
    context.print(&route, json)
}

fn hint(file: &Path, context: &Context) -> Result {
    let instance = Instance::read(context.open(file)?)?;
    let Hint { step, lower, upper, is_proved, .. } =
        instance.board().hint(&timed_manager(context, Some(DEFAULT_TIME)))?;
    let moves = match (lower, upper) {
        (None, _) => "no route makes a perfect board".into(),
        (Some(lower), None) => format!("at least {lower}"),
        (Some(lower), Some(upper)) if lower == upper => lower.to_string(),
        (Some(lower), Some(upper)) => format!("{lower} to {upper}"),
    };
    let step = step.map(|way| way.to_string());
    let proof = if is_proved { "proved" } else { "unproved" };
    let text = format!("move {}\nmoves left {moves}\n{proof}", step.as_deref().unwrap_or("none"));
    let json = json!({ "move": step, "lower": lower, "upper": upper, "proved": is_proved });
    context.print(text, json)
}

fn pin_cells(boards: &mut TreeBoards, size: usize, pins: &[Pin]) -> Result {
    for &Pin { row, column, tile } in pins {
        if !(1..=size).contains(&row) || !(1..=size).contains(&column) {
            return refuse(format!("--pin {row},{column}: rows and columns go from 1 to {size}"));
        }
        boards.pin((row - 1) * size + column - 1, tile)?;
    }
    Ok(())
}

fn list(boards: &TreeBoards, limit: u64, seed: u64, context: &Context) -> Result {
    let (mut listed, mut printed) = (0, Ok(()));
    if limit > 0 {
        boards.search(&context.manager(), seed, |board| {
            printed = context.print(format_args!("{board}\n"), json!({ "rows": rows(&board) }));
            listed += 1;
            printed.is_ok() && listed < limit
        })?;
        if listed == 0 {
            context.warn("there is no such board");
        }
    }
    printed
}

pub(crate) fn run(verb: &SlidingVerb, context: &Context) -> Result {
    match verb {
        SlidingVerb::Solve(args) => solve(args, context),
        SlidingVerb::Hint { file } => hint(file, context),
        SlidingVerb::Boards { file, limit, blank, pin, seed } => {
            let (instance, dd) = (Instance::read(context.open(file)?)?, context.manager());
            let mut boards = TreeBoards::with_tiles_of(&dd, instance.board(), *blank)?;
            pin_cells(&mut boards, instance.board().size(), pin)?;
            list(&boards, limit.unwrap_or(u64::MAX), *seed, context)
        }
        SlidingVerb::Count { file, blank } => {
            let (instance, dd) = (Instance::read(context.open(file)?)?, context.manager());
            let boards = TreeBoards::with_tiles_of(&dd, instance.board(), *blank)?;
            let count = boards.count(&dd)?.to_string();
            context.print(&count, json!({ "count": count }))
        }
        SlidingVerb::Score { file, moves_file } => {
            let Play { instance, moves, name } = read_play(file, Some(moves_file), context)?;
            let score = instance.score(&moves).unwrap_or_else(|illegal| {
                context.warn(format_args!("{name}: {illegal}"));
                0
            });
            context.print(score, json!({ "score": score, "moves": moves.len() }))
        }
        SlidingVerb::Show { file, moves_file, output } => {
            show(file, moves_file.as_deref(), output.as_deref(), context)
        }
        SlidingVerb::Gen { size, seed } => {
            let instance = Instance::generate(*size, *seed)?;
            let rows = rows(instance.board());
            let json = json!({ "size": size, "move_limit": instance.move_limit(), "rows": rows });
            context.print(&instance, json)
        }
    }
}
