//! `pleach compile`.

use std::io::{self, Write};

use pleach::formats::{Archive, DnnfArchive, WriteError};
use pleach::problem::DiagramKind;
use pleach::{Problem, Setting, message};
use serde_json::json;

use crate::args::{CompileArgs, FORMS, Form};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::output_file::OutputFile;
use crate::source::with_problem;

/// How a file shows its diagrams.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) has_names: bool,
    pub(super) has_false_terminal: bool,
}

impl Style {
    /// Refuses a style that has no meaning for the file.
    pub(super) fn check(self, file: Option<&OutputFile>) -> Result {
        if self.has_false_terminal
            && file.is_some_and(|file| !matches!(file.extension, "svg" | "dot"))
        {
            return refuse(
                "--false-terminal has no meaning here: it is for a drawing, in a .svg or .dot file",
            );
        }
        Ok(())
    }
}

pub(super) fn write(archive: &Archive, file: &OutputFile, style: Style) -> Result {
    let write_as = |archive: &Archive, output: &mut dyn Write| -> Result<(), WriteError> {
        let picture =
            || archive.picture().map(|picture| picture.false_terminal(style.has_false_terminal));
        match file.extension {
            "pleach" => archive.save(output),
            "dddmp" => archive.write_dddmp(output),
            "dot" => Ok(output.write_all(picture()?.to_dot()?.as_bytes())?),
            _ => Ok(output.write_all(picture()?.to_svg()?.as_bytes())?),
        }
    };
    let write_unnamed = |output: &mut dyn Write| write_as(&archive.without_names()?, output);
    if !style.has_names {
        return file.write_with(|output| write_unnamed(output));
    }
    file.write_with(|output| match write_as(archive, output) {
        Err(WriteError::Refused(cause)) if write_unnamed(&mut io::sink()).is_ok() => {
            let advised = message!("{}: add {}, or save a .pleach file", cause, Setting::NoNames);
            Err(WriteError::Refused(advised))
        }
        written => written,
    })
}

fn style(args: &CompileArgs) -> Style {
    Style { has_names: !args.no_names, has_false_terminal: args.false_terminal }
}

fn compile(
    problem: &Problem,
    file: Option<OutputFile>,
    args: &CompileArgs,
    context: &Context,
) -> Result {
    let needs_bits =
        file.as_ref().is_some_and(|file| file.extension == "dddmp") && !problem.is_boolean();
    let kind = match args.kind {
        Some(Form::Diagram(DiagramKind::Mdd)) if needs_bits => {
            return refuse("a DDDMP file holds only Boolean variables: leave out --kind mdd");
        }
        Some(Form::Diagram(kind)) => Some(kind),
        _ => needs_bits.then_some(DiagramKind::Bdd),
    };
    let archive = problem.compile(kind, args.encoding)?;
    let (mut text, mut json, widths) = if let [(_, root)] = archive.roots() {
        let summary = root.summary()?;
        let count = (summary.count * archive.names().literal_weights.factor()).to_string();
        (format!("count {count}"), json!({ "count": count }), summary.widths)
    } else {
        let (outputs, shared) = (archive.roots().len(), archive.shared_nodes()?);
        let json = json!({ "outputs": outputs, "nodes_with_complement_edges": shared.with_complement_edges });
        (format!("outputs {outputs}"), json, shared.widths)
    };
    if let Some(file) = file {
        write(&archive, &file, style(args))?;
    }
    let kind = archive.roots().first().map_or(DiagramKind::Bdd, |(_, root)| root.kind());
    let (nodes, width) = (widths.iter().sum::<usize>(), widths.iter().copied().max().unwrap_or(0));
    text += &format!("\nnodes {nodes}\nwidth {width}");
    json["nodes"] = json!(nodes);
    json["width"] = json!(width);
    json["kind"] = json!(FORMS.spelling(Form::Diagram(kind)));
    json["variables"] = json!(widths.len());
    json["seconds"] = json!(context.started.elapsed().as_secs_f64());
    context.print(text, json)
}

fn compile_dnnf(
    problem: &Problem,
    file: Option<OutputFile>,
    args: &CompileArgs,
    context: &Context,
) -> Result {
    if args.encoding.is_some() {
        let cause = "--encoding has no meaning here: a decision-DNNF holds only Boolean variables";
        return refuse(cause);
    }
    let mut archive = problem.compile_dnnf()?;
    if args.no_names {
        archive = DnnfArchive::new(archive.names().anonymous(), archive.dnnf().clone())?;
    }
    let count = (archive.dnnf().count()? * archive.names().literal_weights.factor()).to_string();
    let nodes = archive.dnnf().node_count();
    if let Some(file) = file {
        file.write_with(|output| {
            if file.extension == "nnf" { archive.write_nnf(output) } else { archive.save(output) }
        })?;
    }
    let json = json!({
        "count": count,
        "nodes": nodes,
        "kind": FORMS.spelling(Form::Dnnf),
        "variables": archive.dnnf().variable_count(),
        "seconds": context.started.elapsed().as_secs_f64(),
    });
    context.print(format_args!("count {count}\nnodes {nodes}"), json)
}

pub(crate) fn run(args: &CompileArgs, context: &Context) -> Result {
    let formats: &[&str] = match args.kind {
        None => &["pleach", "dddmp", "dot", "svg", "nnf"],
        Some(Form::Dnnf) => &["pleach", "nnf"],
        Some(_) => &["pleach", "dddmp", "dot", "svg"],
    };
    let file = OutputFile::if_given(args.output.as_deref(), formats, context)?;
    style(args).check(file.as_ref())?;
    with_problem(&args.source, args.order, context, |problem| {
        let is_dnnf = match (args.kind, file.as_ref().map(|file| file.extension)) {
            (Some(form), _) => form == Form::Dnnf,
            (None, None | Some("pleach")) => problem.is_dnnf(),
            (None, Some(extension)) => extension == "nnf",
        };
        if is_dnnf {
            compile_dnnf(problem, file, args, context)
        } else {
            compile(problem, file, args, context)
        }
    })
}
