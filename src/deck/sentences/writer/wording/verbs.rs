//! What someone does, or what holds for them.

use super::{Doer, Teller, gap};
use crate::deck::sentences::rule::{
    Amount, CardKinds, CardMark, Clause, Copied, Deed, Length, Mixed, Pile, Portion, Standing, Verb, When,
    Who,
};
use crate::language::{msg, tr};

impl Teller<'_> {
    pub(super) fn clause(&self, Clause { who, verb, when, .. }: &Clause) -> String {
        let (language, subject, player) = (self.language, Doer::of(who), self.subject(who));
        let does = match verb {
            Verb::Deed(Deed::Mixes(mixed)) if who.is_one() && subject == Doer::Another => match mixed {
                Mixed::Hands => {
                    tr!(language, "[someone] pools hands with you, to be shuffled and dealt back")
                }
                Mixed::Seats => tr!(language, "[someone] swaps seats with you"),
            },
            Verb::Deed(deed) => self.deed(deed, subject),
            Verb::State(Standing::IsSpared, None) if matches!(when, When::HitBy(_)) => {
                self.say(subject.pick(msg!("[you] are spared it"), msg!("[someone] is spared it")))
            }
            Verb::State(state, length) => {
                let usual = (*when != When::Always && !matches!(state, Standing::Must(..)))
                    .then_some(&Length::NextTurn);
                let lasting = |clause| self.lasting(clause, length.as_ref().or(usual), subject);
                match state {
                    Standing::MayNotPlay(cards, on) if *who == Who::Everyone => {
                        return lasting(tr!(
                            language,
                            "nobody may play {card}",
                            card = self.a_card_on(cards, on)
                        ));
                    }
                    Standing::Must(_, price) if !price.is_empty() => {
                        let duty = lasting(self.state(state, subject));
                        let does = language.and(price.iter().map(|deed| self.deed(deed, subject)));
                        tr!(language, "{duty}, or else {does}", duty, does)
                    }
                    _ => lasting(self.state(state, subject)),
                }
            }
        };
        self.say(
            subject.pick(
                msg!("[in a rule] you {does}", does),
                msg!("[in a rule] {player} {does}", player, does),
            ),
        )
    }

    fn lasting(&self, clause: String, length: Option<&Length>, subject: Doer) -> String {
        self.say(match length {
            None => return clause,
            Some(Length::NextTurn) => subject.pick(
                msg!("{clause} until your next turn is over", clause),
                msg!("{clause} until their next turn is over", clause),
            ),
            Some(Length::Turns(turns)) => {
                msg!("{clause} for the next {count} {count: turn | turns}", clause, count = gap(turns))
            }
            Some(Length::Until(cards)) => {
                msg!("{clause} until {card} is next played", clause, card = self.a_card(cards))
            }
            Some(Length::Round) => msg!("{clause} for the rest of the round", clause),
        })
    }

    fn deed(&self, deed: &Deed, subject: Doer) -> String {
        let own = |portion: &Portion| self.quantity(&portion.amount, &portion.of, Some(subject));
        let taken = |portion: &Portion| self.quantity(&portion.amount, &portion.of, None);
        let other = |who: &Who| self.object(who, subject);
        let giver = |who: &Option<Who>| {
            who.as_ref().map_or_else(|| tr!(self.language, "[whom] the discards, below the top card"), other)
        };
        self.say(match deed {
            Deed::Draws(Amount::All) => subject.pick(
                msg!("[you] draw as many cards as you hold"),
                msg!("[someone] draws as many cards as they hold"),
            ),
            Deed::Draws(Amount::Half) => subject.pick(
                msg!("[you] draw half as many cards as you hold (rounded up)"),
                msg!("[someone] draws half as many cards as they hold (rounded up)"),
            ),
            Deed::Draws(amount) => {
                let cards = self.quantity(amount, &CardKinds::only(CardMark::Any), Some(subject));
                subject.pick(msg!("[you] draw {cards}", cards), msg!("[someone] draws {cards}", cards))
            }
            Deed::DrawsUntil(cards) => {
                let card = self.a_card(cards);
                subject.pick(
                    msg!("[you] draw until you get {card}", card),
                    msg!("[someone] draws until they get {card}", card),
                )
            }
            Deed::Penalty(size) => {
                let cards = self.language.cards(gap(size));
                subject.pick(
                    msg!("[you] draw {cards} and lose the turn", cards),
                    msg!("[someone] draws {cards} and loses the turn", cards),
                )
            }
            Deed::TakesPenalty => {
                subject.pick(msg!("[you] get the penalty"), msg!("[someone] gets the penalty"))
            }
            Deed::LosesTurns(turns) => {
                let count = gap(turns);
                subject.pick(
                    msg!("[you] lose {count} {count: turn | turns}", count),
                    msg!("[someone] loses {count} {count: turn | turns}", count),
                )
            }
            Deed::PlaysNext => subject.pick(msg!("[you] take the next turn"), msg!("[someone] plays next")),
            Deed::EndsTurn => subject.pick(msg!("[you] end your turn"), msg!("[someone] ends their turn")),
            Deed::Reverses => subject.pick(
                msg!("[you] change the direction of play"),
                msg!("[someone] changes the direction of play"),
            ),
            Deed::Discards(portion, pile) => {
                let cards = own(portion);
                match pile {
                    Pile::Discards => subject.pick(
                        msg!("[you] discard {cards}", cards),
                        msg!("[someone] discards {cards}", cards),
                    ),
                    Pile::Bottom => subject.pick(
                        msg!("[you] put {cards} under the draw pile", cards),
                        msg!("[someone] puts {cards} under the draw pile", cards),
                    ),
                    Pile::Box => subject.pick(
                        msg!("[you] put {cards} back in the box", cards),
                        msg!("[someone] puts {cards} back in the box", cards),
                    ),
                }
            }
            Deed::Gives(portion, to) => {
                let (cards, player) = (own(portion), other(to));
                subject.pick(
                    msg!("[you] give {cards} to {player}", cards, player),
                    msg!("[someone] gives {cards} to {player}", cards, player),
                )
            }
            Deed::Takes(portion, from) => {
                let (cards, player) = (taken(portion), giver(from));
                subject.pick(
                    msg!("[you] take {cards} from {player}", cards, player),
                    msg!("[someone] takes {cards} from {player}", cards, player),
                )
            }
            Deed::Picks(portion, from @ None) => {
                let (cards, player) = (taken(portion), giver(from));
                subject.pick(
                    msg!("[you] pick {cards} from {player}", cards, player),
                    msg!("[someone] picks {cards} from {player}", cards, player),
                )
            }
            Deed::Picks(portion, from) => {
                let (cards, player) = (taken(portion), giver(from));
                subject.pick(
                    msg!("[you] pick {cards} from {player}, after a look at their hand", cards, player),
                    msg!("[someone] picks {cards} from {player}, after a look at their hand", cards, player),
                )
            }
            Deed::SwapsWith(who) => {
                let player = other(who);
                subject.pick(
                    msg!("[you] swap hands with {player}", player),
                    msg!("[someone] swaps hands with {player}", player),
                )
            }
            Deed::Mixes(Mixed::Hands) => subject.pick(
                msg!("[you] mix all hands together and deal them back"),
                msg!("[someone] pools hands, to be shuffled and dealt back"),
            ),
            Deed::Mixes(Mixed::Seats) => subject
                .pick(msg!("[you] give everyone a new seat"), msg!("[someone] changes seats, at random")),
            Deed::LooksAt(who) => {
                let player = other(who);
                subject.pick(
                    msg!("[you] look at the hand of {player}", player),
                    msg!("[someone] looks at the hand of {player}", player),
                )
            }
            Deed::Copies(Copied::LastCard) => subject.pick(
                msg!("[you] do what the card before did"),
                msg!("[someone] does what the card before did"),
            ),
            Deed::Copies(Copied::TopOfPile) => subject.pick(
                msg!("[you] do what the top card of the draw pile does, which is discarded"),
                msg!("[someone] does what the top card of the draw pile does, which is discarded"),
            ),
            Deed::NamesColor(colors) if colors.is_empty() => {
                let colour = self.colour();
                subject.pick(
                    msg!("[you] name the {colour}", colour),
                    msg!("[someone] names the {colour}", colour),
                )
            }
            Deed::NamesColor(colors) => {
                let (colour, names) = (
                    self.colour(),
                    self.language.or(colors.iter().map(|it| self.language.name(&it.replace('-', " ")))),
                );
                subject.pick(
                    msg!("[you] make the {colour} {names}", colour, names),
                    msg!("[someone] makes the {colour} {names}", colour, names),
                )
            }
            Deed::Scores(points) => {
                let count = gap(points);
                subject.pick(
                    msg!("[you] score {count} {count: point | points}", count),
                    msg!("[someone] scores {count} {count: point | points}", count),
                )
            }
            Deed::IsOut => {
                subject.pick(msg!("[you] are out of the round"), msg!("[someone] is out of the round"))
            }
            Deed::Wins => subject.pick(msg!("[you] win the round"), msg!("[someone] wins the round")),
        })
    }

    pub(super) fn state(&self, state: &Standing, subject: Doer) -> String {
        self.say(match state {
            Standing::Must(duty, _) => {
                let duty = self.duty(duty);
                subject.pick(msg!("[you] must {duty}", duty), msg!("[someone] must {duty}", duty))
            }
            Standing::MayPlay(cards, on)
                if on.is_only(CardMark::Any) && !cards.marks().any(CardMark::compares) =>
            {
                let card = self.a_card(cards);
                subject.pick(
                    msg!("[you] may play {card} on any card", card),
                    msg!("[someone] may play {card} on any card", card),
                )
            }
            Standing::MayPlay(cards, on) => {
                let card = self.a_card_on(cards, on);
                subject.pick(msg!("[you] may play {card}", card), msg!("[someone] may play {card}", card))
            }
            Standing::MayNotPlay(cards, on) => {
                let card = self.a_card_on(cards, on);
                subject.pick(
                    msg!("[you] may not play {card}", card),
                    msg!("[someone] may not play {card}", card),
                )
            }
            Standing::MayAdd(cards, on) => {
                let card = self.a_card_on(cards, on);
                subject.pick(
                    msg!("[you] may lay several cards in one go, if each after the first is {card}", card),
                    msg!(
                        "[someone] may lay several cards in one go, if each after the first is {card}",
                        card
                    ),
                )
            }
            Standing::MayJumpIn(cards) => {
                let card = self.a_card(cards);
                subject.pick(
                    msg!("[you] may play {card} out of turn, if it matches", card),
                    msg!("[someone] may play {card} out of turn, if it matches", card),
                )
            }
            Standing::MayAnswer(answer, to, victim) => {
                let card = self.a_card(answer);
                let penalty =
                    if to.is_only(CardMark::Any) { tr!(self.language, "a penalty") } else { self.a_card(to) };
                match victim.as_ref().map(|it| self.object(it, subject)) {
                    Some(player) => subject.pick(
                        msg!(
                            "[you] may answer {penalty} with {card}, and it goes to {player}",
                            penalty,
                            card,
                            player
                        ),
                        msg!(
                            "[someone] may answer {penalty} with {card}, and it goes to {player}",
                            penalty,
                            card,
                            player
                        ),
                    ),
                    None => subject.pick(
                        msg!("[you] may answer {penalty} with {card}, and nobody draws", penalty, card),
                        msg!("[someone] may answer {penalty} with {card}, and nobody draws", penalty, card),
                    ),
                }
            }
            Standing::IsSpared => subject
                .pick(msg!("[you] are spared all penalties"), msg!("[someone] is spared all penalties")),
            Standing::ShowsHand => {
                subject.pick(msg!("[you] play with an open hand"), msg!("[someone] plays with an open hand"))
            }
            Standing::PlaysBlind => subject.pick(
                msg!("[you] play without looking at the cards"),
                msg!("[someone] plays without looking at the cards"),
            ),
            Standing::IsDealt(change) => {
                let cards = self.changed_cards(change);
                subject
                    .pick(msg!("[you] are dealt {cards}", cards), msg!("[someone] is dealt {cards}", cards))
            }
            Standing::DrawsPerTurn(change) => {
                let cards = self.changed_cards(change);
                subject.pick(
                    msg!("[you] draw {cards} when not playing", cards),
                    msg!("[someone] draws {cards} when not playing", cards),
                )
            }
            Standing::Pays(change) => {
                let cards = self.changed_cards(change);
                subject.pick(
                    msg!("[you] draw {cards} for a penalty", cards),
                    msg!("[someone] draws {cards} for a penalty", cards),
                )
            }
            Standing::Counts(change, of) => {
                let (points, card) = (self.changed_points(change), self.noun(of, "1"));
                subject.pick(
                    msg!("[you] count {points} for each {card} left in hand", points, card),
                    msg!("[someone] counts {points} for each {card} left in hand", points, card),
                )
            }
        })
    }
}
