//! A CNF as a spec, with unit propagation. It wins on tight formulas.
//!
//! A state is a bit for each clause that has begun and is still open, then a bit for each literal
//! that is implied from the present variable down. Words at either end that say nothing are cut.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pleach_core::stepping::{Both, Scratch};
use pleach_core::{Spec, Step, Var, Words};

use super::{Core, Lit};

/// Steps are counted in units of this many, so that a cheap step does not touch the shared counter.
const WORK_UNIT: usize = 64;

/// A clause of three or more literals. Shorter ones need no bit, as they never stay open.
struct Long<'a> {
    /// Deepest first.
    literals: &'a [Lit],
    top: usize,
    /// Its bit, which it shares with clauses that end above it or begin below it.
    slot: usize,
}

pub(super) struct TopDown<'a> {
    vars: Vec<Var>,
    units: Vec<Lit>,
    has_empty_clause: bool,
    /// For each literal: what it implies through binary clauses, deepest first.
    implies: Vec<Vec<Lit>>,
    long: Vec<Long<'a>>,
    /// For each literal, the long clauses that have it.
    occurs: Vec<Vec<u32>>,
    clause_words: usize,
    /// Propagation steps so far.
    pub(super) work: AtomicU64,
}

/// A state at one position, being changed.
struct Cursor<'a> {
    words: &'a mut Vec<u64>,
    position: usize,
    /// Turns a literal's word number into a place in `words`.
    offset: usize,
    steps: usize,
}

impl Cursor<'_> {
    #[inline]
    fn is_true(&self, literal: Lit) -> bool {
        let word = self.words.get((literal.index() / 64).wrapping_add(self.offset));
        word.is_some_and(|word| word >> (literal.index() % 64) & 1 == 1)
    }

    /// Makes a literal true, and queues it if it is news. Returns false if it is false.
    #[inline]
    fn imply(&mut self, literal: Lit, queue: &mut Vec<Lit>) -> bool {
        let word = (literal.index() / 64).wrapping_add(self.offset);
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        if self.is_true(!literal) {
            return false;
        }
        if !self.is_true(literal) {
            self.words[word] |= 1 << (literal.index() % 64);
            queue.push(literal);
        }
        true
    }
}

impl<'a> TopDown<'a> {
    /// `core`'s variables are `vars`, and each of its clauses has its deepest literal first.
    pub(super) fn new(core: &'a Core, vars: Vec<Var>) -> Self {
        let (mut implies, mut long) = (vec![Vec::new(); 2 * vars.len()], Vec::new());
        let (mut units, mut has_empty_clause) = (Vec::new(), false);
        for literals in &core.clauses {
            match literals[..] {
                [] => has_empty_clause = true,
                [unit] => units.push(unit),
                [a, b] => {
                    implies[(!a).index()].push(b);
                    implies[(!b).index()].push(a);
                }
                [.., top] => long.push(Long { literals, top: top.var(), slot: 0 }),
            }
        }
        for implied in implies.iter_mut() {
            implied.sort_unstable_by(|a, b| b.cmp(a));
        }
        long.sort_by_key(|clause| clause.top);
        let mut occurs = vec![Vec::new(); 2 * vars.len()];
        let mut taken = std::collections::BinaryHeap::<Reverse<(usize, usize)>>::new();
        for (index, clause) in (0..).zip(&mut long) {
            let is_free = taken.peek().is_some_and(|slot| slot.0.0 < clause.top);
            clause.slot =
                if is_free { taken.pop().map_or(0, |slot| slot.0.1) } else { taken.len() };
            taken.push(Reverse((clause.literals[0].var(), clause.slot)));
            for literal in clause.literals.iter() {
                occurs[literal.index()].push(index);
            }
        }
        let clause_words = taken.len().div_ceil(64);
        Self { vars, units, has_empty_clause, implies, long, occurs, clause_words, work: 0.into() }
    }

    fn cursor<'w>(&self, words: &'w mut Vec<u64>, position: usize) -> Cursor<'w> {
        let (offset, steps) = (self.clause_words.wrapping_sub(position / 32), words.len() / 2);
        Cursor { words, position, offset, steps }
    }

    fn clauses_with(&self, literal: Lit) -> impl DoubleEndedIterator<Item = &Long<'a>> {
        self.occurs[literal.index()].iter().map(|&index| &self.long[index as usize])
    }

    /// Makes `literal` true with all that follows. Returns false on a conflict.
    fn assume(&self, state: &mut Cursor<'_>, literal: Lit, queue: &mut Vec<Lit>) -> bool {
        let position = state.position;
        queue.clear();
        if !state.imply(literal, queue) {
            return false;
        }
        while let Some(literal) = queue.pop() {
            let implied = &self.implies[literal.index()];
            state.steps +=
                1 + self.occurs[literal.index()].len() + self.occurs[(!literal).index()].len();
            for &other in implied.iter().take_while(|other| other.var() >= position) {
                state.steps += 1;
                if !state.imply(other, queue) {
                    return false;
                }
            }
            for clause in self.clauses_with(literal).take_while(|clause| clause.top < position) {
                state.words[clause.slot / 64] &= !(1 << (clause.slot % 64));
            }
            for clause in self.clauses_with(!literal) {
                let is_open = || state.words[clause.slot / 64] >> (clause.slot % 64) & 1 == 1;
                if clause.top < position && !is_open() {
                    continue;
                }
                let below = clause.literals.iter().take_while(|other| other.var() >= position);
                let mut possible = below.filter(|&&other| !state.is_true(!other));
                match (possible.next(), possible.next()) {
                    (None, _) => return false,
                    (Some(&only), None) => _ = state.imply(only, queue),
                    _ => {}
                }
            }
        }
        true
    }
}

impl Spec for TopDown<'_> {
    type State = Both<Words, Scratch<Vec<Lit>>>;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Self::State {
        Both(vec![0; self.clause_words].into(), Scratch::default())
    }

    fn start(&self, Both(words, Scratch(queue)): &mut Self::State) -> Step {
        let state = &mut self.cursor(words, 0);
        let mut assume = |&unit: &Lit| self.assume(state, unit, queue);
        Step::next_if(!self.has_empty_clause && self.units.iter().all(&mut assume))
    }

    fn child(&self, position: usize, state: &mut Self::State, value: u32) -> Step {
        let Both(words, Scratch(queue)) = state;
        let (mut state, literal) = (self.cursor(words, position), Lit::new(position, value == 1));
        let is_consistent = self.assume(&mut state, literal, queue);
        if state.steps >= WORK_UNIT {
            self.work.fetch_add(state.steps as u64, Relaxed);
        }
        if !is_consistent {
            return Step::Reject;
        }
        let falsified = self.clauses_with(!literal).rev();
        for clause in falsified.take_while(|clause| clause.top >= position) {
            let open = !clause.literals.iter().any(|&other| state.is_true(other));
            state.words[clause.slot / 64] |= u64::from(open) << (clause.slot % 64);
        }
        words[self.clause_words] &= !(1 << (literal.index() % 64));
        if position % 32 == 31 {
            words.remove(self.clause_words);
        }
        while words.len() > self.clause_words && words.last() == Some(&0) {
            words.pop();
        }
        Step::Next
    }
}
