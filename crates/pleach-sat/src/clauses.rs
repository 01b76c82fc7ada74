//! The clauses, unit propagation over two watched literals, and the deletion of learnt clauses.

use crate::Lit;
use crate::trail::{Reason, Trail};

/// A long clause lies in the arena as these three words, and then its literals.
const LENGTH: usize = 0;
/// The number of levels that a learnt clause had, or 0 for a given one.
const GLUE: usize = 1;
/// The number of the last conflict that it took part in.
const USED: usize = 2;
const HEADER: usize = 3;

/// The glue of a clause that is no longer watched.
const GONE: u32 = u32::MAX;

/// Learnt clauses of up to this glue are the last to go: they tie few decisions together, so they soon imply again.
const GOOD_GLUE: u32 = 3;

/// In a longer clause, the search for a literal to watch goes on from where the last one ended. To start at the front each time
/// would take quadratic time as its literals become false. In a short one the front is best, as it is in the cache.
const LONG: usize = 1024;

/// A clause of two or more literals. It is valid until a search runs.
#[derive(Clone, Copy, Debug)]
pub struct ClauseId(Stored);

#[derive(Clone, Copy, Debug)]
enum Stored {
    Binary([Lit; 2]),
    Long(u32),
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. If that is true, the clause need not be read.
    blocker: Lit,
}

/// What is to be visited when a literal becomes true.
#[derive(Clone, Default)]
struct Lists {
    /// What it implies through binary clauses.
    implied: Vec<Lit>,
    /// The long clauses that have its negation among their first two.
    watches: Vec<Watch>,
}

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    arena: Vec<Lit>,
    /// For each literal.
    lists: Vec<Lists>,
    binaries: usize,
    /// The place of the last literal that a very long clause came to watch.
    last_free: usize,
    /// The long clauses that were learnt.
    pub(crate) learnt: usize,
    /// The watches and literals visited so far.
    pub(crate) work: u64,
}

/// The place of a literal that is neither false nor watched, searching round from `last`, and how many were looked at.
#[cold]
fn find_free(literals: &[Lit], last: &mut usize, trail: &Trail) -> (Option<usize>, usize) {
    let start = (*last % literals.len()).max(2);
    let mut places = (start..literals.len()).chain(2..start).zip(1..);
    let Some((place, visited)) = places.find(|&(place, _)| !trail.is_true(!literals[place])) else {
        return (None, literals.len());
    };
    *last = place;
    (Some(place), visited)
}

impl Clauses {
    pub(crate) fn grow_to(&mut self, variables: usize) {
        self.lists.resize_with(2 * variables, Lists::default);
    }

    #[inline]
    pub(crate) fn implied_by(&self, literal: Lit) -> &[Lit] {
        &self.lists[literal.index()].implied
    }

    #[inline(always)]
    fn watches(&mut self, watched: Lit) -> &mut Vec<Watch> {
        &mut self.lists[(!watched).index()].watches
    }

    /// About the bytes that the clauses and their watches take.
    pub(crate) fn bytes(&self) -> usize {
        10 * self.arena.len() + 16 * self.binaries
    }

    #[inline]
    pub(crate) fn literals(&self, clause: u32) -> &[Lit] {
        let start = clause as usize + HEADER;
        &self.arena[start..start + self.arena[clause as usize + LENGTH].index()]
    }

    fn word(&self, clause: u32, word: usize) -> u32 {
        self.arena[clause as usize + word].0
    }

    #[inline]
    pub(crate) fn note_use(&mut self, clause: u32, conflicts: u64) {
        self.arena[clause as usize + USED] = Lit(conflicts as u32);
    }

    /// Adds a clause of two or more literals, and returns it as the reason of its first.
    pub(crate) fn add(&mut self, literals: &[Lit], glue: u32) -> (ClauseId, Reason) {
        let (first, second) = (literals[0], literals[1]);
        if literals.len() == 2 {
            self.lists[(!first).index()].implied.push(second);
            self.lists[(!second).index()].implied.push(first);
            self.binaries += 1;
            return (ClauseId(Stored::Binary([first, second])), Reason::Binary(second));
        }
        let clause = u32::try_from(self.arena.len()).expect("clauses of under 2^32 words");
        self.arena.extend([Lit(literals.len() as u32), Lit(glue), Lit(0)]);
        self.arena.extend(literals);
        self.watches(first).push(Watch { clause, blocker: second });
        self.watches(second).push(Watch { clause, blocker: first });
        self.learnt += usize::from(glue > 0);
        (ClauseId(Stored::Long(clause)), Reason::Long(clause))
    }

    pub(crate) fn remove(&mut self, ClauseId(clause): ClauseId) {
        match clause {
            Stored::Binary([a, b]) => {
                for (literal, other) in [(a, b), (b, a)] {
                    let implied = &mut self.lists[(!literal).index()].implied;
                    if let Some(place) = implied.iter().position(|&listed| listed == other) {
                        implied.swap_remove(place);
                    }
                }
            }
            Stored::Long(clause) => {
                self.arena[clause as usize + GLUE] = Lit(GONE);
                for place in 0..2 {
                    let watched = self.literals(clause)[place];
                    self.watches(watched).retain(|watch| watch.clause != clause);
                }
            }
        }
    }

    /// Adds all that follows to the trail. On a conflict it returns false, with the clause in `conflict`.
    pub(crate) fn propagate(&mut self, trail: &mut Trail, conflict: &mut Vec<Lit>) -> bool {
        while let Some(&literal) = trail.literals.get(trail.propagated) {
            trail.propagated += 1;
            let implied = &self.lists[literal.index()].implied;
            self.work += 2 + implied.len() as u64;
            for &other in implied {
                if trail.is_true(other) {
                    continue;
                }
                if trail.is_true(!other) {
                    conflict.clear();
                    conflict.extend([!literal, other]);
                    return false;
                }
                trail.push(other, Reason::Binary(!literal));
            }
            if !self.watches(!literal).is_empty()
                && let Some(clause) = self.visit_watches(trail, !literal)
            {
                conflict.clear();
                conflict.extend(self.literals(clause));
                return false;
            }
        }
        true
    }

    /// Handles the long clauses that watch a literal which became false. Returns one that is false.
    #[inline]
    fn visit_watches(&mut self, trail: &mut Trail, falsified: Lit) -> Option<u32> {
        let mut watches = std::mem::take(self.watches(falsified));
        let (mut kept, mut next, mut conflict) = (0, 0, None);
        let mut work = watches.len();
        while let Some(&Watch { clause, blocker }) = watches.get(next) {
            next += 1;
            if trail.is_true(blocker) {
                watches[kept] = Watch { clause, blocker };
                kept += 1;
                continue;
            }
            let length = self.arena[clause as usize + LENGTH].index();
            let literals = &mut self.arena[clause as usize + HEADER..][..length];
            let other = Lit(literals[0].0 ^ literals[1].0 ^ falsified.0);
            let watch = Watch { clause, blocker: other };
            if !trail.is_true(other) {
                let (free, visited) = if length <= LONG {
                    let free = (2..length).find(|&place| !trail.is_true(!literals[place]));
                    (free, free.unwrap_or(length))
                } else {
                    find_free(literals, &mut self.last_free, trail)
                };
                work += visited;
                literals[0] = other;
                if let Some(place) = free {
                    literals[1] = std::mem::replace(&mut literals[place], falsified);
                    self.lists[(!literals[1]).index()].watches.push(watch);
                    continue;
                }
                literals[1] = falsified;
                if trail.is_true(!other) {
                    (conflict, next) = (Some(clause), next - 1);
                    break;
                }
                trail.push(other, Reason::Long(clause));
            }
            watches[kept] = watch;
            kept += 1;
        }
        if kept < next {
            watches.drain(kept..next);
        }
        *self.watches(falsified) = watches;
        self.work += work as u64;
        conflict
    }

    /// For each variable: whether some clause has it.
    pub(crate) fn used_variables(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.lists.len() / 2];
        let long = self.all().flat_map(|clause| self.literals(clause));
        for literal in long.chain(self.lists.iter().flat_map(|lists| &lists.implied)) {
            is_used[literal.var()] = true;
        }
        is_used
    }

    fn all(&self) -> impl Iterator<Item = u32> {
        let after =
            |&clause: &u32| Some(clause + HEADER as u32 + self.arena.get(clause as usize)?.0);
        std::iter::successors(Some(0), after).filter(|&clause| (clause as usize) < self.arena.len())
    }

    /// Deletes the half of the learnt clauses that was used longest ago, but for those that are reasons.
    pub(crate) fn reduce(&mut self, trail: &mut Trail, conflicts: u64) {
        let is_reason = |clause: u32| {
            let first = self.literals(clause)[0];
            trail.is_true(first) && trail.origins[first.var()].reason == Reason::Long(clause)
        };
        let may_go = |&clause: &u32| self.word(clause, GLUE) > 0 && !is_reason(clause);
        let mut learnt = Vec::from_iter(self.all().filter(may_go));
        learnt.sort_by_key(|&clause| {
            let age = (conflicts as u32).wrapping_sub(self.word(clause, USED));
            (self.word(clause, GLUE) > GOOD_GLUE, age)
        });
        for &clause in &learnt[learnt.len() / 2..] {
            self.arena[clause as usize + GLUE] = Lit(GONE);
        }
        self.compact(trail);
    }

    fn compact(&mut self, trail: &mut Trail) {
        let mut arena = Vec::with_capacity(self.arena.len());
        self.learnt = 0;
        // The old place of each clause gets its new one, where it had its last use.
        for clause in self.all().collect::<Vec<u32>>() {
            let glue = self.word(clause, GLUE);
            if glue != GONE {
                let moved = Lit(arena.len() as u32);
                let length = HEADER + self.literals(clause).len();
                arena.extend(&self.arena[clause as usize..][..length]);
                self.arena[clause as usize + USED] = moved;
                self.learnt += usize::from(glue > 0);
            }
        }
        let old = std::mem::replace(&mut self.arena, arena);
        for Lists { watches, .. } in &mut self.lists {
            watches.retain_mut(|watch| {
                let header = &old[watch.clause as usize..];
                watch.clause = header[USED].0;
                header[GLUE].0 != GONE
            });
        }
        for literal in &trail.literals {
            if let Reason::Long(clause) = &mut trail.origins[literal.var()].reason {
                *clause = old[*clause as usize + USED].0;
            }
        }
    }
}
