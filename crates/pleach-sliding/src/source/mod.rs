//! Two sources of solutions that use up a stock of values, where there are too many to compile.

mod assignment;
mod priced;
mod prices;
mod searched;
#[cfg(test)]
mod tests;

pub(crate) use assignment::{Assignment, Item};
use pleach_core::Result;
pub(crate) use priced::Priced;
pub(crate) use searched::Searched;

/// Solutions one after another, each as a value for every position. An error is the last item.
pub(crate) type Draw<'a> = Box<dyn Iterator<Item = Result<Vec<u32>>> + 'a>;

/// Supplies solutions.
pub(crate) trait Source {
    /// Starts a new draw of up to about so many steps, in which no solution comes twice.
    fn draw(&mut self, steps: u64) -> Draw<'_>;

    /// The steps of work so far, which are the same on every machine.
    fn steps(&self) -> u64;
}
