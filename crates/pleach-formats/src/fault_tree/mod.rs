//! Fault trees in the Open-PSA Model Exchange Format.
//!
//! The files are read into `definitions`. The gates that are asked for then become a netlist, and their basic events get chances
//! from `expressions` and from `common_cause` groups.

mod common_cause;
mod definitions;
mod expressions;

use definitions::{Definition, Definitions, Kind, REMARKS};
use expressions::Numbers;
use pleach_base::Set;
use pleach_logic::netlist::{Clock, Gates, Netlist, Output, Wire};
use pleach_names::Weights;

use crate::xml::Element;
use crate::{Input, ReadError, Result};

/// About what a gate of a netlist takes.
const GATE_BYTES: usize = 200;

/// The fault trees of some files. A gate is given by its name and its number.
pub struct FaultTrees(Definitions);

impl FaultTrees {
    /// Reads files that together are one model. There is at least one.
    pub fn read(inputs: Vec<Input<'_>>) -> Result<Self, ReadError> {
        Definitions::read(inputs).map(Self)
    }

    /// The gates that no other uses. There is at least one.
    pub fn tops(&self) -> Vec<(String, usize)> {
        let all = &self.0.all;
        let used = Set::from_iter(all.iter().flat_map(|definition| &definition.uses));
        let tops = (0..all.len())
            .filter(|number| all[*number].kind == Kind::Gate && !used.contains(number));
        tops.map(|number| (all[number].name.clone(), number)).collect()
    }

    /// The gate of this name, or else the top of the fault tree of this name, if that has just one.
    pub fn gate_named(&self, name: &str) -> Option<(String, usize)> {
        let all = &self.0.all;
        let gate = self.0.find(false, name, "").filter(|&number| all[number].kind == Kind::Gate);
        let of_tree = |number: &usize| {
            all[*number].kind == Kind::Gate && all[*number].scope.split('.').next() == Some(name)
        };
        let members = Vec::from_iter((0..all.len()).filter(of_tree));
        let used = Set::from_iter(members.iter().flat_map(|&member| &all[member].uses));
        let tops = Vec::from_iter(members.iter().filter(|member| !used.contains(member)));
        let number = gate.or_else(|| if let [&top] = tops[..] { Some(top) } else { None })?;
        Some((all[number].name.clone(), number))
    }

    /// These gates as outputs over the basic events below them, and the chances of those. An event that has none has no entry.
    pub fn netlist(
        &self,
        roots: &[(String, usize)],
        mission_time: Option<f64>,
    ) -> Result<(Netlist, Weights), ReadError> {
        let all = &self.0.all;
        let order = self.0.in_order(roots.iter().map(|root| root.1))?;
        let mut events =
            Vec::from_iter(order.iter().copied().filter(|&number| all[number].is_variable()));
        events.sort_unstable();
        let (mut gates, mut wires) = (Gates::new(events.len()), vec![Wire::FALSE; all.len()]);
        for (variable, &event) in events.iter().enumerate() {
            wires[event] = gates.variable(variable);
        }
        for &number in &order {
            let definition = &all[number];
            wires[number] = match (definition.kind, definition.body()?) {
                (Kind::Gate | Kind::House, Some(body)) => {
                    self.formula(body, definition, &wires, &mut gates)?
                }
                (Kind::Gate, None) => {
                    return Err(definition.fault(&definition.element, "the gate has no formula"));
                }
                (Kind::Member, _) => gates.or(definition.uses.iter().map(|&cause| wires[cause])),
                _ => wires[number],
            };
        }
        let output = |(name, number): &(String, usize)| {
            (
                name.clone(),
                Output { wire: wires[*number], dont_care: Wire::FALSE, is_constraint: false },
            )
        };
        let netlist = Netlist {
            gates,
            names: events.iter().map(|&event| all[event].name.clone()).collect(),
            aliases: vec![Vec::new(); events.len()],
            latches: Vec::new(),
            outputs: roots.iter().map(output).collect(),
            constraint: Wire::TRUE,
            clock: Clock::Implicit,
            has_liveness: false,
        };
        Ok((netlist, Numbers::new(&self.0, &order, mission_time).chances(&events)?))
    }

    /// The wire of a formula within a definition, where each earlier definition has one of `wires`.
    fn formula(
        &self,
        element: &Element,
        within: &Definition,
        wires: &[Wire],
        gates: &mut Gates,
    ) -> Result<Wire> {
        let (name, children) = (element.name(), element.children_except(REMARKS));
        let fault = |cause: String| within.fault(element, cause);
        if let Some(number) = self.0.referred_to(element, within)?.filter(|_| name != "parameter") {
            return Ok(wires[number]);
        } else if name == "constant" {
            return Ok(Wire::FALSE ^ within.truth(element)?);
        }
        let operands = children.iter().map(|child| self.formula(child, within, wires, gates));
        let operands = operands.collect::<Result<Vec<Wire>>>()?;
        let count = operands.len();
        let bound = |attribute: &str| {
            let bound = element.tag.get(attribute).and_then(|text| text.trim().parse().ok());
            let bound = bound.filter(|&bound| bound <= count || attribute == "max");
            let bound: usize = bound
                .ok_or_else(|| fault(format!("<{name}> needs a `{attribute}` of 0 to {count}")))?;
            let counters = count * bound.min(count.saturating_sub(bound));
            self.0
                .check_size(GATE_BYTES * (gates.size() + 2 * counters), within)
                .map(|()| bound.min(count))
        };
        if matches!(name, "atleast" | "cardinality") {
            self.0.check_distinct(&children, within)?;
        }
        Ok(match (name, &operands[..]) {
            ("not", &[only]) => !only,
            ("iff", &[first, second]) => !gates.xor(first, second),
            ("imply", &[first, second]) => gates.or([!first, second]),
            ("and" | "nand", [_, ..]) => gates.and(operands) ^ (name == "nand"),
            ("or" | "nor", [_, ..]) => gates.or(operands) ^ (name == "nor"),
            ("xor", [_, ..]) => {
                operands.into_iter().fold(Wire::FALSE, |odd, next| gates.xor(odd, next))
            }
            ("atleast", [_, ..]) => {
                let least = bound("min")?;
                gates.at_least(least, &operands)
            }
            ("cardinality", [_, ..]) => {
                let [least, too_many] = [bound("min")?, bound("max")? + 1];
                if too_many <= least {
                    return Err(fault("<cardinality> has a `max` below its `min`".into()));
                }
                let both = [gates.at_least(least, &operands), !gates.at_least(too_many, &operands)];
                gates.and(both)
            }
            (
                "not" | "iff" | "imply" | "and" | "nand" | "or" | "nor" | "xor" | "atleast"
                | "cardinality",
                _,
            ) => {
                return Err(fault(format!("<{name}> cannot have {count} operands")));
            }
            _ => return Err(fault(format!("<{name}> is not supported in a formula"))),
        })
    }
}
