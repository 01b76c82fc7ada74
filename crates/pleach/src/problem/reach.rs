//! The states that a circuit's latches reach, and the figures of a net's.

use pleach_base::{Message, Setting, excerpt};
use pleach_core::{BigUint, Var};
use pleach_formats::Archive;
use pleach_logic::netlist::{Clock, Netlist, Start};

use super::error::{ProblemError, Result, misuse};
use super::{Engine, Problem, sources};

/// The states that a circuit's latches reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reachable {
    /// Its solutions are those states, under the circuit's assumptions, conditions and projection.
    pub states: Problem,
    /// The most steps that any reachable state needs.
    pub depth: u64,
}

/// The figures of a net's reachable markings that the Model Checking Contest asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReachFigures {
    /// How many the markings are.
    pub states: BigUint,
    /// The ways to take one of them and a transition that can fire in it.
    pub transitions: BigUint,
    /// The most tokens in one place, or 0 if there is no marking.
    pub most_in_place: i64,
    /// The most tokens in all places together, or 0 if there is no marking.
    pub most_in_marking: i128,
}

/// Fails unless all latches step together. `alternative` is more advice, for the end of the message.
pub(super) fn check_common_step(netlist: &Netlist, alternative: Message) -> Result<()> {
    let Clock::Irregular(cause) = &netlist.clock else { return Ok(()) };
    Err(misuse!(
        "{cause}. One common step cannot express that: add {} to step all latches together anyway{}",
        Setting::IgnoreClocks,
        alternative
    ))
}

impl Problem {
    /// The error for a latch, by the number of its variable, whose first value the answer depends on.
    pub(super) fn unstated_start(&self, netlist: &Netlist, number: usize) -> ProblemError {
        let line = netlist.latches[number - netlist.input_count()].line;
        misuse!(
            "{}{}: the cell of the latch {} has no initial value: add {} or {}, or keep the \
             design's own by running `dffunmap` in Yosys before `write_blif`",
            self.opened.options.source.display().to_string(),
            line.map_or_else(String::new, |line| format!(":{line}")),
            excerpt(&netlist.names[number]),
            Setting::Initial.to("zero"),
            Setting::Initial.to("any")
        )
    }

    /// Fails unless a circuit's runs are known: its latches step together, and each has a first value or may have either.
    pub(super) fn check_runs(&self, netlist: &Netlist) -> Result<()> {
        check_common_step(netlist, Message::default())?;
        let unknown = Start::Unstated { reset_value: None };
        let unstated = netlist.numbered_latches().find(|(_, latch)| latch.start == unknown);
        unstated.map_or(Ok(()), |(number, _)| Err(self.unstated_start(netlist, number)))
    }

    /// The figures of the markings that a Petri net can reach, under its assumptions and conditions.
    pub fn reach_figures(&self) -> Result<ReachFigures> {
        let Some(form) = &self.source().forms.system else {
            return Err(ProblemError::misplaced("reach_figures", "the source is not a Petri net"));
        };
        let question = self.question()?;
        let of_bound = question.bounds.first().map(|bound| bound.setting);
        if let Some(setting) = question.kept.as_ref().map(|_| Setting::Over).or(of_bound) {
            return Err(ProblemError::misplaced(
                setting,
                "the figures are of whole markings, which only conditions can narrow",
            ));
        }
        self.start(Engine::Saturation);
        let states = form.states(question, self.source_names()?, self.manager())?;
        Ok(ReachFigures {
            states: states.count()?,
            transitions: states.count_transitions()?,
            most_in_place: states.values()?.into_iter().flatten().max().unwrap_or(0),
            most_in_marking: states.greatest_sum()?.unwrap_or(0),
        })
    }

    /// The states that a circuit's latches reach from their initial values, under any inputs that meet its constraints.
    /// It fails if the latches do not all step on one edge of one clock.
    pub fn reach(&self) -> Result<Reachable> {
        let Some(netlist) = &self.source().forms.netlist else {
            let reason = match self.system() {
                Some(_) => {
                    "a net's solutions are its reachable markings already, and reach_figures has their figures"
                }
                None => "the source is not a circuit or a Petri net",
            };
            return Err(ProblemError::misplaced("reach", reason));
        };
        self.check_runs(netlist)?;
        if netlist.latches.is_empty() {
            self.warn("the circuit has no latch, so it has one state");
        }
        self.start(Engine::Diagram);
        let reached = netlist.reach(&self.manager().sibling(), self.order)?;

        // The states move to a manager that has only the latches, in the order that they had.
        let (target, first) = (self.manager().sibling(), netlist.input_count());
        let vars = target.add_vars(&vec![2; netlist.latches.len()])?;
        let partner = |var: Var| Some((var, *vars.get(var.index().checked_sub(first)?)?));
        let pairs =
            Vec::from_iter(reached.states.manager().variables().into_iter().filter_map(partner));
        target.reorder(&Vec::from_iter(pairs.iter().map(|&(_, latch)| latch)))?;
        let names = self.source_names()?.over(&Vec::from_iter(first..netlist.names.len()));
        let mut archive = Archive::named(&target, &vars, names)?;
        archive.add_root("", reached.states.copy_to(&target, &pairs)?)?;
        let states =
            self.with_source(sources::saved::source(archive), |place| place.checked_sub(first))?;
        Ok(Reachable { states, depth: reached.depth })
    }
}
