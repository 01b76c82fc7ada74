//! Bounds on what a solution costs, and counts by cost. Both are exact, as costs become whole numbers of one unit.

use std::sync::Arc;

use pleach_base::Map;
use pleach_core::{BigUint, Error, Var};
use pleach_formats::{Archive, Values, costing_at_most};

use super::error::{ProblemError, Result};
use super::question::Question;
use super::source::{Source, only_root};
use super::subgraphs::{GraphFamily, Sets};
use super::units::Units;
use super::weights::Placed;
use super::{Engine, Problem};

/// A graph is counted by cost with no diagram if the bound is at most so many units.
const MOST_UNITS_OF_A_COUNT: i128 = 1 << 12;

/// The most units between the least and the greatest cost of a distribution.
const MOST_UNITS: u64 = 1 << 24;

#[derive(Clone, Debug)]
pub(super) struct CostBound {
    costs: Arc<Placed>,
    units: Arc<Units>,
}

impl CostBound {
    /// `archive` has the source's labels, and is not encoded.
    pub(super) fn apply(&self, archive: Archive) -> Result<Archive> {
        let places: Map<Var, usize> =
            archive.labels().iter().map(|label| label.var).zip(0..).collect();
        Ok(costing_at_most(
            archive,
            &|var, value| self.units.of(places[&var], value),
            self.units.most,
        )?)
    }
}

/// How many solutions have each number of units, from 0 on.
fn diagram_by_cost(question: &Question, units: &Units) -> Result<Vec<BigUint>> {
    if units.most > MOST_UNITS.into() {
        return Err(
            Error::too_large("steps from the least cost to the greatest", MOST_UNITS).into()
        );
    }
    let labels = question.whole.labels().iter().zip(0..);
    let places: Map<Var, usize> =
        labels.filter_map(|(label, place)| Some((question.partner(label.var)?, place))).collect();
    let cost = |var: Var, value: u32| units.of(places[&var], value) as u64;
    let snapshot = only_root(&question.archive)?.snapshot()?;
    Ok(question.archive.manager().count_by_cost(&snapshot, cost, units.most.max(0) as u64)?)
}

impl Problem {
    /// 1 for each Boolean of these names that is true.
    pub(super) fn sizes(&self, names: &Archive) -> Placed {
        let booleans =
            names.labels().iter().zip(0..).filter(|(label, _)| label.values == Values::Boolean);
        let entries = Vec::from_iter(booleans.map(|(_, place)| (place, 1, 1.0)));
        if entries.is_empty() && !names.labels().is_empty() {
            self.warn("no variable is Boolean, so without --weights every solution costs 0");
        }
        Placed { entries, constant: 0.0 }
    }

    /// The problem's weights, or else the sizes.
    fn costs(&self) -> Result<Placed> {
        match self.given_costs()? {
            Some(costs) => Ok(costs),
            None if self.has_objective() => Err(ProblemError::Misuse(
                "the source has an objective, so say what the cost is: give --weights objective, or a file of costs".into(),
            )),
            None => Ok(self.sizes(&*self.weighed_names()?)),
        }
    }

    /// The problem with only the solutions that cost `most` or less. The costs are its [weights](Self::weighted), or else
    /// 1 for each Boolean that is true. They add up as decimals, so 0.1 and 0.2 cost no more than 0.3.
    ///
    /// [`best`](Self::best) still uses those weights, but they are not taken for chances.
    #[doc(alias("max_cost", "cost_le"))]
    pub fn costing_at_most(&self, most: f64) -> Result<Self> {
        let costs = self.costs()?;
        if !most.is_finite() {
            return Err(ProblemError::Misuse(format!(
                "--max-cost: expected a number, found {most}"
            )));
        }
        let units = Units::new(&costs, self.weighed_names()?.labels(), Some(most))?;
        let mut problem = Self { weighs_costs: true, ..self.asked_anew() };
        problem.narrowing.bounds.push(CostBound { costs: costs.into(), units: units.into() });
        Ok(problem)
    }

    /// The counts of a graph's edge sets by their units, if a frontier can give them. The problem has no bound but that of
    /// the units.
    fn frontier_by_cost(&self, units: &Units) -> Result<Option<Vec<BigUint>>> {
        let Source::Graph(GraphFamily { network, sets: Sets::Edges(family), .. }) = self.source()
        else {
            return Ok(None);
        };
        let Some(of_edges) = units.of_edges(network.graph.edges().len()) else { return Ok(None) };
        let is_wide = units.most > MOST_UNITS_OF_A_COUNT && of_edges.iter().any(|&cost| cost > 1);
        if is_wide || units.most < 0 || !self.narrowing.is_only_bounded() || self.whole.is_there() {
            return Ok(None);
        }
        self.start(Engine::FrontierCount);
        Ok(Some(network.graph.count_by_cost(
            &self.manager().sibling(),
            family,
            &of_edges,
            units.most as u64,
        )?))
    }

    /// The count under one bound, if that needs no diagram.
    pub(super) fn count_within_bound(&self) -> Result<Option<BigUint>> {
        let [bound] = &self.narrowing.bounds[..] else { return Ok(None) };
        Ok(self.frontier_by_cost(&bound.units)?.map(|counts| counts.into_iter().sum()))
    }

    /// The sizes are those of the projected solutions, but other costs must not be projected away.
    fn distribution(&self, costs: &Placed, are_sizes: bool) -> Result<Vec<(f64, BigUint)>> {
        self.check_unweighted("a distribution")?;
        let (names, bounds) = (self.weighed_names()?, &self.narrowing.bounds);
        let bound = bounds.iter().find(|bound| *bound.costs == *costs);
        let units = match bound {
            Some(bound) => Arc::clone(&bound.units),
            None => Units::new(costs, names.labels(), None)?.into(),
        };
        let has_other_bound = bounds.len() > usize::from(bound.is_some());
        let by_frontier = if has_other_bound { None } else { self.frontier_by_cost(&units)? };
        let counts = match by_frontier {
            Some(counts) => counts,
            None => {
                self.start(Engine::Diagram);
                let question = self.question_of(self.whole()?)?;
                if !are_sizes {
                    question.check_keeps(costs)?;
                }
                diagram_by_cost(&question, &units)?
            }
        };
        let factor = self.factor()?;
        let found = counts
            .into_iter()
            .map(|count| count * &factor)
            .enumerate()
            .filter(|(_, count)| *count != BigUint::ZERO);
        Ok(found.map(|(so_many, count)| (units.cost(so_many), count)).collect())
    }

    /// Each cost that a solution has, from the least on, with the number of those that have it. The costs are as in
    /// [`costing_at_most`](Self::costing_at_most).
    #[doc(alias("distribution", "histogram"))]
    pub fn count_by_cost(&self) -> Result<Vec<(f64, BigUint)>> {
        self.distribution(&self.costs()?, self.weighting.is_none())
    }

    /// The same by the number of Booleans that are true, such as the edges of a path.
    pub fn count_by_size(&self) -> Result<Vec<(usize, BigUint)>> {
        let counts = self.distribution(&self.sizes(&*self.weighed_names()?), true)?;
        Ok(counts.into_iter().map(|(size, count)| (size as usize, count)).collect())
    }
}
