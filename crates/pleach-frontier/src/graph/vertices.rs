//! Families with a variable for each vertex: sets of vertices, and colourings.

use pleach_core::{
    AnyDiagram, BigUint, DiagramKind, Fill, Kind, Manager, Result, Spec, Step, Var, Words, require,
};

use super::frontier::Pool;
use super::subgraphs::by_place;
use super::{CompiledGraph, Graph};
use crate::adjacency::neighbours;
use crate::order::{Order, places_in};

/// A family with a variable for each vertex. The direction of an arc plays no part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VertexFamily {
    /// The sets that have both ends of no edge, and so no vertex with a loop.
    IndependentSets,
    /// The sets that have an end of every edge.
    VertexCovers,
    /// The sets that have each vertex or a neighbour of it.
    DominatingSets,
    /// The sets in which an edge joins every two vertices.
    Cliques,
    /// The ways to give each vertex one of so many colours, with no edge between two that are alike.
    Colourings(u32),
}

/// What one vertex does to the slots of a state.
#[derive(Clone, Default)]
struct Turn {
    /// The slots that it writes to, those that it reads, and those that are free after it.
    writes: Vec<usize>,
    reads: Vec<usize>,
    frees: Vec<usize>,
    has_loop: bool,
}

/// A slot is a bit for a vertex that some chosen one is next to, or a word for a vertex's colour plus one. For cliques, a
/// state is the list of the positions that may still be chosen.
struct VertexSpec {
    family: VertexFamily,
    vars: Vec<Var>,
    turns: Vec<Turn>,
    words: usize,
    /// Whether colours are named by their first slots, which keeps only the number of solutions.
    renames: bool,
}

/// The state of a clique that has no vertex yet.
const ANY_VERTEX: u64 = u64::MAX;

impl VertexSpec {
    fn new(graph: &Graph, family: VertexFamily, order: &[usize], vars: Vec<Var>) -> Self {
        let positions = places_in(order.len(), order.iter().copied());
        let edges = graph.edges.iter().map(|&(a, b)| (positions[a], positions[b]));
        let mut turns = vec![Turn::default(); order.len()];
        // For each vertex: the positions that write to its slot, and those that read it.
        let mut lives = Vec::new();
        for (this, mut around) in neighbours(order.len(), edges).into_iter().enumerate() {
            around.sort_unstable();
            around.dedup();
            turns[this].has_loop = around.contains(&this);
            around.retain(|&other| other != this);
            let (earlier, later) = around.split_at(around.partition_point(|&other| other < this));
            let last = *later.last().unwrap_or(&this);
            match family {
                VertexFamily::Cliques => turns[this].writes = later.to_vec(),
                VertexFamily::Colourings(_) => lives.push((vec![this], later.to_vec())),
                VertexFamily::DominatingSets => {
                    lives.push(([earlier, &[this], later].concat(), vec![last]))
                }
                _ => lives.push((earlier.to_vec(), vec![this])),
            }
        }
        lives.retain(|(writers, readers)| !writers.is_empty() && !readers.is_empty());
        lives.sort_by_key(|(writers, _)| writers[0]);
        let (mut pool, mut freed) = (Pool::default(), 0);
        for (writers, readers) in lives {
            for &slot in turns[freed..writers[0]].iter().flat_map(|turn| &turn.frees) {
                pool.give_back(slot);
            }
            freed = writers[0];
            let slot = pool.take();
            turns[readers[readers.len() - 1]].frees.push(slot);
            for position in writers {
                turns[position].writes.push(slot);
            }
            for position in readers {
                turns[position].reads.push(slot);
            }
        }
        let slots_per_word = if matches!(family, VertexFamily::Colourings(_)) { 1 } else { 64 };
        Self { family, vars, turns, words: pool.used.div_ceil(slots_per_word), renames: false }
    }

    fn mark(&self, turn: &Turn, bits: &mut [u64], is_in: bool) -> bool {
        for &slot in turn.writes.iter().filter(|_| is_in) {
            bits[slot / 64] |= 1 << (slot % 64);
        }
        let is_marked = |&slot: &usize| bits[slot / 64] >> (slot % 64) & 1 == 1;
        let holds = match self.family {
            VertexFamily::DominatingSets => turn.reads.iter().all(is_marked),
            _ => !is_in || !(turn.has_loop || turn.reads.iter().any(is_marked)),
        };
        for &slot in &turn.frees {
            bits[slot / 64] &= !(1 << (slot % 64));
        }
        holds
    }

    fn colour(&self, turn: &Turn, colours: &mut [u64], colour: u64) -> bool {
        let holds = !turn.has_loop && turn.reads.iter().all(|&slot| colours[slot] != colour);
        for &slot in &turn.frees {
            colours[slot] = 0;
        }
        for &slot in &turn.writes {
            colours[slot] = colour;
        }
        let mut named = 0;
        for slot in (0..colours.len()).filter(|_| self.renames) {
            let old = colours[slot];
            if old > named {
                named += 1;
                for name in colours[slot..].iter_mut().filter(|name| [old, named].contains(name)) {
                    *name = old + named - *name;
                }
            }
        }
        holds
    }

    fn grow_clique(turn: &Turn, left: &mut Vec<u64>, is_in: bool) -> Step {
        match (left[0] == ANY_VERTEX, is_in) {
            (true, false) => return Step::Next,
            (true, true) => *left = turn.writes.iter().map(|&position| position as u64).collect(),
            (false, true) => left.retain(|&at| turn.writes.binary_search(&(at as usize)).is_ok()),
            (false, false) => drop(left.remove(0)),
        }
        let Some(&to) = left.first() else { return Step::Accept(Fill::Zero) };
        Step::Skip { to: to as usize, fill: Fill::Zero }
    }
}

impl Spec for VertexSpec {
    type State = Words;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Words {
        let is_clique = self.family == VertexFamily::Cliques;
        Words::from(if is_clique { vec![ANY_VERTEX] } else { vec![0; self.words] })
    }

    fn child(&self, position: usize, state: &mut Words, value: u32) -> Step {
        let turn = &self.turns[position];
        Step::next_if(match self.family {
            VertexFamily::Cliques => return Self::grow_clique(turn, state, value == 1),
            VertexFamily::Colourings(_) => self.colour(turn, state, u64::from(value) + 1),
            // What a cover leaves out is an independent set.
            VertexFamily::VertexCovers => self.mark(turn, state, value == 0),
            _ => self.mark(turn, state, value == 1),
        })
    }

    fn same_until(&self, _: usize, state: &Words, value: u32) -> u32 {
        let is_unused = self.renames && state.iter().all(|&colour| colour <= value.into());
        if is_unused { u32::MAX } else { value + 1 }
    }
}

impl VertexFamily {
    pub(super) fn size(self) -> Result<u32> {
        require!(self != Self::Colourings(0), "a colouring needs at least one colour");
        Ok(if let Self::Colourings(colours) = self { colours } else { 2 })
    }
}

impl Graph {
    /// The vertices as the edges of a narrow order meet them, and then those with no edge.
    fn vertex_order(
        &self,
        dd: &Manager,
        family: VertexFamily,
        order: Order,
        is_hasty: bool,
    ) -> Result<Vec<usize>> {
        let mut all = Vec::from_iter(0..self.vertices);
        if order == Order::Auto && family == VertexFamily::Cliques {
            // A state has the later neighbours of one vertex, so those with many come last.
            all.sort_by_cached_key(|&vertex| self.edges_at(vertex).len());
        } else if order == Order::Auto {
            let mut firsts = vec![usize::MAX; self.vertices];
            for (turn, edge) in
                self.narrow_order(dd.limits(), is_hasty)?.into_iter().enumerate().rev()
            {
                let (a, b) = self.edges[edge];
                (firsts[a], firsts[b]) = (turn, turn);
            }
            all.sort_by_key(|&vertex| firsts[vertex]);
        }
        Ok(all)
    }

    /// The number of solutions of `family`, without building their diagram.
    pub fn count_vertices(
        &self,
        manager: &Manager,
        family: VertexFamily,
        order: Order,
    ) -> Result<BigUint> {
        let _charge = self.charge(manager.limits())?;
        let vars = Var::list(vec![family.size()?; self.vertices]);
        let mut spec =
            VertexSpec::new(self, family, &self.vertex_order(manager, family, order, false)?, vars);
        spec.renames = matches!(family, VertexFamily::Colourings(_));
        manager.count(&spec)
    }

    /// `family` as a spec for a search, and the variable that it has declared for each vertex.
    #[doc(hidden)]
    pub fn vertex_search_spec(
        &self,
        manager: &Manager,
        family: VertexFamily,
    ) -> Result<(impl Spec + use<>, Vec<Var>)> {
        let (_charge, order) = (
            self.charge(manager.limits())?,
            self.vertex_order(manager, family, Order::Auto, true)?,
        );
        let vars = manager.add_vars(&vec![family.size()?; self.vertices])?;
        let variables = by_place(&order, &vars);
        Ok((VertexSpec::new(self, family, &order, vars), variables))
    }

    /// Like [`compile`](Self::compile), with a variable for each vertex. Over two colours need an MDD.
    pub fn compile_vertices<K: Kind>(
        &self,
        manager: &Manager,
        family: VertexFamily,
        order: Order,
    ) -> Result<CompiledGraph<K>> {
        let (diagram, variables) = self.compile_vertices_as(K::VALUE, manager, family, order)?;
        Ok(CompiledGraph { diagram: diagram.into_kind(), variables })
    }

    /// The same for a kind that is known only at run time.
    #[doc(hidden)]
    pub fn compile_vertices_as(
        &self,
        kind: DiagramKind,
        manager: &Manager,
        family: VertexFamily,
        order: Order,
    ) -> Result<(AnyDiagram, Vec<Var>)> {
        let (_charge, order) =
            (self.charge(manager.limits())?, self.vertex_order(manager, family, order, false)?);
        let vars = manager.add_vars(&vec![family.size()?; self.vertices])?;
        let variables = by_place(&order, &vars);
        let spec = VertexSpec::new(self, family, &order, vars);
        Ok((AnyDiagram::build(manager, &spec, kind)?, variables))
    }
}
