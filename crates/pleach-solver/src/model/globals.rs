//! The constraints on whole lists: schedules, tours and lexicographic order.

use pleach_base::{Ranges, Span};
use pleach_core::{Result, require};

use super::Model;
use crate::domain::Domain;
use crate::global::{Global, Task};
use crate::rule::Rule;
use crate::statement::TRUE;
use crate::variable::IntVar;

impl Model {
    pub(super) fn add_global(&mut self, global: Global) -> Result<()> {
        self.change(size_of::<Global>() + size_of_val(&global.vars()[..]))?.globals.push(global);
        Ok(())
    }

    /// The numbers of variables, which lose their negative values.
    fn amounts(&mut self, vars: &[IntVar]) -> Result<Vec<usize>> {
        for &var in vars {
            self.restrict(var, 0..)?;
        }
        self.numbers(vars)
    }

    fn tasks(
        &mut self,
        starts: &[IntVar],
        durations: &[IntVar],
        demands: Vec<usize>,
    ) -> Result<Vec<Task>> {
        let wanted = starts.len();
        for (what, given) in [("durations", durations.len()), ("demands", demands.len())] {
            require!(given == wanted, "{given} {what} were given for {wanted} starts");
        }
        let times = self.numbers(starts)?.into_iter().zip(self.amounts(durations)?);
        let task = |((start, duration), demand)| Task { start, duration, demand };
        Ok(times.zip(demands).map(task).collect())
    }

    /// At no time do the tasks that run need more than `capacity` together. A task runs from its start until just
    /// before its start plus its duration. No duration, demand or capacity is negative.
    pub fn cumulative(
        &mut self,
        starts: &[IntVar],
        durations: &[IntVar],
        demands: &[IntVar],
        capacity: IntVar,
    ) -> Result<()> {
        let tasks = self.tasks(starts, durations, self.numbers(demands)?)?;
        self.amounts(demands)?;
        let capacity = self.amounts(&[capacity])?[0];
        self.add_global(Global::Cumulative { tasks, capacity })
    }

    /// No two tasks run at the same time. No duration is negative, and a task of duration 0 may be anywhere.
    #[doc(alias = "no overlap")]
    pub fn disjunctive(&mut self, starts: &[IntVar], durations: &[IntVar]) -> Result<()> {
        let tasks = self.tasks(starts, durations, vec![TRUE; starts.len()])?;
        self.add_global(Global::Disjunctive(tasks))
    }

    /// The successors form one cycle through all nodes, which are numbered from `first`. No node is its own
    /// successor, so one node alone has no solution.
    pub fn circuit(&mut self, successors: &[IntVar], first: i64) -> Result<()> {
        self.subcircuit(successors, first)?;
        for (node, &var) in (i128::from(first)..).zip(successors) {
            self.restrict(var, Domain(Ranges::of([node]).complement()))?;
        }
        Ok(())
    }

    /// Like [`circuit`](Self::circuit), but any nodes may be left out, as their own successors.
    pub fn subcircuit(&mut self, successors: &[IntVar], first: i64) -> Result<()> {
        let (numbers, first) = (self.numbers(successors)?, i128::from(first));
        for &var in successors {
            self.restrict(var, Domain(Span::new(first, first + numbers.len() as i128 - 1).into()))?;
        }
        if numbers.is_empty() {
            return Ok(());
        }
        self.add_rule(Rule::Distinct(vec![0; numbers.len()]), successors)?;
        self.add_global(Global::Circuit { successors: numbers, first })
    }

    /// No two of the variables have the same value, unless that is one of `spared`, such as `0`.
    pub fn all_different_except(
        &mut self,
        vars: &[IntVar],
        spared: impl Into<Domain>,
    ) -> Result<()> {
        let vars = self.numbers(vars)?;
        self.add_global(Global::DistinctExcept { vars, spared: spared.into().0 })
    }

    /// `a` comes before `b` in the order of a dictionary, or equals it unless `is_strict`. A list comes before
    /// any longer one that starts with it.
    pub fn lexicographic(&mut self, a: &[IntVar], b: &[IntVar], is_strict: bool) -> Result<()> {
        let (a, b) = (self.numbers(a)?, self.numbers(b)?);
        let wins_ties = a.len() + usize::from(is_strict) <= b.len();
        // Whether the order holds from some place on.
        let mut holds =
            self.whether(Vec::new(), Span::at_most(i128::from(wins_ties) - 1).into())?;
        for (&a, &b) in a.iter().zip(&b).rev() {
            holds = self.whether(vec![(1, a), (-1, b), (-1, holds)], Span::at_most(-1).into())?;
        }
        self.add_sum(vec![(1, holds)], Span::of(1).into(), TRUE)
    }
}
