//! What a source is once it has been read, and its diagram.

use pleach_core::{BddKind, Error, Manager, MddKind, Var, ZddKind};
use pleach_formats::{
    AnyDiagram, Archive, Dimacs, DnnfArchive, Multiplier, OBJECTIVE, WeightsUse, names_of_dimacs,
};
use pleach_frontier::Order;
use pleach_logic::dnnf::to_diagram;
use pleach_logic::netlist::Netlist;
use pleach_minizinc::{FlatZinc, declared_names};

use super::circuits;
use super::error::{ProblemError, Result};
use super::puzzle::Puzzle;
use super::subgraphs::GraphFamily;

/// The note that says which family of a graph an archive holds.
pub(super) const FAMILY_NOTE: &str = "family";

/// A variable's label, with its names.
pub(super) const LABEL_BYTES: usize = 200;

pub(super) enum Source {
    Cnf(Dimacs),
    Graph(GraphFamily),
    Puzzle(Puzzle),
    Model(FlatZinc),
    Saved(Archive),
    Dnnf(DnnfArchive),
    Netlist(Netlist),
}

/// A kind of diagram, as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagramKind {
    /// A BDD.
    Bdd,
    /// A ZDD.
    Zdd,
    /// An MDD.
    Mdd,
}

impl DiagramKind {
    pub(super) fn of(diagram: &AnyDiagram) -> Self {
        match diagram {
            AnyDiagram::Bdd(_) => Self::Bdd,
            AnyDiagram::Zdd(_) => Self::Zdd,
            AnyDiagram::Mdd(_) => Self::Mdd,
        }
    }
}

/// Evaluates an expression with `K` as the type of a [`DiagramKind`].
macro_rules! with_kind {
    ($kind:expr, $body:expr) => {
        match $kind {
            DiagramKind::Bdd => {
                type K = BddKind;
                $body
            }
            DiagramKind::Zdd => {
                type K = ZddKind;
                $body
            }
            DiagramKind::Mdd => {
                type K = MddKind;
                $body
            }
        }
    };
}
pub(super) use with_kind;

/// The roots of a file, for a message.
fn describe_roots<T>(roots: &[(String, T)]) -> String {
    let name =
        |(number, root): (usize, &(String, T))| format!("#{number} {}", root.0).trim().to_owned();
    let names: Vec<String> = (1..).zip(roots).take(10).map(name).collect();
    format!("the file has {} roots ({})", roots.len(), names.join(", "))
}

fn only<T>(roots: &[(String, T)]) -> Result<&T> {
    match roots {
        [(_, root)] => Ok(root),
        _ => {
            Err(ProblemError::Misuse(format!("{}: choose one with --root", describe_roots(roots))))
        }
    }
}

/// The one diagram of an archive.
pub(super) fn only_root(archive: &Archive) -> Result<&AnyDiagram> {
    only(archive.roots())
}

/// The root of this name, or of this number after a `#`.
fn root_named<T: Clone>(roots: &[(String, T)], name: &str) -> Result<(String, T)> {
    let place =
        name.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let root = roots.iter().find(|root| root.0 == name).or_else(|| roots.get(place?));
    root.cloned().ok_or_else(|| {
        let cause = format!("there is no root {name:?}: {}", describe_roots(roots));
        ProblemError::UnknownName { option: "--root", cause }
    })
}

/// Fails if something of this size would pass the memory limit.
pub(super) fn check_size(bytes: usize, manager: &Manager) -> Result<()> {
    manager.limits().memory().reserve(bytes)?;
    Ok(())
}

impl Source {
    /// The source with just one of its roots.
    pub(super) fn with_root(self, name: &str) -> Result<Self> {
        Ok(match self {
            Self::Saved(archive) => {
                let root = root_named(archive.roots(), name)?;
                Self::Saved(archive.with_roots([root])?)
            }
            Self::Netlist(own) => {
                Self::Netlist(Netlist { outputs: vec![root_named(&own.outputs, name)?], ..own })
            }
            _ => {
                return Err(ProblemError::misplaced(
                    "--root",
                    "the source is not a file of saved diagrams, or a circuit",
                ));
            }
        })
    }

    pub(super) fn check_one_root(&self) -> Result<()> {
        match self {
            Self::Saved(archive) => only_root(archive).map(drop),
            Self::Netlist(netlist) => only(&netlist.outputs).map(drop),
            _ => Ok(()),
        }
    }

    /// Whether the variables are Boolean, so that there is nothing to encode.
    pub(super) fn is_boolean(&self) -> bool {
        match self {
            Self::Saved(archive) => archive.is_boolean(),
            Self::Graph(own) => own.is_boolean(),
            _ => matches!(self, Self::Cnf(_) | Self::Dnnf(_) | Self::Netlist(_)),
        }
    }

    /// The names, weights and notes of a saved file.
    pub(super) fn saved(&self) -> Option<&Archive> {
        match self {
            Self::Saved(archive) => Some(archive),
            Self::Dnnf(circuit) => Some(circuit.names()),
            _ => None,
        }
    }

    /// Whether the source has weights of literals, which only a weighted count uses.
    pub(super) fn has_literal_weights(&self) -> bool {
        match self {
            Self::Cnf(dimacs) => !dimacs.weights.is_empty(),
            _ => self.saved().is_some_and(|own| own.weights.contains_key(Archive::LITERAL_WEIGHTS)),
        }
    }

    /// Whether a plain count is by the weights of literals, if the source records that.
    pub(super) fn weights_use(&self) -> Option<WeightsUse> {
        match self {
            Self::Cnf(dimacs) => Some(dimacs.weights_use),
            _ => self.saved()?.weights_use(),
        }
    }

    /// What a preprocessor took out of the count.
    pub(super) fn multiplier(&self) -> std::result::Result<Option<Multiplier>, Error> {
        match self {
            Self::Cnf(dimacs) => Ok(dimacs.multiplier.clone()),
            _ => self.saved().map_or(Ok(None), Archive::multiplier),
        }
    }

    pub(super) fn has_objective(&self) -> bool {
        match self {
            Self::Model(model) => model.has_objective(),
            _ => self.saved().is_some_and(|own| own.notes.contains_key(OBJECTIVE)),
        }
    }

    /// The diagram over the source's own variables, under the limits of `limits`. A Boolean source is
    /// built as `kind` if that is given. A saved one stays in its own manager.
    pub(super) fn build(
        &self,
        kind: Option<DiagramKind>,
        order: Order,
        limits: &Manager,
    ) -> Result<Archive> {
        let dd = &limits.sibling();
        Ok(match self {
            Self::Cnf(dimacs) => {
                check_size(dimacs.cnf.variable_count() * LABEL_BYTES, dd)?;
                with_kind!(kind.unwrap_or(DiagramKind::Bdd), {
                    Archive::of_dimacs(dimacs, dimacs.cnf.compile::<K>(dd, order)?, dd)?
                })
            }
            Self::Graph(own) if own.is_boolean() => {
                with_kind!(kind.unwrap_or(DiagramKind::Zdd), own.compile::<K>(dd, order)?)
            }
            Self::Graph(own) => own.compile::<MddKind>(dd, order)?,
            Self::Puzzle(puzzle) => puzzle.compile(dd)?,
            Self::Model(model) => model.compile(dd, order)?,
            Self::Saved(archive) => archive.clone(),
            Self::Netlist(netlist) => circuits::build(netlist, dd, order)?,
            Self::Dnnf(circuit) => {
                let names = circuit.names();
                let vars = dd.add_vars(&vec![2; names.labels().len()])?;
                let mut archive = Archive::with_labels(dd, names.labels().to_vec())?;
                (archive.weights, archive.notes) = (names.weights.clone(), names.notes.clone());
                archive.add_root("", to_diagram(circuit.dnnf(), dd, &vars)?)?;
                archive
            }
        })
    }

    /// The source's names as an archive with no diagram, if it has them before it is compiled. The variables are
    /// declared in the order of the labels.
    pub(super) fn names(&self, limits: &Manager) -> Result<Option<Archive>> {
        let dd = &limits.sibling();
        let booleans = |count: usize| {
            check_size(count * LABEL_BYTES, dd)?;
            Ok::<_, ProblemError>(dd.add_vars(&vec![2; count])?)
        };
        Ok(match self {
            Self::Cnf(dimacs) => {
                Some(names_of_dimacs(dimacs, &booleans(dimacs.cnf.variable_count())?, dd)?)
            }
            Self::Graph(own) => {
                check_size(own.sizes().len() * LABEL_BYTES, dd)?;
                Some(own.names(&dd.add_vars(&own.sizes())?, dd)?)
            }
            Self::Puzzle(puzzle) => Some(puzzle.declare(dd)?),
            Self::Model(model) => declared_names(model, dd)?,
            Self::Saved(_) => None,
            Self::Netlist(netlist) => {
                booleans(netlist.names.len())?;
                Some(circuits::named_variables(netlist, 0, dd)?)
            }
            Self::Dnnf(circuit) => Some(circuit.names().clone()),
        })
    }

    /// The variables of a built archive that a CNF file shows.
    pub(super) fn shown(&self, archive: &Archive) -> Option<Vec<Var>> {
        let Self::Cnf(dimacs) = self else { return None };
        Some(
            dimacs.shown.as_ref()?.iter().map(|&number| archive.labels()[number - 1].var).collect(),
        )
    }
}
