//! Counting on the way down, with nothing kept of the levels above.

use num_bigint::BigUint;
use pleach_base::count::words;
use pleach_base::{Buffer, Map, Result, prefetch};

use super::outbox::KeptCount;
use super::{Assignments, Frontier, Locality, Outbox};
use crate::job::{AHEAD, BLOCK, Job};
use crate::spec::batch::{MIN_BATCH, step_together};
use crate::spec::state::{Keep, State};
use crate::spec::{Branch, Fill, Spec, Target, for_each_branch, start};

/// A count of more words than this is noted when it has to wait for a far level. Shorter ones take little room, and a
/// quick path.
const LONG_COUNT: usize = 16;

/// A far level is merged early once this many words of long counts wait for it. Otherwise a chain
/// with an edge from every level to the last would hold a long count for each.
const EARLY_MERGE_WORDS: usize = 1 << 16;

/// States are prefetched this many at a time. Their nodes and then their children are fetched, so it is twice the usual
/// lead.
const STRETCH: usize = 2 * AHEAD;

/// What a tally adds up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    /// The accepted assignments.
    Solutions,
    /// The nodes of the diagram unfolded into a tree.
    TreeNodes,
}

#[derive(Clone)]
pub(crate) struct Tally {
    pub(crate) total: BigUint,
    /// Each position that has states, and how many.
    pub(crate) widths: Vec<(usize, usize)>,
}

/// One thread's working space.
#[repr(align(128))]
struct Counter<S> {
    state: S,
    batch: Vec<Branch<S>>,
    /// The count of each state of this thread's part, `words` words each.
    counts: Buffer<u64>,
    words: usize,
    sums: Sums,
}

/// What a thread's edges write to.
#[derive(Default)]
struct Sums {
    product: Vec<u64>,
    /// Counts that are final, and counts that the positions below this one still multiply.
    settled: Vec<u64>,
    free_below: Vec<u64>,
    /// The far levels that were sent long counts, and how many words.
    long_counts: Vec<(u32, usize)>,
}

/// Steps the states of one thread's part one by one. This is the one loop that knows the spec's type, so the rest is compiled
/// once for each type of state.
type StepEach<'a, T, L> = dyn Fn(
        &Context<'_, T, L>,
        usize,
        &[<T as Keep>::Kept],
        &mut Outbox<T, KeptCount>,
        &mut Counter<T>,
    ) -> Result<()>
    + Sync
    + 'a;

struct Context<'a, T: State, L> {
    job: &'a Job<'a>,
    spec: &'a dyn Spec<State = T>,
    step_each: &'a StepEach<'a, T, L>,
    locality: &'a L,
    weight: Weight,
    assignments: Assignments,
}

impl<T: State, L: Locality<T::Kept>> Context<'_, T, L> {
    /// Passes on `count` for each of `values` edges to `target`, which skip from position `from`.
    #[inline(always)]
    fn send(
        &self,
        sums: &mut Sums,
        outbox: &mut Outbox<T, KeptCount>,
        edge: (usize, u32, Target),
        state: &T,
        count: &[u64],
    ) -> Result<()> {
        let (from, values, target) = edge;
        match target {
            _ if self.weight == Weight::TreeNodes => {}
            Target::Reject => return Ok(()),
            Target::State { position, fill }
                if values == 1
                    && count.len() <= LONG_COUNT
                    && (fill == Fill::Zero || position == from) =>
            {
                return outbox.request_counted(position as u32, state, count, self.locality);
            }
            _ => {}
        }
        self.send_scaled(sums, outbox, edge, state, count)
    }

    /// Like [`send`](Self::send), for any edge.
    #[inline(never)]
    fn send_scaled(
        &self,
        sums: &mut Sums,
        outbox: &mut Outbox<T, KeptCount>,
        (from, values, target): (usize, u32, Target),
        state: &T,
        count: &[u64],
    ) -> Result<()> {
        let Sums { product, settled, free_below, long_counts } = sums;
        let counts_fill = self.weight == Weight::Solutions;
        let free_until = match target {
            Target::State { position, fill: Fill::Free } if counts_fill => position,
            _ => from,
        };
        let mut count = count;
        if values > 1 || free_until > from {
            product.clear();
            product.extend_from_slice(count);
            words::multiply(product, values.into());
            if free_until > from {
                self.assignments.scale(product, from, free_until);
            }
            count = product;
        }
        match (self.weight, target) {
            (Weight::TreeNodes, _) | (Weight::Solutions, Target::Accept(Fill::Zero)) => {
                words::add_growing(settled, count);
            }
            (_, Target::Accept(Fill::Free)) if counts_fill => words::add_growing(free_below, count),
            _ => {}
        }
        if let Target::State { position, .. } = target {
            if count.len() > LONG_COUNT && position > from {
                long_counts.push((position as u32, count.len()));
            }
            outbox.request_counted(position as u32, state, count, self.locality)?;
        }
        Ok(())
    }

    /// Adds up the counts that came with the requests of each merged state.
    fn gather(&self, frontier: &Frontier<T, KeptCount>, counters: &mut [Counter<T>]) -> Result<()> {
        let Frontier { outboxes, merged } = frontier;
        let threads = merged.parts().iter().zip(counters).enumerate();
        self.job.team().run(merged.is_wide, threads, |(index, (part, counter))| {
            let answers = || merged.answers_of_part(index, outboxes);
            let requests = answers().flat_map(|(requests, _)| requests);
            let longest =
                requests.map(|request| { request.payload }.get().len()).max().unwrap_or(0);
            let words = if longest == 0 { 0 } else { longest + 1 };
            counter.words = words;
            counter.counts.reset(part.keys().len() * words)?;
            let counts = &mut *counter.counts;
            for (requests, places) in answers().filter(|_| words > 0) {
                for (index, (request, &place)) in requests.iter().zip(places).enumerate() {
                    if let Some(&far) = places.get(index + AHEAD) {
                        prefetch(counts, far as usize * words);
                    }
                    let count = request.payload;
                    words::add(&mut counts[place as usize * words..][..words], count.get());
                }
            }
            Ok(())
        })
    }

    /// One thread's share of [`scatter`](Self::scatter), for a spec that steps many states at once.
    fn scatter_in_batches(
        &self,
        position: usize,
        keys: &[T::Kept],
        outbox: &mut Outbox<T, KeptCount>,
        Counter { batch, counts, words, sums, .. }: &mut Counter<T>,
    ) -> Result<()> {
        for (first, keys) in (0..).step_by(BLOCK).zip(keys.chunks(BLOCK)) {
            self.job.check()?;
            let counts = &counts[first * *words..];
            step_together(self.spec, position, keys, 0, batch, |step, branches| {
                let target = Target::of(step, position + 1, self.spec.variables().len())?;
                for branch in branches {
                    let count = words::trim(&counts[branch.edge as usize / 2 * *words..][..*words]);
                    self.send(sums, outbox, (position + 1, 1, target), &branch.state, count)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Sends each merged state's count on to its children, or to itself again if `early`.
    fn scatter(
        &self,
        position: usize,
        early: bool,
        frontier: &mut Frontier<T, KeptCount>,
        counters: &mut [Counter<T>],
    ) -> Result<()> {
        let Frontier { outboxes, merged } = frontier;
        outboxes.iter_mut().for_each(Outbox::recycle);
        let takes_batches = !early
            && self.weight == Weight::Solutions
            && self.spec.variables()[position].size() == 2
            && self.spec.takes_batches(position);
        let threads = merged.parts().iter().zip(outboxes).zip(counters);
        self.job.team().run(merged.is_wide, threads, |((part, outbox), counter)| {
            if takes_batches && part.keys().len() >= MIN_BATCH {
                return self.scatter_in_batches(position, part.keys(), outbox, counter);
            } else if !early {
                return (self.step_each)(self, position, part.keys(), outbox, counter);
            }
            let Counter { state, counts, words, .. } = counter;
            for (index, key) in part.keys().iter().enumerate() {
                state.restore(key);
                let count = words::trim(&counts[index * *words..][..*words]);
                outbox.request_counted(position as u32, state, count, self.locality)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn scatter_each(
        &self,
        spec: &impl Spec<State = T>,
        position: usize,
        keys: &[T::Kept],
        outbox: &mut Outbox<T, KeptCount>,
        Counter { state, counts, words, sums, .. }: &mut Counter<T>,
    ) -> Result<()> {
        for (index, key) in keys.iter().enumerate() {
            if index % BLOCK == 0 {
                self.job.check()?;
            }
            if index % STRETCH == 0 {
                let mut stretches = keys[index..].chunks(STRETCH);
                let now = stretches.next().unwrap_or_default();
                self.locality.prefetch(now, stretches.next().unwrap_or_default());
            }
            let count = words::trim(&counts[index * *words..][..*words]);
            for_each_branch(
                self.job,
                spec,
                position,
                key,
                state,
                #[inline(always)]
                |values, target, child| {
                    let edge = (position + 1, values.end - values.start, target);
                    self.send(sums, outbox, edge, child, count)
                },
            )?;
        }
        Ok(())
    }
}

/// Sweeps down a spec, and adds up `weight`.
pub(crate) fn tally<T: State, L: Locality<T::Kept>>(
    job: &Job<'_>,
    spec: &impl Spec<State = T>,
    locality: &L,
    weight: Weight,
) -> Result<Tally> {
    let step_each: &StepEach<'_, T, L> = &|context, position, keys, outbox, counter| {
        context.scatter_each(spec, position, keys, outbox, counter)
    };
    let scaled = if weight == Weight::Solutions { spec.variables() } else { &[] };
    sweep(Context { job, spec, step_each, locality, weight, assignments: Assignments::new(scaled) })
}

#[inline(never)]
fn sweep<T: State, L: Locality<T::Kept>>(context: Context<'_, T, L>) -> Result<Tally> {
    let Context { job, spec, .. } = context;
    let vars = spec.variables();
    let (root, target) = start(spec)?;
    let counter = || Counter {
        state: root.clone(),
        batch: Vec::new(),
        counts: Buffer::new(job.memory()),
        words: 0,
        sums: Sums::default(),
    };
    let mut counters = vec![counter()];
    let mut frontier = Frontier::new(job, job.team().size());
    let sums = &mut counters[0].sums;
    context.send(sums, &mut frontier.outboxes[0], (0, 1, target), &root, &[1])?;

    // Accepted counts are multiplied by the free variables below them by Horner's rule.
    let (mut accepted, mut scaled_to) = (std::mem::take(&mut sums.free_below), 0);
    let mut widths = Vec::new();
    let mut waiting: Map<u32, (usize, usize)> = Map::default();
    while let Some(level) = frontier.advance(job)? {
        let position = level as usize;
        job.limits.report("counting", position, vars.len());
        widths.push((position, frontier.merged.width()));
        counters.resize_with(frontier.outboxes.len(), counter);
        context.gather(&frontier, &mut counters)?;
        context.scatter(position, false, &mut frontier, &mut counters)?;
        let mut crowded = Vec::new();
        for Counter { sums, .. } in &mut counters {
            if !sums.free_below.is_empty() {
                context.assignments.scale(&mut accepted, scaled_to, position + 1);
                words::add_growing(&mut accepted, &sums.free_below);
                sums.free_below.clear();
                scaled_to = position + 1;
            }
            for (far, words) in sums.long_counts.drain(..) {
                let (sent, allowed) = waiting.entry(far).or_insert((0, EARLY_MERGE_WORDS));
                *sent += words;
                if *sent > *allowed {
                    *allowed = usize::MAX;
                    crowded.push(far);
                }
            }
        }
        for far in crowded {
            frontier.merge(job, far)?;
            counters.resize_with(frontier.outboxes.len(), counter);
            context.gather(&frontier, &mut counters)?;
            context.scatter(far as usize, true, &mut frontier, &mut counters)?;
            let parts = frontier.merged.parts().len();
            let kept: usize = counters[..parts].iter().map(|counter| counter.counts.len()).sum();
            waiting.insert(far, (0, kept.max(EARLY_MERGE_WORDS)));
        }
    }
    context.assignments.scale(&mut accepted, scaled_to, vars.len());
    for counter in counters.iter() {
        words::add_growing(&mut accepted, &counter.sums.settled);
    }
    Ok(Tally { total: words::to_big(&accepted), widths })
}
