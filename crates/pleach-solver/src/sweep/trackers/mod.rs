//! What each kind of relation has to remember at a cut, and how a value changes that.

mod circuit;
mod distinct;
mod element;
mod maximum;
mod operation;
mod placement;
mod share;
mod sum;
mod word;

use pleach_core::Result;

use super::cells::{Cell, Step, Tracker, Verdict};
use super::net::{Image, Relation};
use super::plan::Planner;

/// Keeps a value for a relation that can only use it later.
pub(super) struct Hold {
    pub(super) image: Image,
    pub(super) cell: Cell,
}

impl Tracker for Hold {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        step.set(self.cell, self.image.at(step.choice));
        step.verdict_by(true, Some(&self.image), i64::MIN, i64::MAX)
    }
}

/// The one of some images, if there is just one.
fn only<'a>(mut images: impl Iterator<Item = &'a Image>) -> Option<&'a Image> {
    images.next().filter(|_| images.next().is_none())
}

/// A node's trackers run in the order in which they are planned. Placements come first, as sums read their statuses, and then
/// the sums, which reject the longest runs of values at once.
pub(super) fn plan_all(planner: &mut Planner<'_>) -> Result<()> {
    let (relations, mut sums) = (&planner.net.relations, Vec::new());
    for relation in relations {
        match relation {
            Relation::Placement(placement) => placement::plan(planner, placement)?,
            &Relation::Share { var, previous, size, is_last } => {
                share::plan(planner, var, previous, size, is_last)?
            }
            Relation::Sum(sum) => sums.push(sum),
            _ => {}
        }
    }
    sum::plan(planner, &sums)?;
    for (place, relation) in relations.iter().enumerate() {
        match relation {
            Relation::Placement(_) | Relation::Share { .. } | Relation::Sum(_) => {}
            Relation::Operation(operation, args) => operation::plan(planner, *operation, args)?,
            Relation::Maximum(args) => maximum::plan(planner, args)?,
            Relation::Element(args) => element::plan(planner, args)?,
            Relation::Distinct(args) => distinct::plan(planner, place, args)?,
            Relation::Table(args, rows) => word::plan_table(planner, args, rows)?,
            Relation::Word(args, positions) => word::plan(planner, args, positions)?,
            Relation::Spec(args, spec) => word::plan_spec(planner, args, spec)?,
            Relation::Circuit(args) => circuit::plan(planner, args)?,
        }
    }
    Ok(())
}
