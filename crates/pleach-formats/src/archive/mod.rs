//! Diagrams together with the names of their variables, which is what a file holds.

mod dnnf;
mod encoding;
mod labels;
mod load;
mod notes;
mod save;

use std::sync::Arc;

pub use dnnf::DnnfArchive;
pub(crate) use load::MAGIC;
pub use load::Saved;
use pleach_base::{Map, Setting, excerpt, message, own_budget};
use pleach_core::{
    AnyDiagram, Diagram, Encoding, Error, Manager, Mtdd, Result, SharedNodes, Var, WideFloat,
    on_any, require,
};
use pleach_logic::Weighted;
use pleach_names::{Label, Names, Values, WeightsUse};

use crate::{Condition, WriteError};

/// Named diagrams of one manager, and the [`Names`] of its variables. Its methods run under the budget of the manager that
/// it was given.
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
    mtdds: Vec<(String, Mtdd)>,
    names: Arc<Names>,
    /// The variable of each label.
    vars: Arc<[Var]>,
    /// If this is set, the manager has a group of bits for each of those variables, by its index.
    encoding: Option<Encoding>,
}

fn sorted(vars: &[Var]) -> Vec<Var> {
    let mut sorted = vars.to_vec();
    sorted.sort_unstable();
    sorted
}

fn sizes(vars: &[Var]) -> Vec<u32> {
    vars.iter().map(|var| var.size()).collect()
}

/// Fails if a file that has no place for a multiplier or for weights would have another count.
pub(crate) fn check_count_needs_no_numbers(names: &Names, file: &str) -> Result<(), WriteError> {
    let lost = match &names.literal_weights.multiplier {
        Some(multiplier) => {
            message!("the multiplier {}: save a .pleach file", excerpt(&multiplier.to_string()))
        }
        None if names.literal_weights.usage_if_any() == WeightsUse::Counted => message!(
            "the weights that the `c t` line asks for: save a .pleach file, or give {}",
            Setting::Unweighted
        ),
        None => return Ok(()),
    };
    Err(WriteError::Refused(message!("{file} has no place for {}", lost)))
}

impl Archive {
    /// An archive with no diagram yet. The variables that `manager` has now are named 1, 2, 3 and so on.
    pub fn new(manager: &Manager) -> Self {
        let vars = sorted(&manager.variables());
        let label = |var: &Var| Label::numbered(var.index() + 1, None, Values::of_size(var.size()));
        Self::rootless(manager, &vars, Arc::new(vars.iter().map(label).collect()))
    }

    /// The same with the manager's own names, where a variable without one is `x0`, `x1` and so on. The variables of a compiled source
    /// keep the source's order.
    pub fn with_names_of(manager: &Manager) -> Result<Self> {
        let (mut vars, declared) = (manager.named_variables(), sorted(&manager.variables()));
        if vars.is_sorted() {
            vars = declared;
        } else {
            vars.extend(declared.into_iter().filter(|&var| manager.label_of(var).is_none()));
        }
        Self::named(
            manager,
            &vars,
            Names::from_iter(vars.iter().map(|&var| manager.label_or_default(var))),
        )
    }

    fn rootless(manager: &Manager, vars: &[Var], names: Arc<Names>) -> Self {
        let (manager, vars) = (manager.clone(), vars.into());
        Self { manager, roots: Vec::new(), mtdds: Vec::new(), names, vars, encoding: None }
    }

    /// Like [`new`](Self::new), with these names. `vars` has each variable of the manager, in the order of the labels.
    pub fn named(manager: &Manager, vars: &[Var], names: impl Into<Arc<Names>>) -> Result<Self> {
        let names: Arc<Names> = names.into();
        let has_each =
            sorted(vars) == sorted(&manager.variables()) && vars.len() == names.labels().len();
        require!(has_each, "expected one label for each variable of the manager");
        for (label, var) in names.labels().iter().zip(vars) {
            let fits = label.values.size() == var.size().into();
            require!(fits, "the label {} does not name each value", excerpt(&label.name));
        }
        Ok(Self::rootless(manager, vars, names))
    }

    /// Adds a diagram, which must be of the archive's manager.
    pub fn add_root(
        &mut self,
        name: impl Into<String>,
        diagram: impl Into<AnyDiagram>,
    ) -> Result<()> {
        self.push_root(name.into(), &diagram.into())
    }

    fn push_root(&mut self, name: String, diagram: &AnyDiagram) -> Result<()> {
        on_any!(diagram, root => root.or(&Diagram::empty(&self.manager)).map(drop))?;
        self.roots.push((name, diagram.within(&own_budget(self.manager.limits()))));
        Ok(())
    }

    /// Adds a diagram with numeric leaves, which must be of the archive's manager.
    ///
    /// An archive that has one is saved in version 3 of the format. It cannot be narrowed, converted or written as DDDMP.
    pub fn add_mtdd(&mut self, name: impl Into<String>, diagram: Mtdd) -> Result<()> {
        Mtdd::constant(&self.manager, 0)?.times(&diagram)?;
        self.mtdds.push((name.into(), diagram.within(&own_budget(self.manager.limits()))));
        Ok(())
    }

    /// The diagrams with numeric leaves, and their names.
    pub fn mtdds(&self) -> &[(String, Mtdd)] {
        &self.mtdds
    }

    /// Fails if it has diagrams that only a `.pleach` file and a picture have a place for.
    #[doc(hidden)]
    pub fn check_no_mtdds(&self) -> Result<()> {
        require!(
            self.mtdds.is_empty(),
            "there is a diagram with numeric leaves, which has no solutions: \
             read it with `Archive::mtdds` in Rust, or with `Mtdd.from_bytes` in Python"
        );
        Ok(())
    }

    /// The archive with these diagrams in place of its own.
    pub fn with_roots(
        mut self,
        roots: impl IntoIterator<Item = (String, AnyDiagram)>,
    ) -> Result<Self> {
        self.roots.clear();
        roots.into_iter().try_for_each(|(name, diagram)| self.push_root(name, &diagram))?;
        Ok(self)
    }

    /// The manager.
    pub fn manager(&self) -> &Manager {
        &self.manager
    }

    /// The diagrams, and their names.
    pub fn roots(&self) -> &[(String, AnyDiagram)] {
        &self.roots
    }

    /// The labels, weights and notes.
    pub fn names(&self) -> &Arc<Names> {
        &self.names
    }

    /// The same, to change. Each label must keep its number of values.
    pub fn names_mut(&mut self) -> &mut Names {
        Arc::make_mut(&mut self.names)
    }

    /// The variable of each label. In an [`encoded`](Self::encoded) archive they are those that the bits stand for.
    pub fn variables(&self) -> &[Var] {
        &self.vars
    }

    /// `of` as a function of the variables and their values. It takes the place of a label and the number of a value.
    #[doc(hidden)]
    pub fn by_variable<T>(&self, of: impl Fn(usize, i64) -> T) -> impl Fn(Var, u32) -> T {
        let places = Map::<Var, usize>::from_iter(self.vars.iter().copied().zip(0..));
        move |var, slot| of(places[&var], self.names.labels()[places[&var]].values.number(slot))
    }

    /// The nodes that its diagrams have together. Diagrams of different kinds share no node except the terminal.
    pub fn shared_nodes(&self) -> Result<SharedNodes> {
        AnyDiagram::shared_nodes(&self.manager, self.roots.iter().map(|(_, root)| root))
    }

    /// The weighted count of the archive's one diagram, by the weights and the multiplier of the CNF
    /// that it came from. A literal with no weight has 1.
    pub fn weighted_count(&self) -> Result<WideFloat> {
        let (archive, weights) = (self.clone().decoded()?, &self.names.literal_weights);
        let [(_, root)] = archive.roots() else {
            return Err(Error::InvalidArgument("a weighted count needs exactly one root".into()));
        };
        let pairs = (0..archive.variables().len()).map(|place| weights.pair(place)).collect();
        let (query, literal) =
            (root.query()?, archive.by_variable(|place, number| (place, number)));
        let weighted = Weighted { pairs, multiplier: weights.exact_factor() };
        weighted.rounded(&|weights| weights.of_diagram(&query, &literal), self.manager.limits())
    }

    /// The archive with no names for its roots, and its variables named `x1`, `x2` and so on in the
    /// order of its labels. The bits of an encoded one become its variables.
    #[doc(hidden)]
    pub fn without_names(&self) -> Result<Self> {
        let mut unnamed =
            if self.encoding.is_some() { Self::new(&self.manager) } else { self.clone() };
        unnamed.names = unnamed.names.anonymous().into();
        unnamed.with_roots(self.roots.iter().map(|(_, root)| (String::new(), root.clone())))
    }

    /// The same diagrams in `target`, which must be new.
    #[doc(hidden)]
    pub fn copied_to(&self, target: &Manager) -> Result<Self> {
        let levels = self.manager.variables();
        target.add_vars(&sizes(&sorted(&levels)))?;
        target.reorder(&levels)?;
        let pairs = Vec::from_iter(levels.iter().map(|&var| (var, var)));
        self.clone().map_roots(target, &|root| root.copy_to(target, &pairs))
    }

    /// Changes every diagram, and moves the archive to `manager`.
    fn map_roots(
        mut self,
        manager: &Manager,
        change: &dyn Fn(&AnyDiagram) -> Result<AnyDiagram>,
    ) -> Result<Self> {
        self.check_no_mtdds()?;
        for (_, root) in &mut self.roots {
            *root = change(root)?.within(&own_budget(manager.limits()));
        }
        Ok(Self { manager: manager.clone(), ..self })
    }

    /// The decoded archive, with what `narrow` makes of each diagram in it.
    fn narrowed(self, narrow: &dyn Fn(&Self, &AnyDiagram) -> Result<AnyDiagram>) -> Result<Self> {
        let archive = self.decoded()?;
        archive.clone().map_roots(&archive.manager, &|root| narrow(&archive, root))
    }

    /// The archive with only the solutions in which the labels at some places have these numbers.
    pub fn assuming(self, assumed: &[(usize, i64)]) -> Result<Self> {
        require!(
            assumed.iter().all(|value| value.0 < self.vars.len()),
            "expected the places of labels"
        );
        self.narrowed(&|archive, root| {
            let slot = |&(place, number): &(usize, i64)| {
                Some((archive.vars[place], archive.names.labels()[place].values.slot(number)?))
            };
            let values: Option<Vec<(Var, u32)>> = assumed.iter().map(slot).collect();
            values.map_or_else(|| Ok(root.emptied()), |values| root.assume(&values))
        })
    }

    /// The archive with only the solutions that meet a condition on its labels.
    #[doc(hidden)]
    pub fn satisfying(self, condition: &Condition) -> Result<Self> {
        self.narrowed(&|Self { manager, vars, names, .. }, root| {
            let met = condition.diagram(manager, vars, names.labels())?;
            root.subset(&met.snapshot_over(&met.support()?)?)
        })
    }

    /// The archive with only the solutions that cost at most so much. `cost` takes a place and a number.
    #[doc(hidden)]
    pub fn costing_at_most(
        self,
        cost: &(dyn Fn(usize, i64) -> i128 + Sync),
        most: i128,
    ) -> Result<Self> {
        self.narrowed(&|archive, root| root.costing_at_most(&archive.by_variable(cost), most))
    }

    /// The archive projected on the labels at some places, which ascend, in a new manager that has only their variables.
    pub fn over(self, places: &[usize]) -> Result<Self> {
        let are_places =
            places.is_sorted_by(|a, b| a < b) && places.last() < Some(&self.vars.len());
        require!(are_places, "expected the places of labels, in ascending order");
        let archive = self.decoded()?;
        let listed = pleach_base::Set::from_iter(places.iter().map(|&place| archive.vars[place]));
        let (kept, hidden): (Vec<Var>, Vec<Var>) =
            archive.manager.variables().iter().partition(|var| listed.contains(*var));
        let target = archive.manager.sibling();
        let pairs = Vec::from_iter(kept.iter().copied().zip(target.add_vars(&sizes(&kept))?));
        let partners = Map::<Var, Var>::from_iter(pairs.iter().copied());
        Ok(Self {
            vars: places.iter().map(|&place| partners[&archive.vars[place]]).collect(),
            names: archive.names.over(places).into(),
            ..archive.map_roots(&target, &|root| root.exists(&hidden)?.copy_to(&target, &pairs))?
        })
    }
}
