//! The present turn.

use crate::engine::model::{Card, Player};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Start,
    /// The player is about to lose the turn, and may respond.
    FacingSkip,
    /// The player has drawn, and may play that card or pass.
    Drawn,
    /// The player has moved, and a mod lets them move again.
    Continued,
    /// `Continued`, and then `Drawn`.
    ContinuedAndDrawn,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    player: Player,
    stage: Stage,
    drawn: Vec<Card>,
    played: Vec<Card>,
}

impl Turn {
    pub fn start(&mut self, player: Player, stage: Stage) {
        (self.player, self.stage) = (player, stage);
        self.drawn.clear();
        self.played.clear();
    }

    pub fn player(&self) -> Player {
        self.player
    }

    /// A play out of turn takes the turn over as it stands.
    pub fn take_over(&mut self, player: Player) {
        self.player = player;
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn has_drawn(&self) -> bool {
        matches!(self.stage, Stage::Drawn | Stage::ContinuedAndDrawn)
    }

    pub fn is_continued(&self) -> bool {
        matches!(self.stage, Stage::Continued | Stage::ContinuedAndDrawn)
    }

    pub fn faces_skip(&self) -> bool {
        self.stage == Stage::FacingSkip
    }

    pub fn enter_drawn(&mut self) {
        self.stage = if self.is_continued() { Stage::ContinuedAndDrawn } else { Stage::Drawn };
    }

    pub fn enter_continued(&mut self) {
        self.stage = Stage::Continued;
        self.drawn.clear();
    }

    /// Returns whether there was a skip to face.
    pub fn stop_facing_skip(&mut self) -> bool {
        let faced = self.faces_skip();
        if faced {
            self.stage = Stage::Start;
        }
        faced
    }

    /// The cards drawn for the reason `turn`. The last may be played.
    pub fn drawn(&self) -> &[Card] {
        &self.drawn
    }

    pub fn add_drawn(&mut self, card: Card) {
        self.drawn.push(card);
    }

    pub fn played(&self) -> &[Card] {
        &self.played
    }

    pub fn played_mut(&mut self) -> &mut Vec<Card> {
        &mut self.played
    }

    pub fn flip_cards(&mut self) {
        self.drawn.iter_mut().chain(&mut self.played).for_each(|card| *card = card.turned_over());
    }
}
