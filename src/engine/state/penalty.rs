//! A penalty: cards that someone will have to draw, unless a mod adds to it, passes it on or cancels it.

use smallvec::SmallVec;

use crate::engine::catalog::payload::Arrival;
use crate::engine::model::{Card, Cause, Player, Question};

/// What one card, or one effect, adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub card: Option<Card>,
    pub count: u32,
    pub cause: Cause,
}

pub type Layers = SmallVec<[Layer; 1]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Penalty {
    pub layers: Layers,
    /// `None` until the turn ends, unless a mod picks one: then it is the next player.
    pub victim: Option<Player>,
    /// Who last sent it on its way.
    pub from: Player,
    /// It has reached its victim, who now has the turn.
    pub delivered: bool,
    /// It has changed hands since a card was last added.
    pub redirected: bool,
    /// A question for the victim that does not block their other responses.
    pub question: Option<Box<Question>>,
}

impl Penalty {
    /// With no cards yet.
    pub fn sent_by(from: Player) -> Self {
        Self {
            layers: Layers::new(),
            victim: None,
            from,
            delivered: false,
            redirected: false,
            question: None,
        }
    }

    pub fn total(&self) -> u32 {
        self.layers.iter().map(|layer| layer.count).sum()
    }

    /// The last card that added to it.
    pub fn card(&self) -> Option<Card> {
        self.layers.iter().rev().find_map(|layer| layer.card)
    }

    /// What mods are told of it, with this player as its victim.
    pub fn arrival(&self, player: Player) -> Arrival {
        Arrival {
            player,
            card: self.card(),
            from: self.from,
            count: self.total(),
            redirected: self.redirected,
        }
    }

    pub fn cause(&self) -> Cause {
        let layer = self.layers.iter().rev().find(|layer| layer.card.is_some()).or(self.layers.last());
        layer.map(|layer| layer.cause).unwrap_or_default()
    }

    /// The last layer makes up what is missing, and the last layers give up what is too much.
    pub fn resize(&mut self, total: u32) {
        let mut left = total;
        for layer in &mut self.layers {
            layer.count = layer.count.min(left);
            left -= layer.count;
        }
        if let Some(last) = self.layers.last_mut() {
            last.count += left;
        }
        self.layers.retain(|layer| layer.count > 0);
    }

    /// The victim has responded, so the penalty is on its way again.
    pub fn leave_victim(&mut self, victim: Player) {
        if self.delivered {
            *self =
                Self { layers: std::mem::take(&mut self.layers), redirected: true, ..Self::sent_by(victim) };
        }
    }
}
