//! Counts and marginals: plain, by the weights of a CNF, and by chances.

use std::cell::Cell;
use std::sync::Arc;

use pleach_base::{Factor, Pooled, Setting, excerpt};
use pleach_core::{BigRational, BigUint, WideFloat};
use pleach_logic::{Estimate, Guarantee, Weight, Weighted, Weights};
use pleach_names::{FamilyName, Multiplier, WeightsUse};

use super::Problem;
use super::compiled::Table;
use super::engines::offer::{Answer, Task};
use super::error::{ProblemError, Result, bad_weights, misuse};
use super::solution::Marginals;

const NO_WEIGHTS: &str = "the source has no `c p weight` lines";

impl Problem {
    /// A multiplier stands for variables that are gone, so it is no part of a question about others.
    pub(super) fn multiplier(&self) -> Option<&Multiplier> {
        self.source().literal_weights.multiplier.as_ref().filter(|_| self.over.is_none())
    }

    /// The whole number that each count is to be multiplied by.
    pub(super) fn factor(&self) -> BigUint {
        self.multiplier().map_or(1u8.into(), |_| self.source().literal_weights.factor())
    }

    pub(super) fn weights_use(&self) -> WeightsUse {
        if self.opened.options.reading.unweighted {
            WeightsUse::Ignored
        } else {
            self.source().literal_weights.usage_if_any()
        }
    }

    /// Whether the source asks for its [`weighted_count`](Self::weighted_count), as a CNF does by `c t wmc`.
    pub fn is_weighted(&self) -> bool {
        self.weights_use() == WeightsUse::Counted
    }

    /// Fails if `answer`, which takes all solutions alike, would pass over weights that may be meant.
    pub(super) fn check_unweighted(&self, answer: &str) -> Result<()> {
        let reason = match self.weights_use() {
            WeightsUse::Ignored => return Ok(()),
            WeightsUse::Counted => "the file's `c t` line asks for weights",
            WeightsUse::Unstated if self.source().literal_weights.entries.is_empty() => {
                "the file has a multiplier that is a weight, and no `c t` line"
            }
            WeightsUse::Unstated => "the file has weights and no `c t` line",
        };
        Err(misuse!(
            "{reason}, but {answer} would leave them out: if that is meant, give {}, or else ask for a weighted answer",
            Setting::Unweighted
        ))
    }

    /// Whether the problem has weights that no bound has taken for costs.
    pub(super) fn has_given_chances(&self) -> bool {
        self.weighting.is_some() && !self.weighs_costs
    }

    /// Fails if the problem has weights that a question would pass over. `advice` says what uses them.
    pub(super) fn check_weights_are_used(&self, advice: &str) -> Result<()> {
        if self.has_given_chances() && !self.has_cutoff {
            Err(ProblemError::misplaced(Setting::Weights, advice))
        } else {
            Ok(())
        }
    }

    /// The exact number of solutions. It fails for a CNF that has weights, unless its `c t` line or
    /// [`ReadOptions::unweighted`](crate::formats::ReadOptions::unweighted) sets them aside.
    pub fn count(&self) -> Result<BigUint> {
        self.check_unweighted("a count that is not weighted")?;
        self.warn_of_objective();
        let count = self.count.get_or(self.manager(), || match self.answer(Task::Count)? {
            Answer::Count(count) => Result::<_>::Ok(count),
            other => Ok(other.compiled().count()?),
        });
        Ok(count? * self.factor())
    }

    /// An estimate of the number of solutions, or the exact number if that is found first. A source that has no clauses, or a
    /// condition that has none, always gets the exact one.
    pub fn estimate(&self, guarantee: Guarantee) -> Result<Estimate> {
        self.check_unweighted("an estimate")?;
        self.warn_of_objective();
        let mut estimate = match self.answer_with(Task::Count, Some(guarantee))? {
            Answer::Estimate(estimate) => estimate,
            Answer::Count(count) => count.into(),
            other => other.compiled().count()?.into(),
        };
        estimate.count *= self.factor();
        Ok(estimate)
    }

    /// Whether [`estimate`](Self::estimate) can do anything but count.
    #[doc(hidden)]
    pub fn can_be_estimated(&self) -> bool {
        self.source().forms.clauses.is_some() && self.bounds.is_empty()
    }

    pub(super) fn weigh(&self, weight: Table<'_, WideFloat>) -> Result<WideFloat> {
        match self.answer(Task::Weigh(weight))? {
            Answer::Weight(weight) => Ok(weight),
            other => Ok(other.compiled().weighted_count(weight)?),
        }
    }

    /// The weights of a CNF's literals, by the places that are kept.
    fn literal_weights(&self) -> Result<impl Fn(usize, i64) -> WideFloat + Sync> {
        let (question, weights) = (self.question()?, &self.source().literal_weights);
        Ok(|place, number| weights.of(question.source_place(place), number))
    }

    /// The same exactly, with the multiplier.
    pub(super) fn exact_weights(&self) -> Result<Weighted> {
        let (question, weights) = (self.question()?, &self.source().literal_weights);
        let weighed = weights.entries.iter().filter(|(_, weight)| **weight != Factor::default());
        if let Some(place) = weighed
            .map(|(literal, _)| literal.0)
            .find(|&place| question.kept_place(place).is_none())
        {
            let name = excerpt(&self.source_names()?.labels()[place].name);
            self.warn(format_args!(
                "the weights of hidden variables, such as {name}, are no part of a projected count"
            ));
        }
        let kept = question.kept.as_ref().map_or(self.source().variables, Vec::len);
        let last = weights.entries.keys().next_back().map_or(0, |&(place, _)| place + 1);
        Ok(Weighted {
            pairs: (0..kept.min(last))
                .map(|place| weights.pair(question.source_place(place)))
                .collect(),
            multiplier: self.multiplier().map(|_| weights.exact_factor()).unwrap_or_default(),
        })
    }

    /// What gives the sums of one weighted count.
    fn literal_sums(&self) -> impl Fn(&Weights) -> Result<Weight> {
        let has_summed = Cell::new(false);
        move |weights| {
            let is_sequel = has_summed.replace(true);
            match self.answer(Task::WeighLiterals { weights, is_sequel })? {
                Answer::LiteralWeight(weight) => Ok(weight),
                other => Ok(other.compiled().weigh_literals(weights)?),
            }
        }
    }

    /// The sum over the solutions of the product of their literals' weights, by a CNF's `c p weight` lines. Each of the 15 digits
    /// that it prints is right, also where weights cancel.
    pub fn weighted_count(&self) -> Result<WideFloat> {
        self.weights_to_count()?.rounded(&self.literal_sums(), self.manager().limits())
    }

    /// The same as a fraction in lowest terms, from the weights as they are written.
    pub fn exact_weighted_count(&self) -> Result<BigRational> {
        self.weights_to_count()?.exact(&self.literal_sums(), self.manager().limits())
    }

    fn weights_to_count(&self) -> Result<Weighted> {
        let is_asked = self.task().is_some_and(|task| task.is_weighted);
        let weights = &self.source().literal_weights;
        if weights.entries.is_empty() && weights.multiplier.is_none() && !is_asked {
            return Err(ProblemError::misplaced("a weighted count", NO_WEIGHTS));
        }
        self.check_weights_are_used("a weighted count is by the `c p weight` lines")?;
        self.exact_weights()
    }

    /// The chance that independently drawn values are a solution. The chances are the problem's
    /// [weights](Self::weighted), and for a Boolean that has none `each`, or else a fault tree's own. An assumed value is
    /// certain.
    pub fn probability(&self, each: Option<f64>) -> Result<WideFloat> {
        let chances = self.chances(each)?;
        let family = self.source_names()?.family.filter(|family| !family.is_of_vertices());
        if let Some(family) = family.filter(|&family| family != FamilyName::Connected) {
            self.warn(format_args!(
                "this is the chance that the edges drawn are exactly one of the {family}; reliability is that of the family `connected`"
            ));
        }
        self.weigh(&chances)
    }

    /// How many solutions have each value of each variable.
    pub fn marginals(&self) -> Result<Marginals> {
        let advice = "these marginals are counts, and the weighted ones are chances";
        self.check_weights_are_used(advice)?;
        self.check_unweighted("marginals that are not weighted")?;
        let (compiled, factor) = (self.named_solutions()?, self.factor());
        let mut counts = compiled.marginals()?;
        if self.multiplier().is_some() {
            for count in &mut counts.values {
                *count *= &factor;
            }
        }
        let total = compiled.count()? * factor;
        Ok(Marginals { names: Arc::clone(compiled.names()), counts, total })
    }

    /// What the solutions weigh that have each value of each variable. They are weighed by their chances, as in
    /// [`probability`](Self::probability), if the problem has [weights](Self::weighted) or is a fault tree, or `each` is given, and
    /// else by a CNF's `c p weight` lines.
    pub fn weighted_marginals(&self, each: Option<f64>) -> Result<Marginals<WideFloat>> {
        let are_chances =
            self.has_given_chances() || each.is_some() || self.source().meaning.has_chances;
        let marginals =
            if are_chances { self.marginal_chances(each) } else { self.marginal_weights() }?;
        if marginals.total == WideFloat::ZERO {
            self.warn("no solution has any weight, so no value has a chance");
        }
        Ok(marginals)
    }

    /// The same by a CNF's weights.
    fn marginal_weights(&self) -> Result<Marginals<WideFloat>> {
        let weights = &self.source().literal_weights;
        let weight: Table<'_, WideFloat> = if weights.entries.is_empty() {
            return Err(ProblemError::misplaced("a weighted marginal", NO_WEIGHTS));
        } else {
            let question = self.question()?;
            let is_negative = |&&(place, number): &&(usize, i64)| {
                question.kept_place(place).is_some() && weights.of(place, number).is_negative()
            };
            if let Some(&(place, _)) = weights.entries.keys().find(is_negative) {
                let name = excerpt(&self.source_names()?.labels()[place].name);
                return Err(bad_weights!(
                    "marginals need weights of 0 or more, and {name} has a negative one"
                ));
            }
            &self.literal_weights()?
        };
        let compiled = self.named_solutions()?;
        let counts = Pooled::of_rows(compiled.weighted_marginals(weight)?);
        let total = compiled.weighted_count(weight)?;
        Ok(Marginals { names: Arc::clone(compiled.names()), counts, total })
    }
}
