//! A decision-DNNF together with the names of its variables.

use std::sync::Arc;

use pleach_core::{Manager, Result, require};
use pleach_logic::Dnnf;
use pleach_logic::dnnf::to_diagram;
use pleach_names::Names;

use super::Archive;

/// A [`Dnnf`] and the [`Names`] of its variables.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_formats::{DnnfArchive, Input, ReadOptions};
/// let text = "o 1 0\nt 2 0\n1 2 1 0\n1 2 -1 2 0\n";
/// let mut options = ReadOptions::default();
/// options.variables = Some(2);
/// let input = Input::new("either.nnf", text.as_bytes()).options(options);
/// let read = DnnfArchive::read_nnf(input, &Manager::new())?;
/// assert_eq!(read.dnnf().count()?, 3u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DnnfArchive {
    names: Arc<Names>,
    dnnf: Dnnf,
}

impl DnnfArchive {
    /// Variable 1 is that of the first label, and all must be Boolean.
    pub fn new(names: impl Into<Arc<Names>>, dnnf: Dnnf) -> Result<Self> {
        let names: Arc<Names> = names.into();
        let (given, wanted) = (names.labels().len(), dnnf.variable_count());
        require!(given == wanted, "{given} labels were given for {wanted} variables");
        require!(names.is_boolean(), "a decision-DNNF holds only Boolean variables");
        Ok(Self { names, dnnf })
    }

    /// The decision-DNNF.
    pub fn dnnf(&self) -> &Dnnf {
        &self.dnnf
    }

    /// The same solutions as a BDD in `manager`, which must be new.
    pub fn to_diagram(&self, manager: &Manager) -> Result<Archive> {
        let vars = manager.add_vars(&vec![2; self.dnnf.variable_count()])?;
        let root = to_diagram(&self.dnnf, manager, &vars)?.into();
        Archive::named(manager, &vars, self.names.clone())?.with_roots([(String::new(), root)])
    }

    /// The labels, weights and notes.
    pub fn names(&self) -> &Arc<Names> {
        &self.names
    }
}
