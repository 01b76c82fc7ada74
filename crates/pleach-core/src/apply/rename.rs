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
        let (reached, targets) = (&mut workspace.reached, &mut workspace.support);
        let count = targets.find::<K>(job, view, order, reached, root)?;
        if !targets.rename(pairs) {
            return Ok(None);
        }

        let mut copies = Buffer::<Edge>::new(job.memory());
        copies.reset(count + 1)?;
        let runs = &mut workspace.runs;
        reached.scan_up(
            job,
            #[inline(always)]
            |edge, rank, ranks| {
                let copy = |child: Edge| copies[ranks.of(plain(child))] ^ child.complement();
                let level = targets.target(arena.view().level(edge));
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
