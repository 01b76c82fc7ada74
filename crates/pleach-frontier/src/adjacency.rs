//! Neighbours and distances in a list of edges.

/// The two ends of an edge.
pub(crate) type Edge = (usize, usize);

/// For each of `count` vertices, the other ends of its edges.
pub(crate) fn neighbours(count: usize, edges: impl Iterator<Item = Edge>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for (a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

/// The edges at each vertex, where a loop counts twice.
pub(crate) fn degrees(vertices: usize, edges: &[Edge]) -> Vec<usize> {
    let mut degrees = vec![0; vertices];
    for vertex in edges.iter().flat_map(|&(a, b)| [a, b]) {
        degrees[vertex] += 1;
    }
    degrees
}

/// The distance of a vertex that no path reaches. Sums of a few of these do not wrap.
pub(crate) const UNREACHED: u32 = u32::MAX / 8;

/// Goes breadth first from `starts` over the vertices whose distance is [`UNREACHED`], and sets it.
/// Returns them in the order that they were met.
pub(crate) fn breadth_first(
    neighbours: &[Vec<usize>],
    starts: &[usize],
    distances: &mut [u32],
) -> Vec<usize> {
    let (mut met, mut done) = (starts.to_vec(), 0);
    for &start in starts {
        distances[start] = 0;
    }
    while let Some(&vertex) = met.get(done) {
        for &next in &neighbours[vertex] {
            if distances[next] == UNREACHED {
                distances[next] = distances[vertex] + 1;
                met.push(next);
            }
        }
        done += 1;
    }
    met
}

pub(crate) fn distances_from(neighbours: &[Vec<usize>], start: usize) -> Vec<u32> {
    let mut distances = vec![UNREACHED; neighbours.len()];
    breadth_first(neighbours, &[start], &mut distances);
    distances
}
