//! Making a diagram node by node, from the bottom up.

use std::marker::PhantomData;
use std::ops::Range;

use pleach_base::{Buffer, Result, require};

use super::{Diagram, NodeId};
use crate::job::{BLOCK, check_at_most};
use crate::kind::Kind;
use crate::manager::Manager;
use crate::store::{Edge, MAX_NODES, Run};
use crate::var::Var;

/// Makes a diagram from its nodes, children first. The nodes need not be reduced.
///
/// ```
/// # use pleach_core::{DiagramBuilder, Manager, Mdd, NodeId};
/// let dd = Manager::new();
/// let vars = dd.add_vars(&[3, 4])?;
/// let mut builder = DiagramBuilder::new(&dd);
/// let odd = builder.node(vars[1], [(1, NodeId::TRUE), (3, NodeId::TRUE)])?;
/// let root = builder.node(vars[0], [(0, odd), (2, NodeId::TRUE)])?;
/// let diagram: Mdd = builder.finish(root)?;
/// assert_eq!(diagram.count()?, 6u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Debug)]
pub struct DiagramBuilder<K: Kind> {
    manager: Manager,
    /// Each node's variable, and the end of its runs.
    nodes: Buffer<(Var, usize)>,
    runs: Buffer<(u32, NodeId)>,
    /// The runs of the node that is being added.
    given: Vec<(Range<u32>, NodeId)>,
    kind: PhantomData<K>,
}

impl<K: Kind> DiagramBuilder<K> {
    /// A builder with only the two terminals.
    pub fn new(manager: &Manager) -> Self {
        let memory = manager.job().memory();
        let (nodes, runs) = (Buffer::new(memory), Buffer::new(memory));
        Self { manager: manager.clone(), nodes, runs, given: Vec::new(), kind: PhantomData }
    }

    fn check_node(&self, node: NodeId) -> Result<()> {
        let index = node.index();
        require!(index < self.nodes.len() + 2, "node {index} was not made by this builder");
        Ok(())
    }

    /// Adds a node on `var` with these `(value, child)` edges. Other values lead to
    /// [`NodeId::FALSE`]. Fails on a value that is out of range or repeated, or an unknown child.
    pub fn node(
        &mut self,
        var: Var,
        edges: impl IntoIterator<Item = (u32, NodeId)>,
    ) -> Result<NodeId> {
        let run = |(value, child): (u32, NodeId)| (value..value.saturating_add(1), child);
        self.node_with_runs(var, edges.into_iter().map(run))
    }

    /// Like [`node`](Self::node), with an edge for each range of values.
    pub fn node_with_runs(
        &mut self,
        var: Var,
        runs: impl IntoIterator<Item = (Range<u32>, NodeId)>,
    ) -> Result<NodeId> {
        var.check_kind::<K>()?;
        check_at_most("nodes", self.nodes.len() + 1, MAX_NODES)?;
        self.given.clear();
        self.given.extend(runs);
        self.given.sort_unstable_by_key(|run| run.0.start);
        self.runs.truncate(self.nodes.last().map_or(0, |&(_, end)| end));
        let mut next = 0;
        for &(Range { start, end }, child) in &self.given {
            var.check_value(start.max(end.saturating_sub(1)))?;
            self.check_node(child)?;
            require!(start < end, "a node on {var} has an edge for no value");
            require!(start >= next, "a node on {var} has two edges for the value {start}");
            if start > next {
                self.runs.push((start, NodeId::FALSE))?;
            }
            next = end;
            self.runs.push((end, child))?;
        }
        if next < var.size() {
            self.runs.push((var.size(), NodeId::FALSE))?;
        }
        self.nodes.push((var, self.runs.len()))?;
        Ok(NodeId(self.nodes.len() as u32 + 1))
    }

    /// The same nodes, each on the variable of `vars` that stands at the index of its own, and has the same size.
    #[doc(hidden)]
    #[must_use]
    pub fn renamed(mut self, vars: &[Var]) -> Self {
        self.nodes.iter_mut().for_each(|(var, _)| *var = vars[var.index()]);
        self
    }

    /// The reduced diagram below `root`. Fails if a node's variable is not above its children's.
    pub fn finish(self, root: NodeId) -> Result<Diagram<K>> {
        Ok(self.finish_all(&[root])?.remove(0))
    }

    /// Like [`finish`](Self::finish), for several roots.
    pub fn finish_all(self, roots: &[NodeId]) -> Result<Vec<Diagram<K>>> {
        roots.iter().try_for_each(|&root| self.check_node(root))?;
        self.manager.retrying(|| {
            let (mut locked, job) = (self.manager.lock()?, self.manager.job());
            locked.begin_call();
            let store = &mut locked.store;
            let mut made = Buffer::new(job.memory());
            made.extend([(Edge::FALSE, u32::MAX), (Edge::TRUE, u32::MAX)].into_iter())?;
            let (mut row, mut start) = (Vec::new(), 0);
            for &(var, end) in self.nodes.iter() {
                if made.len().is_multiple_of(BLOCK) {
                    job.check()?;
                }
                let level = store.order.level(var)?;
                row.clear();
                for &(end, child) in &self.runs[start..end] {
                    let (child, below) = made[child.index()];
                    require!(
                        below > level,
                        "node {} is on {var}, which is not above its child's {}",
                        made.len(),
                        store.order.by_level()[below as usize]
                    );
                    row.push(Run { end, child });
                }
                made.push((store.arena.make::<K>(level, &mut row)?, level))?;
                start = end;
            }
            roots.iter().map(|root| self.manager.wrap(store, made[root.index()].0)).collect()
        })
    }
}
