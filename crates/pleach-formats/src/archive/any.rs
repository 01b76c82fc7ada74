//! A diagram whose kind is known only at run time.

use pleach_core::{
    Bdd, BddKind, BigUint, Diagram, Kind, Mdd, MddKind, Query, Result, SharedNodes, Snapshot,
    Summary, Zdd, ZddKind,
};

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

/// Evaluates an expression with a name for the diagram inside, whatever its kind.
macro_rules! on_any {
    ($any:expr, $name:ident => $body:expr) => {
        match $any {
            $crate::AnyDiagram::Bdd($name) => $body,
            $crate::AnyDiagram::Zdd($name) => $body,
            $crate::AnyDiagram::Mdd($name) => $body,
        }
    };
}
pub(crate) use on_any;

impl<K: Kind> From<Diagram<K>> for AnyDiagram {
    fn from(diagram: Diagram<K>) -> Self {
        let any: &dyn std::any::Any = &diagram;
        let (bdd, zdd, mdd) =
            (any.downcast_ref().cloned(), any.downcast_ref().cloned(), any.downcast_ref().cloned());
        let found = bdd.map(Self::Bdd).or(zdd.map(Self::Zdd)).or(mdd.map(Self::Mdd));
        found.unwrap_or_else(|| unreachable!("there are three kinds"))
    }
}

impl AnyDiagram {
    /// [`Diagram::summary`].
    pub fn summary(&self) -> Result<Summary> {
        on_any!(self, own => own.summary())
    }

    /// [`Diagram::tree_size`].
    pub fn tree_size(&self) -> Result<BigUint> {
        on_any!(self, own => own.tree_size())
    }

    /// [`Diagram::snapshot`].
    pub fn snapshot(&self) -> Result<Snapshot> {
        on_any!(self, own => own.snapshot())
    }

    /// [`Diagram::query`].
    pub fn query(&self) -> Result<Query> {
        on_any!(self, own => own.query())
    }
}

impl super::Archive {
    /// The nodes that its diagrams have together. Those of different kinds share none, but for the terminal.
    pub fn shared_nodes(&self) -> Result<SharedNodes> {
        let mut all = self.shared_nodes_of::<BddKind>()?;
        for own in [self.shared_nodes_of::<ZddKind>()?, self.shared_nodes_of::<MddKind>()?] {
            all.with_complement_edges += own.with_complement_edges - 1;
            for (width, more) in all.widths.iter_mut().zip(own.widths) {
                *width += more;
            }
        }
        Ok(all)
    }

    fn shared_nodes_of<K: Kind>(&self) -> Result<SharedNodes> {
        let roots =
            self.roots().iter().map(|root| on_any!(&root.1, own => own as &dyn std::any::Any));
        Diagram::shared_nodes(
            self.manager(),
            roots.filter_map(|root| root.downcast_ref::<Diagram<K>>()),
        )
    }
}
