//! A graph with its family, as a source.

use pleach_base::{Set, ones};
use pleach_core::{Bdd, BigUint, Error, Intersection, Kind, Manager, Var};
use pleach_formats::{Archive, Network, names_of_network, names_of_vertices};
use pleach_frontier::Order;
use pleach_frontier::graph::{Family, Graph, VertexFamily};

use super::FamilyName;
use crate::problem::source::FAMILY_NOTE;

/// A graph is counted twice for each edge that is required, so more than these take a slower walk.
const MOST_REQUIRED: usize = 3;

pub(in crate::problem) enum Sets {
    Edges(Family),
    Vertices(VertexFamily),
}

pub(in crate::problem) struct GraphFamily {
    pub(in crate::problem) network: Network,
    pub(in crate::problem) sets: Sets,
    pub(in crate::problem) name: FamilyName,
}

impl GraphFamily {
    pub(in crate::problem) fn is_boolean(&self) -> bool {
        self.name != FamilyName::Colourings
    }

    /// The number of values of each variable.
    pub(in crate::problem) fn sizes(&self) -> Vec<u32> {
        let graph = &self.network.graph;
        match self.sets {
            Sets::Edges(_) => vec![2; graph.edges().len()],
            Sets::Vertices(VertexFamily::Colourings(colours)) => {
                vec![colours; graph.vertex_count()]
            }
            Sets::Vertices(_) => vec![2; graph.vertex_count()],
        }
    }

    pub(in crate::problem) fn names(&self, vars: &[Var], dd: &Manager) -> Result<Archive, Error> {
        let mut archive = match self.sets {
            Sets::Edges(_) => names_of_network(&self.network, vars, dd)?,
            Sets::Vertices(_) => names_of_vertices(&self.network, vars, !self.is_boolean(), dd)?,
        };
        archive.notes.insert(FAMILY_NOTE.into(), self.name.to_string());
        Ok(archive)
    }

    pub(in crate::problem) fn compile<K: Kind>(
        &self,
        dd: &Manager,
        order: Order,
    ) -> Result<Archive, Error> {
        let compiled = match &self.sets {
            Sets::Edges(family) => self.network.graph.compile::<K>(dd, family, order)?,
            Sets::Vertices(family) => {
                self.network.graph.compile_vertices::<K>(dd, *family, order)?
            }
        };
        let mut archive = self.names(&compiled.variables, dd)?;
        archive.add_root("", compiled.diagram)?;
        Ok(archive)
    }

    /// Whether [`count`](Self::count) takes these values.
    pub(in crate::problem) fn can_count(&self, assumed: &[(Var, u32)]) -> bool {
        assumed.is_empty() || !self.name.is_of_vertices()
    }

    /// The places of the variables, with the best to cut on first: the edges from the middle of a narrow order outwards,
    /// as those tell most about the widest frontier.
    pub(in crate::problem) fn pivots(&self, dd: &Manager) -> Result<Vec<usize>, Error> {
        if self.name.is_of_vertices() {
            return Ok((0..self.network.graph.vertex_count()).collect());
        }
        let mut edges = self.network.graph.edge_order(dd)?;
        let middle = edges.len() / 2;
        edges[..middle].reverse();
        Ok(edges)
    }

    /// By a walk that heeds each value.
    fn count_in_cube(
        &self,
        family: &Family,
        dd: &Manager,
        assumed: &[(Var, u32)],
    ) -> Result<BigUint, Error> {
        let (graph, vars) = (&self.network.graph, dd.add_vars(&self.sizes())?);
        let mut of_edges = vars.clone();
        for (edge, &var) in graph.edge_order_for(dd, family)?.into_iter().zip(&vars) {
            of_edges[edge] = var;
        }
        let values =
            Vec::from_iter(assumed.iter().map(|&(var, value)| (of_edges[var.index()], value)));
        dd.count(&Intersection::new(
            graph.spec(family, &of_edges)?,
            Bdd::cube(dd, &values)?.snapshot()?,
        )?)
    }

    /// The number of sets with these values. The variables' indices are the edges' places. An edge is left
    /// out by taking it from the graph, and the sets that have it are all but those without it. So each edge that
    /// is required doubles the work.
    pub(in crate::problem) fn count(
        &self,
        dd: &Manager,
        assumed: &[(Var, u32)],
    ) -> Result<BigUint, Error> {
        let whole = &self.network.graph;
        let family = match &self.sets {
            Sets::Edges(family) => family,
            Sets::Vertices(family) => return whole.count_vertices(dd, *family, Order::Auto),
        };
        let with = |wanted: u32| {
            assumed.iter().filter(move |own| own.1 == wanted).map(|own| own.0.index())
        };
        let (required, empty) = (
            Vec::from_iter(with(1)),
            if whole.is_directed() { Graph::directed } else { Graph::new },
        );
        // Without an edge, a graph has other partitions, not fewer.
        if required.len() > MOST_REQUIRED
            || (self.name == FamilyName::Partitions && !assumed.is_empty())
        {
            return self.count_in_cube(family, dd, assumed);
        }
        // The sums over even and odd sets of the required edges that are taken out too.
        let mut sums = [BigUint::ZERO; 2];
        for set in 0u32..1 << required.len() {
            let chosen = ones(set.into()).map(|place| required[place as usize]);
            let (gone, mut graph): (Set<usize>, _) =
                (with(0).chain(chosen).collect(), empty(whole.vertex_count())?);
            for (_, &(a, b)) in
                whole.edges().iter().enumerate().filter(|(edge, _)| !gone.contains(edge))
            {
                graph.add_edge(a, b)?;
            }
            sums[set.count_ones() as usize % 2] += graph.count(dd, family, Order::Auto)?;
        }
        let [even, odd] = sums;
        Ok(even - odd)
    }
}
