//! Random circuits in every format, against a simulator of their own.

mod blif;
mod clocks;
mod constraints;
mod drawings;
mod names;

use std::collections::BTreeSet;
use std::fmt::Write;

use pleach::formats::ReadOptions;
use pleach::problem::{Matching, Value};
use pleach::{Problem, ProblemError};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

const INPUTS: usize = 3;

/// An and-inverter graph. A literal is twice a signal, plus 1 to negate it. Signal 0 is false, and the inputs, the latches
/// and the gates follow.
#[derive(Clone)]
struct Graph {
    latches: Vec<(usize, Option<bool>)>,
    gates: Vec<[usize; 2]>,
    outputs: Vec<usize>,
}

impl Graph {
    fn random(rng: &mut impl Rng, latches: usize) -> Self {
        let (first, mut gates) = (1 + INPUTS + latches, Vec::new());
        while gates.len() < 14 {
            let next = 2 * (first + gates.len());
            let [a, b, c] = [0; 3].map(|_| rng.random_range(0..next));
            match rng.random_range(0..3) {
                0 => gates.extend([[a, b], [a ^ 1, c], [next + 1, next + 3]]),
                1 => gates.extend([[a, b], [a ^ 1, b ^ 1], [next + 1, next + 3]]),
                _ => gates.push([a, b]),
            }
        }
        let end = 2 * (first + gates.len());
        let latch =
            |_| (rng.random_range(2..end), [None, Some(true), Some(false)][rng.random_range(0..3)]);
        let latches = (0..latches).map(latch).collect();
        Self { latches, gates, outputs: (0..2).map(|_| rng.random_range(end / 2..end)).collect() }
    }

    fn variables(&self) -> usize {
        INPUTS + self.latches.len()
    }

    /// `row` has a bit for each variable.
    fn value(&self, literal: usize, row: usize) -> bool {
        let mut values =
            Vec::from_iter((0..=self.variables()).map(|own| (row << 1) >> own & 1 == 1));
        for gate in &self.gates {
            values.push(gate.iter().all(|own| values[own / 2] ^ (own % 2 == 1)));
        }
        values[literal / 2] ^ (literal % 2 == 1)
    }

    fn numbered_gates(&self) -> impl DoubleEndedIterator<Item = (usize, [usize; 2])> {
        self.gates.iter().enumerate().map(|(place, &gate)| (1 + self.variables() + place, gate))
    }

    fn aiger(&self, is_binary: bool) -> Vec<u8> {
        let (latches, gates) = (self.latches.len(), self.gates.len());
        let word = if is_binary { "aig" } else { "aag" };
        let mut text =
            format!("{word} {} {INPUTS} {latches} 2 {gates}\n", self.variables() + gates);
        if !is_binary {
            text += "2\n4\n6\n";
        }
        for (own, &(next, initial)) in (INPUTS + 1..).zip(&self.latches) {
            let name = if is_binary { String::new() } else { format!("{} ", 2 * own) };
            writeln!(text, "{name}{next} {}", initial.map_or(2 * own, usize::from)).unwrap();
        }
        writeln!(text, "{}\n{}", self.outputs[0], self.outputs[1]).unwrap();
        let mut bytes = text.into_bytes();
        if is_binary {
            let gaps = |(own, [a, b]): (usize, [usize; 2])| [2 * own - a.max(b), a.abs_diff(b)];
            bytes.extend(self.numbered_gates().flat_map(gaps).map(|gap| gap as u8));
        } else {
            let line =
                |(own, [a, b]): (usize, [usize; 2])| format!("{} {a} {b}\n", 2 * own).into_bytes();
            bytes.extend(self.numbered_gates().rev().flat_map(line));
        }
        for own in 0..self.variables() {
            let key = if own < INPUTS { format!("i{own}") } else { format!("l{}", own - INPUTS) };
            bytes.extend(format!("{key} n{}\n", 2 * own + 2).bytes());
        }
        [&bytes[..], b"c\nthe end\n"].concat()
    }

    fn blif(&self) -> Vec<u8> {
        let mut text = ".model top\n.inputs n2 \\\n n4 n6\n.outputs o0 o1\n.names n0\n".to_owned();
        for own in 0..=self.variables() + self.gates.len() {
            writeln!(text, ".names n{} n{}\n1 0", 2 * own, 2 * own + 1).unwrap();
        }
        for (own, &(next, initial)) in (INPUTS + 1..).zip(&self.latches) {
            writeln!(text, ".latch n{next} n{} {}", 2 * own, initial.map_or(3, u8::from)).unwrap();
        }
        for (own, [a, b]) in self.numbered_gates() {
            writeln!(text, ".subckt both y=n{} a=n{a} b=n{b}", 2 * own).unwrap();
        }
        writeln!(text, ".conn n{} o0\n.conn n{} o1\n.end", self.outputs[0], self.outputs[1])
            .unwrap();
        (text + ".model both\n.inputs a b\n.outputs y\n.names a b y\n0- 0\n-0 0\n.end\n").into()
    }

    /// With no latches.
    fn bench(&self) -> Vec<u8> {
        let mut text =
            "INPUT(n2)\ninput( n4 )\nINPUT(n6) # last\nOUTPUT(o0)\nOUTPUT(o1)\nn0 = gnd\n"
                .to_owned();
        for own in 0..=self.variables() + self.gates.len() {
            writeln!(text, "n{} = NOT(n{})", 2 * own + 1, 2 * own).unwrap();
        }
        for (own, [a, b]) in self.numbered_gates() {
            let forms = [
                format!("AND(n{a}, n{b})"),
                format!("nor(n{},n{})", a ^ 1, b ^ 1),
                format!("LUT 0x2 (n{a}, n{})", b ^ 1),
            ];
            writeln!(text, "n{} = {}", 2 * own, forms[own % 3]).unwrap();
        }
        format!("{text}o0 = BUFF(n{})\no1 = XNOR(n1, n{})\n", self.outputs[0], self.outputs[1])
            .into()
    }

    fn files(&self) -> Vec<Vec<u8>> {
        let mut files = vec![self.aiger(false), self.aiger(true), self.blif()];
        files.extend(self.latches.is_empty().then(|| self.bench()));
        files
    }

    fn is_initial(&self, state: usize) -> bool {
        (0..).zip(&self.latches).all(|(bit, latch)| latch.1 != Some(state >> bit & 1 == 0))
    }

    /// The next state.
    fn step(&self, row: usize) -> usize {
        (0..)
            .zip(&self.latches)
            .map(|(bit, latch)| usize::from(self.value(latch.0, row)) << bit)
            .sum()
    }

    /// The number of states, and the depth.
    fn reach(&self) -> (usize, u64) {
        let initial = (0..1 << self.latches.len()).filter(|&state| self.is_initial(state));
        let (mut states, mut depth) = (BTreeSet::from_iter(initial), 0);
        loop {
            let before = states.clone();
            states.extend(
                before
                    .iter()
                    .flat_map(|state| {
                        (0..1 << INPUTS).map(move |inputs| self.step(state << INPUTS | inputs))
                    })
                    .collect::<Vec<usize>>(),
            );
            if states == before {
                return (states.len(), depth);
            }
            depth += 1;
        }
    }
}

/// The file has no extension, so its content has to show the format.
fn open(bytes: impl AsRef<[u8]>, root: Option<&str>) -> Result<Problem, ProblemError> {
    let builder = Problem::builder("circuit").content(bytes);
    root.into_iter().fold(builder, |builder, root| builder.root(root)).open()
}

fn open_with(text: &str, change: impl FnOnce(&mut ReadOptions)) -> Result<Problem, ProblemError> {
    let mut options = ReadOptions::default();
    change(&mut options);
    Problem::builder("circuit").content(text).reading(options).open()
}

/// Where two sources differ, unless they are equivalent.
fn differing_output(first: &str, second: &str) -> Result<Option<String>, ProblemError> {
    let difference = open(first, None)?.difference(&open(second, None)?, Matching::Auto)?;
    Ok(difference.map(|difference| difference.output.unwrap_or_default()))
}

/// The message of an error that is no limit.
fn refusal(result: Result<impl std::fmt::Debug, ProblemError>) -> String {
    let error = result.unwrap_err();
    assert!(!error.is_limit(), "{error}");
    error.to_string()
}

#[test]
fn counts_and_reachable_states_match_simulation() -> Result<(), ProblemError> {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for latches in [0, 2, 4, 6].repeat(15) {
        let graph = Graph::random(rng, latches);
        let count =
            (0..1 << graph.variables()).filter(|&row| graph.value(graph.outputs[1], row)).count();
        let (states, depth) = graph.reach();
        for file in graph.files() {
            assert_eq!(open(&file, Some("o1"))?.count()?, count.into());
            let reachable = open(&file, None)?.reach()?;
            assert_eq!((reachable.states.count()?, reachable.depth), (states.into(), depth));
        }
    }
    Ok(())
}

#[test]
fn a_trace_is_a_shortest_run_and_replays() -> Result<(), ProblemError> {
    let (rng, mut longer) = (&mut Pcg64Mcg::seed_from_u64(5), 0);
    for latches in [1, 3, 5, 6].repeat(25) {
        let (graph, last) = (Graph::random(rng, latches), INPUTS + latches - 1);
        let is_target = |row: usize| graph.value(graph.outputs[1], row) && row >> last & 1 == 1;
        let mut states =
            BTreeSet::from_iter((0..1 << latches).filter(|&state| graph.is_initial(state)));
        let shortest = (0..1usize << latches).find(|_| {
            let rows =
                Vec::from_iter(states.iter().flat_map(|state| {
                    (0..1 << INPUTS).map(move |inputs| state << INPUTS | inputs)
                }));
            states = rows.iter().map(|&row| graph.step(row)).collect();
            rows.into_iter().any(is_target)
        });
        let circuit = open(graph.aiger(false), Some("o1"))?;
        let trace = circuit.assuming(&circuit.names()?[last], true).trace()?;
        assert_eq!(trace.as_ref().map(|trace| trace.states.len() - 1), shortest);
        let Some(trace) = trace else { continue };
        let row = |state: &pleach::problem::Solution| {
            state
                .iter()
                .enumerate()
                .map(|(bit, (_, value))| usize::from(value == Value::Bool(true)) << bit)
                .sum()
        };
        let rows: Vec<usize> = trace.states.iter().map(row).collect();
        assert!(graph.is_initial(rows[0] >> INPUTS) && is_target(rows[rows.len() - 1]));
        assert!(rows.windows(2).all(|pair| graph.step(pair[0]) == pair[1] >> INPUTS));
        longer += usize::from(rows.len() > 1);
    }
    assert!(longer > 5, "{longer}");
    Ok(())
}

#[test]
fn a_difference_is_found_just_where_there_is_one_and_replays() -> Result<(), ProblemError> {
    let (rng, mut differences) = (&mut Pcg64Mcg::seed_from_u64(2), 0);
    for round in 0..120 {
        let first = Graph::random(rng, round % 3);
        let mut second = first.clone();
        second.gates[rng.random_range(0..14)][0] ^= 1;
        let mut compared =
            vec![("o0".to_owned(), first.outputs[0]), ("o1".into(), first.outputs[1])];
        compared.extend(
            (INPUTS + 1..)
                .zip(&first.latches)
                .map(|(own, latch)| (format!("next(n{})", 2 * own), latch.0)),
        );
        let differs =
            |literal: usize, row: usize| first.value(literal, row) != second.value(literal, row);
        let is_different =
            compared.iter().any(|own| (0..1 << first.variables()).any(|row| differs(own.1, row)));
        let files = [first.files(), second.files()];
        let [a, b] = files.map(|own| open(&own[rng.random_range(0..own.len())], None).unwrap());
        // A condition has them compared as diagrams.
        for a in [a.satisfying("true")?, a] {
            let difference = a.difference(&b, Matching::ByName)?;
            assert_eq!(difference.is_some(), is_different);
            let Some(difference) = difference else { continue };
            let bits = difference.assignment.iter().enumerate();
            let row = bits.map(|(bit, own)| usize::from(own.1 == Value::Bool(true)) << bit).sum();
            let literal =
                compared.iter().find(|own| Some(&own.0) == difference.output.as_ref()).unwrap().1;
            assert!(
                differs(literal, row) && first.value(literal, row) == difference.holds_in_first
            );
            differences += 1;
        }
    }
    assert!((40..200).contains(&differences), "{differences}");
    Ok(())
}

#[test]
fn a_difference_that_no_random_input_meets_is_found() -> Result<(), ProblemError> {
    let inputs = String::from_iter((0..60).map(|own| format!("INPUT(x{own})\n")));
    let all = Vec::from_iter((0..60).map(|own| format!("x{own}"))).join(",");
    let [rare, never] = [format!("AND({all})"), "gnd".into()]
        .map(|gate| open(format!("{inputs}OUTPUT(y)\ny = {gate}"), None));
    let difference = rare?.difference(&never?, Matching::ByPosition)?.unwrap();
    assert!(difference.assignment.iter().all(|own| own.1 == Value::Bool(true)));
    Ok(())
}

#[test]
fn nothing_recurses_on_the_depth_of_a_circuit() {
    let gate = |own: usize| {
        format!("g{own} = {}(g{}, {})\n", ["NAND", "XOR"][own % 2], own + 1, ["a", "b"][own % 2])
    };
    let text = format!(
        "INPUT(a)\nINPUT(b)\nOUTPUT(g0)\n{}g50000 = BUFF(b)",
        String::from_iter((0..50_000).map(gate))
    );
    let value = |a: bool, b: bool| (0..25_000).fold(b, |below, _| !((below ^ b) & a));
    let count = (0..4).filter(|row| value(row & 1 == 1, row & 2 == 2)).count();
    let work = move || assert_eq!(open(text, None).unwrap().count().unwrap(), count.into());
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn faults_name_their_line_and_their_cause() {
    let cases: [(&[u8], u64, &str); 14] = [
        (
            b"INPUT(a)\nOUTPUT(y)\ny = AND(a, z)\nz = NOT(y)\n",
            3,
            "\"y\" is in a combinational loop",
        ),
        (b"INPUT(a)\nOUTPUT(y)\ny = AND(a, z)\n", 3, "\"z\" is never defined"),
        (b"INPUT(a)\nOUTPUT(a)\na = NOT(a)\n", 3, "defined twice: first on line 1"),
        (b"INPUT(a)\nOUTPUT(y)\ny = AND(a, ", 3, "expected INPUT(name)"),
        (b"INPUT(a)\nOUTPUT(y)\ny = MUX(a, a, a)", 3, "no gate \"MUX\""),
        (b".model m\n.inputs a\n.outputs y\n.names a y\n", 4, "may be cut"),
        (
            b".model m\n.inputs a\n.outputs y\n.subckt $not A=a Y=y\n.end",
            4,
            "\"$not\" has no model",
        ),
        (b".model m\n.inputs a\n.outputs y\n.subckt m a=a y=y\n.end", 4, "within itself"),
        (b".model m\n.inputs a\n.outputs y\n.names a y\n1 1\n0 0\n.end", 6, "all end in 1"),
        (b".model m\n.inputs a\n.outputs y\n.names a y\n11 1\n.end", 5, "expected 1 of 0, 1 and -"),
        (b"aag 2 1 0 1 1\n2\n4\n", 3, "is cut"),
        (b"aag 2 1 0 1 1\n2\n4\n4 2 5\n", 4, "loop"),
        (b"aag 1 1 0 1 0\n2\n4\n", 3, "past the header's 1 variables"),
        (b"aig 2 1 0 1 1\n4\n\x02", 2, "is cut at the gate 4"),
    ];
    for (text, line, cause) in cases {
        let Err(ProblemError::Read(error)) = open(text, None) else { panic!("{cause}") };
        assert!(error.line() == Some(line) && error.cause().to_string().contains(cause), "{error}");
    }
}
