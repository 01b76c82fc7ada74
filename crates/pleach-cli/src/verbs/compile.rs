//! `pleach compile`.

use std::io::{self, Write};

use pleach::Problem;
use pleach::formats::{AnyDiagram, Archive, WriteError};
use serde_json::json;

use crate::args::{CompileArgs, Kind, spelling};
use crate::context::Context;
use crate::failure::Failure;
use crate::output_file::OutputFile;
use crate::source::with_problem;

fn write_as(archive: &Archive, extension: &str, mut output: impl Write) -> Result<(), WriteError> {
    match extension {
        "pleach" => archive.save(output),
        "dddmp" => archive.write_dddmp(output),
        "dot" => Ok(output.write_all(archive.to_dot()?.as_bytes())?),
        _ => Ok(output.write_all(archive.to_svg()?.as_bytes())?),
    }
}

fn write(archive: &Archive, file: &OutputFile, has_names: bool) -> Result<(), Failure> {
    let write_unnamed =
        |output: &mut dyn Write| write_as(&archive.without_names()?, file.extension, output);
    if !has_names {
        return file.write_with(|output| write_unnamed(output));
    }
    file.write_with(|output| match write_as(archive, file.extension, output) {
        Err(WriteError::Refused(cause)) if write_unnamed(&mut io::sink()).is_ok() => {
            Err(WriteError::Refused(format!("{cause}: add --no-names, or save a .pleach file")))
        }
        written => written,
    })
}

fn compile(
    problem: &Problem,
    file: Option<OutputFile>,
    args: &CompileArgs,
    context: &Context,
) -> Result<(), Failure> {
    let needs_bits =
        file.as_ref().is_some_and(|file| file.extension == "dddmp") && !problem.is_boolean();
    if needs_bits && args.kind == Some(Kind::Mdd) {
        let cause = "a DDDMP file holds only Boolean variables: leave out --kind mdd";
        return Err(Failure::Bad(cause.into()));
    }
    let kind = args.kind.or(needs_bits.then_some(Kind::Bdd));
    let archive = problem.compile(kind.map(Into::into), args.encoding.map(Into::into))?;
    let (_, root) = &archive.roots()[0];
    let summary = root.summary()?;
    if let Some(file) = file {
        write(&archive, &file, !args.no_names)?;
    }
    let kind = match root {
        AnyDiagram::Bdd(_) => Kind::Bdd,
        AnyDiagram::Zdd(_) => Kind::Zdd,
        AnyDiagram::Mdd(_) => Kind::Mdd,
    };
    let (count, nodes, width) = (summary.count.to_string(), summary.nodes(), summary.width());
    let json = json!({
        "count": count,
        "nodes": nodes,
        "width": width,
        "kind": spelling(kind),
        "variables": summary.widths.len(),
        "seconds": context.started.elapsed().as_secs_f64(),
    });
    context.print(format_args!("count {count}\nnodes {nodes}\nwidth {width}"), json)
}

pub(crate) fn run(args: &CompileArgs, context: &Context) -> Result<(), Failure> {
    let formats = &["pleach", "dddmp", "dot", "svg"];
    let file =
        args.output.as_deref().map(|path| OutputFile::new(path, formats, context)).transpose()?;
    with_problem(&args.source, args.order, context, |problem| compile(problem, file, args, context))
}
