//! The same solutions as another kind, or cut down by a spec.

use pleach_base::{Result, Set};

use super::{AnyDiagram, Diagram};
use crate::kind::{DiagramKind, Kind};
use crate::spec::{Intersection, Spec};
use crate::var::Var;

impl<K: Kind> Diagram<K> {
    /// The same solutions over `vars` as a diagram of another kind, in the same manager.
    ///
    /// Fails if the diagram depends on other variables. For a BDD or ZDD, `vars` must be Boolean;
    /// [`encode`](Self::encode) takes any.
    pub fn convert<To: Kind>(&self, vars: &[Var]) -> Result<Diagram<To>> {
        self.any().convert(To::VALUE, vars).map(AnyDiagram::into_kind)
    }

    /// The solutions that `spec` accepts too, found without building the spec's own diagram.
    /// Variables that the spec does not list may have any value.
    pub fn subset(&self, spec: &impl Spec) -> Result<Self> {
        self.any().subset(spec).map(AnyDiagram::into_kind)
    }
}

impl AnyDiagram {
    /// [`Diagram::convert`].
    pub fn convert(&self, kind: DiagramKind, vars: &[Var]) -> Result<Self> {
        Self::build(self.manager(), &self.snapshot_over(vars)?, kind)
    }

    /// [`Diagram::subset`].
    pub fn subset(&self, spec: &impl Spec) -> Result<Self> {
        let manager = self.manager();
        manager.check_variables(self.kind(), spec.variables())?;
        crate::make_room(manager);
        let mut vars = spec.variables().to_vec();
        let listed: Set<Var> = vars.iter().copied().collect();
        vars.extend(self.support()?.into_iter().filter(|var| !listed.contains(var)));
        let snapshot = self.snapshot_over(&vars)?;
        if snapshot.variables().iter().filter(|var| listed.contains(*var)).eq(spec.variables()) {
            return Self::build(manager, &Intersection::new(&snapshot, spec)?, self.kind());
        }
        // In another order the two cannot be walked side by side.
        let accepted =
            Self::build(manager, spec, DiagramKind::Mdd)?.within(&manager.limits().budget());
        let accepted = accepted.snapshot_over(&vars)?;
        Self::build(manager, &Intersection::new(&snapshot, &accepted)?, self.kind())
    }
}
