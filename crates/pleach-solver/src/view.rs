//! A variable that is a function of another, its root.

use std::sync::Arc;

use pleach_base::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum View {
    Offset(i128),
    /// Each value of the root that has an image, in increasing order, and that image.
    Table(Arc<[(i128, i128)]>),
}

/// The entries for the root's values within a span that is not empty.
fn entries(table: &[(i128, i128)], root: Span) -> &[(i128, i128)] {
    let from = &table[table.partition_point(|entry| entry.0 < root.least)..];
    &from[..from.partition_point(|entry| entry.0 <= root.most)]
}

impl View {
    pub(crate) const SAME: Self = Self::Offset(0);

    pub(crate) fn of(table: Vec<(i128, i128)>) -> Self {
        let offset = table.first().map_or(0, |(from, to)| to - from);
        if table.iter().all(|(from, to)| to - from == offset) {
            Self::Offset(offset)
        } else {
            Self::Table(table.into())
        }
    }

    /// What it takes on the heap.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Offset(_) => 0,
            Self::Table(table) => size_of_val(&table[..]),
        }
    }

    pub(crate) fn offset(&self) -> Option<i128> {
        match self {
            Self::Offset(offset) => Some(*offset),
            Self::Table(_) => None,
        }
    }

    pub(crate) fn at(&self, value: i128) -> Option<i128> {
        match self {
            Self::Offset(offset) => Some(value + offset),
            Self::Table(table) => {
                table.binary_search_by_key(&value, |entry| entry.0).ok().map(|place| table[place].1)
            }
        }
    }

    /// Its bounds where the root has these.
    #[inline]
    pub(crate) fn span(&self, root: Span) -> Span {
        match self {
            Self::Offset(offset) => root.plus(Span::of(*offset)),
            Self::Table(table) => {
                let images = entries(table, root).iter().map(|entry| Span::of(entry.1));
                images.reduce(Span::hull).unwrap_or(Span::EMPTY)
            }
        }
    }

    /// The root's bounds within `root` where the view is within `image`.
    #[inline]
    pub(crate) fn back(&self, root: Span, image: Span) -> Option<Span> {
        match self {
            Self::Offset(offset) => root.meet(image.plus(Span::of(-offset))),
            Self::Table(table) => {
                let mut fitting =
                    entries(table, root).iter().filter(|entry| image.contains(entry.1));
                let first = fitting.next()?;
                Some(Span::new(first.0, fitting.next_back().unwrap_or(first).0))
            }
        }
    }
}
