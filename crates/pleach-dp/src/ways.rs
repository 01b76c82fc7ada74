//! Following the links from a state back to the root, whose place is 0.

/// `place` and the places before it, back to the root.
pub(crate) fn way_to(place: usize, parent: impl Fn(usize) -> usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(place), move |&place| (place > 0).then(|| parent(place)))
}

/// The moves from the root to `place`. `link` gives a place's parent, and the move from there if there is one.
pub(crate) fn moves_to<M>(place: usize, link: impl Fn(usize) -> (usize, Option<M>)) -> Vec<M> {
    let mut moves =
        Vec::from_iter(way_to(place, |place| link(place).0).filter_map(|place| link(place).1));
    moves.reverse();
    moves
}
