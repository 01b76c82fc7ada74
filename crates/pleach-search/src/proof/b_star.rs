//! B*: raise the lower bound of the most promising move, or lower the upper bounds of the others.

use super::tree::{ROOT, Tree};
use super::{Chosen, Game};

/// Which first move B* works on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Proves the best if another has a greater lower bound. Otherwise it takes the side that has
    /// been searched less deeply.
    #[default]
    Auto,
    /// The one with the greatest upper bound.
    ProveBest,
    /// The runner-up, while its value is open.
    DisproveRest,
}

/// The first move to work on. `depths` has the greatest depth below each.
fn pick<G: Game>(tree: &Tree<'_, G>, strategy: Strategy, depths: &[usize]) -> usize {
    let best = tree.leader(|bounds| bounds.upper);
    let bounds = |node: usize| tree.nodes[node].bounds;
    let hope = |&rival: &usize| (bounds(rival).upper, bounds(rival).is_open());
    let runner_up = tree.rivals(best).max_by_key(hope);
    let disproves = |&rival: &usize| match strategy {
        Strategy::Auto => {
            bounds(tree.leader(|b| b.lower)).lower == bounds(best).lower
                && depths[rival] < depths[best]
        }
        Strategy::ProveBest => false,
        Strategy::DisproveRest => true,
    };
    runner_up.filter(|&rival| bounds(rival).is_open()).filter(disproves).unwrap_or(best)
}

pub(super) fn run<G: Game>(mut tree: Tree<'_, G>, strategy: Strategy) -> Chosen<G> {
    let mut depths = vec![0; tree.nodes.len()];
    // Nothing above an unchanged node has changed, so the next leaf is sought from there.
    let mut line = vec![ROOT];
    while line.len() > 1 || tree.proved().is_none() {
        if line.len() == 1 {
            line.push(pick(&tree, strategy, &depths));
        }
        let mut node = line[line.len() - 1];
        let hope = |node: usize, child: usize| {
            tree.nodes[child].bounds.turned(tree.nodes[node].sign()).upper
        };
        while let Some(child) = tree.best_child(node, |child| hope(node, child)) {
            node = child;
            line.push(child);
        }
        depths[line[1]] = depths[line[1]].max(line.len());
        let Some(unchanged) = tree.expand(node)? else { break };
        let place = line.iter().rposition(|&node| node == unchanged);
        line.truncate(place.map_or(1, |place| place + 1));
    }
    tree.choice()
}
