//! From a statement to clauses and propagators. What few clauses can say in full becomes clauses.

mod aliases;
mod arithmetic;
mod assignments;
mod diagrams;
mod globals;
mod sums;
mod tables;
mod variables;

use std::collections::BTreeMap;

use aliases::Alias;
use pleach_base::{Charge, Map, Ranges, Span};
use pleach_core::Result;
use pleach_sat::{Lit, Solver};

use super::propagators::{Difference, Differences, Propagator, Watch};
use super::store::Effect;
use super::terms::{MAX_VALUE, SignedView, TRUE};
use super::theory::Theory;
use crate::global::Global;
use crate::model::Model;
use crate::presolve::Presolved;
use crate::rule::Rule;
use crate::statement::Constraint;

/// How many clauses may go to reasoning on values where bounds would do. They are optional, so a large model stops early.
const SPARE_CLAUSES: u128 = 1 << 20;

/// How a variable that is no alias of another is held so far. Each part is made when it is first needed.
#[derive(Clone, Copy, Default)]
struct Made {
    view: Option<SignedView>,
    /// If it has two values: the literal of the greater.
    bit: Option<Lit>,
    /// Whether each value has a literal.
    is_listed: bool,
    /// Whether it picks an item of an array.
    is_index: bool,
}

/// Variables have the numbers of the statement, and helpers come after those.
pub(super) struct Encoder<'a> {
    model: &'a Model,
    pub(super) sat: Solver,
    pub(super) theory: Theory,
    aliases: Vec<Alias>,
    /// Only those of roots count.
    domains: Vec<Ranges>,
    made: Vec<Made>,
    memberships: Map<(usize, Ranges), Lit>,
    differences: BTreeMap<SignedView, Vec<Difference>>,
    spare_clauses: u128,
    clause: Vec<Lit>,
    pub(super) charge: Charge,
}

impl<'a> Encoder<'a> {
    /// All constraints of the model, unless its values are too large, or too many for a diagram's literals.
    pub(super) fn of(model: &'a Model) -> Result<Option<Self>> {
        let limits = model.manager.limits();
        let mut presolved = Presolved::inferred(&model.statement, limits)?;
        let is_too_large = |hull: Span| hull.most.max(-hull.least) > MAX_VALUE;
        let is_too_heavy = |global: &Global| {
            let Global::Cumulative { tasks, .. } = global else { return false };
            tasks.iter().map(|task| presolved.span(task.demand).most).sum::<i128>() > MAX_VALUE
        };
        if presolved.is_refuted
            || presolved.domains.iter().map(Ranges::hull).any(is_too_large)
            || model.statement.globals.iter().any(is_too_heavy)
        {
            return Ok(None);
        }
        let count = presolved.domains.len();
        let mut encoder = Self {
            model,
            sat: Solver::new(0),
            theory: Theory::new(limits),
            aliases: (0..count).map(Alias::root).collect(),
            domains: presolved.domains.clone(),
            made: vec![Made::default(); count],
            memberships: Map::default(),
            differences: BTreeMap::new(),
            spare_clauses: if model.methods.spells_out { SPARE_CLAUSES } else { 0 },
            clause: Vec::new(),
            charge: limits.memory().charge(),
        };
        let truth = encoder.new_literal();
        encoder.sat.add_clause(&[truth]);

        let mut constraints = std::mem::take(&mut presolved.constraints);
        let restated = model.statement.restated.iter().flatten();
        constraints.extend(restated.chain(&model.statement.implied).cloned());
        constraints.retain(|constraint| !encoder.join(constraint));
        if !encoder.settle_aliases() {
            return Ok(None);
        }
        for constraint in &constraints {
            encoder.note_index(constraint);
        }
        let mut unnamed = Vec::new();
        for constraint in constraints {
            encoder.check_limits()?;
            if !encoder.name_literal(&constraint) {
                unnamed.push(constraint);
            }
        }
        for constraint in unnamed {
            encoder.check_limits()?;
            presolved.constraints.extend(encoder.post(constraint)?);
        }
        for global in &model.statement.globals {
            encoder.post_global(global)?;
        }
        if !encoder.post_diagrams(presolved)? {
            return Ok(None);
        }
        for (source, differences) in std::mem::take(&mut encoder.differences) {
            encoder.add(Differences { source, differences });
        }
        Ok(Some(encoder))
    }

    fn check_limits(&mut self) -> Result<()> {
        self.model.manager.limits().check()?;
        self.charge.set(self.theory.bytes_with(&self.sat))
    }

    /// Gives back a constraint that is to be a diagram.
    fn post(&mut self, constraint: Constraint) -> Result<Option<Constraint>> {
        let Constraint { rule, args } = &constraint;
        match rule {
            Rule::Sum(sum) => self.post_sum(sum, args),
            Rule::Operation(kind) => self.post_operation(*kind, [args[0], args[1], args[2]]),
            Rule::Extreme { sign } => self.post_extreme(*sign, args[0], &args[1..]),
            Rule::Element { first } => self.post_element(*first, args),
            Rule::Table(rows) if self.suits_clauses(rows) => self.post_rows(args, rows),
            Rule::Table(_) | Rule::Automaton(_) => return Ok(Some(constraint)),
            Rule::Window { length, sums, .. } => {
                for window in args.windows(*length) {
                    self.imply_sum(TRUE, window.iter().map(|&var| (1, var)), &(*sums).into());
                }
            }
            Rule::Distinct(offsets) => self.post_distinct(args, offsets, &Ranges::default())?,
        }
        Ok(None)
    }

    fn new_literal(&mut self) -> Lit {
        let literal = self.sat.add_variable();
        self.theory.store.literals.grow_to(literal);
        literal
    }

    fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        if Lit::tidy(&mut self.clause) {
            self.sat.add_clause(&self.clause);
        }
    }

    /// Whether a size is within the limit up to which things are spelt out.
    fn is_within(&self, size: u128, limit: u128) -> bool {
        self.model.methods.spells_out && size <= limit
    }

    /// Takes so many of the spare clauses, if there are that many.
    fn can_spare(&mut self, clauses: u128) -> bool {
        let left = self.spare_clauses.checked_sub(clauses);
        self.spare_clauses = left.unwrap_or(self.spare_clauses);
        left.is_some()
    }

    fn add_at_most_one(&mut self, mut literals: Vec<Lit>) {
        literals.retain(|&literal| literal != !TRUE);
        literals.sort_unstable();
        for pair in literals.windows(2).filter(|pair| pair[0] == pair[1]) {
            self.add_clause([!pair[0]]);
        }
        let store = &mut self.theory.store;
        if literals.len() > 1 {
            for &literal in &literals {
                store.literals.add_effect(literal, Effect::Excludes(store.groups.len() as u32));
            }
            store.groups.push(literals.into());
        }
    }

    fn add(&mut self, propagator: impl Propagator + 'static) {
        let (store, number) = (&mut self.theory.store, self.theory.propagators.len() as u32);
        store.queue.add(propagator.cost());
        let watches = propagator.watches();
        self.theory.fixed_bytes += 64 + 48 * watches.len();
        for watch in watches {
            match watch {
                Watch::Least(view) => store.queue.watch_bound(view, number),
                Watch::Fixed(view) => store.queue.watch_fixed(view, number),
                Watch::True(literal) if literal.var() == TRUE.var() => {}
                Watch::True(literal) => store.literals.add_effect(literal, Effect::Wake(number)),
            }
        }
        self.theory.propagators.push(Box::new(propagator));
    }
}
