//! Rules that must all hold, as clauses with few helpers. Each helper is a gate, and so is defined both ways.

use pleach_core::Result;

use super::{Gates, Node, Wire};
use crate::Cnf;

/// A clause with several conjunctions in it is multiplied out if that gives no more clauses than this.
const MOST_PRODUCT: usize = 16;

/// A clause with one is multiplied out if that gives no more literals than this.
const MOST_LITERALS: usize = 4096;

/// A gate with no more operands than this, all of them variables, is written out wherever it is used.
const FEW_OPERANDS: usize = 4;

/// Up to so many wires exclude each other pair by pair. More do so in this many groups, which keeps the clauses linear.
const GROUPS: usize = 8;

impl Gates {
    /// Whether at most one is 1.
    pub fn at_most_one(&mut self, wires: &[Wire]) -> Wire {
        let (mut conditions, mut groups) = (Vec::new(), Vec::new());
        for group in wires.chunks(wires.len().div_ceil(GROUPS).max(1)) {
            if group.len() > 1 {
                conditions.push(self.at_most_one(group));
            }
            let any = self.or(group.iter().copied());
            conditions.extend(groups.iter().map(|&other: &Wire| self.or([!any, !other])));
            groups.push(any);
        }
        self.and(conditions)
    }

    /// A wire as a conjunction of clauses of other wires, unless it is to stay a literal.
    fn opened(&self, wire: Wire, uses: &[u32]) -> Option<Vec<Vec<Wire>>> {
        let (node, negates) = (&self.nodes[wire.node()], wire.is_negated());
        let is_variable = |wire: &Wire| self.variable_of(*wire).is_some();
        let is_small =
            node.operands().len() <= FEW_OPERANDS && node.operands().iter().all(is_variable);
        let (condition, then, otherwise) = match *node {
            Node::False => return Some(if negates { Vec::new() } else { vec![Vec::new()] }),
            _ if !is_small && uses[wire.node()] > 1 => return None,
            Node::And(ref wires) if negates => {
                return Some(vec![wires.iter().map(|&w| !w).collect()]);
            }
            Node::And(ref wires) => return Some(wires.iter().map(|&wire| vec![wire]).collect()),
            Node::Xor([a, b]) => (a, !b, b),
            Node::Choice([a, b, c]) => (a, b, c),
            Node::Variable(_) => return None,
        };
        Some(vec![vec![!condition, then ^ negates], vec![condition, otherwise ^ negates]])
    }

    /// Clauses of wires that say what `rule` does.
    fn clauses_of(&self, rule: Wire, uses: &[u32]) -> Vec<Vec<Wire>> {
        let (mut done, mut stack) = (Vec::new(), vec![vec![rule]]);
        // Parities of parities would double the clauses again and again.
        let mut splits_left = MOST_PRODUCT * MOST_PRODUCT;
        while let Some(mut unread) = stack.pop() {
            let (mut clause, mut conjunctions) = (Vec::new(), Vec::new());
            while let Some(wire) = unread.pop() {
                match self.opened(wire, uses) {
                    None => clause.push(wire),
                    Some(clauses) if clauses.len() == 1 => unread.extend(&clauses[0]),
                    Some(clauses) => conjunctions.push((wire, clauses)),
                }
            }
            let product =
                conjunctions.iter().fold(1usize, |all, one| all.saturating_mul(one.1.len()));
            let is_conjunction = |wire: Wire| matches!(self.nodes[wire.node()], Node::And(_));
            let splits = match &conjunctions[..] {
                [] => false,
                [(wire, _)] if is_conjunction(*wire) => clause.len() * product <= MOST_LITERALS,
                _ if product <= MOST_PRODUCT && splits_left > 0 => {
                    splits_left -= 1;
                    true
                }
                _ => false,
            };
            let split = conjunctions.pop_if(|_| splits);
            clause.extend(conjunctions.iter().map(|(wire, _)| wire));
            match split {
                Some((_, parts)) => {
                    stack.extend(parts.iter().map(|part| [&clause[..], part].concat()))
                }
                None if product > 0 => done.push(clause),
                None => {}
            }
        }
        done
    }

    /// A formula that holds where all `rules` are 1, and for each rule, the number of clauses up to its last. The clauses after
    /// those define the helpers, which come after the variables of the gates.
    pub fn rules_to_cnf(&self, rules: &[Wire]) -> Result<(Cnf, Vec<usize>)> {
        let uses = self.uses(rules.iter().copied());
        let (mut clauses, mut ends) = (Vec::new(), Vec::new());
        for &rule in rules {
            clauses.extend(self.clauses_of(rule, &uses));
            ends.push(clauses.len());
        }
        let is_needed = self.uses(clauses.iter().flatten().copied());
        let (mut numbers, mut last) = (Vec::new(), 0);
        for (node, &uses) in is_needed.iter().enumerate() {
            last += i32::from(uses > 0 || (1..=self.variables).contains(&node));
            numbers.push(last);
        }
        debug_assert_eq!(is_needed[0], 0, "no clause and no gate has a constant");
        let literal = |wire: Wire| numbers[wire.node()] * if wire.is_negated() { -1 } else { 1 };
        let mut cnf = Cnf::new(last as usize)?;
        for clause in clauses {
            cnf.add_clause(&Vec::from_iter(clause.into_iter().map(literal)))?;
        }
        for ((node, &gate), uses) in self.nodes.iter().zip(&numbers).zip(is_needed) {
            if uses > 0 {
                node.define(gate, literal, |clause| cnf.add_clause(clause))?;
            }
        }
        Ok((cnf, ends))
    }
}
