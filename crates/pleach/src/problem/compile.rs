//! A problem's diagram, of the kind that is asked for.

use pleach_core::{BddKind, Encoding, MddKind, ZddKind};
use pleach_formats::Archive;

use super::Problem;
use super::error::{ProblemError, Result};
use super::puzzle::Puzzle;
use super::source::{DiagramKind, Source, with_kind};

impl Problem {
    /// The reduced diagram under the assumptions and the projection, as the one root of an archive
    /// that has the names. It is built for the caller alone.
    ///
    /// With no `kind` it is the source's own: a BDD for a CNF or queens, a ZDD for a graph, what was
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
        self.warn_of_multiplier()?;
        let encoding = encoding.or(own_encoding).unwrap_or_default();
        let archive = {
            let whole = self.build(kind)?;
            self.narrowing.apply(&whole, self.source().shown(&whole))?.archive
        };
        let archive = match kind {
            None => archive,
            Some(DiagramKind::Mdd) => archive.decoded()?.converted::<MddKind>()?,
            Some(kind) if self.is_boolean() || archive.encoding() == Some(encoding) => {
                with_kind!(kind, archive.converted::<K>()?)
            }
            Some(kind) => with_kind!(kind, archive.encoded::<K>(encoding)?),
        };
        if self.is_sifted {
            archive.manager().sift()?;
        }
        Ok(archive)
    }
}
