//! The search: decisions, learning and restarts.

use crate::activity::Activity;
use crate::analysis::Analysis;
use crate::clauses::Clauses;
use crate::parity::Parity;
use crate::trail::Reason;
use crate::{ClauseId, Lit, Propagator, Trail};

/// The learnt clauses that are kept at first, and how many more after each deletion. The bound grows so that every search ends.
const FIRST_LEARNT: usize = 4000;
const MORE_LEARNT: usize = 200;

/// A restart comes when the recent glue passes the average by this factor, and no sooner than after so many
/// conflicts.
const RESTART_MARGIN: f32 = 1.15;
const RESTART_GAP: u32 = 30;

/// What a variable takes, with its empty lists.
const VARIABLE_BYTES: usize = 140;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The trail has a value for each variable of the goal, and no conflict.
    Satisfiable,
    /// No solution has the caller's decisions and the assumptions. The caller is to take back its last
    /// decision, if it made any.
    Unsatisfiable,
    /// The steps were spent. Another search goes on with what this one learnt.
    Unknown,
}

/// What a search is for.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a> {
    /// The variables to find values for, each once.
    pub variables: &'a [u32],
    /// Literals that must be true.
    pub assumptions: &'a [Lit],
    /// The steps that it may take.
    pub steps: u64,
}

/// Clauses, a trail, and what has been learnt.
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) trail: Trail,
    pub(crate) clauses: Clauses,
    pub(crate) parity: Parity,
    pub(crate) activity: Activity,
    pub(crate) analysis: Analysis,
    /// The clause that was last found false.
    pub(crate) conflict: Vec<Lit>,
    pub(crate) core: Vec<Lit>,
    pub(crate) conflicts: u64,
    /// The value that each variable last had.
    pub(crate) phases: Vec<bool>,
    /// Units that were learnt below the caller's decisions, and wait for level 0.
    units: Vec<Lit>,
    is_refuted: bool,
    pub(crate) most_learnt: usize,
    /// Running means of the glue of learnt clauses.
    recent_glue: f32,
    average_glue: f32,
    since_restart: u32,
}

impl Solver {
    /// A solver with no clauses.
    pub fn new(variables: usize) -> Self {
        let mut solver = Self { most_learnt: FIRST_LEARNT, ..Self::default() };
        solver.grow_to(variables);
        solver
    }

    /// A solver with these clauses.
    pub fn with_clauses(variables: usize, clauses: &[Vec<Lit>]) -> Self {
        let mut solver = Self::new(variables);
        for clause in clauses {
            solver.add_clause(clause);
        }
        solver
    }

    fn grow_to(&mut self, variables: usize) {
        self.trail.grow_to(variables);
        self.clauses.grow_to(variables);
        self.activity.grow_to(variables);
        self.analysis.grow_to(variables);
        self.phases.resize(variables, false);
    }

    /// Adds a variable, and returns its positive literal.
    pub fn add_variable(&mut self) -> Lit {
        let literal = self.trail.add_variable();
        self.grow_to(literal.var() + 1);
        literal
    }

    /// Takes back all decisions, and adds a clause that has no variable twice. Returns it unless the
    /// units leave it fewer than two literals or satisfy it.
    pub fn add_clause(&mut self, literals: &[Lit]) -> Option<ClauseId> {
        self.backtrack(0);
        if self.is_refuted || literals.iter().any(|&literal| self.trail.is_true(literal)) {
            return None;
        }
        let open = &mut self.analysis.clause;
        open.clear();
        open.extend(literals.iter().filter(|&&literal| !self.trail.is_true(!literal)));
        match open[..] {
            [] => self.is_refuted = true,
            [unit] => {
                self.trail.push(unit, Reason::Unit);
                self.is_refuted = !self.propagate_clauses();
            }
            _ => return Some(self.clauses.add(open, 0).0),
        }
        None
    }

    /// Removes a clause that is the reason of no literal.
    pub fn remove_clause(&mut self, clause: ClauseId) {
        self.clauses.remove(clause);
    }

    /// Whether the clauses are known to have no solution.
    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// The present assignment.
    #[inline(always)]
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The number of its variables.
    pub fn variable_count(&self) -> usize {
        self.phases.len()
    }

    /// The steps so far. A step is about a visit to a watch.
    #[inline]
    pub fn work(&self) -> u64 {
        self.clauses.work
    }

    /// About the bytes that it takes.
    pub fn bytes(&self) -> usize {
        self.clauses.bytes() + self.parity.bytes() + VARIABLE_BYTES * self.phases.len()
    }

    /// The conflicts that a variable took part in, where each counts less than the one after it.
    #[inline]
    pub fn activity(&self, var: usize) -> f32 {
        self.activity.of(var)
    }

    /// Has the next decision on a variable take this literal.
    #[inline]
    pub fn prefer(&mut self, literal: Lit) {
        self.phases[literal.var()] = literal.value();
    }

    /// After [`Outcome::Unsatisfiable`]: assumptions that no solution has together. The caller's own
    /// decisions may be among them, and are taken as given if not.
    pub fn core(&self) -> &[Lit] {
        &self.core
    }

    /// Starts a level on which `literal` is true, with all that the clauses then imply. Returns false on
    /// a conflict, and the caller is then to take the level back.
    #[inline]
    pub fn decide(&mut self, literal: Lit) -> bool {
        self.trail.open_level();
        if !self.trail.is_assigned(literal.var()) {
            self.trail.push(literal, Reason::Decision);
        }
        self.trail.is_true(literal) && self.propagate_clauses()
    }

    /// Keeps only the first `level` decisions, and what they imply.
    #[inline]
    pub fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |literal| self.phases[literal.var()] = literal.value());
    }

    /// Returns false on a conflict.
    fn propagate_clauses(&mut self) -> bool {
        for &unit in &self.units {
            if self.trail.is_true(!unit) {
                self.conflict = vec![unit];
                return false;
            } else if !self.trail.is_true(unit) {
                self.trail.push(unit, Reason::Unit);
            }
        }
        if self.trail.level() == 0 {
            self.units.clear();
        }
        self.clauses.propagate(&mut self.trail, &mut self.conflict)
    }

    /// Adds all that follows to the trail. Returns false on a conflict.
    pub fn propagate(&mut self, outside: &mut impl Propagator) -> bool {
        loop {
            if !self.propagate_clauses() {
                return false;
            }
            let (unchanged, before) = (self.trail.announced, self.trail.literals.len());
            self.conflict.clear();
            let holds = outside.propagate(&mut self.trail, unchanged, &mut self.conflict);
            self.clauses.work += outside.take_work();
            self.trail.announced = self.trail.literals.len();
            if self.trail.origins.len() > self.phases.len() {
                self.grow_to(self.trail.origins.len());
            }
            if !holds || self.trail.literals.len() == before {
                return holds;
            }
        }
    }

    /// Goes back within a search, whose heap gets its variables back.
    pub fn jump_back(&mut self, level: usize) {
        self.trail.backtrack(level, |literal| {
            self.phases[literal.var()] = literal.value();
            self.activity.put_back(literal.var());
        });
    }

    /// Learns from the conflict, and jumps back no further than `floor`. Returns false if the conflict
    /// needs no decision past that.
    pub fn learn(&mut self, floor: usize, outside: &mut impl Propagator) -> bool {
        self.learn_within(floor, usize::MAX, outside)
    }

    /// The same, but in place of a jump over more than `longest` levels it goes back by one. Most of those decisions would only
    /// be made again.
    pub fn learn_within(
        &mut self,
        floor: usize,
        longest: usize,
        outside: &mut impl Propagator,
    ) -> bool {
        let levels = self.conflict.iter().map(|&literal| self.trail.level_of(literal));
        let level = levels.max().unwrap_or(0);
        self.is_refuted |= level == 0;
        if level < floor.max(1) {
            return false;
        }
        self.jump_back(level);
        self.analyse(outside);
        self.conflicts += 1;
        self.since_restart += 1;
        self.activity.decay();
        let (first, glue) = (self.analysis.clause[0], self.analysis.levels.len());
        debug_assert_eq!(self.trail.level_of(first), level, "it is the implication point");
        self.recent_glue += (glue as f32 - self.recent_glue) / 32.0;
        self.average_glue += (glue as f32 - self.average_glue) / self.conflicts.min(4096) as f32;
        let (reason, asserting) = match self.analysis.clause[..] {
            [unit] => {
                self.units.push(unit);
                (Reason::Unit, 0)
            }
            ref clause => (self.clauses.add(clause, glue as u32).1, self.trail.level_of(clause[1])),
        };
        if let Reason::Long(clause) = reason {
            self.clauses.note_use(clause, self.conflicts);
        }
        if level > floor {
            let is_far = asserting > 0 && level - asserting > longest;
            self.jump_back(if is_far { level - 1 } else { asserting.max(floor) });
            self.trail.push(first, reason);
        }
        level > floor
    }

    /// Deletes learnt clauses if there are too many.
    #[inline]
    pub fn tidy(&mut self) {
        if self.clauses.learnt > self.most_learnt {
            self.clauses.reduce(&mut self.trail, self.conflicts);
            self.most_learnt = self.most_learnt.max(self.clauses.learnt) + MORE_LEARNT;
        }
    }

    /// Whether the last clauses were so poor that the caller is to restart now.
    #[inline]
    pub fn takes_restart(&mut self) -> bool {
        let is_due = self.since_restart >= RESTART_GAP
            && self.recent_glue > RESTART_MARGIN * self.average_glue;
        if is_due {
            self.since_restart = 0;
        }
        is_due
    }

    /// Starts a level on which a literal that is not false is true, and propagates nothing yet.
    #[inline]
    pub fn branch(&mut self, literal: Lit) {
        self.trail.open_level();
        if !self.trail.is_true(literal) {
            self.trail.push(literal, Reason::Decision);
        }
    }

    /// Searches below the present decisions, which stay. What it finds them to imply may be added to the
    /// last level, and no other level changes.
    pub fn search(&mut self, goal: Goal<'_>) -> Outcome {
        if self.parity.is_empty() {
            return self.search_with(goal, &mut ());
        }
        let mut parity = std::mem::take(&mut self.parity);
        let outcome = self.search_with(goal, &mut parity);
        self.parity = parity;
        outcome
    }

    /// Like [`search`](Self::search), under a further constraint. The solver learns from that too, so
    /// each later search must have it.
    pub(crate) fn search_with(&mut self, goal: Goal<'_>, outside: &mut impl Propagator) -> Outcome {
        let mut is_ranked = false;
        self.core.clear();
        let outcome = self.run(goal, outside, &mut is_ranked);
        if is_ranked {
            self.activity.unrank(goal.variables);
        }
        outcome
    }

    /// Most searches meet no conflict, so the variables are taken in turn until one comes, and only then
    /// ranked by activity.
    fn run(
        &mut self,
        goal: Goal<'_>,
        outside: &mut impl Propagator,
        is_ranked: &mut bool,
    ) -> Outcome {
        let (floor, end) = (self.trail.level(), self.work().saturating_add(goal.steps));
        let mut in_turn = goal.variables.iter().map(|&var| var as usize);
        self.since_restart = 0;
        while !self.is_refuted {
            if !self.propagate(outside) {
                if !self.learn(floor, outside) {
                    break;
                }
                if !std::mem::replace(is_ranked, true) {
                    self.activity.rank(goal.variables);
                    self.clauses.work += goal.variables.len() as u64;
                }
                continue;
            }
            self.tidy();
            if *is_ranked && self.work() >= end {
                self.jump_back(floor);
                return Outcome::Unknown;
            }
            if self.takes_restart() {
                self.jump_back(floor + goal.assumptions.len());
                continue;
            }
            let literal = match goal.assumptions.get(self.trail.level() - floor) {
                Some(&failed) if self.trail.is_true(!failed) => {
                    self.find_core(failed, outside);
                    break;
                }
                Some(&assumed) => assumed,
                None => loop {
                    match if *is_ranked { self.activity.take() } else { in_turn.next() } {
                        Some(var) if self.trail.is_assigned(var) => {}
                        Some(var) => break Lit::new(var, self.phases[var]),
                        None => return Outcome::Satisfiable,
                    }
                },
            };
            self.branch(literal);
        }
        self.jump_back(floor);
        Outcome::Unsatisfiable
    }
}
