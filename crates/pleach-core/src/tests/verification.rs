//! Substitution, care sets, covers and minimal solutions against truth tables.

use std::collections::BTreeSet;

use super::*;
use crate::{Bdd, BddKind, Cubes, FreeKind, MddKind};

/// Runs a check on six Boolean variables, where the place of a row in a table has a bit for each.
fn on_tables(check: impl Fn(&Manager, &[Var], [&[bool]; 2], [Bdd; 2])) {
    for (seed, dd) in (0..25).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let (rng, vars) = (&mut seeded(seed), dd.add_vars(&[2; 6]).unwrap());
        let tables = [0; 2].map(|_| random_table(rng, &vars));
        let diagrams = tables.each_ref().map(|table| from_table(&dd, &vars, table));
        check(&dd, &vars, [&tables[0], &tables[1]], diagrams);
    }
}

fn substitutions<K: FreeKind>() {
    for (seed, dd) in (0..15).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, 6)).unwrap();
        let (rows, table) = (assignments(&vars), random_table(rng, &vars));
        let mut tables = Vec::new();
        for &var in &vars {
            if var.size() == 2 && rng.random_bool(0.6) {
                tables.push((var, random_table(rng, &vars)));
            }
        }
        let value = |place: usize| {
            let mut row = rows[place].clone();
            for (var, table) in &tables {
                row[var.index()] = table[place].into();
            }
            table[rows.binary_search(&row).unwrap()]
        };
        let functions =
            Vec::from_iter(tables.iter().map(|pair| (pair.0, from_table(&dd, &vars, &pair.1))));
        let result = from_table::<K>(&dd, &vars, &table).substitute(&functions).unwrap();
        assert_is(&result, &Vec::from_iter((0..rows.len()).map(value)));
    }
}

#[test]
fn substitution_is_simultaneous() {
    substitutions::<BddKind>();
    substitutions::<MddKind>();
}

#[test]
fn care_sets_keep_the_values_that_are_cared_for() {
    on_tables(|_, _, [table, cared], [f, care]| {
        let nearest =
            |row: usize| (0..64).filter(|&other| cared[other]).min_by_key(|other| other ^ row);
        let expected = Vec::from_iter((0..64).map(|row| table[nearest(row).unwrap_or(row)]));
        assert_is(&f.constrain(&care).unwrap(), &expected);
        let simpler = f.simplify(&care).unwrap();
        assert_eq!(&simpler & &care, &f & &care);
        assert!(simpler.node_count() <= f.node_count());
        assert!(simpler.support().unwrap().iter().all(|var| f.support().unwrap().contains(var)));
    });
}

#[test]
fn cubes_are_disjoint_and_covers_are_prime_and_irredundant() {
    on_tables(|dd, _, _, [f, g]| {
        let listed = |cubes: Cubes| {
            let (total, all) = (cubes.total(), Vec::from_iter(cubes));
            assert_eq!(total, all.len().into());
            all
        };
        let cube = |literals: &[(Var, u32)]| Bdd::cube(dd, literals).unwrap();
        let union = |cubes: &[Vec<(Var, u32)>]| {
            Bdd::or_all(dd, cubes.iter().map(|term| cube(term))).unwrap()
        };
        let paths = listed(f.cubes().unwrap());
        assert_eq!(union(&paths), f);
        assert_eq!(
            paths.iter().map(|term| 64 >> term.len()).sum::<u32>(),
            f.count().unwrap().try_into().unwrap()
        );
        assert_eq!(union(&listed(f.cover().unwrap())), f);

        let (lower, upper) = (&f & &g, &f | &g);
        let cover = listed(lower.cover_within(&upper).unwrap());
        assert!((&lower - union(&cover)).is_empty() && (union(&cover) - &upper).is_empty());
        for (place, term) in cover.iter().enumerate() {
            assert!(!(&lower - union(&[&cover[..place], &cover[place + 1..]].concat())).is_empty());
            for spared in 0..term.len() {
                assert!(
                    !(cube(&[&term[..spared], &term[spared + 1..]].concat()) - &upper).is_empty()
                );
            }
        }
        assert_eq!(upper.cover_within(&lower).is_ok(), upper == lower);
    });
}

#[test]
fn minimal_solutions_have_no_other_within_them() {
    on_tables(|_, _, [table, _], [f, _]| {
        let is_minimal =
            |set: usize| (0..64).filter(|&other| table[other] && other & !set == 0).eq([set]);
        assert_is(&f.minimal_solutions().unwrap(), &Vec::from_iter((0..64).map(is_minimal)));
    });
}

#[test]
fn shared_nodes_are_the_distinct_subfunctions() {
    on_tables(|dd, _, tables, diagrams| {
        let parts =
            (0..6).flat_map(|level| tables.map(|table| table.chunks(64 >> level))).flatten();
        let nodes = BTreeSet::from_iter(
            parts.filter(|part| part[..part.len() / 2] != part[part.len() / 2..]),
        );
        let plain = |part: &&[bool]| Vec::from_iter(part.iter().map(|&value| value != part[0]));
        let shared = Bdd::shared_nodes(dd, &diagrams).unwrap();
        assert_eq!(shared.nodes(), nodes.len());
        assert_eq!(
            shared.with_complement_edges,
            BTreeSet::from_iter(nodes.iter().map(plain)).len() + 1
        );
    });
}
