//! An order of a netlist's variables from its shape alone.

use std::cmp::Reverse;

use super::{Gates, Node, Wire};

impl Gates {
    /// For each node: the most gates on a path from a variable to it.
    fn depths(&self) -> Vec<u32> {
        let mut depths: Vec<u32> = Vec::new();
        for node in &self.nodes {
            let deepest = node.operands().iter().map(|wire| depths[wire.node()]).max();
            depths.push(deepest.map_or(0, |depth| depth + 1));
        }
        depths
    }

    /// All variables, as a depth-first search from the roots meets them, deeper gates first. A new variable goes right
    /// after the last one that the search met for the same root, which interleaves the bits of operands.
    pub(super) fn static_order(&self, roots: &[Wire]) -> Vec<usize> {
        let (depths, head) = (self.depths(), self.variables);
        // The variable after each, and after the head of the list.
        let mut next: Vec<Option<usize>> = vec![None; head + 1];
        // For each node that was met: the root that it was met for, and the last variable by then.
        let mut met: Vec<Option<(usize, usize)>> = vec![None; self.nodes.len()];
        let mut roots = roots.to_vec();
        roots.sort_by_key(|root| Reverse(depths[root.node()]));
        let mut tail = head;
        for (turn, root) in roots.into_iter().enumerate() {
            let (mut last, mut stack) = (tail, vec![(root.node(), false)]);
            while let Some((node, is_done)) = stack.pop() {
                match (met[node], &self.nodes[node]) {
                    (Some((earlier, after)), _) if earlier != turn => last = after,
                    (Some(_), _) => continue,
                    (None, &Node::Variable(number)) => {
                        next[number] = next[last].replace(number);
                        tail = if last == tail { number } else { tail };
                        last = number;
                    }
                    (None, _) if is_done => {}
                    (None, gate) => {
                        stack.push((node, true));
                        let mut operands = Vec::from_iter(gate.operands().iter().map(|w| w.node()));
                        // What chooses goes above what it chooses from.
                        let condition = matches!(gate, Node::Choice(_)).then(|| operands[0]);
                        operands
                            .sort_by_key(|&at| (condition == Some(at), depths[at], Reverse(at)));
                        stack.extend(operands.into_iter().map(|operand| (operand, false)));
                        continue;
                    }
                }
                met[node] = Some((turn, last));
            }
        }
        let unmet = (0..head).filter(|&number| met[self.variable(number).node()].is_none());
        std::iter::successors(next[head], |&number| next[number]).chain(unmet).collect()
    }
}
