//! Backtracking with arc consistency.

use std::cmp::Reverse;

use pleach_base::ones;
use pleach_core::Result;

use super::arcs::{Arcs, Domains};
use super::batch::{Batch, Boolean};
use super::branching::Branching;
use super::encoding::Values;
use crate::pace::Pace;

/// What a node costs beside its revisions, in steps.
const NODE_STEPS: u64 = 20;

/// The Booleans that a look ahead tries.
const LOOKS: usize = 5;

#[derive(Clone)]
pub(super) struct Searcher<'a, const W: usize> {
    arcs: &'a Arcs<W>,
    branching: Branching<'a, W>,
    /// The last solution. Its values are tried first.
    pub(super) solution: Domains<W>,
    /// The domains before each decision, and the value that it took.
    stack: Vec<(Domains<W>, Values)>,
    work: u64,
}

impl<'a, const W: usize> Searcher<'a, W> {
    pub(super) fn new(arcs: &'a Arcs<W>) -> Self {
        Self { arcs, branching: Branching::new(arcs), solution: [0; W], stack: Vec::new(), work: 0 }
    }

    /// Takes some values out, and returns whether no domain becomes empty.
    #[inline]
    pub(super) fn remove(&mut self, domains: &mut Domains<W>, values: Values) -> bool {
        let Err(empty) = self.arcs.narrow(domains, &mut values.taken_from(domains), &mut self.work)
        else {
            return true;
        };
        self.branching.blame(empty);
        self.branching.blame(self.arcs.variable_of(values));
        false
    }

    /// How much easier the search is without some values.
    fn gain(&mut self, domains: &Domains<W>, values: Values) -> f32 {
        let mut narrower = *domains;
        self.work += NODE_STEPS;
        match self.arcs.narrow(&mut narrower, &mut values.taken_from(domains), &mut self.work) {
            Ok(()) => self.branching.gain(domains, &narrower),
            Err(_) => f32::INFINITY,
        }
    }

    /// The Boolean of which both values make the search the easiest. Only the most urgent are tried.
    pub(super) fn look_ahead(
        &mut self,
        domains: &Domains<W>,
        mut open: Vec<&Boolean>,
    ) -> Option<Boolean> {
        open.sort_by_cached_key(|boolean| {
            Reverse(self.branching.urgency(domains, boolean.values[0]).to_bits())
        });
        self.work += 4 * open.len() as u64;
        let gain = |boolean: &&Boolean| {
            (self.gain(domains, boolean.values[0]) * self.gain(domains, boolean.values[1]))
                .to_bits()
        };
        open.into_iter().take(LOOKS).max_by_key(gain).copied()
    }

    /// The value to try next and the others of its variable, unless each variable has just one.
    #[inline]
    pub(super) fn choose(&mut self, domains: &Domains<W>) -> Option<[Values; 2]> {
        let Values { word, bits: left } = self.branching.choose(domains, &mut self.work)?;
        let liked = if left & self.solution[word] == 0 { left } else { left & self.solution[word] };
        let value = liked & liked.wrapping_neg();
        Some([value, left & !value].map(|bits| Values { word, bits }))
    }

    /// Narrows the domains to the assignments that a batch still wants, and returns whether there are any.
    #[inline]
    fn keep_wanted(&mut self, domains: &mut Domains<W>, batch: &Batch) -> bool {
        loop {
            let cube = batch.cube(domains);
            self.work += 4 + (1 << ((cube[0] & cube[1]) >> 6).count_ones()) / 4;
            let Some(wanted) = batch.wanted_of(cube) else { return false };
            if wanted == cube {
                return true;
            }
            let mut next = *domains;
            for value in 0..2 {
                for place in ones((cube[value] ^ wanted[value]) as u64) {
                    let values = batch.booleans[place as usize].values[value];
                    next[values.word] &= !values.bits;
                    self.branching.blame(self.arcs.variable_of(values));
                }
            }
            if let Err(empty) = self.arcs.narrow(domains, &mut next, &mut self.work) {
                self.branching.blame(empty);
                return false;
            }
        }
    }

    /// Notes in a batch each of its assignments that has a solution within these consistent domains.
    pub(super) fn cover(
        &mut self,
        mut domains: Domains<W>,
        batch: &Batch,
        pace: &mut Pace<'_>,
    ) -> Result<()> {
        self.stack.clear();
        let mut holds = true;
        loop {
            pace.spend(NODE_STEPS + std::mem::take(&mut self.work))?;
            if holds && (batch.booleans.is_empty() || self.keep_wanted(&mut domains, batch)) {
                if let Some([value, others]) = self.choose(&domains) {
                    self.stack.push((domains, value));
                    holds = self.remove(&mut domains, others);
                    continue;
                }
                self.solution = domains;
                batch.note(batch.cube(&domains)[1]);
                if batch.booleans.is_empty() {
                    return Ok(());
                }
            }
            let Some((before, value)) = self.stack.pop() else { return Ok(()) };
            domains = before;
            holds = self.remove(&mut domains, value);
        }
    }

    /// A solution within these consistent domains, if there is any.
    pub(super) fn solve(
        &mut self,
        domains: Domains<W>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Domains<W>>> {
        let batch = Batch::new(Vec::new());
        self.cover(domains, &batch, pace)?;
        Ok(batch.has(0).then_some(self.solution))
    }
}
