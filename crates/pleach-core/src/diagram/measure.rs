//! Counts, sizes and single solutions.

use num_bigint::BigUint;
use pleach_base::{Result, require, without_limits};

use super::scan::tally_by_scan;
use super::{AnyDiagram, Diagram};
use crate::apply::List;
use crate::job::Job;
use crate::kind::{DiagramKind, Kind, MddKind};
use crate::spec::Spec;
use crate::store::Edge;
use crate::sweep::{Tally, Weight, tally};
use crate::var::Var;
use crate::{on_any, with_kind};

/// A diagram's count and shape, from one pass over it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The solutions, as [`Diagram::count`] gives them.
    pub count: BigUint,
    /// The decision nodes on each level of the manager, from the top.
    pub widths: Vec<usize>,
}

impl Summary {
    /// The decision nodes, as [`Diagram::node_count`] gives them.
    pub fn nodes(&self) -> usize {
        self.widths.iter().sum()
    }

    /// The most nodes on one level.
    pub fn width(&self) -> usize {
        self.widths.iter().copied().max().unwrap_or(0)
    }
}

impl AnyDiagram {
    /// [`Diagram::support`].
    pub fn support(&self) -> Result<Vec<Var>> {
        let root = on_any!(self, diagram => &diagram.root);
        with_kind!(self.kind(), self.manager().inspect(|applier| applier.support::<K>(root.edge())))
    }

    fn node_count(&self) -> Result<usize> {
        let (manager, root) = on_any!(self, diagram => (&diagram.manager, &diagram.root));
        without_limits(manager.limits(), |limits| {
            let mut locked = manager.lock_regardless();
            let mut applier = locked.applier(Job { limits, ..manager.job() });
            with_kind!(self.kind(), applier.node_count::<K>(root.edge()))
        })
    }

    fn tally(&self, job: &Job<'_>, vars: Option<&[Var]>, weight: Weight) -> Result<Tally> {
        let may_scan =
            self.kind() == DiagramKind::Zdd && vars.is_none() && weight == Weight::Solutions;
        let root = on_any!(self, diagram => &diagram.root);
        if may_scan
            && let Some(tally) =
                self.manager().lock_regardless().store.remembered_tally(root.edge())
        {
            return Ok(tally);
        }
        on_any!(self, diagram => diagram.as_spec(vars, job, |stored| {
            let levels = stored.variables().len();
            if may_scan && let Some(tally) = tally_by_scan(job, stored.view, stored.root, levels)? {
                return Ok(tally);
            }
            tally(job, stored, stored, weight)
        }))
    }
}

impl<K: Kind> Diagram<K> {
    fn tally(&self, vars: Option<&[Var]>, weight: Weight) -> Result<Tally> {
        self.manager.retrying(|| self.any().tally(&self.manager.job(), vars, weight))
    }

    pub(super) fn count_in(&self, vars: Option<List<'_, Var>>) -> Result<BigUint> {
        let small = self.manager.inspect(|applier| {
            let layout = vars.map(|vars| applier.layout::<MddKind, _>(vars)).transpose()?;
            if layout.as_ref().map(|set| set.levels.len()) != vars.map(|vars| vars.items.len()) {
                // The sweep says which variable is listed twice.
                return Ok(None);
            }
            applier.small_count::<K>(self.root.edge(), layout.as_deref())
        })?;
        let vars = vars.map(|vars| vars.items);
        small.map_or_else(|| Ok(self.tally(vars, Weight::Solutions)?.total), Ok)
    }

    /// The exact number of solutions over all variables that the manager has now.
    pub fn count(&self) -> Result<BigUint> {
        self.count_in(None)
    }

    /// The exact number of solutions over `vars`. Fails if the diagram depends on others.
    pub fn count_over(&self, vars: &[Var]) -> Result<BigUint> {
        self.count_in(Some(List::of(vars)))
    }

    /// The count and the width of each level.
    pub fn summary(&self) -> Result<Summary> {
        let tally = self.tally(None, Weight::Solutions)?;
        let mut widths = vec![0; self.manager.variables().len()];
        for (level, width) in tally.widths {
            widths[level] = width;
        }
        Ok(Summary { count: tally.total, widths })
    }

    /// The variables that have a node, from the top down: those that a BDD or MDD depends on, and
    /// those that are in some set of a ZDD.
    pub fn support(&self) -> Result<Vec<Var>> {
        self.any().support()
    }

    /// The decision nodes of the textbook reduced diagram: no terminals, and no complement edges.
    ///
    /// No budget or memory limit stops this. [`summary`](Self::summary) is held to both.
    ///
    /// # Panics
    /// If the system has no memory for half a byte for each node.
    pub fn node_count(&self) -> usize {
        self.any().node_count().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The nodes of the diagram unfolded into a tree, terminals included.
    pub fn tree_size(&self) -> Result<BigUint> {
        Ok(self.tally(None, Weight::TreeNodes)?.total)
    }

    /// Whether an assignment is a solution. It has a value for each of the manager's variables,
    /// by [`Var::index`].
    pub fn evaluate(&self, values: &[u32]) -> Result<bool> {
        let store = &self.manager.lock()?.store;
        let (view, vars) = (store.arena.view(), store.order.by_level());
        let (given, wanted) = (values.len(), vars.len());
        require!(given == wanted, "{given} values were given for {wanted} variables");
        let mut edge = self.root.edge();
        for (level, &var) in (0..).zip(vars) {
            let value = values[var.index()];
            var.check_value(value)?;
            if view.level(edge) == level {
                edge = view.own_branches::<K>(edge).at(value).child;
            } else if K::ZERO_SUPPRESSED && value != 0 {
                edge = Edge::FALSE;
            }
        }
        Ok(edge == Edge::TRUE)
    }

    /// One solution, as a value for each variable by [`Var::index`]: the smallest in level order.
    pub fn solution(&self) -> Option<Vec<u32>> {
        let store = &self.manager.lock_regardless().store;
        let (view, vars) = (store.arena.view(), store.order.by_level());
        let mut values = vec![0; vars.len()];
        for (level, value) in view.first_path::<K>(self.root.edge()) {
            values[vars[level as usize].index()] = value;
        }
        (!self.is_empty()).then_some(values)
    }
}
