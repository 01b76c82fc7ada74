//! The paths that only larger diagrams and longer runs of calls take, against tables.

use pleach_base::hash_of;

use super::*;
use crate::{Bdd, BddKind, Error, Zdd};

const VARS: usize = 14;
const ROWS: usize = 1 << VARS;

/// The bit of a row's number that holds a variable's value.
fn bit(var: Var) -> usize {
    1 << (VARS - 1 - var.index())
}

fn assert_table<K: Kind>(diagram: &Diagram<K>, vars: &[Var], table: &[bool]) {
    let count = table.iter().filter(|&&holds| holds).count();
    assert_eq!(diagram.count_over(vars), Ok(count.into()));
    assert_eq!(diagram.node_count(), textbook_widths::<K>(vars, table).iter().sum());
    assert_eq!(diagram, &from_table(diagram.manager(), vars, table));
}

#[test]
fn a_long_run_of_clauses_matches_its_table_whatever_comes_between() {
    for seed in 0..6 {
        for dd in [Manager::new(), managers().into_iter().last().unwrap()] {
            let (vars, rng) = (dd.add_vars(&[2; VARS]).unwrap(), &mut seeded(seed));
            let mut earlier = vec![(dd.constant(true), vec![true; ROWS])];
            let (mut all, mut table) = earlier[0].clone();
            for _ in 0..150 {
                // The first variable is anywhere, so the cut above the clause moves up and down.
                let first = rng.random_range(0..VARS - 3);
                let literal =
                    |&var: &Var| rng.random_bool(0.7).then(|| (var, rng.random_range(0..2)));
                let falsified = Vec::from_iter(vars[first..].iter().filter_map(literal));
                all &= !Bdd::cube(&dd, &falsified).unwrap();
                for (row, holds) in table.iter_mut().enumerate() {
                    *holds &=
                        falsified.iter().any(|&(var, value)| (row & bit(var) != 0) != (value == 1));
                }
                match rng.random_range(0..30) {
                    0 => dd.collect_garbage(),
                    1 => dd.sift().and_then(|()| dd.reorder(&vars)).unwrap(),
                    2 => (all, table) = (!all, table.iter().map(|holds| !holds).collect()),
                    3 => (all, table) = earlier[rng.random_range(0..earlier.len())].clone(),
                    4..9 => earlier.push((all.clone(), table.clone())),
                    _ => {}
                }
            }
            for (diagram, table) in earlier.iter().chain([&(all, table)]) {
                assert_table(diagram, &vars, table);
            }
            dd.lock_regardless().store.check();
        }
    }
}

/// Checks quantifiers and images of random tables, whose diagrams have thousands of nodes. They may take `room` bytes.
fn check_wide_products(dd: &Manager, seed: u64, room: usize) -> Result<(), Error> {
    let (vars, rng) = (dd.add_vars(&[2; VARS])?, &mut seeded(seed));
    let pairs = Vec::from_iter(vars.chunks(2).map(|pair| (pair[0], pair[1])));
    let present: usize = pairs.iter().map(|pair| bit(pair.0)).sum();
    let [a, b, some] =
        [0.3, 0.02, 0.2].map(|chance| Vec::from_iter((0..ROWS).map(|_| rng.random_bool(chance))));
    let states = Vec::from_iter((0..ROWS).map(|row| some[row & present]));
    let [f, g, from] = [&a, &b, &states].map(|table| from_table::<BddKind>(dd, &vars, table));

    let hidden = Vec::from_iter(vars.iter().copied().filter(|_| rng.random_bool(0.3)));
    let shown = !hidden.iter().copied().map(bit).sum::<usize>();
    let [mut both, mut after, mut before] = [(); 3].map(|()| vec![false; ROWS]);
    for row in (0..ROWS).filter(|&row| b[row]) {
        let (now, next) = (row & present, row << 1 & present);
        both[row & shown] |= a[row];
        after[next] |= some[now];
        before[now] |= some[next];
    }
    dd.lock_regardless().shrink();
    let memory = dd.limits().memory();
    let held = memory.reserve(memory.available().saturating_sub(room))?;
    let results = [
        (f.and_exists(&g, &hidden)?, both, shown),
        (from.image(&g, &pairs)?, after, present),
        (from.preimage(&g, &pairs)?, before, present),
    ];
    drop(held);
    for (diagram, table, kept) in results {
        assert_table(&diagram, &vars, &Vec::from_iter((0..ROWS).map(|row| table[row & kept])));
    }
    dd.lock_regardless().store.check();
    Ok(())
}

#[test]
fn wide_quantifiers_and_images_match_their_tables() {
    for seed in 0..3 {
        for dd in managers().into_iter().chain([Manager::new()]) {
            check_wide_products(&dd, seed, usize::MAX).unwrap();
        }
    }
}

#[test]
fn a_nested_sweep_that_lacks_memory_leaves_the_call_to_the_recursion() {
    let tuning = Tuning { product_steps: 0, ..Tuning::default() };
    for kibibytes in [30, 60, 90] {
        let dd = Manager::builder().threads(1).memory_limit(8 << 20).build().sibling_with(tuning);
        check_wide_products(&dd, 0, kibibytes << 10).unwrap();
    }
}

#[test]
fn sizes_are_right_for_nodes_that_lie_far_apart_and_counts_past_two_words() {
    let dd = Manager::new();
    let (vars, rng) = (dd.add_vars(&[2; VARS]).unwrap(), &mut seeded(0));
    let (mut spread, mut table, mut others) = (Bdd::empty(&dd), vec![false; ROWS], Vec::new());
    for row in (0..40).map(|_| rng.random_range(0..ROWS)) {
        let values = Vec::from_iter(vars.iter().map(|&var| (var, u32::from(row & bit(var) != 0))));
        (spread, table[row]) = (spread | Bdd::cube(&dd, &values).unwrap(), true);
        let noise = Vec::from_iter((0..ROWS).map(|other| hash_of(&(row, other)) % 2 == 0));
        others.push((from_table::<BddKind>(&dd, &vars, &noise), spread.clone()));
    }
    assert_table(&spread, &vars, &table);
    let sets: Zdd = spread.convert(&vars).unwrap();
    assert_table(&sets, &vars, &table);
    assert_eq!(spread.support(), Ok(vars));

    let count = spread.count().unwrap();
    for more in 1..300u32 {
        dd.add_vars(&[2]).unwrap();
        assert_eq!((spread.count(), sets.count()), (Ok(&count << more), Ok(count.clone())));
        assert_eq!((!&spread).count(), Ok((ROWS - &count) << more));
    }
}
