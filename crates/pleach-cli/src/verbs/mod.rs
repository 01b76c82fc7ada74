//! One module for each verb.

pub(crate) mod compare;
pub(crate) mod compile;
pub(crate) mod count;
pub(crate) mod sliding;
pub(crate) mod sudoku;
