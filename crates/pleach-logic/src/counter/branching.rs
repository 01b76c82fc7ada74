//! Which variable of a part to branch on.
//!
//! Its score adds up its live neighbours, its part in recent conflicts, and its nearness to the middle of a
//! tree decomposition. The last counts for more the narrower that is, and decides alone if it is very narrow.

use pleach_base::ones;
use pleach_frontier::order::Decomposition;
use pleach_sat::Solver;

use super::graph::{Graph, Nodes};
use super::part;

/// What a variable's last conflict counts for, in neighbours.
const ACTIVITY: f32 = 10.0;

/// With `n` variables and a width of `w`, the middle of the decomposition scores this times e^(n/w)/n more than
/// its deepest bag, up to [`DECISIVE`].
const NEARNESS: f32 = 100.0;

/// Where the decomposition counts for this much, a subtree is finished before the next is begun. That keeps
/// the states few even if a long clause holds the two together.
const DECISIVE: f32 = 1e6;

#[derive(Clone)]
pub(super) struct Branching {
    /// For each node: what the decomposition gives it, and how many neighbours it has at most.
    scores: Vec<[f32; 2]>,
    /// The nodes of the part, and all zeros between calls.
    scope: Vec<u64>,
    pub(super) work: u64,
}

impl Branching {
    /// The graph's variables are in the decomposition's order.
    pub(super) fn new(graph: &Graph, Decomposition { depths, width, .. }: &Decomposition) -> Self {
        let count = depths.len() as f32;
        let deepest = depths.iter().copied().fold(1, u32::max) as f32;
        let weight = (NEARNESS * (count / *width as f32).min(40.0).exp() / count).min(DECISIVE);
        let (mut scores, mut bag) = (vec![[0.0; 2]; graph.vars.len()], 0);
        for (place, &node) in graph.nodes.iter().enumerate() {
            if depths[place] != depths[bag] {
                bag = place;
            }
            let distance =
                if weight < DECISIVE { depths[place] as f32 / deepest } else { bag as f32 / count };
            let neighbours = graph.neighbours.of(node as usize).iter();
            let most: u32 = neighbours.map(|nodes| nodes.bits.count_ones()).sum();
            scores[node as usize] = [weight * (1.0 - distance), most as f32];
        }
        Self { scores, scope: vec![0; graph.words()], work: 0 }
    }

    /// The counted variable with the highest score.
    #[inline(always)]
    pub(super) fn choose(&mut self, graph: &Graph, solver: &Solver, whole: &[u64]) -> usize {
        part::for_each_word(whole, |place, bits| self.scope[place] = bits);
        let (mut best, mut chosen, mut work) = (-1.0, 0, 0);
        part::for_each_word(
            whole,
            #[inline(always)]
            |place, bits| {
                for bit in ones(bits & graph.is_counted[place]) {
                    let node = 64 * place + bit as usize;
                    let (var, [nearness, most]) = (graph.vars[node] as usize, self.scores[node]);
                    let score = nearness + ACTIVITY * solver.activity(var);
                    work += 1;
                    if score + most <= best {
                        continue;
                    }
                    let neighbours = graph.neighbours.of(node);
                    let live =
                        |nodes: &Nodes| (nodes.bits & self.scope[nodes.word as usize]).count_ones();
                    let score = score + neighbours.iter().map(live).sum::<u32>() as f32;
                    work += neighbours.len();
                    if score > best {
                        (best, chosen) = (score, var);
                    }
                }
            },
        );
        part::for_each_word(whole, |place, _| self.scope[place] = 0);
        self.work += work as u64;
        chosen
    }
}
