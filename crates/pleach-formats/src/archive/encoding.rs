//! An archive as another kind, with its variables of many values as bits, and back.

use pleach_base::Map;
use pleach_core::{Encoding, Error, Kind, MAX_VARS, MddKind, Result, Var, require};

use super::{AnyDiagram, Archive, Values, on_any, sizes};

impl Archive {
    /// The archive with every diagram of kind `K`. For a BDD or ZDD, all variables must be Boolean.
    pub fn converted<K: Kind>(self) -> Result<Self> {
        let (manager, vars) = (self.manager.clone(), self.manager.variables());
        self.map_roots(&manager, |root| {
            let is_done =
                on_any!(root, own => (own as &dyn std::any::Any).is::<pleach_core::Diagram<K>>());
            if is_done {
                Ok(root.clone())
            } else {
                on_any!(root, own => own.convert::<K>(&vars).map(Into::into))
            }
        })
    }

    /// The archive with every diagram of kind `K` over bits, in a new manager.
    pub fn encoded<K: Kind>(self, encoding: Encoding) -> Result<Self> {
        let archive = self.decoded()?;
        let (vars, target) = (archive.manager.variables(), archive.manager.sibling());
        let bits = vars.iter().map(|var| encoding.bits(var.size())).sum::<usize>();
        target.add_vars(&vec![2; bits.min(MAX_VARS + 1)])?;
        let encode = |root: &AnyDiagram| {
            let encoded = on_any!(root, own => own.encode::<K>(&target.sibling(), encoding))?;
            encoded.diagram.copy_to(&target, &[]).map(Into::into)
        };
        let partners = vars.iter().copied().zip(Var::list(sizes(&vars))).collect();
        Ok(Self {
            encoding: Some(encoding),
            ..archive.map_roots(&target, encode)?.relabelled(&partners)
        })
    }

    /// How the variables are [`encoded`](Self::encoded), if they are.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// The labelled variables, by index.
    pub(super) fn labelled(&self) -> Vec<Var> {
        let mut vars: Vec<Var> = self.labels.iter().map(|label| label.var).collect();
        vars.sort_unstable();
        vars
    }

    /// The archive over the variables of its labels: as MDDs in a new manager if it is encoded, or else
    /// as it is. The manager of an encoded one is put in its declared order.
    pub fn decoded(self) -> Result<Self> {
        let Some(encoding) = self.encoding else { return Ok(self) };
        let (target, mut bits) = (self.manager.sibling(), self.manager.variables());
        let vars = target.add_vars(&sizes(&self.labelled()))?;
        if !bits.is_sorted() {
            bits.sort_unstable();
            self.manager.reorder(&bits)?;
        }
        let decode = |root: &AnyDiagram| {
            on_any!(root, own => own.decode::<MddKind>(&target, &vars, encoding)).map(Into::into)
        };
        Ok(Self { encoding: None, ..self.map_roots(&target, decode)? })
    }

    /// Each variable of the manager and its name, in the user's order. A bit is named `x=value` in the
    /// one-hot encoding, and `x.place` in the binary one.
    pub(crate) fn variable_names(&self) -> Result<Vec<(Var, String)>> {
        self.check_names().map_err(|doubt| Error::InvalidArgument(doubt.to_string()))?;
        let mut declared = self.manager.variables();
        declared.sort_unstable();
        let width = |var: Var| self.encoding.map_or(1, |encoding| encoding.bits(var.size()));
        let start =
            |next: &mut usize, var: Var| Some((var, std::mem::replace(next, *next + width(var))));
        let firsts: Map<Var, usize> = self.labelled().into_iter().scan(0, start).collect();
        let wanted: usize = self.labels.iter().map(|label| width(label.var)).sum();
        require!(wanted == declared.len(), "variables were declared after the archive was made");
        let mut names = Vec::new();
        for label in &self.labels {
            let (name, count) = (&label.name, width(label.var));
            names.extend((0..count).map(|bit| {
                let name = match self.encoding {
                    None => name.clone(),
                    Some(Encoding::OneHot) => format!("{name}={}", label.value_name(bit as u32)),
                    Some(_) => format!("{name}.{}", count - 1 - bit),
                };
                (declared[firsts[&label.var] + bit], name)
            }));
        }
        Ok(names)
    }

    /// Whether every label is that of a Boolean variable.
    pub fn is_boolean(&self) -> bool {
        self.labels.iter().all(|label| label.values == Values::Boolean)
    }
}
