//! An archive as another kind, with its variables of many values as bits, and back.

use pleach_base::Map;
use pleach_core::{DiagramKind, Encoding, MAX_VARS, Result, Var};

use super::{Archive, sizes, sorted};

impl Archive {
    /// The archive with every diagram of one kind. For a BDD or ZDD, all variables must be Boolean.
    pub fn converted(self, kind: DiagramKind) -> Result<Self> {
        let (manager, vars) = (self.manager.clone(), self.manager.variables());
        self.map_roots(&manager, &|root| {
            if root.kind() == kind { Ok(root.clone()) } else { root.convert(kind, &vars) }
        })
    }

    /// The archive with every diagram of one kind over bits, in a new manager.
    pub fn encoded(self, kind: DiagramKind, encoding: Encoding) -> Result<Self> {
        let archive = self.decoded()?;
        let (levels, target) = (archive.manager.variables(), archive.manager.sibling());
        let bits = levels.iter().map(|var| encoding.bits(var.size())).sum::<usize>();
        target.add_vars(&vec![2; bits.min(MAX_VARS + 1)])?;
        let partners: Map<&Var, Var> = levels.iter().zip(Var::list(sizes(&levels))).collect();
        Ok(Self {
            encoding: Some(encoding),
            vars: archive.vars.iter().map(|var| partners[var]).collect(),
            ..archive.map_roots(&target, &|root| {
                root.encode(kind, &target.sibling(), encoding)?.0.copy_to(&target, &[])
            })?
        })
    }

    /// How the variables are [`encoded`](Self::encoded), if they are.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// The archive over the variables of its labels: as MDDs in a new manager if it is encoded, or else
    /// as it is. The manager of an encoded one is put in its declared order.
    pub fn decoded(self) -> Result<Self> {
        let Some(encoding) = self.encoding else { return Ok(self) };
        let (target, bits) = (self.manager.sibling(), self.manager.variables());
        let vars = target.add_vars(&sizes(&sorted(&self.vars)))?;
        if !bits.is_sorted() {
            self.manager.reorder(&sorted(&bits))?;
        }
        let decoded = self
            .map_roots(&target, &|root| root.decode(DiagramKind::Mdd, &target, &vars, encoding))?;
        Ok(Self { encoding: None, ..decoded })
    }
}
