//! Regular expressions against the sets of words that they stand for.

use std::collections::BTreeSet;

use pleach::solver::Model;
use pleach::{BigUint, Manager, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

const LONGEST: usize = 4;

type Words = BTreeSet<Vec<i64>>;

fn joined(first: &Words, second: &Words) -> Words {
    let pairs = first.iter().flat_map(|a| second.iter().map(move |b| [&a[..], b].concat()));
    pairs.filter(|word| word.len() <= LONGEST).collect()
}

/// A pattern, and its words over -1, 0 and 1.
fn random(rng: &mut Pcg64Mcg, depth: u32) -> (String, Words) {
    if depth == 0 {
        let atoms: [(_, &[i64]); 7] = [
            ("-1", &[-1]),
            ("one", &[1]),
            (".", &[-1, 0, 1]),
            ("[1 -1]", &[-1, 1]),
            ("[-1-0]", &[-1, 0]),
            ("[^one - 7]", &[-1, 0]),
            ("5", &[]),
        ];
        let (text, values) = atoms[rng.random_range(0..atoms.len())];
        return (text.into(), values.iter().map(|&value| vec![value]).collect());
    }
    let ((a, first), (b, second)) = (random(rng, depth - 1), random(rng, depth - 1));
    let repeats = [
        ("*", 0, 9),
        ("+", 1, 9),
        ("?", 0, 1),
        ("{2}", 2, 2),
        ("{0}", 0, 0),
        ("{2,}", 2, 9),
        ("{1, 3}", 1, 3),
        ("{6,7}", 6, 7),
    ];
    match rng.random_range(0..3) {
        0 => (format!("({a}) ({b})"), joined(&first, &second)),
        1 => (format!("{a} | {b}"), &first | &second),
        _ => {
            let (text, least, most) = repeats[rng.random_range(0..repeats.len())];
            let powers = std::iter::successors(Some(Words::from([vec![]])), |words| {
                Some(joined(words, &first))
            });
            (format!("({a}){text}"), powers.take(most + 1).skip(least).flatten().collect())
        }
    }
}

#[test]
fn the_solutions_are_the_words() -> Result<()> {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for round in 0..400 {
        let (pattern, mut words) = random(rng, 3);
        let (length, mut model) = (round % (LONGEST + 1), Model::new());
        words.retain(|word| word.len() == length);
        let vars = model.int_vars(length, -1..=1)?;
        model.regex(&vars, &pattern, &[("one", 1)])?;
        let found: Result<Words> =
            model.solver()?.solutions().map(|found| Ok(found?.values().to_vec())).collect();
        assert_eq!(found?, words, "{pattern} of length {length}");
    }
    Ok(())
}

#[test]
fn the_length_keeps_the_automaton_small_and_the_limit_holds() -> Result<()> {
    let mut model = Model::with_limits_of(&Manager::builder().memory_limit(8 << 20).build());
    let vars = model.int_vars(80, 0..=1)?;
    assert!(
        model
            .regex(&vars, "(((((0?){70}){70}){70}){70}){70}", &[])
            .is_err_and(|error| error.is_limit())
    );
    model.regex(&vars, ".* 1 .{40}", &[])?;
    assert_eq!(model.count()?, BigUint::from(1u8) << 79);
    Ok(())
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let deep = "(".repeat(1000);
    for (pattern, cause) in [
        ("1 (2", "character 5 of the regular expression: expected `)`"),
        ("1 2)", "character 4"),
        ("1**", "expected a value"),
        ("[]", "expected a value"),
        ("[1", "expected `]`"),
        ("[3-1]", "below its start"),
        ("1{3,2}", "less than the first"),
        ("1{", "repetitions"),
        ("é", "neither a number"),
        (&deep, "nested"),
    ] {
        let error = Model::new().regex(&[], pattern, &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
