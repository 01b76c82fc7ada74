//! Nested dissection of a long, narrow formula.
//!
//! A search that works outwards from the middle of a chain meets a part of every length, so it takes quadratic time. One that
//! cuts each part in the middle again meets the parts in more contexts, but only a logarithm of them lie above any variable.

use pleach_frontier::order::Decomposition;

use crate::cnf::Core;

/// A dissection meets each part in about 2^width times as many contexts. A branch costs about what it takes to look through
/// this many variables of a part, so it pays where the decomposition is deeper than their product.
const DEPTH_PER_CONTEXT: u64 = 64;

/// The tree in which the variables are eliminated from the last to the first.
struct Tree {
    /// For each variable: the earlier ones that it or those below it share a clause with. The last is its parent.
    bags: Vec<Vec<u32>>,
    /// The largest subtree comes last. One more list has the roots.
    children: Vec<Vec<u32>>,
    sizes: Vec<u32>,
}

impl Tree {
    /// Each clause has its last variable first.
    fn of(core: &Core) -> Option<Self> {
        let count = core.variables.len();
        let (bags, mut sizes) = (core.separators(usize::MAX)?, vec![1; count + 1]);
        let mut children = vec![Vec::<u32>::new(); count + 1];
        for var in (0..count).rev() {
            let parent = bags[var].last().map_or(count, |&parent| parent as usize);
            children[var].sort_by_key(|&child| sizes[child as usize]);
            children[parent].push(var as u32);
            sizes[parent] += sizes[var];
        }
        Some(Self { bags, children, sizes })
    }

    /// The path from a variable down through the largest subtrees.
    fn heavy_path(&self, top: u32) -> Vec<u32> {
        std::iter::successors(Some(top), |&var| self.children[var as usize].last().copied())
            .collect()
    }

    /// The place that halves a stretch of a heavy path, together with the subtrees that hang from it.
    fn middle(&self, path: &[u32]) -> usize {
        let size = |var: &u32| self.sizes[*var as usize];
        let half = (size(&path[0]) + size(&path[path.len() - 1])) / 2;
        path.partition_point(|var| size(var) >= half) - 1
    }
}

/// A new order for a core that is in the order of its decomposition, and the depth of each place, if a dissection pays.
pub(crate) fn dissect(core: &Core, decomposition: &Decomposition) -> Option<(Vec<u32>, Vec<u32>)> {
    let Decomposition { depths, width, .. } = decomposition;
    let contexts = 1u32.checked_shl(*width as u32)?;
    let is_deep =
        depths.iter().any(|&depth| u64::from(depth) > DEPTH_PER_CONTEXT * u64::from(contexts));
    // A decomposition leaves out the long clauses, which would hold the halves together.
    if !is_deep || core.clauses.iter().any(|clause| clause.len() > *width) {
        return None;
    }
    let (tree, count) = (Tree::of(core)?, core.variables.len());
    let (mut order, mut depths, mut is_placed) = (Vec::new(), Vec::new(), vec![false; count]);
    let mut stack =
        Vec::from_iter(tree.children[count].iter().map(|&root| (tree.heavy_path(root), 0)));
    while let Some((mut path, depth)) = stack.pop() {
        let below = path.split_off(tree.middle(&path) + 1);
        let cut = path.pop()?;
        let separator = tree.bags[cut as usize].iter().chain([&cut]);
        order.extend(
            separator.filter(|&&var| !std::mem::replace(&mut is_placed[var as usize], true)),
        );
        depths.resize(order.len(), depth);
        let light = tree.children[cut as usize].iter().rev().skip(1);
        let parts = [path, below].into_iter().chain(light.map(|&child| tree.heavy_path(child)));
        stack.extend(parts.filter(|part| !part.is_empty()).map(|part| (part, depth + 1)));
    }
    Some((order, depths))
}
