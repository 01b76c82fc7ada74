//! What Pleach makes of a model through any version of MiniZinc. None of these needs a solver of
//! MiniZinc's, so they also run on its WebAssembly build.

mod globals;

use std::path::Path;
use std::process::Command;

use crate::common::{Ran, pleach};
use crate::minizinc::folder_with;

/// Whether MiniZinc is too old for tuples, records and the globals that came with them.
fn is_version_2_6() -> bool {
    let version = Command::new("minizinc").arg("--version").output().unwrap().stdout;
    String::from_utf8(version).unwrap().contains("version 2.6")
}

fn run(verb: &str, model: &str) -> Ran {
    pleach(folder_with(model).path(), &format!("{verb} m.mzn"), "")
}

fn check_counts(cases: &[(&str, u32)]) {
    for (model, count) in cases {
        let ran = run("count", model);
        assert_eq!((ran.out, ran.err), (format!("{count}\n"), String::new()), "{model}");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_count_is_over_the_declared_variables() {
    check_counts(&[
        ("var 1..4: a; var bool: p; constraint p -> a > 3;", 4 + 1),
        ("var {-5, 2, 7}: a; var {-2, 0, 3}: b; constraint a mod b < 0;", 2),
        ("var 1..3: a; constraint let { var 1..9: helper } in helper > a;", 3),
        ("include \"inverse.mzn\"; array[0..4] of var 0..4: p; constraint inverse(p, p);", 26),
        (
            "include \"table.mzn\"; var 1..3: a; constraint table([a, a], [| 1, 2 | 2, 1 | 3, 3 |]);",
            1,
        ),
        ("var 1..6: a; var int: b; var int: c; constraint b = 3 * a /\\ c + b = 1 /\\ c < -6;", 4),
        ("array[1..9] of var 0..4: unused; var bool: p;", 2 * 5u32.pow(9)),
        ("var 1..2: shown; var 1..7: hidden; output [show(shown)];", 14),
        (
            "array[1..5] of var 0..99: a; var int: total = sum(a); constraint a[1] + a[2] + a[3] = 0;",
            10_000,
        ),
        ("var set of 1..6: s; set of int: large = 1..1000000; constraint card(s) = 2;", 15),
        ("var opt 1..3: a; var opt bool: p; opt int: fixed = <>;", 4 * 3),
        ("var 1..3: 'a name'; array[1..0] of var 1..3: empty;", 3),
        ("enum E = {A, B, C}; array[E] of var E: e; var set of E: s; var opt E: o;", 27 * 8 * 4),
    ]);
    assert_eq!(run("count", "var 1..3: a; constraint a > 3;").out, "0\n");
}

#[test]
#[ignore = "needs MiniZinc"]
fn tuples_records_and_nested_arrays_are_counted_and_named() {
    if is_version_2_6() {
        assert!(run("count", "tuple(var 1..3, var bool): t;").err.contains("cannot flatten"));
        return;
    }
    check_counts(&[
        ("tuple(var 1..3, int, var bool): t = (a, 5, p); var 1..3: a; var bool: p;", 6),
        ("tuple(var 1..3, var bool): t;", 6),
        ("record(var 1..5: a, var set of 1..2: s): r; constraint r.a > 2;", 3 * 4),
        ("array[1..2] of record(var bool: p, tuple(var 1..3, var opt bool): t): r;", 18 * 18),
        ("array[1..2] of array[1..3] of var bool: rows; constraint rows[1][1];", 32),
        ("array[1..2] of tuple(array[1..2] of var 1..3): wrapped;", 81),
    ]);
    let model = "enum Who = {Ann, Bo}; array[Who] of record(var Who: mate, var 1..1: rank): crew;
        constraint forall(who in Who)(crew[who].mate != who);";
    assert_eq!(
        run("list", model).out,
        "crew[Ann].mate=Bo\tcrew[Ann].rank=1\tcrew[Bo].mate=Ann\tcrew[Bo].rank=1\n"
    );
    let ran = run("count", "tuple(var bool, var 0.0..1.0): t;");
    assert!(ran.code == 2 && ran.err.contains("t.2 is a float"), "{}", ran.err);
}

#[test]
#[ignore = "needs MiniZinc"]
fn solutions_have_the_names_of_the_model() {
    let model = "enum E = {A, B}; int: n = 2; var 1..3: fixed = n; array[E, 0..0] of var E: e;
        var set of E: s; var int: square = e[B, 0] * e[B, 0];
        constraint e[A, 0] < e[B, 0] /\\ s = {B};";
    assert_eq!(run("list", model).out, "fixed=2\te[A,0]=A\te[B,0]=B\ts[B]\tsquare=4\n");
    let ran = run("count", "var 0.0..1.0: f;");
    assert!(ran.code == 2 && ran.err.contains("floats"), "{}", ran.err);
}

#[test]
#[ignore = "needs MiniZinc"]
fn no_link_of_a_cycle_of_inequalities_is_dropped() {
    check_counts(&[
        ("var bool: p; var bool: q; constraint p - q >= 0; constraint p - q <= 0;", 2),
        (
            "array[1..3] of var bool: p; constraint forall(i in 1..3)(p[i] - p[i mod 3 + 1] <= 0);",
            2,
        ),
    ]);
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_negated_sum_of_comparisons_of_sets_allows_no_more_than_it_should() {
    let model =
        "array[1..3] of var set of 1..2: x; constraint not (sum(i in 1..3)(x[i] == {1}) >= 2);";
    check_counts(&[(model, 27 + 3 * 9)]);
}

#[test]
#[ignore = "needs MiniZinc"]
fn independent_parts_with_free_helpers_do_not_multiply_the_work() {
    let model = "array[1..30] of var 1..3: a;
        constraint forall(i in 1..30)(let { var 0..3: x; var 0..3: y } in x + y = a[i] /\\ x * y > 0);";
    assert_eq!(run("count --time-limit 20", model).out, format!("{}\n", 1u32 << 30));
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_search_that_had_to_bound_an_integer_proves_nothing() {
    let far = run("solve --json", "var int: x; var int: y; constraint x - y = 7000000000;");
    let far: serde_json::Value = serde_json::from_str(&far.out).unwrap();
    let value = |name: &str| far["solution"][name].as_i64().unwrap();
    assert_eq!(value("x") - value("y"), 7_000_000_000);

    let endless = run("solve", "var int: x; constraint x >= 5; solve maximize x;");
    assert_eq!((endless.code, &*endless.out), (2, ""));
    assert!(endless.err.contains("x has no bounds"), "{}", endless.err);
    let bounded = run("solve", "var int: x; constraint x >= 5; solve minimize x;");
    assert_eq!((&*bounded.out, &*bounded.err), ("x=5\n", ""));

    let flat = "var int: x :: output_var;\nconstraint int_le(0, x);\nsolve maximize x;\n";
    assert!(!pleach(Path::new("."), "solve -", flat).out.contains("====="));
}

#[cfg(target_os = "linux")]
mod child {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    use std::time::Duration;

    use super::*;

    const SLOW: &str = "int: n = sum(i, j, k in 1..3000)((i * j + k) mod 7); var 1..n: x;";

    /// Whether any process has this path in its arguments.
    fn is_used(path: &Path) -> bool {
        let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
        processes.any(|process| {
            let arguments = std::fs::read(process.path().join("cmdline")).unwrap_or_default();
            String::from_utf8_lossy(&arguments).contains(path.to_str().unwrap())
        })
    }

    fn wait_until(is_so: impl Fn() -> bool) {
        for _ in 0..3000 {
            if is_so() {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never came to that");
    }

    #[test]
    #[ignore = "needs MiniZinc"]
    fn a_signal_while_flattening_leaves_no_process_and_no_file() {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
            let (folder, scratch) = (folder_with(SLOW), tempfile::tempdir().unwrap());
            let mut command = Command::new(env!("CARGO_BIN_EXE_pleach"));
            command.current_dir(&folder).env("TMPDIR", scratch.path()).args(["count", "m.mzn"]);
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            wait_until(|| is_used(&folder.path().join("m.mzn")));
            let script = format!("kill -{signal} {}", child.id());
            assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            wait_until(|| !is_used(scratch.path()));
            assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
        }
    }

    #[test]
    #[ignore = "needs MiniZinc"]
    fn the_limits_cover_minizinc() {
        let large = "array[1..30000000] of var 1..2: x; constraint forall(i in 2..30000000)(x[i] != x[i - 1]);";
        let ran = run("count --memory-limit 300M", large);
        assert!(ran.code == 3 && ran.err.contains("memory limit"), "{}", ran.err);
        let ran = run("count --time-limit 0.5", SLOW);
        assert!(ran.code == 3 && ran.err.contains("--time-limit"), "{}", ran.err);
    }
}
