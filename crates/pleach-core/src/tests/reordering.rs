//! Automatic reordering: forced at every point, and where it is needed.

use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::{Bdd, BddKind, MddKind, ZddKind};

/// Does random operations in a manager that reorders before and amid each, and in one that never does.
fn operations<K: Kind>() {
    for (seed, steps) in (0..12).zip([0, 1, 24].into_iter().cycle()) {
        let rng = &mut seeded(seed);
        let forced = Tuning { steps, reorders: true, reorder_at: 0, ..Tuning::default() };
        let managers = [Manager::new(), Manager::new().sibling_with(forced)];
        let sizes = random_sizes::<K>(rng, if K::BINARY { 8 } else { 6 });
        let [vars, _] = managers.each_ref().map(|dd| dd.add_vars(&sizes).unwrap());
        managers[1].keep_together(&vars[2..4]).unwrap();
        let mut pool = Vec::new();
        for _ in 0..4 {
            let table = random_table(rng, &vars);
            pool.push(managers.each_ref().map(|dd| from_table::<K>(dd, &vars, &table)));
        }
        for _ in 0..40 {
            let ([f, g], var) =
                ([0; 2].map(|_| pool.choose(rng).unwrap()), *vars.choose(rng).unwrap());
            let (which, other) = (rng.random_range(0..7), *vars.choose(rng).unwrap());
            let results = [0, 1].map(|side| {
                let (f, g) = (&f[side], &g[side]);
                match which {
                    0 => f.and(g),
                    1 => f.or(g),
                    2 => f.and_exists(g, &[var]),
                    3 => f.restrict(&[(var, 0)]),
                    4 if var.size() == 2 => f.compose(var, g),
                    5 if var != other && var.size() == other.size() => {
                        f.rename(&[(var, other), (other, var)])
                    }
                    _ => f.xor(g),
                }
                .unwrap()
            });
            for row in assignments(&vars) {
                assert_eq!(results[0].evaluate(&row), results[1].evaluate(&row));
            }
            managers[1].lock_regardless().store.check();
            assert!(managers[1].variables().windows(2).any(|pair| pair == &vars[2..4]));
            pool.push(results);
            pool.shuffle(rng);
            pool.truncate(6);
        }
        assert!(managers[1].stats().reorderings > 30 && managers[0].stats().reorderings == 0);
    }
}

#[test]
fn operations_are_right_with_a_reordering_at_every_point() {
    operations::<BddKind>();
    operations::<ZddKind>();
    operations::<MddKind>();
}

/// Two words, the one above the other, in a manager that reorders.
fn words(threads: usize, bits: usize) -> (Manager, Vec<Bdd>, Vec<Bdd>) {
    let dd = Manager::builder().threads(threads).memory_limit(256 << 20).build();
    dd.set_auto_reorder(true);
    let (x, y) = (dd.bool_vars(bits).unwrap(), dd.bool_vars(bits).unwrap());
    (dd, x, y)
}

#[test]
fn a_bad_order_is_mended_alike_on_any_number_of_threads() {
    let orders = [1, 3].map(|threads| {
        let (dd, x, y) = words(threads, 64);
        let equal = x.iter().zip(&y).fold(dd.constant(true), |all, (x, y)| all - (x ^ y));
        assert_eq!(equal.count().unwrap(), (1u128 << 64).into());
        dd.variables()
    });
    assert_eq!(orders[0], orders[1]);
}

#[test]
fn one_call_that_would_never_end_is_interrupted() {
    let (dd, x, y) = words(1, 40);
    let (vars, bits) = (dd.add_vars(&[2; 40]).unwrap(), x.iter().zip(&y));
    let all = Bdd::cube(&dd, &Vec::from_iter(vars.iter().map(|&var| (var, 0)))).unwrap();
    let functions = Vec::from_iter(vars.into_iter().zip(bits.map(|(x, y)| x ^ y)));
    assert_eq!(dd.stats().reorderings, 0);
    assert_eq!(all.substitute(&functions).unwrap().count().unwrap(), (1u128 << 80).into());
}

#[test]
fn sifting_moves_any_number_of_variables() {
    let dd = Manager::new();
    let x = dd.bool_vars(6000).unwrap();
    let parts = x.chunks(4).map(|four| (&four[0] & &four[2]) | (&four[1] & &four[3]));
    let all = Bdd::and_all(&dd, parts).unwrap();
    drop(x);
    dd.sift().unwrap();
    assert_eq!(all.node_count(), 6000);
}
