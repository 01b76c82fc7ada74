//! A share remembers how many of some interchangeable variables have a value by now.

use pleach_base::Span;
use pleach_core::Result;

use crate::sweep::cells::{Cell, Step, Tracker, Verdict};
use crate::sweep::plan::Planner;

struct Allot {
    from: Cell,
    /// The bounds of how many have a value after this.
    least: i64,
    most: i64,
    to: Cell,
}

impl Tracker for Allot {
    /// Each value has a coefficient of its own, so those that hold form no run.
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let before = step.get(self.from);
        match before + step.choice.value {
            after if after < self.least => Verdict { holds: false, until: self.least - before - 1 },
            after if after > self.most => Verdict { holds: false, until: i64::MAX },
            after => {
                step.set(self.to, after);
                step.verdict(true)
            }
        }
    }
}

pub(super) fn plan(
    planner: &mut Planner<'_>,
    var: usize,
    previous: Option<usize>,
    size: usize,
    is_last: bool,
) -> Result<()> {
    let (node, most) = (planner.node_of(var), size as i64);
    let from =
        planner.read(node, previous.map_or(Cell::ZERO, |previous| planner.statuses[&previous]));
    let least = if is_last { most } else { 0 };
    let to = planner.write(node, Span::new(least.into(), most.into()), f64::INFINITY);
    planner.statuses.insert(var, to);
    planner.pools.insert(node, (size, from));
    planner.add(node, Allot { from, least, most, to })
}
