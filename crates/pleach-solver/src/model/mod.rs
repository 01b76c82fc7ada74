//! Models: variables, and constraints in the forms that the kernels take.

mod binding;
mod shape;
pub(crate) mod variable;

use std::sync::Arc;

use binding::{Binding, Bound};
use hashbrown::HashTable;

use pleach_base::{Charge, Map, Set};
use pleach_core::{
    Error, MAX_VARS, Manager, Mdd, Result, Spec, Var, check_distinct, make_room, require,
};
use pleach_frontier::constraints::{AllDifferent, Linear, Relation};
use shape::Built;
pub(crate) use shape::Shape;
pub use variable::{IntVar, Term};
use variable::{ModelId, Slots};

use crate::Solver;
use crate::kernel::{Alignment, BoundsRule, LazySpec};

/// The most values of one variable.
const MAX_VALUES: usize = 1 << 24;

/// An all-different with a variable in several terms is a diagram up to this many edges and values.
const MAX_EXACT_REPEATS: usize = 1 << 13;

/// Where the solver changes from one method to another. Tests move these to force each path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Methods {
    /// A spec that takes more steps, or has more arcs, is expanded lazily.
    pub(crate) eager_steps: usize,
    /// The arcs that a lazy constraint may look at in one call.
    pub(crate) lookahead: usize,
    /// Whether the shift kernel is used where it can be. By default its cost decides.
    pub(crate) shifts: Option<bool>,
    pub(crate) vectors: bool,
}

impl Default for Methods {
    fn default() -> Self {
        Self { eager_steps: 1 << 21, lookahead: 256, shifts: None, vectors: true }
    }
}

/// What a constraint says of the slots of its variables.
#[derive(Clone)]
pub(crate) enum Body {
    Distinct(Arc<Alignment>),
    Diagram(Arc<Shape>),
    /// A spec, and the arcs that one call may look at.
    Lazy(Arc<dyn LazySpec>, usize),
    Bounds(Arc<dyn BoundsRule>),
}

#[derive(Clone)]
pub(crate) struct Constraint {
    /// Distinct variables, except in an all-different.
    pub(crate) vars: Vec<u32>,
    pub(crate) body: Body,
}

pub(crate) fn has_repeats<T: Eq + std::hash::Hash>(items: &[T]) -> bool {
    items.iter().collect::<Set<_>>().len() < items.len()
}

/// What a solver needs of a model.
#[derive(Clone, Default)]
pub(crate) struct Problem {
    pub(crate) id: ModelId,
    pub(crate) slots: Vec<Slots>,
    /// The words of every variable's domain, one variable after another.
    pub(crate) words: Vec<u64>,
    pub(crate) constraints: Vec<Constraint>,
    /// Whether a variable has no value or a constraint no solution.
    pub(crate) is_refuted: bool,
}

impl Problem {
    #[inline]
    pub(crate) fn owns(&self, var: IntVar) -> bool {
        var.model == self.id && var.index() < self.slots.len()
    }

    pub(crate) fn check(&self, var: IntVar) -> Result<()> {
        require!(var.model == self.id, "variable {} is not in this model", var.index);
        require!(
            var.index() < self.slots.len(),
            "variable {} is newer than this solver",
            var.index
        );
        Ok(())
    }
}

/// Integer variables, and constraints on them.
///
/// ```
/// # use pleach_solver::Model;
/// let mut model = Model::new();
/// let rows = model.int_vars(8, 1..=8)?;
/// for slope in [-1, 0, 1] {
///     model.all_different((0..).zip(&rows).map(|(row, &queen)| queen + slope * row))?;
/// }
/// assert_eq!(model.solver()?.count()?, 92u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
pub struct Model {
    pub(crate) manager: Manager,
    pub(crate) methods: Methods,
    pub(crate) problem: Arc<Problem>,
    shapes: HashTable<Arc<Shape>>,
    /// What each posted diagram became, or `None` if it had no solution.
    posted: Map<(Mdd, Vec<Var>, Binding), Option<Body>>,
    /// The same for specs, by the number that their caller gave them.
    numbered: Map<(usize, Binding), Option<Body>>,
    charge: Charge,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (vars, constraints) = (self.problem.slots.len(), self.problem.constraints.len());
        write!(f, "Model({vars} variables, {constraints} constraints)")
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl Model {
    /// An empty model with no limits.
    pub fn new() -> Self {
        Self::with_limits_of(&Manager::new())
    }

    /// An empty model that shares `manager`'s memory limit and threads, and its budget if it has
    /// one. Nothing is declared or stored in that manager.
    pub fn with_limits_of(manager: &Manager) -> Self {
        make_room(manager);
        Self {
            manager: manager.clone(),
            methods: Methods::default(),
            problem: Arc::default(),
            shapes: HashTable::new(),
            posted: Map::default(),
            numbered: Map::default(),
            charge: manager.limits().memory().charge(),
        }
    }

    /// Adds a variable with these values, of which there may be up to 2^24.
    pub fn int_var(&mut self, values: impl IntoIterator<Item = i64>) -> Result<IntVar> {
        Ok(self.int_vars(1, values)?[0])
    }

    /// Adds `count` variables that each have these values.
    pub fn int_vars(
        &mut self,
        count: usize,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Vec<IntVar>> {
        let mut values: Vec<i64> = values.into_iter().take(MAX_VALUES + 1).collect();
        if values.len() > MAX_VALUES {
            return Err(Error::too_large("values of a variable", MAX_VALUES as u64));
        }
        values.sort_unstable();
        values.dedup();
        let slots = Slots::new(&values);
        let mut words = vec![0u64; slots.len().div_ceil(64) as usize];
        let taken = values.iter().filter_map(|&value| slots.slot(value));
        taken.for_each(|slot| words[slot as usize / 64] |= 1 << (slot % 64));

        let first = self.problem.slots.len();
        if count > MAX_VARS - first || self.problem.words.len() + count * words.len() > 1 << 31 {
            return Err(Error::too_large("variables", MAX_VARS as u64));
        }
        self.charge.add(count * (size_of::<Slots>() + size_of_val(&words[..])))?;
        let problem = Arc::make_mut(&mut self.problem);
        problem.is_refuted |= values.is_empty() && count > 0;
        problem.slots.resize(first + count, slots);
        (0..count).for_each(|_| problem.words.extend(&words));
        Ok((first..first + count)
            .map(|index| IntVar { index: index as u32, model: problem.id })
            .collect())
    }

    fn terms(&self, terms: impl IntoIterator<Item = impl Into<Term>>) -> Result<Vec<Term>> {
        let terms: Vec<Term> = terms.into_iter().map(Into::into).collect();
        terms.iter().try_for_each(|term| self.problem.check(term.var))?;
        Ok(terms)
    }

    /// Adds a constraint. A body of `None` has no solution.
    fn add(&mut self, vars: Vec<u32>, body: Option<Body>) -> Result<()> {
        self.charge.add(size_of::<Constraint>() + size_of_val(&vars[..]))?;
        let problem = Arc::make_mut(&mut self.problem);
        problem.is_refuted |= body.is_none();
        problem
            .constraints
            .extend(body.filter(|_| !vars.is_empty()).map(|body| Constraint { vars, body }));
        Ok(())
    }

    /// Constrains the terms to a solution of `diagram`. Each pair gives one of the diagram's
    /// variables the value of a term, so values that start at 1 are posted as `x - 1`. Every
    /// variable that the diagram depends on needs a pair. The diagram is copied.
    pub fn post(
        &mut self,
        diagram: &Mdd,
        pairs: impl IntoIterator<Item = (Var, impl Into<Term>)>,
    ) -> Result<()> {
        let (vars, terms): (Vec<Var>, Vec<_>) = pairs.into_iter().unzip();
        check_distinct(&vars)?;
        let terms: Map<Var, Term> = vars.iter().copied().zip(self.terms(terms)?).collect();
        let snapshot = diagram.within(&self.manager.limits().budget()).snapshot_over(&vars)?;
        let terms: Vec<Term> = snapshot.variables().iter().map(|var| terms[var]).collect();
        let (binding, scope) = Binding::new(&terms, &self.problem.slots);
        let key = (diagram.clone(), snapshot.variables().to_vec(), binding.clone());
        let body = match self.posted.get(&key) {
            Some(body) => body.clone(),
            None => {
                let eager_steps = self.methods.eager_steps.saturating_mul(16);
                self.compile(
                    Bound::new(snapshot, binding),
                    Methods { eager_steps, ..self.methods },
                )?
            }
        };
        self.posted.insert(key, body.clone());
        self.add(scope, body)
    }

    /// Constrains the terms to a solution of `spec`, which has a variable for each in turn. Only
    /// the sizes of those variables matter: [`Var::list`] makes some.
    ///
    /// A spec with up to about two million edges is built now, and propagates fully. A larger one
    /// is expanded along the search, which then follows the order of its terms.
    pub fn post_spec(
        &mut self,
        spec: impl Spec + Send + 'static,
        terms: impl IntoIterator<Item = impl Into<Term>>,
    ) -> Result<()> {
        self.post_by(spec, None, terms, self.methods)
    }

    /// Like [`post_spec`](Self::post_spec). Specs of one number must be equal, and are built once.
    #[doc(hidden)]
    pub fn post_numbered(
        &mut self,
        spec: impl Spec + Send + 'static,
        number: usize,
        terms: Vec<Term>,
    ) -> Result<()> {
        self.post_by(spec, Some(number), terms, self.methods)
    }

    /// Like [`post_spec`](Self::post_spec), for a spec that is known to be too large to build. It
    /// spends no time on trying, and propagation looks no further than the next open term.
    pub fn post_lazily(
        &mut self,
        spec: impl Spec + Send + 'static,
        terms: impl IntoIterator<Item = impl Into<Term>>,
    ) -> Result<()> {
        self.post_by(spec, None, terms, Methods { eager_steps: 0, lookahead: 0, ..self.methods })
    }

    /// Constrains distinct variables by reasoning on their bounds, where a diagram would be too large.
    #[doc(hidden)]
    pub fn post_bounds(&mut self, rule: impl BoundsRule + 'static, vars: &[IntVar]) -> Result<()> {
        let scope: Vec<u32> = self.terms(vars)?.iter().map(|term| term.var.index).collect();
        require!(!has_repeats(&scope), "a variable is listed twice");
        let holds = !scope.is_empty() || rule.narrow(&mut []).is_some();
        self.add(scope, holds.then(|| Body::Bounds(Arc::new(rule))))
    }

    fn post_by(
        &mut self,
        spec: impl Spec + Send + 'static,
        number: Option<usize>,
        terms: impl IntoIterator<Item = impl Into<Term>>,
        methods: Methods,
    ) -> Result<()> {
        let terms = self.terms(terms)?;
        let (given, wanted) = (terms.len(), spec.variables().len());
        require!(given == wanted, "{given} terms were given for a spec of {wanted} variables");
        let (binding, scope) = Binding::new(&terms, &self.problem.slots);
        let key = number.map(|number| (number, binding.clone()));
        if let Some(body) = key.as_ref().and_then(|key| self.numbered.get(key)) {
            return self.add(scope, body.clone());
        }
        let body = self.compile(Bound::new(spec, binding), methods)?;
        self.numbered.extend(key.map(|key| (key, body.clone())));
        self.add(scope, body)
    }

    /// The least and the greatest value of a term.
    fn bounds(&self, term: Term) -> (i128, i128) {
        let slots = &self.problem.slots[term.var.index()];
        let value = |slot: u32| i128::from(slots.value(slot)) + term.offset;
        (value(0), value(slots.len() - 1))
    }

    /// A term as a spec's variable: its size, and the term less `least`.
    fn counted_from(&self, term: Term, least: i128) -> Result<(u32, Term)> {
        let size = u32::try_from(self.bounds(term).1 - least + 1);
        let size = size.map_err(|_| {
            Error::too_large("between a term's least and greatest value", u32::MAX.into())
        })?;
        Ok((size, Term { offset: term.offset - least, ..term }))
    }

    /// No two of the terms have the same value.
    pub fn all_different(
        &mut self,
        terms: impl IntoIterator<Item = impl Into<Term>>,
    ) -> Result<()> {
        let terms = self.terms(terms)?;
        let scope: Vec<u32> = terms.iter().map(|term| term.var.index).collect();
        if has_repeats(&terms) {
            return self.add(scope, None);
        }
        // The kernels take the terms as independent, so a small diagram propagates repeats better.
        let least = terms.iter().map(|&term| self.bounds(term).0).min().unwrap_or(0);
        let is_near = |&term: &Term| self.bounds(term).1 - least < MAX_EXACT_REPEATS as i128;
        if has_repeats(&scope) && terms.iter().all(is_near) {
            let counted = terms.iter().map(|&term| self.counted_from(term, least));
            let (sizes, terms): (Vec<u32>, Vec<Term>) = counted.collect::<Result<_>>()?;
            let (binding, scope) = Binding::new(&terms, &self.problem.slots);
            let spec = Bound::new(AllDifferent::new(&Var::list(sizes)), binding);
            if let Built::Whole(body) = self.build(&spec, MAX_EXACT_REPEATS)? {
                return self.add(scope, body);
            }
        }
        let alignment = Alignment::new(&terms, &self.problem.slots, &mut self.charge)?;
        self.add(scope, Some(Body::Distinct(alignment.into())))
    }

    /// The sum over `(coefficient, variable)` is in `relation` to `constant`.
    pub fn linear(
        &mut self,
        terms: &[(i64, IntVar)],
        relation: Relation,
        constant: i64,
    ) -> Result<()> {
        let (mut constant, mut sizes, mut counted) =
            (Some(i128::from(constant)), Vec::new(), Vec::new());
        for (term, &(factor, _)) in
            self.terms(terms.iter().map(|term| term.1))?.into_iter().zip(terms)
        {
            let least = self.bounds(term).0;
            let (size, term) = self.counted_from(term, least)?;
            constant =
                constant.and_then(|constant| constant.checked_sub(i128::from(factor) * least));
            sizes.push(size);
            counted.push(term);
        }
        let constant = constant.ok_or(Error::too_large("bits in a sum", 128))?;
        let weighted: Vec<(i64, Var)> =
            terms.iter().map(|term| term.0).zip(Var::list(sizes)).collect();
        self.post_spec(Linear::new(&weighted, relation, constant), counted)
    }

    /// A solver for the model as it is now. Any number can work at once, on any threads.
    pub fn solver(&self) -> Result<Solver> {
        Solver::new(self)
    }
}
