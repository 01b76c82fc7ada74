//! A minimal part of a list that keeps some property.

/// Leaves out items for as long as `is_enough` holds of the rest, until none can go. It must hold of all the
/// items, and of any list that has one of which it holds. Later items go first, and many at a time, so `k` of
/// `n` items are found in about `k log n` calls.
pub fn minimal_subset<T: Clone, E>(
    mut items: Vec<T>,
    mut is_enough: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    // The items from `end` on are needed.
    let (mut end, mut length) = (items.len(), items.len().div_ceil(2));
    while end > 0 {
        let start = end.saturating_sub(length);
        let rest = [&items[..start], &items[end..]].concat();
        if is_enough(&rest)? {
            (items, end, length) = (rest, start, 2 * length);
        } else if end - start == 1 {
            end = start;
        } else {
            length = (end - start) / 2;
        }
    }
    Ok(items)
}
