//! The commands of the corpus that `PLEACH_CORPUS` names, against its answers.

use std::path::PathBuf;

use crate::common::{Ran, pleach, workspace};

/// A number that is not whole, as its digits from 1 up to 10 and its power of ten, which may be
/// beyond a double's range.
fn scientific(text: &str) -> Option<(f64, i32)> {
    let (digits, power) = text.split_once('e').unwrap_or((text, "0"));
    let normal = format!("{:e}", digits.parse::<f64>().ok()?);
    let (digits, shift) = normal.split_once('e')?;
    Some((digits.parse().ok()?, power.parse::<i32>().ok()? + shift.parse::<i32>().ok()?))
}

/// Whole numbers and words must be equal, and other numbers agree to nine digits, or after a `~` to 2 parts in 100,000.
fn is_same_word(own: &str, expected: &str) -> bool {
    let (expected, tolerance) =
        expected.strip_prefix('~').map_or((expected, 1e-9), |near| (near, 2e-5));
    match (scientific(own), scientific(expected)) {
        (Some(own), Some(other)) if expected.contains(['.', 'e']) => {
            (own.0 * 10f64.powi(own.1 - other.1) - other.0).abs() <= tolerance * other.0.abs()
        }
        _ => own == expected,
    }
}

/// Whether a run gave what a case expects, in any form that the corpus has for that.
fn is_as_expected(ran: &Ran, expected: &str) -> bool {
    if let Some(code) = expected.strip_prefix("exit ") {
        return ran.code.to_string() == code && !ran.err.is_empty();
    } else if let Some(answer) = expected.strip_suffix(" or exit 2") {
        return is_as_expected(ran, "exit 2") || is_as_expected(ran, answer);
    } else if let Some(answer) = expected.strip_suffix(" or message") {
        let is_told = ran.code == 2 || (ran.code == 0 && ran.err.starts_with("warning: "));
        return is_told || is_as_expected(ran, answer);
    }
    let mut own = ran.out.split_whitespace();
    for word in expected.split(' ').take_while(|&word| word != "...") {
        let (word, times) = word.split_once('*').unwrap_or((word, "1"));
        for _ in 0..times.parse().unwrap() {
            if !own.next().is_some_and(|own| is_same_word(own, word)) {
                return false;
            }
        }
    }
    ran.code == 0 && (expected.ends_with(" ...") || own.next().is_none())
}

#[test]
fn a_wrong_answer_passes_in_no_form() {
    let passes = |out: &str, expected: &str| {
        is_as_expected(&Ran { code: 0, out: out.into(), err: String::new() }, expected)
    };
    assert!(passes("1.0000000001e-400", "1e-400") && !passes("0", "1e-400"));
    assert!(passes("8.7e-5", "0.000087") && !passes("0.2500001", "0.25"));
    assert!(!passes("100000000000000000001", "100000000000000000000"));
    assert!(passes("1\n1", "1*2") && !passes("1", "1*2") && !passes("1 1 1", "1*2"));
    assert!(passes("different x", "different ...") && !passes("equivalent", "different ..."));
    assert!(passes("16", "16 or message") && !passes("15", "16 or message"));
    assert!(passes("3", "3 or exit 2") && !passes("4", "3 or exit 2"));
    assert!(passes("0.250001", "~0.25") && !passes("0.25001", "~0.25"));
    assert!(!passes("", "exit 2"));
}

fn corpus() -> PathBuf {
    workspace().join(std::env::var_os("PLEACH_CORPUS").expect("PLEACH_CORPUS names the corpus"))
}

/// Runs each case of a topic.
fn check_topic(topic: &str) {
    check_rows(topic, |_| true);
}

fn check_rows(topic: &str, is_wanted: fn(&str) -> bool) {
    let corpus = corpus();
    let table = std::fs::read_to_string(corpus.join("cases.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    let cases: Vec<_> = rows.iter().filter(|row| row[0] == topic && is_wanted(row[1])).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (arguments, expected) = (case[1], case[2]);
        let ran = pleach(&corpus, arguments, "");
        assert!(is_as_expected(&ran, expected), "{arguments}: {}{}", ran.out, ran.err);
        let is_counted = topic == "cnf" && ran.code == 0;
        if let Some(source) = arguments.strip_prefix("count ").filter(|_| is_counted) {
            let compiled = pleach(&corpus, &format!("compile {source}"), "").out;
            assert_eq!(compiled.lines().next(), Some(&*format!("count {expected}")), "{source}");
        }
    }
}

#[test]
#[ignore = "needs the corpus and MiniZinc"]
fn faults() {
    check_topic("faults");
}

#[test]
#[ignore = "needs the corpus and MiniZinc"]
fn defaults() {
    check_topic("defaults");
}

#[test]
#[ignore = "needs the corpus and MiniZinc 2.7 or later"]
fn new_minizinc() {
    check_topic("new-minizinc");
}

#[test]
#[ignore = "needs the corpus"]
fn cnf() {
    check_topic("cnf");
}

#[test]
#[ignore = "needs the corpus"]
fn sudoku() {
    check_topic("sudoku");
}

#[test]
#[ignore = "needs the corpus"]
fn sliding() {
    check_topic("sliding");
}

#[test]
#[ignore = "needs the corpus"]
fn queries() {
    check_topic("queries");
}

#[test]
#[ignore = "needs the corpus"]
fn formats() {
    check_topic("formats");
}

#[test]
#[ignore = "needs the corpus and MiniZinc"]
fn minizinc() {
    check_topic("minizinc");
}

#[test]
#[ignore = "needs the corpus and MiniZinc"]
fn growth() {
    // That row's answer came through MiniZinc 2.6's wrong definition of a reified sliding sum.
    check_rows("growth", |arguments| !arguments.contains("unbounded-helpers"));
    // All 27 lists have `p` true, and the 17 with no two neighbours of 0 or of 2 have it false too.
    let ran = pleach(&corpus(), "count minizinc/growth/unbounded-helpers.mzn", "");
    assert_eq!(ran.out, "44\n");
}

#[test]
#[ignore = "needs the corpus"]
fn the_quick_rows_of_counting() {
    check_rows("counting", |arguments| {
        ["a_7_4", "qmr", "sygus", "log-3", "track2", "grid-90", "-line", "four"]
            .iter()
            .any(|part| arguments.contains(part))
    });
}

#[test]
#[ignore = "needs the corpus"]
fn the_quick_rows_of_hard_counts() {
    check_rows("hard-counts", |arguments| {
        ["track3_009", "track4_129"].iter().any(|part| arguments.contains(part))
    });
}

#[test]
#[ignore = "needs the corpus"]
fn circuits() {
    // The multiplier's row only waits for its time limit.
    check_rows("circuits", |arguments| !arguments.contains("--time-limit"));
}

#[test]
#[ignore = "needs the corpus"]
fn the_quick_rows_of_nets() {
    check_rows("nets", |arguments| {
        ["Angiogenesis", "ClientsAndServers"].iter().all(|slow| !arguments.contains(slow))
    });
}

#[test]
#[ignore = "needs the corpus"]
fn features() {
    check_topic("features");
}

#[test]
#[ignore = "needs the corpus"]
fn the_quick_rows_of_fault_trees() {
    check_rows("fault-trees", |arguments| !arguments.contains("das9701"));
}

#[test]
#[ignore = "needs the corpus"]
fn graph() {
    check_topic("graph");
}

#[test]
#[ignore = "needs the corpus"]
fn families() {
    check_topic("families");
}

#[test]
#[ignore = "needs the corpus"]
fn the_quick_rows_of_paths() {
    check_rows("paths", |arguments| {
        ["035", "041", "047", "059", "005"].iter().any(|part| arguments.contains(part))
    });
}

#[test]
#[ignore = "is slow"]
fn grid_families_have_their_published_nodes() {
    let cases = [
        ("13x13 --family paths --from 1 --to 169", 13_803_430),
        ("14x14 --family hamiltonian-cycles", 9_158_122),
        ("16x16 --family matchings", 10_458_420),
        ("9x9 --family spanning-trees", 474_131),
        ("11x11 --family spanning-trees", 8_938_799),
    ];
    for (source, nodes) in cases {
        let out = pleach(&workspace(), &format!("compile grid:{source} --order input"), "").out;
        assert!(out.contains(&format!("\nnodes {nodes}\n")), "{source}: {out}");
    }
}

#[test]
#[ignore = "is slow"]
fn large_problems_have_their_published_figures() {
    assert!(
        pleach(&workspace(), "compile queens:12 --order input", "")
            .out
            .starts_with("count 14200\nnodes 435170\n")
    );
    assert_eq!(pleach(&workspace(), "count latin:7", "").out, "61479419904000\n");
}

#[test]
#[ignore = "needs the corpus and MiniZinc"]
fn cliffs() {
    check_topic("cliffs");
}
