//! A sweep's graph, asked in terms of the shown variables and their values.

use std::sync::Arc;

use pleach_base::decimal::{BigInt, Scale, Units};
use pleach_base::{Charge, Limits, Ranges};
use pleach_core::{BigUint, FineFloat, Result, Sense, WideFloat, require};

use super::graph::Graph;
use super::net::{Derived, Image, Net, Values};

/// Solutions as the value of each shown variable.
pub(crate) type Listing<T = Vec<i64>> = Box<dyn Iterator<Item = T> + Send + Sync>;

/// The same, each after its cost. An error is the last item.
type Priced = Listing<Result<(f64, Vec<i64>)>>;

/// What is left of a net once it has been swept.
pub(super) struct Variables {
    values: Vec<Values>,
    costs: Vec<Option<Image>>,
    derived: Vec<Derived>,
    /// So many are shown, from the first.
    shown: usize,
}

impl Variables {
    pub(super) fn of(net: &Net, shown: usize) -> Self {
        let values = net.variables.iter().map(|variable| variable.values.clone()).collect();
        let costs = net.variables.iter().map(|variable| variable.cost.clone()).collect();
        Self { values, costs, derived: net.derived.clone(), shown }
    }

    /// The values of those that are shown, from the ranks of at least those.
    pub(super) fn solution(&self, mut ranks: Vec<i64>) -> Vec<i64> {
        for derived in self.derived.iter().rev() {
            let value = derived.value(|var| self.values[var].of_rank(ranks[var]));
            ranks[derived.var] = self.values[derived.var]
                .find(value)
                .expect("the sum was kept within the values")
                .rank;
        }
        self.values[..self.shown]
            .iter()
            .zip(ranks)
            .map(|(values, rank)| values.of_rank(rank).value)
            .collect()
    }
}

#[derive(Clone)]
pub(crate) struct Answers {
    graph: Graph,
    variables: Arc<Variables>,
    limits: Limits,
}

impl Answers {
    pub(super) fn new(graph: Graph, net: &Net, shown: usize) -> Self {
        Self { graph, variables: Variables::of(net, shown).into(), limits: net.limits.clone() }
    }

    /// The same, to be asked under other limits.
    pub(crate) fn within(&self, limits: &Limits) -> Self {
        Self { graph: self.graph.within(limits), limits: limits.clone(), ..self.clone() }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    fn shown(&self) -> &[Values] {
        &self.variables.values[..self.variables.shown]
    }

    /// The values that presolve has left a shown variable.
    pub(crate) fn values(&self, place: usize) -> Ranges {
        self.shown()[place].spans().collect()
    }

    /// Those of the solutions in which the variable at each place has the value beside it.
    pub(crate) fn assuming(&self, assumed: &[(usize, i64)]) -> Result<Self> {
        const NO_RANK: i64 = -1;
        let mut ranks = vec![None; self.variables.values.len()];
        for &(place, value) in assumed {
            let rank = self.shown()[place].find(value).map_or(NO_RANK, |choice| choice.rank);
            ranks[place] = Some(if ranks[place].is_none_or(|earlier| earlier == rank) {
                rank
            } else {
                NO_RANK
            });
        }
        Ok(Self { graph: self.graph.assuming(&ranks)?, ..self.clone() })
    }

    /// A number for each value of each shown variable, by its rank, and the charge for so many bytes each.
    fn tabulate<T>(
        &self,
        bytes: usize,
        number: impl Fn(usize, i64) -> T,
    ) -> Result<(Vec<Vec<T>>, Charge)> {
        let count = self
            .shown()
            .iter()
            .fold(0usize, |count, values| count.saturating_add(values.size() as usize));
        let charge = self.limits.memory().reserve(count.saturating_mul(bytes))?;
        let row = |(place, values): (usize, &Values)| {
            self.limits.spend(4 * values.size() as usize)?;
            Ok(values.iter().map(|choice| number(place, choice.value)).collect())
        };
        Ok((self.shown().iter().enumerate().map(row).collect::<Result<_>>()?, charge))
    }

    pub(crate) fn count(&self) -> Result<BigUint> {
        self.graph.count()
    }

    pub(crate) fn weighted_count(
        &self,
        weight: &dyn Fn(usize, i64) -> WideFloat,
    ) -> Result<WideFloat> {
        let (weights, _charge) = self.tabulate(size_of::<FineFloat>(), |place, value| {
            FineFloat::from(weight(place, value))
        })?;
        Ok(self.graph.weigh(&|var, rank| Some(weights.get(var)?[rank as usize]))?.rounded())
    }

    /// For each shown variable: the solutions that have each of its [`values`](Self::values).
    pub(crate) fn marginals(&self) -> Result<Vec<Vec<BigUint>>> {
        let (rows, _charge) = self.tabulate(2 * size_of::<BigUint>(), |_, _| ())?;
        let marginals = self.graph.marginals(&Vec::from_iter(rows.iter().map(Vec::len)))?;
        Ok(marginals.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect())
    }

    /// The same for the solutions' weights.
    pub(crate) fn weighted_marginals(
        &self,
        weight: &dyn Fn(usize, i64) -> WideFloat,
    ) -> Result<Vec<Vec<WideFloat>>> {
        let (weights, _charge) = self.tabulate(3 * size_of::<FineFloat>(), |place, value| {
            FineFloat::from(weight(place, value))
        })?;
        let sizes = Vec::from_iter(weights.iter().map(Vec::len));
        let marginals = self
            .graph
            .weighted_marginals(&sizes, &|var, rank| Some(weights.get(var)?[rank as usize]))?;
        Ok(marginals
            .into_iter()
            .map(|row| row.into_iter().map(FineFloat::rounded).collect())
            .collect())
    }

    pub(crate) fn solutions(&self) -> Result<Listing> {
        let variables = Arc::clone(&self.variables);
        Ok(Box::new(
            self.graph.solutions(variables.shown)?.map(move |ranks| variables.solution(ranks)),
        ))
    }

    pub(crate) fn samples(&self, seed: u64) -> Result<Listing> {
        let variables = Arc::clone(&self.variables);
        Ok(Box::new(
            self.graph.samples(variables.shown, seed)?.map(move |ranks| variables.solution(ranks)),
        ))
    }

    fn cheapest_in<T: Units>(
        &self,
        costs: &dyn Fn(usize, i64) -> f64,
        scale: Scale,
    ) -> Result<Priced> {
        let (table, variables) = (
            self.tabulate(scale.bytes(), |place, value| scale.units::<T>(costs(place, value)))?,
            Arc::clone(&self.variables),
        );
        let cost = move |var: usize, rank: i64| {
            let (units, _charge) = &table;
            Some(units.get(var)?[rank as usize].clone())
        };
        let found = self.graph.cheapest(variables.shown, cost, scale.bytes())?;
        Ok(Box::new(found.map(move |found| {
            found.map(|(units, ranks)| (scale.cost(units), variables.solution(ranks)))
        })))
    }

    /// Every solution after its cost, from the cheapest up. Costs add up exactly, as decimals.
    pub(crate) fn cheapest(&self, cost: &dyn Fn(usize, i64) -> f64) -> Result<Priced> {
        let (costs, _charge) = self.tabulate(size_of::<f64>(), cost)?;
        require!(costs.iter().flatten().all(|cost| cost.is_finite()), "a cost is not finite");
        let scale = Scale::of(costs.into_iter().flatten());
        if scale.is_narrow() {
            self.cheapest_in::<i128>(cost, scale)
        } else {
            self.cheapest_in::<BigInt>(cost, scale)
        }
    }

    /// Every solution from the best on, by the objective that the sweep was made for.
    pub(crate) fn ranked(&self, sense: Sense) -> Result<Listing<Result<Vec<i64>>>> {
        let (variables, sign) =
            (Arc::clone(&self.variables), if sense == Sense::Maximize { -1 } else { 1 });
        let cost = move |var: usize, rank: i64| {
            Some(
                sign * i128::from(
                    variables.costs[var].as_ref()?.at(variables.values[var].of_rank(rank)),
                ),
            )
        };
        let variables = Arc::clone(&self.variables);
        let found = self.graph.cheapest(variables.values.len(), cost, size_of::<i128>())?;
        Ok(Box::new(found.map(move |found| found.map(|(_, ranks)| variables.solution(ranks)))))
    }
}
