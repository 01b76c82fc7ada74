//! Arcs, families of vertices, costs, and graph files with markup.

use crate::common::Folder;

/// A square with one diagonal, from `a` to `c`.
const SQUARE: &str = "from,to,km\na,b,0.1\nb,c,0.2\nc,d,0.25\nd,a,0.15\na,c,0.35\n";

#[test]
fn paths_cycles_and_forests_follow_arcs() {
    let folder = Folder::with("g.csv", SQUARE);
    folder.answers("list g.csv --directed --family paths --from c --to b", "a->b\tc->d\td->a");
    folder.answers("count g.csv --directed --family cycles", "2");
    folder.answers("count g.csv --directed --family cycles --assume a->c=1", "1");
    folder.answers("count g.csv --directed --family forests --roots a", "2");
    folder.answers("count grid:4x4 --directed --family paths --from 1 --to 16", "20");
    folder.refuses("count g.csv --directed --family cycles --assume c->a=1", "c->a");
    folder.refuses("count g.csv --directed --family matchings", "--undirected");
    folder.refuses("count g.csv --directed --undirected --family cycles", "only one");
    folder.refuses("count queens:4 --directed", "the source is a puzzle");
    folder.write("g.txt", "a -> b\nb -> a\n");
    folder.answers("count g.txt --family cycles", "1");
    folder.write("g.txt", "a -> b\nb <-> c\n");
    folder.refuses("count g.txt --family paths", "g.txt:2: this edge goes both ways");
    folder.answers("list g.txt --family cycles --directed", "b->c\tc->b");
    folder.write("g.txt", "a <- b\n");
    folder.answers("list g.txt --family paths", "b->a");
}

#[test]
fn costs_add_up_as_decimals_under_every_verb() {
    let folder = Folder::with("g.csv", SQUARE);
    let paths = "g.csv --family paths --from a --to c --weights km";
    for (most, count) in [("-1", "0"), ("0.29", "0"), ("0.3", "1"), ("0.399", "2"), ("1e30", "3")] {
        folder.answers(&format!("count {paths} --max-cost {most}"), count);
        assert!(
            folder
                .run(&format!("compile {paths} --max-cost {most}"))
                .out
                .starts_with(&format!("count {count}\n"))
        );
    }
    folder.answers(&format!("list {paths} --max-cost 0.3"), "a--b\tb--c");
    folder.answers(&format!("best {paths} --max-cost 0.35 --maximize"), "0.35\ta--c");
    assert!(folder.run(&format!("marginals {paths} --max-cost 0.35")).out.contains("a--c=1\t1\n"));
    assert_eq!(
        folder.warns(&format!("probability {paths} --max-cost 0.35 --each 0.5"), "exactly"),
        "0.0625"
    );
    folder.answers(&format!("count {paths} --by-cost"), "0.3\t1\n0.35\t1\n0.4\t1");
    folder.answers(&format!("count {paths} --by-cost --assume a--c=0"), "0.3\t1\n0.4\t1");
    folder.answers("count g.csv --family paths --from a --to c --by-size", "1\t1\n2\t2");
    folder.refuses(&format!("count {paths}"), "--max-cost");
    folder.refuses(&format!("count {paths} --max-cost nan"), "--max-cost");

    folder.write("g.txt", format!("a b 0.1234567890123457\n{}", "b c 99\n".repeat(19)));
    assert_eq!(
        folder
            .run("count g.txt --family connected --multigraph --weights weight --max-cost 1881")
            .out,
        "524286\n"
    );

    folder.write("f.cnf", "p cnf 3 1\n1 2 0\n");
    folder.write("w.csv", "1,-2\n2,3\n3=0,1\n");
    folder.answers("count f.cnf --weights w.csv --by-cost", "-2\t1\n-1\t1\n1\t1\n2\t1\n3\t1\n4\t1");
    folder.answers("count f.cnf --weights w.csv --max-cost 1", "3");
    folder.answers("count f.cnf --by-size --over 1,3", "0\t1\n1\t2\n2\t1");
}

#[test]
fn a_saved_family_takes_the_filters_of_its_graph() {
    let folder =
        Folder::with("g.csv", "from,to,km\na,a--b,1\na--b,c,2\nc,a,3\nc,a,4\nc,b,5\nb,a--b,6\n");
    for source in
        ["g.csv --multigraph --family trees", "g.csv --multigraph --directed --family paths"]
    {
        assert_eq!(folder.run(&format!("compile {source} -o g.pleach")).code, 0);
        for filter in [
            "--through a",
            "--avoid a--b",
            "--through b,c --max-edges 2",
            "--avoid a --weights km --max-cost 7",
        ] {
            folder.answers(
                &format!("count g.pleach {filter}"),
                folder.run(&format!("count {source} {filter}")).out.trim(),
            );
        }
    }
    folder.refuses("count g.pleach --through x", "\"x\"");
    folder.refuses("count g.pleach --from a", "only the filters");
    folder.write("g.json", r#"{"nodes": [{"id": "u"}, {"id": "u->v#2"}, {"id": "w"}], "edges": [{"source": "u->v#2", "target": "w"}, {"source": "w", "target": "u"}]}"#);
    folder.run("compile g.json --family paths -o g.pleach");
    folder.answers("count g.pleach --avoid u", "1");
    folder.run("compile g.json --family paths --directed -o g.pleach");
    folder.refuses("count g.pleach --avoid u", "ambiguous");
}

#[test]
fn vertices_are_chosen_coloured_and_weighed() {
    let folder = Folder::with("g.csv", SQUARE);
    folder.write("people.csv", "town,people\na,1\nb,2\nc,3\nd,4\n");
    folder
        .answers("best g.csv --family independent-sets --maximize --weights people.csv", "6\tb\td");
    folder.answers("count g.csv --family cliques --by-size", "0\t1\n1\t4\n2\t5\n3\t2");
    folder.answers(
        "list g.csv --family colourings --colours 3 --assume a=1 --assume b=3",
        "a=1\tb=3\tc=2\td=3",
    );
    let halves = "g.csv --family partitions --parts 2 --part-size 5 --vertex-weights people.csv";
    folder.answers(&format!("list {halves}"), "b--c\td--a");
    folder.answers(&format!("count {halves} --assume a--c=0"), "1");
    folder.write("people.csv", "a,1\nb,2.5\nc,3\nd,4\n");
    folder.refuses(&format!("count {halves}"), "\"b\" needs a whole number");
    folder.refuses("count g.csv --family colourings", "--colours");
    folder.refuses("count g.csv --family partitions", "--parts");
    folder.refuses("count g.csv --family cliques --through a", "no meaning");
}

const GRAPHML: &str = r#"<?xml version="1.0"?>
<graphml xmlns:y="y">
<key id="w" for="edge" attr.name="km"><default>7</default></key>
<key id="p" for="node" attr.name="people"/>
<graph edgedefault="undirected">
<node id="n0"><data key="p">4</data><data key="g"><y:ShapeNode><y:NodeLabel>R&amp;D<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>
<node id="n1"><data key="p">5</data><data key="label"><![CDATA[<Mill>]]></data></node>
<node id="n2"><data key="p">6</data><data key="label">Quay</data></node>
<edge source="n0" target="n1"><data key="w">1.5</data></edge>
<edge source="n1" target="n2"/>
</graph>
</graphml>
"#;

#[test]
fn graphml_gives_labels_defaults_and_places() {
    let folder = Folder::with("g", GRAPHML);
    folder.answers(
        "best g --family spanning-trees --weights km --names label",
        "8.5\tR&D--<Mill>\t<Mill>--Quay",
    );
    folder.answers("best g --family vertex-covers --weights people", "5\tn1");
    let refuses = |old: &str, new: &str, part: &str| {
        Folder::with("g", GRAPHML.replace(old, new)).refuses("count g --family paths", part)
    };
    refuses("target=\"n2\"", "target=\"n9\"", "g:10: this edge's target");
    refuses("target=\"n2\"", "target=\"n2\" directed=\"true\"", "g:9: this edge goes both ways");
    refuses("</graph>\n</graphml>", "", "cut off");
    refuses("</graph>", "<hyperedge/></graph>", "g:11: hyperedges");
    refuses("</graph>", "</graph><graph/>", "a second");
    refuses("&amp;", "&what;", "g:6:");

    let grouped = GRAPHML.replace(
        "<edge source=\"n1\"",
        "<node id=\"group\"><graph><node id=\"n3\"/></graph></node><edge source=\"n1\"",
    );
    Folder::with("g", grouped).answers("count g --family independent-sets", "10");
}

#[test]
fn the_arrowheads_of_yed_are_heeded() {
    let graphml = |[source, target]: [&str; 2]| {
        let arrows = format!(
            r#"<y:PolyLineEdge><y:Arrows source="{source}" target="{target}"/></y:PolyLineEdge>"#
        );
        let edge = format!(r#"<edge source="0" target="1"><data key="d">{arrows}</data></edge>"#);
        format!(
            r#"<graphml><graph edgedefault="directed"><node id="0"/><node id="1"/>{edge}</graph></graphml>"#
        )
    };
    let gml = |heads: [&str; 2]| {
        let arrows =
            ["sourceArrow", "targetArrow"].into_iter().zip(heads).filter(|arrow| arrow.1 != "none");
        let arrows: String = arrows.map(|(key, head)| format!("{key} \"{head}\" ")).collect();
        let edge =
            format!("edge [ source 0 target 1 graphics [ Line [ point [ x 1 ] ] {arrows}] ]");
        format!("Creator \"yFiles\"\ngraph [ directed 1 node [ id 0 ] node [ id 1 ] {edge} ]")
    };
    for write in [graphml, gml] {
        let drawn = |heads| Folder::with("g", write(heads));
        drawn(["none", "standard"]).answers("list g --family paths", "0->1");
        drawn(["delta", "none"]).answers("list g --family paths", "1->0");
        for (heads, cause, arcs) in
            [(["none"; 2], "no arrow", "1"), (["standard"; 2], "two arrowheads", "2")]
        {
            drawn(heads).refuses("count g --family paths", cause);
            drawn(heads).answers("list g --family paths --undirected", "0--1");
            drawn(heads).answers("count g --family paths --directed", arcs);
        }
    }
}

#[test]
fn node_link_json_has_any_ids() {
    let tuples = r#"{"directed": true, "nodes": [{"id": [0, 0]}, {"ID": 3, "id": 7, "x": NaN}], "links": [{"source": [0, 0], "target": 7}]}"#;
    let folder = Folder::with("g.json", tuples);
    folder.answers("list g.json --family paths", "(0, 0)->7");
    folder.write("g.json", r#"{"nodes": [{"name": "a"}, {"name": "b"}], "edges": [{"source": 0, "target": 1, "km": 2}]}"#);
    folder.answers("best g.json --family paths --weights km --names label", "2\ta--b");
    folder.write("g.json", "{\"nodes\": [{\"id\": 1},\n{\"id\": \"1\"}], \"edges\": []}");
    folder.refuses("count g.json --family paths", "g.json:2: a second node");
    folder.write("g.json", &tuples[..70]);
    folder.refuses("count g.json --family paths", "g.json:1: this is no whole JSON");
}

#[test]
fn graphs_are_equivalent_whichever_way_their_edges_are_written() {
    let folder = Folder::with("a.txt", "a b\nb c\nc a\n");
    folder.write("b.txt", "b a\na c\nb c\n");
    folder.answers("equivalent a.txt b.txt --family spanning-trees", "equivalent");
}
