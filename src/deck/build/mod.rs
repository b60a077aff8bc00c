//! From a `Draft` to a `Rulebook`: loads the mods, and works out the cards.

pub mod art;
pub mod card_settings;
mod catalog;
mod dead_hooks;
mod faces;
pub mod features;
mod looks;
mod matching;
pub mod mods;
mod pairs;
mod properties;
mod requirements;
pub mod rulebook;
mod settings;
pub mod templates;
pub mod texts;
pub mod written;
