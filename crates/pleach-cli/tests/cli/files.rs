//! Files as people have them: each is read rightly, or gets a message that names the way out.

use crate::common::{Folder, Ran};

const TREES: &str = "--family spanning-trees";

/// A triangle on the first three of four vertices, and an edge from the third to the fourth.
fn gml(key: &str, names: [&str; 4]) -> String {
    let mut text = String::from("graph [\n");
    for (id, name) in names.iter().enumerate() {
        text += &format!("node [ id {id} {key} \"{name}\" ]\n");
    }
    for (a, b) in [(0, 1), (1, 2), (0, 2), (2, 3)] {
        text += &format!("edge [ source {a} target {b} ]\n");
    }
    text + "]\n"
}

#[test]
fn an_id_that_is_another_label_needs_names() {
    let folder = Folder::with("g.gml", gml("label", ["1", "2", "3", "4"]));
    folder.refuses("count g.gml --family paths --from 2 --to 3", "--names");
    folder.refuses("count g.gml --family forests --roots 2,3", "--names");
    folder.answers("count g.gml --family paths --from 2 --to 3 --names id", "1");
    folder.answers("count g.gml --family paths --from 2 --to 3 --names label", "2");
    folder.answers("list g.gml --family paths --from 3 --to 4 --names label", "3--4");
    folder.refuses(&format!("count g.gml {TREES} --assume 2--3=0"), "--names");
    folder.answers(&format!("count g.gml {TREES} --assume 2--3=0 --names id"), "0");
    folder.answers(&format!("count g.gml {TREES} --assume 2--3=0 --names label"), "1");
    folder.answers(&format!("count g.gml {TREES}"), "3");
    for verb in ["list", "sample", "best", "solve", "marginals", "compile -o g.pleach"] {
        folder.refuses(&format!("{verb} g.gml {TREES}"), "--names label");
    }

    folder.write("g.gml", gml("label", ["a", "b", "a", "c"]));
    folder.refuses(&format!("count g.gml {TREES} --names label"), "g.gml:4: --names label");
}

#[test]
fn the_names_of_igraph_select_vertices() {
    let folder = Folder::with("g.gml", gml("name", ["w", "x", "y", "z"]));
    folder.answers("count g.gml --family paths --from w --to z", "2");
    folder.answers(&format!("count g.gml {TREES} --assume z--y=0"), "0");
    folder.answers("list g.gml --family paths --from y --to z --names label", "y--z");
}

#[test]
fn an_edge_list_in_doubt_names_the_option_that_settles_it() {
    // Each is a triangle.
    let cases = [
        ("road,stop1,stop2\n1,4,5\n2,5,6\n3,4,6\n", "--ends A,B", "--ends stop1,STOP2"),
        ("km,here,there\n7,a,b\n8,b,c\n9,a,c\n", "--ends A,B", "--ends 2,3"),
        ("start,end,from,to\n7,8,a,b\n8,9,b,c\n6,9,a,c\n", "--ends A,B", "--ends from,to"),
        ("1,1,3\n2,3,2\n3,1,2\n", "--ends 2,3", "--ends 2,3"),
        ("from to\n1 1 3\n2 3 2\n3 1 2\n", "--ends 2,3", "--ends 2,3"),
        ("7 2 5 8\n2 3 5 8\n3 7 5 8\n", "--ends 1,2", "--ends 1,2"),
        ("here,there\na,b\nb,c\na,c\n", "--titles yes", "--titles yes"),
        ("0,1\n1,2\n2,3\n1,3\n", "--titles yes", "--titles yes"),
        ("3 3\n1 2\n2 3\n1 3\n", "--titles yes", "--titles yes"),
        ("3 3 3\n1 2 9\n2 3 9\n1 3 9\n", "--titles yes", "--titles yes"),
        ("start end\nstart a\na end\n", "--titles no", "--titles no"),
        ("e1,1,2\ne2,2,3\ne3,1,3\n", "--ends 2,3", "--ends 2,3"),
        ("#my graph\na b\nb c\na c\n", "--hash-comments", "--hash-comments"),
        ("NA,EU\nEU,AS\nAS,NA\n", "g.edges:1: \"NA\" may mark a missing value", "--exact-names"),
        ("2,2.0\n2.0,3\n3,2\n", "another spelling", "--exact-names"),
        ("ny,NY\nNY,LA\nLA,ny\n", "another spelling", "--exact-names"),
        ("#red #blue\n# a note\n#red ann\nann #blue\n", "--hash-names", "--hash-names"),
        ("a b\nb c\na c\nc a\nb b\n", "--simple", "--simple"),
    ];
    for (text, advice, option) in cases {
        let folder = Folder::with("g.edges", text);
        folder.refuses(&format!("count g.edges {TREES}"), advice);
        folder.answers(&format!("count g.edges {TREES} {option}"), "3");
        folder.answers(&format!("count g.edges --family cycles {option}"), "1");
    }
    let folder = Folder::with("g.csv", "from,to\n1,2\n2,NA\n");
    folder.refuses(&format!("count g.csv {TREES}"), "g.csv:3: \"NA\" may mark a missing value");
    folder.refuses(&format!("count g.csv {TREES} --ends from,too"), "did you mean \"to\"");
    folder.refuses(&format!("count g.csv {TREES} --ends 1,1"), "two different columns");
    folder.refuses(&format!("count g.csv {TREES} --names id"), "--names has no meaning");
    folder.refuses("count queens:4 --simple", "--simple has no meaning");
}

#[test]
fn an_edge_list_that_settles_its_doubts_needs_no_option() {
    // Each is a triangle.
    for text in [
        "person_from,person_to\nAnn,Bo\nBo,Cy\nAnn,Cy\n",
        "trip,Start Station,End Station\n7,a,b\n8,b,c\n9,a,c\n",
        "from,to,road\na,b,High St\nb,c,Low St\na,c,High St\n",
        "node1 node2\nnode2 node3\nnode3 node1\n",
        "from,to\n1,2.0\n2,3.0\n3,1.0\n",
        "1 2 7 8\n1 3 7 8\n2 3 7 8\n",
        "a b\n#a d\nb c\na c\n",
        "from,to,note\na,b,x->y\nb,c,\na,c,\n",
        "p edge 3 3\ne 1 2\ne 2 1\ne 2 3\ne 3 2\ne 1 3\ne 3 1\n",
    ] {
        Folder::with("g.txt", text).answers(&format!("count g.txt {TREES}"), "3");
    }
    Folder::with("g.txt", "1 2\n3 4\n5 6\n").answers("count g.txt --family matchings", "8");
    // The counts have a fourth vertex, which no edge joins.
    let folder = Folder::with("g.txt", "4 3\n1 2\n2 3\n1 3\n");
    folder.answers(&format!("count g.txt {TREES} --titles yes"), "0");
    folder.answers("count g.txt --family independent-sets --titles yes", "8");
}

#[test]
fn a_repeated_edge_is_parallel_or_merged_only_if_something_says_so() {
    let folder = Folder::with("g.txt", "a b\nb a\nb c\nc b\na c\nc a\n");
    folder.refuses(&format!("count g.txt {TREES}"), "g.txt:2: \"b--a\" is on line 1 already");
    for (option, trees) in [
        ("--simple", "3"),
        ("--undirected", "3"),
        ("--multigraph", "12"),
        ("--undirected --multigraph", "12"),
    ] {
        folder.answers(&format!("count g.txt {TREES} {option}"), trees);
    }
    folder.answers("count g.txt --family independent-sets", "4");
    folder.refuses(&format!("count g.txt {TREES} --simple --multigraph"), "only one");

    // Between two vertices, each edge is a spanning tree.
    let json = |flags: &str, edges: &[&str]| {
        let edge = |text: &&str| {
            let [a, b, key] = [0, 1, 2].map(|place| &text[place..=place]);
            format!(r#"{{"source": "{a}", "target": "{b}", "key": {key}, "km": {key}}}"#)
        };
        let edges = Vec::from_iter(edges.iter().map(edge)).join(",");
        Folder::with(
            "g.json",
            format!(r#"{{{flags}, "nodes": [{{"id": "a"}}, {{"id": "b"}}], "edges": [{edges}]}}"#),
        )
    };
    let (count, arcs) =
        (format!("count g.json {TREES} --undirected"), r#""directed": true, "multigraph": true"#);
    json(arcs, &["ab0", "ba0"]).answers(&count, "1");
    json(arcs, &["ab0", "ab1", "ba0"]).answers(&count, "2");
    json(arcs, &["ab0", "ba1"]).answers(&count, "2");
    json(r#""directed": false, "multigraph": true"#, &["ab0", "ba0"]).answers(&count, "2");
    let merged = json(r#""multigraph": false"#, &["ab0", "ba1"]);
    merged.answers(&format!("count g.json {TREES}"), "1");
    merged.refuses(&format!("best g.json {TREES} --weights km"), "--multigraph");
}

#[test]
fn a_mark_that_may_group_thousands_is_read_with_its_column() {
    let sum = "best g.csv --family spanning-trees --weights km";
    let sheet = |a: &str, b: &str| Folder::with("g.csv", format!("from;to;km\nx;y;{a}\ny;z;{b}\n"));
    for (a, b, wanted) in [
        ("2,500", "0,5", "3"),
        ("2.500", "0.5", "3"),
        ("2,500", "1,000.5", "3500.5"),
        ("2.500", "1.000.000", "1002500"),
        ("2 500", "−0,5", "2499.5"),
    ] {
        sheet(a, b).answers(sum, &format!("{wanted}\tx--y\ty--z"));
    }
    sheet("2.500", "0,5").refuses(sum, "--decimal point");
    sheet("2.500", "7").refuses(sum, "--decimal point");
    let folder = sheet("2,500", "7");
    folder.refuses(sum, "line 2 of the graph: \"2,500\" has a comma");
    // The doubt is no part of a count, and a saved file keeps it.
    folder.answers(&format!("count g.csv {TREES}"), "1");
    folder.run(&format!("compile g.csv {TREES} -o g.pleach"));
    folder.refuses("best g.pleach --weights km", "--decimal point");
    folder.answers(&format!("{sum} --decimal point"), "2507\tx--y\ty--z");
    folder.answers(&format!("{sum} --decimal comma"), "9.5\tx--y\ty--z");

    let folder = Folder::with("g.edges", "\"#x\" y\ny z\n");
    folder.write("w.tsv", "#x--y\t2,500\n#y--z\t9\ny--z\t7\n");
    let sum = "best g.edges --family spanning-trees --weights w.tsv";
    folder.refuses(sum, "w.tsv:1: \"2,500\" has a comma");
    folder.answers(&format!("{sum} --decimal point"), "2507\t#x--y\ty--z");
}

#[test]
fn arcs_repeats_and_the_pace_form_give_the_plain_graph() {
    let directed = [
        gml("label", ["w", "x", "y", "z"]).replacen('\n', " directed 1\n", 1),
        "a -> b\nb -> c\nc → a\n".into(),
        "a->b\nb->c\nc->a\n".into(),
        "Source,Target,Type\na,b,Directed\nb,c,Directed\nc,a,Directed\n".into(),
        "p sp 3 3\na 1 2 5\na 2 3 5\na 3 1 5\n".into(),
    ];
    for text in directed {
        let folder = Folder::with("g.txt", text);
        folder.refuses(&format!("count g.txt {TREES}"), "--undirected");
        folder.answers(&format!("count g.txt {TREES} --undirected"), "3");
    }
    let folder = Folder::with("g.gr", "c a square\np tw 4 4\n1 2\n2 3\nc more\n3 4\n4 1\n");
    folder.answers(&format!("count g.gr {TREES}"), "4");
    folder.write("g.col", "p edge 3 4\ne 1 1 9\ne 1 2 5\ne 2 1 6\ne 2 3 7\n");
    folder.refuses(&format!("count g.col {TREES}"), "--simple");
    folder.refuses(&format!("best g.col {TREES} --simple --weights weight"), "another \"weight\"");
    folder.answers(&format!("best g.col {TREES} --multigraph --weights weight"), "12\t1--2\t2--3");
    folder.write("g.col", "p edge 3 4\ne 1 2\ne 2 3\n");
    folder.refuses(&format!("count g.col {TREES}"), "--ignore-header");
}

#[test]
fn a_header_of_many_vertices_is_held_to_the_memory_limit() {
    let folder = Folder::with("g.col", "p edge 12000000 0\n");
    let Ran { code, err, .. } = folder.run("count g.col --family forests --memory-limit 100M");
    assert!(code == 3 && err.contains("g.col:1: the memory limit"), "{err}");
}

#[test]
fn a_multiplier_is_in_every_count() {
    for (multiplier, count) in [("8 0", "24"), ("2**3", "24"), ("2**70", "3541774862152233910272")]
    {
        let folder =
            Folder::with("f.cnf", format!("p cnf 2 1\n1 2 0\nc MUST MULTIPLY BY {multiplier}\n"));
        for kind in ["bdd", "dnnf"] {
            let compiled = folder.run(&format!("compile f.cnf --kind {kind} -o f.pleach"));
            assert!(compiled.out.starts_with(&format!("count {count}\n")), "{}", compiled.out);
            folder.answers("count f.pleach", count);
        }
        folder.answers("count f.cnf", count);
    }
    let folder = Folder::with("f.cnf", "p cnf 2 1\n1 2 0\nc MUST MULTIPLY BY 8 0\n");
    folder.write("plain.cnf", "p cnf 2 1\n1 2 0\n");
    folder.run("compile f.cnf -o f.pleach");
    for source in ["f.cnf", "f.pleach"] {
        folder.answers(&format!("count {source} --assume 1=0"), "8");
        folder.answers(&format!("count {source} --over 1"), "2");
        folder.answers(&format!("count {source} --by-size"), "1\t16\n2\t8");
        folder.answers(&format!("marginals {source}"), "1=0\t8\n1=1\t16\n2=0\t8\n2=1\t16");
        assert!(folder.run(&format!("compare {source} --json")).out.contains(r#""count":"24""#));
        folder.refuses(&format!("compile {source} -o f.dddmp"), "multiplier");
        folder.answers(&format!("equivalent {source} f.cnf"), "equivalent");
        let different = "different\nthe multiplier is 8 in the first and 1 in the second";
        folder.answers(&format!("equivalent {source} plain.cnf"), different);
    }
    folder.write("f.cnf", "p cnf 1 1\n1 0\nc p weight 1 0.5 0\nc MUST MULTIPLY BY 3/4 0\n");
    folder.answers("count f.cnf --weighted", "0.375");
    folder.refuses("count f.cnf", "--unweighted");
    folder.answers("count f.cnf --unweighted", "1");
    folder.write("f.cnf", "p cnf 1 0\nc MUST MULTIPLY BY 2**0\n");
    folder.answers("list f.cnf --assume 1=1", "1");
    folder.write("f.cnf", "p cnf 1 0\nc MUST MULTIPLY BY two\n");
    folder.refuses("count f.cnf", "f.cnf:2: expected `c MUST MULTIPLY BY`");
}

#[test]
fn a_plain_count_is_not_projected_on_an_independent_support() {
    let folder = Folder::with("f.cnf", "c t mc\np cnf 3 1\nc ind 1 0\n1 2 0\n");
    folder.answers("count f.cnf", "6");
    folder.answers("count f.cnf --project no", "6");
    folder.answers("count f.cnf --project yes", "2");
    folder.write("f.cnf", "c t mc\np cnf 3 1\nc p show 1 0\n1 2 0\n");
    folder.refuses("count f.cnf", "--project no");
    folder.write("f.cnf", "p cnf 3 1\nC IND 1 0\n1 2 0\n");
    folder.answers("count f.cnf", "2");
}

#[test]
fn weights_beyond_a_double_are_counted_and_saved() {
    let fraction = format!("3/4{}", "0".repeat(500));
    for (first, second, count) in [
        ("3e-500", "0.5", "1.5e-500"),
        ("2.5E+700", "-2e300", "-5e1000"),
        ("4e-900", "5e900", "20"),
        ("1.23456789e-320", "1", "1.23456789e-320"),
        (&fraction, "2", "1.5e-500"),
    ] {
        let weights = format!("c p weight 1 {first} 0\nc p weight 2 {second} 0\n");
        let folder = Folder::with("f.cnf", format!("p cnf 2 2\n{weights}1 0\n2 0\n"));
        assert_eq!(folder.run("compile f.cnf --kind zdd -o f.pleach").code, 0);
        folder.answers("count f.cnf --weighted", count);
        folder.answers("count f.pleach --weighted", count);
    }
    let folder = Folder::with("f.cnf", "p cnf 2 0\nc p weight 2 1e-500 0\nc p show 2 0\n");
    folder.answers("count f.cnf --weighted", "1");
    folder.answers("count f.cnf --weighted --assume 2=1", "1e-500");
    folder.write("w.csv", "2,1e-500\n");
    folder.refuses("probability f.cnf --weights w.csv", "that a double holds");
    folder.refuses("probability f.cnf --each 1e-500", "so small");
    folder.write("f.cnf", "p cnf 1 0\nc p weight 1 1e-99999999999 0\n");
    folder.refuses("count f.cnf --weighted", "exponent");
}

#[test]
fn a_header_that_is_too_high_needs_an_option() {
    let folder = Folder::with("f.cnf", "p cnf 2 9\n1 2 0\n");
    folder.refuses("count f.cnf", "--ignore-header");
    folder.answers("count f.cnf --ignore-header", "3");
}

#[test]
fn the_first_version_of_dddmp_names_only_its_support() {
    let text = ".ver DDDMP-1.0\n.mode A\n.varinfo 0\n.nnodes 3\n.nvars 3\n.nsuppvars 2\n\
        .varnames left right\n.ids 0 2\n.permids 0 2\n.nroots 1\n.rootids 3\n.nodes\n\
        1 T 1 0 0\n2 2 1 1 -1\n3 0 0 2 -1\n.end\n";
    Folder::with("f.dddmp", text).answers("list f.dddmp", "left\tright\nleft\t2\tright");
}

#[test]
fn other_formats_are_refused_by_name() {
    let by_content: &[(&[u8], &str)] = &[
        (b"<feature_model name=\"b\">\n</feature_model>\n", "SXFM"),
        (b"<gexf>\n</gexf>\n", "GEXF"),
        (b"<instance format=\"XCSP3\">\n</instance>\n", "XCSP"),
        (b"<a>\n<b/>\n</a>\n", "XML"),
        (b"{\n \"nodes\": []\n}\n", "JSON"),
        (b"[[1, 2], [2, 3]]\n", "JSON"),
        (b"edges:\n  - a\n  - b\n", "YAML"),
        (b"1: 2 3\n2: 3\n", "adjacency list"),
        (b"# 1\n2 5\n3 5\n# 2\n3 5\n", "adjacency list"),
        (b"graph roads {\n a -- b\n}\n", "DOT"),
        (b"+1 x1 +2 x2 >= 1;\n", "OPB"),
        (b"p wcnf 2 1 9\n9 1 2 0\n", "WCNF"),
        (b"c new form\nh 1 2 0\n4 -1 0\n", "WCNF"),
        (b"p cnf 2 1\na 1 0\n1 2 0\n", "QDIMACS"),
        (b"; note\n(set-logic QF_BV)\n", "SMT-LIB"),
        (b"nnf 1 0 1\nL 1\n", "c2d"),
        (b"%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", "Matrix Market"),
        (b"*Vertices 2\n*Edges\n1 2\n", "Pajek"),
        (b"PK\x03\x04\x14\x00", "spreadsheet"),
        (b"BZh91AY&SY", "bzip2"),
        (b"\x28\xb5\x2f\xfd\x04", "zstd"),
        (b"%PDF-1.7\n", "PDF"),
    ];
    for (content, format) in by_content {
        let folder = Folder::with("f", content);
        folder.refuses("count f", format);
        folder.refuses("count f --family forests", format);
    }
    for (name, format) in [("f.sxfm", "SXFM"), ("f.yml", "YAML"), ("f.mtx.gz", "Matrix Market")] {
        Folder::with(name, "1 2\n").refuses(&format!("count {name} --family forests"), format);
    }
    let folder = Folder::with("f.cnf", "<!DOCTYPE html>\n<html></html>\n");
    folder.refuses("count f.cnf", "HTML");
    folder.write("w.csv", "{\"q[1]=2\": 5}\n");
    folder.refuses("best queens:4 --weights w.csv", "JSON");
    folder.write("s.txt", b"PK\x03\x04\x14\x00");
    assert!(folder.run("sudoku count s.txt").err.contains("spreadsheet"));

    // What only resembles them is read.
    folder.write("f.xml", "p cnf 2 0\n");
    folder.answers("count f.xml", "4");
    folder.write("g.xls", "a\tb\n");
    folder.answers("count g.xls --family forests", "2");
    folder.write("g.csv", "a,b,{'km': 1}\nb,c,{'km': 2}\n");
    folder.answers("count g.csv --family forests", "4");
    folder.write("g.yml", "a b\n");
    folder.answers("count g.yml --family forests --format edges", "2");
}

#[test]
fn columns_that_may_be_times_or_an_index_need_an_option() {
    for (text, ends) in [
        ("caller,callee,start,end\na,b,1,5\nb,c,2,6\nc,a,3,7\n", "caller,callee"),
        ("2,3,1\n0,1,2\n1,2,3\n", "2,3"),
        ("4,1,2\n7,2,3\n9,3,1\n", "2,3"),
    ] {
        let folder = Folder::with("g.csv", text);
        folder.refuses(&format!("count g.csv {TREES}"), "--ends");
        folder.answers(&format!("count g.csv {TREES} --ends {ends}"), "3");
    }
    let folder = Folder::with("g.csv", "from,to,km\na,b,1\nb,c,20\na,c,NA\n");
    folder.answers(&format!("best g.csv {TREES} --weights km --missing-cost 9"), "10\ta--b\ta--c");
}

#[test]
fn a_cnf_that_contradicts_itself_or_would_lose_its_weights_is_refused() {
    Folder::with("f.cnf", "c t mc\nc t wmc\np cnf 1 0\n").refuses("count f.cnf", "contradicts");
    Folder::with("f.cnf", "c ind 1 0\nc p show 2 0\np cnf 2 0\n").refuses("count f.cnf", "`c ind`");
    let folder = Folder::with("f.cnf", "c t wmc\np cnf 1 0\nc p weight 1 0.5 0\n");
    for file in ["f.nnf", "f.dddmp"] {
        folder.refuses(&format!("compile f.cnf -o {file}"), "--unweighted");
        folder.run(&format!("compile f.cnf -o {file} --unweighted"));
        folder.answers(&format!("count {file}"), "2");
    }
}

#[test]
fn a_gate_that_nothing_reads_may_lack_its_operands() {
    let circuit =
        ".model t\n.inputs a b\n.outputs y\n.names a b y\n1- 1\n.names ghost unused\n1 1\n.end\n";
    Folder::with("dead.blif", circuit).answers("count dead.blif", "2");
}

#[test]
fn overlapping_arcs_are_refused_in_any_layout() {
    let nodes = "o 1 0\na 2 0\no 3 0\nt 4 0\n3 4 1 0\n3 4 2 0\n2 3 0\n2 4 0\n1 2 0\n";
    Folder::with("f.nnf", nodes).refuses("count f.nnf", "share a solution");
}
