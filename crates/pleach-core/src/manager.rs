//! The manager: the store behind its lock, with its threads and its memory limit.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use pleach_base::{Budget, Error, Limits, Result, Team, node_limit, try_lock};

use crate::apply::Applier;
use crate::diagram::{Bdd, Diagram};
use crate::job::{Job, Tuning};
use crate::kind::Kind;
use crate::locked::Locked;
use crate::names::Named;
use crate::store::{Edge, Root, Store};
use crate::turns;
use crate::var::{MAX_VARS, Var};

struct Shared {
    locked: Mutex<Locked>,
    /// Taken before `locked`, where both are.
    named: Mutex<Named>,
    constants: [Arc<Root>; 2],
    /// With no budget.
    limits: Limits,
    /// Without automatic reordering, and with it.
    tunings: [Tuning; 2],
    reorders: AtomicBool,
}

/// Holds variables and the nodes of every diagram over them.
///
/// It grows as needed, collects garbage by itself and gives memory back. A clone is another
/// handle to the same manager, and each diagram keeps its manager alive. Any thread may call it:
/// operations take turns, and a large one shares its wide levels among the manager's threads.
///
/// ```
/// # use pleach_core::Manager;
/// let dd = Manager::new();
/// let x = dd.bool_vars(3)?;
/// let f = x[0].and(&x[1].or(&x[2])?)?;
/// assert_eq!(f.count()?, 3u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Manager {
    shared: Arc<Shared>,
    /// The shared limits under a budget, if this handle has one.
    budgeted: Option<Arc<Limits>>,
}

/// The options of a new [`Manager`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ManagerBuilder {
    threads: usize,
    memory_limit: Option<usize>,
}

impl ManagerBuilder {
    /// The threads that one operation may use, up to 16. The default, and zero, mean one for each
    /// core. Results do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The most bytes for nodes, tables and the working space of calls. There is none by default.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Makes the manager.
    pub fn build(self) -> Manager {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if self.threads == 0 { cores() } else { self.threads };
        let limits = Limits::new(threads, self.memory_limit.unwrap_or(usize::MAX));
        Manager::assemble(limits, Tuning::default())
    }
}

/// What a [`Manager`] holds at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ManagerStats {
    /// The nodes in the store, garbage included.
    pub nodes: usize,
    /// The bytes that count against the memory limit.
    pub bytes: usize,
    /// The most such bytes so far.
    pub peak_bytes: usize,
    /// The garbage collections so far.
    pub collections: u64,
    /// The reorderings so far, automatic or not.
    pub reorderings: u64,
}

impl Default for Manager {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Manager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Manager");
        // Printing does not wait for an operation.
        if let Some(locked) = try_lock(&self.shared.locked) {
            fields.field("variables", &locked.store.order.by_level().len());
            fields.field("nodes", &(locked.store.arena.len() - 1));
        }
        let bytes = self.limits().memory().used();
        fields.field("threads", &self.threads()).field("bytes", &bytes).finish()
    }
}

impl Manager {
    /// A manager with no variables, a thread for each core and no memory limit.
    pub fn new() -> Self {
        Self::builder().build()
    }

    /// Options for a new manager.
    pub fn builder() -> ManagerBuilder {
        ManagerBuilder::default()
    }

    fn assemble(limits: Limits, tuning: Tuning) -> Self {
        let locked = Locked::new(&limits, &tuning);
        let shared = Shared {
            constants: locked.store.roots.constants.clone(),
            locked: Mutex::new(locked),
            named: Mutex::default(),
            limits,
            tunings: [false, true].map(|reorders| Tuning { reorders, ..tuning }),
            reorders: tuning.reorders.into(),
        };
        Self { shared: Arc::new(shared), budgeted: None }
    }

    /// This manager, for calls that stop when `budget` does.
    ///
    /// The budget holds only for calls on the returned value, or that are given it. Other users of
    /// the manager are not affected, and neither are the diagrams that those calls return.
    /// [`Budget::scope`] covers a whole block of calls.
    #[must_use]
    pub fn within(&self, budget: &Budget) -> Self {
        self.under(self.limits().within(budget))
    }

    pub(crate) fn under(&self, limits: Limits) -> Self {
        Self { shared: Arc::clone(&self.shared), budgeted: Some(Arc::new(limits)) }
    }

    /// The time, memory and threads that calls on this handle may use.
    #[inline]
    pub fn limits(&self) -> &Limits {
        self.budgeted.as_deref().unwrap_or(&self.shared.limits)
    }

    /// Declares a variable of each size, below all others. A Boolean variable has size 2.
    ///
    /// The new variables are free in existing BDDs and MDDs, and absent from existing ZDDs.
    pub fn add_vars(&self, sizes: &[u32]) -> Result<Vec<Var>> {
        self.retrying(|| self.lock()?.store.order.declare(sizes))
    }

    /// Declares a Boolean variable, and returns it with the function "it is true".
    pub fn bool_var(&self) -> Result<(Var, Bdd)> {
        let var = self.add_vars(&[2])?[0];
        Ok((var, Bdd::literal(self, var, 1)?))
    }

    /// Declares `count` Boolean variables, and returns the function "it is true" of each.
    pub fn bool_vars(&self, count: usize) -> Result<Vec<Bdd>> {
        let vars = self.add_vars(&vec![2; count.min(MAX_VARS + 1)])?;
        vars.into_iter().map(|var| Bdd::literal(self, var, 1)).collect()
    }

    /// The variables, from the top level down.
    pub fn variables(&self) -> Vec<Var> {
        self.lock_regardless().store.order.by_level().to_vec()
    }

    /// The BDD that is always `value`.
    pub fn constant(&self, value: bool) -> Bdd {
        self.terminal(value)
    }

    /// The threads that one operation may use.
    pub fn threads(&self) -> usize {
        Team::of(self.limits()).size()
    }

    /// Has the manager [`sift`](Self::sift) whenever its diagrams have doubled, or stops that. It is off at first.
    ///
    /// A call that grows far past the rest is interrupted for that, and starts again. While it is on, diagram
    /// operations stay on one thread, so that the order does not depend on the threads.
    #[doc(alias("dynamic reordering", "autodyn"))]
    pub fn set_auto_reorder(&self, is_on: bool) {
        self.shared.reorders.store(is_on, Relaxed);
    }

    /// Frees the nodes that no handle reaches, and gives their memory back, now.
    pub fn collect_garbage(&self) {
        self.lock_regardless().shrink();
    }

    /// The manager's present size.
    pub fn stats(&self) -> ManagerStats {
        let (store, memory) = (&self.lock_regardless().store, self.limits().memory());
        let Store { collections, reorderings, .. } = *store;
        let (bytes, peak_bytes) = (memory.used(), memory.peak());
        ManagerStats { nodes: store.arena.len() - 1, bytes, peak_bytes, collections, reorderings }
    }

    /// An empty manager that shares this one's threads and budget, and draws on the same memory
    /// limit. The bytes in [`stats`](Self::stats) are those of both together.
    #[must_use]
    pub fn sibling(&self) -> Self {
        self.sibling_with(self.shared.tunings[0])
    }

    pub(crate) fn sibling_with(&self, tuning: Tuning) -> Self {
        make_room(self);
        let fresh = Self::assemble(self.shared.limits.clone(), tuning);
        Self { budgeted: self.budgeted.clone(), ..fresh }
    }

    /// This manager under `other`'s budget, or under its own if `other` has none.
    pub(crate) fn with_budget_of(&self, other: &Self) -> Self {
        let Some(limits) = &other.budgeted else { return self.clone() };
        self.within(&limits.budget())
    }

    pub(crate) fn named(&self) -> &Mutex<Named> {
        &self.shared.named
    }

    #[inline]
    pub(crate) fn job(&self) -> Job<'_> {
        let tuning = &self.shared.tunings[usize::from(self.shared.reorders.load(Relaxed))];
        Job { limits: self.limits(), tuning }
    }

    #[inline]
    pub(crate) fn check_same(&self, other: &Self) -> Result<()> {
        let is_same = Arc::ptr_eq(&self.shared, &other.shared);
        if is_same { Ok(()) } else { Err(Error::DifferentManagers) }
    }

    /// Waits for the store, but no longer than this handle's budget lasts.
    #[inline(always)]
    pub(crate) fn lock(&self) -> Result<MutexGuard<'_, Locked>> {
        self.lock_within(self.limits())
    }

    /// Waits for the store, for a call that has no way to fail.
    #[inline]
    pub(crate) fn lock_regardless(&self) -> MutexGuard<'_, Locked> {
        try_lock(&self.shared.locked).unwrap_or_else(|| turns::wait(&self.shared.locked))
    }

    #[inline(always)]
    pub(crate) fn lock_within(&self, limits: &Limits) -> Result<MutexGuard<'_, Locked>> {
        if limits.has_budget() { self.lock_on_budget(limits) } else { Ok(self.lock_regardless()) }
    }

    fn lock_on_budget(&self, limits: &Limits) -> Result<MutexGuard<'_, Locked>> {
        limits.check()?;
        let locked = &self.shared.locked;
        try_lock(locked).map_or_else(|| turns::wait_within(locked, limits), Ok)
    }

    /// Runs a call. If memory stops it, collects, and tries once more if that freed a fair share.
    #[inline]
    pub(crate) fn retrying<T>(&self, mut call: impl FnMut() -> Result<T>) -> Result<T> {
        let mut before = self.limits().memory().used();
        loop {
            match call() {
                Err(error @ (Error::MemoryLimit { .. } | Error::OutOfMemory)) => {
                    self.shrink_or_fail(std::mem::take(&mut before), error)?;
                }
                other => return other,
            }
        }
    }

    /// Collects, and fails with `error` unless that frees a fair share of the bytes used `before`.
    #[cold]
    fn shrink_or_fail(&self, before: usize, error: Error) -> Result<()> {
        self.lock()?.shrink();
        let freed = before.saturating_sub(self.limits().memory().used());
        if freed > before / 32 { Ok(()) } else { Err(error) }
    }

    /// Runs an operation on the locked store, and makes a handle for the edge that it returns.
    #[inline]
    pub(crate) fn operate<K: Kind>(
        &self,
        operation: impl Fn(&mut Applier<'_>) -> Result<Edge>,
    ) -> Result<Diagram<K>> {
        self.retrying(|| {
            let mut locked = self.lock()?;
            locked.begin_call();
            let job = self.job();
            let edge = if job.tuning.reorders || node_limit(job.limits) != usize::MAX {
                locked.run_watched(job, &operation)
            } else {
                operation(&mut locked.applier(job))
            };
            self.wrap(&mut locked.store, edge?)
        })
    }

    /// Like [`operate`](Self::operate), for a result that is no diagram. The order stays as it is.
    pub(crate) fn inspect<T>(&self, call: impl Fn(&mut Applier<'_>) -> Result<T>) -> Result<T> {
        self.retrying(|| call(&mut self.lock()?.applier(self.job())))
    }

    #[inline]
    pub(crate) fn wrap<K: Kind>(&self, store: &mut Store, edge: Edge) -> Result<Diagram<K>> {
        Ok(self.handle(store.roots.root(edge)?))
    }

    pub(crate) fn terminal<K: Kind>(&self, value: bool) -> Diagram<K> {
        self.handle(Arc::clone(&self.shared.constants[usize::from(value)]))
    }

    #[inline]
    pub(crate) fn handle<K: Kind>(&self, root: Arc<Root>) -> Diagram<K> {
        Diagram { manager: self.unbudgeted(), root, kind: PhantomData }
    }

    #[inline]
    pub(crate) fn unbudgeted(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), budgeted: None }
    }

    #[inline]
    pub(crate) fn is_terminal(&self, root: &Arc<Root>, value: bool) -> bool {
        Arc::ptr_eq(root, &self.shared.constants[usize::from(value)])
    }
}

/// Collects if a fair share of the manager's limit is in use. A job that draws on its memory from
/// outside calls this first, as it cannot collect there once it runs short.
pub fn make_room(manager: &Manager) {
    let memory = manager.limits().memory();
    if memory.used() > memory.limit() / 4
        && let Some(mut locked) = try_lock(&manager.shared.locked)
        && locked.store.may_have_garbage()
    {
        locked.shrink();
    }
}

/// A [`Manager::sibling`] in which every apply is a sweep. Its work is then the same for any number of threads, and so is the
/// winner of a race that it is in.
pub fn sweeping_sibling(manager: &Manager) -> Manager {
    manager.sibling_with(Tuning { steps: 0, scans: false, ..Tuning::default() })
}
