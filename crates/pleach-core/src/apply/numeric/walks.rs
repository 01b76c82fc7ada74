//! The operations that are a walk over one numeric diagram from the bottom up.

use pleach_base::{Arithmetic, Buffer, Result};

use super::Calculation;
use crate::apply::Applier;
use crate::store::{Arena, Edge, Leaves, Reached, Run, View};

impl Applier<'_> {
    /// Marks the edges below `roots`, calls `visit` on each but the terminals, and returns how many there are with those.
    #[inline(always)]
    pub(crate) fn scan(
        &mut self,
        roots: &[Edge],
        mut visit: impl FnMut(View<'_>, Edge),
    ) -> Result<usize> {
        let view = self.arena.view();
        self.workspace.reached.scan_down(&self.job, roots.iter().copied(), |edge, marker| {
            visit(view, edge);
            if !view.is_leaf(edge) {
                view.any_branches(edge).iter().for_each(|run| marker.mark(run.child));
            }
        })
    }

    /// Calls `visit` on each leaf below `root`.
    pub(crate) fn for_each_leaf(
        &mut self,
        root: Edge,
        mut visit: impl FnMut(View<'_>, Edge),
    ) -> Result<()> {
        let mut has_zero = root == Edge::FALSE;
        self.scan(&[root], |view, edge| {
            if view.is_leaf(edge) {
                visit(view, edge);
            } else {
                has_zero |= view.any_branches(edge).iter().any(|run| run.child == Edge::FALSE);
            }
        })?;
        if has_zero {
            visit(self.arena.view(), Edge::FALSE);
        }
        Ok(())
    }

    /// A diagram of any kind, with each leaf and each node replaced. `node` gets a level and the replaced runs, and must
    /// not walk itself. `leaf` is asked about both terminals, whether or not the diagram has them.
    #[inline(always)]
    pub(crate) fn rebuild(
        &mut self,
        root: Edge,
        mut leaf: impl FnMut(&mut Arena, Edge) -> Result<Edge>,
        mut node: impl FnMut(&mut Self, u32, &mut [Run]) -> Result<Edge>,
    ) -> Result<Edge> {
        let (count, job) = (self.scan(&[root], |_, _| ())?, self.job);
        let (mut copies, mut runs) = (Buffer::<Edge>::new(job.memory()), Vec::new());
        copies.reset(count + 1)?;
        copies[count] = leaf(self.arena, Edge::FALSE)?;
        copies[count - 1] = leaf(self.arena, Edge::TRUE)?;
        let reached = std::mem::replace(&mut self.workspace.reached, Reached::new(job.memory()));
        let walked = reached.scan_up(&job, |edge, rank, ranks| {
            let view = self.arena.view();
            copies[rank] = if view.is_leaf(edge) {
                leaf(self.arena, edge)?
            } else {
                let copy = |run: Run| Run { child: copies[ranks.of(run.child)], ..run };
                runs.clear();
                runs.extend(view.any_branches(edge).iter().map(copy));
                node(self, view.level(edge), &mut runs)?
            };
            Ok(())
        });
        let root = copies[reached.ranks().of(root)];
        self.workspace.reached = reached;
        walked.map(|()| root)
    }

    /// The numeric function that the variable on `level` chooses from `runs`. Those may depend on any variable.
    #[inline]
    pub(crate) fn choose(&mut self, leaves: Leaves, level: u32, runs: &mut [Run]) -> Result<Edge> {
        if runs.iter().all(|run| self.arena.view().level(run.child) > level) {
            return self.arena.make_numeric(level, runs);
        }
        self.choose_by_sum(leaves, level, runs)
    }

    fn choose_by_sum(&mut self, leaves: Leaves, level: u32, runs: &[Run]) -> Result<Edge> {
        let [add, multiply] = [Arithmetic::Add, Arithmetic::Multiply]
            .map(|operator| Calculation { operator, leaves });
        let (one, size) = (self.arena.make_word(leaves.one())?, self.order.size(level));
        let (mut sum, mut start) = (Edge::FALSE, 0);
        for &Run { end, child } in runs {
            self.check()?;
            let guard = self.arena.make_numeric_guard(level, size, start..end, one)?;
            let term = self.calculate_within(multiply, [guard, child])?;
            (sum, start) = (self.calculate_within(add, [sum, term])?, end);
        }
        Ok(sum)
    }
}
