//! Dynamic programming along a tree decomposition, for a graph whose shape is a tree and not a line.
//!
//! A frontier has to carry the states of all branches that it has begun. Here each branch is summed up alone, and two are
//! multiplied where they meet.

mod edges;
mod elimination;
mod tables;
mod vertices;

use edges::EdgeBags;
use pleach_base::Semiring;
use pleach_core::{Limits, Result};
use tables::{Program, SLOTS};
use vertices::VertexBags;

use super::family::Shape;
use super::reduced::Reduced;
use super::{Family, Graph, VertexFamily};
use crate::adjacency::{UNREACHED, breadth_first, neighbours};
use crate::order::by_breadth;

/// The most vertices of a bag whose states say which are joined. Six can be joined in 203 ways, and a join tries all pairs.
const MOST_CONNECTED: usize = 6;

/// The most ways to colour a bag. Past these, a table takes milliseconds for each vertex.
const MOST_COLOURINGS: u64 = 1 << 14;

/// A graph with up to so many vertices at each distance from one end has a frontier of at most a few thousand states.
const NARROW_LAYER: usize = 6;

/// With layers of up to so many, the bags are so small that they pay by their shorter counts alone.
const THIN_LAYER: usize = 2;

/// What the dynamic program adds up.
pub trait Algebra {
    /// That of a set of partial solutions.
    type Value;

    /// That of a variable's place with one of its values, unless no solution may have those, or else of no variable.
    fn leaf(&mut self, literal: Option<(usize, u32)>) -> Option<Self::Value>;

    /// The union of disjoint sets, each of which is the product of two over different variables. There is at least one.
    fn sum_of_products<'a>(
        &mut self,
        terms: impl Iterator<Item = [&'a Self::Value; 2]>,
    ) -> Result<Self::Value>
    where
        Self::Value: 'a;

    /// The bytes that a value has allocated.
    fn heap_bytes(value: &Self::Value) -> usize;
}

/// The algebra of a semiring, in which a function gives the weight of each value that a variable may have.
pub struct Weighted<'a, S>(pub &'a dyn Fn(usize, u32) -> Option<S>);

impl<S: Semiring> Algebra for Weighted<'_, S> {
    type Value = S;

    fn leaf(&mut self, literal: Option<(usize, u32)>) -> Option<S> {
        literal.map_or_else(|| Some(S::one()), |(place, value)| (self.0)(place, value))
    }

    fn sum_of_products<'a>(&mut self, terms: impl Iterator<Item = [&'a S; 2]>) -> Result<S>
    where
        S: 'a,
    {
        Ok(S::sum_of(terms.map(|[first, second]| {
            let mut product = first.clone();
            product.multiply(second);
            product
        })))
    }

    fn heap_bytes(value: &S) -> usize {
        value.heap_bytes()
    }
}

/// A family of edges or of vertices.
#[derive(Clone, Debug)]
pub enum AnyFamily {
    /// It has a variable for each edge.
    Edges(Family),
    /// It has one for each vertex.
    Vertices(VertexFamily),
}

/// A tree decomposition whose bags are small enough for a family.
pub struct Bags {
    /// The vertices in the order of their elimination.
    order: Vec<usize>,
}

impl Bags {
    /// Whether the graph is shaped like a line, so that a frontier is quicker. On a thin one, that holds only for a single
    /// path or cycle, as the counts of the other families have digits in proportion to the graph.
    pub fn are_needless(graph: &Graph, family: &AnyFamily) -> bool {
        let around = neighbours(graph.vertices, graph.edges.iter().copied());
        let (mut distances, mut widest) = (vec![UNREACHED; graph.vertices], 0);
        for end in by_breadth(&around) {
            if distances[end] == UNREACHED {
                let met = breadth_first(&around, &[end], &mut distances);
                let layers = met.chunk_by(|&a, &b| distances[a] == distances[b]);
                widest = layers.map(<[_]>::len).fold(widest, usize::max);
            }
        }
        let is_line = |family: &Family| matches!(family.shape, Shape::Path | Shape::Cycle);
        let has_short_counts = matches!(family, AnyFamily::Edges(family) if is_line(family));
        widest <= NARROW_LAYER && (widest > THIN_LAYER || has_short_counts)
    }

    /// One for `family`, if that has states for bags, and a quick heuristic finds small ones.
    pub fn new(graph: &Graph, family: &AnyFamily, limits: &Limits) -> Result<Option<Self>> {
        let most = match family {
            AnyFamily::Edges(family) if !EdgeBags::suit(family) => 0,
            AnyFamily::Edges(family) if family.shape != Shape::Any => MOST_CONNECTED,
            AnyFamily::Vertices(VertexFamily::Cliques) => 0,
            &AnyFamily::Vertices(VertexFamily::Colourings(colours)) => {
                SLOTS.min(MOST_COLOURINGS.ilog(colours.max(2).into()) as usize)
            }
            _ => SLOTS,
        };
        Ok(if most < 2 {
            None
        } else {
            elimination::order(graph, most, limits)?.map(|order| Self { order })
        })
    }

    /// The value of all solutions, unless there is none. The graph and the family are those that it was made for.
    pub fn evaluate<A: Algebra>(
        &self,
        graph: &Graph,
        family: &AnyFamily,
        algebra: &mut A,
        limits: &Limits,
    ) -> Result<Option<A::Value>> {
        let _charge = graph.charge(limits)?;
        let rule: &dyn tables::BagRule = match *family {
            AnyFamily::Edges(ref family) => &EdgeBags::new(Reduced::new(graph, family)?),
            AnyFamily::Vertices(family) => &VertexBags { family, values: family.size()? as u8 },
        };
        Program::run(graph, &self.order, rule, algebra, limits)
    }
}
