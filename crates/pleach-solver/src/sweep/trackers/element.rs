//! An element holds the items that come before its index. From then on it remembers only which item it waits for, and the value of
//! that item or of the result, whichever came first.

use pleach_base::Span;
use pleach_core::Result;

use super::only;
use crate::sweep::cells::{Cell, Operand, Step, Tracker, Verdict};
use crate::sweep::net::Argument;
use crate::sweep::plan::Planner;

/// In place of the item that is waited for, once it has come.
const NO_ITEM: i64 = -1;

struct Element {
    /// The index, if this is its node, and how many items there are.
    index: Option<(Operand, i64)>,
    /// The item that is waited for and the value, before and after.
    from: [Cell; 2],
    to: [Cell; 2],
    knew_result: bool,
    /// The items that can be read here, by their numbers.
    items: Vec<(i64, Operand)>,
    result: Option<Operand>,
    /// The bounds of the result.
    bounds: (i64, i64),
}

impl Tracker for Element {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let (mut awaited, mut known) = (step.get(self.from[0]), None);
        if let Some((index, items)) = &self.index {
            awaited = step.read(index);
            if !(0..*items).contains(&awaited) {
                return step.verdict(false);
            }
        } else if self.knew_result != (awaited == NO_ITEM) {
            known = Some(step.get(self.from[1]));
        }
        let place = self.items.binary_search_by_key(&awaited, |item| item.0).ok();
        let item = place.map(|place| &self.items[place].1);
        let (read, (least, most)) = (
            item.into_iter().chain(&self.result),
            known.map_or(self.bounds, |known| (known, known)),
        );
        let mut holds = true;
        for operand in read.clone() {
            let value = step.read(operand);
            holds &= known.is_none_or(|known| known == value)
                && (self.bounds.0..=self.bounds.1).contains(&value);
            known = known.xor(Some(value));
        }
        if holds {
            step.set(self.to[0], if item.is_some() { NO_ITEM } else { awaited });
            step.set(self.to[1], known.unwrap_or(self.bounds.0));
        }
        match (&self.index, read.clone().count()) {
            (None, 0) => Verdict { holds, until: i64::MAX },
            (None, 1) => {
                step.verdict_by(holds, only(read.filter_map(Operand::varying)), least, most)
            }
            _ => step.verdict(holds),
        }
    }
}

pub(super) fn plan(planner: &mut Planner<'_>, args: &[Argument]) -> Result<()> {
    let (indices, results) = (planner.net.range(&args[0]), planner.net.range(&args[1]));
    let (count, bounds) = (args.len() as i64 - 2, results.hull());
    let mut groups = planner.by_node(args);
    let first =
        groups.iter().position(|(_, places)| places.contains(&0)).expect("the index has a node");
    let earlier = Vec::from_iter(groups.drain(..first).flat_map(|(_, places)| places));
    groups[0].1.extend(earlier);
    groups[0].1.sort_unstable();
    let (mut cells, mut knew_result, mut items_left) = ([Cell::ZERO; 2], false, count);
    for (node, places) in groups {
        let (mut index, mut result, mut items) = (None, None, Vec::new());
        for place in places {
            match place {
                0 => index = Some((planner.operand(node, &args[0])?, count)),
                1 => result = Some(planner.operand(node, &args[1])?),
                _ if indices.contains(place as i128 - 2) => {
                    items.push((place as i64 - 2, planner.operand(node, &args[place])?))
                }
                _ => {}
            }
            items_left -= i64::from(place > 1);
        }
        let from = cells.map(|cell| planner.read(node, cell));
        let awaited =
            planner.write(node, Span::new(NO_ITEM.into(), count.into()), items_left as f64 + 1.0);
        cells = [awaited, planner.write(node, bounds, results.size() as f64)];
        let (knows_result, bounds) =
            (knew_result || result.is_some(), (bounds.least as i64, bounds.most as i64));
        planner
            .add(node, Element { index, from, to: cells, knew_result, items, result, bounds })?;
        knew_result = knows_result;
    }
    Ok(())
}
