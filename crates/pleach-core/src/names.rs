//! Names for a manager's variables.

use pleach_base::{Result, lock, require};
use pleach_names::{Label, Names, Values};

use crate::{Bdd, Manager, Var};

/// The variables that have names, as they were declared, and their labels.
#[derive(Default)]
pub(crate) struct Named {
    vars: Vec<Var>,
    names: Names,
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
        let mut named = lock(self.named());
        let is_new = named.names.place_named(name).is_none();
        require!(is_new, "there is a variable named {name:?} already");
        let var = self.add_vars(&[size])?[0];
        named.vars.push(var);
        named.names.push(Label::new(name, Values::of_size(size)));
        Ok(var)
    }

    /// Like [`bool_var`](Self::bool_var), with a name.
    pub fn named_bool_var(&self, name: &str) -> Result<(Var, Bdd)> {
        let var = self.add_named_var(name, 2)?;
        Ok((var, Bdd::literal(self, var, 1)?))
    }

    /// The variable that was declared with this name.
    pub fn var_named(&self, name: &str) -> Option<Var> {
        let named = lock(self.named());
        named.names.place_named(name).map(|place| named.vars[place])
    }

    /// The name that a variable was declared with.
    pub fn name_of(&self, var: Var) -> Option<String> {
        let named = lock(self.named());
        Some(named.names.labels()[named.vars.binary_search(&var).ok()?].name.clone())
    }

    /// The variable that a text selects, and its label. The error suggests names that are near.
    #[doc(hidden)]
    pub fn find_named(&self, text: &str) -> Result<(Var, Label)> {
        let named = lock(self.named());
        named.names.find(text).map(|place| (named.vars[place], named.names.labels()[place].clone()))
    }
}
