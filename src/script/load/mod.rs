//! From the text of mods to a [`Host`](super::Host) that can run them.

mod bot;
mod combination;
mod compile;
mod deck_names;
mod declare;
mod definitions;
mod discards;
mod link;
mod lint;
mod option;
mod outline;
mod probing;
mod script;
mod tails;
mod texts;
mod words;

pub use bot::BotScript;
pub use compile::{Compiler, Imports};
pub use declare::{
    DeclaredCard, DeclaredRelation, DeclaredZone, GivenProperty, PropertyValues, Relation, Requirement,
    is_card_property,
};
pub use definitions::{HelpEntry, ScriptHelp, definitions, vocabulary};
pub use link::ModList;
pub use option::{Allowed, ModOption};
pub use script::Script;
pub use tails::Gives;
pub use words::{Sentence, Topic};
