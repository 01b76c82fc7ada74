//! The `pleach sliding` commands.

use std::path::Path;

use pleach::sliding::{Board, IllegalRoute, Instance, Move, TreeBoards, read_moves};
use serde_json::json;

use crate::args::SlidingVerb;
use crate::context::Context;
use crate::failure::Failure;
use crate::output_file::OutputFile;

fn read_route(
    file: &Path,
    moves_file: Option<&Path>,
    context: &Context,
) -> Result<(Instance, Vec<Move>), Failure> {
    if file == "-" && moves_file == Some(file) {
        return Err(Failure::Bad("only one of the two files can be standard input".into()));
    }
    let instance = Instance::read(context.open(file)?)?;
    let Some(moves_file) = moves_file else { return Ok((instance, Vec::new())) };
    Ok((instance, read_moves(context.open(moves_file)?)?))
}

fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

fn show(
    file: &Path,
    moves_file: Option<&Path>,
    output: Option<&Path>,
    context: &Context,
) -> Result<(), Failure> {
    let output = output.map(|path| OutputFile::new(path, "svg")).transpose()?;
    let (instance, moves) = read_route(file, moves_file, context)?;
    let illegal = |route: IllegalRoute| {
        Failure::Bad(route.to_string()).at(&Context::input_name(moves_file.unwrap_or(file)))
    };
    if let Some(output) = output {
        return output.write(instance.board().to_svg(&moves).map_err(illegal)?.as_bytes());
    }
    let board = instance.board().after(&moves).map_err(illegal)?;
    context.print(
        format_args!("{board:#}"),
        json!({ "rows": rows(&board), "largest_tree": board.largest_tree() }),
    )
}

pub(crate) fn run(verb: &SlidingVerb, context: &Context) -> Result<(), Failure> {
    match verb {
        SlidingVerb::Count { file, blank } => {
            let (instance, dd) = (Instance::read(context.open(file)?)?, context.manager());
            let boards = TreeBoards::with_tiles_of(&dd, instance.board(), (*blank).into())?;
            let count = boards.count(&dd)?.to_string();
            context.print(&count, json!({ "count": count }))
        }
        SlidingVerb::Score { file, moves_file } => {
            let (instance, moves) = read_route(file, Some(moves_file), context)?;
            let score = instance.score(&moves).unwrap_or_else(|illegal| {
                context.warn(format_args!("{}: {illegal}", Context::input_name(moves_file)));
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
            context.print(
                &instance,
                json!({ "size": size, "move_limit": instance.move_limit(), "rows": rows }),
            )
        }
    }
}
