//! From a folded model to one of the solver.

mod forms;
mod order;

use forms::{BASE, Bounds, Diagram, Digits};
use pleach_base::Map;
use pleach_core::{Manager, Result, Var};
use pleach_solver::{IntVar, Model, Term};

use crate::domain::{Domain, Span};
use crate::fold::{Folded, NARROW, View};
use crate::problem::Constraint;
use crate::rule::{Rule, Walk};

/// A constraint whose diagram may have more edges than this gets bounds reasoning.
const MAX_EDGES: f64 = 200_000.0;

/// A root with few values is wide all the same if they lie further apart than this.
const MAX_SPREAD: i128 = 1 << 31;

pub(crate) struct Posted {
    pub(crate) folded: Folded,
    pub(crate) model: Model,
    pub(crate) vars: Vec<IntVar>,
    /// For each root that the solver has.
    digits: Map<usize, Digits>,
    /// A number for each distinct diagram. Most constraints are like many others.
    numbers: Map<Diagram, usize>,
}

impl Posted {
    /// Declares `roots` in their order. A kept one is a single variable up to `plain_values`.
    pub(crate) fn new(
        folded: Folded,
        roots: &[usize],
        plain_values: u128,
        manager: &Manager,
    ) -> Result<Self> {
        let mut posted = Self {
            folded,
            model: Model::with_limits_of(manager),
            vars: Vec::new(),
            digits: Map::default(),
            numbers: Map::default(),
        };
        for &root in roots {
            posted
                .declare(root, if posted.folded.is_kept[root] { plain_values } else { NARROW })?;
        }
        for constraint in std::mem::take(&mut posted.folded.constraints) {
            manager.limits().check()?;
            posted.post(constraint)?;
        }
        Ok(posted)
    }

    fn declare(&mut self, root: usize, plain_values: u128) -> Result<()> {
        let (domain, first) = (self.folded.domains[root].clone(), self.vars.len());
        let (least, most) = domain.span();
        if domain.size() <= plain_values && most - least < MAX_SPREAD {
            self.vars.push(self.model.int_var(domain.values().map(|value| value as i64))?);
            self.digits.insert(root, Digits { places: vec![first], least: 0 });
            return Ok(());
        }
        self.vars
            .extend(self.model.int_vars((most - least).ilog(BASE) as usize + 1, 0..BASE as i64)?);
        self.digits.insert(root, Digits { places: (first..self.vars.len()).collect(), least });
        let is_set = self.constant(1);
        self.post_bounds(Rule::linear(vec![1], domain), &[root, is_set])
    }

    fn constant(&mut self, value: i128) -> usize {
        self.folded.add_root(Domain::range(value, value))
    }

    /// The solver's variables for a root, from the most significant.
    pub(crate) fn vars_of(&self, root: usize) -> Vec<IntVar> {
        self.digits
            .get(&root)
            .into_iter()
            .flat_map(|digits| &digits.places)
            .map(|&place| self.vars[place])
            .collect()
    }

    /// The solver's variables to branch on in place of `var`, from the most significant. They have its
    /// values in its order, and those very values if `is_value_needed`. So a view may get variables of
    /// its own.
    pub(crate) fn branch_vars(&mut self, var: usize, is_value_needed: bool) -> Result<Vec<IntVar>> {
        let view = self.folded.views[var].clone();
        let is_like_root = view.table.is_none() && (view.offset == 0 || !is_value_needed);
        if self.folded.fixed(var).is_some() || !self.digits.contains_key(&view.root) {
            return Ok(Vec::new());
        } else if is_like_root {
            return Ok(self.vars_of(view.root));
        }
        let values = self.folded.domains[view.root].values();
        let rows = Vec::from_iter(values.filter_map(|value| Some(vec![value, view.at(value)?])));
        let own = self.folded.add_root(Domain::of(rows.iter().map(|row| row[1])));
        self.declare(own, NARROW)?;
        self.post(Constraint { rule: Rule::Table(rows), args: vec![view.root, own] })?;
        Ok(self.vars_of(own))
    }

    /// The value of a root in a solution.
    pub(crate) fn value(&self, root: usize, values: &[i64]) -> i128 {
        self.digits.get(&root).map_or(self.folded.domains[root].span().0, |digits| {
            digits.value(|place| values[self.vars[place].index()])
        })
    }

    fn plain(&self, arg: usize) -> Option<IntVar> {
        let digits = self.digits.get(&self.folded.views[arg].root)?;
        (digits.places.len() == 1).then(|| self.vars[digits.places[0]])
    }

    fn post_bounds(&mut self, rule: Rule, args: &[usize]) -> Result<()> {
        let (mut scope, mut local) = (Vec::new(), Map::default());
        let describe = |&arg: &usize| {
            let view = self.folded.views[arg].clone();
            let Some(own) =
                self.digits.get(&view.root).filter(|_| self.folded.fixed(arg).is_none())
            else {
                let span = self.folded.span(arg);
                return (
                    View { offset: 0, table: None, ..view },
                    Digits { places: Vec::new(), least: span.0 },
                    span,
                );
            };
            let place = |&place: &usize| {
                *local.entry(place).or_insert_with(|| {
                    scope.push(self.vars[place]);
                    scope.len() - 1
                })
            };
            let (places, whole) =
                (own.places.iter().map(place).collect(), self.folded.domains[view.root].span());
            (view, Digits { places, least: own.least }, whole)
        };
        let args = args.iter().map(describe).collect();
        self.model.post_bounds(Bounds { rule, args }, &scope)
    }

    /// About the most edges of a constraint's diagram. Tables and automata always get one.
    fn edges(&self, walk: &Walk<Rule>, args: &[usize]) -> f64 {
        let size = |arg: usize| {
            self.folded
                .fixed(arg)
                .map_or(self.folded.domains[self.folded.views[arg].root].size() as f64, |_| 1.0)
        };
        let (sizes, length) = (Vec::from_iter(args.iter().map(|&arg| size(arg))), |span: Span| {
            (span.1 - span.0) as f64 + 1.0
        });
        match &walk.rule {
            Rule::Linear(factors, _) => {
                let (mut paths, mut edges) = (1.0f64, 0.0);
                for (size, &rest) in sizes.iter().zip(&walk.rest).take(factors.len()) {
                    paths = paths.min(length(rest)).min(length(walk.rest[0]) - length(rest) + 1.0)
                        * size;
                    edges += paths;
                }
                edges
            }
            Rule::Operation(_) => {
                sizes[0] * sizes[1] + (sizes[0] * sizes[1]).min(sizes[2]) * sizes[2]
            }
            Rule::Extreme(_) => 2.0 * sizes[0] * sizes.iter().sum::<f64>(),
            Rule::Element => sizes[0] * sizes[1] * sizes.iter().sum::<f64>() / 2.0,
            _ => 0.0,
        }
    }

    fn post(&mut self, Constraint { mut rule, mut args }: Constraint) -> Result<()> {
        let is_narrow =
            args.iter().all(|&arg| self.folded.fixed(arg).is_some() || self.plain(arg).is_some());
        match &mut rule {
            Rule::Distinct if is_narrow => return self.post_distinct(&args),
            Rule::Distinct => {
                let (holds, unequal) =
                    (self.constant(1), Rule::linear(vec![1, -1], Domain::of([0]).complement()));
                let mut pairs = (0..args.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
                return pairs.try_for_each(|(a, b)| {
                    self.post(Constraint {
                        rule: unequal.clone(),
                        args: vec![args[a], args[b], holds],
                    })
                });
            }
            Rule::Linear(factors, sets) => {
                let mut terms: Vec<(usize, i128)> =
                    args.iter().copied().zip(factors.iter().copied()).collect();
                terms.sort_by_key(|&(arg, _)| {
                    self.plain(arg).filter(|_| self.folded.fixed(arg).is_none())
                });
                terms
                    .iter()
                    .enumerate()
                    .for_each(|(place, term)| (args[place], factors[place]) = *term);
                // As an all-different, "not equal" has the quickest kernel, and its values count as alike.
                if let (&[a, b, bit], [1, -1] | [-1, 1]) = (&args[..], &factors[..])
                    && let Some(ruled_out) = self
                        .folded
                        .fixed(bit)
                        .map(|bit| &sets[1 - bit as usize])
                        .filter(|set| set.size() == 1)
                    && let (Some(a), Some(b)) =
                        (self.term(a, 0), self.term(b, factors[0] * ruled_out.span().0))
                {
                    return self.model.all_different([a, b]);
                }
            }
            _ => {}
        }
        let walk = Walk::new(rule, args.iter().map(|&arg| self.folded.span(arg)).collect());
        if !is_narrow || self.edges(&walk, &args) > MAX_EDGES {
            return self.post_bounds(walk.rule, &args);
        }
        let fixed: Vec<Option<i128>> = args.iter().map(|&arg| self.folded.fixed(arg)).collect();
        let (mut open, mut sizes, mut terms) = (Vec::new(), Vec::new(), Vec::new());
        for (place, &arg) in args.iter().enumerate().filter(|arg| fixed[arg.0].is_none()) {
            let view = self.folded.views[arg].clone();
            let (least, most) = self.folded.domains[view.root].span();
            terms.extend(self.plain(arg).map(|var| var - least as i64));
            sizes.push((most - least + 1) as u32);
            open.push((place, View { root: 0, ..view }, least));
        }
        let (diagram, next) =
            (Diagram { walk, vars: Var::list(sizes), open, fixed }, self.numbers.len());
        let number = *self.numbers.entry(diagram.clone()).or_insert(next);
        self.model.post_numbered(diagram, number, terms)
    }

    /// An argument plus `more` as a term, if it is a narrow root with an offset.
    fn term(&self, arg: usize, more: i128) -> Option<Term> {
        let view = &self.folded.views[arg];
        Some(
            self.plain(arg).filter(|_| view.table.is_none())?
                + i64::try_from(view.offset + more).ok()?,
        )
    }

    /// An argument that is no term gets a variable of its own.
    fn post_distinct(&mut self, args: &[usize]) -> Result<()> {
        let mut terms = Vec::new();
        for &arg in args {
            if self.term(arg, 0).is_none() {
                let view = &self.folded.views[arg];
                let values = self.folded.fixed(arg).map_or_else(
                    || {
                        Domain::of(
                            self.folded.domains[view.root]
                                .values()
                                .filter_map(|value| view.at(value)),
                        )
                    },
                    |value| Domain::of([value]),
                );
                let (copy, holds, first) =
                    (self.folded.add_root(values), self.constant(1), self.vars.len());
                self.vars.push(
                    self.model
                        .int_var(self.folded.domains[copy].values().map(|value| value as i64))?,
                );
                self.digits.insert(copy, Digits { places: vec![first], least: 0 });
                self.post_bounds(Rule::linear(vec![1, -1], Domain::of([0])), &[arg, copy, holds])?;
                terms.push(self.vars[first].into());
            }
            terms.extend(self.term(arg, 0));
        }
        self.model.all_different(terms)
    }
}

impl Folded {
    fn add_root(&mut self, domain: Domain) -> usize {
        self.views.push(View { root: self.views.len(), offset: 0, table: None });
        self.domains.push(domain);
        self.is_kept.push(false);
        self.views.len() - 1
    }
}
