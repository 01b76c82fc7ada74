//! The dynamic program: each vertex in turn has the tables that mention it joined, and is then forgotten.

use std::cmp::Reverse;
use std::collections::VecDeque;

use pleach_base::Map;
use pleach_core::{Charge, Limits, Result};

use super::Algebra;
use crate::graph::Graph;
use crate::order::places_in;

/// The most vertices of a bag. A byte for each then fits a word.
pub(super) const SLOTS: usize = 8;

/// What it costs to set up a join, and to try a pair of states, as measured on random trees and partial 3-trees.
const JOIN_STEPS: usize = 150;
const PAIR_STEPS: usize = 8;

/// What a partial solution shows of itself at the vertices of a table, each of which has a slot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// What the rule says of each vertex. It is 0 in a slot that is not in use.
    pub(super) cells: [u8; SLOTS],
    /// The first slot of each vertex's component.
    pub(super) components: [u8; SLOTS],
    /// A bit for each slot.
    pub(super) marks: u8,
    /// Whether a component has been completed, of which a solution has only one.
    pub(super) is_closed: bool,
}

impl State {
    pub(super) const EMPTY: Self = Self {
        cells: [0; SLOTS],
        components: [0, 1, 2, 3, 4, 5, 6, 7],
        marks: 0,
        is_closed: false,
    };

    pub(super) fn is_marked(&self, slot: usize) -> bool {
        self.marks >> slot & 1 == 1
    }

    /// The same with its first vertices in these slots, which ascend, and without any others.
    fn moved(self, slots: impl Iterator<Item = usize>) -> Self {
        let (mut moved, mut places) =
            (Self { is_closed: self.is_closed, ..Self::EMPTY }, [0; SLOTS]);
        for (old, new) in slots.enumerate() {
            places[old] = new as u8;
            moved.cells[new] = self.cells[old];
            moved.components[new] = places[usize::from(self.components[old])];
            moved.marks |= u8::from(self.is_marked(old)) << new;
        }
        moved
    }
}

/// A state of a single vertex or edge, and the value that it gives the variable of that, if there is one.
pub(super) type Choice = (State, Option<u32>);

/// What the states of a family mean.
pub(super) trait BagRule {
    /// Whether two states fit together only if they have the same cells at the vertices that they share.
    fn needs_equal_cells(&self) -> bool;

    /// The choices of a vertex in slot 0.
    fn of_vertex(&self, vertex: usize) -> Vec<Choice>;

    /// Those of an edge whose ends have these slots.
    fn of_edge(&self, edge: usize, slots: [usize; 2]) -> Vec<Choice>;

    /// The state of two partial solutions together, unless they clash. `scope` has the vertex of each slot.
    fn join(&self, scope: &[usize], a: State, b: State) -> Option<State>;

    /// The state once the last vertex of `scope` has all its edges, unless no solution has that.
    fn forget(&self, scope: &[usize], state: State) -> Option<State>;

    /// Whether a solution has completed a component once all vertices are forgotten.
    fn ends_closed(&self) -> bool;
}

/// A value for each state of some vertices.
struct Table<V> {
    /// The vertex that is forgotten first comes last.
    scope: Vec<usize>,
    rows: Vec<(State, V)>,
    bytes: usize,
}

pub(super) struct Program<'a, A> {
    rule: &'a dyn BagRule,
    algebra: &'a mut A,
    /// The place of each vertex in the order.
    turns: Vec<usize>,
    limits: &'a Limits,
    charge: Charge,
    /// The place of each state in the table that is being made.
    places: Map<State, usize>,
}

impl<'a, A: Algebra> Program<'a, A> {
    fn table(
        &mut self,
        scope: Vec<usize>,
        rows: Vec<(State, A::Value)>,
    ) -> Result<Table<A::Value>> {
        let digits: usize = rows.iter().map(|row| A::heap_bytes(&row.1)).sum();
        let bytes = 2 * size_of::<Table<A::Value>>() + size_of_val(&rows[..]) + digits;
        self.charge.add(bytes)?;
        self.limits.spend(digits / 8)?;
        Ok(Table { scope, rows, bytes })
    }

    /// The table of the vertex or the edge at `place`.
    fn leaf(
        &mut self,
        scope: Vec<usize>,
        place: usize,
        choices: Vec<Choice>,
    ) -> Result<Table<A::Value>> {
        let row = |(state, value): Choice| {
            Some((state, self.algebra.leaf(value.map(|value| (place, value)))?))
        };
        let rows = choices.into_iter().filter_map(row).collect();
        self.table(scope, rows)
    }

    fn scope(&self, mut vertices: Vec<usize>) -> Vec<usize> {
        vertices.sort_unstable_by_key(|&vertex| Reverse(self.turns[vertex]));
        vertices.dedup();
        vertices
    }

    /// The table of two together, without its last vertex if that is to be forgotten.
    fn join(&mut self, tables: [Table<A::Value>; 2], forgets: bool) -> Result<Table<A::Value>> {
        let [a, b] = &tables;
        let mut scope = self.scope([&a.scope[..], &b.scope].concat());
        let slots = 0..scope.len();
        let is_shared = |&slot: &usize| tables.iter().all(|own| own.scope.contains(&scope[slot]));
        let compared = slots.clone().filter(is_shared).filter(|_| self.rule.needs_equal_cells());
        let mask: u64 = compared.map(|slot| 0xff << (8 * slot)).sum();
        let [of_a, mut of_b] = [a, b].map(|table| {
            let own = Vec::from_iter(slots.clone().filter(|&at| table.scope.contains(&scope[at])));
            let states = table.rows.iter().map(|row| row.0.moved(own.iter().copied()));
            Vec::from_iter(states.zip(0usize..))
        });
        let key = |state: &State| u64::from_le_bytes(state.cells) & mask;
        of_b.sort_by_key(|(state, _)| key(state));

        // For each pair that fits: the place of its state, and its two rows.
        let (mut states, mut pairs, mut charge) =
            (Vec::new(), Vec::new(), self.limits.memory().charge());
        self.places.clear();
        self.limits.spend(JOIN_STEPS)?;
        for (first, row) in of_a {
            let alike = &of_b[of_b.partition_point(|other| key(&other.0) < key(&first))..];
            let alike = &alike[..alike.partition_point(|other| key(&other.0) == key(&first))];
            self.limits.spend(PAIR_STEPS * alike.len())?;
            for &(second, other_row) in alike {
                let mut joined = self.rule.join(&scope, first, second);
                if forgets {
                    let state = joined.and_then(|state| self.rule.forget(&scope, state));
                    joined = state.map(|state| state.moved(0..scope.len() - 1));
                }
                let Some(state) = joined else { continue };
                let place = *self.places.entry(state).or_insert(states.len());
                states.extend((place == states.len()).then_some(state));
                pairs.push((place, row, other_row));
            }
            charge.set(pairs.capacity() * size_of::<[usize; 3]>())?;
        }
        pairs.sort_unstable();
        let mut rows = Vec::with_capacity(states.len());
        for (state, pairs) in states.into_iter().zip(pairs.chunk_by(|a, b| a.0 == b.0)) {
            self.limits.spend(PAIR_STEPS * pairs.len())?;
            let terms = pairs.iter().map(|&(_, row, other)| [&a.rows[row].1, &b.rows[other].1]);
            rows.push((state, self.algebra.sum_of_products(terms)?));
        }
        self.charge.set(self.charge.bytes() - a.bytes - b.bytes)?;
        scope.truncate(scope.len() - usize::from(forgets));
        self.table(scope, rows)
    }

    /// Joins any number of tables. Those with the same vertices are joined in rounds, so that the factors of each product are
    /// about equally long, and the largest scopes come last.
    fn join_all(
        &mut self,
        mut all: Vec<Table<A::Value>>,
        forgets: bool,
    ) -> Result<Table<A::Value>> {
        while all.len() < 2 {
            all.push(self.leaf(Vec::new(), 0, vec![(State::EMPTY, None)])?);
        }
        all.sort_by(|a, b| (b.scope.len(), &b.scope).cmp(&(a.scope.len(), &a.scope)));
        let (mut left, mut so_far, mut alike) = (all.len(), None, VecDeque::new());
        let mut join = |pair| {
            left -= 1;
            self.join(pair, forgets && left == 1)
        };
        while let Some(table) = all.pop() {
            let is_last_alike = all.last().is_none_or(|next| next.scope != table.scope);
            alike.push_back(table);
            while is_last_alike && let Some(first) = alike.pop_front() {
                match (alike.pop_front(), so_far.take()) {
                    (Some(second), earlier) => {
                        alike.push_back(join([first, second])?);
                        so_far = earlier;
                    }
                    (None, Some(earlier)) => so_far = Some(join([earlier, first])?),
                    (None, None) => so_far = Some(first),
                }
            }
        }
        Ok(so_far.expect("there are tables"))
    }

    /// The value of all solutions, unless there is none. The vertices are forgotten in `order`.
    pub(super) fn run(
        graph: &Graph,
        order: &[usize],
        rule: &'a dyn BagRule,
        algebra: &'a mut A,
        limits: &'a Limits,
    ) -> Result<Option<A::Value>> {
        let (turns, charge) =
            (places_in(order.len(), order.iter().copied()), limits.memory().charge());
        let mut this = Self { rule, algebra, turns, limits, charge, places: Map::default() };
        // For each turn, the tables whose last vertex is forgotten then. Those with no vertex come after all.
        let mut buckets = Vec::from_iter((0..=order.len()).map(|_| Vec::new()));
        for (turn, &vertex) in order.iter().enumerate() {
            limits.report("joining", turn, order.len());
            let mut tables = std::mem::take(&mut buckets[turn]);
            tables.push(this.leaf(vec![vertex], vertex, rule.of_vertex(vertex))?);
            for edge in graph.edges_at(vertex) {
                let (a, b) = graph.edges[edge];
                if this.turns[a].min(this.turns[b]) == turn {
                    let scope = this.scope(vec![a, b]);
                    let slots = [a, b].map(|end| usize::from(end != scope[0]));
                    tables.push(this.leaf(scope, edge, rule.of_edge(edge, slots))?);
                }
            }
            let table = this.join_all(tables, true)?;
            if table.rows.is_empty() {
                return Ok(None);
            }
            buckets[table.scope.last().map_or(order.len(), |&next| this.turns[next])].push(table);
        }
        let rows = this.join_all(buckets.swap_remove(order.len()), false)?.rows;
        Ok(rows.into_iter().find(|row| row.0.is_closed == rule.ends_closed()).map(|row| row.1))
    }
}
