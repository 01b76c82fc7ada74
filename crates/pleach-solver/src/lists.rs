//! Lists as sets, and lists of lists.

pub(crate) fn has_repeats<T: Eq + std::hash::Hash>(items: &[T]) -> bool {
    items.iter().collect::<pleach_base::Set<_>>().len() < items.len()
}

/// The distinct items, from the least.
pub(crate) fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

/// Lists of numbers, in one block.
#[derive(Clone, Default)]
pub(crate) struct Packed {
    items: Vec<u32>,
    ends: Vec<usize>,
}

impl Packed {
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    /// The number of lists.
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.ends[..])
    }

    /// For each number below `count`: the lists that have it.
    pub(crate) fn transposed(&self, count: usize) -> Self {
        let (mut items, mut ends) = (vec![0; self.items.len()], vec![0; count + 1]);
        for &item in &self.items {
            ends[item as usize + 1] += 1;
        }
        for number in 0..count {
            ends[number + 1] += ends[number];
        }
        for list in 0..self.len() {
            for &item in &self[list] {
                items[ends[item as usize]] = list as u32;
                ends[item as usize] += 1;
            }
        }
        ends.pop();
        Self { items, ends }
    }
}

impl std::ops::Index<usize> for Packed {
    type Output = [u32];

    #[inline]
    fn index(&self, list: usize) -> &[u32] {
        &self.items[list.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[list]]
    }
}
