//! Diagrams of what was compiled before.

use pleach_core::Result;
use pleach_formats::DnnfArchive;

use super::offer::{Answer, Case, Engine, Fit, Offer, offer};

pub(super) fn diagram(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Some(archive) = case.source.forms.diagram.as_ref().filter(|_| !case.is_narrowed) else {
        return Ok(None);
    };
    Ok(offer(Engine::Diagram, Fit::Best, "it was saved", move |dd| {
        // The saved one is shared, so it must keep its order and its limits.
        let is_shared = !case.is_ordered && !case.has_other_limits;
        Ok(Answer::Built(if is_shared { archive.clone() } else { archive.copied_to(dd)? }))
    }))
}

pub(super) fn diagram_of_dnnf(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Some(dnnf) = case.source.forms.dnnf.as_ref().filter(|_| !case.is_narrowed) else {
        return Ok(None);
    };
    let reason = "the saved decision-DNNF cannot answer this itself";
    Ok(offer(Engine::Diagram, Fit::Best, reason, move |dd| {
        let saved = DnnfArchive::new(case.source.names.get(dd)?.clone(), dnnf.clone())?;
        saved.to_diagram(dd).map(Answer::Built)
    }))
}
