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
    assert_eq!(folder.warns("count f", "--variables"), "6");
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
    Folder::with("f.nnf", "o 1 0\nt 2 0\n1 2 1 0\n1 2 2 0\n").warns("count f.nnf", "trusted");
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
        ("mc", "arb int 6"),
        ("pmc", "arb int 4"),
        ("wmc", "double float 2"),
        ("pwmc", "double float 1.5"),
    ];
    for (task, exact) in cases {
        let out = Folder::with("f.cnf", format!("c t {task}\n{body}"))
            .run("count f.cnf --competition")
            .out;
        let lines = Vec::from_iter(out.lines());
        assert_eq!(
            [lines[0], lines[1], lines[3]],
            ["s SATISFIABLE", &format!("c s type {task}"), &format!("c s exact {exact}")]
        );
        let [estimate, exact] =
            [lines[2], exact].map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap());
        assert!((estimate - exact.log10()).abs() < 1e-12);
    }
    let none = "s UNSATISFIABLE\nc s type mc\nc s log10-estimate -inf\nc s exact arb int 0";
    Folder::with("f.cnf", "p cnf 1 2\n1 0\n-1 0\n").answers("count f.cnf --competition", none);
    let weightless = Folder::with("f.cnf", "c t wmc\np cnf 1 1\nc p weight 1 0 0\n1 0\n");
    assert!(weightless.run("count f.cnf --competition").out.starts_with("s SATISFIABLE"));
    weightless.refuses("count queens:4 --competition", "not a CNF");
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
        .warns("count f.cnf", "2 shown variables");
}

#[test]
fn marginals_can_be_weighted() {
    let folder =
        Folder::with("f.cnf", "p cnf 3 2\nc p weight 1 0.25 0\nc p weight 2 0.5 0\n1 2 0\n3 0\n");
    folder.answers(
        "marginals f.cnf --weighted",
        "1=0\t0.6\n1=1\t0.4\n2=0\t0.2\n2=1\t0.8\n3=0\t0\tnone\n3=1\t1\tall",
    );
    folder.answers("marginals f.cnf --fixed", "3=0\t0\tnone\n3=1\t3\tall");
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
