//! Successors that form one cycle, through all nodes that are not their own successors. All-different is
//! posted beside it.

use pleach_sat::Lit;

use super::{Cost, Fact, Propagator, State, Status, Watch};
use crate::learn::store::Reason::Eager;
use crate::learn::terms::TRUE;

const NOWHERE: usize = usize::MAX;

#[derive(Default)]
pub(in crate::learn) struct Circuit {
    /// For each node: the others that it may lead to, or come from, and the literal of that arc.
    arcs: [Vec<Vec<(usize, Lit)>>; 2],
    /// For each node: the literal that says that it is left out.
    loops: Vec<Lit>,
    /// For each node: its arc that is true.
    next: Vec<(usize, Lit)>,
    has_arc_in: Vec<bool>,
    is_member: Vec<bool>,
    members: Vec<usize>,
    facts: Vec<Fact>,
    turn: usize,
}

impl Circuit {
    /// Each node has its possible successors, itself perhaps among them.
    pub(in crate::learn) fn new(successors: &[Vec<(usize, Lit)>]) -> Self {
        let count = successors.len();
        let (mut arcs, mut loops) = ([(); 2].map(|()| vec![Vec::new(); count]), vec![!TRUE; count]);
        for (from, targets) in successors.iter().enumerate() {
            for &(to, literal) in targets {
                if from == to {
                    loops[from] = literal;
                } else {
                    arcs[0][from].push((to, literal));
                    arcs[1][to].push((from, literal));
                }
            }
        }
        Self {
            arcs,
            loops,
            next: vec![(NOWHERE, TRUE); count],
            has_arc_in: vec![false; count],
            is_member: vec![false; count],
            ..Self::default()
        }
    }

    fn start_set(&mut self, first: usize) {
        for node in self.members.drain(..) {
            self.is_member[node] = false;
        }
        self.facts.clear();
        self.add_member(first);
    }

    fn add_member(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_member[node], true) {
            self.members.push(node);
        }
    }

    /// Forbids the arc that would close a path of true arcs, if another node must be in the cycle.
    fn keep_open(&mut self, first: usize, state: &mut State<'_>) -> Status {
        self.start_set(first);
        let mut last = first;
        while let (to, literal) = self.next[last]
            && to != NOWHERE
            && !self.is_member[to]
        {
            self.facts.push(Fact::True(literal));
            self.add_member(to);
            last = to;
        }
        let closing =
            self.arcs[0][last].iter().find(|arc| arc.0 == first && !state.is_false(arc.1));
        let Some(&(_, closing)) = closing else { return Ok(()) };
        let outside = (0..self.loops.len()).filter(|&node| !self.is_member[node]);
        let needed = outside.map(|node| !self.loops[node]).filter(|&lit| state.is_true(lit));
        let earliest = needed.min_by_key(|&lit| state.trail.place_of(lit));
        let Some(needed) = earliest else { return Ok(()) };
        self.facts.push(Fact::True(needed));
        state.assert(!closing, Eager(&self.facts))
    }

    /// Leaves out the nodes that `root`, which is in the cycle, does not reach along the arcs or against them.
    fn keep_reached(&mut self, root: usize, way: usize, state: &mut State<'_>) -> Status {
        self.start_set(root);
        let mut done = 0;
        while done < self.members.len() && self.members.len() < self.loops.len() {
            let node = self.members[done];
            for at in 0..self.arcs[way][node].len() {
                let (other, literal) = self.arcs[way][node][at];
                if !state.is_false(literal) {
                    self.add_member(other);
                }
            }
            done += 1;
        }
        let is_unreached = |node: usize, state: &State<'_>| {
            !self.is_member[node] && !state.is_true(self.loops[node])
        };
        if !(0..self.loops.len()).any(|node| is_unreached(node, state)) {
            return Ok(());
        }
        self.facts.push(Fact::True(!self.loops[root]));
        for &node in &self.members {
            let leaving = self.arcs[way][node].iter().filter(|arc| !self.is_member[arc.0]);
            self.facts.extend(leaving.map(|arc| Fact::True(!arc.1)));
        }
        for node in 0..self.loops.len() {
            if is_unreached(node, state) {
                state.assert(self.loops[node], Eager(&self.facts))?;
            }
        }
        Ok(())
    }
}

impl Propagator for Circuit {
    fn cost(&self) -> Cost {
        Cost::Higher
    }

    fn watches(&self) -> Vec<Watch> {
        let arcs = self.arcs[0].iter().flatten().map(|arc| arc.1);
        let literals = arcs.chain(self.loops.iter().copied());
        literals.flat_map(|literal| [Watch::True(literal), Watch::True(!literal)]).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        let (count, before) = (self.loops.len(), state.trail.literals().len());
        self.has_arc_in.fill(false);
        for (next, arcs) in self.next.iter_mut().zip(&self.arcs[0]) {
            *next =
                arcs.iter().copied().find(|arc| state.is_true(arc.1)).unwrap_or((NOWHERE, TRUE));
            if let Some(has_arc_in) = self.has_arc_in.get_mut(next.0) {
                *has_arc_in = true;
            }
        }
        for first in 0..count {
            if self.next[first].0 != NOWHERE && !self.has_arc_in[first] {
                self.keep_open(first, state)?;
            }
        }
        // Each call has another root, and so finds other sets that no arc leaves.
        self.turn += 1;
        let mut nodes = (0..count).map(|node| (node + self.turn) % count);
        match nodes.find(|&node| state.is_false(self.loops[node])) {
            Some(root) if state.trail.literals().len() == before => {
                self.keep_open(root, state)?;
                self.keep_reached(root, 0, state)?;
                self.keep_reached(root, 1, state)
            }
            _ => Ok(()),
        }
    }
}
