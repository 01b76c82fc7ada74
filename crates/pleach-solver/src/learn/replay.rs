//! The checker of reasons. It makes random decisions, asks for the reason of all that follows, and replays each on
//! every solution. On a model of one constraint, that tests the reason against just that constraint.

use pleach_core::Result;
use pleach_sat::{Lit, Propagator};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::store::Cause;
use super::terms::{Atom, Fact, SignedView, base_of};
use super::theory::RELAXATION;
use super::{Learner, Style, Way};
use crate::model::Model;
use crate::search::Step;
use crate::solution::Goal;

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
                learner.theory.store.literals.bound_of(Lit::new(literal.var(), true)).unwrap();
            self.0[view.index()] >= value
        };
        self.1.get(literal.var()).copied().unwrap_or_else(made) == literal.value()
    }

    fn value_of(&self, atom: Atom, learner: &Learner) -> i64 {
        match atom {
            Atom::View(view) => self.0[view.index()],
            Atom::Bit(literal) => base_of(literal) + i64::from(self.has(literal, learner)),
        }
    }
}

/// How many reasons were checked: in all, and of the relaxation.
#[derive(Default)]
struct Checked {
    all: usize,
    relaxed: usize,
}

impl Checked {
    fn note(&mut self, cause: Cause) {
        self.all += 1;
        self.relaxed += usize::from(matches!(cause, Cause::Lazy { propagator: RELAXATION, .. }));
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

/// Checks the reasons that propagators gave from `first` on.
fn check_trail(learner: &mut Learner, first: usize, witnesses: &[Witness], checked: &mut Checked) {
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
        checked.note(learner.theory.store.causes[place]);
    }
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
    let (least, most) = (store.least(view), store.most(view));
    let bound =
        rng.random_range(least + 1..=if place % 3 == 0 { most } else { most.min(least + 3) });
    Some(learner.at_least(view.into(), bound))
}

/// The shown values of all solutions, and those solutions whole. An objective only shapes the encoding.
fn list(mut learner: Learner) -> Result<(Vec<Vec<i64>>, Vec<Witness>)> {
    let (mut solutions, mut witnesses) = (Vec::new(), Vec::new());
    learner.objective = None;
    while learner.advance(&|| false)? == Step::Solution {
        solutions.push(learner.values());
        witnesses.push(Witness::of(&learner));
        learner.block(&learner.values());
    }
    Ok((solutions, witnesses))
}

fn dive(
    learner: &mut Learner,
    dives: usize,
    solutions: &[Vec<i64>],
    witnesses: &[Witness],
) -> Checked {
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(1), Checked::default());
    for _ in 0..dives {
        learner.restart();
        while !learner.sat.is_refuted() {
            let first = learner.sat.trail().literals().len();
            learner.theory.store.patience = usize::MAX;
            let holds = learner.sat.propagate(&mut learner.theory);
            if learner.sat.trail().level() > 0 {
                check_trail(learner, first, witnesses, &mut checked);
            }
            if !holds {
                assert_valid(learner.sat.conflict(), witnesses, learner);
                checked.note(learner.theory.store.failure.0);
                break;
            }
            let Some(literal) = draw(learner, rng) else {
                assert!(solutions.contains(&learner.values()));
                break;
            };
            learner.sat.branch(literal);
        }
        if learner.sat.trail().level() == 0 {
            break;
        }
    }
    checked
}

/// The shown values of all solutions that a learner finds, and how many reasons were checked on them.
pub(crate) fn replay(model: &Model, dives: usize) -> Result<Option<(Vec<Vec<i64>>, usize)>> {
    let new = || Learner::new(model, None, Style::Alternating, None).map(Result::ok);
    let Some((solutions, witnesses)) = new()?.map(list).transpose()? else { return Ok(None) };
    let checked = dive(&mut new()?.unwrap(), dives, &solutions, &witnesses);
    Ok(Some((solutions, checked.all)))
}

/// The same with the relaxation, whose rows and cuts are checked too. Returns how many reasons it gave.
pub(crate) fn replay_bound(model: &Model, goal: Goal, dives: usize) -> Result<usize> {
    let mut model = model.clone();
    model.methods.forced_way = Some(Way::Relaxed);
    let new = || Learner::new(&model, Some(goal), Style::Alternating, None).map(Result::ok);
    let Some((solutions, witnesses)) = new()?.map(list).transpose()? else { return Ok(0) };
    let mut learner = new()?.unwrap();
    loop {
        learner.theory.store.patience = usize::MAX;
        if learner.sat.is_refuted() || !learner.sat.propagate(&mut learner.theory) {
            assert!(solutions.is_empty());
            return Ok(0);
        } else if !learner.tighten_relaxation()? {
            break;
        }
    }
    let (store, trail) = (&learner.theory.store, learner.sat.trail());
    for witness in &witnesses {
        assert!(
            (0..).map(SignedView).zip(&witness.0).all(|(view, &value)| value >= store.root(view))
        );
        assert!(trail.literals().iter().all(|&literal| witness.has(literal, &learner)));
        let relaxation = learner.theory.relaxation.as_ref();
        assert!(relaxation.is_none_or(|it| it.admits(|atom| witness.value_of(atom, &learner))));
    }
    Ok(dive(&mut learner, dives, &solutions, &witnesses).relaxed)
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
