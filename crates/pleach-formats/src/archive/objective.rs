//! A model's objective, as an archive keeps it: as weights and a note, so that it follows the variables
//! and is saved. The note has `minimize` or `maximize`, a space and the constant.

use pleach_core::{Error, Result, Sense};

use super::{Archive, Weights};
use crate::excerpt;

/// The name of those weights and of that note.
pub const OBJECTIVE: &str = "objective";

/// A constant plus a cost for each value, which is to be least or greatest.
#[derive(Clone, Debug)]
pub struct Objective {
    /// Which of the two.
    pub sense: Sense,
    /// The constant.
    pub constant: f64,
    /// The costs.
    pub costs: Weights,
}

impl Objective {
    /// The objective of an archive, if it has one.
    pub fn of(archive: &Archive) -> Result<Option<Self>> {
        let Some(note) = archive.notes.get(OBJECTIVE) else { return Ok(None) };
        let (word, constant) = note.split_once(' ').unwrap_or((note, "0"));
        let (sense, constant) = match (word, constant.parse::<f64>()) {
            ("minimize", Ok(constant)) if constant.is_finite() => (Sense::Minimize, constant),
            ("maximize", Ok(constant)) if constant.is_finite() => (Sense::Maximize, constant),
            _ => {
                let cause = format!(
                    "the objective {} is not minimize or maximize and a number",
                    excerpt(note)
                );
                return Err(Error::InvalidArgument(cause));
            }
        };
        let costs = archive.weights.get(OBJECTIVE).cloned().unwrap_or_default();
        Ok(Some(Self { sense, constant, costs }))
    }

    /// Makes it the objective of an archive.
    pub fn keep_in(self, archive: &mut Archive) {
        let word = if self.sense == Sense::Maximize { "maximize" } else { "minimize" };
        archive.notes.insert(OBJECTIVE.into(), format!("{word} {}", self.constant));
        archive.weights.insert(OBJECTIVE.into(), self.costs);
    }
}
