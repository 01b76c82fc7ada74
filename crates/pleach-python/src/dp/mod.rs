//! The native half of `pleach.dp`.
//!
//! Python traces a model's functions once, and hands over a `definition` made of `expressions` on `tables`. Some loops over sets are
//! then `tabulate`d. The `program` evaluates the rest for a batch of states at a time, in a `frame`.

mod definition;
mod expressions;
mod frame;
mod program;
mod tables;
mod tabulate;

use std::sync::OnceLock;

use definition::{Definition, Trace};
use pleach::BigUint;
use pleach::dp::{self, Program as _, ReplayError, Search};
use program::{Move, Traced};
use pyo3::prelude::*;

use crate::calls::{Stream, long};
use crate::diagram::{seed_or_new, wrap};
use crate::errors::{Fault, Result};
use crate::manager::{Manager, limited, limits_from};
use crate::{Arg, Made, Object};

/// A cost, and the moves.
type Solution = (i64, Vec<Move>);

/// The value of each variable, or its members.
type State = Vec<Vec<i64>>;

/// The best solution, the bound, and whether that is a proof.
type Outcome = (Option<Solution>, Option<i64>, bool);

fn plain(solution: dp::Solution<Move>) -> Solution {
    (solution.cost, solution.moves)
}

fn plain_outcome(outcome: dp::Outcome<Move>) -> Outcome {
    (outcome.best.map(plain), outcome.bound, outcome.is_proved)
}

/// Evaluates an expression with the program whose states are just large enough. Each size compiles the searches once more.
macro_rules! with_program {
    ($this:expr, $name:ident => $body:expr) => {
        match $this.definition.words() {
            ..=3 => Traced::<[i64; 3]>::new(&$this.definition).and_then(|ref $name| $body),
            ..=6 => Traced::<[i64; 6]>::new(&$this.definition).and_then(|ref $name| $body),
            _ => Traced::<Box<[i64]>>::new(&$this.definition).and_then(|ref $name| $body),
        }
        .map_err(Fault::from)
    };
}

/// A text that has no quotes in a list.
struct Unquoted(String);

impl std::fmt::Debug for Unquoted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

#[pyclass(module = "pleach._native", frozen)]
pub(crate) struct Program {
    definition: Definition,
    limits: pleach::Manager,
}

#[pymethods]
impl Program {
    #[new]
    fn new(
        py: Python<'_>,
        trace: Trace,
        threads: Option<&Arg<'_>>,
        memory_limit: Option<&Arg<'_>>,
    ) -> PyResult<Self> {
        let limits = limited(limits_from(threads, memory_limit)?);
        Ok(Self {
            definition: long(py, None, || Ok(Definition::new(trace, limits.limits().clone())?))?,
            limits,
        })
    }

    /// An exception of `listener` ends the search, and is raised again.
    fn optimize(
        &self,
        py: Python<'_>,
        seconds: Option<f64>,
        start: Option<Vec<Move>>,
        listener: Option<Object>,
    ) -> PyResult<Outcome> {
        let raised = OnceLock::new();
        let tell = |outcome: &dp::Outcome<Move>| {
            let Some(listener) = &listener else { return true };
            let goes_on = Python::attach(|py| {
                listener.call1(py, (plain_outcome(outcome.clone()),))?.extract(py)
            });
            goes_on.map_err(|error: PyErr| raised.get_or_init(|| error)).unwrap_or(false)
        };
        let outcome = long(py, seconds, || {
            with_program!(self, program => {
                let search = Search::new(program).limits_of(&self.limits).on_progress(tell);
                start.iter().fold(search, |search, start| search.start_from(start)).run()
            })
        })?;
        raised.into_inner().map_or(Ok(plain_outcome(outcome)), Err)
    }

    fn best(&self, py: Python<'_>, count: usize, seconds: Option<f64>) -> PyResult<Vec<Solution>> {
        let found = long(
            py,
            seconds,
            || with_program!(self, program => Search::new(program).limits_of(&self.limits).best(count)),
        )?;
        Ok(found.into_iter().map(plain).collect())
    }

    fn within(&self, py: Python<'_>, gap: u64, seconds: Option<f64>) -> PyResult<Near> {
        long(py, seconds, || with_program!(self, program => Search::new(program).limits_of(&self.limits).within(gap))).map(Near)
    }

    /// The first flaw, in words.
    fn check(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Option<String>> {
        long(py, seconds, || {
            with_program!(self, program => {
                Ok(dp::check_under(program, self.limits.limits())?.map(|flaw| flaw.map(|step| Unquoted(program.name_of(step))).to_string()))
            })
        })
    }

    /// The cost if the moves are a solution, and the states as far as they can be made.
    fn replay(&self, py: Python<'_>, moves: Vec<Move>) -> PyResult<(Option<i64>, Vec<State>)> {
        long(py, None, || {
            with_program!(self, program => match dp::replay(program, &moves) {
                Err(ReplayError::Program(error)) => Err(error),
                cost => Ok((cost.ok(), dp::states(program, &moves).iter().map(|state| program.values_of(state)).collect())),
            })
        })
    }
}

#[pyclass(module = "pleach._native", frozen)]
pub(crate) struct Near(dp::Near<Move>);

#[pymethods]
impl Near {
    fn optimum(&self) -> Option<i64> {
        self.0.optimum()
    }

    fn count(&self, py: Python<'_>) -> PyResult<BigUint> {
        long(py, None, || Ok(self.0.count()?))
    }

    fn solutions(&self) -> Paths {
        Paths::new(self.0.solutions())
    }

    fn samples(&self, py: Python<'_>, seed: Option<u64>) -> PyResult<Paths> {
        long(py, None, || Ok(self.0.samples(seed_or_new(seed))?)).map(Paths::new)
    }

    fn diagram(&self, py: Python<'_>) -> Made {
        wrap(&Bound::new(py, Manager::of(self.0.diagram().manager()))?, self.0.diagram().clone())
    }
}

#[pyclass(module = "pleach._native")]
pub(crate) struct Paths(Stream<Solution>);

impl Paths {
    fn new(solutions: impl Iterator<Item = dp::Solution<Move>> + Send + 'static) -> Self {
        Self(Stream::new(solutions.map(|solution| Result::Ok(plain(solution)))))
    }
}

#[pymethods]
impl Paths {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Solution>> {
        self.0.next(py)
    }
}
