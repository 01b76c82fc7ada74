//! A long list of few distinct values.

/// A list whose equal entries may be stored once.
#[derive(Clone, Debug)]
pub struct Pooled<T> {
    /// What the entries are.
    pub values: Vec<T>,
    /// For each entry, its place among those.
    pub places: Vec<u32>,
}

impl<T> Default for Pooled<T> {
    fn default() -> Self {
        Self { values: Vec::new(), places: Vec::new() }
    }
}

impl<T> Pooled<T> {
    /// The entries of these rows in turn, with nothing shared.
    pub fn of_rows(rows: impl IntoIterator<Item = Vec<T>>) -> Self {
        let values = Vec::from_iter(rows.into_iter().flatten());
        Self { places: (0..values.len() as u32).collect(), values }
    }
}

impl<T> std::ops::Index<usize> for Pooled<T> {
    type Output = T;

    #[inline]
    fn index(&self, entry: usize) -> &T {
        &self.values[self.places[entry] as usize]
    }
}
