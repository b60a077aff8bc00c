//! Whether a move that was chosen in an earlier view can still be made.
//!
//! It can if only talk or other answers to the same poll came in between, or if it takes an offer
//! that has stayed open.

use super::roster::Roster;
use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Catalog, Event, EventKind, Game, Move, MoveKind, Offer, Player, Question, Tag};
use crate::language::msg;
use crate::room::protocol::{Refused, Why};
use crate::view::{ONLOOKER, Perspective};

pub struct Races {
    /// The last move that changed the table.
    settled_at: u64,
    /// The last deal, undo or reload.
    began_at: u64,
    moved_at: [u64; MAX_PLAYERS],
    offered_at: Vec<(Offer, u64)>,
    awaiting: Option<Awaiting>,
}

/// What the game waits for. A mod can change it with no event.
#[derive(PartialEq, Eq)]
struct Awaiting {
    turn: Player,
    turns: u32,
    question: Option<Question>,
}

impl Awaiting {
    fn of(game: &Game) -> Self {
        Self { turn: game.turn(), turns: game.turns(), question: game.question().cloned() }
    }
}

impl Races {
    /// No move from before `at` can be taken.
    pub fn new(at: u64, game: Option<&Game>) -> Self {
        let offers = game.map_or(&[][..], Game::offers);
        Self {
            settled_at: at,
            began_at: at,
            moved_at: [at; MAX_PLAYERS],
            offered_at: offers.iter().map(|offer| (offer.clone(), at)).collect(),
            awaiting: game.map(Awaiting::of),
        }
    }

    /// `game` is as the move left it.
    pub fn note_move(&mut self, at: u64, made: &Move, events: &[Event], game: &Game, catalog: &Catalog) {
        let onlooker = Perspective { game, catalog, viewer: Some(ONLOOKER) };
        let mut known = events.iter().filter(|event| onlooker.knows_of(event)).map(|event| &event.kind);
        let awaiting = Some(Awaiting::of(game));
        let changes_nothing = match made.kind {
            MoveKind::Act(..) => {
                use EventKind::{Acted, Counted, Said};
                awaiting == self.awaiting
                    && known.all(|kind| matches!(kind, Acted { .. } | Said { .. } | Counted { .. }))
            }
            _ => continues_a_poll(events, game),
        };
        if !changes_nothing {
            self.settled_at = at;
        }
        self.awaiting = awaiting;
        self.moved_at[made.player.index()] = at;
        self.offered_at =
            game.offers().iter().map(|offer| (offer.clone(), self.since(offer).unwrap_or(at))).collect();
    }

    fn since(&self, offer: &Offer) -> Option<u64> {
        self.offered_at.iter().find(|(open, _)| open == offer).map(|(_, at)| *at)
    }

    pub fn began_after(&self, seen: u64) -> bool {
        self.began_at > seen
    }

    /// The first of those who have moved since, by the last move of each.
    fn first_since(&self, seen: u64) -> Option<Player> {
        let moved = (0..).map(Player).zip(self.moved_at).filter(|&(_, at)| at > seen.max(self.began_at));
        moved.min_by_key(|&(_, at)| at).map(|(player, _)| player)
    }

    /// Whether anyone has moved since. Announcements do not count.
    pub fn has_moved_since(&self, seen: u64) -> bool {
        self.moved_at.iter().any(|&at| at > seen)
    }

    /// Passes on the judgement of a move chosen at position `seen`, unless the move is too late at `at`.
    pub fn settle(
        &self,
        judged: Result<(Move, Tag), Refused>,
        player: Player,
        (seen, at): (u64, u64),
        roster: &Roster,
    ) -> Result<Move, Refused> {
        let is_behind = seen > at || self.has_moved_since(seen);
        match judged {
            Ok((chosen, _)) if !is_behind => Ok(chosen),
            // A catch that comes just after the call must not be taken for a false one.
            Ok((chosen, tag)) if seen <= at && tag != Tag::Mistake && self.is_still_valid(&chosen, seen) => {
                Ok(chosen)
            }
            Err(refused) if !is_behind || refused.why == Why::Fault => Err(refused),
            _ => Err(Refused::late(match self.first_since(seen).filter(|&first| first != player) {
                Some(first) => msg!("{name} got in first.", name = roster.name(first)),
                None => msg!("The table had just changed."),
            })),
        }
    }

    fn is_still_valid(&self, chosen: &Move, seen: u64) -> bool {
        let takes_old_offer = |(offer, at): &(Offer, u64)| {
            *at <= seen
                && offer.to == chosen.player
                && chosen.kind == MoveKind::Act(offer.action, offer.argument.clone())
        };
        // A second tap must not make a second move.
        self.moved_at[chosen.player.index()] <= seen
            && (self.settled_at <= seen || self.offered_at.iter().any(takes_old_offer))
    }
}

/// Whether a move was an answer to a poll that still waits for others.
pub fn continues_a_poll(events: &[Event], game: &Game) -> bool {
    let is_answer = |event: &Event| matches!(event.kind, EventKind::Chose { .. } | EventKind::Passed { .. });
    game.question().is_some_and(|question| question.poll.is_some()) && events.iter().all(is_answer)
}
