//! A diagram over other variables, which may have other values.

use pleach_base::Result;

use super::{Mdd, NodeId, Snapshot};
use crate::manager::Manager;
use crate::spec::{Spec, Step};
use crate::var::Var;

/// What stands for one variable of a snapshot.
#[derive(Clone, Debug)]
pub struct Translation {
    /// The new variable.
    pub var: Var,
    /// For each of its values, the old one, unless it is in no solution. It is `None` if the values are the same.
    pub values: Option<Vec<Option<u32>>>,
}

struct Translated<'a> {
    snapshot: &'a Snapshot,
    vars: Vec<Var>,
    translations: Vec<Translation>,
    /// From each position, and the end, the first whose values change. A walk cannot skip that.
    next_change: Vec<usize>,
}

impl Translated<'_> {
    fn arrive(&self, position: usize, node: NodeId) -> Step {
        if node == NodeId::FALSE {
            return Step::Reject;
        }
        let to = self.snapshot.position(node).min(self.next_change[position]);
        Step::Skip { to, fill: self.snapshot.fill() }
    }
}

impl Spec for Translated<'_> {
    type State = NodeId;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> NodeId {
        self.snapshot.root()
    }

    fn start(&self, root: &mut NodeId) -> Step {
        self.arrive(0, *root)
    }

    fn child(&self, position: usize, node: &mut NodeId, value: u32) -> Step {
        let values = self.translations[position].values.as_ref();
        let Some(old) = values.map_or(Some(value), |values| values[value as usize]) else {
            return Step::Reject;
        };
        *node = self.snapshot.run_from(position, *node, old).1;
        self.arrive(position + 1, *node)
    }

    fn same_until(&self, position: usize, node: &NodeId, value: u32) -> u32 {
        let Some(values) = &self.translations[position].values else {
            return self.snapshot.run_from(position, *node, value).0;
        };
        let rejected = values[value as usize..].iter().take_while(|old| old.is_none()).count();
        value + rejected.max(1) as u32
    }
}

impl Snapshot {
    /// Its solutions in `target`, with what `translation` gives for each of its variables.
    #[doc(hidden)]
    pub fn translated(
        &self,
        target: &Manager,
        translation: &dyn Fn(Var) -> Translation,
    ) -> Result<Mdd> {
        let translations = Vec::from_iter(self.variables().iter().map(|&var| translation(var)));
        let mut next_change = vec![translations.len(); translations.len() + 1];
        for (position, Translation { values, .. }) in translations.iter().enumerate().rev() {
            next_change[position] =
                if values.is_some() { position } else { next_change[position + 1] };
        }
        let vars = translations.iter().map(|translation| translation.var).collect();
        Mdd::build(target, &Translated { snapshot: self, vars, translations, next_change })
    }
}
