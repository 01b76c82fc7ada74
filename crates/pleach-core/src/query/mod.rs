//! Questions about a diagram's solutions, asked of a snapshot and so written once for all kinds.

mod cheapest;
mod counts;
mod samples;
mod semiring;
mod weighted;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use pleach_base::{Charge, Map, Result, Semiring};

use counts::Counts;
pub use samples::uniform_below;

use crate::diagram::{Diagram, NodeId, Snapshot};
use crate::kind::Kind;
use crate::manager::Manager;
use crate::spec::Fill;
use crate::var::Var;

/// A copy of a diagram to list, rank, sample, weigh and optimise its solutions. Later operations do
/// not touch it, and any number of threads can ask it at once. Its clones and iterators share the copy.
///
/// A solution has a value for each variable: by [`Var::index`], or by its place in the list that
/// [`Diagram::query_over`] was given. Solutions are ordered by their values from the top level down.
/// To ask under assumptions, query the result of [`Diagram::assume`].
///
/// ```
/// # use pleach_core::Manager;
/// let dd = Manager::new();
/// let x = dd.bool_vars(2)?;
/// let query = x[0].or(&x[1])?.query()?;
/// assert!(query.solutions().eq([[0, 1], [1, 0], [1, 1]]));
/// assert_eq!(query.marginals()?[0], [1u8.into(), 2u8.into()]);
/// assert_eq!(query.probability(|_, _| 0.5)?.to_f64(), 0.75);
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Query {
    snapshot: Arc<Snapshot>,
    /// Lends the memory limit and the budget.
    manager: Manager,
    /// Where each position's value goes in a solution.
    places: Arc<[usize]>,
    counts: Arc<OnceLock<Counts>>,
}

impl std::fmt::Debug for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Query").field(&self.snapshot).finish()
    }
}

impl<K: Kind> Diagram<K> {
    /// A [`Query`] over all of the manager's variables. It keeps any budget that this call has.
    pub fn query(&self) -> Result<Query> {
        Ok(Query::new(self.snapshot()?, &self.manager, &Var::index))
    }

    /// A [`Query`] over `vars`. Fails if the diagram depends on others.
    pub fn query_over(&self, vars: &[Var]) -> Result<Query> {
        let listed: Map<_, _> = vars.iter().zip(0..).collect();
        Ok(Query::new(self.snapshot_over(vars)?, &self.manager, &|var| listed[&var]))
    }
}

impl Query {
    fn new(snapshot: Snapshot, manager: &Manager, place: &dyn Fn(Var) -> usize) -> Self {
        let places = snapshot.variables().iter().map(|&var| place(var)).collect();
        Self { snapshot: snapshot.into(), manager: manager.clone(), places, counts: Arc::default() }
    }

    fn len(&self) -> usize {
        self.places.len()
    }

    fn size(&self, position: usize) -> u32 {
        self.snapshot.variables()[position].size()
    }

    /// The runs of values at `position` that lead on from `node`, which may lie below it.
    #[inline]
    fn runs_at(&self, position: usize, node: NodeId) -> impl Iterator<Item = (Range<u32>, NodeId)> {
        let skips = self.snapshot.position(node) > position;
        let values = 0..if self.snapshot.fill() == Fill::Free { self.size(position) } else { 1 };
        self.snapshot.runs(node).filter(move |_| !skips).chain(skips.then_some((values, node)))
    }

    /// Calls `visit` with each decision node and its position, from the bottom up or the top down.
    fn for_each_node(
        &self,
        is_upwards: bool,
        mut visit: impl FnMut(usize, NodeId) -> Result<()>,
    ) -> Result<()> {
        let job = self.manager.job();
        for step in 0..self.len() {
            job.limits.report("querying", step, self.len());
            let position = if is_upwards { self.len() - 1 - step } else { step };
            // A node may cost as much as its variable has values.
            let period = if self.size(position) > 64 { 1 } else { 64 };
            for node in self.snapshot.level(position) {
                if node.index().is_multiple_of(period) {
                    job.check()?;
                }
                visit(position, node)?;
            }
        }
        Ok(())
    }

    /// The value of each node's solutions from its own position down, and the charge for those. `through` gives that of a
    /// run of values at a position, from the run's child and the value of that.
    fn evaluate<S: Semiring>(
        &self,
        through: impl Fn(usize, Range<u32>, NodeId, &S) -> S,
    ) -> Result<(Vec<S>, Charge)> {
        let nodes = self.snapshot.node_count() + 2;
        let mut charge = self.manager.job().memory().reserve(nodes * size_of::<S>())?;
        let mut of_nodes = vec![S::ZERO; nodes];
        of_nodes[NodeId::TRUE.index()] = S::one();
        self.for_each_node(true, |position, node| {
            let runs = self.snapshot.runs(node);
            of_nodes[node.index()] =
                S::sum_of(runs.map(|(values, child)| {
                    through(position, values, child, &of_nodes[child.index()])
                }));
            match of_nodes[node.index()].heap_bytes() {
                0 => Ok(()),
                bytes => charge.add(bytes),
            }
        })?;
        Ok((of_nodes, charge))
    }

    /// Values by position, as a solution.
    fn arrange<T: Clone + Default>(&self, by_position: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut arranged = vec![T::default(); self.len()];
        for (&place, item) in self.places.iter().zip(by_position) {
            arranged[place] = item;
        }
        arranged
    }

    /// Every solution in order, each found only when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<u32>> + use<> {
        let query = self.clone();
        // For each position so far: the node before it, and its value.
        let mut path: Vec<(NodeId, u32)> = Vec::new();
        let mut fresh = Some(self.snapshot.root()).filter(|&root| root != NodeId::FALSE);
        std::iter::from_fn(move || {
            let (mut node, mut least) = match fresh.take() {
                Some(root) => (root, 0),
                None => path.pop().map(|(node, value)| (node, value + 1))?,
            };
            while path.len() < query.len() {
                (node, least) =
                    match query.runs_at(path.len(), node).find(|(values, _)| values.end > least) {
                        Some((values, child)) => {
                            path.push((node, values.start.max(least)));
                            (child, 0)
                        }
                        None => path.pop().map(|(node, value)| (node, value + 1))?,
                    };
            }
            Some(query.arrange(path.iter().map(|step| step.1)))
        })
    }
}
