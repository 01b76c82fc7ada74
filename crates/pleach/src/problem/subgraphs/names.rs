//! The families that a graph source can stand for.

/// A family on a graph. It prints as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FamilyName {
    /// Simple paths.
    Paths,
    /// Simple cycles.
    Cycles,
    /// Paths through every vertex.
    HamiltonianPaths,
    /// Cycles through every vertex.
    HamiltonianCycles,
    /// Spanning trees.
    SpanningTrees,
    /// Sets with no cycle.
    Forests,
    /// Sets that join all vertices, or the terminals.
    Connected,
    /// Sets in which no two edges meet.
    Matchings,
    /// Matchings that cover every vertex.
    PerfectMatchings,
    /// Sets of at least one edge that are one tree.
    Trees,
    /// Sets of at least one edge that are one component.
    ConnectedSubgraphs,
    /// Cuts of the vertices into connected parts, each as the edges within its parts.
    Partitions,
    /// Sets of vertices of which no two are joined.
    IndependentSets,
    /// Sets of vertices that touch every edge.
    VertexCovers,
    /// Sets that have each vertex or a neighbour of it.
    DominatingSets,
    /// Sets of vertices of which every two are joined.
    Cliques,
    /// A colour for each vertex, such that neighbours differ.
    Colourings,
}

impl FamilyName {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Paths,
        Self::Cycles,
        Self::HamiltonianPaths,
        Self::HamiltonianCycles,
        Self::SpanningTrees,
        Self::Forests,
        Self::Connected,
        Self::Matchings,
        Self::PerfectMatchings,
        Self::Trees,
        Self::ConnectedSubgraphs,
        Self::Partitions,
        Self::IndependentSets,
        Self::VertexCovers,
        Self::DominatingSets,
        Self::Cliques,
        Self::Colourings,
    ];

    /// Such as `spanning-trees`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paths => "paths",
            Self::Cycles => "cycles",
            Self::HamiltonianPaths => "hamiltonian-paths",
            Self::HamiltonianCycles => "hamiltonian-cycles",
            Self::SpanningTrees => "spanning-trees",
            Self::Forests => "forests",
            Self::Connected => "connected",
            Self::Matchings => "matchings",
            Self::PerfectMatchings => "perfect-matchings",
            Self::Trees => "trees",
            Self::ConnectedSubgraphs => "connected-subgraphs",
            Self::Partitions => "partitions",
            Self::IndependentSets => "independent-sets",
            Self::VertexCovers => "vertex-covers",
            Self::DominatingSets => "dominating-sets",
            Self::Cliques => "cliques",
            Self::Colourings => "colourings",
        }
    }

    /// The family of this [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|family| family.name().eq_ignore_ascii_case(name))
    }

    /// Whether its variables are the vertices, and not the edges.
    pub(in crate::problem) fn is_of_vertices(self) -> bool {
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
