//! The modeller's variables that are not output.
//!
//! FlatZinc marks as output only what the model prints. So where a variable is neither output, introduced nor
//! defined, the file does not say whether it tells solutions apart. A search need not know, but a count must.

use pleach_base::{Set, Setting, message};
use pleach_formats::{Lines, excerpt};
use pleach_solver::IntVar;

use super::Declaration;
use crate::flat::{Dimension, FlatZinc, Output};

/// How MiniZinc starts the names that it makes up. The items of a declared array have such names too.
pub(super) const INTRODUCED: &str = "X_INTRODUCED_";

#[derive(Default)]
pub(super) struct Hidden {
    /// The variables that have several values, and are neither introduced nor defined.
    free: Set<IntVar>,
    /// The declarations that are not output, and have a name of the modeller's and a free variable.
    declared: Vec<Output>,
}

impl Hidden {
    pub(super) fn note_variable(&mut self, var: IntVar, declaration: &Declaration) {
        if !declaration.has("var_is_introduced") && !declaration.has("is_defined_var") {
            self.free.insert(var);
        }
    }

    /// Takes a variable or an array that is not output.
    pub(super) fn note_declaration(&mut self, declaration: &Declaration, vars: Vec<IntVar>) {
        let Declaration { name, length, .. } = declaration;
        let is_introduced = name.starts_with(INTRODUCED) || declaration.has("var_is_introduced");
        if !is_introduced && vars.iter().any(|var| self.free.contains(var)) {
            let dimension = |length| Dimension { first: 1, last: length as i64, names: None };
            let dimensions = length.map(dimension).into_iter().collect();
            self.declared.push(declaration.output(dimensions, vars));
        }
    }

    /// Makes outputs of them, leaves them out or notes the doubt, as the option `project` says.
    pub(super) fn settle(mut self, flat: &mut FlatZinc, input: &Lines<'_>) {
        let outputs = flat.outputs.iter().flat_map(|output| output.vars.iter().copied());
        for var in outputs.chain(flat.named.goal.map(|goal| goal.objective)) {
            self.free.remove(&var);
        }
        self.declared.retain(|declared| {
            declared.vars.iter().filter(|&var| self.free.remove(var)).count() > 0
        });
        match (input.options().project, self.declared.first()) {
            (Some(false), _) => flat.outputs.append(&mut self.declared),
            (None, Some(first)) => {
                let cause = message!(
                    "{} is not output, so it may or may not tell solutions apart: give {} for the \
                     output variables alone, or {} for all that are declared",
                    excerpt(&first.name),
                    Setting::Project.to("yes"),
                    Setting::Project.to("no")
                );
                flat.named.doubt = Some(input.fault_at(None, cause).into());
            }
            _ => {}
        }
    }
}
