//! The constraints that are built when they are posted: diagrams and specs, and all-different and
//! `linear` on variables whose slots are settled.

use std::sync::Arc;

use hashbrown::HashTable;
use pleach_base::{Charge, Map, lock};
use pleach_core::{Error, Manager, Mdd, Result, Spec, Var, check_distinct, require};
use pleach_frontier::constraints::{Linear, Relation, sums_in};

use super::Model;
use super::language::checked_sum;
use crate::domain::Domain;
use crate::kernel::Shifted;
use crate::network::{Binding, Body, BoundSpec, Constraint, Methods, Operand, Shape, Shaper};
use crate::rule::Rule;
use crate::slots::{MAX_VALUES, Slots};
use crate::statement::{self, TRUE};
use crate::variable::{IntVar, Term};

/// What a model and its clones have built.
pub(super) struct Cache {
    shapes: HashTable<Arc<Shape>>,
    /// What each posted diagram became, or `None` if it had no solution.
    posted: Map<(Mdd, Vec<Var>, Binding), Option<Body>>,
    charge: Charge,
}

impl Cache {
    pub(super) fn new(manager: &Manager) -> Self {
        let charge = manager.limits().memory().charge();
        Self { shapes: HashTable::new(), posted: Map::default(), charge }
    }

    fn shaper<'a>(&'a mut self, manager: &'a Manager, methods: Methods) -> Shaper<'a> {
        Shaper { manager, methods, shapes: &mut self.shapes, charge: &mut self.charge }
    }
}

fn terms_of(terms: impl IntoIterator<Item = impl Into<Term>>) -> Vec<Term> {
    terms.into_iter().map(Into::into).collect()
}

impl Model {
    /// The terms, unless one has no settled slots.
    fn shifted(&self, terms: &[Term]) -> Result<Option<Vec<Shifted<'_>>>> {
        let mut shifted = Vec::new();
        for term in terms {
            let var = self.number(term.var)?;
            if let Some(slots) = &self.statement.slots[var] {
                shifted.push(Shifted { var: var as u32, slots, offset: term.offset });
            }
        }
        Ok((shifted.len() == terms.len()).then_some(shifted))
    }

    /// Settles the slots of the terms' variables, and binds a spec's positions to them.
    fn bind(&mut self, terms: &[Term]) -> Result<(Binding, Vec<u32>)> {
        for term in terms {
            let var = self.number(term.var)?;
            if self.statement.slots[var].is_some() {
                continue;
            }
            let (domain, most) = (&self.statement.domains[var], MAX_VALUES as u64);
            if domain.size() > most.into() {
                return Err(Error::too_large("values of a variable in a diagram", most));
            }
            let slots = Slots::new(domain);
            self.change(0)?.slots[var] = Some(slots);
        }
        Ok(Binding::new(self.shifted(terms)?.into_iter().flatten().map(Operand::Shifted)))
    }

    /// Adds a constraint. A body of `None` has no solution.
    fn add_built(&mut self, vars: Vec<u32>, body: Option<Body>) -> Result<()> {
        let statement = self.change(size_of::<Constraint>() + size_of_val(&vars[..]))?;
        match body {
            None => {
                statement.is_refuted = true;
                statement.is_refuted_unnamed |= statement.open_groups == 0;
            }
            Some(_) if vars.is_empty() => {}
            Some(body) => {
                statement.built.push(Constraint { vars, body });
                statement.restated.push(None);
            }
        }
        Ok(())
    }

    /// Notes the rule for the constraint that was built last, unless there are no more than `before`.
    fn restate(&mut self, before: usize, constraint: statement::Constraint) -> Result<()> {
        let bytes = size_of_val(&constraint) + 3 * size_of_val(&constraint.args[..]);
        if let Some(restated) = self.change(bytes)?.restated.get_mut(before) {
            *restated = Some(constraint);
        }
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
        let terms: Map<Var, Term> = vars.iter().copied().zip(terms_of(terms)).collect();
        let snapshot = diagram.within(&self.manager.limits().budget()).snapshot_over(&vars)?;
        let terms: Vec<Term> = snapshot.variables().iter().map(|var| terms[var]).collect();
        let (binding, scope) = self.bind(&terms)?;
        let key = (diagram.clone(), snapshot.variables().to_vec(), binding.clone());
        let mut cache = lock(&self.cache);
        let body = match cache.posted.get(&key) {
            Some(body) => body.clone(),
            None => {
                let eager_steps = self.methods.eager_steps.saturating_mul(16);
                let methods = Methods { eager_steps, ..self.methods };
                cache.shaper(&self.manager, methods).spec(BoundSpec::new(snapshot, binding))?
            }
        };
        cache.posted.insert(key, body.clone());
        drop(cache);
        self.add_built(scope, body)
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
        self.post_by(spec, &terms_of(terms), self.methods)
    }

    /// Like [`post_spec`](Self::post_spec), for a spec that is known to be too large to build. It
    /// spends no time on trying, and propagation looks no further than the next open term.
    pub fn post_lazily(
        &mut self,
        spec: impl Spec + Send + 'static,
        terms: impl IntoIterator<Item = impl Into<Term>>,
    ) -> Result<()> {
        let methods = Methods { eager_steps: 0, lookahead: 0, ..self.methods };
        self.post_by(spec, &terms_of(terms), methods)
    }

    fn post_by(
        &mut self,
        spec: impl Spec + Send + 'static,
        terms: &[Term],
        methods: Methods,
    ) -> Result<()> {
        let (binding, scope) = self.bind(terms)?;
        let (given, wanted) = (terms.len(), spec.variables().len());
        require!(given == wanted, "{given} terms were given for a spec of {wanted} variables");
        let body =
            lock(&self.cache).shaper(&self.manager, methods).spec(BoundSpec::new(spec, binding))?;
        self.add_built(scope, body)
    }

    /// No two of the terms have the same value.
    pub fn all_different(
        &mut self,
        terms: impl IntoIterator<Item = impl Into<Term>>,
    ) -> Result<()> {
        self.all_different_terms(&terms_of(terms))
    }

    fn all_different_terms(&mut self, terms: &[Term]) -> Result<()> {
        let vars: Vec<IntVar> = terms.iter().map(|term| term.var).collect();
        let rule = Rule::Distinct(terms.iter().map(|term| term.offset).collect());
        let Some(shifted) = self.shifted(terms)? else { return self.add_rule(rule, &vars) };
        let (scope, body) =
            lock(&self.cache).shaper(&self.manager, self.methods).all_different(&shifted)?;
        let before = self.statement.built.len();
        self.add_built(scope, body)?;
        self.restate(before, statement::Constraint { rule, args: self.numbers(&vars)? })
    }

    /// The sum over `(coefficient, variable)` is in `relation` to `constant`. On variables from
    /// [`int_var`](Self::int_var) it is a spec, whatever its size. [`sum_in`](Self::sum_in) reasons
    /// on bounds where that would be large.
    pub fn linear(
        &mut self,
        terms: &[(i64, IntVar)],
        relation: Relation,
        constant: i64,
    ) -> Result<()> {
        let vars = terms_of(terms.iter().map(|term| term.1));
        let Some(shifted) = self.shifted(&vars)? else {
            return self.sum_in(terms, Domain(sums_in(relation, constant.into())));
        };
        let stated = checked_sum(self.terms(terms)?, sums_in(relation, constant.into()), TRUE).ok();
        // The spec's values count from the least of each variable.
        let mut constant = i128::from(constant);
        let (mut sizes, mut from_zero) = (Vec::new(), Vec::new());
        for (&(factor, var), term) in terms.iter().zip(shifted) {
            let hull = term.hull();
            let too_wide =
                Error::too_large("between a term's least and greatest value", u32::MAX.into());
            sizes.push(u32::try_from(hull.size()).map_err(|_| too_wide)?);
            from_zero.push(Term { var, offset: -hull.least });
            let moved = constant.checked_sub(i128::from(factor) * hull.least);
            constant = moved.ok_or(Error::too_large("bits in a sum", 128))?;
        }
        let weighted = Vec::from_iter(terms.iter().map(|term| term.0).zip(Var::list(sizes)));
        let before = self.statement.built.len();
        self.post_by(Linear::new(&weighted, relation, constant), &from_zero, self.methods)?;
        stated.map_or(Ok(()), |stated| self.restate(before, stated))
    }
}
