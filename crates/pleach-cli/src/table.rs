//! Many results on standard output, as text, JSON or CSV.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use pleach::formats::{Label, Values};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::shown;

/// Output goes out in pieces of about this many bytes.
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
        header: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Failure> {
        if !is_csv {
            let writer = Writer::Lines(BufWriter::with_capacity(PIECE_BYTES, Output(context)));
            return Ok(Self { context, writer });
        } else if context.options.json {
            return Err(Failure::Bad("--csv and --json cannot both be given".into()));
        }
        let mut writer =
            csv::WriterBuilder::new().buffer_capacity(PIECE_BYTES).from_writer(Output(context));
        let header = header.into_iter().map(|name| shown::cell(name).into_owned()).collect();
        writer.write_record(shown::distinct(header)).map_err(csv_failure)?;
        Ok(Self { context, writer: Writer::Csv(writer.into()) })
    }

    pub(crate) fn row(
        &mut self,
        fields: impl IntoIterator<Item = impl AsRef<str>>,
        json: impl FnOnce() -> Value,
    ) -> Result<(), Failure> {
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

    /// A solution, which has its values by `Var::index`, after its cost if it has one.
    pub(crate) fn solution(
        &mut self,
        labels: &[Label],
        values: &[u32],
        cost: Option<&str>,
    ) -> Result<(), Failure> {
        let value = |label: &Label| values[label.var.index()];
        let is_boolean = |label: &Label| label.values == Values::Boolean;
        let is_csv = matches!(self.writer, Writer::Csv(_));
        let mut fields: Vec<Cow<'_, str>> = cost.map(Cow::from).into_iter().collect();
        for label in labels {
            if is_csv {
                fields.push(label.value_name(value(label)).into());
            } else if !is_boolean(label) {
                fields.push(format!("{}={}", label.name, label.value_name(value(label))).into());
            } else if value(label) == 1 {
                fields.push(label.name.as_str().into());
            }
        }
        self.row(fields, || {
            let solution: Value = if labels.iter().all(is_boolean) {
                let chosen = labels.iter().filter(|label| value(label) == 1);
                chosen.map(|label| label.name.as_str()).collect()
            } else {
                labels.iter().map(|label| (&label.name, value_json(label, value(label)))).collect()
            };
            match cost {
                Some(cost) => json!({ "cost": cost.parse::<f64>().ok(), "solution": solution }),
                None => json!({ "solution": solution }),
            }
        })
    }

    pub(crate) fn flush(&mut self) -> Result<(), Failure> {
        match &mut self.writer {
            Writer::Csv(writer) => Ok(writer.flush()?),
            Writer::Lines(writer) => Ok(writer.flush()?),
        }
    }
}

/// The labels, with a number after each name that an earlier one has too.
pub(crate) fn with_distinct_names(labels: &[Label]) -> Vec<Label> {
    let names = shown::distinct(labels.iter().map(|label| label.name.clone()).collect());
    let renamed =
        |(label, name): (&Label, String)| Label::new(label.var, name, label.values.clone());
    labels.iter().zip(names).map(renamed).collect()
}

/// A value as a number, unless it has a name.
pub(crate) fn value_json(label: &Label, value: u32) -> Value {
    let name = label.value_name(value);
    name.parse::<i64>()
        .ok()
        .filter(|_| !matches!(label.values, Values::Named(_)))
        .map_or(name.into(), Into::into)
}
