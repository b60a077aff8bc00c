//! Decks: reading their YAML, finding their mods, and putting the two together as rules.

mod bundle;
pub mod bundled;
mod card_settings;
mod cards;
mod draft;
mod keys;
mod layout;
mod library;
pub mod limits;
mod mods;
mod pairs;
mod properties;
mod rulebook;
mod schema;
mod settings;
mod spec;
mod words;
pub mod yaml;
mod yaml_scan;
mod yaml_tree;
mod zones;

pub use bundle::{Bundle, Link};
pub use library::{FileKind, Finder, Library};
pub use properties::VARIANT;
pub use rulebook::{Rulebook, describe_mod};
pub use schema::schema;
pub use settings::deck_key;
pub use spec::{DEFAULT_DECK, DeckSpec, is_path, mod_name};
pub use words::{Speaker, in_words};
