//! Text that is not UTF-8: harmless where it names nothing, and else an error that `--charset` settles.

use crate::common::{Folder, workspace};

#[test]
fn no_reader_minds_what_is_in_a_comment() {
    let board = std::fs::read_to_string(workspace().join("examples/data/board.txt")).unwrap();
    let cases = [
        ("f.cnf", "c", "p cnf 1 0\n", "list f.cnf"),
        ("g.csv", "#", "a,b\n", "list g.csv --family forests"),
        ("g.gml", "#", "graph [ ]\n", "count g.gml --family forests"),
        ("g.col", "c", "p edge 1 0\n", "count g.col --family forests"),
        ("w.csv", "#", "q[1]=2,5\n", "best queens:4 --weights w.csv"),
        ("m.fzn", "%", "solve satisfy;\n", "count m.fzn"),
        ("c.bench", "#", "INPUT(a)\nOUTPUT(a)\n", "list c.bench"),
        ("s.txt", "#", "12343412........\n", "sudoku count s.txt"),
        ("b.txt", "#", &board, "sliding show b.txt"),
    ];
    for (name, mark, text, arguments) in cases {
        let clean = Folder::with(name, text).run(arguments).out;
        let content = [mark.as_bytes(), b" caf\xe9 \x82\xa0\n", text.as_bytes()].concat();
        Folder::with(name, content).answers(arguments, clean.trim());
    }
}

#[test]
fn a_name_that_cannot_be_decoded_stops_all_but_a_count_of_clauses() {
    let folder = Folder::with("f.cnf", b"c 1 caf\xe9\nc 2 caf\xe8\np cnf 2 2\n1 0\n-2 0\n");
    folder.answers("count f.cnf", "1");
    folder.answers("count f.cnf --assume #2=1", "0");
    folder.answers("probability f.cnf --each 0.5", "0.25");
    assert!(folder.run("compile f.cnf --no-names -o f.pleach").out.starts_with("count 1\n"));
    for verb in [
        "list",
        "solve",
        "sample",
        "best",
        "marginals",
        "compile -o f.pleach",
        "compile -o f.svg",
        "explain --assume #1=0",
        "equivalent f.cnf",
    ] {
        folder.refuses(&format!("{verb} f.cnf"), "f.cnf:1: the name");
    }
    folder.refuses("count f.cnf --assume café=1", "--charset");
    folder.answers("list f.cnf --charset windows-1252", "café");
    folder.answers("list f.cnf --charset koi8-r", "cafИ");
    assert!(folder.run("split f.cnf -n 1 --charset latin1").out.contains("--charset=windows-1252"));
    assert_eq!(folder.run("count f.cnf --charset klingon").code, 2);
}

#[test]
fn names_that_differ_only_in_such_bytes_are_never_merged() {
    let cases: [(&str, &[u8], &str, &str); 6] = [
        ("g.csv", b"a,\xe9\na,\xe8\n", "count g.csv --family forests", "4"),
        (
            "g.gml",
            b"graph [ node [ id \"\xe9\" ] node [ id \"\xe8\" ] ]",
            "count g.gml --family cliques",
            "3",
        ),
        (
            "c.bench",
            b"INPUT(\xe9)\nINPUT(\xe8)\nOUTPUT(y)\ny = AND(\xe9, \xe8)\n",
            "count c.bench",
            "1",
        ),
        (
            "c.blif",
            b".model m\n.inputs \xe9 \xe8\n.outputs y\n.names \xe9 \xe8 y\n11 1\n.end\n",
            "count c.blif",
            "1",
        ),
        ("c.aag", b"aag 1 1 0 1 0\n2\n2\ni0 \xe9\n", "list c.aag", "é"),
        ("m.fzn", b"var 1..2: '\xe9' :: output_var;\nsolve satisfy;\n", "count m.fzn", "2"),
    ];
    for (name, content, arguments, answer) in cases {
        let folder = Folder::with(name, content);
        folder.refuses(arguments, "--charset");
        folder.answers(&format!("{arguments} --charset windows-1252"), answer);
    }
}

#[test]
fn a_mark_wins_over_the_option_and_that_over_a_declaration() {
    let list = "list g --family spanning-trees";
    let graphml = |label: &str| {
        let head = format!(r#"<?xml version="1.0" encoding="{label}"?><graphml><graph>"#);
        let body =
            b"<node id='a'/><node id='\xe9'/><edge source='a' target='\xe9'/></graph></graphml>";
        Folder::with("g", [head.as_bytes(), body].concat())
    };
    graphml("ISO-8859-1").answers(list, "a--é");
    graphml("windows-1251").answers(list, "a--й");
    graphml("UTF-8").refuses(list, "--charset");
    graphml("UTF-8").answers(&format!("{list} --charset latin1"), "a--é");
    Folder::with("g", "\u{feff}a é\n").answers(&format!("{list} --charset latin1"), "a--é");
    let wide = Vec::from_iter("a é\n".encode_utf16().flat_map(u16::to_le_bytes));
    Folder::with("g", wide).answers(&format!("{list} --charset utf-16le"), "a--é");
    // The second byte of this character is a backslash in ASCII.
    Folder::with("g", b"a \x95\x5c\n").answers(&format!("{list} --charset shift_jis"), "a--表");
}

#[test]
fn a_saved_file_takes_weights_in_another_encoding() {
    let folder = Folder::with("f.cnf", "c 1 café\np cnf 1 1\n1 0\n");
    folder.write("w.csv", b"caf\xe9,5\n");
    folder.run("compile f.cnf -o f.pleach");
    folder.refuses("best f.pleach --weights w.csv", "--charset");
    folder.answers("best f.pleach --weights w.csv --charset windows-1252", "5\tcafé");
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_model_and_its_data_are_decoded_before_minizinc_reads_them() {
    let folder = Folder::with("m.mzn", b"% caf\xe9\nenum Drink;\nvar Drink: x;\n");
    folder.write("d.dzn", b"Drink = {tea, milk};\n% th\xe9\n");
    folder.answers("count m.mzn d.dzn", "2");
    for data in [&b"Drink = {'th\xe9'};\n"[..], b"Drink = {'th\xe9', 'th\xe8'};\n"] {
        folder.write("d.dzn", data);
        folder.refuses("list m.mzn d.dzn", "--charset");
        folder.answers("list m.mzn d.dzn -n 1 --charset windows-1252", "x=thé");
    }
}
