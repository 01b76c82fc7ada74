//! Helpers that are functions of one other variable.

use std::collections::BTreeMap;

use pleach_base::{Limits, Ranges, Span};
use pleach_core::Result;

use super::{CONSTRAINT_STEPS, MAX_PASSES, Presolved};
use crate::rule::Rule;
use crate::statement::Constraint;
use crate::view::View;

/// The root `to` as a function of the root `from`.
struct Function {
    from: usize,
    to: usize,
    /// Each value of `from` that has an image, and that image.
    table: Vec<(i128, i128)>,
}

impl Presolved<'_> {
    /// The function that a constraint on just these two roots makes, if it makes one.
    fn function(
        &self,
        constraint: &Constraint,
        from: usize,
        to: usize,
        max_values: u128,
    ) -> Option<Function> {
        let Constraint { rule, args } = constraint;
        if self.domains[from].size() > max_values {
            return None;
        }
        let (place, offset) = args.iter().enumerate().find_map(|(place, &arg)| {
            Some((place, self.views[arg].offset().filter(|_| self.roots[arg] == to)?))
        })?;
        let spans_at = |value: i128, of_to: Span| -> Option<Vec<Span>> {
            let span = |&arg: &usize| {
                let span = match self.roots[arg] {
                    root if root == from => self.views[arg].span(Span::of(value)),
                    root if root == to => self.views[arg].span(of_to),
                    _ => self.span(arg),
                };
                (!span.is_empty()).then_some(span)
            };
            args.iter().map(span).collect()
        };
        let mut table = Vec::new();
        for value in self.domains[from].values() {
            let Some(mut spans) = spans_at(value, self.domains[to].hull()) else { continue };
            if rule.narrow(&mut spans).is_none() {
                continue;
            }
            let image = spans[place].value()? - offset;
            let holds = || spans_at(value, Span::of(image)).is_some_and(|spans| rule.holds(&spans));
            if self.domains[to].contains(image) && holds() {
                table.push((value, image));
            }
        }
        Some(Function { from, to, table })
    }

    /// The helper that a constraint defines in terms of one other root.
    fn defined_helper(&self, constraint: &Constraint, max_values: u128) -> Option<Function> {
        let [a, b] = self.open_roots(&constraint.args)[..] else { return None };
        let mut ways = [(a, b), (b, a)].into_iter().filter(|&(_, to)| !self.is_kept(to));
        ways.find_map(|(from, to)| self.function(constraint, from, to, max_values))
    }

    /// Replaces each constraint that defines a helper by a view. Returns false if there is no solution.
    pub(super) fn make_views(&mut self, max_values: u128, limits: &Limits) -> Result<bool> {
        // For each root, its views other than itself.
        let mut dependants: Vec<Vec<usize>> = vec![Vec::new(); self.views.len()];
        for _ in 0..MAX_PASSES {
            let before = self.constraints.len();
            for constraint in std::mem::take(&mut self.constraints) {
                limits.spend(CONSTRAINT_STEPS)?;
                let helper = self.defined_helper(&constraint, max_values);
                let Some(Function { from, to, table }) = helper else {
                    self.constraints.push(constraint);
                    continue;
                };
                if table.is_empty() {
                    return Ok(false);
                }
                self.domains[from] = Ranges::of(table.iter().map(|entry| entry.0));
                for var in std::mem::take(&mut dependants[to]).into_iter().chain([to]) {
                    let compose = |&(value, middle): &_| Some((value, self.views[var].at(middle)?));
                    let view = View::of(table.iter().filter_map(compose).collect());
                    self.charge.add(view.bytes().saturating_sub(self.views[var].bytes()))?;
                    self.views[var] = view;
                    self.roots[var] = from;
                    dependants[from].push(var);
                }
            }
            if self.constraints.len() == before {
                break;
            }
        }
        Ok(true)
    }

    /// Elements that share an index become one table, without the index if nothing else needs it.
    pub(super) fn merge_elements(&mut self, max_values: u128, limits: &Limits) -> Result<()> {
        // For each index: the places of its constraints, and their functions.
        let mut groups: BTreeMap<usize, Vec<(usize, Function)>> = BTreeMap::new();
        let mut functions = limits.memory().charge();
        for (place, constraint) in self.constraints.iter().enumerate() {
            limits.spend(CONSTRAINT_STEPS)?;
            if let (Rule::Table(_), &[index, item]) = (&constraint.rule, &constraint.args[..])
                && self.open_roots(&constraint.args).len() == 2
                && let Some(function) =
                    self.function(constraint, self.roots[index], self.roots[item], max_values)
            {
                functions.add(size_of_val(&function.table[..]))?;
                groups.entry(function.from).or_default().push((place, function));
            }
        }
        groups.retain(|_, elements| elements.len() > 1);
        let uses = self.uses();
        let mut is_merged = vec![false; self.constraints.len()];
        for (index, elements) in groups {
            limits.spend(CONSTRAINT_STEPS)?;
            let row_bytes = (elements.len() + 4) * size_of::<i128>();
            self.charge.add(elements[0].1.table.len() * row_bytes)?;
            let mut args = Vec::new();
            let mut columns = Vec::new();
            if self.is_kept(index) || uses[index] > elements.len() {
                args.push(index);
                columns.push(View::SAME);
            }
            for (place, Function { to, table, .. }) in elements {
                is_merged[place] = true;
                args.push(to);
                columns.push(View::Table(table.into()));
            }
            let row = |value: i128| columns.iter().map(|column| column.at(value)).collect();
            let rule = Rule::table(self.domains[index].values().filter_map(row).collect());
            self.constraints.push(Constraint { rule, args });
        }
        let mut is_merged = is_merged.into_iter();
        self.constraints.retain(|_| is_merged.next() != Some(true));
        Ok(())
    }
}
