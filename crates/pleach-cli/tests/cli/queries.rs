//! The verbs that query a diagram, on every kind of source and on what is saved of it.

use crate::common::{self, Ran, workspace};

const BICYCLE: &str = "examples/data/bicycle.cnf";
const NETWORK: &str = "examples/data/network.csv";

fn pleach(arguments: &str, input: &str) -> Ran {
    common::pleach(&workspace(), arguments, input)
}

fn out(arguments: &str, input: &str) -> String {
    let Ran { code, out, err } = pleach(arguments, input);
    assert_eq!(code, 0, "{arguments}: {err}");
    out
}

#[test]
fn a_saved_file_answers_as_its_source_does() {
    let folder = tempfile::tempdir().unwrap();
    let (saved, dddmp) = (folder.path().join("f.pleach"), folder.path().join("f.dddmp"));
    let (saved, dddmp) = (saved.display(), dddmp.display());
    let cases = [
        (BICYCLE.to_owned(), "", "motor=1", "rack,#2", "best -n 3 --maximize"),
        (
            format!("{NETWORK} --family connected"),
            "",
            "Mill--North=0",
            "North--Mill",
            "probability --weights up",
        ),
        (
            format!("{NETWORK} --family cycles"),
            " --kind mdd",
            "Mill--North=1",
            "North--Mill,Mill--Harbour,Harbour--South,Market--South,Market--Harbour,North--Harbour,Mill--Market",
            "best --weights km --maximize",
        ),
        ("queens:6".into(), "", "q[1]=2", "q[2]", "best"),
        (
            "latin:3".into(),
            " --kind zdd --encoding binary --order sift",
            "r1c1=3",
            "r2c2,r1c1",
            "solve",
        ),
        ("sliding:examples/data/board.txt".into(), "", "r1c1=C", "r4c4", "solve --json"),
    ];
    for (source, options, assume, over, own) in cases {
        let compiled = out(&format!("compile {source}{options} -o {saved}"), "");
        assert_eq!(out(&format!("compile {saved}"), ""), compiled);
        for verb in ["count", "list --csv", "sample -n 5 --seed 3", "marginals", own] {
            for narrowing in [String::new(), format!(" --assume {assume} --over {over}")] {
                assert_eq!(
                    out(&format!("{verb} {saved}{narrowing}"), ""),
                    out(&format!("{verb} {source}{narrowing}"), ""),
                    "{verb} {source}"
                );
            }
        }
        out(&format!("compile {source} --no-names -o {dddmp}"), "");
        assert_eq!(out(&format!("count {dddmp}"), ""), out(&format!("count {source}"), ""));
        assert_eq!(
            out(&format!("compare {saved} --json"), "")
                .matches(&format!("\"count\":\"{}\"", out(&format!("count {source}"), "").trim()))
                .count()
                % 4,
            2
        );
    }
}

#[test]
fn answers_are_those_of_the_truth_table() {
    let cnf = "c 1 a\nc 2 b,c\np cnf 3 2\n1 2 0\n-1 3 0\n";
    let cases = [
        ("list - --order input", "b,c\nb,c\t3\na\t3\na\tb,c\t3\n"),
        ("list - --order input --csv -n 1", "a,\"b,c\",3\n0,1,0\n"),
        ("list - --assume #1=1 --over a,3 --json", "{\"solution\":[\"a\",\"3\"]}\n"),
        ("count - --over b,c,a", "3\n"),
        ("count - --assume a=1 --assume a=0", "0\n"),
        ("best - --maximize", "3\ta\tb,c\t3\n"),
        ("marginals - --assume a=true --over 3", "3=0\t0\tnone\n3=1\t1\tall\n"),
        ("probability - --each 0.1", "0.1\n"),
        ("probability - --each 0.5 --assume 3=1", "0.75\n"),
        ("sample - -n 2 --assume 3=0", "b,c\nb,c\n"),
        ("solve - --assume 3=0 --assume a=1", ""),
    ];
    for (arguments, wanted) in cases {
        assert_eq!(out(arguments, cnf), wanted, "{arguments}");
    }
    let weighted = format!("{cnf}c p weight 1 0.25 0\nc p weight 3 2 0\n");
    assert_eq!(out("count - --weighted", &weighted), "3.25\n");
    assert!(pleach("count -", &weighted).err.contains("--unweighted"));
    assert_eq!(out("count -", &format!("{cnf}c p show 1 0\n")), "2\n");
    assert_eq!(out("probability alldiff:2 --weights -", "x[1]=1,0.25\nx[2]=1,0.5\n"), "0.5\n");
}

#[test]
fn solve_searches_where_there_is_too_much_to_compile() {
    let square = out("solve latin:12 --assume r12c12=5", "");
    let values: Vec<&str> =
        square.split_whitespace().map(|pair| pair.split_once('=').unwrap().1).collect();
    let is_apart =
        |a: usize, b: usize| (a / 12 != b / 12 && a % 12 != b % 12) || values[a] != values[b];
    assert!(values[143] == "5" && (0..144).all(|a| (0..a).all(|b| is_apart(a, b))));
    assert_eq!(out("solve sudoku:-", &".".repeat(81)).split('\t').count(), 81);
    assert!(out("solve trees:9 --assume r1c1=c", "").starts_with("r1c1=c\t"));
}

#[test]
fn graph_options_pick_the_family() {
    let cases = [
        ("grid:3x3 --family paths --from 1 --to 9", 12),
        ("grid:3x3 --family paths --from 1 --to 9 --max-edges 4 --avoid 5", 2),
        ("grid:2x3 --family cycles --through 1", 2),
        ("grid:2x2 --family forests --roots 1,4", 4),
        ("grid:2x2 --family connected --terminals 1,4", 7),
        ("grid:1x1 --family hamiltonian-paths", 1),
        ("-", 1),
        ("- --max-edges 2", 2),
        ("- --family matchings", 4),
    ];
    for (arguments, count) in cases {
        assert_eq!(
            out(&format!("count {arguments}"), "p edge 3 3\nl 1\nt 1 2\ne 1 2\ne 2 3\ne 1 3\n"),
            format!("{count}\n"),
            "{arguments}"
        );
    }
    assert_eq!(out("list - --family cycles --multigraph", "a b\nb a\n"), "a--b\tb--a#2\n");
}

#[test]
fn bad_usage_exits_2_and_says_why() {
    let cases = [
        (format!("count {NETWORK}"), "needs --family"),
        (format!("count {NETWORK} --family paths --from north"), "did you mean \"North\""),
        (format!("count {NETWORK} --family cycles --from North"), "--from has no meaning"),
        (format!("count {BICYCLE} --family cycles"), "the source is a CNF"),
        (format!("count {BICYCLE} --assume moter=1"), "did you mean \"motor\""),
        (format!("count {BICYCLE} --assume motor=2"), "has no value"),
        (format!("count {BICYCLE} --weighted"), "no meaning"),
        (format!("compile {BICYCLE} -o never.dddmp"), "--no-names"),
        (format!("compile {BICYCLE} -o never.png"), ".pleach or"),
        (format!("probability {BICYCLE}"), "has no probability"),
        (format!("probability {BICYCLE} --each 1.5"), "0 to 1"),
        (format!("probability {NETWORK} --family connected --weights km"), "outside 0 to 1"),
        (format!("best {NETWORK} --family paths --weights miles"), "\"km\""),
        ("probability queens:4 --each 0.5".into(), "not Boolean"),
        ("list queens:4 --csv --json".into(), "both"),
    ];
    for (arguments, part) in cases {
        let Ran { code, out, err } = pleach(&arguments, "");
        assert!(code == 2 && out.is_empty() && err.contains(part), "{arguments}: {err}");
    }
    assert!(!workspace().join("never.dddmp").exists());
    assert!(
        pleach(&format!("probability {NETWORK} --family cycles --each 0.5"), "")
            .err
            .contains("cycles")
    );
}
