//! The verbs.

pub(crate) mod compare;
pub(crate) mod compile;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod equivalent;
pub(crate) mod explain;
pub(crate) mod marginals;
pub(crate) mod minizinc;
pub(crate) mod probability;
pub(crate) mod sliding;
pub(crate) mod solutions;
pub(crate) mod split;
pub(crate) mod states;
pub(crate) mod sudoku;
