use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pleach_base::hash_of;

use super::*;
use crate::periodic::Periodic;
use crate::{AnyDiagram, Bdd, DiagramKind, Fill, Spec, Step, Zdd, on_any};

/// A spec with pseudo-random steps, which are the same at positions with the same pattern.
struct Repeating {
    vars: Vec<Var>,
    patterns: Vec<u64>,
    states: u64,
    /// The calls that the sweep has made.
    swept: AtomicUsize,
}

impl Repeating {
    /// A few positions at either end do not repeat.
    fn random(vars: Vec<Var>, period: usize, states: u64, rng: &mut impl Rng) -> Self {
        let (len, repeated) = (vars.len(), Vec::from_iter((0..period).map(|_| rng.random())));
        let pattern = |position: usize| {
            let is_near_an_end = position.min(len - 1 - position) < len / 6;
            if is_near_an_end && rng.random() { rng.random() } else { repeated[position % period] }
        };
        Self { patterns: (0..len).map(pattern).collect(), vars, states, swept: 0.into() }
    }

    fn step(&self, position: usize, state: &mut u64, value: bool) -> Step {
        let dice = hash_of(&(self.patterns[position], *state, value));
        *state = (dice >> 16) % self.states;
        match dice % 32 {
            0..4 => Step::Reject,
            4 => Step::Accept(Fill::Zero),
            5 => Step::Accept(Fill::Free),
            _ => Step::Next,
        }
    }

    fn accepts(&self, row: &[u32]) -> bool {
        let mut state = 0;
        for (position, &value) in row.iter().enumerate() {
            match self.step(position, &mut state, value == 1) {
                Step::Next => {}
                Step::Accept(fill) => {
                    return fill == Fill::Free || !row[position + 1..].contains(&1);
                }
                _ => return false,
            }
        }
        true
    }
}

impl Spec for Repeating {
    type State = u64;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> u64 {
        0
    }

    fn child(&self, position: usize, state: &mut u64, value: u32) -> Step {
        self.swept.fetch_add(1, Relaxed);
        self.step(position, state, value == 1)
    }
}

impl Periodic for Repeating {
    fn first_state(&self) -> u64 {
        0
    }

    fn stepper(&self, position: usize) -> impl Fn(&mut u64, bool) -> Step {
        move |state, value| self.step(position, state, value)
    }

    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        self.patterns[earlier] == self.patterns[later]
    }
}

const KINDS: [DiagramKind; 3] = [DiagramKind::Zdd, DiagramKind::Bdd, DiagramKind::Mdd];

#[test]
fn a_periodic_spec_has_the_solutions_of_its_walks() {
    for seed in 0..12 {
        for dd in restless_managers() {
            let (vars, rng) = (dd.add_vars(&[2; 12]).unwrap(), &mut seeded(seed));
            let spec = Repeating::random(vars.clone(), 1 + seed as usize % 2, 2 + seed * 9, rng);
            let table = Vec::from_iter(assignments(&vars).iter().map(|row| spec.accepts(row)));
            let count = table.iter().filter(|&&holds| holds).count();
            assert_eq!((dd.count_periodic(&spec), spec.swept.load(Relaxed)), (Ok(count.into()), 0));
            for kind in KINDS {
                let built = AnyDiagram::build_periodic(&dd, &spec, kind).unwrap();
                dd.reorder(&vars).unwrap();
                on_any!(&built, built => assert_is(built, &table));
            }
        }
    }
}

#[test]
fn long_and_wide_periodic_specs_agree_with_the_sweep() {
    // The counts have up to 11 words, and so take every loop.
    for (seed, len, states) in [(0, 60, 3000), (1, 300, 200), (2, 700, 70)] {
        for dd in managers() {
            let spec = Repeating::random(
                dd.add_vars(&vec![2; len]).unwrap(),
                5,
                states,
                &mut seeded(seed),
            );
            let built = KINDS.map(|kind| AnyDiagram::build_periodic(&dd, &spec, kind).unwrap());
            let (summary, count) = (built[0].summary().unwrap(), dd.count_periodic(&spec).unwrap());
            assert_eq!(spec.swept.load(Relaxed), 0);
            assert_eq!(built, KINDS.map(|kind| AnyDiagram::build(&dd, &spec, kind).unwrap()));
            dd.collect_garbage();
            assert_eq!((&summary.count, &summary), (&count, &built[0].summary().unwrap()));
            dd.lock_regardless().store.check();
        }
    }
}

#[test]
fn a_builder_s_count_is_only_that_of_its_own_diagram() {
    let dd = Manager::new();
    let mut vars = dd.add_vars(&[2; 12]).unwrap();
    let spec = Repeating::random(vars.clone(), 2, 40, &mut seeded(3));
    let built: Zdd = AnyDiagram::build_periodic(&dd, &spec, DiagramKind::Zdd).unwrap().into_kind();
    vars.reverse();
    dd.reorder(&vars).unwrap();
    let remembered = built.summary().unwrap();
    dd.collect_garbage();
    assert_eq!(remembered, built.summary().unwrap());

    // In another order, the sweep takes over.
    let reversed = AnyDiagram::build_periodic(&dd, &spec, DiagramKind::Bdd).unwrap();
    assert_eq!(reversed, Bdd::build(&dd, &spec).unwrap().into());
}

#[test]
fn a_count_whose_period_does_not_fit_is_swept() {
    let small = Manager::builder().threads(1).memory_limit(8 << 20).build();
    let spec = Repeating::random(Var::list([2; 240]), 30, 8000, &mut seeded(4));
    let wanted = Manager::new().count_periodic(&spec).unwrap();
    assert_eq!(spec.swept.load(Relaxed), 0);
    assert_eq!(small.count_periodic(&spec), Ok(wanted));
    assert!(spec.swept.load(Relaxed) > 0);
}
