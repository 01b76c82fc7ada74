//! The states of one node, and the edges that lead from them to those of the next.
//!
//! A wide variable does not cost an edge for each value. Neighbouring values that lead to one state are one edge. So are those that
//! lead to states in arithmetic progression, as the values of a sum's term do: that is a *diagonal* edge. The progressions that
//! overlap are joined to a *track*, so that a count adds up along it once.

use hashbrown::HashTable;
use pleach_base::{Buffer, Charge, Limits, Memory, hash_of};
use pleach_core::{Error, Result};

use super::cells::{Field, Step, Tracker, Verdict};
use super::net::{RankedValue, Values};
use super::plan::EDGE_STEPS;

/// A shorter run is taken value by value. A diagonal edge costs a second step, a lookup and its place in a sort.
const SHORTEST_RUN: i64 = 6;

/// Distinct states of some words each, numbered as they come.
pub(super) struct States {
    words: usize,
    all: Buffer<u64>,
    table: HashTable<u32>,
    charge: Charge,
}

impl States {
    pub(super) fn new(words: usize, memory: &Memory) -> Self {
        Self { words, all: Buffer::new(memory), table: HashTable::new(), charge: memory.charge() }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len() / self.words
    }

    #[inline]
    pub(super) fn get(&self, state: usize) -> &[u64] {
        &self.all[state * self.words..][..self.words]
    }

    #[inline]
    pub(super) fn number(&mut self, state: &[u64]) -> Result<u32> {
        let Self { words, all, table, charge } = self;
        let stored = |&number: &u32| &all[number as usize * *words..][..*words];
        let hash = hash_of(state);
        if let Some(&number) = table.find(hash, |number| stored(number).iter().eq(state)) {
            return Ok(number);
        }
        let number =
            u32::try_from(table.len()).map_err(|_| Error::too_large("states", u32::MAX.into()))?;
        if table.len() == table.capacity() {
            charge.set(3 * table.allocation_size())?;
            table
                .try_reserve(1, |number| hash_of(stored(number)))
                .map_err(|_| Error::OutOfMemory)?;
            charge.force(table.allocation_size());
        }
        table.insert_unique(hash, number, |number| hash_of(stored(number)));
        all.extend(state.iter().copied())?;
        Ok(number)
    }

    /// Frees what only [`number`](Self::number) needs.
    pub(super) fn closed(mut self) -> Self {
        self.table = HashTable::new();
        self.charge.force(0);
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The rank of its first value.
    pub(super) rank: i64,
    /// The next state, or if it is diagonal, the place of its first one in the tracks.
    pub(super) to: u32,
    /// How many values it has, negated if it is diagonal.
    length: i32,
}

impl Edge {
    pub(super) fn single(rank: i64, to: u32) -> Self {
        Self { rank, to, length: 1 }
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.length.unsigned_abs() as usize
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self.length < 0
    }
}

/// The edges of a node's states. Those of each state are in the order of their values.
pub(super) struct Edges {
    /// For each state, where its edges end.
    pub(super) ends: Buffer<usize>,
    pub(super) all: Buffer<Edge>,
    /// The states along each track, one track after another.
    pub(super) tracks: Buffer<u32>,
}

impl Edges {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { ends: Buffer::new(memory), all: Buffer::new(memory), tracks: Buffer::new(memory) }
    }

    #[inline]
    pub(super) fn of(&self, state: usize) -> &[Edge] {
        &self.all[state.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[state]]
    }

    /// The next state after so many values of an edge.
    #[inline]
    pub(super) fn target(&self, edge: Edge, offset: usize) -> usize {
        (if edge.is_diagonal() { self.tracks[edge.to as usize + offset] } else { edge.to }) as usize
    }

    /// The rank and the next state of each value of a state, from the rank `least` on.
    #[inline]
    pub(super) fn ways(
        &self,
        state: usize,
        least: i64,
    ) -> impl Iterator<Item = (i64, usize)> + Clone {
        let edges = self.of(state);
        let edges = &edges[edges.partition_point(|edge| edge.rank + edge.len() as i64 <= least)..];
        edges.iter().flat_map(move |&edge| {
            let offsets = (least - edge.rank).max(0) as usize..edge.len();
            offsets.map(move |offset| (edge.rank + offset as i64, self.target(edge, offset)))
        })
    }
}

/// The states of a diagonal edge are at these positions of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Segment {
    line: u32,
    start: i64,
    edge: usize,
}

/// A node's trackers, and what they need.
pub(super) struct Transitions<'a> {
    pub(super) values: &'a Values,
    pub(super) trackers: &'a [Box<dyn Tracker>],
    pub(super) kept: &'a [u64],
    pub(super) fields: &'a [Field],
}

impl Transitions<'_> {
    /// Runs the trackers, which write `after`, and adds their steps to `work`. They also get room for their own use, and for an error.
    #[inline]
    pub(super) fn step(
        &self,
        before: &[u64],
        choice: RankedValue,
        after: &mut [u64],
        (scratch, error): (&mut Vec<i64>, &mut Option<Error>),
        work: &mut usize,
    ) -> Verdict {
        for (place, (word, kept)) in after.iter_mut().zip(self.kept).enumerate() {
            *word = before.get(place).map_or(0, |word| word & kept);
        }
        let is_wide = self.values.size() > SHORTEST_RUN;
        let mut step = Step { fields: self.fields, before, after, choice, is_wide, scratch, error };
        let mut until = i64::MAX;
        for tracker in self.trackers {
            let verdict = tracker.step(&mut step);
            *work += tracker.cost();
            if !verdict.holds {
                return verdict;
            }
            until = until.min(verdict.until);
        }
        Verdict { holds: true, until }
    }
}

/// A node whose states are being given their edges.
pub(super) struct Expansion {
    pub(super) edges: Edges,
    pub(super) next: States,
    /// The value that the present state goes on with.
    resume: i64,
    /// Each line is a state at position 0, and the difference from one position to the next.
    lines: States,
    segments: Buffer<Segment>,
    /// The segments whose tracks are made, and the line and the end of the last track.
    joined: usize,
    track_end: Option<(u32, i64)>,
    /// The state after a value, and after that the difference that the next value makes.
    words: Vec<u64>,
    scratch: Vec<i64>,
    error: Option<Error>,
}

impl Expansion {
    pub(super) fn new(words: usize, memory: &Memory) -> Self {
        Self {
            edges: Edges::new(memory),
            next: States::new(words, memory),
            resume: i64::MIN,
            lines: States::new(2 * words, memory),
            segments: Buffer::new(memory),
            joined: 0,
            track_end: None,
            words: vec![0; 2 * words],
            scratch: Vec::new(),
            error: None,
        }
    }

    /// Writes the state after a value to the first or the second half of `words`.
    #[inline]
    fn step(
        &mut self,
        by: &Transitions<'_>,
        before: &[u64],
        choice: RankedValue,
        half: usize,
        work: &mut usize,
    ) -> Verdict {
        let after = &mut self.words[half * by.kept.len()..][..by.kept.len()];
        by.step(before, choice, after, (&mut self.scratch, &mut self.error), work)
    }

    /// Adds the edge for a run, where `words` has the states after its first two values.
    fn add_run(&mut self, rank: i64, length: i32) -> Result<()> {
        let (first, difference) = self.words.split_at_mut(self.next.words);
        difference
            .iter_mut()
            .zip(&*first)
            .for_each(|(second, first)| *second = second.wrapping_sub(*first));
        let Some(pivot) = difference.iter().position(|&word| word != 0) else {
            return self.edges.all.push(Edge { rank, to: self.next.number(first)?, length });
        };
        let start = (first[pivot] as i64).div_euclid(difference[pivot] as i64);
        for (word, difference) in first.iter_mut().zip(&*difference) {
            *word = word.wrapping_sub(difference.wrapping_mul(start as u64));
        }
        let line = self.lines.number(&self.words)?;
        self.segments.push(Segment { line, start, edge: self.edges.all.len() })?;
        self.edges.all.push(Edge { rank, to: 0, length: -length })
    }

    /// Goes on with the edges of `states` for about so many steps.
    fn add_edges(&mut self, by: &Transitions<'_>, states: &States, steps: usize) -> Result<usize> {
        let mut work = 0;
        while self.edges.ends.len() < states.len() && work < steps {
            let before = states.get(self.edges.ends.len());
            let Some((choice, span_end)) = by.values.at_least(self.resume) else {
                self.resume = i64::MIN;
                self.edges.ends.push(self.edges.all.len())?;
                continue;
            };
            let Verdict { holds, until } = self.step(by, before, choice, 0, &mut work);
            let length = (until.min(span_end) - choice.value + 1).min(i32::MAX.into());
            work += 1 + by.kept.len() + if holds { EDGE_STEPS } else { 0 };
            if !holds {
                self.resume = until.saturating_add(1);
            } else if length < SHORTEST_RUN {
                let to = self.next.number(&self.words[..by.kept.len()])?;
                self.edges.all.push(Edge::single(choice.rank, to))?;
                self.resume = choice.value + 1;
            } else {
                let second = self.step(by, before, choice.plus(1), 1, &mut work);
                debug_assert!(second.holds, "a verdict holds as far as it says");
                self.add_run(choice.rank, length as i32)?;
                self.resume = choice.value + length;
                work += 3 * EDGE_STEPS;
            }
        }
        self.error.take().map_or(Ok(work), Err)
    }

    /// Goes on with the tracks for about so many steps.
    fn add_tracks(&mut self, steps: usize) -> Result<usize> {
        if self.track_end.is_none() {
            self.segments.sort_unstable();
        }
        let (words, mut work) = (self.next.words, 0);
        while let Some(&Segment { line, start, edge }) = self.segments.get(self.joined) {
            let end = start + self.edges.all[edge].len() as i64;
            let mut position = match self.track_end {
                Some((last, position)) if last == line && start <= position => position,
                _ => start,
            };
            let (origin, difference) = self.lines.get(line as usize).split_at(words);
            while position < end && work < steps {
                for ((word, origin), difference) in
                    self.words.iter_mut().zip(origin).zip(difference)
                {
                    *word = origin.wrapping_add(difference.wrapping_mul(position as u64));
                }
                self.edges.tracks.push(self.next.number(&self.words[..words])?)?;
                (position, work) = (position + 1, work + EDGE_STEPS + words);
            }
            self.track_end = Some((line, position));
            if position < end {
                break;
            }
            let first = self.edges.tracks.len() - (position - start) as usize;
            self.edges.all[edge].to =
                u32::try_from(first).map_err(|_| Error::too_large("states", u32::MAX.into()))?;
            self.joined += 1;
        }
        Ok(work)
    }

    /// Works for about so many steps, and returns whether it is finished.
    pub(super) fn advance(
        &mut self,
        by: &Transitions<'_>,
        states: &States,
        steps: usize,
        limits: &Limits,
    ) -> Result<bool> {
        let mut work = self.add_edges(by, states, steps)?;
        let has_edges = self.edges.ends.len() == states.len();
        if has_edges {
            work += self.add_tracks(steps)?;
        }
        limits.spend(work)?;
        Ok(has_edges && self.joined == self.segments.len())
    }

    /// How many next states there are sure to be.
    pub(super) fn least_next(&self) -> usize {
        let last =
            self.segments.get(self.joined).map_or(0, |segment| self.edges.all[segment.edge].len());
        self.next.len().max(last)
    }
}
