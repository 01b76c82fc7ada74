//! Deep diagrams, many handles, threads, limits and bad arguments.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use pleach::kind::{MddKind, ZddKind};
use pleach::{
    Bdd, BigUint, Budget, DiagramBuilder, Encoding, Error, Fill, Manager, Mdd, NodeId, Spec, Step,
    Stop, Var, Zdd,
};
use rayon::prelude::*;

/// A spec from a closure, with a number as its state.
struct Closure<F>(Vec<Var>, F);

impl<F: Fn(usize, &mut u64, u32) -> Step + Sync> Spec for Closure<F> {
    type State = u64;

    fn variables(&self) -> &[Var] {
        &self.0
    }

    fn root(&self) -> u64 {
        0
    }

    fn child(&self, position: usize, state: &mut u64, value: u32) -> Step {
        self.1(position, state, value)
    }
}

/// The first half of `x` equals the second: about 3 * 2^half nodes, and 2^half solutions.
fn halves_equal(dd: &Manager, x: &[Bdd]) -> Result<Bdd, Error> {
    let (first, second) = x.split_at(x.len() / 2);
    Bdd::and_all(dd, first.iter().zip(second).map(|(a, b)| !(a ^ b)))
}

/// The same as a spec.
fn halves_spec(vars: Vec<Var>) -> impl Spec {
    let half = vars.len() / 2;
    Closure(vars, move |position, state: &mut u64, value| {
        *state ^= u64::from(value) << (position % half);
        Step::next_if(position < half || *state >> (position - half) & 1 == 0)
    })
}

fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

#[test]
fn a_long_chain_builds_counts_and_drops_on_a_small_stack() {
    const N: usize = 300_000;
    let work = || {
        let dd = Manager::new();
        let x = dd.bool_vars(N).unwrap();
        let any = Bdd::or_all(&dd, &x[..N - 1]).unwrap();
        let all = Bdd::and_all(&dd, &x).unwrap();
        assert_eq!(any.and(&all).unwrap(), all);
        let guarded = any.and(&x[N - 1]).unwrap();
        assert_eq!(guarded.node_count(), N);
        assert_eq!(guarded.count().unwrap(), power_of_two(N - 1) - 1u8);
        assert_eq!(all.convert::<ZddKind>(&dd.variables()).unwrap().count().unwrap(), 1u8.into());
        assert!(dd.stats().peak_bytes < 256 << 20);
        dd.collect_garbage();
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
#[expect(clippy::mutable_key_type, reason = "a handle's hash is its address")]
fn a_million_handles_survive_a_collection() {
    let dd = Manager::new();
    let x = dd.bool_vars(1415).unwrap();
    let pairs = || (0..x.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let keep = |(a, b): (usize, usize)| {
        drop(&x[a] ^ &x[b]);
        &x[a] & &x[b]
    };
    let handles: HashSet<Bdd> = pairs().map(keep).collect();
    dd.collect_garbage();
    assert!(handles.len() > 1_000_000);
    assert_eq!(dd.stats().nodes, handles.len() + x.len());
    assert!(pairs().all(|(a, b)| handles.contains(&(&x[b] & &x[a]))));
}

#[test]
fn memory_comes_back_without_being_asked_for() {
    let dd = Manager::new();
    let x = dd.bool_vars(40).unwrap();
    drop(halves_equal(&dd, &x).unwrap());
    let large = dd.stats().bytes;
    for _ in (0..30_000_000).take_while(|i| i % 1000 > 0 || dd.stats().bytes > large / 4) {
        drop(!&x[0]);
    }
    assert!(dd.stats().bytes <= large / 4);
}

#[test]
fn a_large_build_starts_no_collection_but_dropped_ones_do_not_pile_up() {
    let dd = Manager::new();
    let build = || Zdd::build(&dd, &halves_spec(dd.add_vars(&[2; 40]).unwrap())).unwrap();
    let first = build();
    drop(first.or(&first).unwrap());
    let (nodes, collections) = (dd.stats().nodes, dd.stats().collections);
    assert!(nodes > 1 << 20 && collections == 0, "{nodes} {collections}");
    drop(first);
    for _ in 0..5 {
        drop(build());
        assert!(dd.stats().nodes <= 3 * nodes);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_snapshot() {
    let dump = |threads| {
        let dd = Manager::builder().threads(threads).build();
        let x = dd.bool_vars(30).unwrap();
        let equal = halves_equal(&dd, &x).unwrap();
        assert_eq!(equal, Bdd::build(&dd, &halves_spec(dd.variables())).unwrap());
        let snapshot = (equal ^ Bdd::or_all(&dd, x.iter().step_by(4)).unwrap()).snapshot().unwrap();
        let nodes = (0..30).flat_map(|position| snapshot.level(position));
        nodes.map(|node| snapshot.edges(node).collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    assert!(dump(1) == dump(2) && dump(1) == dump(5));
}

#[test]
fn one_manager_serves_a_parallel_iterator_and_specs_that_use_handles() {
    let dd = Manager::builder().threads(2).build();
    let x = dd.bool_vars(30).unwrap();
    let halves = halves_spec(dd.variables());
    (0..16).into_par_iter().for_each(|_| {
        let busy = Closure(dd.variables(), |position, state: &mut u64, value| {
            if state.is_multiple_of(512) {
                assert!(!(&x[position] | &x[0]).is_empty());
            }
            *state ^= u64::from(value) << (position % 15);
            Step::next_if(position < 15 || *state >> (position - 15) & 1 == 0)
        });
        let built = Bdd::build(&dd, &busy).unwrap();
        assert_eq!(built, halves_equal(&dd, &x).unwrap());
        assert_eq!(dd.count(&halves).unwrap(), power_of_two(15));
    });
}

#[test]
fn a_spec_that_panics_leaves_the_manager_usable() {
    let dd = Manager::builder().threads(2).build();
    let x = dd.bool_vars(30).unwrap();
    let faulty = Closure(dd.variables(), |position, state: &mut u64, value| {
        assert!(position < 16, "on purpose");
        *state = *state * 2 + u64::from(value);
        Step::Next
    });
    assert!(catch_unwind(AssertUnwindSafe(|| Bdd::build(&dd, &faulty))).is_err());
    assert_eq!(halves_equal(&dd, &x).unwrap().count().unwrap(), power_of_two(15));
}

#[test]
fn the_memory_limit_stops_a_job_and_nothing_else() {
    for (limit, threads) in (0..24).map(|step| (40_000 + step * step * 20_000, 1 + step % 2)) {
        let dd = Manager::builder().threads(threads).memory_limit(limit).build();
        let x = dd.bool_vars(60).unwrap();
        let kept = halves_equal(&dd, &x[..8]).unwrap();
        let spec = halves_spec(dd.variables());
        let errors =
            [halves_equal(&dd, &x).err(), Mdd::build(&dd, &spec).err(), dd.count(&spec).err()];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::MemoryLimit { .. }))));
        assert!(dd.stats().peak_bytes <= limit + limit / 4);
        assert_eq!(kept, halves_equal(&dd, &x[..8]).unwrap());
        assert_eq!(kept.count().unwrap(), power_of_two(56));
    }
}

#[test]
fn garbage_does_not_count_against_the_limit() {
    let dd = Manager::builder().memory_limit(2 << 20).build();
    let x = dd.bool_vars(200).unwrap();
    for window in x.windows(24) {
        assert_eq!(halves_equal(&dd, window).unwrap().count().unwrap(), power_of_two(188));
    }
}

#[test]
fn a_deadline_or_a_cancel_stops_one_call() {
    let dd = Manager::builder().memory_limit(4 << 30).build();
    let x = dd.bool_vars(80).unwrap();
    let brief = || dd.within(&Budget::new().time_limit(Duration::from_millis(20)));
    let late = Some(Error::Stopped(Stop::Deadline));
    assert_eq!(halves_equal(&brief(), &x).err(), late);
    assert_eq!(Zdd::build(&brief(), &halves_spec(dd.variables())).err(), late);

    let budget = Budget::new();
    let quitting = Closure(dd.variables(), |_, _: &mut u64, _| {
        budget.cancel();
        Step::Next
    });
    assert_eq!(dd.within(&budget).count(&quitting), Err(Stop::Cancelled.into()));
    assert_eq!(halves_equal(&dd, &x[..8]).unwrap().count().unwrap(), power_of_two(76));
}

#[test]
fn later_variables_are_free_in_bdds_and_absent_from_zdds() {
    let dd = Manager::new();
    let first = dd.add_vars(&[2, 2]).unwrap();
    let (bdd, zdd) = (Bdd::literal(&dd, first[0], 1).unwrap(), Zdd::all(&dd, &first).unwrap());
    dd.add_vars(&[5, 2]).unwrap();
    assert_eq!((bdd.count().unwrap(), zdd.count().unwrap()), (20u8.into(), 4u8.into()));
    assert_eq!(bdd.count_over(&first).unwrap(), 2u8.into());
}

#[test]
fn a_domain_of_a_million_values_takes_a_few_runs() {
    let dd = Manager::builder().memory_limit(1 << 20).build();
    let vars = dd.add_vars(&[1_000_000; 30]).unwrap();
    let ranges = vars.iter().map(|&var| Mdd::range(&dd, var, 1000..700_000).unwrap());
    let inside = Mdd::and_all(&dd, ranges).unwrap();
    assert_eq!(inside.count().unwrap(), BigUint::from(699_000u32).pow(30));
    assert_eq!((!&inside).count().unwrap(), BigUint::from(10u8).pow(180) - inside.count().unwrap());
    let encoded = inside.encode::<ZddKind>(&Manager::new(), Encoding::Binary).unwrap();
    assert_eq!(encoded.diagram.count(), inside.count());
}

#[test]
fn bad_arguments_are_named() {
    let dd = Manager::new();
    let [a, b, wide] = dd.add_vars(&[2, 2, 3]).unwrap()[..] else { unreachable!() };
    let f = Bdd::literal(&dd, b, 1).unwrap();
    let mut builder = DiagramBuilder::<MddKind>::new(&dd);
    let upper = builder.node(a, [(1, NodeId::TRUE)]).unwrap();
    let inverted = builder.node(b, [(0, upper)]).unwrap();
    let back = Closure(vec![a, b], |_, _: &mut u64, _| Step::Skip { to: 0, fill: Fill::Free });
    let cases = [
        (f.and(&Manager::new().constant(true)).err(), "different managers"),
        (f.count_over(&[a]).err(), "depends on variable 1"),
        (f.count_over(&[b, b]).err(), "variable 1 is listed twice"),
        (f.restrict(&[(a, 0), (a, 1)]).err(), "variable 0 is given two values"),
        (f.evaluate(&[0]).err(), "1 values were given for 3 variables"),
        (Bdd::literal(&dd, wide, 0).err(), "needs Boolean variables"),
        (Mdd::literal(&dd, wide, 3).err(), "cannot be 3"),
        (Mdd::literal(&Manager::new(), wide, 0).err(), "not in this manager"),
        (dd.add_vars(&[0]).err(), "at least one value"),
        (dd.bool_vars(usize::MAX).err(), "16777216 variables"),
        (Bdd::build(&dd, &back).err(), "skipped back"),
        (builder.node(a, [(1, upper), (1, upper)]).err(), "two edges for the value 1"),
        (builder.finish(inverted).err(), "not above its child"),
    ];
    for (error, expected) in cases {
        let message = error.expect(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_count_that_is_stopped_with_a_full_cache_says_that_memory_may_help() {
    // The independent sets of a grid that is far too wide to count.
    let edges = (1..=2500).flat_map(|cell| [(cell, cell + 1), (cell, cell + 50)]);
    let clauses = String::from_iter(edges.map(|(a, b)| format!("-{a} -{b} 0\n")));
    let budget = Budget::new();
    let dd = Manager::builder().threads(1).memory_limit(24 << 20).build().within(&budget);
    let builder = pleach::Problem::builder("grid.cnf").limits_of(&dd);
    let problem = builder.content(format!("p cnf 2550 5000\n{clauses}")).open().unwrap();
    std::thread::scope(|scope| {
        let count = scope.spawn(|| problem.count());
        while dd.limits().memory().peak() <= 8 << 20 && !count.is_finished() {
            std::thread::sleep(Duration::from_millis(1));
        }
        budget.cancel();
        assert!(count.join().unwrap().unwrap_err().is_limit());
    });
    assert!(problem.bottleneck().unwrap().contains("a higher memory limit"));
}
