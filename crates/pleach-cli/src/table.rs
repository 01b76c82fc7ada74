//! Many results on standard output, as text, JSON or CSV.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use pleach::formats::distinct;
use pleach::problem::{self, Solution};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::{Failure, Result, refuse};
use crate::shown;

/// Output goes out in pieces of about this many bytes, which is what a pipe holds on Linux.
const PIECE_BYTES: usize = 64 << 10;

/// Standard output, clear of the progress bar.
struct Output<'a>(&'a Context);

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.bar.suspend(|| io::stdout().write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

enum Writer<'a> {
    Csv(Box<csv::Writer<Output<'a>>>),
    /// Text or JSON.
    Lines(BufWriter<Output<'a>>),
}

pub(crate) struct Table<'a> {
    context: &'a Context,
    writer: Writer<'a>,
}

fn csv_failure(error: csv::Error) -> Failure {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => Failure::Bad(format!("cannot write the output: {other:?}")),
    }
}

impl<'a> Table<'a> {
    /// Only CSV has the header.
    pub(crate) fn new(
        context: &'a Context,
        is_csv: bool,
        header: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        if !is_csv {
            let writer = Writer::Lines(BufWriter::with_capacity(PIECE_BYTES, Output(context)));
            return Ok(Self { context, writer });
        } else if context.options.json {
            return refuse("--csv and --json cannot both be given");
        }
        let mut writer =
            csv::WriterBuilder::new().buffer_capacity(PIECE_BYTES).from_writer(Output(context));
        let header =
            header.into_iter().map(|name| shown::cell(name.as_ref()).into_owned()).collect();
        writer.write_record(distinct(header)).map_err(csv_failure)?;
        Ok(Self { context, writer: Writer::Csv(writer.into()) })
    }

    pub(crate) fn row(
        &mut self,
        fields: impl IntoIterator<Item = impl AsRef<str>>,
        json: impl FnOnce() -> Value,
    ) -> Result {
        self.context.check()?;
        match &mut self.writer {
            Writer::Csv(writer) => {
                for field in fields {
                    writer.write_field(&*shown::cell(field.as_ref())).map_err(csv_failure)?;
                }
                writer.write_record(None::<&str>).map_err(csv_failure)?;
            }
            Writer::Lines(writer) => {
                // One write for the line, so that a piece ends where a line does.
                let line = self.context.line(shown::fields(fields), json);
                writer.write_all(line.as_bytes())?;
            }
        }
        Ok(())
    }

    /// A solution under these names, after its cost if that is given with its title.
    pub(crate) fn solution(
        &mut self,
        names: &[String],
        solution: &Solution,
        cost: Option<(&str, String)>,
    ) -> Result {
        let values = || solution.iter().take(names.len()).map(|(_, value)| value);
        let mut fields: Vec<Cow<'_, str>> = cost.iter().map(|(_, cost)| cost.into()).collect();
        if matches!(self.writer, Writer::Csv(_)) {
            fields.extend(values().map(|value| value.to_string().into()));
        } else {
            fields.extend(text_fields(names, solution));
        }
        self.row(fields, || {
            let solution = if values().all(|value| matches!(value, problem::Value::Bool(_))) {
                text_fields(names, solution).collect()
            } else {
                solution_json(names, solution)
            };
            match &cost {
                Some((title, cost)) => {
                    json!({ *title: cost.parse::<f64>().ok(), "solution": solution })
                }
                None => json!({ "solution": solution }),
            }
        })
    }

    pub(crate) fn flush(&mut self) -> Result {
        match &mut self.writer {
            Writer::Csv(writer) => Ok(writer.flush()?),
            Writer::Lines(writer) => Ok(writer.flush()?),
        }
    }
}

/// The name of each Boolean that is true, and `name=value` for each other variable.
pub(crate) fn text_fields<'a>(
    names: &'a [String],
    solution: &'a Solution,
) -> impl Iterator<Item = Cow<'a, str>> {
    names.iter().zip(solution.iter()).filter_map(|(name, (_, value))| match value {
        problem::Value::Bool(is_true) => is_true.then(|| name.into()),
        _ => Some(format!("{name}={value}").into()),
    })
}

pub(crate) fn solution_json(names: &[String], solution: &Solution) -> Value {
    names.iter().zip(solution.iter()).map(|(name, (_, value))| (name, value_json(value))).collect()
}

/// A value as a number, unless it has a name.
pub(crate) fn value_json(value: problem::Value<'_>) -> Value {
    match value {
        problem::Value::Bool(is_true) => u8::from(is_true).into(),
        problem::Value::Int(number) if let Ok(number) = i64::try_from(number) => number.into(),
        _ => value.to_string().into(),
    }
}
