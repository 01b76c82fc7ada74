//! Counting and compiling a model without enumerating its solutions.

mod compile;
mod constraints;
mod symmetry;

pub use compile::CompiledModel;
pub(crate) use compile::compile_model;
pub(crate) use constraints::count_model;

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
