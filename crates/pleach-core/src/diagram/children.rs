//! One step down from the root, for walking a diagram node by node.

use std::ops::Range;

use pleach_base::{Error, Result};

use super::Diagram;
use crate::kind::Kind;
use crate::var::Var;

impl<K: Kind> Diagram<K> {
    /// The variable that the root node tests, or `None` if the diagram is a terminal.
    pub fn top_var(&self) -> Option<Var> {
        let store = &self.manager.lock_regardless().store;
        store.order.by_level().get(store.arena.view().level(self.root.edge()) as usize).copied()
    }

    /// The diagram below the root for each value of [`top_var`](Self::top_var). A terminal has none. It makes no node, and
    /// takes the same time in a diagram of any size.
    ///
    /// The children are those of the textbook diagram, so a walk never meets a complement edge. A terminal is false if it
    /// [`is_empty`](Self::is_empty). Reordering the variables changes the children, so do not reorder during a walk.
    ///
    /// ```
    /// # use pleach_core::Manager;
    /// let dd = Manager::new();
    /// let x = dd.bool_vars(2)?;
    /// assert_eq!((&x[0] & &x[1]).children()?, [dd.constant(false), x[1].clone()]);
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    #[doc(alias("low", "high", "cofactors"))]
    pub fn children(&self) -> Result<Vec<Self>> {
        let runs = self.runs()?;
        let size = runs.last().map_or(0, |(values, _)| values.end as usize);
        let _room = self.manager.limits().memory().reserve(size * size_of::<Self>())?;
        let mut children = Vec::new();
        children.try_reserve_exact(size).map_err(|_| Error::OutOfMemory)?;
        for (values, child) in runs {
            children.resize(values.end as usize, child);
        }
        Ok(children)
    }

    /// Like [`children`](Self::children), but in an MDD, neighbouring values that have one child come as one range. That
    /// suits a variable with very many values.
    pub fn runs(&self) -> Result<Vec<(Range<u32>, Self)>> {
        self.manager.retrying(|| {
            let mut locked = self.manager.lock()?;
            let (store, edge) = (&mut locked.store, self.root.edge());
            if edge.is_terminal() {
                return Ok(Vec::new());
            }
            let (mut children, mut start) = (Vec::new(), 0);
            for run in Vec::from_iter(store.arena.view().own_branches::<K>(edge).iter()) {
                children.push((start..run.end, self.manager.wrap(store, run.child)?));
                start = run.end;
            }
            Ok(children)
        })
    }
}
