//! Each ready-made spec against its definition, and the builder against apply.

use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::specs::{
    AllDifferent, Cardinality, Linear, Queens, Regular, Relation, Table, ValueCounts,
};
use pleach::{Bdd, Diagram, Encoding, Manager, Mdd, Spec, Var};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn assignments(vars: &[Var]) -> impl Iterator<Item = Vec<u32>> {
    (0..vars.iter().map(|var| var.size()).product()).map(|mut number: u32| {
        let digit = |var: &Var| {
            let digit = number % var.size();
            number /= var.size();
            digit
        };
        vars.iter().map(digit).collect()
    })
}

/// The builder must give the very handle that the union of the definition's cubes gives.
fn assert_same<K: Kind>(dd: &Manager, spec: &impl Spec, holds: impl Fn(&[u32]) -> bool) {
    let vars = spec.variables();
    let cube = |row: Vec<u32>| {
        Diagram::<K>::cube(dd, &vars.iter().copied().zip(row).collect::<Vec<_>>()).unwrap()
    };
    let cubes: Vec<_> = assignments(vars).filter(|row| holds(row)).map(cube).collect();
    assert_eq!(dd.count(spec).unwrap(), cubes.len().into());
    assert_eq!(Diagram::build(dd, spec).unwrap(), Diagram::or_all(dd, cubes).unwrap());
}

fn check_every_constraint<K: Kind>(rng: &mut Pcg64Mcg, sizes: &[u32]) {
    let dd = &Manager::new();
    let vars = &dd.add_vars(sizes).unwrap();
    let uses = |row: &[u32], value| row.iter().filter(|&&other| other == value).count();
    assert_same::<K>(dd, &AllDifferent::new(vars), |row| {
        row.iter().all(|&value| uses(row, value) == 1)
    });

    let (k, chosen) = (rng.random_range(0..5), |row: &[u32]| row.len() - uses(row, 0));
    assert_same::<K>(dd, &Cardinality::exactly(vars, k), |row| chosen(row) == k);
    assert_same::<K>(dd, &Cardinality::at_most(vars, k), |row| chosen(row) <= k);
    assert_same::<K>(dd, &Cardinality::at_least(vars, k), |row| chosen(row) >= k);

    let counts = [0, 2].map(|value| (value, rng.random_range(0..2)..=rng.random_range(0..4)));
    let spec = ValueCounts::new(vars, counts.clone()).unwrap();
    assert_same::<K>(dd, &spec, |row| {
        counts.iter().all(|(value, range)| range.contains(&uses(row, *value)))
    });

    let terms: Vec<(i64, Var)> = vars.iter().map(|&var| (rng.random_range(-3..=3), var)).collect();
    let bound: i64 = rng.random_range(-6..=6);
    let sum = |row: &[u32]| {
        terms.iter().zip(row).map(|(term, &value)| term.0 * i64::from(value)).sum::<i64>()
    };
    assert_same::<K>(dd, &Linear::new(&terms, Relation::Equal, bound), |row| sum(row) == bound);
    assert_same::<K>(dd, &Linear::new(&terms, Relation::NotEqual, bound), |row| sum(row) != bound);
    assert_same::<K>(dd, &Linear::new(&terms, Relation::AtMost, bound), |row| sum(row) <= bound);
    assert_same::<K>(dd, &Linear::new(&terms, Relation::AtLeast, bound), |row| sum(row) >= bound);

    let rows: Vec<Vec<u32>> = assignments(vars).filter(|_| rng.random_bool(0.2)).collect();
    assert_same::<K>(dd, &Table::new(vars, &rows).unwrap(), |row| {
        rows.iter().any(|other| other == row)
    });

    let mut moves: Vec<_> = (0..12).map(|i| (i / 4, i % 4, rng.random_range(0..3))).collect();
    moves.retain(|_| rng.random_bool(0.8));
    let next =
        |state, &value: &u32| moves.iter().find(|m| (m.0, m.1) == (state, value)).map(|m| m.2);
    let spec = Regular::new(vars, 1, moves.clone(), [0, k as u32]).unwrap();
    assert_same::<K>(dd, &spec, |row| {
        row.iter().try_fold(1, next).is_some_and(|end| end == 0 || end == k as u32)
    });
}

#[test]
fn the_builder_and_apply_give_the_same_handle() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for round in 0..60 {
        let sizes: Vec<u32> = (0..round % 5).map(|_| rng.random_range(1..=5)).collect();
        check_every_constraint::<MddKind>(rng, &sizes);
        check_every_constraint::<BddKind>(rng, &vec![2; round % 7]);
        check_every_constraint::<ZddKind>(rng, &vec![2; round % 7]);
    }
    for _ in 0..6 {
        check_every_constraint::<MddKind>(rng, &[70, 3, 20]);
    }
}

#[test]
fn a_sudoku_row_and_a_box_have_511_nodes() {
    let dd = Manager::new();
    let cells = dd.add_vars(&[9; 81]).unwrap();
    for unit in [[0, 1, 2, 3, 4, 5, 6, 7, 8], [3, 4, 5, 12, 13, 14, 21, 22, 23]] {
        let unit = unit.map(|cell| cells[cell]);
        let diagram = Mdd::build(&dd, &AllDifferent::new(&unit)).unwrap();
        assert_eq!(diagram.node_count(), 511);
        assert_eq!(diagram.count_over(&unit).unwrap(), 362_880u32.into());
        assert_eq!(diagram.tree_size().unwrap(), 5_611_771u32.into());
    }
}

#[test]
fn counts_are_exact_past_128_bits() {
    let choose = (1..=200u32).fold(pleach::BigUint::from(1u8), |so_far, i| so_far * (200 + i) / i);
    assert_eq!(
        Manager::new().count(&Cardinality::exactly(&Var::list([2; 400]), 200)).unwrap(),
        choose
    );
}

#[test]
fn huge_coefficients_and_domains_do_not_wrap() {
    let vars = Var::list([u32::MAX, 2]);
    let spec = Linear::new(&[(i64::MAX, vars[0]), (i64::MIN, vars[1])], Relation::AtMost, i64::MAX);
    assert_eq!(Manager::new().count(&spec).unwrap(), 5u8.into());
}

#[test]
fn queens_have_the_known_counts_and_nodes() {
    for (n, count) in [1u32, 1, 0, 0, 2, 10, 4, 40, 92].into_iter().enumerate() {
        let dd = Manager::new();
        let queens =
            Mdd::build(&dd, &Queens::new(&dd.add_vars(&vec![n as u32; n]).unwrap()).unwrap())
                .unwrap();
        let cells: Bdd = queens.encode(&Manager::new(), Encoding::OneHot).unwrap().diagram;
        assert_eq!(cells.count().unwrap(), count.into());
        assert!(n != 8 || cells.node_count() == 2451);
    }
}

#[test]
fn large_zdds_have_binomial_counts_of_every_length() {
    for (items, chosen) in [(2000, 10), (260, 130), (400, 200), (600, 300)] {
        let dd = Manager::new();
        let vars = dd.add_vars(&vec![2; items]).unwrap();
        let summary = pleach::Zdd::build(&dd, &Cardinality::exactly(&vars, chosen))
            .unwrap()
            .summary()
            .unwrap();
        let binomial = (0..chosen)
            .fold(pleach::BigUint::from(1u8), |ways, taken| ways * (items - taken) / (taken + 1));
        assert_eq!((summary.nodes(), summary.count), (chosen * (items - chosen + 1), binomial));
    }
}
