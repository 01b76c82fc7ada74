//! Following a list of moves.

use pleach_core::{Error, Result};

use crate::children::Children;
use crate::program::Program;

/// Why a list of moves is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError<M> {
    /// The state after the moves before a place does not offer the move there.
    #[error("step {}, {step:?}, is no move from the state that the steps before it lead to", place + 1)]
    #[non_exhaustive]
    NoSuchMove {
        /// From 0.
        place: usize,
        /// The move.
        step: M,
    },
    /// The state after the last move is not finished.
    #[error("the state after the last step is not finished")]
    Unfinished,
    /// The program has failed.
    #[error(transparent)]
    Program(#[from] Error),
}

/// Makes the moves as far as they can be made, and calls `visit` with each state from the root on. Returns the cost.
fn follow<P: Program>(
    program: &P,
    moves: &[P::Move],
    mut visit: impl FnMut(&P::State),
) -> Result<i64, ReplayError<P::Move>> {
    let (mut children, mut state) = (Children::new(program), program.root());
    let mut spent = children.costs.nothing();
    children.keeps_ties = true;
    for (place, &step) in moves.iter().enumerate() {
        visit(&state);
        children.expand_one(&state, spent, Some(program.variable_of(step)))?;
        let child = children.list.drain(..).find(|child| child.step == Some(step));
        (state, spent) = child
            .map(|child| (child.state, child.spent))
            .ok_or(ReplayError::NoSuchMove { place, step })?;
    }
    visit(&state);
    children.expand_one(&state, spent, None)?;
    children
        .best_finish()
        .map(|(cost, _)| children.costs.signed(cost))
        .ok_or(ReplayError::Unfinished)
}

/// The cost of a solution, or the first of its moves that fails.
pub fn replay<P: Program>(program: &P, moves: &[P::Move]) -> Result<i64, ReplayError<P::Move>> {
    follow(program, moves, |_| ())
}

/// The root, and the state after each move. The list ends before the first move that fails.
pub fn states<P: Program>(program: &P, moves: &[P::Move]) -> Vec<P::State> {
    let mut states = Vec::new();
    let _they_need_not_be_a_solution = follow(program, moves, |state| states.push(state.clone()));
    states
}
