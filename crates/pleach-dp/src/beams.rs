//! Restricted diagrams of growing width. Each keeps the best states of every depth, and the optimum is proved once no state that
//! was cut for width could beat it.
//!
//! With several threads, a depth has a *shard* for each, and a state's key says which. Each thread expands its own shard, and then
//! takes in the children that belong to it.

use pleach_base::{Charge, Limits, Team};
use pleach_core::Result;
use pleach_search::History;

use crate::children::{Child, Children};
use crate::costs::{BEST, Costs, WORST};
use crate::pool::{Pool, short_hash};
use crate::program::Program;
use crate::search::{Incumbent, Searcher, Tuning};

/// The states that a thread expands at once. Their children then stay in the cache, and an interpreter has enough to loop over.
const BATCH: usize = 64;

/// What a round takes however few its states are. A narrow beam on a cycle does little else.
const ROUND_STEPS: usize = 100;

/// With several threads, each expands so many batches between two meetings.
const BATCHES_IN_ROUND: usize = 32;

/// A beam is so many times as wide as the last, or the second number if that found nothing better. The last beam of a proof costs
/// no more for being wider than it needs, but all before it are wasted.
const GROWTH: [usize; 2] = [4, 8];

/// A shard is trimmed whenever it has so many times its width.
const SLACK: usize = 2;

/// The memory of the history is looked at after so many depths, which is as often as it is pruned.
const HISTORY_DEPTHS: usize = 16;

/// Keeps a place in 32 bits, with room for the slack.
const MAX_WIDTH: usize = 1 << 29;

/// Children on their way to a shard, each with its hash.
type Mail<P> = Vec<(Child<P>, u32)>;

struct Shard<'a, P: Program> {
    present: Pool<P>,
    /// The place of its first present state among those of all shards, and how many it has expanded.
    offset: usize,
    done: usize,
    next: Pool<P>,
    children: Children<'a, P>,
    /// For each shard. Between the two halves of a round they are exchanged, and then are those from each.
    mail: Vec<Mail<P>>,
    /// The cheapest solution of the round, and the place of its last state.
    finish: Option<(i64, usize)>,
    steps: usize,
}

impl<P: Program> Shard<'_, P> {
    fn send(&mut self, program: &P, batches: usize, variable: Option<usize>) -> Result<()> {
        let shards = self.mail.len() as u64;
        for _ in 0..batches {
            let batch = self.done..self.present.len().min(self.done + BATCH);
            if batch.is_empty() {
                break;
            }
            let (first, spent) = (
                self.offset + batch.start,
                self.present.nodes[batch.clone()].iter().map(|node| (node.spent, node.estimate)),
            );
            self.steps +=
                self.children.expand(&self.present.states[batch.clone()], spent, variable)?;
            self.done = batch.end;
            let finish = self.children.best_finish().map(|(cost, place)| (cost, first + place));
            self.finish = self.finish.into_iter().chain(finish).min();
            for child in self.children.list.drain(..) {
                let hash = short_hash(program.key(&child.state));
                let shard = (u64::from(hash & 0xffff) * shards) >> 16;
                self.mail[shard as usize]
                    .push((Child { parent: child.parent + first as u32, ..child }, hash));
            }
        }
        Ok(())
    }

    fn trim(&mut self, program: &P, width: usize, goes_on: bool) {
        let cutoff = if self.children.costs.has_bound { self.children.cutoff } else { WORST };
        let cut = self.next.trim(program, width, cutoff, goes_on);
        self.children.least_cut = self.children.least_cut.min(cut);
        self.children.beam_edge = if goes_on { self.children.beam_edge.min(cut) } else { WORST };
    }

    fn receive(&mut self, program: &P, width: usize, is_last: bool) {
        for from in 0..self.mail.len() {
            let mut mail = std::mem::take(&mut self.mail[from]);
            let mut children = mail.drain(..);
            while let Some((child, hash)) = children.next() {
                if let Some((_, later)) = children.as_slice().get(8) {
                    self.next.prefetch(*later);
                }
                self.next.insert(program, child, hash);
                if self.next.len() > SLACK * width + BATCH {
                    self.trim(program, width, true);
                }
            }
            drop(children);
            self.mail[from] = mail;
        }
        if is_last {
            self.trim(program, width, false);
            std::mem::swap(&mut self.present, &mut self.next);
            self.next.clear(self.present.len());
            self.done = 0;
        }
    }
}

pub(crate) struct Beams<'a, P: Program> {
    program: &'a P,
    costs: Costs,
    limits: &'a Limits,
    tuning: Tuning,
    /// The width that the present beam was meant to have, and that which the memory allows it.
    wanted: usize,
    width: usize,
    shards: Vec<Shard<'a, P>>,
    variable: Option<usize>,
    history: History<Option<P::Move>>,
    /// The best cost before the present beam.
    cost_before: i64,
    bound: i64,
    /// For the states, and for the history.
    charges: [Charge; 2],
}

impl<'a, P: Program> Beams<'a, P> {
    pub(crate) fn new(program: &'a P, limits: &'a Limits, tuning: Tuning) -> Self {
        Self {
            program,
            costs: Costs::of(program),
            limits,
            tuning,
            wanted: tuning.width.unwrap_or(1),
            width: 0,
            shards: Vec::new(),
            variable: None,
            history: History::new(),
            cost_before: WORST,
            bound: BEST,
            charges: [limits.memory().charge(), limits.memory().charge()],
        }
    }

    /// Starts a beam of the width that is wanted.
    fn start(&mut self) {
        let threads =
            if self.wanted >= self.tuning.shared_width { Team::of(self.limits).size() } else { 1 };
        let shard = |_| Shard {
            present: Pool::new(),
            offset: 0,
            done: 0,
            next: Pool::new(),
            children: Children::new(self.program),
            mail: (0..threads).map(|_| Vec::new()).collect(),
            finish: None,
            steps: 0,
        };
        (self.shards, self.history, self.width) =
            ((0..threads).map(shard).collect(), History::new(), self.wanted);
        let state = self.program.root();
        let (spent, estimate) = (self.costs.nothing(), self.costs.estimate(self.program, &state));
        self.variable = self.program.choose(std::iter::once(&state));
        self.shards[0]
            .present
            .append(Child { state, step: None, parent: 0, cost: spent, spent, estimate }, 0);
        self.charges.iter_mut().for_each(|charge| charge.force(0));
    }

    /// Pays for the states that there are, and narrows the beam if it could not go on growing as it may.
    fn fit_memory(&mut self) -> Result<()> {
        let heap_bytes = self
            .shards
            .iter()
            .find_map(|shard| shard.present.states.first())
            .map_or(0, |state| self.program.heap_bytes(state));
        // Two pools, which keep their room and may double it, and the links that the history has yet to prune.
        let bytes = 3 * (Pool::<P>::BYTES + heap_bytes)
            + HISTORY_DEPTHS * size_of::<(u32, Option<P::Move>)>();
        let states: usize =
            self.shards.iter().map(|shard| shard.next.len().max(shard.present.len())).sum();
        let room = (self.limits.memory().available() + self.charges[0].bytes()) / (SLACK * bytes);
        self.width = self.width.min(room - room / 8).max(1);
        self.charges[0].set(self.charges[0].bytes().max(states.min(SLACK * self.width) * bytes))
    }

    /// Expands some states of the present depth, and returns whether those were the last.
    fn round(&mut self, incumbent: &mut Incumbent<P::Move>) -> Result<bool> {
        self.fit_memory()?;
        let (program, variable, team, count) =
            (self.program, self.variable, Team::of(self.limits), self.shards.len());
        let has_work = |shard: &&Shard<'_, P>| {
            (shard.present.len() - shard.done) * 4 * count >= self.tuning.shared_width
        };
        let is_wide = self.shards.iter().filter(has_work).count() > 1;
        let batches = if count > 1 { BATCHES_IN_ROUND } else { 1 };
        let beam_edge =
            self.shards.iter().map(|shard| shard.children.beam_edge).max().unwrap_or(WORST);
        for shard in &mut self.shards {
            (shard.children.cutoff, shard.children.beam_edge) = (incumbent.cost, beam_edge);
        }
        team.run(is_wide, self.shards.iter_mut(), |shard| shard.send(program, batches, variable))?;
        if let Some((cost, place)) =
            self.shards.iter_mut().filter_map(|shard| shard.finish.take()).min()
        {
            incumbent
                .offer(cost, || self.history.path(place).moves.into_iter().flatten().collect());
        }
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let [first, second] = self.shards.get_disjoint_mut([a, b]).expect("they differ");
            std::mem::swap(&mut first.mail[b], &mut second.mail[a]);
        }
        // If the states have only one key, one shard gets them all.
        let in_use = self
            .shards
            .iter()
            .filter(|shard| shard.next.len() > 0 || shard.mail.iter().any(|mail| !mail.is_empty()))
            .count();
        let (width, is_last) = (
            self.width.div_ceil(in_use.max(1)),
            self.shards.iter().all(|shard| shard.done == shard.present.len()),
        );
        team.run(is_wide, self.shards.iter_mut(), |shard| {
            shard.receive(program, width, is_last);
            Ok(())
        })?;
        let steps: usize =
            self.shards.iter_mut().map(|shard| std::mem::take(&mut shard.steps)).sum();
        self.limits.spend(ROUND_STEPS + steps)?;
        Ok(is_last)
    }

    /// Numbers the states of a new depth, and returns whether it has any.
    fn descend(&mut self) -> Result<bool> {
        let mut states = 0;
        for shard in &mut self.shards {
            (shard.offset, states) = (states, states + shard.present.len());
        }
        if states > 0 {
            self.history.push(
                self.shards
                    .iter()
                    .flat_map(|shard| &shard.present.nodes)
                    .map(|node| (node.parent, node.step)),
            );
            self.variable =
                self.program.choose(self.shards.iter().flat_map(|shard| &shard.present.states));
            if self.history.depth().is_multiple_of(HISTORY_DEPTHS) {
                self.charges[1].set(self.history.bytes())?;
            }
        }
        Ok(states > 0)
    }
}

impl<P: Program> Searcher<P> for Beams<'_, P> {
    fn advance(&mut self, incumbent: &mut Incumbent<P::Move>) -> Result<()> {
        if self.shards.is_empty() {
            self.start();
        }
        if !self.round(incumbent)? || self.descend()? {
            return Ok(());
        }
        let least_cut =
            self.shards.drain(..).map(|shard| shard.children.least_cut).min().unwrap_or(WORST);
        self.bound =
            self.bound.max(if least_cut == WORST { WORST } else { self.costs.proved(least_cut) });
        let has_improved =
            std::mem::replace(&mut self.cost_before, incumbent.cost) > incumbent.cost;
        // A wider beam than the memory allows would only do the same again, unless it has a better cutoff.
        if self.width < self.wanted && !has_improved {
            return Err(self.limits.memory().exceeded());
        }
        self.wanted = MAX_WIDTH.min(self.wanted * GROWTH[usize::from(!has_improved)]);
        Ok(())
    }

    fn bound(&self) -> i64 {
        self.bound
    }
}
