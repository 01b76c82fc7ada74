//! The states of a family of edges at a bag.
//!
//! A cell has the vertex's chosen edges, as far as they matter. A component's first slot is marked if it has a root or a
//! terminal. In a path or a cycle, a component has only the vertices at the ends of a fragment, as no edge can join the others.

use pleach_base::Set;

use super::tables::{BagRule, Choice, SLOTS, State};
use crate::graph::Family;
use crate::graph::family::Shape;
use crate::graph::reduced::Reduced;

/// The bits of a cell: whether the vertex has its one arc in, whether it has its one arc out, and its degree.
const IN: u8 = 1 << 7;
const OUT: u8 = 1 << 6;
const DEGREE: u8 = OUT - 1;

/// Whether a cell's vertex is at an end of a fragment.
fn is_open(cell: u8) -> bool {
    cell & DEGREE == 1
}

pub(super) struct EdgeBags<'a> {
    problem: Reduced<'a>,
    /// The vertices that must be ends of a path.
    ends: Vec<usize>,
    /// The roots or the terminals.
    marked: Set<usize>,
    /// Whether a solution is one component, of the vertices that have edges.
    is_single: bool,
}

impl<'a> EdgeBags<'a> {
    /// Whether a state has room for all that the family asks.
    pub(super) fn suit(family: &Family) -> bool {
        let fits = |bound: usize| bound < usize::from(DEGREE) || bound == usize::MAX;
        let is_trivial_path = matches!(family.ends[..], [a, b] if a == b);
        !matches!(family.shape, Shape::Partition(_))
            && family.max_edges == usize::MAX
            && !is_trivial_path
            && family.degrees.iter().all(|&(_, (least, most))| fits(least) && fits(most))
    }

    pub(super) fn new(problem: Reduced<'a>) -> Self {
        let marked = match &problem.shape {
            Shape::RootedForest(listed) | Shape::Connected(Some(listed)) => &listed[..],
            _ => &[],
        };
        let is_single = problem.is_line() || matches!(problem.shape, Shape::Single { .. });
        let marked = marked.iter().copied().collect();
        Self { ends: problem.terminals(), marked, is_single, problem }
    }

    /// The state, unless it has completed its one component and has more that must be joined to that.
    fn checked(&self, state: State) -> Option<State> {
        let has_more = match self.is_single {
            _ if self.problem.is_line() => state.cells.iter().any(|&cell| is_open(cell)),
            true => state.cells != State::EMPTY.cells,
            false => state.marks != 0,
        };
        (!state.is_closed || !has_more).then_some(state)
    }

    /// Leaves only the ends of each fragment in its component, after a join. `was_open` tells the ends from before that.
    fn shorten(&self, mut state: State, was_open: impl Fn(usize) -> bool) -> Option<State> {
        let (joined, mut tied) = (state.components, 0);
        state.components = State::EMPTY.components;
        for first in (0..SLOTS).filter(|&slot| usize::from(joined[slot]) == slot && was_open(slot))
        {
            let mut ends = (first..SLOTS)
                .filter(|&slot| joined[slot] == joined[first] && is_open(state.cells[slot]));
            match (ends.next(), ends.next()) {
                (Some(end), Some(other)) => state.components[other] = end as u8,
                // Its other end is an end of the path.
                (Some(_), None) => tied += 1,
                _ if state.is_closed => return None,
                _ => state.is_closed = true,
            }
        }
        (tied <= 2).then_some(state)
    }
}

impl BagRule for EdgeBags<'_> {
    fn needs_equal_cells(&self) -> bool {
        false
    }

    fn of_vertex(&self, vertex: usize) -> Vec<Choice> {
        let state = State { marks: self.marked.contains(&vertex).into(), ..State::EMPTY };
        Vec::from_iter((!self.problem.is_refuted).then_some((state, None)))
    }

    fn of_edge(&self, edge: usize, [tail, head]: [usize; 2]) -> Vec<Choice> {
        let Reduced { is_live, arc_degrees, shape, bound, .. } = &self.problem;
        let (mut chosen, is_arc) = (State::EMPTY, arc_degrees.is_some());
        chosen.cells[tail] += if is_arc && self.problem.is_line() { 1 + OUT } else { 1 };
        chosen.cells[head] += if is_arc { 1 + IN } else { 1 };
        if tail != head && *shape != Shape::Any {
            chosen.components[1] = 0;
        }
        chosen.is_closed = tail == head && *shape == Shape::Cycle;
        let may_be_chosen = is_live[edge] && *bound != Some(0);
        [(State::EMPTY, Some(0)), (chosen, Some(1))][..1 + usize::from(may_be_chosen)].to_vec()
    }

    fn join(&self, scope: &[usize], mut a: State, b: State) -> Option<State> {
        if a.is_closed && b.is_closed {
            return None;
        }
        let before = a.cells;
        for (slot, &vertex) in scope.iter().enumerate() {
            let ((least, most), own, other) =
                (self.problem.degrees[vertex], a.cells[slot], b.cells[slot]);
            let degree = usize::from((own & DEGREE) + (other & DEGREE));
            if degree > most || own & other & !DEGREE != 0 {
                return None;
            }
            let enough = if most < usize::MAX { most } else { least.max(self.is_single.into()) };
            a.cells[slot] = (own | other) & !DEGREE | degree.min(enough) as u8;
        }
        let shape = &self.problem.shape;
        for slot in (0..scope.len()).filter(|&slot| usize::from(b.components[slot]) != slot) {
            let (own, other) = (a.components[slot], a.components[usize::from(b.components[slot])]);
            if own == other && !self.problem.allows_any_cycles() && *shape != Shape::Cycle {
                return None;
            }
            for first in a.components.iter_mut().filter(|first| **first == own.max(other)) {
                *first = own.min(other);
            }
        }
        let mut marks = 0;
        for slot in [a.marks, b.marks].into_iter().flat_map(|marks| pleach_base::ones(marks.into()))
        {
            let mark = 1 << a.components[slot as usize];
            if marks & mark != 0 && matches!(shape, Shape::RootedForest(_)) {
                return None;
            }
            marks |= mark;
        }
        let mut state = State { marks, is_closed: a.is_closed || b.is_closed, ..a };
        if self.problem.is_line() {
            state = self.shorten(state, |slot| is_open(before[slot]) || is_open(b.cells[slot]))?;
        }
        self.checked(state)
    }

    fn forget(&self, scope: &[usize], mut state: State) -> Option<State> {
        let (slot, problem) = (scope.len() - 1, &self.problem);
        let (vertex, degree) = (scope[slot], usize::from(state.cells[slot] & DEGREE));
        let is_loose_end = problem.is_line() && degree == 1 && !problem.may_end(vertex, &self.ends);
        if degree < problem.degrees[vertex].0 || is_loose_end {
            return None;
        }
        // The last slot is the first of its component only if it is alone there.
        let closes = usize::from(state.components[slot]) == slot
            && match problem.shape {
                Shape::RootedForest(_) if !state.is_marked(slot) => return None,
                Shape::SpanningTree | Shape::Connected(None) => true,
                Shape::Connected(Some(_)) => state.is_marked(slot),
                Shape::Path | Shape::Cycle => degree == 1,
                _ => self.is_single && degree > 0,
            };
        if closes && state.is_closed {
            return None;
        }
        (state.cells[slot], state.marks) = (0, state.marks & !(1 << slot));
        self.checked(State { is_closed: state.is_closed || closes, ..state })
    }

    fn ends_closed(&self) -> bool {
        let is_joined = matches!(self.problem.shape, Shape::SpanningTree | Shape::Connected(_));
        self.is_single || (is_joined && self.problem.graph.vertices > 0)
    }
}
