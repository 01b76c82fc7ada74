//! How much the chance of a solution depends on each variable.

use pleach_base::{Semiring, Set};
use pleach_core::WideFloat;
use pleach_logic::netlist::Influence;
use pleach_names::{Label, Values, distinct};

use super::Problem;
use super::compiled::{Compiled, Table};
use super::engines::offer::{Answer, Task};
use super::error::{Result, bad_weights};

/// Two chances that differ by less than this share of their sum are taken to be equal, as rounding alone can do that.
const NOISE: f64 = 1e-14;

/// The importance measures of one event: that a Boolean is true, or that another variable has one value.
///
/// Below, P is the chance of a solution, p is that of the event, and P1 and P0 are P where the event is known to occur and not to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Importance {
    /// The variable's name.
    pub name: String,
    /// The value, unless the variable is Boolean.
    pub value: Option<String>,
    /// p.
    pub probability: WideFloat,
    /// P1 − P0.
    pub birnbaum: WideFloat,
    /// p (P1 − P0) / P, which is the share of P that would go if the event never occurred.
    pub criticality: WideFloat,
    /// p P1 / P, which is the chance that the event has occurred, given a solution.
    pub fussell_vesely: WideFloat,
    /// The risk achievement worth, P1 / P.
    pub achievement_worth: WideFloat,
    /// The risk reduction worth, P / P0. There is none if every solution needs the event.
    pub reduction_worth: Option<WideFloat>,
}

impl Importance {
    /// Its six numbers, in the order of the fields.
    #[doc(hidden)]
    pub fn figures(&self) -> [Option<WideFloat>; 6] {
        [
            Some(self.probability),
            Some(self.birnbaum),
            Some(self.criticality),
            Some(self.fussell_vesely),
            Some(self.achievement_worth),
            self.reduction_worth,
        ]
    }
}

/// The chance of a solution, and what it depends on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Importances {
    /// That chance.
    pub probability: WideFloat,
    /// From the greatest criticality down. Assumed variables are left out.
    pub events: Vec<Importance>,
}

/// The influence of one value from the marginals of its variable. A value with no chance has no marginal to tell its influence,
/// so that is weighed anew. `lacking` is the chance of the declared values that the label lacks, which no solution has.
fn influence_of(
    (compiled, chance): (&Compiled, Table<'_, WideFloat>),
    (place, label): (usize, &Label),
    (marginals, lacking): (&[WideFloat], WideFloat),
    number: i64,
) -> Result<Influence> {
    let mut given = [WideFloat::ZERO; 2];
    for (given, occurs) in given.iter_mut().zip([false, true]) {
        let values = || {
            label.values.numbers().zip(marginals).filter(|(other, _)| (*other == number) == occurs)
        };
        let all = WideFloat::sum_of(values().map(|(value, _)| chance(place, value)));
        let all = if occurs { all } else { all + lacking };
        *given = if all == WideFloat::ZERO {
            let share = WideFloat::new(1.0 / values().count().max(1) as f64, 0);
            compiled.weighted_count(&|other, value| match (
                other == place,
                (value == number) == occurs,
            ) {
                (false, _) => chance(other, value),
                (true, true) => share,
                (true, false) => WideFloat::ZERO,
            })?
        } else {
            WideFloat::sum_of(values().map(|(_, &marginal)| marginal)) / all
        };
    }
    let (slope, sum) = (given[1] - given[0], given[0] + given[1]);
    let is_noise = sum == WideFloat::ZERO || (slope / sum).to_f64().abs() < NOISE;
    Ok(Influence { given, slope: if is_noise { WideFloat::ZERO } else { slope } })
}

impl Problem {
    /// The importance measures of each variable, under the chances of [`probability`](Self::probability). It fails if no solution
    /// has any chance.
    #[doc(alias("birnbaum", "sensitivity"))]
    pub fn importance(&self, each: Option<f64>) -> Result<Importances> {
        let (chance, question) = (&self.chances(each)?, self.question()?);
        self.check_names()?;
        let (total, influences, compiled) = match self.answer(Task::Influence(chance))? {
            Answer::Influences(total, influences) => (total, influences, None),
            other => {
                let compiled = other.compiled();
                let marginals = compiled.weighted_marginals(chance)?;
                (compiled.weighted_count(chance)?, Vec::new(), Some((compiled, marginals)))
            }
        };
        if total == WideFloat::ZERO {
            return Err(bad_weights!(
                "the chance of a solution is 0, and importance is measured as a share of it"
            ));
        }
        let declared = question.names(self.source_names()?);
        // Those that were compiled lack the values of a wide domain that presolve has removed.
        let names = compiled.as_ref().map_or(&declared, |(compiled, _)| compiled.names());
        let (titles, mut events) = (distinct(self.names()?), Vec::new());
        let assumed = Set::from_iter(question.assumed.iter().map(|assumed| assumed.0));
        let is_open =
            |(place, _): &(usize, &Label)| !assumed.contains(&question.source_place(*place));
        for (place, label) in names.shown().iter().enumerate().filter(is_open) {
            let is_boolean = label.values == Values::Boolean;
            let left =
                || WideFloat::sum_of(label.values.numbers().map(|value| chance(place, value)));
            let is_narrowed = label.values != declared.labels()[place].values;
            let lacking =
                is_narrowed.then(|| WideFloat::ONE - left()).filter(|rest| rest.to_f64() > NOISE);
            for number in label.values.numbers().skip(usize::from(is_boolean)) {
                self.manager().limits().check()?;
                let Influence { given, slope } = match &compiled {
                    Some((compiled, marginals)) => {
                        let marginals = (&marginals[place][..], lacking.unwrap_or_default());
                        influence_of((compiled, chance), (place, label), marginals, number)?
                    }
                    None => influences[place],
                };
                let probability = chance(place, number);
                events.push(Importance {
                    name: titles[place].clone(),
                    value: (!is_boolean).then(|| label.values.value(number).to_string()),
                    probability,
                    birnbaum: slope,
                    criticality: probability * slope / total,
                    fussell_vesely: probability * given[1] / total,
                    achievement_worth: given[1] / total,
                    reduction_worth: (given[0] != WideFloat::ZERO).then(|| total / given[0]),
                });
            }
        }
        // Events that differ only by rounding keep the source's order.
        let rank = |event: &Importance| event.criticality.to_f64() as f32;
        events.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        Ok(Importances { probability: total, events })
    }
}
