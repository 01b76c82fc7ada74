//! A source once it has been read: its names, and the forms that it lowers itself to.

use std::sync::{Arc, OnceLock};

use pleach_core::{AnyDiagram, BigUint, DiagramKind, Manager, Result, Sense, Snapshot, Var};
use pleach_formats::{Archive, Network, Rule, Task};
use pleach_frontier::Order;
use pleach_frontier::graph::{AnyFamily, Bags, VertexFamily};
use pleach_logic::netlist::{ModuleDiagrams, Netlist};
use pleach_logic::{Cnf, Dnnf};
use pleach_names::{Label, LiteralWeights, Meaning, Names};
use pleach_solver::NamedModel;

use super::Problem;
use super::engines::first::{Sparse, Wanted};
use super::kept::once;
use super::system::SystemForm;
use super::units::Units;

/// The place of a label, and the number of one of its values.
pub(super) type Literal = (usize, i64);

/// A diagram, and its variable for each label.
pub(super) type Rooted = (AnyDiagram, Vec<Var>);

/// Work that has yet to start. It gets a new manager.
pub(super) type Work<'a, T> = Box<dyn FnOnce(&Manager) -> Result<T> + Send + 'a>;

/// Gives the assignments that are wanted, over the variables that a manager has for the labels.
pub(super) type Filter<'a> = Box<dyn Fn(&Manager, &[Var]) -> Result<Snapshot> + Send + 'a>;

/// The work of a quicker way than to build the whole diagram, if a spec has one for these arguments.
pub(super) type Shortcut<'a, T> = Option<Work<'a, T>>;

/// What is asked of a diagram that a spec builds.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// It is given only if the variables are Boolean.
    pub(super) kind: Option<DiagramKind>,
    pub(super) order: Order,
}

type Maker<T> = Box<dyn Fn(&Manager) -> Result<T> + Send + Sync>;

/// What is made only if a question needs it.
pub(super) enum Lazy<T> {
    Ready(T),
    Later(OnceLock<T>, Maker<T>),
}

impl<T> Lazy<T> {
    pub(super) fn new(make: impl Fn(&Manager) -> Result<T> + Send + Sync + 'static) -> Self {
        Self::Later(OnceLock::new(), Box::new(make))
    }

    pub(super) fn get(&self, limits: &Manager) -> Result<&T> {
        match self {
            Self::Ready(value) => Ok(value),
            Self::Later(cell, make) => once(cell, || make(limits)),
        }
    }
}

/// A spec for the frontier method, with its type erased.
pub(super) trait Walk: Send + Sync {
    /// All solutions.
    fn build(&self, shape: Shape, dd: &Manager) -> Result<Rooted>;

    /// A diagram that is cheaper than the whole, and has at least the solutions with these values.
    fn build_assuming<'a>(&'a self, _: Shape, _: &'a [Literal]) -> Shortcut<'a, Rooted> {
        None
    }

    /// The solutions that pass a filter, by one walk of both.
    fn build_filtered<'a>(&'a self, _: Shape, _: Filter<'a>) -> Shortcut<'a, Rooted> {
        None
    }

    /// The number of solutions with these values.
    fn count<'a>(&'a self, _: &'a [Literal]) -> Shortcut<'a, BigUint> {
        None
    }

    /// The number of solutions that pass a filter.
    fn count_filtered<'a>(&'a self, _: Filter<'a>) -> Shortcut<'a, BigUint> {
        None
    }

    /// How many solutions have each number of units, up to the most.
    fn count_by_cost(&self, _: &Units) -> Shortcut<'_, Vec<BigUint>> {
        None
    }

    /// So many solutions with these values, or all if there are fewer.
    fn search<'a>(&'a self, _: &'a [Literal], _: usize) -> Shortcut<'a, Vec<Sparse>> {
        None
    }

    /// The solutions that are wanted among those that pass a filter, by a search of both.
    fn walk<'a>(&'a self, _: Filter<'a>, _: Wanted<'a>) -> Shortcut<'a, Vec<Sparse>> {
        None
    }

    /// The places of the labels, with the best to split on first.
    fn pivots(&self) -> Shortcut<'_, Vec<usize>> {
        None
    }

    /// Whether its states were made for just this problem, so that no general engine counts it as fast.
    fn is_tailored(&self) -> bool {
        true
    }
}

/// A family on a graph, for the engines that go by the graph's shape.
pub(super) struct GraphFamily {
    pub(super) network: Arc<Network>,
    pub(super) family: AnyFamily,
    /// Its tree decomposition, if it has one that pays, once that has been sought.
    pub(super) bags: OnceLock<Option<Bags>>,
}

impl GraphFamily {
    /// The number that the labels have for a value of the family's variables. Colours count from 1.
    pub(super) fn number(&self, value: u32) -> i64 {
        let is_colour = matches!(self.family, AnyFamily::Vertices(VertexFamily::Colourings(_)));
        i64::from(value) + i64::from(is_colour)
    }
}

/// A netlist's one output, for the engines that split it into modules.
#[derive(Default)]
pub(super) struct ModuleForm {
    /// Whether the gates were written as a tree of subsystems, so that those engines suit better than any other.
    pub(super) is_first_choice: bool,
    pub(super) diagrams: OnceLock<ModuleDiagrams>,
}

/// What a feature model says, in its own terms.
pub(super) struct Rules {
    pub(super) listed: Vec<Rule>,
    /// For each rule, the number of clauses up to its last. The source's clauses after those define helpers.
    pub(super) ends: Vec<usize>,
    /// The place of each feature that its parent does not require by the tree alone, and that of the parent.
    pub(super) optional: Vec<[usize; 2]>,
}

/// The same solutions in each form that the source can take. It has at least one.
#[derive(Default)]
pub(super) struct Forms {
    /// It may have several roots, and be encoded.
    pub(super) diagram: Option<Archive>,
    pub(super) dnnf: Option<Dnnf>,
    /// It may have several outputs.
    pub(super) netlist: Option<Arc<Netlist>>,
    pub(super) modules: Option<ModuleForm>,
    /// The solutions are the minimal ones of this problem.
    pub(super) minimal_of: Option<Problem>,
    pub(super) spec: Option<Box<dyn Walk>>,
    /// It has a spec too.
    pub(super) graph: Option<GraphFamily>,
    /// Its first variables are those of the labels, and they define any others.
    pub(super) clauses: Option<Lazy<Cnf>>,
    pub(super) model: Option<Lazy<NamedModel>>,
    pub(super) system: Option<Arc<SystemForm>>,
}

pub(super) struct Source {
    pub(super) forms: Forms,
    /// A count needs none, and for a large source they would take more memory than the rest.
    pub(super) names: Lazy<Arc<Names>>,
    /// The number of labels.
    pub(super) variables: usize,
    /// Whether all are Boolean by the source's nature.
    pub(super) is_boolean: bool,
    /// Those of the names.
    pub(super) literal_weights: LiteralWeights,
    /// That of its objective, if it has one.
    pub(super) sense: Option<Sense>,
    /// The places that it is projected on unless a question names others. They ascend.
    pub(super) shown: Option<Vec<usize>>,
    /// The kind that it is compiled to by default, if that is not the builder's own.
    pub(super) kind: Option<DiagramKind>,
    /// Whether the automatic order can be another than its own.
    pub(super) has_automatic_order: bool,
    /// If the clauses are the user's own, what the model counting competition asks of them.
    pub(super) task: Option<Task>,
    pub(super) rules: Option<Rules>,
    /// That of the names.
    pub(super) meaning: Meaning,
}

impl Source {
    pub(super) fn new(names: Arc<Names>, forms: Forms) -> Self {
        Self {
            is_boolean: names.is_boolean(),
            meaning: names.meaning,
            literal_weights: names.literal_weights.clone(),
            sense: names.objective.as_ref().map(|objective| objective.sense),
            ..Self::with_names(names.shown().len(), Lazy::Ready(names), forms)
        }
    }

    /// A source of so many Booleans, whose names are made when they are needed.
    pub(super) fn unnamed(
        variables: usize,
        names: impl Fn() -> Names + Send + Sync + 'static,
        forms: Forms,
    ) -> Self {
        let names = Lazy::new(move |limits| {
            limits.limits().memory().reserve(variables * Label::BYTES)?;
            Ok(names().into())
        });
        Self::with_names(variables, names, forms)
    }

    pub(super) fn with_names(variables: usize, names: Lazy<Arc<Names>>, forms: Forms) -> Self {
        let has_automatic_order = forms.diagram.is_none() && forms.dnnf.is_none();
        let (literal_weights, sense, shown, kind, task, rules, meaning) = Default::default();
        Self {
            forms,
            names,
            variables,
            is_boolean: true,
            literal_weights,
            sense,
            shown,
            kind,
            has_automatic_order,
            task,
            rules,
            meaning,
        }
    }

    /// Whether its clauses are what the user wrote, or stand for that rule by rule.
    pub(super) fn has_own_clauses(&self) -> bool {
        self.task.is_some() || self.rules.is_some()
    }

    /// The names of its diagrams or outputs, if it is of a form that can have several.
    pub(super) fn root_names(&self) -> Option<Vec<&str>> {
        let saved = self.forms.diagram.as_ref().map(|archive| names_of_roots(archive.roots()));
        saved.or_else(|| Some(names_of_roots(&self.forms.netlist.as_ref()?.outputs)))
    }
}

pub(super) fn names_of_roots<T>(roots: &[(String, T)]) -> Vec<&str> {
    roots.iter().map(|(name, _)| name.as_str()).collect()
}

/// The roots of a file, for a message.
pub(super) fn describe_roots(names: &[&str]) -> String {
    let first = (1..).zip(names).take(10);
    let numbered = first.map(|(number, name)| format!("#{number} {name}").trim().to_owned());
    format!("the file has {} roots ({})", names.len(), Vec::from_iter(numbered).join(", "))
}
