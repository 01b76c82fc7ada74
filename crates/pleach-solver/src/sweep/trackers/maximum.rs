//! A maximum remembers its greatest item so far. Once its result is known, it remembers that, and whether an item has met it.

use pleach_base::Span;
use pleach_core::Result;

use super::only;
use crate::sweep::cells::{Cell, Step, Tracker, Verdict};
use crate::sweep::net::{Argument, Image};
use crate::sweep::plan::Planner;

struct Maximum {
    /// The number and the flag, before and after.
    from: [Cell; 2],
    to: [Cell; 2],
    knew_result: bool,
    items: Vec<Image>,
    result: Option<Image>,
    /// Some item is sure to reach the least of these, and the result cannot pass the greatest.
    bounds: (i64, i64),
    /// The most that a later item can be.
    later: i64,
}

impl Tracker for Maximum {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let (before, (floor, ceiling)) = (step.get(self.from[0]).max(self.bounds.0), self.bounds);
        let greatest = self.items.iter().map(|item| item.at(step.choice)).max().unwrap_or(i64::MIN);
        let image = only(self.items.iter().chain(&self.result));
        let (result, greatest, was_met) = match &self.result {
            Some(result) => (result.at(step.choice), greatest.max(before), false),
            None if self.knew_result => (before, greatest, step.get(self.from[1]) == 1),
            None => {
                if greatest <= ceiling {
                    step.set(self.to[0], greatest.max(before));
                }
                return step.verdict_by(greatest <= ceiling, image, before + 1, ceiling);
            }
        };
        let is_met = was_met || greatest == result;
        let holds = greatest <= result && result <= ceiling && (is_met || result <= self.later);
        if holds {
            // A result that has been met matters only as far as a later item could pass it.
            step.set(self.to[0], result.min(self.later).max(floor));
            step.set(self.to[1], is_met.into());
        }
        match self.result {
            Some(_) if result > before => {
                step.verdict_by(holds, image, before + 1, self.later.min(ceiling).max(before))
            }
            _ => step.verdict_by(holds, image, before, before),
        }
    }
}

pub(super) fn plan(planner: &mut Planner<'_>, args: &[Argument]) -> Result<()> {
    let hulls = Vec::from_iter(args.iter().map(|arg| planner.net.range(arg).hull()));
    let floor =
        hulls[1..].iter().map(|hull| hull.least as i64).max().expect("a maximum has an item");
    let ceiling = floor.max(hulls[0].most as i64);
    let groups = planner.by_node(args);
    let mut later = vec![i64::MIN; groups.len()];
    for (group, (_, places)) in groups.iter().enumerate().skip(1).rev() {
        let items = places.iter().filter(|&&place| place > 0);
        later[group - 1] =
            items.map(|&place| hulls[place].most as i64).fold(later[group], i64::max);
    }
    let numbers = Span::new(floor.into(), ceiling.into());
    // A cell of one number takes no bits, and so reads as the floor.
    let (mut cells, mut knew_result) =
        ([planner.write(groups[0].0, Span::of(floor), 1.0), Cell::ZERO], false);
    for ((node, places), later) in groups.into_iter().zip(later) {
        let result = places.contains(&0).then(|| args[0].image.clone());
        let items =
            places.iter().filter(|&&place| place > 0).map(|&place| args[place].image.clone());
        let knows_result = knew_result || result.is_some();
        let from = cells.map(|cell| planner.read(node, cell));
        let numbers = match hulls[0].value() {
            Some(result) if knows_result => Span::of((result as i64).min(later).max(floor)),
            _ => numbers,
        };
        cells = [numbers, Span::new(0, knows_result.into())]
            .map(|span| planner.write(node, span, f64::INFINITY));
        let (items, bounds) = (items.collect(), (floor, ceiling));
        planner
            .add(node, Maximum { from, to: cells, knew_result, items, result, bounds, later })?;
        knew_result = knows_result;
    }
    Ok(())
}
