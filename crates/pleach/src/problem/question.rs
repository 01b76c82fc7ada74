//! A problem's diagram under its assumptions, over the variables that are asked about.

use std::sync::{Arc, OnceLock};

use pleach_base::{Map, Set};
use pleach_core::{Query, Var};
use pleach_formats::{Archive, Finder, value_named};

use super::error::{ProblemError, Result};
use super::solution::Column;
use super::source::only_root;

/// Which solutions are asked about, and which of their variables.
#[derive(Clone, Debug, Default)]
pub(super) struct Narrowing {
    /// Names of variables, and of their values.
    pub(super) assumptions: Vec<(String, String)>,
    /// Each entry is a name, or several with commas between them.
    pub(super) over: Option<Vec<String>>,
}

impl Narrowing {
    pub(super) fn assumed(&self, finder: &Finder<'_>) -> Result<Vec<(Var, u32)>> {
        let mut assumed = Vec::new();
        for (name, value) in &self.assumptions {
            let label = finder.label(name).map_err(ProblemError::unknown("--assume"))?;
            assumed.push((
                label.var,
                value_named(label, value).map_err(ProblemError::unknown("--assume"))?,
            ));
        }
        Ok(assumed)
    }

    /// The archive under the assumptions, projected on the variables that were named, or else on `shown`.
    pub(super) fn apply(&self, whole: &Archive, shown: Option<Vec<Var>>) -> Result<Question> {
        let mut archive = whole.clone();
        let mut kept = shown;
        let mut assumed = Vec::new();
        if self.over.is_some() || !self.assumptions.is_empty() {
            let finder = whole.finder();
            if let Some(lists) = &self.over {
                let vars = kept.insert(Vec::new());
                for list in lists {
                    vars.extend(finder.variables(list).map_err(ProblemError::unknown("--over"))?);
                }
                // A multiplier stands for variables that are gone, so it is no part of a count of others.
                archive.notes.remove(Archive::MULTIPLIER);
            }
            assumed = self.assumed(&finder)?;
        }
        if !assumed.is_empty() {
            archive = archive.assuming(&assumed)?;
        }
        let mut partners = None;
        if let Some(kept) = kept {
            archive = archive.over(&kept)?;
            let kept = Set::from_iter(kept);
            let before =
                whole.labels().iter().map(|label| label.var).filter(|var| kept.contains(var));
            partners = Some(before.zip(archive.labels().iter().map(|label| label.var)).collect());
        }
        Ok(Question {
            archive,
            partners,
            assumed,
            query: OnceLock::new(),
            columns: OnceLock::new(),
        })
    }
}

pub(super) struct Question {
    pub(super) archive: Archive,
    /// After a projection, the variable for each of the whole diagram's that is left.
    partners: Option<Map<Var, Var>>,
    /// In the whole diagram's variables.
    assumed: Vec<(Var, u32)>,
    query: OnceLock<Query>,
    columns: OnceLock<Arc<[Column]>>,
}

impl Question {
    /// The variable for one of the whole diagram's, unless it was projected away.
    pub(super) fn partner(&self, var: Var) -> Option<Var> {
        self.partners.as_ref().map_or(Some(var), |partners| partners.get(&var).copied())
    }

    pub(super) fn assumed(&self) -> Map<Var, u32> {
        self.assumed.iter().filter_map(|&(var, value)| Some((self.partner(var)?, value))).collect()
    }

    pub(super) fn query(&self) -> Result<&Query> {
        if let Some(query) = self.query.get() {
            return Ok(query);
        }
        let query = only_root(&self.archive)?.query()?;
        Ok(self.query.get_or_init(|| query))
    }

    pub(super) fn columns(&self) -> Arc<[Column]> {
        Arc::clone(self.columns.get_or_init(|| Column::of(self.archive.labels())))
    }
}
