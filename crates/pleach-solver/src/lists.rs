//! Lists as sets.

pub(crate) fn has_repeats<T: Eq + std::hash::Hash>(items: &[T]) -> bool {
    items.iter().collect::<pleach_base::Set<_>>().len() < items.len()
}

/// The distinct items, from the least.
pub(crate) fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
