//! Counting, over the variables that the modeller declared.

use pleach_base::Set;
use pleach_core::{BigUint, Error, Manager, Mdd, Result, Var};
use pleach_solver::CompiledModel;

use crate::fold::{Folded, NARROW};
use crate::post::Posted;
use crate::problem::{FlatZinc, Output};

/// The diagram without any variables but `kept`.
pub(crate) fn projected(compiled: &CompiledModel, kept: &[Var], manager: &Manager) -> Result<Mdd> {
    let (mut hidden, kept) = (manager.variables(), Set::from_iter(kept));
    hidden.retain(|var| !kept.contains(var));
    Ok(compiled
        .diagram()
        .within(&manager.limits().budget())
        .exists(&hidden)?
        .within(&manager.limits().budget()))
}

impl FlatZinc {
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&Output, usize, usize)> {
        self.outputs.iter().flat_map(|output| {
            output.vars.iter().enumerate().map(move |(place, &var)| (output, place, var))
        })
    }

    pub(crate) fn check_bounded(&self, folded: &Folded) -> Result<()> {
        let open = Set::from_iter(folded.open.iter().map(|open| open.var));
        match self.cells().find(|cell| open.contains(&cell.2)) {
            Some((output, place, _)) => Err(Error::InvalidArgument(format!(
                "{} has no bounds, and none could be inferred: declare some",
                output.cell_name(place)
            ))),
            None => Ok(()),
        }
    }

    /// The number of solutions, within the limits of `manager`. An objective is ignored.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        let mut folded = Folded::new(self, None, &[], manager)?;
        if folded.is_refuted() {
            return Ok(BigUint::ZERO);
        }
        self.check_bounded(&folded)?;
        folded.drop_named_sums(true);
        let arrangement = folded.arrange(self, true);
        let posted = Posted::new(folded, &arrangement.roots, NARROW, manager)?;
        if arrangement.is_determined {
            return posted.model.solver()?.count();
        }
        let (own, roots) = (
            manager.sibling(),
            arrangement.roots.iter().filter(|&&root| posted.folded.is_kept[root]),
        );
        let compiled = posted.model.solver()?.compile(&own)?;
        let kept: Vec<Var> = roots
            .flat_map(|&root| posted.vars_of(root))
            .filter_map(|var| compiled.var(var))
            .collect();
        projected(&compiled, &kept, &own)?.count_over(&kept)
    }
}
