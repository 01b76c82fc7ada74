//! The globals on graphs, over the graph of `helpers.mzn`.

use super::cases::Case;

const ARCS: [(usize, usize, i32); 4] = [(0, 1, 1), (1, 2, 1), (0, 2, 2), (2, 0, 3)];

struct Chosen {
    nodes: [bool; 3],
    arcs: Vec<(usize, usize, i32)>,
    start: usize,
}

fn chosen([a, b, c, d]: [i32; 4]) -> Chosen {
    let arcs = (0..4).filter(|place| (c + 4 * d) >> place & 1 == 1).map(|place| ARCS[place]);
    Chosen { nodes: [a % 2 == 1, a >= 2, b % 2 == 1], arcs: arcs.collect(), start: b as usize / 2 }
}

impl Chosen {
    fn spanning(self) -> Self {
        Self { nodes: [true; 3], ..self }
    }

    fn is_subgraph(&self) -> bool {
        self.arcs.iter().all(|arc| self.nodes[arc.0] && self.nodes[arc.1])
    }

    fn reached(&self, root: usize, is_directed: bool) -> [bool; 3] {
        let mut reached = [false; 3];
        reached[root] = true;
        for &(from, to, _) in self.arcs.iter().cycle().take(12) {
            reached[to] |= reached[from];
            reached[from] |= reached[to] && !is_directed;
        }
        reached
    }

    fn is_rooted(&self, root: usize, is_directed: bool) -> bool {
        self.is_subgraph() && self.reached(root, is_directed) == self.nodes
    }

    fn is_tree(&self, root: usize, is_directed: bool) -> bool {
        let nodes = self.nodes.iter().filter(|&&node| node).count();
        self.is_rooted(root, is_directed) && self.arcs.len() + 1 == nodes
    }

    /// Whether it is a path from `start` to the last node.
    fn is_path(&self, is_directed: bool) -> bool {
        let degree = |node| self.arcs.iter().filter(|arc| arc.0 == node || arc.1 == node).count();
        self.is_tree(self.start, is_directed) && degree(self.start) == 1 && degree(2) == 1
    }

    /// MiniZinc lets an arc leave a node that is not chosen.
    fn is_dag(&self) -> bool {
        self.arcs.iter().all(|arc| self.nodes[arc.1] && !self.reached(arc.1, true)[arc.0])
    }

    fn length(&self) -> i32 {
        self.arcs.iter().map(|arc| arc.2).sum()
    }
}

#[rustfmt::skip]
pub(super) const CASES: &[Case] = &[
    Case("subgraph(tails, heads, nodes(x), arcs(x))", |x| chosen(x).is_subgraph()),
    Case("connected(tails, heads, nodes(x), arcs(x))", |x| (0..3).any(|root| chosen(x).is_rooted(root, false))),
    Case("dconnected(tails, heads, nodes(x), arcs(x))", |x| (0..3).any(|root| chosen(x).is_rooted(root, true))),
    Case("reachable(tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_rooted(chosen(x).start, false)),
    Case("dreachable(tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_rooted(chosen(x).start, true)),
    Case("tree(tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_tree(chosen(x).start, false)),
    Case("dtree(tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_tree(chosen(x).start, true)),
    Case("dag(tails, heads, nodes(x), arcs(x))", |x| chosen(x).is_dag()),
    Case("path(tails, heads, start(x), 3, nodes(x), arcs(x))", |x| chosen(x).is_path(false)),
    Case("dpath(tails, heads, start(x), 3, nodes(x), arcs(x))", |x| chosen(x).is_path(true)),
    Case("bounded_path(tails, heads, lengths, start(x), 3, nodes(x), arcs(x), 2)", |x| chosen(x).is_path(false) && chosen(x).length() == 2),
    Case("bounded_dpath(tails, heads, lengths, start(x), 3, nodes(x), arcs(x), 2)", |x| chosen(x).is_path(true) && chosen(x).length() == 2),
    Case("reachable(3, 4, tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_rooted(chosen(x).start, false)),
    Case("dreachable(3, 4, tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_rooted(chosen(x).start, true)),
    Case("tree(3, 4, tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_tree(chosen(x).start, false)),
    Case("dtree(3, 4, tails, heads, start(x), nodes(x), arcs(x))", |x| chosen(x).is_tree(chosen(x).start, true)),
    Case("path(3, 4, tails, heads, start(x), 3, nodes(x), arcs(x))", |x| chosen(x).is_path(false)),
    Case("dpath(3, 4, tails, heads, start(x), 3, nodes(x), arcs(x))", |x| chosen(x).is_path(true)),
    Case("bounded_path(3, 4, tails, heads, lengths, start(x), 3, nodes(x), arcs(x), 2)", |x| chosen(x).is_path(false) && chosen(x).length() == 2),
    Case("bounded_dpath(3, 4, tails, heads, lengths, start(x), 3, nodes(x), arcs(x), 2)", |x| chosen(x).is_path(true) && chosen(x).length() == 2),
    // The root or the sink may be no node, and a path may have no edge.
    Case("reachable(tails, heads, a, [true, true, odd(b)], arcs(x))", |x @ [a, b, ..]| a > 0 && Chosen { nodes: [true, true, b % 2 == 1], ..chosen(x) }.is_rooted(a as usize - 1, false)),
    Case("dpath(tails, heads, a, b, [odd(c), big(c), odd(d)], [big(d), false, false, false])", |x| [[1, 1, 1, 0], [2, 2, 2, 0], [3, 3, 0, 1], [1, 2, 3, 2]].contains(&x)),
    Case("steiner(3, 4, tails, heads, lengths, nodes(x), arcs(x), 3)", |x| (0..3).any(|root| chosen(x).is_tree(root, false)) && chosen(x).length() == 3),
    Case("dsteiner(3, 4, tails, heads, lengths, start(x), nodes(x), arcs(x), 2)", |x| chosen(x).is_tree(chosen(x).start, true) && chosen(x).length() == 2),
    Case("weighted_spanning_tree(3, 4, tails, heads, lengths, arcs(x), a + 1)", |x| chosen(x).spanning().is_tree(0, false) && chosen(x).length() == x[0] + 1),
    Case("d_weighted_spanning_tree(3, 4, tails, heads, lengths, start(x), arcs(x), a + 1)", |x| chosen(x).spanning().is_tree(chosen(x).start, true) && chosen(x).length() == x[0] + 1),
];
