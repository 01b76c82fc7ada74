//! The C interface of Pleach. The comments on its exported items become those of `include/pleach.h`.
//!
//! A pointer from C arrives as an `Option` of a reference or of a `Box`, so only arrays and text need unsafe code.
#![allow(unsafe_code, reason = "every exported function is `no_mangle`")]
#![allow(
    clippy::missing_safety_doc,
    reason = "the top of the header has the rules for all pointers"
)]

pub mod call;
pub mod diagram;
pub mod limits;
pub mod manager;
pub mod operations;
pub mod queries;
pub mod variables;
