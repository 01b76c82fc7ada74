//! From a statement to clauses and propagators. What few clauses can say in full becomes clauses.

mod arithmetic;
mod assignments;
mod diagrams;
mod globals;
mod resources;
mod sums;
mod tables;
mod usage;
mod variables;

use std::collections::BTreeMap;

use pleach_base::{Charge, Map, Ranges, Span};
use pleach_core::Result;
use pleach_sat::{Lit, Solver};

use super::propagators::{Difference, Differences};
use super::relaxation::Rows;
use super::store::Effect;
use super::terms::{SignedView, TRUE, Weighted};
use super::theory::Theory;
use crate::model::Model;
use crate::reduced::{Addend, Graph, Need, Reduced, Variables};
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
    is_valued: bool,
}

pub(super) struct Encoder<'a> {
    model: &'a Model,
    pub(super) sat: Solver,
    pub(super) theory: Theory,
    pub(super) vars: Variables,
    pub(super) graph: Graph,
    /// Each guard of a difference, and its two roots.
    pub(super) orders: Vec<(Lit, [usize; 2])>,
    /// The linear relaxation, if there is an objective.
    pub(super) rows: Rows,
    made: Vec<Made>,
    memberships: Map<(usize, Ranges), Lit>,
    /// For some short sums: the guards so far, each with the values that it allows.
    comparisons: Map<Vec<Addend>, Vec<(Lit, Ranges)>>,
    differences: BTreeMap<SignedView, Vec<Difference>>,
    spare_clauses: u128,
    clause: Vec<Lit>,
    pub(super) charge: Charge,
}

impl<'a> Encoder<'a> {
    /// All constraints of the model, unless a variable has too many values for a diagram's literals.
    pub(super) fn of(model: &'a Model, reduced: Reduced<'_>) -> Result<Option<Self>> {
        let limits = model.manager.limits();
        let Reduced { mut presolved, vars, constraints, graph, cost, needs } = reduced;
        let need_of =
            |(constraint, defined): (&Constraint, &Option<u32>)| match constraint.args.last() {
                Some(&bit) if *defined == Some(vars.root(bit) as u32) => {
                    needs[vars.root(bit)].times(vars.aliases[bit].sign)
                }
                _ => Need::BOTH,
            };
        let needs = Vec::from_iter(constraints.iter().zip(&graph.defined).map(need_of));
        let mut encoder = Self {
            model,
            sat: Solver::new(0),
            theory: Theory::new(limits),
            made: vec![Made::default(); vars.len()],
            vars,
            graph: Graph::default(),
            orders: Vec::new(),
            rows: Rows::new(cost.is_some()),
            memberships: Map::default(),
            comparisons: Map::default(),
            differences: BTreeMap::new(),
            spare_clauses: if model.methods.spells_out { SPARE_CLAUSES } else { 0 },
            clause: Vec::new(),
            charge: limits.memory().charge(),
        };
        let truth = encoder.new_literal();
        encoder.sat.add_clause(&[truth]);
        encoder.note_usage(&constraints, &needs, &graph);
        encoder.theory.fixed_bytes += graph.bytes();
        encoder.graph = graph;

        let mut unnamed = Vec::new();
        for (constraint, need) in constraints.into_iter().zip(needs) {
            encoder.check_limits()?;
            if !encoder.name_literal(&constraint) {
                unnamed.push((constraint, need));
            }
        }
        for (constraint, need) in unnamed {
            encoder.check_limits()?;
            presolved.constraints.extend(encoder.post(constraint, need)?);
        }
        encoder.check_limits()?;
        for global in &model.statement.globals {
            encoder.post_global(global)?;
        }
        if !encoder.post_diagrams(presolved)? {
            return Ok(None);
        }
        for (source, differences) in std::mem::take(&mut encoder.differences) {
            encoder.theory.add(Differences { source, differences });
        }
        Ok(Some(encoder))
    }

    fn check_limits(&mut self) -> Result<()> {
        self.model.manager.limits().check()?;
        self.charge.set(self.theory.bytes_with(&self.sat) + self.rows.bytes())
    }

    /// Gives back a constraint that is to be a diagram.
    fn post(&mut self, constraint: Constraint, need: Need) -> Result<Option<Constraint>> {
        let Constraint { rule, args } = &constraint;
        match rule {
            Rule::Sum(sum) => self.post_sum(sum, args, need),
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

    /// Adds a clause that the relaxation has in a better form.
    fn add_unrelaxed(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        if Lit::tidy(&mut self.clause) {
            self.sat.add_clause(&self.clause);
        }
    }

    fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.add_unrelaxed(literals);
        self.rows.add_clause(&self.clause);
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
            self.rows.add(TRUE, &Weighted::count_of(literals.iter().copied()), Span::at_most(1));
            for &literal in &literals {
                store.literals.add_effect(literal, Effect::Excludes(store.groups.len() as u32));
            }
            store.groups.push(literals.into());
        }
    }
}
