//! Netlists: gates and latches, their BDDs, their comparison, and the states that they reach.

mod build;
mod clauses;
mod machine;
mod modules;
mod order;
mod rules;
mod simulate;
mod sweep;

use std::ops::{BitXor, Not};

pub use modules::{Influence, ModuleDiagrams, Modules};
use pleach_base::Map;

/// A constant, a variable or a gate, perhaps negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire(u32);

impl Wire {
    /// Always 0.
    pub const FALSE: Self = Self(0);
    /// Always 1.
    pub const TRUE: Self = Self(1);

    fn of(node: usize) -> Self {
        Self(2 * node as u32)
    }

    fn node(self) -> usize {
        self.0 as usize / 2
    }

    fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// What becomes of it where each node has become one of `wires`.
    fn moved(self, wires: &[Self]) -> Self {
        wires[self.node()] ^ self.is_negated()
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self ^ true
    }
}

impl BitXor<bool> for Wire {
    type Output = Self;

    fn bitxor(self, negates: bool) -> Self {
        Self(self.0 ^ u32::from(negates))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    False,
    /// By its number.
    Variable(usize),
    And(Box<[Wire]>),
    Xor([Wire; 2]),
    /// The second where the first is 1, and the third elsewhere.
    Choice([Wire; 3]),
}

impl Node {
    fn operands(&self) -> &[Wire] {
        match self {
            Self::False | Self::Variable(_) => &[],
            Self::And(wires) => wires,
            Self::Xor(wires) => wires,
            Self::Choice(wires) => wires,
        }
    }
}

/// Gates over numbered variables. Each lies after its operands, and equal ones are one.
#[derive(Clone, Debug)]
pub struct Gates {
    nodes: Vec<Node>,
    known: Map<Node, Wire>,
    variables: usize,
}

impl Gates {
    /// With no gate yet.
    pub fn new(variables: usize) -> Self {
        let nodes = [Node::False].into_iter().chain((0..variables).map(Node::Variable)).collect();
        Self { nodes, known: Map::default(), variables }
    }

    /// The wire of a variable.
    pub fn variable(&self, number: usize) -> Wire {
        Wire::of(1 + number)
    }

    /// The number of the variable that a wire is, or negates.
    pub fn variable_of(&self, wire: Wire) -> Option<usize> {
        wire.node().checked_sub(1).filter(|&number| number < self.variables)
    }

    /// For each variable, whether some path of gates leads from it to one of the roots.
    pub fn support(&self, roots: impl IntoIterator<Item = Wire>) -> Vec<bool> {
        self.uses(roots)[1..][..self.variables].iter().map(|&uses| uses > 0).collect()
    }

    /// How often each node is a root, or an operand of a gate that leads to one.
    fn uses(&self, roots: impl IntoIterator<Item = Wire>) -> Vec<u32> {
        let mut uses = vec![0; self.nodes.len()];
        for root in roots {
            uses[root.node()] += 1;
        }
        for (number, node) in self.nodes.iter().enumerate().rev() {
            if uses[number] > 0 {
                for operand in node.operands() {
                    uses[operand.node()] += 1;
                }
            }
        }
        uses
    }

    fn add(&mut self, node: Node) -> Wire {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Wire::of(self.nodes.len() - 1)
        })
    }

    /// The two operands of a conjunction that `wire` negates.
    fn negated_pair(&self, wire: Wire) -> Option<[Wire; 2]> {
        let Node::And(operands) = &self.nodes[wire.node()] else { return None };
        operands[..].try_into().ok().filter(|_| wire.is_negated())
    }

    /// The one gate that a conjunction of two negated conjunctions is, if those have opposite operands. That is how
    /// an and-inverter graph says exclusive or, and choice.
    fn as_choice(&mut self, wires: &[Wire]) -> Option<Wire> {
        let &[first, second] = wires else { return None };
        let (first, second) = (self.negated_pair(first)?, self.negated_pair(second)?);
        let places = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let (a, b) = places.into_iter().find(|&(a, b)| first[a] == !second[b])?;
        Some(!self.choice(first[a], first[1 - a], second[1 - b]))
    }

    fn choice(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        if then == !otherwise {
            self.xor(condition, otherwise)
        } else {
            self.add(Node::Choice([condition, then, otherwise]))
        }
    }

    /// Whether all are 1.
    pub fn and(&mut self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        let mut wires = Vec::from_iter(wires.into_iter().filter(|&wire| wire != Wire::TRUE));
        wires.sort_unstable();
        wires.dedup();
        match wires[..] {
            [] => Wire::TRUE,
            [only] => only,
            [Wire::FALSE, ..] => Wire::FALSE,
            _ if wires.windows(2).any(|pair| pair[0] == !pair[1]) => Wire::FALSE,
            _ => self.as_choice(&wires).unwrap_or_else(|| self.add(Node::And(wires.into()))),
        }
    }

    /// Whether any is 1.
    pub fn or(&mut self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        !self.and(wires.into_iter().map(Wire::not))
    }

    /// Whether just one is 1.
    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let (first, second) = (Wire::of(a.node().min(b.node())), Wire::of(a.node().max(b.node())));
        let plain = if first == second {
            Wire::FALSE
        } else if first == Wire::FALSE {
            second
        } else {
            self.add(Node::Xor([first, second]))
        };
        plain ^ (a.is_negated() != b.is_negated())
    }

    /// Whether at least so many are 1. The gates count in unary, by halves.
    pub fn at_least(&mut self, least: usize, wires: &[Wire]) -> Wire {
        match least {
            0 => Wire::TRUE,
            1 => self.or(wires.iter().copied()),
            _ if least > wires.len() => Wire::FALSE,
            _ if 2 * least > wires.len() + 1 => {
                let negated = Vec::from_iter(wires.iter().copied().map(Wire::not));
                !self.at_least(wires.len() + 1 - least, &negated)
            }
            _ => self.unary_sum(wires, least)[least],
        }
    }

    /// For each number up to `most` that the wires can reach: whether at least so many are 1.
    fn unary_sum(&mut self, wires: &[Wire], most: usize) -> Vec<Wire> {
        if let [only] = *wires {
            return vec![Wire::TRUE, only];
        }
        let (first, second) = wires.split_at(wires.len() / 2);
        let (first, second) = (self.unary_sum(first, most), self.unary_sum(second, most));
        let mut sums = Vec::new();
        for sum in 0..=most.min(wires.len()) {
            let shares = (sum + 1).saturating_sub(second.len())..first.len().min(sum + 1);
            let ways = shares.map(|share| self.and([first[share], second[sum - share]]));
            let ways = Vec::from_iter(ways);
            sums.push(self.or(ways));
        }
        sums
    }

    /// The number of gates and variables.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Adds a node of other gates, whose earlier nodes have become `wires`.
    fn add_moved(&mut self, node: &Node, wires: &[Wire]) -> Wire {
        let moved = |wire: &Wire| wire.moved(wires);
        match node {
            Node::False => Wire::FALSE,
            Node::Variable(number) => self.variable(*number),
            Node::And(operands) => self.and(operands.iter().map(moved)),
            Node::Xor([a, b]) => self.xor(moved(a), moved(b)),
            Node::Choice([a, b, c]) => self.choice(moved(a), moved(b), moved(c)),
        }
    }

    /// Adds the gates of `other`, with these wires for its variables. Returns what becomes of its wires.
    pub fn absorb(&mut self, other: &Self, variables: &[Wire]) -> impl Fn(Wire) -> Wire + use<> {
        let mut wires = [&[Wire::FALSE], &variables[..other.variables]].concat();
        for node in &other.nodes[wires.len()..] {
            wires.push(self.add_moved(node, &wires));
        }
        move |wire| wire.moved(&wires)
    }
}

/// What a file says of a latch's first value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// It has this one.
    At(bool),
    /// It may have either.
    Either,
    /// The file has no place for it, as with Yosys's cells in BLIF.
    Unstated {
        /// What its reset gives it, if it has one.
        reset_value: Option<bool>,
    },
}

impl Start {
    /// The one value that it has at the start, where a latch with a reset starts as after that.
    pub fn value(self) -> Option<bool> {
        match self {
            Self::At(value) => Some(value),
            Self::Either => None,
            Self::Unstated { reset_value } => reset_value,
        }
    }
}

/// One bit of a netlist's state.
#[derive(Clone, Debug)]
pub struct Latch {
    /// Its value in the next step.
    pub next: Wire,
    /// Where another netlist may have either value for that.
    pub dont_care: Wire,
    /// Its value at the start.
    pub start: Start,
    /// Where its file defines it, for messages.
    pub line: Option<u64>,
}

/// A function that a netlist offers by name.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    /// Its value. Unless it is a constraint itself, that is 1 only where all constraints hold.
    pub wire: Wire,
    /// Where another netlist may have either value.
    pub dont_care: Wire,
    /// Whether it is a part of [`Netlist::constraint`].
    pub is_constraint: bool,
}

/// When a netlist's latches step.
#[derive(Clone, Debug)]
pub enum Clock {
    /// All together, by a clock that the file does not name.
    Implicit,
    /// All together, when this wire rises. It is an input, or the negation of one.
    Rising(Wire),
    /// Not all together. The text has the place and the cause.
    Irregular(String),
}

/// A netlist. Its variables are the inputs, and then the latches.
#[derive(Clone, Debug)]
pub struct Netlist {
    /// The logic.
    pub gates: Gates,
    /// Of each variable.
    pub names: Vec<String>,
    /// The other names of each variable.
    pub aliases: Vec<Vec<String>>,
    /// For the last variables.
    pub latches: Vec<Latch>,
    /// With their names.
    pub outputs: Vec<(String, Output)>,
    /// What holds at every moment of a run, the last one too.
    pub constraint: Wire,
    /// When the latches step.
    pub clock: Clock,
    /// Whether the file also has properties of endless runs, which are not kept.
    pub has_liveness: bool,
}

impl Netlist {
    /// How many of the variables are inputs.
    pub fn input_count(&self) -> usize {
        self.names.len() - self.latches.len()
    }

    /// The latches, each with the number of its variable.
    pub fn numbered_latches(&self) -> impl Iterator<Item = (usize, &Latch)> {
        (self.input_count()..).zip(&self.latches)
    }
}
