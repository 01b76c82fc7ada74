//! Which way each root can move without breaking a constraint, if all that it defines moves along.
//!
//! A Boolean that nothing needs low only has to imply its comparison, which is half reification. A free root that nothing needs
//! high may as well have its least value, which is dual fixing.

use pleach_base::{Ranges, Span};

use super::{Form, Reduced};
use crate::rule::{Operation, Rule};
use crate::statement::Constraint;

/// Whether something may break if a value rises, and if it falls.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Need {
    pub(crate) low: bool,
    pub(crate) high: bool,
}

impl Need {
    pub(super) const LOW: Self = Self { low: true, high: false };
    pub(crate) const BOTH: Self = Self { low: true, high: true };

    /// That of a value within `reach` that is to be among `allowed`.
    fn of(allowed: &Ranges, reach: Span) -> Self {
        let mut pieces = allowed.within(reach);
        match (pieces.next(), pieces.next()) {
            (Some(piece), None) => {
                Self { low: piece.most < reach.most, high: piece.least > reach.least }
            }
            _ => Self::BOTH,
        }
    }

    fn or(self, other: Self) -> Self {
        Self { low: self.low || other.low, high: self.high || other.high }
    }

    /// That of a multiple.
    pub(crate) fn times(self, factor: i128) -> Self {
        if factor < 0 { Self { low: self.high, high: self.low } } else { self }
    }
}

struct Finder<'r, 'a> {
    reduced: &'r Reduced<'a>,
    needs: Vec<Need>,
}

impl Finder<'_, '_> {
    fn add(&mut self, var: usize, need: Need) {
        let alias = self.reduced.vars.aliases[var];
        self.needs[alias.root] = self.needs[alias.root].or(need.times(alias.sign));
    }

    fn add_all(&mut self, vars: &[usize], need: Need) {
        for &var in vars {
            self.add(var, need);
        }
    }

    fn add_terms(&mut self, Form { terms, .. }: &Form, need: Need) {
        for &(factor, root) in terms {
            self.add(root, need.times(factor));
        }
    }

    /// A sum is to be among `allowed`.
    fn add_sum(&mut self, form: &Form, allowed: &Ranges) {
        let reach = self.reduced.vars.reach(&form.terms).plus(Span::of(form.constant));
        self.add_terms(form, Need::of(allowed, reach));
    }

    /// The need of a result whose definition gives values within `reach`. Its own domain is a constraint too.
    fn of_result(&self, var: usize, reach: Span) -> Need {
        let (vars, alias) = (&self.reduced.vars, self.reduced.vars.aliases[var]);
        let of_root = reach.plus(Span::of(-alias.offset)).scaled(alias.sign);
        Need::of(&vars.domains[alias.root], of_root).or(self.needs[alias.root]).times(alias.sign)
    }

    /// Passes the need of a root on to those that define it.
    fn pass_on(&mut self, root: usize, Constraint { rule, args }: &Constraint) {
        let vars = &self.reduced.vars;
        let hull = |items: &[usize]| items.iter().map(|&item| vars.span(item)).reduce(Span::hull);
        match rule {
            Rule::Sum(_) if let Some(sum) = self.reduced.sum_of(root) => {
                let reach = vars.reach(&sum.terms).plus(Span::of(sum.constant));
                self.add_terms(&sum, self.of_result(root, reach));
            }
            Rule::Sum(sum) if vars.root(args[sum.factors.len()]) == root => {
                let need = self.of_result(args[sum.factors.len()], Span::new(0, 1));
                let form = vars.form_of(sum, args);
                for (bit, _) in [(0, need.low), (1, need.high)].into_iter().filter(|side| side.1) {
                    self.add_sum(&form, sum.sums_for(bit));
                }
            }
            &Rule::Extreme { sign } if args.len() > 1 => {
                let spans = args[1..].iter().map(|&item| vars.span(item).scaled(sign));
                let reach = spans.reduce(Span::greater).unwrap_or(Span::EMPTY).scaled(sign);
                self.add_all(&args[1..], self.of_result(args[0], reach));
            }
            Rule::Element { .. } if let Some(reach) = hull(&args[2..]) => {
                self.add(args[0], Need::BOTH);
                self.add_all(&args[2..], self.of_result(args[1], reach));
            }
            Rule::Operation(Operation::Times)
                if hull(&args[..2]).is_some_and(|it| it.least >= 0) =>
            {
                let (a, b) = (vars.span(args[0]), vars.span(args[1]));
                let reach = Span::new(a.least * b.least, a.most * b.most);
                self.add_all(&args[..2], self.of_result(args[2], reach));
            }
            _ => self.add_all(args, Need::BOTH),
        }
    }
}

impl Reduced<'_> {
    /// The need of each root, where some variables have one of their own.
    pub(super) fn find_needs(&self, given: &[usize], need: Need) -> Vec<Need> {
        let (vars, graph) = (&self.vars, &self.graph);
        let mut finder = Finder { reduced: self, needs: vec![Need::default(); vars.len()] };
        finder.add_all(given, need);
        for at in (0..graph.scopes.count()).filter(|&at| graph.defined[at].is_none()) {
            if let Some(Constraint { rule: Rule::Sum(sum), args }) = self.constraints.get(at)
                && let Some(bit) = vars.fixed(args[sum.factors.len()])
            {
                finder.add_sum(&vars.form_of(sum, args), sum.sums_for(bit));
                continue;
            }
            for &root in graph.scopes.of(at) {
                finder.add(root as usize, Need::BOTH);
            }
        }
        for root in graph.order.iter().rev().map(|&root| root as usize) {
            if let Some(definition) = self.definition(root) {
                finder.pass_on(root, definition);
            }
        }
        finder.needs
    }

    pub(super) fn fix_unneeded(&mut self, needs: &[Need]) {
        for root in self.graph.free().filter(|&root| needs[root] != Need::BOTH) {
            let Span { least, most } = self.vars.span(root);
            self.vars.domains[root] = Span::of(if needs[root].high { most } else { least }).into();
        }
    }
}
