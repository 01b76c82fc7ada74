//! The operations that are a walk over one diagram from the bottom up, with another operation at each node.

use pleach_base::{Buffer, Map, Result};

use super::operator::{And, Ite, OnlyFirst};
use super::{Applier, FamilyOp, Layout};
use crate::kind::{BddKind, Kind, ZddKind};
use crate::store::{Edge, Run};

/// A result for each edge of a walk so far.
struct Results {
    edges: Buffer<Edge>,
    results: Buffer<Edge>,
}

impl Results {
    /// An edge that the walk leaves out stands for itself.
    fn of(&self, edge: Edge) -> Edge {
        self.edges.binary_search(&edge).map_or(edge, |place| self.results[place])
    }
}

impl Applier<'_> {
    /// The edges that `roots` reach on the levels up to `last`, in increasing order, so each is after its children.
    /// Unless it `keeps_complements`, they are plain.
    pub(crate) fn edges_below<K: Kind>(
        &mut self,
        roots: &[Edge],
        last: u32,
        keeps_complements: bool,
    ) -> Result<Buffer<Edge>> {
        let (view, mut edges) = (self.arena.view(), Buffer::new(self.job.memory()));
        let form = |edge: Edge| {
            if keeps_complements || edge.is_terminal() { edge } else { Edge::to(edge.node()) }
        };
        let roots = roots.iter().map(|&root| form(root));
        let count = self.workspace.reached.scan_down(&self.job, roots, |edge, marker| {
            if view.level(edge) <= last {
                for run in view.own_branches::<K>(edge).iter() {
                    marker.mark(form(run.child));
                }
            }
        })?;
        edges.reserve(count)?;
        self.workspace.reached.scan_up(&self.job, |edge, _, _| {
            if view.level(edge) <= last { edges.push(edge) } else { Ok(()) }
        })?;
        edges.sort_unstable();
        Ok(edges)
    }

    fn walk(
        &mut self,
        edges: Buffer<Edge>,
        mut step: impl FnMut(&mut Self, Edge, &Results) -> Result<Edge>,
    ) -> Result<Results> {
        let mut done = Results { edges, results: Buffer::new(self.job.memory()) };
        for place in 0..done.edges.len() {
            self.check()?;
            let result = step(self, done.edges[place], &done)?;
            done.results.push(result)?;
        }
        Ok(done)
    }

    /// `root` with the Boolean variable of each of some levels replaced by a function.
    pub(crate) fn substitute<K: Kind>(
        &mut self,
        root: Edge,
        functions: &Map<u32, Edge>,
    ) -> Result<Edge> {
        let Some(&last) = functions.keys().max() else { return Ok(root) };
        let edges = self.edges_below::<K>(&[root], last, false)?;
        let image = |done: &Results, edge: Edge| done.of(Edge::to(edge.node())) ^ edge.complement();
        let mut runs: Vec<Run> = Vec::new();
        let done = self.walk(edges, |applier, edge, done| {
            let (view, level) = (applier.arena.view(), applier.arena.view().level(edge));
            let branches = view.own_branches::<K>(edge).iter();
            runs.clear();
            runs.extend(branches.map(|run| Run { child: image(done, run.child), ..run }));
            if let Some(&function) = functions.get(&level) {
                return applier.apply::<K, Ite, 3>([function, runs[1].child, runs[0].child]);
            } else if runs.iter().all(|run| view.level(run.child) > level) {
                return applier.arena.make::<K>(level, &mut runs);
            }
            let (size, mut result) = (applier.order.size(level), runs[0].child);
            for pair in runs.windows(2) {
                let guard =
                    applier.arena.make_guard::<K>(level, size, pair[0].end..size, Edge::TRUE)?;
                result = applier.apply::<K, Ite, 3>([guard, pair[1].child, result])?;
            }
            Ok(result)
        })?;
        Ok(image(&done, root))
    }

    /// The first path of `root` as a cube, in which the variables of a set that it skips are 0.
    pub(crate) fn pick<K: Kind>(&mut self, root: Edge, layout: &Layout) -> Result<Edge> {
        if root == Edge::FALSE {
            return Ok(root);
        }
        let mut values = Vec::from_iter(self.arena.view().first_path::<K>(root));
        values.extend(layout.levels.iter().map(|&level| (level, 0)));
        values.sort_by_key(|&(level, _)| level);
        values.dedup_by_key(|&mut (level, _)| level);
        self.arena.make_cube::<K>(self.order, &values)
    }

    /// The BDD of the sets that meet every set of a ZDD.
    pub(crate) fn hitting(&mut self, root: Edge) -> Result<Edge> {
        let edges = self.edges_below::<ZddKind>(&[root], u32::MAX, true)?;
        // The walk finds the sets that miss some set.
        let done = self.walk(edges, |applier, edge, done| {
            let (level, [without, with]) = applier.arena.view().split(edge);
            let either = !applier.apply::<BddKind, And, 2>([!done.of(without), !done.of(with)])?;
            applier.arena.make_pair::<BddKind>(level, [either, done.of(without)])
        })?;
        Ok(!done.of(root))
    }

    /// The sets of true variables that satisfy a BDD and have no subset that does, as a ZDD. In a monotone function, a
    /// minimal solution of a node's high child that satisfies the low child is a minimal one of that too, so a difference finds it.
    pub(crate) fn minimal_solutions(&mut self, root: Edge, is_monotone: bool) -> Result<Edge> {
        let edges = self.edges_below::<BddKind>(&[root], u32::MAX, true)?;
        let done = self.walk(edges, |applier, edge, done| {
            let (level, [low, high]) = applier.arena.view().split(edge);
            let with = if is_monotone {
                applier.apply::<ZddKind, OnlyFirst, 2>([done.of(high), done.of(low)])?
            } else {
                applier.on_families(FamilyOp::NonSupersetsInTurn, done.of(high), done.of(low))?
            };
            applier.arena.make_pair::<ZddKind>(level, [done.of(low), with])
        })?;
        Ok(done.of(root))
    }
}
