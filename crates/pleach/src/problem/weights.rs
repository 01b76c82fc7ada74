//! The numbers that weigh a problem's solutions, as costs or as chances.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach_base::decimal::{Decimal, complement};
use pleach_base::{Map, Set};
use pleach_core::Var;
use pleach_formats::{
    Archive, CHARSET_ADVICE, Label, OBJECTIVE, Objective, Values, Weights, excerpt, select,
};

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

/// The source's own weights of this name, in any letter case, under the name that they have.
fn attribute<'a>(archive: &'a Archive, name: &Path) -> Option<(&'a String, &'a Weights)> {
    let text = name.to_string_lossy();
    let alike = || archive.weights.iter().find(|(title, _)| title.eq_ignore_ascii_case(&text));
    archive.weights.get_key_value(&*text).or_else(alike)
}

fn named(
    option: &'static str,
    archive: &Archive,
    name: &Path,
    options: &ProblemBuilder,
) -> Result<Weights> {
    if let Some((title, weights)) = attribute(archive, name) {
        return match archive.doubt_about(title) {
            Some(doubt) => Err(ProblemError::BadWeights(format!("{option}: {doubt}"))),
            None => Ok(weights.clone()),
        };
    } else if name != "-" && !name.exists() && !archive.weights.is_empty() {
        let names: Vec<String> = archive.weights.keys().map(|name| format!("{name:?}")).collect();
        let mut cause =
            format!("there is no file or attribute {name:?}; the source has {}", names.join(", "));
        if cause.contains(char::REPLACEMENT_CHARACTER) {
            cause += &format!(": {CHARSET_ADVICE}");
        }
        return Err(ProblemError::UnknownName { option, cause });
    }
    Ok(Weights::read(options.input(name)?, &archive.finder())?)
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
                let mut numbers = BTreeMap::new();
                for (name, number) in entries {
                    let selected = select(&finder, name)
                        .map_err(|cause| ProblemError::UnknownName { option, cause })?;
                    if numbers.insert(selected, *number).is_some_and(|first| first != *number) {
                        return Err(ProblemError::BadWeights(format!(
                            "{option}: {} has two numbers",
                            excerpt(name)
                        )));
                    }
                }
                Ok(numbers.into_iter().map(|((var, value), number)| (var, value, number)).collect())
            }
        }
    }
}

/// Numbers for the values of the source's variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Placed {
    /// The place of a label, a value, and its number.
    pub(super) entries: Vec<(usize, u32, f64)>,
    /// What an objective adds to every cost.
    pub(super) constant: f64,
}

impl Problem {
    /// The names that weights go by.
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
            let entries = found.iter().map(|(var, value, number)| (places[&var], value, number));
            let is_objective = matches!(weighting, Weighting::Named(name)
                if attribute(&names, name).is_some_and(|(title, _)| title == OBJECTIVE));
            let objective = Objective::of(&names)?.filter(|_| is_objective);
            Ok(Placed {
                entries: entries.collect(),
                constant: objective.map_or(0.0, |objective| objective.constant),
            })
        });
        weights.map(Some)
    }

    /// Those weights as costs. A Boolean that has none costs what the problem says. If it does not say, that is 0, but not
    /// for an edge or a vertex: a road with no length is a gap in the data, and would be on every shortest route.
    pub(super) fn given_costs(&self) -> Result<Option<Placed>> {
        let Some(weights) = self.placed_weights()? else { return Ok(None) };
        let (names, mut costs) = (self.weighed_names()?, Placed::clone(&weights));
        let given: Set<usize> = costs.entries.iter().map(|&(place, ..)| place).collect();
        let is_missing = |(place, label): &(usize, &Label)| {
            label.values == Values::Boolean && !given.contains(place)
        };
        let missing = Vec::from_iter(names.labels().iter().enumerate().filter(is_missing));
        if let Some(cost) = self.missing_cost {
            costs.entries.extend(missing.iter().map(|&(place, _)| (place, 1, cost)));
        } else if let Some((_, first)) = missing.first()
            && let Some(family) =
                names.notes.get(FAMILY_NOTE).and_then(|name| FamilyName::named(name))
        {
            return Err(ProblemError::BadWeights(format!(
                "--weights has no cost for {} of the {} {}, such as {}: give each one, or give --missing-cost",
                missing.len(),
                names.labels().len(),
                if family.is_of_vertices() { "vertices" } else { "edges" },
                excerpt(&first.name)
            )));
        }
        check_numbers(&costs, &names)?;
        Ok(Some(costs))
    }

    /// Fails if the problem has weights that a question would pass over. `advice` says what uses them.
    pub(super) fn check_weights_are_used(&self, advice: &str) -> Result<()> {
        if self.weighting.is_some() && !self.weighs_costs {
            return Err(ProblemError::misplaced("--weights", advice));
        }
        Ok(())
    }
}

/// Fails at an entry that was text in its file.
pub(super) fn check_numbers(weights: &Placed, names: &Archive) -> Result<()> {
    match weights.entries.iter().find(|(.., number)| !number.is_finite()) {
        Some(&(place, ..)) => Err(ProblemError::BadWeights(format!(
            "--weights: the entry for {:?} is not a number",
            names.labels()[place].name
        ))),
        None => Ok(()),
    }
}

impl Question {
    /// The weights of the variables that it has kept.
    pub(super) fn kept(&self, weights: &Placed) -> Placed {
        let is_kept = |&(place, ..): &(usize, u32, f64)| {
            self.partner(self.whole.labels()[place].var).is_some()
        };
        Placed { entries: weights.entries.iter().copied().filter(is_kept).collect(), ..*weights }
    }

    /// Those over its own variables.
    pub(super) fn numbers(&self, weights: &Placed) -> Numbers {
        let entry = |&(place, value, number): &(usize, u32, f64)| {
            Some(((self.partner(self.whole.labels()[place].var)?, value), number))
        };
        weights.entries.iter().filter_map(entry).collect()
    }

    /// Fails if a variable that has a cost is projected away, as a solution would then seem cheaper than it is.
    pub(super) fn check_keeps(&self, costs: &Placed) -> Result<()> {
        let mut priced = costs
            .entries
            .iter()
            .filter(|entry| entry.2 != 0.0)
            .map(|entry| &self.whole.labels()[entry.0]);
        match priced.find(|label| self.partner(label.var).is_none()) {
            Some(label) => Err(ProblemError::BadWeights(format!(
                "the projection would drop the cost of {}: add it to --over, or take it from --weights",
                excerpt(&label.name)
            ))),
            None => Ok(()),
        }
    }
}

/// The chance of each value of a variable. One that is missing gets the rest of 1, unless the variable
/// `has_more_values` than its label.
pub(super) fn chances(
    label: &Label,
    given: &Numbers,
    each: Option<f64>,
    has_more_values: bool,
) -> Result<Vec<f64>> {
    let Label { var, name, values, .. } = label;
    let mut chances: Vec<Option<f64>> =
        (0..var.size()).map(|value| given.get(&(*var, value)).copied()).collect();
    let is_boolean = *values == Values::Boolean;
    if is_boolean && chances == [None, None] {
        chances[1] = each;
    }
    if let Some(chance) = chances.iter().flatten().find(|chance| !(0.0..=1.0).contains(*chance)) {
        return Err(ProblemError::BadWeights(format!(
            "the probability {chance} of {name:?} is outside 0 to 1"
        )));
    }
    let rest = chances
        .iter()
        .flatten()
        .fold(Decimal::of(1.0), |rest, &chance| rest - Decimal::of(chance))
        .to_f64();
    let missing = chances.iter().filter(|chance| chance.is_none()).count();
    let cause = if (missing > 1 || has_more_values) && rest > f64::EPSILON * chances.len() as f64 {
        let advice = if is_boolean {
            "give it in --weights, or give --each"
        } else {
            "give one for each value in --weights"
        };
        format!("{name:?} has no probability: {advice}")
    } else if rest < -TOLERANCE || (missing == 0 && rest > TOLERANCE) {
        format!("the probabilities of {name:?} add up to {}, not 1", complement(rest))
    } else {
        let share = if missing == 1 { rest.max(0.0) } else { 0.0 };
        return Ok(chances.into_iter().map(|chance| chance.unwrap_or(share)).collect());
    };
    Err(ProblemError::BadWeights(cause))
}
