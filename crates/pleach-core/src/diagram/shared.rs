//! The size of several diagrams together.

use std::borrow::Borrow;

use pleach_base::Result;

use super::{AnyDiagram, Diagram};
use crate::kind::{BddKind, Kind, MddKind, ZddKind};
use crate::manager::Manager;

/// The nodes of several diagrams, where one that they share counts once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedNodes {
    /// The decision nodes on each level of the manager, from the top.
    pub widths: Vec<usize>,
    /// The nodes as CUDD counts them: a function and its complement are one, and so are the two terminals.
    pub with_complement_edges: usize,
}

impl SharedNodes {
    /// The decision nodes of the textbook diagram, as [`Diagram::node_count`] counts them.
    pub fn nodes(&self) -> usize {
        self.widths.iter().sum()
    }

    /// The most of those on one level.
    pub fn width(&self) -> usize {
        self.widths.iter().copied().max().unwrap_or(0)
    }
}

impl<K: Kind> Diagram<K> {
    /// The nodes that `diagrams` have together.
    pub fn shared_nodes(
        manager: &Manager,
        diagrams: impl IntoIterator<Item = impl Borrow<Self>>,
    ) -> Result<SharedNodes> {
        let diagrams = Vec::from_iter(diagrams);
        diagrams.iter().try_for_each(|diagram| manager.check_same(&diagram.borrow().manager))?;
        manager.inspect(|applier| {
            let roots = Vec::from_iter(diagrams.iter().map(|diagram| diagram.borrow().root.edge()));
            let edges = applier.edges_below::<K>(&roots, u32::MAX, true)?;
            let mut widths = vec![0; applier.order.by_level().len()];
            for &edge in edges.iter() {
                widths[applier.arena.view().level(edge) as usize] += 1;
            }
            let stored = edges.chunk_by(|a, b| a.node() == b.node()).count();
            Ok(SharedNodes { widths, with_complement_edges: stored + 1 })
        })
    }
}

impl AnyDiagram {
    /// [`Diagram::shared_nodes`]. Diagrams of different kinds share no node except the terminal.
    pub fn shared_nodes<'a>(
        manager: &Manager,
        diagrams: impl Iterator<Item = &'a Self> + Clone,
    ) -> Result<SharedNodes> {
        let mut all =
            Diagram::shared_nodes(manager, diagrams.clone().filter_map(Self::as_kind::<BddKind>))?;
        let zdds =
            Diagram::shared_nodes(manager, diagrams.clone().filter_map(Self::as_kind::<ZddKind>))?;
        let mdds = Diagram::shared_nodes(manager, diagrams.filter_map(Self::as_kind::<MddKind>))?;
        for more in [zdds, mdds] {
            all.with_complement_edges += more.with_complement_edges - 1;
            for (width, more) in all.widths.iter_mut().zip(more.widths) {
                *width += more;
            }
        }
        Ok(all)
    }
}
