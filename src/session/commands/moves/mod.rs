//! Making the moves on a line, without telling the viewer a secret.

pub mod foresight;
pub mod line;
pub mod secrecy;
#[cfg(test)]
mod secrecy_tests;
