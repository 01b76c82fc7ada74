//! The textbook questions in benches/questions, each against the answer in its first lines.

use crate::common::{pleach, workspace};

/// These take a second or more, and are left to the benchmark.
const SLOW: [&str; 10] = [
    "bowling-150",
    "avoid-123",
    "grid-tours",
    "idempotent-maps",
    "inversions",
    "involutions",
    "labelled-trees",
    "on-call",
    "records",
    "secretary",
];

#[test]
#[ignore = "needs MiniZinc"]
fn each_is_counted() {
    let folder = workspace().join("benches/questions/tuned");
    for entry in std::fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        let (name, text) =
            (path.file_stem().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let answer = text.lines().find_map(|line| line.strip_prefix("% count: ")).unwrap();
        if !SLOW.contains(&name) {
            assert_eq!(
                pleach(&folder, &format!("count {name}.mzn"), "").out.trim(),
                answer,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_limit_names_what_is_too_wide() {
    let model = "array[1..60] of var 0..1: x;
        constraint sum(i in 1..60)((pow(i, 9) mod 999999999989) * x[i]) <= 9000000000000;";
    let folder = crate::minizinc::folder_with(model);
    let ran = pleach(folder.path(), "count m.mzn --memory-limit 40M", "");
    assert_eq!(ran.code, 3);
    assert!(
        ran.err.contains(
            r#"The sum over "x[1]", "x[2]", "x[3]" and 57 more has up to 10^9 partial sums"#
        ),
        "{}",
        ran.err
    );
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_condition_on_one_variable_leaves_every_sweep_open() {
    let count = |option: &str| {
        let ran = pleach(
            &workspace().join("benches/questions/tuned"),
            format!("count machine.mzn {option}").trim_end(),
            "",
        );
        ran.out.trim().parse::<u64>().unwrap()
    };
    assert_eq!(count("--where start[3]!=0") + count("--assume start[3]=0"), count(""));
}
