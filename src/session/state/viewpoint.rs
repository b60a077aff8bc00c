//! Who the output is for, and so what it may show.

use crate::engine::Player;
use crate::session::parse::Tokens;
use crate::session::timeline::Setup;
use crate::text::{Problem, Result};
use crate::view::quote;

#[derive(Default)]
pub struct Viewpoint {
    /// By name, so that it survives a change of players. With `None`, all hands are open.
    viewer: Option<String>,
    person: Option<Person>,
    /// The session belongs to a room, whose players each see only their own hand.
    is_served: bool,
    is_tracing: bool,
}

/// The one human player, in a game against bots.
struct Person {
    seat: Player,
    /// The percentage of calls, such as `uno`, that a bot forgets.
    forgetfulness: u8,
    /// The peeking command that has just been refused with a warning.
    warned_of: Option<String>,
}

impl Viewpoint {
    pub fn viewer_name(&self) -> Option<&str> {
        self.viewer.as_deref()
    }

    pub fn set_viewer(&mut self, name: Option<String>) {
        self.viewer = name;
    }

    pub fn is_tracing(&self) -> bool {
        self.is_tracing
    }

    pub fn set_tracing(&mut self, is_tracing: bool) {
        self.is_tracing = is_tracing;
    }

    pub fn serve(&mut self) {
        self.is_served = true;
    }

    /// Whether a replay would show someone cards that they are not meant to know.
    pub fn has_secret_hands(&self) -> bool {
        self.is_served || self.person.is_some() || self.viewer.is_some()
    }

    /// Gives one seat to a person, who sees only what that player may see.
    pub fn seat_person(&mut self, setup: &Setup, name: Option<&str>, forgetfulness: u8) -> Result<()> {
        let seat = name.map_or(Ok(Player(0)), |name| setup.read_player(&mut Tokens::new(&quote(name))))?;
        self.viewer = Some(setup.name(seat).to_owned());
        self.person = Some(Person { seat, forgetfulness, warned_of: None });
        Ok(())
    }

    /// The person's seat, and the bots' forgetfulness.
    pub fn person(&self, setup: &Setup) -> Option<(Player, u8)> {
        let Person { seat, forgetfulness, .. } = *self.person.as_ref()?;
        Some((if seat.index() < setup.names.len() { seat } else { Player(0) }, forgetfulness))
    }

    /// Refuses a line of the person's that `peeks`, unless it is typed twice in a row.
    pub fn check_peek(&mut self, line: String, peeks: bool) -> Result<()> {
        let Some(person) = &mut self.person else { return Ok(()) };
        let was_warned = person.warned_of.take().is_some_and(|warned_of| warned_of == line);
        if !peeks || was_warned {
            return Ok(());
        }
        let warning = Problem::illegal(format!("`{line}` would let you peek at cards that you may not see"));
        person.warned_of = Some(line);
        Err(warning.help("type it again to do it anyway"))
    }
}
