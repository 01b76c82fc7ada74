//! Building a spec's diagram, and sharing it between all constraints of its shape.

use std::sync::Arc;

use hashbrown::HashTable;
use pleach_base::{Charge, TURN, hash_of};
use pleach_core::stepping::Build;
use pleach_core::{
    DiagramKind, Error, Layered, LayeredEdge, Manager, MddKind, Result, Spec, Step, Var,
};
use pleach_frontier::constraints::AllDifferent;

use super::Body;
use super::binding::{Binding, BoundSpec, Capped, Operand};
use crate::kernel::{Alignment, ShiftTable, Shifted};
use crate::learn::Way;
use crate::lists::has_repeats;
use crate::sweep::Strategy;

/// An all-different with a variable in several terms is a diagram up to this many edges and values. Its diagram
/// grows exponentially, so the attempt has to end early.
const MAX_EXACT_REPEATS: usize = 1 << 13;

/// Where the solver changes from one method to another. Tests move these to force each path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Methods {
    /// A spec that takes more steps, or has more edges, is expanded lazily.
    pub(crate) eager_steps: usize,
    /// The edges that a lazy constraint may look at in one call.
    pub(crate) lookahead: usize,
    /// Whether the shift kernel is used where it can be. By default its cost decides.
    pub(crate) shifts: Option<bool>,
    pub(crate) vectors: bool,
    /// A variable of more values than this is an interval, unless it was declared with slots.
    pub(crate) max_slots: u128,
    /// A rule whose diagram has more edges than this gets bounds reasoning.
    pub(crate) max_edges: f64,
    /// An inverse or a cardinality constraint is spelt out as sums up to this many pairs of an item and a value. That is 64
    /// items of a permutation, which is far past where anything but a narrow one can be counted.
    pub(crate) max_pairs: usize,
    /// The failures after which a solver's search goes on to learn.
    pub(crate) plain_failures: u64,
    /// Whether a learner gives variables of few values all their literals, and small constraints clauses.
    pub(crate) spells_out: bool,
    /// A way of searching that a learner takes first, and for long.
    pub(crate) forced_way: Option<Way>,
    /// The steps that the local search and the roaming learner get before their shares count. As a rule they start late.
    pub(crate) local_head_start: f64,
    pub(crate) roaming_head_start: f64,
    /// Whether sweeps race a count or a compilation, and the one that goes before all else.
    pub(crate) sweeps: bool,
    pub(crate) forced_sweep: Option<Strategy>,
    /// A count is also swept by binary digits if a variable has more values than this. With fewer, the partial sums are few enough.
    pub(crate) digits_from: i64,
    /// The steps that the counter of clauses must have earned before it starts. Making its clauses costs about so many.
    pub(crate) clause_delay: f64,
    /// The steps that a method of the portfolio must have taken before more threads join in.
    pub(crate) solo_steps: u64,
    /// The steps that the portfolio's diagram gets before any other method has a turn.
    pub(crate) diagram_head_start: f64,
    /// The same for its beams.
    pub(crate) beams_head_start: f64,
    /// Called before and after each turn of the portfolio, on its thread, with the work of its method.
    #[cfg(test)]
    pub(crate) watch_turn: fn(crate::SearchStats),
}

impl Default for Methods {
    fn default() -> Self {
        Self {
            eager_steps: 1 << 21,
            lookahead: 256,
            shifts: None,
            vectors: true,
            max_slots: 4096,
            max_edges: 200_000.0,
            max_pairs: 4096,
            plain_failures: 2000,
            spells_out: true,
            forced_way: None,
            local_head_start: -1e7,
            roaming_head_start: -4e7,
            sweeps: true,
            forced_sweep: None,
            digits_from: 1 << 10,
            clause_delay: 40_000_000.0,
            solo_steps: TURN,
            diagram_head_start: 0.0,
            beams_head_start: 0.0,
            #[cfg(test)]
            watch_turn: drop,
        }
    }
}

/// A diagram, which every constraint of its shape shares.
pub(crate) struct Shape {
    pub(crate) layered: Layered,
    pub(crate) shifts: Option<Arc<ShiftTable>>,
    _charge: Charge,
}

/// What came of building a spec's diagram.
enum Built {
    /// The constraint, or `None` if it has no solution.
    Whole(Option<Body>),
    TooLarge,
}

/// Makes the bodies of constraints. A body of `None` has no solution.
pub(crate) struct Shaper<'a> {
    pub(crate) manager: &'a Manager,
    pub(crate) methods: Methods,
    pub(crate) shapes: &'a mut HashTable<Arc<Shape>>,
    pub(crate) charge: &'a mut Charge,
}

impl Shaper<'_> {
    pub(crate) fn spec(
        &mut self,
        spec: BoundSpec<impl Spec + Send + 'static>,
    ) -> Result<Option<Body>> {
        if spec.start(&mut spec.root()) == Step::Reject {
            return Ok(None);
        }
        match self.build(&spec, self.methods.eager_steps) {
            // What does not fit in memory as a whole may still be searched.
            Err(Error::MemoryLimit { .. }) | Ok(Built::TooLarge) => {
                Ok(Some(Body::Lazy { spec: Arc::new(spec), lookahead: self.methods.lookahead }))
            }
            Ok(Built::Whole(body)) => Ok(body),
            Err(error) => Err(error),
        }
    }

    /// The variables and the body of an all-different.
    pub(crate) fn all_different(
        &mut self,
        terms: &[Shifted<'_>],
    ) -> Result<(Vec<u32>, Option<Body>)> {
        let vars: Vec<u32> = terms.iter().map(|term| term.var).collect();
        if has_repeats(&Vec::from_iter(terms.iter().map(|term| (term.var, term.offset)))) {
            return Ok((vars, None));
        }
        // The kernels take the terms as independent, so a small diagram propagates repeats better.
        let least = terms.iter().map(|term| term.hull().least).min().unwrap_or(0);
        let size = |term: &Shifted<'_>| term.hull().most - least + 1;
        if has_repeats(&vars) && terms.iter().all(|term| size(term) <= MAX_EXACT_REPEATS as i128) {
            let spec = AllDifferent::new(&Var::list(terms.iter().map(|term| size(term) as u32)));
            let moved = terms.iter().map(|term| Shifted { offset: term.offset - least, ..*term });
            let (binding, vars) = Binding::new(moved.map(Operand::Shifted));
            let spec = BoundSpec::new(spec, binding);
            if let Built::Whole(body) = self.build(&spec, MAX_EXACT_REPEATS)? {
                return Ok((vars, body));
            }
        }
        Ok((vars, Some(Body::Distinct(Alignment::new(terms, self.charge)?.into()))))
    }

    fn build(&mut self, spec: &impl Spec, steps: usize) -> Result<Built> {
        let scratch = self.manager.sibling();
        scratch.add_vars(&spec.variables().iter().map(|var| var.size()).collect::<Vec<_>>())?;
        let capped = Capped::new(spec, steps);
        let mut build = Build::new(&scratch, &capped, DiagramKind::Mdd)?;
        while !capped.is_exceeded() && build.step()? {}
        if capped.is_exceeded() {
            return Ok(Built::TooLarge);
        }
        let diagram = build.finish()?.into_kind::<MddKind>().within(&scratch.limits().budget());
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
        let _charge = self.manager.limits().memory().reserve(3 * size_of_val(layered.edges()))?;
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
