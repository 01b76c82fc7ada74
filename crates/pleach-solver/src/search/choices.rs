//! Choosing values by weights that the caller gives, from what the search has left.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::engine::Engine;
use crate::network::Role;
use crate::variable::IntVar;

/// The values that are left at one node of a search. A variable of another model has none.
#[derive(Clone, Copy)]
pub struct Choices<'a>(&'a Engine);

impl std::fmt::Debug for Choices<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Choices").finish_non_exhaustive()
    }
}

impl Choices<'_> {
    /// Whether a variable can still take a value.
    #[inline]
    pub fn has(&self, var: IntVar, value: i64) -> bool {
        self.0.network.find(var).is_some_and(|var| self.0.domains.contains(var, value))
    }

    /// Whether a variable has several values left.
    #[inline]
    pub fn is_open(&self, var: IntVar) -> bool {
        self.0.network.find(var).is_some_and(|var| self.0.domains.is_open(var))
    }
}

pub(crate) type ValueWeight = dyn Fn(Choices<'_>, IntVar, i64) -> f64 + Send;

/// A random slot of `var`, unless no value has any weight, or it is not shown or an interval.
pub(crate) fn draw_by_weight(
    engine: &Engine,
    var: u32,
    weight: &ValueWeight,
    rng: &mut Pcg64Mcg,
) -> Option<u32> {
    let Role::Shown(shown) = engine.network.roles[var as usize] else { return None };
    let slots = engine.network.values[var as usize].slots()?;
    let (mut total, mut drawn) = (0.0, None);
    for slot in engine.domains.slots(var) {
        let weight = weight(Choices(engine), shown, slots.value(slot));
        total += weight;
        if rng.random::<f64>() * total < weight {
            drawn = Some(slot);
        }
    }
    drawn
}
