//! The support, the nodes and the count of a diagram, in a time that depends on that diagram alone.

use num_bigint::BigUint;
use pleach_base::{Buffer, Memory, Result};

use super::{Applier, Layout};
use crate::job::Job;
use crate::kind::Kind;
use crate::store::{Edge, Reached, View};
use crate::var::{Order, Var};

/// A diagram of more edges is counted by a sweep, which keeps only a few levels of counts, and uses the threads.
const MOST_COUNTED: usize = 1 << 14;

/// A BDD's counts are kept as shares of this number, which can be halved for so many nodes of a path.
const WHOLE_BITS: usize = 127;

/// The levels that have a node of one diagram. It is kept for its memory.
pub(super) struct Support {
    /// Sorted.
    levels: Buffer<u32>,
    /// For each of those, one more than the level that it is renamed to. For each other level, 0.
    targets: Buffer<u32>,
}

impl Support {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { levels: Buffer::new(memory), targets: Buffer::new(memory) }
    }

    /// Finds the levels of `root`, and leaves its plain edges in `reached`. Returns how many those are.
    #[inline(always)]
    pub(super) fn find<K: Kind>(
        &mut self,
        job: &Job<'_>,
        view: View<'_>,
        order: &Order,
        reached: &mut Reached,
        root: Edge,
    ) -> Result<usize> {
        let Self { levels, targets } = self;
        while let Some(level) = levels.pop() {
            targets[level as usize] = 0;
        }
        targets.grow_to(order.by_level().len())?;
        levels.reserve(targets.len())?;
        let plain = |edge: Edge| Edge::to(edge.node());
        let count = reached.scan_down(
            job,
            [plain(root)].into_iter(),
            #[inline(always)]
            |edge, marker| {
                let level = view.level(edge);
                if std::mem::replace(&mut targets[level as usize], level + 1) == 0 {
                    let _there_is_room = levels.push(level);
                }
                for run in view.own_branches::<K>(edge).iter() {
                    marker.mark(plain(run.child));
                }
            },
        )?;
        levels.sort_unstable();
        Ok(count)
    }

    /// Renames the first level of each pair to the second. Returns whether the levels are still apart and in order.
    pub(super) fn rename(&mut self, pairs: &[(u32, u32)]) -> bool {
        for &(old, new) in pairs {
            if self.targets[old as usize] != 0 {
                self.targets[old as usize] = new + 1;
            }
        }
        self.levels.iter().map(|&level| self.target(level)).is_sorted_by(|a, b| a < b)
    }

    #[inline(always)]
    pub(super) fn target(&self, level: u32) -> u32 {
        self.targets[level as usize] - 1
    }
}

/// The nodes of the textbook diagram of `root`.
fn node_count<K: Kind>(
    job: &Job<'_>,
    view: View<'_>,
    reached: &mut Reached,
    root: Edge,
) -> Result<usize> {
    let edges = reached.scan_down(job, [root].into_iter(), |edge, marker| {
        for run in view.own_branches::<K>(edge).iter() {
            marker.mark(run.child);
        }
    })?;
    Ok(edges - 2)
}

impl Applier<'_> {
    /// The variables that have a node, from the top down.
    pub(crate) fn support<K: Kind>(&mut self, root: Edge) -> Result<Vec<Var>> {
        let Self { arena, order, workspace, job, .. } = self;
        workspace.support.find::<K>(job, arena.view(), order, &mut workspace.reached, root)?;
        Ok(workspace.support.levels.iter().map(|&level| order.by_level()[level as usize]).collect())
    }

    /// [`node_count`], which takes its memory from outside the account if that has none.
    pub(crate) fn node_count<K: Kind>(&mut self, root: Edge) -> Result<usize> {
        let (job, view) = (&self.job, self.arena.view());
        node_count::<K>(job, view, &mut self.workspace.reached, root)
            .or_else(|_| node_count::<K>(job, view, &mut Reached::new(job.memory()), root))
    }

    /// The solutions of a small binary diagram over a set of Boolean variables, or over all. It is `None` for any other
    /// diagram or variables, and if two words are too few on the way.
    pub(crate) fn small_count<K: Kind>(
        &mut self,
        root: Edge,
        over: Option<&Layout>,
    ) -> Result<Option<BigUint>> {
        let Self { arena, order, workspace, job, .. } = self;
        let is_boolean = over.map_or(order.is_boolean(), Layout::is_boolean);
        if !K::BINARY || !is_boolean {
            return Ok(None);
        }
        let (view, mut left) = (arena.view(), Some(MOST_COUNTED));
        let edges = workspace.reached.scan_down(job, [root].into_iter(), |edge, marker| {
            let (level, children) = view.split(edge);
            let is_listed = over.is_none_or(|set| set.role(level).is_listed());
            left = left.and_then(|left| left.checked_sub(1)).filter(|_| is_listed);
            if left.is_some() {
                marker.mark(children[0]);
                marker.mark(children[1]);
            }
        })?;
        if left.is_none() {
            return Ok(None);
        }
        let (mut counts, mut is_exact) = (vec![0u128; edges + 1], true);
        counts[edges - 1] = if K::ZERO_SUPPRESSED { 1 } else { 1 << WHOLE_BITS };
        workspace.reached.scan_up(job, |edge, rank, ranks| {
            let [low, high] = view.split(edge).1.map(|child| counts[ranks.of(child)]);
            let (sum, overflows) = low.overflowing_add(high);
            is_exact &= !overflows && (K::ZERO_SUPPRESSED || sum % 2 == 0);
            counts[rank] = if K::ZERO_SUPPRESSED { sum } else { sum / 2 };
            Ok(())
        })?;
        let count = BigUint::from(counts[if root == Edge::FALSE { edges } else { 1 }]);
        let vars = over.map_or(order.by_level().len(), |set| set.levels.len());
        Ok(is_exact.then(|| match vars.checked_sub(WHOLE_BITS) {
            _ if K::ZERO_SUPPRESSED => count,
            Some(more) => count << more,
            None => count >> (WHOLE_BITS - vars),
        }))
    }
}
