//! Names for a manager's variables and their values.

use std::sync::Arc;

use pleach_base::{Error, Map, Result, lock, require};
use pleach_names::{Label, Names, Values};

use crate::{Bdd, Manager, Var};

/// The variables that have names, and their labels.
#[derive(Default)]
pub(crate) struct Named {
    vars: Vec<Var>,
    names: Arc<Names>,
    /// Where each variable is in those.
    places: Map<Var, usize>,
}

impl Manager {
    /// Declares a variable of `size` values below all others, under a name that none of them has.
    ///
    /// ```
    /// # use pleach_core::Manager;
    /// let dd = Manager::new();
    /// let shift = dd.add_named_var("shift", 3)?;
    /// let (_, rests) = dd.named_bool_var("rests")?;
    /// assert_eq!(dd.var_named("shift"), Some(shift));
    /// assert_eq!(format!("{rests:?}"), "Bdd { solutions: 3, nodes: 1, support: [rests] }");
    /// assert!(dd.add_named_var("shift", 2).is_err());
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    pub fn add_named_var(&self, name: &str, size: u32) -> Result<Var> {
        self.declare_named(Label::new(name, Values::of_size(size)), size)
    }

    /// Like [`add_named_var`](Self::add_named_var), for a variable whose values have numbers or names of their own. Pictures
    /// and expressions use those. Other methods take and give a value's *index*, from 0, which [`Values`] translates.
    ///
    /// ```
    /// # use pleach_core::{Manager, Values};
    /// let dd = Manager::new();
    /// let digit = dd.add_var_with("digit", Values::Range(1, 9))?;
    /// assert_eq!(dd.values_of(digit).slot(9), Some(8));
    /// assert_eq!(dd.values_of(digit).number(0), 1);
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    pub fn add_var_with(&self, name: &str, values: Values) -> Result<Var> {
        require!(
            values.is_ascending(),
            "the values of {name:?} must be distinct, and their numbers ascend"
        );
        let size = values.slot_count()?;
        self.declare_named(Label::new(name, values), size)
    }

    fn declare_named(&self, label: Label, size: u32) -> Result<Var> {
        let Named { vars, names, places } = &mut *lock(self.named());
        let is_new = names.place_named(&label.name).is_none();
        require!(is_new, "there is a variable named {:?} already", label.name);
        let var = self.add_vars(&[size])?[0];
        places.insert(var, vars.len());
        vars.push(var);
        Arc::make_mut(names).push(label);
        Ok(var)
    }

    /// Gives each variable of `vars` its label, in place of all names so far.
    #[doc(hidden)]
    pub fn set_names(&self, vars: &[Var], names: Arc<Names>) {
        let places = vars.iter().copied().zip(0..).collect();
        *lock(self.named()) = Named { vars: vars.to_vec(), names, places };
    }

    /// Like [`bool_var`](Self::bool_var), with a name.
    pub fn named_bool_var(&self, name: &str) -> Result<(Var, Bdd)> {
        let var = self.add_named_var(name, 2)?;
        Ok((var, Bdd::literal(self, var, 1)?))
    }

    /// The variable that was declared with this name, or has it in the source that the manager's diagrams came from.
    pub fn var_named(&self, name: &str) -> Option<Var> {
        let named = lock(self.named());
        named.names.place_named(name).map(|place| named.vars[place])
    }

    /// The name of a variable, if it has one.
    pub fn name_of(&self, var: Var) -> Option<String> {
        self.label_of(var).map(|label| label.name)
    }

    /// What the values of a variable are called. Unless it was declared with others or came from a source, they are 0, 1 and
    /// so on.
    pub fn values_of(&self, var: Var) -> Values {
        let named = lock(self.named());
        let given = named.places.get(&var).map(|&place| named.names.labels()[place].values.clone());
        given.unwrap_or_else(|| Values::of_size(var.size()))
    }

    /// The variables that have names, in the order of their source or else of their declaration.
    #[doc(hidden)]
    pub fn named_variables(&self) -> Vec<Var> {
        lock(self.named()).vars.clone()
    }

    /// The label of a variable, if it has a name.
    #[doc(hidden)]
    pub fn label_of(&self, var: Var) -> Option<Label> {
        let named = lock(self.named());
        named.places.get(&var).map(|&place| named.names.labels()[place].clone())
    }

    /// The same, or else one such as `x3`.
    #[doc(hidden)]
    pub fn label_or_default(&self, var: Var) -> Label {
        let unnamed = || Label::new(format!("x{}", var.index()), Values::of_size(var.size()));
        self.label_of(var).unwrap_or_else(unnamed)
    }

    /// Fails if the names may not be those that the author of their source meant.
    pub(crate) fn check_names(&self) -> Result<()> {
        lock(self.named()).names.check().map_err(|doubt| Error::Unsettled(doubt.into()))
    }

    /// The variable that a text selects, and its label. The error suggests names that are near.
    #[doc(hidden)]
    pub fn find_named(&self, text: &str) -> Result<(Var, Label)> {
        let named = lock(self.named());
        named.names.find(text).map(|place| (named.vars[place], named.names.labels()[place].clone()))
    }
}
