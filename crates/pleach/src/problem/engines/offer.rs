//! What an engine is asked, and what it offers.

use std::sync::Arc;

use pleach_core::{BigUint, DiagramKind, Manager, Result, Sense, WideFloat};
use pleach_formats::Archive;
use pleach_frontier::Order;
use pleach_logic::netlist::Influence;
use pleach_logic::{Estimate, Guarantee, Weight, Weights};
use pleach_solver::{Assignment, Ranking};

use super::first::{Rest, Sparse, Wanted};
use crate::problem::compiled::{Compiled, Table};
use crate::problem::question::Question;
use crate::problem::source::{Rooted, Shape, Source, Work};
use crate::problem::units::Units;

/// The share of a general engine beside one that was made for the form, where either may win by far.
pub(crate) const RIVAL: f64 = 1.0 / 2.0;

/// The same where it seldom wins. It then costs the other less than a benchmark's noise.
const LONG_SHOT: f64 = 1.0 / 32.0;

/// The share of a search for one solution. It mostly ends long before a diagram would.
pub(super) const SEARCH: f64 = 4.0;

/// The steps that a builder gets before its rivals start: about 50 ms. So a small source always gets its diagram, and with that
/// its solutions in one order.
pub(crate) const HEAD_START: u64 = 10_000_000;

/// A sparse graph of up to so many edges gets its diagram within that head start.
pub(super) const FEW_EDGES: usize = 100;

/// What answered a question. It prints as `--stats` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A decision diagram, which is kept for later questions.
    Diagram,
    /// A sweep that adds up counts and keeps no nodes.
    FrontierCount,
    /// A search that counts independent parts apart and equal ones once. For a CNF, it takes turns
    /// with the builders of diagrams.
    ComponentSearch,
    /// Propagation and backtracking.
    Search,
    /// A decision-DNNF, which is kept for later questions.
    Dnnf,
    /// The states and edges of a model's dynamic program, which are kept for later questions.
    Sweep,
    /// A dynamic program along a tree decomposition.
    TreeDecomposition,
    /// The determinant that counts spanning trees.
    Determinant,
    /// The closure of a system's first state under its events.
    Saturation,
    /// A BDD for each independent part of a fault tree or a circuit, which is kept for later questions.
    Modules,
    /// Random XORs, and a listing of the few solutions that they leave.
    Hashing,
}

impl std::fmt::Display for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Diagram => "diagram",
            Self::FrontierCount => "frontier count",
            Self::ComponentSearch => "component search",
            Self::Search => "search",
            Self::Dnnf => "decision-DNNF",
            Self::Sweep => "sweep",
            Self::TreeDecomposition => "tree decomposition",
            Self::Determinant => "determinant",
            Self::Saturation => "saturation",
            Self::Modules => "modules",
            Self::Hashing => "hashing",
        })
    }
}

/// What is wanted of the solutions. A compiled form serves for any of it.
#[derive(Clone, Copy)]
pub(crate) enum Task<'a> {
    Count,
    /// The sum of the products of their values' weights.
    Weigh(Table<'a, WideFloat>),
    /// The same by the weights of a CNF, with more digits or with all.
    WeighLiterals {
        weights: &'a Weights,
        /// Whether its question has had a sum already, as a rounded count may take three.
        is_sequel: bool,
    },
    /// The same where the weights are chances, and how it depends on each Boolean.
    Influence(Table<'a, WideFloat>),
    /// How many have each number of units.
    CountByCost(&'a Units),
    /// Any one.
    Satisfy,
    /// One, by the search that the source asks for, and the best if it has an objective.
    Solve,
    /// A few, or the best few.
    First(Wanted<'a>),
    /// Uniform samples without end, from this seed.
    Sample(u64),
    /// From the best on, by the source's objective.
    Rank(Sense),
    /// A diagram or a decision-DNNF.
    Compile,
    /// A decision-DNNF, or else a diagram to make it of.
    Dnnf,
    /// A diagram.
    Diagram,
    /// A diagram for the caller alone, best of this kind. It may have several roots.
    Export(Option<DiagramKind>),
}

impl Task<'_> {
    /// Whether its searches are only a shortcut that may be of no use, so that the builders go on as if there were none.
    pub(crate) fn is_for_solutions(self) -> bool {
        matches!(self, Self::First(_) | Self::Sample(_))
    }
}

pub(crate) enum Answer {
    Count(BigUint),
    Estimate(Estimate),
    Weight(WideFloat),
    LiteralWeight(Weight),
    Influences(WideFloat, Vec<Influence>),
    Counts(Vec<BigUint>),
    /// Over all labels of the source.
    Found(Option<Assignment>),
    /// Over the labels that are kept: as many as were wanted unless there are fewer, and perhaps all the others.
    First(Vec<Sparse>, Option<Rest>),
    Samples(Rest),
    Ranking(Box<Ranking>),
    /// Over all labels of the source. It has the solutions that are asked about, and may have others.
    Built(Archive),
    /// It has just those solutions, over just the labels that are kept.
    Compiled(Arc<Compiled>),
}

impl Answer {
    pub(super) fn of(compiled: impl Into<Compiled>) -> Self {
        Self::Compiled(Arc::new(compiled.into()))
    }

    pub(crate) fn found(values: Option<Vec<i64>>) -> Self {
        Self::Found(values.map(|values| Assignment { values, objective: None }))
    }

    /// What a task gets that has no answer of its own kind.
    pub(crate) fn compiled(self) -> Arc<Compiled> {
        let Self::Compiled(compiled) = self else {
            unreachable!("an engine answers its task, or compiles")
        };
        compiled
    }
}

/// How well an engine suits a case.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    /// It runs, and no engine of a later stage of the plan does.
    Best,
    /// It takes turns with the others, and has this share where the best has 1.
    Rival(f64),
    /// It could do the task, but another is known to be faster.
    Possible,
}

pub(crate) struct Offer<'a> {
    pub(crate) engine: Engine,
    pub(crate) reason: &'static str,
    pub(crate) fit: Fit,
    pub(crate) work: Work<'a, Answer>,
}

pub(crate) fn offer<'a>(
    engine: Engine,
    fit: Fit,
    reason: &'static str,
    work: impl FnOnce(&Manager) -> Result<Answer> + Send + 'a,
) -> Option<Offer<'a>> {
    Some(Offer { engine, reason, fit, work: Box::new(work) })
}

/// All that an engine's offer depends on.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) source: &'a Source,
    pub(crate) question: &'a Question,
    pub(crate) task: Task<'a>,
    /// What an estimate must guarantee, if one will do for a count.
    pub(crate) guarantee: Option<Guarantee>,
    pub(crate) order: Order,
    /// Whether the user has a say in the order, and so wants a diagram.
    pub(crate) is_ordered: bool,
    /// Whether the whole source has offers too. A builder then offers only if it gains from the question.
    pub(crate) is_narrowed: bool,
    pub(crate) limits: &'a Manager,
    /// Whether those are not the limits that the source was read under.
    pub(crate) has_other_limits: bool,
}

impl Case<'_> {
    pub(crate) fn takes_dnnf(self) -> bool {
        let needs_diagram =
            matches!(self.task, Task::CountByCost(_) | Task::Diagram | Task::Export(_));
        !needs_diagram && !self.is_ordered && self.question.bounds.is_empty()
    }

    /// Whether the answer depends on the costs of the source's objective, which only a diagram carries.
    pub(crate) fn needs_objective(self) -> bool {
        self.source.sense.is_some() && matches!(self.task, Task::Solve | Task::Rank(_))
    }

    pub(crate) fn takes_sweep(self) -> bool {
        self.takes_dnnf() && !self.needs_objective() && !matches!(self.task, Task::Dnnf)
    }

    /// Whether a compiled form can answer it.
    pub(crate) fn takes(self, compiled: &Compiled) -> bool {
        match compiled {
            Compiled::Diagram(_) => true,
            // What a graph's tree decomposition records has sums that are no decisions, so it is not for a file.
            Compiled::Dnnf(_)
                if matches!(self.task, Task::Dnnf) && self.source.forms.graph.is_some() =>
            {
                false
            }
            Compiled::Dnnf(_) => self.takes_dnnf(),
            Compiled::Swept(_) => self.takes_sweep(),
        }
    }

    /// One solution is found long before a diagram of any size, but a small source gives the first that it would list. The diagram
    /// of twelve queens, or of a 5×5 board, takes about a builder's head start.
    pub(crate) fn wants_first_in_order(self) -> bool {
        let forms = &self.source.forms;
        let most = match &forms.spec {
            Some(spec) if spec.search(&[], 1).is_some() => 25,
            Some(spec) if spec.is_tailored() && forms.graph.is_some() => FEW_EDGES,
            _ => 12,
        };
        matches!(self.task, Task::Solve) && self.source.variables <= most
    }

    /// What a builder is to make. Only an export may ask for a kind.
    pub(super) fn shape(self) -> Shape {
        let kind = if let Task::Export(kind) = self.task { kind } else { None };
        Shape { kind: kind.filter(|_| self.source.is_boolean), order: self.order }
    }

    pub(super) fn built(self, (root, vars): Rooted) -> Result<Answer> {
        let names = Arc::clone(self.source.names.get(self.limits)?);
        let archive = Archive::named(root.manager(), &vars, names)?;
        Ok(Answer::Built(archive.with_roots([(String::new(), root)])?))
    }

    /// Whether the clauses or the model are the source's only form.
    pub(crate) fn has_one_form(self) -> bool {
        self.source.forms.spec.is_none() && self.source.forms.netlist.is_none()
    }

    /// That of an engine for clauses or a model, which may stand beside a spec or gates.
    pub(super) fn general_fit(self) -> Fit {
        let Question { assumed, conditions, kept, .. } = self.question;
        let spec = self.source.forms.spec.as_deref();
        let is_tailored = spec.is_some_and(|spec| spec.is_tailored());
        let is_counted = conditions.is_empty()
            && kept.is_none()
            && spec.is_some_and(|spec| spec.count(assumed).is_some());
        match self.task {
            _ if self.has_one_form() => Fit::Best,
            Task::Satisfy | Task::Solve => Fit::Rival(SEARCH),
            Task::Count if is_tailored && is_counted => Fit::Possible,
            Task::Count if is_tailored => Fit::Best,
            Task::Count if is_counted => Fit::Rival(LONG_SHOT),
            Task::Count | Task::Weigh(_) | Task::WeighLiterals { .. } => Fit::Rival(RIVAL),
            Task::Export(_) => Fit::Possible,
            _ if spec.is_none() || (is_tailored && self.is_narrowed) => Fit::Rival(RIVAL),
            _ if is_tailored => Fit::Possible,
            _ => Fit::Rival(LONG_SHOT),
        }
    }
}
