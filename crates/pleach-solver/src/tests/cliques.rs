//! The search that propagates all cliques at once, against brute force and the exact kernels.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::model_with;
use crate::network::Methods;
use crate::{Branching, IntVar, Solver};

/// The rows, columns and, if `height` divides the side, boxes of a square.
fn regions(side: usize, height: usize) -> Vec<Vec<usize>> {
    let mut regions = vec![Vec::new(); 3 * side];
    for (cell, row, column) in (0..side * side).map(|cell| (cell, cell / side, cell % side)) {
        regions[row].push(cell);
        regions[side + column].push(cell);
        if height > 1 {
            regions[2 * side + row / height * height + column / (side / height)].push(cell);
        }
    }
    regions.retain(|region| !region.is_empty());
    regions
}

/// The cells of a filled square, of which about `open` in each get other values too.
fn domains(rng: &mut Pcg64Mcg, side: usize, height: usize, open: f64) -> Vec<Vec<i64>> {
    let mut digits = Vec::from_iter(0..side as i64);
    digits.shuffle(rng);
    let pattern =
        |row: usize, column: usize| (row % height * (side / height) + row / height + column) % side;
    let domain = |cell: usize| {
        let (digit, is_open) = (digits[pattern(cell / side, cell % side)], rng.random_bool(open));
        Vec::from_iter((0..side as i64).filter(|&v| v == digit || is_open && rng.random_bool(0.9)))
    };
    (0..side * side).map(domain).collect()
}

fn brute_force(domains: &[Vec<i64>], regions: &[Vec<usize>]) -> Vec<Vec<i64>> {
    let mut rows = vec![Vec::new()];
    for (cell, domain) in domains.iter().enumerate() {
        let peers = regions.iter().filter(|region| region.contains(&cell)).flatten();
        let peers = Vec::from_iter(peers.copied().filter(|&peer| peer != cell));
        let mut longer = Vec::new();
        for (row, &value) in rows.iter().flat_map(|row| domain.iter().map(move |v| (row, v))) {
            let row: &Vec<i64> = row;
            if peers.iter().all(|&peer| row.get(peer) != Some(&value) && domains[peer] != [value]) {
                longer.push([&row[..], &[value]].concat());
            }
        }
        rows = longer;
    }
    rows
}

/// With `odd`, the sum of those cells must be odd too.
fn solver(
    vectors: bool,
    side: usize,
    domains: &[Vec<i64>],
    regions: &[Vec<usize>],
    odd: &[usize],
) -> (Solver, Vec<IntVar>) {
    let mut model = model_with(Methods { vectors, ..Methods::default() });
    let vars = model.int_vars(domains.len(), 0..side as i64).unwrap();
    for region in regions {
        model.all_different(region.iter().map(|&cell| vars[cell])).unwrap();
    }
    if let &[a, b] = odd {
        let pairs = (0..side as i64).flat_map(|a| (0..side as i64).map(move |b| [a, b]));
        model.table(&[vars[a], vars[b]], pairs.filter(|[a, b]| (a + b) % 2 == 1)).unwrap();
    }
    let mut solver = model.solver().unwrap();
    assert!(solver.engine.has_light_way());
    for (&var, domain) in vars.iter().zip(domains) {
        for value in (0..side as i64).filter(|value| !domain.contains(value)) {
            solver.exclude(var, value).unwrap();
        }
    }
    (solver, vars)
}

fn sorted_solutions(solver: &mut Solver) -> Vec<Vec<i64>> {
    let mut found =
        Vec::from_iter(solver.solutions().map(|solution| solution.unwrap().values().to_vec()));
    found.sort();
    found
}

#[test]
fn squares_with_any_regions_match_brute_force_with_vectors_and_without() {
    let mut solved = 0;
    for seed in 0..150 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (side, height, open) =
            [(4, 2, 0.9), (4, 1, 0.9), (5, 1, 0.7), (6, 2, 0.75), (9, 3, 0.5)][seed as usize % 5];
        let (mut regions, domains) = (regions(side, height), domains(rng, side, height, open));
        let cells = Vec::from_iter(0..side * side);
        for _ in 0..seed % 3 {
            let size = rng.random_range(2..=4);
            regions.push(cells.choose_multiple(rng, size).copied().collect());
        }
        let odd = Vec::from_iter(cells.choose_multiple(rng, seed as usize % 2 * 2).copied());
        let mut expected = brute_force(&domains, &regions);
        expected.retain(|row| odd.is_empty() || (row[odd[0]] + row[odd[1]]) % 2 == 1);
        solved += usize::from(expected.len() > 1);

        let stats = [false, true].map(|vectors| {
            let (mut solver, vars) = solver(vectors, side, &domains, &regions, &odd);
            assert_eq!(sorted_solutions(&mut solver), expected, "{seed} {vectors:?}");
            let stats = solver.stats();
            let best = solver.maximize(vars[3]).unwrap().map(|best| best.solution[vars[3]]);
            assert_eq!(best, expected.iter().map(|row| row[3]).max());
            assert_eq!(solver.count().unwrap(), expected.len().into());
            assert_eq!(sorted_solutions(&mut solver.seed(seed)), expected);
            stats
        });
        assert_eq!(stats, [stats[0]; 2]);
    }
    assert!(solved > 40, "{solved}");
}

#[test]
fn large_squares_have_the_solutions_that_the_exact_kernels_find() {
    for (seed, (side, height, open)) in
        (0..12).zip([(16, 4, 0.5), (12, 1, 0.4), (9, 3, 0.68)].into_iter().cycle())
    {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (regions, domains) = (regions(side, height), domains(rng, side, height, open));
        let exact = solver(false, side, &domains, &regions, &[]).0;
        let expected = sorted_solutions(&mut exact.branching(Branching::SmallestDomain));
        assert!(!expected.is_empty());
        for vectors in [false, true] {
            assert_eq!(
                sorted_solutions(&mut solver(vectors, side, &domains, &regions, &[]).0),
                expected
            );
        }
    }
}

#[test]
fn a_search_leaves_domains_as_exact_as_it_found_them() {
    for seed in 0..20 {
        let domains = domains(&mut Pcg64Mcg::seed_from_u64(seed), 9, 3, 0.75);
        let [(mut searched, vars), (mut fresh, fresh_vars)] =
            [0; 2].map(|_| solver(true, 9, &domains, &regions(9, 3), &[]));
        assert!(searched.solve().unwrap().is_some());
        for (&var, &fresh_var) in vars.iter().zip(&fresh_vars) {
            assert_eq!(searched.domain(var).unwrap(), fresh.domain(fresh_var).unwrap());
        }
    }
}

#[test]
fn pigeons_that_the_light_rules_miss_are_refuted_by_the_exact_ones() {
    // Ten cells of the first row have nine values between them.
    let domain = |cell: usize| Vec::from_iter(0..if cell < 10 { 9 } else { 14 });
    let domains = Vec::from_iter((0..14 * 14).map(domain));
    let mut solver = solver(true, 14, &domains, &regions(14, 1), &[]).0;
    assert_eq!(solver.solve().unwrap(), None);
    assert!(solver.stats().failures < 1000, "{:?}", solver.stats());
}
