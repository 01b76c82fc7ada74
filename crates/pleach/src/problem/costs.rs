//! What a solution costs: bounds, counts by cost, and the best. All are exact, as costs add up as decimals.

use std::sync::Arc;

use pleach_base::{Setting, excerpt};
use pleach_core::{BigUint, Error, Sense};
use pleach_names::{Label, Names, Values, Weights};

use super::Problem;
use super::compiled::Compiled;
use super::engines::offer::{Answer, Task};
use super::error::{Result, bad_weights, misuse};
use super::prices::Prices;
use super::question::Bound;
use super::solution::{Solution, Solutions};
use super::units::Units;
use super::weights::{Weighting, check_numbers};

/// The most units between the least and the greatest cost of a distribution, for each of which it has a count.
const MOST_UNITS: u64 = 1 << 24;

impl Problem {
    /// The names that weights go by. The costs of an objective are known only from the whole source's diagram.
    fn weighed_names(&self) -> Result<Arc<Names>> {
        if !self.has_objective() || !self.weighting.as_ref().is_some_and(Weighting::is_objective) {
            return self.source_names().cloned();
        }
        let mut whole = self.asked_anew();
        (whole.assumptions, whole.over, whole.bounds) = Default::default();
        whole.conditions.truncate(self.whole.conditions);
        Ok(Arc::clone(whole.archive(Task::Diagram)?.names()))
    }

    /// The weights that the problem was given, if any.
    pub(super) fn given_weights(&self) -> Result<Option<&Weights>> {
        let Some(weighting) = &self.weighting else { return Ok(None) };
        let find = || weighting.find(&*self.weighed_names()?, &self.opened.options);
        self.weights.get_or(self.manager(), find).map(Some)
    }

    /// Those weights as costs. A Boolean that has none costs what the problem says. If it does not say, that is 0, but not
    /// for an edge or a vertex: a road with no length is a gap in the data, and would be on every shortest route.
    fn given_costs(&self, is_needed: impl Fn(usize) -> bool) -> Result<Option<Weights>> {
        let Some(mut costs) = self.given_weights()?.cloned() else { return Ok(None) };
        let names = self.source_names()?;
        let is_missing = |(place, label): &(usize, &Label)| {
            label.values == Values::Boolean
                && costs.of_variable(*place).next().is_none()
                && is_needed(*place)
        };
        let missing = Vec::from_iter(names.labels().iter().enumerate().filter(is_missing));
        if let Some(cost) = self.missing_cost {
            costs.entries.extend(missing.iter().map(|&(place, _)| ((place, 1), cost)));
        } else if let (Some((_, first)), Some(family)) = (missing.first(), names.family) {
            let (missing, all) = (missing.len(), names.labels().len());
            let what = if family.is_of_vertices() { "vertices" } else { "edges" };
            return Err(bad_weights!(
                "{} has no cost for {missing} of the {all} {what}, such as {}: give each one, or give {}",
                Setting::Weights,
                excerpt(&first.name),
                Setting::MissingCost
            ));
        }
        for (place, label) in names.labels().iter().enumerate() {
            check_numbers(&costs, place, label)?;
        }
        Ok(Some(costs))
    }

    /// Whether the projection keeps a place.
    fn is_kept(&self) -> Result<impl Fn(usize) -> bool> {
        self.question().map(|question| |place| question.kept_place(place).is_some())
    }

    /// 1 for each Boolean that is true, or for each token of a net.
    fn sizes(&self) -> Result<Weights> {
        if self.source().meaning.has_tokens {
            return Ok(self.source_names()?.attribute(Names::TOKENS).cloned().unwrap_or_default());
        }
        let labels = self.source_names()?.labels();
        let booleans =
            labels.iter().enumerate().filter(|(_, label)| label.values == Values::Boolean);
        let sizes = Weights::from_iter(booleans.map(|(place, _)| ((place, 1), 1.0)));
        if sizes.entries.is_empty() && !labels.is_empty() {
            self.warn("no variable is Boolean, so every solution has size 0, which is its cost unless there are weights");
        }
        Ok(sizes)
    }

    /// The problem's weights, or else the sizes.
    fn costs(&self, is_needed: impl Fn(usize) -> bool) -> Result<Weights> {
        match self.given_costs(is_needed)? {
            Some(costs) => Ok(costs),
            None if self.has_objective() => Err(misuse!(
                "the source has an objective, so say what the cost is: give {}, or a file of costs",
                Setting::Weights.to("objective")
            )),
            None => self.sizes(),
        }
    }

    /// Fails if a variable that has a cost is projected away, as a solution would then seem cheaper than it is.
    fn check_keeps(&self, costs: &Weights) -> Result<()> {
        let Some(place) = self.question()?.kept.as_ref().and_then(|kept| costs.first_lost(kept))
        else {
            return Ok(());
        };
        let name = excerpt(&self.weighed_names()?.labels()[place].name);
        Err(bad_weights!(
            "the projection would drop the cost of {name}: add it to {}, or take it from {}",
            Setting::Over,
            Setting::Weights
        ))
    }

    /// The problem with only the solutions that cost `most` or less. The costs are its [weights](Self::weighted), or else
    /// 1 for each Boolean that is true. They add up as decimals, so 0.1 and 0.2 cost no more than 0.3.
    ///
    /// [`best`](Self::best) still uses those weights, but they are not taken for chances.
    #[doc(alias("max_cost", "cost_le"))]
    pub fn costing_at_most(&self, most: f64) -> Result<Self> {
        let costs = self.costs(|_| true)?;
        if !most.is_finite() {
            return Err(misuse!("{}: expected a number, found {most}", Setting::MaxCost));
        }
        let mut problem = Self { weighs_costs: true, ..self.asked_anew() };
        problem.bounds.push(Bound::new(Setting::MaxCost, costs, most, &*self.weighed_names()?)?);
        Ok(problem)
    }

    /// The problem with only the solutions in which at most so many Booleans are true, of those that it is projected on.
    #[doc(alias("max_size", "order"))]
    pub fn with_max_size(&self, most: usize) -> Result<Self> {
        let (mut sizes, is_kept) = (self.sizes()?, self.is_kept()?);
        sizes.entries.retain(|&(place, _), _| is_kept(place));
        let mut problem = self.asked_anew();
        problem.bounds.push(Bound::new(
            Setting::MaxSize,
            sizes,
            most as f64,
            self.source_names()?,
        )?);
        Ok(problem)
    }

    fn distribution(&self, costs: &Weights) -> Result<Vec<(f64, BigUint)>> {
        self.check_unweighted("a distribution")?;
        let units = match self.bounds.iter().find(|bound| bound.costs == *costs) {
            Some(bound) => &bound.units,
            None => &Units::new(costs, self.weighed_names()?.labels(), None)?,
        };
        if units.most > MOST_UNITS.into() {
            let what = "steps from the least cost to the greatest";
            return Err(Error::too_large(what, MOST_UNITS).into());
        }
        let (question, factor) = (self.question()?, self.factor());
        let counts = match self.answer(Task::CountByCost(units))? {
            Answer::Counts(counts) => counts,
            other => {
                let Compiled::Diagram(diagram) = &*other.compiled() else {
                    unreachable!("the task takes no decision-DNNF")
                };
                let cost = diagram.archive.by_variable(|place, number| {
                    units.of(question.source_place(place), number) as u64
                });
                diagram.root().count_by_cost(&cost, units.most.max(0) as u64)?
            }
        };
        let counts = counts.into_iter().map(|count| count * &factor);
        let found = counts.enumerate().filter(|(_, count)| *count != BigUint::ZERO);
        Ok(found.map(|(so_many, count)| (units.cost(so_many), count)).collect())
    }

    /// Each cost that a solution has, from the least on, with the number of those that have it. The costs are as in
    /// [`costing_at_most`](Self::costing_at_most).
    #[doc(alias("distribution", "histogram"))]
    pub fn count_by_cost(&self) -> Result<Vec<(f64, BigUint)>> {
        let costs = self.costs(self.is_kept()?)?;
        // The sizes are those of the projected solutions.
        if self.weighting.is_some() {
            self.check_keeps(&costs)?;
        }
        self.distribution(&costs)
    }

    /// The same by the number of Booleans that are true, such as the edges of a path.
    pub fn count_by_size(&self) -> Result<Vec<(usize, BigUint)>> {
        let counts = self.distribution(&self.sizes()?)?;
        if counts.first().is_some_and(|(size, _)| *size < 0.0) {
            return Err(misuse!(
                "a solution's values add up to less than 0: count by cost instead"
            ));
        }
        Ok(counts.into_iter().map(|(size, count)| (size as usize, count)).collect())
    }

    /// Every solution with its cost, from the best on. The costs are the problem's [weights](Self::weighted),
    /// or else its objective, or else 1 for each Boolean that is true. With no `sense`, the best is as the
    /// objective says, or else the cheapest. A fault tree's cut sets are [ranked by probability](Self::ranks_by_probability).
    pub fn best(&self, sense: Option<Sense>) -> Result<Solutions> {
        self.ranked(1, sense)
    }

    /// The first so many of those. It can be quicker, as the engines know in advance how many are wanted.
    pub fn best_solutions(&self, count: usize, sense: Option<Sense>) -> Result<Solutions> {
        Ok(Solutions { found: Box::new(self.ranked(count, sense)?.take(count)) })
    }

    /// [`best`](Self::best) for a caller that expects to take `count` solutions.
    fn ranked(&self, count: usize, sense: Option<Sense>) -> Result<Solutions> {
        if self.ranks_by_probability() {
            return self.most_probable(sense);
        }
        let goal = self.source().sense.filter(|_| self.weighting.is_none());
        if goal.is_some() && self.over.is_some() {
            return Err(misuse!(
                "{} would drop part of the objective: give {} too",
                Setting::Over,
                Setting::Weights
            ));
        }
        self.check_names()?;
        let given = self.given_costs(self.is_kept()?)?;
        let sense = sense.or(goal).unwrap_or_default();
        given.iter().try_for_each(|costs| self.check_keeps(costs))?;
        if goal.is_none() {
            let costs = given.map_or_else(|| self.sizes(), Ok)?;
            return match Prices::new(costs, sense, self.question()?) {
                Ok(prices) => self.raced(count, Some(prices)),
                Err(costs) => {
                    self.cheapest(&self.answer(Task::Compile)?.compiled(), Some(costs), sense)
                }
            };
        }
        match self.answer(Task::Rank(sense))? {
            Answer::Ranking(ranking) => {
                let (names, mut ranking) = (Arc::clone(self.source_names()?), Some(ranking));
                let found = std::iter::from_fn(move || {
                    let next = ranking.as_mut()?.next_best().transpose();
                    ranking.take_if(|_| !matches!(next, Some(Ok(_))));
                    Some(next?.map(|found| Solution::of_search(&names, found)).map_err(Into::into))
                });
                Ok(Solutions { found: Box::new(found) })
            }
            other => self.cheapest(&other.compiled(), given, sense),
        }
    }

    /// By the costs that are `given`, or else by the objective, or else by the sizes.
    pub(super) fn cheapest(
        &self,
        compiled: &Compiled,
        given: Option<Weights>,
        sense: Sense,
    ) -> Result<Solutions> {
        let question = self.question()?;
        let objective =
            compiled.names().attribute(Names::OBJECTIVE).filter(|_| self.has_objective());
        let costs = given.or_else(|| objective.cloned()).map_or_else(|| self.sizes(), Ok)?;
        let (sign, constant) = (if sense == Sense::Minimize { 1.0 } else { -1.0 }, costs.constant);
        let found = compiled
            .cheapest(&|place, number| sign * costs.of(question.source_place(place), number))?;
        let priced = move |(cost, numbers): (Option<f64>, _)| {
            (cost.map(|cost| sign * cost + constant), numbers)
        };
        Ok(Solutions::new(compiled.names(), Box::new(found.map(move |found| found.map(priced)))))
    }
}
