//! Tasks on a resource, and rectangles, which are tasks along two axes.

use std::sync::Arc;

use pleach_base::Span;
use pleach_core::Result;

use super::Encoder;
use crate::global::Task;
use crate::learn::propagators::{self, Apart, Cumulative};
use crate::learn::terms::{TRUE, Weighted};
use crate::reduced::MAX_VALUE;

/// Up to so many tasks or rectangles that must not overlap have a literal for the order of each two, which makes some 20,000 pairs.
const MAX_ORDERED: u128 = 200;

/// A resource that is nearly full gets a sum for each time, if there are up to so many pairs of a time and a task.
const MAX_LOADS: u128 = 1 << 16;

impl Encoder<'_> {
    /// The least value above 0 of a duration or a demand.
    fn least_positive(&self, var: usize) -> i128 {
        let alias = self.vars.aliases[var];
        let positive = alias.back(&Span::new(1, self.vars.span(var).most).into());
        alias.span(positive.intersection(&self.vars.domains[alias.root]).hull()).least
    }

    fn may_count(&self, task: &Task) -> bool {
        self.vars.span(task.duration).most > 0 && self.vars.span(task.demand).most > 0
    }

    fn end_of(&mut self, Task { start, duration, .. }: Task) -> usize {
        if let Some(duration) = self.vars.fixed(duration) {
            return self.moved(start, 1, duration);
        }
        let end = self.add_var(self.vars.span(start).plus(self.vars.span(duration)));
        self.imply_sum(TRUE, [(1, start), (1, duration), (-1, end)], &Span::of(0).into());
        end
    }

    /// From the first start until the last end.
    fn horizon(&self, tasks: &[Task]) -> Span {
        let window = |task: &Task| {
            self.vars.span(task.start).plus(self.vars.span(task.duration).hull(Span::of(0)))
        };
        tasks.iter().map(window).reduce(Span::hull).unwrap_or(Span::of(0))
    }

    /// The tasks' areas fit into that of the horizon. Each counts with the least of its one size and the value of the other.
    fn post_energy(&mut self, tasks: &[Task], capacity: usize) {
        let Span { least, most } = self.horizon(tasks);
        let area = |&Task { duration, demand, .. }: &Task| match self.vars.fixed(demand) {
            Some(demand) => (demand, duration),
            None => (self.vars.span(duration).least, demand),
        };
        let terms = Vec::from_iter(tasks.iter().map(area).chain([(least - most, capacity)]));
        if terms.iter().map(|term| term.0.abs()).sum::<i128>() <= MAX_VALUE {
            self.imply_sum(TRUE, terms, &Span::at_most(0).into());
        }
    }

    /// If the tasks leave less area unused than the capacity, they must fill most of it at every time.
    fn post_loads(&mut self, tasks: &[Task], capacity: i128) -> Result<()> {
        let sizes = |task: &Task| {
            Some((task.start, self.vars.fixed(task.duration)?, self.vars.fixed(task.demand)?))
        };
        let (horizon, Some(sizes)) =
            (self.horizon(tasks), tasks.iter().map(sizes).collect::<Option<Vec<_>>>())
        else {
            return Ok(());
        };
        if !self.is_within(horizon.size().saturating_mul(tasks.len() as u128), MAX_LOADS) {
            return Ok(());
        }
        let unused = capacity * (horizon.most - horizon.least)
            - sizes.iter().map(|it| it.1 * it.2).sum::<i128>();
        for time in (horizon.least..horizon.most).filter(|_| unused < capacity) {
            self.check_limits()?;
            let mut idle = Weighted::default();
            for &(start, duration, demand) in &sizes {
                idle.add_literal(demand as i64, self.at_least(start, time + 1));
                idle.add_literal(-demand as i64, self.at_least(start, time + 1 - duration));
            }
            self.theory.add_linear(
                idle.terms,
                unused - capacity - idle.constant,
                TRUE,
                self.sat.trail(),
            );
        }
        Ok(())
    }

    fn task_of(&mut self, task: Task) -> propagators::Task {
        let end = self.end_of(task);
        let [start, end, duration, demand] =
            [task.start, end, task.duration, task.demand].map(|var| self.term(var));
        propagators::Task { start, end, duration, demand }
    }

    fn post_cumulative(&mut self, given: &[Task], capacity: usize) -> Result<()> {
        let mut tasks = Vec::from_iter(given.iter().map(|&task| self.task_of(task)));
        tasks.sort_by_key(|task| -self.theory.store.most(task.demand));
        let term = self.term(capacity);
        self.theory.add(Cumulative::new(tasks, term));
        self.post_energy(given, capacity);
        self.post_loads(given, self.vars.span(capacity).most)
    }

    /// On some axis one of two things ends before the other starts, unless one has no size.
    fn post_apart(&mut self, axes: &[[Task; 2]]) {
        let pairs = || axes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        let span = |var: usize| self.vars.span(var);
        if pairs().any(|(a, b)| span(a.start).most + span(a.duration).most <= span(b.start).least) {
            return;
        }
        let sizes = axes[0].into_iter().flat_map(|task| [task.duration, task.demand]);
        let mut ways = Vec::from_iter(sizes.map(|size| !self.at_least(size, 1)));
        ways.retain(|&way| way != !TRUE);
        let is_either = axes.len() == 1 && ways.is_empty();
        for (a, b) in pairs() {
            let guard = ways
                .first()
                .filter(|_| is_either)
                .map_or_else(|| self.new_literal(), |&first| !first);
            ways.push(guard);
            // A task that is absent where it has no duration counts as having its one other duration.
            let most = self.vars.span(a.duration).most;
            let (factor, length) =
                if self.least_positive(a.duration) == most { (0, most) } else { (1, 0) };
            let terms = [(1, a.start), (factor, a.duration), (-1, b.start)];
            self.imply_sum(guard, terms, &Span::at_most(-length).into());
        }
        self.add_clause(ways);
    }

    fn post_pairs(&mut self, axes: &[&[Task]]) -> Result<()> {
        for place in 0..axes[0].len() {
            self.check_limits()?;
            for other in 0..place {
                self.post_apart(&Vec::from_iter(
                    axes.iter().map(|tasks| [tasks[other], tasks[place]]),
                ));
            }
        }
        Ok(())
    }

    /// Where no two tasks fit at once and each fits alone, their orders say it all.
    pub(super) fn post_resource(&mut self, tasks: &[Task], capacity: usize) -> Result<()> {
        let tasks = Vec::from_iter(tasks.iter().copied().filter(|task| self.may_count(task)));
        let Span { least, most } = self.vars.span(capacity);
        let is_heavy = |task: &Task| {
            2 * self.least_positive(task.demand) > most && self.vars.span(task.demand).most <= least
        };
        if !self.is_within(tasks.len() as u128, MAX_ORDERED) || !tasks.iter().all(is_heavy) {
            return self.post_cumulative(&tasks, capacity);
        }
        self.post_energy(&tasks, capacity);
        self.post_pairs(&[&tasks])
    }

    /// Along each axis the rectangles are also tasks, whose capacity is the length that they take up on the other.
    pub(super) fn post_rectangles(&mut self, axes: &[Vec<Task>; 2]) -> Result<()> {
        let axes = axes
            .each_ref()
            .map(|all| Vec::from_iter(all.iter().copied().filter(|it| self.may_count(it))));
        if self.is_within(axes[0].len() as u128, MAX_ORDERED) {
            self.post_pairs(&[&axes[0], &axes[1]])?;
        } else {
            let both = axes[0].iter().zip(&axes[1]);
            let all: Arc<[_]> = both.map(|(&x, &y)| [self.task_of(x), self.task_of(y)]).collect();
            for own in 0..all.len() {
                self.theory.add(Apart { all: Arc::clone(&all), own });
            }
        }
        for (tasks, across) in [(&axes[0], &axes[1]), (&axes[1], &axes[0])] {
            let room = self.horizon(across);
            let demands: i128 = tasks.iter().map(|task| self.vars.span(task.demand).most).sum();
            if tasks.len() > 2 && demands.max(room.most - room.least).max(room.most) <= MAX_VALUE {
                let (ends, last) =
                    (Vec::from_iter(across.iter().map(|&it| self.end_of(it))), self.add_var(room));
                self.post_extreme(1, last, &ends);
                let capacity = self.moved(last, 1, -room.least);
                self.post_cumulative(tasks, capacity)?;
            }
        }
        Ok(())
    }
}
