//! Bounds on what a solution costs, and counts by cost. Both are exact, as costs become whole numbers of one unit.

use pleach_base::Map;
use pleach_core::{BigUint, Error, Var};
use pleach_formats::{Archive, Values, costing_at_most};

use super::error::{ProblemError, Result};
use super::source::{Source, only_root};
use super::subgraphs::{GraphFamily, Sets};
use super::{Engine, Problem};

/// A graph is counted by cost with no diagram if the bound is at most so many units.
const MOST_UNITS_OF_A_COUNT: i64 = 1 << 12;

/// The most units between the least and the greatest cost of a distribution.
const MOST_UNITS: u64 = 1 << 24;

/// The digits that the sum of all costs may have.
const DIGITS: i32 = 18;

/// The greatest whole number that is at most `number` times ten to this power, by its shortest decimal form.
fn shifted(number: f64, power: i32) -> i128 {
    let (digits, exponent) = decimal(number);
    let scale = 10i128.saturating_pow((exponent + power).unsigned_abs());
    if exponent + power >= 0 { digits.saturating_mul(scale) } else { digits.div_euclid(scale) }
}

/// The shortest digits that give a finite number, and the power of ten of the last.
fn decimal(number: f64) -> (i128, i32) {
    let text = format!("{number:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let fraction = digits.split_once('.').map_or(0, |own| own.1.len() as i32);
    (digits.replace('.', "").parse().unwrap_or(0), exponent.parse().unwrap_or(0) - fraction)
}

fn divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { divisor(b, a % b) }
}

/// What the values cost, in units of `step` over ten to the `power`.
#[derive(Clone, Debug)]
pub(super) struct Costs {
    /// By the place of a variable's label, and a value.
    units: Map<(usize, u32), i64>,
    step: i128,
    power: i32,
}

impl Costs {
    /// Also says whether digits were lost.
    fn new(entries: &[(usize, u32, f64)]) -> (Self, bool) {
        let forms = || entries.iter().filter(|own| own.2 != 0.0).map(|own| decimal(own.2));
        let needed = forms().map(|(_, exponent)| -exponent).max().unwrap_or(0);
        let sum: f64 = entries.iter().map(|own| own.2.abs()).sum();
        let power =
            needed.min(DIGITS - 1 - sum.clamp(f64::MIN_POSITIVE, f64::MAX).log10().floor() as i32);
        let step = entries.iter().fold(0, |step, own| divisor(step, shifted(own.2, power))).max(1);
        let units = entries.iter().map(|&(place, value, number)| {
            ((place, value), (shifted(number, power) / step) as i64)
        });
        (Self { units: units.collect(), step, power }, power < needed)
    }

    fn of(&self, place: usize, value: u32) -> i64 {
        self.units.get(&(place, value)).copied().unwrap_or(0)
    }

    fn number(&self, units: i128) -> f64 {
        format!("{}e{}", units.saturating_mul(self.step), -self.power).parse().unwrap_or(f64::NAN)
    }

    /// What each of so many edges costs, unless one has a cost below 0, or one for being left out.
    fn of_edges(&self, edges: usize) -> Option<Vec<u64>> {
        (0..edges)
            .map(|edge| self.of(edge, 1).try_into().ok().filter(|_| self.of(edge, 0) == 0))
            .collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct CostBound {
    costs: Costs,
    most: i64,
}

impl CostBound {
    /// `archive` has the source's labels, and is not encoded.
    pub(super) fn apply(&self, archive: Archive) -> Result<Archive> {
        let places: Map<Var, usize> =
            archive.labels().iter().map(|label| label.var).zip(0..).collect();
        Ok(costing_at_most(archive, &|var, value| self.costs.of(places[&var], value), self.most)?)
    }
}

impl Problem {
    /// 1 for each Boolean that is true.
    fn sizes(&self) -> Result<Costs> {
        let names = self.weighed_names()?;
        let booleans =
            names.labels().iter().enumerate().filter(|own| own.1.values == Values::Boolean);
        let entries = Vec::from_iter(booleans.map(|(place, _)| (place, 1, 1.0)));
        if entries.is_empty() && !names.labels().is_empty() {
            self.warn("no variable is Boolean, so without --weights every solution costs 0");
        }
        Ok(Costs::new(&entries).0)
    }

    fn costs(&self) -> Result<Costs> {
        let Some(entries) = self.placed_weights()? else { return self.sizes() };
        if let Some(&(place, ..)) = entries.iter().find(|own| !own.2.is_finite()) {
            let name = self.weighed_names()?.labels()[place].name.clone();
            return Err(ProblemError::BadWeights(format!(
                "--weights: the entry for {name:?} is not a number"
            )));
        }
        let (costs, is_rounded) = Costs::new(&entries);
        if is_rounded {
            self.warn(format_args!("--weights: the costs span over {DIGITS} digits, so they are rounded down to multiples of 1e{}", -costs.power));
        }
        Ok(costs)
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
        let most = shifted(most, costs.power)
            .div_euclid(costs.step)
            .clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let mut problem = Self { weighs_costs: true, ..self.asked_anew() };
        problem.narrowing.bounds.push(CostBound { costs, most });
        Ok(problem)
    }

    /// The counts of a graph's edge sets by their units of cost, if a frontier can give them.
    fn frontier_by_cost(&self, costs: &Costs) -> Result<Option<Vec<BigUint>>> {
        let Source::Graph(GraphFamily { network, sets: Sets::Edges(family), .. }) = self.source()
        else {
            return Ok(None);
        };
        let Some(of_edges) = costs.of_edges(network.graph.edges().len()) else { return Ok(None) };
        let sum = of_edges.iter().sum::<u64>() as i64;
        let most = match &self.narrowing.bounds[..] {
            _ if !self.narrowing.is_only_bounded() || self.whole.is_there() => return Ok(None),
            [] => sum,
            [bound] if bound.costs.units == costs.units => bound.most.min(sum),
            _ => return Ok(None),
        };
        if most < 0 || (most > MOST_UNITS_OF_A_COUNT && of_edges.iter().any(|&own| own > 1)) {
            return Ok(None);
        }
        self.start(Engine::FrontierCount);
        Ok(Some(network.graph.count_by_cost(
            &self.manager().sibling(),
            family,
            &of_edges,
            most as u64,
        )?))
    }

    /// The count under one bound, if that needs no diagram.
    pub(super) fn count_within_bound(&self) -> Result<Option<BigUint>> {
        let [bound] = &self.narrowing.bounds[..] else { return Ok(None) };
        Ok(self.frontier_by_cost(&bound.costs)?.map(|counts| counts.into_iter().sum()))
    }

    /// The least conceivable cost in units, and the counts from there on.
    fn diagram_by_cost(&self, costs: &Costs) -> Result<(i128, Vec<BigUint>)> {
        self.start(Engine::Diagram);
        let question = self.question_of(self.whole()?)?;
        let (mut tables, mut least, mut range) = (Map::default(), 0, 0);
        for (place, label) in question.whole.labels().iter().enumerate() {
            let Some(var) = question.partner(label.var) else { continue };
            let own = || (0..var.size()).map(|value| costs.of(place, value));
            let (low, high) = (own().min().unwrap_or(0), own().max().unwrap_or(0));
            tables.insert(var, (place, low));
            (least, range) = (least + i128::from(low), high.abs_diff(low).saturating_add(range));
        }
        if range > MOST_UNITS {
            return Err(
                Error::too_large("steps from the least cost to the greatest", MOST_UNITS).into()
            );
        }
        let cost = |var: Var, value: u32| costs.of(tables[&var].0, value).abs_diff(tables[&var].1);
        let snapshot = only_root(&question.archive)?.snapshot()?;
        Ok((least, question.archive.manager().count_by_cost(&snapshot, cost, u64::MAX)?))
    }

    fn distribution(&self, costs: &Costs) -> Result<Vec<(f64, BigUint)>> {
        self.warn_of_multiplier()?;
        let (least, counts) = match self.frontier_by_cost(costs)? {
            Some(counts) => (0, counts),
            None => self.diagram_by_cost(costs)?,
        };
        let found = (least..).zip(counts).filter(|own| own.1 != BigUint::ZERO);
        Ok(found.map(|(units, count)| (costs.number(units), count)).collect())
    }

    /// Each cost that a solution has, from the least on, with the number of those that have it. The costs are as in
    /// [`costing_at_most`](Self::costing_at_most).
    #[doc(alias("distribution", "histogram"))]
    pub fn count_by_cost(&self) -> Result<Vec<(f64, BigUint)>> {
        self.distribution(&self.costs()?)
    }

    /// The same by the number of Booleans that are true, such as the edges of a path.
    pub fn count_by_size(&self) -> Result<Vec<(usize, BigUint)>> {
        Ok(self
            .distribution(&self.sizes()?)?
            .into_iter()
            .map(|(size, count)| (size as usize, count))
            .collect())
    }
}
