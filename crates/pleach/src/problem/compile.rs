//! A problem's diagram, of the kind that is asked for, or its decision-DNNF.

use std::sync::Arc;

use pleach_base::{Map, Setting, message};
use pleach_core::{DiagramKind, Encoding, Manager};
use pleach_formats::{Archive, DnnfArchive};
use pleach_frontier::Order;
use pleach_logic::dnnf::from_diagram;

use super::Problem;
use super::compiled::Compiled;
use super::engines::offer::Task;
use super::error::{ProblemError, Result};

/// Sifting is repeated while a pass leaves less than this share of the nodes. Later passes gain ever less.
const WORTH_ANOTHER_PASS: f64 = 0.9;

/// Sifts until that gains little.
fn shrink(manager: &Manager) -> Result<()> {
    manager.collect_garbage();
    loop {
        let before = manager.stats().nodes as f64;
        manager.sift()?;
        if manager.stats().nodes as f64 >= WORTH_ANOTHER_PASS * before {
            return Ok(());
        }
    }
}

impl Problem {
    /// The decision-DNNF under the assumptions and the projection, with the names. The variables must be Boolean.
    pub fn compile_dnnf(&self) -> Result<DnnfArchive> {
        if !self.question()?.names(self.source_names()?).is_boolean() {
            let reason = "the variables are not Boolean";
            return Err(ProblemError::misplaced("a decision-DNNF", reason));
        }
        let compiled = self.answer(Task::Dnnf)?.compiled();
        let dnnf = match &*compiled {
            Compiled::Dnnf(archive) => archive.dnnf().clone(),
            Compiled::Diagram(diagram) => {
                let (archive, snapshot) = (&diagram.archive, diagram.root().snapshot()?);
                let places: Map<_, usize> = archive.variables().iter().zip(0..).collect();
                let places = Vec::from_iter(snapshot.variables().iter().map(|var| places[var]));
                from_diagram(&snapshot, &places, self.manager().limits())?
            }
            Compiled::Swept(_) => unreachable!("the task takes no sweep"),
        };
        let mut names = Arc::clone(compiled.names());
        if names.meaning.has_chances {
            self.settle_chances(Arc::make_mut(&mut names))?;
        }
        Ok(DnnfArchive::new(names, dnnf)?)
    }

    /// The reduced diagram under the assumptions and the projection, as the one root of an archive
    /// that has the names. Its manager has them too, and is the caller's alone. A circuit has a root for each output.
    ///
    /// With no `kind` it is the source's own: a BDD for a CNF, a circuit or queens, a ZDD for a graph's sets, what was
    /// saved, or else an MDD. `encoding` says how a BDD or ZDD holds a variable of many values.
    pub fn compile(
        &self,
        kind: Option<DiagramKind>,
        encoding: Option<Encoding>,
    ) -> Result<Archive> {
        let (kind, forms) = (kind.or(self.source().kind), &self.source().forms);
        if encoding.is_some() && self.is_boolean() {
            let reason = "this source's variables are Boolean";
            return Err(ProblemError::misplaced(Setting::Encoding, reason));
        } else if encoding.is_some() && kind.is_none_or(|kind| kind == DiagramKind::Mdd) {
            let reason = message!("add {} or {}", Setting::Kind.to("bdd"), Setting::Kind.to("zdd"));
            return Err(ProblemError::misplaced(Setting::Encoding, reason));
        } else if forms.netlist.is_none() {
            self.check_one_root()?;
        }
        let encoding =
            encoding.or(forms.diagram.as_ref().and_then(Archive::encoding)).unwrap_or_default();
        let archive = self.archive(Task::Export(kind))?;
        let mut archive = match kind {
            None => archive,
            Some(DiagramKind::Mdd) => archive.decoded()?.converted(DiagramKind::Mdd)?,
            Some(kind) if self.is_boolean() || archive.encoding() == Some(encoding) => {
                archive.converted(kind)?
            }
            Some(kind) => archive.encoded(kind, encoding)?,
        };
        if forms.netlist.is_some() && self.order == Order::Auto {
            shrink(archive.manager())?;
        }
        if self.is_sifted {
            archive.manager().sift()?;
        }
        if archive.names().meaning.has_chances {
            self.settle_chances(archive.names_mut())?;
        }
        archive.name_manager()?;
        Ok(archive)
    }
}
