//! A shortest run of a net or a circuit into some states.

use pleach_base::Setting;
use pleach_core::{BddKind, Var};
use pleach_logic::netlist::{Netlist, Wire};

use super::error::{ProblemError, Result, misuse};
use super::system::SystemForm;
use super::{Engine, Problem, Solution};

/// A run from a first state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The first state, and that after each step. For a circuit, each also has the inputs of its moment.
    pub states: Vec<Solution>,
    /// For a net: the transition of each step. A circuit has none.
    pub events: Vec<String>,
}

/// The values of all variables at each moment, and the names of the events.
type Run = (Vec<Vec<i64>>, Vec<String>);

impl Problem {
    fn has_target(&self) -> bool {
        !self.conditions.is_empty() || !self.assumptions.is_empty()
    }

    fn trace_net(&self, form: &SystemForm) -> Result<Option<Run>> {
        if !self.has_target() && !form.wants_deadlocks {
            return Err(misuse!(
                "say where the run is to end, with {} or {}",
                Setting::Where,
                Setting::Deadlocks
            ));
        }
        self.start(Engine::Saturation);
        let target = form.states(self.question()?, self.source_names()?, self.manager())?;
        let run = form.space(self.manager())?.initial()?.run_to(&target)?;
        let names = Vec::from_iter(form.system.events());
        Ok(run
            .map(|run| (run.states, run.events.iter().map(|&event| names[event].into()).collect())))
    }

    fn trace_circuit(&self, netlist: &Netlist) -> Result<Option<Run>> {
        let wire = match netlist.outputs[..] {
            _ if self.has_target() && self.opened.options.root.is_none() => Wire::TRUE,
            [(_, output)] => output.wire,
            _ => {
                return Err(misuse!(
                    "say where the run is to end, with {}, or with {} for an output",
                    Setting::Where,
                    Setting::Root
                ));
            }
        };
        self.check_runs(netlist)?;
        self.start(Engine::Diagram);
        let (dd, question, names) =
            (self.manager().sibling(), self.question()?, self.source_names()?);
        let condition = |vars: &[Var]| {
            let diagram = question.diagram(&dd, vars, names.labels())?;
            diagram.convert::<BddKind>(&diagram.support()?)
        };
        let run = netlist.trace(&dd, self.order, wire, condition)?;
        let numbers = |values: Vec<u32>| values.into_iter().map(i64::from).collect();
        Ok(run.map(|run| (run.into_iter().map(numbers).collect(), Vec::new())))
    }

    /// A shortest run of a Petri net or a circuit to a state that meets the assumptions and conditions, if there is any. A
    /// projection says which variables it shows.
    ///
    /// If a circuit was opened with a [`root`](super::ProblemBuilder::root), that output must be 1 at the end too. So must its only
    /// output, if there is no assumption and no condition.
    pub fn trace(&self) -> Result<Option<Trace>> {
        let forms = &self.source().forms;
        let run = match (&forms.system, &forms.netlist) {
            _ if let Some(bound) = self.bounds.first() => {
                return Err(ProblemError::misplaced(
                    bound.setting,
                    "a run is as short as it can be",
                ));
            }
            (Some(form), _) => self.trace_net(form)?,
            (_, Some(netlist)) => self.trace_circuit(netlist)?,
            _ => {
                return Err(ProblemError::misplaced(
                    "trace",
                    "the source is not a circuit or a Petri net",
                ));
            }
        };
        let question = self.question()?;
        let names = question.names(self.source_names()?);
        let shown = |values: Vec<i64>| {
            let numbers =
                (0..names.shown().len()).map(|place| values[question.source_place(place)]);
            Solution::new(&names, numbers.collect())
        };
        Ok(run.map(|(states, events)| Trace {
            states: states.into_iter().map(shown).collect(),
            events,
        }))
    }
}
