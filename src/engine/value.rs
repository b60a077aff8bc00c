//! What mods keep in a game, as plain data.

use std::rc::Rc;

use super::game::Table;
use super::{Card, Catalog, Color, Player, Players};

/// Something that a mod remembers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Number(i64),
    Text(Rc<str>),
    Card(Card),
    List(Rc<[Value]>),
    Map(Rc<[(String, Value)]>),
}

/// An option of a question, or the argument of an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Player(Player),
    Color(Color),
    Card(Card),
    Number(i64),
    Text(Rc<str>),
}

impl Choice {
    /// Who sees what a player picked: a card stays private.
    pub(super) fn audience(choice: Option<&Self>, player: Player) -> Players {
        if matches!(choice, Some(Self::Card(_))) { Players::only(player) } else { Players::ALL }
    }
}

impl Table {
    pub fn choice_name(&self, catalog: &Catalog, choice: &Choice) -> String {
        match choice {
            Choice::Player(player) => self.name(*player).to_owned(),
            Choice::Color(color) => catalog.color_name(*color).to_owned(),
            Choice::Card(card) => catalog.face(self.face(*card)).name.clone(),
            Choice::Number(number) => number.to_string(),
            Choice::Text(text) => text.to_string(),
        }
    }

    /// Two copies of a card are one choice.
    pub(super) fn same_choice(&self, one: &Choice, other: &Choice) -> bool {
        match (one, other) {
            (Choice::Card(one), Choice::Card(other)) => self.face(*one) == self.face(*other),
            _ => one == other,
        }
    }
}
