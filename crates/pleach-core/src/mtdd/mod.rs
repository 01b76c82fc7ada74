//! Handles to diagrams with numeric leaves.

mod arithmetic;
mod conditions;
mod listing;
mod queries;
mod tables;
mod variables;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use arithmetic::Operand;
pub use listing::{Listed, Listing};
use pleach_base::{Budget, Number, Result};

use crate::apply::Applier;
use crate::kind::MddKind;
use crate::manager::Manager;
use crate::store::{Edge, Leaves, Root};

/// A multi-terminal decision diagram: a number for each assignment to a manager's variables, which may have any size.
///
/// The leaves of one diagram are either all exact, as integers and fractions of any size, or all doubles. A result is exact
/// if all that it was made from is. Leaves are merged only if they are equal, with no tolerance.
///
/// Like a [`Diagram`](crate::Diagram), a handle is a plain value, and `==` takes constant time. An exact diagram never equals
/// one of doubles. `+`, `-`, `*` and `/` take a diagram or a number, and panic where [`plus`](Self::plus) and its like fail.
///
/// ```
/// # use pleach_core::{Bdd, Manager, Mtdd};
/// let dd = Manager::new();
/// let x = dd.bool_vars(2)?;
/// let cost = 3 * Mtdd::indicator(&x[0])? + Mtdd::indicator(&x[1])?;
/// assert_eq!((cost.sum()?, cost.max()?), (8.into(), 4.into()));
/// let dear: Bdd = cost.at_least(3)?;
/// assert_eq!(dear, x[0]);
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("ADD", "MTBDD", "algebraic decision diagram"))]
pub struct Mtdd {
    manager: Manager,
    root: Arc<Root>,
    leaves: Leaves,
}

impl PartialEq for Mtdd {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.root, &other.root) && self.leaves == other.leaves
    }
}

impl Eq for Mtdd {}

impl Hash for Mtdd {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.root).hash(hasher);
    }
}

/// The nodes and the range of the leaves. That takes a pass over the diagram.
impl fmt::Debug for Mtdd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.node_count(), self.min(), self.max()) {
            (Ok(0), Ok(constant), _) => write!(f, "Mtdd({constant})"),
            (Ok(nodes), Ok(min), Ok(max)) => f
                .debug_struct("Mtdd")
                .field("nodes", &nodes)
                .field("min", &min)
                .field("max", &max)
                .finish(),
            _ => f.debug_struct("Mtdd").finish_non_exhaustive(),
        }
    }
}

impl Mtdd {
    /// Runs an operation on the locked store, and makes a handle for the edge that it returns.
    #[inline]
    fn made(
        manager: &Manager,
        leaves: Leaves,
        operation: &dyn Fn(&mut Applier<'_>) -> Result<Edge>,
    ) -> Result<Self> {
        let made = manager.operate::<MddKind>(operation)?;
        Ok(Self { manager: made.manager, root: made.root, leaves })
    }

    fn of_leaf(manager: &Manager, leaves: Leaves, number: &Number) -> Result<Self> {
        Self::made(manager, leaves, &|applier| applier.arena.make_leaf(leaves, number))
    }

    /// The diagram that is `number` everywhere.
    pub fn constant(manager: &Manager, number: impl Into<Number>) -> Result<Self> {
        let number = number.into();
        Self::of_leaf(manager, Leaves::of([&number]), &number)
    }

    /// The manager that holds this diagram.
    pub fn manager(&self) -> &Manager {
        &self.manager
    }

    /// This diagram, for calls on it that stop when `budget` does. Their results have no budget.
    #[must_use]
    pub fn within(&self, budget: &Budget) -> Self {
        self.under(&self.manager.within(budget))
    }

    /// This diagram under the budget of `manager`, which must be its own.
    fn under(&self, manager: &Manager) -> Self {
        Self { manager: manager.clone(), root: Arc::clone(&self.root), leaves: self.leaves }
    }

    /// Whether the leaves are integers and fractions, and not doubles.
    pub fn is_exact(&self) -> bool {
        self.leaves == Leaves::Exact
    }
}
