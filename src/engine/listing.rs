//! The list of legal moves. It has no rule of its own: it names candidates, and the judges in
//! `legal.rs` say which of them stand.

use std::num::NonZero;

use super::legal::{Checks, stands};
use super::{Card, Choice, Hook, Move, MoveKind, Phase, Player, Referee};
use crate::text::Result;

/// The cards that a player may play alone. Where their only other moves are the draw and the pass, as in
/// most positions, a bot can choose with no list of moves.
#[derive(Clone, Copy)]
pub struct Playable {
    /// Of two cards that are alike, only the first.
    pub cards: HandMask,
    /// The further copies of those, and perhaps of others.
    pub twins: HandMask,
}

/// Some places in a hand, or in a part of a large one, as bits. They come in order.
#[derive(Clone, Copy, Default)]
pub struct HandMask(u64);

impl HandMask {
    const MOST: usize = u64::BITS as usize;

    pub fn are_none(self) -> bool {
        self.0 == 0
    }

    pub fn first(mut self) -> Option<usize> {
        self.next()
    }

    pub fn without(self, place: usize) -> Self {
        Self(self.0 & !(1 << place))
    }

    pub fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

impl Iterator for HandMask {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}

impl Referee<'_> {
    /// Every legal move once, the awaited player's first.
    pub fn legal_moves(&mut self) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        if let Some(awaited) = self.game.awaited() {
            self.moves_of(awaited, &mut moves)?;
            for player in self.game.players().filter(|&player| player != awaited) {
                self.moves_of(player, &mut moves)?;
            }
        }
        Ok(moves)
    }

    /// The legal moves, after asking the mods all else that showing the position would ask.
    pub fn look_over(&mut self) -> Result<Vec<Move>> {
        let moves = self.legal_moves()?;
        for legal in &moves {
            self.tag(legal)?;
        }
        if self.catalog.uses(Hook::ShowsHand) {
            for viewer in self.game.players() {
                for player in self.game.players() {
                    self.sees_hand(Some(viewer), player)?;
                }
            }
        }
        Ok(moves)
    }

    /// Whether anyone but the awaited player could have a move, whatever they hold.
    #[inline(always)]
    pub fn others_may_move(&self) -> bool {
        self.could_lift(self.checks_failed_by_any_card(false))
            || !self.game.offers.is_empty()
            || self.game.blocking_question().is_some_and(|question| question.poll.is_some())
            || self.is_any_timely(false)
    }

    /// Adds one player's legal moves.
    pub fn moves_of(&mut self, player: Player, moves: &mut Vec<Move>) -> Result<()> {
        if self.judge_presence(player).is_err() {
            return Ok(());
        }
        self.refuel();
        self.list_answers(player, moves);
        if self.judge_no_question().is_ok() {
            self.list_plays(player, moves)?;
            if stands(self.judge_draw(player)?) {
                moves.push(Move { player, kind: MoveKind::Draw });
            }
        }
        if stands(self.judge_pass(player)?) {
            moves.push(Move { player, kind: MoveKind::Pass });
        }
        self.list_actions(player, moves)
    }

    /// Whether it is plain at a glance that only the player on turn may move, and has only plain moves.
    #[inline(always)]
    pub fn is_plain_turn(&self) -> bool {
        let (game, catalog) = (&*self.game, self.catalog);
        let is_quiet = game.steps.is_empty() & game.offers.is_empty() & game.penalty.is_none();
        let is_plain_deck = !(catalog.uses(Hook::AllowOutOfTurn) | catalog.takes_several_cards());
        is_quiet
            && is_plain_deck
            && catalog.zones.is_empty()
            && catalog.actions.are_all_offered()
            && game.phase == Phase::Playing
            && !game.out.union(game.blind).contains(game.turn)
            && game.hand(game.turn).len() <= HandMask::MOST
    }

    /// Whether [`Self::playable`] and [`Self::may_give_way`] would give all of the player's moves.
    #[inline(always)]
    pub fn has_only_plain_moves(&self, player: Player) -> bool {
        self.judge_presence(player).is_ok()
            && self.game.question().is_none()
            && !self.catalog.has_whole_plays()
            && !self.game.blind.contains(player)
            && self.game.hand(player).len() <= HandMask::MOST
            && self.against_several(player).is_some()
            && self.has_no_action(player)
    }

    /// The colours, if all that the player can do is to name one of them.
    #[inline]
    pub fn colors_to_name(&self, player: Player) -> Option<&[Choice]> {
        let question = self.game.blocking_question().filter(|question| question.handler.is_none())?;
        let is_all =
            question.player == player && self.judge_presence(player).is_ok() && self.has_no_action(player);
        is_all.then_some(&question.options)
    }

    #[inline(always)]
    fn has_no_action(&self, player: Player) -> bool {
        self.game.offers.iter().all(|offer| offer.to != player)
            && !self.is_any_timely(player == self.game.turn)
    }

    #[inline(always)]
    pub fn playable(&mut self, player: Player) -> Result<Playable> {
        self.refuel();
        self.single_cards(player, 0)
    }

    /// Whether the player may draw, and whether they may pass.
    #[inline(always)]
    pub fn may_give_way(&mut self, player: Player) -> Result<(bool, bool)> {
        self.refuel();
        Ok((stands(self.judge_draw(player)?), stands(self.judge_pass(player)?)))
    }

    fn list_answers(&self, player: Player, moves: &mut Vec<Move>) {
        if let Ok((question, options)) = self.question_for(player) {
            let list = |choice| moves.push(Move { player, kind: MoveKind::Choose(choice) });
            self.game.each_answer(question, options, list);
        }
    }

    /// The mods are not asked about a card that fails a check which none of them can lift.
    fn list_plays(&mut self, player: Player, moves: &mut Vec<Move>) -> Result<()> {
        if !self.could_lift(self.checks_failed_by_any_card(player == self.game.turn)) {
            return Ok(());
        }
        if self.catalog.has_whole_plays() {
            self.list_whole_plays(player, moves)?;
        } else if !self.game.blind.contains(player) {
            for offset in (0..self.game.hand(player).len()).step_by(HandMask::MOST) {
                let places = self.single_cards(player, offset)?.cards;
                let cards = places.map(|place| self.game.hand(player)[offset + place]);
                moves.extend(cards.map(|card| Move { player, kind: MoveKind::Play(card) }));
            }
            if self.against_several(player).is_none() {
                let several = self.combinations(player)?.into_iter().map(MoveKind::PlaySeveral);
                moves.extend(several.map(|kind| Move { player, kind }));
            }
            return Ok(());
        }
        for source in self.open_sources(player) {
            let places = 0..self.game.cards_in(source).len();
            let tries = places.filter(|&place| self.judge_try(player, source, place).is_ok());
            moves.extend(tries.map(|place| Move { player, kind: MoveKind::Try(source, place) }));
        }
        Ok(())
    }

    /// The places count from `offset` in the hand.
    #[inline(always)]
    fn single_cards(&mut self, player: Player, offset: usize) -> Result<Playable> {
        let by_any_card = self.checks_failed_by_any_card(player == self.game.turn);
        let hand = self.game.hand(player);
        let part = &hand[offset..hand.len().min(offset + HandMask::MOST)];
        if part.is_empty() || !self.could_lift(by_any_card) {
            return Ok(Playable { cards: HandMask(0), twins: HandMask(0) });
        }
        let all = u64::MAX >> (HandMask::MOST - part.len());
        let matching = self.matching_among(part) & all;
        let candidates = if self.could_lift(Checks::MATCHING) { all } else { matching };
        // The judge has nothing to say of a card that fails no check, and that no mod could forbid.
        let mut to_judge = if self.has_only_to_match(by_any_card) { !matching } else { all };
        let mut twins = 0;
        // A bit for each face that may have been met, so that the search for a twin is seldom made.
        let mut faces_met = if offset == 0 { 0 } else { u64::MAX };
        let imprints = &*self.game.imprints;
        for place in HandMask(candidates) {
            let imprint = &imprints[part[place].index()];
            let face = 1 << (u32::from(imprint.face.0) % u64::BITS);
            if faces_met & face != 0 && self.follows_its_twin(hand, offset + place) {
                twins |= 1 << place;
            }
            faces_met |= face;
            to_judge |= u64::from(imprint.has(Hook::ForbidPlay)) << place;
        }
        let mut playable = candidates & !twins;
        if playable & to_judge != 0 {
            playable &= !self.refused_among(HandMask(playable & to_judge), player, offset, matching)?;
        }
        Ok(Playable { cards: HandMask(playable), twins: HandMask(twins) })
    }

    #[inline(never)]
    fn follows_its_twin(&self, hand: &[Card], place: usize) -> bool {
        hand[..place].iter().any(|&earlier| self.are_twins(earlier, hand[place]))
    }

    #[inline(never)]
    fn refused_among(
        &mut self,
        places: HandMask,
        player: Player,
        offset: usize,
        matching: u64,
    ) -> Result<u64> {
        let by_any_card = self.checks_failed_by_any_card(player == self.game.turn);
        let last = self.game.holds_only_one(player);
        let mut refused = 0;
        for place in places {
            let card = self.game.hand(player)[offset + place];
            let failed = self.failed_checks_given(by_any_card, card, matching >> place & 1 == 1);
            refused |= u64::from(!stands(self.judge_card(player, card, last, failed)?)) << place;
        }
        Ok(refused)
    }
}
