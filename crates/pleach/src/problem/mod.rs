//! Any source, and every question about it in its own names.

mod circuits;
mod clauses;
mod compile;
mod conditions;
mod costs;
mod counts;
mod diagrams;
mod engine;
mod equivalence;
mod error;
mod explain;
mod kept;
mod open;
mod puzzle;
mod question;
mod solution;
mod source;
mod split;
mod subgraphs;
mod units;
mod verbs;
mod warnings;
mod weights;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use circuits::Reachable;
use counts::Ledger;
pub use engine::Engine;
use engine::Situation;
pub use equivalence::{Difference, Matching};
pub use error::ProblemError;
use error::Result;
pub use explain::{Clause, Explanation};
use kept::Kept;
pub use open::ProblemBuilder;
use pleach_base::lock;
use pleach_core::{BigUint, Manager};
use pleach_formats::{Archive, Format, Task};
use pleach_frontier::Order;
use pleach_logic::Dnnf;
use question::{Narrowing, Question};
pub use solution::{Marginals, Solution, Solutions, Value};
pub use source::DiagramKind;
use source::Source;
pub use subgraphs::{FamilyName, Subgraphs};
use weights::{Placed, Weighting};

/// What all problems from one opening share.
struct Opened {
    source: Source,
    format: Option<Format>,
    options: ProblemBuilder,
    last_engine: Arc<Mutex<Option<Engine>>>,
}

/// A CNF, a graph's family, a MiniZinc model, a circuit, a puzzle or a saved diagram, which answers every question
/// in its own names.
///
/// It picks an [`Engine`] for each question. What it compiles is kept, and shared with its clones and
/// with the problems that [`assuming`](Self::assuming), [`over`](Self::over) and
/// [`weighted`](Self::weighted) make of it, so a thousand questions cost one compilation. Names are
/// looked up when a question is asked.
///
/// ```
/// use pleach::Problem;
/// use pleach::problem::Value;
///
/// let queens = Problem::open("queens:8")?;
/// assert_eq!(queens.count()?, 92u8.into());
/// let in_corner = queens.assuming("q[1]", 1);
/// assert_eq!(in_corner.count()?, 4u8.into());
/// assert_eq!(in_corner.solve()?.unwrap().get("q[2]"), Some(Value::Int(5)));
/// # Ok::<(), pleach::ProblemError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Problem {
    opened: Arc<Opened>,
    /// It lends other limits than those that the source was read under.
    manager: Option<Manager>,
    order: Order,
    is_sifted: bool,
    narrowing: Narrowing,
    weighting: Option<Weighting>,
    /// Whether a bound has taken the weights for costs, so that they are no chances.
    weighs_costs: bool,
    /// What a true Boolean costs that the weights leave out.
    missing_cost: Option<f64>,
    /// The source's names, if it has them before it is compiled.
    names: Kept<Option<Arc<Archive>>>,
    whole: Kept<Archive>,
    /// That of a whole CNF, over the variables that it shows.
    circuit: Kept<Dnnf>,
    ledger: Arc<Mutex<Ledger>>,
    question: Kept<Question>,
    count: Kept<BigUint>,
    weights: Kept<Placed>,
}

impl std::fmt::Debug for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Problem")
            .field("source", &self.opened.options.source)
            .field("assuming", &self.narrowing.assumptions)
            .field("over", &self.narrowing.over)
            .finish_non_exhaustive()
    }
}

impl Problem {
    /// Opens any source of the command line: a file, `-` for standard input, or the like of `queens:8`.
    pub fn open(source: impl AsRef<Path>) -> Result<Self> {
        Self::builder(source).open()
    }

    /// Like [`open`](Self::open), for a source that needs options or limits.
    pub fn builder(source: impl AsRef<Path>) -> ProblemBuilder {
        ProblemBuilder::new(source.as_ref())
    }

    fn new(source: Source, format: Option<Format>, options: ProblemBuilder) -> Self {
        Self {
            opened: Arc::new(Opened { source, format, options, last_engine: Arc::default() }),
            manager: None,
            order: Order::Auto,
            is_sifted: false,
            narrowing: Narrowing::default(),
            weighting: None,
            weighs_costs: false,
            missing_cost: None,
            names: Kept::default(),
            whole: Kept::default(),
            circuit: Kept::default(),
            ledger: Arc::default(),
            question: Kept::default(),
            count: Kept::default(),
            weights: Kept::default(),
        }
    }

    /// A copy that keeps only what was made of the whole source, and the weights.
    fn asked_anew(&self) -> Self {
        Self { question: Kept::default(), count: Kept::default(), ..self.clone() }
    }

    /// A copy that keeps nothing.
    fn built_anew(&self) -> Self {
        let (names, whole, circuit, ledger, weights) = Default::default();
        Self { names, whole, circuit, ledger, weights, ..self.asked_anew() }
    }

    /// The same questions about another source.
    fn with_source(&self, source: Source) -> Self {
        let Opened { format, options, last_engine, .. } = &*self.opened;
        let opened = Opened {
            source,
            format: *format,
            options: options.clone(),
            last_engine: last_engine.clone(),
        };
        Self { opened: opened.into(), ..self.built_anew() }
    }

    /// The problem with only the solutions in which a variable has a value, such as `("motor", true)`,
    /// `("q[1]", 4)` or `("shift[Ann,1]", "Night")`.
    pub fn assuming(&self, name: impl Into<String>, value: impl ToString) -> Self {
        let mut problem = self.asked_anew();
        problem.narrowing.assumptions.push((name.into(), value.to_string()));
        problem
    }

    /// The problem projected on these variables, in place of any before. An entry may have several
    /// names with commas between them. Assumptions can still name the other variables.
    pub fn over(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut problem = self.asked_anew();
        problem.narrowing.over = Some(names.into_iter().map(Into::into).collect());
        problem
    }

    /// The problem with costs for [`best`](Self::best), or chances for [`probability`](Self::probability).
    /// Each is for a Boolean's name, or for `NAME=VALUE`.
    pub fn weighted(&self, numbers: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Self {
        let entries = numbers.into_iter().map(|(name, number)| (name.into(), number)).collect();
        self.weighed(Weighting::Listed(entries))
    }

    fn weighed(&self, weighting: Weighting) -> Self {
        Self {
            weighting: Some(weighting),
            weighs_costs: false,
            weights: Kept::default(),
            ..self.clone()
        }
    }

    /// Like [`weighted`](Self::weighted), by an attribute of the edges or vertices, or else a file of such rows.
    pub fn weighted_by(&self, attribute_or_file: impl Into<PathBuf>) -> Self {
        self.weighed(Weighting::Named(attribute_or_file.into()))
    }

    /// The problem in which a true Boolean that its weights leave out has this cost. Without it that is 0, but for an edge
    /// or a vertex it is an error.
    pub fn with_missing_cost(&self, cost: f64) -> Self {
        Self { missing_cost: Some(cost), ..self.clone() }
    }

    /// The problem with its variables in this order. It is compiled anew.
    pub fn ordered(&self, order: Order) -> Self {
        Self { order, ..self.built_anew() }
    }

    /// The problem with its diagram sifted once it is built. It is compiled anew.
    pub fn sifted(&self) -> Self {
        Self { is_sifted: true, ..self.built_anew() }
    }

    /// The problem under the limits of another manager. It is compiled anew, but not read again. To bound
    /// the time of one question only, use [`Budget::scope`](crate::Budget::scope).
    pub fn with_limits_of(&self, manager: &Manager) -> Self {
        Self { manager: Some(manager.clone()), ..self.built_anew() }
    }

    /// The format of the source, if it is a file.
    pub fn format(&self) -> Option<Format> {
        self.opened.format
    }

    /// What the model counting competition asks of the source, if it is a CNF.
    #[doc(hidden)]
    pub fn task(&self) -> Option<Task> {
        if let Source::Cnf(dimacs) = self.source() { Some(dimacs.task) } else { None }
    }

    /// Whether the source is a saved decision-DNNF.
    #[doc(hidden)]
    pub fn is_dnnf(&self) -> bool {
        matches!(self.source(), Source::Dnnf(_))
    }

    /// Whether all variables are Boolean by the source's nature, so that there is nothing to encode.
    #[doc(hidden)]
    pub fn is_boolean(&self) -> bool {
        self.source().is_boolean()
    }

    /// Whether the automatic order can be another than the source's own.
    #[doc(hidden)]
    pub fn has_automatic_order(&self) -> bool {
        matches!(
            self.source(),
            Source::Cnf(_) | Source::Graph(_) | Source::Model(_) | Source::Netlist(_)
        )
    }

    /// Whether the source minimises or maximises something.
    pub fn has_objective(&self) -> bool {
        self.source().has_objective()
    }

    /// What was odd in the source or in the questions so far, each once.
    pub fn warnings(&self) -> Vec<String> {
        self.opened.options.warnings.all()
    }

    /// The engine that last set to work on this problem, or on one that was made from the same opening.
    pub fn engine(&self) -> Option<Engine> {
        *lock(&self.opened.last_engine)
    }

    fn source(&self) -> &Source {
        &self.opened.source
    }

    fn manager(&self) -> &Manager {
        self.manager.as_ref().unwrap_or(&self.opened.options.manager)
    }

    fn warn(&self, warning: impl std::fmt::Display) {
        self.opened.options.warnings.give(warning);
    }

    fn start(&self, engine: Engine) {
        *lock(&self.opened.last_engine) = Some(engine);
    }

    fn situation(&self) -> Situation {
        Situation {
            is_compiled: self.whole.is_there(),
            has_assumptions: !self.narrowing.assumptions.is_empty(),
            has_conditions: self.narrowing.has_conditions(),
            is_projected: self.narrowing.over.is_some(),
            needs_diagram: self.order != Order::Auto
                || self.is_sifted
                || self.narrowing.has_conditions(),
        }
    }
}
