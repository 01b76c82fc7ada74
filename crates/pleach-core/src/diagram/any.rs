//! A diagram whose kind is known only at run time.
//!
//! The long operations of [`Diagram`] go through this type. So they are compiled here, once for each kind, and not again in
//! each crate that calls them.

use std::any::Any;

use num_bigint::BigUint;
use pleach_base::{Budget, Result};

use super::{Bdd, Diagram, Mdd, Summary, Zdd};
use crate::kind::{DiagramKind, Kind};
use crate::manager::Manager;
use crate::query::Query;
use crate::var::Var;

/// A diagram of any kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnyDiagram {
    /// A BDD.
    Bdd(Bdd),
    /// A ZDD.
    Zdd(Zdd),
    /// An MDD.
    Mdd(Mdd),
}

/// Evaluates an expression with a name for the diagram inside an [`AnyDiagram`], whatever its kind.
#[macro_export]
#[doc(hidden)]
macro_rules! on_any {
    ($any:expr, $name:ident => $body:expr) => {
        match $any {
            $crate::AnyDiagram::Bdd($name) => $body,
            $crate::AnyDiagram::Zdd($name) => $body,
            $crate::AnyDiagram::Mdd($name) => $body,
        }
    };
}

impl<K: Kind> From<Diagram<K>> for AnyDiagram {
    fn from(diagram: Diagram<K>) -> Self {
        match K::VALUE {
            DiagramKind::Bdd => Self::Bdd(diagram.retyped()),
            DiagramKind::Zdd => Self::Zdd(diagram.retyped()),
            DiagramKind::Mdd => Self::Mdd(diagram.retyped()),
        }
    }
}

impl<K: Kind> Diagram<K> {
    /// The same handle, where `Same` is `K` under another name.
    fn retyped<Same: Kind>(self) -> Diagram<Same> {
        assert_eq!(K::VALUE, Same::VALUE);
        Diagram { manager: self.manager, root: self.root, kind: std::marker::PhantomData }
    }

    pub(crate) fn any(&self) -> AnyDiagram {
        self.clone().into()
    }
}

impl AnyDiagram {
    /// The diagram inside.
    ///
    /// # Panics
    /// If it is of another kind.
    #[doc(hidden)]
    pub fn into_kind<K: Kind>(self) -> Diagram<K> {
        on_any!(self, diagram => diagram.retyped())
    }

    /// The diagram inside, if it is of this kind.
    pub fn as_kind<K: Kind>(&self) -> Option<&Diagram<K>> {
        on_any!(self, diagram => (diagram as &dyn Any).downcast_ref())
    }

    /// Its kind.
    pub fn kind(&self) -> DiagramKind {
        match self {
            Self::Bdd(_) => DiagramKind::Bdd,
            Self::Zdd(_) => DiagramKind::Zdd,
            Self::Mdd(_) => DiagramKind::Mdd,
        }
    }

    /// The diagram of this kind and manager that has no solution.
    #[must_use]
    pub fn emptied(&self) -> Self {
        crate::with_kind!(self.kind(), Diagram::<K>::empty(self.manager()).into())
    }

    /// [`Diagram::manager`].
    pub fn manager(&self) -> &Manager {
        on_any!(self, diagram => &diagram.manager)
    }

    /// [`Diagram::within`].
    #[must_use]
    pub fn within(&self, budget: &Budget) -> Self {
        on_any!(self, diagram => diagram.within(budget).into())
    }

    /// [`Diagram::summary`].
    pub fn summary(&self) -> Result<Summary> {
        on_any!(self, diagram => diagram.summary())
    }

    /// [`Diagram::tree_size`].
    pub fn tree_size(&self) -> Result<BigUint> {
        on_any!(self, diagram => diagram.tree_size())
    }

    /// [`Diagram::query`].
    pub fn query(&self) -> Result<Query> {
        on_any!(self, diagram => diagram.query())
    }

    /// [`Diagram::assume`].
    pub fn assume(&self, assignment: &[(Var, u32)]) -> Result<Self> {
        on_any!(self, diagram => diagram.assume(assignment).map(Into::into))
    }

    /// [`Diagram::exists`].
    pub fn exists(&self, vars: &[Var]) -> Result<Self> {
        on_any!(self, diagram => diagram.exists(vars).map(Into::into))
    }
}
