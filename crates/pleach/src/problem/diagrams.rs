//! The diagram of a problem's whole source, and that of its question.

use std::sync::Arc;

use pleach_core::Mdd;
use pleach_formats::{Archive, Input};

use super::error::{ProblemError, Result};
use super::question::{Narrowing, Question};
use super::source::{DiagramKind, Source};
use super::{Engine, Problem, engine};

impl Problem {
    /// A diagram over the source's own variables. A saved one is copied if its manager is to change.
    pub(super) fn build(&self, kind: Option<DiagramKind>) -> Result<Archive> {
        self.start(Engine::Diagram);
        let built = self.source().build(kind, self.order, self.manager());
        if let (Err(error), Source::Model(model)) = (&built, self.source())
            && error.is_limit()
            && let Ok(Some(name)) = pleach_minizinc::too_wide(model, self.manager())
        {
            self.warn(format_args!("{name} has too many values for a diagram: narrow its domain"));
        }
        let archive = built?;
        if matches!(self.source(), Source::Saved(_)) && (self.is_sifted || self.manager.is_some()) {
            let mut file = Vec::new();
            archive.save(&mut file).map_err(ProblemError::of_copy)?;
            return Ok(Archive::load(Input::new("the copy", &file[..]), self.manager())?);
        }
        Ok(archive)
    }

    pub(super) fn whole(&self) -> Result<Arc<Archive>> {
        self.source().check_one_root()?;
        self.whole.get_or(self.manager(), || Ok(self.build(None)?.decoded()?))
    }

    pub(super) fn source_names(&self) -> Result<Option<Arc<Archive>>> {
        let names = self
            .names
            .get_or(self.manager(), || Ok(self.source().names(self.manager())?.map(Arc::new)))?;
        Ok(Option::clone(&names))
    }

    /// The source's names, without compiling it if that can be.
    pub(super) fn own_names(&self) -> Result<Arc<Archive>> {
        self.source_names()?.map_or_else(|| self.whole(), Ok)
    }

    /// Whether a value is assumed that is within a model's bounds, but that its diagram lacks, such as a hole.
    pub(super) fn assumes_pruned_value(&self, whole: &Archive) -> Result<bool> {
        let has_all = |archive: &Archive| self.narrowing.assumed(&archive.finder()).is_ok();
        Ok(matches!(self.source(), Source::Model(_))
            && !self.narrowing.assumptions.is_empty()
            && !has_all(whole)
            && self.source_names()?.is_some_and(|declared| has_all(&declared)))
    }

    pub(super) fn narrow(&self, whole: Arc<Archive>) -> Result<Question> {
        if self.assumes_pruned_value(&whole)? {
            let nothing = (String::new(), Mdd::empty(whole.manager()).into());
            let projection =
                Narrowing { over: self.narrowing.over.clone(), ..Narrowing::default() };
            return projection.apply(Archive::clone(&whole).with_roots([nothing])?.into(), None);
        }
        let shown = self.source().shown(&whole);
        self.narrowing.apply(whole, shown)
    }

    pub(super) fn question_of(&self, whole: Arc<Archive>) -> Result<Question> {
        let question = self.narrow(whole)?;
        if self.is_sifted {
            question.archive.manager().sift()?;
        }
        Ok(question)
    }

    pub(super) fn question(&self) -> Result<Arc<Question>> {
        let question = self.question.get_or(self.manager(), || {
            if engine::may_use_dnnf(self.source(), self.situation())
                && let Some(question) = self.question_of_clauses()?
            {
                return Ok(question);
            }
            self.start(Engine::Diagram);
            self.question_of(self.whole()?)
        })?;
        self.start(if question.circuit.is_some() { Engine::Dnnf } else { Engine::Diagram });
        Ok(question)
    }
}
