//! `sim`, `compare` and `check`, through the binary.

mod check;
mod compare;
mod sim;
#[path = "../support/mod.rs"]
mod support;
