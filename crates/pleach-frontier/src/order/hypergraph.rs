//! Vertices, and nets that join any number of them.

/// Lists of numbers in one array.
#[derive(Default)]
struct Lists {
    items: Vec<u32>,
    ends: Vec<usize>,
}

impl Lists {
    fn get(&self, list: u32) -> &[u32] {
        let list = list as usize;
        &self.items[if list == 0 { 0 } else { self.ends[list - 1] }..self.ends[list]]
    }
}

/// Variables as vertices, and a net for each constraint.
pub struct Hypergraph {
    pins: Lists,
    nets: Lists,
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
                pins.items.extend(&net);
                pins.ends.push(pins.items.len());
            }
        }
        let mut ends = vec![0; vertices];
        for &vertex in pins.items.iter() {
            ends[vertex as usize] += 1;
        }
        let mut start = 0;
        for end in ends.iter_mut() {
            start += std::mem::replace(end, start);
        }
        let mut items = vec![0; pins.items.len()];
        for net in 0..pins.ends.len() as u32 {
            for &vertex in pins.get(net) {
                items[ends[vertex as usize]] = net;
                ends[vertex as usize] += 1;
            }
        }
        Self { pins, nets: Lists { items, ends } }
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.nets.ends.len()
    }

    /// The vertices of a net, in increasing order.
    pub(super) fn pins(&self, net: u32) -> &[u32] {
        self.pins.get(net)
    }

    pub(super) fn nets(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.pins.ends.len() as u32).map(|net| self.pins(net))
    }

    /// The nets that have a vertex.
    pub fn nets_of(&self, vertex: u32) -> &[u32] {
        self.nets.get(vertex)
    }
}
