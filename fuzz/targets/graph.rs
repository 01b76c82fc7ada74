//! Edge lists, GML and `.col`. Every input is read as each.
#![no_main]

use pleach::Order;
use pleach::formats::{Archive, Format, Network};
use pleach::graph::Family;
use pleach::kind::ZddKind;
use pleach_fuzz::{exercise, input, manager};

fn run(bytes: &[u8], format: Format) -> Option<()> {
    let network = Network::read(input(bytes), format).ok()?;
    let _ = (network.attribute("weight"), network.vertex("a"));
    if network.graph.vertex_count() > 100 {
        return None;
    }
    let dd = manager();
    let compiled = network.graph.compile::<ZddKind>(&dd, &Family::forests(), Order::Input).ok()?;
    exercise(&Archive::of_network(&network, compiled, &dd).ok()?)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Edges, Format::Gml, Format::Col] {
        run(bytes, format);
    }
});
