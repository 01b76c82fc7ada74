//! The BDDs of a circuit's outputs.

use std::borrow::Cow;

use pleach_core::{Result, Var};
use pleach_formats::Archive;
use pleach_logic::netlist::{Gates, Netlist, Wire};

use super::offer::{Answer, Case, Engine, Fit, Offer, offer};
use crate::problem::source::Literal;

/// The gates with constants in place of the assumed variables, and the wire of each output.
pub(super) fn assuming<'a>(
    netlist: &'a Netlist,
    assumed: &[Literal],
) -> (Cow<'a, Gates>, Vec<Wire>) {
    let wires = netlist.outputs.iter().map(|(_, output)| output.wire);
    if assumed.is_empty() {
        return (Cow::Borrowed(&netlist.gates), wires.collect());
    }
    let mut gates = Gates::new(netlist.names.len());
    let mut inputs = Vec::from_iter((0..netlist.names.len()).map(|number| gates.variable(number)));
    for &(place, value) in assumed {
        inputs[place] = Wire::FALSE ^ (value == 1);
    }
    let wires = wires.map(gates.absorb(&netlist.gates, &inputs)).collect();
    (Cow::Owned(gates), wires)
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let assumed = &case.question.assumed;
    let gains = !case.is_narrowed || !assumed.is_empty();
    let Some(netlist) = case.source.forms.netlist.as_ref().filter(|_| gains) else {
        return Ok(None);
    };
    let fit = if super::modules::builds(case) { Fit::Possible } else { Fit::Best };
    Ok(offer(Engine::Diagram, fit, "each gate is one operation on BDDs", move |dd| {
        let ((gates, wires), variables) = (assuming(netlist, assumed), netlist.names.len());
        let roots = netlist.outputs.iter().zip(gates.compile(dd, &wires, case.order)?);
        let archive =
            Archive::named(dd, &Var::list(vec![2; variables]), case.source.names.get(dd)?.clone())?;
        let roots = roots.map(|((name, _), root)| (name.clone(), root.into()));
        archive.with_roots(roots).map(Answer::Built)
    }))
}
