//! The numbers that weigh a problem's solutions, as costs or as chances.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach_base::{Map, Set};
use pleach_core::Var;
use pleach_formats::{Archive, Label, Values, Weights, select};

use super::error::{ProblemError, Result};
use super::open::ProblemBuilder;
use super::question::Question;
use super::source::{FAMILY_NOTE, Source};
use super::{FamilyName, Problem};

/// By how much the chances of a variable's values may miss a sum of 1, as when they are rounded.
const TOLERANCE: f64 = 1e-6;

/// A number for some values of some variables.
pub(super) type Numbers = Map<(Var, u32), f64>;

/// Where the numbers come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Weighting {
    /// The source's own weights of this name, or else those of this file.
    Named(PathBuf),
    Listed(Vec<(String, f64)>),
}

/// An empty cell in a column of lengths would make its edge free.
fn warn_of_gaps(archive: &Archive, name: &str, attribute: &Weights, options: &ProblemBuilder) {
    let family = archive.notes.get(FAMILY_NOTE).and_then(|name| FamilyName::named(name));
    let things = if family.is_some_and(FamilyName::is_of_vertices) { "vertices" } else { "edges" };
    let given: Set<Var> = attribute.iter().map(|(var, _, _)| var).collect();
    let mut lacking = archive.labels().iter().filter(|label| !given.contains(&label.var));
    if let Some(first) = lacking.next() {
        options.warnings.give(format_args!(
            "--weights: {name:?} is missing for {} of {} {things}, such as {:?}: a missing cost is 0, and a missing chance is --each",
            1 + lacking.count(),
            archive.labels().len(),
            first.name
        ));
    }
}

fn named(
    option: &'static str,
    archive: &Archive,
    name: &Path,
    options: &ProblemBuilder,
) -> Result<Weights> {
    let text = name.to_string_lossy();
    let alike =
        || archive.weights.iter().find(|(own, _)| own.eq_ignore_ascii_case(&text)).map(|own| own.1);
    if let Some(own) = archive.weights.get(&*text).or_else(alike) {
        if option == "--weights" && archive.notes.contains_key(FAMILY_NOTE) {
            warn_of_gaps(archive, &text, own, options);
        }
        return Ok(own.clone());
    } else if name != "-" && !name.exists() && !archive.weights.is_empty() {
        let names: Vec<String> = archive.weights.keys().map(|name| format!("{name:?}")).collect();
        let cause =
            format!("there is no file or attribute {text:?}; the source has {}", names.join(", "));
        return Err(ProblemError::UnknownName { option, cause });
    }
    Ok(Weights::read(options.input(name)?.options(options.reading.clone()), &archive.finder())?)
}

impl Weighting {
    /// Fails for what can be told before any work.
    pub(super) fn check(&self, options: &ProblemBuilder) -> Result<()> {
        if matches!(self, Self::Named(name) if name == "-" && options.source == *name) {
            return Err(ProblemError::Misuse(
                "only one of the two files can be standard input".into(),
            ));
        }
        Ok(())
    }

    /// The numbers, over the variables of the whole diagram.
    pub(super) fn find(
        &self,
        option: &'static str,
        whole: &Archive,
        options: &ProblemBuilder,
    ) -> Result<Weights> {
        match self {
            Self::Named(name) => named(option, whole, name, options),
            Self::Listed(entries) => {
                let finder = whole.finder();
                let entry = |(name, number): &(String, f64)| match select(&finder, name) {
                    Ok((var, value)) => Ok((var, value, *number)),
                    Err(cause) => Err(ProblemError::UnknownName { option, cause }),
                };
                entries.iter().map(entry).collect()
            }
        }
    }
}

/// Each number after the place of its label, and its value.
pub(super) type Placed = Vec<(usize, u32, f64)>;

impl Problem {
    /// The names that weights go by. Those of a model are its diagram's, where presolve may have taken values away.
    pub(super) fn weighed_names(&self) -> Result<Arc<Archive>> {
        match self.source() {
            Source::Cnf(_) | Source::Dnnf(_) | Source::Graph(_) => self.own_names(),
            _ => self.whole(),
        }
    }

    /// The weights that the problem was given, if any.
    pub(super) fn placed_weights(&self) -> Result<Option<Arc<Placed>>> {
        let Some(weighting) = &self.weighting else { return Ok(None) };
        let options = &self.opened.options;
        weighting.check(options)?;
        let weights = self.weights.get_or(self.manager(), || {
            let names = self.weighed_names()?;
            let places: Map<Var, usize> =
                names.labels().iter().map(|label| label.var).zip(0..).collect();
            let found = weighting.find("--weights", &names, options)?;
            Ok(found.iter().map(|(var, value, number)| (places[&var], value, number)).collect())
        });
        weights.map(Some)
    }
}

impl Question {
    /// The entries, which are over its own variables. Messages call them `name`.
    pub(super) fn numbers(
        &self,
        name: &str,
        entries: impl Iterator<Item = (Var, u32, f64)>,
    ) -> Result<Numbers> {
        let mut numbers = Numbers::default();
        for (var, value, number) in entries {
            if !number.is_finite() {
                let label = self.archive.labels().iter().find(|label| label.var == var);
                let label = label.map_or("", |label| &label.name);
                return Err(ProblemError::BadWeights(format!(
                    "{name}: the entry for {label:?} is not a number"
                )));
            }
            numbers.insert((var, value), number);
        }
        Ok(numbers)
    }
}

/// The chance of each value of a variable. One that is missing gets the rest of 1.
pub(super) fn chances(label: &Label, given: &Numbers, each: Option<f64>) -> Result<Vec<f64>> {
    let Label { var, name, values, .. } = label;
    let mut chances: Vec<Option<f64>> =
        (0..var.size()).map(|value| given.get(&(*var, value)).copied()).collect();
    let is_boolean = *values == Values::Boolean;
    if is_boolean && chances == [None, None] {
        chances[1] = each;
    }
    let sum: f64 = chances.iter().flatten().sum();
    let missing = chances.iter().filter(|own| own.is_none()).count();
    let cause = if let Some(chance) =
        chances.iter().flatten().find(|chance| !(0.0..=1.0).contains(*chance))
    {
        format!("the probability {chance} of {name:?} is outside 0 to 1")
    } else if missing > 1 && sum < 1.0 - TOLERANCE {
        let advice = if is_boolean {
            "give it in --weights, or give --each"
        } else {
            "give one for each value in --weights"
        };
        format!("{name:?} has no probability: {advice}")
    } else if sum > 1.0 + TOLERANCE || (missing == 0 && sum < 1.0 - TOLERANCE) {
        format!("the probabilities of {name:?} add up to {sum}, not 1")
    } else {
        let rest = (1.0 - sum).max(0.0) / missing as f64;
        return Ok(chances.into_iter().map(|own| own.unwrap_or(rest)).collect());
    };
    Err(ProblemError::BadWeights(cause))
}
