//! What the mods' choices are worth: `learned` plays, and each choice is tried every way.

mod blind;
mod findings;
mod json;
mod topic;
mod trials;
mod words;

pub use blind::BlindChoices;
pub use findings::Findings;
