//! All solutions within a gap of the optimum, as a diagram.

use std::sync::Arc;

use pleach_base::{Limits, Team};
use pleach_core::{BigUint, Fill, Manager, Mdd, Query, Result, Spec, Step, Values, Var};

use crate::costs::{LARGEST, WORST};
use crate::layers::{Edge, Layers, NO_MOVE};
use crate::program::Program;
use crate::search::Solution;

/// The name of the value for no move.
const NO_MOVE_NAME: &str = "none";

/// The paths that keep to the limit, with a variable for the move at each depth.
struct Paths<'a, M> {
    layers: &'a Layers<M>,
    vars: Vec<Var>,
}

impl<M: Copy + Sync> Paths<'_, M> {
    fn first_edge_from(&self, node: u32, value: u32) -> Option<&Edge> {
        let edges = self.layers.edges_of(node);
        edges.get(edges.partition_point(|edge| edge.value < value))
    }

    /// The solution that has these values of the diagram.
    fn priced(&self, values: Vec<u32>) -> Solution<M> {
        let mut state = self.root();
        for &value in &values {
            if self.child(0, &mut state, value) != Step::Next {
                break;
            }
        }
        self.layers.solution(
            self.layers.costs.then(state.1, self.layers.finish(state.0)),
            values.into_iter(),
        )
    }
}

impl<M: Copy + Sync> Spec for Paths<'_, M> {
    /// A node, and the cost so far.
    type State = (u32, i64);

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> (u32, i64) {
        (0, self.layers.costs.nothing())
    }

    fn child(&self, _: usize, (node, spent): &mut (u32, i64), value: u32) -> Step {
        let (layers, costs) = (self.layers, self.layers.costs);
        if value == NO_MOVE && costs.then(*spent, layers.finish(*node)) <= layers.limit {
            return Step::Accept(Fill::Zero);
        }
        let Some(edge) = self.first_edge_from(*node, value).filter(|edge| edge.value == value)
        else {
            return Step::Reject;
        };
        (*node, *spent) = (edge.to, costs.join(*spent, edge.cost));
        Step::next_if(costs.then(*spent, layers.rest(*node)) <= layers.limit)
    }

    fn same_until(&self, _: usize, (node, _): &(u32, i64), value: u32) -> u32 {
        let next = self.first_edge_from(*node, value).map_or(u32::MAX, |edge| edge.value);
        if value == NO_MOVE { 1 } else { next.max(value + 1) }
    }
}

/// All solutions of a program that are within a gap of its optimum. See [`Search::within`](crate::Search::within).
pub struct Near<M> {
    layers: Arc<Layers<M>>,
    diagram: Mdd,
    query: Query,
}

impl<M> std::fmt::Debug for Near<M> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Near").field(&self.diagram).finish()
    }
}

/// The solutions within `gap` of `optimum`, which is `WORST` if there are none.
pub(crate) fn near<P: Program>(
    program: &P,
    optimum: i64,
    gap: u64,
    limits: &Limits,
) -> Result<Near<P::Move>> {
    let (limit, width) = if optimum == WORST {
        (-LARGEST, 0)
    } else {
        (optimum.saturating_add_unsigned(gap).min(LARGEST), usize::MAX)
    };
    let layers = Layers::new(program, limit, width, limits)?;
    // A manager of its own, as the time limit of the search is not that of later questions.
    let dd = Manager::builder()
        .threads(Team::of(limits).size())
        .memory_limit(limits.memory().available())
        .build();
    let names = layers.moves.iter().map(|&step| program.name_of(step));
    let names = std::iter::once(NO_MOVE_NAME.to_owned()).chain(names);
    let values = Values::of_names(pleach_names::distinct(names.collect()));
    let vars = (1..=layers.depths_needed(limits)?)
        .map(|depth| dd.add_var_with(&format!("step[{depth}]"), values.clone()));
    let paths = Paths { layers: &layers, vars: vars.collect::<Result<_>>()? };
    let diagram = limits.budget().scope(|| Mdd::build(&dd, &paths))?;
    Ok(Near { layers: layers.into(), query: diagram.query()?, diagram })
}

impl<M: Copy + Sync> Near<M> {
    /// The cost of an optimum, unless there is no solution.
    pub fn optimum(&self) -> Option<i64> {
        (!self.diagram.is_empty()).then(|| self.layers.costs.signed(self.layers.rest(0)))
    }

    /// How many they are.
    pub fn count(&self) -> Result<BigUint> {
        self.query.count()
    }

    /// Their diagram, for marginals, conditions and every other question. Its variables `step[1]`, `step[2]` and so on are the
    /// moves in turn. The value 0 is no move, and the value `i + 1` is the move at `i` of [`moves`](Self::moves).
    pub fn diagram(&self) -> &Mdd {
        &self.diagram
    }

    /// The moves that the diagram's values stand for.
    pub fn moves(&self) -> &[M] {
        &self.layers.moves
    }

    fn priced<I: Iterator<Item = Vec<u32>>>(
        &self,
        rows: I,
    ) -> impl Iterator<Item = Solution<M>> + use<M, I> {
        let layers = Arc::clone(&self.layers);
        rows.map(move |values| Paths { layers: &layers, vars: Vec::new() }.priced(values))
    }

    /// Each of them, in no order of cost.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<M>> + use<M> {
        self.priced(self.query.solutions())
    }

    /// Solutions without end, each drawn independently and exactly uniformly, or none if there is none.
    pub fn samples(&self, seed: u64) -> Result<impl Iterator<Item = Solution<M>> + use<M>> {
        Ok(self.priced(self.query.samples(seed)?))
    }
}
