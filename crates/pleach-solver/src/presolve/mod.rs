//! Simplifying a statement before it is searched: bounds are inferred, and helpers, the variables that
//! are not shown, are folded away.
//!
//! A helper that is a function of one other variable, such as the bit of `x = 3`, becomes a view of it.
//! A sum over such bits is then one constraint on the variables behind them.

mod cases;
mod cycles;
mod exact;
mod expand;
mod infer;
mod order;
mod sums;
mod views;

pub(crate) use exact::bounds_without_word_size;
pub(crate) use expand::MAX_TIMES;
pub(crate) use order::Arrangement;
use pleach_base::{Charge, Limits, Ranges, Span};
use pleach_core::Result;
pub(crate) use sums::Definition;

use crate::global::Global;
use crate::lists::sorted_set;
use crate::statement::{Constraint, Statement};
use crate::view::View;

/// About what one pass spends on a constraint, in steps of work. To translate one takes some ten times as many.
pub(crate) const CONSTRAINT_STEPS: usize = 100;

/// Inference and folding stop after so many passes, as bounds can creep one value at a time.
const MAX_PASSES: usize = 50;

/// What a variable takes here, with its share of the lists that folding and ordering make.
const ROOT_BYTES: usize = 200;

pub(crate) struct Presolved<'a> {
    pub(crate) statement: &'a Statement,
    /// Only those of roots count.
    pub(crate) domains: Vec<Ranges>,
    /// Each variable is a view of its root, which may be itself.
    pub(crate) roots: Vec<usize>,
    pub(crate) views: Vec<View>,
    pub(crate) constraints: Vec<Constraint>,
    /// The globals that were not spelt out, because they have kernels of their own.
    pub(crate) globals: Vec<&'a Global>,
    pub(crate) is_shown: Vec<bool>,
    /// Whether a variable is in one of those or in a constraint that was built already, and so must stay as it is.
    is_built_on: Vec<bool>,
    /// The variables that a search is told to branch on. They may become views, but their roots stay.
    branched: Vec<usize>,
    pub(crate) is_refuted: bool,
    charge: Charge,
}

impl<'a> Presolved<'a> {
    /// The statement as it is.
    fn unchanged(statement: &'a Statement, limits: &Limits) -> Result<Self> {
        let count = statement.domains.len();
        let constraint_bytes: usize = statement.constraints.iter().map(Constraint::bytes).sum();
        let charge = limits.memory().reserve(count * ROOT_BYTES + constraint_bytes)?;
        let mut presolved = Self {
            statement,
            domains: statement.domains.clone(),
            roots: (0..count).collect(),
            views: vec![View::SAME; count],
            constraints: statement.constraints.clone(),
            globals: Vec::new(),
            is_shown: vec![false; count],
            is_built_on: vec![false; count],
            branched: Vec::new(),
            is_refuted: statement.is_refuted || statement.domains.iter().any(Ranges::is_empty),
            charge,
        };
        for &var in statement.built.iter().flat_map(|constraint| &constraint.vars) {
            presolved.is_built_on[var as usize] = true;
        }
        Ok(presolved)
    }

    /// The statement with its bounds inferred, and nothing spelt out or folded.
    pub(crate) fn inferred(statement: &'a Statement, limits: &Limits) -> Result<Self> {
        let mut presolved = Self::unchanged(statement, limits)?;
        presolved.is_refuted = presolved.is_refuted || !presolved.infer(limits)?;
        Ok(presolved)
    }

    /// A variable of more than `max_values` gets no views.
    pub(crate) fn new(
        statement: &'a Statement,
        shown: &[usize],
        branched: Vec<usize>,
        max_values: u128,
        limits: &Limits,
    ) -> Result<Self> {
        let mut presolved = Self::inferred(statement, limits)?.showing(shown);
        presolved.branched = branched;
        if !presolved.is_refuted && !statement.globals.is_empty() {
            presolved.expand(limits)?;
            presolved.is_refuted = !presolved.infer(limits)?;
        }
        if !presolved.is_refuted {
            presolved.split_fixed_elements(limits)?;
        }
        if !presolved.is_refuted && presolved.make_views(max_values, limits)? {
            presolved.merge_elements(max_values, limits)?;
            return Ok(presolved);
        }
        drop(presolved);
        // A diagram with no solution still has variables, so each gets some of its stated values.
        let unchanged = Self::unchanged(statement, limits)?.showing(shown);
        let mut refuted = Self { constraints: Vec::new(), is_refuted: true, ..unchanged };
        for domain in &mut refuted.domains {
            let some = Ranges::of(domain.values().take(max_values.clamp(1, 64) as usize));
            *domain = if domain.is_empty() { Ranges::of([0]) } else { some };
        }
        Ok(refuted)
    }

    fn showing(mut self, shown: &[usize]) -> Self {
        for &var in shown {
            self.is_shown[var] = true;
        }
        self
    }

    /// Whether a variable must stay a root.
    fn is_kept(&self, var: usize) -> bool {
        self.is_shown[var] || self.is_built_on[var]
    }

    pub(crate) fn add_root(&mut self, domain: Ranges) -> usize {
        let root = self.roots.len();
        self.roots.push(root);
        self.views.push(View::SAME);
        self.domains.push(domain);
        self.is_shown.push(false);
        self.is_built_on.push(false);
        root
    }

    pub(crate) fn span(&self, var: usize) -> Span {
        self.views[var].span(self.domains[self.roots[var]].hull())
    }

    pub(crate) fn spans(&self, args: &[usize]) -> Vec<Span> {
        args.iter().map(|&arg| self.span(arg)).collect()
    }

    pub(crate) fn fixed(&self, var: usize) -> Option<i128> {
        self.span(var).value()
    }

    /// The distinct roots of the arguments that are not fixed.
    pub(crate) fn open_roots(&self, args: &[usize]) -> Vec<usize> {
        let open = args.iter().filter(|&&arg| self.fixed(arg).is_none());
        sorted_set(open.map(|&arg| self.roots[arg]).collect())
    }

    /// How many constraints each root is in, and one more if it is branched on or built on.
    pub(crate) fn uses(&self) -> Vec<usize> {
        let mut uses: Vec<usize> = self.is_built_on.iter().map(|&is_so| is_so.into()).collect();
        let lists =
            self.constraints.iter().map(|constraint| &constraint.args).chain([&self.branched]);
        for root in lists.flat_map(|args| self.open_roots(args)) {
            uses[root] += 1;
        }
        uses
    }
}
