//! Operations on stored diagrams.
//!
//! A call starts depth first with the apply cache, which is quickest for small work and carries
//! results from call to call. When its steps run out, it starts over as a sweep.

mod by_level;
mod cache;
mod depth_first;
mod families;
mod nested;
pub(crate) mod operator;
mod quantify;
mod restrict;

use std::any::Any;
use std::marker::PhantomData;

use pleach_base::{Error, Memory, Result};

use by_level::{Block, ByLevel};
use cache::Cache;
use depth_first::DepthFirst;
pub(crate) use families::FamilyCall;
use operator::{Call, Operands, Operator};

use crate::job::Job;
use crate::kind::Kind;
use crate::store::{Arena, Branches, Edge, Run, Store, View};
use crate::sweep::{Draft, Frontier};
use crate::var::Order;

/// The buffers that one call leaves for the next.
pub(crate) struct Workspace {
    memory: Memory,
    cache: Cache,
    /// The store's count of collections when the cache was last used.
    collections: u64,
    runs: Vec<Run>,
    /// The buffers of the last sweep that ran to its end.
    sweep: Option<Box<dyn Any + Send>>,
    /// The rows that sweeps may still write. Threads and timing do not change this measure of work.
    pub(crate) rows_left: u64,
}

impl Workspace {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self {
            memory: memory.clone(),
            cache: Cache::new(memory),
            collections: 0,
            runs: Vec::new(),
            sweep: None,
            rows_left: u64::MAX,
        }
    }

    /// Gives all the memory back.
    pub(crate) fn release(&mut self) {
        *self = Self { rows_left: self.rows_left, ..Self::new(&self.memory) };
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
}

impl<'a> Applier<'a> {
    #[inline]
    pub(crate) fn new(store: &'a mut Store, workspace: &'a mut Workspace, job: Job<'a>) -> Self {
        if workspace.collections != store.collections {
            workspace.cache.clear();
            workspace.collections = store.collections;
        }
        Self { arena: &mut store.arena, order: &store.order, workspace, job }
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
        let Self { arena, order, workspace: Workspace { cache, runs, .. }, .. } = self;
        let steps = self.job.tuning.steps;
        if steps > 0 && cache.fits(arena.len()) {
            runs.clear();
            let operator = PhantomData::<(K, O)>;
            let mut search = DepthFirst { arena, order, cache, runs, steps_left: steps, operator };
            if let Some(result) = search.answer(call, 0) {
                return Ok(result);
            }
        }
        self.sweep::<K, O, N>(call)
    }

    #[inline(never)]
    fn sweep<K: Kind, O: Operator<N>, const N: usize>(&mut self, call: Call<N>) -> Result<Edge> {
        let Self { arena, order, workspace, job } = self;
        let mut buffers: Box<(Frontier<Operands<N>, u32>, Draft, Vec<Block<N>>)> =
            workspace.sweep.take().and_then(|last| last.downcast().ok()).unwrap_or_else(|| {
                Box::new((
                    Frontier::new(job, job.team().size()),
                    Draft::new(job.memory()),
                    Vec::new(),
                ))
            });
        let (frontier, draft, locals) = &mut *buffers;
        let expander = ByLevel::<K, O, N> { view: arena.view(), order, operator: PhantomData };
        let link = draft.start(arena.len()).push(K::BINARY, 1, call.edge)?;
        expander.request(&mut frontier.outboxes[0], call.operands, link)?;
        while draft.descend(job, frontier, &expander, locals)?.is_some() {
            if draft.row_count as u64 >= workspace.rows_left {
                return Err(Error::too_large("rows", std::mem::take(&mut workspace.rows_left)));
            }
        }
        workspace.rows_left -= draft.row_count as u64;
        let result = draft.reduce::<K>(job, arena, order, |level| level)?;
        workspace.sweep = Some(buffers);

        if workspace.cache.fits(arena.len()) {
            let key = Cache::key(O::CODE, call.operands);
            workspace.cache.set(workspace.cache.bucket(key), key, result ^ call.edge);
        }
        Ok(result)
    }
}
