//! Decision-DNNF in the `.nnf` form of d4.
//!
//! A line `o 1 0`, `a 2 0`, `t 3 0` or `f 4 0` declares a node: an or, an and, true or false. A line
//! `1 2 -5 7 0` is an arc from node 1 to node 2 with the literals -5 and 7.

use std::io::{BufWriter, Write};

use pleach_base::{Map, Setting, message};
use pleach_core::{Error, MAX_VARS, Manager};
use pleach_logic::dnnf::{Gate, GateReader, Wire, for_each_gate, overlapping_sum};
use pleach_names::{Label, Names, Values};

use crate::archive::check_count_needs_no_numbers;
use crate::{DnnfArchive, Input, Lines, ReadError, Result, WriteError, foreign};

/// What a node or an arc takes, beside its literals.
const ITEM_BYTES: usize = 128;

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

/// The nodes as they are declared, and the line of the first arc.
fn read_nodes(input: &mut Lines<'_>) -> Result<(Vec<Node>, Option<u64>)> {
    let mut first_arc = None;
    let (mut nodes, mut places, mut bytes) = (Vec::<Node>::new(), Map::default(), 0);
    while input.advance()? {
        let line = input.line().to_ascii_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let unexpected = || input.unexpected("a node such as `o 1 0` or an arc such as `1 2 -5 0`");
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
                let (line, visit) = (input.number(), Visit::Unseen);
                nodes.push(Node { line, is_constant, has_parent: false, gate, visit });
            }
            [from, to, ref literals @ .., "0"] => {
                let place = |word: &str| {
                    let fault =
                        || input.fault(format!("node {word} is not declared before its arc"));
                    places.get(&id(word)?).copied().ok_or_else(fault)
                };
                let (parent, child) = (place(from)?, place(to)?);
                let literal = |word: &&str| word.parse().ok().filter(|&literal| literal != 0);
                let literals: Option<_> = literals.iter().map(literal).collect();
                let literals = literals.ok_or_else(unexpected)?;
                if nodes[parent].is_constant {
                    let cause = format!("node {from} is a constant, and can have no arc");
                    return Err(input.fault(cause));
                }
                first_arc.get_or_insert(input.number());
                nodes[child].has_parent = true;
                nodes[parent].gate.wires.push(Wire { from: child, literals });
            }
            _ => return Err(unexpected()),
        }
        bytes += ITEM_BYTES + 4 * words.len();
        input.check_size(bytes)?;
    }
    Ok((nodes, first_arc))
}

/// The one node that no arc leads to. The format has no end mark, so these checks are all that shows a cut.
fn root(nodes: &[Node], input: &Lines<'_>) -> Result<usize> {
    if let Some(bare) = nodes.iter().find(|node| !node.is_constant && node.gate.wires.is_empty()) {
        return Err(input.fault_on(bare.line, "this node has no arc: is the file cut off?"));
    }
    let is_root = |&place: &usize| {
        !nodes[place].has_parent && (nodes.len() == 1 || !nodes[place].is_constant)
    };
    match (0..nodes.len()).filter(is_root).collect::<Vec<_>>()[..] {
        [root] => Ok(root),
        [] => Err(input.fault("expected a node that no arc leads to, but the file ends")),
        [_, second, ..] => {
            Err(input.fault_on(nodes[second].line, "this is a second root: is the file cut off?"))
        }
    }
}

/// Whether the file is laid out as Pleach does it, and as d4 cannot. Pleach names every variable.
///
/// Pleach declares all nodes before any arc, with a root of one arc first and true last. d4 writes a node's arcs as soon as
/// it has been through its children, so it has that layout only for a chain: or-nodes that each have an arc to the next.
fn is_from_pleach(nodes: &[Node], first_arc: Option<u64>) -> bool {
    let [root, .., last] = nodes else { return false };
    let is_link = |(place, node): (usize, &Node)| {
        node.gate.is_sum && node.gate.wires.iter().any(|wire| wire.from == place + 1)
    };
    let leads_down =
        |(place, node): (usize, &Node)| node.gate.wires.iter().all(|wire| wire.from > place);
    Some(last.line) < first_arc
        && (root.gate.is_sum && root.gate.wires.len() == 1)
        && (last.is_constant && !last.gate.is_sum)
        && nodes.iter().enumerate().all(leads_down)
        && !nodes[..nodes.len() - 1].iter().enumerate().all(is_link)
}

/// The gates below the root with each after its inputs, and the line of each.
fn sorted_gates(mut nodes: Vec<Node>, input: &Lines<'_>) -> Result<(Vec<Gate>, Vec<u64>)> {
    let (mut gates, mut lines) = (Vec::new(), Vec::new());
    // Each node that is begun, and the number of its wires that are done.
    let mut stack = vec![(root(&nodes, input)?, 0)];
    while let Some((place, done)) = stack.pop() {
        nodes[place].visit = Visit::Begun;
        let Some(child) = nodes[place].gate.wires.get(done).map(|wire| wire.from) else {
            nodes[place].visit = Visit::Done(gates.len());
            gates.push(std::mem::take(&mut nodes[place].gate));
            lines.push(nodes[place].line);
            continue;
        };
        match nodes[child].visit {
            Visit::Unseen => stack.extend([(place, done), (child, 0)]),
            Visit::Begun => {
                return Err(input.fault_on(nodes[child].line, "this node is on a cycle"));
            }
            Visit::Done(gate) => {
                nodes[place].gate.wires[done].from = gate;
                stack.push((place, done + 1));
            }
        }
    }
    match nodes.iter().find(|node| !node.is_constant && node.visit == Visit::Unseen) {
        Some(stray) => Err(input.fault_on(stray.line, "this node is on or below a cycle")),
        None => Ok((gates, lines)),
    }
}

impl DnnfArchive {
    /// Reads an `.nnf` file of d4, under the limits of `limits`. The file does not say how many variables there
    /// are, and d4 leaves out those that are free. So unless Pleach wrote it, the options must say.
    pub fn read_nnf(input: Input<'_>, limits: &Manager) -> Result<Self, ReadError> {
        let mut input = Lines::new(input);
        let (nodes, first_arc) = read_nodes(&mut input)?;
        let is_laid_out = is_from_pleach(&nodes, first_arc);
        let (gates, lines) = sorted_gates(nodes, &input)?;
        let fault = |line, error| input.engine_fault(line, error);
        let mut reader = GateReader::new(limits.limits());
        for (gate, &line) in gates.iter().zip(&lines) {
            reader.add(gate).map_err(|error| fault(Some(line), error))?;
        }
        let (is_ours, last) = (is_laid_out && !reader.has_gaps(), reader.variables());
        if let Some(place) =
            overlapping_sum(&gates, last, limits.limits()).map_err(|error| fault(None, error))?
        {
            let cause =
                "two arcs of this node share a solution, so the circuit is not deterministic";
            return Err(input.fault_on(lines[place], cause));
        }
        let is_settled = is_ours || reader.is_false(gates.len() - 1);
        let Some(variables) = input.options().variables.or(is_settled.then_some(last)) else {
            let cause = message!(
                "the file has variables up to {last}, but d4 leaves out any later ones that are free: give {} with the number that the formula has",
                Setting::Variables
            );
            return Err(input.fault_at(None, cause));
        };
        drop(gates);
        let finish = || {
            if variables > MAX_VARS {
                return Err(Error::too_large("variables", MAX_VARS as u64));
            }
            let _labels =
                limits.limits().memory().reserve(variables.saturating_mul(2 * ITEM_BYTES))?;
            let label = |number| Label::numbered(number, None, Values::Boolean);
            Self::new(Names::from_iter((1..=variables).map(label)), reader.finish(variables)?)
        };
        finish().map_err(|error| fault(None, error))
    }

    /// Fails if the file would lack the multiplier, or have a CNF's variable under another number.
    fn check_nnf_holds_it(&self) -> Result<(), WriteError> {
        check_count_needs_no_numbers(self.names(), "an .nnf file")?;
        for (place, label) in (1usize..).zip(self.names().labels()) {
            let number =
                label.aliases.iter().find_map(|alias| alias.strip_prefix('#')?.parse().ok());
            if let Some(number) = number.filter(|&number: &usize| number != place) {
                return Err(WriteError::Refused(message!(
                    "an .nnf file would have variable {number} as {place}, since it cannot leave any out: add {} to renumber them, or save a .pleach file",
                    Setting::NoNames
                )));
            }
        }
        Ok(())
    }

    /// Writes an `.nnf` file of d4. It has no place for names or weights: variable 1 is that of the first label. A projected
    /// CNF whose variables would get other numbers is refused.
    pub fn write_nnf(&self, output: impl Write) -> Result<(), WriteError> {
        self.check_nnf_holds_it()?;
        // Readers take node 1 for the root, and want each node declared before its arcs.
        let mut letters = Vec::new();
        for_each_gate(self.dnnf(), |gate| {
            let [inner, constant] = if gate.is_sum { ['o', 'f'] } else { ['a', 't'] };
            letters.push(if gate.wires.is_empty() { constant } else { inner });
            Ok::<(), Error>(())
        })?;
        let mut output = BufWriter::new(output);
        if letters.last() == Some(&'f') {
            writeln!(output, "f 1 0")?;
            return Ok(output.flush()?);
        }
        // The format has no comments. So a product with true, below the root, keeps the file from being a chain,
        // which `is_from_pleach` could not tell from d4's.
        const MARK: [char; 3] = ['o', 'a', 't'];
        let last_id = MARK.len() + letters.len();
        for (id, letter) in (1..).zip(MARK.iter().chain(letters.iter().rev())) {
            writeln!(output, "{letter} {id} 0")?;
        }
        let mut id = last_id;
        for_each_gate(self.dnnf(), |gate| {
            for wire in &gate.wires {
                write!(output, "{id} {}", last_id - wire.from)?;
                for literal in &wire.literals {
                    write!(output, " {literal}")?;
                }
                writeln!(output, " 0")?;
            }
            id -= 1;
            Ok::<(), WriteError>(())
        })?;
        writeln!(output, "2 3 0\n2 4 0\n1 2 0")?;
        Ok(output.flush()?)
    }
}
