//! Restriction: a sweep that steps over the assigned levels.

use std::marker::PhantomData;

use pleach_base::Result;

use super::Applier;
use crate::kind::Kind;
use crate::store::{Edge, View};
use crate::sweep::{Draft, Expand, Frontier, Outbox, Rows};

struct Restrict<'a, K> {
    view: View<'a>,
    /// `(level, value)`, from the top down.
    assigned: &'a [(u32, u32)],
    /// For each place in `assigned`, the first level from there on whose value is not zero.
    next_nonzero: Vec<u32>,
    kind: PhantomData<K>,
}

impl<K: Kind> Restrict<'_, K> {
    /// Appends the restriction of `edge`, reached with `assigned[..done]` behind it.
    fn write(
        &self,
        (end, mut edge): (u32, Edge),
        mut done: usize,
        rows: &mut Rows,
        outbox: &mut Outbox<Edge, u32>,
    ) -> Result<()> {
        loop {
            let level = self.view.level(edge);
            if K::ZERO_SUPPRESSED && self.next_nonzero[done] < level {
                return rows.push(K::BINARY, end, Edge::FALSE).map(drop);
            }
            done += self.assigned[done..].partition_point(|&(above, _)| above < level);
            match self.assigned.get(done) {
                None => return rows.push(K::BINARY, end, edge).map(drop),
                Some(&(here, value)) if here == level => {
                    edge = self.view.own_branches::<K>(edge).at(value).child;
                    done += 1;
                }
                Some(_) => {
                    let link = rows.push(K::BINARY, end, edge.complement())?;
                    return outbox.request(level, &Edge::to(edge.node()), link);
                }
            }
        }
    }
}

impl<K: Kind> Expand for Restrict<'_, K> {
    type State = Edge;
    type Local = ();

    fn local(&self) {}

    fn expand(
        &self,
        (): &mut (),
        level: u32,
        keys: &[Edge],
        rows: &mut Rows,
        outbox: &mut Outbox<Edge, u32>,
    ) -> Result<()> {
        let done = self.assigned.partition_point(|&(above, _)| above < level);
        let mut runs = keys.iter().flat_map(|&key| self.view.own_branches::<K>(key).iter());
        runs.try_for_each(|run| self.write((run.end, run.child), done, rows, outbox))
    }
}

impl Applier<'_> {
    /// The cofactor of `f` under `(level, value)` pairs that are sorted by level.
    pub(crate) fn restrict<K: Kind>(&mut self, f: Edge, assigned: &[(u32, u32)]) -> Result<Edge> {
        debug_assert!(assigned.is_sorted_by(|a, b| a.0 < b.0));
        let job = &self.job;
        let mut next_nonzero = vec![u32::MAX; assigned.len() + 1];
        for (place, &(level, value)) in assigned.iter().enumerate().rev() {
            next_nonzero[place] = if value == 0 { next_nonzero[place + 1] } else { level };
        }
        let view = self.arena.view();
        let restrict = Restrict { view, assigned, next_nonzero, kind: PhantomData::<K> };
        let mut draft = Draft::new(job.memory());
        let mut frontier = Frontier::new(job, job.team().size());
        restrict.write((1, f), 0, draft.start(self.arena.len()), &mut frontier.outboxes[0])?;
        draft.descend_fully(job, frontier, &restrict)?;
        draft.reduce(K::VALUE, job, self.arena, self.order, None)
    }
}
