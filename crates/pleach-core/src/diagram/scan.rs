//! A large ZDD's count and widths from two scans of the arena, which need no merging of requests.
//!
//! Children lie before their parents, and in a diagram that was just made they lie close by. So one
//! scan down marks the nodes, and one scan up adds the counts in a ring that holds the recent ones.

use std::hint::cold_path;

use num_bigint::BigUint;
use pleach_base::count::words;
use pleach_base::{Buffer, Error, Result, Set, prefetch, with_bit_instructions};

use crate::job::Job;
use crate::store::{Edge, View};
use crate::sweep::Tally;

/// A scan looks at every place below the root, so it pays only if one in this many is in the diagram.
const MAX_SPARSENESS: usize = 512;

/// The places between two checks of the budget. Each takes a few instructions, so a check hides only behind many.
const STRETCH: usize = 1 << 14;

/// How many places ahead a scan prefetches. It does little at each, so it must look further than other loops.
const FAR: usize = 128;

/// Longer counts are left to the sweep, which gives each only the words that it needs.
const MAX_WORDS: usize = 8;

/// Whether the diagram has more than `nodes` nodes.
fn is_larger(view: View<'_>, root: Edge, nodes: usize) -> bool {
    let (mut met, mut waiting) = (Set::default(), vec![root]);
    while let Some(edge) = waiting.pop().filter(|_| met.len() <= nodes) {
        if !edge.is_terminal() && met.insert(edge) {
            waiting.extend(view.node(edge).content().words().map(Edge));
        }
    }
    met.len() > nodes
}

/// Where counts are kept: the terminals, then every node below `floor`, then a ring for the others.
#[derive(Clone, Copy)]
struct Places {
    floor: usize,
    ring: usize,
}

impl Places {
    fn len(self) -> usize {
        self.floor + 1 + self.ring
    }

    #[inline(always)]
    fn of(self, edge: Edge) -> usize {
        let node = edge.node() as usize;
        let fixed = node + usize::from(edge != Edge::FALSE);
        let recent = self.floor + 1 + (node & (self.ring - 1));
        std::hint::select_unpredictable(node < self.floor, fixed, recent)
    }
}

struct Scan<'a> {
    job: &'a Job<'a>,
    view: View<'a>,
    root: Edge,
    /// For each place: 0 if it is not in the diagram, or else the bits of the way to its last parent.
    marks: Buffer<u8>,
}

impl Scan<'_> {
    /// Marks the diagram. Returns the nodes on each level, and the least room for their counts.
    #[inline(always)]
    fn mark(&mut self, levels: usize) -> Result<(Vec<usize>, Places)> {
        let top = self.root.node() as usize;
        self.marks.reset(top + 1)?;
        let (marks, nodes) = (&mut *self.marks, &self.view.nodes[..=top]);
        let (mut widths, mut highest) = (vec![0; levels], [0; 256]);
        let (mut level, mut run) = (nodes[top].level(), 0);
        marks[top] = 1;
        for start in (1..top + 1).step_by(STRETCH).rev() {
            self.job.check()?;
            for id in (start..(start + STRETCH).min(top + 1)).rev() {
                let mark = usize::from(marks[id]);
                if mark == 0 {
                    continue;
                }
                if highest[mark] == 0 {
                    cold_path();
                    highest[mark] = id;
                }
                prefetch(nodes, id.wrapping_sub(FAR));
                // A level's nodes mostly lie together, and a register adds faster than memory.
                if nodes[id].level() != level {
                    cold_path();
                    widths[level as usize] += std::mem::take(&mut run);
                    level = nodes[id].level();
                }
                run += 1;
                for child in nodes[id].content().words().map(|word| Edge(word).node()) {
                    let bits = &mut marks[child as usize];
                    *bits = (*bits).max((u32::BITS - (id as u32 - child).leading_zeros()) as u8);
                }
            }
        }
        widths[level as usize] += run;
        let with_ring = |bits: usize| Places {
            floor: highest[bits + 1..].iter().fold(0, |a, &b| a.max(b)) + 1,
            ring: 1 << bits,
        };
        let least = (1..32).map(with_ring).min_by_key(|places| places.len());
        Ok((widths, least.expect("there are rings to choose from")))
    }

    /// Adds the counts of the nodes from `first` up. Returns the first whose count has over `N` words.
    #[inline(never)]
    fn add<const N: usize>(
        &self,
        places: Places,
        counts: &mut [u64],
        first: usize,
    ) -> Result<Option<usize>> {
        let (counts, top) = (counts.as_chunks_mut::<N>().0, self.root.node() as usize);
        let (nodes, marks) = (&self.view.nodes[..=top], &self.marks[..=top]);
        for start in (first..=top).step_by(STRETCH) {
            self.job.check()?;
            for id in (start..(start + STRETCH).min(top + 1)).filter(|&id| marks[id] != 0) {
                prefetch(nodes, id + FAR);
                let [mut sum, other] =
                    nodes[id].content().words().map(|word| counts[places.of(Edge(word))]);
                if words::add(&mut sum, &other) {
                    return Ok(Some(id));
                }
                counts[places.of(Edge::to(id as u32))] = sum;
            }
        }
        Ok(None)
    }

    /// The count, unless it has over [`MAX_WORDS`] words. They are doubled whenever a sum needs it.
    fn count(&self, places: Places) -> Result<Option<BigUint>> {
        let (mut counts, mut words, mut first) = (Buffer::<u64>::new(self.job.memory()), 2, 1);
        counts.reset(places.len() * words)?;
        counts[places.of(Edge::TRUE) * words] = 1;
        loop {
            let stopped = match words {
                2 => self.add::<2>(places, &mut counts, first),
                4 => self.add::<4>(places, &mut counts, first),
                _ => self.add::<MAX_WORDS>(places, &mut counts, first),
            };
            let Some(id) = stopped? else {
                let count = &counts[places.of(self.root) * words..][..words];
                return Ok(Some(words::to_big(count)));
            };
            if words == MAX_WORDS {
                return Ok(None);
            }
            counts.grow_to(places.len() * 2 * words)?;
            for place in (0..places.len()).rev() {
                counts.copy_within(place * words..(place + 1) * words, place * 2 * words);
                counts[(place * 2 + 1) * words..][..words].fill(0);
            }
            (words, first) = (2 * words, id);
        }
    }
}

/// The tally of a ZDD over all `levels`, or `None` where the sweep is the better way.
pub(super) fn tally_by_scan(
    job: &Job<'_>,
    view: View<'_>,
    root: Edge,
    levels: usize,
) -> Result<Option<Tally>> {
    let top = root.node() as usize;
    if top < job.tuning.wide || !is_larger(view, root, top / MAX_SPARSENESS) {
        return Ok(None);
    }
    job.limits.report("counting", 0, 0);
    let mut scan = Scan { job, view, root, marks: Buffer::new(job.memory()) };
    let tally = with_bit_instructions(
        #[inline(always)]
        || scan.mark(levels),
    )
    .and_then(|(widths, places)| {
        let is_compact =
            places.len() <= job.tuning.wide.saturating_add(widths.iter().sum::<usize>() / 2);
        let total = if is_compact { scan.count(places)? } else { None };
        Ok(total.map(|total| Tally { total, widths: widths.into_iter().enumerate().collect() }))
    });
    if matches!(tally, Err(Error::MemoryLimit { .. })) { Ok(None) } else { tally }
}
