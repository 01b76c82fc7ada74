//! Vertices, and nets that join any number of them.

use pleach_base::Lists;

/// Variables as vertices, and a net for each constraint.
pub struct Hypergraph {
    pins: Lists<u32>,
    nets: Lists<u32>,
}

impl Hypergraph {
    /// Repeats within a net are dropped, and so are nets of fewer than two vertices.
    pub fn new(
        vertices: usize,
        nets: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        let (mut pins, mut net) = (Lists::default(), Vec::new());
        for members in nets {
            net.clear();
            net.extend(members);
            net.sort_unstable();
            net.dedup();
            if net.len() > 1 {
                pins.push(net.iter().copied());
            }
        }
        Self { nets: pins.transposed(vertices), pins }
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.nets.count()
    }

    /// The vertices of a net, in increasing order.
    pub(super) fn pins(&self, net: u32) -> &[u32] {
        self.pins.of(net as usize)
    }

    pub(super) fn nets(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.pins.count() as u32).map(|net| self.pins(net))
    }

    /// The nets that have a vertex.
    pub fn nets_of(&self, vertex: u32) -> &[u32] {
        self.nets.of(vertex as usize)
    }
}
