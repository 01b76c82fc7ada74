//! Building a spec's diagram, and sharing it between all constraints of its shape.

use std::sync::Arc;

use pleach_base::{Charge, hash_of};
use pleach_core::stepping::Build;
use pleach_core::{Error, Layered, LayeredEdge, MddKind, Result, Spec, Step};

use super::binding::{Bound, Capped};
use super::{Body, Methods, Model};
use crate::kernel::{Alignment, ShiftTable};

/// A diagram, which every constraint of its shape shares.
pub(crate) struct Shape {
    pub(crate) layered: Layered,
    pub(crate) shifts: Option<Arc<ShiftTable>>,
    _charge: Charge,
}

/// What came of building a spec's diagram.
pub(super) enum Built {
    /// The constraint, or `None` if it has no solution.
    Whole(Option<Body>),
    TooLarge,
}

impl Model {
    pub(super) fn compile<S: Spec + Send + 'static>(
        &mut self,
        bound: Bound<S>,
        methods: Methods,
    ) -> Result<Option<Body>> {
        if bound.start(&mut bound.root()) == Step::Reject {
            return Ok(None);
        }
        match self.build(&bound, methods.eager_steps) {
            // What does not fit in memory as a whole may still be searched.
            Err(Error::MemoryLimit { .. }) | Ok(Built::TooLarge) => {
                Ok(Some(Body::Lazy(Arc::new(bound), methods.lookahead)))
            }
            Ok(Built::Whole(body)) => Ok(body),
            Err(error) => Err(error),
        }
    }

    pub(super) fn build(&mut self, spec: &impl Spec, steps: usize) -> Result<Built> {
        let scratch = self.manager.sibling();
        scratch.add_vars(&spec.variables().iter().map(|var| var.size()).collect::<Vec<_>>())?;
        let capped = Capped::new(spec, steps);
        let mut build = Build::<_, MddKind>::new(&scratch, &capped)?;
        while !capped.was_cut() && build.step()? {}
        if capped.was_cut() {
            return Ok(Built::TooLarge);
        }
        let diagram = build.finish()?.within(&scratch.limits().budget());
        if diagram.is_empty() {
            return Ok(Built::Whole(None));
        }
        let max_edges = steps.min(scratch.limits().memory().available() / Layered::BYTES_PER_EDGE);
        Ok(match Layered::new(&diagram.snapshot()?, max_edges).ok() {
            Some(layered) if is_lattice(&layered) => {
                Built::Whole(Some(Body::Distinct(Alignment::same(layered.sizes().len()).into())))
            }
            Some(layered) => Built::Whole(Some(Body::Diagram(self.share(layered)?))),
            None => Built::TooLarge,
        })
    }

    fn share(&mut self, layered: Layered) -> Result<Arc<Shape>> {
        let hash = hash_of(&layered);
        if let Some(shape) = self.shapes.find(hash, |shape| shape.layered == layered) {
            return Ok(Arc::clone(shape));
        }
        let _charge =
            self.manager.limits().memory().reserve(3 * size_of_val(&layered.edges()[..]))?;
        let shifts = ShiftTable::new(&layered, self.methods.shifts).map(Arc::new);
        let shape = Arc::new(Shape { layered, shifts, _charge });
        self.shapes.insert_unique(hash, Arc::clone(&shape), |shape| hash_of(&shape.layered));
        Ok(shape)
    }
}

/// Whether this is all-different on up to 64 values: the lattice of subsets.
fn is_lattice(layered: &Layered) -> bool {
    let Some(&size) = layered.sizes().first() else { return false };
    let sink = layered.node_count() as u32 - 1;
    let mut used = vec![None; layered.node_count()];
    used[0] = Some(0u64);
    let has_every_free_value = |node: u32| {
        let (before, edges) = (used[node as usize].unwrap_or(0), layered.edges_from(node));
        let mut fits = |edge: &LayeredEdge| {
            let after = before | 1 << edge.value;
            after != before
                && (edge.to == sink || *used[edge.to as usize].get_or_insert(after) == after)
        };
        edges.len() as u32 + before.count_ones() == size && edges.iter().all(&mut fits)
    };
    size <= 64
        && layered.sizes().iter().all(|&other| other == size)
        && (0..sink).all(has_every_free_value)
}
