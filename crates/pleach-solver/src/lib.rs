//! The constraint language, its presolve, propagation on diagrams, search and counting.
//!
//! A `model` is a `statement` in the language of `variable`, `domain`, `view`, `rule` and `global`. There are three
//! ways on from there:
//!
//! - Through `presolve` and `lower` it becomes a `network` of `kernel`s on `domains`, whose `engine` serves the
//!   plain `search` and each `count`.
//! - Once it is `reduced`, it becomes clauses and propagators that give reasons in `learn`, or the violations of a `local` search.
//! - In a `sweep` it becomes a dynamic program, which races each count.
//!
//! The `portfolio` shares the work between the searches, and the `solver` is what users hold. A `named` model is the
//! form in which a source asks its questions.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod branching;
mod costs;
mod count;
mod domain;
mod domains;
mod engine;
mod global;
mod kernel;
mod learn;
mod lists;
mod local;
mod lower;
mod model;
mod named;
mod network;
mod portfolio;
mod presolve;
mod reduced;
mod regex;
mod rule;
mod search;
mod slots;
mod solution;
mod solver;
mod statement;
mod sweep;
#[cfg(test)]
mod tests;
mod variable;
mod view;

pub use branching::{Branching, ValueOrder};
pub use count::CompiledModel;
pub use domain::Domain;
pub use engine::SearchStats;
pub use model::Model;
pub use named::{
    Annotation, Assignment, NamedModel, Ranking, Recorded, SolveOptions, SweptModel, Verdict,
    label_of,
};
pub use search::Choices;
pub use solution::{Bounds, Goal, Optimum, Solution};
pub use solver::{Choice, Reason, Solutions, Solver};
pub use variable::{IntVar, Term};
