//! Who is connected, who holds which seat, and whose cards each guest has seen.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::covers::Covers;
use super::is_playing;
use super::names::{bot_name, free_name};
use crate::engine::{Catalog, Player};
use crate::language::{Message, msg};
use crate::room::protocol::{Refused, SeatId};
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
    #[serde(skip)]
    covers: Covers,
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
        let reason =
            if self.has_seat(guest) { msg!("Lift the cover first.") } else { msg!("You have no seat.") };
        self.seat_of(guest).ok_or_else(|| Refused::illegal(reason))
    }

    /// The seat that is named, if it is the guest's, or else their present one.
    pub fn own_seat(&self, guest: Guest, named: Option<SeatId>) -> Result<Player, Refused> {
        let Some(SeatId(named)) = named else { return self.require_seat(guest) };
        let own = self.seats_of(guest).find(|seat| seat.index() == named);
        own.ok_or_else(|| Refused::illegal(msg!("That is not your seat.")))
    }

    /// Several, if people share the guest's device.
    pub fn seats_of(&self, guest: Guest) -> impl Iterator<Item = Player> {
        let seats = (0..).map(Player).zip(&self.chairs);
        seats.filter(move |(_, chair)| chair.guest == Some(guest)).map(|(seat, _)| seat)
    }

    pub fn has_seat(&self, guest: Guest) -> bool {
        self.seats_of(guest).next().is_some()
    }

    /// On a shared device, that of whoever has lifted the cover.
    pub fn seat_of(&self, guest: Guest) -> Option<Player> {
        let is_shared = self.covers.is_on(guest) || self.seats_of(guest).count() > 1;
        self.seats_of(guest).find(|&seat| !is_shared || self.covers.holder(guest) == Some(seat))
    }

    pub fn covers(&self) -> &Covers {
        &self.covers
    }

    pub fn covers_mut(&mut self) -> &mut Covers {
        &mut self.covers
    }

    pub fn update_covers(&mut self, session: &Session, catalog: &Catalog, at: u64) {
        let mut covers = std::mem::take(&mut self.covers);
        covers.update(self, session, catalog, at);
        self.covers = covers;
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

    fn check_sitting(&self, guest: Guest, seat: usize, session: &Session) -> Result<(), Message> {
        let chair = self.chairs.get(seat).ok_or(msg!("There is no such seat."))?;
        if session.is_dealt() && self.has_seat(guest) {
            Err(msg!("You have a seat already."))
        } else if chair.guest.is_some() && self.seat_of(guest).map(Player::index) != Some(seat) {
            Err(msg!("Someone else has that seat."))
        } else {
            self.check_unseen(guest, seat, session)
        }
    }

    fn check_unseen(&self, guest: Guest, seat: usize, session: &Session) -> Result<(), Message> {
        if is_playing(session) && self.seen.get(&guest).is_some_and(|&seen| seen != Seen::Seat(seat)) {
            return Err(msg!("You have seen other cards in this round, so wait for its end."));
        }
        Ok(())
    }

    /// Who holds a seat that could move to this guest's device.
    pub fn check_move(&self, guest: Guest, seat: usize, session: &Session) -> Result<Guest, Refused> {
        if self.has_seat(guest) {
            return Err(Refused::illegal(msg!("You have a seat already.")));
        }
        self.check_unseen(guest, seat, session).map_err(Refused::illegal)?;
        let holder = self.chairs.get(seat).and_then(|chair| chair.guest);
        holder.ok_or_else(|| Refused::illegal(msg!("Nobody has that seat.")))
    }

    /// Gives the line to announce.
    pub fn move_seat(&mut self, guest: Guest, seat: usize, session: &Session) -> Result<Message, Refused> {
        self.check_move(guest, seat, session)?;
        let chair = self.chair(seat)?;
        chair.guest = Some(guest);
        let news = msg!("{name} has moved to another device.", name = chair.name);
        self.host_peeks &= guest != Guest::HOST;
        self.note_what_is_seen();
        Ok(news)
    }

    pub fn open_seats(&self, guest: Guest, session: &Session) -> impl Iterator<Item = usize> {
        (0..self.chairs.len()).filter(move |&seat| self.check_sitting(guest, seat, session).is_ok())
    }

    /// Seats one more person at the guest's device, as [`Self::sit`] does the first.
    pub fn sit_beside(
        &mut self,
        guest: Guest,
        typed: &str,
        wanted: Option<usize>,
        session: &mut Session,
    ) -> Result<Option<Message>, Refused> {
        if is_playing(session) {
            return Err(Refused::illegal(msg!(
                "Another player can join this device once the round is over."
            )));
        }
        let free = (0..self.chairs.len()).filter(|&seat| self.chairs[seat].guest.is_none());
        let seat =
            free.min_by_key(|&it| (Some(it) != wanted, normalize(&self.chairs[it].name) != normalize(typed)));
        let seat = seat.ok_or_else(|| Refused::illegal(msg!("Every seat is taken.")))?;
        self.take_seat(guest, typed, seat, None, session)
    }

    /// During a match it renames the player, and gives the line to announce.
    pub fn sit(
        &mut self,
        guest: Guest,
        typed: &str,
        wanted: Option<usize>,
        session: &mut Session,
    ) -> Result<Option<Message>, Refused> {
        let (chairs, held) = (&self.chairs, self.seat_of(guest).map(Player::index));
        // A person who comes back finds the seat that has their name.
        let has_other_name = |&seat: &usize| normalize(&chairs[seat].name) != normalize(typed);
        let seat = (wanted.or(held))
            .or_else(|| self.open_seats(guest, session).min_by_key(has_other_name))
            .or_else(|| chairs.iter().position(|chair| chair.guest.is_none()))
            .ok_or_else(|| Refused::illegal(msg!("Every seat is taken.")))?;
        self.check_sitting(guest, seat, session).map_err(Refused::illegal)?;
        self.take_seat(guest, typed, seat, held, session)
    }

    /// `held` is the seat that they leave for it.
    fn take_seat(
        &mut self,
        guest: Guest,
        typed: &str,
        seat: usize,
        held: Option<usize>,
        session: &mut Session,
    ) -> Result<Option<Message>, Refused> {
        let chairs = &self.chairs;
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
                msg!("{name} is back.", name)
            } else {
                msg!("{name} takes over from {old}.", name, old)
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
        self.chairs.get_mut(seat).ok_or_else(|| Refused::illegal(msg!("There is no such seat.")))
    }

    /// During a match it gives the line to announce.
    pub fn free(&mut self, seat: usize, session: &Session) -> Result<Option<Message>, Refused> {
        let guest =
            self.chair(seat)?.guest.take().ok_or_else(|| Refused::illegal(msg!("Nobody has that seat.")))?;
        self.ready.remove(&guest);
        if session.is_dealt() {
            return Ok(Some(msg!("{name} has left, and a bot plays on.", name = self.chairs[seat].name)));
        }
        self.name_the_bots();
        Ok(None)
    }

    /// Gives the line to announce, if anything has changed.
    pub fn hand_over(&mut self, guest: Guest, seat: usize, is_on: bool) -> Result<Option<Message>, Refused> {
        let Chair { name, guest: holder, is_handed_over, .. } = self.chair(seat)?;
        if *holder != Some(guest) && guest != Guest::HOST {
            return Err(Refused::illegal(msg!("That is not your seat.")));
        }
        if holder.is_none() {
            return Err(Refused::illegal(msg!("Nobody has that seat.")));
        }
        let news = if is_on { msg!("A bot plays for {name}.", name) } else { msg!("{name} is back.", name) };
        Ok((std::mem::replace(is_handed_over, is_on) != is_on).then_some(news))
    }

    pub fn peek(&mut self, is_on: bool) -> Result<(), Refused> {
        if is_on && self.has_seat(Guest::HOST) {
            return Err(Refused::illegal(msg!("Give up your seat first.")));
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

    /// The bots get their own names, in place of those of a saved game's players.
    pub fn forget_saved_names(&mut self) {
        self.saved_names.clear();
        self.name_the_bots();
    }

    /// Between matches, changes any name that the deck uses for something else.
    pub fn fit_names(&mut self, session: &Session) {
        let is_usable = |name: &str| session.could_name_a_player(name);
        for seat in (0..self.chairs.len()).filter(|_| self.saved_names.is_empty()) {
            let names = self.names();
            if !is_usable(&names[seat]) {
                let taken: Vec<&str> = names.iter().map(String::as_str).collect();
                self.chairs[seat].name = free_name(&names[seat], &taken, is_usable);
            }
        }
    }

    pub fn people(&self) -> usize {
        self.chairs.iter().filter(|chair| chair.guest.is_some()).count()
    }

    /// Takes empty seats away from the end. False if too many are held.
    pub fn resize(&mut self, seats: usize) -> bool {
        if self.people() > seats {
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
