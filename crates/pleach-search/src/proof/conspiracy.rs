//! Conspiracy-number search: rule out the values that few leaves could bring about.

use super::tree::{ROOT, Tree};
use super::{Chosen, Game};

/// For each node and side: the best value for that side if 0, 1, 2, … leaves change in its favour,
/// each as far as its bound. The conspiracy number of a value is how many of these fall short of it.
pub(super) struct Reach {
    threshold: usize,
    values: Vec<i32>,
    merged: Vec<i32>,
}

impl Reach {
    pub(super) fn new<G: Game>(tree: &Tree<'_, G>, threshold: usize) -> Self {
        let mut reach = Self { threshold, values: Vec::new(), merged: Vec::new() };
        reach.update(tree, (0..tree.nodes.len()).rev());
        reach
    }

    /// `sign` is 1 for the root's player and −1 for the opponent. Values are as that side sees them.
    fn start(&self, node: usize, sign: i32) -> usize {
        (2 * node + usize::from(sign < 0)) * self.threshold
    }

    fn of(&self, node: usize, sign: i32) -> &[i32] {
        &self.values[self.start(node, sign)..][..self.threshold]
    }

    /// The fewest leaves that must change for a node to be worth `value` to a side, up to the
    /// threshold.
    pub(super) fn number(&self, node: usize, sign: i32, value: i32) -> usize {
        self.of(node, sign).partition_point(|&reached| reached < value)
    }

    /// The best value for a side that is likely.
    fn likely(&self, node: usize, sign: i32) -> i32 {
        self.of(node, sign)[self.threshold - 1]
    }

    /// Works out these nodes again, each after its children.
    fn update<G: Game>(&mut self, tree: &Tree<'_, G>, nodes: impl Iterator<Item = usize>) {
        self.values.resize(self.start(tree.nodes.len(), 1), 0);
        let mut merged = std::mem::take(&mut self.merged);
        for (node, sign) in nodes.flat_map(|node| [(node, 1), (node, -1)]) {
            let (bounds, children) = (tree.nodes[node].bounds.turned(sign), tree.children(node));
            merged.clear();
            if children.is_empty() {
                merged.push(bounds.estimate);
                merged.resize(self.threshold, bounds.upper);
            } else if tree.nodes[node].sign() == sign {
                // One child is enough.
                let best =
                    |leaves| children.clone().map(|child| self.of(child, sign)[leaves]).max();
                merged.extend((0..self.threshold).filter_map(best));
            } else {
                // Every child that falls short has to rise, so the numbers add up.
                for child in children {
                    merged.extend(self.of(child, sign));
                }
                merged.sort_unstable();
            }
            let start = self.start(node, sign);
            for (slot, &value) in self.values[start..][..self.threshold].iter_mut().zip(&merged) {
                *slot = value.clamp(bounds.lower, bounds.upper);
            }
        }
        self.merged = merged;
    }
}

pub(super) fn run<G: Game>(mut tree: Tree<'_, G>, threshold: usize) -> Chosen<G> {
    let mut reach = Reach::new(&tree, threshold);
    while tree.proved().is_none() {
        let best = tree.leader(|bounds| bounds.estimate);
        let threat =
            tree.rivals(best).find(|&rival| reach.likely(rival, 1) > -reach.likely(best, -1));
        let Some(rival) = threat else { break };
        // The end of the likely values that is further from the estimate is to be ruled out. The
        // root's own bounds can fix its value and leave the move open, and then the moves are next.
        let gap = |&(node, sign): &(usize, i32)| {
            reach.likely(node, sign).abs_diff(reach.of(node, sign)[0])
        };
        let sign = if gap(&(ROOT, 1)) >= gap(&(ROOT, -1)) { 1 } else { -1 };
        let ends = [(ROOT, sign), (best, -1), (rival, 1)];
        let Some((mut node, sign)) = ends.into_iter().find(|end| gap(end) > 0) else { break };
        let value = reach.likely(node, sign);
        let key = |node: usize, child: usize| match reach.number(child, sign, value) {
            number if tree.nodes[node].sign() == sign => threshold - number,
            number => usize::from(number > 0),
        };
        while let Some(child) = tree.best_child(node, |child| key(node, child)) {
            node = child;
        }
        if !tree.nodes[node].bounds.is_open() || tree.expand(node)?.is_none() {
            break;
        }
        reach.update(&tree, tree.children(node).chain(tree.line(node)));
    }
    tree.choice()
}
