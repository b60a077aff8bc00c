//! Moving a seat to another device: the new one asks for it, and the old one agrees.

use std::collections::BTreeMap;

use super::roster::Roster;
use crate::language::msg;
use crate::room::protocol::Refused;
use crate::room::shell::Guest;
use crate::session::Session;

/// By seat, who asks for it and who had it then.
#[derive(Default)]
pub struct Claims(BTreeMap<usize, (Guest, Guest)>);

impl Claims {
    pub fn made_by(&self, guest: Guest) -> Option<usize> {
        self.0.iter().find(|(_, (claimant, _))| *claimant == guest).map(|(&seat, _)| seat)
    }

    /// A seat's own device decides. If that is away, anyone else at the table can vouch.
    pub fn to_decide(&self, guest: Guest, roster: &Roster) -> impl Iterator<Item = usize> {
        let may_vouch = guest == Guest::HOST || roster.has_seat(guest);
        let decides = move |&(claimant, holder): &(Guest, Guest)| {
            holder == guest || may_vouch && claimant != guest && !roster.connected().contains(&holder)
        };
        self.0.iter().filter(move |(_, claim)| decides(claim)).map(|(&seat, _)| seat)
    }

    /// With no seat, it takes the guest's claim back.
    pub fn make(
        &mut self,
        guest: Guest,
        seat: Option<usize>,
        roster: &Roster,
        session: &Session,
    ) -> Result<(), Refused> {
        let claim = seat.map(|seat| roster.check_move(guest, seat, session).map(|holder| (seat, holder)));
        let claim = claim.transpose()?;
        // Or the one who agrees could give the seat to another than they meant.
        if seat.is_some_and(|seat| self.0.get(&seat).is_some_and(|(claimant, _)| *claimant != guest)) {
            return Err(Refused::illegal(msg!("Another device is asking for that seat.")));
        }
        self.0.retain(|_, (claimant, _)| *claimant != guest);
        self.0.extend(claim.map(|(seat, holder)| (seat, (guest, holder))));
        Ok(())
    }

    /// Ends a claim that this guest may decide, and gives who made it.
    pub fn take(&mut self, guest: Guest, seat: usize, roster: &Roster) -> Result<Guest, Refused> {
        let is_theirs = self.to_decide(guest, roster).any(|open| open == seat);
        let claim = is_theirs.then(|| self.0.remove(&seat)).flatten();
        claim
            .map(|(claimant, _)| claimant)
            .ok_or_else(|| Refused::late(msg!("Nobody is asking you for that seat.")))
    }

    /// Drops those that could no longer be made.
    pub fn update(&mut self, roster: &Roster, session: &Session) {
        self.0.retain(|&seat, &mut (claimant, holder)| {
            roster.connected().contains(&claimant)
                && roster.check_move(claimant, seat, session).is_ok_and(|now| now == holder)
        });
    }
}
