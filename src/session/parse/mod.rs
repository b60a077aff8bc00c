//! Reading a line: its tokens, and the cards, moves and events that they name in a position.

mod aiming;
pub mod card_names;
pub mod choices;
pub mod event_pattern;
pub mod moves;
mod plays;
pub mod tokens;
pub mod values;
pub mod vocabulary;
mod zones;
