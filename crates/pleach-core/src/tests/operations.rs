use super::*;
use crate::{BddKind, BinaryOp, Encoding, FreeKind, MddKind, Result, Snapshot, Zdd, ZddKind};

type Operation<K> = (fn(&Diagram<K>, &Diagram<K>) -> Result<Diagram<K>>, fn(bool, bool) -> bool);

fn set_operations<K: Kind>() -> [Operation<K>; 4] {
    [
        (Diagram::and, |a, b| a & b),
        (Diagram::or, |a, b| a | b),
        (Diagram::xor, |a, b| a ^ b),
        (Diagram::difference, |a, b| a & !b),
    ]
}

fn bits(function: usize) -> Vec<bool> {
    (0..8).map(|row| function >> row & 1 == 1).collect()
}

/// All 256 functions of three variables, by their truth tables.
fn every_function<K: Kind>(dd: &Manager) -> Vec<Diagram<K>> {
    let vars = dd.add_vars(&[2; 3]).unwrap();
    let all: Vec<Diagram<K>> = (0..256).map(|f| from_table(dd, &vars, &bits(f))).collect();
    for (f, diagram) in all.iter().enumerate() {
        assert_is(diagram, &bits(f));
    }
    all
}

fn truth_table(f: usize, g: usize, op: impl Fn(bool, bool) -> bool) -> usize {
    (0..8).map(|row| usize::from(op(f >> row & 1 == 1, g >> row & 1 == 1)) << row).sum()
}

fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..256).flat_map(|f| (0..256).map(move |g| (f, g)))
}

fn every_set_operation<K: Kind>() {
    for dd in &managers()[..2] {
        let all = every_function::<K>(dd);
        for ((f, g), (method, op)) in pairs().flat_map(|p| set_operations().map(|o| (p, o))) {
            assert_eq!(method(&all[f], &all[g]).unwrap(), all[truth_table(f, g, op)]);
        }
    }
}

#[test]
fn set_operations_match_every_truth_table() {
    every_set_operation::<BddKind>();
    every_set_operation::<ZddKind>();
    every_set_operation::<MddKind>();
}

fn every_operator<K: FreeKind>() {
    for dd in &managers()[..2] {
        let all = every_function::<K>(dd);
        for (f, g) in pairs() {
            for (code, op) in BinaryOp::ALL.into_iter().enumerate() {
                let expected = truth_table(f, g, |a, b| code >> (2 * a as u8 + b as u8) & 1 == 1);
                assert_eq!(all[f].apply(op, &all[g]).unwrap(), all[expected]);
            }
            for h in [0, 255, f, 255 - f, 255 - g, (f * 7 + g * 13) % 256] {
                assert_eq!(all[f].ite(&all[g], &all[h]).unwrap(), all[f & g | !f & h]);
            }
            assert_eq!(all[f].not().unwrap(), all[255 - f]);
        }
    }
}

#[test]
fn all_sixteen_operators_and_ite_match_every_truth_table() {
    every_operator::<BddKind>();
    every_operator::<MddKind>();
}

#[test]
fn a_zdd_complement_is_within_its_variables() {
    let dd = Manager::new();
    let all = every_function::<ZddKind>(&dd);
    for f in 0..256 {
        assert_eq!(all[f].complement(&dd.variables()).unwrap(), all[255 - f]);
    }
    let x = dd.variables();
    let rest = Zdd::literal(&dd, x[0], 1).unwrap().complement(&x[..2]).unwrap();
    assert_eq!(rest.count().unwrap(), 3u8.into());
}

fn random_formulas<K: Kind>() {
    for (seed, dd) in (0..10).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, if K::BINARY { 7 } else { 5 })).unwrap();
        let rows = assignments(&vars);
        let tables = (0..4).map(|_| random_table(rng, &vars));
        let mut pool: Vec<(Diagram<K>, _)> =
            tables.map(|t| (from_table(&dd, &vars, &t), t)).collect();
        for _ in 0..25 {
            let [(f, a), (g, b), (h, c)] = [0; 3].map(|_| &pool[rng.random_range(0..pool.len())]);
            let (result, table): (_, Vec<bool>) = match rng.random_range(0..6) {
                op @ 0..4 => {
                    let (method, op) = set_operations()[op];
                    (method(f, g), a.iter().zip(b).map(|(&a, &b)| op(a, b)).collect())
                }
                4 => (
                    Diagram::or_all(&dd, [f, g, h]),
                    (0..a.len()).map(|i| a[i] | b[i] | c[i]).collect(),
                ),
                _ => {
                    let mut fixed: Vec<_> =
                        vars.iter().map(|&v| (v, rng.random_range(0..v.size()))).collect();
                    fixed.retain(|_| rng.random_bool(0.3));
                    let value = |row: &Vec<u32>| {
                        let absent = fixed.iter().all(|(var, _)| row[var.index()] == 0);
                        let mut row = row.clone();
                        for &(var, value) in fixed.iter() {
                            row[var.index()] = value;
                        }
                        (absent || !K::ZERO_SUPPRESSED) && a[rows.binary_search(&row).unwrap()]
                    };
                    (f.restrict(&fixed), rows.iter().map(value).collect())
                }
            };
            let result = result.unwrap();
            assert_is(&result, &table);
            pool.push((result, table));
            if rng.random_bool(0.3) {
                pool.swap_remove(rng.random_range(0..pool.len()));
                dd.collect_garbage();
                for (diagram, table) in pool.iter() {
                    assert_is(diagram, table);
                }
            }
        }
    }
}

#[test]
fn random_formulas_match_brute_force_across_collections() {
    random_formulas::<BddKind>();
    random_formulas::<ZddKind>();
    random_formulas::<MddKind>();
}

#[test]
fn ite_and_conjunctions_of_random_mdds_match_brute_force() {
    for (seed, dd) in (0..20).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<MddKind>(rng, 5)).unwrap();
        let [a, b, c] = [0; 3].map(|_| random_table(rng, &vars));
        let [f, g, h] = [&a, &b, &c].map(|table| from_table::<MddKind>(&dd, &vars, table));
        let table = |op: fn(bool, bool, bool) -> bool| {
            (0..a.len()).map(|i| op(a[i], b[i], c[i])).collect::<Vec<_>>()
        };
        assert_is(&f.ite(&g, &h).unwrap(), &table(|a, b, c| if a { b } else { c }));
        assert_is(&Diagram::and_all(&dd, [f, g, h]).unwrap(), &table(|a, b, c| a & b & c));
    }
}

fn unfolded_size(snapshot: &Snapshot, node: NodeId) -> usize {
    if node.is_terminal() {
        return 1;
    }
    let rejected = snapshot.variables()[snapshot.position(node)].size() as usize
        - snapshot.edges(node).count();
    1 + rejected
        + snapshot.edges(node).map(|(_, child)| unfolded_size(snapshot, child)).sum::<usize>()
}

fn structure_and_conversions<K: Kind>() {
    for (seed, dd) in (0..25).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, seed as usize % 5)).unwrap();
        let table = random_table(rng, &vars);
        let diagram = from_table::<K>(&dd, &vars, &table);

        let snapshot = diagram.snapshot().unwrap();
        let mut builder = DiagramBuilder::new(&dd);
        let mut copies = vec![NodeId::TRUE; snapshot.node_count() + 2];
        copies[0] = NodeId::FALSE;
        for (position, &var) in vars.iter().enumerate().rev() {
            for node in snapshot.level(position) {
                let edges =
                    snapshot.edges(node).map(|(value, child)| (value, copies[child.index()]));
                copies[node.index()] = builder.node(var, edges).unwrap();
            }
        }
        assert_eq!(builder.finish(copies[snapshot.root().index()]).unwrap(), diagram);
        assert_eq!(snapshot.node_count(), diagram.node_count());
        assert_eq!(diagram.tree_size().unwrap(), unfolded_size(&snapshot, snapshot.root()).into());

        assert_is(&diagram.convert::<MddKind>(&vars).unwrap(), &table);
        if K::BINARY {
            assert_is(&diagram.convert::<BddKind>(&vars).unwrap(), &table);
            assert_is(&diagram.convert::<ZddKind>(&vars).unwrap(), &table);
        }
        for encoding in [Encoding::OneHot, Encoding::Binary] {
            assert_encodes::<K, BddKind>(&diagram, encoding);
            assert_encodes::<K, ZddKind>(&diagram, encoding);
        }
    }
}

fn assert_encodes<K: Kind, To: Kind>(diagram: &Diagram<K>, encoding: Encoding) {
    let encoded = diagram.encode::<To>(&Manager::new(), encoding).unwrap();
    assert_eq!(encoded.diagram.count(), diagram.count());
    for row in assignments(&diagram.manager().variables()) {
        let code = encoded.bits.iter().zip(&row).flat_map(|((_, bits), &value)| {
            let count = bits.len() as u32;
            (0..count).map(move |bit| match encoding {
                Encoding::OneHot => u32::from(bit == value),
                Encoding::Binary => value >> (count - 1 - bit) & 1,
            })
        });
        assert_eq!(encoded.diagram.evaluate(&code.collect::<Vec<_>>()), diagram.evaluate(&row));
    }
}

#[test]
fn snapshots_conversions_and_encodings_keep_the_solutions() {
    structure_and_conversions::<BddKind>();
    structure_and_conversions::<ZddKind>();
    structure_and_conversions::<MddKind>();
}

#[test]
fn conjunctions_with_chains_match_brute_force() {
    for (seed, dd) in (0..12).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&[2; 9]).unwrap();
        let rows = assignments(&vars);
        for round in 0..12 {
            // Each link is a variable, the value that leaves the chain, and the truth there.
            let mut links =
                Vec::from_iter((0..9).map(|var| (var, rng.random_range(0..2), rng.random())));
            links.retain(|_| rng.random_bool([0.2, 0.5, 0.9][round % 3]));
            let end: bool = rng.random();
            let truth = |row: &Vec<u32>| {
                links.iter().find(|link| row[link.0] == link.1).map_or(end, |link| link.2)
            };
            let chain: Vec<bool> = rows.iter().map(truth).collect();
            let table = random_table(rng, &vars);
            let [f, g] = [&table, &chain].map(|table| from_table::<BddKind>(&dd, &vars, table));
            assert_is(&(&f & &g), &Vec::from_iter(table.iter().zip(&chain).map(|(a, b)| a & b)));
            assert_is(&(&g | &f), &Vec::from_iter(table.iter().zip(&chain).map(|(a, b)| a | b)));
        }
    }
}
