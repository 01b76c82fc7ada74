//! The rule for paths and cycles as a table, where a state is one word.
//!
//! What an edge does depends only on the labels of its two ends. So each of the 256 pairs is put
//! through the rule once, and a step is then a lookup and an exclusive or.

use std::array::from_fn;

use pleach_core::Step;

use super::distances::Distances;
use super::frontier::Frontier;
use super::mates::Mates;
use super::spec::Rule;

/// Below this width, and past this many edges, the tables cost more than they save.
const MIN_WIDTH: usize = 9;
const MAX_EDGES: usize = 4096;

/// In place of a change: the step rejects, or it depends on the other slots too.
const REJECTS: u64 = u64::MAX;
const FINISHES: u64 = u64::MAX - 1;

struct Table {
    /// Where the two labels are.
    shifts: [u32; 2],
    is_blocked: [bool; 256],
    /// The bits that change if the edge is left out, and if it is chosen.
    changes: [[u64; 256]; 2],
}

/// The entry of a word in a table with these shifts.
#[inline(always)]
fn entry(word: u64, shifts: [u32; 2]) -> usize {
    (word >> shifts[0] & 15 | (word >> shifts[1] & 15) << 4) as usize
}

pub(super) struct Tabulated {
    rule: Mates<4>,
    tables: Vec<Table>,
}

impl Tabulated {
    /// Whether the rule has tables that are worth making.
    pub(super) fn pays(rule: &Mates<4>, frontier: &Frontier) -> bool {
        frontier.width >= MIN_WIDTH && frontier.edges.len() <= MAX_EDGES && rule.is_local()
    }

    pub(super) fn new(rule: Mates<4>, frontier: &Frontier) -> Self {
        let table = |edge: usize| {
            let labels = |entry: usize| [entry as u64 & 15, entry as u64 >> 4];
            let words: [u64; 256] = from_fn(|entry| rule.example(edge, labels(entry)));
            let is_blocked = words.map(|word| rule.is_blocked(edge, &[word]));
            let change = |entry: usize, is_chosen: bool| {
                let mut after = [words[entry]];
                let is_allowed = !is_chosen || !is_blocked[entry];
                match is_allowed.then(|| rule.local_step(edge, &mut after, is_chosen)) {
                    Some(Some(true)) => words[entry] ^ after[0],
                    Some(None) => FINISHES,
                    _ => REJECTS,
                }
            };
            let changes = [false, true].map(|is_chosen| from_fn(|entry| change(entry, is_chosen)));
            Table { shifts: rule.slots(edge).map(|slot| 4 * slot), is_blocked, changes }
        };
        Self { tables: (0..frontier.edges.len()).map(table).collect(), rule }
    }

    #[cold]
    fn finish(&self, edge: usize, word: u64, is_chosen: bool) -> Step {
        self.rule.step(edge, &mut [word], is_chosen)
    }
}

impl Rule for Tabulated {
    fn words(&self) -> usize {
        1
    }

    #[inline(always)]
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        self.blocker(edge)(words)
    }

    #[inline(always)]
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let goes_on = self.stepper(edge)(words, is_chosen);
        goes_on.map_or_else(|| self.finish(edge, words[0], is_chosen), Step::next_if)
    }

    #[inline(always)]
    fn blocker(&self, edge: usize) -> impl Fn(&[u64]) -> bool {
        let &Table { shifts, ref is_blocked, .. } = &self.tables[edge];
        move |words| is_blocked[entry(words[0], shifts)]
    }

    #[inline(always)]
    fn stepper(&self, edge: usize) -> impl Fn(&mut [u64], bool) -> Option<bool> {
        let &Table { shifts, ref changes, .. } = &self.tables[edge];
        move |words, is_chosen| {
            let change = changes[usize::from(is_chosen)][entry(words[0], shifts)];
            (change != FINISHES).then(|| {
                words[0] ^= change;
                change != REJECTS
            })
        }
    }

    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        self.rule.steps_alike(earlier, later)
    }

    fn accepts_at_end(&self) -> bool {
        false
    }

    #[inline]
    fn least_to_go(&self, distances: &Distances, edge: usize, words: &[u64]) -> u32 {
        self.rule.least_to_go(distances, edge, words)
    }
}
