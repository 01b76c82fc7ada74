//! A renaming that keeps the order of a diagram's variables, which only copies its nodes.

use pleach_base::{Buffer, Result, with_bit_instructions};

use super::Applier;
use crate::kind::Kind;
use crate::store::{Edge, Run};

impl Applier<'_> {
    /// `root` with each first level of `pairs` replaced by the second, unless that would change the
    /// order of the levels that it has, or make two of them one.
    pub(crate) fn rename_in_order<K: Kind>(
        &mut self,
        root: Edge,
        pairs: &[(u32, u32)],
    ) -> Result<Option<Edge>> {
        if root.is_terminal() {
            return Ok(Some(root));
        }
        with_bit_instructions(
            #[inline(always)]
            || self.copy_nodes::<K>(root, pairs),
        )
    }

    #[inline(always)]
    fn copy_nodes<K: Kind>(&mut self, root: Edge, pairs: &[(u32, u32)]) -> Result<Option<Edge>> {
        let Self { arena, order, workspace, job, .. } = self;
        let (view, plain) = (arena.view(), |edge: Edge| Edge::to(edge.node()));
        // For each level: one more than the level that it becomes, or 0 if it has no node.
        let mut targets = Buffer::<u32>::new(job.memory());
        targets.reset(order.by_level().len())?;
        let count = workspace.reached.scan_down(
            job,
            plain(root),
            #[inline(always)]
            |edge, marker| {
                targets[view.level(edge) as usize] = view.level(edge) + 1;
                for run in view.own_branches::<K>(edge).iter() {
                    marker.mark(plain(run.child));
                }
            },
        )?;
        for &(old, new) in pairs {
            if targets[old as usize] != 0 {
                targets[old as usize] = new + 1;
            }
        }
        if !targets.iter().filter(|&&target| target != 0).is_sorted_by(|a, b| a < b) {
            return Ok(None);
        }

        let mut copies = Buffer::<Edge>::new(job.memory());
        copies.reset(count + 1)?;
        let runs = &mut workspace.runs;
        workspace.reached.scan_up(
            job,
            #[inline(always)]
            |edge, rank, ranks| {
                let copy = |child: Edge| copies[ranks.of(plain(child))] ^ child.complement();
                let level = targets[arena.view().level(edge) as usize] - 1;
                copies[rank] = if K::BINARY {
                    let [low, high] = arena.view().split(edge).1;
                    arena.make_pair::<K>(level, [copy(low), copy(high)])?
                } else {
                    runs.clear();
                    for Run { end, child } in arena.view().own_branches::<K>(edge).iter() {
                        runs.push(Run { end, child: copy(child) })?;
                    }
                    arena.make::<K>(level, runs)?
                };
                Ok(())
            },
        )?;
        Ok(Some(copies[1] ^ root.complement()))
    }
}
