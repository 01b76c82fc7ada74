//! `Problem` in plain types. `problem.py` gives it its manners.

use std::path::PathBuf;

use pleach::cnf::Cnf;
use pleach::formats::Network;
use pleach::graph::Graph;
use pleach::problem::{
    CoverOptions, DiagramKind, Guarantee, Marginals, Matching, ProblemBuilder, Solution, Value,
};
use pleach::{BigInt, BigUint, Encoding, Order, Sense};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calls::{Stream, long};
use crate::diagram::{chance_object, seed_or_new, wrap};
use crate::errors::{Fault, Result, misuse};
use crate::manager::Manager;
use crate::model::Model;
use crate::options::{choice, configure};
use crate::reports::{self, Clash, Findings, Importances, Sample, Versions};
use crate::states::{Net, Plain, net_of};
use crate::{Arg, Dict, Made, Object};

pub(crate) type Pairs<T> = Vec<(String, T)>;
type Answer<T> = Result<T, pleach::ProblemError>;

/// The names of the variables, and their values in each solution.
type Listing = (Vec<String>, Solutions);

/// A cost, and the value of each variable.
type Row = (Option<f64>, Vec<Object>);

/// The transitions of a run, and its states.
type Trace = (Vec<String>, Vec<Pairs<Object>>);

/// An output, whether the first has the assignment, and that.
type Difference = (Option<String>, bool, Pairs<Object>, Option<(String, String)>);

fn object(py: Python<'_>, value: Value<'_>) -> Made {
    match value {
        Value::Bool(value) => value.into_py_any(py),
        Value::Int(value) => value.into_py_any(py),
        other => other.to_string().into_py_any(py),
    }
}

pub(crate) fn named(py: Python<'_>, solution: &Solution) -> PyResult<Pairs<Object>> {
    solution.iter().map(|(name, value)| Ok((name.to_owned(), object(py, value)?))).collect()
}

/// For each variable, a dict from each of its values to what `amount` makes of its count.
fn table<T>(
    py: Python<'_>,
    marginals: &Marginals<T>,
    amount: impl Fn(&T) -> Made,
) -> PyResult<Vec<Object>> {
    let mut dicts = Vec::new();
    for (_, values) in marginals.try_map(amount)?.iter() {
        let dict = PyDict::new(py);
        for (value, amount) in values {
            dict.set_item(object(py, value)?, amount)?;
        }
        dicts.push(dict.into_any().unbind());
    }
    Ok(dicts)
}

#[pyclass(module = "pleach._native")]
pub(crate) struct Solutions(Stream<Solution>);

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Row>> {
        let Some(solution) = self.0.next(py)? else { return Ok(None) };
        let values = solution.iter().map(|(_, value)| object(py, value));
        Ok(Some((solution.cost(), values.collect::<PyResult<_>>()?)))
    }
}

#[pyclass(module = "pleach._native", frozen)]
pub(crate) struct Problem {
    problem: pleach::Problem,
    /// The most that each question may take.
    seconds: Option<f64>,
}

fn sense(is_maximum: bool) -> Sense {
    if is_maximum { Sense::Maximize } else { Sense::Minimize }
}

impl Problem {
    fn opened(
        source: PathBuf,
        keywords: &Dict<'_>,
        open: impl FnOnce(ProblemBuilder) -> Answer<pleach::Problem> + Send,
    ) -> PyResult<Self> {
        let builder = configure(pleach::Problem::builder(source), keywords)?;
        Ok(Self { problem: long(keywords.py(), None, || Ok(open(builder)?))?, seconds: None })
    }

    fn with(&self, problem: pleach::Problem) -> Self {
        Self { problem, seconds: self.seconds }
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        verb: impl FnOnce(&pleach::Problem) -> Answer<T> + Send,
    ) -> PyResult<T> {
        let mut is_limit = false;
        let answer = long(py, self.seconds, || {
            Ok(verb(&self.problem).inspect_err(|error| is_limit = error.is_limit())?)
        });
        answer.map_err(|error| {
            let is_explained =
                is_limit && error.is_instance_of::<pyo3::exceptions::PyException>(py);
            match is_explained.then(|| py.detach(|| self.problem.bottleneck())).flatten() {
                Some(cause) => {
                    PyErr::from_type(error.get_type(py), format!("{}. {cause}", error.value(py)))
                }
                None => error,
            }
        })
    }

    fn list(
        &self,
        py: Python<'_>,
        verb: impl FnOnce(&pleach::Problem) -> Answer<pleach::problem::Solutions> + Send,
    ) -> PyResult<Listing> {
        let (found, names) = self.ask(py, |problem| Ok((verb(problem)?, problem.names()?)))?;
        Ok((names, Solutions(Stream::new(found.map(|solution| Ok(solution?))))))
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(source: PathBuf, keywords: &Dict<'_>) -> PyResult<Self> {
        Self::opened(source, keywords, ProblemBuilder::open)
    }

    /// Each attribute has the places of the edges or vertices that have it, with their numbers.
    #[staticmethod]
    fn of_graph(
        keywords: &Dict<'_>,
        vertices: Vec<String>,
        edges: Vec<(usize, usize)>,
        is_directed: bool,
        attributes: [Pairs<Vec<(usize, f64)>>; 2],
    ) -> PyResult<Self> {
        Self::opened("the graph".into(), keywords, |builder| {
            let mut graph = if is_directed { Graph::directed } else { Graph::new }(vertices.len())?;
            edges.into_iter().try_for_each(|(a, b)| graph.add_edge(a, b).map(drop))?;
            let mut network = Network::new(graph, vertices)?;
            let [of_edges, of_vertices] = attributes;
            for (name, numbers) in of_edges {
                network.set_attribute(name, numbers)?;
            }
            for (name, numbers) in of_vertices {
                network.set_vertex_attribute(name, numbers)?;
            }
            builder.open_graph(network)
        })
    }

    #[staticmethod]
    fn of_cnf(keywords: &Dict<'_>, variables: usize, clauses: Vec<Vec<i32>>) -> PyResult<Self> {
        Self::opened("the CNF".into(), keywords, |builder| {
            let mut cnf = Cnf::new(variables)?;
            clauses.iter().try_for_each(|clause| cnf.add_clause(clause))?;
            builder.open_cnf(cnf)
        })
    }

    #[staticmethod]
    fn of_system(keywords: &Dict<'_>, plain: Plain) -> PyResult<Self> {
        Self::opened("the system".into(), keywords, |builder| builder.open_system(plain.system()?))
    }

    #[staticmethod]
    fn of_diagram(keywords: &Dict<'_>, diagram: &crate::diagram::Diagram) -> PyResult<Self> {
        Self::opened("the diagram".into(), keywords, |builder| {
            builder.open_diagram(diagram.root.clone())
        })
    }

    /// `objective` has a variable, and whether that is to be maximised.
    #[staticmethod]
    fn of_model(
        keywords: &Dict<'_>,
        model: &Arg<'_>,
        variables: Pairs<usize>,
        objective: Option<(usize, bool)>,
    ) -> PyResult<Self> {
        let model = model.getattr("_native")?;
        let Model { model, vars, .. } = &*model.cast::<Model>()?.borrow();
        let variables = variables.into_iter().map(|(name, var)| (name, vars[var]));
        let objective = objective.map(|(var, is_maximum)| (sense(is_maximum), vars[var]));
        Self::opened("the model".into(), keywords, |builder| {
            builder.open_model(model, variables, objective)
        })
    }

    fn within(&self, seconds: Option<f64>) -> Self {
        Self { problem: self.problem.clone(), seconds }
    }

    fn assuming(&self, pairs: Pairs<String>) -> Self {
        let assume = |problem: pleach::Problem, (name, value)| problem.assuming(name, value);
        self.with(pairs.into_iter().fold(self.problem.clone(), assume))
    }

    fn over(&self, names: Vec<String>) -> Self {
        self.with(self.problem.over(names))
    }

    fn satisfying(&self, py: Python<'_>, expression: &str) -> PyResult<Self> {
        Ok(self.with(self.ask(py, |problem| problem.satisfying(expression))?))
    }

    fn weighted(&self, numbers: Pairs<f64>) -> Self {
        self.with(self.problem.weighted(numbers))
    }

    fn weighted_by(&self, attribute_or_file: PathBuf) -> Self {
        self.with(self.problem.weighted_by(attribute_or_file))
    }

    fn with_missing_cost(&self, cost: f64) -> Self {
        self.with(self.problem.with_missing_cost(cost))
    }

    fn costing_at_most(&self, py: Python<'_>, most: f64) -> PyResult<Self> {
        Ok(self.with(self.ask(py, |problem| problem.costing_at_most(most))?))
    }

    /// `members` are the variables that each minimal solution is to have.
    fn minimal(&self, py: Python<'_>, members: Vec<String>) -> PyResult<Self> {
        let minimal = self.ask(py, pleach::Problem::minimal)?;
        Ok(self.with(members.into_iter().fold(minimal, |sets, name| sets.assuming(name, true))))
    }

    fn with_max_size(&self, py: Python<'_>, most: usize) -> PyResult<Self> {
        Ok(self.with(self.ask(py, |problem| problem.with_max_size(most))?))
    }

    fn with_min_probability(&self, py: Python<'_>, least: f64) -> PyResult<Self> {
        Ok(self.with(self.ask(py, |problem| problem.with_min_probability(least))?))
    }

    fn ordered(&self, order: &str) -> PyResult<Self> {
        let orders = [("auto", Some(Order::Auto)), ("input", Some(Order::Input)), ("sift", None)];
        Ok(self.with(match choice(order, &orders)? {
            Some(order) => self.problem.ordered(order),
            None => self.problem.sifted(),
        }))
    }

    fn warnings(&self) -> Vec<String> {
        self.problem.warnings()
    }

    fn plan(&self) -> String {
        self.problem.plan().to_string()
    }

    fn engine(&self) -> Option<String> {
        self.problem.engine().map(|engine| engine.to_string())
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.ask(py, pleach::Problem::names)
    }

    fn count(&self, py: Python<'_>) -> PyResult<BigUint> {
        self.ask(py, pleach::Problem::count)
    }

    fn weighted_count(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.ask(py, pleach::Problem::weighted_count)?.to_string())
    }

    fn exact_weighted_count(&self, py: Python<'_>) -> PyResult<(BigInt, BigInt)> {
        Ok(self.ask(py, pleach::Problem::exact_weighted_count)?.into_raw())
    }

    fn estimate(
        &self,
        py: Python<'_>,
        epsilon: f64,
        delta: f64,
        seed: u64,
    ) -> PyResult<(BigUint, bool)> {
        let estimate =
            self.ask(py, |problem| problem.estimate(Guarantee::new(epsilon, delta)?.seeded(seed)))?;
        Ok((estimate.count, estimate.is_exact))
    }

    fn simplified(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let mut bytes = Vec::new();
        self.ask(py, pleach::Problem::simplified)?.write(&mut bytes)?;
        Ok(bytes)
    }

    fn count_by_size(&self, py: Python<'_>) -> PyResult<Vec<(usize, BigUint)>> {
        self.ask(py, pleach::Problem::count_by_size)
    }

    fn count_by_cost(&self, py: Python<'_>) -> PyResult<Vec<(f64, BigUint)>> {
        self.ask(py, pleach::Problem::count_by_cost)
    }

    fn probability(&self, py: Python<'_>, each: Option<f64>) -> Made {
        chance_object(py, self.ask(py, |problem| problem.probability(each))?)
    }

    fn solutions(&self, py: Python<'_>) -> PyResult<Listing> {
        self.list(py, pleach::Problem::solutions)
    }

    fn samples(&self, py: Python<'_>, seed: Option<u64>) -> PyResult<Listing> {
        self.list(py, |problem| problem.samples(seed_or_new(seed)))
    }

    fn best(
        &self,
        py: Python<'_>,
        count: Option<usize>,
        maximize: Option<bool>,
    ) -> PyResult<Listing> {
        self.list(py, |problem| match count {
            Some(count) => problem.best_solutions(count, maximize.map(sense)),
            None => problem.best(maximize.map(sense)),
        })
    }

    fn solve(&self, py: Python<'_>) -> PyResult<Option<Pairs<Object>>> {
        self.ask(py, pleach::Problem::solve)?.map(|found| named(py, &found)).transpose()
    }

    fn marginals(&self, py: Python<'_>) -> PyResult<Vec<Object>> {
        table(py, &self.ask(py, pleach::Problem::marginals)?, |count| count.into_py_any(py))
    }

    fn chances(&self, py: Python<'_>, each: Option<f64>) -> PyResult<Vec<Object>> {
        let shares = self.ask(py, |problem| problem.weighted_marginals(each))?.shares();
        table(py, &shares, |&share| chance_object(py, share))
    }

    fn explain(&self, py: Python<'_>) -> PyResult<Option<Clash>> {
        Ok(self.ask(py, pleach::Problem::explain)?.map(reports::clash))
    }

    fn findings(&self, py: Python<'_>, kind: &str, why: bool) -> PyResult<Findings> {
        let kinds: [(_, fn(&pleach::Problem) -> _); 3] = [
            ("core", pleach::Problem::core),
            ("dead", pleach::Problem::dead),
            ("false_optional", pleach::Problem::false_optional),
        ];
        let find = choice(kind, &kinds)?;
        self.ask(py, |problem| reports::findings(problem, find(problem)?, why))
    }

    fn importance(&self, py: Python<'_>, each: Option<f64>) -> PyResult<Importances> {
        reports::importances(py, self.ask(py, |problem| problem.importance(each))?)
    }

    /// `search` has the strength, the effort and the seed.
    fn cover(
        &self,
        py: Python<'_>,
        search: (usize, f64, u64),
        rows: Vec<Pairs<String>>,
        file: Option<PathBuf>,
    ) -> PyResult<Sample> {
        let options = CoverOptions::default().strength(search.0).effort(search.1).seed(search.2);
        let options = rows.into_iter().fold(options, CoverOptions::starting_with);
        let options = file.into_iter().fold(options, CoverOptions::starting_with_file);
        reports::sample(py, &self.ask(py, |problem| problem.cover(&options))?)
    }

    fn diff(&self, py: Python<'_>, other: &Self, by_position: bool) -> PyResult<Versions> {
        let matching = if by_position { Matching::ByPosition } else { Matching::ByName };
        reports::versions(py, self.ask(py, |problem| problem.diff(&other.problem, matching))?)
    }

    fn difference(
        &self,
        py: Python<'_>,
        other: &Self,
        by_position: bool,
        by_name: bool,
    ) -> PyResult<Option<Difference>> {
        let matching = match (by_position, by_name) {
            (true, _) => Matching::ByPosition,
            (_, true) => Matching::ByName,
            _ => Matching::Auto,
        };
        let found = self.ask(py, |problem| problem.difference(&other.problem, matching))?;
        let Some(found) = found else { return Ok(None) };
        let assignment = named(py, &found.assignment)?;
        Ok(Some((
            found.output,
            found.holds_in_first,
            assignment,
            found.multipliers.map(Into::into),
        )))
    }

    fn reach(&self, py: Python<'_>) -> PyResult<(Self, u64)> {
        let reached = self.ask(py, pleach::Problem::reach)?;
        Ok((self.with(reached.states), reached.depth))
    }

    fn reach_figures(&self, py: Python<'_>) -> PyResult<(BigUint, BigUint, i64, i128)> {
        let figures = self.ask(py, pleach::Problem::reach_figures)?;
        Ok((figures.states, figures.transitions, figures.most_in_place, figures.most_in_marking))
    }

    fn trace(&self, py: Python<'_>) -> PyResult<Option<Trace>> {
        let Some(trace) = self.ask(py, pleach::Problem::trace)? else { return Ok(None) };
        Ok(Some((
            trace.events,
            trace.states.iter().map(|state| named(py, state)).collect::<PyResult<_>>()?,
        )))
    }

    fn net(&self) -> Option<Net> {
        net_of(self.problem.system()?)
    }

    fn split(&self, py: Python<'_>, parts: usize) -> PyResult<Vec<Pairs<String>>> {
        self.ask(py, |problem| problem.split(parts))
    }

    fn compile(
        &self,
        py: Python<'_>,
        kind: Option<&str>,
        encoding: Option<&str>,
    ) -> PyResult<Pairs<Object>> {
        let kinds =
            [("bdd", DiagramKind::Bdd), ("zdd", DiagramKind::Zdd), ("mdd", DiagramKind::Mdd)];
        let kind = kind.map(|kind| choice(kind, &kinds)).transpose()?;
        let encodings = [("one-hot", Encoding::OneHot), ("binary", Encoding::Binary)];
        let encoding = encoding.map(|encoding| choice(encoding, &encodings)).transpose()?;
        let archive = self.ask(py, |problem| problem.compile(kind, encoding))?;
        archive.names().check().map_err(Fault::from)?;
        if let Some(multiplier) = &archive.names().literal_weights.multiplier {
            return Err(misuse(format!(
                "a diagram has no place for the multiplier {multiplier}, so its count would be wrong: ask the problem, or give `over`"
            )));
        }
        let manager = Bound::new(py, Manager::of(archive.manager()))?;
        let roots = archive.roots().iter();
        roots.map(|(name, root)| Ok((name.clone(), wrap(&manager, root.clone())?))).collect()
    }

    fn to_bytes(&self, py: Python<'_>, as_dnnf: bool) -> PyResult<Vec<u8>> {
        self.ask(py, |problem| {
            let mut bytes = Vec::new();
            if as_dnnf {
                problem.compile_dnnf()?.save(&mut bytes)?;
            } else {
                problem.compile(None, None)?.save(&mut bytes)?;
            }
            Ok(bytes)
        })
    }
}
