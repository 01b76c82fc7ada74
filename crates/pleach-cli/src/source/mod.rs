//! What a SOURCE argument names, and how to count and compile it.

mod graph;
mod open;
mod puzzle;

use graph::Subgraphs;
pub(crate) use open::place_of;
use pleach::formats::{AnyDiagram, Archive, Dimacs, Finder, Input, Multiplier};
use pleach::kind::{BddKind, MddKind, ZddKind};
use pleach::minizinc::FlatZinc;
use pleach::{BigUint, Error, Manager, Var, cnf};
use puzzle::Puzzle;

use crate::args::{Encoding, Kind, Order, SourceArgs};
use crate::context::Context;
use crate::failure::Failure;

/// The note that says which family of a graph an archive holds.
pub(crate) const FAMILY_NOTE: &str = "family";

/// A variable's label, with its names.
const LABEL_BYTES: usize = 200;

pub(crate) enum Source {
    Cnf(Box<Dimacs>),
    Graph(Box<Subgraphs>),
    Puzzle(Puzzle),
    Model { model: Box<FlatZinc>, was_flat: bool },
    Saved(Box<Archive>),
}

/// One way to compile a source. What is not given is the source's own.
#[derive(Clone, Copy)]
pub(crate) struct Variant {
    pub(crate) kind: Option<Kind>,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) order: Order,
}

/// Evaluates an expression with `K` as the type of a [`Kind`].
macro_rules! with_kind {
    ($kind:expr, $body:expr) => {
        match $kind {
            Kind::Bdd => {
                type K = BddKind;
                $body
            }
            Kind::Zdd => {
                type K = ZddKind;
                $body
            }
            Kind::Mdd => {
                type K = MddKind;
                $body
            }
        }
    };
}

pub(crate) fn kind_of(diagram: &AnyDiagram) -> Kind {
    match diagram {
        AnyDiagram::Bdd(_) => Kind::Bdd,
        AnyDiagram::Zdd(_) => Kind::Zdd,
        AnyDiagram::Mdd(_) => Kind::Mdd,
    }
}

/// The roots of an archive, for a message.
fn roots(archive: &Archive) -> String {
    let names = (1..)
        .zip(archive.roots())
        .take(10)
        .map(|(number, root)| format!("#{number} {}", root.0).trim().to_owned());
    format!(
        "the file has {} roots ({})",
        archive.roots().len(),
        names.collect::<Vec<_>>().join(", ")
    )
}

/// The one diagram of an archive.
pub(crate) fn only_root(archive: &Archive) -> Result<&AnyDiagram, Failure> {
    match archive.roots() {
        [(_, root)] => Ok(root),
        _ => Err(Failure::Bad(format!("{}: choose one with --root", roots(archive)))),
    }
}

/// The values that `--assume` gives.
pub(crate) fn assumed(args: &SourceArgs, finder: &Finder<'_>) -> Result<Vec<(Var, u32)>, Failure> {
    args.assume
        .iter()
        .map(|text| finder.assignment(text).map_err(|error| Failure::from(error).at("--assume")))
        .collect()
}

/// The archive under `--assume`, projected on the variables of `--over` or else on those that it shows.
pub(crate) fn narrowed(
    mut archive: Archive,
    args: &SourceArgs,
    shown: Option<Vec<Var>>,
) -> Result<Archive, Failure> {
    if !args.is_narrowed() && shown.is_none() {
        return Ok(archive);
    }
    let finder = archive.finder();
    let over = args
        .over
        .iter()
        .map(|list| finder.variables(list).map_err(|error| Failure::from(error).at("--over")));
    let (over, assumed) = (over.collect::<Result<Vec<_>, _>>()?, assumed(args, &finder)?);
    drop(finder);
    if !assumed.is_empty() {
        archive = archive.assuming(&assumed)?;
    }
    if !over.is_empty() {
        // A multiplier stands for variables that are gone, so it is no part of a count of others.
        archive.notes.remove(Archive::MULTIPLIER);
    }
    match (!over.is_empty()).then(|| over.concat()).or(shown) {
        Some(vars) => Ok(archive.over(&vars)?),
        None => Ok(archive),
    }
}

impl Source {
    /// Whether the variables are Boolean, so that there is nothing to encode.
    pub(crate) fn is_boolean(&self) -> bool {
        match self {
            Self::Saved(archive) => archive.is_boolean(),
            _ => matches!(self, Self::Cnf(_) | Self::Graph(_)),
        }
    }

    /// Whether the automatic order is another than the source's own.
    pub(crate) fn is_reordered(&self) -> bool {
        matches!(self, Self::Cnf(_) | Self::Graph(_) | Self::Model { .. })
    }

    /// Whether the source has weights of literals, which only `count --weighted` uses.
    pub(crate) fn has_literal_weights(&self) -> bool {
        match self {
            Self::Cnf(dimacs) => !dimacs.weights.is_empty(),
            Self::Saved(archive) => archive.weights.contains_key(Archive::LITERAL_WEIGHTS),
            _ => false,
        }
    }

    /// What a preprocessor took out of the count.
    pub(crate) fn multiplier(&self) -> Result<Option<Multiplier>, Error> {
        match self {
            Self::Cnf(dimacs) => Ok(dimacs.multiplier.clone()),
            Self::Saved(archive) => archive.multiplier(),
            _ => Ok(None),
        }
    }

    pub(crate) fn has_objective(&self) -> bool {
        match self {
            Self::Model { model, .. } => model.has_objective(),
            Self::Saved(archive) => archive.notes.contains_key(FlatZinc::OBJECTIVE),
            _ => false,
        }
    }

    /// The count, if there is a way to it that builds no diagram.
    pub(crate) fn count(&self, dd: &Manager) -> Result<Option<BigUint>, Error> {
        match self {
            Self::Cnf(dimacs) if dimacs.shown.is_none() => cnf::count(dd, &dimacs.cnf).map(Some),
            Self::Graph(own) => {
                own.network.graph.count(dd, &own.family, pleach::Order::Auto).map(Some)
            }
            Self::Puzzle(puzzle) => puzzle.count(dd).map(Some),
            Self::Model { model, .. } => model.count(dd).map(Some),
            _ => Ok(None),
        }
    }

    /// The diagram over the source's own variables, in `dd`, which must be new. A Boolean source is
    /// built as `kind` if that is given.
    pub(crate) fn build(
        &self,
        kind: Option<Kind>,
        order: Order,
        dd: &Manager,
        context: &Context,
    ) -> Result<Archive, Failure> {
        let order = if order == Order::Input { pleach::Order::Input } else { pleach::Order::Auto };
        Ok(match self {
            Self::Cnf(dimacs) => {
                context.check_size(dimacs.cnf.variable_count() * LABEL_BYTES)?;
                with_kind!(
                    kind.unwrap_or(Kind::Bdd),
                    Archive::of_dimacs(dimacs, dimacs.cnf.compile::<K>(dd, order)?, dd)?
                )
            }
            Self::Graph(own) => {
                let (network, family) = (&own.network, &own.family);
                let mut archive = with_kind!(
                    kind.unwrap_or(Kind::Zdd),
                    Archive::of_network(
                        network,
                        network.graph.compile::<K>(dd, family, order)?,
                        dd
                    )?
                );
                archive.notes.insert(FAMILY_NOTE.into(), own.name.clone());
                archive
            }
            Self::Puzzle(puzzle) => puzzle.compile(dd)?,
            Self::Model { model, .. } => model.compile(dd, order)?,
            Self::Saved(archive) => (**archive).clone(),
        })
    }

    /// The variables of a built archive that a CNF file shows.
    pub(crate) fn shown(&self, archive: &Archive) -> Option<Vec<Var>> {
        let Self::Cnf(dimacs) = self else { return None };
        Some(
            dimacs.shown.as_ref()?.iter().map(|&number| archive.labels()[number - 1].var).collect(),
        )
    }

    /// A saved source again, under the limits of `dd`. Others are compiled anew in any case.
    pub(crate) fn again(&self, dd: &Manager) -> Result<Option<Self>, Failure> {
        let (Self::Saved(archive), mut file) = (self, Vec::new()) else { return Ok(None) };
        archive.save(&mut file)?;
        Ok(Some(Self::Saved(Archive::load(Input::new("the copy", &file[..]), dd)?.into())))
    }

    /// The archive as `compile` makes it.
    pub(crate) fn compile(
        &self,
        variant: Variant,
        args: &SourceArgs,
        dd: &Manager,
        context: &Context,
    ) -> Result<Archive, Failure> {
        let (own_kind, own_encoding) = match self {
            Self::Puzzle(Puzzle::Queens(_)) => (Some(Kind::Bdd), None),
            Self::Saved(archive) if archive.encoding().is_some() => {
                (archive.roots().first().map(|root| kind_of(&root.1)), archive.encoding())
            }
            _ => (None, None),
        };
        let kind = variant.kind.or(own_kind);
        if variant.encoding.is_some()
            && (self.is_boolean() || kind.is_none_or(|kind| kind == Kind::Mdd))
        {
            let reason = if self.is_boolean() {
                "this source's variables are Boolean"
            } else {
                "add --kind bdd or --kind zdd"
            };
            return Err(Failure::Bad(format!("--encoding has no meaning here: {reason}")));
        }
        let archive = self.build(kind, variant.order, dd, context)?;
        let (shown, encoding) = (
            self.shown(&archive),
            variant.encoding.map(Into::into).or(own_encoding).unwrap_or_default(),
        );
        let archive = narrowed(archive, args, shown)?;
        let archive = match kind {
            None => archive,
            Some(Kind::Mdd) => archive.decoded()?.converted::<MddKind>()?,
            Some(kind) if self.is_boolean() || archive.encoding() == Some(encoding) => {
                with_kind!(kind, archive.converted::<K>()?)
            }
            Some(kind) => with_kind!(kind, archive.encoded::<K>(encoding)?),
        };
        if variant.order == Order::Sift {
            archive.manager().sift()?;
        }
        Ok(archive)
    }
}
