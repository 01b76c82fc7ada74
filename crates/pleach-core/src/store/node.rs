//! Edges and nodes, as they lie in the arena.

use std::hint::select_unpredictable;
use std::ops::{BitXor, Not};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::kind::sealed::Rules;
use crate::kind::{Kind, MddKind};

/// Node ids are below this, which leaves one bit of an edge for the complement bit.
pub(crate) const MAX_NODES: usize = 1 << 31;

/// The level of the terminal and of numeric leaves, below that of every variable.
pub(crate) const BOTTOM: u32 = u32::MAX >> 2;

/// The tag of a leaf whose two words are a number. No kind has its code.
pub(super) const WORD_LEAF: u32 = BOTTOM << 2 | 3;

/// A node id and a complement bit. Node 0 is the terminal.
///
/// A node's first edge is never complemented, which keeps diagrams canonical. In a ZDD, only
/// [`Edge::TRUE`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge(pub(crate) u32);

impl Edge {
    pub(crate) const FALSE: Self = Self(0);
    pub(crate) const TRUE: Self = Self(1);

    /// The plain edge to a node.
    #[inline]
    pub(crate) fn to(node: u32) -> Self {
        Self(node << 1)
    }

    #[inline]
    pub(crate) fn node(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub(crate) fn is_terminal(self) -> bool {
        self.0 <= 1
    }

    /// The complement bit alone, to be put on or taken off another edge with `^`.
    #[inline]
    pub(crate) fn complement(self) -> Self {
        Self(self.0 & 1)
    }

    /// An edge to another node, with this edge's complement bit.
    #[inline]
    pub(crate) fn redirect(self, node: u32) -> Self {
        Self::to(node) ^ self.complement()
    }
}

impl Not for Edge {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::TRUE
    }
}

impl BitXor for Edge {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// Neighbouring values that lead to one child: from the end of the run before, up to `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub(crate) end: u32,
    pub(crate) child: Edge,
}

/// What a node holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Content {
    /// The level, shifted up to make room for the kind's code.
    pub(crate) tag: u32,
    /// The two [`words`](Self::words), the first in the low half.
    pub(super) packed: u64,
}

impl Content {
    #[inline]
    pub(crate) fn new<K: Kind>(level: u32, words: [u32; 2]) -> Self {
        Self::tagged(level << 2 | K::CODE, words)
    }

    #[inline]
    pub(crate) fn tagged(tag: u32, [first, second]: [u32; 2]) -> Self {
        Self { tag, packed: u64::from(second) << 32 | u64::from(first) }
    }

    /// The two edges of a binary node. For an MDD node, the bounds of its runs in the arena.
    #[inline]
    pub(crate) fn words(self) -> [u32; 2] {
        [self.packed as u32, (self.packed >> 32) as u32]
    }

    /// Whether its two words are edges.
    #[inline]
    pub(crate) fn is_pair(self) -> bool {
        self.tag & 3 < MddKind::CODE
    }

    #[inline]
    pub(crate) fn has_runs(self) -> bool {
        self.tag & 3 == MddKind::CODE
    }

    #[inline]
    pub(crate) fn run_range(self) -> std::ops::Range<usize> {
        self.words()[0] as usize..self.words()[1] as usize
    }
}

/// The two cofactors at `level` of a binary function, whose edge leads to a node with this tag
/// and these words.
#[inline(always)]
pub(crate) fn cofactors<K: Kind>(edge: Edge, tag: u32, words: [u32; 2], level: u32) -> [Edge; 2] {
    let here = tag == Content::new::<K>(level, [0; 2]).tag;
    let pick = |word: u32, skipped: Edge| {
        Edge(select_unpredictable(here, word ^ edge.complement().0, skipped.0))
    };
    [pick(words[0], edge), pick(words[1], if K::ZERO_SUPPRESSED { Edge::FALSE } else { edge })]
}

/// A place in the arena. The fields are atomic so that threads can fill one level together.
#[derive(Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Node {
    words: AtomicU64,
    tag: AtomicU32,
    /// The first node made whose newest child is this one, or 0.
    pub(super) first_parent: AtomicU32,
}

impl Node {
    #[inline]
    pub(crate) fn content(&self) -> Content {
        Content { tag: self.tag.load(Relaxed), packed: self.words.load(Relaxed) }
    }

    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.tag.load(Relaxed) >> 2
    }

    pub(super) const fn terminal() -> Self {
        let words = AtomicU64::new(0);
        Self { words, tag: AtomicU32::new(BOTTOM << 2), first_parent: AtomicU32::new(0) }
    }

    #[inline]
    pub(super) fn set_words(&self, words: [u32; 2]) {
        self.words.store(Content::tagged(0, words).packed, Relaxed);
    }

    /// Makes this a new node, with no parent yet.
    #[inline]
    pub(super) fn write(&self, content: Content) {
        self.words.store(content.packed, Relaxed);
        self.tag.store(content.tag, Relaxed);
        self.first_parent.store(0, Relaxed);
    }
}

/// The edges of a function at one level, as runs, whatever its kind.
#[derive(Clone, Copy)]
pub(crate) enum Branches<'a> {
    Pair([Edge; 2]),
    /// An MDD node's runs, and the complement bit of the edge that led to it.
    Runs(&'a [Run], Edge),
    /// A level that an MDD skips.
    Whole(Run),
}

impl Branches<'_> {
    #[inline]
    pub(crate) fn run(&self, index: usize) -> Run {
        match *self {
            Self::Pair(pair) => Run { end: index as u32 + 1, child: pair[index] },
            Self::Runs(runs, complement) => {
                Run { end: runs[index].end, child: runs[index].child ^ complement }
            }
            Self::Whole(run) => run,
        }
    }

    /// The run that holds `value`.
    #[inline]
    pub(crate) fn at(&self, value: u32) -> Run {
        self.run(match self {
            Self::Runs(runs, _) => runs.partition_point(|run| run.end <= value),
            _ => value as usize,
        })
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Run> {
        let count = match self {
            Self::Pair(_) => 2,
            Self::Runs(runs, _) => runs.len(),
            Self::Whole(_) => 1,
        };
        (0..count).map(move |index| self.run(index))
    }
}
