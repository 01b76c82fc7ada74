//! What the variables of a graph's family are.

use crate::label::Label;

/// The vertices of the edges that are a source's variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ends {
    /// What each vertex is called.
    pub vertices: Vec<Label>,
    /// The two of each edge, by the edge's place.
    pub of_edges: Vec<[usize; 2]>,
    /// Whether the edges are arcs.
    pub is_directed: bool,
}

macro_rules! families {
    ($($family:ident $name:literal $meaning:literal)+) => {
        /// A family on a graph. It prints as its [name](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FamilyName {
            $(#[doc = $meaning] $family,)+
        }

        impl FamilyName {
            /// Every family.
            pub const ALL: &[Self] = &[$(Self::$family),+];

            /// Such as `spanning-trees`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$family => $name,)+
                }
            }
        }
    };
}

families! {
    Paths "paths" "Simple paths."
    Cycles "cycles" "Simple cycles."
    HamiltonianPaths "hamiltonian-paths" "Paths through every vertex."
    HamiltonianCycles "hamiltonian-cycles" "Cycles through every vertex."
    SpanningTrees "spanning-trees" "Spanning trees."
    Forests "forests" "Sets with no cycle."
    Connected "connected" "Sets that join all vertices, or the terminals."
    Matchings "matchings" "Sets in which no two edges meet."
    PerfectMatchings "perfect-matchings" "Matchings that cover every vertex."
    Trees "trees" "Sets of at least one edge that are one tree."
    ConnectedSubgraphs "connected-subgraphs" "Sets of at least one edge that are one component."
    Partitions "partitions" "Cuts of the vertices into connected parts, each as the edges within its parts."
    IndependentSets "independent-sets" "Sets of vertices of which no two are joined."
    VertexCovers "vertex-covers" "Sets of vertices that touch every edge."
    DominatingSets "dominating-sets" "Sets that have each vertex or a neighbour of it."
    Cliques "cliques" "Sets of vertices of which every two are joined."
    Colourings "colourings" "A colour for each vertex, such that neighbours differ."
}

impl FamilyName {
    /// The family of this [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|family| family.name().eq_ignore_ascii_case(name))
    }

    /// Whether its variables are the vertices, and not the edges.
    pub fn is_of_vertices(self) -> bool {
        matches!(
            self,
            Self::IndependentSets
                | Self::VertexCovers
                | Self::DominatingSets
                | Self::Cliques
                | Self::Colourings
        )
    }
}

impl std::fmt::Display for FamilyName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
