//! Events in plain sentences.

use super::results::ordinal;
use super::{CardView, PenaltyView, Perspective, Prose, prose, told};
use crate::engine::{
    Choice, Color, Direction, Event, EventKind, Face, Player, Refill, Stakes, Status, Tier, Value, Zone,
};
use crate::language::{Language, tr};
use crate::text::one_line;

impl PenaltyView {
    pub fn size(&self, language: &Language) -> String {
        let count = self.cards;
        match self {
            Self { is_nominal: true, .. } => tr!(language, "a penalty of {count}", count),
            Self { is_open_ended: true, .. } => {
                tr!(language, "at least {count} {count: card | cards}", count)
            }
            _ => language.cards(count),
        }
    }
}

/// Whether the story leaves an event out, given the one that follows.
fn is_told_elsewhere(kind: &EventKind, next: Option<&EventKind>) -> bool {
    match (kind, next) {
        // An open question is shown with the table, and a tally by the lab.
        (EventKind::Asked { .. } | EventKind::Counted { .. }, _) => true,
        // A penalty that is drawn at once is told by its draw.
        (EventKind::Penalized { player, .. }, Some(EventKind::Drew { player: drew, .. })) => player == drew,
        _ => false,
    }
}

impl Perspective<'_> {
    /// The events of one move, in a line or two.
    pub fn story(self, events: &[Event]) -> Vec<Prose> {
        let mut lines: Vec<Vec<Prose>> = vec![Vec::new()];
        let groups = Self::groups(events);
        let is_dealer_named = events.iter().any(|event| matches!(event.kind, EventKind::DealerNamed { .. }));
        for (index, group) in groups.iter().enumerate() {
            let kind = &group[0].kind;
            if is_dealer_named && matches!(kind, EventKind::DrewForDealer { .. }) {
                continue;
            }
            if self.is_quiet(kind) || is_told_elsewhere(kind, groups.get(index + 1).map(|next| &next[0].kind))
            {
                continue;
            }
            if matches!(
                kind,
                EventKind::Dealt { .. } | EventKind::RoundEnded { .. } | EventKind::MatchEnded { .. }
            ) {
                lines.push(Vec::new());
            }
            if let Some(line) = lines.last_mut() {
                line.extend(match kind {
                    EventKind::Finished { player, .. } if self.catalog.format.outcome != Stakes::Winner => {
                        self.finish(*player, events).map(Prose::from)
                    }
                    _ => self.onward_movement(group, events).or_else(|| self.sentence(group)),
                });
            }
        }
        lines.into_iter().filter(|line| !line.is_empty()).map(|line| Prose::join(line, " ")).collect()
    }

    /// A player's own play is told whatever zone it touches.
    fn is_quiet(self, kind: &EventKind) -> bool {
        match kind {
            EventKind::Moved { from, to, .. } => {
                [from, to].iter().filter_map(|&&zone| self.game.zone_info(zone)).any(|it| it.wording.is_quiet)
            }
            EventKind::StatusSet { status, .. } => self.catalog.status(status.0).wording.is_quiet,
            _ => false,
        }
    }

    /// Events that are told together: the cards of one draw, play, showing or sweep, the draw for dealer, or a poll's answers.
    pub fn groups(events: &[Event]) -> Vec<&[Event]> {
        let belong_together = |one: &Event, next: &Event| match (&one.kind, &next.kind) {
            (EventKind::Drew { player, reason, .. }, EventKind::Drew { player: same, reason: why, .. }) => {
                player == same && reason == why && one.cause.function() == next.cause.function()
            }
            (EventKind::Moved { from, to, .. }, EventKind::Moved { from: same, to: also, .. }) => {
                from == same && to == also && one.cause.function() == next.cause.function()
            }
            (EventKind::Revealed { player, .. }, EventKind::Revealed { player: same, .. }) => {
                player == same
                    && one.seen_by == next.seen_by
                    && one.cause.function() == next.cause.function()
                    && one.cause.trigger == next.cause.trigger
            }
            (EventKind::DrewNothing { player }, EventKind::DrewNothing { player: same }) => player == same,
            // A card that was turned up but not played, on its way to the hand.
            (EventKind::Tried { .. }, EventKind::Moved { .. }) => next.cause.function().is_none(),
            (EventKind::Tried { player, .. }, EventKind::Tried { player: same, .. }) => player == same,
            (
                EventKind::Played { player, from, onto, .. },
                EventKind::Played { player: same, from: also_from, onto: also_onto, .. },
            ) => {
                (player, from, onto, one.seen_by) == (same, also_from, also_onto, next.seen_by)
                    && one.cause.function() == next.cause.function()
            }
            (EventKind::Disclosed { .. }, EventKind::Disclosed { .. })
            | (EventKind::DrewForDealer { .. }, EventKind::DrewForDealer { .. }) => true,
            _ => false,
        };
        events.chunk_by(belong_together).collect()
    }

    pub(super) fn card_if_seen(self, face: Face, is_seen: bool) -> Prose {
        if is_seen { CardView::of(self.catalog, face).into() } else { told!(self.language(), "a card") }
    }

    fn color(self, color: Color) -> Prose {
        Prose::color(self.language(), self.catalog.color_name(color))
    }

    fn choice_if_seen(self, choice: &Choice, is_seen: bool) -> Prose {
        match choice {
            Choice::Card(card) => self.card_if_seen(self.game.face(*card), is_seen),
            Choice::Color(color) => self.color(*color),
            Choice::Several(picked) if !picked.is_empty() => Prose::listed(
                self.language(),
                picked.iter().map(|one| self.choice_if_seen(one, is_seen)).collect(),
            ),
            other => self.game.spoken_choice(self.catalog, other).into(),
        }
    }

    fn disclosure(self, group: &[Event]) -> Prose {
        let answers = group.iter().filter_map(|event| match &event.kind {
            EventKind::Disclosed { player, choice } => {
                let (player, choice) = (self.game.name(*player), self.choice_if_seen(choice, true));
                Some(told!(self.language(), "{player} chose {choice}", player, choice))
            }
            _ => None,
        });
        told!(self.language(), "The answers are in: {answers}.", answers = Prose::join(answers, "; "))
    }

    /// A title may be any part of speech, and one thing or several, so it is never a sentence's subject.
    fn status_change(self, Status(id, owner): Status, new: &Value) -> Prose {
        let (language, title) = (self.language(), self.spoken(&self.catalog.status(id).title()));
        let value = self.status_words(new).map(|words| one_line(&words)).filter(|words| !words.is_empty());
        let value = value.unwrap_or_else(|| tr!(language, "none"));
        match (new, owner.map(|owner| self.game.name(owner))) {
            (Value::Bool(true), Some(player)) => {
                told!(language, "{player} gets the \"{title}\" marker.", player, title)
            }
            (Value::Bool(false), Some(player)) => {
                told!(language, "{player} loses the \"{title}\" marker.", player, title)
            }
            (Value::Bool(true), None) => told!(language, "The \"{title}\" marker goes on the table.", title),
            (Value::Bool(false), None) => told!(language, "The \"{title}\" marker leaves the table.", title),
            (_, Some(player)) => told!(language, "{Title} for {player}: {value}.", title, player, value),
            (_, None) => told!(language, "{Title}: {value}.", title, value),
        }
    }

    /// The cards of a draw, a play, a showing or the draw for dealer.
    fn cards_of(self, group: &[Event], is_seen: bool) -> Prose {
        if !is_seen && group.len() > 1 {
            return self.language().cards(group.len()).into();
        }
        let each = group.iter().filter_map(|event| match event.kind {
            EventKind::Drew { face, .. }
            | EventKind::Played { face, .. }
            | EventKind::Tried { face, .. }
            | EventKind::Revealed { face, .. } => Some(self.card_if_seen(face, is_seen)),
            EventKind::DrewForDealer { player, face } => {
                Some(prose!("{} {}", self.game.name(player), self.card_if_seen(face, is_seen)))
            }
            _ => None,
        });
        Prose::listed(self.language(), each.collect())
    }

    fn names(self, is_named: impl Fn(Player) -> bool) -> String {
        let named = self.game.players().filter(|&player| is_named(player));
        self.language().and(named.map(|player| self.game.name(player)))
    }

    /// One group of events as a sentence, or nothing if the viewer may not know of it.
    pub fn sentence(self, group: &[Event]) -> Option<Prose> {
        let event = group.first().filter(|event| self.knows_of(event))?;
        let (language, is_seen) = (self.language(), event.seen_by.admits(self.viewer));
        let name = |player: &Player| self.game.name(*player);
        let card = |face: &Face| self.card_if_seen(*face, is_seen);
        let (cards, count) = (|| self.cards_of(group, is_seen), || group.len().to_string());
        Some(match &event.kind {
            EventKind::DrewForDealer { .. } => {
                told!(language, "Drawing for dealer: {cards}.", cards = cards())
            }
            EventKind::Dealt { round, dealer } => {
                told!(
                    language,
                    "{player} deals round {round}.",
                    player = name(dealer),
                    round = round.to_string()
                )
            }
            EventKind::Seated { seats } => {
                told!(
                    language,
                    "The seats are now {players}.",
                    players = language.and(seats.iter().map(name))
                )
            }
            EventKind::Teamed { players } => {
                told!(language, "{players} are partners.", players = self.names(|one| players.contains(one)))
            }
            EventKind::Opened { face } => told!(language, "The first card is {card}.", card = card(face)),
            EventKind::PutBack { face } => {
                told!(language, "A {card} is turned up, and goes back.", card = card(face))
            }
            &EventKind::Played { player, out_of_turn, from, onto, on_card, combination, .. } => {
                let route = (self.origin(player, from), self.target(player, onto, on_card));
                play(
                    language,
                    name(&player),
                    self.played_cards(group, combination, is_seen),
                    route,
                    out_of_turn,
                )
            }
            EventKind::Tried { player, face }
                if let Some(EventKind::Moved { from, .. }) = group.get(1).map(|next| &next.kind) =>
            {
                let (from, player, card) = (self.place(*from, Some(*player)), name(player), card(face));
                told!(
                    language,
                    "{player} turns up {card} from {from}, cannot play it, and keeps it.",
                    player,
                    card,
                    from
                )
            }
            EventKind::Tried { player, .. } => {
                let (player, cards, count) = (name(player), cards(), count());
                told!(
                    language,
                    "{player} tries {cards}, and takes {count: it | them} back.",
                    player,
                    cards,
                    count
                )
            }
            EventKind::Drew { player, .. } if is_seen && group.len() > 1 => {
                told!(
                    language,
                    "{player} draws {count}: {cards}.",
                    player = name(player),
                    count = count(),
                    cards = cards()
                )
            }
            EventKind::Drew { player, .. } => {
                told!(language, "{player} draws {cards}.", player = name(player), cards = cards())
            }
            EventKind::DrewNothing { player } => {
                told!(language, "{player} gets no card.", player = name(player))
            }
            EventKind::Passed { player } => told!(language, "{player} passes.", player = name(player)),
            EventKind::Asked { player, prompt } => {
                told!(
                    language,
                    "{player} is asked: {prompt}",
                    player = name(player),
                    prompt = self.spoken(prompt)
                )
            }
            EventKind::Chose { player, choice, race: Some(race), .. } => {
                reaction(language, name(player), *race, is_seen.then(|| self.choice_if_seen(choice, true)))
            }
            EventKind::Chose { player, choice, is_held_back, .. }
                if !is_seen && (*is_held_back || !matches!(choice, Choice::Card(_))) =>
            {
                told!(language, "{player} has chosen.", player = name(player))
            }
            EventKind::Chose { player, choice, .. } => {
                let (player, choice) = (name(player), self.choice_if_seen(choice, is_seen));
                told!(language, "{player} chooses {choice}.", player, choice)
            }
            EventKind::Redealt => told!(language, "The cards are thrown in, and dealt again."),
            EventKind::DealerNamed { player } => {
                told!(language, "{player} deals instead.", player = name(player))
            }
            EventKind::ColorSet { color, zone } => {
                let (colour, name) = (self.catalog.spoken_color_word(), self.color(*color));
                match zone.map(|zone| self.place(zone, None)) {
                    Some(place) => told!(language, "The {colour} on {place} is {name}.", colour, place, name),
                    None => told!(language, "The {colour} is {name}.", colour, name),
                }
            }
            EventKind::Acted { player, .. } if self.known_action(event).is_none() => {
                told!(language, "{player} does something in secret.", player = name(player))
            }
            EventKind::Acted { player, action, argument } => {
                let (player, acts) = (name(player), language.text(&self.catalog.action(*action).says));
                with_full_stop(
                    language,
                    match argument.as_ref().map(|it| self.choice_if_seen(it, is_seen)) {
                        Some(choice) => told!(language, "{player} {acts} {choice}", player, acts, choice),
                        None => told!(language, "{player} {acts}", player, acts),
                    },
                )
            }
            EventKind::Reversed { direction: Direction::Left } => told!(language, "Play now goes left."),
            EventKind::Reversed { .. } => told!(language, "Play now goes right."),
            EventKind::Skipped { player } => {
                told!(language, "{player} loses the turn.", player = name(player))
            }
            EventKind::Penalized { player, count } => {
                let (player, penalty) = (name(player), self.penalty(*count).size(language));
                told!(language, "{player} faces {penalty}.", player, penalty)
            }
            EventKind::PenaltyRaised { count } => {
                told!(language, "The penalty rises to {count}.", count = count.to_string())
            }
            EventKind::PenaltyCancelled => told!(language, "The penalty is cancelled."),
            EventKind::Revealed { player, .. } => {
                told!(language, "{player} shows {cards}.", player = name(player), cards = cards())
            }
            EventKind::HandShown { player, faces } if is_seen => {
                let cards = Prose::listed(language, faces.iter().map(card).collect());
                told!(language, "{player} shows their hand: {cards}.", player = name(player), cards)
            }
            EventKind::HandShown { player, .. } => {
                let others = self.names(|other| other != *player && event.seen_by.contains(other));
                told!(language, "{player} shows their hand to {others}.", player = name(player), others)
            }
            EventKind::Swapped { player, other } => {
                told!(
                    language,
                    "{player} and {other} swap hands.",
                    player = name(player),
                    other = name(other)
                )
            }
            EventKind::HandsPassed { direction: Direction::Left } => {
                told!(language, "Every hand passes to the left.")
            }
            EventKind::HandsPassed { .. } => told!(language, "Every hand passes to the right."),
            EventKind::Moved { from, to, .. } => self.movement(group, *from, *to),
            EventKind::TurnedOver { top } => {
                told!(language, "Everything is turned over, and {card} is on top.", card = card(top))
            }
            EventKind::Disclosed { .. } => self.disclosure(group),
            EventKind::SkipFaced { player } => {
                told!(language, "{player} is about to lose the turn.", player = name(player))
            }
            EventKind::StatusSet { status, value } => self.status_change(*status, value),
            EventKind::HandHidden { player, is_hidden: true } => {
                told!(language, "{player} may not look at their hand.", player = name(player))
            }
            EventKind::HandHidden { player, .. } => {
                told!(language, "{player} may look at their hand again.", player = name(player))
            }
            EventKind::Finished { player, place } => {
                let (player, place) = (name(player), ordinal(language, *place as usize));
                with_full_stop(language, told!(language, "{player} finishes {place}", player, place))
            }
            EventKind::Reshuffled if self.game.declared_zones().any(|zone| self.refills_the_pile(zone)) => {
                told!(language, "The draw pile is refilled.")
            }
            EventKind::Reshuffled => told!(language, "The discards are shuffled into a new pile."),
            EventKind::KnockedOut { player } => {
                told!(language, "{player} is out of the round.", player = name(player))
            }
            EventKind::Eliminated { player } => {
                told!(language, "{player} leaves the match.", player = name(player))
            }
            EventKind::Said { text } => self.spoken(text).into(),
            EventKind::Counted { name, amount } => format!("`{name}` goes up by {amount}.").into(),
            EventKind::RoundEnded { result, ending } => Prose::strong(self.round_end(*result, *ending)),
            EventKind::Scored { player, points, total } => self.score(*player, *points, *total).into(),
            EventKind::MatchEnded { result } => Prose::strong(self.match_end(*result)),
        })
    }

    fn refills_the_pile(self, zone: Zone) -> bool {
        self.game.zone_info(zone).is_some_and(|info| info.refill != Refill::Never)
    }

    /// The cards of a play, after the name of their combination if they are one.
    fn played_cards(self, group: &[Event], combination: Option<Tier>, is_seen: bool) -> Prose {
        match combination.filter(|&tier| is_seen && group.len() > 1 && tier != Tier(0)) {
            Some(tier) => {
                let name = combination_words(self.language(), self.catalog.combination_name(tier));
                prose!("{}: {}", name, self.cards_of(group, is_seen))
            }
            None => self.cards_of(group, is_seen),
        }
    }
}

/// Only English gets an article.
pub(super) fn combination_words(language: &Language, name: &str) -> String {
    if language.is_english() { with_article(&language.name(name)) } else { language.name(name) }
}

/// `a pair`, but `two pairs` and `four of a kind`.
fn with_article(name: &str) -> String {
    const NEED_NONE: &str = "a an the one two three four five six seven eight nine ten";
    let lower = name.to_lowercase();
    let first = lower.split([' ', '-']).next().unwrap_or_default();
    let head = lower.split(" of ").next().unwrap_or_default();
    let is_plural = head.ends_with('s') && !head.ends_with("ss");
    if is_plural || NEED_NONE.split(' ').any(|word| word == first) || first.starts_with(char::is_numeric) {
        return name.to_owned();
    }
    format!("{} {name}", if lower.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn play(
    language: &Language,
    player: &str,
    cards: Prose,
    route: (Option<String>, Option<Prose>),
    out_of_turn: bool,
) -> Prose {
    let play = match route {
        (None, None) => told!(language, "{player} plays {cards}", player, cards),
        (Some(from), None) => told!(language, "{player} plays {cards} from {from}", player, cards, from),
        (None, Some(target)) => told!(language, "{player} plays {cards} on {target}", player, cards, target),
        (Some(from), Some(target)) => {
            told!(language, "{player} plays {cards} from {from} on {target}", player, cards, from, target)
        }
    };
    if out_of_turn {
        told!(language, "{play} out of turn!", play)
    } else {
        told!(language, "{sentence}.", sentence = play)
    }
}

fn reaction(language: &Language, player: &str, (place, racers): (u8, u8), choice: Option<Prose>) -> Prose {
    let reaction = match place {
        1 => told!(language, "{player} reacts first", player),
        _ if place == racers => told!(language, "{player} reacts last", player),
        _ => told!(language, "{player} reacts {place}", player, place = ordinal(language, place.into())),
    };
    with_full_stop(
        language,
        choice.into_iter().fold(reaction, |start, choice| prose!("{}: {}", start, choice)),
    )
}

/// The mod's words may bring their own.
fn with_full_stop(language: &Language, sentence: Prose) -> Prose {
    let has_one =
        sentence.spans().last().is_some_and(|last| last.text.ends_with(['!', '.', '?', '！', '。', '？']));
    if has_one { sentence } else { told!(language, "{sentence}.", sentence) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_combination_gets_an_article_only_where_it_needs_one() {
        let names =
            ["full house", "airplane", "two pair", "pairs", "run of pairs", "four of a kind", "cross"];
        assert_eq!(
            names.map(super::with_article),
            [
                "a full house",
                "an airplane",
                "two pair",
                "pairs",
                "a run of pairs",
                "four of a kind",
                "a cross"
            ]
        );
    }
}
