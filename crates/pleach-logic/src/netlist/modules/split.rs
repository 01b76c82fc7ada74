//! Rewriting gates so that they have more modules, and finding those.

use pleach_base::Map;

use crate::netlist::{Gates, Node, Wire};

/// Each round of rewriting can open the way for another. Few trees change after the third.
const MOST_ROUNDS: usize = 8;

/// When a depth-first walk from the root meets the nodes, as in Dutuit and Rauzy's algorithm.
pub(super) struct Visits {
    /// For each node: the first and the last time at which it or a node below it is met.
    spans: Vec<(u32, u32)>,
    /// Whether nothing below a node is met except through it. That holds of each variable.
    pub(super) is_module: Vec<bool>,
}

impl Visits {
    pub(super) fn of(gates: &Gates, root: Wire) -> Self {
        let count = gates.nodes.len();
        let (mut spans, mut left) = (vec![(0, 0); count], vec![0; count]);
        let mut stack = vec![(root.node(), false)];
        for time in 1.. {
            let Some((node, is_leaving)) = stack.pop() else { break };
            spans[node].1 = time;
            if is_leaving {
                left[node] = time;
            } else if spans[node].0 == 0 {
                spans[node].0 = time;
                stack.push((node, true));
                stack.extend(gates.nodes[node].operands().iter().map(|wire| (wire.node(), false)));
            }
        }
        let mut is_module = vec![false; count];
        for node in (0..count).filter(|&node| left[node] > 0) {
            let below = gates.nodes[node].operands().iter().map(|wire| spans[wire.node()]);
            let (first, last) = below.fold((u32::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)));
            is_module[node] = spans[node].0 < first && last < left[node];
            spans[node] = (spans[node].0.min(first), spans[node].1.max(last));
        }
        Self { spans, is_module }
    }
}

impl Gates {
    /// The gates that lead to `root`, where `conjoin` makes each conjunction anew from its number and the new wire of each
    /// earlier node.
    fn rewritten(
        &self,
        root: Wire,
        mut conjoin: impl FnMut(&mut Self, usize, &[Wire]) -> Wire,
    ) -> (Self, Wire) {
        let (mut gates, mut wires) = (Self::new(self.variables), Vec::new());
        for ((number, node), uses) in self.nodes.iter().enumerate().zip(self.uses([root])) {
            wires.push(match node {
                _ if uses == 0 => Wire::FALSE,
                Node::And(_) => conjoin(&mut gates, number, &wires),
                _ => gates.add_moved(node, &wires),
            });
        }
        (gates, root.moved(&wires))
    }

    /// The operands of a wire that is a conjunction, and is not negated.
    fn conjuncts(&self, wire: Wire) -> Option<&[Wire]> {
        let Node::And(operands) = &self.nodes[wire.node()] else { return None };
        Some(&operands[..]).filter(|_| !wire.is_negated())
    }

    /// Merges each conjunction into the conjunction that alone uses it.
    fn coalesced(&self, root: Wire) -> (Self, Wire) {
        let (uses, mut is_merged) = (self.uses([root]), vec![false; self.nodes.len()]);
        let used = (0..self.nodes.len()).filter(|&node| uses[node] > 0);
        for &wire in used.filter_map(|node| self.conjuncts(Wire::of(node))).flatten() {
            is_merged[wire.node()] = uses[wire.node()] == 1 && self.conjuncts(wire).is_some();
        }
        self.rewritten(root, |gates, node, wires| {
            let (mut operands, mut stack) = (Vec::new(), vec![node]);
            while let Some(part) = stack.pop().filter(|_| !is_merged[node]) {
                for wire in self.nodes[part].operands() {
                    if is_merged[wire.node()] {
                        stack.push(wire.node());
                    } else {
                        operands.push(wire.moved(wires));
                    }
                }
            }
            gates.and(operands)
        })
    }

    /// Takes what all operands of a conjunction have in common out of them: `(a | b) & (a | c)` is `a | (b & c)`.
    fn factored(&self, root: Wire) -> (Self, Wire) {
        let uses = self.uses([root]);
        self.rewritten(root, |gates, node, wires| {
            let (mut others, mut sums) = (Vec::new(), Vec::new());
            for operand in self.nodes[node].operands() {
                match gates.conjuncts(!operand.moved(wires)) {
                    Some(terms) if uses[operand.node()] == 1 => sums.push(terms.to_vec()),
                    _ => others.push(operand.moved(wires)),
                }
            }
            let mut common = sums.first().filter(|_| sums.len() > 1).cloned().unwrap_or_default();
            common.retain(|term| sums.iter().all(|terms| terms.binary_search(term).is_ok()));
            let rest = |terms: Vec<Wire>| {
                !gates.and(terms.into_iter().filter(|term| common.binary_search(term).is_err()))
            };
            let rests = Vec::from_iter(sums.into_iter().map(rest));
            if common.is_empty() {
                others.extend(rests);
            } else {
                common.push(!gates.and(rests));
                others.push(!gates.and(common));
            }
            gates.and(others)
        })
    }

    /// Gives a gate of their own to the modules that are operands of just the same conjunctions, and to any other operands of
    /// a module that share nothing with its remaining ones.
    fn grouped(&self, root: Wire) -> (Self, Wire) {
        let (visits, uses) = (Visits::of(self, root), self.uses([root]));
        let mut parents = vec![Vec::new(); 2 * self.nodes.len()];
        for node in (0..self.nodes.len()).filter(|&node| uses[node] > 0) {
            for wire in self.conjuncts(Wire::of(node)).unwrap_or_default() {
                parents[wire.0 as usize].push(node);
            }
        }
        let mut known: Map<&[usize], usize> = Map::default();
        let mut classes = vec![None; parents.len()];
        for (wire, parents) in parents.iter().enumerate() {
            if visits.is_module[wire / 2] && parents.len() == uses[wire / 2] as usize {
                classes[wire] = Some(*known.entry(parents).or_insert(wire));
            }
        }
        self.rewritten(root, |gates, node, wires| {
            let mut operands = self.nodes[node].operands().to_vec();
            let class = |wire: &Wire| classes[wire.0 as usize];
            operands.sort_by_key(|wire| (class(wire), visits.spans[wire.node()]));
            let (alone, alike) =
                operands.split_at(operands.partition_point(|w| class(w).is_none()));
            let mut groups = Vec::from_iter(alike.chunk_by(|a, b| class(a) == class(b)));
            let mut last = 0;
            groups.extend(alone.chunk_by(|a, b| {
                last = visits.spans[a.node()].1.max(last);
                visits.is_module[node] && visits.spans[b.node()].0 <= last
            }));
            let conjoin = |group: &[Wire]| gates.and(group.iter().map(|wire| wire.moved(wires)));
            let groups = Vec::from_iter(groups.into_iter().map(conjoin));
            gates.and(groups)
        })
    }

    /// About what rewriting takes, with the three copies that it has at a time, and the lists beside them.
    pub(super) fn rewriting_bytes(&self) -> usize {
        self.nodes.iter().map(|node| 400 + 48 * node.operands().len()).sum()
    }

    /// The same function, with as many modules as the rewriting finds.
    pub(super) fn modularised(&self, root: Wire) -> (Self, Wire) {
        let size = |(gates, root): &(Self, Wire)| gates.uses([*root]).iter().sum::<u32>();
        let mut best = self.coalesced(root);
        for _ in 0..MOST_ROUNDS {
            let (gates, root) = best.0.factored(best.1);
            let next = gates.coalesced(root);
            if size(&next) >= size(&best) {
                break;
            }
            best = next;
        }
        best.0.grouped(best.1)
    }
}
