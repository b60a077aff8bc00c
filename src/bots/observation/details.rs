//! The finer points of what a player sees, which only `learned` looks at.

use super::Observation;
use crate::engine::{
    Card, Choice, Color, Direction, FaceInfo, Lifetime, Player, Question, Status, StatusId, Value,
};

impl<'a> Observation<'a> {
    pub fn names(&self) -> &[String] {
        self.judge.game.names()
    }

    /// The question that this player can answer now.
    pub fn question(&self) -> Option<&Question> {
        self.judge.game.question().filter(|question| question.options_for(self.me).is_some())
    }

    pub fn top(&self) -> Option<&'a FaceInfo> {
        self.judge.game.top().map(|top| self.info(top))
    }

    pub fn color(&self) -> Option<Color> {
        self.judge.game.color()
    }

    /// The colours of the side that is up.
    pub fn colors(&self) -> impl Iterator<Item = Color> + use<'a> {
        let choices = &self.catalog().color_choices[self.judge.game.side() as usize];
        choices
            .iter()
            .filter_map(|choice| if let Choice::Color(color) = choice { Some(*color) } else { None })
    }

    /// The cards of this colour in the hand, apart from wilds.
    pub fn count_of(&self, color: Color) -> usize {
        self.hand().iter().filter(|&&card| self.info(card).color_in_play() == Some(color)).count()
    }

    pub fn direction(&self) -> Direction {
        self.judge.game.direction()
    }

    pub fn on_turn(&self) -> Player {
        self.judge.game.turn()
    }

    pub fn has_drawn(&self) -> bool {
        !self.judge.game.drawn().is_empty()
    }

    pub fn moves_in_turn(&self) -> u32 {
        self.judge.game.moves_in_turn()
    }

    pub fn pile_size(&self) -> usize {
        self.judge.game.pile().len()
    }

    pub fn score(&self, player: Player) -> i64 {
        self.judge.game.scores()[player.index()]
    }

    /// Those of the other sides who are still in the round, in the order of play.
    pub fn rivals(&self) -> impl Iterator<Item = Player> {
        self.judge.game.around(self.me, self.direction()).filter(|&player| !self.is_partner(player))
    }

    /// How many turns after this player the other comes; 0 for themselves, or for one who is out.
    pub fn seats_to(&self, other: Player) -> usize {
        let mut others =
            self.judge.game.around(self.me, self.direction()).filter(|&player| player != self.me);
        others.position(|player| player == other).map_or(0, |place| place + 1)
    }

    /// The size of the penalty that anyone faces, and who sent it.
    pub fn pending_penalty(&self) -> Option<(u32, Player)> {
        self.judge.game.faced_penalty().map(|penalty| (penalty.total(), penalty.from))
    }

    /// The face of a card that a mod names, if it lies where this player sees it.
    pub fn face_in_sight(&self, card: Card) -> Option<&'a FaceInfo> {
        let game = self.judge.game;
        let zone = game.zone_of(card);
        let place = game.cards_in(zone).iter().position(|&other| other == card)?;
        game.audience_of(zone, place).contains(self.me).then(|| self.info(card))
    }

    /// The memory that is no secret: each piece's number, its value, and its first value.
    pub fn memory(&self) -> impl Iterator<Item = (usize, &Value, &Value)> {
        let pieces = self.judge.game.memory().iter().zip(&self.catalog().memory).enumerate();
        pieces
            .filter(|(_, (_, slot))| slot.lifetime != Lifetime::Secret)
            .map(|(index, (value, slot))| (index, value, &slot.initial))
    }

    /// The same for the statuses that this player sees, each with its owner.
    pub fn statuses(&self) -> impl Iterator<Item = (usize, Option<Player>, &Value, &Value)> {
        let visible =
            self.judge.statuses().filter(|(status, info)| info.audience(status.1).contains(self.me));
        visible.map(|(status @ Status(StatusId(index), owner), info)| {
            (index.into(), owner, self.judge.game.status(status), &info.initial)
        })
    }

    /// The shared zones and this player's own: each one's size, and its top card if that is seen.
    pub fn zones(&self) -> impl Iterator<Item = (usize, Option<&'a FaceInfo>)> {
        let game = self.judge.game;
        game.declared_zones().filter(|zone| zone.owner().is_none_or(|owner| owner == self.me)).map(|zone| {
            let cards = game.cards_in(zone);
            (cards.len(), cards.last().and_then(|&top| self.face_in_sight(top)))
        })
    }
}
