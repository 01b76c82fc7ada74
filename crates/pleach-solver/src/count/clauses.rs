//! A model as a CNF with as many solutions, for the counter that learns.

use std::collections::BTreeMap;
use std::sync::Arc;

use pleach_base::ones;
use pleach_core::{BigUint, Layered, Manager, Result};
use pleach_logic::{Cnf, Formula};

use crate::engine::Engine;
use crate::network::{Body, Constraint, Network, Role};
use crate::presolve::CONSTRAINT_STEPS;

/// The most edges of all diagrams, and pairs of all all-different constraints. Each takes about a clause.
const MAX_SIZE: usize = 1 << 20;

/// A diagram with up to so many ways to fail has a clause for each, and no variables for its nodes.
/// Paths can grow exponentially with the layers, so it is few.
const MAX_PATHS: usize = 32;

/// The literal that is true.
const TRUE: i32 = 1;

/// A model whose variables have up to 64 slots, with those that they had at the start of a count.
pub(super) struct Snapshot {
    network: Arc<Network>,
    words: Vec<u64>,
}

#[derive(Default)]
struct Clauses {
    variables: i32,
    clauses: Vec<Vec<i32>>,
}

impl Clauses {
    fn variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn at_most_one(&mut self, literals: &[i32]) {
        for (place, &literal) in literals.iter().enumerate() {
            self.clauses.extend(literals[..place].iter().map(|&other| vec![-literal, -other]));
        }
    }

    /// A literal for each slot of a variable.
    fn slots(&mut self, word: u64, count: u32) -> Vec<i32> {
        let live = match word.count_ones() {
            1 => vec![TRUE],
            2 => vec![self.variable(), -self.variables],
            many => Vec::from_iter((0..many).map(|_| self.variable())),
        };
        if live.len() > 2 {
            self.at_most_one(&live);
            self.clauses.push(live.clone());
        }
        let mut literals = vec![-TRUE; count as usize];
        for (slot, literal) in ones(word).zip(live) {
            literals[slot as usize] = literal;
        }
        literals
    }

    /// The clause of each path that can fail, unless there are too many.
    fn paths(diagram: &Layered, layers: &[&[i32]]) -> Option<Vec<Vec<i32>>> {
        let (mut clauses, mut paths) = (Vec::new(), vec![(0, Vec::new())]);
        for literals in layers {
            let mut longer = Vec::new();
            for (node, left) in paths {
                let edges = diagram.edges_from(node);
                if edges.len() < literals.len() {
                    let allowed = edges.iter().map(|edge| literals[edge.value as usize]);
                    clauses.push(left.iter().copied().chain(allowed).collect());
                }
                for edge in edges.iter().filter(|edge| !diagram.is_true(edge.to)) {
                    let literal = literals[edge.value as usize];
                    if literal != -TRUE {
                        longer.push((edge.to, [&left[..], &[-literal]].concat()));
                    }
                }
            }
            if clauses.len() + longer.len() > MAX_PATHS {
                return None;
            }
            paths = longer;
        }
        Some(clauses)
    }

    /// A node's variable is true just where the path goes through it, so it multiplies no count.
    fn diagram(&mut self, diagram: &Layered, layers: &[&[i32]]) {
        if let Some(clauses) = Self::paths(diagram, layers) {
            return self.clauses.extend(clauses);
        }
        let mut nodes = vec![TRUE];
        nodes.extend((1..diagram.node_count()).map(|_| self.variable()));
        let mut parents = Vec::from_iter(nodes.iter().map(|&node| vec![-node]));
        for (layer, literals) in layers.iter().enumerate() {
            for node in diagram.nodes(layer) {
                let (parent, edges) = (nodes[node as usize], diagram.edges_from(node));
                let allowed = edges.iter().map(|edge| literals[edge.value as usize]);
                self.clauses.push(allowed.chain([-parent]).collect());
                let mut ways: BTreeMap<u32, Vec<i32>> = BTreeMap::new();
                for edge in edges {
                    let (literal, child) = (literals[edge.value as usize], nodes[edge.to as usize]);
                    self.clauses.push(vec![-parent, -literal, child]);
                    ways.entry(edge.to).or_insert_with(|| vec![-parent, -child]).push(literal);
                }
                for (child, clause) in ways {
                    parents[child as usize].push(parent);
                    self.clauses.push(clause);
                }
            }
        }
        self.clauses.extend(parents.into_iter().skip(1));
    }
}

impl Snapshot {
    /// Unless the model is too large, or has a constraint that is no diagram. With all-different alone, the plain
    /// counter always does better.
    pub(super) fn of(engine: &Engine) -> Option<Self> {
        let (network, mut size, mut has_diagram) = (&engine.network, 0, false);
        for constraint in &network.constraints {
            has_diagram |= matches!(constraint.body, Body::Diagram(_));
            size += match &constraint.body {
                Body::Diagram(shape) => shape.layered.edges().len(),
                Body::Distinct(_) => constraint.vars.len().pow(2) * 32,
                Body::Lazy { .. } | Body::Bounds(_) | Body::Global(_) => return None,
            };
        }
        let words = engine.domains.single_words().filter(|_| has_diagram && size <= MAX_SIZE)?;
        let has_slots = network.values.iter().all(|values| values.slots().is_some());
        has_slots.then(|| Self { network: Arc::clone(network), words: words.to_vec() })
    }

    pub(super) fn is_boolean(&self) -> bool {
        self.words.iter().all(|word| word.count_ones() <= 2)
    }

    pub(super) fn count(&self, manager: &Manager) -> Result<BigUint> {
        let Network { values, roles, constraints, has_witnesses, .. } = &*self.network;
        let mut all = Clauses { variables: TRUE, clauses: vec![vec![TRUE]] };
        let (mut literals, mut shown) = (Vec::new(), Vec::new());
        for ((&word, values), &role) in self.words.iter().zip(&**values).zip(roles) {
            let first = all.variables as usize;
            literals.push(all.slots(word, values.bits()));
            shown.extend((first..all.variables as usize).filter(|_| role != Role::Witness));
        }
        for Constraint { vars, body } in constraints {
            manager.limits().spend(10 * CONSTRAINT_STEPS)?;
            let layers = Vec::from_iter(vars.iter().map(|&var| &literals[var as usize][..]));
            match body {
                Body::Diagram(shape) => all.diagram(&shape.layered, &layers),
                Body::Distinct(alignment) => {
                    for mut takers in alignment.takers(&layers).into_values() {
                        takers.retain(|&literal| literal != -TRUE);
                        all.at_most_one(&takers);
                    }
                }
                Body::Lazy { .. } | Body::Bounds(_) | Body::Global(_) => {
                    unreachable!("such a model has no snapshot")
                }
            }
        }
        let _charge = manager.limits().memory().reserve(80 * all.clauses.len())?;
        let mut cnf = Cnf::new(all.variables as usize)?;
        for clause in all.clauses {
            cnf.add_clause(&clause)?;
        }
        let formula = Formula::new(&cnf);
        if *has_witnesses { formula.over(shown) } else { formula }.count(manager)
    }
}
