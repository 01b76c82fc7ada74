//! Which of a solver's choices leave it no solution.

use pleach_core::Result;

use super::Solver;
use crate::domain::Domain;
use crate::engine::Engine;
use crate::variable::IntVar;

/// One call of [`Solver::assign`] or [`Solver::exclude`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The variable.
    pub var: IntVar,
    /// The value.
    pub value: i64,
    /// Whether that was assigned, and not excluded.
    pub is_taken: bool,
}

impl Choice {
    pub(super) fn domain(self) -> Domain {
        let single = Domain::from(self.value);
        if self.is_taken { single } else { single.complement() }
    }
}

impl Solver {
    /// If there is no solution: some of the present choices that have none together, but have one without any
    /// one of them. They are in the order in which they were made, and there are none if the model has no solution.
    pub fn explain(&mut self) -> Result<Option<Vec<Choice>>> {
        if self.solve()?.is_some() {
            return Ok(None);
        }
        let Engine { network, manager, methods, .. } = &self.engine;
        let mut trial = Self::new(network.clone(), manager, *methods)?;
        trial.model.clone_from(&self.model);
        let clash = pleach_base::minimal_subset(self.choices.clone(), |choices| {
            trial.pop();
            for choice in choices {
                trial.choose(choice.var, choice.value, choice.is_taken)?;
            }
            Ok(trial.solve()?.is_none())
        });
        self.engine.stats += trial.stats();
        clash.map(Some)
    }
}
