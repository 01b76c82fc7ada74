//! A source as the verbs that query it see it: one diagram over the user's own variables.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use pleach::formats::{Archive, Label, Weights};
use pleach::{Query, Var};

use crate::args::{Order, SourceArgs};
use crate::context::Context;
use crate::failure::Failure;
use crate::source::{FAMILY_NOTE, Source, assumed, narrowed, only_root};

/// The names under which these options' numbers go through a projection.
pub(crate) const WEIGHTS: &str = "--weights";
pub(crate) const ASSUMED: &str = "--assume";

pub(crate) struct Question {
    pub(crate) archive: Archive,
}

pub(crate) fn warn_of_weights(source: &Source, context: &Context) {
    if source.has_objective() {
        context.warn("the objective is ignored: only `best` and `solve` use it");
    }
    if source.has_literal_weights() {
        context.warn("the `c p weight` lines are ignored: only `count --weighted` uses them");
    }
}

/// An empty cell in a column of lengths would make its edge free.
fn warn_of_gaps(archive: &Archive, name: &str, attribute: &Weights, context: &Context) {
    let given: HashSet<Var> = attribute.iter().map(|(var, _, _)| var).collect();
    let mut lacking = archive.labels().iter().filter(|label| !given.contains(&label.var));
    if let Some(first) = lacking.next() {
        context.warn(format_args!(
            "--weights: {name:?} is missing for {} of {} edges, such as {:?}: a missing cost is 0, and a missing chance is --each",
            1 + lacking.count(),
            archive.labels().len(),
            first.name
        ));
    }
}

/// The source's own weights of this name, or else those of this file.
fn weights(
    archive: &Archive,
    name: &Path,
    args: &SourceArgs,
    context: &Context,
) -> Result<Weights, Failure> {
    let text = name.to_string_lossy();
    let alike =
        || archive.weights.iter().find(|(own, _)| own.eq_ignore_ascii_case(&text)).map(|own| own.1);
    if let Some(own) = archive.weights.get(&*text).or_else(alike) {
        if archive.notes.contains_key(FAMILY_NOTE) {
            warn_of_gaps(archive, &text, own, context);
        }
        return Ok(own.clone());
    } else if name != "-" && !name.exists() && !archive.weights.is_empty() {
        let names: Vec<String> = archive.weights.keys().map(|name| format!("{name:?}")).collect();
        return Err(Failure::Bad(format!(
            "--weights: there is no file or attribute {text:?}; the source has {}",
            names.join(", ")
        )));
    }
    let input = context.open(name)?.options(args.reading.options());
    Ok(Weights::read(input, &archive.finder())?)
}

impl Question {
    pub(crate) fn new(
        source: &Source,
        args: &SourceArgs,
        order: Order,
        weights_name: Option<&Path>,
        context: &Context,
    ) -> Result<Self, Failure> {
        if weights_name == Some("-".as_ref()) && args.source == Path::new("-") {
            return Err(Failure::Bad("only one of the two files can be standard input".into()));
        }
        let mut archive = source.build(None, order, &context.manager(), context)?.decoded()?;
        only_root(&archive)?;
        if let Some(name) = weights_name {
            archive.weights.insert(WEIGHTS.into(), weights(&archive, name, args, context)?);
        }
        if !args.assume.is_empty() {
            let certain =
                assumed(args, &archive.finder())?.into_iter().map(|(var, value)| (var, value, 1.0));
            archive.weights.insert(ASSUMED.into(), certain.collect());
        }
        let shown = source.shown(&archive);
        let archive = narrowed(archive, args, shown)?;
        if order == Order::Sift {
            archive.manager().sift()?;
        }
        Ok(Self { archive })
    }

    pub(crate) fn query(&self) -> Result<Query, Failure> {
        Ok(only_root(&self.archive)?.query()?)
    }

    pub(crate) fn labels(&self) -> &[Label] {
        self.archive.labels()
    }

    /// The numbers of this name, by variable and value.
    pub(crate) fn numbers(&self, name: &str) -> Result<HashMap<(Var, u32), f64>, Failure> {
        let entries = self.archive.weights.get(name).into_iter().flat_map(Weights::iter);
        let checked = |(var, value, number): (Var, u32, f64)| {
            if number.is_finite() {
                return Ok(((var, value), number));
            }
            let label =
                self.labels().iter().find(|label| label.var == var).map_or("", |label| &label.name);
            Err(Failure::Bad(format!("{name}: the entry for {label:?} is not a number")))
        };
        entries.map(checked).collect()
    }
}
