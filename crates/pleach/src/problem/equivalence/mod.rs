//! Whether two problems have the same solutions. Circuits are joined gate by gate, CNFs are searched, and anything
//! else is compared as diagrams.

mod diagrams;
mod pairing;

use pleach_formats::{Dimacs, Label, Values};
use pleach_logic::netlist::{Gates, Netlist};
use pleach_logic::{Cnf, solve_without};

use super::error::{ProblemError, Result};
use super::solution::{Column, Solution};
use super::source::Source;
use super::{Engine, Problem};
pub use pairing::Matching;
use pairing::Union;

/// Where two problems differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The first problem's name for the output or the root, if it has one. For latches there are `next(NAME)` and
    /// `initial state`.
    pub output: Option<String>,
    /// A value for each variable of the first problem, and then for those that only the second has.
    pub assignment: Solution,
    /// Whether it is the first in which that is a solution, or makes the output 1.
    pub holds_in_first: bool,
}

fn boolean_solution(names: &[String], values: &[bool]) -> Solution {
    let vars = pleach_core::Var::list(vec![2; names.len()]).into_iter();
    let labels =
        Vec::from_iter(vars.zip(names).map(|(var, name)| Label::new(var, name, Values::Boolean)));
    Solution {
        columns: Column::of(&labels),
        numbers: values.iter().map(|&own| own.into()).collect(),
        cost: None,
    }
}

/// The circuit with further outputs for all that its latches do.
fn unlatched(netlist: &Netlist) -> Netlist {
    let (mut own, mut starts) = (netlist.clone(), Vec::new());
    for (number, latch) in netlist.numbered_latches() {
        own.outputs.push((format!("next({})", netlist.names[number]), latch.next));
        starts.extend(latch.initial.map(|value| netlist.gates.variable(number) ^ !value));
    }
    let initial = own.gates.and(starts);
    own.outputs.push(("initial state".into(), initial));
    own
}

impl Problem {
    /// An assignment on which the two problems differ, unless they are equivalent. A variable that one of them lacks
    /// is free there, or absent if that is a family of sets.
    ///
    /// Two circuits must agree on every output. Unless a root was chosen, their latches must also start and step
    /// alike, in all states and not just those that are reached.
    #[doc(alias("equivalent", "counterexample"))]
    pub fn difference(&self, other: &Self, matching: Matching) -> Result<Option<Difference>> {
        let is_whole = self.narrowing.is_empty() && other.narrowing.is_empty();
        match (self.source(), other.source()) {
            (Source::Netlist(first), Source::Netlist(second)) => {
                let latches = [first.latches.len(), second.latches.len()];
                let has_root =
                    self.opened.options.root.is_some() || other.opened.options.root.is_some();
                let mut both = [first.clone(), second.clone()];
                if latches[0] != latches[1] && !has_root {
                    let cause = format!(
                        "the circuits have {} and {} latches, and only those with the same are compared",
                        latches[0], latches[1]
                    );
                    return Err(ProblemError::Misuse(cause));
                } else if latches[0] > 0 && !has_root {
                    both = [first, second].map(unlatched);
                }
                if is_whole {
                    return self.difference_of_circuits(&both, matching);
                }
                let [first, second] = both.map(Source::Netlist);
                self.with_source(first).difference_of_diagrams(&other.with_source(second), matching)
            }
            (
                Source::Cnf(first @ Dimacs { shown: None, .. }),
                Source::Cnf(second @ Dimacs { shown: None, .. }),
            ) if is_whole => {
                let union = self.union([self.names()?, other.names()?], matching)?;
                self.difference_of_clauses([&first.cnf, &second.cnf], &union)
            }
            sources => {
                if let (Source::Netlist(own), _) | (_, Source::Netlist(own)) = sources
                    && !own.latches.is_empty()
                {
                    self.warn("only one source is a circuit, so how its latches start and step is not compared");
                }
                self.difference_of_diagrams(other, matching)
            }
        }
    }

    fn difference_of_circuits(
        &self,
        both: &[Netlist; 2],
        matching: Matching,
    ) -> Result<Option<Difference>> {
        self.start(Engine::Diagram);
        let outputs =
            both.each_ref().map(|own| Vec::from_iter(own.outputs.iter().map(|own| own.0.clone())));
        let partners = pairing::of_outputs(&outputs, matching)?;
        let union = self.union(both.each_ref().map(|own| own.names.clone()), matching)?;
        let mut gates = Gates::new(union.names.len());
        let [first, second] = [0, 1].map(|side| {
            let wires =
                Vec::from_iter(union.places[side].iter().map(|&place| gates.variable(place)));
            gates.absorb(&both[side].gates, &wires)
        });
        let pairs = both[0].outputs.iter().zip(partners);
        let differs = Vec::from_iter(
            pairs.map(|(own, partner)| gates.xor(first(own.1), second(both[1].outputs[partner].1))),
        );
        let found = gates.find_solution(&self.manager().sibling(), &differs)?;
        Ok(found.map(|(place, values)| Difference {
            output: Some(outputs[0][place].clone()),
            assignment: boolean_solution(&union.names, &values),
            holds_in_first: gates.value(first(both[0].outputs[place].1), &values),
        }))
    }

    fn difference_of_clauses(&self, both: [&Cnf; 2], union: &Union) -> Result<Option<Difference>> {
        self.start(Engine::Search);
        let mut joined = [Cnf::new(union.names.len())?, Cnf::new(union.names.len())?];
        for ((cnf, own), places) in joined.iter_mut().zip(both).zip(&union.places) {
            let moved = |literal: &i32| {
                literal.signum() * (places[literal.unsigned_abs() as usize - 1] as i32 + 1)
            };
            for clause in own.clauses() {
                cnf.add_clause(&Vec::from_iter(clause.iter().map(moved)))?;
            }
        }
        for side in [0, 1] {
            if let Some(values) =
                solve_without(self.manager().limits(), &joined[side], &joined[1 - side])?
            {
                let assignment = boolean_solution(&union.names, &values);
                return Ok(Some(Difference {
                    output: None,
                    assignment,
                    holds_in_first: side == 0,
                }));
            }
        }
        Ok(None)
    }
}
