//! Quantifiers, renaming and the algebra of families, whose results last from call to call.

use rand::seq::SliceRandom;

use super::*;
use crate::{Bdd, BddKind, MddKind, Zdd, ZddKind};

/// A table with `vars` quantified. In a ZDD they are absent afterwards.
fn quantified<K: Kind>(
    rows: &[Vec<u32>],
    table: &[bool],
    vars: &[Var],
    is_universal: bool,
) -> Vec<bool> {
    let rest = |row: &Vec<u32>| {
        let mut row = row.clone();
        for var in vars {
            row[var.index()] = 0;
        }
        rows.binary_search(&row).unwrap()
    };
    let mut combined = vec![is_universal; rows.len()];
    for (row, &truth) in rows.iter().zip(table) {
        if truth != is_universal {
            combined[rest(row)] = truth;
        }
    }
    let value = |(place, row)| combined[rest(row)] && (!K::ZERO_SUPPRESSED || rest(row) == place);
    rows.iter().enumerate().map(value).collect()
}

fn quantifiers<K: Kind>() {
    for (seed, dd) in (0..8).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, if K::BINARY { 7 } else { 5 })).unwrap();
        let (rows, [a, b]) = (assignments(&vars), [0; 2].map(|_| random_table(rng, &vars)));
        let both = Vec::from_iter(a.iter().zip(&b).map(|(a, b)| a & b));
        let [f, g] = [&a, &b].map(|table| from_table::<K>(&dd, &vars, table));
        for round in 0..12 {
            let some = Vec::from_iter(vars.iter().copied().filter(|_| rng.random_bool(0.35)));
            assert_is(&f.exists(&some).unwrap(), &quantified::<K>(&rows, &a, &some, false));
            assert_is(&f.forall(&some).unwrap(), &quantified::<K>(&rows, &a, &some, true));
            assert_is(
                &f.and_exists(&g, &some).unwrap(),
                &quantified::<K>(&rows, &both, &some, false),
            );
            if round % 5 == 4 {
                dd.collect_garbage();
            }
        }
    }
}

#[test]
fn quantifiers_over_changing_sets_match_brute_force() {
    quantifiers::<BddKind>();
    quantifiers::<ZddKind>();
    quantifiers::<MddKind>();
}

fn renamings<K: Kind>() {
    for (seed, dd) in (0..12).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&[if K::BINARY { 2 } else { 3 }; 6]).unwrap();
        let [old, new] = [true, seed % 2 == 0].map(|is_sorted| {
            let mut some = vars.clone();
            some.shuffle(rng);
            some.truncate(4);
            if is_sorted {
                some.sort_by_key(|var| var.index());
            }
            some
        });
        let (table, own_rows) = (random_table(rng, &old), assignments(&old));
        let value = |row: &Vec<u32>| {
            let values = Vec::from_iter(new.iter().map(|var| row[var.index()]));
            let has_others = row.iter().sum::<u32>() > values.iter().sum();
            table[own_rows.binary_search(&values).unwrap()] && !(K::ZERO_SUPPRESSED && has_others)
        };
        let pairs = Vec::from_iter(old.iter().copied().zip(new.iter().copied()));
        let renamed = from_table::<K>(&dd, &old, &table).rename(&pairs).unwrap();
        assert_is(&renamed, &Vec::from_iter(assignments(&vars).iter().map(value)));
    }
}

#[test]
fn renamings_in_and_out_of_order_match_brute_force() {
    renamings::<BddKind>();
    renamings::<ZddKind>();
    renamings::<MddKind>();
}

#[test]
fn the_algebra_of_families_matches_brute_force() {
    for (seed, dd) in (0..20).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&[2; 6]).unwrap();
        let tables = [0; 2].map(|_| random_table(rng, &vars));
        let [f, g]: [Zdd; 2] = tables.each_ref().map(|table| from_table(&dd, &vars, table));
        // The place of a set in a table has a bit for each member.
        let [a, b] = tables.map(|table| Vec::from_iter((0..64usize).filter(|&set| table[set])));
        let check = |family: crate::Result<Zdd>, has: &dyn Fn(usize) -> bool| {
            assert_is(&family.unwrap(), &Vec::from_iter((0..64).map(has)));
        };
        check(f.join(&g), &|set| a.iter().any(|x| b.iter().any(|y| x | y == set)));
        check(f.subsets_of(&g), &|set| a.contains(&set) && b.iter().any(|y| set & !y == 0));
        check(f.supersets_of(&g), &|set| a.contains(&set) && b.iter().any(|y| y & !set == 0));
        check(f.non_subsets_of(&g), &|set| a.contains(&set) && b.iter().all(|y| set & !y != 0));
        check(f.non_supersets_of(&g), &|set| a.contains(&set) && b.iter().all(|y| y & !set != 0));
        check(f.meet(&g), &|set| a.iter().any(|x| b.iter().any(|y| x & y == set)));
        let hits = |set: usize| a.iter().all(|x| x & set != 0);
        check(f.hitting_sets(&vars[1..]), &|set| set < 32 && hits(set));
        check(f.minimal_hitting_sets(), &|set| {
            (0..64).filter(|&x| x & !set == 0 && hits(x)).eq([set])
        });
        let divisor = [0; 2].map(|_| {
            rng.random::<u8>() as usize & rng.random_range(0..64) & rng.random_range(0..64)
        });
        let members = |set: usize| {
            Vec::from_iter((0..6).filter(|bit| set >> bit & 1 == 1).map(|bit| vars[5 - bit]))
        };
        let h = Zdd::from_sets(&dd, divisor.map(members)).unwrap();
        let divides = |set: usize| divisor.iter().all(|y| set & y == 0 && a.contains(&(set | y)));
        check(f.quotient(&h), &divides);
        check(f.remainder(&h), &|set| {
            a.contains(&set) && !divisor.iter().any(|y| y & !set == 0 && divides(set & !y))
        });
        assert!(f.quotient(&Zdd::empty(&dd)).is_err());
        check(f.minimal(), &|set| a.iter().filter(|&x| x & !set == 0).eq([&set]));
        check(f.maximal(), &|set| a.iter().filter(|&x| set & !x == 0).eq([&set]));
        check(f.with_sizes(2..4), &|set| a.contains(&set) && (2..4).contains(&set.count_ones()));
    }
}

#[test]
fn no_operation_recurses_as_deep_as_its_diagram() {
    let work = || {
        let dd = Manager::new();
        let vars = dd.add_vars(&vec![2; 100_000]).unwrap();
        let (even, odd): (Vec<Var>, Vec<Var>) = vars.iter().partition(|var| var.index() % 2 == 0);
        let ones = |vars: &[Var]| Vec::from_iter(vars.iter().map(|&var| (var, 1)));
        let [f, g, all] = [&even, &odd, &vars].map(|vars| Bdd::cube(&dd, &ones(vars)).unwrap());
        assert_eq!(&f & &g, all);
        assert_eq!(&(&f ^ &g) ^ &g, f);
        assert_eq!(f.and_exists(&g, &odd).unwrap(), f);
        assert_eq!(f.rename(&Vec::from_iter(even.iter().copied().zip(odd.clone()))).unwrap(), g);

        let [f, g, all] = [&even, &odd, &vars].map(|vars| Zdd::cube(&dd, &ones(vars)).unwrap());
        assert_eq!(f.join(&g).unwrap(), all);
        assert_eq!((&f | &all).minimal().unwrap(), f);
        assert_eq!((&f | &all).maximal().unwrap(), all);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
