//! Two sources of solutions that use up a stock of values, where there are too many to compile.

mod assignment;
mod priced;
mod prices;
mod searched;
#[cfg(test)]
mod tests;

pub(crate) use assignment::{Assignment, Item};
pub(crate) use priced::Priced;
pub(crate) use searched::Searched;
