//! A game as one player might suppose it to be.

use std::rc::Rc;

use super::{Card, Dice, Game, Lifetime, Player, Referee};
use crate::text::Fallible;

impl Referee<'_> {
    /// The sides of cards that `viewer` cannot see, in the order of the places where they lie:
    /// those that are up, and those that are down.
    pub fn hidden_from(&mut self, viewer: Player) -> Fallible<[Vec<Card>; 2]> {
        let mut up = Vec::new();
        for player in self.game.players() {
            if !self.sees_hand(Some(viewer), player)? {
                up.extend(self.game.hand(player));
            }
        }
        let game = &self.game;
        let stored = game.stored.iter().map(|(_, card)| card);
        up.extend(game.pile.iter().chain(stored.clone()));
        // A player's own backs face away from them, and only the top of the pile shows its back.
        let under_top = &game.pile[..game.pile.len().saturating_sub(1)];
        let down = game.hand(viewer).iter().chain(under_top).chain(&game.discard).chain(stored);
        Ok([up, down.map(|card| card.turned_over()).collect()])
    }

    /// The game with all that `viewer` cannot know made up afresh: hidden cards, the mods' secrets
    /// and the shuffles to come. The result depends on nothing that is hidden.
    pub fn imagine(&mut self, viewer: Player, dice: &mut Dice) -> Fallible<Game> {
        let hidden = self.hidden_from(viewer)?;
        let mut game = self.game.clone();
        let faces = Rc::make_mut(&mut game.faces);
        let two_sided = self.catalog.is_two_sided();
        for cards in &hidden[..if two_sided { 2 } else { 1 }] {
            let mut unseen: Vec<_> = cards.iter().map(|card| faces[card.index()]).collect();
            unseen.sort_unstable();
            dice.shuffle(&mut unseen);
            for (card, face) in cards.iter().zip(unseen) {
                faces[card.index()] = face;
                if !two_sided {
                    faces[card.turned_over().index()] = face;
                }
            }
        }
        // A player who had to draw on a colour is unlikely to hold it, so such a card is dealt again.
        for player in self.game.active().filter(|&player| player != viewer && !two_sided) {
            for &card in self.game.hand(player).iter().filter(|card| hidden[0].contains(card)) {
                let is_unlikely = self
                    .catalog
                    .face(faces[card.index()])
                    .color
                    .is_some_and(|color| self.game.drew_on[player.index()].contains(color));
                if let Some(&other) = dice.pick(&self.game.pile).filter(|_| is_unlikely) {
                    faces.swap(card.index(), other.index());
                    faces.swap(card.turned_over().index(), other.turned_over().index());
                }
            }
        }
        for (value, slot) in game.memory.iter_mut().zip(&self.catalog.memory) {
            if slot.lifetime == Lifetime::Secret {
                value.clone_from(&slot.initial);
            }
        }
        game.seed = dice.below(usize::MAX >> (usize::BITS - 32)) as u64;
        game.dice = Dice::new(game.seed, 0);
        game.events.clear();
        Ok(game)
    }
}
