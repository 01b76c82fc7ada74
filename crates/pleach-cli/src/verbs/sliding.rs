//! The `pleach sliding` commands.

use pleach::sliding::{Instance, TreeBoards, read_moves};
use serde_json::json;

use crate::args::SlidingVerb;
use crate::context::Context;
use crate::failure::Failure;

pub(crate) fn run(verb: &SlidingVerb, context: &Context) -> Result<(), Failure> {
    match verb {
        SlidingVerb::Count { file, blank } => {
            let (instance, dd) = (Instance::read(context.open(file)?)?, context.manager());
            let boards = TreeBoards::with_tiles_of(&dd, instance.board(), (*blank).into())?;
            let count = boards.count(&dd)?.to_string();
            context.print(&count, json!({ "count": count }))
        }
        SlidingVerb::Score { file, moves_file } => {
            if file == "-" && moves_file == "-" {
                return Err(Failure::Bad("only one of the two files can be standard input".into()));
            }
            let instance = Instance::read(context.open(file)?)?;
            let moves = read_moves(context.open(moves_file)?)?;
            let score = instance.score(&moves).unwrap_or_else(|illegal| {
                context.warn(format_args!("{}: {illegal}", Context::input_name(moves_file)));
                0
            });
            context.print(score, json!({ "score": score, "moves": moves.len() }))
        }
        SlidingVerb::Gen { size, seed } => {
            let instance = Instance::generate(*size, *seed)?;
            let rows: Vec<String> =
                instance.board().to_string().lines().map(String::from).collect();
            context.print(
                &instance,
                json!({ "size": size, "move_limit": instance.move_limit(), "rows": rows }),
            )
        }
    }
}
