//! Few solutions that between them have every possible combination of one, two or three values: a covering array under
//! constraints.
//!
//! Values that always go together are one *item*, and a solution is a *row* of bits, one for each item. A `greedy` pass makes a
//! first sample, `bound` finds combinations of which no two fit in one row, and `shrink` takes rows out by a local search.

mod bound;
mod greedy;
mod shrink;
mod space;
mod table;

use pleach_base::Charge;
use pleach_core::{Error, Manager, Result, Stop};
use space::{Item, Space, has};
use table::Table;

use crate::Cnf;

/// What is asked of a sample.
#[derive(Clone, Copy, Debug)]
pub struct Covering<'a> {
    /// A literal for each value of each variable. Each solution has one of every variable's.
    pub values: &'a [i32],
    /// How many values a combination has: 1, 2 or 3.
    pub strength: usize,
    /// Rows that the sample starts with, each as the places of some values. Each must be part of a solution.
    pub given: &'a [Vec<usize>],
    /// How long the search for a smaller sample goes on, in proportion to the default.
    pub effort: f64,
    /// That of the random choices.
    pub seed: u64,
}

/// Solutions that have every possible combination.
pub struct Sample {
    rows: Vec<Vec<u64>>,
    /// The item of each value that some solution has.
    items: Vec<Option<Item>>,
    /// No such sample has fewer rows.
    pub lower_bound: usize,
    /// The number of combinations that some solution has.
    pub combinations: u128,
    /// The number of those that the given rows state or imply.
    pub covered: u128,
    _charge: Charge,
}

impl Sample {
    /// The number of its rows. The given ones come first.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Whether a row has the value at this place.
    pub fn has(&self, row: usize, value: usize) -> bool {
        self.items[value].is_some_and(|item| has(&self.rows[row], item))
    }
}

impl Covering<'_> {
    /// The sample. A deadline that comes after the first complete one only ends the search for a smaller one.
    pub fn run(&self, manager: &Manager, cnf: &Cnf) -> Result<Sample> {
        let mut sample = Sample {
            rows: Vec::new(),
            items: Vec::new(),
            lower_bound: 0,
            combinations: 0,
            covered: 0,
            _charge: manager.limits().memory().charge(),
        };
        let Some((mut space, items)) = Space::new(manager, cnf, self)? else { return Ok(sample) };
        let mut weights = vec![0; space.len()];
        items.iter().flatten().for_each(|&item| weights[item as usize] += 1);
        let stated = |row: &Vec<usize>| Vec::from_iter(row.iter().filter_map(|&at| items[at]));
        let given = Vec::from_iter(self.given.iter().map(stated));
        let mut implied = Table::new(&space);
        for row in &given {
            implied.push(space.implied_by(row)?)?;
        }
        sample.covered = implied.combinations(&mut space, &weights)?;

        let table = greedy::sample(&mut space, &given)?;
        let steps = space.pace.steps();
        sample.combinations = table.combinations(&mut space, &weights)?;
        sample.lower_bound = given.len().max(1);
        sample.rows = table.rows.clone();
        sample._charge.set(sample.rows.len() * 8 * space.words)?;
        let improved = (|| {
            bound::raise(&mut space, &table, given.len(), steps, &mut sample.lower_bound)?;
            let goal = shrink::Goal {
                kept: given.len(),
                least: sample.lower_bound,
                steps,
                effort: self.effort,
            };
            shrink::shrink(&mut space, table, &goal, &mut sample.rows)
        })();
        match improved {
            Ok(()) | Err(Error::Stopped(Stop::Deadline)) => Ok(Sample { items, ..sample }),
            Err(error) => Err(error),
        }
    }
}
