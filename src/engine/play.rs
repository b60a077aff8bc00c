//! Playing cards: they land, and their effects are queued unless a mod cancels them.

use super::legal::Way;
use super::payload::{Effect, Held, Play};
use super::step::StepKind;
use super::whole_play::Attempt;
use super::{
    Answer, Call, Card, Cause, EventKind, FunctionId, Hook, ModId, Player, Players, Referee, Target, Zone,
};
use crate::text::Result;

/// What a card is to do, as it was judged before the card moved.
struct Prospect {
    /// What it adds to the penalty, and the function that says so.
    penalty: Option<(FunctionId, u32)>,
    /// Boxed, since there is seldom any.
    interference: Option<Box<Interference>>,
}

#[derive(Default)]
struct Interference {
    /// The mods whose part in a card's effect another mod has cancelled.
    cancelled: Vec<ModId>,
    replacement: Option<FunctionId>,
}

impl Referee<'_> {
    /// Most moves are this one, so it has its own copy of the code, with no loop and no zones.
    #[inline(never)]
    pub(super) fn play_one(&mut self, player: Player, card: Card) -> Result<()> {
        if let Way::Instead(function) = self.way_of(player, card)? {
            return self.play_instead(player, card, function);
        }
        let card = self.prefer_drawn(card);
        if self.catalog.zones.is_empty() {
            self.play_from(Zone::Hand(player), player, &[card], None)
        } else {
            self.play(player, &[card], None)
        }
    }

    #[inline(never)]
    pub(super) fn play(&mut self, player: Player, cards: &[Card], target: Option<Target>) -> Result<()> {
        let from = cards.first().map_or(Zone::Hand(player), |&card| self.game.zone_of(card));
        self.play_from(from, player, cards, target)
    }

    #[inline(always)]
    fn play_from(
        &mut self,
        from: Zone,
        player: Player,
        cards: &[Card],
        target: Option<Target>,
    ) -> Result<()> {
        let out_of_turn = player != self.game.turn;
        self.take_turn_by_playing(player);
        for &card in cards {
            self.act(Call::BeforePlay(Held { player, card }))?;
        }
        let whole = if self.catalog.uses(Hook::OnWholePlay) {
            Some(self.describe_play(&Attempt { player, cards: cards.into(), from, target }))
        } else {
            None
        };
        let game = &mut *self.game;
        game.turn = player;
        game.played_several = cards.len() > 1;
        game.idle_draws = 0;
        game.close_offers();
        if let Some(penalty) = &mut game.penalty {
            penalty.leave_victim(player);
        }
        let mut cause = Cause::default();
        let hooks_start = self.game.queued.len();
        for (place, &card) in cards.iter().enumerate() {
            let play = Play { player, card, last: false, out_of_turn };
            cause = self.land(play, from, target, place + 1 < cards.len())?;
        }
        if let Some(whole) = whole {
            self.queue_hook(Call::OnWholePlay(whole), cause);
        }
        if from == Zone::Hand(player) {
            // The chance to call begins as the card lands, before any question that it raises.
            let hand_hooks_start = self.game.queued.len();
            self.hand_changed(player, true, cause);
            self.game.queue_ahead(hooks_start, hand_hooks_start);
        }
        // A hook may yet change whether a colour is needed.
        if !self.game.queued.is_empty() {
            self.game.queue(StepKind::NameColor(player), cause);
        } else if self.game.color.is_none() {
            self.game.cause = cause;
            self.ask_for_color(player)?;
        }
        if self.defers(StepKind::EndTurn, cause) { Ok(()) } else { self.end_turn() }
    }

    #[inline(always)]
    fn take_turn_by_playing(&mut self, player: Player) {
        if player != self.game.turn {
            self.game.played.clear();
            self.count_turn();
        } else if !self.game.has_drawn {
            self.count_turn_once();
        }
        if self.game.faces_skip {
            self.game.use_up_skip(player);
            self.game.faces_skip = false;
        }
    }

    /// Moves one card of a play, and queues its effect. Returns the cause of what it sets off.
    #[inline(always)]
    fn land(&mut self, mut play: Play, from: Zone, target: Option<Target>, followed: bool) -> Result<Cause> {
        let Play { player, card, out_of_turn, .. } = play;
        // Most cards have no effect to cancel or to start.
        let has_effect = self.listens(Hook::PenaltyOf, card) || self.listens(Hook::OnPlay, card);
        let effect = if has_effect { Some(self.foresee_effect(player, card, followed)?) } else { None };
        let (onto, imprint) = (self.zone_of_target(target), *self.game.imprint(card));
        let game = &mut *self.game;
        game.take_from(from, card);
        game.lay(card, onto);
        game.played.push(card);
        if onto == Zone::Discard {
            game.color = imprint.color_in_play();
        }
        let on_card = if let Some(Target::Card(under)) = target { Some(game.face(under)) } else { None };
        let seen_by = match target {
            None => Players::ALL,
            Some(_) => game.audience_of(onto, game.cards_in(onto).len() - 1).union(game.own_audience(player)),
        };
        let cause = game.emit_to(
            EventKind::Played { player, face: imprint.face, out_of_turn, from, onto, on_card },
            seen_by,
        );
        if let Some(effect) = effect {
            play.last = game.has_shed_all(player);
            self.start_effect(play, effect, cause)?;
        }
        Ok(cause)
    }

    /// Lets a card have its effect now, for the player on turn, by every mod but the one that asks.
    pub fn take_effect(&mut self, card: Card, asking: Option<ModId>) -> Result<()> {
        let player = self.game.turn;
        let interference =
            asking.map(|asking| Box::new(Interference { cancelled: vec![asking], replacement: None }));
        let effect = self.prospect(player, card, interference)?;
        let play = Play { player, card, last: self.game.has_shed_all(player), out_of_turn: false };
        self.start_effect(play, effect, self.game.cause)
    }

    #[inline(always)]
    fn start_effect(&mut self, play: Play, effect: Prospect, cause: Cause) -> Result<()> {
        if let Some((function, count)) = effect.penalty {
            self.add_layer(Some(play.card), count, cause.with_function(function))
                .map_err(|problem| self.rules.blame(function.into(), problem.message()))?;
        }
        match effect.interference {
            None if self.listens(Hook::OnPlay, play.card) => self.game.queue(StepKind::OnPlay(play), cause),
            None => {}
            Some(interference) => self.queue_what_is_left(play, &interference, cause),
        }
        Ok(())
    }

    #[inline(never)]
    fn queue_what_is_left(&mut self, play: Play, interference: &Interference, cause: Cause) {
        let mut functions = self.bound(Hook::OnPlay, Some(play.card)).to_vec();
        functions
            .retain(|&function| !interference.cancelled.contains(&self.catalog.function(function).owner));
        self.game.queue(StepKind::Functions(Box::new((functions, Call::OnPlay(play.clone())))), cause);
        if let Some(function) = interference.replacement {
            self.game.queue(StepKind::Functions(Box::new((vec![function], Call::PlayInstead(play)))), cause);
        }
    }

    #[inline(always)]
    fn foresee_effect(&mut self, player: Player, card: Card, followed: bool) -> Result<Prospect> {
        let may_interfere = self.catalog.uses(Hook::ForbidEffect);
        let interference =
            if may_interfere { self.let_mods_interfere(player, card, followed)? } else { None };
        self.prospect(player, card, interference)
    }

    #[inline(always)]
    fn prospect(
        &mut self,
        player: Player,
        card: Card,
        interference: Option<Box<Interference>>,
    ) -> Result<Prospect> {
        let cancelled = interference.as_ref().map_or(&[][..], |interference| &interference.cancelled);
        Ok(Prospect { penalty: self.penalty_unless_cancelled(player, card, cancelled)?, interference })
    }

    /// Asks about each mod that would act on the card. No mod is asked about itself.
    #[inline(never)]
    fn let_mods_interfere(
        &mut self,
        player: Player,
        card: Card,
        followed: bool,
    ) -> Result<Option<Box<Interference>>> {
        let mut interference = Interference::default();
        let catalog = self.catalog;
        let owner = |function: &FunctionId| catalog.function(*function).owner;
        let acting = [Hook::PenaltyOf, Hook::OnPlay].map(|hook| self.bound(hook, Some(card)));
        let mut rules: Vec<ModId> = acting.into_iter().flatten().map(owner).collect();
        rules.sort_unstable();
        rules.dedup();
        for rule in rules {
            let call = Call::ForbidEffect(Effect { player, card, rule, followed });
            for function in
                self.bound(Hook::ForbidEffect, Some(card)).iter().filter(|judge| owner(judge) != rule)
            {
                match self.call(*function, &call)? {
                    Answer::Nothing | Answer::Bool(false) => continue,
                    Answer::Instead(replacement) => interference.replacement = Some(replacement),
                    _ => {}
                }
                interference.cancelled.push(rule);
                break;
            }
        }
        Ok((!interference.cancelled.is_empty()).then(|| Box::new(interference)))
    }

    /// The card stays where it is, and a mod's function runs in the place of the play.
    pub(super) fn play_instead(&mut self, player: Player, card: Card, function: FunctionId) -> Result<()> {
        self.game.offers.clear();
        let out_of_turn = player != self.game.turn;
        if !out_of_turn {
            self.count_turn_once();
        }
        let last = self.game.cards_to_shed(player).eq([card]);
        let face = self.game.face(card);
        self.game.cause = self.game.emit(EventKind::Tried { player, face });
        let call = Call::PlayInstead(Play { player, card, last, out_of_turn });
        self.call(function, &call).map(|_| ())
    }

    /// Turns up a card that its player could not see. It is played if it may be, and else they keep it.
    pub(super) fn try_card(&mut self, player: Player, from: Zone, place: usize) -> Result<()> {
        let card = self.game.cards_in(from)[place];
        let attempt = Attempt { player, cards: [card][..].into(), from, target: None };
        if matches!(self.judge_newest_card(&attempt)?, Ok(Way::Normal)) {
            return self.play(player, &[card], None);
        }
        self.count_turn_once();
        self.game.offers.clear();
        let face = self.game.face(card);
        let cause = self.game.emit(EventKind::Tried { player, face });
        self.game.cause = cause;
        if from != Zone::Hand(player) {
            self.put(&[card], Zone::Hand(player));
        }
        self.queue_hook(Call::OnMiss(Held { player, card }), cause);
        self.game.queue(StepKind::EndTurn, cause);
        Ok(())
    }

    /// Of two like cards in a hand, the one just drawn is the one that is played.
    #[inline]
    pub(super) fn prefer_drawn(&self, card: Card) -> Card {
        let held = |drawn: &Card| self.game.hand(self.game.turn).contains(drawn);
        let both_held =
            |drawn: &Card| *drawn != card && self.are_twins(*drawn, card) && held(drawn) && held(&card);
        self.game.drawn.last().copied().filter(both_held).unwrap_or(card)
    }
}
