//! `pleach compile`.

use std::io::Write;

use pleach::formats::{Archive, Label, Values};
use serde_json::json;

use crate::args::{CompileArgs, Kind, spelling};
use crate::context::Context;
use crate::failure::Failure;
use crate::output_file::OutputFile;
use crate::source::{Source, Variant, kind_of, only_root};

/// The archive with its variables named `x1`, `x2` and so on, in the source's order.
fn without_names(archive: &Archive) -> Result<Archive, Failure> {
    let (mut vars, is_encoded) = (archive.manager().variables(), archive.encoding().is_some());
    vars.sort_unstable();
    let mut labels = archive.labels().to_vec();
    if is_encoded {
        labels = vars.into_iter().map(|var| Label::new(var, "", Values::Boolean)).collect();
    }
    let rename =
        |(number, label): (usize, Label)| Label::new(label.var, format!("x{number}"), label.values);
    let mut unnamed =
        Archive::with_labels(archive.manager(), (1..).zip(labels).map(rename).collect())?;
    if !is_encoded {
        (unnamed.weights, unnamed.notes) = (archive.weights.clone(), archive.notes.clone());
    }
    Ok(unnamed.with_roots(archive.roots().iter().map(|(_, root)| (String::new(), root.clone())))?)
}

fn write(archive: &Archive, file: &OutputFile, args: &CompileArgs) -> Result<(), Failure> {
    let unnamed = args.no_names.then(|| without_names(archive)).transpose()?;
    let archive = unnamed.as_ref().unwrap_or(archive);
    let written = file.write_with(|output| match file.extension {
        "pleach" => archive.save(output),
        "dddmp" => archive.write_dddmp(output),
        "dot" => Ok(output.write_all(archive.to_dot()?.as_bytes())?),
        _ => Ok(output.write_all(archive.to_svg()?.as_bytes())?),
    });
    written.map_err(|failure| match failure {
        Failure::Bad(cause) if cause.contains("cannot hold the name") => {
            Failure::Bad(format!("{cause}: add --no-names, or save a .pleach file"))
        }
        other => other,
    })
}

pub(crate) fn run(args: &CompileArgs, context: &Context) -> Result<(), Failure> {
    let formats = &["pleach", "dddmp", "dot", "svg"];
    let file =
        args.output.as_deref().map(|path| OutputFile::new(path, formats, context)).transpose()?;
    let source = Source::open(&args.source, context)?;
    let needs_bits =
        file.as_ref().is_some_and(|file| file.extension == "dddmp") && !source.is_boolean();
    if needs_bits && args.kind == Some(Kind::Mdd) {
        return Err(Failure::Bad(
            "a DDDMP file holds only Boolean variables: leave out --kind mdd".into(),
        ));
    }
    let variant = Variant {
        kind: args.kind.or(needs_bits.then_some(Kind::Bdd)),
        encoding: args.encoding,
        order: args.order,
    };
    let archive = source.compile(variant, &args.source, &context.manager(), context)?;
    let root = only_root(&archive)?;
    let summary = root.summary()?;
    file.map_or(Ok(()), |file| write(&archive, &file, args))?;
    let (count, nodes, width) = (summary.count.to_string(), summary.nodes(), summary.width());
    let json = json!({
        "count": count,
        "nodes": nodes,
        "width": width,
        "kind": spelling(kind_of(root)),
        "variables": summary.widths.len(),
        "seconds": context.started.elapsed().as_secs_f64(),
    });
    context.print(format_args!("count {count}\nnodes {nodes}\nwidth {width}"), json)
}
