//! Whether a move that names an earlier position still means what its player meant.
//!
//! It does if nothing but words or others' answers to the same poll came in between, or if it takes
//! an offer that has been open all the while.

use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Catalog, Event, EventKind, Game, Move, MoveKind, Offer, Player, Question};
use crate::view::{ONLOOKER, Perspective};

pub struct Races {
    /// Since when the table has been as it is.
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
    pub fn from(at: u64, game: Option<&Game>) -> Self {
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
        let leaves_the_table = match made.kind {
            MoveKind::Act(..) => {
                use EventKind::{Acted, Counted, Said};
                awaiting == self.awaiting
                    && known.all(|kind| matches!(kind, Acted { .. } | Said { .. } | Counted { .. }))
            }
            _ => continues_a_poll(events, game),
        };
        if !leaves_the_table {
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
    pub fn first_since(&self, seen: u64) -> Option<Player> {
        let moved = (0..).map(Player).zip(self.moved_at).filter(|&(_, at)| at > seen.max(self.began_at));
        moved.min_by_key(|&(_, at)| at).map(|(player, _)| player)
    }

    /// Whether anyone has moved since. A word from the room is no move.
    pub fn has_moved_since(&self, seen: u64) -> bool {
        self.moved_at.iter().any(|&at| at > seen)
    }

    pub fn is_still_legal(&self, chosen: &Move, seen: u64) -> bool {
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
