//! What the learning counter adds: circuits and their files, explanations, and the competition's lines.

use crate::common::Folder;

const PARTS: &str =
    "c 1 frame\nc 2 front light\nc 3 dynamo\nc 4 bell\np cnf 5 3\n1 0\n-2 3 0\n3 4 0\n";

fn sorted(text: &str) -> Vec<&str> {
    let mut lines = Vec::from_iter(text.lines());
    lines.sort_unstable();
    lines
}

#[test]
fn a_saved_circuit_answers_as_its_source_does() {
    let folder = Folder::with("parts.cnf", PARTS);
    folder.write("prices.csv", "#2,5\n#3,-1\n#4,2\n#5,0.5\n");
    assert!(
        folder.run("compile parts.cnf --kind dnnf -o parts.pleach").out.starts_with("count 10\n")
    );
    assert!(
        folder.run("compile parts.pleach -o parts.nnf --json").out.contains(r#""kind":"dnnf""#)
    );
    let questions = [
        "count",
        "count --assume #3=0",
        "count --over #2,#3",
        "list",
        "list --assume #5=1 --assume #2=0",
        "marginals",
        "marginals --each 0.25 --assume #4=1",
        "marginals --fixed --assume #3=0",
        "probability --each 0.25",
        "best -n 3 --weights prices.csv",
        "solve --assume #3=0 --assume #5=1",
    ];
    for question in questions {
        let [source, saved, unnamed] =
            ["cnf", "pleach", "nnf"].map(|end| folder.run(&format!("{question} parts.{end}")));
        assert_eq!((source.code, saved.code, unnamed.code), (0, 0, 0), "{question}");
        assert_eq!(sorted(&source.out), sorted(&saved.out), "{question}");
        let names = [("frame", "1"), ("front light", "2"), ("dynamo", "3"), ("bell", "4")];
        let numbered =
            names.iter().fold(source.out, |text, (name, number)| text.replace(name, number));
        assert_eq!(sorted(&numbered), sorted(&unnamed.out), "{question}");
    }
    assert!(folder.run("compile parts.nnf --kind zdd").out.starts_with("count 10\n"));
    folder.refuses("compile parts.cnf --kind dnnf -o parts.svg", ".nnf");
    folder.refuses("compile queens:4 --kind dnnf", "not Boolean");
}

#[test]
fn a_graph_has_a_circuit_too() {
    let folder = Folder::with("f", "");
    let paths = "grid:3x3 --family paths --from 1 --to 9";
    assert!(
        folder
            .run(&format!("compile {paths} --kind dnnf -o p.pleach"))
            .out
            .starts_with("count 12\n")
    );
    assert_eq!(
        sorted(&folder.run("list p.pleach").out),
        sorted(&folder.run(&format!("list {paths}")).out)
    );
}

#[test]
fn an_nnf_file_is_smoothed_and_checked() {
    let folder =
        Folder::with("f", "o 1 0\no 2 0\nt 3 0\nf 4 0\n2 3 -2 0\n2 3 2 4 0\n1 2 1 0\n1 4 0\n");
    folder.refuses("count f", "--variables");
    folder.answers("count f --variables 4", "6");
    folder.answers("count f --variables 6", "24");
    folder.refuses("count f --variables 3", "variable 4 is past");
    let faults = [
        ("o 1 0\nt 2 0\n1 3 1 0\n", "f.nnf:3: node 3 is not declared"),
        ("o 1 0\no 2 0\no 3 0\n1 2 0\n2 3 0\n3 2 0\n", "f.nnf:2: this node is on a cycle"),
        ("a 1 0\nt 2 0\n1 2 1 0\n1 2 -1 0\n", "f.nnf:1: variable 1 is in two parts"),
        ("o 1 0\nt 2 0\n1 2 0\n1 2 0\n", "f.nnf:1: two parts of a sum share a solution"),
        ("o 1 0\nt 2 0\n1 2 0\n1 2 1 0\n", "f.nnf:1: two parts of a sum share a solution"),
        ("o 1 0\no 2 0\n1 2 1 0\n", "cut off"),
        ("o 1 0\nt 2 0\n1 2 1", "f.nnf:3: expected a node"),
        ("", "the file ends"),
    ];
    for (text, cause) in faults {
        Folder::with("f.nnf", text).refuses("count f.nnf", cause);
    }
    let overlapping = Folder::with("f.nnf", "o 1 0\nt 2 0\n1 2 1 0\n1 2 2 0\n");
    overlapping
        .refuses("count f.nnf --variables 2", "f.nnf:1: two arcs of this node share a solution");
    // The opposite literals are further down.
    let apart = "o 1 0\na 2 0\na 3 0\nt 4 0\n2 4 1 0\n2 4 2 0\n3 4 -1 0\n1 2 0\n1 3 0\n";
    Folder::with("f.nnf", apart).answers("count f.nnf --variables 2", "3");
}

#[test]
fn an_nnf_file_needs_its_variables_unless_pleach_wrote_it() {
    // d4 writes this for `1 2 0` under any header.
    let folder = Folder::with("d4.nnf", "o 1 0\no 2 0\nt 3 0\n2 3 1 0\n2 3 -1 2 0\n1 2 0\n");
    folder.refuses("count d4.nnf", "--variables");
    for (formula, count) in [
        ("2 1\n1 2 0", "3"),
        ("4 1\n1 2 0", "12"),
        ("0 0", "1"),
        ("1 1\n1 0", "1"),
        ("3 1\n0", "0"),
    ] {
        folder.write("f.cnf", format!("p cnf {formula}\n"));
        folder.run("compile f.cnf -o f.nnf");
        folder.answers("count f.nnf", count);
    }
    // Release 0.2 wrote this for `1 2 0` over three variables.
    folder.write("old.nnf", "o 1 0\na 2 0\no 3 0\no 4 0\nt 5 0\n4 5 -2 1 0\n4 5 2 0\n3 5 -3 0\n3 5 3 0\n2 4 0\n2 3 0\n1 2 0\n");
    folder.answers("count old.nnf", "6");
}

#[test]
fn a_projection_is_renumbered_only_on_request() {
    let folder = Folder::with("f.cnf", "p cnf 4 2\nc p show 2 4 0\n2 0\n3 4 0\n");
    folder.refuses("compile f.cnf -o f.nnf", "would have variable 2 as 1");
    folder.run("compile f.cnf -o f.nnf --no-names");
    folder.answers("list f.nnf --assume 2=0", "1");
    folder.run("compile f.cnf --over 1,2 -o f.nnf");
    folder.answers("list f.nnf --assume 1=0", "2");
}

#[test]
fn a_count_follows_the_type_line() {
    let body = "p cnf 2 1\nc p weight 1 0.25 0\nc p weight 2 0.5 0\n1 2 0\n";
    for (line, count) in [("c t wmc\n", Some("0.625")), ("c t mc\n", Some("3")), ("", None)] {
        let folder = Folder::with("f.cnf", [line, body].concat());
        folder.run("compile f.cnf -o f.pleach");
        for source in ["f.cnf", "f.pleach"] {
            match count {
                Some(count) => folder.answers(&format!("count {source}"), count),
                None => folder.refuses(&format!("count {source}"), "--unweighted"),
            }
            folder.answers(&format!("count {source} --weighted"), "0.625");
            folder.answers(&format!("count {source} --unweighted"), "3");
            for verb in ["sample", "marginals", "count --by-size"] {
                let code = if count == Some("3") { 0 } else { 2 };
                assert_eq!(folder.run(&format!("{verb} {source}")).code, code, "{verb}");
                assert_eq!(folder.run(&format!("{verb} {source} --unweighted")).code, 0);
            }
        }
    }
    Folder::with("f.cnf", "c t wmc\np cnf 70 0\n").answers("count f.cnf", "1180591620717411303424");
}

#[test]
fn prose_that_starts_with_a_number_names_nothing() {
    let cases = [
        ("c 3 variables, 3 clauses\n", "1\t2\t3"),
        ("c 3 variables\nc 3 clauses\n", "1\t2\t3"),
        ("c 2 pigeons in one hole\n", "1\t2\t3"),
        ("c 1 a\nc 2 b\nc 3 c\nc 3 variables in all\n", "a\tb\tc"),
        ("c 3 variables\nc 1 a\nc 2 b\n", "a\tb\t3"),
        ("c 1 a\nc 2 b\nc 3 Features\n", "a\tb\tFeatures"),
        ("c 2 front light\n", "1\tfront light\t3"),
    ];
    for (comments, names) in cases {
        Folder::with("f.cnf", format!("{comments}p cnf 3 3\n1 0\n2 0\n3 0\n"))
            .answers("list f.cnf", names);
    }
}

#[test]
fn a_clash_is_explained_by_what_it_needs() {
    let folder = Folder::with("parts.cnf", PARTS);
    let clash = "explain parts.cnf --assume bell=1 --assume front=true --assume dynamo=0";
    folder.answers(clash, "front=true\ndynamo=0\nclause 2\tfront light=0\tdynamo=1");
    assert_eq!(folder.warns("explain parts.cnf --assume bell=1", "there is a solution"), "");
    folder.answers(
        "explain queens:8 --assume q[1]=1 --assume q[5]=3 --assume q[2]=2",
        "q[1]=1\nq[2]=2",
    );
    folder.answers(
        "explain queens:20 --assume q[1]=1 --assume q[5]=3 --assume q[2]=2",
        "q[1]=1\nq[2]=2",
    );
    assert_eq!(folder.warns("explain queens:3 --assume q[1]=1", "whatever is assumed"), "");
}

#[test]
fn the_competition_follows_the_type_line() {
    let body = "p cnf 3 1\nc p show 1 2 0\nc p weight 1 0.25 0\nc p weight -1 0.5 0\n1 3 0\n";
    let cases = [
        ("mc", "exact arb int 6"),
        ("pmc", "exact arb int 4"),
        ("wmc", "approx double float 2"),
        ("pwmc", "approx double float 1.5"),
    ];
    for (task, result) in cases {
        let out = Folder::with("f.cnf", format!("c t {task}\n{body}"))
            .run("count f.cnf --competition")
            .out;
        let lines = Vec::from_iter(out.lines());
        assert_eq!(
            [lines[0], lines[1], lines[3]],
            ["s SATISFIABLE", &format!("c s type {task}"), &format!("c s {result}")]
        );
        let [estimate, exact] =
            [lines[2], result].map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap());
        assert!((estimate - exact.log10()).abs() < 1e-12);
    }
    let none = "s UNSATISFIABLE\nc s type mc\nc s log10-estimate -inf\nc s exact arb int 0";
    Folder::with("f.cnf", "p cnf 1 2\n1 0\n-1 0\n").answers("count f.cnf --competition", none);
    let weightless = Folder::with("f.cnf", "c t wmc\np cnf 1 1\nc p weight 1 0 0\n1 0\n");
    assert!(weightless.run("count f.cnf --competition").out.starts_with("s SATISFIABLE"));
    weightless.refuses("count queens:4 --competition", "the source is a puzzle");
}

#[test]
fn xor_lines_and_the_header_of_four_numbers_are_read() {
    Folder::with("f.cnf", "p cnf 4 2\n1 2 0\nx 2 3 -4 0\n").answers("count f.cnf", "6");
    let long = Folder::with("f.cnf", "p cnf 12 2\nx1 2 3 4 5 6 7 8 9 10 11 12 0\nx -1 2 0\n");
    long.answers("count f.cnf", "1024");
    assert!(long.run("list f.cnf").out.lines().all(|line| line.split('\t').count() % 2 == 1));
    assert_eq!(long.run("marginals f.cnf").out.lines().count(), 24);
    Folder::with("f.cnf", "p cnf 2 1\nx 1 2\n").refuses("count f.cnf", "f.cnf:2: expected an XOR");
    Folder::with("f.cnf", "p cnf 3 1 2\nc p show 1 2 0\n1 3 0\n").answers("count f.cnf", "4");
    Folder::with("f.cnf", "p cnf 3 1 2\nc p show 1 0\n1 3 0\n")
        .refuses("count f.cnf", "2 shown variables");
}

#[test]
fn marginals_can_be_weighted() {
    let folder =
        Folder::with("f.cnf", "p cnf 3 2\nc p weight 1 0.25 0\nc p weight 2 0.5 0\n1 2 0\n3 0\n");
    folder.answers(
        "marginals f.cnf --weighted",
        "1=0\t0.6\n1=1\t0.4\n2=0\t0.2\n2=1\t0.8\n3=0\t0\tnone\n3=1\t1\tall",
    );
    folder.answers("marginals f.cnf --fixed --unweighted", "3=0\t0\tnone\n3=1\t3\tall");
    Folder::with("f.cnf", "p cnf 1 0\nc p weight 1 -2 0\n")
        .refuses("marginals f.cnf --weighted", "negative");
}

#[test]
fn a_declared_value_that_no_solution_has_may_be_assumed() {
    let folder = Folder::with(
        "m.fzn",
        "var 1..3: x :: output_var;\nconstraint int_le(x,2);\nsolve satisfy;\n",
    );
    folder.answers("count m.fzn --assume x=3", "0");
    folder.answers("explain m.fzn --assume x=3", "x=3");
    assert_eq!(folder.warns("list m.fzn --assume x=3", "no solution"), "");
    folder.refuses("list m.fzn --assume x=4", "no value");
}

#[test]
fn the_sums_of_one_weighted_count_are_not_taken_for_repeated_questions() {
    let weights = "c p weight 1 -1 0\nc p weight -1 1.00000000000000000000001 0\n";
    let folder = Folder::with("w.cnf", format!("p cnf 3 1\nc t wmc\n{weights}2 3 0\n"));
    for (options, count) in [("", "3e-23\n"), (" --assume 2=1", "2e-23\n")] {
        let ran = folder.run(&format!("count w.cnf --stats{options}"));
        assert_eq!(ran.out, count);
        assert!(ran.err.contains("engine: component search"), "{}", ran.err);
    }
}

#[test]
fn weights_that_cancel_leave_no_wrong_digit() {
    // Just one of three is true, so the count is 0.1 + 0.2 - 0.3, and with the fourth it is a third of 1e-25 more.
    let weights = ["0.1", "0.2", "-0.3", "1e-25/3"].iter().zip(1..);
    let lines = String::from_iter(
        weights
            .map(|(weight, var)| format!("c p weight {var} {weight} 0\nc p weight -{var} 1 0\n")),
    );
    let clauses = "1 2 3 4 0\n-1 -2 0\n-1 -3 0\n-1 -4 0\n-2 -3 0\n-2 -4 0\n-3 -4 0\n";
    let folder = Folder::with("sum.cnf", format!("p cnf 4 7\nc t wmc\n{lines}{clauses}"));
    assert_eq!(folder.run("compile sum.cnf -o diagram.pleach").code, 0);
    assert_eq!(folder.run("compile sum.cnf --kind dnnf -o circuit.pleach").code, 0);
    assert_eq!(folder.run("simplify sum.cnf -o small.cnf").code, 0);
    for file in ["sum.cnf", "diagram.pleach", "circuit.pleach", "small.cnf"] {
        folder.answers(&format!("count {file}"), "3.33333333333333e-26");
        folder.answers(
            &format!("count {file} --weighted --exact"),
            &format!("1/3{}", "0".repeat(25)),
        );
    }
    folder.answers("count sum.cnf --assume 4=0", "0");
    folder.answers("count sum.cnf --assume 4=0 --assume 1=0 --exact", "-1/10");
    assert!(
        folder.run("count sum.cnf --assume 4=0 --competition").out.starts_with("s SATISFIABLE")
    );
    let last_line = |options: &str| {
        folder
            .run(&format!("count sum.cnf --assume 3=1 --competition{options}"))
            .out
            .lines()
            .last()
            .map(String::from)
    };
    assert_eq!(last_line("").unwrap(), "c s approx double float -0.3");
    assert_eq!(last_line(" --exact").unwrap(), "c s exact arb frac -3/10");
    assert_eq!(
        folder.warns("count sum.cnf --over 1,2 --exact", "weights of hidden variables").trim(),
        "13/10"
    );
    folder.refuses("count sum.cnf --approximate", "--unweighted");
}

#[test]
fn a_count_beside_a_tie_is_rounded_by_all_its_digits() {
    for (weight, printed) in [
        ("1.0000000000000050000000000000000000001", "1.00000000000001"),
        ("1.0000000000000149999999999999999999999", "1.00000000000001"),
        ("-9.999999999999995", "-10"),
    ] {
        let file = format!("p cnf 1 1\nc t wmc\nc p weight 1 {weight} 0\n1 0\n");
        Folder::with("tie.cnf", file).answers("count tie.cnf", printed);
    }
}

#[test]
fn an_estimate_is_given_only_when_it_is_asked_for() {
    let folder = Folder::with("parts.cnf", PARTS);
    folder.answers("count parts.cnf --approximate", "10 (exact)");
    folder.answers("count queens:6 --approximate --json", r#"{"count":"4","exact":true}"#);
    folder.refuses("count parts.cnf --approximate --delta 1", "delta must be above 0 and below 1");
    folder.refuses("count parts.cnf --epsilon 0.5", "--approximate");

    // Loose clauses over far variables, of which a third are shown. Nearly every assignment of those has a solution.
    let mut seed = 1u32;
    let mut literal = |first: u32, count: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (first + (seed >> 8) % count) as i32 * [1, -1][seed as usize >> 31]
    };
    let clause = |_| {
        format!(
            "{} {} {} {} 0\n",
            literal(1, 36),
            literal(37, 84),
            literal(37, 84),
            literal(37, 84)
        )
    };
    let shown = String::from_iter((1..=36).map(|var| format!("{var} ")));
    folder.write(
        "wide.cnf",
        format!("p cnf 120 440\nc p show {shown}0\n{}", String::from_iter((0..440).map(clause))),
    );
    let stopped = folder.run("count wide.cnf --time-limit 0.2");
    assert!(
        stopped.code == 3 && stopped.out.is_empty() && stopped.err.contains("--approximate"),
        "{}",
        stopped.err
    );
    let line = folder.run("count wide.cnf --approximate").out;
    let (number, rest) = line.split_once(' ').unwrap();
    assert_eq!(rest, "(an estimate: within a factor of 1.8, with probability 0.8)\n");
    assert!(
        (1.0 / 1.8..=1.8).contains(&(number.parse::<f64>().unwrap() / 2f64.powi(36))),
        "{line}"
    );
}

#[test]
fn a_simplified_formula_has_the_same_count() {
    let folder =
        Folder::with("parts.cnf", format!("c MUST MULTIPLY BY 3{}\n{PARTS}", "0".repeat(40)));
    folder.write(
        "gates.bench",
        "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(y)\nx = XOR(a, b)\ny = OR(x, c)\n",
    );
    for question in [
        "parts.cnf",
        "parts.cnf --over #2,#4",
        "parts.cnf --assume #1=0",
        "parts.cnf --where #2|#5",
        "gates.bench",
    ] {
        assert!(
            folder.run(&format!("simplify {question} -o small.cnf")).out.starts_with("variables: ")
        );
        folder.answers("count small.cnf", folder.run(&format!("count {question}")).out.trim());
    }
    folder.refuses("simplify queens:4 -o small.cnf", "no clauses");
    folder.refuses("simplify parts.cnf -o small.txt", ".cnf");
}
