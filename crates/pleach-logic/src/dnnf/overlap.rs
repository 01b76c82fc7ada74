//! Whether the wires of a sum share a solution, which would make a count too high.

use pleach_base::Set;
use pleach_core::{Limits, Result};

use super::{Gate, Wire};
use crate::Cnf;
use crate::explain::solve;

/// Comparing each two wires costs too much in a sum of more than this.
const MOST_COMPARED: usize = 64;

/// Whether each two wires have opposite literals.
fn is_plain_decision(wires: &[Wire]) -> bool {
    let excludes_earlier = |(place, wire): (usize, &Wire)| {
        let opposites: Set<i32> = wire.literals.iter().map(|literal| -literal).collect();
        let is_opposed = |other: &Wire| other.literals.iter().any(|lit| opposites.contains(lit));
        wires[..place].iter().all(is_opposed)
    };
    wires.len() <= MOST_COMPARED && wires.iter().enumerate().skip(1).all(excludes_earlier)
}

/// Clauses over the variables of the gates, and further ones. No gate is negated, so each further variable need only
/// imply what it stands for.
struct Encoding {
    variables: i32,
    clauses: Vec<Vec<i32>>,
}

impl Encoding {
    fn any(&mut self, literals: &[i32]) -> i32 {
        self.variables += 1;
        self.clauses.push([&[-self.variables], literals].concat());
        self.variables
    }

    fn all(&mut self, literals: &[i32]) -> i32 {
        self.variables += 1;
        self.clauses.extend(literals.iter().map(|&literal| vec![-self.variables, literal]));
        self.variables
    }

    /// What implies that two of the literals are true.
    fn two_of(&mut self, literals: &[i32]) -> i32 {
        let (mut earlier, mut pairs) = (self.any(&[]), Vec::new());
        for &literal in literals {
            pairs.push(self.all(&[earlier, literal]));
            earlier = self.any(&[earlier, literal]);
        }
        self.any(&pairs)
    }
}

/// The place of a sum two of whose wires share a solution, if there is one. A [`GateReader`](super::GateReader) has taken
/// the gates, and found no variable past `variables`.
pub fn overlapping_sum(gates: &[Gate], variables: usize, limits: &Limits) -> Result<Option<usize>> {
    let is_doubtful = |gate: &Gate| gate.is_sum && !is_plain_decision(&gate.wires);
    if !gates.iter().any(is_doubtful) {
        return Ok(None);
    }
    /// A literal's clause and its share of those of the wire and the gate, both here and in the formula.
    const LITERAL_BYTES: usize = 128;
    let literals: usize =
        gates.iter().flat_map(|gate| &gate.wires).map(|wire| wire.literals.len() + 2).sum();
    let _charge = limits.memory().reserve(literals * LITERAL_BYTES)?;

    let mut encoding = Encoding { variables: variables as i32, clauses: Vec::new() };
    let (mut outputs, mut overlaps) = (Vec::new(), Vec::new());
    for (place, gate) in gates.iter().enumerate() {
        limits.check()?;
        let holds =
            |wire: &Wire| encoding.all(&[&wire.literals[..], &[outputs[wire.from]]].concat());
        let wires = Vec::from_iter(gate.wires.iter().map(holds));
        outputs.push(if gate.is_sum { encoding.any(&wires) } else { encoding.all(&wires) });
        if is_doubtful(gate) {
            overlaps.push((place, encoding.two_of(&wires)));
        }
    }
    let mut cnf = Cnf::new(encoding.variables as usize)?;
    for clause in &encoding.clauses {
        cnf.add_clause(clause)?;
    }
    cnf.add_clause(&Vec::from_iter(overlaps.iter().map(|&(_, literal)| literal)))?;
    let Some(values) = solve(limits, &cnf, &[])? else { return Ok(None) };
    let overlap = overlaps.into_iter().find(|&(_, literal)| values[literal as usize - 1]);
    Ok(overlap.map(|(place, _)| place))
}
