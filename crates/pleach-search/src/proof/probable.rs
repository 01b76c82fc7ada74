//! Probability-based B*: select a move that may beat the best, then verify the best.

use super::tree::{ROOT, Tree};
use super::{Bounds, Chosen, Game, ProofError};

/// A phase ends once its chance of success is below this.
const NEGLIGIBLE: f32 = 0.1;

/// The share of the node limit after which selecting gives way, so that some is left to verify.
const SELECT_SHARE: f64 = 0.7;

/// For each node, the chance that one side can force the value up to a target: OptProb.
#[derive(Default)]
pub(super) struct Chances {
    /// 1 for the root's player and −1 for the opponent, and the target as that side sees it.
    aim: (i32, f64),
    pub(super) of: Vec<f32>,
}

impl Chances {
    /// A value is taken to lie anywhere between the estimate and the side's optimistic bound.
    fn of_node<G: Game>(&self, tree: &Tree<'_, G>, node: usize) -> f32 {
        let ((sign, target), children) = (self.aim, &self.of[tree.children(node)]);
        let Bounds { lower, estimate, upper } = tree.nodes[node].bounds.turned(sign);
        let [lower, estimate, upper] = [lower, estimate, upper].map(f64::from);
        if upper < target || lower >= target {
            f32::from(lower >= target)
        } else if children.is_empty() {
            if estimate >= target { 1.0 } else { ((upper - target) / (upper - estimate)) as f32 }
        } else if tree.nodes[node].sign() == sign {
            children.iter().copied().fold(0.0, f32::max)
        } else {
            children.iter().product()
        }
    }

    /// Works them all out again if the aim has moved. Children come after their parents.
    pub(super) fn aim_at<G: Game>(&mut self, tree: &Tree<'_, G>, aim: (i32, f64)) {
        if std::mem::replace(&mut self.aim, aim) != aim {
            self.of.resize(tree.nodes.len(), 0.0);
            for node in (0..tree.nodes.len()).rev() {
                self.of[node] = self.of_node(tree, node);
            }
        }
    }

    /// Expands the leaf below `start` where the side that aims follows its chances, and the other its
    /// estimates. Returns false if there is none to expand, or a limit is in the way.
    fn probe<G: Game>(&mut self, tree: &mut Tree<'_, G>, start: usize) -> Result<bool, ProofError> {
        let key = |node: usize, child: usize| {
            let (sign, bounds) = (tree.nodes[node].sign(), tree.nodes[child].bounds);
            let chance = if sign == self.aim.0 { self.of[child].to_bits() } else { 0 };
            (bounds.is_open(), chance, bounds.turned(sign).estimate)
        };
        let mut node = start;
        while let Some(child) = tree.best_child(node, |child| key(node, child)) {
            node = child;
        }
        if !tree.nodes[node].bounds.is_open() || tree.expand(node)?.is_none() {
            return Ok(false);
        }
        self.of.resize(tree.nodes.len(), 0.0);
        for node in tree.children(node).chain(tree.line(node)) {
            self.of[node] = self.of_node(tree, node);
        }
        Ok(true)
    }
}

pub(super) fn run<G: Game>(mut tree: Tree<'_, G>) -> Chosen<G> {
    let (mut chances, mut verifying) = (Chances::default(), None);
    while tree.proved().is_none() {
        let best = tree.leader(|bounds| bounds.estimate);
        let bounds = |node: usize| tree.nodes[node].bounds;
        let rivals_of = |node: usize| tree.rivals(node).map(bounds);
        let is_worth = |chances: &Chances, node: usize| chances.of[node] >= NEGLIGIBLE;
        // A move that is pushed below the runner-up sends the search back to selecting.
        verifying = verifying.filter(|&chosen| bounds(chosen).estimate == bounds(best).estimate);
        let start = if let Some(chosen) = verifying {
            let runner_up = rivals_of(chosen).map(|rival| rival.estimate).max().unwrap_or(0);
            chances.aim_at(&tree, (-1, 0.5 - f64::from(runner_up)));
            if !is_worth(&chances, chosen) {
                break;
            }
            chosen
        } else {
            let real = bounds(best).estimate;
            let hope = rivals_of(best).map(|rival| rival.upper).max().unwrap_or(0);
            let has_rival = real < hope && tree.effort() < SELECT_SHARE && {
                chances.aim_at(&tree, (1, f64::midpoint(real.into(), hope.into())));
                tree.rivals(best).any(|rival| is_worth(&chances, rival))
            };
            if !has_rival {
                verifying = Some(best);
                continue;
            }
            ROOT
        };
        tree.check_soon();
        if !chances.probe(&mut tree, start)? {
            break;
        }
    }
    tree.choice()
}
