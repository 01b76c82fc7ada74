//! The nodes of one set of states, level by level, and what is worked out on them.

use pleach_base::count::Count;
use pleach_base::{Buffer, Limits, Map};
use pleach_core::{BigUint, DiagramBuilder, Manager, Mdd, MddKind, NodeId, Result, Values, Var};

use crate::forest::{EMPTY, Edge, Forest, Node, TERMINAL};
use crate::relations::{Direction, END, Level, PieceId, Relations};

/// What an edge costs in a pass that looks its child up, or adds big numbers.
pub(crate) const EDGE_STEPS: usize = 4;

/// What an entry of a table takes, with its room to grow.
pub(crate) const ENTRY_BYTES: usize = 64;

pub(crate) struct Layers<'a> {
    /// It has the place of each node in its level.
    forest: &'a Forest,
    pub(crate) limits: &'a Limits,
    /// The first node of each level from the top, and then that of the terminal.
    levels: Vec<usize>,
    nodes: Buffer<Node>,
}

impl<'a> Layers<'a> {
    pub(crate) fn of(
        forest: &'a mut Forest,
        depth: usize,
        root: Node,
        limits: &'a Limits,
    ) -> Result<Self> {
        let (mut levels, mut nodes) = (vec![0], Buffer::new(limits.memory()));
        nodes.extend((root != EMPTY).then_some(root).into_iter())?;
        for level in 0..depth {
            let end = *levels.push_mut(nodes.len());
            for parent in levels[level]..end {
                limits.spend(EDGE_STEPS * forest.edges(nodes[parent]).len())?;
                for edge in 0..forest.edges(nodes[parent]).len() {
                    let child = forest.edges(nodes[parent])[edge].child;
                    if nodes.get(end + forest.place(child)) != Some(&child) {
                        forest.set_place(child, nodes.len() - end);
                        nodes.push(child)?;
                    }
                }
            }
        }
        Ok(Self { forest, limits, levels, nodes })
    }

    /// The edges of each node of a level.
    fn nodes(&self, level: usize) -> impl Iterator<Item = &[Edge]> {
        self.nodes[self.levels[level]..self.levels[level + 1]]
            .iter()
            .map(|&node| self.forest.edges(node))
    }

    /// A value for each node from the bottom up, by its level, its edges and a value for each place of the level below. Returns
    /// that of the root, unless the set is empty.
    fn fold<T>(
        &self,
        end: T,
        mut of_node: impl FnMut(usize, &[Edge], &[T]) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut below = vec![end];
        for level in (0..self.levels.len() - 1).rev() {
            below = self
                .nodes(level)
                .map(|edges| of_node(level, edges, &below))
                .collect::<Result<_>>()?;
        }
        Ok(below.pop())
    }

    /// The sum over the states of the product of a weight for each level's local state, where none stands for 1.
    pub(crate) fn count(&self, weights: &[Vec<Option<Count>>]) -> Result<BigUint> {
        let count = self.fold(Count::ONE, |level, edges, below| {
            let mut sum = Count::ZERO;
            for edge in edges {
                let child = &below[self.forest.place(edge.child)];
                match weights.get(level).and_then(|weights| weights[edge.value as usize].clone()) {
                    Some(mut product) => {
                        product *= child;
                        sum += &product;
                    }
                    None => sum += child,
                }
            }
            self.limits.spend(edges.len() * (EDGE_STEPS + sum.heap_bytes() / 32))?;
            Ok(sum)
        });
        Ok(count?.unwrap_or(Count::ZERO).into())
    }

    /// The ways to take one of the states, and a path of a piece that it allows.
    pub(crate) fn count_firings(
        &self,
        relations: &mut Relations,
        piece: PieceId,
    ) -> Result<BigUint> {
        // The ways to come to each node with each piece.
        let mut ways = Map::from_iter(self.nodes.first().map(|&root| ((root, piece), Count::ONE)));
        let mut charge = self.limits.memory().charge();
        for level in 0..self.levels.len() - 1 {
            let mut next = Map::<_, Count>::default();
            for (&(node, piece), count) in &ways {
                let edges = self.forest.edges(node);
                self.limits.spend(4 * EDGE_STEPS * edges.len())?;
                charge.set((ways.len() + next.len()) * (ENTRY_BYTES + count.heap_bytes()))?;
                for edge in edges {
                    let mut add =
                        |tail| *next.entry((edge.child, tail)).or_insert(Count::ZERO) += count;
                    if relations.level_of(piece) == level {
                        let [start, end] = relations.span(piece, edge.value, Direction::Still)?;
                        relations.arcs[start as usize..end as usize]
                            .iter()
                            .for_each(|arc| add(arc.tail));
                    } else {
                        add(piece);
                    }
                }
            }
            ways = next;
        }
        Ok(ways.remove(&(TERMINAL, END)).unwrap_or(Count::ZERO).into())
    }

    /// The greatest sum of a state's values.
    pub(crate) fn greatest_sum(&self, levels: &[Level]) -> Result<Option<i128>> {
        let sum =
            |level: &Level, state: u32| level.values(state).iter().copied().map(i128::from).sum();
        let sums = Vec::from_iter(levels.iter().map(|level| {
            Vec::<i128>::from_iter((0..level.len() as u32).map(|state| sum(level, state)))
        }));
        self.fold(0, |level, edges, below| {
            Ok(edges
                .iter()
                .map(|edge| sums[level][edge.value as usize] + below[self.forest.place(edge.child)])
                .max()
                .unwrap_or(0))
        })
    }

    /// The local states of a level that occur.
    pub(crate) fn local_states(
        &self,
        level: usize,
        count: usize,
    ) -> impl Iterator<Item = u32> + use<> {
        let mut occurs = vec![false; count];
        self.nodes(level).flatten().for_each(|edge| occurs[edge.value as usize] = true);
        (0..).zip(occurs).filter_map(|(state, occurs)| occurs.then_some(state))
    }

    /// The values that each variable has in some state, which ascend.
    pub(crate) fn values(&self, levels: &[Level]) -> Vec<Vec<i64>> {
        let mut all = vec![Vec::new(); levels.iter().map(|level| level.variables.len()).sum()];
        for (place, level) in levels.iter().enumerate() {
            for state in self.local_states(place, level.len()) {
                level
                    .variables
                    .iter()
                    .zip(level.values(state))
                    .for_each(|(&variable, &value)| all[variable].push(value));
            }
        }
        for values in &mut all {
            values.sort_unstable();
            values.dedup();
        }
        all
    }

    /// The diagram in a manager that has `vars` in the order of the levels, with these values.
    pub(crate) fn diagram(
        &self,
        levels: &[Level],
        dd: &Manager,
        vars: &[Var],
        values: &[Values],
    ) -> Result<Mdd> {
        let mut trie =
            Trie { builder: DiagramBuilder::new(dd), vars, values, single: Map::default() };
        let (mut charge, mut last_level) = (dd.limits().memory().charge(), 0);
        let root = self.fold(NodeId::TRUE, |place, edges, below| {
            let level = &levels[place];
            if std::mem::replace(&mut last_level, place) != place {
                trie.single = Map::default();
            }
            let mut rows = Vec::from_iter(
                edges
                    .iter()
                    .map(|edge| (level.values(edge.value), below[self.forest.place(edge.child)])),
            );
            rows.sort_unstable();
            dd.limits().spend(2 * EDGE_STEPS * rows.len() * level.variables.len())?;
            charge.set(trie.single.len() * ENTRY_BYTES)?;
            trie.node(&level.variables, 0, &rows)
        })?;
        trie.builder.finish(root.unwrap_or(NodeId::FALSE))
    }
}

/// Spreads a node over the variables of its level.
struct Trie<'a> {
    builder: DiagramBuilder<MddKind>,
    vars: &'a [Var],
    values: &'a [Values],
    /// The nodes of the present level that have one edge, of which there would otherwise be many copies.
    single: Map<(usize, (u32, NodeId)), NodeId>,
}

impl Trie<'_> {
    /// The node for the variables from `place` on. The rows ascend, and agree before that place.
    fn node(
        &mut self,
        variables: &[usize],
        place: usize,
        rows: &[(&[i64], NodeId)],
    ) -> Result<NodeId> {
        let Some(&variable) = variables.get(place) else { return Ok(rows[0].1) };
        let mut edges = Vec::new();
        for group in rows.chunk_by(|a, b| a.0[place] == b.0[place]) {
            if let Some(slot) = self.values[variable].slot(group[0].0[place]) {
                edges.push((slot, self.node(variables, place + 1, group)?));
            }
        }
        let ([edge], 2..) = (&edges[..], variables.len()) else {
            return self.builder.node(self.vars[variable], edges);
        };
        if let Some(&node) = self.single.get(&(variable, *edge)) {
            return Ok(node);
        }
        let node = self.builder.node(self.vars[variable], [*edge])?;
        self.single.insert((variable, *edge), node);
        Ok(node)
    }
}
