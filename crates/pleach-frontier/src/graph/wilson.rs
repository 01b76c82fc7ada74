//! Spanning trees and rooted forests that are drawn exactly uniformly, by Wilson's method.
//!
//! From each vertex in turn, a random walk runs until it meets the forest so far. The walk without its loops is added.

use pleach_core::{Limits, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::family::Shape;
use super::ranking::{EdgeSets, until_done};
use super::{Family, Graph};
use crate::adjacency::{UNREACHED, breadth_first, neighbours};
use crate::blocks::incidences;

/// What one step of a walk costs.
const WALK_STEPS: usize = 4;

/// The roots of a family that is all spanning trees or rooted forests of an undirected graph.
pub struct Wilson(Vec<usize>);

impl Wilson {
    /// The method, if it suits `family`. Along arcs, a walk could take exponential time.
    pub fn new(graph: &Graph, family: &Family) -> Option<Self> {
        match &family.shape {
            _ if family.has_filters() || graph.is_directed || graph.vertices == 0 => None,
            Shape::SpanningTree => Some(Self(vec![0])),
            Shape::RootedForest(roots) => Some(Self(roots.clone())),
            _ => None,
        }
    }

    /// Sets of the edges that are kept, without end, or none if there is none. The same seed gives the same ones.
    pub fn samples(
        self,
        graph: &Graph,
        is_kept: &dyn Fn(usize) -> bool,
        seed: u64,
        limits: &Limits,
    ) -> Result<EdgeSets> {
        let (charge, limits, vertices) = (graph.charge(limits)?, limits.clone(), graph.vertices);
        let kept = (0..graph.edges.len()).filter(|&edge| is_kept(edge));
        let mut distances = vec![UNREACHED; vertices];
        breadth_first(
            &neighbours(vertices, kept.map(|edge| graph.edges[edge])),
            &self.0,
            &mut distances,
        );
        let mut around = incidences(vertices, &graph.edges);
        for edges in &mut around {
            edges.retain(|&(edge, _)| is_kept(edge));
        }
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        Ok(until_done(move || {
            let _is_held_by_the_walks = &charge;
            if distances.contains(&UNREACHED) {
                return Ok(None);
            }
            let mut is_joined = Vec::from_iter(distances.iter().map(|&distance| distance == 0));
            // The edge by which the walk last left each vertex, and its other end. To follow those skips the loops.
            let (mut exits, mut forest) = (vec![(0, 0); vertices], Vec::new());
            for start in 0..vertices {
                let mut vertex = start;
                while !is_joined[vertex] {
                    limits.spend(WALK_STEPS)?;
                    exits[vertex] = around[vertex][uniform(around[vertex].len(), &mut rng)];
                    vertex = exits[vertex].1;
                }
                vertex = start;
                while !std::mem::replace(&mut is_joined[vertex], true) {
                    forest.push(exits[vertex].0);
                    vertex = exits[vertex].1;
                }
            }
            Ok(Some(forest))
        }))
    }
}

/// A number below `bound`. Unlike a single draw from a range, a distribution has no bias at all.
fn uniform(bound: usize, rng: &mut Pcg64Mcg) -> usize {
    rng.sample(rand::distr::Uniform::new(0, bound).expect("a vertex that is joined has an edge"))
}
