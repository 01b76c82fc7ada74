//! MiniZinc and FlatZinc models.

use pleach_base::Setting::{Data, Define, Project};
use pleach_core::Error;
use pleach_formats::Format;
use pleach_minizinc::{FlatZinc, FlattenError};

use super::kind::{Kind, Opener};
use crate::problem::error::{ProblemError, Result, misuse};
use crate::problem::options::ProblemBuilder;
use crate::problem::source::Source;

pub(super) const KINDS: &[Kind] = &[
    Kind::file(Format::FlatZinc, "a FlatZinc model", &["fzn"], &[Project], |input, _, options| {
        source(FlatZinc::read(input, &options.manager)?, options)
    })
    .or_called(&["flatzinc"]),
    Kind {
        aliases: &["minizinc"],
        extensions: &["mzn"],
        settings: &[Data, Define],
        ..Kind::new(Format::MiniZinc.0, "a MiniZinc model", Opener::Program(flatten))
    },
];

fn flatten(options: &ProblemBuilder) -> Result<Source> {
    if options.content.is_some() {
        return Err(misuse!("MiniZinc reads a model only from its file"));
    }
    let files = [std::slice::from_ref(&options.source), &options.data].concat();
    let ProblemBuilder { assignments, reading, manager, .. } = options;
    source(FlatZinc::flatten(&files, assignments, reading, manager)?, options)
}

fn source(model: FlatZinc, options: &ProblemBuilder) -> Result<Source> {
    for warning in &model.warnings {
        options.warnings.give(warning);
    }
    Ok(super::model::source(model.into_named()?))
}

impl From<FlattenError> for ProblemError {
    fn from(error: FlattenError) -> Self {
        match error {
            FlattenError::Read(error) => error.into(),
            FlattenError::Stopped(stop) => Error::from(stop).into(),
            FlattenError::Memory(error) => error.into(),
            other => Self::Flatten((&other).into()),
        }
    }
}
