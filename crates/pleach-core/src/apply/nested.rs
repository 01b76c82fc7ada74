//! Quantifiers and images of binary diagrams whose work is wide: a sweep with further sweeps nested in it.
//!
//! The outer sweep goes down the product of the two operands. On its way up, a level that is quantified needs the union
//! of each row's children. One inner sweep finds all of those, so they share their work.

use std::marker::PhantomData;

use pleach_base::{Buffer, Error, Result};

use super::by_level::lane_hash;
use super::cache::{Cache, Key};
use super::depth_first::STEPS_PER_LEVEL;
use super::operator::{And, Call, Either, Operands, Operator};
use super::recursion::{self, Glance, Recursion};
use super::{Applier, Layout, NEW_NODES, Reach, Workspace};
use crate::job::{AHEAD, Job, Tuning, check_at_most};
use crate::kind::Kind;
use crate::store::{Arena, Edge, View};
use crate::sweep::{Ascent, Band, Draft, Expand, Frontier, Outbox, Rows};
use crate::var::Order;

/// A product goes depth first for its first steps, and for one in so many of those more on each level. By default that
/// is 4,096 and 64. Fewer gained no more on bdd-benchmark, and 20,000 and 256 lost a tenth.
const FIRST_STEPS_PER_LEVEL: usize = 64;

/// The unions of a level go depth first for one in so many of those first steps, and for those that a sweep's levels cost.
const FIRST_STEPS_PER_UNIONS: usize = 4;

/// A recursion skips the rest of a union that is true already, and a sweep cannot. So once the sweep has outgrown the
/// arena, the recursion gets a step for each so many rows. That costs about a tenth, and bounds the loss.
const ROWS_PER_STEP: usize = 32;

/// What becomes of the answers to the calls of a row.
#[derive(Clone, Copy)]
pub(super) enum Join {
    /// The two are the children of a node.
    Node,
    /// The union of the two is the row's result.
    Union,
    /// There are four. The unions of the first two and of the last two are the children of a node on this level.
    Unions(u32),
}

/// A recursion over two operands that a sweep can do too. Its calls have one code, and no complement bits.
pub(super) trait Product: Recursion<Call = [Edge; 2]> + Sync {
    fn key(&self, operands: [Edge; 2]) -> Key;

    /// The level of the row for an open call.
    fn level(&self, view: View<'_>, operands: [Edge; 2]) -> Result<u32>;

    fn join(&self, level: u32) -> Join;

    /// Appends the calls of some rows of a level.
    fn split(&self, view: View<'_>, level: u32, rows: &[Operands<2>], calls: &mut Vec<[Edge; 2]>);
}

/// [`Product::split`] for a level whose rows have a call for each value.
#[inline(always)]
pub(super) fn split_in_two<K: Kind>(
    view: View<'_>,
    level: u32,
    rows: &[Operands<2>],
    calls: &mut Vec<[Edge; 2]>,
) {
    calls.extend(rows.iter().flat_map(|row| {
        let (f, g) = (view.cofactors::<K>(row.0[0], level), view.cofactors::<K>(row.0[1], level));
        [[f[0], g[0]], [f[1], g[1]]]
    }));
}

/// The way down. It takes what the cache knows, and the way up tells the cache the rest, so a later call of a fixpoint
/// need only do what has changed.
struct Outer<'a, K, P> {
    product: &'a P,
    view: View<'a>,
    cache: &'a Cache,
    job: &'a Job<'a>,
    /// The length of the arena when the sweep began. The draft has no edge for a later node.
    base: u32,
    kind: PhantomData<K>,
}

/// One thread's working space.
struct Local {
    /// The operands of all its rows.
    keys: Buffer<Operands<2>>,
    /// The calls of a block.
    calls: Vec<[Edge; 2]>,
}

impl<K: Kind, P: Product> Outer<'_, K, P> {
    /// Appends an edge for each of the calls, and requests those that have no answer yet.
    #[inline(always)]
    fn write(
        &self,
        calls: &[[Edge; 2]],
        rows: &mut Rows,
        outbox: &mut Outbox<Operands<2>, u32>,
    ) -> Result<()> {
        let first_link = rows.edges.len();
        rows.edges.grow_to(first_link + calls.len())?;
        let edges = &mut rows.edges[first_link..];
        for (link, (edge, &call)) in (first_link as u32..).zip(edges.iter_mut().zip(calls)) {
            match self.product.glance(self.view, call) {
                Glance::Known(answer) => *edge = answer,
                Glance::Open(key, _) => {
                    match self.cache.get(key).filter(|a| a.node() < self.base) {
                        Some(answer) => *edge = answer,
                        None => {
                            let level = self.product.level(self.view, key.operands)?;
                            outbox.request_flat(level, Operands(key.operands), link, lane_hash)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl<K: Kind, P: Product> Expand for Outer<'_, K, P> {
    type State = Operands<2>;
    type Local = Local;

    fn local(&self) -> Local {
        Local { keys: Buffer::new(self.job.memory()), calls: Vec::new() }
    }

    fn expand(
        &self,
        Local { keys: all_keys, calls }: &mut Local,
        level: u32,
        keys: &[Operands<2>],
        rows: &mut Rows,
        outbox: &mut Outbox<Operands<2>, u32>,
    ) -> Result<()> {
        let view = self.view;
        all_keys.extend(keys.iter().copied())?;
        calls.clear();
        self.product.split(view, level, keys, calls);
        for &call in calls.iter() {
            view.prefetch(call[0]);
            view.prefetch(call[1]);
            self.cache.prefetch(self.product.key(call));
        }
        self.write(calls, rows, outbox)
    }
}

/// The way up.
struct Inner<'a, K, P> {
    product: &'a P,
    order: &'a Order,
    workspace: &'a mut Workspace,
    job: Job<'a>,
    ceiling: usize,
    locals: Vec<Local>,
    /// The unions of a level that are open, and their results.
    calls: Buffer<Call<2>>,
    results: Buffer<Edge>,
    kind: PhantomData<K>,
}

/// The call for the union of two edges. That of BDDs gives its complement.
#[inline(always)]
fn union<K: Kind>([f, g]: [Edge; 2]) -> Call<2> {
    if K::ZERO_SUPPRESSED { Either::call([f, g]) } else { And::call([!f, !g]) }
}

impl<K: Kind, P: Product> Inner<'_, K, P> {
    fn answer<O: Operator<2>>(&mut self, arena: &mut Arena, level: u32) -> Result<()> {
        let mut applier = Applier::on(arena, self.order, self.workspace, self.job);
        applier.ceiling = self.ceiling;
        self.results.reset(self.calls.len())?;
        let levels = self.order.by_level().len() - level as usize;
        let (calls, results, mut done) = (&self.calls[..], &mut self.results[..], 0);
        let steps =
            self.job.tuning.product_steps / FIRST_STEPS_PER_UNIONS + STEPS_PER_LEVEL * levels;
        let steps = steps.min(self.job.tuning.product_steps.saturating_mul(levels));
        if calls.len() < steps {
            applier.attempt(steps, |applier| {
                for &call in calls {
                    applier.tend(Reach::Far)?;
                    results[done] = applier.answer::<K, O, 2, true>(call)?;
                    done += 1;
                }
                Ok(())
            })?;
        }
        if done < calls.len() {
            applier.sweep_all::<K, O, 2>(&calls[done..], &mut results[done..], None)?;
        }
        Ok(())
    }
}

impl<K: Kind, P: Product> Ascent for Inner<'_, K, P> {
    fn combine(&mut self, arena: &mut Arena, bands: &[Band], rows: &mut [Rows]) -> Result<u32> {
        let (level, join) = (bands[0].level, self.product.join(bands[0].level));
        check_at_most(NEW_NODES, arena.len(), self.ceiling)?;
        if let Join::Node = join {
            return Ok(level);
        }
        self.calls.clear();
        for (band, rows) in bands.iter().zip(&*rows) {
            for &pair in rows.edges[band.first_link as usize..].as_chunks().0 {
                let call = union::<K>(pair);
                if call.is_open {
                    self.calls.push(call)?;
                }
            }
        }
        if K::ZERO_SUPPRESSED {
            self.answer::<Either>(arena, level)?;
        } else {
            self.answer::<And>(arena, level)?;
        }
        let (mut results, flip) = (self.results.iter(), Edge((!K::ZERO_SUPPRESSED).into()));
        for (band, rows) in bands.iter().zip(rows) {
            let first = band.first_link as usize;
            let edges = &mut rows.edges[first..];
            for pair in 0..edges.len() / 2 {
                let call = union::<K>([edges[2 * pair], edges[2 * pair + 1]]);
                let result = if call.is_open { results.next().copied() } else { None };
                let result = result.unwrap_or(call.edge) ^ flip;
                match join {
                    Join::Unions(_) => edges[pair] = result,
                    // These two need no node.
                    _ => {
                        edges[2 * pair] = result;
                        edges[2 * pair + 1] = if K::ZERO_SUPPRESSED { Edge::FALSE } else { result };
                    }
                }
            }
            rows.edges.truncate(first + 2 * band.rows as usize);
        }
        Ok(if let Join::Unions(present) = join { present } else { level })
    }

    fn learn(&mut self, bands: &[Band], mut results: &[Edge]) {
        let cache = &mut self.workspace.far;
        for (band, Local { keys, .. }) in bands.iter().zip(&mut self.locals) {
            let first = keys.len() - band.rows as usize;
            let answers = results.split_off(..band.rows as usize).unwrap_or_default();
            for (place, &answer) in (first..).zip(answers) {
                if let Some(far) = keys.get(place + AHEAD) {
                    cache.prefetch(self.product.key(far.0));
                }
                cache.set(self.product.key(keys[place].0), answer);
            }
            keys.truncate(first);
        }
    }
}

impl Applier<'_> {
    /// Answers a call depth first, or by a sweep if that takes long.
    #[inline]
    pub(super) fn product<K: Kind, P: Product>(
        &mut self,
        layout: &Layout,
        product: &mut P,
        call: [Edge; 2],
    ) -> Result<Edge> {
        let Tuning { product_steps, sweeps, .. } = *self.job.tuning;
        let per_level = product_steps / FIRST_STEPS_PER_LEVEL;
        let steps = product_steps.saturating_add(per_level.saturating_mul(layout.end as usize));
        let steps = if sweeps { steps } else { usize::MAX };
        match self.attempt(steps, |applier| recursion::run(product, applier, call))? {
            Some(answer) => Ok(answer),
            None => match self.nested_sweep::<K, P>(product, call, steps.max(1)) {
                // The recursion needs less memory, and may skip what the sweep had no room for.
                Err(Error::MemoryLimit { .. } | Error::OutOfMemory) => {
                    recursion::run(product, self, call)
                }
                outcome => outcome,
            },
        }
    }

    #[inline(never)]
    fn nested_sweep<K: Kind, P: Product>(
        &mut self,
        product: &mut P,
        call: [Edge; 2],
        mut steps: usize,
    ) -> Result<Edge> {
        let (job, base, kind) = (self.job, self.arena.len(), PhantomData::<K>);
        let (mut draft, mut locals) = (Draft::new(job.memory()), Vec::new());
        let mut frontier = Frontier::new(&job, job.team().size());
        loop {
            let (view, cache) = (self.arena.view(), &self.workspace.far);
            let outer = Outer { product, view, cache, job: &job, base: base as u32, kind };
            if draft.rows.is_empty() {
                outer.write(&[call], draft.start(base), &mut frontier.outboxes[0])?;
            }
            if draft.descend(&job, &mut frontier, &outer, &mut locals)?.is_none() {
                break;
            }
            check_at_most(NEW_NODES, self.arena.len() + draft.row_count, self.ceiling)?;
            if draft.row_count > 2 * base + ROWS_PER_STEP * steps {
                if let Some(answer) =
                    self.attempt(steps, |applier| recursion::run(product, applier, call))?
                {
                    return Ok(answer);
                }
                steps *= 2;
            }
        }
        drop(frontier);
        let (calls, results) = (Buffer::new(job.memory()), Buffer::new(job.memory()));
        let Self { arena, order, workspace, ceiling, .. } = self;
        let mut inner = Inner {
            product,
            order,
            workspace,
            job,
            ceiling: *ceiling,
            locals,
            calls,
            results,
            kind,
        };
        draft.reduce_with::<K>(&job, arena, order, &mut inner)
    }
}
