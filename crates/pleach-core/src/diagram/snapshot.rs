//! A read-only copy of a diagram, level by level.

use std::fmt;
use std::ops::Range;

use pleach_base::{Buffer, Packed, Result};

use super::stored::Stored;
use super::{AnyDiagram, Diagram};
use crate::job::Job;
use crate::kind::{DiagramKind, Kind};
use crate::on_any;
use crate::spec::{Fill, Spec, Step, Unfold};
use crate::store::Edge;
use crate::sweep::{Draft, Expand};
use crate::var::Var;

/// A node of one [`Snapshot`] or one [`DiagramBuilder`](crate::DiagramBuilder).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The terminal that rejects.
    pub const FALSE: Self = Self(0);
    /// The terminal that accepts.
    pub const TRUE: Self = Self(1);

    /// A dense number for use as an index: 0 and 1 for the terminals, then the decision nodes.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is one of the two terminals.
    #[inline]
    pub fn is_terminal(self) -> bool {
        self.0 < 2
    }

    pub(crate) fn at(index: u32) -> Self {
        Self(index)
    }

    /// The node that an edge of a draft with no stored nodes leads to.
    #[inline]
    fn of(edge: Edge) -> Self {
        Self(edge.node() + u32::from(edge != Edge::FALSE))
    }
}

#[doc(hidden)]
impl Packed for NodeId {
    fn pack(&self, words: &mut Buffer<u64>) -> Result<()> {
        self.0.pack(words)
    }

    fn unpack(words: &[u64]) -> Self {
        Self(u32::unpack(words))
    }
}

/// A copy of the textbook reduced diagram, which later operations do not touch.
///
/// Nodes are numbered from the top down, in an order that depends only on the diagram. Methods
/// that take a node panic if it is not one of this snapshot. A snapshot is also a [`Spec`].
pub struct Snapshot {
    pub(super) vars: Vec<Var>,
    fill: Fill,
    /// The first node of each position, and the end.
    levels: Buffer<u32>,
    /// For each node, its position and its first run. One more entry ends the last node.
    nodes: Buffer<(u32, u32)>,
    /// The root, then each run's child.
    edges: Buffer<Edge>,
    ends: Buffer<u32>,
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot({} nodes over {} variables)", self.node_count(), self.vars.len())
    }
}

impl Snapshot {
    /// Unfolds the diagram on one thread, which fixes the numbering, into rows of runs.
    /// The pads that a ZDD's long edges leave are not needed: `fill` says the same.
    fn of<K: Kind>(job: &Job<'_>, stored: &Stored<'_, K>) -> Result<Self> {
        let unfold = Unfold::new(*job, stored, DiagramKind::Mdd);
        let mut draft = Draft::new(job.memory());
        let frontier = unfold.start(&mut draft, 1, |link| link)?;
        draft.descend_fully(job, frontier, &unfold as &dyn Expand<State = _, Local = _>)?;

        let (vars, rows) = (stored.variables().to_vec(), draft.rows.swap_remove(0));
        let (mut levels, mut nodes) = (Buffer::new(job.memory()), Buffer::new(job.memory()));
        nodes.reserve(draft.row_count + 3)?;
        nodes.extend([(vars.len() as u32, 1); 2].into_iter())?;
        let (mut bands, mut link) = (draft.bands.iter().peekable(), 1);
        for (position, var) in (0..).zip(&vars) {
            levels.push(nodes.len() as u32)?;
            for _ in 0..bands.next_if(|band| band.level == position).map_or(0, |band| band.rows) {
                nodes.push((position, link as u32))?;
                link += 1 + rows.ends[link..].iter().take_while(|&&end| end < var.size()).count();
            }
        }
        levels.push(nodes.len() as u32)?;
        nodes.push((0, link as u32))?;
        Ok(Self { vars, fill: K::FILL, levels, nodes, edges: rows.edges, ends: rows.ends })
    }

    /// The variables, from the top down. A position is a place in this list.
    #[inline]
    pub fn variables(&self) -> &[Var] {
        &self.vars
    }

    /// What the variables are that an edge skips.
    pub fn fill(&self) -> Fill {
        self.fill
    }

    /// The root.
    pub fn root(&self) -> NodeId {
        NodeId::of(self.edges[0])
    }

    /// The number of decision nodes.
    pub fn node_count(&self) -> usize {
        self.nodes.len() - 3
    }

    /// The nodes at a position.
    pub fn level(
        &self,
        position: usize,
    ) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (self.levels[position]..self.levels[position + 1]).map(NodeId)
    }

    /// A node's position. That of a terminal is the number of variables.
    #[inline]
    pub fn position(&self, node: NodeId) -> usize {
        self.nodes[node.index()].0 as usize
    }

    #[inline]
    fn links(&self, node: NodeId) -> Range<usize> {
        self.nodes[node.index()].1 as usize..self.nodes[node.index() + 1].1 as usize
    }

    /// A node's edges as `(value, child)`, without those to [`NodeId::FALSE`].
    pub fn edges(&self, node: NodeId) -> impl Iterator<Item = (u32, NodeId)> {
        self.runs(node).flat_map(|(values, child)| values.map(move |value| (value, child)))
    }

    /// The same edges, with neighbouring values that share a child taken together where the
    /// variable is not Boolean.
    #[inline]
    pub fn runs(&self, node: NodeId) -> impl Iterator<Item = (Range<u32>, NodeId)> {
        let mut start = 0;
        self.links(node).filter_map(move |link| {
            let values = std::mem::replace(&mut start, self.ends[link])..self.ends[link];
            (self.edges[link] != Edge::FALSE).then(|| (values, NodeId::of(self.edges[link])))
        })
    }

    /// The end of the run that holds `value`, and its child.
    #[inline]
    fn run_at(&self, node: NodeId, value: u32) -> (u32, NodeId) {
        let links = self.links(node);
        let link = links.start + self.ends[links].partition_point(|&end| end <= value);
        (self.ends[link], NodeId::of(self.edges[link]))
    }

    /// Like [`run_at`](Self::run_at), also for a position that `node` skips.
    pub(super) fn run_from(&self, position: usize, node: NodeId, value: u32) -> (u32, NodeId) {
        let size = self.variables()[position].size();
        if value >= size {
            (u32::MAX, NodeId::FALSE)
        } else if self.position(node) == position {
            self.run_at(node, value)
        } else if self.fill() == Fill::Free {
            (size, node)
        } else if value == 0 {
            (1, node)
        } else {
            (size, NodeId::FALSE)
        }
    }

    #[inline]
    fn step_to(&self, node: NodeId) -> Step {
        match node {
            NodeId::FALSE => Step::Reject,
            _ => Step::Skip { to: self.position(node), fill: self.fill },
        }
    }
}

impl AnyDiagram {
    /// [`Diagram::snapshot`].
    pub fn snapshot(&self) -> Result<Snapshot> {
        on_any!(self, diagram => diagram.copy(None))
    }

    /// The same under the budget of another manager, for a diagram that is to be made there.
    pub(super) fn snapshot_for(&self, target: &crate::Manager) -> Result<Snapshot> {
        on_any!(self, diagram => diagram.under(&diagram.manager.with_budget_of(target)).copy(None))
    }

    /// [`Diagram::snapshot_over`].
    pub fn snapshot_over(&self, vars: &[Var]) -> Result<Snapshot> {
        on_any!(self, diagram => diagram.copy(Some(vars)))
    }
}

impl Spec for Snapshot {
    type State = NodeId;

    #[inline]
    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> NodeId {
        Self::root(self)
    }

    fn start(&self, root: &mut NodeId) -> Step {
        self.step_to(*root)
    }

    #[inline]
    fn child(&self, _: usize, node: &mut NodeId, value: u32) -> Step {
        *node = self.run_at(*node, value).1;
        self.step_to(*node)
    }

    #[inline]
    fn same_until(&self, _: usize, node: &NodeId, value: u32) -> u32 {
        self.run_at(*node, value).0
    }
}

impl<K: Kind> Diagram<K> {
    /// A copy of the diagram over all of the manager's variables.
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.any().snapshot()
    }

    /// A copy over `vars`, put in level order. Fails if the diagram depends on others.
    pub fn snapshot_over(&self, vars: &[Var]) -> Result<Snapshot> {
        self.any().snapshot_over(vars)
    }

    fn copy(&self, vars: Option<&[Var]>) -> Result<Snapshot> {
        let job = self.manager.job();
        self.manager.retrying(|| self.as_spec(vars, &job, |stored| Snapshot::of(&job, stored)))
    }
}
