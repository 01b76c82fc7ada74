//! The constraints on whole lists: schedules, packings, tours and lexicographic order.

use pleach_base::{Ranges, Span};
use pleach_core::{Result, require};

use super::Model;
use crate::domain::Domain;
use crate::global::{Global, Task};
use crate::rule::{Operation, Rule};
use crate::statement::{Constraint, TRUE};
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

    fn presences(&self, bits: &[IntVar], wanted: usize) -> Result<Vec<usize>> {
        require!(bits.len() == wanted, "{} presences were given for {wanted} starts", bits.len());
        bits.iter().map(|&bit| self.bit(bit)).collect()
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

    /// Like [`cumulative`](Self::cumulative), but only for the tasks whose Boolean among `presences` is 1.
    #[doc(alias = "optional task")]
    pub fn optional_cumulative(
        &mut self,
        starts: &[IntVar],
        durations: &[IntVar],
        demands: &[IntVar],
        presences: &[IntVar],
        capacity: IntVar,
    ) -> Result<()> {
        let bits = self.presences(presences, starts.len())?;
        let mut tasks = self.tasks(starts, durations, self.numbers(demands)?)?;
        self.amounts(demands)?;
        for (task, bit) in tasks.iter_mut().zip(bits) {
            let used = self.helper(self.statement.domains[task.demand].hull().hull(Span::of(0)))?;
            let args = vec![bit, std::mem::replace(&mut task.demand, used), used];
            self.add_constraint(Constraint { rule: Rule::Operation(Operation::Times), args }, 0)?;
        }
        let capacity = self.amounts(&[capacity])?[0];
        self.add_global(Global::Cumulative { tasks, capacity })
    }

    /// Like [`disjunctive`](Self::disjunctive), but only for the tasks whose Boolean among `presences` is 1.
    pub fn optional_disjunctive(
        &mut self,
        starts: &[IntVar],
        durations: &[IntVar],
        presences: &[IntVar],
    ) -> Result<()> {
        let tasks = self.tasks(starts, durations, self.presences(presences, starts.len())?)?;
        self.add_global(Global::Disjunctive(tasks))
    }

    /// No two rectangles overlap. Each has its least corner at `x` and `y`. No width or height is negative, and a rectangle with
    /// no area may be anywhere.
    #[doc(alias = "diffn")]
    pub fn rectangles(
        &mut self,
        xs: &[IntVar],
        ys: &[IntVar],
        widths: &[IntVar],
        heights: &[IntVar],
    ) -> Result<()> {
        for (what, given) in
            [("ys", ys.len()), ("widths", widths.len()), ("heights", heights.len())]
        {
            require!(given == xs.len(), "{given} {what} were given for {} xs", xs.len());
        }
        let across = self.tasks(xs, widths, self.numbers(heights)?)?;
        let up = self.tasks(ys, heights, self.numbers(widths)?)?;
        self.add_global(Global::Rectangles([across, up]))
    }

    /// Each item goes into the bin that its variable among `bins` names, and each bin's load is the sum of the sizes of its
    /// items. The bins are numbered from `first`, and no size is negative.
    pub fn bin_packing(
        &mut self,
        bins: &[IntVar],
        sizes: &[i64],
        loads: &[IntVar],
        first: i64,
    ) -> Result<()> {
        require!(
            sizes.len() == bins.len(),
            "{} sizes were given for {} items",
            sizes.len(),
            bins.len()
        );
        require!(sizes.iter().all(|&size| size >= 0), "the size of an item cannot be negative");
        let (items, loads, first) = (self.numbers(bins)?, self.numbers(loads)?, i128::from(first));
        for &var in bins {
            self.restrict(var, Domain(Span::new(first, first + loads.len() as i128 - 1).into()))?;
        }
        for (bin, &load) in (first..).zip(&loads) {
            self.manager.limits().check()?;
            let mut terms = vec![(-1, load)];
            for (&item, &size) in items.iter().zip(sizes) {
                if size > 0 && self.statement.domains[item].contains(bin) {
                    terms.push((size, self.indicator(item, bin)?));
                }
            }
            self.add_sum(terms, Span::of(0).into(), TRUE)?;
        }
        // So the room that one bin wastes is missed in the others at once.
        let total: i128 = sizes.iter().copied().map(i128::from).sum();
        self.add_implied(Constraint::sum(
            loads.into_iter().map(|load| (1, load)),
            Span::of(total).into(),
            TRUE,
        ))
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
