//! The frontier builder: a spec's states are the rows of a sweep.

use std::ops::Range;

use num_bigint::BigUint;
use pleach_base::Result;

use super::batch::{Branch, MIN_BATCH, step_together};
use super::state::{Keep, State};
use super::{Fill, Spec, Step, Target, for_each_branch, start};
use crate::diagram::{AnyDiagram, Diagram};
use crate::job::Job;
use crate::kind::sealed::Rules;
use crate::kind::{DiagramKind, Kind};
use crate::manager::Manager;
use crate::store::Edge;
use crate::sweep::{Draft, Expand, Frontier, Outbox, Rows, Weight, tally};
use crate::var::{Var, check_distinct};
use crate::with_kind;

/// One thread's working space, on cache lines of its own.
#[repr(align(128))]
pub(crate) struct Local<T> {
    state: T,
    batch: Vec<Branch<T>>,
}

/// Writes a spec's edges into the rows of a draft.
pub(crate) struct Unfold<'a, S: ?Sized> {
    pub(crate) job: Job<'a>,
    pub(crate) spec: &'a S,
    /// Whether a row is two edges, and what the variables are that an edge skips.
    has_pairs: bool,
    fill: Fill,
}

impl<'a, S: Spec + ?Sized> Unfold<'a, S> {
    pub(crate) fn new(job: Job<'a>, spec: &'a S, kind: DiagramKind) -> Self {
        let (has_pairs, fill) = with_kind!(kind, (K::BINARY, K::FILL));
        Self { job, spec, has_pairs, fill }
    }

    /// The same without the spec's type, for what need not be compiled again for each.
    fn erased(&self) -> Unfold<'a, dyn Spec<State = S::State> + 'a>
    where
        S: Sized,
    {
        Unfold { job: self.job, spec: self.spec, has_pairs: self.has_pairs, fill: self.fill }
    }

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
                rows.push(self.has_pairs, values.end, Edge::FALSE)?;
                return Ok(None);
            }
            Target::Accept(fill) => (self.spec.variables().len(), fill, Edge::TRUE),
            Target::State { position, fill } => (position, fill, Edge::FALSE),
        };
        let link = rows.push(self.has_pairs, values.end, edge)?;
        if fill != self.fill && to > next {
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
        if fill != self.fill && to > next {
            for branch in states {
                rows.pad(branch.edge, to as u32)?;
            }
        }
        Ok(())
    }

    /// [`Expand::expand`] for a spec that steps many states at once.
    fn expand_together(
        &self,
        batch: &mut Vec<Branch<S::State>>,
        position: usize,
        keys: &[<S::State as Keep>::Kept],
        rows: &mut Rows,
        outbox: &mut Outbox<S::State, u32>,
    ) -> Result<()> {
        let first = rows.edges.len();
        rows.edges.extend(std::iter::repeat_n(Edge::FALSE, 2 * keys.len()))?;
        let report = |step, states: &[_]| self.write_all(rows, outbox, position + 1, step, states);
        step_together(self.spec, position, keys, first as u32, batch, report)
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

impl<S: Spec> Expand for Unfold<'_, S> {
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
        if self.has_pairs && self.spec.takes_batches(position) && keys.len() >= MIN_BATCH {
            return self.erased().expand_together(batch, position, keys, rows, outbox);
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
                    let rejects = !self.has_pairs && target == Target::Reject;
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

/// A build that can be paused between levels. Only its innermost loop knows the spec's type, so the rest is compiled once
/// for each type of state.
pub struct Build<'a, T: State> {
    manager: &'a Manager,
    kind: DiagramKind,
    vars: &'a [Var],
    unfold: Box<dyn Expand<State = T, Local = Local<T>> + 'a>,
    frontier: Frontier<T, u32>,
    draft: Draft,
    locals: Vec<Local<T>>,
}

impl<'a, T: State + 'a> Build<'a, T> {
    /// Starts to build `spec` in `manager`.
    pub fn new(
        manager: &'a Manager,
        spec: &'a impl Spec<State = T>,
        kind: DiagramKind,
    ) -> Result<Self> {
        let unfold = Unfold::new(manager.job(), spec, kind);
        Self::start(manager, kind, unfold.erased(), Box::new(unfold))
    }

    #[inline(never)]
    fn start(
        manager: &'a Manager,
        kind: DiagramKind,
        erased: Unfold<'a, dyn Spec<State = T> + 'a>,
        unfold: Box<dyn Expand<State = T, Local = Local<T>> + 'a>,
    ) -> Result<Self> {
        let (vars, mut draft) = (erased.spec.variables(), Draft::new(erased.job.memory()));
        manager.check_variables(kind, vars)?;
        let frontier = erased.start(&mut draft, erased.job.team().size(), |link| link)?;
        Ok(Self { manager, kind, vars, unfold, frontier, draft, locals: Vec::new() })
    }

    /// Expands one more level. Returns false once there is none.
    pub fn step(&mut self) -> Result<bool> {
        let job = self.manager.job();
        let level =
            self.draft.descend(&job, &mut self.frontier, &*self.unfold, &mut self.locals)?;
        let total = self.vars.len();
        job.limits.report("building", level.map_or(total, |level| level as usize), total);
        Ok(level.is_some())
    }

    /// The distinct states so far.
    pub fn states(&self) -> usize {
        self.draft.row_count
    }

    /// Expands the remaining levels, and reduces.
    #[inline(never)]
    pub fn finish(mut self) -> Result<AnyDiagram> {
        while self.step()? {}
        drop(self.frontier);
        self.manager.store_draft(self.kind, self.draft, self.vars)
    }
}

/// The positions that have these levels, from the top down.
fn by_level(levels: &[u32]) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..levels.len());
    positions.sort_unstable_by_key(|&position| levels[position]);
    positions
}

impl Manager {
    /// The levels of `vars`, if a diagram of this kind can be over them.
    pub(crate) fn check_variables(&self, kind: DiagramKind, vars: &[Var]) -> Result<Vec<u32>> {
        check_distinct(vars)?;
        with_kind!(kind, self.lock()?.store.order.levels_for::<K>(vars))
    }

    /// Reduces a draft whose positions are `vars`, which may be in any order.
    pub(crate) fn store_draft(
        &self,
        kind: DiagramKind,
        mut draft: Draft,
        vars: &[Var],
    ) -> Result<AnyDiagram> {
        let mut locked = self.lock()?;
        let levels = with_kind!(kind, locked.store.order.levels_for::<K>(vars))?;
        if !levels.is_sorted() {
            drop(locked);
            let scratch = self.sibling();
            let copies = scratch.add_vars(&Vec::from_iter(vars.iter().map(|var| var.size())))?;
            let built = scratch.store_draft(kind, draft, &copies)?;
            let order = Vec::from_iter(by_level(&levels).into_iter().map(|place| copies[place]));
            scratch.reorder(&order)?;
            let pairs = Vec::from_iter(copies.into_iter().zip(vars.iter().copied()));
            return built.copy_to(self, &pairs);
        }
        // The draft is used up on the way, so there is no second try: make room first.
        let job = self.job();
        if job.memory().available() / 32 < draft.row_count {
            locked.shrink();
        }
        locked.begin_call();
        let store = &mut locked.store;
        let before = store.arena.bytes();
        let root = draft.reduce(kind, &job, &mut store.arena, &store.order, Some(&levels))?;
        store.note_live(store.arena.bytes() - before);
        with_kind!(kind, self.wrap::<K>(store, root).map(Into::into))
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
        AnyDiagram::build(manager, spec, K::VALUE).map(AnyDiagram::into_kind)
    }
}

impl AnyDiagram {
    /// [`Diagram::build`].
    pub fn build(manager: &Manager, spec: &impl Spec, kind: DiagramKind) -> Result<Self> {
        let levels = manager.check_variables(kind, spec.variables())?;
        let rearranged =
            if levels.is_sorted() { None } else { spec.rearranged(&by_level(&levels)) };
        let spec = rearranged.as_ref().unwrap_or(spec);
        manager.retrying(|| Build::new(manager, spec, kind)?.finish())
    }
}
