//! The one source of legality: the judges, which both the check of a move and the list of moves ask.

use super::payload::{Held, Play, Sight, Who};
use super::refusal::Refusal;
use super::{
    Answer, Call, Card, Choice, FunctionId, Hook, Move, MoveKind, Phase, Player, Question, Referee, Tag,
    Target,
};
use crate::text::Result;

/// How a legal move takes place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Normal,
    Instead(FunctionId),
}

/// The outer error is a mod that failed while judging.
pub(super) type Verdict = Result<Result<Way, Refusal>>;

/// As `verdict.is_ok()`, but with no call to drop a refusal that holds nothing to free.
#[inline(always)]
pub(super) fn stands(verdict: Result<Way, Refusal>) -> bool {
    let is_legal = verdict.is_ok();
    match verdict {
        Err(Refusal::Forbidden(_, reason)) => drop(reason),
        plain => std::mem::forget(plain),
    }
    is_legal
}

/// Some of the engine's checks on a play. Each has a hook that can lift it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Checks(u8);

impl Checks {
    const NONE: Self = Self(0);
    const TURN: Self = Self(1);
    const PENALTY: Self = Self(2);
    const SKIP: Self = Self(16);
    pub const DRAWN_CARD: Self = Self(4);
    pub const MATCHING: Self = Self(8);
    pub const ALL_BUT_MATCHING: Self = Self(!Self::MATCHING.0);

    const HOOKS: [(Self, Hook); 5] = [
        (Self::TURN, Hook::AllowOutOfTurn),
        (Self::PENALTY, Hook::AllowResponse),
        (Self::SKIP, Hook::AllowSkipResponse),
        (Self::DRAWN_CARD, Hook::AllowAfterDraw),
        (Self::MATCHING, Hook::AllowMismatch),
    ];

    fn with(self, check: Self, is_failed: bool) -> Self {
        Self(self.0 | (check.0 * u8::from(is_failed)))
    }

    pub fn among(self, checks: Self) -> Self {
        Self(self.0 & checks.0)
    }

    fn contains(self, check: Self) -> bool {
        self.0 & check.0 != 0
    }

    /// Only its victim may answer a penalty or a skip with a card.
    fn is_beyond_lifting(self) -> bool {
        self.contains(Self::TURN) && self.contains(Self(Self::PENALTY.0 | Self::SKIP.0))
    }
}

macro_rules! refuse_if {
    ($condition:expr, $refusal:expr) => {
        if $condition {
            return Ok(Err($refusal));
        }
    };
}
pub(super) use refuse_if;

impl Referee<'_> {
    /// Refuses, with the reason, any move that is not in the list.
    pub fn check(&mut self, proposed: &Move) -> Result<()> {
        self.refuel();
        self.judge(proposed)?.map(|_| ()).map_err(|refusal| self.explain(proposed, refusal))
    }

    /// The rule of the engine's that stands against a move, and the hook that could lift it.
    pub fn rule_against(&mut self, proposed: &Move) -> Result<Option<(&'static str, Option<Hook>)>> {
        self.refuel();
        Ok(self.judge(proposed)?.err().and_then(|refusal| refusal.rule()))
    }

    /// Whether the player could put this card down now. A bluff counts; a misplay does not.
    #[inline(always)]
    pub fn can_play(&mut self, player: Player, card: Card) -> Result<bool> {
        if self.judge_presence(player).is_err() {
            return Ok(false);
        }
        if self.catalog.has_whole_plays() {
            return self.fits_somewhere(player, card);
        }
        let failed = self.failed_checks(player, card);
        if failed != Checks::NONE && !self.could_lift_any() {
            return Ok(false);
        }
        self.judge_playable(player, card, failed)
    }

    #[inline(never)]
    fn judge_playable(&mut self, player: Player, card: Card, failed: Checks) -> Result<bool> {
        let last = self.game.count_to_shed(player) == 1 && self.game.cards_to_shed(player).eq([card]);
        Ok(matches!(self.judge_card(player, card, last, failed)?, Ok(Way::Normal)))
    }

    /// Whether a card goes on the top card by colour, rank or being wild. Any goes on none.
    #[inline(always)]
    pub fn matches(&self, card: Card) -> bool {
        let game = &*self.game;
        let Some(top) = game.top() else { return true };
        game.imprint(top).matcher(game.color)(game.imprint(card))
    }

    /// A bit for each of these cards that matches. Whether one does cannot be foreseen, so a branch for
    /// each would stall.
    #[inline(always)]
    pub(super) fn matching_among(&self, cards: &[Card]) -> u64 {
        let game = &*self.game;
        let Some(top) = game.top() else { return u64::MAX };
        let fits = game.imprint(top).matcher(game.color);
        let mut bits = 0;
        for &card in cards.iter().rev() {
            bits = bits << 1 | u64::from(fits(game.imprint(card)));
        }
        bits
    }

    #[inline]
    pub fn is_bluff(&mut self, player: Player, card: Card) -> Result<bool> {
        Ok(self.decide(Call::IsBluff(Held { player, card }))?.is_some())
    }

    /// Whether `viewer` sees the fronts of `player`'s cards; `None` is the view of all hands.
    pub fn sees_hand(&mut self, viewer: Option<Player>, player: Player) -> Result<bool> {
        let Some(viewer) = viewer else { return Ok(true) };
        if viewer == player {
            return Ok(!self.game.blind.contains(player));
        }
        self.refuel();
        Ok(self.decide(Call::ShowsHand(Sight { player, viewer }))?.is_some())
    }

    /// What sort of move a legal move is.
    #[inline(always)]
    pub fn tag(&mut self, legal: &Move) -> Result<Tag> {
        match legal.kind {
            MoveKind::Play(card) => self.tag_of_play(legal.player, card),
            _ => self.work_out_tag(legal),
        }
    }

    #[inline(always)]
    pub fn tag_of_play(&mut self, player: Player, card: Card) -> Result<Tag> {
        if !self.could_lift_any() && !self.listens(Hook::IsBluff, card) {
            return Ok(Tag::Plain);
        }
        self.work_out_tag_of_play(player, card)
    }

    #[inline(never)]
    fn work_out_tag_of_play(&mut self, player: Player, card: Card) -> Result<Tag> {
        self.refuel();
        if self.way_of(player, card)? != Way::Normal {
            return Ok(Tag::Mistake);
        }
        Ok(if self.is_bluff(player, card)? { Tag::Bluff } else { Tag::Plain })
    }

    #[inline(never)]
    fn work_out_tag(&mut self, legal: &Move) -> Result<Tag> {
        Ok(match &legal.kind {
            MoveKind::PlaySeveral(cards) | MoveKind::PlayOnto(cards, _) => {
                self.refuel();
                for &card in cards {
                    if self.is_bluff(legal.player, card)? {
                        return Ok(Tag::Bluff);
                    }
                }
                Tag::Plain
            }
            MoveKind::Choose(choice) if self.game.blocking_question().is_none() => {
                let plain = self.game.question().and_then(|question| question.options.first());
                if plain == Some(choice) { Tag::Plain } else { Tag::Gamble }
            }
            MoveKind::Act(action, argument) if self.catalog.action(*action).at_once => {
                if self.is_offered(legal.player, *action, argument) { Tag::AtOnce } else { Tag::Mistake }
            }
            _ => Tag::Plain,
        })
    }

    /// How a legal play of one card takes place. An ordinary one needs no second look at the mods.
    #[inline(always)]
    pub(super) fn way_of(&mut self, player: Player, card: Card) -> Result<Way> {
        if !self.could_lift_any() || self.failed_checks(player, card) == Checks::NONE {
            return Ok(Way::Normal);
        }
        Ok(self.judge_cards(player, &[card], None)?.unwrap_or(Way::Normal))
    }

    fn judge(&mut self, proposed: &Move) -> Verdict {
        let player = proposed.player;
        if let Err(refusal) = self.judge_presence(player) {
            return Ok(Err(refusal));
        }
        match &proposed.kind {
            MoveKind::Choose(choice) => Ok(self.judge_answer(player, choice)),
            MoveKind::Act(action, argument) => self.judge_action(player, *action, argument),
            MoveKind::Pass => self.judge_pass(player),
            _ if let Err(refusal) = self.judge_no_question() => Ok(Err(refusal)),
            MoveKind::Draw => self.judge_draw(player),
            MoveKind::Try(source, place) => Ok(self.judge_try(player, *source, *place)),
            play => self.judge_cards(player, play.cards(), play.target()),
        }
    }

    fn judge_cards(&mut self, player: Player, cards: &[Card], target: Option<Target>) -> Verdict {
        let is_from_hand = cards.first().is_some_and(|card| self.game.hand(player).contains(card));
        refuse_if!(is_from_hand && self.game.blind.contains(player), Refusal::CannotSee);
        match *cards {
            _ if self.catalog.has_whole_plays() => self.judge_whole(player, cards, target),
            _ if target.is_some() => Ok(Err(Refusal::NoSuchTarget)),
            [card] if is_from_hand => self.judge_play(player, card),
            [card] => Ok(Err(Refusal::NotHeld(card))),
            _ => self.judge_several(player, cards),
        }
    }

    /// Whether it is the player's turn, with nothing in it to answer first.
    #[inline]
    pub(super) fn judge_free_turn(&self, player: Player) -> Result<(), Refusal> {
        if player != self.game.turn {
            Err(Refusal::NotYourTurn)
        } else if self.game.faced_penalty().is_some() {
            Err(Refusal::FacingPenalty)
        } else if self.game.faces_skip {
            Err(Refusal::FacingSkip)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn judge_presence(&self, player: Player) -> Result<(), Refusal> {
        match self.game.phase {
            Phase::Playing if self.game.out.contains(player) => Err(Refusal::Out),
            Phase::Playing => Ok(()),
            _ => Err(Refusal::RoundOver),
        }
    }

    /// A question holds up all but answers and actions.
    #[inline]
    pub(super) fn judge_no_question(&self) -> Result<(), Refusal> {
        if self.game.blocking_question().is_some() { Err(Refusal::QuestionOpen) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn question_for(&self, player: Player) -> Result<(&Question, &[Choice]), Refusal> {
        let question = self.game.question().ok_or(Refusal::NoQuestion)?;
        Ok((question, question.options_for(player).ok_or(Refusal::NotAsked)?))
    }

    fn judge_answer(&self, player: Player, choice: &Choice) -> Result<Way, Refusal> {
        let (question, options) = self.question_for(player)?;
        if question.accepts(options, choice) { Ok(Way::Normal) } else { Err(Refusal::NoSuchOption) }
    }

    #[inline(always)]
    pub(super) fn judge_draw(&mut self, player: Player) -> Verdict {
        refuse_if!(player != self.game.turn, Refusal::NotYourTurn);
        if let Some(penalty) = self.game.faced_penalty() {
            refuse_if!(
                penalty.question.is_some() && !self.catalog.penalties_can_be_answered(),
                Refusal::FacingPenalty
            );
            return Ok(Ok(Way::Normal));
        }
        refuse_if!(self.game.faces_skip, Refusal::FacingSkip);
        refuse_if!(self.game.has_drawn, Refusal::AlreadyDrew);
        self.unless_forbidden(Call::ForbidDraw(Who { player }), Way::Normal)
    }

    #[inline(always)]
    pub(super) fn judge_pass(&mut self, player: Player) -> Verdict {
        if let Some(question) = self.game.blocking_question() {
            refuse_if!(!question.is_window(), Refusal::QuestionOpen);
            return Ok(self.question_for(player).map(|_| Way::Normal));
        }
        match self.judge_free_turn(player) {
            // That is how a skip is accepted.
            Err(Refusal::FacingSkip) => return Ok(Ok(Way::Normal)),
            Err(refusal) => return Ok(Err(refusal)),
            Ok(()) => {}
        }
        refuse_if!(!self.game.has_drawn && !self.catalog.uses(Hook::AllowPass), Refusal::MustDrawFirst);
        self.ask_about_pass(player)
    }

    #[inline(always)]
    fn ask_about_pass(&mut self, player: Player) -> Verdict {
        let may_pass = self.game.has_drawn || self.decide(Call::AllowPass(Who { player }))?.is_some();
        // A mod's own reason says more than that none allows it.
        let verdict = self.unless_forbidden(Call::ForbidPass(Who { player }), Way::Normal)?;
        Ok(verdict.and_then(|way| if may_pass { Ok(way) } else { Err(Refusal::NoLeaveToPass) }))
    }

    #[inline(always)]
    pub(super) fn unless_forbidden(&mut self, call: Call, way: Way) -> Verdict {
        let listeners = self.listeners(&call);
        if listeners.is_empty() {
            call.discard();
            return Ok(Ok(way));
        }
        Ok(match self.ask_each(listeners, call)? {
            Some((function, answer)) => Err(Refusal::by(function, answer)),
            None => Ok(way),
        })
    }

    #[inline]
    pub(super) fn checks_failed_by_any_card(&self, on_turn: bool) -> Checks {
        Checks::NONE
            .with(Checks::TURN, !on_turn)
            .with(Checks::PENALTY, self.game.faced_penalty().is_some())
            .with(Checks::SKIP, self.game.faces_skip)
    }

    #[inline(always)]
    pub(super) fn failed_checks(&self, player: Player, card: Card) -> Checks {
        let by_any_card = self.checks_failed_by_any_card(player == self.game.turn);
        self.failed_checks_given(by_any_card, card, self.matches(card))
    }

    /// For a caller who goes through a hand, and knows the rest already.
    #[inline(always)]
    pub(super) fn failed_checks_given(&self, by_any_card: Checks, card: Card, matches: bool) -> Checks {
        let has_drawn = self.game.has_drawn && !by_any_card.contains(Checks::TURN);
        let is_drawn = || self.game.drawn.last().is_some_and(|&drawn| self.are_twins(drawn, card));
        by_any_card.with(Checks::DRAWN_CARD, has_drawn && !is_drawn()).with(Checks::MATCHING, !matches)
    }

    #[inline]
    fn could_lift_any(&self) -> bool {
        Checks::HOOKS.iter().any(|(_, hook)| self.catalog.uses(*hook))
    }

    /// Whether some mod has the hook for each of these checks.
    #[inline(always)]
    pub(super) fn could_lift(&self, failed: Checks) -> bool {
        let has_hook = |(check, hook): &(Checks, Hook)| !failed.contains(*check) || self.catalog.uses(*hook);
        failed == Checks::NONE || !failed.is_beyond_lifting() && Checks::HOOKS.iter().all(has_hook)
    }

    pub(super) fn judge_play(&mut self, player: Player, card: Card) -> Verdict {
        self.judge_card(player, card, self.game.holds_only_one(player), self.failed_checks(player, card))
    }

    /// Whether the only check that a card of the player's could fail is that it matches.
    #[inline(always)]
    pub(super) fn has_only_to_match(&self, by_any_card: Checks) -> bool {
        by_any_card == Checks::NONE && !self.game.has_drawn
    }

    #[inline(always)]
    pub(super) fn judge_card(&mut self, player: Player, card: Card, last: bool, failed: Checks) -> Verdict {
        let play = Play { player, card, last, out_of_turn: failed.contains(Checks::TURN) };
        if failed == Checks::NONE {
            return self.unless_forbidden(Call::ForbidPlay(play), Way::Normal);
        }
        match self.lift(failed, &play)? {
            Ok(way) => self.unless_forbidden(Call::ForbidPlay(play), way),
            refused => Ok(refused),
        }
    }

    /// Asks the mods to lift each check that a play has failed.
    #[inline(always)]
    pub(super) fn lift(&mut self, failed: Checks, play: &Play) -> Verdict {
        refuse_if!(failed.is_beyond_lifting(), Refusal::NotYourTurn);
        let mut way = Way::Normal;
        // Written out for each check, so that each call's hook is known where it is made.
        macro_rules! ask {
            ($check:ident, $hook:ident, $refusal:expr) => {
                if failed.contains(Checks::$check) {
                    let call = Call::$hook(play.clone());
                    let answer = self.first_answer(self.listeners(&call), &call);
                    call.discard();
                    match answer? {
                        Some((_, Answer::Instead(function))) => way = Way::Instead(function),
                        Some(_) => {}
                        None => return Ok(Err($refusal)),
                    }
                }
            };
        }
        ask!(TURN, AllowOutOfTurn, Refusal::NotYourTurn);
        ask!(PENALTY, AllowResponse, Refusal::FacingPenalty);
        ask!(SKIP, AllowSkipResponse, Refusal::FacingSkip);
        ask!(DRAWN_CARD, AllowAfterDraw, Refusal::OnlyDrawnCard);
        ask!(MATCHING, AllowMismatch, Refusal::Mismatch(play.card));
        Ok(Ok(way))
    }

    /// Whether two cards are alike on both sides, so that playing either is one move.
    #[inline(always)]
    pub(super) fn are_twins(&self, one: Card, other: Card) -> bool {
        let face = |card| self.game.face(card);
        face(one) == face(other) && face(one.turned_over()) == face(other.turned_over())
    }
}
