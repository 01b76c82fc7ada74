//! Undoing what flattening did: helper variables become views of the model's own.
//!
//! A helper that is a function of one other variable, such as the bit of a reified equality or the
//! result of `bool2int`, is replaced by that function. A sum over such bits is then one constraint on
//! the variables behind them.

use std::sync::Arc;

use pleach_base::Map;
use pleach_core::{Manager, Result};

use crate::domain::{Domain, Span};
use crate::problem::{Constraint, FlatZinc};
use crate::rule::Rule;
use crate::unbounded::Open;

/// A variable of more values than this is wide: it gets no views and no diagrams.
pub(crate) const NARROW: u128 = 4096;

/// Inference stops after so many passes, as bounds can creep one value at a time.
const MAX_PASSES: usize = 50;

/// A function of a root variable: an offset, or a sorted table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct View {
    pub(crate) root: usize,
    pub(crate) offset: i128,
    pub(crate) table: Option<Arc<[(i128, i128)]>>,
}

impl View {
    fn of(root: usize, table: Vec<(i128, i128)>) -> Self {
        let offset = table.first().map_or(0, |(from, to)| to - from);
        let is_offset = table.iter().all(|(from, to)| to - from == offset);
        Self { root, offset, table: (!is_offset).then(|| table.into()) }
    }

    pub(crate) fn at(&self, value: i128) -> Option<i128> {
        let Some(table) = &self.table else { return Some(value + self.offset) };
        table.binary_search_by_key(&value, |entry| entry.0).ok().map(|place| table[place].1)
    }

    fn entries(&self, (least, most): Span) -> Option<&[(i128, i128)]> {
        let table = self.table.as_ref()?;
        Some(
            &table[table
                .partition_point(|entry| entry.0 < least)
                .min(table.partition_point(|entry| entry.0 <= most))
                ..table.partition_point(|entry| entry.0 <= most)],
        )
    }

    /// Its bounds where the root has these.
    pub(crate) fn span(&self, root: Span) -> Span {
        let Some(entries) = self.entries(root) else {
            return (root.0 + self.offset, root.1 + self.offset);
        };
        entries
            .iter()
            .map(|entry| (entry.1, entry.1))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((1, 0))
    }

    /// The root's bounds within `root` where the view has these.
    pub(crate) fn back(&self, root: Span, (least, most): Span) -> Option<Span> {
        let Some(entries) = self.entries(root) else {
            return Some((root.0.max(least - self.offset), root.1.min(most - self.offset)))
                .filter(|span| span.0 <= span.1);
        };
        let fits = |entry: &&(i128, i128)| (least..=most).contains(&entry.1);
        Some((entries.iter().find(fits)?.0, entries.iter().rfind(fits)?.0))
    }
}

pub(crate) struct Folded {
    /// Those of roots count. An empty one leaves no solution.
    pub(crate) domains: Vec<Domain>,
    pub(crate) views: Vec<View>,
    pub(crate) constraints: Vec<Constraint>,
    /// The variables that must stay roots.
    pub(crate) is_kept: Vec<bool>,
    /// Those of them that lack a bound.
    pub(crate) open: Vec<Open>,
    /// The variables that a search is told to branch on. They may become views, but their roots stay.
    branched: Vec<usize>,
}

impl Folded {
    /// The model as it is, with nothing kept.
    pub(crate) fn unfolded(model: &FlatZinc) -> Self {
        let count = model.domains.len();
        Self {
            domains: model.domains.clone(),
            views: (0..count).map(|root| View { root, offset: 0, table: None }).collect(),
            constraints: model.constraints.clone(),
            is_kept: vec![false; count],
            open: Vec::new(),
            branched: Vec::new(),
        }
    }

    pub(crate) fn new(
        model: &FlatZinc,
        objective: Option<usize>,
        branched: &[usize],
        manager: &Manager,
    ) -> Result<Self> {
        let mut folded = Self { branched: branched.to_vec(), ..Self::unfolded(model) };
        for &var in model.outputs.iter().flat_map(|output| &output.vars).chain(&objective) {
            folded.is_kept[var] = true;
        }
        folded.infer(manager)?;
        if !folded.is_refuted() {
            folded.open = folded.find_open(model, manager)?;
            folded.make_views(manager)?;
        }
        if !folded.is_refuted() {
            folded.merge_elements();
        }
        Ok(folded)
    }

    pub(crate) fn is_refuted(&self) -> bool {
        self.domains.iter().any(|domain| domain.size() == 0)
    }

    pub(crate) fn span(&self, var: usize) -> Span {
        self.views[var].span(self.domains[self.views[var].root].span())
    }

    pub(crate) fn fixed(&self, var: usize) -> Option<i128> {
        Some(self.span(var)).filter(|span| span.0 == span.1).map(|span| span.0)
    }

    /// The distinct roots of the arguments that are not fixed.
    pub(crate) fn roots(&self, args: &[usize]) -> Vec<usize> {
        let mut roots: Vec<usize> = args
            .iter()
            .filter(|&&arg| self.fixed(arg).is_none())
            .map(|&arg| self.views[arg].root)
            .collect();
        roots.sort_unstable();
        roots.dedup();
        roots
    }

    pub(crate) fn infer(&mut self, manager: &Manager) -> Result<()> {
        for Constraint { rule, args } in &self.constraints {
            let alphabet = if let Rule::Automaton(next, ..) = rule {
                Some(Domain::of(next.keys().map(|key| key.1)))
            } else {
                None
            };
            for (place, &arg) in args.iter().enumerate() {
                let allowed = match rule {
                    Rule::Table(rows) if self.domains[arg].size() > 64 => {
                        Some(Domain::of(rows.iter().map(|row| row[place])))
                    }
                    Rule::Linear(factors, sets) if place == 0 && factors[..] == [1] => {
                        self.fixed(args[1]).map(|bit| sets[bit as usize].clone())
                    }
                    _ => alphabet.clone().filter(|_| self.domains[arg].size() > 64),
                };
                self.domains[arg] = allowed.map_or(self.domains[arg].clone(), |allowed| {
                    allowed.intersection(&self.domains[arg])
                });
            }
        }
        let mut has_changed = !self.is_refuted();
        for pass in 0..MAX_PASSES {
            if !std::mem::take(&mut has_changed) {
                break;
            }
            for step in 0..self.constraints.len() {
                manager.limits().check()?;
                let Constraint { rule, args } = &self.constraints
                    [if pass % 2 == 0 { step } else { self.constraints.len() - 1 - step }];
                let mut spans: Vec<Span> =
                    args.iter().map(|&arg| self.domains[arg].span()).collect();
                if spans.iter().any(|span| span.0 > span.1) || rule.narrow(&mut spans).is_none() {
                    self.domains.push(Domain::default());
                    return Ok(());
                }
                for (&arg, (least, most)) in args.iter().zip(spans) {
                    if (least, most) != self.domains[arg].span() {
                        self.domains[arg] =
                            self.domains[arg].intersection(&Domain::range(least, most));
                        has_changed = true;
                    }
                }
            }
        }
        Ok(())
    }

    /// The value of the root `to` for each value of `from` that has one, if a constraint on just those
    /// two makes it a function.
    fn function(
        &self,
        Constraint { rule, args }: &Constraint,
        from: usize,
        to: usize,
    ) -> Option<Vec<(i128, i128)>> {
        let place = args
            .iter()
            .position(|&arg| self.views[arg].root == to && self.views[arg].table.is_none())?;
        let spans = |value: i128, of_to: Span| -> Vec<Span> {
            let span = |view: &View| {
                if view.root == from {
                    (value, value)
                } else if view.root == to {
                    of_to
                } else {
                    self.domains[view.root].span()
                }
            };
            args.iter().map(|&arg| self.views[arg].span(span(&self.views[arg]))).collect()
        };
        let mut table = Vec::new();
        for value in (self.domains[from].size() <= NARROW).then(|| self.domains[from].values())? {
            let mut own = spans(value, self.domains[to].span());
            if rule.narrow(&mut own).is_some() {
                let result = (own[place].0 == own[place].1)
                    .then_some(own[place].0 - self.views[args[place]].offset)?;
                table.extend(
                    (self.domains[to].contains(result)
                        && rule.holds(&spans(value, (result, result))))
                    .then_some((value, result)),
                );
            }
        }
        Some(table)
    }

    fn make_views(&mut self, manager: &Manager) -> Result<()> {
        let mut dependants: Vec<Vec<usize>> = (0..self.views.len()).map(|var| vec![var]).collect();
        for _ in 0..MAX_PASSES {
            let before = self.constraints.len();
            for constraint in std::mem::take(&mut self.constraints) {
                manager.limits().check()?;
                let pairs = if let [a, b] = self.roots(&constraint.args)[..] {
                    vec![(a, b), (b, a)]
                } else {
                    Vec::new()
                };
                let mut helpers = pairs.into_iter().filter(|pair| !self.is_kept[pair.1]);
                let Some((from, to, table)) = helpers
                    .find_map(|(from, to)| Some((from, to, self.function(&constraint, from, to)?)))
                else {
                    self.constraints.push(constraint);
                    continue;
                };
                self.domains[from] = Domain::of(table.iter().map(|entry| entry.0));
                if table.is_empty() {
                    return Ok(());
                }
                for var in std::mem::take(&mut dependants[to]) {
                    let composed = table
                        .iter()
                        .filter_map(|&(value, middle)| Some((value, self.views[var].at(middle)?)));
                    self.views[var] = View::of(from, composed.collect());
                    dependants[from].push(var);
                }
            }
            if self.constraints.len() == before {
                break;
            }
        }
        Ok(())
    }

    /// How many constraints each root is in, and one more if it is branched on.
    pub(crate) fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.views.len()];
        self.constraints
            .iter()
            .flat_map(|own| self.roots(&own.args))
            .chain(self.roots(&self.branched))
            .for_each(|root| uses[root] += 1);
        uses
    }

    /// Elements that share an index become one table, without the index if nothing else needs it.
    fn merge_elements(&mut self) {
        let (uses, mut groups) = (self.uses(), Map::<usize, Vec<_>>::default());
        for (place, constraint) in self.constraints.iter().enumerate() {
            if let (Rule::Table(_), &[index, item]) = (&constraint.rule, &constraint.args[..])
                && self.roots(&constraint.args).len() == 2
            {
                let (from, to) = (self.views[index].root, self.views[item].root);
                groups.entry(from).or_default().extend(self.function(constraint, from, to).map(
                    |table| {
                        (place, to, View { table: Some(table.into()), ..self.views[from].clone() })
                    },
                ));
            }
        }
        let mut groups: Vec<_> = groups.into_iter().filter(|group| group.1.len() > 1).collect();
        groups.sort_unstable_by_key(|group| group.0);
        let mut is_merged = vec![false; self.constraints.len() + groups.len()];
        for (index, items) in groups {
            let skipped = usize::from(!self.is_kept[index] && uses[index] == items.len());
            let row = |value: i128| {
                [Some(value)]
                    .into_iter()
                    .chain(items.iter().map(|item| item.2.at(value)))
                    .skip(skipped)
                    .collect()
            };
            let mut rows: Vec<Vec<i128>> = self.domains[index].values().filter_map(row).collect();
            rows.sort_unstable();
            rows.dedup();
            let args =
                [index].into_iter().chain(items.iter().map(|item| item.1)).skip(skipped).collect();
            self.constraints.push(Constraint { rule: Rule::Table(rows), args });
            items.iter().for_each(|item| is_merged[item.0] = true);
        }
        let mut is_merged = is_merged.into_iter();
        self.constraints.retain(|_| is_merged.next() != Some(true));
    }

    /// The place of the term that is `root` itself in a sum that has one value, and that value.
    pub(crate) fn defining(
        &self,
        Constraint { rule, args }: &Constraint,
        root: usize,
    ) -> Option<(usize, i128)> {
        let Rule::Linear(factors, sets) = rule else { return None };
        let (set, mut places) = (
            &sets[self.fixed(args[factors.len()])? as usize],
            (0..factors.len()).filter(|&place| self.views[args[place]].root == root),
        );
        let place = places
            .next()
            .filter(|&place| factors[place] != 0 && self.views[args[place]].table.is_none())?;
        (set.size() == 1 && places.next().is_none()).then_some((place, set.span().0))
    }

    /// A helper that only names a sum goes, and its domain becomes that of the sum. For a count, so
    /// does an output that names a sum of outputs.
    pub(crate) fn drop_named_sums(&mut self, is_counting: bool) {
        let uses = self.uses();
        for index in 0..self.constraints.len() {
            let roots = self.roots(&self.constraints[index].args);
            let is_implied = is_counting && roots.iter().all(|&root| self.is_kept[root]);
            let mut helpers = roots
                .into_iter()
                .filter(|&root| (is_implied || !self.is_kept[root]) && uses[root] == 1);
            let Some((root, (place, total))) = helpers
                .find_map(|root| Some((root, self.defining(&self.constraints[index], root)?)))
            else {
                continue;
            };
            let Constraint { rule: Rule::Linear(factors, sets), args } =
                &mut self.constraints[index]
            else {
                continue;
            };
            let (factor, offset) = (factors[place], self.views[args[place]].offset);
            if factor.abs() == 1 {
                let rest =
                    |span: &Span| crate::rule::scaled(-factor, (span.0 + offset, span.1 + offset));
                let set: Domain = self.domains[root]
                    .spans()
                    .iter()
                    .map(rest)
                    .map(|span| (total + span.0, total + span.1))
                    .collect();
                let holds = usize::from(sets[1].size() == 1);
                (sets[1 - holds], sets[holds]) = (set.complement(), set);
                self.is_kept[root] = false;
                factors.remove(place);
                args.remove(place);
            }
        }
    }
}
