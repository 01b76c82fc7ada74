//! Decision-DNNF in the `.nnf` form of d4.
//!
//! A line `o 1 0`, `a 2 0`, `t 3 0` or `f 4 0` declares a node: an or, an and, true or false. A line
//! `1 2 -5 7 0` is an arc from node 1 to node 2 with the literals -5 and 7.

use std::io::{BufWriter, Write};

use pleach_base::{Map, Set};
use pleach_core::{Error, MAX_VARS, Manager};
use pleach_logic::dnnf::{Gate, GateReader, Wire, for_each_gate};

use crate::{Archive, DnnfArchive, Input, Lines, ReadError, WriteError, excerpt, foreign};

/// What a node or an arc takes, beside its literals.
const ITEM_BYTES: usize = 128;

/// The or-nodes of more arcs than this are not checked for arcs that overlap.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Unseen,
    Begun,
    /// It is the gate with this place.
    Done(usize),
}

struct Node {
    line: u64,
    is_constant: bool,
    has_parent: bool,
    /// Its wires come from places in the list of nodes, until it is visited.
    gate: Gate,
    visit: Visit,
}

fn read_nodes(input: &mut Lines<'_>) -> Result<Vec<Node>, ReadError> {
    let (mut nodes, mut places, mut bytes) = (Vec::<Node>::new(), Map::default(), 0);
    while input.advance()? {
        let line = input.line().to_ascii_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let unexpected = || {
            let found = excerpt(input.line());
            input.fault(format!(
                "expected a node such as `o 1 0` or an arc such as `1 2 -5 0`, found {found}"
            ))
        };
        let id = |word: &str| word.parse::<u64>().map_err(|_| unexpected());
        match words[..] {
            [] => {}
            [first, ..] if first.starts_with(['c', '#']) => {}
            ["nnf", ..] => return Err(input.fault(foreign::refusal(foreign::NNF))),
            [letter @ ("o" | "a" | "t" | "f"), number, "0"] => {
                if places.insert(id(number)?, nodes.len()).is_some() {
                    return Err(input.fault(format!("node {number} is declared twice")));
                }
                let gate = Gate { is_sum: matches!(letter, "o" | "f"), wires: Vec::new() };
                let is_constant = matches!(letter, "t" | "f");
                nodes.push(Node {
                    line: input.number(),
                    is_constant,
                    has_parent: false,
                    gate,
                    visit: Visit::Unseen,
                });
            }
            [from, to, ref literals @ .., "0"] => {
                let place = |word: &str| {
                    let place = places.get(&id(word)?).copied();
                    place.ok_or_else(|| {
                        input.fault(format!("node {word} is not declared before its arc"))
                    })
                };
                let (parent, child) = (place(from)?, place(to)?);
                let literal =
                    |word: &&str| word.parse().ok().filter(|&own| own != 0).ok_or_else(unexpected);
                let literals = literals.iter().map(literal).collect::<Result<_, _>>()?;
                if nodes[parent].is_constant {
                    return Err(
                        input.fault(format!("node {from} is a constant, and can have no arc"))
                    );
                }
                nodes[child].has_parent = true;
                nodes[parent].gate.wires.push(Wire { from: child, literals });
            }
            _ => return Err(unexpected()),
        }
        bytes += ITEM_BYTES + 4 * words.len();
        input.check_size(bytes)?;
    }
    Ok(nodes)
}

/// The one node that no arc leads to. The format has no end mark, so these checks are all that shows a cut.
fn root(nodes: &[Node], input: &Lines<'_>) -> Result<usize, ReadError> {
    if let Some(bare) = nodes.iter().find(|node| !node.is_constant && node.gate.wires.is_empty()) {
        return Err(input.fault_at(Some(bare.line), "this node has no arc: is the file cut off?"));
    }
    let is_root = |&place: &usize| {
        !nodes[place].has_parent && (nodes.len() == 1 || !nodes[place].is_constant)
    };
    match (0..nodes.len()).filter(is_root).collect::<Vec<_>>()[..] {
        [root] => Ok(root),
        [] => Err(input.fault("expected a node that no arc leads to, but the file ends")),
        [_, second, ..] => {
            Err(input
                .fault_at(Some(nodes[second].line), "this is a second root: is the file cut off?"))
        }
    }
}

/// Whether each two wires have opposite literals.
fn is_plain_decision(wires: &[&Wire]) -> bool {
    let excludes_earlier = |(place, wire): (usize, &&Wire)| {
        let opposites: Set<i32> =
            wire.literals.iter().map(|literal| literal.wrapping_neg()).collect();
        wires[..place].iter().all(|other| other.literals.iter().any(|own| opposites.contains(own)))
    };
    wires.len() <= MOST_COMPARED && wires.iter().enumerate().skip(1).all(excludes_earlier)
}

impl DnnfArchive {
    /// Reads an `.nnf` file of d4, under the limits of `limits`. The file does not say how many variables there
    /// are, so unless the options do, the last is the greatest that it has.
    pub fn read_nnf(input: Input<'_>, limits: &Manager) -> Result<Self, ReadError> {
        let mut input = Lines::new(input);
        let mut nodes = read_nodes(&mut input)?;
        let fault = |input: &Lines<'_>, line: Option<u64>, error: Error| {
            if error.is_limit() {
                input.too_large(error.to_string())
            } else {
                input.fault_at(line, error.to_string())
            }
        };
        let (mut reader, mut gates, mut doubtful) = (GateReader::new(limits.limits()), 0, None);
        // Each node that is begun, and the number of its wires that are done.
        let mut stack = vec![(root(&nodes, &input)?, 0)];
        while let Some((place, done)) = stack.pop() {
            nodes[place].visit = Visit::Begun;
            let Some(child) = nodes[place].gate.wires.get(done).map(|wire| wire.from) else {
                let Node { line, gate, visit, .. } = &mut nodes[place];
                let live =
                    Vec::from_iter(gate.wires.iter().filter(|wire| !reader.is_false(wire.from)));
                if gate.is_sum && !is_plain_decision(&live) {
                    doubtful.get_or_insert(*line);
                }
                reader
                    .add(&std::mem::take(gate))
                    .map_err(|error| fault(&input, Some(*line), error))?;
                (*visit, gates) = (Visit::Done(gates), gates + 1);
                continue;
            };
            match nodes[child].visit {
                Visit::Unseen => stack.extend([(place, done), (child, 0)]),
                Visit::Begun => {
                    return Err(input.fault_at(Some(nodes[child].line), "this node is on a cycle"));
                }
                Visit::Done(gate) => {
                    nodes[place].gate.wires[done].from = gate;
                    stack.push((place, done + 1));
                }
            }
        }
        if let Some(stray) =
            nodes.iter().find(|node| !node.is_constant && node.visit == Visit::Unseen)
        {
            return Err(input.fault_at(Some(stray.line), "this node is on or below a cycle"));
        } else if doubtful.is_some() {
            input.warn(doubtful, "two arcs of this node have no opposite literals: they are trusted to share no solution");
        }
        let (given, last) = (input.options().variables, reader.variables());
        if given.is_none() && reader.has_gaps() {
            let cause = format!(
                "some variables are free and left out, and any past {last} are not counted: give --variables"
            );
            input.warn(None, cause);
        }
        let finish = || {
            let (manager, variables) = (limits.sibling(), given.unwrap_or(last));
            let _labels =
                limits.limits().memory().reserve(variables.saturating_mul(2 * ITEM_BYTES))?;
            manager.add_vars(&vec![2; variables.min(MAX_VARS + 1)])?;
            Self::new(&Archive::new(&manager), reader.finish(variables)?)
        };
        finish().map_err(|error| fault(&input, None, error))
    }

    /// Writes an `.nnf` file of d4. It has no place for names or weights: variable 1 is that of the first label.
    pub fn write_nnf(&self, output: impl Write) -> Result<(), WriteError> {
        if self.names().notes.contains_key(Archive::MULTIPLIER) {
            return Err(WriteError::Refused(
                "an .nnf file has no place for the multiplier: save a .pleach file".into(),
            ));
        }
        // Readers take node 1 for the root, and want each node declared before its arcs.
        let mut letters = Vec::new();
        for_each_gate(self.dnnf(), |gate| {
            letters.push(
                [['a', 't'], ['o', 'f']][usize::from(gate.is_sum)]
                    [usize::from(gate.wires.is_empty())],
            );
            Ok::<(), Error>(())
        })?;
        let mut output = BufWriter::new(output);
        if letters.last() == Some(&'f') {
            writeln!(output, "f 1 0")?;
            return Ok(output.flush()?);
        }
        for (id, letter) in (1..).zip(letters.iter().rev()) {
            writeln!(output, "{letter} {id} 0")?;
        }
        let mut id = letters.len();
        for_each_gate(self.dnnf(), |gate| {
            for wire in &gate.wires {
                write!(output, "{id} {}", letters.len() - wire.from)?;
                for literal in &wire.literals {
                    write!(output, " {literal}")?;
                }
                writeln!(output, " 0")?;
            }
            id -= 1;
            Ok::<(), WriteError>(())
        })?;
        Ok(output.flush()?)
    }
}
