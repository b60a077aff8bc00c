//! Questions: to one player, to several at once, or to whoever will respond.

use std::ops::RangeInclusive;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::Game;
use super::futile::{IS_OUT, NO_OPTIONS};
use super::limits::{MAX_COMBINATIONS, MAX_PLAYERS};
use super::payload::{Answered, Ballot, Held, Response};
use super::step::{Step, StepKind};
use super::{Call, Card, Cause, Choice, EventKind, FunctionId, Phase, Player, Players, Referee};
use crate::text::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// In a poll, the first of those who have yet to answer, and their options.
    pub player: Player,
    pub options: Rc<[Choice]>,
    pub prompt: Rc<str>,
    /// `None` for the naming of a colour, which the engine takes itself.
    pub handler: Option<FunctionId>,
    /// The card whose hook asked.
    pub card: Option<Card>,
    pub cause: Cause,
    /// Others never learn the answer.
    pub is_secret: bool,
    /// How many options an answer names, if it is a list of them.
    pub picks: Option<RangeInclusive<usize>>,
    pub poll: Option<Poll>,
    /// It is put even when someone has gone out, since its answer may undo that.
    pub comes_before_a_win: bool,
    /// For a window: in how many chances of a hundred a bot responds.
    pub bots_percent: u8,
}

/// A question for several players, who answer in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poll {
    pub kind: PollKind,
    pub waiting: Vec<(Player, Rc<[Choice]>)>,
    pub answers: Vec<(Player, Choice)>,
    /// Everyone has the same options, so they are no secret.
    pub has_common_options: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PollKind {
    /// All answer in secret, and the answers are shown together.
    All,
    /// The first answer closes it. All are waited for, so that it does not tell who could answer.
    Anyone,
}

impl Question {
    pub fn options_for(&self, player: Player) -> Option<&Rc<[Choice]>> {
        match &self.poll {
            Some(poll) => poll.waiting.iter().find(|(asked, _)| *asked == player).map(|(_, options)| options),
            None => (self.player == player).then_some(&self.options),
        }
    }

    /// Those who have yet to answer.
    pub fn asked(&self) -> SmallVec<[Player; MAX_PLAYERS]> {
        match &self.poll {
            Some(poll) => poll.waiting.iter().map(|(player, _)| *player).collect(),
            None => smallvec![self.player],
        }
    }

    /// Whether passing answers it.
    pub fn is_window(&self) -> bool {
        self.poll.as_ref().is_some_and(|poll| poll.kind == PollKind::Anyone)
    }

    /// A mod's options can follow from a hand, so they are for the player who is asked.
    pub fn shows_options_to(&self, viewer: Option<Player>) -> bool {
        self.handler.is_none() || viewer.is_none_or(|viewer| viewer == self.player)
    }

    /// How many of these options an answer may name. A player who has too few names them all.
    pub fn picks_among(&self, options: &[Choice]) -> Option<RangeInclusive<usize>> {
        let picks = self.picks.as_ref()?;
        Some(*picks.start().min(&options.len())..=*picks.end().min(&options.len()))
    }

    pub(super) fn accepts(&self, options: &[Choice], choice: &Choice) -> bool {
        let (Some(picks), Choice::Several(picked)) = (self.picks_among(options), choice) else {
            return self.picks.is_none() && options.contains(choice);
        };
        let count = |among: &[Choice], one: &Choice| among.iter().filter(|other| *other == one).count();
        picks.contains(&picked.len()) && picked.iter().all(|one| count(picked, one) <= count(options, one))
    }
}

impl Game {
    pub fn ask(&mut self, question: Question) {
        // Once the round is decided every question is dropped, as its mod expects.
        if self.futile_calls.is_some() && !self.is_decided() && question.poll.is_none() {
            if question.options.is_empty() {
                self.in_vain("ask", NO_OPTIONS);
            } else if self.out.contains(question.player) {
                self.in_vain("ask", IS_OUT);
            }
        }
        self.queue(StepKind::Ask(Box::new(question)), self.cause);
    }

    /// Every different answer. Of lists of options, only the shortest if there are very many.
    pub(super) fn each_answer(&self, question: &Question, options: &[Choice], mut found: impl FnMut(Choice)) {
        let Some(picks) = question.picks_among(options) else {
            for (place, option) in options.iter().enumerate() {
                if !options[..place].iter().any(|earlier| self.same_choice(earlier, option)) {
                    found(option.clone());
                }
            }
            return;
        };
        // With like options side by side, each list is met once.
        let mut grouped = options.to_vec();
        grouped.sort_by_cached_key(|option| options.iter().position(|other| self.same_choice(other, option)));
        let mut answers = Vec::new();
        for size in picks {
            self.add_lists(&grouped, size, &mut Vec::new(), &mut answers);
        }
        answers.into_iter().for_each(found);
    }

    fn add_lists(
        &self,
        options: &[Choice],
        missing: usize,
        picked: &mut Vec<Choice>,
        lists: &mut Vec<Choice>,
    ) {
        if missing == 0 {
            return lists.push(Choice::Several(picked.as_slice().into()));
        }
        for place in 0..(options.len() + 1).saturating_sub(missing) {
            let repeats = place > 0 && self.same_choice(&options[place - 1], &options[place]);
            if !repeats && lists.len() < MAX_COMBINATIONS {
                picked.push(options[place].clone());
                self.add_lists(&options[place + 1..], missing - 1, picked, lists);
                picked.pop();
            }
        }
    }
}

impl Referee<'_> {
    #[inline]
    fn can_answer(&self, question: &Question, player: Player, options: &[Choice]) -> bool {
        !self.game.out.contains(player) && (!options.is_empty() || question.is_window())
    }

    #[inline]
    fn is_in_time(&self, question: &Question) -> bool {
        let outlasts_a_win = question.handler.is_none() || question.comes_before_a_win;
        self.game.phase == Phase::Playing && (outlasts_a_win || !self.game.is_decided())
    }

    /// Whether play waits for this question as it stands.
    #[inline]
    pub(super) fn may_ask(&self, question: &Question) -> bool {
        let can_all_answer = match &question.poll {
            Some(Poll { waiting, .. }) => {
                !waiting.is_empty()
                    && waiting.iter().all(|(player, options)| self.can_answer(question, *player, options))
            }
            None => self.can_answer(question, question.player, &question.options),
        };
        can_all_answer && self.is_in_time(question)
    }

    /// Puts a question, or goes on with one that is no longer as it was put.
    pub(super) fn put_question(&mut self, mut question: Box<Question>, is_new: bool) -> Result<()> {
        if let Some(mut poll) = question.poll.clone() {
            poll.waiting.retain(|(player, options)| self.can_answer(&question, *player, options));
            match poll.waiting.first().cloned() {
                Some(first) => (question.player, question.options) = first,
                None if self.is_in_time(&question) => {
                    return self.close_poll(&question, poll);
                }
                None => {}
            }
            question.poll = Some(poll);
        }
        if self.may_ask(&question) {
            self.wait_for(question, is_new);
        } else if question.handler.is_none() {
            // Someone must still name the colour.
            let cause = self.game.cause;
            self.game.queue(StepKind::NameColor(question.player), cause);
        }
        Ok(())
    }

    #[inline(always)]
    fn wait_for(&mut self, question: Box<Question>, is_new: bool) {
        let mut cause = self.game.cause;
        let mut announce =
            |player| cause = self.game.emit(EventKind::Asked { player, prompt: question.prompt.clone() });
        match &question.poll {
            _ if !is_new => {}
            Some(poll) => poll.waiting.iter().for_each(|(player, _)| announce(*player)),
            None => announce(question.player),
        }
        self.game.queue(StepKind::Wait(question), cause);
    }

    /// The top card, if a colour has yet to be named for it.
    #[inline]
    pub(super) fn card_without_color(&mut self, player: Player) -> Result<Option<Card>> {
        let Some(card) = self.game.top() else { return Ok(None) };
        if self.game.color.is_some() || self.catalog.color_choices[self.game.side as usize].is_empty() {
            return Ok(None);
        }
        Ok(self.decide(Call::ForbidColor(Held { player, card }))?.is_none().then_some(card))
    }

    #[inline(never)]
    pub(super) fn ask_for_color(&mut self, player: Player) -> Result<()> {
        let Some(card) = self.card_without_color(player)? else { return Ok(()) };
        if self.game.is_decided() && self.decide(Call::NeedsColor(Held { player, card }))?.is_none() {
            return Ok(());
        }
        let question = Box::new(Question {
            player: if self.game.out.contains(player) { self.game.after(player) } else { player },
            options: self.catalog.color_choices[self.game.side as usize].clone(),
            prompt: Rc::clone(&self.catalog.color_prompt),
            handler: None,
            card: Some(card),
            cause: self.game.cause,
            is_secret: false,
            picks: None,
            poll: None,
            comes_before_a_win: false,
            bots_percent: 100,
        });
        if self.may_ask(&question) {
            self.wait_for(question, true);
        }
        Ok(())
    }

    /// `None` is a pass, which only a window takes.
    pub(super) fn answer(&mut self, player: Player, choice: Option<&Choice>) -> Result<()> {
        let blocking = self.game.steps.pop_if(|step| matches!(step.kind, StepKind::Wait(_)));
        let asked = blocking.as_ref().map(|step| step.cause.trigger);
        let is_response = blocking.is_none();
        let question = match blocking {
            Some(Step { kind: StepKind::Wait(question), .. }) => Some(question),
            _ => self.game.penalty.as_mut().and_then(|penalty| penalty.question.take()),
        };
        let Some(question) = question else { return Ok(()) };
        if is_response {
            self.game.offers.clear();
        }
        self.game.cause.trigger = asked.unwrap_or(question.cause.trigger);
        let cause = self.tell_answer(&question, player, choice);
        self.game.cause = cause;
        match (question.handler, choice) {
            _ if question.poll.is_some() => self.note_in_poll(question, player, choice)?,
            (Some(handler), Some(choice)) => {
                let call = Call::TakeAnswer(Answered { player, choice: choice.clone(), card: question.card });
                self.call(handler, &call)?;
            }
            (None, Some(Choice::Color(color))) => self.game.color = Some(*color),
            _ => {}
        }
        if is_response {
            self.game.queue(StepKind::AfterResponse, cause);
        }
        Ok(())
    }

    fn tell_answer(&mut self, question: &Question, player: Player, choice: Option<&Choice>) -> Cause {
        let Some(choice) = choice else { return self.game.emit(EventKind::Passed { player }) };
        let is_held_back = question.is_secret || question.poll.is_some() && !question.is_window();
        let seen_by =
            if is_held_back { Players::only(player) } else { Choice::audience(Some(choice), player) };
        self.game.emit_to(EventKind::Chose { player, choice: choice.clone(), is_held_back }, seen_by)
    }

    fn note_in_poll(
        &mut self,
        mut question: Box<Question>,
        player: Player,
        choice: Option<&Choice>,
    ) -> Result<()> {
        if let Some(poll) = &mut question.poll {
            let closes = poll.kind == PollKind::Anyone && choice.is_some();
            poll.waiting.retain(|(asked, _)| *asked != player && !closes);
            poll.answers.extend(choice.map(|choice| (player, choice.clone())));
        }
        self.put_question(question, false)
    }

    fn close_poll(&mut self, question: &Question, Poll { kind, mut answers, .. }: Poll) -> Result<()> {
        let card = question.card;
        let call = if kind == PollKind::Anyone {
            let (player, choice) = answers.pop().unzip();
            Call::TakeResponse(Response { player, choice, card })
        } else {
            // In seat order, so that the result does not depend on who was quickest.
            answers.sort_by_key(|(player, _)| self.game.seats.iter().position(|seated| seated == player));
            for (player, choice) in
                answers.iter().filter(|(_, choice)| !question.is_secret && !choice.names_a_card())
            {
                self.game.emit(EventKind::Disclosed { player: *player, choice: choice.clone() });
            }
            Call::TakeBallot(Ballot { choices: answers.into(), card })
        };
        question.handler.map_or(Ok(()), |handler| self.call(handler, &call).map(|_| ()))
    }
}
