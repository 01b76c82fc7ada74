//! One formula in every form that it is saved in, and the faults that files have.

use std::io::Write;

use pleach::formats::{Dimacs, Input, ReadError};

const CLEAN: &str = "c a comment\np cnf 3 2\n1 2 0\n-1 3 0\n";

fn read(bytes: &[u8]) -> Result<Dimacs, ReadError> {
    Dimacs::read(Input::new("f", bytes))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_form_gives_the_same_formula() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let texts = [
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.to_uppercase(),
        format!("{CLEAN}%\n0\n\n"),
        format!("{CLEAN}\u{1a}"),
        "c p cnf 9 9\n  p  cnf 3 2 \n+1\n2 0 -1\nc 1 0\n3 0 c done".into(),
        marked.clone(),
    ];
    let bytes = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        gzip(marked.as_bytes()),
        [gzip(&CLEAN.as_bytes()[..25]), gzip(&CLEAN.as_bytes()[25..])].concat(),
    ];
    for form in texts.map(String::into_bytes).into_iter().chain(bytes) {
        let dimacs = read(&form).unwrap();
        assert!(dimacs.cnf.clauses().eq([[1, 2], [-1, 3]]) && dimacs.cnf.variable_count() == 3);
        assert_eq!(dimacs.warnings, []);
    }
}

#[test]
fn clauses_past_the_header_are_read_with_a_warning() {
    let dimacs = read(b"p cnf 2 1\n1 0\n2 0\n").unwrap();
    assert_eq!(dimacs.cnf.clause_count(), 2);
    assert_eq!(dimacs.warnings[0].to_string(), "f:1: the header says 1 clauses, but 2 were read");
    assert!(read(b"p cnf 2 1\n1 2\n").unwrap().cnf.clauses().eq([[1, 2]]));
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (text, message) in [
        ("", "f: expected the header `p cnf VARIABLES CLAUSES`, but the file ends"),
        ("1 2 0\n", "f:1: expected the header"),
        ("p wcnf 2 1 9\n", "found \"p wcnf 2 1 9\""),
        ("p cnf -2 1\n", "f:1: expected the header"),
        ("p cnf 2 1\r\n\r\n1 y 0\r\n", "f:3: expected a literal or 0, found \"y\""),
        ("p cnf 2 1\n1 -3 0\n", "f:2: the literal \"-3\" is past the header's 2 variables"),
        ("p cnf 2 1\n-99999999999999999999 0\n", "is past the header's 2 variables"),
        ("p cnf 2 3\n1 0\n", "f:2: the file ends after 1 of 3 clauses"),
        ("p cnf 2 1\n1 0\n0\n", "f:3: this lone 0 may be a stray"),
        ("p cnf 12 1\n2 1", "f:2: the file ends within a clause"),
        ("p cnf 2 1\n1\nx1 2 0\n", "the clause before this XOR"),
        ("p cnf 2 1\ne 1 0\n1 0\n", "quantifiers are not supported"),
        ("p cnf 2 1\n1 0\np cnf 2 1\n", "a file has one header"),
        ("p cnf 2 1\n1 0\n%\n2 0\n", "f:4: expected nothing after `%`"),
        ("p cnf 2 1\n1 0\nc p show 3 0\n", "f:3: the variable 3 is past"),
        ("c p weight 1 half 0\np cnf 2 0\n", "f:1: expected `c p weight"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(message) && !error.is_limit(), "{error}");
    }
    let packed = gzip(CLEAN.as_bytes());
    assert!((0..packed.len()).all(|length| read(&packed[..length]).is_err()));
}

#[test]
fn sizes_past_a_limit_are_limits() {
    assert!(read(b"p cnf 99999999999999999999999 1\n").unwrap_err().is_limit());
    for filler in ["1 0\n", " "] {
        let bomb = gzip(format!("p cnf 1 1\n{}", filler.repeat(100_000)).as_bytes());
        assert!(
            Dimacs::read(Input::new("f", &bomb[..]).memory_limit(50_000)).unwrap_err().is_limit()
        );
    }
}

#[test]
fn comments_give_names_shown_variables_and_weights() {
    let text = "c 1 Intel, Core  i7\nc 2$ helper\nc 2024 was a year\nc p show 3 0\np cnf 3 0\nc p show 1 0\n\
        c p weight 1 1/4 0\nc p weight -2 3e0 0\nc index of things\n";
    let dimacs = Dimacs::read(Input::new("f", text.as_bytes())).unwrap();
    assert!(dimacs.names().labels().iter().map(|label| &label.name).eq([
        "Intel, Core  i7",
        "helper",
        "3"
    ]));
    let weights = Vec::from_iter(
        dimacs.weights.entries.iter().map(|(&literal, weight)| (literal, weight.wide().to_f64())),
    );
    assert_eq!(
        (dimacs.shown, weights),
        (Some(vec![3, 1]), vec![((0, 0), 0.75), ((0, 1), 0.25), ((1, 0), 3.0)])
    );
}

#[test]
fn gzip_that_unpacks_without_end_is_refused() {
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    let comment = format!("c{}\n", "-".repeat(1 << 20));
    std::io::Write::write_all(&mut member, comment.as_bytes()).unwrap();
    let file = member.finish().unwrap().repeat(1000);
    let error = Dimacs::read(Input::new("f", &file[..])).unwrap_err();
    assert!(
        error.is_limit() && error.cause().to_string().contains("500 times its size"),
        "{error}"
    );
}

#[test]
fn fields_that_a_program_sets_are_counted_and_written() {
    let read = |text: &[u8]| Dimacs::read(Input::new("f", text)).unwrap();
    let (mut dimacs, mut text) = (read(b"p cnf 3 1\n1 2 0"), Vec::new());
    dimacs.shown = Some(vec![1]);
    dimacs.multiplier = read(b"p cnf 1 0\nc MUST MULTIPLY BY 5").multiplier;
    dimacs.write(&mut text).unwrap();
    for dimacs in [read(&text), dimacs.clone()] {
        assert_eq!(pleach::Problem::from_cnf(dimacs).unwrap().count().unwrap(), 10u8.into());
    }
    dimacs.shown = Some(vec![0]);
    assert!(pleach::Problem::from_cnf(dimacs).is_err());
}
