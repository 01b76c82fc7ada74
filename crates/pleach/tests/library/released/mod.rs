//! The exports of each release, which every later one keeps. That these compile is the test.

mod signatures_0_1;
mod signatures_0_2;
