//! The engine against brute force, on every path, with the store's invariants checked.

mod everyday;
mod fixpoints;
mod larger;
mod numeric;
mod operations;
mod periodic;
mod recursions;
mod reordering;
mod specs;
mod verification;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::job::Tuning;
use crate::{Diagram, DiagramBuilder, Kind, Manager, NodeId, Var};

/// Managers that apply depth first, by sweep, by sweep on three threads, by all ways in turn, and by scan.
fn managers() -> [Manager; 5] {
    let manager =
        |threads, tuning| Manager::builder().threads(threads).build().sibling_with(tuning);
    let sweeps =
        Tuning { steps: 0, product_steps: 0, scans: false, wide: usize::MAX, ..Tuning::default() };
    [
        manager(1, Tuning { steps: usize::MAX, product_steps: usize::MAX, ..sweeps }),
        manager(1, sweeps),
        manager(3, Tuning { wide: 1, ..sweeps }),
        manager(2, Tuning { steps: 1, product_steps: 1, scans: true, wide: 4, ..sweeps }),
        manager(1, Tuning { scans: true, ..sweeps }),
    ]
}

/// Those, and one that collects and sifts in every call.
fn restless_managers() -> impl Iterator<Item = Manager> {
    let tuning = Tuning { reorders: true, reorder_at: 0, ..Tuning::default() };
    managers().into_iter().chain([Manager::new().sibling_with(tuning)])
}

fn seeded(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

/// Every assignment to `vars`, the last varying fastest.
fn assignments(vars: &[Var]) -> Vec<Vec<u32>> {
    vars.iter().fold(vec![vec![]], |starts, var| {
        let longer = |start: &Vec<u32>, value| [&start[..], &[value]].concat();
        starts.iter().flat_map(|start| (0..var.size()).map(move |v| longer(start, v))).collect()
    })
}

fn random_sizes<K: Kind>(rng: &mut impl Rng, count: usize) -> Vec<u32> {
    (0..count).map(|_| if K::BINARY { 2 } else { rng.random_range(1..=4) }).collect()
}

/// A truth table with long equal stretches, so that its diagram skips levels.
fn random_table(rng: &mut impl Rng, vars: &[Var]) -> Vec<bool> {
    let Some((var, rest)) = vars.split_first() else { return vec![rng.random()] };
    let first = random_table(rng, rest);
    let style = rng.random_range(0..6);
    let mut table = first.clone();
    for _ in 1..var.size() {
        match style {
            0 => table.extend(&first),
            1 => table.extend(first.iter().map(|_| false)),
            _ => table.extend(random_table(rng, rest)),
        }
    }
    table
}

/// The diagram of a truth table, made as a full tree without any apply or sweep.
fn from_table<K: Kind>(dd: &Manager, vars: &[Var], table: &[bool]) -> Diagram<K> {
    let mut builder = DiagramBuilder::new(dd);
    let mut row: Vec<_> =
        table.iter().map(|&b| if b { NodeId::TRUE } else { NodeId::FALSE }).collect();
    for &var in vars.iter().rev() {
        let groups = row.chunks(var.size() as usize);
        row = groups
            .map(|group| builder.node(var, (0..).zip(group.iter().copied())).unwrap())
            .collect();
    }
    builder.finish(row[0]).unwrap()
}

/// The widths of the textbook diagram of a table: the distinct subtables that need a node.
fn textbook_widths<K: Kind>(vars: &[Var], table: &[bool]) -> Vec<usize> {
    let mut length = table.len();
    let width = |var: &Var| {
        let part = length / var.size() as usize;
        let needs_node = |sub: &&[bool]| {
            if K::ZERO_SUPPRESSED {
                sub[part..].contains(&true)
            } else {
                sub.chunks(part).any(|chunk| chunk != &sub[..part])
            }
        };
        let distinct: std::collections::HashSet<_> =
            table.chunks(length).filter(needs_node).collect();
        length = part;
        distinct.len()
    };
    vars.iter().map(width).collect()
}

/// Checks a diagram over all of its manager's variables against a truth table.
fn assert_is<K: Kind>(diagram: &Diagram<K>, table: &[bool]) {
    let vars = diagram.manager().variables();
    let rows = assignments(&vars);
    let values: Vec<bool> = rows.iter().map(|row| diagram.evaluate(row).unwrap()).collect();
    assert_eq!(values, table);
    let summary = diagram.summary().unwrap();
    assert_eq!(summary.count, table.iter().filter(|&&b| b).count().into());
    assert_eq!(summary.widths, textbook_widths::<K>(&vars, table));
    assert_eq!(diagram.node_count(), summary.nodes());
    assert_eq!(diagram.solution(), table.iter().position(|&b| b).map(|first| rows[first].clone()));
    assert_eq!(diagram, &from_table(diagram.manager(), &vars, table));
    diagram.manager().lock_regardless().store.check();
}
