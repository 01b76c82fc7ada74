//! The way up: each level's nodes, from its matrix and the edges of the level below.

use std::ops::Range;

use pleach_base::{Buffer, Memory, Result, ones};

use super::descent::{ENDED, Level, Levels};
use crate::diagram::AnyDiagram;
use crate::job::Job;
use crate::kind::{DiagramKind, Kind};
use crate::manager::Manager;
use crate::store::{Arena, Batch, Edge, Place};
use crate::sweep::Tally;
use crate::var::Var;
use crate::with_kind;

/// The matrices shrink on the way up. After so many bytes, the allocator hands them back to the system, to become nodes.
const TRIM_BYTES: usize = 4 << 20;

/// The states of one thread that need a node.
struct Rows {
    len: usize,
    numbers: Buffer<u32>,
    pairs: Buffer<[Edge; 2]>,
    /// For an MDD, the ends of the two runs of each.
    ends: Buffer<u32>,
    results: Buffer<Edge>,
    deferred: Buffer<u32>,
}

impl Rows {
    fn new(memory: &Memory) -> Self {
        let [numbers, ends, deferred] = [(); 3].map(|()| Buffer::new(memory));
        Self {
            len: 0,
            numbers,
            pairs: Buffer::new(memory),
            ends,
            results: Buffer::new(memory),
            deferred,
        }
    }

    /// Gives each reached state the edge of its first child, and a row if that is not its own edge.
    fn gather<K: Kind>(
        &mut self,
        reached: &[u64],
        children: &[[u32; 2]],
        below: &[Edge],
        edges: &mut [Edge],
    ) -> Result<()> {
        self.numbers.grow_to(edges.len())?;
        self.pairs.grow_to(edges.len())?;
        self.results.grow_to(edges.len())?;
        if !K::BINARY {
            self.ends.extend((self.ends.len()..2 * edges.len()).map(|run| run as u32 % 2 + 1))?;
        }
        let (numbers, pairs, mut len) = (&mut *self.numbers, &mut *self.pairs, 0);
        for (first, &word) in (0..).step_by(64).zip(reached) {
            for number in ones(word).map(|bit| first + bit as usize) {
                let [low, high] = children[number].map(|child| below[child as usize]);
                (edges[number], numbers[len], pairs[len]) = (low, number as u32, [low, high]);
                len += usize::from(high != if K::ZERO_SUPPRESSED { Edge::FALSE } else { low });
            }
        }
        self.len = len;
        Ok(())
    }

    fn batch(&mut self) -> Batch<'_> {
        Batch {
            edges: self.pairs[..self.len].as_flattened(),
            ends: self.ends.get(..2 * self.len).unwrap_or_default(),
            results: &mut self.results[..self.len],
            deferred: &mut self.deferred,
        }
    }

    fn scatter(&self, edges: &mut [Edge]) {
        for (&number, &edge) in self.numbers.iter().zip(&self.results[..self.len]) {
            edges[number as usize] = edge;
        }
    }
}

/// How many of some new places of the arena the rows have filled. Threads leave gaps there.
fn filled(shares: &[Rows], new: Range<usize>, marks: &mut Buffer<u8>) -> Result<usize> {
    marks.reset(new.len())?;
    for edge in shares.iter().flat_map(|rows| &rows.results[..rows.len]) {
        marks[edge.node() as usize - new.start] = 1;
    }
    Ok(marks.iter().map(|&mark| u32::from(mark)).sum::<u32>() as usize)
}

/// Each level with its nodes, if those are known.
type Widths = Option<Vec<(usize, usize)>>;

impl Levels {
    /// Makes the nodes, and returns the root. `places` has the level of each position.
    fn reduce<K: Kind>(
        &mut self,
        job: &Job<'_>,
        arena: &mut Arena,
        places: &[u32],
    ) -> Result<(Edge, Widths)> {
        let (memory, team) = (job.memory(), job.team());
        let states: usize = self.reached.iter().map(|word| word.count_ones() as usize).sum();
        let is_fresh = states >= job.tuning.wide && arena.has_empty_table();
        let (mut edges, mut below, mut marks) =
            (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        below.extend((0..self.last_numbers).map(|number| Edge((number > 0).into())))?;
        let mut shares = Vec::from_iter((0..team.size()).map(|_| Rows::new(memory)));
        // In an empty arena, the new nodes of a level are the diagram's.
        let mut widths = (K::ZERO_SUPPRESSED && arena.len() == 1).then(Vec::new);
        let mut freed = TRIM_BYTES;
        for (position, Level { reached, needed_above }) in self.levels.iter().enumerate().rev() {
            job.check()?;
            let children = &mut self.matrices[self.stretch.stepped_like(position)].children;
            let (reached, len) = (&self.reached[reached.clone()], 64 * reached.len());
            if freed >= TRIM_BYTES && len >= job.tuning.wide {
                Memory::trim();
                freed = 0;
            }
            edges.grow_to(len)?;
            edges[0] = Edge::FALSE;
            let is_wide = team.size() > 1 && len >= job.tuning.wide;
            let words = reached.len().div_ceil(if is_wide { team.size() } else { 1 });
            let shares = &mut shares[..reached.len().div_ceil(words)];

            let parts = reached
                .chunks(words)
                .zip(children.chunks(64 * words))
                .zip(edges[..len].chunks_mut(64 * words));
            team.run(
                is_wide,
                parts.zip(shares.iter_mut()),
                |(((reached, children), edges), rows)| {
                    rows.gather::<K>(reached, children, &below, edges)
                },
            )?;
            let (place, before) =
                (Place { level: places[position], size: 2, is_fresh }, arena.len());
            let mut batches = Vec::from_iter(shares.iter_mut().map(Rows::batch));
            if is_wide {
                arena.make_level::<K, true>(job, place, &mut batches)?;
            } else {
                arena.make_level::<K, false>(job, place, &mut batches)?;
            }
            team.run(is_wide, shares.iter().zip(edges.chunks_mut(64 * words)), |(rows, edges)| {
                rows.scatter(edges);
                Ok(())
            })?;
            if let Some(widths) = &mut widths {
                let new = before..arena.len();
                let nodes = if is_wide { filled(shares, new, &mut marks)? } else { new.len() };
                widths.push((place.level as usize, nodes));
            }
            std::mem::swap(&mut edges, &mut below);
            freed += size_of_val(&children[*needed_above..]);
            children.truncate(*needed_above);
            children.release(0);
        }
        Ok((below[ENDED.len()], widths))
    }

    /// The diagram over `vars`, or `None` if they are not in the manager's order.
    pub(super) fn store(
        mut self,
        manager: &Manager,
        kind: DiagramKind,
        vars: &[Var],
    ) -> Result<Option<AnyDiagram>> {
        let (mut locked, job) = (manager.lock()?, manager.job());
        let places = with_kind!(kind, locked.store.order.levels_for::<K>(vars))?;
        if !places.is_sorted() {
            return Ok(None);
        }
        locked.begin_call();
        let store = &mut locked.store;
        let before = store.arena.bytes();
        let (root, widths) = with_kind!(kind, self.reduce::<K>(&job, &mut store.arena, &places))?;
        store.note_live(store.arena.bytes() - before);
        if let (Some(total), Some(widths)) = (self.count, widths) {
            store.remember_tally(root, Tally { total, widths });
        }
        with_kind!(kind, manager.wrap::<K>(store, root).map(|diagram| Some(diagram.into())))
    }
}
