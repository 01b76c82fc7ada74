//! Many short lists in one array.

/// A list for each of some numbers.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}

impl<T> Lists<T> {
    /// Adds the list of the next number.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    /// The list of a number.
    #[inline(always)]
    pub fn of(&self, number: usize) -> &[T] {
        &self.items[self.starts[number]..self.starts[number + 1]]
    }

    /// The number of lists.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// About what it has allocated.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.starts[..])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Puts each item into the list of its number, which is below `count`.
    pub fn grouped(count: usize, listed: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Each list is filled from the start that the next one will have.
        let mut starts = vec![0; count + 2];
        listed.clone().for_each(|(number, _)| starts[number + 2] += 1);
        for number in 0..count {
            starts[number + 2] += starts[number + 1];
        }
        let mut items = vec![T::default(); starts[count + 1]];
        listed.for_each(|(number, item)| {
            items[starts[number + 1]] = item;
            starts[number + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }
}

impl Lists<u32> {
    /// For each number below `count`: the lists that have it.
    #[must_use]
    pub fn transposed(&self, count: usize) -> Self {
        let pairs = |list| self.of(list).iter().map(move |&item| (item as usize, list as u32));
        Self::grouped(count, (0..self.count()).flat_map(pairs))
    }
}

#[test]
fn transposed_lists_say_where_each_number_is() {
    let lists = Lists::from_iter([vec![2, 0], vec![], vec![2]]).transposed(4);
    let all = Vec::from_iter((0..lists.count()).map(|number| lists.of(number)));
    assert_eq!(all, [&[0][..], &[], &[0, 2], &[]]);
}
