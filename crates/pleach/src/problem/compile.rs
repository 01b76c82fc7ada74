//! A problem's diagram, of the kind that is asked for, or its circuit.

use pleach_base::Map;
use pleach_core::{BddKind, Encoding, MddKind, ZddKind};
use pleach_formats::{Archive, DnnfArchive};
use pleach_frontier::Order;
use pleach_logic::dnnf::from_diagram;

use super::clauses::formula;
use super::error::{ProblemError, Result};
use super::puzzle::Puzzle;
use super::source::{DiagramKind, Source, only_root, with_kind};
use super::{Engine, Problem, circuits};

impl Problem {
    /// The decision-DNNF under the assumptions and the projection, with the names. The variables must be Boolean.
    pub fn compile_dnnf(&self) -> Result<DnnfArchive> {
        if let Source::Cnf(dimacs) = self.source()
            && !self.situation().needs_diagram
        {
            self.start(Engine::Dnnf);
            let circuit = formula(dimacs, &self.resolved()?)?.dnnf(self.manager())?;
            return Ok(DnnfArchive::new(&self.bare_question()?.archive, circuit)?);
        }
        let refusal = || ProblemError::misplaced("--kind dnnf", "the variables are not Boolean");
        if matches!(self.source(), Source::Puzzle(_)) {
            return Err(refusal());
        }
        let question = self.question()?;
        let archive = &question.archive;
        let circuit = match &question.circuit {
            Some(circuit) => circuit.clone(),
            None if !archive.is_boolean() => return Err(refusal()),
            None => {
                let snapshot = only_root(archive)?.snapshot()?;
                let places: Map<_, usize> =
                    archive.labels().iter().map(|label| label.var).zip(0..).collect();
                let places = Vec::from_iter(snapshot.variables().iter().map(|var| places[var]));
                from_diagram(&snapshot, &places, self.manager().limits())?
            }
        };
        Ok(DnnfArchive::new(archive, circuit)?)
    }

    /// The reduced diagram under the assumptions and the projection, as the one root of an archive
    /// that has the names. It is built for the caller alone. A circuit has a root for each output.
    ///
    /// With no `kind` it is the source's own: a BDD for a CNF, a circuit or queens, a ZDD for a graph's sets, what was
    /// saved, or else an MDD. `encoding` says how a BDD or ZDD holds a variable of many values.
    pub fn compile(
        &self,
        kind: Option<DiagramKind>,
        encoding: Option<Encoding>,
    ) -> Result<Archive> {
        let (own_kind, own_encoding) = match self.source() {
            Source::Puzzle(Puzzle::Queens(_)) => (Some(DiagramKind::Bdd), None),
            Source::Saved(archive) if archive.encoding().is_some() => {
                (archive.roots().first().map(|root| DiagramKind::of(&root.1)), archive.encoding())
            }
            _ => (None, None),
        };
        let kind = kind.or(own_kind);
        if encoding.is_some() && self.is_boolean() {
            return Err(ProblemError::misplaced(
                "--encoding",
                "this source's variables are Boolean",
            ));
        } else if encoding.is_some() && kind.is_none_or(|kind| kind == DiagramKind::Mdd) {
            return Err(ProblemError::misplaced("--encoding", "add --kind bdd or --kind zdd"));
        }
        let encoding = encoding.or(own_encoding).unwrap_or_default();
        let is_netlist = matches!(self.source(), Source::Netlist(_));
        if !is_netlist {
            self.source().check_one_root()?;
        }
        let built = self.build(kind)?;
        let built = if self.narrowing.has_conditions() { built.decoded()? } else { built };
        let archive = self.narrow(built.into())?.archive;
        let archive = match kind {
            None => archive,
            Some(DiagramKind::Mdd) => archive.decoded()?.converted::<MddKind>()?,
            Some(kind) if self.is_boolean() || archive.encoding() == Some(encoding) => {
                with_kind!(kind, archive.converted::<K>()?)
            }
            Some(kind) => with_kind!(kind, archive.encoded::<K>(encoding)?),
        };
        if is_netlist && self.order == Order::Auto {
            circuits::shrink(archive.manager())?;
        }
        if self.is_sifted {
            archive.manager().sift()?;
        }
        Ok(archive)
    }
}
