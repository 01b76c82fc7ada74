//! The numbers that weigh a problem's solutions, as costs or as chances.

use std::path::{Path, PathBuf};

use pleach_base::decimal::{Decimal, complement};
use pleach_base::{Map, Message, Setting, excerpt, message};
use pleach_core::WideFloat;
use pleach_formats::read_weights;
use pleach_names::{Label, Names, Values, Weights, charset_advice};

use super::error::{ProblemError, Result, bad_weights, misuse};
use super::options::ProblemBuilder;

/// By how much the chances of a variable's values may miss a sum of 1, as when they are rounded to six digits.
const TOLERANCE: f64 = 1e-6;

/// Where the numbers come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Weighting {
    /// The source's own weights of this name, or else those of this file.
    Named(PathBuf),
    Listed(Vec<(String, f64)>),
}

/// The source's own weights of this name, or else those of this file.
pub(super) fn named_weights(
    option: Setting,
    names: &Names,
    name: &Path,
    options: &ProblemBuilder,
) -> Result<Weights> {
    if let Some(weights) = names.attribute(&name.to_string_lossy()) {
        return match &weights.doubt {
            Some(doubt) => Err(bad_weights!("{}: {}", option, doubt.clone())),
            None => Ok(weights.clone()),
        };
    } else if name == "-" && options.source == name {
        return Err(misuse!("only one of the two files can be standard input"));
    } else if name != "-" && !name.exists() && !names.attributes.is_empty() {
        let known = Vec::from_iter(names.attributes.keys().map(|name| excerpt(name))).join(", ");
        let is_undecoded = known.contains(char::REPLACEMENT_CHARACTER);
        let advice =
            if is_undecoded { message!(": {}", charset_advice()) } else { Message::default() };
        let cause =
            message!("there is no file or attribute {name:?}; the source has {known}{}", advice);
        return Err(ProblemError::UnknownName { option, cause });
    }
    Ok(read_weights(options.input(name)?, names)?)
}

impl Weighting {
    pub(super) fn is_objective(&self) -> bool {
        matches!(self, Self::Named(name) if name.as_os_str().eq_ignore_ascii_case(Names::OBJECTIVE))
    }

    pub(super) fn find(&self, names: &Names, options: &ProblemBuilder) -> Result<Weights> {
        let entries = match self {
            Self::Named(name) => return named_weights(Setting::Weights, names, name, options),
            Self::Listed(entries) => entries,
        };
        let mut weights = Weights::default();
        for (name, number) in entries {
            let selected =
                names.find_weighed(name).map_err(ProblemError::unknown(Setting::Weights))?;
            if weights.entries.insert(selected, *number).is_some_and(|first| first != *number) {
                let name = excerpt(name);
                return Err(bad_weights!("{}: {} has two numbers", Setting::Weights, name));
            }
        }
        Ok(weights)
    }
}

/// Fails if a weight of a variable was text in its file.
pub(super) fn check_numbers(weights: &Weights, place: usize, label: &Label) -> Result<()> {
    if weights.of_variable(place).any(|(_, number)| !number.is_finite()) {
        let name = excerpt(&label.name);
        return Err(bad_weights!("{}: the entry for {} is not a number", Setting::Weights, name));
    }
    Ok(())
}

/// The chances of one variable's values.
pub(super) struct Chances {
    given: Map<i64, WideFloat>,
    /// That of each value which has none given.
    other: WideFloat,
}

impl Chances {
    pub(super) fn certain(number: i64) -> Self {
        Self { given: Map::from_iter([(number, WideFloat::ONE)]), other: WideFloat::ZERO }
    }

    /// If just one value has none, it gets the rest of 1. `each` is that of a true Boolean for which nothing is given.
    pub(super) fn new(
        label: &Label,
        mut given: Vec<(i64, f64)>,
        each: Option<f64>,
    ) -> Result<Self> {
        let (name, is_boolean) = (excerpt(&label.name), label.values == Values::Boolean);
        if is_boolean && given.is_empty() {
            given.extend(each.map(|chance| (1, chance)));
        }
        let missing = if label.has_more_values && !is_boolean {
            u128::MAX
        } else {
            label.values.size() - given.len() as u128
        };
        if let Some((_, chance)) = given.iter().find(|(_, chance)| !(0.0..=1.0).contains(chance)) {
            return Err(bad_weights!("the probability {chance} of {name} is outside 0 to 1"));
        }
        let chances = given.iter().map(|&(_, chance)| Decimal::of(chance));
        let rest = chances.fold(Decimal::of(1.0), |rest, chance| rest - chance).to_f64();
        if missing > 1 && rest > f64::EPSILON * (given.len() + 1) as f64 {
            return Err(if is_boolean {
                bad_weights!(
                    "{name} has no probability: give it in {}, or give {}",
                    Setting::Weights,
                    Setting::Each
                )
            } else {
                bad_weights!(
                    "{name} has no probability: give one for each value in {}",
                    Setting::Weights
                )
            });
        } else if rest < -TOLERANCE || (missing == 0 && rest > TOLERANCE) {
            let sum = complement(rest).to_string();
            return Err(bad_weights!("the probabilities of {name} add up to {}, not 1", sum));
        }
        let widen = |chance: f64| WideFloat::from_decimal(chance, 0).unwrap_or_default();
        let given = given.into_iter().map(|(number, chance)| (number, widen(chance))).collect();
        Ok(Self { given, other: widen(if missing == 1 { rest.max(0.0) } else { 0.0 }) })
    }

    pub(super) fn of(&self, number: i64) -> WideFloat {
        self.given.get(&number).copied().unwrap_or(self.other)
    }
}
