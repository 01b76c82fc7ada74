//! Weights as they were written, against sums of fractions.

use pleach_base::{Factor, FineFloat};
use pleach_core::{BigRational, Error};

use super::*;
use crate::Weighted;

const WEIGHTS: [&str; 9] =
    ["0.1", "0.2", "-0.3", "1/3", "-1/3", "0", "1e-20", "2.5e3", "0.123456789012345678901"];

fn weighted(rng: &mut Pcg64Mcg, count: usize) -> Weighted {
    let weight = |rng: &mut Pcg64Mcg| Factor::parse(WEIGHTS.choose(rng).unwrap()).unwrap();
    let pair = |_| match (rng.random_range(0..4), weight(rng)) {
        (0, _) => None,
        (1, same) => Some([same.clone(), same]),
        (_, low) => Some([low, weight(rng)]),
    };
    Weighted { pairs: (0..count).map(pair).collect(), multiplier: Factor::parse("-7/30").unwrap() }
}

fn by_brute_force(
    cnf: &Cnf,
    shown: &[usize],
    pairs: &[Option<[Factor; 2]>],
    multiplier: &Factor,
) -> BigRational {
    let weight = |values: Vec<bool>| {
        let weights = values
            .into_iter()
            .zip(pairs)
            .filter_map(|(value, pair)| Some(&pair.as_ref()?[usize::from(value)]));
        weights.fold(multiplier.clone(), |product, weight| &product * weight).fraction()
    };
    projections(cnf, shown).into_iter().map(weight).sum()
}

#[test]
fn fractions_digits_and_preprocessed_formulas_agree_with_brute_force() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(13), Manager::builder().threads(1).build());
    for round in 0..250 {
        let cnf = formula(rng, 8, 2 + round % 7, 8);
        let shown = Vec::from_iter((0..8).filter(|_| round % 2 == 0 || rng.random()));
        let (weighted, mut formula) =
            (weighted(rng, shown.len()), Formula::new(&cnf).over(shown.clone()));
        formula.strategy = strategy(round as usize / 2);
        let expected = by_brute_force(&cnf, &shown, &weighted.pairs, &weighted.multiplier);
        let sum = |weights: &Weights| weights.of_formula(&formula, &dd);
        let exact = weighted.exact::<Error>(&sum, dd.limits()).unwrap();
        assert_eq!(
            (exact.numer(), exact.denom()),
            (expected.numer(), expected.denom()),
            "round {round}"
        );
        let digits = FineFloat::printable_fraction(expected.numer(), expected.denom()).to_string();
        assert_eq!(
            weighted.rounded::<Error>(&sum, dd.limits()).unwrap().to_string(),
            digits,
            "round {round}"
        );

        let small = formula.preprocessed(&dd, &weighted).unwrap();
        let (Weighted { pairs, multiplier }, support) =
            (&small.weighted, Vec::from_iter(small.support.iter().map(|var| var - 1)));
        let of_support = Vec::from_iter(support.iter().map(|&var| pairs[var].clone()));
        assert_eq!(
            by_brute_force(&small.cnf, &support, &of_support, multiplier),
            expected,
            "round {round}"
        );
        if small.is_determined {
            assert_eq!(
                by_brute_force(&small.cnf, &Vec::from_iter(0..pairs.len()), pairs, multiplier),
                expected,
                "round {round}"
            );
        }
    }
}
