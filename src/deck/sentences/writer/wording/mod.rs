//! A rule in the deck's language, for its card, the rules sheet and the table. Numbers stay gaps, so they
//! follow the options.
//!
//! Each clause is a message of its own, in one form for "you" and one for anyone else.

mod cards;
mod people;
mod verbs;

use std::cell::Cell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::cards::DeckWords;
use crate::deck::sentences::rule::{
    CardKinds, CardMark, Circumstance, Clause, Deed, Number, NumberOption, Rule, Standing, Test, Threshold,
    Verb, When, Who,
};
use crate::language::{Language, Message, Template, msg, tr};
use crate::text::capitalized;

pub struct Teller<'a> {
    rule: &'a Rule,
    deck: &'a DeckWords,
    language: &'a Language,
    /// One player is chosen for all the steps, and is "that player" from then on.
    has_named_the_chosen: Cell<bool>,
}

/// Whom a sentence is about, as far as its other words must agree.
#[derive(Clone, Copy, PartialEq)]
enum Doer {
    You,
    Another,
}

impl Doer {
    fn of(who: &Who) -> Self {
        if *who == Who::You { Self::You } else { Self::Another }
    }

    fn pick(self, of_you: Message, of_another: Message) -> Message {
        if self == Self::You { of_you } else { of_another }
    }
}

fn gap(number: &Number) -> String {
    format!("{{{}}}", number.0)
}

/// The user's words, as they can stand after "must" in English.
pub fn as_duty(text: &str) -> String {
    let text = text.trim_end_matches('.');
    let mut letters = text.chars();
    let start: String = letters.next().into_iter().flat_map(char::to_lowercase).collect();
    match letters.as_str() {
        rest if ["no ", "nobody ", "don't ", "do not "]
            .iter()
            .any(|ban| format!("{start}{rest}").starts_with(ban)) =>
        {
            format!("obey \"{}\"", capitalized(text))
        }
        rest if rest.starts_with(char::is_lowercase) => start + rest,
        _ => text.to_owned(),
    }
}

impl<'a> Teller<'a> {
    pub fn new(rule: &'a Rule, deck: &'a DeckWords, language: &'a Language) -> Self {
        Self { rule, deck, language, has_named_the_chosen: Cell::new(false) }
    }

    fn say(&self, message: Message) -> String {
        self.language.say(&message)
    }

    /// With each gap filled by what `value` makes of its option.
    pub fn with_gaps_as(&self, text: &str, value: fn(&NumberOption) -> String) -> String {
        let mut look_up = |name: &str| self.rule.options.iter().find(|it| it.name == name).map(value);
        Template::new(text, &(Rc::new(|| None) as _)).fill(self.language, &mut look_up)
    }

    /// A card's words need not say that it is played.
    pub fn sentences(&self, when: &When, steps: &[&Clause], is_on_a_card: bool) -> String {
        let card = |cards| self.a_card(cards);
        let opening = match when {
            When::Always => return self.sentences_after(None, steps),
            When::Played(cards) if is_on_a_card && cards.is_only(CardMark::This) => {
                return self.sentences_after(None, steps);
            }
            When::Played(cards) => msg!("when you play {card}", card = card(cards)),
            When::GoesOut(cards) if cards.is_only(CardMark::Any) => msg!("when you play your last card"),
            When::GoesOut(cards) => msg!("when you go out on {card}", card = card(cards)),
            When::Drawn(cards) => msg!("when you draw {card}", card = card(cards)),
            When::HitBy(cards) if cards.is_only(CardMark::Any) => msg!("when you face a penalty"),
            When::HitBy(cards) => msg!("when you face the penalty of {card}", card = card(cards)),
            When::Missed => msg!("when a card that you play unseen does not fit"),
            When::OneCard => msg!("when a play leaves you one card"),
            When::Turn => msg!("at the start of your turn"),
            When::Every(turns) => msg!("after every {count} {count: turn | turns}", count = gap(turns)),
            When::Deal => msg!("when you have dealt"),
            When::Won => msg!("when you win a round"),
        };
        self.sentences_after(Some(self.say(opening)), steps)
    }

    pub fn sentences_after(&self, opening: Option<String>, steps: &[&Clause]) -> String {
        self.has_named_the_chosen.set(false);
        let conditions = opening.into_iter().chain(self.tests(&self.rule.tests, Doer::You));
        let opening =
            conditions.reduce(|one, other| tr!(self.language, "[two conditions] {one}, {other}", one, other));
        let sentence = |(index, step): (usize, &&Clause)| {
            let clause = self.step(step);
            let sentence = capitalized(&match (&opening, index == 0 || step.when == When::Always) {
                (Some(condition), true) => self.after_condition(condition, &clause),
                (_, false) if step.tests.is_empty() => tr!(self.language, "then {clause}", clause),
                _ => clause,
            });
            if sentence.ends_with(['.', '!', '?']) {
                sentence
            } else {
                tr!(self.language, "{sentence}.", sentence)
            }
        };
        steps.iter().enumerate().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn after_condition(&self, condition: &str, clause: &str) -> String {
        tr!(self.language, "{condition}, {clause}", condition, clause)
    }

    /// What the sheet adds to the sentences, and the card has no room for.
    pub fn notes(&self) -> Vec<String> {
        let steps = || self.rule.steps.iter();
        let may_tie = |who: &Who| matches!(who, Who::FewestCards | Who::MostCards | Who::Voted);
        let takes_one = |step: &Clause| match &step.verb {
            Verb::Deed(Deed::Gives(_, other) | Deed::SwapsWith(other)) => may_tie(other),
            Verb::Deed(deed) => may_tie(&step.who) && deed.is_for_one(),
            Verb::State(..) => false,
        };
        let has_first = steps().any(takes_one);
        let states = || {
            steps().filter_map(|step| if let Verb::State(state, _) = &step.verb { Some(state) } else { None })
        };
        let has_slips = states().any(|state| matches!(state, Standing::Must(_, price) if !price.is_empty()));
        let notes = [
            (has_first, msg!("In a tie, where only one can be meant, it is the first by the seats.")),
            (
                !has_first && steps().flat_map(Clause::people).any(may_tie),
                msg!("In a tie, it is all of them."),
            ),
            (
                states().any(|state| matches!(state, Standing::MayAnswer(.., Some(_)))),
                msg!("The answer need not match, and any penalty of its own is added."),
            ),
            (has_slips, msg!("A slip counts if the player owns up, or if more than half the table agrees.")),
        ];
        notes.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, note)| self.say(note)).collect()
    }

    /// The title under which the table lists those whom it holds for.
    pub fn table_words(&self, state: &Standing) -> String {
        tr!(self.language, "[a heading for players] who {does}", does = self.state(state, Doer::Another))
    }

    pub fn refusal(&self, cards: &CardKinds, on: &CardKinds) -> String {
        match on.is_only(CardMark::Any) {
            true => tr!(self.language, "{card} may not be played now", card = self.a_card(cards)),
            false => {
                tr!(
                    self.language,
                    "{card} may not be played on {under} now",
                    card = self.a_card(cards),
                    under = self.a_card(on)
                )
            }
        }
    }

    pub fn duty(&self, words: &str) -> String {
        let translated = self.language.text(words);
        if self.language.is_english() {
            as_duty(&translated)
        } else {
            translated.trim_end_matches('.').to_owned()
        }
    }

    fn step(&self, step: &Clause) -> String {
        let subject = Doer::of(&step.who);
        let is_personal = |fact: &Circumstance| {
            matches!(fact, Circumstance::HandSize(_) | Circumstance::Holds(_) | Circumstance::Score(_))
        };
        // "They" must follow the one whom it stands for.
        let says_they = |test: &Test| test.who.is_none() && test.facts.iter().any(is_personal);
        if subject == Doer::Another && step.tests.iter().any(says_they) {
            let (clause, condition) =
                (self.clause(step), self.tests(&step.tests, subject).unwrap_or_default());
            return tr!(self.language, "{clause}, {condition}", clause, condition);
        }
        match (self.tests(&step.tests, subject), self.clause(step)) {
            (Some(condition), clause) => self.after_condition(&condition, &clause),
            (None, clause) => clause,
        }
    }

    fn tests(&self, tests: &[Test], subject: Doer) -> Option<String> {
        let test = |Test { is_wanted, who, facts }: &Test| {
            let facts =
                self.language.and(facts.iter().map(|fact| self.say(self.fact(fact, who.as_ref(), subject))));
            self.say(if *is_wanted { msg!("if {facts}", facts) } else { msg!("unless {facts}", facts) })
        };
        tests
            .iter()
            .map(test)
            .reduce(|one, other| tr!(self.language, "[two conditions] {one}, and {other}", one, other))
    }

    /// With no `who`, it is about the sentence's subject.
    fn fact(&self, fact: &Circumstance, who: Option<&Who>, subject: Doer) -> Message {
        let compared = |Threshold(ordering, _): &Threshold, amount: String| match ordering {
            Ordering::Less => tr!(self.language, "{amount} or fewer", amount),
            Ordering::Equal => amount,
            Ordering::Greater => tr!(self.language, "{amount} or more", amount),
        };
        let (is_you, player) = (who.map_or(subject, Doer::of) == Doer::You, who.map(|who| self.anyone(who)));
        let holds = |cards: String| match &player {
            _ if is_you => msg!("[after if] you hold {cards}", cards),
            None => msg!("[after if] they hold {cards}", cards),
            Some(player) => msg!("[after if] {player} holds {cards}", player, cards),
        };
        match fact {
            Circumstance::HandSize(size) => holds(compared(size, self.language.cards(gap(&size.1)))),
            Circumstance::Holds(cards) => holds(self.a_card(cards)),
            Circumstance::Score(score) => {
                let points = compared(
                    score,
                    tr!(self.language, "{count} {count: point | points}", count = gap(&score.1)),
                );
                match &player {
                    _ if is_you => msg!("[after if] you have {points}", points),
                    None => msg!("[after if] they have {points}", points),
                    Some(player) => msg!("[after if] {player} has {points}", player, points),
                }
            }
            Circumstance::Top(cards) => msg!("[after if] the top card is {card}", card = self.a_card(cards)),
            Circumstance::PlayedOn(cards) => msg!("[after if] it goes on {card}", card = self.a_card(cards)),
            Circumstance::Players(count) => {
                msg!("[after if] {count} are playing", count = compared(count, gap(&count.1)))
            }
            Circumstance::Round(Threshold(ordering, round)) => match ordering {
                Ordering::Less => msg!("[after if] it is round {round} or earlier", round = gap(round)),
                Ordering::Equal => msg!("[after if] it is round {round}", round = gap(round)),
                Ordering::Greater => msg!("[after if] it is round {round} or later", round = gap(round)),
            },
            Circumstance::Chance(times) => {
                msg!("[after if] a chance of 1 in {times} comes up", times = gap(times))
            }
        }
    }
}
