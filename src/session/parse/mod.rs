//! Reading a line: its tokens, and the cards, moves and events that they name in a position.

mod card_names;
mod choices;
mod event_pattern;
mod moves;
mod plays;
mod reserved;
mod targets;
mod tokens;
mod values;
mod zones;

pub use self::card_names::{CardReader, faces_named};
pub use self::event_pattern::EventPattern;
pub use self::moves::{CommandNames, MoveReader};
pub use self::reserved::{is_reserved, load_rules, player_names};
pub use self::tokens::{MAX_LINE_BYTES, Token, Tokens, is_blank};
pub use self::values::{read_color, read_direction};
