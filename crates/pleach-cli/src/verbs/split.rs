//! `pleach split`.

use std::ffi::OsStr;
use std::fs::{self, Metadata};

use clap::parser::ValueSource;
use clap::{Args, Command, CommandFactory};
use serde_json::json;

use crate::args::{Cli, Order, SourceArgs, SplitArgs};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::source::with_problem;

/// The word as a shell and `xargs` read it.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=+.,:/@%".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// The value of an argument, if each part can be given it too.
fn repeatable(value: &OsStr) -> Result<&str> {
    let is_stream = |metadata: Metadata| !metadata.is_file() && !metadata.is_dir();
    match value.to_str().filter(|text| !text.contains(char::is_control)) {
        None => refuse(format!("{value:?} cannot be written on a line of arguments")),
        Some("-") => refuse("the parts cannot read standard input again: give a file"),
        Some(text) if fs::metadata(text).is_ok_and(is_stream) => {
            refuse(format!("the parts cannot read {text:?} again: give a file"))
        }
        Some(text) => Ok(text),
    }
}

/// The arguments of this run that name the source and narrow it.
fn source_words() -> Result<Vec<String>> {
    let (matches, mut words) = (Cli::command().get_matches(), Vec::new());
    let Some((_, given)) = matches.subcommand() else { return Ok(words) };
    for argument in SourceArgs::augment_args(Command::new("")).get_arguments() {
        let id = argument.get_id().as_str();
        let values =
            given.get_raw(id).filter(|_| given.value_source(id) == Some(ValueSource::CommandLine));
        for value in values.into_iter().flatten() {
            let value = repeatable(value)?;
            words.push(match (argument.get_long(), argument.get_short()) {
                (Some(long), _) if !argument.get_action().takes_values() => format!("--{long}"),
                (Some(long), _) => format!("--{long}={value}"),
                (None, Some(short)) => format!("-{short}{value}"),
                (None, None) if value.starts_with('-') => format!("./{value}"),
                (None, None) => value.into(),
            });
        }
    }
    Ok(words)
}

pub(crate) fn run(args: &SplitArgs, context: &Context) -> Result {
    if args.source.options.minimal {
        return refuse(
            "--minimal has no meaning here: a part's minimal solutions need not be minimal in the whole",
        );
    } else if args.source.options.min_probability.is_some() {
        return refuse(
            "--min-probability has no meaning here: what a part assumes is certain, so it would have another cutoff",
        );
    }
    let mut source = source_words()?;
    source.extend(context.options.charset.map(|charset| format!("--charset={charset}")));
    with_problem(&args.source, Order::Auto, context, |problem| {
        for part in problem.split(args.lines as usize)? {
            let mut words = source.clone();
            words.extend(part.iter().map(|(name, value)| format!("--assume={name}={value}")));
            let line = Vec::from_iter(words.iter().map(|word| quoted(word))).join(" ");
            context.print(line, json!({ "arguments": words }))?;
        }
        Ok(())
    })
}
