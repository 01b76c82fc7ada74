//! Every path of a program up to some cost, as a graph. It is built depth by depth. Only equal states are merged, so no tie and no
//! dominated state is lost. If a state comes again at a later depth, there may be no last depth, and the graph is built anew with
//! [`cycles`].

mod cycles;

use std::fmt::Debug;
use std::hash::Hash;

use pleach_base::{Charge, Limits, Map};
use pleach_core::{Error, Result, require};

use crate::children::{Child, Children};
use crate::costs::{Costs, WORST};
use crate::program::Program;
use crate::search::Solution;

/// The states that are expanded between two looks at the limits.
const BATCH: usize = 256;

/// From this depth on, one state is watched to see if it comes again. It is changed whenever the depth has doubled.
const FIRST_WATCH: usize = 32;

/// The value of an edge that passes.
pub(crate) const NO_MOVE: u32 = 0;

/// Where an edge leads whose state was cut for width.
const CUT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// The number of its move from 1, or [`NO_MOVE`].
    pub(crate) value: u32,
    pub(crate) to: u32,
    pub(crate) cost: i64,
}

#[derive(Clone, Copy)]
struct Node {
    /// The end of its edges, which are in the order of their values.
    end: usize,
    /// The cost of finishing here, and the least cost of the rest. Either may be `WORST`.
    finish: i64,
    rest: i64,
}

/// The distinct states of one depth, each with its least cost so far and its least estimate.
struct Depth<P: Program> {
    states: Vec<P::State>,
    costs: Vec<(i64, i64)>,
    places: Map<P::State, u32>,
}

impl<P: Program> Depth<P> {
    fn new() -> Self {
        Self { states: Vec::new(), costs: Vec::new(), places: Map::default() }
    }

    fn bytes_of(program: &P, state: &P::State) -> usize {
        2 * program.heap_bytes(state) + 5 * size_of::<(P::State, i64)>()
    }

    fn place_of(&mut self, state: P::State, spent: i64, estimate: i64) -> u32 {
        let place = *self.places.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.costs.push((WORST, WORST));
            self.states.len() as u32 - 1
        });
        let least = &mut self.costs[place as usize];
        *least = (spent.min(least.0), estimate.min(least.1));
        place
    }

    /// Keeps the best `width` of more states. Returns the new place of each, and the least estimate of the others.
    fn narrow(&mut self, width: usize) -> (Vec<u32>, i64) {
        let mut ranks = Vec::from_iter(
            (0usize..)
                .zip(&self.costs)
                .map(|(place, &(spent, estimate))| (estimate, -spent, place)),
        );
        let (kept, &mut (least_cut, ..), _) = ranks.select_nth_unstable(width);
        let mut places = vec![CUT; self.states.len()];
        for (new, &(.., old)) in (0..).zip(&*kept) {
            places[old] = new;
        }
        self.states = kept.iter().map(|&(.., old)| self.states[old].clone()).collect();
        self.costs = kept.iter().map(|&(.., old)| self.costs[old]).collect();
        (places, least_cut)
    }
}

/// The first node is the root.
pub(crate) struct Layers<M> {
    pub(crate) costs: Costs,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub(crate) moves: Vec<M>,
    values: Map<M, u32>,
    /// Above the moves of any solution, if the graph is in layers. Each node then comes after its parents.
    pub(crate) depths: usize,
    /// Otherwise, for each node: the least cost of a way to it, and the fewest steps of a cheapest rest, with its finish.
    ways: Vec<(i64, u32)>,
    /// The greatest cost of a solution that is wanted.
    pub(crate) limit: i64,
    /// The least cost of a solution that the graph may lack because of that limit, and because of its width.
    pub(crate) least_pruned: i64,
    pub(crate) least_cut: i64,
    charge: Charge,
}

impl<M: Copy + Eq + Hash + Debug> Layers<M> {
    /// A graph with no node, the root alone in a depth, and room for its children.
    fn begin<'a, P: Program<Move = M>>(
        program: &'a P,
        limit: i64,
        limits: &Limits,
    ) -> (Self, Depth<P>, Children<'a, P>) {
        let (mut children, mut depth, root) =
            (Children::new(program), Depth::<P>::new(), program.root());
        (children.cutoff, children.keeps_ties) = (limit + 1, true);
        let (costs, charge) = (children.costs, limits.memory().charge());
        let (nodes, edges, moves, values, ways) = Default::default();
        let estimate = costs.estimate(program, &root);
        depth.place_of(root, costs.nothing(), estimate);
        (
            Self {
                costs,
                nodes,
                edges,
                moves,
                values,
                depths: 0,
                ways,
                limit,
                least_pruned: WORST,
                least_cut: WORST,
                charge,
            },
            depth,
            children,
        )
    }

    /// Each depth keeps up to `width` states.
    pub(crate) fn new<P: Program<Move = M>>(
        program: &P,
        limit: i64,
        width: usize,
        limits: &Limits,
    ) -> Result<Self> {
        Self::by_depths(program, limit, width, limits)?
            .map_or_else(|| Self::with_cycles(program, limit, limits), Ok)
    }

    /// There is none if a state comes again.
    fn by_depths<P: Program<Move = M>>(
        program: &P,
        limit: i64,
        width: usize,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let (mut layers, mut depth, mut children) = Self::begin(program, limit, limits);
        let (mut watched, mut state_charge) = (None, limits.memory().charge());
        while let Some(first) = depth.states.first() {
            let state_bytes = Depth::bytes_of(program, first);
            let (variable, first_edge, mut next) =
                (program.choose(depth.states.iter()), layers.edges.len(), Depth::new());
            for (states, known) in depth.states.chunks(BATCH).zip(depth.costs.chunks(BATCH)) {
                limits.spend(2 * children.expand(states, known.iter().copied(), variable)?)?;
                state_charge.set(
                    (depth.states.len() + next.states.len() + children.list.len()) * state_bytes,
                )?;
                layers.add_nodes(&mut children, &mut next)?;
            }
            // A state that passes comes again too, but a program that chooses its variables has a last one.
            if layers.depths >= FIRST_WATCH && layers.depths.is_power_of_two() && variable.is_none()
            {
                watched = Some(first.clone());
            }
            if watched.as_ref().is_some_and(|state| next.places.contains_key(state)) {
                return Ok(None);
            }
            next.places = Map::default();
            layers.link(first_edge, &mut next, width)?;
            (depth, layers.depths) = (next, layers.depths + 1);
        }
        layers.lower_rests();
        Ok(Some(layers))
    }

    /// One pass from the last node to the first, which settles all rests of a graph in layers. Returns whether any has changed.
    fn lower_rests(&mut self) -> bool {
        let mut has_changed = false;
        for node in (0..self.nodes.len() as u32).rev() {
            let rests = self
                .edges_of(node)
                .iter()
                .map(|edge| self.costs.then(edge.cost, self.rest(edge.to)));
            let rest = rests.fold(self.finish(node), i64::min);
            has_changed |= std::mem::replace(&mut self.nodes[node as usize].rest, rest) != rest;
        }
        has_changed
    }

    /// Adds a node for each state that was expanded. Its edges lead to places in `next`.
    fn add_nodes<P: Program<Move = M>>(
        &mut self,
        children: &mut Children<'_, P>,
        next: &mut Depth<P>,
    ) -> Result<()> {
        self.charge.add(
            2 * (children.parents.len() * size_of::<Node>()
                + children.list.len() * size_of::<Edge>()),
        )?;
        children.list.sort_by_key(|child| child.parent);
        let mut list = children.list.drain(..).peekable();
        for (place, parent) in (0..).zip(&children.parents) {
            self.least_pruned = self.least_pruned.min(self.costs.then(parent.spent, parent.pruned));
            let first = self.edges.len();
            while let Some(Child { state, step, cost, spent, estimate, .. }) =
                list.next_if(|child| child.parent == place)
            {
                let value = step.map_or(NO_MOVE, |step| self.value_of(step));
                self.edges.push(Edge { value, to: next.place_of(state, spent, estimate), cost });
            }
            self.edges[first..].sort_unstable_by_key(|edge| edge.value);
            for pair in self.edges[first..].windows(2) {
                let step = pair[0].value.checked_sub(1).map(|place| self.moves[place as usize]);
                require!(
                    pair[0].value != pair[1].value,
                    "a state has two children for the move {step:?}"
                );
            }
            self.nodes.push(Node { end: self.edges.len(), finish: parent.finish, rest: WORST });
        }
        Ok(())
    }

    fn value_of(&mut self, step: M) -> u32 {
        *self.values.entry(step).or_insert_with(|| {
            self.moves.push(step);
            self.moves.len() as u32
        })
    }

    /// Narrows the next depth, and has the edges from `first` on lead to the nodes that its states will get.
    fn link<P: Program>(&mut self, first: usize, next: &mut Depth<P>, width: usize) -> Result<()> {
        if self.nodes.len() + next.states.len() >= CUT as usize {
            return Err(Error::too_large("states", CUT.into()));
        }
        let narrowed = (next.states.len() > width).then(|| next.narrow(width));
        for edge in &mut self.edges[first..] {
            let place = narrowed.as_ref().map_or(edge.to, |(places, _)| places[edge.to as usize]);
            edge.to = place.saturating_add(self.nodes.len() as u32);
        }
        self.least_cut =
            narrowed.map_or(WORST, |(_, least)| self.costs.proved(least)).min(self.least_cut);
        Ok(())
    }
}

impl<M: Copy> Layers<M> {
    pub(crate) fn edges_of(&self, node: u32) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before as usize].end);
        &self.edges[start..self.nodes[node as usize].end]
    }

    pub(crate) fn finish(&self, node: u32) -> i64 {
        self.nodes[node as usize].finish
    }

    /// The least cost of the rest from where an edge leads, or `WORST`.
    pub(crate) fn rest(&self, node: u32) -> i64 {
        self.nodes.get(node as usize).map_or(WORST, |node| node.rest)
    }

    /// The solution whose edges have these values.
    pub(crate) fn solution(&self, cost: i64, values: impl Iterator<Item = u32>) -> Solution<M> {
        let moves = values.filter_map(|value| Some(self.moves[value.checked_sub(1)? as usize]));
        Solution { cost: self.costs.signed(cost), moves: moves.collect() }
    }
}
