//! A game as a test: its commands, what it expects, its story and its name.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::coverage::ProbeGoal;
use super::rig::{Beat, BeatInput, Contrast, Playthrough, Rig};
use super::sketch::deals;
use crate::engine::{Choice, Event, EventKind, Game, Judge, Move, PileRest, Plan, Wanted, Zone};
use crate::language::{Language, Message, msg, tr};
use crate::script::{Outcomes, Probe, ProbeKind};
use crate::session::pinned_deal::{arrangements, cards_as_plan};
use crate::session::{Session, arranging_command};
use crate::text::{Result, count, listed, one_line};
use crate::view::{Perspective, Prose, move_command, move_words, quote};

/// Of the moves that one part of a mod allows, or refuses, in one position, so many are looked at.
const MAX_EXPECTED_MOVES: usize = 8;
/// More cards than this are counted, not named.
const MAX_NAMED: usize = 6;
const MAX_NAME_WORDS: usize = 5;
const COMMENT_WIDTH: usize = 96;

/// What a test checks after one beat, since no snapshot would show it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pin {
    beat: usize,
    command: String,
    sentence: String,
    /// For players, if it shows what the rule does.
    example: Option<String>,
}

/// The pins that tell the two games apart, where those that are `known` do not.
pub fn pins(rig: &Rig, run: &Playthrough, contrast: &Contrast, known: &BTreeSet<Pin>) -> Vec<Pin> {
    let (beat, Some(other)) = (&run.beats[contrast.beat], &contrast.otherwise) else { return Vec::new() };
    let pin = |(command, sentence, example)| Pin { beat: contrast.beat, command, sentence, example };
    let mut pins: Vec<Pin> = expectations(rig, beat, other).into_iter().map(pin).collect();
    // One of each kind will do.
    let kind = |pin: &Pin| pin.command.split(' ').nth(1).map(str::to_owned);
    pins.sort_by_key(|pin| (kind(pin), !known.contains(pin)));
    pins.dedup_by_key(|pin| kind(pin));
    pins
}

/// What tells a beat from the other one, each as the fields of a [`Pin`].
fn expectations(rig: &Rig, beat: &Beat, other: &Beat) -> Vec<(String, String, Option<String>)> {
    let (game, language) = (&beat.game, rig.rules.language());
    if beat.first_other_event(other).is_some() {
        return Vec::new();
    }
    if beat.other_hands(other).next().is_some() || is_dealt_by_chance(beat) {
        let size = |player| {
            let (name, size) = (game.name(player), game.hand(player).len());
            let (english, example) =
                in_both(language, msg!("{name} holds {size} {size: card | cards}.", name, size));
            (format!("expect hand {name} {size}"), english, example)
        };
        return beat.other_hands(other).map(size).collect();
    }
    if let Some(awaited) = game.awaited().filter(|&awaited| Some(awaited) != other.game.awaited()) {
        let name = game.name(awaited);
        let (english, example) = in_both(language, msg!("{name} is to move.", name));
        return vec![(format!("expect turn {name}"), english, example)];
    }
    let mut found = Vec::new();
    for (one, other, not) in [(beat, other, ""), (other, beat, "not ")] {
        if let Some(&(viewer, player)) = one.sight.iter().find(|pair| !other.sight.contains(pair)) {
            let (viewer, player) = (game.name(viewer), game.name(player));
            let (english, example) = in_both(
                language,
                match not.is_empty() {
                    true => msg!("{viewer} sees {player}'s hand.", viewer, player),
                    false => msg!("{viewer} does not see {player}'s hand.", viewer, player),
                },
            );
            found.push((format!("expect {not}sees {viewer} {player}"), english, example));
        }
    }
    let (judge, perspective) = (Judge::new(game, &*rig.rules.host), rig.perspective(game));
    let only_in = |one: &Beat, other: &Beat| -> Vec<Move> {
        one.legal.iter().filter(|it| !other.legal.contains(it)).take(MAX_EXPECTED_MOVES).cloned().collect()
    };
    for differing in [only_in(beat, other), only_in(other, beat)].concat() {
        let (name, words) =
            (game.name(differing.player), move_words(perspective, &differing).replace(',', " and "));
        let command = move_command(perspective, &differing);
        let played = differing.kind.cards();
        let cards = (!played.is_empty())
            .then(|| language.and(played.iter().map(|&it| rig.catalog().spoken_name(game.face(it)))));
        found.push(match judge.check(&differing) {
            Ok(()) => (
                format!("expect legal {command}"),
                format!("{name} may {words}."),
                cards.map(|cards| tr!(language, "{name} may play {cards}.", name, cards)),
            ),
            Err(why) => (
                format!("expect refused {command}"),
                format!("{name} may not {words}: {}.", why.message().trim_end_matches(['.', '?', '!'])),
                cards.map(|cards| tr!(language, "{name} may not play {cards}.", name, cards)),
            ),
        });
    }
    found
}

fn in_both(language: &Language, message: Message) -> (String, Option<String>) {
    (Language::default().say(&message), Some(language.say(&message)))
}

fn is_dealt_by_chance(beat: &Beat) -> bool {
    matches!(&beat.input, BeatInput::Deal(plan) if plan.hands.is_empty())
}

pub struct Telling<'a> {
    pub rig: &'a Rig,
    pub run: &'a Playthrough,
    pub pins: &'a BTreeSet<Pin>,
}

impl Telling<'_> {
    fn pins_after(&self, beat: usize) -> impl Iterator<Item = &Pin> {
        self.pins.iter().filter(move |pin| pin.beat == beat)
    }

    /// All that follows the `deck` line. `session` is any at this table.
    pub fn commands(&self, session: &Session) -> Result<Vec<String>> {
        let game = self.run.game();
        let mut lines = vec![format!("players {}", game.player_count())];
        lines.extend((game.seed() != 0).then(|| format!("seed {}", game.seed())));
        for (index, input) in self.run.inputs().enumerate() {
            match input {
                BeatInput::Deal(plan) => {
                    for arrangement in arrangements(plan) {
                        lines.push(arranging_command(&arrangement, session.setup())?);
                    }
                    lines.push("deal".to_owned());
                }
                BeatInput::Move(made) => {
                    lines.push(move_command(self.rig.perspective(self.run.before(index)), made))
                }
            }
            lines.extend(self.pins_after(index).map(|pin| pin.command.clone()));
            lines.extend(self.run.beats.get(index).into_iter().flat_map(|beat| private_showings(beat)));
        }
        if self.run.fault.is_none() && !self.run.beats.last().is_some_and(|beat| is_dealt_by_chance(beat)) {
            let last = match game.awaited() {
                Some(awaited) => format!("expect turn {}", game.name(awaited)),
                None => format!("expect winner {}", game.winner().map_or("none", |winner| game.name(winner))),
            };
            if !self.pins_after(self.run.beats.len().saturating_sub(1)).any(|pin| pin.command == last) {
                lines.push(last);
            }
        }
        Ok(lines)
    }

    fn cards(&self, cards: &[Wanted]) -> String {
        match cards.len() {
            0 => "no card".to_owned(),
            many if many > MAX_NAMED => count(many, "card"),
            _ => listed(cards.iter().map(|card| &self.rig.catalog().face(card.face).name), "and"),
        }
    }

    fn setting_of(&self, plan: &Plan, game: &Game) -> Vec<String> {
        let mut sentences = Vec::new();
        let hands: Vec<String> = plan
            .hands
            .iter()
            .map(|hand| format!("{} holds {}", game.name(hand.player), self.cards(&hand.cards)))
            .collect();
        sentences.push(if hands.is_empty() {
            format!("{} play.", game.player_count())
        } else {
            hands.join("; ") + "."
        });
        for (zone, cards) in plan.zones.iter().filter(|(_, cards)| !cards.is_empty()) {
            let label = if *zone == Zone::Discard {
                "the discards".to_owned()
            } else {
                self.rig.perspective(game).zone_label(*zone)
            };
            sentences.push(format!("In {label}: {}.", self.cards(cards)));
        }
        if let Some((top, color)) = plan.top {
            let color = color
                .map(|color| format!(", as {}", self.rig.catalog().color_name(color)))
                .unwrap_or_default();
            sentences.push(format!("The top card is {}{color}.", self.cards(&[top])));
        }
        if plan.pile_rest != PileRest::Kept {
            sentences.push(format!("The draw pile has {}.", count(plan.pile.len(), "card")));
        }
        sentences.extend(plan.direction.map(|direction| format!("Play goes {}.", direction.name())));
        let score =
            |&(player, score): &(_, i64)| format!("{} has {}.", game.name(player), count(score, "point"));
        sentences.extend(plan.scores.iter().map(score));
        sentences
    }

    /// How many moves after the first deal only answer another mod's questions, as when a game lets cards be swapped.
    fn preliminaries(&self) -> usize {
        let is_preliminary = |&(index, beat): &(usize, &Rc<Beat>)| {
            let handler = beat.game.blocking_question().and_then(|question| question.handler);
            let is_anothers =
                handler.is_some_and(|it| self.rig.catalog().owner_name(it) != self.rig.mod_name());
            is_anothers && self.pins_after(index).next().is_none()
        };
        let has_an_opening_effect = deals(self.run).next().is_none_or(|(_, plan)| !plan.flips.is_empty());
        let count = self.run.beats.iter().enumerate().take_while(is_preliminary).count();
        let mut events = self.run.beats.iter().take(count + 1).skip(1).flat_map(|beat| &beat.events);
        let is_its_doing = events.any(|it| {
            it.cause.function().is_some_and(|it| self.rig.catalog().owner_name(it) == self.rig.mod_name())
        });
        if has_an_opening_effect || is_its_doing || count == self.run.beats.len() { 0 } else { count }
    }

    /// How the table stands when the story starts.
    pub fn setting(&self) -> String {
        let Some((_, plan)) = deals(self.run).next() else { return String::new() };
        let mut plan = plan.clone();
        if let skipped @ 1.. = self.preliminaries() {
            let Plan { hands, zones, .. } = cards_as_plan(&self.run.beats[skipped].game);
            (plan.hands, plan.zones) = (hands, zones);
        }
        one_line(&self.setting_of(&plan, self.run.game()).join(" "))
    }

    /// Which line of the mod a game was found for.
    pub fn purpose(&self, goal: ProbeGoal) -> String {
        let Probe { kind, line, text, function, .. } = &self.rig.file.probes[goal.probe];
        let gaps = [(-1, "one below"), (0, "level with"), (1, "one above")]
            .map(|(gap, words)| (Outcomes::gap(gap), words));
        let sides = gaps.into_iter().chain([(Outcomes::FAR_BELOW, "below"), (Outcomes::FAR_ABOVE, "above")]);
        let what = match (kind, sides.into_iter().find(|(outcomes, _)| *outcomes == goal.outcomes)) {
            (_, Some((_, words))) => format!("`{text}`, with the first number {words} the second"),
            (ProbeKind::Condition, _) => format!("`{text}` is {}", goal.outcomes == Outcomes::YES),
            (ProbeKind::Function, _) if self.run.first_reach(goal).is_none() => {
                format!("`{text}` does not run")
            }
            (ProbeKind::Arm, _) => format!("the case `{text}`"),
            _ => format!("`{function}`"),
        };
        format!("For line {line}: {what}.")
    }

    fn events_of(&self, beat: &Beat) -> Vec<String> {
        let plan = if let BeatInput::Deal(plan) = &beat.input { Some(plan) } else { None };
        let is_told = |(place, event): &(usize, &Event)| match &event.kind {
            EventKind::Dealt { .. } => false,
            EventKind::Opened { .. } => plan.is_some_and(|plan| !plan.flips.is_empty()),
            // The colour tells it.
            EventKind::Chose { choice: Choice::Color(_), .. } => !beat
                .events
                .get(place + 1)
                .is_some_and(|next| matches!(next.kind, EventKind::ColorSet { .. })),
            _ => true,
        };
        let events: Vec<Event> =
            beat.events.iter().enumerate().filter(is_told).map(|(_, it)| it.clone()).collect();
        self.rig.perspective(&beat.game).story(&events).iter().map(Prose::text).collect()
    }

    /// The story for players: what happened, and what may then be played.
    pub fn example(&self) -> String {
        let skipped = 1..=self.preliminaries();
        let told = self.run.beats.iter().enumerate().flat_map(|(index, beat)| {
            let events = if skipped.contains(&index) { Vec::new() } else { self.events_of(beat) };
            events.into_iter().chain(self.pins_after(index).filter_map(|pin| pin.example.clone()))
        });
        one_line(&told.collect::<Vec<_>>().join(" "))
    }

    pub fn story(&self) -> String {
        let (mut sentences, skipped) = (Vec::new(), self.preliminaries());
        for (index, beat) in self.run.beats.iter().enumerate() {
            if (1..=skipped).contains(&index) {
                sentences.extend(self.pins_after(index).map(|pin| pin.sentence.clone()));
                continue;
            }
            let plan = if let BeatInput::Deal(plan) = &beat.input { Some(plan) } else { None };
            if let Some(plan) = plan.filter(|_| index > 0) {
                sentences.push(format!("Round {} is dealt.", beat.game.round()));
                sentences.extend(self.setting_of(plan, &beat.game));
            }
            sentences.extend(self.events_of(beat));
            sentences.extend(self.pins_after(index).map(|pin| pin.sentence.clone()));
        }
        let game = self.run.game();
        match (&self.run.fault, game.question()) {
            (Some((BeatInput::Move(made), _)), _) => {
                let words = move_words(self.rig.perspective(game), made);
                sentences.push(format!("{} moves `{words}`, and the mod fails.", game.name(made.player)));
            }
            (Some(_), _) => sentences.push("The cards are dealt, and the mod fails.".to_owned()),
            (None, Some(question)) if game.awaited().is_some() => {
                sentences.push(format!("{} is asked: {}", game.name(question.player), question.prompt));
            }
            _ if sentences.is_empty() => {
                sentences.push("The cards are dealt, and nothing else happens.".to_owned())
            }
            _ => {}
        }
        one_line(&sentences.join(" "))
    }

    /// After the move that sets things off, and what then makes the point.
    pub fn name(&self, point: Option<&Contrast>) -> String {
        let sentence_at = |beat: &Beat, event: usize| {
            let mut passed = 0;
            let groups = Perspective::groups(&beat.events);
            let group = groups.iter().find(|group| {
                passed += group.len();
                passed > event
            });
            self.rig.perspective(&beat.game).sentence(group.or(groups.last())?).map(|it| it.text())
        };
        let plays_its_card = |beat: &&Rc<Beat>| matches!(beat.events.first().map(|event| &event.kind), Some(EventKind::Played { face, .. }) if self.rig.own_faces.contains(face));
        let mut moves = self.run.beats.iter().filter(|beat| matches!(beat.input, BeatInput::Move(_)));
        let is_an_answer =
            |beat: &Beat| matches!(beat.events.first().map(|it| &it.kind), Some(EventKind::Chose { .. }));
        let cause = moves.clone().find(plays_its_card).or_else(|| moves.rfind(|beat| !is_an_answer(beat)));
        let effect = self.run.beats.last().and_then(|last| {
            let pin = point.and_then(|point| pins(self.rig, self.run, point, self.pins).into_iter().next());
            let event = point.and_then(|point| last.first_other_event(point.otherwise.as_ref()?));
            pin.map(|pin| pin.sentence).or_else(|| sentence_at(last, event.unwrap_or(usize::MAX)))
        });
        let mut parts: Vec<String> = [cause.and_then(|beat| sentence_at(beat, 0)), effect]
            .iter()
            .flatten()
            .map(|it| slug(it))
            .collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        if parts.is_empty() { "the-deal".to_owned() } else { parts.join("-then-") }
    }
}

/// A snapshot does not say to whom a hand was shown.
fn private_showings(beat: &Beat) -> Vec<String> {
    let mut lines = Vec::new();
    for event in &beat.events {
        let EventKind::HandShown { player, .. } = event.kind else { continue };
        for viewer in beat.game.players().filter(|&viewer| viewer != player && event.seen_by.contains(viewer))
        {
            lines.push(format!(
                "expect sees {} {}",
                quote(beat.game.name(viewer)),
                quote(beat.game.name(player))
            ));
        }
    }
    lines
}

/// The first telling words of a sentence, fit for the name of a file.
fn slug(sentence: &str) -> String {
    const MAX_LETTERS: usize = 24;
    let clause =
        sentence.split([':', '.', '!', '?']).next().unwrap_or_default().replace("'s", "").to_lowercase();
    let is_a_player = |word: &str| word.strip_prefix('p').is_some_and(|number| number.parse::<u8>().is_ok());
    let is_idle =
        |word: &str| ["", "a", "an", "and", "the", "is", "are", "now", "for", "their"].contains(&word);
    let words = clause
        .split(|letter: char| !letter.is_alphanumeric() && letter != '-')
        .map(|word| word.trim_matches('-'));
    let mut words: Vec<&str> =
        words.filter(|word| !is_a_player(word) && !is_idle(word)).take(MAX_NAME_WORDS).collect();
    words.pop_if(|last| ["from", "to", "of", "has", "on", "face-up"].contains(last));
    words.iter().map(|word| word.chars().take(MAX_LETTERS).collect::<String>()).collect::<Vec<_>>().join("-")
}

/// As comments of a test. A card's name is never cut at its hyphen.
pub fn comment(text: &str) -> String {
    let options = textwrap::Options::new(COMMENT_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).iter().map(|line| format!("# {line}\n")).collect()
}
