//! Any source, and every question about it in its own names.
//!
//! One of the `sources` lowers itself to forms. A verb makes a `question` and a task, for which the `plan` picks among the
//! `engines`. What those compile has one interface, in `compiled`.

mod asking;
mod bottleneck;
mod chances;
mod compile;
mod compiled;
mod costs;
mod counts;
mod cover;
mod engines;
mod equivalence;
mod error;
mod explain;
mod findings;
mod first;
mod importance;
mod kept;
mod minimal;
mod open;
mod options;
mod plan;
mod prices;
mod question;
mod reach;
mod simplify;
mod solution;
mod source;
mod sources;
mod split;
mod subgraphs;
mod system;
mod trace;
mod units;
mod verbs;
mod warnings;
mod weights;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use asking::Whole;
use compiled::Compiled;
pub use cover::{Cover, CoverOptions};
pub use engines::offer::Engine;
pub use equivalence::{Diff, DiffPart, Difference, Matching};
pub use error::ProblemError;
use error::Result;
pub use explain::{Clause, Explanation};
pub use findings::Finding;
pub use importance::{Importance, Importances};
use kept::Kept;
pub use options::ProblemBuilder;
pub use plan::{Candidate, Plan};
use pleach_base::lock;
pub use pleach_core::DiagramKind;
use pleach_core::{BigUint, Manager};
pub use pleach_formats::Rule;
use pleach_formats::{Expression, Format, Task};
use pleach_frontier::Order;
pub use pleach_logic::{Estimate, Guarantee};
pub use pleach_names::{FamilyName, Value};
use pleach_names::{Names, Weights};
use question::{Bound, Constraint, Question};
pub use reach::{ReachFigures, Reachable};
pub use solution::{Marginals, Solution, Solutions};
use source::{Literal, Source};
pub use subgraphs::Subgraphs;
pub use trace::Trace;
use weights::Weighting;

/// What all problems from one opening share.
struct Opened {
    source: Source,
    format: Option<Format>,
    options: ProblemBuilder,
    last_plan: Arc<Mutex<Plan>>,
}

/// A CNF, a feature model, a fault tree, a graph's family, a constraint model, a circuit, a Petri net, a puzzle or a saved diagram,
/// which answers every question in its own names.
///
/// It makes a [`Plan`] for each question. What it compiles is kept, and shared with its clones and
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
    /// The candidate that is to do all work.
    forced: Option<usize>,
    /// Names of variables, and of their values.
    assumptions: Vec<(String, String)>,
    /// More such values, by their places, as several variables may have one name.
    literals: Vec<Literal>,
    /// Each entry is a name, or several with commas between them.
    over: Option<Vec<String>>,
    conditions: Vec<Arc<Constraint>>,
    bounds: Vec<Arc<Bound>>,
    weighting: Option<Weighting>,
    /// Whether a bound has taken the weights for costs, so that they are no chances.
    weighs_costs: bool,
    /// Whether a bound has taken them for chances.
    has_cutoff: bool,
    /// What a true Boolean costs that the weights leave out.
    missing_cost: Option<f64>,
    whole: Arc<Whole>,
    question: Kept<Question>,
    compiled: Arc<OnceLock<Arc<Compiled>>>,
    count: Kept<BigUint>,
    weights: Kept<Weights>,
}

impl std::fmt::Debug for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Problem")
            .field("source", &self.opened.options.source)
            .field("assuming", &self.assumptions)
            .field("over", &self.over)
            .finish_non_exhaustive()
    }
}

impl Problem {
    fn new(opened: Opened) -> Self {
        Self {
            opened: opened.into(),
            manager: None,
            order: Order::Auto,
            is_sifted: false,
            forced: None,
            assumptions: Vec::new(),
            literals: Vec::new(),
            over: None,
            conditions: Vec::new(),
            bounds: Vec::new(),
            weighting: None,
            weighs_costs: false,
            has_cutoff: false,
            missing_cost: None,
            whole: Arc::default(),
            question: Kept::default(),
            compiled: Arc::default(),
            count: Kept::default(),
            weights: Kept::default(),
        }
    }

    /// A copy that keeps only what was made of the whole source, and the weights.
    fn asked_anew(&self) -> Self {
        let (question, compiled, count) = Default::default();
        Self { question, compiled, count, ..self.clone() }
    }

    /// A copy that keeps nothing.
    fn built_anew(&self) -> Self {
        Self { whole: self.whole.renewed(), weights: Kept::default(), ..self.asked_anew() }
    }

    /// The same question about another source. `moved` gives the place that a variable has there, if it has one.
    fn with_source(&self, source: Source, moved: impl Fn(usize) -> Option<usize>) -> Result<Self> {
        let Opened { format, ref options, ref last_plan, .. } = *self.opened;
        let opened =
            Opened { source, format, options: options.clone(), last_plan: last_plan.clone() };
        let mut problem =
            Self { opened: opened.into(), whole: Arc::default(), ..self.built_anew() };
        for place in 0..self.conditions.len() {
            let expression = self.conditions[place].expression.clone();
            problem.conditions[place] =
                Constraint::new(expression, problem.source_names()?, self.manager())?;
        }
        for (place, bound) in self.bounds.iter().enumerate() {
            let entries = bound.costs.entries.iter();
            let costs =
                entries.filter_map(|(&(old, value), &cost)| Some(((moved(old)?, value), cost)));
            problem.bounds[place] =
                Bound::new(bound.setting, costs.collect(), bound.most, problem.source_names()?)?;
        }
        Ok(problem)
    }

    /// The problem with only the solutions that satisfy an [`Expression`], such as `motor & !(belt | hub)`.
    #[doc(alias("where", "filter"))]
    pub fn satisfying(&self, expression: &str) -> Result<Self> {
        let mut problem = self.asked_anew();
        let expression = Expression::parse(expression)?;
        problem.conditions.push(Constraint::new(expression, self.source_names()?, self.manager())?);
        // Clauses or a model may be far too hard without the condition, so later questions share what is compiled with it.
        let forms = &self.source().forms;
        let is_general = forms.spec.is_none()
            && forms.netlist.is_none()
            && (forms.clauses.is_some() || forms.model.is_some());
        if is_general && self.whole.diagram().is_none() && self.bounds.is_empty() {
            problem.whole = Whole::under(problem.conditions.len());
        }
        Ok(problem)
    }

    /// The problem with only the solutions in which a variable has a value, such as `("motor", true)`,
    /// `("q[1]", 4)` or `("shift[Ann,1]", "Night")`.
    pub fn assuming(&self, name: impl Into<String>, value: impl ToString) -> Self {
        let mut problem = self.asked_anew();
        problem.assumptions.push((name.into(), value.to_string()));
        problem
    }

    /// The problem projected on these variables, in place of any before. An entry may have several
    /// names with commas between them. Assumptions can still name the other variables.
    pub fn over(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut problem = self.asked_anew();
        problem.over = Some(names.into_iter().map(Into::into).collect());
        problem
    }

    /// The problem with costs for [`best`](Self::best), or chances for [`probability`](Self::probability).
    /// Each is for a Boolean's name, or for `NAME=VALUE`.
    pub fn weighted(&self, numbers: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Self {
        let entries = numbers.into_iter().map(|(name, number)| (name.into(), number)).collect();
        self.weighed(Weighting::Listed(entries))
    }

    fn weighed(&self, weighting: Weighting) -> Self {
        let weighting = Some(weighting);
        Self {
            weighting,
            weighs_costs: false,
            has_cutoff: false,
            weights: Kept::default(),
            ..self.clone()
        }
    }

    /// Like [`weighted`](Self::weighted), by an attribute of the edges, vertices or features, or else a file of such rows.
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

    /// The problem with all work left to the candidate at this place in each plan, or to the last if there are fewer.
    #[doc(hidden)]
    pub fn forcing_candidate(&self, place: usize) -> Self {
        Self { forced: Some(place), ..self.built_anew() }
    }

    /// What the model counting competition asks of the source, if it is a CNF.
    #[doc(hidden)]
    pub fn task(&self) -> Option<Task> {
        self.source().task
    }

    /// Whether the source is a saved decision-DNNF.
    #[doc(hidden)]
    pub fn is_dnnf(&self) -> bool {
        self.source().forms.dnnf.is_some()
    }

    /// Whether all variables are Boolean by the source's nature, so that there is nothing to encode.
    #[doc(hidden)]
    pub fn is_boolean(&self) -> bool {
        self.source().is_boolean
    }

    /// Whether the automatic order can be another than the source's own.
    #[doc(hidden)]
    pub fn has_automatic_order(&self) -> bool {
        self.source().has_automatic_order
    }

    /// The places and transitions of the source, if it is a Petri net or another system.
    pub fn system(&self) -> Option<&pleach_states::System> {
        self.source().forms.system.as_ref().map(|form| &form.system)
    }

    /// Whether the source minimises or maximises something.
    pub fn has_objective(&self) -> bool {
        self.source().sense.is_some()
    }

    /// What was odd in the source or in the questions so far, each once.
    pub fn warnings(&self) -> Vec<String> {
        self.opened.options.warnings.all()
    }

    /// The plan of the last question to this problem, or to one that was made from the same opening.
    pub fn plan(&self) -> Plan {
        lock(&self.opened.last_plan).clone()
    }

    /// The [engine](Plan::engine) of that plan.
    pub fn engine(&self) -> Option<Engine> {
        self.plan().engine
    }

    /// Records the engine of a question that has only one.
    fn start(&self, engine: Engine) {
        *lock(&self.opened.last_plan) = Plan { engine: Some(engine), ..Plan::default() };
    }

    fn source(&self) -> &Source {
        &self.opened.source
    }

    fn source_names(&self) -> Result<&Arc<Names>> {
        Ok(self.source().names.get(self.manager())?)
    }

    fn manager(&self) -> &Manager {
        self.manager.as_ref().unwrap_or(&self.opened.options.manager)
    }

    fn warn(&self, warning: impl std::fmt::Display) {
        self.opened.options.warnings.give(warning);
    }
}
