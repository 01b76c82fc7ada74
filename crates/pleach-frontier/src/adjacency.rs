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

/// A list for each of some numbers, all in one array.
pub(crate) struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Puts each item into the list of its number, which is below `count`.
    pub(crate) fn new(count: usize, listed: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Each list is filled from the start that the next one will have.
        let mut starts = vec![0; count + 2];
        for (number, _) in listed.clone() {
            starts[number + 2] += 1;
        }
        for number in 0..count {
            starts[number + 2] += starts[number + 1];
        }
        let mut items = vec![T::default(); starts[count + 1]];
        for (number, item) in listed {
            items[starts[number + 1]] = item;
            starts[number + 1] += 1;
        }
        Self { starts, items }
    }

    pub(crate) fn of(&self, number: usize) -> &[T] {
        &self.items[self.starts[number]..self.starts[number + 1]]
    }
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
