//! Models: their variables, and the ways to ask about them.

mod assignments;
mod diagrams;
mod globals;
mod groups;
mod language;

use std::sync::{Arc, Mutex, OnceLock};

use diagrams::Cache;
pub(crate) use groups::Group;
use pleach_base::{Charge, Ranges, Span, lock};
use pleach_core::{BigUint, Error, MAX_VARS, Manager, Result, make_room};
use pleach_frontier::Order;

use crate::branching::{Branching, Phase, ValueOrder};
use crate::count::{CompiledModel, Shortcuts};
use crate::domain::Domain;
use crate::lower::{Lowering, MAX_SHOWN_VALUES};
use crate::network::{Methods, Network};
use crate::presolve::{Presolved, bounds_without_word_size};
use crate::slots::{MAX_VALUES, Slots};
use crate::solver::Solver;
use crate::statement::{Statement, ranges_bytes};
use crate::sweep;
use crate::variable::{IntVar, UniqueId};

/// The most words of all domains together. The trail numbers them, and its cells, in 32 bits.
const MAX_WORDS: usize = 1 << 31;

/// No diagram is tried if its estimated states have a logarithm above this. Estimates are far too high as a rule.
pub(crate) const HOPELESS_DIAGRAM: f64 = 60.0;

/// What a variable takes in a statement, beside its values.
const VARIABLE_BYTES: usize = size_of::<Ranges>() + size_of::<Slots>() + 16;

/// Integer variables, and constraints on them. A clone has the same variables, and goes its own way.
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
#[derive(Clone)]
pub struct Model {
    pub(crate) manager: Manager,
    pub(crate) methods: Methods,
    pub(crate) id: UniqueId,
    pub(crate) statement: Arc<Statement>,
    /// What the statement takes. Clones share it for as long as they share that.
    charge: Arc<Mutex<Charge>>,
    /// The variables that tell solutions apart.
    pub(crate) shown: Vec<IntVar>,
    pub(crate) phases: Vec<Phase<usize>>,
    hints: Vec<(IntVar, i64)>,
    pub(crate) suggested_orders: Vec<Vec<usize>>,
    /// The words that the domains with settled slots will take.
    words: usize,
    cache: Arc<Mutex<Cache>>,
    /// What solvers search, until the model changes.
    network: OnceLock<Arc<Network>>,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Statement { declared, constraints, built, .. } = &*self.statement;
        let count = constraints.len() + built.len();
        write!(f, "Model({} variables, {count} constraints)", declared.len())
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
            id: UniqueId::default(),
            statement: Arc::new(Statement::new()),
            charge: Arc::new(Mutex::new(manager.limits().memory().charge())),
            shown: Vec::new(),
            phases: Vec::new(),
            hints: Vec::new(),
            suggested_orders: Vec::new(),
            words: 0,
            cache: Arc::new(Mutex::new(Cache::new(manager))),
            network: OnceLock::new(),
        }
    }

    /// A copy under the limits of `manager`. It shares no lock with the original, so the two can race.
    pub(crate) fn within(&self, manager: &Manager) -> Self {
        let cache = Arc::new(Mutex::new(Cache::new(manager)));
        Self { manager: manager.clone(), cache, ..self.clone() }
    }

    /// The statement, for a change that takes about so many bytes.
    fn change(&mut self, bytes: usize) -> Result<&mut Statement> {
        if Arc::strong_count(&self.statement) > 1 {
            let copy = self.manager.limits().memory().reserve(self.bytes())?;
            self.charge = Arc::new(Mutex::new(copy));
        }
        lock(&self.charge).add(bytes)?;
        self.network.take();
        Ok(Arc::make_mut(&mut self.statement))
    }

    /// About what the statement takes.
    pub(crate) fn bytes(&self) -> usize {
        lock(&self.charge).bytes()
    }

    /// The statement's number for a variable.
    pub(crate) fn number(&self, var: IntVar) -> Result<usize> {
        var.check(self.id.0, &self.statement.makers)?;
        Ok(self.statement.declared[var.index()])
    }

    pub(crate) fn numbers(&self, vars: &[IntVar]) -> Result<Vec<usize>> {
        vars.iter().map(|&var| self.number(var)).collect()
    }

    fn declare(&mut self, count: usize, all: Ranges, slots: Option<Slots>) -> Result<Vec<IntVar>> {
        let (first, model) = (self.statement.declared.len(), self.id.0);
        let words = slots.as_ref().map_or(0, |slots| slots.len().div_ceil(64) as usize);
        if count > MAX_VARS - first || self.words + count * words > MAX_WORDS {
            return Err(Error::too_large("variables", MAX_VARS as u64));
        }
        let statement = self.change(count * VARIABLE_BYTES + ranges_bytes(&all))?;
        for _ in 0..count {
            let number = statement.add_var(all.clone(), slots.clone());
            statement.declared.push(number);
            statement.makers.push(model);
        }
        self.words += count * words;
        let var = |index: usize| IntVar { index: index as u32, model };
        let vars = Vec::from_iter((first..first + count).map(var));
        self.shown.extend(&vars);
        Ok(vars)
    }

    /// Adds a variable with these values, of which there may be up to 2^24. The search keeps a bit for each.
    pub fn int_var(&mut self, values: impl IntoIterator<Item = i64>) -> Result<IntVar> {
        Ok(self.int_vars(1, values)?[0])
    }

    /// Adds `count` variables that each have these values.
    pub fn int_vars(
        &mut self,
        count: usize,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Vec<IntVar>> {
        let mut given = 0;
        let domain = Ranges::of(values.into_iter().take(MAX_VALUES + 1).inspect(|_| given += 1));
        if given > MAX_VALUES {
            return Err(Error::too_large("values of a variable", MAX_VALUES as u64));
        }
        let slots = Slots::new(&domain);
        self.declare(count, domain, Some(slots))
    }

    /// Adds a variable with the values 0 and 1, for false and true.
    pub fn bool_var(&mut self) -> Result<IntVar> {
        self.int_var(0..=1)
    }

    /// Adds a variable with any number of values of 64 bits, such as `0..1_000_000_000` or `..`. If it
    /// has over 4,096 once its bounds have been inferred, the search keeps just those bounds.
    pub fn var_in(&mut self, domain: impl Into<Domain>) -> Result<IntVar> {
        Ok(self.declare(1, domain.into().0.within(Span::WORD).collect(), None)?[0])
    }

    /// Takes from a variable the values that `domain` lacks.
    pub fn restrict(&mut self, var: IntVar, domain: impl Into<Domain>) -> Result<()> {
        let number = self.number(var)?;
        let before = &self.statement.domains[number];
        let after = before.intersection(&domain.into().0);
        let growth = ranges_bytes(&after).saturating_sub(ranges_bytes(before));
        if self.statement.open_groups > 0 && after != *before {
            let removed = before.intersection(&after.complement());
            self.change(ranges_bytes(&removed))?.removals.push((number, removed));
        }
        self.change(growth)?.domains[number] = after;
        Ok(())
    }

    /// The values that a variable was declared with and restricted to.
    pub fn domain(&self, var: IntVar) -> Result<Domain> {
        Ok(Domain(self.statement.domains[self.number(var)?].clone()))
    }

    /// Makes helpers of all variables so far but `vars`. Solutions that differ only in helpers are one,
    /// and have no values for them. That also lets presolve fold helpers away, which often speeds up
    /// the search a great deal.
    pub fn show_only(&mut self, vars: &[IntVar]) -> Result<()> {
        let mut is_met = vec![false; self.statement.domains.len()];
        let mut shown = Vec::new();
        for &var in vars {
            if !std::mem::replace(&mut is_met[self.number(var)?], true) {
                shown.push(var);
            }
        }
        self.shown = shown;
        self.network.take();
        Ok(())
    }

    /// Like [`Solver::branch_first`], for every later solver. Here `vars` may have helpers.
    pub fn branch_first(
        &mut self,
        vars: &[IntVar],
        branching: Branching,
        values: ValueOrder,
    ) -> Result<()> {
        self.phases.push(Phase { vars: self.numbers(vars)?, branching, values });
        self.network.take();
        Ok(())
    }

    /// Suggests a value for a variable, such as the one that it had in an earlier solution. A search for one solution or
    /// for an optimum tries the hinted values first, and passes over any that the constraints rule out. Hints never change
    /// which solutions there are. Of two hints for one variable, the later one counts.
    #[doc(alias = "warm start")]
    pub fn hint(&mut self, var: IntVar, value: i64) -> Result<()> {
        self.number(var)?;
        self.hints.push((var, value));
        Ok(())
    }

    /// The last hint for each variable that is shown, in the order in which they were given.
    pub(crate) fn hints(&self) -> Vec<(IntVar, i64)> {
        let shown =
            pleach_base::Set::from_iter(self.shown.iter().filter(|_| !self.hints.is_empty()));
        self.hints_among(|var| shown.contains(&var))
    }

    /// The same for any variables.
    pub(crate) fn hints_among(&self, is_wanted: impl Fn(IntVar) -> bool) -> Vec<(IntVar, i64)> {
        let mut hinted = pleach_base::Set::default();
        let latest =
            self.hints.iter().rev().filter(|&&(var, _)| is_wanted(var) && hinted.insert(var));
        let mut hints = Vec::from_iter(latest.copied());
        hints.reverse();
        hints
    }

    /// Has later solvers choose all variables themselves.
    pub(crate) fn drop_phases(&mut self) {
        self.phases.clear();
        self.network.take();
    }

    /// About how many states the model's diagram has, as a logarithm.
    pub(crate) fn log_states(&self) -> Result<f64> {
        let mut presolved = self.presolve(&self.shown, Vec::new())?;
        presolved.drop_named_sums(true);
        let stated = self.numbers(&self.shown)?;
        Ok(presolved.arrange_freely(&stated, &self.suggested_orders, None)?.log_states)
    }

    /// Offers [`count`](Self::count) and [`compile`](Self::compile) an order that starts with `vars`.
    /// They take it if it promises clearly fewer states than their own.
    pub fn suggest_order(&mut self, vars: &[IntVar]) -> Result<()> {
        self.suggested_orders.push(self.numbers(vars)?);
        Ok(())
    }

    pub(crate) fn presolve(&self, shown: &[IntVar], branched: Vec<usize>) -> Result<Presolved<'_>> {
        let (shown, limits) = (self.numbers(shown)?, self.manager.limits());
        Presolved::new(&self.statement, &shown, branched, self.methods.max_slots, limits)
    }

    /// Orders and lowers what presolve left of `shown`, which get slots up to `shown_slots` values.
    pub(crate) fn lower<'a>(
        &'a self,
        presolved: Presolved<'a>,
        shown: &[IntVar],
        order: Order,
        shown_slots: u128,
    ) -> Result<Lowering<'a>> {
        let (stated, limits) = (self.numbers(shown)?, self.manager.limits());
        let arrangement = match order {
            Order::Input => presolved.arrange(&stated)?,
            _ => presolved.arrange_freely(&stated, &self.suggested_orders, Some(limits))?,
        };
        Lowering::new(presolved, &arrangement, shown_slots, &self.manager, self.methods)
    }

    pub(crate) fn solver_of(&self, lowering: Lowering<'_>, shown: &[IntVar]) -> Result<Solver> {
        let max_slots = lowering.shown_slots;
        let network = Arc::new(lowering.finish(self.id.0, shown));
        Solver::new(network, &self.manager, Methods { max_slots, ..self.methods })
    }

    /// A solver for the model as it is now. Any number can work at once, on any threads.
    pub fn solver(&self) -> Result<Solver> {
        let mut solver = self.plain_solver()?;
        solver.model = Some(Box::new(self.clone()));
        Ok(solver)
    }

    /// The same, but it never learns.
    pub(crate) fn plain_solver(&self) -> Result<Solver> {
        if let Some(network) = self.network.get() {
            return Solver::new(Arc::clone(network), &self.manager, self.methods);
        }
        let branched = self.phases.iter().flat_map(|phase| &phase.vars).copied().collect();
        let mut presolved = self.presolve(&self.shown, branched)?;
        presolved.drop_named_sums(false);
        let mut lowering =
            self.lower(presolved, &self.shown, Order::Input, self.methods.max_slots)?;
        for phase in &self.phases {
            lowering.add_phase(phase)?;
        }
        let network =
            self.network.get_or_init(|| Arc::new(lowering.finish(self.id.0, &self.shown)));
        Solver::new(Arc::clone(network), &self.manager, self.methods)
    }

    /// The exact number of solutions. Unlike [`Solver::count`], it chooses the order of the variables.
    pub fn count(&self) -> Result<BigUint> {
        self.count_in(Order::Auto)
    }

    pub(crate) fn count_in(&self, order: Order) -> Result<BigUint> {
        make_room(&self.manager);
        sweep::count(self, order, || {
            let mut presolved = self.presolve(&self.shown, Vec::new())?;
            presolved.drop_named_sums(true);
            let lowering = self.lower(presolved, &self.shown, order, self.methods.max_slots)?;
            self.solver_of(lowering, &self.shown)?.count_with(Shortcuts::ALL)
        })
    }

    /// All solutions as one diagram, over a new variable in `manager` for each that is shown. One from
    /// [`var_in`](Self::var_in) may have up to 65,536 values.
    pub fn compile(&self, manager: &Manager, order: Order) -> Result<CompiledModel> {
        self.compile_presolved(self.presolve(&self.shown, Vec::new())?, &self.shown, manager, order)
    }

    /// The same over the variables that `presolved` shows.
    pub(crate) fn compile_presolved(
        &self,
        mut presolved: Presolved<'_>,
        shown: &[IntVar],
        manager: &Manager,
        order: Order,
    ) -> Result<CompiledModel> {
        let search = || {
            presolved.drop_named_sums(false);
            let lowering = self.lower(presolved, shown, order, MAX_SHOWN_VALUES)?;
            self.solver_of(lowering, shown)?.draft(manager)
        };
        sweep::compile(self, shown, order, manager, search)?.finish(manager)
    }

    /// The least and the greatest value of each of `vars` that inference leaves, unless it finds that there
    /// is no solution.
    pub(crate) fn inferred_bounds(&self, vars: &[IntVar]) -> Result<Option<Vec<Span>>> {
        let presolved = Presolved::inferred(&self.statement, self.manager.limits())?;
        let spans = presolved.spans(&self.numbers(vars)?);
        Ok((!presolved.is_refuted).then_some(spans))
    }

    /// Bounds of each of `unbounded` that would hold for integers of any size, unless those leave no solution. An end
    /// that has no such bound is that of [`Span::ENDLESS`].
    pub(crate) fn exact_bounds(
        &self,
        unbounded: &[IntVar],
        by_cases: bool,
    ) -> Result<Option<Vec<Span>>> {
        bounds_without_word_size(
            &self.statement,
            &self.numbers(unbounded)?,
            by_cases,
            self.manager.limits(),
        )
    }

    /// The place of the first of `vars` that inference leaves with too many values for a diagram.
    pub(crate) fn first_too_wide(&self, vars: &[IntVar]) -> Result<Option<usize>> {
        let presolved = Presolved::inferred(&self.statement, self.manager.limits())?;
        let is_too_wide = |&var: &usize| presolved.domains[var].size() > MAX_SHOWN_VALUES;
        Ok(self.numbers(vars)?.iter().position(is_too_wide).filter(|_| !presolved.is_refuted))
    }
}
