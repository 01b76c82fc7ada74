//! Solutions as walks. A walk meets *forks*, and takes one *way* at each. Its earlier ways decide which forks it meets, and in
//! which order. The types here choose the ways, so that each walk gives the next solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::decimal::Units;
use crate::{Charge, Limits, Result};

/// Chooses the ways of every walk in turn, as an odometer does its digits.
pub struct Odometer<W> {
    /// At each fork of the last walk: its way, and the one after that.
    ways: Vec<(W, Option<W>)>,
    /// The forks that the present walk has met.
    forks: usize,
    /// The way at which it leaves the last one.
    turn: Option<W>,
    has_started: bool,
}

impl<W> Default for Odometer<W> {
    fn default() -> Self {
        Self { ways: Vec::new(), forks: 0, turn: None, has_started: false }
    }
}

impl<W: Copy> Odometer<W> {
    /// Starts the next walk, and returns whether there is one.
    pub fn start(&mut self) -> bool {
        self.forks = 0;
        while self.turn.is_none()
            && let Some((_, next)) = self.ways.pop()
        {
            self.turn = next;
        }
        !std::mem::replace(&mut self.has_started, true) || self.turn.is_some()
    }

    /// The way to take at the next fork. `after` gives that fork's first way, or the one after a given way.
    #[inline]
    pub fn way(&mut self, after: impl Fn(Option<W>) -> Option<W>) -> W {
        if self.forks == self.ways.len() {
            let way = self.turn.take().or_else(|| after(None)).expect("a fork has a way");
            self.ways.push((way, after(Some(way))));
        }
        self.forks += 1;
        self.ways[self.forks - 1].0
    }
}

/// A walk that leaves number `earlier` of those that were made at a fork, which is counted along the walk.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Detour<T, W> {
    /// Above that of the cheapest walk.
    cost: T,
    earlier: usize,
    fork: usize,
    way: W,
}

/// Chooses the ways of every walk from the cheapest up.
///
/// Each walk after the first takes the ways of an earlier one up to some fork, takes a dearer way there, and goes on in the
/// cheapest way. So each walk offers its detours past its own, in one queue.
pub struct Detours<T, W> {
    /// The first is no detour, and stands for the cheapest walk.
    made: Vec<Detour<T, W>>,
    queue: BinaryHeap<Reverse<Detour<T, W>>>,
    /// The forks and the ways of the detours that the present walk has yet to take, with the first one last.
    ahead: Vec<(usize, W)>,
    forks: usize,
    /// What the caller had charged, and what each detour takes.
    charge: Charge,
    bytes: (usize, usize),
}

impl<T: Units, W: Copy + Default + Ord> Detours<T, W> {
    /// It adds what it takes to `charge`, where a cost takes so many bytes.
    pub fn new(charge: Charge, cost_bytes: usize) -> Self {
        let bytes = (charge.bytes(), 2 * (size_of::<Detour<(), W>>() + cost_bytes));
        let queue = BinaryHeap::from([Reverse(Detour::default())]);
        Self { made: Vec::new(), queue, ahead: Vec::new(), forks: 0, charge, bytes }
    }

    /// Starts the next walk, if there is one, and returns what it costs above the cheapest.
    pub fn start(&mut self) -> Option<T> {
        let Reverse(detour) = self.queue.pop()?;
        let (cost, mut link) = (detour.cost.clone(), self.made.len());
        self.made.push(detour);
        while link > 0 {
            self.ahead.push((self.made[link].fork, self.made[link].way));
            link = self.made[link].earlier;
        }
        self.forks = 0;
        Some(cost)
    }

    /// The way to take at the next fork, where each comes with the least cost of going on by it.
    pub fn way(&mut self, ways: impl Iterator<Item = (W, T)> + Clone) -> W {
        self.forks += 1;
        if let Some((_, way)) = self.ahead.pop_if(|(fork, _)| *fork == self.forks) {
            return way;
        }
        let (best, least) = ways.clone().min_by(|a, b| a.1.cmp(&b.1)).expect("a fork has a way");
        if self.ahead.is_empty() {
            let (earlier, fork) = (self.made.len() - 1, self.forks);
            let start = self.made[earlier].cost.clone() - least;
            let detour =
                |(way, cost)| Reverse(Detour { cost: start.clone() + cost, earlier, fork, way });
            self.queue.extend(ways.filter(|(way, _)| *way != best).map(detour));
        }
        best
    }

    /// Ends a walk, and checks the limits. After an error there is no further walk.
    pub fn finish(&mut self, limits: &Limits) -> Result<()> {
        let bytes = self.bytes.0 + (self.made.len() + self.queue.len()) * self.bytes.1;
        limits.check().and_then(|()| self.charge.set(bytes)).inspect_err(|_| self.queue.clear())
    }
}
