//! Names for a manager's variables.

use pleach_base::{Map, Result, lock, require};

use crate::{Bdd, Manager, Var};

#[derive(Default)]
pub(crate) struct Names {
    of_vars: Map<Var, String>,
    vars: Map<String, Var>,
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
        let mut names = lock(self.names());
        require!(!names.vars.contains_key(name), "there is a variable named {name:?} already");
        let var = self.add_vars(&[size])?[0];
        names.of_vars.insert(var, name.into());
        names.vars.insert(name.into(), var);
        Ok(var)
    }

    /// Like [`bool_var`](Self::bool_var), with a name.
    pub fn named_bool_var(&self, name: &str) -> Result<(Var, Bdd)> {
        let var = self.add_named_var(name, 2)?;
        Ok((var, Bdd::literal(self, var, 1)?))
    }

    /// The variable that was declared with this name.
    pub fn var_named(&self, name: &str) -> Option<Var> {
        lock(self.names()).vars.get(name).copied()
    }

    /// The name that a variable was declared with.
    pub fn name_of(&self, var: Var) -> Option<String> {
        lock(self.names()).of_vars.get(&var).cloned()
    }
}
