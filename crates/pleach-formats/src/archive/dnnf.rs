//! A decision-DNNF together with the names of its variables.

use pleach_core::{Result, require};
use pleach_logic::Dnnf;

use super::Archive;

/// A [`Dnnf`] with a label for each variable, named weights and notes.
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
    names: Archive,
    dnnf: Dnnf,
}

impl DnnfArchive {
    /// A circuit with the labels, weights and notes of an archive, whose diagrams are left out. Variable 1 is
    /// that of the first label, and all must be Boolean.
    pub fn new(names: &Archive, dnnf: Dnnf) -> Result<Self> {
        let (given, wanted) = (names.labels.len(), dnnf.variable_count());
        require!(given == wanted, "{given} labels were given for {wanted} variables");
        require!(names.is_boolean(), "a decision-DNNF holds only Boolean variables");
        let manager = names.manager.sibling();
        let vars = manager.add_vars(&vec![2; wanted])?;
        let partners = names.labels.iter().map(|label| label.var).zip(vars).collect();
        let names = Archive { manager, roots: Vec::new(), encoding: None, ..names.clone() };
        Ok(Self { names: names.relabelled(&partners), dnnf })
    }

    /// The circuit.
    pub fn dnnf(&self) -> &Dnnf {
        &self.dnnf
    }

    /// The labels, weights and notes, as an archive with no diagram. Its variables are declared in the
    /// circuit's order.
    pub fn names(&self) -> &Archive {
        &self.names
    }
}
