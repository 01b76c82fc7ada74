//! Handles to diagrams, and the ways to make the simplest ones.

mod any;
mod builder;
mod children;
mod convert;
mod costs;
mod cubes;
mod debug;
mod decode;
mod encode;
mod families;
mod images;
mod layered;
mod logic;
mod measure;
mod prepared;
mod scan;
mod shared;
mod snapshot;
mod stored;
mod translate;
mod variables;
mod verification;

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

pub use any::AnyDiagram;
pub use builder::DiagramBuilder;
pub use cubes::Cubes;
pub use encode::{Encoded, Encoding};
pub use layered::{Layered, LayeredEdge};
pub use logic::BinaryOp;
pub(crate) use logic::or_panic;
pub use measure::Summary;
use pleach_base::{Budget, Result, require};
pub use prepared::{Pairing, VarSet};
pub use shared::SharedNodes;
pub use snapshot::{NodeId, Snapshot};
pub use translate::Translation;

use crate::kind::{BddKind, Kind, MddKind, ZddKind};
use crate::manager::Manager;
use crate::store::{Edge, Root};
use crate::var::{Var, check_distinct};

/// A set of assignments to a manager's variables, as a reduced diagram. See [`Bdd`], [`Zdd`] and
/// [`Mdd`].
///
/// A handle is a plain value: no operation changes it, and dropping it frees its nodes. Diagrams
/// are canonical, so `==` and hashing take constant time. They never wait for an operation, and
/// neither a collection nor a reordering changes their answers.
///
/// Where a method speaks of variables that are *left out*, they are free in a BDD or MDD, and zero
/// in a ZDD, which is to say absent from its sets.
///
/// ```
/// # use pleach_core::{Manager, Zdd};
/// let dd = Manager::new();
/// let items = dd.add_vars(&[2; 4])?;
/// let pairs = Zdd::all(&dd, &items)?.with_sizes(2..=2)?;
/// let with_first = pairs.assume(&[(items[0], 1)])?;
/// assert_eq!(pairs.count()?, 6u8.into());
/// assert_eq!(pairs.difference(&with_first)?.count()?, 3u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Diagram<K: Kind> {
    pub(crate) manager: Manager,
    pub(crate) root: Arc<Root>,
    pub(crate) kind: PhantomData<K>,
}

/// A binary decision diagram: a Boolean function of Boolean variables.
pub type Bdd = Diagram<BddKind>;

/// A zero-suppressed decision diagram: a family of sets of Boolean variables.
pub type Zdd = Diagram<ZddKind>;

/// A multi-valued decision diagram: a Boolean function of variables of any size.
pub type Mdd = Diagram<MddKind>;

impl<K: Kind> PartialEq for Diagram<K> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.root, &other.root)
    }
}

impl<K: Kind> Eq for Diagram<K> {}

impl<K: Kind> Hash for Diagram<K> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.root).hash(hasher);
    }
}

impl<K: Kind> Diagram<K> {
    /// The diagram with no solutions.
    pub fn empty(manager: &Manager) -> Self {
        manager.terminal(false)
    }

    /// Every assignment to `vars`, with the other variables left out.
    pub fn all(manager: &Manager, vars: &[Var]) -> Result<Self> {
        check_distinct(vars)?;
        manager.operate(|applier| {
            let mut levels = applier.order.levels_for::<K>(vars)?;
            levels.sort_unstable();
            levels.into_iter().rev().try_fold(Edge::TRUE, |below, level| {
                let size = applier.order.size(level);
                applier.arena.make_guard::<K>(level, size, 0..size, below)
            })
        })
    }

    /// `var` has `value`, with the other variables left out.
    pub fn literal(manager: &Manager, var: Var, value: u32) -> Result<Self> {
        var.check_value(value)?;
        Self::range(manager, var, value..value + 1)
    }

    /// `var` has one of `values`, with the other variables left out.
    pub fn range(manager: &Manager, var: Var, values: Range<u32>) -> Result<Self> {
        var.check_kind::<K>()?;
        let size = var.size();
        require!(values.end <= size, "{var} has {size} values, so it cannot be in {values:?}");
        let values = if values.is_empty() { 0..0 } else { values };
        manager.operate(|applier| {
            let level = applier.order.level(var)?;
            applier.arena.make_guard::<K>(level, size, values.clone(), Edge::TRUE)
        })
    }

    /// Each listed variable has its value, with the other variables left out.
    pub fn cube(manager: &Manager, assignment: &[(Var, u32)]) -> Result<Self> {
        assignment.iter().try_for_each(|(var, _)| var.check_kind::<K>())?;
        manager.operate(|applier| {
            applier.arena.make_cube::<K>(applier.order, &applier.order.place(assignment)?)
        })
    }

    /// The manager that holds this diagram.
    pub fn manager(&self) -> &Manager {
        &self.manager
    }

    /// This diagram, for calls on it that stop when `budget` does. Their results have no budget.
    ///
    /// ```
    /// # use pleach_core::{Budget, Manager};
    /// # let dd = Manager::new();
    /// # let x = dd.bool_vars(2)?;
    /// let budget = Budget::new().time_limit(std::time::Duration::from_secs(60));
    /// let both = x[0].within(&budget).and(&x[1])?;
    /// budget.cancel();
    /// assert!(both.within(&budget).count().is_err());
    /// assert!(both.count().is_ok());
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    #[must_use]
    pub fn within(&self, budget: &Budget) -> Self {
        self.under(&self.manager.within(budget))
    }

    /// This diagram, for operations on it that give up with [`Error::TooLarge`](crate::Error::TooLarge) once they
    /// have made over `nodes` new nodes. Those that are not yet reduced count too. Their results have no limit.
    ///
    /// ```
    /// # use pleach_core::{Bdd, Manager};
    /// # let dd = Manager::new();
    /// let x = dd.bool_vars(40)?;
    /// let (some, others) = (Bdd::at_least(&dd, 9, x.iter().step_by(2))?, Bdd::at_least(&dd, 20, &x)?);
    /// assert!(some.with_node_limit(100).xor(&others).is_err_and(|error| error.is_limit()));
    /// assert!(some.with_node_limit(10_000).xor(&others).is_ok());
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_node_limit(&self, nodes: usize) -> Self {
        self.under(&self.manager.under(pleach_base::with_node_limit(self.manager.limits(), nodes)))
    }

    /// This diagram under the budget of `manager`, which must be its own.
    pub(crate) fn under(&self, manager: &Manager) -> Self {
        Self { manager: manager.clone(), root: Arc::clone(&self.root), kind: PhantomData }
    }

    /// Whether there is no solution.
    pub fn is_empty(&self) -> bool {
        self.manager.is_terminal(&self.root, false)
    }
}
