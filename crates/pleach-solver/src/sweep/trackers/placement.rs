//! A placement keeps the status of a variable of the model, in a sweep by value.

use pleach_base::Span;
use pleach_core::Result;

use crate::sweep::cells::{Cell, Step, Tracker, Verdict};
use crate::sweep::net::Placement;
use crate::sweep::plan::Planner;

struct Place {
    from: Cell,
    passed: Vec<Option<i64>>,
    made: Option<i64>,
    partners: Vec<(Cell, Vec<bool>)>,
    to: Cell,
}

impl Tracker for Place {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let before = step.get(self.from) as usize;
        let allows = |(status, allowed): &(Cell, Vec<bool>)| allowed[step.get(*status) as usize];
        let status = match step.choice.rank {
            0 => self.passed[before],
            _ => self.made.filter(|_| before == 0 && self.partners.iter().all(allows)),
        };
        step.set(self.to, status.unwrap_or(0));
        step.verdict(status.is_some())
    }

    fn cost(&self) -> usize {
        2 + self.partners.len() / 2
    }
}

pub(super) fn plan(planner: &mut Planner<'_>, placement: &Placement) -> Result<()> {
    let Placement { var, previous, passed, made, partners } = placement.clone();
    let node = planner.node_of(var);
    let mut status = |var: usize| planner.read(node, planner.statuses[&var]);
    let from = previous.map_or(Cell::ZERO, &mut status);
    let partners = partners.into_iter().map(|(var, allowed)| (status(var), allowed)).collect();
    let greatest = passed.iter().chain([&made]).flatten().max().copied().unwrap_or(0);
    let to = planner.write(node, Span::new(0, greatest.into()), f64::INFINITY);
    planner.statuses.insert(var, to);
    planner.add(node, Place { from, passed, made, partners, to })
}
