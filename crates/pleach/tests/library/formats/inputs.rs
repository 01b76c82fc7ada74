//! What all readers share: packing, and its limits.

use std::io::Write;

use pleach::formats::{Archive, Dimacs, Format, Input};
use pleach::problem::{FamilyName, Subgraphs};
use pleach::{Manager, Problem};

const FORMULA: &[u8] = b"p cnf 3 2\n1 2 0\n-1 3 0\n";

fn xz(bytes: &[u8]) -> Vec<u8> {
    let options = lzma_rust2::XzOptions::with_preset(1);
    let mut writer = lzma_rust2::XzWriter::new(Vec::new(), options).unwrap();
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut writer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

#[test]
fn xz_is_read_whole_or_not_at_all() {
    let packed = xz(FORMULA);
    for file in [packed.clone(), [xz(&FORMULA[..13]), xz(&FORMULA[13..])].concat()] {
        let dimacs = Dimacs::read(Input::new("f", &file[..])).unwrap();
        assert!(dimacs.cnf.clauses().eq([[1, 2], [-1, 3]]));
    }
    for length in 0..packed.len() {
        assert!(Dimacs::read(Input::new("f", &packed[..length])).is_err(), "{length}");
    }
    let list = Problem::builder("a.EDGES.xz")
        .content(xz(b"1 2"))
        .subgraphs(Subgraphs::new(FamilyName::Paths));
    assert_eq!(list.open().unwrap().format(), Some(Format::Edges));
}

#[test]
fn xz_is_held_to_the_limits() {
    let packed = xz(FORMULA);
    let error = Dimacs::read(Input::new("f", &packed[..]).memory_limit(100_000)).unwrap_err();
    assert!(error.is_limit() && error.cause().to_string().contains("dictionary"), "{error}");

    let endless = xz(format!("c{}\n", "-".repeat(1 << 20)).as_bytes()).repeat(1000);
    let error = Dimacs::read(Input::new("f", &endless[..])).unwrap_err();
    assert!(
        error.is_limit() && error.cause().to_string().contains("500 times its size"),
        "{error}"
    );
}

#[test]
fn the_limit_on_unpacking_is_a_limit_inside_binary_files() {
    // A label whose name is 2^28 bytes long.
    let start = gzip(b"\x89PLEACH\n\x01\x00\x01\x02\x00\x80\x80\x80\x80\x01");
    let file = [start, gzip(&[b'a'; 1 << 20]).repeat(200)].concat();
    let error = Archive::load(Input::new("f", &file[..]), &Manager::new()).unwrap_err();
    assert!(error.is_limit() && error.cause().to_string().contains("500 times"), "{error}");

    // Comments use up nearly all that may be unpacked, and the nodes, all terminals, the rest.
    let comments = gzip(format!("#{}\n", "-".repeat((1 << 20) - 2)).as_bytes()).repeat(63);
    let header =
        b".ver DDDMP-2.0\n.mode B\n.nnodes 99999999\n.nvars 0\n.nsuppvars 0\n.nroots 0\n.nodes\n";
    let file = [comments, gzip(header), gzip(&[0; 1 << 20]).repeat(8)].concat();
    let error = Archive::read_dddmp(Input::new("f", &file[..]), &Manager::new()).unwrap_err();
    assert!(error.is_limit() && error.cause().to_string().contains("500 times"), "{error}");
}

#[test]
fn a_reader_stops_when_it_is_cancelled() {
    let (text, budget) = (format!("p cnf 1 999\n{}", "1 0\n".repeat(999)), pleach::Budget::new());
    budget.cancel();
    let opened = budget.scope(|| pleach::Problem::builder("f.cnf").content(&text).open());
    let cancelled = pleach::Error::from(pleach::Stop::Cancelled);
    assert!(matches!(opened, Err(pleach::ProblemError::Engine(error)) if error == cancelled));
}
