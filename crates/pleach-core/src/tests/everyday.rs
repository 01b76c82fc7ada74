//! Thresholds, scopes, layers and `Debug`.

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Bdd, Budget, Error, Layered, Manager, Spec, Step, Stop, Var, Zdd};

#[test]
fn thresholds_implications_and_equivalences_match_their_truth_tables() {
    let (dd, rng) = (Manager::new(), &mut Pcg64Mcg::seed_from_u64(1));
    let x = dd.bool_vars(4).unwrap();
    for count in 0..8 {
        let mut pick = || &x[rng.random_range(0..4)];
        let all: Vec<Bdd> = (0..count + 2).map(|_| pick() ^ (pick() & pick())).collect();
        let (f, g, rest) = (&all[0], &all[1], &all[2..]);
        for bits in 0..16 {
            let values = [0, 1, 2, 3].map(|place| bits >> place & 1);
            let truth = |diagram: &Bdd| diagram.evaluate(&values).unwrap();
            assert_eq!(truth(&f.implies(g).unwrap()), !truth(f) || truth(g));
            assert_eq!(truth(&f.iff(g).unwrap()), truth(f) == truth(g));
            let true_ones = rest.iter().filter(|diagram| truth(diagram)).count();
            for k in (0..=count + 1).chain([usize::MAX]) {
                assert_eq!(truth(&Bdd::at_least(&dd, k, rest).unwrap()), true_ones >= k);
            }
        }
    }
    assert_eq!(Bdd::at_least(&Manager::new(), 1, &x), Err(Error::DifferentManagers));
}

/// Every assignment, each a state of its own. It cancels a budget on a level that threads share.
struct Cancels(Vec<Var>, Budget);

impl Spec for Cancels {
    type State = u64;

    fn variables(&self) -> &[Var] {
        &self.0
    }

    fn root(&self) -> u64 {
        0
    }

    fn child(&self, position: usize, bits: &mut u64, value: u32) -> Step {
        if position == 16 {
            self.1.cancel();
        }
        *bits = *bits << 1 | u64::from(value);
        Step::Next
    }
}

#[test]
fn a_scope_covers_every_call_in_its_block_and_no_other() {
    let dd = Manager::builder().threads(2).build();
    let (x, budget) = (dd.bool_vars(2).unwrap(), Budget::new());
    let cancelled = Error::Stopped(Stop::Cancelled);
    let both = budget.scope(|| {
        let both = x[0].and(&x[1]).unwrap();
        assert_eq!(dd.count(&Cancels(Var::list([2; 60]), budget.clone())), Err(cancelled.clone()));
        assert_eq!(both.or(&x[0]), Err(cancelled.clone()));
        assert_eq!(Budget::new().scope(|| both.within(&Budget::new()).count()), Err(cancelled));
        assert_eq!(both.node_count(), 2);
        assert!(std::thread::scope(|s| s.spawn(|| both.count().is_ok()).join().unwrap()));
        both
    });
    assert!(std::panic::catch_unwind(|| budget.scope(|| panic!("inside"))).is_err());
    assert_eq!(both.count(), Ok(1u8.into()));
    let minute = Budget::new().time_limit(Duration::from_secs(60));
    assert!(minute.scope(|| dd.within(&Budget::new()).limits().budget().remaining().is_some()));
}

#[test]
fn the_paths_of_the_layers_are_the_solutions() {
    let dd = Manager::new();
    let vars = dd.add_vars(&[2; 4]).unwrap();
    let function = Bdd::literal(&dd, vars[1], 1).unwrap().snapshot().unwrap();
    let family = Zdd::all(&dd, &vars[1..3]).unwrap().snapshot().unwrap();
    for (snapshot, solutions) in [(function, 8), (family, 4)] {
        let layered = Layered::new(&snapshot, 100).unwrap();
        let mut paths = vec![0; layered.node_count()];
        paths[0] = 1;
        for edge in layered.edges() {
            assert_eq!(layered.child(edge.from, edge.value), Some(edge.to));
            paths[edge.to as usize] += paths[edge.from as usize];
        }
        assert_eq!(paths[layered.nodes(4).start as usize], solutions);
        assert!(Layered::new(&snapshot, 3).unwrap_err().is_limit());
    }
    assert!(Layered::new(&dd.constant(false).snapshot().unwrap(), 100).is_err());
}

#[test]
fn debug_says_what_a_diagram_is() {
    let dd = Manager::builder().threads(1).build();
    let (_, first) = dd.named_bool_var("first").unwrap();
    let all = Bdd::and_all(&dd, dd.bool_vars(9).unwrap()).unwrap() & first;
    let support = "[first, #1, #2, #3, #4, #5, #6, #7, and 2 more]";
    assert_eq!(
        format!("{all:?}"),
        format!("Bdd {{ solutions: 1, nodes: 10, support: {support} }}")
    );
    assert_eq!(format!("{:?}", dd.constant(true)), "Bdd(true)");
    assert!(format!("{dd:?}").starts_with("Manager { variables: 10, nodes: "));
}
