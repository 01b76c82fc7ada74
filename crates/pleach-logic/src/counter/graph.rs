//! A formula as a graph whose sets of nodes are bitsets.
//!
//! There is a node for each variable and for each clause of three or more literals. A binary clause is an
//! edge between its variables: while both are open, it is not satisfied. So the open variables and the live
//! long clauses of a part say exactly what is left of the formula there.

use pleach_base::Lists;
use pleach_sat::Lit;

use super::blocking::Blocking;
use super::part;

/// What a node that is a clause has in place of a variable.
const CLAUSE: u32 = u32::MAX;

/// Some of the 64 nodes of one word.
#[derive(Clone, Copy, Default)]
pub(super) struct Nodes {
    pub(super) word: u32,
    pub(super) bits: u64,
}

impl Nodes {
    #[inline(always)]
    pub(super) fn one(node: usize) -> Self {
        Self { word: (node / 64) as u32, bits: 1 << (node % 64) }
    }
}

pub(super) fn packed(mut nodes: Vec<u32>) -> Vec<Nodes> {
    nodes.sort_unstable();
    let pack = |run: &[u32]| Nodes {
        word: run[0] / 64,
        bits: run.iter().fold(0, |bits, node| bits | 1 << (node % 64)),
    };
    nodes.chunk_by(|a, b| a / 64 == b / 64).map(pack).collect()
}

pub(super) struct Graph {
    /// For each node.
    pub(super) neighbours: Lists<Nodes>,
    /// For each node, its literals if it is a clause.
    pub(super) literals: Lists<Lit>,
    /// For each literal, the long clauses that have it.
    pub(super) clauses: Lists<Nodes>,
    /// The node of each variable, and the variable of each node.
    pub(super) nodes: Vec<u32>,
    pub(super) vars: Vec<u32>,
    /// The nodes that are variables, and those that are counted variables.
    pub(super) is_variable: Vec<u64>,
    pub(super) is_counted: Vec<u64>,
    pub(super) blocking: Option<Blocking>,
}

impl Graph {
    /// The variables keep their order, and a clause follows the last of its own, so that neighbours tend
    /// to share a word.
    pub(super) fn new(clauses: &[Vec<Lit>], counted: &[bool]) -> Self {
        let last = |clause: &[Lit]| clause.iter().map(|literal| literal.var()).max();
        let long = clauses.iter().filter(|clause| clause.len() > 2);
        let mut long = Vec::from_iter(long.map(|clause| (last(clause), clause)));
        long.sort_by_key(|&(last, _)| last);
        let count = counted.len() + long.len();
        let (mut nodes, mut vars, mut literals) = (Vec::new(), Vec::new(), Vec::new());
        let (mut is_variable, mut is_counted) = (vec![0; count / 64 + 1], vec![0; count / 64 + 1]);
        let mut long = long.into_iter().peekable();
        for (var, &counts) in counted.iter().enumerate() {
            let Nodes { word, bits } = Nodes::one(vars.len());
            is_variable[word as usize] |= bits;
            is_counted[word as usize] |= if counts { bits } else { 0 };
            nodes.push(vars.len() as u32);
            vars.push(var as u32);
            literals.push(Vec::new());
            while let Some((_, clause)) = long.next_if(|&(last, _)| last == Some(var)) {
                vars.push(CLAUSE);
                literals.push(clause.clone());
            }
        }
        let mut neighbours = vec![Vec::new(); count];
        let mut join = |a: u32, b: u32| {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        };
        let mut occurrences = vec![Vec::new(); 2 * counted.len()];
        for (node, clause) in (0..).zip(&literals) {
            for literal in clause {
                join(node, nodes[literal.var()]);
                occurrences[literal.index()].push(node);
            }
        }
        for clause in clauses {
            if let [a, b] = clause[..] {
                join(nodes[a.var()], nodes[b.var()]);
            }
        }
        let graph = Self {
            neighbours: Lists::from_iter(neighbours.into_iter().map(packed)),
            literals: Lists::from_iter(literals),
            clauses: Lists::from_iter(occurrences.into_iter().map(packed)),
            nodes,
            vars,
            is_variable,
            is_counted,
            blocking: None,
        };
        Self { blocking: Blocking::new(&graph, clauses, counted), ..graph }
    }

    /// The words of a bitset of nodes.
    pub(super) fn words(&self) -> usize {
        self.is_variable.len()
    }

    /// The part that has every node.
    pub(super) fn whole(&self) -> Vec<u64> {
        let mut whole = Vec::new();
        let all = packed((0..self.vars.len() as u32).collect());
        part::write(all.iter().map(|nodes| (nodes.word as usize, nodes.bits)), &mut whole);
        whole
    }

    #[inline(always)]
    pub(super) fn node_of(&self, literal: Lit) -> usize {
        self.nodes[literal.var()] as usize
    }
}
