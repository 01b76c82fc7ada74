//! What a user writes.

use std::fmt::Debug;
use std::hash::Hash;

use pleach_base::hash_of;
use pleach_core::Sense;

use crate::children::Children;
use crate::costs::Combine;

/// A dynamic program: states, the moves between them, and their costs. A *solution* is a list of moves from the root to a state
/// that is finished.
///
/// Only [`root`](Self::root), [`children`](Self::children) and [`finish`](Self::finish) are needed. Each of the others makes the
/// search faster, and gives a wrong optimum if it is wrong. So test them on a small case with [`check`](crate::check).
///
/// Every cost, and every cost of a part of a solution, must be below 2⁶⁰ in size.
///
/// ```
/// # use pleach_dp::{Children, Program, Search};
/// /// Pay an amount with the fewest coins.
/// struct Change(u32);
///
/// impl Program for Change {
///     type State = u32; // What is left to pay.
///     type Move = u32; // A coin.
///
///     fn root(&self) -> u32 {
///         self.0
///     }
///
///     fn children(&self, &left: &u32, children: &mut Children<'_, Self>) {
///         for coin in [1, 7, 10].into_iter().filter(|&coin| coin <= left) {
///             children.push(coin, 1, left - coin);
///         }
///     }
///
///     fn finish(&self, &left: &u32) -> Option<i64> {
///         (left == 0).then_some(0)
///     }
/// }
///
/// let outcome = Search::new(&Change(14)).run()?;
/// assert!(outcome.is_proved);
/// assert_eq!(outcome.best.unwrap().moves, [7, 7]);
/// # Ok::<(), pleach_core::Error>(())
/// ```
pub trait Program: Sync + Sized {
    /// All that the rest of a solution depends on. A state that allocates nothing, such as a few words, is quickest.
    type State: Clone + Eq + Hash + Send + Sync;
    /// A step of a solution. The moves from one state must all differ.
    type Move: Copy + Eq + Hash + Debug + Send + Sync;

    /// The state before the first move.
    fn root(&self) -> Self::State;

    /// Tells `children` each move from `state`, with its cost and the state that it leads to.
    fn children(&self, state: &Self::State, children: &mut Children<'_, Self>);

    /// The cost of ending a solution in `state`, if one may end there.
    fn finish(&self, state: &Self::State) -> Option<i64>;

    /// Whether the least or the greatest cost is best.
    fn sense(&self) -> Sense {
        Sense::Minimize
    }

    /// How the costs of a solution's moves and of its finish make its cost.
    fn combine(&self) -> Combine {
        Combine::Sum
    }

    /// An optimistic cost for the rest of a solution from `state`, with its finish. If no cost is negative, `Some(0)` is such a
    /// bound for a minimum. A program must have one for all states or for none.
    fn bound(&self, _state: &Self::State) -> Option<i64> {
        None
    }

    /// Whether the best way to finish from `state` is at least as good as the best from `other`, where both come after equally
    /// many moves. It must hold for equal states.
    #[doc(alias = "dominance")]
    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool {
        state == other
    }

    /// A hash of what must be equal for one state to dominate another, as [`key_of`](pleach_search::key_of) makes it. Only states
    /// with one key are compared.
    fn key(&self, state: &Self::State) -> u64 {
        hash_of(state)
    }

    /// Makes `state` stand for `other` too, so that it can finish at least as well as either. Both come after equally many moves.
    /// Returns false, as it does by default, if the program has no such rule.
    #[doc(alias = "relaxation")]
    fn merge(&self, _state: &mut Self::State, _other: &Self::State) -> bool {
        false
    }

    /// For a program that may decide its variables in any order: the one to decide next in all these states. It must be open in
    /// at least one of them, unless none has any. [`Children::variable`] then gives it, and a state in which it is not open
    /// calls [`Children::pass`].
    fn choose<'a>(&self, _states: impl Iterator<Item = &'a Self::State>) -> Option<usize>
    where
        Self::State: 'a,
    {
        None
    }

    /// The variable that a move decides, for a program that [chooses](Self::choose).
    fn variable_of(&self, _step: Self::Move) -> usize {
        0
    }

    /// What a state has allocated, for the memory limit.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// A move's name in a diagram of solutions.
    fn name_of(&self, step: Self::Move) -> String {
        format!("{step:?}")
    }

    /// [`finish`](Self::finish) and [`children`](Self::children) for many states at once.
    #[doc(hidden)]
    #[inline]
    fn expand(&self, states: &[Self::State], children: &mut Children<'_, Self>) {
        for (place, state) in states.iter().enumerate() {
            children.select(place);
            if let Some(cost) = self.finish(state) {
                children.finish(cost);
            }
            self.children(state, children);
        }
    }
}
