//! What the other layers may read of a game. Each field is explained where [`Game`] declares it.

use std::rc::Rc;

use super::limits::MAX_PLAYERS;
use super::penalty::Penalty;
use super::step::Offer;
use super::{Card, Cause, Color, Direction, Event, Face, Game, ModId, Phase, Player, Players, Side, Value};

impl Game {
    pub fn names(&self) -> &Rc<[String]> {
        &self.names
    }

    pub fn seed(&self) -> u64 {
        self.seed.number()
    }

    /// Each card's front and back, wherever it lies.
    pub fn printed_faces(&self) -> impl Iterator<Item = [Face; 2]> {
        let sides = |piece| [Side::Front, Side::Back].map(|side| self.face(Card::new(piece, side)));
        (0..self.card_count()).map(sides)
    }

    pub fn is_two_sided(&self) -> bool {
        self.is_two_sided
    }

    pub fn pile(&self) -> &[Card] {
        &self.pile
    }

    pub fn discard(&self) -> &[Card] {
        &self.discard
    }

    pub fn stored(&self) -> &[(ModId, Card)] {
        &self.stored
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn color(&self) -> Option<Color> {
        self.color
    }

    pub fn seats(&self) -> &[Player] {
        &self.seats
    }

    pub fn out(&self) -> Players {
        self.out
    }

    pub fn eliminated(&self) -> Players {
        self.eliminated
    }

    pub fn scores(&self) -> &[i64; MAX_PLAYERS] {
        &self.scores
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn dealer(&self) -> Player {
        self.dealer
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    pub fn turn(&self) -> Player {
        self.turn
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    pub fn drawn(&self) -> &[Card] {
        &self.drawn
    }

    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn moves_in_turn(&self) -> u32 {
        self.moves_in_turn
    }

    pub fn last_mover(&self) -> Player {
        self.last_mover
    }

    pub fn penalty(&self) -> Option<&Penalty> {
        self.penalty.as_ref()
    }

    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub fn memory(&self) -> &[Value] {
        &self.memory
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn event_count(&self) -> u32 {
        self.event_count
    }

    pub fn cause(&self) -> Cause {
        self.cause
    }
}
