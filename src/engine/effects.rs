//! What mods can do to cards, hands and the order of play. Cards only ever move.

use super::Game;
use super::futile::IS_OUT;
use super::limits::MAX_SKIPS;
use super::payload::{DrawSize, Drawn, Who};
use super::step::StepKind;
use super::{Call, Cause, Color, Direction, EventKind, Hook, Phase, Player, Players, Reason, Referee};
use crate::text::{Problem, Result};

impl Game {
    pub fn reverse(&mut self) {
        self.direction = self.direction.reversed();
        self.emit(EventKind::Reversed { direction: self.direction });
    }

    /// The next players lose their turns, when this turn ends.
    pub fn skip(&mut self, players: u32) {
        if players == 0 {
            self.in_vain("skip", "the count is 0");
        } else if self.skips + players > MAX_SKIPS {
            self.in_vain("skip", "one turn skips at most 100 players");
        }
        self.skips = (self.skips + players).min(MAX_SKIPS);
        self.skip_cause = self.cause;
    }

    /// One player loses their next turn, whenever it comes.
    pub fn skip_player(&mut self, player: Player) {
        if self.out.contains(player) {
            self.in_vain("skip", IS_OUT);
        } else if self.lost_turns[player.index()] == u8::MAX {
            self.in_vain("skip", "a player has at most 255 turns to lose");
        }
        self.lost_turns[player.index()] = self.lost_turns[player.index()].saturating_add(1);
        self.skip_cause = self.cause;
    }

    pub fn give_turn(&mut self, player: Player) {
        if self.out.contains(player) {
            self.in_vain("give_turn", IS_OUT);
        }
        self.next_turn = Some(player);
    }

    pub fn set_color(&mut self, color: Color) {
        self.color = Some(color);
        self.emit(EventKind::ColorSet { color });
    }

    pub fn show_hand(&mut self, player: Player, to: Players) {
        let faces = self.hand(player).iter().map(|&card| self.face(card)).collect();
        self.emit_to(EventKind::HandShown { player, faces }, to.union(self.own_audience(player)));
    }

    /// Hides a hand from its owner, or lets them see it again.
    pub fn hide_hand(&mut self, player: Player, is_hidden: bool) {
        if self.blind.contains(player) != is_hidden {
            let others = self.players().filter(|&other| other != player && self.blind.contains(other));
            self.blind = others.chain(is_hidden.then_some(player)).collect();
            self.emit(EventKind::HandHidden { player, is_hidden });
        }
    }

    pub fn knock_out(&mut self, player: Player) {
        if self.out.contains(player) {
            return self.in_vain("knock_out", "the player is out already");
        }
        self.out = self.out.with(player);
        self.offers.retain(|offer| offer.about != player);
        let cause = self.emit(EventKind::KnockedOut { player });
        self.queue(StepKind::CheckLastLeft, cause);
    }

    /// Takes a player out of the match, and so out of the round.
    pub fn eliminate(&mut self, player: Player) {
        if self.eliminated.contains(player) {
            return self.in_vain("eliminate", "the player has left the match already");
        }
        if self.phase == Phase::Playing && !self.out.contains(player) {
            self.knock_out(player);
        }
        if self.phase == Phase::Dealing {
            self.out = self.out.with(player);
        }
        self.eliminated = self.eliminated.with(player);
        self.emit(EventKind::Eliminated { player });
    }

    pub fn team_up(&mut self, players: Players) {
        let members = self.players().filter(|&player| players.contains(player));
        let Some(leader) = members.clone().next() else {
            return self.in_vain("team_up", "the list is empty");
        };
        let joined: Players = members.map(|member| self.teams[member.index()]).collect();
        for team in self.teams.iter_mut().filter(|team| joined.contains(**team)) {
            *team = leader;
        }
        self.emit(EventKind::Teamed { players });
    }

    /// Seats these players in this order; anyone left out keeps the seat they have.
    pub fn set_seats(&mut self, order: &[Player]) {
        if order.is_empty() {
            self.in_vain("set_seats", "the list is empty");
        }
        self.seats.rearrange(|seats| {
            let seats = seats.iter_mut().filter(|seated| order.contains(seated));
            seats.zip(order).for_each(|(seat, &player)| *seat = player);
        });
        let seats = self.active().collect();
        self.emit(EventKind::Seated { seats });
    }
}

impl Referee<'_> {
    /// Makes a new draw pile from the discards under the top card, if the old one has run out.
    #[inline(always)]
    pub(super) fn refill_pile(&mut self) {
        if self.game.pile.is_empty() && self.game.discard.len() > 1 && self.catalog.format.reshuffles {
            self.reshuffle();
        }
    }

    #[cold]
    fn reshuffle(&mut self) {
        let game = &mut *self.game;
        let under_top = game.discard.len() - 1;
        game.pile.extend(game.discard.drain(..under_top));
        game.rng.shuffle(&mut game.pile);
        game.emit(EventKind::Reshuffled);
    }

    /// Draws at once, and returns how many cards came. They are the last in the hand.
    #[inline(never)]
    pub fn draw(&mut self, player: Player, count: u32, reason: &Reason) -> Result<usize> {
        self.draw_cards(player, count, reason)
    }

    /// Inlined for the draw of a turn, whose count and reason are known.
    #[inline(always)]
    pub(super) fn draw_cards(&mut self, player: Player, mut count: u32, reason: &Reason) -> Result<usize> {
        if self.game.out.contains(player) || count == 0 {
            return Ok(0);
        }
        if self.catalog.uses(Hook::ChangeDraw) {
            count = self.changed_draw(player, count, reason)?;
        }
        let (mut brought, mut cause, draw_hooks) = (0, self.game.cause, self.game.queued.len());
        for _ in 0..count {
            self.refill_pile();
            let game = &mut *self.game;
            let Some(card) = game.pile.pop() else { break };
            game.hands.add(player, card);
            if *reason == Reason::Turn && player == game.turn {
                game.drawn.push(card);
            }
            let drew = EventKind::Drew { player, face: game.face(card), reason: reason.clone() };
            cause = game.emit_to(drew, game.own_audience(player));
            if self.listens(Hook::OnDraw, card) {
                self.queue_hook(Call::OnDraw(Drawn { player, card, reason: reason.clone() }), cause);
            }
            brought += 1;
        }
        if brought == 0 {
            self.game.emit(EventKind::DrewNothing { player });
        } else {
            // A draw on a turn can lead to another, and the hand is looked at in between.
            let hand_hooks = self.game.queued.len();
            self.hand_changed(player, false, cause);
            if *reason == Reason::Turn {
                self.game.queue_ahead(draw_hooks, hand_hooks);
            }
        }
        Ok(brought)
    }

    #[inline(never)]
    fn changed_draw(&mut self, player: Player, count: u32, reason: &Reason) -> Result<u32> {
        let call = |count| Call::ChangeDraw(DrawSize { player, count, reason: reason.clone() });
        let changed = self.change(count.into(), call)?;
        let blame = |problem: Problem| match self.catalog.bound(Hook::ChangeDraw, None) {
            &[function] => self.rules.blame(function.into(), problem.message()),
            _ => problem.within("after `change_draw`"),
        };
        self.within_draw_limit("draw", changed).map_err(blame)
    }

    /// `came_down` is true if the hand lost cards or was replaced, and false if it only grew.
    #[inline(always)]
    pub(super) fn hand_changed(&mut self, player: Player, came_down: bool, cause: Cause) {
        if !self.game.offers.is_empty() {
            self.game.offers.retain(|offer| offer.about != player);
        }
        if came_down && self.game.hand(player).len() == 1 && self.catalog.uses(Hook::OnOneCard) {
            self.game.queue(StepKind::OnOneCard(player), cause);
        }
        self.queue_hook(Call::OnHandChange(Who { player }), cause);
    }

    pub fn swap_hands(&mut self, player: Player, other: Player) {
        let game = &mut *self.game;
        if game.out_of_cards().is_some() {
            return;
        }
        if player == other {
            return game.in_vain("swap_hands", "both hands are the same player's");
        }
        if game.out.contains(player) || game.out.contains(other) {
            return game.in_vain("swap_hands", "one of the players is out of the round");
        }
        game.hands.swap(player, other);
        let cause = game.emit(EventKind::Swapped { player, other });
        self.hand_changed(player, true, cause);
        self.hand_changed(other, true, cause);
    }

    /// Every hand goes to the next player in that direction.
    pub fn pass_hands(&mut self, direction: Direction) {
        if self.game.out_of_cards().is_some() {
            return;
        }
        let order: Vec<Player> = self.game.around(self.game.turn, direction).collect();
        for player in &order {
            self.game.hands.swap(order[0], *player);
        }
        let cause = self.game.emit(EventKind::HandsPassed { direction });
        for player in order {
            self.hand_changed(player, true, cause);
        }
    }

    /// Turns over both piles and all hands. The new top card has no effect.
    pub fn turn_over(&mut self) {
        let game = &mut *self.game;
        if self.catalog.is_two_sided() {
            game.side = game.side.other();
            let piles = [&mut game.pile, &mut game.discard, &mut game.drawn, &mut game.played];
            game.hands.change_all(|_, hand| hand.iter_mut().for_each(|card| *card = card.turned_over()));
            let loose = game.zones.iter_mut().chain(piles).flatten();
            for card in loose.chain(game.stored.iter_mut().map(|(_, card)| card)) {
                *card = card.turned_over();
            }
        }
        // The colours on offer were those of the other side.
        for step in &mut game.steps {
            if let StepKind::Wait(question) = &step.kind
                && question.handler.is_none()
            {
                step.kind = StepKind::NameColor(question.player);
            }
        }
        game.pile.reverse();
        game.discard.reverse();
        let Some(top) = game.top().map(|top| game.face(top)) else { return };
        let info = self.catalog.face(top);
        game.color = info.color_in_play();
        game.emit(EventKind::TurnedOver { top });
    }
}
