//! Operations on stored diagrams.
//!
//! An apply starts depth first with the cache, which is quickest for small work and carries results
//! from call to call. Once it proves larger, a conjunction with a clause or a cube becomes a scan, and
//! any other call becomes a sweep if its levels are wide. Quantifiers and the algebra of families need
//! answers that are not known on the way down, so they are recursions, or sweeps with others nested in them.

mod by_level;
mod cache;
mod care;
mod chain;
mod codes;
mod cover;
mod depth_first;
mod emptiness;
mod families;
mod fork;
mod image;
mod layers;
mod layout;
mod nested;
mod numeric;
pub(crate) mod operator;
mod quantify;
mod recursion;
mod rename;
mod restrict;
mod sizes;
mod walks;

use std::any::Any;
use std::marker::PhantomData;

use pleach_base::{Buffer, Error, Memory, Result};

use by_level::{Block, ByLevel};
use cache::Cache;
pub(crate) use care::CareOp;
use chain::Chain;
pub(crate) use cover::{Choice, CubeGraph, CubeId};
use depth_first::{DepthFirst, key_of};
pub(crate) use families::FamilyOp;
use layout::Layouts;
pub(crate) use layout::{Item, Layout, List, Prepared};
pub(crate) use numeric::{Calculation, Elimination};
use operator::{And, Both, Call, Either, Operands, Operator};
use sizes::Support;

use crate::job::{AHEAD, Job, check_at_most};
use crate::kind::Kind;
use crate::store::{Arena, Branches, Edge, Reached, Run, Store, View};
use crate::sweep::{Ascent, Draft, Frontier};
use crate::var::Order;

/// The near cache grows to so many entries, which stay in a core's second-level cache beside the nodes.
const NEAR_ENTRIES: usize = 1 << 14;

/// With many levels it grows to so many for each, and so holds several calls that go depth first through them all.
const NEAR_ENTRIES_PER_LEVEL: usize = 64;

/// The work between two collections should be that of so many calls with an empty cache. In a search with one large
/// relation, such a call took as long as fifty others.
const CALLS_PER_COLLECTION: usize = 8;

/// What a sweep keeps of each buffer for the next, so that a run of middling calls does not map fresh pages for each.
const KEPT_BYTES: usize = 16 << 20;

/// What a call that passes its ceiling has too many of.
pub(crate) const NEW_NODES: &str = "new nodes";

/// What a recursion that gives up for a sweep has too many of.
const STEPS: &str = "steps";

/// Which of the two caches a call uses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// For an apply, which has other ways if it is large. It stays in the processor's own cache.
    Near,
    /// For the other recursions, whose time can grow exponentially if it is too small. It grows with them.
    Far,
}

/// The buffers that one call leaves for the next.
pub(crate) struct Workspace {
    memory: Memory,
    near: Cache,
    far: Cache,
    layouts: Layouts,
    /// The store's collections and reorderings when the caches were last used.
    moves: [u64; 2],
    /// The far cache's total when it was last emptied and when the last call ended, and the most that one call added.
    totals: [usize; 2],
    longest_call: usize,
    /// The rows of the MDD calls that are under way.
    runs: Buffer<Run>,
    reached: Reached,
    support: Support,
    chain: Chain,
    /// The buffers of the last sweep that ran to its end.
    sweep: Option<Box<dyn Any + Send>>,
    /// The same for the sums within the sweep of a matrix product.
    inner_sweep: Option<Box<dyn Any + Send>>,
}

impl Workspace {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self {
            memory: memory.clone(),
            near: Cache::new(memory),
            far: Cache::new(memory),
            layouts: Layouts::new(memory),
            moves: [0; 2],
            totals: [0; 2],
            longest_call: 0,
            runs: Buffer::new(memory),
            reached: Reached::new(memory),
            support: Support::new(memory),
            chain: Chain::new(memory),
            sweep: None,
            inner_sweep: None,
        }
    }

    /// Gives all the memory back.
    pub(crate) fn release(&mut self) {
        *self = Self { layouts: self.layouts.emptied(), ..Self::new(&self.memory) };
    }

    /// Forgets what has become stale since nodes or levels moved.
    #[cold]
    fn catch_up(&mut self, moves: [u64; 2]) {
        self.near.clear();
        self.far.clear();
        self.chain.layers.forget();
        if moves[1] != self.moves[1] {
            self.layouts = self.layouts.emptied();
        }
        (self.moves, self.totals, self.longest_call) = (moves, [self.far.total; 2], 0);
    }

    #[inline]
    pub(crate) fn end_call(&mut self) {
        let before = std::mem::replace(&mut self.totals[1], self.far.total);
        self.longest_call = self.longest_call.max(self.far.total - before);
    }

    /// Whether one call has done a large share of the work in the cache. The first call after a collection would
    /// probably have to do that again.
    pub(crate) fn is_dear(&self) -> bool {
        self.longest_call * CALLS_PER_COLLECTION > self.far.total - self.totals[0]
    }
}

/// The level on which a call splits.
#[inline(always)]
fn top_level<const N: usize>(view: View<'_>, operands: Operands<N>) -> u32 {
    operands.0.iter().fold(u32::MAX, |top, &edge| top.min(view.level(edge)))
}

/// The next run of values on which no operand changes its child: its end, and those children.
#[inline(always)]
fn next_run<const N: usize>(
    branches: &[Branches<'_>; N],
    cursors: &mut [usize; N],
) -> (u32, [Edge; N]) {
    let runs: [Run; N] = std::array::from_fn(|place| branches[place].run(cursors[place]));
    let end = runs.iter().fold(u32::MAX, |end, run| end.min(run.end));
    for (cursor, run) in cursors.iter_mut().zip(&runs) {
        *cursor += usize::from(run.end == end);
    }
    (end, runs.map(|run| run.child))
}

/// One call's hold on the store.
pub(crate) struct Applier<'a> {
    pub(crate) arena: &'a mut Arena,
    pub(crate) order: &'a Order,
    workspace: &'a mut Workspace,
    job: Job<'a>,
    /// The far cache's total of results when the call began.
    first_total: usize,
    /// The total at which the recursions give up, so that a sweep can take over.
    last_total: usize,
    /// The call gives up once the arena and the rows of a sweep are more than this.
    pub(crate) ceiling: usize,
    /// Where the thread's stack ended when the call began.
    stack_base: usize,
}

impl<'a> Applier<'a> {
    #[inline]
    pub(crate) fn new(store: &'a mut Store, workspace: &'a mut Workspace, job: Job<'a>) -> Self {
        let moves = [store.collections, store.reorderings];
        if workspace.moves != moves {
            workspace.catch_up(moves);
        }
        workspace.runs.clear();
        Self::on(&mut store.arena, &store.order, workspace, job)
    }

    #[inline]
    fn on(
        arena: &'a mut Arena,
        order: &'a Order,
        workspace: &'a mut Workspace,
        job: Job<'a>,
    ) -> Self {
        Self {
            first_total: workspace.far.total,
            last_total: usize::MAX,
            ceiling: usize::MAX,
            stack_base: recursion::stack_top(),
            arena,
            order,
            workspace,
            job,
        }
    }

    pub(crate) fn job(&self) -> Job<'a> {
        self.job
    }

    /// Fails at the end of the budget, and past the ceiling.
    fn check(&self) -> Result<()> {
        check_at_most(NEW_NODES, self.arena.len(), self.ceiling)?;
        self.job.check()
    }

    #[inline(always)]
    fn cache(&mut self, reach: Reach) -> &mut Cache {
        match reach {
            Reach::Near => &mut self.workspace.near,
            Reach::Far => &mut self.workspace.far,
        }
    }

    #[inline]
    fn most_near(&self) -> usize {
        NEAR_ENTRIES.max(self.arena.len().min(NEAR_ENTRIES_PER_LEVEL * self.order.by_level().len()))
    }

    /// Checks the budget, and doubles a cache that has been written over. The far one grows past the
    /// size of the arena only if this call alone needs that, and then the call fails if it cannot.
    fn tend(&mut self, reach: Reach) -> Result<()> {
        let most = if reach == Reach::Near { self.most_near() } else { self.arena.len() };
        let (has_room, first_total) = (self.job.memory().available() / 64, self.first_total);
        let cache = self.cache(reach);
        if reach == Reach::Far && cache.entered().min(cache.total - first_total) > 4 * cache.len() {
            cache.double()?;
        } else if cache.entered() > cache.len() && cache.len() < most.min(has_room) {
            let _keeps_its_size = cache.double();
        }
        check_at_most(STEPS, self.workspace.far.total + 1, self.last_total)?;
        self.check()
    }

    /// The result of `work`, unless its recursions take more than about so many steps.
    #[inline]
    fn attempt<T>(
        &mut self,
        steps: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let (outer, own) = (self.last_total, self.workspace.far.total.saturating_add(steps));
        self.last_total = own.min(outer);
        let outcome = work(self);
        self.last_total = outer;
        match outcome {
            Err(Error::TooLarge { what: STEPS, .. }) if own < outer => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Applies `O` to functions of kind `K`.
    #[inline]
    pub(crate) fn apply<K: Kind, O: Operator<N>, const N: usize>(
        &mut self,
        operands: [Edge; N],
    ) -> Result<Edge> {
        let call = O::call(operands);
        if !call.is_open {
            return Ok(call.edge);
        }
        let near = &self.workspace.near;
        if near.entered() > near.len() && near.len() < self.most_near() {
            self.tend(Reach::Near)?;
        }
        self.answer::<K, O, N, false>(call)
    }

    /// The same, as a step of another operation.
    #[inline(always)]
    fn apply_within<K: Kind, O: Operator<2>>(&mut self, operands: [Edge; 2]) -> Result<Edge> {
        let call = O::call(operands);
        if call.is_open { self.answer::<K, O, 2, true>(call) } else { Ok(call.edge) }
    }

    /// The solutions of both, as a step of another operation.
    #[inline(always)]
    fn both<K: Kind>(&mut self, operands: [Edge; 2]) -> Result<Edge> {
        if K::ZERO_SUPPRESSED {
            self.apply_within::<K, Both>(operands)
        } else {
            self.apply_within::<K, And>(operands)
        }
    }

    /// The solutions of either, as a step of another operation.
    #[inline(always)]
    fn either<K: Kind>(&mut self, [f, g]: [Edge; 2]) -> Result<Edge> {
        if K::ZERO_SUPPRESSED {
            self.apply_within::<K, Either>([f, g])
        } else {
            Ok(!self.apply_within::<K, And>([!f, !g])?)
        }
    }

    #[inline(never)]
    fn answer<K: Kind, O: Operator<N>, const N: usize, const INNER: bool>(
        &mut self,
        call: Call<N>,
    ) -> Result<Edge> {
        let key = key_of::<O, N>(call.operands);
        let reach = if INNER { Reach::Far } else { Reach::Near };
        let steps = self.job.tuning.steps;
        self.cache(reach).prepare()?;
        if let Some(result) = self.cache(reach).get(key).filter(|_| steps > 0) {
            return Ok(result ^ call.edge);
        } else if steps > 0 && (INNER || !chain::goes_on::<K, O, N>(self, call.operands)) {
            let (first, runs) = (call.operands, self.workspace.runs.len());
            let mut operation =
                DepthFirst::<K, O, N, INNER> { first, deepest: 0, operator: PhantomData };
            if let Some(result) = recursion::descend(&mut operation, self, key, steps)? {
                return Ok(result ^ call.edge);
            }
            self.workspace.runs.truncate(runs);
        }
        let result = match chain::find::<K, O, N>(self, call.operands, usize::MAX) {
            Some(operands) => self.and_chain(operands)?,
            None => self.sweep::<K, O, N>(call, None)?,
        };
        self.cache(reach).set(key, result ^ call.edge);
        Ok(result)
    }

    #[inline(never)]
    fn sweep<K: Kind, O: Operator<N>, const N: usize>(
        &mut self,
        call: Call<N>,
        ascent: Option<&mut dyn Ascent>,
    ) -> Result<Edge> {
        let mut result = [Edge::FALSE];
        self.sweep_all::<K, O, N>(&[call], &mut result, ascent)?;
        Ok(result[0])
    }

    /// Answers open calls in one sweep, in which they share their work.
    #[inline(never)]
    fn sweep_all<K: Kind, O: Operator<N>, const N: usize>(
        &mut self,
        calls: &[Call<N>],
        results: &mut [Edge],
        ascent: Option<&mut dyn Ascent>,
    ) -> Result<()> {
        let Self { arena, order, workspace, job, ceiling, .. } = self;
        let mut buffers: Box<(Frontier<Operands<N>, u32>, Draft, Vec<Block<N>>)> =
            workspace.sweep.take().and_then(|last| last.downcast().ok()).unwrap_or_else(|| {
                let mut draft = Draft::new(job.memory());
                draft.kept_bytes = KEPT_BYTES;
                Box::new((Frontier::new(job, job.team().size()), draft, Vec::new()))
            });
        let (frontier, draft, locals) = &mut *buffers;
        let (view, roots) = (arena.view(), draft.start(arena.len()));
        let stops = ascent.as_ref().map_or(&[][..], |ascent| ascent.stops());
        let expander = ByLevel::<K, O, N> { view, order, stops, operator: PhantomData };
        let stop = expander.stop(0);
        for (place, call) in calls.iter().enumerate() {
            if let Some(far) = calls.get(place + AHEAD) {
                far.operands.0.into_iter().for_each(|edge| view.prefetch(edge));
            }
            let link = roots.push(K::BINARY, 1, call.edge)?;
            expander.request(&mut frontier.outboxes[0], call.operands, link, stop)?;
        }
        while draft.descend(job, frontier, &expander, locals)?.is_some() {
            check_at_most(NEW_NODES, arena.len() + draft.row_count, *ceiling)?;
        }
        match ascent {
            Some(ascent) => draft.reduce_with::<K>(job, arena, order, ascent)?,
            None => draft.reduce(K::VALUE, job, arena, order, None)?,
        };
        results.copy_from_slice(draft.roots());
        workspace.sweep = Some(buffers);
        Ok(())
    }
}
