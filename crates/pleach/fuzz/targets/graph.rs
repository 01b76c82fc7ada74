//! The formats of graphs. Every input is read as each, with and without options.
#![no_main]

use pleach::formats::{Format, Network, ReadOptions, VertexNames};
use pleach::problem::{FamilyName, Subgraphs};
use pleach::{Order, Problem};
use pleach_fuzz::{exercise, input, manager};

fn run(bytes: &[u8], format: Format, options: ReadOptions) -> Option<()> {
    let network = Network::read(input(bytes).options(options), format).ok()?;
    let _ = (network.attribute("weight"), network.vertex("a"));
    if network.graph.vertex_count() > 100 {
        return None;
    }
    let forests = Problem::builder("input")
        .limits_of(&manager())
        .subgraphs(Subgraphs::new(FamilyName::Forests));
    exercise(&forests.open_graph(network).ok()?.ordered(Order::Input).compile(None, None).ok()?)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Problem::builder("input").content(bytes).limits_of(&manager()).open();
    let mut options = ReadOptions::default();
    options.names = Some(VertexNames::Label);
    options.ends = Some(["2".into(), "1".into()]);
    options.hash_names = true;
    options.simple = true;
    options.undirected = true;
    for format in [Format::Edges, Format::Gml, Format::Col, Format::GraphMl, Format::NodeLink] {
        run(bytes, format, ReadOptions::default());
        run(bytes, format, options.clone());
    }
});
