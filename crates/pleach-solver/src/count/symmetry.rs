//! Values that every constraint of a model treats alike.

use std::cmp::Ordering;

use pleach_base::{Set, ones};
use pleach_core::Layered;

use crate::network::{Body, Network};

/// Classes of slots, such that any permutation within them, applied to all variables at once, maps
/// each constraint to itself. Domains need not be symmetric: they are permuted along.
pub(super) struct Symmetry {
    /// The slots of every constrained variable.
    pub(super) size: usize,
    /// Those of more than one slot.
    classes: Vec<u64>,
}

impl Symmetry {
    /// Proves it from the constraints, or gives `None` if no two slots are alike.
    pub(super) fn find(network: &Network) -> Option<Self> {
        let vars = network.constraints.iter().flat_map(|constraint| &constraint.vars);
        let mut sizes = vars.map(|&var| network.values[var as usize].bits());
        let size = sizes.next().filter(|&size| size <= 64)?;
        let (mut shapes, mut seen) = (Vec::new(), Set::default());
        for constraint in &network.constraints {
            match &constraint.body {
                Body::Distinct(alignment) if alignment.is_uniform() => {}
                Body::Diagram(shape) => {
                    if seen.insert(std::sync::Arc::as_ptr(shape)) {
                        shapes.push(shape);
                    }
                }
                _ => return None,
            }
        }
        if !sizes.all(|other| other == size) {
            return None;
        }
        // Exchanges with one member of a class generate every permutation of it.
        let mut classes = Vec::<u64>::new();
        for slot in 0..size {
            let is_alike = |class: &&mut u64| {
                let member = class.trailing_zeros();
                shapes.iter().all(|shape| is_symmetric_in(&shape.layered, member, slot))
            };
            match classes.iter_mut().find(is_alike) {
                Some(class) => *class |= 1 << slot,
                None => classes.push(1 << slot),
            }
        }
        classes.retain(|class| class.count_ones() > 1);
        (!classes.is_empty()).then_some(Self { size: size as usize, classes })
    }

    /// Fills `sources` with the slot that moves to each, so that each class is in `order`.
    #[inline]
    pub(super) fn sort(&self, sources: &mut [u8; 64], order: impl Fn(usize, usize) -> Ordering) {
        for (slot, source) in (0..).zip(&mut sources[..self.size]) {
            *source = slot;
        }
        let mut members = [0; 64];
        for &class in &self.classes {
            let members = &mut members[..class.count_ones() as usize];
            for (member, slot) in members.iter_mut().zip(ones(class)) {
                *member = slot as u8;
            }
            members.sort_unstable_by(|&a, &b| order(a.into(), b.into()));
            for (slot, source) in ones(class).zip(members) {
                sources[slot as usize] = *source;
            }
        }
    }
}

/// Whether exchanging two slots in every layer leaves the relation as it is.
fn is_symmetric_in(layered: &Layered, a: u32, b: u32) -> bool {
    let mut images = vec![None; layered.node_count()];
    images[0] = Some(0);
    layered.edges().iter().all(|edge| {
        let slot = if edge.value == a || edge.value == b { a + b - edge.value } else { edge.value };
        let image = images[edge.from as usize].and_then(|from| layered.child(from, slot));
        image.is_some_and(|image| *images[edge.to as usize].get_or_insert(image) == image)
    })
}
