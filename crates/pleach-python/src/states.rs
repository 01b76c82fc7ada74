//! Systems of events and their sets of states, in plain types. `states.py` gives them names.

use pleach::BigUint;
use pleach::states::{self, StateSpace, Update};
use pyo3::prelude::*;

use crate::calls::long;
use crate::diagram::wrap;
use crate::errors::Result;
use crate::manager::{Manager, limited, limits_from};
use crate::options::choice;
use crate::{Arg, Made};

/// A variable, and a number for it.
type Amounts = Vec<(usize, i64)>;

/// A system as `states.py` keeps it.
#[derive(FromPyObject)]
pub(crate) struct Plain {
    variables: Vec<(String, i64)>,
    events: Vec<Event>,
    units: Vec<Vec<usize>>,
}

#[derive(FromPyObject)]
enum Event {
    Updates {
        name: String,
        take: Amounts,
        give: Amounts,
        set: Amounts,
        require: Vec<(usize, i64, i64)>,
    },
    Relation {
        name: String,
        variables: Vec<usize>,
        rows: Vec<(Vec<i64>, Vec<i64>)>,
    },
}

impl Plain {
    pub(crate) fn system(self) -> pleach::Result<states::System> {
        let mut system = states::System::new();
        for (name, initial) in self.variables {
            system.add_variable(name, initial)?;
        }
        for event in self.events {
            match event {
                Event::Relation { name, variables, rows } => {
                    system.add_relation(name, &variables, rows)?
                }
                Event::Updates { name, take, give, set, require } => {
                    let mut updates =
                        Vec::from_iter(require.into_iter().map(|(variable, least, most)| {
                            Update::require(variable, least..=most)
                        }));
                    for (amounts, update) in
                        [take, give, set].into_iter().zip([Update::take, Update::give, Update::set])
                    {
                        updates.extend(
                            amounts.into_iter().map(|(variable, amount)| update(variable, amount)),
                        );
                    }
                    system.add_event(name, updates)?
                }
            };
        }
        self.units.iter().try_for_each(|unit| system.add_unit(unit))?;
        Ok(system)
    }
}

/// A Petri net's places, its transitions with what each takes from a place and gives to it, and its units.
pub(crate) type Net = (Vec<(String, i64)>, Vec<(String, Vec<(usize, i64, i64)>)>, Vec<Vec<usize>>);

pub(crate) fn net_of(system: &states::System) -> Option<Net> {
    let places = system.variables().iter().cloned().zip(system.initial().iter().copied());
    let transitions =
        system.events().enumerate().map(|(event, name)| Some((name.into(), system.arcs(event)?)));
    Some((places.collect(), transitions.collect::<Option<_>>()?, system.units().into()))
}

#[pyclass(module = "pleach._native", frozen)]
pub(crate) struct System {
    system: states::System,
    limits: pleach::Manager,
}

#[pymethods]
impl System {
    #[new]
    fn new(
        py: Python<'_>,
        plain: Plain,
        threads: Option<&Arg<'_>>,
        memory_limit: Option<&Arg<'_>>,
    ) -> PyResult<Self> {
        Ok(Self {
            system: long(py, None, || Ok(plain.system()?))?,
            limits: limited(limits_from(threads, memory_limit)?),
        })
    }

    fn count(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<BigUint> {
        long(py, seconds, || Ok(self.system.count(&self.limits)?))
    }

    /// The reachable states.
    fn explore(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<States> {
        let space = long(py, seconds, || Ok(self.system.explore(&self.limits)?))?;
        Ok(States { states: space.reachable(), space })
    }
}

#[pyclass(module = "pleach._native", frozen)]
pub(crate) struct States {
    states: states::States,
    space: StateSpace,
}

/// The events of a run, and its states.
type Run = (Vec<usize>, Vec<Vec<i64>>);

type Operation = fn(&states::States, &states::States) -> pleach::Result<states::States>;

impl States {
    fn derive(
        &self,
        py: Python<'_>,
        seconds: Option<f64>,
        make: impl FnOnce(&states::States) -> pleach::Result<states::States> + Send,
    ) -> PyResult<Self> {
        Ok(Self {
            states: long(py, seconds, || Ok(make(&self.states)?))?,
            space: self.space.clone(),
        })
    }
}

#[pymethods]
impl States {
    /// The set of one state of the same space.
    fn state(&self, py: Python<'_>, values: Vec<i64>) -> PyResult<Self> {
        self.derive(py, None, |_| self.space.state(&values))
    }

    fn with_other(
        &self,
        py: Python<'_>,
        operation: &str,
        other: &Self,
        seconds: Option<f64>,
    ) -> PyResult<Self> {
        let operations: [(&str, Operation); 5] = [
            ("or", states::States::or),
            ("and", states::States::and),
            ("minus", states::States::minus),
            ("predecessors", states::States::predecessors),
            ("backward", states::States::backward),
        ];
        let operation = choice(operation, &operations)?;
        self.derive(py, seconds, |states| operation(states, &other.states))
    }

    fn having(&self, py: Python<'_>, variable: usize, least: i64, most: i64) -> PyResult<Self> {
        self.derive(py, None, |states| states.having(variable, least..=most))
    }

    fn successors(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Self> {
        self.derive(py, seconds, states::States::successors)
    }

    fn forward(
        &self,
        py: Python<'_>,
        within: Option<&Self>,
        seconds: Option<f64>,
    ) -> PyResult<Self> {
        self.derive(py, seconds, |states| states.forward(within.map(|within| &within.states)))
    }

    fn deadlocks(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Self> {
        self.derive(py, seconds, states::States::deadlocks)
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> bool {
        py.detach(|| self.states == other.states)
    }

    fn any(&self, py: Python<'_>) -> Option<Vec<i64>> {
        py.detach(|| self.states.any())
    }

    fn count(&self, py: Python<'_>) -> PyResult<BigUint> {
        long(py, None, || Ok(self.states.count()?))
    }

    fn run_to(&self, py: Python<'_>, target: &Self, seconds: Option<f64>) -> PyResult<Option<Run>> {
        long(py, seconds, || -> Result<_> {
            Ok(self.states.run_to(&target.states)?.map(|run| (run.events, run.states)))
        })
    }

    fn diagram(&self, py: Python<'_>) -> Made {
        let diagram = long(py, None, || Ok(self.states.diagram()?))?;
        wrap(&Bound::new(py, Manager::of(diagram.manager()))?, diagram)
    }
}
