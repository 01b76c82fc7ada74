//! Gates as clauses, by Tseitin's encoding.

use pleach_core::Result;

use super::{Gates, Node, Wire};
use crate::Cnf;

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
        let literal = |wire: &Wire| numbers[wire.node()] * if wire.is_negated() { -1 } else { 1 };
        let mut cnf = Cnf::new(last as usize)?;
        cnf.add_clause(&[literal(&Wire::TRUE)])?;
        for ((node, &gate), _) in self.nodes.iter().zip(&numbers).zip(uses).filter(|n| n.1 > 0) {
            let inputs = Vec::from_iter(node.operands().iter().map(literal));
            let (condition, then, otherwise) = match (node, &inputs[..]) {
                (Node::Xor(_), &[a, b]) => (a, -b, b),
                (Node::Choice(_), &[a, b, c]) => (a, b, c),
                (Node::And(_), _) => {
                    inputs.iter().try_for_each(|&input| cnf.add_clause(&[-gate, input]))?;
                    let clause = Vec::from_iter(inputs.iter().map(|input| -input).chain([gate]));
                    cnf.add_clause(&clause)?;
                    continue;
                }
                _ => continue,
            };
            for (unless, value) in [(-condition, then), (condition, otherwise)] {
                cnf.add_clause(&[unless, -value, gate])?;
                cnf.add_clause(&[unless, value, -gate])?;
            }
        }
        cnf.add_clause(&Vec::from_iter(roots.iter().map(literal)))?;
        Ok(cnf)
    }
}
