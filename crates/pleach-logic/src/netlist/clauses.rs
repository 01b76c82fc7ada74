//! Gates as clauses, by Tseitin's encoding.

use pleach_core::Result;

use super::{Gates, Node, Wire};
use crate::Cnf;

impl Node {
    /// Calls `add` on the clauses which say that the literal `gate` has its value. Literals are DIMACS numbers.
    pub(super) fn define(
        &self,
        gate: i32,
        literal: impl Fn(Wire) -> i32,
        mut add: impl FnMut(&[i32]) -> Result<()>,
    ) -> Result<()> {
        let (condition, then, otherwise) = match self {
            Self::False => return add(&[-gate]),
            Self::Variable(_) => return Ok(()),
            Self::And(wires) => {
                wires.iter().try_for_each(|&wire| add(&[-gate, literal(wire)]))?;
                return add(&Vec::from_iter(
                    wires.iter().map(|&wire| -literal(wire)).chain([gate]),
                ));
            }
            &Self::Xor([a, b]) => (literal(a), -literal(b), literal(b)),
            &Self::Choice([a, b, c]) => (literal(a), literal(b), literal(c)),
        };
        for (unless, value) in [(-condition, then), (condition, otherwise)] {
            add(&[unless, -value, gate])?;
            add(&[unless, value, -gate])?;
        }
        Ok(())
    }
}

impl Gates {
    /// A formula that holds where one of `roots` is 1. Its first variables are those of the gates, and they define the others.
    pub fn to_cnf(&self, roots: &[Wire]) -> Result<Cnf> {
        let uses = self.uses(roots.iter().copied());
        // The constant is the first node, and gets the first number after the variables.
        let mut numbers = Vec::from_iter(0..=self.variables as i32);
        let mut last = self.variables as i32 + 1;
        numbers[0] = last;
        for &uses in &uses[1 + self.variables..] {
            last += i32::from(uses > 0);
            numbers.push(last);
        }
        let literal = |wire: Wire| numbers[wire.node()] * if wire.is_negated() { -1 } else { 1 };
        let mut cnf = Cnf::new(last as usize)?;
        for ((node, &gate), uses) in self.nodes.iter().zip(&numbers).zip(uses) {
            if uses > 0 || *node == Node::False {
                node.define(gate, literal, |clause| cnf.add_clause(clause))?;
            }
        }
        cnf.add_clause(&Vec::from_iter(roots.iter().copied().map(literal)))?;
        Ok(cnf)
    }
}
