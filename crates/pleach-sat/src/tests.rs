//! Seeded random traces of calls, against brute force.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Goal, Lit, Outcome, Propagator, Solver, Trail};

fn literals(rng: &mut Pcg64Mcg, variables: usize, count: usize) -> Vec<Lit> {
    let vars = rand::seq::index::sample(rng, variables, count);
    vars.iter().map(|var| Lit::new(var, rng.random())).collect()
}

fn holds(literal: Lit, point: u32) -> bool {
    (point >> literal.var() & 1 == 1) == literal.value()
}

fn point_of(trail: &Trail) -> u32 {
    trail.literals().iter().map(|literal| u32::from(literal.value()) << literal.var()).sum()
}

/// At most so many variables are true. It keeps its own copy of the trail, and looks only now and then.
struct AtMost {
    most: usize,
    variables: usize,
    seen: Vec<Lit>,
}

impl Propagator for AtMost {
    fn propagate(&mut self, trail: &mut Trail, unchanged: usize, conflict: &mut Vec<Lit>) -> bool {
        self.seen.truncate(unchanged);
        self.seen.extend(&trail.literals()[unchanged..]);
        assert_eq!(self.seen, trail.literals());
        if self.seen.len().is_multiple_of(3) && self.seen.len() < self.variables {
            return true;
        }
        let ones: Vec<Lit> = self.seen.iter().filter(|one| one.value()).map(|&one| !one).collect();
        if ones.len() > self.most {
            conflict.extend(&ones[..=self.most]);
            return false;
        }
        for var in 0..self.variables {
            if ones.len() == self.most && !trail.is_assigned(var) {
                trail.imply(Lit::new(var, false));
                self.seen.push(Lit::new(var, false));
            }
        }
        true
    }

    fn explain(&mut self, trail: &Trail, _: Lit, reason: &mut Vec<Lit>) {
        let ones = trail.literals().iter().filter(|one| one.value());
        reason.extend(ones.take(self.most).map(|&one| !one));
    }
}

#[test]
fn searches_below_decisions_and_under_assumptions_agree_with_brute_force() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let mut outcomes = [0; 2];
    for round in 0..400 {
        let count = 8 + round % 6;
        let most = if round % 2 == 0 { count } else { count / 2 };
        let mut outside = AtMost { most, variables: count, seen: Vec::new() };
        let variables = Vec::from_iter(0..count as u32);
        let mut points =
            Vec::from_iter((0..1u32 << count).filter(|p| p.count_ones() as usize <= most));
        let mut solver = Solver::new(count);
        while !points.is_empty() {
            for length in [3, 4, 4, rng.random_range(2..6)] {
                let clause = literals(rng, count, length);
                solver.add_clause(&clause);
                points.retain(|&point| clause.iter().any(|&literal| holds(literal, point)));
            }
            solver.most_learnt = 2;
            let [decided, assumptions] = [3, 5].map(|most| {
                let length = rng.random_range(0..most);
                literals(rng, count, length)
            });
            let exists = |sets: [&[Lit]; 2]| {
                points
                    .iter()
                    .any(|&point| sets.concat().iter().all(|&literal| holds(literal, point)))
            };
            if !decided.iter().all(|&literal| solver.decide(literal)) {
                assert!(!exists([&decided, &[]]));
                continue;
            }
            let goal = Goal { variables: &variables, assumptions: &assumptions, steps: 20 };
            let mut outcome = Outcome::Unknown;
            while outcome == Outcome::Unknown {
                outcome = solver.search_with(goal, &mut outside);
            }
            outcomes[usize::from(outcome == Outcome::Satisfiable)] += 1;
            if outcome == Outcome::Satisfiable {
                assert_eq!(solver.trail().literals().len(), count);
                assert!(points.contains(&point_of(solver.trail())));
                assert!(
                    decided
                        .iter()
                        .chain(&assumptions)
                        .all(|&literal| solver.trail().is_true(literal))
                );
            } else {
                assert!(!exists([&decided, solver.core()]));
                assert!(
                    solver
                        .core()
                        .iter()
                        .all(|literal| assumptions.contains(literal) || decided.contains(literal))
                );
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn pigeons_fit_only_in_as_many_holes() {
    for (pigeons, holes) in [(8, 8), (8, 7)] {
        let sits = |pigeon: usize, hole: usize| Lit::new(pigeon * holes + hole, true);
        let mut solver = Solver::new(pigeons * holes);
        solver.most_learnt = 50;
        for pigeon in 0..pigeons {
            solver.add_clause(&Vec::from_iter((0..holes).map(|hole| sits(pigeon, hole))));
            for other in 0..pigeon {
                for hole in 0..holes {
                    solver.add_clause(&[!sits(pigeon, hole), !sits(other, hole)]);
                }
            }
        }
        let variables = Vec::from_iter(0..(pigeons * holes) as u32);
        let outcome =
            solver.search(Goal { variables: &variables, assumptions: &[], steps: u64::MAX });
        assert_eq!(outcome == Outcome::Satisfiable, pigeons == holes);
        assert_eq!(solver.is_refuted(), pigeons > holes);
    }
}

#[test]
fn a_very_long_clause_implies_its_last_literal_in_few_steps() {
    let (rng, count) = (&mut Pcg64Mcg::seed_from_u64(5), 20_000);
    let clause = Vec::from_iter((0..count).map(|var| Lit::new(var, true)));
    let mut solver = Solver::with_clauses(count, std::slice::from_ref(&clause));
    for order in [clause.clone(), clause, literals(rng, count, count)] {
        solver.backtrack(0);
        let (last, others) = order.split_last().unwrap();
        for literal in others {
            assert!(!solver.trail().is_assigned(last.var()));
            assert!(solver.decide(Lit::new(literal.var(), false)));
        }
        assert!(solver.trail().is_true(Lit::new(last.var(), true)));
    }
    assert!(solver.work() < 100 * count as u64, "{}", solver.work());
}
