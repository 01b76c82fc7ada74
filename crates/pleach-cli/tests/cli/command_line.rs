//! What scripts rely on: output, streams and exit codes.

use std::io::{Read, Write};

use crate::common::{self, Ran, workspace};
use serde_json::{Value, json};

fn pleach(arguments: &str, input: &str) -> Ran {
    common::pleach(&workspace(), arguments, input)
}

fn objects(arguments: &str, input: &str) -> Vec<Value> {
    pleach(arguments, input).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The puzzle with the solution 1243342143122134, one with 288, one that clashes and a short one.
const PUZZLES: &str = "a,1.....2..3.....4\nb,................\nc,11..............\n\n12345678901234567890123456789012345\n\nd,1.....2..3.....4\n";

#[test]
fn every_source_is_counted_and_compiled_alike() {
    let sources = [
        ("queens:6", 4),
        ("alldiff:5", 120),
        ("latin:4", 576),
        ("sudoku:examples/data/puzzle.txt", 1),
        ("-", 6),
        ("queens:0", 1),
        ("trees:3", 56),
    ];
    for (source, count) in sources {
        let input = "p cnf 3 1\n1 -2 0\n";
        assert_eq!(pleach(&format!("count {source}"), input).out, format!("{count}\n"));
        let rows = objects(&format!("compare {source} --json"), input);
        assert_eq!(rows.len(), if source == "-" { 6 } else { 10 });
        for row in rows {
            let encoding = row["encoding"]
                .as_str()
                .map(|name| format!(" --encoding {name}"))
                .unwrap_or_default();
            let options = format!("--kind {} --order {}{encoding}", row["kind"], row["order"])
                .replace('"', "");
            let compiled = &objects(&format!("compile {source} --json {options}"), input)[0];
            assert!(["count", "nodes", "width"].iter().all(|key| compiled[key] == row[key]));
            assert!(compiled["count"] == json!(count.to_string()) && compiled["seconds"].is_f64());
        }
    }
}

#[test]
fn the_example_has_the_count_that_brute_force_finds() {
    let text = std::fs::read_to_string(workspace().join("examples/data/bicycle.cnf")).unwrap();
    let clauses = text.lines().filter(|line| !line.starts_with(['c', 'p']));
    let clauses: Vec<Vec<i32>> = clauses
        .map(|line| line.split(' ').flat_map(str::parse).filter(|&l| l != 0).collect())
        .collect();
    let holds = |bits: &u32| {
        clauses.iter().all(|c| c.iter().any(|&l| (bits >> (l.abs() - 1) & 1 == 1) == (l > 0)))
    };
    assert_eq!(
        pleach("count examples/data/bicycle.cnf", "").out,
        format!("{}\n", (0..1 << 14).filter(holds).count())
    );
}

#[test]
fn bad_usage_exits_2_and_a_limit_exits_3() {
    for (arguments, input, code, message) in [
        ("count missing.cnf", "", 2, "missing.cnf"),
        ("count examples", "", 2, "examples: cannot be read"),
        ("count -", "p cnf 1 1\nz 0", 2, "standard input:2: expected a literal"),
        ("count queens:x", "", 2, "expected a whole number"),
        ("count rooks:3", "", 2, "unknown source `rooks:`"),
        ("count queens:4 --format cnf", "", 2, "no meaning"),
        ("count queens:4 --kind zdd", "", 2, "--kind"),
        ("count queens:4 --threads 0", "", 2, "--threads"),
        ("count queens:4 --memory-limit lots", "", 2, "such as 512M"),
        ("count sudoku:-", PUZZLES, 2, "standard input:2: expected one puzzle"),
        ("compile alldiff:4 --encoding binary", "", 2, "--kind bdd"),
        ("compare queens:4 -o chart.png", "", 2, "a .svg file"),
        ("compare queens:4 -o no/such/chart.svg", "", 2, "cannot be written"),
        ("sudoku count -", "", 2, "found none"),
        ("count queens:20 --memory-limit 8M", "", 3, "--memory-limit"),
        ("compile latin:9 --time-limit 0.05", "", 3, "--time-limit"),
        ("count queens:99999999999", "", 3, "the limit of"),
        ("count - --memory-limit 8M", "p cnf 9000000 0", 3, "--memory-limit"),
        (
            "sudoku count - --memory-limit 4M",
            &".".repeat(81),
            3,
            "standard input:1: the memory limit",
        ),
    ] {
        let ran = pleach(arguments, input);
        assert!(
            ran.code == code && ran.err.contains(message) && ran.out.is_empty(),
            "{arguments}: {}",
            ran.err
        );
    }
}

#[test]
fn warnings_and_statistics_go_to_standard_error() {
    let input = "p cnf 2 1\n1 0\n2 0\n";
    let ran = pleach("count - --stats", input);
    assert!(
        ran.out == "1\n"
            && ran.err.starts_with("warning: standard input:1:")
            && ran.err.contains("seconds: ")
    );
    assert_eq!(pleach("--quiet count -", input).err, "");
}

#[test]
fn puzzles_are_answered_in_their_places() {
    let ran = pleach("sudoku solve -", PUZZLES);
    let lines: Vec<&str> = ran.out.lines().collect();
    assert!(
        matches!(lines[..], ["1243342143122134", any, "none", "invalid", "1243342143122134"] if any.ends_with(" multiple"))
    );
    assert!(
        ran.code == 2
            && ran.err.contains(":3: the clues at r1c1 and r1c2 clash")
            && ran.err.contains(":5: expected 81 cells")
    );
    assert_eq!(pleach("sudoku count -", PUZZLES).out, "1\n288\n0\ninvalid\n1\n");
    assert_eq!(pleach("sudoku count - --limit 5", PUZZLES).out, "1\n5\n0\ninvalid\n1\n");
    assert_eq!(objects("sudoku count - --json", PUZZLES)[1], json!({ "line": 2, "count": "288" }));
    for threads in [1, 3] {
        assert_eq!(
            pleach(&format!("sudoku solve - --threads {threads}"), &PUZZLES.repeat(400)).out,
            ran.out.repeat(400)
        );
    }
}

#[test]
fn a_variant_past_the_limit_is_a_row_and_the_chart_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("<a&b>.cnf"), "p cnf 100000 0").unwrap();
    let ran = common::pleach(folder.path(), "compare <a&b>.cnf --memory-limit 1M -o chart.svg", "");
    assert_eq!((ran.code, ran.out.matches("the memory limit").count()), (0, 6));
    let chart = std::fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    assert!(chart.contains(">&lt;a&amp;b&gt;.cnf<") && chart.ends_with("</svg>\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_sliding_board_is_made_counted_and_scored() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| common::pleach(folder.path(), arguments, input);
    let board = run("sliding gen --size 4 --seed 9", "").out;
    assert!(board.starts_with("4 128\n") && board != run("sliding gen --size 4", "").out);
    let count = run("sliding count -", &board).out;
    assert_eq!(run("count sliding:-", &board).out, count);
    assert!(run("compile sliding:-", &board).out.starts_with(&format!("count {count}")));

    std::fs::write(folder.path().join("board.txt"), "c1\n02\n").unwrap();
    assert_eq!(run("sliding score board.txt -", "R").out, "968750\n");
    assert_eq!(run("sliding show board.txt -", "R").out, " ┌──╴\n ╵  ·\n");
    assert_eq!(run("sliding show board.txt - -o route.svg", "L").code, 2);
    assert_eq!(run("sliding show board.txt - -o route.svg", "R").code, 0);
    // One tile moves left, and turns green as it joins the other two.
    let svg = std::fs::read_to_string(folder.path().join("route.svg")).unwrap();
    assert_eq!(svg.matches("<animate").count(), 2);
    assert!(svg.contains("60 60;60 60;20 60;20 60") && svg.contains("#a9a59a;#228833"));
    let illegal = run("sliding score board.txt -", "L");
    assert!(illegal.out == "0\n" && illegal.err.contains("move 1 takes the blank off the board"));
}

fn spawn(arguments: &str) -> std::process::Child {
    common::spawn(&workspace(), arguments)
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn("count -");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"p cnf 1 0\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_time_limit_holds_while_the_input_stalls() {
    let mut child = spawn("count - --time-limit 0.1");
    let (_open, mut message) = (child.stdin.take(), String::new());
    child.stderr.take().unwrap().read_to_string(&mut message).unwrap();
    assert!(child.wait().unwrap().code() == Some(3) && message.contains("time limit"));
}

#[test]
#[cfg(target_os = "linux")]
fn peak_memory_stays_near_the_limit() {
    // Clauses that join far variables, on which the racers run out of memory one after another.
    let clause =
        |i: usize| format!("{} -{} {} 0\n", i % 199 + 1, i * i % 197 + 1, i * i * i % 193 + 1);
    let cnf = format!("p cnf 200 400\n{}", (0..400).map(|i| clause(i * 7)).collect::<String>());
    // A count of them forgets and goes on, so only time ends it.
    let count = "count - --time-limit 6";
    let peak_of = |job: &str, input: &str| {
        let err = pleach(&format!("{job} --memory-limit 48M --stats"), input).err;
        let peak = err.lines().find_map(|line| line.strip_prefix("peak memory: "));
        peak.and_then(|peak| peak.strip_suffix(" MiB")?.parse::<f64>().ok()).unwrap()
    };
    // The code of a program that is not optimised takes far more than that of a release, and each kind of source has its own.
    let of_puzzles = peak_of("count queens:1", "");
    let of_clauses = peak_of("compile -", "p cnf 3 1\n1 2 3 0\n");
    for job in ["compile queens:20", "count queens:20", "compile alldiff:40", "compile -", count] {
        let (peak, code) =
            (peak_of(job, &cnf), if job.contains(':') { of_puzzles } else { of_clauses });
        assert!(peak <= 48.0 + code, "{job}: {peak} MiB, of which {code} are code");
    }
}

#[test]
fn every_verb_has_an_example_and_is_completed() {
    let (mut waiting, mut verbs, script) =
        (vec![String::new()], 0, pleach("completions bash", "").out);
    while let Some(verb) = waiting.pop() {
        let help = pleach(&format!("{verb}--help"), "").out;
        let listed = help
            .lines()
            .skip_while(|&line| line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = Vec::from_iter(
            listed.flat_map(|line| line.split_whitespace().next()).filter(|&name| name != "help"),
        );
        assert!(names.iter().all(|name| script.contains(&format!(",{name})"))), "{verb}");
        assert!(
            !names.is_empty() || help.contains(&format!("Example:\n  pleach {}", verb.trim_end())),
            "{verb}"
        );
        verbs += usize::from(names.is_empty());
        waiting.extend(names.iter().map(|name| format!("{verb}{name} ")));
    }
    assert!(verbs >= 20, "{verbs}");
}

#[test]
fn the_first_command_of_the_readme_counts_the_bicycles() {
    let readme = std::fs::read_to_string(workspace().join("README.md")).unwrap();
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- "));
    assert_eq!(pleach(arguments.unwrap(), "").out, "126\n");
}
