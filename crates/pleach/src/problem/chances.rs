//! The chances of a problem's values, and the chances of its sets of true variables.

use std::sync::Arc;

use pleach_base::{Map, Pooled, Setting, message};
use pleach_core::{Sense, WideFloat};
use pleach_names::{Names, Values, Weights};

use super::Problem;
use super::engines::offer::{Answer, Task};
use super::error::{ProblemError, Result, bad_weights, misuse};
use super::question::Bound;
use super::solution::{Marginals, Solution, Solutions};
use super::source::Literal;
use super::weights::{Chances, Weighting, check_numbers};

/// A chance is ranked and bounded by its logarithm, in whole units of which this many make 1. That keeps 12 digits.
const LOG_UNITS: f64 = (1u64 << 40) as f64;

/// The logarithm that stands for a chance of 0. It is past that of any double.
const LOG_OF_ZERO: f64 = 4000.0;

/// A coarse cutoff has so many steps, and so at most multiplies the nodes of a diagram by that.
const CUTOFF_STEPS: f64 = 32.0;

/// It rounds towards the more probable, so a product that equals a cutoff passes.
fn log_cost(chance: f64) -> f64 {
    ((-chance.ln()).min(LOG_OF_ZERO) * LOG_UNITS).floor().abs()
}

impl Problem {
    /// Whether the source has chances of its own, as a fault tree does, so that its
    /// [`weighted_marginals`](Self::weighted_marginals) need no weights.
    pub fn has_chances(&self) -> bool {
        self.source().meaning.has_chances && !self.source().meaning.are_minimal
    }

    /// The chances of each variable's values, by the places that are kept.
    fn chance_table(&self, each: Option<f64>, certain: &[Literal]) -> Result<Vec<Chances>> {
        let (question, none, all) = (self.question()?, Weights::default(), self.source_names()?);
        let given =
            if self.has_given_chances() { self.given_weights()? } else { None }.unwrap_or(&none);
        let has_defaults = self.source().meaning.has_chances && each.is_none();
        let defaults =
            all.attributes.get(Names::PROBABILITY).filter(|_| has_defaults).unwrap_or(&none);
        let (names, certain) = (question.names(all), Map::from_iter(certain.iter().copied()));
        let labels = names.shown();
        let has_boolean = labels.iter().any(|label| label.values == Values::Boolean);
        if each.is_some() && !labels.is_empty() && !has_boolean {
            let reason = message!("the variables are not Boolean, so give {}", Setting::Weights);
            return Err(ProblemError::misplaced(Setting::Each, reason));
        }
        let mut table = Vec::new();
        for (kept_place, label) in labels.iter().enumerate() {
            let place = question.source_place(kept_place);
            check_numbers(given, place, label)?;
            let mut listed = Vec::from_iter(given.of_variable(place));
            if listed.is_empty() {
                listed.extend(defaults.of_variable(place));
            }
            table.push(match (certain.get(&place), &defaults.doubt) {
                (Some(&number), _) => Chances::certain(number),
                (None, Some(doubt)) if listed.is_empty() => {
                    return Err(bad_weights!("{}", doubt.clone()));
                }
                (None, _) => Chances::new(label, listed, each)?,
            });
        }
        Ok(table)
    }

    /// The chance of each value, by the places that are kept. An assumed one is certain.
    pub(super) fn chances(
        &self,
        each: Option<f64>,
    ) -> Result<impl Fn(usize, i64) -> WideFloat + Sync> {
        if self.source().meaning.are_minimal {
            let reason = "a chance is that of all solutions, and not only of the minimal ones";
            return Err(ProblemError::misplaced(Setting::Minimal, reason));
        }
        let table = self.chance_table(each, &self.question()?.assumed)?;
        // A label past those stands for the objective, which the others determine.
        Ok(move |place: usize, number| {
            table.get(place).map_or(WideFloat::ONE, |chances| chances.of(number))
        })
    }

    pub(super) fn marginal_chances(&self, each: Option<f64>) -> Result<Marginals<WideFloat>> {
        let chance = &self.chances(each)?;
        self.check_names()?;
        match self.answer(Task::Influence(chance))? {
            Answer::Influences(total, influences) => {
                let of = |place, given: [WideFloat; 2]| {
                    vec![chance(place, 0) * given[0], chance(place, 1) * given[1]]
                };
                let counts = influences
                    .iter()
                    .enumerate()
                    .map(|(place, influence)| of(place, influence.given));
                Ok(Marginals {
                    names: Arc::clone(self.source_names()?),
                    counts: Pooled::of_rows(counts),
                    total,
                })
            }
            other => {
                let compiled = other.compiled();
                let (counts, total) = (
                    Pooled::of_rows(compiled.weighted_marginals(chance)?),
                    compiled.weighted_count(chance)?,
                );
                Ok(Marginals { names: Arc::clone(compiled.names()), counts, total })
            }
        }
    }

    /// The values that are certain. Those are the assumed ones, but an assumption about minimal solutions only picks among them.
    fn certain_values(&self) -> Result<Vec<Literal>> {
        Ok(match &self.source().forms.minimal_of {
            Some(base) => {
                let question = base.question()?;
                let kept = |(place, number): Literal| Some((question.kept_place(place)?, number));
                base.certain_values()?.into_iter().filter_map(kept).collect()
            }
            None if self.source().meaning.are_minimal => Vec::new(),
            None => self.question()?.assumed.clone(),
        })
    }

    /// Writes those into the source's own chances, in the names of what is to be saved without its assumptions.
    pub(super) fn settle_chances(&self, names: &mut Names) -> Result<()> {
        if let Some(chances) = names.attributes.get_mut(Names::PROBABILITY) {
            let question = self.question()?;
            let entry = |(place, number)| Some(((question.kept_place(place)?, 1), number as f64));
            chances.entries.extend(self.certain_values()?.into_iter().filter_map(entry));
        }
        Ok(())
    }

    /// For each variable that is kept, its chance of being true as part of a set.
    fn member_chances(&self) -> Result<Vec<f64>> {
        if !self.question()?.names(self.source_names()?).is_boolean() {
            return Err(ProblemError::misplaced(
                Setting::MinProbability,
                "the variables are not Boolean",
            ));
        }
        if !self.has_given_chances() && !self.source().meaning.has_chances {
            return Err(misuse!(
                "the source has no chances of its own, so give them with {}",
                Setting::Weights
            ));
        }
        Ok(self
            .chance_table(None, &self.certain_values()?)?
            .iter()
            .map(|chances| chances.of(1).to_f64())
            .collect())
    }

    fn log_costs(&self, chances: &[f64]) -> Result<Weights> {
        let question = self.question()?;
        let entry =
            |(place, &chance): (usize, &f64)| ((question.source_place(place), 1), log_cost(chance));
        Ok(chances.iter().enumerate().map(entry).collect())
    }

    /// The problem with only the solutions whose true variables are together at least so probable: the product of their chances,
    /// as for a cut set, is `least` or more. The chances are as in [`probability`](Self::probability), and are compared to
    /// 11 digits.
    #[doc(alias("cutoff", "truncate"))]
    pub fn with_min_probability(&self, least: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&least) {
            return Err(misuse!(
                "{}: expected a number from 0 to 1, found {least}",
                Setting::MinProbability
            ));
        }
        let costs = self.log_costs(&self.member_chances()?)?;
        let mut problem = Self { has_cutoff: true, ..self.asked_anew() };
        if least > 0.0 {
            let (most, names) = (log_cost(least) + 1.0, self.source_names()?);
            problem.bounds.push(Bound::new(Setting::MinProbability, costs, most, names)?);
        }
        Ok(problem)
    }

    /// Whether [`best`](Self::best) gives the most probable sets first, each with its probability as its cost. It does for the
    /// minimal solutions of a fault tree or under the weights named `probability`, and after
    /// [`with_min_probability`](Self::with_min_probability). But a bound on the cost makes the weights costs.
    pub fn ranks_by_probability(&self) -> bool {
        let is_named = matches!(&self.weighting, Some(Weighting::Named(name))
            if name.as_os_str().eq_ignore_ascii_case(Names::PROBABILITY));
        let are_cut_sets =
            self.source().meaning.are_minimal && (self.source().meaning.has_chances || is_named);
        (self.has_cutoff || are_cut_sets) && !self.weighs_costs
    }

    /// The solutions from the cheapest on by the logarithms of their chances. An exact cutoff can make a diagram far larger, so
    /// the diagram gets a coarse one, and the exact one ends the list.
    fn by_log_costs(&self, costs: Weights) -> Result<Solutions> {
        let (mut coarse, mut most) = (self.asked_anew(), f64::INFINITY);
        for bound in coarse.bounds.iter_mut().filter(|bound| bound.costs == costs) {
            let unit = (bound.most / CUTOFF_STEPS).ceil();
            let steps = costs.entries.iter().map(|(&value, cost)| (value, (cost / unit).floor()));
            most = most.min(bound.most);
            *bound =
                Bound::new(bound.setting, steps.collect(), CUTOFF_STEPS, self.source_names()?)?;
        }
        let found = self.cheapest(&*coarse.named_solutions()?, Some(costs), Sense::Minimize)?;
        let passes = move |found: &Result<Solution>| {
            !found.as_ref().is_ok_and(|found| found.cost > Some(most))
        };
        Ok(Solutions { found: Box::new(found.take_while(passes)) })
    }

    /// The solutions from the most probable set on, or for [`Sense::Minimize`] from the least.
    pub(super) fn most_probable(&self, sense: Option<Sense>) -> Result<Solutions> {
        let chances = self.member_chances()?;
        let costs = self.log_costs(&chances)?;
        let found = match sense {
            Some(Sense::Minimize) => {
                self.cheapest(&*self.named_solutions()?, Some(costs), Sense::Maximize)?
            }
            _ => self.by_log_costs(costs)?,
        };
        let priced = move |solution: Solution| {
            let members = chances.iter().zip(&solution.numbers).filter(|(_, number)| **number == 1);
            Solution { cost: Some(members.map(|(chance, _)| chance).product()), ..solution }
        };
        Ok(Solutions { found: Box::new(found.map(move |found| found.map(&priced))) })
    }
}
