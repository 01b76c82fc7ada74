//! Images, prepared lists, inclusion and single solutions against truth tables.

use rand::seq::SliceRandom;

use super::*;
use crate::{Bdd, BddKind, MddKind, Pairing, VarSet, ZddKind};

/// The diagram of a table over `vars`, in whatever order the manager has.
fn of_table<K: Kind>(dd: &Manager, vars: &[Var], table: &[bool]) -> Diagram<K> {
    let rows = assignments(vars).into_iter().zip(table).filter(|pair| *pair.1);
    let cube = |row| Diagram::cube(dd, &Vec::from_iter(vars.iter().copied().zip(row))).unwrap();
    Diagram::or_all(dd, rows.map(|(row, _)| cube(row))).unwrap()
}

fn images<K: Kind>() {
    let layouts: [&[(usize, usize)]; 8] = [
        &[(0, 1), (2, 3), (4, 5)],
        &[(1, 0), (2, 3), (5, 4)],
        &[(0, 3), (1, 4), (2, 5)],
        &[(0, 5), (4, 1), (2, 3)],
        &[(2, 1)],
        &[(0, 1), (4, 3)],
        &[(1, 4)],
        &[],
    ];
    for (seed, dd) in (0..24).flat_map(|seed| restless_managers().map(move |dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&[if K::BINARY { 2 } else { 2 + seed as u32 % 3 / 2 }; 6]).unwrap();
        let places = layouts[seed as usize % 8];
        let pairs = Vec::from_iter(places.iter().map(|&(now, next)| (vars[now], vars[next])));
        let copy_of = |var: Var| pairs.iter().find(|pair| pair.0 == var).map_or(var, |pair| pair.1);
        let mut present = vars.clone();
        present.retain(|&var| pairs.iter().all(|pair| pair.1 != var));
        let next = Vec::from_iter(present.iter().map(|&var| copy_of(var)));
        let (states, steps) = (random_table(rng, &present), random_table(rng, &vars));
        let own_rows = assignments(&present);
        let mut expected = [vec![false; states.len()], vec![false; states.len()]];
        for (row, _) in assignments(&vars).iter().zip(&steps).filter(|pair| *pair.1) {
            let place = |listed: &[Var]| {
                own_rows.binary_search(&listed.iter().map(|var| row[var.index()]).collect())
            };
            let (from, to) = (place(&present).unwrap(), place(&next).unwrap());
            expected[0][to] |= states[from];
            expected[1][from] |= states[to];
        }
        let relation = from_table::<K>(&dd, &vars, &steps);
        let states = of_table::<K>(&dd, &present, &states);
        let [after, before] = expected.map(|table| of_table(&dd, &present, &table));
        let pairing = Pairing::new(&dd, &pairs).unwrap();
        for _ in 0..3 {
            assert_eq!(states.image(&relation, &pairs).unwrap(), after);
            assert_eq!(pairing.preimage(&states, &relation).unwrap(), before);
            assert_eq!(pairing.image(&states, &relation).unwrap(), after);
            assert_eq!(states.preimage(&relation, &pairs).unwrap(), before);
            let mut order = vars.clone();
            order.shuffle(rng);
            dd.reorder(&order).unwrap();
            for pair in pairs.iter().filter(|_| seed % 2 == 0) {
                dd.keep_together(&[pair.1, pair.0]).unwrap();
            }
        }
        dd.lock_regardless().store.check();
    }
}

#[test]
fn images_match_brute_force_whether_or_not_copies_are_neighbours() {
    images::<BddKind>();
    images::<ZddKind>();
    images::<MddKind>();
}

#[test]
fn states_that_depend_on_a_copy_are_conjoined_with_the_relation() {
    for seed in 0..40 {
        let (dd, rng) = (Manager::new(), &mut seeded(seed));
        let vars = dd.add_vars(&[2; 4]).unwrap();
        let [states, relation]: [Bdd; 2] =
            [0; 2].map(|_| from_table(&dd, &vars, &random_table(rng, &vars)));
        let product = states.and_exists(&relation, &[vars[0], vars[2]]).unwrap();
        assert_eq!(
            states.image(&relation, &[(vars[0], vars[1]), (vars[2], vars[3])]),
            product.rename(&[(vars[1], vars[0]), (vars[3], vars[2])])
        );
    }
}

fn comparisons<K: Kind>() {
    for (seed, dd) in (0..20).flat_map(|seed| restless_managers().map(move |dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, 5)).unwrap();
        let [a, b] = [0; 2].map(|_| random_table(rng, &vars));
        let combined = |op: fn(bool, bool) -> bool| a.iter().zip(&b).map(move |(&a, &b)| op(a, b));
        let tables = [|a, _| a, |_, b| b, |a, b| a & b, |a: bool, b: bool| a & !b, |_, _| false]
            .map(|op| Vec::from_iter(combined(op)));
        let diagrams = tables.each_ref().map(|table| from_table::<K>(&dd, &vars, table));
        let nodes = dd.stats().nodes;
        for (f, a) in diagrams.iter().zip(&tables) {
            for (g, b) in diagrams.iter().zip(&tables) {
                assert_eq!(f.is_subset(g), Ok(a.iter().zip(b).all(|(a, b)| a <= b)));
                assert_eq!(f.is_disjoint(g), Ok(a.iter().zip(b).all(|(a, b)| !(a & b))));
            }
        }
        assert_eq!(dd.stats().nodes, nodes);
        let all = VarSet::new(&dd, &vars).unwrap();
        for f in &diagrams {
            let one = all.pick(f).unwrap();
            assert_eq!(all.count(&one), Ok(u8::from(!f.is_empty()).into()));
            assert!(one.is_subset(f).unwrap() && f.pick(&vars[..2]).unwrap().is_subset(f).unwrap());
            assert!(dd.stats().reorderings > 0 || one.solution() == f.solution());
        }
    }
}

#[test]
fn inclusion_disjointness_and_picks_match_brute_force() {
    comparisons::<BddKind>();
    comparisons::<ZddKind>();
    comparisons::<MddKind>();
}

#[test]
fn a_prepared_set_outlives_the_layouts_of_many_others() {
    let dd = Manager::builder().memory_limit(16 << 20).build();
    let (x, vars) = (dd.bool_vars(3000).unwrap(), dd.variables());
    let (first, f) = (VarSet::new(&dd, &vars[..1]).unwrap(), &x[0] & &x[1] & &x[2999]);
    for start in 2..2999 {
        assert_eq!(f.exists(&vars[start..]).unwrap(), &x[0] & &x[1]);
        assert_eq!(first.exists(&f).unwrap(), &x[1] & &x[2999]);
    }
    assert!(dd.stats().peak_bytes < 8 << 20);
    assert_eq!(first.exists(&Manager::new().constant(true)), Err(crate::Error::DifferentManagers));
    assert!(VarSet::new(&dd, &[Var::boolean(3000)]).is_err());
    assert!(Pairing::new(&dd, &[(vars[0], vars[1]), (vars[1], vars[2])]).is_err());
}
