//! Expressions against truth tables, as conditions on each sort of source, and equivalence across sorts.

use pleach::formats::{Archive, Label, Values};
use pleach::problem::{FamilyName, Matching, Subgraphs, Value};
use pleach::{Expression, ExpressionError, Manager, Mdd, Problem, ProblemError};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

type Truth = Box<dyn Fn(&[i128]) -> bool>;

/// A text with only the brackets that it needs within an operator of this tightness, and its meaning.
fn random(
    rng: &mut impl Rng,
    names: &[&str],
    values: &[i128],
    within: usize,
    depth: usize,
) -> (String, Truth) {
    type Operator = (&'static [&'static str], fn(bool, bool) -> bool);
    const OPERATORS: [Operator; 5] = [
        (&["<->", " <=> "], |a, b| a == b),
        (&["->", "=>"], |a, b| !a | b),
        (&["|", " or ", "\\/"], |a, b| a | b),
        (&["^", " XOR "], |a, b| a ^ b),
        (&["&", " && ", "/\\"], |a, b| a & b),
    ];
    let [x, y] = [0; 2].map(|_| rng.random_range(0..names.len()));
    let (name, value) = (names[x], *values.choose(rng).unwrap());
    match rng.random_range(if depth == 0 { 6..11 } else { 0..11 }) {
        level @ 0..5 => {
            let (spellings, apply) = OPERATORS[level];
            let is_implication = usize::from(level == 1);
            let (left, first) = random(rng, names, values, level + is_implication, depth - 1);
            let (right, second) = random(rng, names, values, level + 1 - is_implication, depth - 1);
            let text = format!("{left}{}{right}", spellings.choose(rng).unwrap());
            (
                if level < within { format!("({text})") } else { text },
                Box::new(move |row| apply(first(row), second(row))),
            )
        }
        5 => {
            let (text, truth) = random(rng, names, values, 5, depth - 1);
            (format!("!{text}"), Box::new(move |row| !truth(row)))
        }
        6 => (format!("{name}={value}"), Box::new(move |row| row[x] == value)),
        7 => (format!("{name} >= {}", value + 1), Box::new(move |row| row[x] > value)),
        8 => (format!("{name}<\"{}\"", names[y]), Box::new(move |row| row[x] < row[y])),
        9 => (format!("{name} != {}", names[y]), Box::new(move |row| row[x] != row[y])),
        _ => (
            format!("{name} in {{{value}, 3..9}}"),
            Box::new(move |row| row[x] == value || row[x] >= 3),
        ),
    }
}

fn open(text: &str) -> Problem {
    Problem::builder("source").content(text).open().unwrap()
}

fn rows(problem: &Problem) -> Vec<Vec<i128>> {
    let row = |solution: pleach::problem::Solution| {
        solution.iter().map(|own| own.1.to_string().parse().unwrap()).collect()
    };
    let mut rows = Vec::from_iter(problem.solutions().unwrap().map(|own| row(own.unwrap())));
    rows.sort();
    rows
}

const CNF: &str = "c 1 a\nc 2 b\nc 3 c\nc 4 d\np cnf 4 2\n1 2 -3 0\n-1 4 0\n";
const MODEL: &str =
    "var 1..4: a :: output_var; var {1, 2, 4}: b :: output_var; var 1..4: c :: output_var;
    constraint int_lt(a, c); solve satisfy;";

#[test]
fn a_condition_keeps_the_solutions_that_satisfy_it() -> Result<(), ProblemError> {
    let grid = || {
        Problem::builder("grid:2x2")
            .subgraphs(Subgraphs::new(FamilyName::Matchings))
            .open()
            .unwrap()
    };
    let sources: [(&dyn Fn() -> Problem, &[i128]); 4] = [
        (&|| open(CNF), &[0, 1]),
        (&|| open(MODEL), &[1, 2, 3, 4]),
        (&|| Problem::open("alldiff:4").unwrap(), &[1, 2, 3, 4]),
        (&grid, &[0, 1]),
    ];
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for (source, values) in sources {
        let compiled = source();
        let (all, names) = (rows(&compiled), compiled.names()?);
        for _ in 0..60 {
            let (text, truth) =
                random(rng, &Vec::from_iter(names.iter().map(|own| &**own)), values, 0, 3);
            let kept = Vec::from_iter(all.iter().filter(|row| truth(row)).cloned());
            for problem in [source().satisfying(&text)?, compiled.satisfying(&text)?] {
                assert_eq!(problem.solve()?.is_some(), !kept.is_empty(), "{text}");
                assert_eq!(
                    (problem.count()?, rows(&problem)),
                    (kept.len().into(), kept.clone()),
                    "{text}"
                );
                let difference = source().difference(&problem, Matching::ByName)?;
                assert_eq!(difference.is_none(), kept == all, "{text}");
                if let Some(difference) = difference {
                    let row = Vec::from_iter(
                        difference.assignment.iter().map(|own| own.1.to_string().parse().unwrap()),
                    );
                    assert!(
                        difference.holds_in_first && all.contains(&row) && !truth(&row),
                        "{text}"
                    );
                }
            }
        }
    }
    Ok(())
}

#[test]
fn sources_are_matched_by_their_names_and_values() -> Result<(), ProblemError> {
    let turned = open("c 1 d\nc 2 c\nc 3 b\nc 4 a\np cnf 4 3\n4 3 -2 0\n-4 1 2 0\n-4 1 -2 0\n");
    assert_eq!(open(CNF).difference(&turned, Matching::ByName)?, None);
    assert!(open(CNF).difference(&turned, Matching::ByPosition)?.is_some());

    let one = |domain: &str| {
        open(&format!("var {domain}: x :: output_var; constraint int_le(2, x); solve satisfy;"))
    };
    assert_eq!(one("0..3").difference(&one("2..3"), Matching::ByName)?, None);
    let difference = one("0..3").difference(&one("1..4"), Matching::ByName)?.unwrap();
    assert_eq!(
        (difference.assignment.get("x"), difference.holds_in_first),
        (Some(Value::Name("4")), false)
    );
    assert!(open(CNF).difference(&one("0..3"), Matching::ByName).is_err());
    Ok(())
}

#[test]
fn an_error_points_at_its_column() {
    let dd = Manager::new();
    for (name, size) in [("motor", 2), ("gear", 5), ("rücklicht \"hell\"", 2)] {
        dd.add_named_var(name, size).unwrap();
    }
    let build =
        |text: &str| -> Result<Mdd, ExpressionError> { Expression::parse(text)?.build(&dd) };
    assert_eq!(
        build("\"rücklicht \"\"hell\"\"\" and not false").unwrap().count().unwrap(),
        10u8.into()
    );
    let deep = format!("{}motor{}", "!(".repeat(20_000), ")".repeat(20_000));
    assert_eq!(build(&deep), build("motor"));
    let cases = [
        ("motor &", 8, "expected a name, found the end"),
        ("¬(motor | gear=1", 2, "never closed"),
        ("motor)", 6, "closes none"),
        ("motor gear", 7, "expected an operator"),
        ("motor & motr", 9, "did you mean \"motor\""),
        ("gear = 5", 8, "has no value \"5\""),
        ("motor & gear", 9, "is not Boolean"),
        ("gear in {1 2}", 12, "a comma"),
        ("motor | 'gear", 9, "quote is never closed"),
    ];
    for (text, wanted, part) in cases {
        let Err(ExpressionError::At { column, cause, .. }) = build(text) else { panic!("{text}") };
        assert!(column == wanted && cause.to_string().contains(part), "{text}: {column}: {cause}");
    }
}

#[test]
fn a_condition_narrows_what_an_encoded_file_compiles_to() {
    let mut file = Vec::new();
    Problem::open("queens:4").unwrap().compile(None, None).unwrap().save(&mut file).unwrap();
    let saved =
        Problem::builder("saved").content(file).open().unwrap().satisfying("q[1]=2").unwrap();
    assert_eq!(
        saved.compile(None, None).unwrap().roots()[0].1.summary().unwrap().count,
        1u8.into()
    );
}

#[test]
fn wide_variables_and_parts_of_one_list_are_compared() {
    let dd = Manager::new();
    let [x, y] = ["x", "y"].map(|name| dd.add_named_var(name, 3000).unwrap());
    let less: Mdd = Expression::parse("x < y").unwrap().build(&dd).unwrap();
    assert_eq!(less.count_over(&[x, y]).unwrap(), (3000u32 * 2999 / 2).into());

    let dd = Manager::new();
    let label = |name: &str, values: [&str; 2]| {
        Label::new(name, Values::of_names(values.map(String::from)))
    };
    let names = pleach::formats::Names::from_iter([label("e", ["B", "C"]), label("g", ["A", "B"])]);
    let mut archive = Archive::named(&dd, &dd.add_vars(&[2, 2]).unwrap(), names).unwrap();
    archive.add_root("", dd.constant(true)).unwrap();
    let mut file = Vec::new();
    archive.save(&mut file).unwrap();
    let saved = Problem::builder("saved").content(file).open().unwrap();
    assert_eq!(saved.satisfying("e > g").unwrap().count().unwrap(), 3u8.into());
}

#[test]
fn a_clock_may_be_an_input_and_an_open_last_line_is_in_doubt() {
    let clocked =
        open(".model m\n.inputs a clk\n.outputs q\n.clock clk\n.latch a q re clk 0\n.end\n");
    assert_eq!(clocked.reach().unwrap().states.count().unwrap(), 2u8.into());
    let cut = "aag 11 2 0 1 1\n2\n20\n22\n22 2 2";
    assert!(Problem::builder("cut").content(cut).open().is_err());
    assert!(open(&format!("{cut}0")).warnings().is_empty());
}

#[test]
fn a_long_run_of_one_operator_is_built() {
    let problem = Problem::from_cnf(pleach::cnf::Cnf::new(20_000).unwrap()).unwrap();
    let names = Vec::from_iter((1..=20_000).map(|var| var.to_string()));
    let all = pleach::BigUint::from(1u8) << 20_000;
    for (sign, expected) in [
        ("|", &all - 1u8),
        ("&", 1u8.into()),
        ("^", &all / 2u8),
        ("<->", &all / 2u8),
        ("->", &all - 1u8),
    ] {
        assert_eq!(
            problem.satisfying(&names.join(sign)).unwrap().count().unwrap(),
            expected,
            "{sign}"
        );
    }
}
