//! `Model` with its variables as numbers. `model.py` gives it its manners.

use pleach::BigUint;
use pleach::formats::AnyDiagram;
use pleach::solver::{Domain, IntVar, Solution};
use pyo3::prelude::*;

use crate::calls::long;
use crate::diagram::Diagram;
use crate::errors::{Fault, Result, misuse};
use crate::manager::{Var, limited};

/// The least and the greatest of some values, either of which may be open.
type Bounds = (Option<i64>, Option<i64>);

fn domain((least, most): Bounds) -> Domain {
    match (least, most) {
        (Some(least), Some(most)) => (least..=most).into(),
        (Some(least), None) => (least..).into(),
        (None, Some(most)) => (..=most).into(),
        (None, None) => (..).into(),
    }
}

/// What a listed solution takes here and in Python together, and each of its values. They
/// are charged so that a long list reaches the memory limit before Python copies it.
const SOLUTION_BYTES: usize = 320;
const VALUE_BYTES: usize = 48;

#[pyclass(module = "pleach._native")]
pub(crate) struct Model {
    manager: pleach::Manager,
    pub(crate) model: pleach::solver::Model,
    pub(crate) vars: Vec<IntVar>,
}

impl Model {
    fn declare(&mut self, domain: Domain) -> Result<usize> {
        self.vars.push(self.model.var_in(domain)?);
        Ok(self.vars.len() - 1)
    }

    fn list(&self, numbers: &[usize]) -> Vec<IntVar> {
        numbers.iter().map(|&number| self.vars[number]).collect()
    }

    fn values(&self, solution: &Solution) -> Vec<i64> {
        self.vars.iter().map(|&var| solution[var]).collect()
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(threads: Option<usize>, memory_limit: Option<usize>) -> Self {
        let manager = limited(threads, memory_limit);
        Self { model: pleach::solver::Model::with_limits_of(&manager), vars: Vec::new(), manager }
    }

    fn var_between(&mut self, bounds: Bounds) -> Result<usize> {
        self.declare(domain(bounds))
    }

    fn var_among(&mut self, values: Vec<i64>) -> Result<usize> {
        self.declare(values.into_iter().collect())
    }

    /// The sum is within the bounds, or else outside them. With a `bit`, that holds where it is 1.
    fn sum(
        &mut self,
        terms: Vec<(i64, usize)>,
        bounds: Bounds,
        is_within: bool,
        bit: Option<usize>,
        is_exact: bool,
    ) -> Result {
        let terms = Vec::from_iter(terms.into_iter().map(|(factor, var)| (factor, self.vars[var])));
        let allowed = if is_within { domain(bounds) } else { domain(bounds).complement() };
        Ok(match bit {
            None => self.model.sum_in(&terms, allowed),
            Some(bit) if is_exact => self.model.sum_iff(&terms, allowed, self.vars[bit]),
            Some(bit) => self.model.sum_if(&terms, allowed, self.vars[bit]),
        }?)
    }

    /// A constraint whose arguments are all lists of variables. A single variable is a list of one.
    fn post(&mut self, name: &str, arguments: Vec<Vec<usize>>) -> PyResult<()> {
        let lists = Vec::from_iter(arguments.iter().map(|numbers| self.list(numbers)));
        let model = &mut self.model;
        let posted = match (name, &Vec::from_iter(lists.iter().map(Vec::as_slice))[..]) {
            ("all_different", &[vars]) => model.all_different(vars),
            ("product", &[&[a], &[b], &[result]]) => model.product(a, b, result),
            ("quotient", &[&[a], &[b], &[result]]) => model.quotient(a, b, result),
            ("remainder", &[&[a], &[b], &[result]]) => model.remainder(a, b, result),
            ("power", &[&[a], &[b], &[result]]) => model.power(a, b, result),
            ("absolute", &[&[a], &[result]]) => model.absolute(a, result),
            ("minimum", &[items, &[result]]) => model.minimum(items, result),
            ("maximum", &[items, &[result]]) => model.maximum(items, result),
            ("element", &[items, &[index], &[result]]) => model.element(items, 0, index, result),
            ("inverse", &[forward, back]) => model.inverse(forward, 0, back, 0),
            ("cumulative", &[starts, durations, demands, &[capacity]]) => {
                model.cumulative(starts, durations, demands, capacity)
            }
            ("disjunctive", &[starts, durations]) => model.disjunctive(starts, durations),
            ("circuit", &[successors]) => model.circuit(successors, 0),
            ("subcircuit", &[successors]) => model.subcircuit(successors, 0),
            ("less", &[a, b]) => model.lexicographic(a, b, true),
            ("less_or_equal", &[a, b]) => model.lexicographic(a, b, false),
            _ => return Err(misuse(format!("there is no constraint {name} with these arguments"))),
        };
        Ok(posted.map_err(Fault::from)?)
    }

    fn all_different_except(&mut self, vars: Vec<usize>, spared: Vec<i64>) -> Result {
        Ok(self.model.all_different_except(&self.list(&vars), Domain::from_iter(spared))?)
    }

    fn global_cardinality(&mut self, vars: Vec<usize>, counts: Vec<(i64, usize)>) -> Result {
        let counts = Vec::from_iter(counts.into_iter().map(|(value, var)| (value, self.vars[var])));
        Ok(self.model.global_cardinality(&self.list(&vars), &counts)?)
    }

    fn sliding_sum(&mut self, vars: Vec<usize>, length: usize, least: i64, most: i64) -> Result {
        Ok(self.model.sliding_sum(&self.list(&vars), length, least..=most)?)
    }

    fn table(&mut self, vars: Vec<usize>, rows: Vec<Vec<i64>>) -> Result {
        Ok(self.model.table(&self.list(&vars), rows)?)
    }

    fn automaton(
        &mut self,
        vars: Vec<usize>,
        start: u32,
        transitions: Vec<(u32, i64, u32)>,
        accepting: Vec<u32>,
    ) -> Result {
        Ok(self.model.automaton(&self.list(&vars), start, transitions, accepting)?)
    }

    fn diagram(&mut self, diagram: &Diagram, pairs: Vec<(Var, usize)>) -> PyResult<()> {
        let AnyDiagram::Mdd(mdd) = &diagram.root else { return Err(misuse("expected an Mdd")) };
        let pairs = Vec::from_iter(pairs.into_iter().map(|(var, place)| (var.0, self.vars[place])));
        Ok(self.model.post(mdd, pairs).map_err(Fault::from)?)
    }

    fn count(&self, py: Python<'_>, shown: Vec<usize>, seconds: Option<f64>) -> PyResult<BigUint> {
        long(py, seconds, || {
            let mut model = self.model.clone();
            model.show_only(&self.list(&shown))?;
            Ok(model.count()?)
        })
    }

    fn solutions(
        &self,
        py: Python<'_>,
        limit: Option<usize>,
        seconds: Option<f64>,
    ) -> PyResult<Vec<Vec<i64>>> {
        long(py, seconds, || {
            let (mut found, mut charge) = (Vec::new(), self.manager.limits().memory().charge());
            for solution in self.model.solver()?.solutions().take(limit.unwrap_or(usize::MAX)) {
                charge.add(SOLUTION_BYTES + VALUE_BYTES * self.vars.len())?;
                found.push(self.values(&solution?));
            }
            Ok(found)
        })
    }

    fn solve(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Option<Vec<i64>>> {
        long(py, seconds, || Ok(self.model.solver()?.solve()?.map(|found| self.values(&found))))
    }

    /// The best solution that was found, and whether none is better.
    fn minimize(
        &self,
        py: Python<'_>,
        objective: usize,
        seconds: Option<f64>,
    ) -> PyResult<Option<(Vec<i64>, bool)>> {
        long(py, seconds, || {
            let best = self.model.solver()?.minimize(self.vars[objective])?;
            Ok(best.map(|best| (self.values(&best.solution), best.is_proved)))
        })
    }
}
