//! Counting by cost on the way down. The cost so far is no part of a state: each state has a count for every cost.

use num_bigint::BigUint;
use pleach_base::count::words;
use pleach_base::{Buffer, Charge, Error, Result, prefetch, report_work};

use super::outbox::KeptCount;
use super::{Frontier, Outbox};
use crate::job::{AHEAD, BLOCK, Job};
use crate::manager::Manager;
use crate::spec::state::State;

/// The greatest cost that can be told apart: a request has half a word for its least cost.
const MAX_COST: u64 = u32::MAX as u64;

/// A walk through states on levels, in which each move has a cost and may stand for several.
pub trait Process: Sync {
    /// What the walk remembers.
    type State: State;

    /// The one state of level 0.
    fn root(&self) -> Self::State;

    /// Makes all moves from a state.
    fn expand(
        &self,
        level: usize,
        state: &Self::State,
        room: &mut Room<Self::State>,
        moves: &mut Moves<'_, Self::State>,
    ) -> Result<()>;
}

/// Working space that one thread's calls of [`Process::expand`] share.
pub struct Room<S> {
    /// Any state.
    pub child: S,
    /// Any words.
    pub words: Vec<u64>,
}

/// So many moves of one cost.
#[derive(Clone, Copy)]
pub struct Move {
    /// What each costs.
    pub cost: u64,
    /// How many there are, from 1.
    pub ways: u64,
}

/// Counts for neighbouring costs, of `width` words each. A request has `least` and `width` in a word before them.
#[derive(Clone, Copy)]
struct Series<'a> {
    least: u64,
    width: usize,
    counts: &'a [u64],
}

impl<'a> Series<'a> {
    #[inline]
    fn of(words: &'a [u64]) -> Self {
        Self { least: words[0] >> 32, width: words[0] as u32 as usize, counts: &words[1..] }
    }

    #[inline]
    fn len(self) -> usize {
        if self.width == 1 { self.counts.len() } else { self.counts.len() / self.width }
    }

    /// Adds the counts to those at the start of `sums`, which have more words each.
    #[inline]
    fn add_to(self, sums: &mut [u64], width: usize) {
        if (self.width, width) == (1, 2) {
            for ([low, high], &count) in sums.as_chunks_mut().0.iter_mut().zip(self.counts) {
                *low = low.wrapping_add(count);
                *high += u64::from(*low < count);
            }
            return;
        }
        for (sum, count) in sums.chunks_exact_mut(width).zip(self.counts.chunks_exact(self.width)) {
            words::add(sum, count);
        }
    }

    /// Writes the first `len` counts times `ways` as a request, in as few words as they need.
    #[inline]
    fn write(self, len: usize, ways: u64, request: &mut Vec<u64>) {
        let counts = self.counts[..len * self.width].chunks_exact(self.width);
        let mut used = self.width;
        let top = loop {
            let top = counts.clone().fold(0, |all, count| all | count[used - 1]);
            if top != 0 || used == 1 {
                break top;
            }
            used -= 1;
        };
        let most = top.checked_mul(ways).and_then(|product| product.checked_add(ways - 1));
        let width = used + usize::from(most.is_none());
        request.clear();
        request.push(self.least << 32 | width as u64);
        if width == 1 {
            return request.extend(counts.map(|count| count[0] * ways));
        }
        request.resize(1 + len * width, 0);
        for (product, count) in request[1..].chunks_exact_mut(width).zip(counts) {
            let mut carry = 0;
            for (place, word) in product.iter_mut().enumerate() {
                (*word, carry) = count.get(place).unwrap_or(&0).carrying_mul(ways, carry);
            }
        }
    }
}

/// Where the moves of one state go.
pub struct Moves<'a, S: State> {
    series: Series<'a>,
    bound: u64,
    outbox: &'a mut Outbox<S, KeptCount>,
    sums: &'a mut Sums,
}

/// What a state of a word or two costs beside its counts: about 80 ns.
const STATE_STEPS: u64 = 16;

/// What a thread's moves write to.
struct Sums {
    request: Vec<u64>,
    /// The accepted walks of each cost.
    totals: Vec<Vec<u64>>,
    charge: Charge,
    /// The work that has not been reported yet.
    steps: u64,
}

impl<S: State> Moves<'_, S> {
    /// Notes steps of work that a state has cost, past what one of a word or two does.
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        self.sums.steps += steps;
    }

    /// The most that the rest of any walk through this state may cost.
    #[inline]
    pub fn slack(&self) -> u64 {
        self.bound - self.series.least
    }

    /// Writes the request for a move after which the walk costs `more` at least. Returns false if none is cheap enough.
    #[inline]
    fn prepare(&mut self, Move { cost, ways }: Move, more: u64) -> Result<bool> {
        let Some(spare) = self.slack().checked_sub(cost.saturating_add(more)) else {
            return Ok(false);
        };
        let series = Series { least: self.series.least + cost, ..self.series };
        let len = (series.len() as u64).min(spare.saturating_add(1));
        if series.least.saturating_add(len) > MAX_COST {
            return Err(Error::too_large("for a cost that is counted apart", MAX_COST));
        }
        series.write(len as usize, ways, &mut self.sums.request);
        Ok(true)
    }

    /// Goes to a state of a later level, from which the rest of a walk costs `more` at least.
    #[inline]
    pub fn to(&mut self, level: usize, state: &S, step: Move, more: u64) -> Result<()> {
        if self.prepare(step, more)? {
            self.outbox.request_counted(level as u32, state, &self.sums.request, &())?;
        }
        Ok(())
    }

    /// Ends a walk that counts.
    pub fn accept(&mut self, step: Move) -> Result<()> {
        if self.prepare(step, 0)? {
            let Sums { request, totals, charge, .. } = self.sums;
            let series = Series::of(request);
            let end = series.least as usize + series.len();
            if end > totals.len() {
                charge.set(end * (size_of::<Vec<u64>>() + size_of::<BigUint>()))?;
                totals
                    .try_reserve(end - totals.len())
                    .map_err(|_| pleach_base::Error::OutOfMemory)?;
                totals.resize(end, Vec::new());
            }
            let counts = series.counts.chunks_exact(series.width);
            for (total, count) in totals[series.least as usize..].iter_mut().zip(counts) {
                words::add_growing(total, count);
            }
        }
        Ok(())
    }
}

/// The costs that a merged state has, and where its counts start.
#[derive(Clone, Copy, Default)]
struct Span {
    /// The least cost is `!unleast`, so that zeros are a span with no cost.
    unleast: u32,
    end: u32,
    start: usize,
}

/// One thread's working space.
#[repr(align(128))]
struct Worker<S> {
    state: S,
    room: Room<S>,
    spans: Buffer<Span>,
    counts: Buffer<u64>,
    width: usize,
    sums: Sums,
}

type Boxed<'a, S> = Box<dyn Process<State = S> + 'a>;

/// A count by cost that can be paused between levels, so that several can race.
pub struct Spread<'a, S: State> {
    job: Job<'a>,
    process: Boxed<'a, S>,
    bound: u64,
    frontier: Frontier<S, KeptCount>,
    workers: Vec<Worker<S>>,
}

impl<'a, S: State> Spread<'a, S> {
    /// Starts to count the walks that cost `bound` at most. The manager lends only its limits.
    pub fn new(manager: &'a Manager, process: Boxed<'a, S>, bound: u64) -> Result<Self> {
        let job = manager.job();
        let mut frontier = Frontier::new(&job, job.team().size());
        frontier.outboxes[0].request_counted(0, &process.root(), &[1, 1], &())?;
        Ok(Self { job, process, bound, frontier, workers: Vec::new() })
    }

    /// Adds up the series that came with the requests of each merged state.
    fn gather(&mut self) -> Result<()> {
        let (Frontier { outboxes, merged }, job) = (&self.frontier, &self.job);
        let threads = merged.parts().iter().zip(&mut self.workers).enumerate();
        job.team().run(merged.is_wide, threads, |(index, (part, worker))| {
            let (mut widest, mut len) = (0, 0);
            worker.spans.reset(part.keys().len())?;
            let spans = &mut *worker.spans;
            for (requests, places) in merged.answers_of_part(index, outboxes) {
                for (request, &place) in requests.iter().zip(places) {
                    let (payload, span) = (request.payload, &mut spans[place as usize]);
                    let series = Series::of(payload.get());
                    span.unleast = span.unleast.max(!(series.least as u32));
                    span.end = span.end.max(series.least as u32 + series.len() as u32);
                    widest = widest.max(series.width);
                }
            }
            let width = widest + 1;
            for span in spans.iter_mut() {
                span.start = len;
                len += (span.end - !span.unleast) as usize * width;
            }
            worker.width = width;
            worker.counts.reset(len)?;
            let counts = &mut *worker.counts;
            for (requests, places) in merged.answers_of_part(index, outboxes) {
                job.check()?;
                for (at, (request, &place)) in requests.iter().zip(places).enumerate() {
                    if let Some(&[near, .., far]) = places.get(at + AHEAD / 2..=at + AHEAD) {
                        prefetch(spans, far as usize);
                        prefetch(counts, spans[near as usize].start);
                    }
                    let (payload, span) = (request.payload, spans[place as usize]);
                    let series = Series::of(payload.get());
                    let start = span.start + (series.least as u32 - !span.unleast) as usize * width;
                    series.add_to(&mut counts[start..], width);
                }
            }
            Ok(())
        })
    }

    fn scatter(&mut self, level: usize) -> Result<()> {
        let Self { job, process, bound, frontier: Frontier { outboxes, merged }, workers } = self;
        outboxes.iter_mut().for_each(Outbox::recycle);
        let threads = merged.parts().iter().zip(outboxes).zip(workers);
        job.team().run(merged.is_wide, threads, |((part, outbox), worker)| {
            let Worker { state, room, spans, counts, width, sums } = worker;
            for (index, (key, span)) in part.keys().iter().zip(spans.iter()).enumerate() {
                if index % BLOCK == 0 {
                    job.check()?;
                }
                let counts = &counts[span.start..][..(span.end - !span.unleast) as usize * *width];
                let series = Series { least: (!span.unleast).into(), width: *width, counts };
                state.restore(key);
                let mut moves = Moves { series, bound: *bound, outbox, sums };
                moves.spend(STATE_STEPS + counts.len() as u64);
                process.expand(level, state, room, &mut moves)?;
            }
            Ok(())
        })
    }

    /// Expands one more level. Once there is none, it gives the number of walks of each cost, up to the greatest that
    /// any has.
    pub fn step(&mut self) -> Result<Option<Vec<BigUint>>> {
        let Some(level) = self.frontier.advance(&self.job)? else {
            let mut all = Vec::new();
            for Worker { sums, .. } in &self.workers {
                all.resize(all.len().max(sums.totals.len()), BigUint::ZERO);
                for (sum, total) in all.iter_mut().zip(&sums.totals) {
                    *sum += words::to_big(total);
                }
            }
            while all.pop_if(|last| *last == BigUint::ZERO).is_some() {}
            return Ok(Some(all));
        };
        let memory = self.job.memory();
        self.job.limits.report("counting", level as usize, 0);
        self.workers.resize_with(self.frontier.outboxes.len(), || Worker {
            state: self.process.root(),
            room: Room { child: self.process.root(), words: Vec::new() },
            spans: Buffer::new(memory),
            counts: Buffer::new(memory),
            width: 0,
            sums: Sums {
                request: Vec::new(),
                totals: Vec::new(),
                charge: memory.charge(),
                steps: 0,
            },
        });
        self.gather()?;
        self.scatter(level as usize)?;
        let steps = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.sums.steps));
        report_work(steps.sum());
        Ok(None)
    }
}
