//! The frontier builder: a spec's states are the rows of a sweep.

use std::marker::PhantomData;
use std::ops::Range;

use num_bigint::BigUint;
use pleach_base::Result;

use super::batch::{Branch, MIN_BATCH, step_together};
use super::state::Keep;
use super::{Spec, Step, Target, for_each_branch, start};
use crate::diagram::Diagram;
use crate::job::Job;
use crate::kind::Kind;
use crate::manager::Manager;
use crate::store::Edge;
use crate::sweep::{Draft, Expand, Frontier, Outbox, Rows, Weight, tally};
use crate::var::{Var, check_distinct};

/// One thread's working space, on cache lines of its own.
#[repr(align(128))]
pub(crate) struct Local<T> {
    state: T,
    batch: Vec<Branch<T>>,
}

/// Writes a spec's edges into the rows of a draft of kind `K`.
pub(crate) struct Unfold<'a, S, K> {
    pub(crate) job: Job<'a>,
    pub(crate) spec: &'a S,
    pub(crate) kind: PhantomData<K>,
}

impl<S: Spec, K: Kind> Unfold<'_, S, K> {
    /// Appends the edge for `values`, whose next position is `next`. If it leads to a state,
    /// returns that state's position and the link to request it with.
    #[inline(always)]
    pub(crate) fn write(
        &self,
        rows: &mut Rows,
        next: usize,
        values: Range<u32>,
        target: Target,
    ) -> Result<Option<(u32, u32)>> {
        let (to, fill, edge) = match target {
            Target::Reject => {
                rows.push(K::BINARY, values.end, Edge::FALSE)?;
                return Ok(None);
            }
            Target::Accept(fill) => (self.spec.variables().len(), fill, Edge::TRUE),
            Target::State { position, fill } => (position, fill, Edge::FALSE),
        };
        let link = rows.push(K::BINARY, values.end, edge)?;
        if fill != K::FILL && to > next {
            rows.pad(link, to as u32)?;
        }
        Ok((edge == Edge::FALSE).then_some((to as u32, link)))
    }

    /// Like [`write`](Self::write), for states that made one step and whose links are there already.
    fn write_all(
        &self,
        rows: &mut Rows,
        outbox: &mut Outbox<S::State, u32>,
        next: usize,
        step: Step,
        states: &[Branch<S::State>],
    ) -> Result<()> {
        let len = self.spec.variables().len();
        let (to, fill) = match Target::of(step, next, len)? {
            Target::Reject => return Ok(()),
            Target::Accept(fill) => {
                for branch in states {
                    rows.edges[branch.edge as usize] = Edge::TRUE;
                }
                (len, fill)
            }
            Target::State { position, fill } => {
                outbox.request_all(position as u32, states)?;
                (position, fill)
            }
        };
        if fill != K::FILL && to > next {
            for branch in states {
                rows.pad(branch.edge, to as u32)?;
            }
        }
        Ok(())
    }

    /// Starts `draft` with the spec's root. `payload` turns a link into what its request carries.
    pub(crate) fn start<P: Copy + Send + Sync>(
        &self,
        draft: &mut Draft,
        threads: usize,
        payload: impl FnOnce(u32) -> P,
    ) -> Result<Frontier<S::State, P>> {
        let mut frontier = Frontier::new(&self.job, threads);
        let (root, target) = start(self.spec)?;
        if let Some((position, link)) = self.write(draft.start(1), 0, 0..1, target)? {
            frontier.outboxes[0].request(position, &root, payload(link))?;
        }
        Ok(frontier)
    }
}

impl<S: Spec, K: Kind> Expand for Unfold<'_, S, K> {
    type State = S::State;
    type Local = Local<S::State>;

    fn local(&self) -> Self::Local {
        Local { state: self.spec.root(), batch: Vec::new() }
    }

    fn expand(
        &self,
        Local { state, batch }: &mut Self::Local,
        level: u32,
        keys: &[<S::State as Keep>::Kept],
        rows: &mut Rows,
        outbox: &mut Outbox<S::State, u32>,
    ) -> Result<()> {
        let position = level as usize;
        if K::BINARY && self.spec.takes_batches(position) && keys.len() >= MIN_BATCH {
            let first = rows.edges.len();
            rows.edges.extend(std::iter::repeat_n(Edge::FALSE, 2 * keys.len()))?;
            let report =
                |step, states: &[_]| self.write_all(rows, outbox, position + 1, step, states);
            return step_together(self.spec, position, keys, first as u32, batch, report);
        }
        for key in keys {
            let mut after_reject = false;
            for_each_branch(
                &self.job,
                self.spec,
                position,
                key,
                state,
                #[inline(always)]
                |values, target, child| {
                    let rejects = !K::BINARY && target == Target::Reject;
                    if std::mem::replace(&mut after_reject, rejects) && rejects {
                        rows.ends.pop();
                        return rows.ends.push(values.end);
                    }
                    match self.write(rows, position + 1, values, target)? {
                        Some((to, link)) => outbox.request(to, child, link),
                        None => Ok(()),
                    }
                },
            )?;
        }
        Ok(())
    }
}

/// A build that can be paused between levels, so that two of them can race.
pub struct Build<'a, S: Spec, K> {
    manager: &'a Manager,
    unfold: Unfold<'a, S, K>,
    frontier: Frontier<S::State, u32>,
    draft: Draft,
    locals: Vec<Local<S::State>>,
}

impl<'a, S: Spec, K: Kind> Build<'a, S, K> {
    /// Starts to build `spec` in `manager`.
    pub fn new(manager: &'a Manager, spec: &'a S) -> Result<Self> {
        manager.check_variables::<K>(spec.variables())?;
        let unfold = Unfold { job: manager.job(), spec, kind: PhantomData };
        let mut draft = Draft::new(unfold.job.memory());
        let frontier = unfold.start(&mut draft, unfold.job.team().size(), |link| link)?;
        Ok(Self { manager, unfold, frontier, draft, locals: Vec::new() })
    }

    /// Expands one more level. Returns false once there is none.
    pub fn step(&mut self) -> Result<bool> {
        let Self { unfold, frontier, draft, locals, .. } = self;
        let level = draft.descend(&unfold.job, frontier, unfold, locals)?;
        let total = unfold.spec.variables().len();
        unfold.job.limits.report("building", level.map_or(total, |level| level as usize), total);
        Ok(level.is_some())
    }

    /// The distinct states so far.
    pub fn states(&self) -> usize {
        self.draft.row_count
    }

    /// Expands the remaining levels, and reduces.
    pub fn finish(mut self) -> Result<Diagram<K>> {
        while self.step()? {}
        drop(self.frontier);
        self.manager.store_draft(self.draft, self.unfold.spec.variables())
    }
}

/// The positions that have these levels, from the top down.
fn by_level(levels: &[u32]) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..levels.len());
    positions.sort_unstable_by_key(|&position| levels[position]);
    positions
}

impl Manager {
    /// Checks that a diagram of kind `K` in this manager can be over `vars`.
    pub(crate) fn check_variables<K: Kind>(&self, vars: &[Var]) -> Result<()> {
        check_distinct(vars)?;
        self.lock()?.store.order.levels_for::<K>(vars).map(drop)
    }

    /// Reduces a draft whose positions are `vars`, which may be in any order.
    pub(crate) fn store_draft<K: Kind>(
        &self,
        mut draft: Draft,
        vars: &[Var],
    ) -> Result<Diagram<K>> {
        let mut locked = self.lock()?;
        let levels = locked.store.order.levels_for::<K>(vars)?;
        if !levels.is_sorted() {
            drop(locked);
            let scratch = self.sibling();
            let own = scratch.add_vars(&vars.iter().map(|var| var.size()).collect::<Vec<_>>())?;
            let built = scratch.store_draft::<K>(draft, &own)?;
            scratch
                .reorder(&Vec::from_iter(by_level(&levels).into_iter().map(|place| own[place])))?;
            return built.copy_to(self, &Vec::from_iter(own.into_iter().zip(vars.iter().copied())));
        }
        // The draft is used up on the way, so there is no second try: make room first.
        let job = self.job();
        if job.memory().available() / 32 < draft.row_count {
            locked.shrink();
        }
        locked.begin_call();
        let store = &mut locked.store;
        let level_of = |position: u32| levels[position as usize];
        let before = store.arena.bytes();
        let root = draft.reduce::<K>(&job, &mut store.arena, &store.order, level_of)?;
        store.note_live(store.arena.bytes() - before);
        self.wrap(store, root)
    }

    /// Counts the solutions of `spec` over its own variables, without building its diagram.
    ///
    /// Only the level being expanded and the requests below it are in memory. The variables need
    /// not be declared in this manager, which lends only its threads and its limits.
    pub fn count(&self, spec: &impl Spec) -> Result<BigUint> {
        check_distinct(spec.variables())?;
        self.retrying(|| Ok(tally(&self.job(), spec, &(), Weight::Solutions)?.total))
    }
}

impl<K: Kind> Diagram<K> {
    /// Builds the diagram of `spec` by the frontier method.
    ///
    /// The manager's other variables are free in a BDD or MDD, and absent from a ZDD. The build
    /// is fastest when the spec's variables are in the manager's order, or the spec can be
    /// [`rearranged`](Spec::rearranged). Any other is built in its own order, and then reordered.
    pub fn build(manager: &Manager, spec: &impl Spec) -> Result<Self> {
        let levels = manager.lock()?.store.order.levels_for::<K>(spec.variables())?;
        let rearranged =
            if levels.is_sorted() { None } else { spec.rearranged(&by_level(&levels)) };
        manager.retrying(|| Build::new(manager, rearranged.as_ref().unwrap_or(spec))?.finish())
    }
}
