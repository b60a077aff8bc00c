//! The context that resolves an event's card and player numbers.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Perspective;
use crate::deck::Rulebook;
use crate::engine::{Game, Names, Player};

/// The rules, cards and players of a stretch of one game. An event is described with the scene that it
/// happened in, so it stays correct when the rules or the names change.
pub struct Scene {
    pub rules: Rc<Rulebook>,
    /// Any position of the stretch.
    game: Game,
    names: OnceCell<Names>,
}

impl Scene {
    pub fn new(rules: &Rc<Rulebook>, game: Game) -> Self {
        Self { rules: Rc::clone(rules), game, names: OnceCell::new() }
    }

    pub fn is_that_of(&self, game: &Game) -> bool {
        self.game.has_the_cards_of(game)
    }

    pub fn perspective(&self, viewer: Option<Player>) -> Perspective<'_> {
        Perspective { game: &self.game, catalog: self.rules.catalog(), viewer }
    }

    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(&self.game, self.rules.catalog()))
    }
}
