//! A search from the source that merges states. A state is the vertex that a path has reached, and the vertices that it
//! can still use. Those are few where the bound on the length is short, whatever the graph's width.
//!
//! Twins have the same neighbours, so a path always takes the first that is left, and that stands for all of them.

use pleach_base::bits::has;
use pleach_base::{Map, members, ones};
use pleach_core::stepping::{Move, Moves, Process, Room};
use pleach_core::{Result, Words};

use super::Paths;

/// A set of vertices for each vertex.
struct Rows {
    words: usize,
    bits: Vec<u64>,
}

impl Rows {
    fn new(lists: &[Vec<usize>]) -> Self {
        let words = lists.len().div_ceil(64).max(1);
        let mut bits = vec![0; words * lists.len()];
        for (row, list) in bits.chunks_mut(words).zip(lists) {
            for &vertex in list {
                row[vertex / 64] |= 1 << (vertex % 64);
            }
        }
        Self { words, bits }
    }

    #[inline]
    fn of(&self, vertex: usize) -> &[u64] {
        &self.bits[vertex * self.words..][..self.words]
    }
}

#[inline]
fn shared(a: &[u64], b: &[u64]) -> u64 {
    a.iter().zip(b).map(|(a, b)| u64::from((a & b).count_ones())).sum()
}

/// A state is the set of usable vertices, which has no terminal, and then the first twin of the present one. Its level
/// is how many are not usable.
pub(in crate::graph) struct FromSource {
    out: Rows,
    into: Rows,
    twins: Rows,
    /// The first twin of each vertex.
    firsts: Vec<usize>,
    source: Option<usize>,
    target: Option<usize>,
    is_directed: bool,
    cost: u64,
}

/// Each vertex's twins, itself among them: those with the same neighbours, whether or not they have edges to each other.
fn twins(paths: &Paths) -> Vec<Vec<usize>> {
    let count = paths.out.len();
    let mut twins = Vec::from_iter((0..count).map(|vertex| vec![vertex]));
    for is_joined in [true, false] {
        let mut classes: Map<_, Vec<usize>> = Map::default();
        for vertex in (0..count).filter(|&v| ![paths.source, paths.target].contains(&Some(v))) {
            let key = [&paths.out, &paths.into].map(|lists| {
                let mut list = lists[vertex].clone();
                list.extend(is_joined.then_some(vertex));
                list.sort_unstable();
                list
            });
            classes.entry(key).or_default().push(vertex);
        }
        for class in classes.into_values().filter(|class| class.len() > 1) {
            for &vertex in &class {
                twins[vertex].clone_from(&class);
            }
        }
    }
    twins
}

impl Paths {
    /// The number of vertices, where twins count as one.
    pub(in crate::graph) fn distinct_vertices(&self) -> usize {
        twins(self).iter().enumerate().filter(|(vertex, class)| class[0] == *vertex).count()
    }
}

impl FromSource {
    /// With no source, a path of a graph that is not directed is counted from both of its ends.
    pub(in crate::graph) fn new(paths: &Paths) -> Self {
        let (twins, &Paths { source, target, is_directed, cost, .. }) = (twins(paths), paths);
        let firsts = twins.iter().map(|class| class[0]).collect();
        let [out, into, twins] = [&paths.out, &paths.into, &twins].map(|lists| Rows::new(lists));
        Self { out, into, twins, firsts, source, target, is_directed, cost }
    }

    /// Leaves in `balls` a set for each distance from 1 up to `radius`, or until no vertex is new: the usable vertices that
    /// are no further from the target.
    fn fill_balls(&self, target: usize, usable: &[u64], radius: usize, balls: &mut Vec<u64>) {
        let words = usable.len();
        balls.clear();
        balls.resize(words, 0);
        balls.extend(self.into.of(target).iter().zip(usable).map(|(a, b)| a & b));
        for _ in 1..radius {
            let start = balls.len();
            balls.extend_from_within(start - words..);
            let (earlier, ball) = balls.split_at_mut(start);
            let (inner, last) = earlier[start - 2 * words..].split_at(words);
            for (word, (inner, last)) in inner.iter().zip(last).enumerate() {
                for bit in ones(last & !inner) {
                    for (bits, row) in ball.iter_mut().zip(self.into.of(64 * word + bit as usize)) {
                        *bits |= row;
                    }
                }
            }
            for (bits, usable) in ball.iter_mut().zip(usable) {
                *bits &= usable;
            }
            if ball == last {
                return balls.truncate(start);
            }
        }
    }

    /// Keeps the vertices that a path from `vertex` of up to `length` edges can use. Returns the fewest edges that it needs,
    /// unless there is no such path.
    fn prune(
        &self,
        vertex: usize,
        usable: &mut [u64],
        length: usize,
        balls: &mut Vec<u64>,
    ) -> Option<usize> {
        let (words, out) = (usable.len(), self.out.of(vertex));
        let least = if let Some(target) = self.target {
            self.fill_balls(target, usable, length - 1, balls);
            let is_near = |ball: &[u64]| shared(ball, out) > 0;
            if has(out, target) { 1 } else { 1 + balls.chunks(words).position(is_near)? }
        } else {
            balls.clear();
            balls.extend(&*usable);
            1
        };
        // The vertices that have an edge from one that is reached, those that have two, and the last that were reached.
        let (count, start) = (balls.len() / words, balls.len());
        balls.extend(out);
        balls.resize(start + 3 * words, 0);
        let (balls, rest) = balls.split_at_mut(start);
        let (once, rest) = rest.split_at_mut(words);
        let (twice, newest) = rest.split_at_mut(words);
        usable.fill(0);
        for left in (usize::from(self.target.is_some())..length).rev() {
            let ball = &balls[left.min(count - 1) * words..][..words];
            for word in 0..words {
                newest[word] = once[word] & ball[word] & !usable[word];
                usable[word] |= newest[word];
            }
            if newest.iter().all(|&word| word == 0) {
                break;
            }
            for next in members(newest) {
                let rows = self.out.of(next);
                for ((once, twice), row) in once.iter_mut().zip(&mut *twice).zip(rows) {
                    *twice |= *once & row;
                    *once |= row;
                }
            }
        }
        // A vertex on the way needs two neighbours.
        if let Some(target) = self.target.filter(|_| !self.is_directed) {
            for (word, last) in self.into.of(target).iter().enumerate() {
                usable[word] &= twice[word] | last;
            }
        }
        Some(least)
    }

    /// Counts the paths of up to three edges from `vertex` to the target, as the ends of a move.
    fn finish(
        &self,
        (vertex, target): (usize, usize),
        usable: &[u64],
        Move { cost, ways }: Move,
        last: &mut Vec<u64>,
        moves: &mut Moves<'_, Words>,
    ) -> Result<()> {
        last.clear();
        last.extend(self.into.of(target).iter().zip(usable).map(|(a, b)| a & b));
        let out = self.out.of(vertex);
        let mut counts = [has(out, target).into(), shared(out, last), 0];
        if moves.slack() - cost == 3 {
            let nexts = members(out).filter(|&next| has(usable, next));
            counts[2] = nexts.map(|next| shared(self.out.of(next), last)).sum();
        }
        for (edges, count) in (1..).zip(counts).filter(|&(_, count)| count > 0) {
            moves.accept(Move { cost: cost + edges, ways: ways * count })?;
        }
        Ok(())
    }

    /// Moves on to `vertex`, from a state whose usable vertices are those of the room's child.
    fn arrive(
        &self,
        vertex: usize,
        step: Move,
        Room { child, words }: &mut Room<Words>,
        moves: &mut Moves<'_, Words>,
    ) -> Result<()> {
        child[vertex / 64] &= !(1 << (vertex % 64));
        let count = self.firsts.len();
        // The search for the vertices that are still of use meets the row of each that was.
        moves.spend(20 + shared(child, child) * self.out.words as u64);
        let slack = moves.slack().saturating_sub(step.cost);
        let length = if self.cost == 0 { count } else { slack.min(count as u64) as usize };
        if length == 0 {
            return Ok(());
        } else if let Some(target) = self.target.filter(|_| self.cost == 1 && slack <= 3) {
            return self.finish((vertex, target), child, step, words, moves);
        }
        let Some(least) = self.prune(vertex, child, length, words) else { return Ok(()) };
        let level = 1 + count - shared(child, child) as usize;
        child.push(self.firsts[vertex] as u64);
        moves.to(level, child, step, self.cost * least as u64)
    }
}

impl Process for FromSource {
    type State = Words;

    fn root(&self) -> Words {
        let mut all = vec![0; self.out.words + 1];
        for vertex in (0..self.firsts.len()).filter(|&vertex| self.target != Some(vertex)) {
            all[vertex / 64] |= 1 << (vertex % 64);
        }
        all.into()
    }

    fn expand(
        &self,
        level: usize,
        state: &Words,
        room: &mut Room<Words>,
        moves: &mut Moves<'_, Words>,
    ) -> Result<()> {
        let (usable, vertex) = (&state[..self.out.words], state[self.out.words] as usize);
        // The first twin has the present one's neighbours, as it is no longer usable itself.
        let out = if level == 0 { usable } else { self.out.of(vertex) };
        let cost = if level == 0 { 0 } else { self.cost };
        if self.target.is_some_and(|target| has(out, target)) {
            moves.accept(Move { cost, ways: 1 })?;
        }
        for next in members(out).filter(|&next| has(usable, next)) {
            let twins = self.twins.of(next);
            let is_first = members(twins).find(|&twin| has(usable, twin)) == Some(next);
            if !is_first || (level == 0 && self.source.is_some_and(|source| source != next)) {
                continue;
            }
            let step = Move { cost, ways: shared(twins, usable) };
            if self.target.is_none() && level > 0 {
                moves.accept(step)?;
            }
            room.child.clear();
            room.child.extend(usable);
            self.arrive(next, step, room, moves)?;
        }
        Ok(())
    }
}
