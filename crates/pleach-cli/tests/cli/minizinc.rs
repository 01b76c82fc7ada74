//! Models, from the command line and through MiniZinc. Those that need it and Gecode are ignored
//! by default.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::common::{pleach, workspace};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tempfile::TempDir;

/// A folder with the solver installed in it, and the model as `m.mzn`.
pub(crate) fn folder_with(model: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(pleach(folder.path(), "minizinc install --dir solvers", "").code, 0);
    std::fs::write(folder.path().join("m.mzn"), model).unwrap();
    folder
}

fn minizinc(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new("minizinc");
    command.current_dir(folder).env("MZN_SOLVER_PATH", folder.join("solvers"));
    let output = command.args(arguments.split(' ')).arg("m.mzn").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn random_model(rng: &mut Pcg64Mcg) -> String {
    let constraints = [
        "$ + 2 * $ <= $",
        "$ * $ = $ + 1",
        "abs($ - $) > 1",
        "$ div 2 = $ mod 3",
        "max($, $) != min([$, $, 1])",
        "($ < $) xor ($ = 1)",
        "$ = 0 -> $ + $ >= 2",
        "sum(v in x)(v = 1) <= $",
        "x[abs($) + 1] >= $",
        "[2, -1, 0, 2][$] = $",
        "all_different([$, $ + 1, $])",
        "all_different([$, 2 * $, -$])",
        "table([$, $], [| 0, 1 | 1, 1 | 2, -1 | -2, 3 | 3, 0 |])",
        "regular([$, $], 2, 3, [| 1, 2, 1 | 1, 0, 2 |], 1, 1..2)",
        "global_cardinality([$, $, $], [0, 1], [$, 1])",
        "sliding_sum(-1, 3, 2, x)",
        "lex_less([$, $], [$, $])",
        "inverse([$, $], [$, $])",
        "$ in {-2, 0, 3} <-> $ > 0",
        "if $ > 0 then $ else $ endif != 1",
        "count_eq([$, $, $], 2, $)",
    ];
    let includes = [
        "all_different",
        "table",
        "regular",
        "global_cardinality",
        "sliding_sum",
        "lex_less",
        "inverse",
        "count_eq",
    ];
    let mut text: String = includes.map(|name| format!("include \"{name}.mzn\";\n")).concat();
    text += "array[1..4] of var {-2, -1, 0, 1, 2, 3}: x;\nsolve satisfy;\n";
    for _ in 0..rng.random_range(1..4) {
        let mut parts = constraints.choose(rng).unwrap().split('$');
        text += &format!("constraint {}", parts.next().unwrap());
        text.extend(parts.map(|rest| format!("x[{}]{rest}", rng.random_range(1..5))));
        text += ";\n";
    }
    text
}

#[test]
#[ignore = "needs MiniZinc and Gecode"]
fn random_models_have_the_solutions_that_gecode_finds() {
    let (rng, mut solvable) = (&mut Pcg64Mcg::seed_from_u64(8), 0);
    for _ in 0..60 {
        let model = random_model(rng);
        let folder = folder_with(&model);
        let solutions = |solver: &str| -> Vec<String> {
            let mut lines = Vec::from_iter(
                minizinc(folder.path(), &format!("-a --solver {solver}")).lines().map(String::from),
            );
            lines.retain(|line| line.starts_with("x = "));
            lines.sort();
            lines
        };
        // With the standard library, Gecode has none of its own definitions for older versions.
        let wanted = BTreeSet::from_iter(solutions("gecode -G std"));
        assert!(solutions("pleach --non-unique").iter().eq(&wanted), "{model}");
        assert_eq!(
            pleach(folder.path(), "count m.mzn", "").out,
            format!("{}\n", wanted.len()),
            "{model}"
        );
        solvable += usize::from(!wanted.is_empty());
    }
    assert!(solvable >= 30, "{solvable}");
}

#[test]
#[ignore = "needs MiniZinc"]
fn an_annotation_on_a_view_orders_the_view() {
    let first = |view: &str, choice: &str| {
        let model = format!(
            "var 1..3: y; var int: x = {view}; solve :: int_search([x], input_order, {choice}) satisfy;"
        );
        minizinc(folder_with(&model).path(), "--solver pleach")
    };
    assert!(first("4 - y", "indomain_min").starts_with("y = 3;"));
    assert!(first("4 - y", "indomain_max").starts_with("y = 1;"));
    assert!(first("[5, 1, 9][y]", "indomain_min").starts_with("y = 2;"));
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_drops_no_inequality_when_it_calls_the_solver() {
    let model = "var bool: p; var bool: q; constraint p - q >= 0; constraint p - q <= 0;";
    let lines = minizinc(folder_with(model).path(), "--solver pleach -a");
    assert_eq!(lines.matches("----------").count(), 2);
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_prints_the_sets_that_it_passed_as_booleans() {
    let model = "var set of 1..2: s; var set of {2, 4}: t; var set of 1..1: unused;
        constraint not (sum(member in 1..2)(member in s) >= 2) /\\ s < t /\\ card(t) = 1;
        solve :: set_search([t, s], input_order, indomain_min, complete)
            :: warm_start([s], [{1}]) satisfy;
        output [\"\\(sum(fix(s))) \\(sum(fix(t))) \\(card(unused))\\n\"];";
    let lines = minizinc(folder_with(model).path(), "--solver pleach -a");
    let found = BTreeSet::from_iter(lines.lines().filter(|line| line.contains(' ')));
    let pairs = ["0 2", "0 4", "1 2", "1 4", "2 4"];
    let wanted = pairs.iter().flat_map(|pair| [format!("{pair} 0"), format!("{pair} 1")]);
    assert!(found.into_iter().eq(wanted) && lines.starts_with("1 2"), "{lines}");
}

#[test]
fn a_variable_that_is_not_output_stops_a_count_but_no_search() {
    let scalar = "var 1..3: a :: output_var; var 1..3: b; constraint int_le(a, b); solve satisfy;";
    let array = "var 1..3: a :: output_var; var 1..3: X_INTRODUCED_0_;
        array [1..1] of var int: b = [X_INTRODUCED_0_]; constraint int_le(a, b[1]); solve satisfy;";
    for model in [scalar, array] {
        let run = |arguments: &str| pleach(&workspace(), arguments, model);
        for verb in ["count -", "list -"] {
            let ran = run(verb);
            assert!(ran.code == 2 && ran.err.contains("\"b\" is not output"), "{}", ran.err);
        }
        assert_eq!(run("count - --project yes").out + &run("count - --project no").out, "3\n6\n");
        let ran = run("solve -");
        assert_eq!((&*ran.out, &*ran.err), ("a = 1;\n----------\n", ""));
    }
}

#[test]
fn a_search_that_proves_nothing_has_an_exit_code_unless_the_protocol_says_so() {
    let endless = "var int: x :: output_var; constraint int_le(0, x); solve maximize x;";
    let ran = pleach(&workspace(), "solve - --json", endless);
    assert!(
        ran.code == 2 && ran.out.is_empty() && ran.err.contains("x has no bounds"),
        "{}",
        ran.err
    );
    let ran = pleach(&workspace(), "solve -", endless);
    assert!(ran.code == 0 && ran.out.ends_with("----------\n"), "{}", ran.out);

    let many = "var 1..1000000000000: x :: output_var; solve satisfy;";
    let ran = pleach(&workspace(), "solve - -a --json -t 200", many);
    assert!(ran.code == 3 && !ran.out.is_empty() && ran.err.contains("other"), "{}", ran.err);
}

/// Short files that stand for far more than they say: while they are read, in presolve or in the encoding.
fn swelling_models() -> Vec<String> {
    let list = |count: usize, item: &dyn Fn(usize) -> String| {
        Vec::from_iter((1..=count).map(item)).join(",")
    };
    let with = |count: usize, values: usize, constraint: String| {
        let vars: String =
            (1..=count).map(|var| format!("var 1..{values}: x{var} :: output_var;\n")).collect();
        let all = list(count, &|var| format!("x{var}"));
        format!(
            "{vars}array [1..{count}] of var int: x = [{all}];\nconstraint {constraint};\nsolve satisfy;\n"
        )
    };
    let cardinality = |values: usize| {
        let (cover, ones) =
            (list(values, &|value| value.to_string()), list(values, &|_| "1".into()));
        format!("fzn_global_cardinality_low_up(x, [{cover}], [{ones}], [{ones}])")
    };
    vec![
        with(1500, 1500, cardinality(1500)),
        with(150, 150, cardinality(150)),
        with(1500, 1500, "pleach_inverse(x, 1, x, 1)".into()),
        with(1500, 1500, "pleach_circuit(x, 1)".into()),
        with(1, 9, "pleach_mdd(x, [1], [1..16000000], [0])".into()),
        with(8000, 9, "fzn_sliding_sum(5000, 6000, 4000, x)".into()),
    ]
}

#[cfg(target_os = "linux")]
#[test]
fn a_model_keeps_to_the_memory_limit_before_its_search() {
    let peak_of = |ran: &crate::common::Ran| {
        let peak = ran.err.lines().find_map(|line| line.strip_prefix("peak memory: "));
        peak.and_then(|peak| peak.strip_suffix(" MiB")?.parse::<f64>().ok()).unwrap()
    };
    // The code of a program that is not optimised takes far more than that of a release.
    let code = peak_of(&pleach(&workspace(), "count queens:1 --stats", ""));
    for (place, model) in swelling_models().iter().enumerate() {
        for verb in ["count", "solve --json"] {
            let arguments = format!("{verb} - --memory-limit 48M --time-limit 2 --stats");
            let ran = pleach(&workspace(), &arguments, model);
            assert!(ran.code != 2 && peak_of(&ran) < 48.0 + code, "{place}, {verb}: {}", ran.err);
        }
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_passes_its_options() {
    let folder = folder_with(
        "var 1..5: a; var 1..5: b; constraint a < b; solve :: int_search([b], input_order, indomain_max) satisfy;",
    );
    let run = |options: &str| minizinc(folder.path(), &format!("--solver pleach {options}"));
    assert!(run("-p 2").contains("b = 5;"));
    assert_eq!(run("-n 3 -f -r 7").matches("----------").count(), 3);
    assert!(run("-a").ends_with("==========\n") && run("-a -s").contains("solutions=10\n"));

    // Presolve would give a variable in no constraint its best value at once.
    let folder = folder_with(
        r#"var 1..3: a; var 0..4: b; constraint a != b; output ["a = \(a);\n"];
        solve :: int_search([a], input_order, indomain_min) maximize a;"#,
    );
    let lines = minizinc(folder.path(), "--solver pleach -a");
    assert!(
        lines.lines().filter(|line| !line.starts_with('-')).eq([
            "a = 1;",
            "a = 2;",
            "a = 3;",
            "=========="
        ]),
        "{lines}"
    );

    let pigeons = "array[1..30] of var 1..29: p; constraint forall(i, j in 1..30 where i < j)(p[i] != p[j]); solve satisfy;";
    assert_eq!(
        minizinc(folder_with(pigeons).path(), "--solver pleach -t 1000"),
        "=====UNKNOWN=====\n"
    );
}

#[test]
#[ignore = "needs MiniZinc"]
fn an_optimum_past_branch_and_bound_is_proved_by_the_diagram() {
    // Nobody has two nights running, so the two cheapest, at 4 and 5, take turns.
    let roster = std::fs::read_to_string(workspace().join("examples/data/roster.mzn")).unwrap();
    let lines = minizinc(folder_with(&roster).path(), "--solver pleach -D days=40 -s");
    assert!(lines.contains("objective=180\n") && lines.contains("==========\n"), "{lines}");
}

/// Twelve items for a knapsack, and an objective that is worth `extra` more if 30 pigeons have 29 holes to themselves.
fn knapsack(extra: u32) -> String {
    let items = Vec::from_iter((0..12).map(|item| format!("x{item}"))).join(", ");
    let mut lines = Vec::from_iter((0..12).map(|item| format!("var 0..1: x{item} :: output_var;")));
    lines.extend((0..30).map(|pigeon| format!("var 1..29: p{pigeon};")));
    lines.push("var int: worth :: output_var; var bool: apart; var 0..1: bonus; constraint bool2int(apart, bonus);".into());
    for (a, b) in (0..30).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| extra > 0) {
        lines.push(format!("constraint int_ne_imp(p{a}, p{b}, apart);"));
    }
    lines.push(format!("constraint int_lin_le({:?}, [{items}], 20);", Vec::from_iter(1..=12)));
    lines.push(format!(
        "constraint int_lin_eq({:?}, [{items}, bonus, worth], 0);",
        [vec![3; 12], vec![extra as i32, -1]].concat()
    ));
    lines.join("\n") + "\nsolve maximize worth;\n"
}

#[test]
fn a_search_reports_its_bound_as_it_goes_and_when_it_is_stopped() {
    // The five lightest items fit.
    let lines = pleach(&workspace(), "solve - -s", &knapsack(0)).out;
    let bounds = lines.lines().filter_map(|line| line.strip_prefix("%%%mzn-stat: objectiveBound="));
    let bounds = Vec::from_iter(bounds.map(|bound| bound.parse::<i64>().unwrap()));
    assert!(
        bounds.is_sorted_by(|a, b| a >= b) && bounds[0] > 15 && bounds.ends_with(&[15, 15]),
        "{lines}"
    );
    assert!(
        lines.contains("objective=15\n%%%mzn-stat: objectiveBound=15\n%%%mzn-stat: gap=0\n"),
        "{lines}"
    );

    let ran = pleach(&workspace(), "solve - --json --stats -f -t 1500 --threads 1", &knapsack(45));
    let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let (best, bound) = (answer["objective"].as_i64().unwrap(), answer["bound"].as_i64().unwrap());
    assert!(ran.code == 3 && best <= 15 && bound >= 45, "{}", ran.out);
    assert_eq!(answer["gap"].as_f64(), Some((bound - best) as f64 / bound as f64));
    assert!(
        ran.err.matches(&format!("best {best}, bound {bound}, gap")).count() >= 2,
        "{}",
        ran.err
    );
}

#[test]
fn flatzinc_is_answered_by_the_protocol_and_by_every_verb() {
    let model = "var 1..3: a :: output_var;\nvar bool: p :: output_var;\nconstraint int_le_reif(a, 1, p);\nsolve maximize a;\n";
    let run = |arguments: &str| pleach(&workspace(), arguments, model).out;
    assert_eq!(run("solve -"), "a = 3;\np = false;\n----------\n==========\n");
    assert_eq!(run("count -"), "3\n");
    assert_eq!(run("best - -n 3"), "3\ta=3\n2\ta=2\n1\ta=1\tp\n");
    assert_eq!(run("list - --assume p=true"), "a=1\tp\n");
}

#[test]
fn a_missing_minizinc_is_explained() {
    let folder = folder_with("solve satisfy;");
    let mut command = Command::new(env!("CARGO_BIN_EXE_pleach"));
    let output = command
        .current_dir(&folder)
        .env("PATH", folder.path())
        .args(["count", "m.mzn"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("install your system's minizinc package")
    );
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_model_is_the_same_however_it_was_saved() {
    let model = "% Größe\ninclude \"size.mzn\";\nvar 1..n: x;\n% Not two.\nconstraint x != 2;\n";
    let utf16 = format!("\u{feff}{model}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 5] = [
        model.replace('\n', "\r\n").into(),
        model.replace('\n', "\r").into(),
        format!("\u{feff}{model}").into(),
        model.chars().map(|c| c as u8).collect(),
        utf16,
    ];
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("size.mzn", b"int: n;\n");
    write("d.dzn", b"% Five.\rn = 5;\r");
    for form in forms {
        write("m.mzn", &form);
        assert_eq!(pleach(folder.path(), "count m.mzn d.dzn", "").out, "4\n");
    }
    write("m.mzn", b"% A fault.\rvar 1..2: = x;\r");
    assert!(pleach(folder.path(), "count m.mzn", "").err.contains("/m.mzn:2"));
}

#[test]
#[ignore = "needs MiniZinc"]
fn weights_go_by_the_domains_that_a_model_declares() {
    let folder = folder_with(
        "var 1..4: x; array[1..2] of var {0, 5, 7}: y; constraint x > 2 /\\ y[1] = 5 /\\ y[2] > x;",
    );
    let chances = "x=1,0.1\nx=2,0.2\nx=3,0.3\nx=4,0.4\ny[1]=0,0.5\ny[1]=5,0.25\ny[1]=7,0.25\ny[2]=0,0.5\ny[2]=5,0.5\n";
    std::fs::write(folder.path().join("w.csv"), chances).unwrap();
    assert_eq!(pleach(folder.path(), "compile m.mzn -o m.pleach", "").code, 0);
    for source in ["m.mzn", "m.pleach"] {
        let ran = pleach(folder.path(), &format!("probability {source} --weights w.csv"), "");
        assert_eq!((ran.out.trim(), ran.err.as_str()), ("0.0875", ""), "{source}");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_question_may_name_any_member_of_a_variables_enum() {
    let folder = folder_with("enum C = {R, G, B, Y}; var {R, B, Y}: c; var {G, B}: d; var C: e;");
    assert_eq!(pleach(folder.path(), "compile m.mzn -o m.pleach", "").code, 0);
    let questions = [
        ("where c<d", "8"),
        ("where c<e", "8"),
        ("where c>G", "16"),
        ("where d<Y", "24"),
        ("assume c=G", "0"),
    ];
    for source in ["m.mzn", "m.pleach"] {
        for (question, count) in questions {
            assert_eq!(
                pleach(folder.path(), &format!("count {source} --{question}"), "").out.trim(),
                count,
                "{question}"
            );
        }
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_model_is_decoded_as_asked() {
    let folder = folder_with("");
    let run = |model: &[u8], options: &str| {
        std::fs::write(folder.path().join("m.mzn"), model).unwrap();
        pleach(folder.path(), &format!("list m.mzn{options}"), "")
    };
    assert_eq!(run(b"% caf\xe9\nvar 1..1: x;", "").out, "x=1\n");
    let named = b"enum E = {'caf\xe9'}; var E: x;";
    assert!(run(named, "").err.contains("--charset"));
    assert_eq!(run(named, " --charset windows-1252").out, "x=caf\u{e9}\n");
}
