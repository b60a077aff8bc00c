//! Sitting down, getting up, and handing a seat to a bot.

use super::names::free_name;
use super::request::Refused;
use super::roster::Chair;
use super::{Guest, Room};
use crate::engine::Player;
use crate::text::normalize;

impl Room {
    pub(super) fn seat_of(&self, guest: Guest) -> Result<Player, Refused> {
        self.state.roster.seat_of(guest).ok_or_else(|| Refused::illegal("You have no seat."))
    }

    fn chair(&mut self, seat: usize) -> Result<&mut Chair, Refused> {
        self.state.roster.chairs.get_mut(seat).ok_or_else(|| Refused::illegal("There is no such seat."))
    }

    fn check_sitting(&self, guest: Guest, seat: usize) -> Result<(), &'static str> {
        let roster = &self.state.roster;
        let chair = roster.chairs.get(seat).ok_or("There is no such seat.")?;
        if self.session.is_dealt() && roster.seat_of(guest).is_some() {
            Err("You have a seat already.")
        } else if chair.guest.is_some_and(|holder| holder != guest) {
            Err("Someone else has that seat.")
        } else if self.is_playing() && !roster.knows_no_other(guest, seat) {
            Err("You have seen other cards in this round, so wait for its end.")
        } else {
            Ok(())
        }
    }

    pub(super) fn open_seats(&self, guest: Guest) -> Vec<usize> {
        (0..self.state.roster.chairs.len()).filter(|&seat| self.check_sitting(guest, seat).is_ok()).collect()
    }

    pub(super) fn sit(&mut self, guest: Guest, typed: &str, wanted: Option<usize>) -> Result<(), Refused> {
        let chairs = &self.state.roster.chairs;
        let held = self.state.roster.seat_of(guest).map(Player::index);
        // A person who comes back finds the seat that has their name.
        let has_other_name = |&seat: &usize| normalize(&chairs[seat].name) != normalize(typed);
        let seat = (wanted.or(held))
            .or_else(|| self.open_seats(guest).into_iter().min_by_key(has_other_name))
            .or_else(|| chairs.iter().position(|chair| chair.guest.is_none()))
            .ok_or_else(|| Refused::illegal("Every seat is taken."))?;
        self.check_sitting(guest, seat).map_err(Refused::illegal)?;
        let others = chairs.iter().enumerate().filter(|(other, _)| *other != seat && Some(*other) != held);
        let taken: Vec<&str> = others.map(|(_, chair)| chair.name.as_str()).collect();
        let mut name = free_name(typed, &taken, |name| self.session.could_name_a_player(name));
        // They are given another name, but one whose old browser still holds a seat is the same person.
        let is_their_old = |chair: &&Chair| {
            normalize(chair.voter()) == normalize(typed)
                && chair.guest.is_some_and(|it| !self.present.contains_key(&it))
        };
        let earlier_name = chairs.iter().find(is_their_old).map(|chair| chair.voter().to_owned());
        if self.session.is_dealt() {
            name = self.take_over(seat, name);
        } else if let Some(held) = held {
            self.free(held)?;
        }
        self.state.roster.seat(guest, seat, name);
        self.state.roster.chairs[seat].earlier_name = earlier_name;
        Ok(())
    }

    /// Gives the name that the seat has from now on.
    fn take_over(&mut self, seat: usize, name: String) -> String {
        let mut names = self.state.roster.names();
        let old = std::mem::replace(&mut names[seat], name.clone());
        if name == old {
            self.announce(format!("{name} is back."));
            return name;
        }
        self.announce(format!("{name} takes over from {old}."));
        if self.session.rename(&names) { name } else { old }
    }

    pub(super) fn free(&mut self, seat: usize) -> Result<(), Refused> {
        let chair = self.chair(seat)?;
        let guest = chair.guest.take().ok_or_else(|| Refused::illegal("Nobody has that seat."))?;
        let name = chair.name.clone();
        self.ready.remove(&guest);
        if self.session.is_dealt() {
            self.announce(format!("{name} has left, and a bot plays on."));
            self.pacing.look_again(self.now);
            self.deal_if_ready();
        } else {
            self.state.roster.name_the_bots();
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self, guest: Guest, seat: usize, is_on: bool) -> Result<(), Refused> {
        let chair = self.chair(seat)?;
        if chair.guest != Some(guest) && guest != Guest::HOST {
            return Err(Refused::illegal("That is not your seat."));
        }
        if chair.guest.is_none() {
            return Err(Refused::illegal("Nobody has that seat."));
        }
        if std::mem::replace(&mut chair.is_handed_over, is_on) != is_on {
            let name = &chair.name;
            let news = if is_on { format!("A bot plays for {name}.") } else { format!("{name} is back.") };
            self.announce(news);
            self.pacing.look_again(self.now);
        }
        Ok(())
    }

    pub(super) fn check_seats(&self, count: usize) -> Result<(), Refused> {
        if self.opening.is_some() && count != self.state.roster.chairs.len() {
            return Err(Refused::illegal("The saved game has its own number of seats."));
        }
        self.rules().catalog().check_table(count).map_err(|problem| Refused::by_the_rules(&problem))
    }

    pub(super) fn set_seats(&mut self, count: usize) -> Result<(), Refused> {
        if self.session.is_dealt() {
            return Err(Refused::illegal("The number of seats is set between matches."));
        }
        self.check_seats(count)?;
        if !self.state.roster.resize(count) {
            return Err(Refused::illegal("More people than that are seated."));
        }
        Ok(())
    }

    pub(super) fn peek(&mut self, is_on: bool) -> Result<(), Refused> {
        if is_on && self.state.roster.seat_of(Guest::HOST).is_some() {
            return Err(Refused::illegal("Give up your seat first."));
        }
        self.state.roster.set_peeking(is_on);
        Ok(())
    }
}
