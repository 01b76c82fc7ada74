//! `Model` with its variables as numbers. `model.py` gives it its manners.

use std::sync::{Arc, OnceLock};

use pleach::formats::AnyDiagram;
use pleach::solver::{Domain, IntVar, Solution};
use pleach::{BigUint, Budget, Sense};
use pyo3::prelude::*;

use crate::calls::long;
use crate::diagram::Diagram;
use crate::errors::{Result, misuse};
use crate::manager::{limited, limits_from};
use crate::variable::Var;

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
#[derive(Clone)]
pub(crate) struct Model {
    manager: pleach::Manager,
    pub(crate) model: pleach::solver::Model,
    pub(crate) vars: Vec<IntVar>,
    /// That of the constraints that are posted now.
    name: Option<String>,
}

impl Model {
    fn declare(&mut self, domain: Domain) -> Result<usize> {
        self.vars.push(self.model.var_in(domain)?);
        Ok(self.vars.len() - 1)
    }

    fn list(&self, numbers: &[usize]) -> Vec<IntVar> {
        numbers.iter().map(|&number| self.vars[number]).collect()
    }

    fn post_by(
        &mut self,
        post: impl FnOnce(&mut pleach::solver::Model) -> pleach::Result<()>,
    ) -> Result {
        Ok(match &self.name {
            Some(name) => self.model.named(name, post),
            None => post(&mut self.model),
        }?)
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(
        threads: Option<&Bound<'_, PyAny>>,
        memory_limit: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let manager = limited(limits_from(threads, memory_limit)?);
        Ok(Self {
            model: pleach::solver::Model::with_limits_of(&manager),
            vars: Vec::new(),
            name: None,
            manager,
        })
    }

    fn set_name(&mut self, name: Option<String>) {
        self.name = name;
    }

    /// A copy whose solutions have the values of these variables alone, in this order.
    fn showing(&self, shown: Vec<usize>) -> Result<Self> {
        let mut copy = self.clone();
        copy.model.show_only(&self.list(&shown))?;
        Ok(copy)
    }

    fn hint(&mut self, var: usize, value: i64) -> Result {
        Ok(self.model.hint(self.vars[var], value)?)
    }

    /// A copy in which each of these variables has its value, or else lacks it.
    fn choosing(&self, choices: Vec<(usize, i64, bool)>) -> Result<Self> {
        let mut copy = self.clone();
        for (var, value, is_taken) in choices {
            let single = Domain::from(value);
            copy.model
                .restrict(self.vars[var], if is_taken { single } else { single.complement() })?;
        }
        Ok(copy)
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
        let bit = bit.map(|bit| self.vars[bit]);
        self.post_by(|model| match bit {
            None => model.sum_in(&terms, allowed),
            Some(bit) if is_exact => model.sum_iff(&terms, allowed, bit),
            Some(bit) => model.sum_if(&terms, allowed, bit),
        })
    }

    /// A constraint whose arguments are all lists of variables. A single variable is a list of one.
    fn post(&mut self, name: &str, arguments: Vec<Vec<usize>>) -> Result {
        let lists = Vec::from_iter(arguments.iter().map(|numbers| self.list(numbers)));
        self.post_by(|model| match (name, &Vec::from_iter(lists.iter().map(Vec::as_slice))[..]) {
            ("all_different", &[vars]) => model.all_different(vars),
            ("parity", &[bits]) => model.parity(bits),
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
            ("optional_cumulative", &[starts, durations, demands, presences, &[capacity]]) => {
                model.optional_cumulative(starts, durations, demands, presences, capacity)
            }
            ("optional_disjunctive", &[starts, durations, presences]) => {
                model.optional_disjunctive(starts, durations, presences)
            }
            ("rectangles", &[xs, ys, widths, heights]) => model.rectangles(xs, ys, widths, heights),
            ("circuit", &[successors]) => model.circuit(successors, 0),
            ("subcircuit", &[successors]) => model.subcircuit(successors, 0),
            ("less", &[a, b]) => model.lexicographic(a, b, true),
            ("less_or_equal", &[a, b]) => model.lexicographic(a, b, false),
            _ => Err(pleach::Error::InvalidArgument(format!(
                "there is no constraint {name} with these arguments"
            ))),
        })
    }

    fn all_different_except(&mut self, vars: Vec<usize>, spared: Vec<i64>) -> Result {
        let vars = self.list(&vars);
        self.post_by(|model| model.all_different_except(&vars, Domain::from_iter(spared)))
    }

    fn global_cardinality(&mut self, vars: Vec<usize>, counts: Vec<(i64, usize)>) -> Result {
        let counts = Vec::from_iter(counts.into_iter().map(|(value, var)| (value, self.vars[var])));
        let vars = self.list(&vars);
        self.post_by(|model| model.global_cardinality(&vars, &counts))
    }

    fn bin_packing(&mut self, bins: Vec<usize>, sizes: Vec<i64>, loads: Vec<usize>) -> Result {
        let (bins, loads) = (self.list(&bins), self.list(&loads));
        self.post_by(|model| model.bin_packing(&bins, &sizes, &loads, 0))
    }

    fn sliding_sum(&mut self, vars: Vec<usize>, length: usize, least: i64, most: i64) -> Result {
        let vars = self.list(&vars);
        self.post_by(|model| model.sliding_sum(&vars, length, least..=most))
    }

    fn table(&mut self, vars: Vec<usize>, rows: Vec<Vec<i64>>) -> Result {
        let vars = self.list(&vars);
        self.post_by(|model| model.table(&vars, rows))
    }

    fn automaton(
        &mut self,
        vars: Vec<usize>,
        start: u32,
        transitions: Vec<(u32, i64, u32)>,
        accepting: Vec<u32>,
    ) -> Result {
        let vars = self.list(&vars);
        self.post_by(|model| model.automaton(&vars, start, transitions, accepting))
    }

    fn regex(
        &mut self,
        py: Python<'_>,
        vars: Vec<usize>,
        pattern: &str,
        names: Vec<(String, i64)>,
    ) -> PyResult<()> {
        let (vars, names) =
            (self.list(&vars), Vec::from_iter(names.iter().map(|(name, value)| (&**name, *value))));
        long(py, None, || self.post_by(|model| model.regex(&vars, pattern, &names)))
    }

    fn diagram(&mut self, diagram: &Diagram, pairs: Vec<(Py<Var>, usize)>) -> PyResult<()> {
        let AnyDiagram::Mdd(mdd) = &diagram.root else { return Err(misuse("expected an Mdd")) };
        let pairs =
            Vec::from_iter(pairs.iter().map(|(var, place)| (var.get().var, self.vars[*place])));
        Ok(self.post_by(|model| model.post(mdd, pairs))?)
    }

    fn count(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<BigUint> {
        long(py, seconds, || Ok(self.model.count()?))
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
                found.push(solution?.values().to_vec());
            }
            Ok(found)
        })
    }

    fn solve(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Option<Vec<i64>>> {
        long(py, seconds, || Ok(self.model.solver()?.solve()?.map(|found| found.values().to_vec())))
    }

    /// The best solution that was found, whether none is better, and the bound. `visit` gets each better one, and says whether to
    /// go on. `watch` gets the best value, the bound and the gap whenever those improve.
    fn minimize(
        &self,
        py: Python<'_>,
        objective: usize,
        seconds: Option<f64>,
        visit: Option<Py<PyAny>>,
        watch: Option<Py<PyAny>>,
    ) -> PyResult<Option<(Vec<i64>, bool, Progress)>> {
        let listener = Arc::new(Listener::default());
        let best = long(py, seconds, || {
            let (mut solver, budget) = (self.model.solver()?, Budget::new());
            solver.set_budget(&budget);
            if let Some(watch) = watch {
                let listener = Arc::clone(&listener);
                solver.on_bounds(move |bounds| {
                    if !listener.goes_on(|py| watch.call1(py, progress(bounds))) {
                        budget.cancel();
                    }
                });
            }
            let goes_on = |solution: &Solution| {
                visit.as_ref().is_none_or(|visit| {
                    listener.goes_on(|py| visit.call1(py, (solution.values(),)))
                })
            };
            match solver.optimize(Sense::Minimize, self.vars[objective], goes_on) {
                Err(pleach::Error::Stopped(_)) if listener.error.get().is_some() => Ok(None),
                best => Ok(best?),
            }
        })?;
        if let Some(error) = listener.error.get() {
            return Err(error.clone_ref(py));
        }
        Ok(best
            .map(|best| (best.solution.values().to_vec(), best.is_proved, progress(best.bounds))))
    }
}

/// The best value, the bound and the gap.
type Progress = (Option<i64>, i64, Option<f64>);

fn progress(bounds: pleach::solver::Bounds) -> Progress {
    (bounds.best, bounds.bound, bounds.gap())
}

/// Calls Python during a search, until a call raises.
#[derive(Default)]
struct Listener {
    error: OnceLock<PyErr>,
}

impl Listener {
    /// Whether the call returns a true value.
    fn goes_on(&self, call: impl FnOnce(Python<'_>) -> PyResult<Py<PyAny>>) -> bool {
        let answer = || Python::attach(|py| call(py)?.is_truthy(py));
        self.error.get().is_none()
            && answer().map_err(|error| self.error.set(error)).unwrap_or(false)
    }
}
