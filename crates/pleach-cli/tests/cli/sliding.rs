//! `pleach sliding solve` and `boards`, as scripts use them.

use crate::common::{self, Ran, workspace};
use serde_json::Value;

const BOARD: &str = "examples/data/board.txt";

fn pleach(arguments: &str, input: &str) -> Ran {
    common::pleach(&workspace(), &format!("sliding {arguments}"), input)
}

fn score(route: &str) -> u64 {
    pleach(&format!("score {BOARD} -"), route).out.trim().parse().unwrap()
}

#[test]
fn a_route_has_the_score_that_it_claims() {
    let text = std::fs::read_to_string(workspace().join(BOARD)).unwrap();
    for options in ["--work 20", "--work 20 --planner pieces", "--work 20 --boards search"] {
        let Ran { code, out, err } = pleach(&format!("solve --json {options}"), &text);
        let json: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((code, &*err, json["perfect"].as_bool()), (0, "", Some(true)));
        assert_eq!(Some(score(json["route"].as_str().unwrap())), json["score"].as_u64());
    }
}

#[test]
fn a_partial_result_is_printed_with_its_reason() {
    let Ran { code, out, err } = pleach("solve --work 5", "111\n111\n110\n");
    assert!(
        code == 0 && out.lines().count() == 1 && err.contains("make no perfect board"),
        "{err}"
    );
    let Ran { code, err, .. } = pleach("solve --work 5", "2 16\n8c\n10\n");
    assert!(code == 0 && err.contains("warning"), "{err}");
    assert_eq!(pleach("solve", "111\n1g1\n110\n").code, 2);
}

#[test]
fn boards_are_listed_limited_and_pinned() {
    let boards = |options: &str| pleach(&format!("boards {BOARD} --json{options}"), "").out;
    assert_eq!(
        format!("{}\n", boards("").lines().count()),
        pleach(&format!("count {BOARD}"), "").out
    );
    assert_eq!(boards(" -n 3").lines().count(), 3);
    let with_c = boards("").lines().filter(|line| line.contains("[\"c")).count();
    assert_eq!(boards(" --pin 1,1=C").lines().count(), with_c);
    assert_eq!(boards(" --pin 1,1=f"), "");
    assert_eq!(pleach(&format!("boards {BOARD} --pin 5,1=c"), "").code, 2);
}

#[test]
fn a_hint_has_a_move_bounds_and_a_verdict() {
    let hint = |board: &str| {
        serde_json::from_str::<Value>(&pleach("hint --json --time-limit 600", board).out).unwrap()
    };
    assert_eq!(hint("c2\n01\n")["lower"], Value::Null);
    assert_eq!(
        hint("c1\n02\n"),
        serde_json::json!({ "move": "R", "lower": 1, "upper": 1, "proved": true })
    );
    assert_eq!(pleach("hint", "c1\n20\n").out, "move none\nmoves left 0\nproved\n");
}
