//! Graph files as they are really written, and as they go wrong.

use pleach::formats::{Format, Input, Network, ReadOptions};

fn read(text: &str) -> Result<Network, String> {
    read_with(text, |_| ())
}

fn read_with(text: &str, choose: fn(&mut ReadOptions)) -> Result<Network, String> {
    let mut options = ReadOptions::default();
    choose(&mut options);
    let mut input = Input::new("f", text.as_bytes()).options(options);
    let start = pleach_formats::Start::of(&mut input).unwrap();
    let marked = [Format::GraphMl, Format::NodeLink, Format::Col, Format::Gml]
        .into_iter()
        .find(|&format| start.shows(format));
    Network::read(input, marked.unwrap_or(Format::Edges)).map_err(|error| error.to_string())
}

fn edges(network: &Network) -> Vec<String> {
    let names = network.names();
    network.graph.edges().iter().map(|&(a, b)| format!("{}|{}", names[a], names[b])).collect()
}

#[test]
fn every_form_of_a_weighted_list_is_the_same_graph() {
    let forms = [
        "a b 1.5\nb 渋谷 2\n渋谷 a 3\n",
        "\u{feff}# a note\r\na\tb\t1.5\r\n\r\nb   渋谷 2 # late\r\n渋谷\ta\t3",
        "a b 1,5\nb 渋谷 2\n渋谷 a 3\n",
        "Source,Target,Weight\na,b,1.5\nb,渋谷,2\n渋谷,a,3\n,,\n",
        "sep=;\nvon;nach;weight\na;b;1,5\nb;渋谷;2\n渋谷;a;3\n",
        "My network,,\n\"from\",\"to\",\"weight\"\n\"a\",\"b\",\"1,5\"\nb, \"渋谷\", 2\n渋谷 , a , 3,\n",
        "id,target,source,type,weight\n0,b,a,Undirected,1.5\n1,渋谷,b,Undirected,2\n2,a,渋谷,Undirected,3\n",
        ",a,b,1.5\n,b,渋谷,2\n,渋谷,a,3\n",
        "a b {'weight': 1.5, 'n': 1}\nb 渋谷 {'weight': 2, 'n': 1}\n渋谷 a {'weight': 3, 'n': 1}\n",
        "a,b,{'weight': 1.5, 'n': 1}\nb,渋谷,{'weight': 2, 'n': 1}\n渋谷,a,{'weight': 3, 'n': 1}\n",
        ",city1,city2,weight\n0,a,b,1.5\n1,b,渋谷,2\n2,渋谷,a,3\n",
        "#,node1,node2,start,end,weight\n1,a,b,7,8,1.5\n2,b,渋谷,7,8,2\n3,渋谷,a,7,8,3\n",
        "a,b,{'weight': np.float64(1.5)}\nb,渋谷,{'n': 'x, weight: 9', 'weight': 2}\n渋谷,a,{'weight': '3'}\n",
        "a b 1.5 1e-05\nb 渋谷 2 1e-05\n渋谷 a 3 1e-05\n",
        "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 1.5\n\"2\" \"b\" \"渋谷\" 2\n\"3\" \"渋谷\" \"a\" 3\n",
        "from,to,weight,note\r\na,b,1.5,\"one\r\n# two, \"\"three\"\"\r\n\r\nc,d\"\r\nb,渋谷,2,\r\n渋谷,a,3,\r\n",
        "Roads,,\nMay,,\nfrom,to,weight\na,b,1.5\nfrom,to,weight\nb,渋谷,2\n渋谷,a,3\n",
        "a -- b 1.5\nb -- 渋谷 2\n渋谷 -- a 3\n",
    ];
    for form in forms {
        let network = read(form).unwrap();
        assert_eq!(edges(&network), ["a|b", "b|渋谷", "渋谷|a"], "{form}");
        assert_eq!(
            network.attribute("weight").unwrap(),
            [Some(1.5), Some(2.0), Some(3.0)],
            "{form}"
        );
        assert_eq!(network.warnings, [], "{form}");
    }
}

#[test]
fn names_stay_text_and_a_first_edge_is_not_taken_for_a_header() {
    let cases: [(&str, &[&str]); 16] = [
        ("7 07\n07 7.0\n", &["7|07", "07|7.0"]),
        (
            "New York,\"Portland, OR\"\nNew York,Boston\n",
            &["New York|Portland, OR", "New York|Boston"],
        ),
        ("New York\tLos Angeles\n", &["New York|Los Angeles"]),
        ("\"New York\" Boston\n", &["New York|Boston"]),
        ("u v\nv w\n", &["u|v", "v|w"]),
        ("Haltestelle Ziel\n1 2\n", &["1|2"]),
        ("u v {}\n", &["u|v"]),
        ("\"\",\"V1\",\"V2\"\n\"1\",5,6\n", &["5|6"]),
        ("source_id,target_id\nsource,a\n", &["source|a"]),
        ("a,#rust\n\"#rust\",b\n", &["a|#rust", "#rust|b"]),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", &["(0, 0)|(0, 1)", "(0, 1)|(1, 1)"]),
        ("(0, 0),('a', (1, 2)),7\n", &["(0, 0)|('a', (1, 2))"]),
        ("(0,0) (0,1)\n", &["(0,0)|(0,1)"]),
        ("from,to\n\"Old\nMill\",Quay (east\n", &["Old\nMill|Quay (east"]),
        ("from,to\na,b\nfrom,to\nb,c\n", &["a|b", "b|c"]),
        ("# nothing\n", &[]),
    ];
    for (text, wanted) in cases {
        let network = read_with(text, |options| options.exact_names = true);
        assert_eq!(edges(&network.unwrap()), wanted, "{text}");
    }
    let doubtful = [
        "Ort Ziel\na b\nb c\n",
        "a b\nb a\nb c\nc b\n",
        "4 3\n1 2\n2 3\n2 4\n",
        "a,b\n#c,a\n",
        "1 2\t5\n",
        "source,target\nsource,a\n",
        "Ort,Ziel\nMill,Quay\n",
    ];
    for text in doubtful.iter() {
        assert!(read(text).unwrap_err().contains("give `"), "{text}");
    }
    assert_eq!(read("").unwrap().warnings.len(), 1);
    for (text, cause) in [
        ("a,b,\"1,234\"\n", "f:1: \"1,234\" has a comma"),
        ("from,to,weight,weight\na,b,1,2\n", "f:1: two columns"),
    ] {
        assert!(read(text).unwrap().attribute("weight").unwrap_err().to_string().contains(cause));
    }
    assert!(read("from,to,p\na,b,1\nb,c,90%\n").unwrap().attribute("p").is_err());
}

const GML: &str = "Creator \"x\"\ngraph [ directed 0 stats [ node [ id 1 ] ]\n# note\n\
    edge [ source 9 target 3 dist 2.5 graphics [ width 7 ] ] edge[source 3 target 3]\n\
    node [ id 3 label \"K&#246;ln &amp; [Bonn]\" ] node [ id 9 label \"3\" ]\n\
    node [ id 12 label \"twin\" ] node [ id 13 label \"twin\" note \"two\nlines\" ] ]";

#[test]
fn gml_vertices_go_by_id_and_then_by_a_unique_label() {
    let network = read(GML).unwrap();
    assert_eq!(
        (edges(&network), network.graph.vertex_count()),
        (vec!["9|3".into(), "3|3".into()], 4)
    );
    assert_eq!(network.attribute("DIST").unwrap(), [Some(2.5), None]);
    assert_eq!((network.vertex("9"), network.vertex("Köln & [Bonn]")), (Ok(1), Ok(0)));
    let clash = network.vertex("3").unwrap_err().to_string();
    assert!(clash.contains("label is \"Köln") && clash.contains("id is \"9\""), "{clash}");
    assert!(network.vertex("twin").unwrap_err().to_string().contains("12 and 13"));
    assert!(network.vertex("köln").unwrap_err().to_string().contains("did you mean \"Köln"));
    for end in (0..GML.len()).filter(|&end| GML[..end].contains("graph [")) {
        assert!(read(&GML[..end]).is_err(), "{end}");
    }
}

#[test]
fn col_files_carry_a_length_and_ends() {
    let network = read("c note\np edge 4 2\ne 1 2\nE 2 3 5\nl 7\nt 1 3\n").unwrap();
    assert_eq!(
        (network.graph.vertex_count(), network.max_edges, network.ends),
        (4, Some(7), Some((0, 2)))
    );
}

#[test]
fn faults_name_their_place_and_cause() {
    let cases = [
        ("a b\nc\n", "f:2: expected the names of two vertices"),
        ("a,b\nb,c\nc d\n", "f:3: expected the names of two vertices"),
        ("a b\nb c\nNew York Boston\n", "f:3: expected two names and perhaps a weight"),
        ("1 2 3 4\n2 3\n", "f:1: expected 3 fields at most"),
        ("a,\"b\n", "f:1: a quotation mark is not closed"),
        ("a,\"b\nc,\"d\n", "f:1: a quotation mark is not closed"),
        ("a,5\" pipe\nb,6\" \n", "f:1: a quotation mark is not closed"),
        ("from,to\n\"a\nb\",c\nd\n", "f:4: expected the names of two vertices"),
        (
            "from;to\n\"c\\\";  ;\n",
            "f:2: expected the names of two vertices, found \"\"c\\\";  ;\"",
        ),
        ("a,\u{1b}[31mb\n", "f:1: expected text, found control characters in \"a,\\u{1b}[31mb\""),
        ("0 1 1\n1 0 1\n1 1 0\n", "f:1: this is an adjacency matrix"),
        (",a,b,c\na,0,2,3\nb,2,0,1\nc,3,1,0\n", "f:1: this is an adjacency matrix"),
        ("p tw 2 1\n1 b\n", "f:2: expected whole numbers, found \"1 b\""),
        ("a -> b\n", "f:1: the graph is directed"),
        ("# Directed graph: x\n1 2\n", "f:1: the graph is directed"),
        ("Source,Target,Type\na,b,Directed\n", "f:2: the graph is directed"),
        ("graph [\n directed 1 ]", "f:2: the graph is directed"),
        ("p sp 2 1\na 1 2 3\n", "f:1: the graph is directed"),
        (
            "graph [ node [ id 1 ]\n edge [ source 1 target 2 ] ]",
            "f:2: this edge's target is \"2\"",
        ),
        ("graph [ node [ id 1 ]\n node [ id 1 ] ]", "f:2: a second node has the id"),
        ("p edge 2 1\ne 1 3\n", "f:2: there is no vertex 3"),
        ("p edge 3 3\ne 1 3\n", "f:2: the file ends after 1 of 3 edges"),
        ("p edge 99999999999 0\n", "f:1: the limit of"),
    ];
    for (text, start) in cases {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

#[test]
fn a_name_that_is_typed_in_two_ways_needs_an_option() {
    for twin in ["café", "Café.", "Ｃａｆé"] {
        let text = format!("a A\nA Café\n{twin} a\n");
        assert!(read(&text).unwrap_err().ends_with("give `exact_names`"), "{twin}");
        let network = read_with(&text, |options| options.exact_names = true).unwrap();
        assert_eq!(network.names().len(), 4);
    }
    let network = read_with("a Cafe\u{301}\nCafé b\nb a\n", |_| {}).unwrap();
    assert_eq!(network.names(), ["a", "Cafe\u{301}", "b"]);
}
