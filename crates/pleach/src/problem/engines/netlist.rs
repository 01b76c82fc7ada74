//! The BDDs of a circuit's outputs.

use std::borrow::Cow;

use pleach_core::{Result, Var};
use pleach_formats::Archive;
use pleach_logic::netlist::{Gates, Wire};

use super::offer::{Answer, Case, Engine, Fit, Offer, offer};

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let assumed = &case.question.assumed;
    let gains = !case.is_narrowed || !assumed.is_empty();
    let Some(netlist) = case.source.forms.netlist.as_ref().filter(|_| gains) else {
        return Ok(None);
    };
    Ok(offer(Engine::Diagram, Fit::Best, "each gate is one operation on BDDs", move |dd| {
        let (mut gates, variables) = (Cow::Borrowed(&netlist.gates), netlist.names.len());
        let mut wires = Vec::from_iter(netlist.outputs.iter().map(|(_, output)| output.wire));
        if !assumed.is_empty() {
            let mut inputs = Vec::from_iter((0..variables).map(|number| gates.variable(number)));
            for &(place, value) in assumed {
                inputs[place] = Wire::FALSE ^ (value == 1);
            }
            gates = Cow::Owned(Gates::new(variables));
            wires = wires.into_iter().map(gates.to_mut().absorb(&netlist.gates, &inputs)).collect();
        }
        let roots = netlist.outputs.iter().zip(gates.compile(dd, &wires, case.order)?);
        let archive =
            Archive::named(dd, &Var::list(vec![2; variables]), case.source.names.get(dd)?.clone())?;
        let roots = roots.map(|((name, _), root)| (name.clone(), root.into()));
        archive.with_roots(roots).map(Answer::Built)
    }))
}
