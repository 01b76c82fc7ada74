//! The checker of reasons. It makes random decisions, asks for the reason of all that follows, and replays each on
//! every solution. On a model of one constraint, that tests the reason against just that constraint.

use pleach_core::Result;
use pleach_sat::{Lit, Propagator};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::terms::{Fact, SignedView};
use super::{Learner, Style};
use crate::model::Model;
use crate::search::Step;

/// A solution with all helpers: the value of each view, and of each literal that the model was given.
struct Witness(Vec<i64>, Vec<bool>);

impl Witness {
    fn of(learner: &Learner) -> Self {
        let (store, trail) = (&learner.theory.store, learner.sat.trail());
        let views =
            (0..store.view_count() as u32).map(|view| store.least(SignedView(view))).collect();
        Self(views, (0..learner.common).map(|var| trail.is_true(Lit::new(var, true))).collect())
    }

    fn has(&self, literal: Lit, learner: &Learner) -> bool {
        let made = || {
            let (view, value) =
                learner.theory.store.literals.meaning(Lit::new(literal.var(), true)).0.unwrap();
            self.0[view.index()] >= value
        };
        self.1.get(literal.var()).copied().unwrap_or_else(made) == literal.value()
    }
}

fn assert_valid(clause: &[Lit], witnesses: &[Witness], learner: &Learner) {
    for witness in witnesses {
        assert!(
            clause.iter().any(|&literal| witness.has(literal, learner)),
            "{clause:?} cuts off {:?}",
            witness.0
        );
    }
}

/// Checks the reasons that propagators gave from `first` on. Returns how many there were.
fn check_trail(learner: &mut Learner, first: usize, witnesses: &[Witness]) -> usize {
    let mut checked = 0;
    for place in first..learner.sat.trail().literals().len() {
        let (trail, mut clause) = (learner.sat.trail(), Vec::new());
        let literal = trail.literals()[place];
        if !trail.is_from_outside(literal) {
            continue;
        }
        for fact in
            learner.theory.facts_of(learner.theory.store.causes[place], trail, place).to_vec()
        {
            assert!(match fact {
                Fact::True(literal) => trail.is_true(literal) && trail.place_of(literal) < place,
                Fact::AtLeast(view, value) =>
                    learner.theory.store.least_before(view, place) >= value,
            });
        }
        learner.theory.explain(trail, literal, &mut clause);
        assert!(clause.iter().all(|&other| trail.is_true(!other) && trail.place_of(other) < place));
        clause.push(literal);
        assert_valid(&clause, witnesses, learner);
        checked += 1;
    }
    checked
}

/// A literal or a bound that is open.
fn draw(learner: &mut Learner, rng: &mut Pcg64Mcg) -> Option<Lit> {
    let (store, trail) = (&learner.theory.store, learner.sat.trail());
    let views = (0..store.view_count() as u32)
        .map(SignedView)
        .filter(|&view| store.least(view) < store.most(view));
    let (views, vars) = (
        Vec::from_iter(views),
        Vec::from_iter((0..learner.common).filter(|&var| !trail.is_assigned(var))),
    );
    let place = rng.random_range(0..(views.len() + vars.len()).max(1));
    let Some(&view) = views.get(place) else {
        return Some(Lit::new(*vars.get(place - views.len())?, rng.random()));
    };
    let bound =
        rng.random_range(store.least(view) + 1..=store.most(view).min(store.least(view) + 3));
    Some(learner.at_least(view.into(), bound))
}

/// The shown values of all solutions that a learner finds, and how many reasons were checked on them.
pub(crate) fn replay(model: &Model, dives: usize) -> Result<Option<(Vec<Vec<i64>>, usize)>> {
    let Some(mut learner) = Learner::new(model, None, Style::Alternating, None)? else {
        return Ok(None);
    };
    let (mut solutions, mut witnesses) = (Vec::new(), Vec::new());
    while learner.advance(&|| false)? == Step::Solution {
        solutions.push(learner.values());
        witnesses.push(Witness::of(&learner));
        learner.block(&learner.values());
    }
    let mut learner = Learner::new(model, None, Style::Alternating, None)?.unwrap();
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    for _ in 0..dives {
        learner.restart();
        loop {
            let first = learner.sat.trail().literals().len();
            learner.theory.store.patience = usize::MAX;
            if learner.sat.is_refuted() {
                break;
            }
            let holds = learner.sat.propagate(&mut learner.theory);
            if learner.sat.trail().level() > 0 {
                checked += check_trail(&mut learner, first, &witnesses);
            }
            if !holds {
                assert_valid(learner.sat.conflict(), &witnesses, &learner);
                checked += 1;
                break;
            }
            let Some(literal) = draw(&mut learner, rng) else {
                assert!(solutions.contains(&learner.values()));
                break;
            };
            learner.sat.branch(literal);
        }
        if learner.sat.trail().level() == 0 {
            break;
        }
    }
    Ok(Some((solutions, checked)))
}

/// The solutions that a learner finds if it frees unused literals after each, and how many it freed.
pub(crate) fn solutions_while_freeing(model: &Model) -> Result<(Vec<Vec<i64>>, usize)> {
    let mut learner = Learner::new(model, None, Style::Alternating, None)?.unwrap();
    let (mut solutions, mut freed) = (Vec::new(), 0);
    while learner.advance(&|| false)? == Step::Solution {
        solutions.push(learner.values());
        learner.block(&learner.values());
        learner.restart();
        let literals = &mut learner.theory.store.literals;
        let before = literals.learnt;
        literals.sweep(&learner.sat.used_variables(), learner.sat.trail());
        freed += before - literals.learnt;
    }
    Ok((solutions, freed))
}
