//! Kinds and numbers of cards.

use super::{Doer, Teller, gap};
use crate::deck::sentences::rule::{Adjustment, Amount, CardKinds, CardMark};
use crate::language::{msg, tr};
use crate::text::with_article;

/// A count that is no number takes a language's last form.
const SEVERAL: &str = "several";

impl Teller<'_> {
    pub(super) fn colour(&self) -> String {
        self.say(if self.deck.has_suits() { msg!("suit") } else { msg!("colour") })
    }

    /// `a red 7 or a Skip`.
    pub(super) fn a_card(&self, cards: &CardKinds) -> String {
        let kind = |marks: &Vec<CardMark>| match (&marks[..], self.kind(marks, "1")) {
            ([CardMark::This], _) => tr!(self.language, "this card"),
            (_, card) if with_article(&card).starts_with("an ") => tr!(self.language, "an {card}", card),
            (_, card) => tr!(self.language, "a {card}", card),
        };
        self.language.or(cards.0.iter().map(kind))
    }

    pub(super) fn a_card_on(&self, cards: &CardKinds, on: &CardKinds) -> String {
        match on.is_only(CardMark::Any) {
            true => self.a_card(cards),
            false => tr!(
                self.language,
                "[in a rule] {card} on {under}",
                card = self.a_card(cards),
                under = self.a_card(on)
            ),
        }
    }

    /// `count` is a number, a gap or [`SEVERAL`].
    pub(super) fn noun(&self, cards: &CardKinds, count: &str) -> String {
        self.language.or(cards.0.iter().map(|marks| self.kind(marks, count)))
    }

    /// With no `owner`, they are taken from elsewhere.
    pub(super) fn quantity(&self, amount: &Amount, of: &CardKinds, owner: Option<Doer>) -> String {
        let cards = self.noun(of, SEVERAL);
        self.say(match (amount, owner) {
            (Amount::Exactly(number), _) => {
                msg!(
                    "[so many of a kind] {count} {cards}",
                    count = gap(number),
                    cards = self.noun(of, &gap(number))
                )
            }
            (Amount::All, Some(owner)) => {
                owner.pick(msg!("all your {cards}", cards), msg!("all their {cards}", cards))
            }
            (Amount::All, None) => msg!("all the {cards}", cards),
            (Amount::Half, Some(owner)) => owner.pick(
                msg!("half your {cards} (rounded up)", cards),
                msg!("half their {cards} (rounded up)", cards),
            ),
            (Amount::Half, None) => msg!("half the {cards} (rounded up)", cards),
            (Amount::Dice, _) => msg!("as many {cards} as a die shows", cards),
            (Amount::ItsNumber, _) => msg!("as many {cards} as the card's number", cards),
            (Amount::ThatMany, _) => msg!("that many {cards}", cards),
            (Amount::LevelWith(who), _) => {
                msg!("enough {cards} to hold as many as {player}", cards, player = self.subject(who))
            }
        })
    }

    /// `even red card of the same number or symbol`.
    fn kind(&self, marks: &[CardMark], count: &str) -> String {
        let language = self.language;
        let titled = |rank: &str| match language.name(&self.deck.title_of(rank)) {
            title if title.ends_with(['s', 'x']) => {
                tr!(language, "{count: {title} | {title} cards}", count, title)
            }
            title => tr!(language, "{count: {title} | {title}s}", count, title),
        };
        let noun = marks.iter().rev().find_map(|mark| match mark {
            CardMark::This => self.deck.own_cards().next().map(|own| titled(&own.rank)),
            CardMark::Wild => Some(tr!(language, "{count: wild | wilds}", count)),
            CardMark::Named(word) => self.deck.meaning(word).rank.map(titled),
            _ => None,
        });
        let noun = marks.iter().rev().fold(noun, |noun, mark| match (mark, noun) {
            (CardMark::Number, None) => Some(tr!(language, "number {count: card | cards}", count)),
            (CardMark::Action, None) => Some(tr!(language, "action {count: card | cards}", count)),
            (CardMark::DrawCard, None) => {
                Some(tr!(language, "[that makes someone draw] draw {count: card | cards}", count))
            }
            (CardMark::Number, Some(card)) => Some(tr!(language, "[a kind] number {card}", card)),
            (CardMark::Action, Some(card)) => Some(tr!(language, "[a kind] action {card}", card)),
            (CardMark::DrawCard, Some(card)) => Some(tr!(language, "[a kind] draw {card}", card)),
            (_, noun) => noun,
        });
        let (mut card, mut after) =
            (noun.unwrap_or_else(|| tr!(language, "{count: card | cards}", count)), Vec::new());
        for mark in marks {
            match mark {
                CardMark::Even => card = tr!(language, "[a kind] even {card}", card),
                CardMark::Odd => card = tr!(language, "[a kind] odd {card}", card),
                CardMark::Higher => card = tr!(language, "[a kind] higher {card}", card),
                CardMark::Lower => card = tr!(language, "[a kind] lower {card}", card),
                CardMark::SameColor => {
                    after.push(tr!(language, "of the same {colour}", colour = self.colour()))
                }
                CardMark::NamedColor => {
                    after.push(tr!(language, "of the {colour} that is then named", colour = self.colour()))
                }
                CardMark::SameRank => after.push(tr!(language, "of the same number or symbol")),
                CardMark::OneHigher => after.push(tr!(language, "[after a card] one higher")),
                CardMark::OneLower => after.push(tr!(language, "[after a card] one lower")),
                CardMark::Named(word) => {
                    match self.deck.meaning(word).color.map(|it| language.name(&it.replace('-', " "))) {
                        Some(suit) if self.deck.has_suits() => {
                            after.push(tr!(language, "[after a card] of {suit}", suit))
                        }
                        Some(colour) => card = tr!(language, "[a kind] {colour} {card}", colour, card),
                        None => {}
                    }
                }
                _ => {}
            }
        }
        if after.is_empty() {
            card
        } else {
            tr!(language, "[a kind] {card} {which}", card, which = language.and(after))
        }
    }

    pub(super) fn changed_cards(&self, change: &Adjustment) -> String {
        self.say(match change {
            Adjustment::To(count) => return self.language.cards(gap(count)),
            Adjustment::More(count) => msg!("{count} more {count: card | cards}", count = gap(count)),
            Adjustment::Fewer(count) => msg!("{count} {count: card | cards} fewer", count = gap(count)),
            Adjustment::AtMost(count) => msg!("at most {count} {count: card | cards}", count = gap(count)),
            Adjustment::Times(count) => {
                let (twice, often) =
                    (msg!("twice as many cards"), msg!("{count} times as many cards", count = gap(count)));
                return format!("{{if {} is 2: {} | {}}}", count.0, self.say(twice), self.say(often));
            }
        })
    }

    pub(super) fn changed_points(&self, change: &Adjustment) -> String {
        self.say(match change {
            Adjustment::To(count) => msg!("{count} {count: point | points}", count = gap(count)),
            Adjustment::More(count) => msg!("{count} more {count: point | points}", count = gap(count)),
            Adjustment::Fewer(count) => msg!("{count} {count: point | points} fewer", count = gap(count)),
            Adjustment::AtMost(count) => msg!("at most {count} {count: point | points}", count = gap(count)),
            Adjustment::Times(count) => {
                let (twice, often) =
                    (msg!("twice as many points"), msg!("{count} times as many points", count = gap(count)));
                return format!("{{if {} is 2: {} | {}}}", count.0, self.say(twice), self.say(often));
            }
        })
    }
}
