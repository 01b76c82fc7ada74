//! Searches for a good way to a goal, which keep only the most promising states of each depth.

mod beam;
mod chokudai;
mod history;
mod seen;
mod select;

pub use beam::Beam;
pub use chokudai::Chokudai;
pub use history::History;

/// States, and the moves between them.
///
/// A state ranks its moves without making them, so only those that a search keeps cost a copy.
pub trait Space {
    /// Where a search stands.
    type State: Clone;
    /// What turns a state into one of its children.
    type Move: Copy;

    /// Tells `offers` the moves from `state`, or that it is a goal.
    fn offer(&self, state: &Self::State, offers: &mut Offers<Self::Move>);

    /// Makes a move that `state` offered with `rank`.
    fn apply(&self, state: &mut Self::State, step: Self::Move, rank: i32);

    /// Says that `state` is about to be moved. Reading a byte of each of its cache lines here lets
    /// the misses of many large states overlap.
    #[inline(always)]
    fn prefetch(&self, _state: &Self::State) {}
}

#[derive(Clone, Copy, Debug)]
struct Offer<M> {
    key: u64,
    rank: i32,
    parent: u32,
    group: u8,
    step: M,
}

/// Collects what the states of one depth offer.
#[derive(Debug)]
pub struct Offers<M> {
    list: Vec<Offer<M>>,
    /// The state that is offering.
    parent: u32,
    /// The least cost of a goal, and its state.
    goal: Option<(i32, u32)>,
}

impl<M> Offers<M> {
    fn new() -> Self {
        Self { list: Vec::new(), parent: 0, goal: None }
    }

    /// Offers a move. A lower `rank` is better. `key` is a hash of the child: of children with
    /// equal keys, a search may drop all but the best.
    #[inline(always)]
    pub fn push(&mut self, step: M, rank: i32, key: u64) {
        self.push_in(0, step, rank, key);
    }

    /// Like [`push`](Self::push), for a child in one of the groups that [`Beam::group_share`] limits.
    #[inline(always)]
    pub fn push_in(&mut self, group: u8, step: M, rank: i32, key: u64) {
        self.list.push(Offer { key, rank, parent: self.parent, group, step });
    }

    /// Says that the offering state is a goal. A lower `cost` is better.
    pub fn finish(&mut self, cost: i32) {
        if self.goal.is_none_or(|(least, _)| cost < least) {
            self.goal = Some((cost, self.parent));
        }
    }
}

/// The way from a root to a state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path<M> {
    /// The root's place among those that the search was given.
    pub root: usize,
    /// The moves, first to last.
    pub moves: Vec<M>,
}

/// A key for [`Offers::push`]: a quick hash, in which every bit depends on the whole value. It is the
/// same in every run, so a search that uses it can be repeated.
#[inline]
pub fn key_of<T: std::hash::Hash + ?Sized>(value: &T) -> u64 {
    pleach_base::hash_of(value)
}
