//! Who is connected, who holds which seat, and whose cards each guest has seen.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::is_playing;
use super::names::{bot_name, free_name};
use crate::engine::Player;
use crate::room::protocol::Refused;
use crate::room::shell::Guest;
use crate::session::Session;
use crate::text::normalize;
use crate::view::ONLOOKER;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roster {
    chairs: Vec<Chair>,
    host_peeks: bool,
    /// In this round.
    seen: BTreeMap<Guest, Seen>,
    /// The players of a saved game that waits for the first deal. Empty seats take their names.
    saved_names: Vec<String>,
    #[serde(skip)]
    connected: BTreeSet<Guest>,
    /// For the next deal.
    #[serde(skip)]
    ready: BTreeSet<Guest>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chair {
    /// During a match, the player's name in it.
    pub name: String,
    pub guest: Option<Guest>,
    is_handed_over: bool,
    /// The name under which its holder has another seat, from another browser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier_name: Option<String>,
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

    /// For the playground: the host has the first seat, and everyone keeps these names.
    pub fn seat_only_host(&mut self, names: &[String]) {
        let Self { connected, ready, .. } = std::mem::take(self);
        *self = Self { connected, ready, ..Self::new(names.len(), names) };
        self.seat(Guest::HOST, 0, names[0].clone());
    }

    /// Gives the game's players the seats' names, or the seats the players' if the game refuses.
    pub fn share_names(&mut self, session: &mut Session) {
        session.rename(&self.names());
        self.adopt_names(session);
    }

    pub fn adopt_names(&mut self, session: &Session) {
        self.chairs.iter_mut().zip(session.names()).for_each(|(chair, name)| chair.name.clone_from(name));
        self.saved_names.clear();
    }

    pub fn chairs(&self) -> &[Chair] {
        &self.chairs
    }

    pub fn name(&self, player: Player) -> &str {
        &self.chairs[player.index()].name
    }

    pub fn host_peeks(&self) -> bool {
        self.host_peeks
    }

    pub fn connected(&self) -> &BTreeSet<Guest> {
        &self.connected
    }

    pub fn connect(&mut self, guest: Guest) {
        self.connected.insert(guest);
    }

    pub fn disconnect(&mut self, guest: Guest) {
        self.connected.remove(&guest);
    }

    pub fn is_ready(&self, guest: Guest) -> bool {
        self.ready.contains(&guest)
    }

    pub fn set_ready(&mut self, guest: Guest) {
        self.ready.insert(guest);
    }

    pub fn clear_ready(&mut self) {
        self.ready.clear();
    }

    /// Those who are not connected are not waited for.
    pub fn are_all_ready(&self) -> bool {
        let mut people = self.chairs.iter().filter_map(Chair::person);
        people.all(|guest| self.is_ready(guest) || !self.connected.contains(&guest))
            && !self.ready.is_disjoint(&self.connected)
    }

    pub fn require_seat(&self, guest: Guest) -> Result<Player, Refused> {
        self.seat_of(guest).ok_or_else(|| Refused::illegal("You have no seat."))
    }

    pub fn seat_of(&self, guest: Guest) -> Option<Player> {
        self.chairs.iter().position(|chair| chair.guest == Some(guest)).map(|seat| Player(seat as u8))
    }

    pub fn is_bot(&self, player: Player) -> bool {
        self.chairs[player.index()].person().is_none()
    }

    /// Whose view a guest gets; `None` sees all hands.
    pub fn viewer(&self, guest: Guest) -> Option<Player> {
        let peeks = guest == Guest::HOST && self.host_peeks;
        self.seat_of(guest).or((!peeks).then_some(ONLOOKER))
    }

    pub fn names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.name.clone()).collect()
    }

    fn check_sitting(&self, guest: Guest, seat: usize, session: &Session) -> Result<(), &'static str> {
        let chair = self.chairs.get(seat).ok_or("There is no such seat.")?;
        if session.is_dealt() && self.seat_of(guest).is_some() {
            Err("You have a seat already.")
        } else if chair.guest.is_some_and(|holder| holder != guest) {
            Err("Someone else has that seat.")
        } else if is_playing(session) && self.seen.get(&guest).is_some_and(|&seen| seen != Seen::Seat(seat)) {
            Err("You have seen other cards in this round, so wait for its end.")
        } else {
            Ok(())
        }
    }

    pub fn open_seats(&self, guest: Guest, session: &Session) -> impl Iterator<Item = usize> {
        (0..self.chairs.len()).filter(move |&seat| self.check_sitting(guest, seat, session).is_ok())
    }

    /// During a match it renames the player, and gives the line to announce.
    pub fn sit(
        &mut self,
        guest: Guest,
        typed: &str,
        wanted: Option<usize>,
        session: &mut Session,
    ) -> Result<Option<String>, Refused> {
        let (chairs, held) = (&self.chairs, self.seat_of(guest).map(Player::index));
        // A person who comes back finds the seat that has their name.
        let has_other_name = |&seat: &usize| normalize(&chairs[seat].name) != normalize(typed);
        let seat = (wanted.or(held))
            .or_else(|| self.open_seats(guest, session).min_by_key(has_other_name))
            .or_else(|| chairs.iter().position(|chair| chair.guest.is_none()))
            .ok_or_else(|| Refused::illegal("Every seat is taken."))?;
        self.check_sitting(guest, seat, session).map_err(Refused::illegal)?;
        let others = chairs.iter().enumerate().filter(|(other, _)| *other != seat && Some(*other) != held);
        let taken: Vec<&str> = others.map(|(_, chair)| chair.name.as_str()).collect();
        let mut name = free_name(typed, &taken, |name| session.could_name_a_player(name));
        // Someone whose old browser still holds a seat gets another name, but no second vote.
        let is_their_old = |chair: &&Chair| {
            normalize(chair.voter()) == normalize(typed)
                && chair.guest.is_some_and(|it| !self.connected.contains(&it))
        };
        let earlier_name = chairs.iter().find(is_their_old).map(|chair| chair.voter().to_owned());
        let mut news = None;
        if session.is_dealt() {
            let mut names = self.names();
            let old = std::mem::replace(&mut names[seat], name.clone());
            news = Some(if name == old {
                format!("{name} is back.")
            } else {
                format!("{name} takes over from {old}.")
            });
            if name != old && !session.rename(&names) {
                name = old;
            }
        } else if let Some(held) = held {
            self.free(held, session)?;
        }
        self.seat(guest, seat, name);
        self.chairs[seat].earlier_name = earlier_name;
        Ok(news)
    }

    fn seat(&mut self, guest: Guest, seat: usize, name: String) {
        self.chairs[seat] = Chair { guest: Some(guest), ..Chair::empty(name) };
        self.host_peeks &= guest != Guest::HOST;
        self.note_what_is_seen();
    }

    fn chair(&mut self, seat: usize) -> Result<&mut Chair, Refused> {
        self.chairs.get_mut(seat).ok_or_else(|| Refused::illegal("There is no such seat."))
    }

    /// During a match it gives the line to announce.
    pub fn free(&mut self, seat: usize, session: &Session) -> Result<Option<String>, Refused> {
        let guest =
            self.chair(seat)?.guest.take().ok_or_else(|| Refused::illegal("Nobody has that seat."))?;
        self.ready.remove(&guest);
        if session.is_dealt() {
            return Ok(Some(format!("{} has left, and a bot plays on.", self.chairs[seat].name)));
        }
        self.name_the_bots();
        Ok(None)
    }

    /// Gives the line to announce, if anything has changed.
    pub fn hand_over(&mut self, guest: Guest, seat: usize, is_on: bool) -> Result<Option<String>, Refused> {
        let Chair { name, guest: holder, is_handed_over, .. } = self.chair(seat)?;
        if *holder != Some(guest) && guest != Guest::HOST {
            return Err(Refused::illegal("That is not your seat."));
        }
        if holder.is_none() {
            return Err(Refused::illegal("Nobody has that seat."));
        }
        let news = if is_on { format!("A bot plays for {name}.") } else { format!("{name} is back.") };
        Ok((std::mem::replace(is_handed_over, is_on) != is_on).then_some(news))
    }

    pub fn peek(&mut self, is_on: bool) -> Result<(), Refused> {
        if is_on && self.seat_of(Guest::HOST).is_some() {
            return Err(Refused::illegal("Give up your seat first."));
        }
        self.host_peeks = is_on;
        self.note_what_is_seen();
        Ok(())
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
