//! From a conflict to a learnt clause, and from a failed assumption to a core.

use crate::trail::Reason;
use crate::{Lit, Propagator, Solver, Trail};

/// What is known of a variable during one analysis.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    Unseen,
    /// It is in the clause, or follows from what is.
    Seen,
    /// It does not follow from what is in the clause.
    Needed,
}

/// The working space of an analysis.
#[derive(Clone, Default)]
pub(crate) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// The learnt clause. Its first literal is the only one of the conflict's level, and its second is
    /// of the highest level below.
    pub(crate) clause: Vec<Lit>,
    /// The levels of that clause, in order.
    pub(crate) levels: Vec<usize>,
    /// Literals whose reasons are being checked, each with the number of the next literal of its reason.
    path: Vec<(Lit, usize)>,
    /// The reasons that the outside propagator gave, by their places on the trail.
    explained: Vec<Vec<Lit>>,
}

impl Analysis {
    pub(crate) fn grow_to(&mut self, variables: usize) {
        self.marks.resize(variables, Mark::Unseen);
    }

    #[inline]
    fn mark(&mut self, literal: Lit, mark: Mark) {
        self.marks[literal.var()] = mark;
        self.marked.push(literal.var() as u32);
    }

    /// The reason of a true literal that the outside propagator implied. It is asked only once.
    #[inline]
    fn explain(
        &mut self,
        literal: Lit,
        trail: &mut Trail,
        outside: &mut impl Propagator,
    ) -> &[Lit] {
        let place = trail.place_of(literal);
        if trail.origins[literal.var()].reason == Reason::Outside {
            if self.explained.len() <= place {
                self.explained.resize(place + 1, Vec::new());
            }
            self.explained[place].clear();
            outside.explain(trail, literal, &mut self.explained[place]);
            trail.origins[literal.var()].reason = Reason::Explained;
        }
        &self.explained[place]
    }

    fn clear(&mut self) {
        for var in self.marked.drain(..) {
            self.marks[var as usize] = Mark::Unseen;
        }
    }
}

impl Solver {
    /// Puts the false literals that imply a true one in place of the conflict.
    #[inline]
    fn load_reason(&mut self, literal: Lit, outside: &mut impl Propagator) {
        self.conflict.clear();
        match self.trail.origins[literal.var()].reason {
            Reason::Decision | Reason::Unit => {}
            Reason::Binary(other) => self.conflict.push(other),
            Reason::Long(clause) => {
                self.clauses.note_use(clause, self.conflicts);
                debug_assert_eq!(self.clauses.literals(clause)[0], literal, "it implies its first");
                self.conflict.extend(&self.clauses.literals(clause)[1..]);
            }
            Reason::Outside | Reason::Explained => {
                self.conflict.extend(self.analysis.explain(literal, &mut self.trail, outside));
            }
        }
    }

    /// Resolves the conflict, which has a literal of the present level, to its first unique implication
    /// point, and minimises the result.
    pub(crate) fn analyse(&mut self, outside: &mut impl Propagator) {
        let (level, mut place, mut open) = (self.trail.level(), self.trail.literals.len(), 0);
        debug_assert!(self.analysis.marked.is_empty(), "each analysis clears its marks");
        self.analysis.clause.clear();
        self.analysis.clause.push(Lit::default());
        loop {
            self.clauses.work += 4 + 2 * self.conflict.len() as u64;
            for &literal in &self.conflict {
                let its_level = self.trail.level_of(literal);
                if its_level > 0 && self.analysis.marks[literal.var()] == Mark::Unseen {
                    self.analysis.mark(literal, Mark::Seen);
                    self.activity.bump(literal.var());
                    if its_level == level {
                        open += 1;
                    } else {
                        self.analysis.clause.push(literal);
                    }
                }
            }
            place -= 1;
            while self.analysis.marks[self.trail.literals[place].var()] == Mark::Unseen {
                place -= 1;
            }
            open -= 1;
            if open == 0 {
                break;
            }
            self.load_reason(self.trail.literals[place], outside);
        }
        self.analysis.clause[0] = !self.trail.literals[place];
        self.minimise(outside);
        self.analysis.clear();
    }

    fn minimise(&mut self, outside: &mut impl Propagator) {
        let bit = |&literal: &Lit| 1u64 << (self.trail.level_of(literal) % 64);
        let levels = self.analysis.clause.iter().map(bit).fold(0, |all, bit| all | bit);
        let mut place = 1;
        while let Some(&literal) = self.analysis.clause.get(place) {
            if self.is_redundant(literal, levels, outside) {
                self.analysis.clause.swap_remove(place);
            } else {
                place += 1;
            }
        }
        let Analysis { clause, levels, .. } = &mut self.analysis;
        outside.revise(clause);
        if let Some(highest) = (1..clause.len()).max_by_key(|&at| self.trail.level_of(clause[at])) {
            clause.swap(1, highest);
        }
        levels.clear();
        levels.extend(clause.iter().map(|&literal| self.trail.level_of(literal)));
        levels.sort_unstable();
        levels.dedup();
    }

    /// Whether the clause's other literals imply this one. `levels` has a bit for each of its levels.
    fn is_redundant(&mut self, literal: Lit, levels: u64, outside: &mut impl Propagator) -> bool {
        let Self { analysis, trail, clauses, .. } = self;
        analysis.path.push((literal, 0));
        while let Some(&(literal, next)) = analysis.path.last() {
            let cause = match trail.origins[literal.var()].reason {
                Reason::Decision => break,
                Reason::Outside if !outside.is_quick_to_explain(trail, !literal) => break,
                Reason::Outside | Reason::Explained => {
                    analysis.explain(!literal, trail, outside).get(next).copied()
                }
                Reason::Unit => None,
                Reason::Binary(other) => (next == 0).then_some(other),
                Reason::Long(clause) => clauses.literals(clause).get(next + 1).copied(),
            };
            let last = analysis.path.len() - 1;
            analysis.path[last].1 += 1;
            clauses.work += 1;
            let Some(cause) = cause else {
                analysis.mark(literal, Mark::Seen);
                analysis.path.pop();
                continue;
            };
            let level = trail.level_of(cause);
            match analysis.marks[cause.var()] {
                mark if mark == Mark::Seen || level == 0 => {}
                Mark::Unseen if levels >> (level % 64) & 1 == 1 => analysis.path.push((cause, 0)),
                _ => break,
            }
        }
        let is_redundant = analysis.path.is_empty();
        while let Some((literal, _)) = analysis.path.pop() {
            if !analysis.path.is_empty() {
                analysis.mark(literal, Mark::Needed);
            }
        }
        is_redundant
    }

    /// Finds the decisions that make an assumption false.
    pub(crate) fn find_core(&mut self, failed: Lit, outside: &mut impl Propagator) {
        self.core.push(failed);
        self.analysis.mark(failed, Mark::Seen);
        for place in (self.trail.up_to(0).len()..self.trail.literals.len()).rev() {
            let literal = self.trail.literals[place];
            if self.analysis.marks[literal.var()] == Mark::Unseen {
                continue;
            }
            if self.trail.origins[literal.var()].reason == Reason::Decision {
                self.core.push(literal);
            }
            self.load_reason(literal, outside);
            for &cause in &self.conflict {
                self.analysis.mark(cause, Mark::Seen);
            }
        }
        self.analysis.clear();
    }
}
