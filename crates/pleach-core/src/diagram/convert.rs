//! The same solutions as another kind, or cut down by a spec.

use pleach_base::Result;

use super::{Diagram, Mdd};
use crate::kind::Kind;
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
}
