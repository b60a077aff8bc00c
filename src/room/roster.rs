//! Who holds which seat, and whose cards each guest has seen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Guest;
use super::names::bot_name;
use crate::engine::Player;
use crate::view::ONLOOKER;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roster {
    pub chairs: Vec<Chair>,
    pub host_peeks: bool,
    /// In this round.
    seen: BTreeMap<Guest, Seen>,
    /// Of the saved game that waits, if one does. Empty seats go by them.
    saved_names: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chair {
    /// During a match, the player's name in it.
    pub name: String,
    pub guest: Option<Guest>,
    pub is_handed_over: bool,
    /// The name under which its holder has another seat, from another browser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Seen {
    Seat(usize),
    All,
}

impl Chair {
    fn empty(name: String) -> Self {
        Self { name, guest: None, is_handed_over: false, earlier_name: None }
    }

    /// The name that its holder votes under.
    pub fn voter(&self) -> &str {
        self.earlier_name.as_ref().unwrap_or(&self.name)
    }

    /// Who makes its moves, unless a bot does.
    pub fn person(&self) -> Option<Guest> {
        self.guest.filter(|_| !self.is_handed_over)
    }
}

impl Roster {
    pub fn new(seats: usize, saved_names: &[String]) -> Self {
        let mut roster = Self { saved_names: saved_names.to_vec(), ..Self::default() };
        roster.resize(seats);
        roster
    }

    /// Takes the names that a saved game goes on under.
    pub fn adopt(&mut self, names: &[String]) {
        self.chairs.iter_mut().zip(names).for_each(|(chair, name)| chair.name.clone_from(name));
        self.saved_names.clear();
    }

    pub fn seat_of(&self, guest: Guest) -> Option<Player> {
        self.chairs.iter().position(|chair| chair.guest == Some(guest)).map(|seat| Player(seat as u8))
    }

    pub fn is_bot(&self, player: Player) -> bool {
        self.chairs[player.index()].person().is_none()
    }

    /// Whose eyes a guest has; `None` sees all hands.
    pub fn viewer(&self, guest: Guest) -> Option<Player> {
        let peeks = guest == Guest::HOST && self.host_peeks;
        self.seat_of(guest).or((!peeks).then_some(ONLOOKER))
    }

    pub fn names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.name.clone()).collect()
    }

    /// Whether a guest knows no cards of this round but this seat's.
    pub fn knows_no_other(&self, guest: Guest, seat: usize) -> bool {
        self.seen.get(&guest).is_none_or(|&seen| seen == Seen::Seat(seat))
    }

    pub fn seat(&mut self, guest: Guest, seat: usize, name: String) {
        self.chairs[seat] = Chair { guest: Some(guest), ..Chair::empty(name) };
        self.host_peeks &= guest != Guest::HOST;
        self.note_what_is_seen();
    }

    pub fn set_peeking(&mut self, is_on: bool) {
        self.host_peeks = is_on;
        self.note_what_is_seen();
    }

    pub fn begin_round(&mut self) {
        self.seen.clear();
        self.note_what_is_seen();
    }

    fn note_what_is_seen(&mut self) {
        for (seat, chair) in self.chairs.iter().enumerate() {
            self.seen.extend(chair.guest.map(|guest| (guest, Seen::Seat(seat))));
        }
        self.seen.extend(self.host_peeks.then_some((Guest::HOST, Seen::All)));
    }

    /// Between matches, a seat that was left loses its person's name.
    pub fn name_the_bots(&mut self) {
        for (seat, chair) in self.chairs.iter_mut().enumerate().filter(|(_, chair)| chair.guest.is_none()) {
            *chair = Chair::empty(self.saved_names.get(seat).cloned().unwrap_or_else(|| bot_name(seat)));
        }
    }

    /// Takes empty seats away from the end. False if too many are held.
    pub fn resize(&mut self, seats: usize) -> bool {
        if self.chairs.iter().filter(|chair| chair.guest.is_some()).count() > seats {
            return false;
        }
        while self.chairs.len() > seats
            && let Some(empty) = self.chairs.iter().rposition(|chair| chair.guest.is_none())
        {
            self.chairs.remove(empty);
        }
        self.chairs.resize(seats, Chair::empty(String::new()));
        self.name_the_bots();
        true
    }
}
