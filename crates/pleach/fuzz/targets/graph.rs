//! The formats of graphs. Every input is read as each, with and without options.
#![no_main]

use pleach::Order;
use pleach::formats::{Archive, Format, Network, ReadOptions, VertexNames};
use pleach::graph::Family;
use pleach::kind::ZddKind;
use pleach_fuzz::{exercise, input, manager};

fn run(bytes: &[u8], format: Format, options: ReadOptions) -> Option<()> {
    let network = Network::read(input(bytes).options(options), format).ok()?;
    let _ = (network.attribute("weight"), network.vertex("a"));
    if network.graph.vertex_count() > 100 {
        return None;
    }
    let dd = manager();
    let compiled = network.graph.compile::<ZddKind>(&dd, &Family::forests(), Order::Input).ok()?;
    exercise(&Archive::of_network(&network, compiled, &dd).ok()?)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Format::of_file("input", &mut input(bytes));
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
