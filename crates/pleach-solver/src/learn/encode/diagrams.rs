//! The constraints that stay diagrams or specs. They are lowered as for the plain search.

use pleach_base::Ranges;
use pleach_core::Result;

use super::Encoder;
use crate::engine::Engine;
use crate::learn::propagators::Diagrams;
use crate::learn::store::Effect;
use crate::lists::sorted_set;
use crate::lower::{Lowering, MAX_SHOWN_VALUES};
use crate::network::{Body, Constraint, Methods};
use crate::presolve::{Arrangement, Presolved};

impl Encoder<'_> {
    /// Posts the constraints that `presolved` has left, and those that were built. Returns false if one has a
    /// variable of too many values.
    pub(super) fn post_diagrams(&mut self, presolved: Presolved<'_>) -> Result<bool> {
        let (model, statement) = (self.model, presolved.statement);
        if presolved.constraints.is_empty() && statement.restated.iter().all(Option::is_some) {
            return Ok(true);
        }
        let built = statement.built.iter().flat_map(|built| &built.vars).map(|&var| var as usize);
        let stated = presolved.constraints.iter().flat_map(|stated| &stated.args).copied();
        let roots = sorted_set(built.chain(stated).collect());
        let arrangement = Arrangement::of(roots, presolved.domains.len());
        let methods = Methods { max_slots: MAX_SHOWN_VALUES, ..model.methods };
        let lowering =
            Lowering::new(presolved, &arrangement, MAX_SHOWN_VALUES, &model.manager, methods)?;
        let mut network = lowering.finish(model.id.0, &[]);
        let mut restated = statement.restated.iter();
        network.constraints.retain(|_| restated.next().is_none_or(Option::is_none));

        let mut literals = vec![Vec::new(); arrangement.roots.len()];
        for Constraint { vars, body } in &network.constraints {
            for &var in vars {
                self.check_limits()?;
                let (root, of_slots) =
                    (arrangement.roots[var as usize], &mut literals[var as usize]);
                match network.values[var as usize].slots() {
                    _ if matches!(body, Body::Bounds(_)) => return Ok(false),
                    Some(_) if !of_slots.is_empty() => {}
                    Some(slots) if u128::from(slots.len()) <= MAX_SHOWN_VALUES => {
                        of_slots.extend(slots.values().map(|value| self.equal(root, value.into())));
                    }
                    _ => return Ok(false),
                }
            }
        }
        network.constraints.retain(|Constraint { vars, body }| {
            let Body::Distinct(alignment) = body else { return true };
            let cells = Vec::from_iter(vars.iter().map(|&var| &literals[var as usize][..]));
            self.post_takers(alignment.takers(&cells), vars.len(), &Ranges::default());
            false
        });
        if network.is_refuted {
            self.add_clause([]);
            return Ok(true);
        }
        let engine = Engine::new(network.into(), &model.manager, methods)?;
        let diagrams = Diagrams::new(engine, literals);
        for (slot, literal) in diagrams.slots() {
            self.theory.store.literals.add_effect(!literal, Effect::Removes(slot));
        }
        self.theory.diagrams = Some(diagrams);
        Ok(true)
    }
}
