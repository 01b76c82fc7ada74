//! Floating-point numbers for weighted counts, whose products would leave the range of an `f64`.

mod fine;
mod range_sums;
mod wide;

pub use fine::FineFloat;
pub use range_sums::{RangeSums, for_each_covering};
pub use wide::WideFloat;
