//! Diagrams together with the names of their variables, which is what a file holds.

mod any;
mod counting;
mod dnnf;
mod encoding;
mod ends;
mod finder;
mod load;
mod objective;
mod save;
mod sources;
mod weights;

use std::collections::BTreeMap;

pub use counting::LiteralWeights;
pub use dnnf::DnnfArchive;
pub use ends::edges_at;
pub use finder::{Finder, value_named};
pub(crate) use load::MAGIC;
pub use load::Saved;
pub use objective::{OBJECTIVE, Objective};
use pleach_base::{Map, Set};
pub use pleach_core::AnyDiagram;
pub(crate) use pleach_core::on_any;
use pleach_core::{Encoding, Manager, Mdd, Result, Var, check_distinct, require};
pub use sources::{names_of_dimacs, names_of_network, names_of_vertices};
pub use weights::{Weights, select};

use crate::ReadError;

/// What the values of a variable are called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Values {
    /// 0 and 1. A solution names such a variable only if it is 1.
    Boolean,
    /// The whole numbers from this one up.
    From(i64),
    /// A name for each.
    Named(Vec<String>),
}

/// What a variable is called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The variable.
    pub var: Var,
    /// Its name.
    pub name: String,
    /// Other names that select it.
    pub aliases: Vec<String>,
    /// The names of its values.
    pub values: Values,
}

impl Label {
    /// A label with no aliases.
    pub fn new(var: Var, name: impl Into<String>, values: Values) -> Self {
        Self { var, name: name.into(), aliases: Vec::new(), values }
    }

    /// The label of variable `number` of a file, counted from 1, which `#number` selects too.
    pub(crate) fn numbered(var: Var, number: usize, name: Option<String>) -> Self {
        let values = if var.size() == 2 { Values::Boolean } else { Values::From(0) };
        Self {
            var,
            name: name.unwrap_or_else(|| number.to_string()),
            aliases: vec![format!("#{number}")],
            values,
        }
    }

    /// The name of a value.
    pub fn value_name(&self, value: u32) -> String {
        match &self.values {
            Values::From(first) => (i128::from(*first) + i128::from(value)).to_string(),
            Values::Named(names) if let Some(name) = names.get(value as usize) => name.clone(),
            _ => value.to_string(),
        }
    }

    fn fits(&self) -> bool {
        match &self.values {
            Values::Boolean => self.var.size() == 2,
            Values::From(_) => true,
            Values::Named(names) => names.len() == self.var.size() as usize,
        }
    }
}

/// Named diagrams of one manager, with a label for each of its variables, named weights and notes.
/// Its methods run under the budget of the manager that it was given.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_formats::{Archive, Input};
/// let dd = Manager::new();
/// let x = dd.bool_vars(2)?;
/// let mut archive = Archive::new(&dd);
/// archive.add_root("either", x[0].or(&x[1])?)?;
/// let mut file = Vec::new();
/// archive.save(&mut file)?;
///
/// let loaded = Archive::load(Input::new("saved", &file[..]), &Manager::new())?;
/// assert_eq!(loaded.roots()[0].1.summary()?.count, 3u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Archive {
    manager: Manager,
    roots: Vec<(String, AnyDiagram)>,
    /// In the user's order.
    labels: Vec<Label>,
    /// If this is set, the manager has a group of bits for each labelled variable, by its index.
    encoding: Option<Encoding>,
    /// Why the labels may not be the names that the file's author meant.
    pub(crate) doubt_about_names: Option<ReadError>,
    /// Numbers for the values of variables, such as the attributes of edges.
    pub weights: BTreeMap<String, Weights>,
    /// Any other text.
    pub notes: BTreeMap<String, String>,
}

impl Archive {
    /// An archive with no diagram yet. The variables that `manager` has now are named 1, 2, 3 and so on.
    pub fn new(manager: &Manager) -> Self {
        let mut vars = manager.variables();
        vars.sort_unstable();
        Self::of(
            manager,
            (1..).zip(vars).map(|(number, var)| Label::numbered(var, number, None)).collect(),
        )
    }

    fn of(manager: &Manager, labels: Vec<Label>) -> Self {
        let (roots, encoding, doubt_about_names, weights, notes) = Default::default();
        Self {
            manager: manager.clone(),
            roots,
            labels,
            encoding,
            doubt_about_names,
            weights,
            notes,
        }
    }

    /// Like [`new`](Self::new), with one label for each variable, in any order.
    pub fn with_labels(manager: &Manager, labels: Vec<Label>) -> Result<Self> {
        let mut vars: Vec<Var> = labels.iter().map(|label| label.var).collect();
        check_distinct(&vars)?;
        let mut declared = manager.variables();
        vars.sort_unstable();
        declared.sort_unstable();
        require!(vars == declared, "expected one label for each variable of the manager");
        let misfit = labels.iter().find(|label| !label.fits()).map(|label| &label.name);
        require!(
            misfit.is_none(),
            "the label {:?} does not name each value",
            misfit.map_or("", |name| name)
        );
        Ok(Self::of(manager, labels))
    }

    /// Adds a diagram, which must be of the archive's manager.
    pub fn add_root(
        &mut self,
        name: impl Into<String>,
        diagram: impl Into<AnyDiagram>,
    ) -> Result<()> {
        let diagram = diagram.into();
        on_any!(&diagram, own => own.or(&pleach_core::Diagram::empty(&self.manager)).map(drop))?;
        self.roots
            .push((name.into(), diagram.within(&pleach_base::own_budget(self.manager.limits()))));
        Ok(())
    }

    /// The manager.
    pub fn manager(&self) -> &Manager {
        &self.manager
    }

    /// The diagrams, and their names.
    pub fn roots(&self) -> &[(String, AnyDiagram)] {
        &self.roots
    }

    /// The labels. In an [`encoded`](Self::encoded) archive they are those of the variables that the
    /// bits stand for.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Fails if the file left the names in doubt, as when some could not be decoded. A count needs none of them, but
    /// they cannot be shown or saved.
    pub fn check_names(&self) -> std::result::Result<(), ReadError> {
        self.doubt_about_names.clone().map_or(Ok(()), Err)
    }

    /// The archive with these diagrams in place of its own.
    pub fn with_roots(
        mut self,
        roots: impl IntoIterator<Item = (String, AnyDiagram)>,
    ) -> Result<Self> {
        self.roots.clear();
        roots.into_iter().try_for_each(|(name, diagram)| self.add_root(name, diagram))?;
        Ok(self)
    }

    /// The archive with no names for its roots, and its variables named `x1`, `x2` and so on in the
    /// order of its labels. The bits of an encoded one become its variables.
    #[doc(hidden)]
    pub fn without_names(&self) -> Result<Self> {
        let mut unnamed =
            if self.encoding.is_some() { Self::new(&self.manager) } else { self.clone() };
        unnamed.doubt_about_names = None;
        for (number, label) in (1..).zip(&mut unnamed.labels) {
            label.name = format!("x{number}");
            label.aliases.clear();
        }
        unnamed.with_roots(self.roots.iter().map(|(_, root)| (String::new(), root.clone())))
    }

    /// The same over other variables. What `partners` lacks is dropped.
    fn relabelled(mut self, partners: &Map<Var, Var>) -> Self {
        let follow = |var: &mut Var| partners.get(var).map(|&partner| *var = partner).is_some();
        self.labels.retain_mut(|label| follow(&mut label.var));
        for weights in self.weights.values_mut() {
            weights.0.retain_mut(|entry| follow(&mut entry.0));
        }
        self
    }

    /// Changes every diagram, and moves the archive to `manager`.
    fn map_roots(
        mut self,
        manager: &Manager,
        change: impl Fn(&AnyDiagram) -> Result<AnyDiagram>,
    ) -> Result<Self> {
        for (_, root) in &mut self.roots {
            *root = change(root)?.within(&pleach_base::own_budget(manager.limits()));
        }
        Ok(Self { manager: manager.clone(), ..self })
    }

    /// The archive with only the solutions that have these values, as by `Diagram::assume`.
    pub fn assuming(self, assignment: &[(Var, u32)]) -> Result<Self> {
        let archive = self.decoded()?;
        let manager = archive.manager.clone();
        archive.map_roots(
            &manager,
            |root| on_any!(root, own => own.assume(assignment).map(Into::into)),
        )
    }

    /// The archive projected on `vars`, in a new manager that has only those.
    pub fn over(self, vars: &[Var]) -> Result<Self> {
        let (archive, listed) = (self.decoded()?, Set::from_iter(vars));
        let (kept, hidden): (Vec<Var>, Vec<Var>) =
            archive.manager.variables().iter().partition(|var| listed.contains(var));
        require!(kept.len() == listed.len(), "a variable to project on is not in the archive");
        let target = archive.manager.sibling();
        let pairs: Vec<(Var, Var)> =
            kept.iter().copied().zip(target.add_vars(&sizes(&kept))?).collect();
        let project = |root: &AnyDiagram| on_any!(root, own => own.exists(&hidden)?.copy_to(&target, &pairs).map(Into::into));
        Ok(archive.map_roots(&target, project)?.relabelled(&pairs.iter().copied().collect()))
    }
}

/// An archive that is not encoded, with only the solutions that a diagram of its manager has too.
pub fn satisfying(archive: Archive, condition: &Mdd) -> Result<Archive> {
    let (manager, spec) =
        (archive.manager.clone(), condition.snapshot_over(&condition.support()?)?);
    archive.map_roots(&manager, |root| on_any!(root, own => own.subset(&spec).map(Into::into)))
}

/// An archive that is not encoded, with only the solutions whose values cost at most so much together.
pub fn costing_at_most(
    archive: Archive,
    cost: &(dyn Fn(Var, u32) -> i128 + Sync),
    most: i128,
) -> Result<Archive> {
    let manager = archive.manager.clone();
    archive.map_roots(
        &manager,
        |root| on_any!(root, own => own.costing_at_most_wide(cost, most).map(Into::into)),
    )
}

fn sizes(vars: &[Var]) -> Vec<u32> {
    vars.iter().map(|var| var.size()).collect()
}
