//! Formulas with XORs.

use super::*;

/// Adds XORs of so many variables.
fn add_xors(
    rng: &mut Pcg64Mcg,
    cnf: &mut Cnf,
    count: usize,
    lengths: std::ops::RangeInclusive<usize>,
) -> Vec<Vec<i32>> {
    let variables = Vec::from_iter(1..=cnf.variable_count() as i32);
    let mut xor = |_| {
        let length = rng.random_range(lengths.clone());
        let mut xor = Vec::from_iter(variables.choose_multiple(rng, length).copied());
        xor[0] *= [-1, 1].choose(rng).unwrap();
        xor
    };
    let xors = Vec::from_iter((0..count).map(&mut xor));
    for xor in &xors {
        cnf.add_xor(xor).unwrap();
    }
    xors
}

#[test]
fn counts_with_xors_agree_with_brute_force() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(8), Manager::builder().threads(2).build());
    for round in 0..400 {
        let mut cnf = formula(rng, 13, round % 5, 5);
        let mut points = points(13, cnf.clauses());
        for xor in add_xors(rng, &mut cnf, 3 + round as usize % 9, 3..=7) {
            points.retain(|&point| {
                xor.iter().filter(|&&literal| holds(literal, point)).count() % 2 == 1
            });
        }
        let shown = Vec::from_iter((0..13).filter(|_| round % 2 == 0 || rng.random()));
        let expected = BTreeSet::from_iter(
            points
                .iter()
                .map(|point| Vec::from_iter(shown.iter().map(|var| *point as usize >> var & 1))),
        );
        let mut formula = Formula::new(&cnf).over(shown.clone());
        formula.strategy = strategy(rng.random_range(0..48));
        assert_eq!(formula.count(&dd).unwrap(), expected.len().into(), "round {round}");
        let table = Vec::from_iter(
            shown.iter().map(|_| *[[1.0, 1.0], [2.0, 2.0], [1.0, 3.0]].choose(rng).unwrap()),
        );
        let weight = |values: &Vec<usize>| {
            values.iter().zip(&table).map(|(&value, pair)| pair[value]).product::<f64>()
        };
        assert_eq!(
            weigh(&formula, &dd, &table),
            expected.iter().map(weight).sum::<f64>(),
            "round {round}"
        );
        let found = formula.solve(dd.limits()).unwrap();
        let point = found.map(|values| {
            values[..13].iter().rev().fold(0, |point, &value| 2 * point + u32::from(value))
        });
        assert!(point.map_or(points.is_empty(), |point| points.contains(&point)), "round {round}");
    }
}

/// Clauses alone would take exponential time on these.
#[test]
fn a_dense_system_is_counted_and_refuted_by_elimination() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(9), Manager::new());
    let mut cnf = Cnf::new(120).unwrap();
    let xors = add_xors(rng, &mut cnf, 70, 20..=40);
    let count = |cnf: &Cnf| Formula::new(cnf).over((0..120).collect()).count(&dd).unwrap();
    assert_eq!(count(&cnf), BigUint::from(1u8) << 50);
    assert!(solve(dd.limits(), &cnf, &[]).unwrap().is_some());
    // An even number of odd sums is even.
    cnf.add_xor(&xors[..10].concat()).unwrap();
    assert_eq!((count(&cnf), solve(dd.limits(), &cnf, &[]).unwrap()), (BigUint::ZERO, None));
}
