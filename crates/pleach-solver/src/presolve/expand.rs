//! Global constraints in terms of rules. Each helper is a function of the variables, so none multiplies a count.

use pleach_base::{Limits, Ranges, Span};
use pleach_core::Result;

use super::Presolved;
use crate::global::{Global, Task};
use crate::rule::{Operation, Rule};
use crate::statement::{Constraint, TRUE};

/// A resource is checked at each time if there are up to so many, and else at each task's start. Each check takes helpers for every task.
pub(crate) const MAX_TIMES: u128 = 512;

/// An all-different with spared values counts each other value if there are up to so many, and else takes pairs.
/// Counting takes a helper for each value and variable.
const MAX_COUNTED: u128 = 512;

/// An element of more items stays whole. A list of such elements takes helpers for the square of its length.
const MAX_SPLIT_ITEMS: usize = 64;

/// What a helper takes, with its constraint.
const HELPER_BYTES: usize = 700;

/// Checks the limits, and pays for so many more helpers.
type Check<'a> = &'a mut dyn FnMut(usize) -> Result<()>;

impl Presolved<'_> {
    fn constant(&mut self, value: i128) -> usize {
        self.add_root(Span::of(value).into())
    }

    fn require(&mut self, terms: Vec<(i64, usize)>, allowed: Span) {
        self.constraints.push(Constraint::sum(terms, allowed.into(), TRUE));
    }

    /// A new Boolean that says whether a sum is allowed.
    fn whether(&mut self, terms: &[(i64, usize)], allowed: impl Into<Ranges>) -> usize {
        let bit = self.add_root(Span::new(0, 1).into());
        self.constraints.push(Constraint::sum(terms.iter().copied(), allowed.into(), bit));
        bit
    }

    fn require_any(&mut self, bits: &[usize]) {
        self.require(bits.iter().map(|&bit| (1, bit)).collect(), Span::at_least(1));
    }

    fn expand_distinct(&mut self, vars: &[usize], spared: &Ranges, check: Check<'_>) -> Result<()> {
        let all: Ranges = vars.iter().flat_map(|&var| self.domains[var].spans()).copied().collect();
        let counted = spared.complement().intersection(&all);
        if counted.size() <= MAX_COUNTED {
            for value in counted.values() {
                check(vars.len())?;
                let taker = |&var: &usize| (1, self.whether(&[(1, var)], Span::of(value)));
                let takers = vars.iter().map(taker).collect();
                self.require(takers, Span::at_most(1));
            }
            return Ok(());
        }
        for (place, &var) in vars.iter().enumerate() {
            check(place)?;
            let is_spared = self.whether(&[(1, var)], spared.clone());
            for &other in &vars[..place] {
                let differs = self.whether(&[(1, var), (-1, other)], Ranges::of([0]).complement());
                self.require_any(&[is_spared, differs]);
            }
        }
        Ok(())
    }

    /// The tasks that run at `time` need no more than the capacity.
    fn limit_at(&mut self, time: usize, tasks: &[Task], capacity: usize) {
        let mut terms = vec![(-1, capacity)];
        for &Task { start, duration, demand } in tasks {
            let window = self.span(start).plus(self.span(duration).hull(Span::of(0)));
            if window.meet(self.span(time)).is_none() {
                continue;
            }
            let has_begun = self.whether(&[(1, start), (-1, time)], Span::at_most(0));
            let goes_on = self.whether(&[(1, start), (1, duration), (-1, time)], Span::at_least(1));
            let runs = self.whether(&[(1, has_begun), (1, goes_on)], Span::of(2));
            match self.fixed(demand).and_then(|demand| i32::try_from(demand).ok()) {
                Some(demand) => terms.push((demand.into(), runs)),
                None => {
                    let used = self.add_root(self.span(demand).hull(Span::of(0)).into());
                    let rule = Rule::Operation(Operation::Times);
                    self.constraints.push(Constraint { rule, args: vec![runs, demand, used] });
                    terms.push((1, used));
                }
            }
        }
        self.require(terms, Span::at_most(0));
    }

    /// Two things that are a task along each axis do not overlap on all axes.
    fn keep_apart(&mut self, axes: &[[Task; 2]]) {
        let mut ways = Vec::new();
        for (a, b) in axes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            let overlap = [(1, a.start), (1, a.duration), (-1, b.start)];
            ways.push(self.whether(&overlap, Span::at_most(0)));
            for &size in &[a.duration, a.demand][..3 - axes.len()] {
                if self.span(size).least == 0 {
                    ways.push(self.whether(&[(1, size)], Span::of(0)));
                }
            }
        }
        self.require_any(&ways);
    }

    /// A walk from the first node that moves comes back no sooner than after as many steps as nodes move.
    fn expand_circuit(&mut self, successors: &[usize], first: i128) {
        let count = successors.len() as i128;
        let nodes = Span::new(first, first + count - 1);
        let mut stays = Vec::new();
        for (node, &var) in (first..).zip(successors) {
            if self.domains[var].contains(node) {
                stays.push(self.whether(&[(1, var)], Span::of(node)));
            } else {
                stays.push(self.constant(0));
            }
        }
        let start = match stays.iter().position(|&bit| self.fixed(bit) == Some(0)) {
            Some(place) => self.constant(first + place as i128),
            None => {
                let start = self.add_root(nodes.into());
                let mut args = vec![start];
                for (node, &bit) in (first..).zip(&stays) {
                    let rank = self.add_root(Ranges::of([node, nodes.most]));
                    let terms = vec![(1, rank), ((node - nodes.most) as i64, bit)];
                    self.require(terms, Span::of(node));
                    args.push(rank);
                }
                self.constraints.push(Constraint { rule: Rule::Extreme { sign: -1 }, args });
                start
            }
        };
        let stayers = self.add_root(Span::new(0, count).into());
        let terms = stays.iter().map(|&bit| (1, bit)).chain([(-1, stayers)]);
        self.require(terms.collect(), Span::of(0));
        let mut here = start;
        for steps in 1..count {
            let next = self.add_root(nodes.into());
            let args = [&[here, next], successors].concat();
            self.constraints.push(Constraint { rule: Rule::Element { first }, args });
            let is_away = self.whether(&[(1, next), (-1, start)], Ranges::of([0]).complement());
            let is_round = self.whether(&[(1, stayers)], Span::at_least(count - steps));
            self.require_any(&[is_away, is_round]);
            here = next;
        }
    }

    /// An element whose result is fixed says of each item alone that the index is elsewhere, or the item is the result. Each of those
    /// ends once it holds, where the element would go on to tell subproblems apart by the values of its items.
    pub(super) fn split_fixed_elements(&mut self, limits: &Limits) -> Result<()> {
        for constraint in std::mem::take(&mut self.constraints) {
            if let (&Rule::Element { first }, [index, result, items @ ..]) =
                (&constraint.rule, &constraint.args[..])
                && let Some(result) = self.fixed(*result)
                && items.len() <= MAX_SPLIT_ITEMS
            {
                limits.spend(items.len() * super::CONSTRAINT_STEPS)?;
                self.charge.add(3 * items.len() * HELPER_BYTES)?;
                for (place, &item) in (first..).zip(items) {
                    let is_elsewhere =
                        self.whether(&[(1, *index)], Ranges::of([place]).complement());
                    let fits = self.whether(&[(1, item)], Span::of(result));
                    self.require_any(&[is_elsewhere, fits]);
                }
            } else {
                self.constraints.push(constraint);
            }
        }
        Ok(())
    }

    pub(super) fn expand(&mut self, limits: &Limits) -> Result<()> {
        let mut charge = limits.memory().charge();
        let mut check = |helpers: usize| {
            limits.spend(helpers * super::CONSTRAINT_STEPS)?;
            charge.add(helpers * HELPER_BYTES)
        };
        for global in &self.statement.globals {
            match global {
                Global::DistinctExcept { vars, spared } => {
                    self.expand_distinct(vars, spared, &mut check)?
                }
                Global::Cumulative { tasks, capacity } => {
                    // The need is greatest at the start of some task.
                    let starts = tasks.iter().flat_map(|task| self.domains[task.start].spans());
                    let starts: Ranges = starts.copied().collect();
                    let times = if starts.size() <= MAX_TIMES {
                        Vec::from_iter(starts.values().map(|time| self.constant(time)))
                    } else {
                        tasks.iter().map(|task| task.start).collect()
                    };
                    for time in times {
                        check(4 * tasks.len())?;
                        self.limit_at(time, tasks, *capacity);
                    }
                }
                Global::Disjunctive(tasks) => {
                    for (place, &task) in tasks.iter().enumerate() {
                        check(3 * place)?;
                        for &other in &tasks[..place] {
                            self.keep_apart(&[[other, task]]);
                        }
                    }
                }
                Global::Rectangles(axes) => {
                    for place in 0..axes[0].len() {
                        check(5 * place)?;
                        for other in 0..place {
                            self.keep_apart(&axes.each_ref().map(|it| [it[other], it[place]]));
                        }
                    }
                }
                Global::Circuit { successors, first } => {
                    check(successors.len() * (4 + successors.len() / 50))?;
                    self.expand_circuit(successors, *first);
                }
                Global::Inverse { .. } | Global::Cardinality { .. } => {
                    for var in global.vars() {
                        self.is_built_on[var] = true;
                    }
                    self.globals.push(global);
                }
            }
        }
        let bytes = charge.bytes();
        drop(charge);
        self.charge.add(bytes)
    }
}
