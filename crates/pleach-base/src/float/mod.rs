//! Floating-point numbers for weighted counts, whose products would leave the range of an `f64`.

mod fine;
mod wide;

pub use fine::FineFloat;
pub use wide::WideFloat;
