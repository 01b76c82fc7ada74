//! Blocked clauses. A clause is blocked on a hidden literal if all its resolvents on that are always true. Any solution of the
//! other clauses then becomes one of all by changing only that literal, so the clause can go without changing the count.
//!
//! Each branch blocks more clauses. They leave the part, and so its key in the cache.

use pleach_base::Lists;
use pleach_sat::Lit;

use super::graph::{Graph, Nodes, packed};

/// The clauses of a variable are not compared if there are more pairs than this. It can still be pure.
const MOST_PAIRS: usize = 2500;

/// A clause is not compared if it has more literals than this.
const LONGEST: usize = 100;

/// What tells from the open nodes of a part which of its clauses are blocked.
pub(super) struct Blocking {
    /// For each hidden literal: the nodes that are open while it is in a live clause. For a binary clause, that is its other
    /// variable.
    pub(super) uses: Lists<Nodes>,
    /// For each hidden variable: its long clauses, each with the number of its list of partners.
    pub(super) clauses: Lists<(Nodes, u32)>,
    /// The nodes of the clauses whose resolvents with one clause say something.
    pub(super) partners: Lists<Nodes>,
}

impl Blocking {
    /// `None` if no variable is hidden.
    pub(super) fn new(graph: &Graph, clauses: &[Vec<Lit>], counted: &[bool]) -> Option<Self> {
        if counted.iter().all(|&is_counted| is_counted) {
            return None;
        }
        // For each hidden literal: the node and the literals of each of its clauses.
        let mut uses = vec![Vec::<(u32, &[Lit])>::new(); 2 * counted.len()];
        let is_hidden = |literal: &&Lit| !counted[literal.var()];
        for node in 0..graph.vars.len() {
            for literal in graph.literals.of(node).iter().filter(is_hidden) {
                uses[literal.index()].push((node as u32, graph.literals.of(node)));
            }
        }
        for clause in clauses.iter().filter(|clause| clause.len() == 2) {
            for place in (0..2).filter(|&place| is_hidden(&&clause[place])) {
                uses[clause[place].index()].push((graph.node_of(clause[1 - place]) as u32, clause));
            }
        }
        let (mut of_vars, mut partners) = (vec![Vec::new(); counted.len()], Vec::new());
        let mut is_in_clause = vec![false; uses.len()];
        for pivot in (0..uses.len() as u32).map(Lit::at) {
            let (own, others) = (&uses[pivot.index()], &uses[(!pivot).index()]);
            let long = own.iter().filter(|(_, clause)| (3..=LONGEST).contains(&clause.len()));
            for &(node, clause) in long.filter(|_| own.len() * others.len() <= MOST_PAIRS) {
                for &literal in clause {
                    is_in_clause[literal.index()] = literal != pivot;
                }
                let clashes = |other: &[Lit]| {
                    other.iter().take(LONGEST).any(|&literal| is_in_clause[(!literal).index()])
                };
                let telling = others.iter().filter(|other| !clashes(other.1));
                of_vars[pivot.var()].push((Nodes::one(node as usize), partners.len() as u32));
                partners.push(packed(telling.map(|other| other.0).collect()));
                for &literal in clause {
                    is_in_clause[literal.index()] = false;
                }
            }
        }
        Some(Self {
            uses: Lists::from_iter(
                uses.iter().map(|uses| packed(uses.iter().map(|it| it.0).collect())),
            ),
            clauses: Lists::from_iter(of_vars),
            partners: Lists::from_iter(partners),
        })
    }
}
