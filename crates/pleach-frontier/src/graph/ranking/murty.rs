//! Murty's method, for sets in which each of some vertices, the *rows*, has exactly one arc.
//!
//! Each set that is handed out splits those that are left by the first row in which they differ from it. A part is solved
//! only once no other can be cheaper.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Lists;
use pleach_core::{Charge, Limits, Result};

use super::Terms;

/// About what the tables take for each arc and each row.
const ITEM_BYTES: usize = 128;

/// One of a row's choices.
pub(super) struct Arc {
    /// An edge that no set has is in the row after the last.
    pub(super) row: usize,
    /// What the solver needs to know of its other end.
    pub(super) column: usize,
    pub(super) cost: i128,
}

/// The sets in which the first rows have `shared`, and the next has none of `excluded`.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) arcs: &'a [Arc],
    pub(super) rows: usize,
    pub(super) shared: &'a [usize],
    excluded: &'a [usize],
    allowed: &'a Lists<usize>,
    pub(super) limits: &'a Limits,
}

impl<'a> Part<'a> {
    /// The arcs that a row may have.
    pub(super) fn arcs_of(self, row: usize) -> impl Iterator<Item = usize> + 'a {
        let arcs = self.shared.get(row..=row).unwrap_or_else(|| self.allowed.of(row));
        let excluded = if row == self.shared.len() { self.excluded } else { &[] };
        arcs.iter().copied().filter(move |arc| !excluded.contains(arc))
    }
}

/// Gives each row's arc in the cheapest set of a part, if that has any.
pub(super) type Solver = Box<dyn Fn(Part<'_>) -> Result<Option<Vec<usize>>> + Send + Sync>;

/// A set that has been handed out, and the part that it was the cheapest of.
#[derive(Default)]
struct Earlier {
    /// That of each row.
    arcs: Vec<usize>,
    /// How many rows have those arcs in the whole part, and the arcs that the next row never has.
    shared: usize,
    excluded: Vec<usize>,
}

impl Earlier {
    /// The arcs that a row lacks in the part which first differs there.
    fn excluded_at(&self, row: usize) -> Vec<usize> {
        let inherited = if row == self.shared { &self.excluded[..] } else { &[] };
        inherited.iter().chain(self.arcs.get(row)).copied().collect()
    }
}

/// The part that first differs from number `earlier` in a row. One that is solved goes before one that is not, and then a
/// later row goes first, as it leaves fewer rows to solve for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// None of its sets is cheaper.
    bound: i128,
    is_open: bool,
    row: Reverse<usize>,
    earlier: usize,
    /// Those of the cheapest set, once it is solved.
    arcs: Vec<usize>,
}

pub(super) struct Murty {
    /// Those of the edges come first.
    arcs: Vec<Arc>,
    edges: usize,
    rows: usize,
    allowed: Lists<usize>,
    solver: Solver,
    /// The first has no arc, and stands for the whole family.
    earlier: Vec<Earlier>,
    queue: BinaryHeap<Reverse<Entry>>,
    limits: Limits,
    charge: Charge,
}

impl Murty {
    pub(super) fn new(
        rows: usize,
        arcs: Vec<Arc>,
        terms: &Terms<'_>,
        solver: Solver,
    ) -> Result<Self> {
        let charge = terms.limits.memory().reserve((rows + arcs.len()) * ITEM_BYTES)?;
        let mut fixed = vec![Vec::new(); rows + 1];
        for &(edge, is_required) in terms.fixed {
            fixed[arcs[edge].row].push((edge, is_required));
        }
        let is_allowed = |&(row, arc): &(usize, usize)| {
            fixed[row].iter().all(|&(edge, is_required)| (edge == arc) == is_required)
        };
        let listed = arcs.iter().enumerate().map(|(place, arc)| (arc.row, place));
        let all = Entry { bound: 0, is_open: true, row: Reverse(0), earlier: 0, arcs: Vec::new() };
        let is_possible = fixed[rows].iter().all(|&(_, is_required)| !is_required);
        Ok(Self {
            allowed: Lists::grouped(rows + 1, listed.filter(is_allowed)),
            arcs,
            edges: terms.costs.len(),
            rows,
            solver,
            earlier: vec![Earlier::default()],
            queue: is_possible.then_some(Reverse(all)).into_iter().collect(),
            limits: terms.limits.clone(),
            charge,
        })
    }

    fn enqueue(&mut self, entry: Entry) -> Result<()> {
        self.charge.add(2 * size_of::<Entry>() + size_of_val(&entry.arcs[..]))?;
        self.queue.push(Reverse(entry));
        Ok(())
    }

    /// The edges of the cheapest set that is left.
    pub(super) fn next(&mut self) -> Result<Option<Vec<usize>>> {
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (earlier, Reverse(shared)) = (&self.earlier[entry.earlier], entry.row);
            let excluded = earlier.excluded_at(shared);
            if entry.is_open {
                let Self { arcs, rows, allowed, limits, .. } = &*self;
                let (shared, excluded) = (&earlier.arcs[..shared], &excluded[..]);
                let part = Part { arcs, rows: *rows, shared, excluded, allowed, limits };
                if let Some(arcs) = (self.solver)(part)? {
                    let bound = arcs.iter().map(|&arc| self.arcs[arc].cost).sum();
                    self.enqueue(Entry { bound, is_open: false, arcs, ..entry })?;
                }
                continue;
            }
            let (Entry { bound, arcs, .. }, earlier) = (entry, self.earlier.len());
            for row in (shared..self.rows).map(Reverse) {
                self.enqueue(Entry { bound, is_open: true, row, earlier, arcs: Vec::new() })?;
            }
            let edges = arcs.iter().copied().filter(|&arc| arc < self.edges).collect();
            self.earlier.push(Earlier { arcs, shared, excluded });
            return Ok(Some(edges));
        }
        Ok(None)
    }
}
