//! The same solutions as another kind, in another order, or cut down by a spec.

use pleach_base::{Map, Result};

use super::{Diagram, Mdd, NodeId};
use crate::kind::{Kind, MddKind};
use crate::manager::Manager;
use crate::spec::{Intersection, Spec};
use crate::var::Var;

impl<K: Kind> Diagram<K> {
    /// The same solutions over `vars` as a diagram of another kind, in the same manager.
    ///
    /// Fails if the diagram depends on other variables. For a BDD or ZDD, `vars` must be Boolean;
    /// [`encode`](Self::encode) takes any.
    pub fn convert<To: Kind>(&self, vars: &[Var]) -> Result<Diagram<To>> {
        Diagram::build(&self.manager, &self.snapshot_over(vars)?)
    }

    /// The solutions that `spec` accepts too, found without building the spec's own diagram.
    /// Variables that the spec does not list may have any value.
    pub fn subset(&self, spec: &impl Spec) -> Result<Self> {
        self.manager.check_variables::<K>(spec.variables())?;
        crate::make_room(&self.manager);
        let mut vars = spec.variables().to_vec();
        let own: pleach_base::Set<Var> = vars.iter().copied().collect();
        vars.extend(self.support()?.into_iter().filter(|var| !own.contains(var)));
        let snapshot = self.snapshot_over(&vars)?;
        if snapshot.variables().iter().filter(|var| own.contains(*var)).eq(spec.variables()) {
            return Self::build(&self.manager, &Intersection::new(&snapshot, spec)?);
        }
        // In another order the two cannot be walked side by side.
        let accepted =
            Mdd::build(&self.manager, spec)?.under(&self.manager).snapshot_over(&vars)?;
        Self::build(&self.manager, &Intersection::new(&snapshot, &accepted)?)
    }

    /// This diagram over `own`, moved to `manager` with each variable replaced by its partner in
    /// `vars`, whose order may be any.
    pub(crate) fn transplant(&self, own: &[Var], manager: &Manager, vars: &[Var]) -> Result<Self> {
        let source = self.manager.with_budget_of(manager);
        let free = self.under(&source).convert::<MddKind>(own)?;
        let snapshot = free.under(&source).snapshot_over(own)?;
        let partners: Map<Var, Var> = own.iter().copied().zip(vars.iter().copied()).collect();
        let mut moved: Vec<Mdd> = vec![manager.terminal(false); snapshot.node_count() + 2];
        moved[NodeId::TRUE.index()] = manager.terminal(true);
        for (position, var) in snapshot.variables().iter().enumerate().rev() {
            for node in snapshot.level(position) {
                for (values, child) in snapshot.runs(node) {
                    let guard = Mdd::range(manager, partners[var], values)?.under(manager);
                    moved[node.index()] = guard.ite(&moved[child.index()], &moved[node.index()])?;
                }
            }
        }
        let root = moved.swap_remove(snapshot.root().index());
        drop(moved);
        root.under(manager).convert(vars)
    }
}
