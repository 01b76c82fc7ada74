//! The states that a system of events can reach, by saturation.
//!
//! A `system` has integer variables, and events that each touch a few. With an order of the variables, its events become
//! `relations`, which the `engine` applies to the nodes of a `forest`. The `order` is chosen by trials. A `space` hands out sets of
//! `states`, which are measured on their `layers` and narrowed by a `filter`. For a plain count, the system is first made smaller by `reduction`, and each
//! state then has some `weights`. A `pump` shows that there is no end to the states.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod cache;
mod engine;
mod filter;
mod forest;
mod layers;
mod order;
mod pump;
mod reduction;
mod relations;
mod space;
mod states;
mod system;
#[cfg(test)]
mod tests;
mod weights;

pub use space::StateSpace;
pub use states::{Run, States};
pub use system::{System, Update};
