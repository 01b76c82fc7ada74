//! The minimal solutions of a problem, as a problem of their own.

use pleach_base::{Setting, excerpt, message};
use pleach_names::{Label, Names, Values};

use super::error::{ProblemError, Result};
use super::source::{Forms, Source};
use super::{Opened, Problem};

impl Problem {
    /// The problem with only those of this one's solutions whose set of true variables contains no other's. On a fault tree, those
    /// are the minimal cut sets. The variables must be Boolean.
    ///
    /// What narrows this problem comes first, and what narrows the result only picks among the minimal solutions. So
    /// `tree.assuming("pump", true).minimal()` has the cut sets once the pump has failed, and
    /// `tree.minimal()?.assuming("pump", true)` has those of the whole tree that the pump is in.
    #[doc(alias("cut sets", "mcs"))]
    pub fn minimal(&self) -> Result<Self> {
        self.check_one_root()?;
        let mut names = Names::clone(&self.question()?.names(self.source_names()?));
        let is_many =
            |label: &&Label| !matches!(label.values, Values::Boolean | Values::Range(0, 1));
        if let Some(Label { name, .. }) = names.labels().iter().find(is_many) {
            let reason = message!(
                "{} is not Boolean, so leave it out with {}",
                excerpt(name),
                Setting::Over
            );
            return Err(ProblemError::misplaced(Setting::Minimal, reason));
        } else if self.multiplier().is_some() {
            let reason = "the file's multiplier stands for variables that are gone";
            return Err(ProblemError::misplaced(Setting::Minimal, reason));
        }
        if names.objective.take().is_some() {
            self.warn(
                "the objective is ignored: minimal solutions are ranked by their weights or sizes",
            );
        }
        names.labels_mut().iter_mut().for_each(|label| label.values = Values::Boolean);
        names.meaning.are_minimal = true;
        let forms = Forms { minimal_of: Some(self.clone()), ..Forms::default() };
        let source = Source::new(names.into(), forms);
        let Opened { ref options, ref last_plan, .. } = *self.opened;
        let opened =
            Opened { source, format: None, options: options.clone(), last_plan: last_plan.clone() };
        Ok(Self {
            manager: self.manager.clone(),
            order: self.order,
            is_sifted: self.is_sifted,
            weighting: self.weighting.clone(),
            weighs_costs: self.weighs_costs,
            has_cutoff: self.has_cutoff,
            missing_cost: self.missing_cost,
            ..Self::new(opened)
        })
    }
}
