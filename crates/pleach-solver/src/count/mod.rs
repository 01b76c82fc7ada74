//! Counting without enumerating: a search that splits what is left into independent parts, and
//! remembers the count of each.

mod clauses;
mod compile;
mod components;
mod constraints;
mod memo;
mod stock;
mod symmetry;

pub use clauses::count_cnf;
pub use compile::CompiledModel;
pub(crate) use compile::compile_model;
pub(crate) use constraints::count_model;
pub use stock::count_with_stock;

/// Which shortcuts a count of a model takes. Tests turn them off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcuts {
    pub(crate) merge: bool,
    pub(crate) split: bool,
    pub(crate) symmetry: bool,
}

impl Shortcuts {
    pub(crate) const ALL: Self = Self { merge: true, split: true, symmetry: true };
}
