//! The states of a family of vertices at a bag. A cell has the vertex's value, and a mark says that it is dominated.

use super::tables::{BagRule, Choice, State};
use crate::graph::VertexFamily;

pub(super) struct VertexBags {
    pub(super) family: VertexFamily,
    /// How many values a vertex has.
    pub(super) values: u8,
}

impl VertexBags {
    /// The state in which each of these slots has its value, and all are marked if one dominates them.
    fn state(&self, values: &[(usize, u8)]) -> State {
        let dominates =
            self.family == VertexFamily::DominatingSets && values.iter().any(|pair| pair.1 == 1);
        let mut state = State::EMPTY;
        for &(slot, value) in values {
            state.cells[slot] = value;
            state.marks |= u8::from(dominates) << slot;
        }
        state
    }
}

impl BagRule for VertexBags {
    fn needs_equal_cells(&self) -> bool {
        true
    }

    fn of_vertex(&self, _: usize) -> Vec<Choice> {
        (0..self.values).map(|value| (self.state(&[(0, value)]), Some(value.into()))).collect()
    }

    fn of_edge(&self, _: usize, [tail, head]: [usize; 2]) -> Vec<Choice> {
        let holds = |&(a, b): &(u8, u8)| match self.family {
            _ if tail == head && a != b => false,
            VertexFamily::IndependentSets => a + b < 2,
            VertexFamily::VertexCovers => a + b > 0,
            VertexFamily::Colourings(_) => a != b,
            _ => true,
        };
        let pairs = (0..self.values).flat_map(|a| (0..self.values).map(move |b| (a, b)));
        pairs.filter(holds).map(|(a, b)| (self.state(&[(tail, a), (head, b)]), None)).collect()
    }

    fn join(&self, _: &[usize], a: State, b: State) -> Option<State> {
        let cells = u64::from_le_bytes(a.cells) | u64::from_le_bytes(b.cells);
        Some(State { cells: cells.to_le_bytes(), marks: a.marks | b.marks, ..a })
    }

    fn forget(&self, scope: &[usize], state: State) -> Option<State> {
        let needs_mark = self.family == VertexFamily::DominatingSets;
        (!needs_mark || state.is_marked(scope.len() - 1)).then_some(state)
    }

    fn ends_closed(&self) -> bool {
        false
    }
}
