//! The record of a sweep: an AND/OR graph with a layer for each node, which answers every question in time for its size.

mod diagram;
mod measures;
mod walks;

use std::sync::{Arc, OnceLock};

pub(super) use diagram::draft;
pub(super) use measures::{Binomials, Row, carry_forward};
use pleach_base::count::Count;
use pleach_base::{Buffer, Charge, Limits};
use pleach_core::Result;

use super::layer::{Edge, Edges};
use super::net::Meaning;

/// The layers of a graph are in the order of a plan's nodes. The first has one state, or none if there is no solution. A state
/// of any layer may turn out to have no solution.
pub(super) enum Layer {
    /// The solutions of a state are those of each edge, which leads to the next layer.
    Choice { meaning: Meaning, edges: Arc<Edges> },
    /// A solution of a state has one of each part's. `targets` has the states of the first part, then those of the second, and so on.
    Split { states: usize, parts: Vec<usize>, targets: Buffer<u32> },
}

impl Layer {
    fn states(&self) -> usize {
        match self {
            Self::Choice { edges, .. } => edges.ends.len(),
            Self::Split { states, .. } => *states,
        }
    }

    /// The layer and the state of each part of a split's state.
    fn parts_of(
        &self,
        state: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator {
        let (states, parts, targets): (usize, &[usize], &[u32]) = match self {
            Self::Split { states, parts, targets } => (*states, parts, targets),
            Self::Choice { .. } => (0, &[], &[]),
        };
        parts
            .iter()
            .enumerate()
            .map(move |(place, &part)| (part, targets[place * states + state] as usize))
    }
}

struct Shared {
    layers: Vec<Layer>,
    /// The solutions of each state.
    counts: OnceLock<Vec<Row<Count>>>,
    _charge: Charge,
}

/// Its clones share it.
#[derive(Clone)]
pub(super) struct Graph {
    shared: Arc<Shared>,
    limits: Limits,
}

impl Graph {
    pub(super) fn new(layers: Vec<Layer>, limits: &Limits) -> Result<Self> {
        let _charge =
            limits.memory().reserve(layers.len() * (size_of::<Layer>() + size_of::<Edges>()))?;
        Ok(Self {
            shared: Arc::new(Shared { layers, counts: OnceLock::new(), _charge }),
            limits: limits.clone(),
        })
    }

    /// The same graph, to be asked under other limits.
    pub(super) fn within(&self, limits: &Limits) -> Self {
        Self { shared: Arc::clone(&self.shared), limits: limits.clone() }
    }

    fn layers(&self) -> &[Layer] {
        &self.shared.layers
    }

    /// The graph of the solutions in which each variable has the rank that `assumed` gives for it, if it gives one.
    pub(super) fn assuming(&self, assumed: &[Option<i64>]) -> Result<Self> {
        let memory = self.limits.memory();
        let mut layers = Vec::new();
        for layer in self.layers() {
            layers.push(match layer {
                Layer::Split { states, parts, targets } => {
                    let mut copy = Buffer::new(memory);
                    copy.extend(targets.iter().copied())?;
                    Layer::Split { states: *states, parts: parts.clone(), targets: copy }
                }
                Layer::Choice { meaning: meaning @ Meaning::Same(var), edges }
                    if assumed[*var].is_none() =>
                {
                    Layer::Choice { meaning: meaning.clone(), edges: Arc::clone(edges) }
                }
                Layer::Choice { meaning, edges } => {
                    let (least, most) = match meaning {
                        Meaning::Same(var) => (assumed[*var].unwrap_or(0), 1),
                        _ => (0, usize::MAX),
                    };
                    let fits = |rank: i64| {
                        meaning
                            .of(rank)
                            .is_none_or(|(var, rank)| assumed[var].is_none_or(|only| only == rank))
                    };
                    let mut kept = Edges::new(memory);
                    for state in 0..layer.states() {
                        self.limits.spend(4 * edges.of(state).len())?;
                        for (rank, to) in
                            edges.ways(state, least).take(most).filter(|way| fits(way.0))
                        {
                            kept.all.push(Edge::single(rank, to as u32))?;
                        }
                        kept.ends.push(kept.all.len())?;
                    }
                    Layer::Choice { meaning: meaning.clone(), edges: kept.into() }
                }
            });
        }
        Self::new(layers, &self.limits)
    }
}
