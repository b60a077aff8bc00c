//! What the mods' choices are worth: `learned` plays, and each choice is tried every way.

mod blind;
mod choice_point;
mod findings;
mod json;
mod text;
mod trials;

pub use blind::BlindChoices;
pub use findings::Findings;
