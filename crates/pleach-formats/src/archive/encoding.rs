//! An archive as another kind, with its variables of many values as bits, and back.

use pleach_base::Map;
use pleach_core::{DiagramKind, Encoding, Error, MAX_VARS, Result, Var, require};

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

    /// Each variable of the manager and its name, in the user's order. A bit is named `x=value` in the
    /// one-hot encoding, and `x.place` in the binary one.
    pub(crate) fn variable_names(&self) -> Result<Vec<(Var, String)>> {
        self.names.check().map_err(|doubt| Error::Unsettled(doubt.into()))?;
        let declared = sorted(&self.manager.variables());
        let width = |var: Var| self.encoding.map_or(1, |encoding| encoding.bits(var.size()));
        let start =
            |next: &mut usize, var: Var| Some((var, std::mem::replace(next, *next + width(var))));
        let firsts: Map<Var, usize> = sorted(&self.vars).into_iter().scan(0, start).collect();
        let wanted: usize = self.vars.iter().map(|&var| width(var)).sum();
        require!(wanted == declared.len(), "variables were declared after the archive was made");
        let mut names = Vec::new();
        for (label, &var) in self.names.labels().iter().zip(&*self.vars) {
            let (name, count) = (&label.name, width(var));
            names.extend((0..count).map(|bit| {
                let name = match self.encoding {
                    None => name.clone(),
                    Some(Encoding::OneHot) => format!("{name}={}", label.values.text(bit as u32)),
                    Some(_) => format!("{name}.{}", count - 1 - bit),
                };
                (declared[firsts[&var] + bit], name)
            }));
        }
        Ok(names)
    }
}
