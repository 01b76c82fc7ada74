//! A stored diagram as a spec, which lets the sweep count it and copy it.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pleach_base::{Map, Result, high_hash, require};

use super::Diagram;
use crate::job::Job;
use crate::kind::Kind;
use crate::spec::{Spec, Step};
use crate::store::{Edge, View};
use crate::sweep::Locality;
use crate::var::{Var, check_distinct};

const NO_STRAY: u32 = u32::MAX;

/// Its states are edges, complement bits included, so it meets the nodes of the textbook diagram.
pub(super) struct Stored<'a, K> {
    pub(super) view: View<'a>,
    pub(super) root: Edge,
    vars: &'a [Var],
    /// The position of each level, unless the two are the same.
    positions: Option<Map<u32, u32>>,
    /// The topmost level that has a node but no position.
    stray: AtomicU32,
    kind: PhantomData<K>,
}

impl<K: Kind> Stored<'_, K> {
    #[inline(always)]
    fn step_to(&self, edge: Edge) -> Step {
        if edge.is_terminal() {
            return if edge == Edge::TRUE { Step::Accept(K::FILL) } else { Step::Reject };
        }
        let level = self.view.level(edge);
        let position = self.positions.as_ref().map_or(Some(&level), |places| places.get(&level));
        match position {
            Some(&to) => Step::Skip { to: to as usize, fill: K::FILL },
            None => {
                self.stray.fetch_min(level, Relaxed);
                Step::Reject
            }
        }
    }
}

impl<K: Kind> Spec for Stored<'_, K> {
    type State = Edge;

    #[inline]
    fn variables(&self) -> &[Var] {
        self.vars
    }

    fn root(&self) -> Edge {
        self.root
    }

    fn start(&self, root: &mut Edge) -> Step {
        self.step_to(*root)
    }

    #[inline(always)]
    fn child(&self, _: usize, edge: &mut Edge, value: u32) -> Step {
        *edge = self.view.own_branches::<K>(*edge).at(value).child;
        self.step_to(*edge)
    }

    #[inline]
    fn same_until(&self, _: usize, edge: &Edge, value: u32) -> u32 {
        self.view.own_branches::<K>(*edge).at(value).end
    }
}

impl<K: Kind> Locality<Edge> for Stored<'_, K> {
    #[inline(always)]
    fn prefetch(&self, now: &[Edge], next: &[Edge]) {
        for &edge in next.iter() {
            self.view.prefetch(edge);
        }
        for &edge in now {
            for run in self.view.own_branches::<K>(edge).iter() {
                self.view.prefetch(run.child);
            }
        }
    }

    /// Nodes that lie together go to one thread, so that no two threads load the same lines.
    #[inline(always)]
    fn lane_hash(&self, edge: &Edge) -> u32 {
        high_hash(&(edge.node() / 256))
    }
}

impl<K: Kind> Diagram<K> {
    /// Locks the store and hands `sweep` this diagram as a spec over `vars` in level order, or over
    /// all variables. Fails if the diagram depends on others.
    pub(super) fn as_spec<T>(
        &self,
        vars: Option<&[Var]>,
        job: &Job<'_>,
        sweep: impl FnOnce(&Stored<'_, K>) -> Result<T>,
    ) -> Result<T> {
        let store = &self.manager.lock_within(job.limits)?.store;
        let all = store.order.by_level();
        let (mut sorted, mut positions) = (Vec::new(), None);
        if let Some(vars) = vars.filter(|&vars| vars != all) {
            check_distinct(vars)?;
            let levels = vars.iter().map(|&var| store.order.level(var));
            let mut levels = levels.collect::<Result<Vec<u32>>>()?;
            levels.sort_unstable();
            sorted.extend(levels.iter().map(|&level| all[level as usize]));
            positions = Some(levels.into_iter().zip(0..).collect());
        }
        let stored = Stored {
            view: store.arena.view(),
            root: self.root.edge(),
            vars: if positions.is_some() { &sorted } else { all },
            positions,
            stray: NO_STRAY.into(),
            kind: PhantomData,
        };
        let result = sweep(&stored)?;
        let stray = stored.stray.into_inner();
        require!(
            stray == NO_STRAY,
            "the diagram depends on {}, which is not in the list",
            all[stray as usize]
        );
        Ok(result)
    }
}
