//! The usual sentences, before mods replace any. Each is told only if the game has what it tells of.

use super::{add_new, joined, zones};
use crate::deck::{Feature, Rulebook};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::engine::{CardGroup, Catalog, Face, GoingOut, Hook, PlayOnto, Side, Stakes};
use crate::language::tr;
use crate::script::{Gives, Script, Topic};
use crate::text::capitalized;

/// No table would ever count this many turns.
const UNCOUNTED_TURNS: u32 = 1_000;

/// Blank where the topic does not come up in this deck.
pub fn on(rules: &Rulebook, topic: Topic) -> String {
    let (language, has) = (rules.language(), |feature| rules.has(feature));
    let is_action = |face: Face| {
        rules.mods_of(face).next().is_some() && !(rules.catalog().face(face).wild && has(Feature::Colors))
    };
    match topic {
        Topic::Deal => deal(rules.catalog()),
        Topic::Opening if could_open(rules).any(is_action) => {
            tr!(language, "An action card has no effect there, unless its rule below says so.")
        }
        Topic::OpeningWild if could_open(rules).any(|face| rules.names_a_color(face)) => {
            tr!(language, "For a wild, the first player names the {colour}.", colour = rules.color_word())
        }
        Topic::Start => tr!(language, "The player on the dealer's left starts, and play goes to the left."),
        Topic::Play => play(rules),
        Topic::Draw => draw(rules),
        Topic::FreeDraw if has(Feature::Drawing) && !limits_draws_elsewhere(rules) => {
            tr!(language, "You may draw even if you could play.")
        }
        Topic::Drawn if has(Feature::Drawing) => {
            tr!(language, "You may play the drawn card at once if it fits. If you do not, your turn ends.")
        }
        Topic::EmptyPile if rules.zones_refill() && has(Feature::DrawPile) => {
            zones::refill(rules.catalog(), has(Feature::Reshuffle))
        }
        Topic::EmptyPile if has(Feature::Reshuffle) => {
            tr!(
                language,
                "When the draw pile runs out, shuffle the discards under the top card into a new one."
            )
        }
        Topic::EmptyPile if has(Feature::DrawPile) => {
            tr!(language, "When the draw pile runs out, it stays empty.")
        }
        Topic::Round => round(rules),
        Topic::Score if has(Feature::Scores) && rules.catalog().format.losers_pay => {
            joined([score(rules), tr!(language, "Whoever holds them loses as many.")])
        }
        Topic::Score if has(Feature::Scores) => score(rules),
        Topic::Match => game_end(rules),
        _ => String::new(),
    }
}

/// What a wild does.
pub fn wild(rules: &Rulebook, face: Face) -> String {
    let language = rules.language();
    let has_others = rules.catalog().faces.iter().any(|face| !face.wild);
    match (rules.names_a_color(face), rules.color_word()) {
        (true, colour) if rules.wilds_go_on_anything() && rules.catalog().face(face).wild => {
            tr!(language, "It goes on any card, and you name the next {colour}.", colour)
        }
        (true, colour) => tr!(language, "You name the next {colour}.", colour),
        (false, _) if has_others && rules.wilds_go_on_anything() => tr!(language, "It goes on any card."),
        (false, _) if has_others && rules.any_mod_reads("wild") => tr!(language, "It is wild."),
        (false, _) => String::new(),
    }
}

fn could_open(rules: &Rulebook) -> impl Iterator<Item = Face> {
    let fronts = rules.catalog().all_faces().filter(|(_, info)| info.side == Side::Front);
    fronts.map(|(face, _)| face).filter(|&face| !rules.always_forbids(Hook::ForbidOpen, Some(face)))
}

/// Whether a mod that has no words for players has this hook.
fn is_unexplained(rules: &Rulebook, hook: Hook) -> bool {
    rules.deciders(hook, None).any(|script| script.declared.words.is_empty())
}

/// Whether a mod may forbid a draw to those who could play, and does not say so in the opening rules.
fn limits_draws_elsewhere(rules: &Rulebook) -> bool {
    let speaks_of_draws = |script: &Script| {
        let mut topics = script.declared.words.full.iter().filter_map(|sentence| sentence.topic);
        topics.any(|topic| [Topic::Draw, Topic::FreeDraw, Topic::Drawn].contains(&topic))
    };
    let looks_for_plays = |script: &Script| script.mentions("playable") || script.mentions("can_play");
    is_unexplained(rules, Hook::ForbidDraw)
        || rules.deciders(Hook::ForbidDraw, None).any(|it| looks_for_plays(it) && !speaks_of_draws(it))
}

fn draw(rules: &Rulebook) -> String {
    let language = rules.language();
    if rules.has(Feature::Drawing) {
        return match is_unexplained(rules, Hook::ForbidDraw) {
            true => tr!(language, "Draw only where the rules below allow it."),
            false => tr!(language, "If you do not play, draw 1 card."),
        };
    }
    let own_moves = rules.catalog().actions.iter().filter(|action| action.role.is_some());
    let mut ways: Vec<String> =
        own_moves.map(|it| tr!(language, "Or: {help}", help = language.text(&it.help))).collect();
    ways.extend(rules.has(Feature::Passing).then(|| tr!(language, "You may pass where the rules allow it.")));
    joined(ways)
}

fn score(rules: &Rulebook) -> String {
    let (catalog, language) = (rules.catalog(), rules.language());
    let is_changed = catalog.uses(Hook::ChangeAward);
    match catalog.format.outcome {
        Stakes::Loser if !is_changed => {
            return tr!(language, "The loser scores 1 point, which counts against them.");
        }
        Stakes::Shared if !is_changed => return String::new(),
        _ => {}
    }
    let mut scorers = rules.deciders(Hook::ScorerOf, None);
    let is_usual = rules.has(Feature::Points)
        && rules.scores_hands()
        && !rules.mods().iter().any(|script| script.replaces_points(Hook::ChangeHandPoints))
        && !scorers.any(|script| script.always_answers(Hook::ScorerOf));
    let zones = (catalog.format.going_out == GoingOut::Zones).then(|| zones::to_be_emptied(catalog));
    match (zones, catalog.faces.iter().all(|face| face.points == 1)) {
        _ if !is_usual => tr!(language, "Score the round as the rules below say."),
        (Some(zones), true) => tr!(
            language,
            "The winner scores 1 point for each card that each opponent has left in {zones}.",
            zones
        ),
        (Some(zones), false) => tr!(
            language,
            "The winner scores the points of the cards that each opponent has left in {zones}.",
            zones
        ),
        (None, true) => {
            tr!(language, "The winner scores 1 point for each card that the opponents still hold.")
        }
        (None, false) => {
            tr!(language, "The winner scores the points of the cards that the opponents still hold.")
        }
    }
}

fn game_end(rules: &Rulebook) -> String {
    let (catalog, language) = (rules.catalog(), rules.language());
    let (outcome, deal_moves) = (catalog.format.outcome, !rules.any_mod_mentions("set_dealer"));
    if let Some(rounds @ 2..) = catalog.rounds {
        let length = match deal_moves {
            true => tr!(language, "Play {rounds} rounds, with the deal moving to the left.", rounds),
            false => tr!(language, "Play {rounds} rounds.", rounds),
        };
        let result = match outcome {
            Stakes::Winner => tr!(language, "The highest score then wins the game."),
            Stakes::Loser => tr!(language, "The highest score then loses the game."),
            Stakes::Shared => tr!(language, "You win the game if you win them all."),
        };
        return joined([length, result]);
    }
    if catalog.rounds.is_none() && !rules.has(Feature::Target) {
        return match (catalog.uses(Hook::MatchWinner) || rules.any_mod_mentions("eliminate"), deal_moves) {
            (true, true) => tr!(
                language,
                "Play more rounds, with the deal moving to the left, until a rule below ends the game."
            ),
            (true, false) => tr!(language, "Play more rounds, until a rule below ends the game."),
            (false, _) => tr!(language, "No score is kept, so play as many rounds as you like."),
        };
    }
    let (points, is_plain) = (catalog.target, !catalog.uses(Hook::ChangeAward));
    let any_round_scores = match outcome {
        Stakes::Winner => rules.scores_hands() && catalog.faces.iter().all(|face| face.points > 0),
        _ => is_plain && !catalog.uses(Hook::MatchWinner),
    };
    if catalog.rounds.is_some() || points == 1 && any_round_scores {
        return tr!(language, "One round is the whole game.");
    }
    let again = match deal_moves {
        true => tr!(language, "Play more rounds, with the deal moving to the left."),
        false => tr!(language, "Play more rounds."),
    };
    let sentence = match outcome {
        Stakes::Winner => {
            tr!(language, "The first to {points} {points: point | points} wins the game", points)
        }
        Stakes::Loser => {
            tr!(language, "The first to {points} {points: point | points} loses the game", points)
        }
        Stakes::Shared if is_plain => {
            tr!(
                language,
                "You win the game after {rounds} {rounds: round | rounds}, and lose it if you lose a round",
                rounds = points
            )
        }
        Stakes::Shared => tr!(
            language,
            "You win the game at {points} {points: point | points}, and lose it if you lose a round",
            points
        ),
    };
    joined([
        again,
        match rules.deciders(Hook::MatchWinner, None).any(|it| it.reads("target")) {
            true => tr!(language, "{sentence}, unless a rule below names another winner.", sentence),
            false => tr!(language, "{sentence}.", sentence),
        },
    ])
}

pub fn players(catalog: &Catalog) -> String {
    let language = &catalog.language;
    let sizes: Vec<usize> =
        (MIN_PLAYERS..=MAX_PLAYERS).filter(|&size| catalog.check_table(size).is_ok()).collect();
    match sizes[..] {
        [] => String::new(),
        [least, _, .., most] if most - least + 1 == sizes.len() => {
            tr!(language, "For {least} to {most} players.", least, most)
        }
        _ => tr!(language, "For {sizes} players.", sizes = language.or(sizes)),
    }
}

fn deal(catalog: &Catalog) -> String {
    let language = &catalog.language;
    let lays_out = catalog.zones.iter().any(|zone| !zone.deal.is_none() && !zone.is_dealt_as_hand);
    let hands = if catalog.format.deals_all && lays_out {
        tr!(language, "Shuffle, lay out the cards that are named below, and deal out all the rest.")
    } else if catalog.format.deals_all {
        tr!(language, "Shuffle, and deal out the whole deck.")
    } else if catalog.hand_size.is_none() {
        tr!(language, "Shuffle. Nobody is dealt a hand.")
    } else {
        let each = |count: usize| tr!(language, "{count} {count: card | cards} each", count);
        tr!(language, "Shuffle, and deal {cards}.", cards = catalog.hand_size.in_words(language, each))
    };
    let sides = || {
        tr!(
            language,
            "Start with the fronts in play. Hold your cards so that you see the side in play, and the others see the other side."
        )
    };
    joined([hands].into_iter().chain(catalog.is_two_sided().then(sides)))
}

pub fn piles(rules: &Rulebook) -> String {
    let (catalog, language) = (rules.catalog(), rules.language());
    let (is_left_over, has_pile) = (rules.leaves_cards_over(), rules.has(Feature::DrawPile));
    let pile = match (is_left_over, has_pile) {
        (true, true) => tr!(language, "The rest are the draw pile."),
        (false, true) => tr!(language, "The draw pile starts empty."),
        (true, false) if !catalog.format.opening_card => tr!(language, "Put the rest aside."),
        _ => String::new(),
    };
    let discards = match (catalog.format.opening_card, is_left_over) {
        (true, true) if has_pile => tr!(language, "Turn up its top card to start the discard pile."),
        (true, true) => {
            tr!(language, "Turn up one of the rest to start the discard pile, and put the others aside.")
        }
        (true, false) => tr!(language, "Keep one card back, and turn it up to start the discard pile."),
        // Where cards are played on zones, there may be no discard pile to speak of.
        (false, _) if catalog.zones.iter().any(|zone| zone.play_onto != PlayOnto::Never) => String::new(),
        (false, _) => tr!(language, "The discard pile starts empty."),
    };
    joined([pile, discards])
}

fn play(rules: &Rulebook) -> String {
    let (catalog, language) = (rules.catalog(), rules.language());
    let tame: Vec<_> = catalog.faces.iter().filter(|face| !face.wild).collect();
    let lifts_all = |script: &Script| script.can_give(Hook::AllowMismatch).iter().eq([&Gives::True]);
    let is_judged_by_mods = !rules.has(Feature::Matching) || is_unexplained(rules, Hook::AllowWholePlay);
    let needs_no_match =
        tame.is_empty() || rules.deciders(Hook::AllowMismatch, None).next().is_some_and(lifts_all);
    let what = if is_judged_by_mods || needs_no_match && !tame.is_empty() && catalog.uses(Hook::ForbidPlay) {
        tr!(language, "On your turn, make a play that the rules below allow.")
    } else if needs_no_match {
        tr!(language, "On your turn, play any card.")
    } else {
        let by_rank: Vec<_> = tame.iter().filter(|face| catalog.match_word(face).is_none()).collect();
        let mut marks =
            Vec::from_iter(tame.iter().any(|face| face.color.is_some()).then(|| rules.color_word()));
        marks.extend(tame.iter().find_map(|face| catalog.match_word(face)));
        marks.extend(match catalog.color_word {
            _ if by_rank.is_empty() => Vec::new(),
            _ if by_rank.iter().all(|face| face.number.is_some()) => vec![tr!(language, "number")],
            "suit" => vec![tr!(language, "rank")],
            _ if by_rank.iter().all(|face| face.number.is_none()) => vec![tr!(language, "symbol")],
            _ => vec![tr!(language, "number"), tr!(language, "symbol")],
        });
        let marks = language.or(marks);
        match (catalog.format.plays_on_discards, rules.has(Feature::Wilds)) {
            (true, true) => tr!(
                language,
                "On your turn, play a card that matches the top card by {marks}, or play a wild.",
                marks
            ),
            (true, false) => {
                tr!(language, "On your turn, play a card that matches the top card by {marks}.", marks)
            }
            (false, true) => {
                tr!(
                    language,
                    "On your turn, play a card that matches the card that it goes on by {marks}, or play a wild.",
                    marks
                )
            }
            (false, false) => tr!(
                language,
                "On your turn, play a card that matches the card that it goes on by {marks}.",
                marks
            ),
        }
    };
    let is_unordered =
        !catalog.format.ordered_plays && catalog.combinations.is_empty() && catalog.takes_several_cards();
    let order =
        is_unordered.then(|| tr!(language, "The order of cards that are played together does not matter."));
    joined([what].into_iter().chain(order))
}

/// The declared combinations, which stand whatever a mod says of playing.
pub fn combinations(rules: &Rulebook) -> Vec<String> {
    let (catalog, language) = (rules.catalog(), rules.language());
    let declared = catalog.combinations.iter().filter(|combination| combination.owner.is_some());
    let mut named: Vec<(&str, Vec<String>)> = Vec::new();
    for combination in declared {
        let words = |like: &[CardGroup]| match like.len() {
            1 => like[0].words.clone(),
            times => tr!(language, "{times} times {cards}", times, cards = &like[0].words),
        };
        let groups = combination.groups.chunk_by(|_, next| next.repeats_the_last).map(words);
        let mut cards = groups
            .reduce(|cards, more| tr!(language, "{cards}, and {more}", cards, more))
            .unwrap_or_default();
        if combination.goes_out_of_turn {
            cards = tr!(language, "{cards}, even out of turn", cards);
        }
        match named.last_mut().filter(|(name, _)| **name == *combination.name) {
            Some((_, shapes)) => add_new(shapes, [cards]),
            None => named.push((&combination.name, vec![cards])),
        }
    }
    let opening = match named.len() {
        0 => return Vec::new(),
        1 => tr!(language, "Several cards may be played together as this combination."),
        _ => tr!(language, "Several cards may be played together as one of these combinations."),
    };
    let matching = match (rules.has(Feature::Matching), catalog.format.ordered_plays) {
        (false, _) => String::new(),
        (true, true) => tr!(language, "The first card must match."),
        (true, false) => tr!(language, "One of the cards must match."),
    };
    let each = named.into_iter().map(|(name, shapes)| {
        let shapes =
            shapes.into_iter().reduce(|cards, others| tr!(language, "{cards}; or {others}", cards, others));
        format!("{}: {}.", capitalized(&language.name(name)), shapes.unwrap_or_default())
    });
    [joined([opening, matching])].into_iter().chain(each).collect()
}

fn round(rules: &Rulebook) -> String {
    use GoingOut::{AfterPile, Never, NoCards, Zones};
    let (catalog, format, language) = (rules.catalog(), rules.catalog().format, rules.language());
    let zones = zones::to_be_emptied(catalog);
    let mut sentences = vec![match (format.outcome, format.going_out) {
        (Stakes::Winner, NoCards | AfterPile) => {
            tr!(language, "The first player out of cards wins the round.")
        }
        (Stakes::Winner, Zones) => tr!(language, "The first player rid of {zones} wins the round.", zones),
        (Stakes::Winner, Never) => tr!(language, "The rules below say who wins a round."),
        (Stakes::Loser, NoCards | AfterPile) => {
            tr!(language, "Whoever is out of cards is safe. The last player left loses the round.")
        }
        (Stakes::Loser, Zones) => {
            tr!(language, "Whoever is rid of {zones} is safe. The last player left loses the round.", zones)
        }
        (Stakes::Loser, Never) => {
            tr!(language, "Whoever is out is safe. The last player left loses the round.")
        }
        (Stakes::Shared, NoCards | AfterPile) => {
            tr!(language, "You play together, and all win the round when everyone is out of cards.")
        }
        (Stakes::Shared, Zones) => {
            tr!(language, "You play together, and all win the round when everyone is rid of {zones}.", zones)
        }
        (Stakes::Shared, Never) => {
            tr!(language, "You play together, and all win the round when everyone is out.")
        }
    }];
    match format.going_out {
        AfterPile => sentences.push(tr!(language, "Nobody goes out while there are cards to draw.")),
        Never => sentences.push(tr!(language, "Having no cards does not by itself put you out.")),
        NoCards | Zones => {}
    }
    if catalog.uses(Hook::PenaltyOf) && rules.has(Feature::DrawPile) {
        sentences.push(tr!(language, "A last card's penalty is still drawn."));
    }
    if format.places && format.outcome == Stakes::Winner {
        sentences.push(tr!(language, "The others play on for their places, until one is left."));
    }
    joined(sentences)
}

pub fn turn_cap(catalog: &Catalog) -> String {
    match catalog.max_turns {
        UNCOUNTED_TURNS.. => String::new(),
        turns if catalog.format.outcome == Stakes::Shared => {
            tr!(catalog.language, "After {turns} {turns: turn | turns} you have lost.", turns)
        }
        turns => {
            tr!(catalog.language, "After {turns} {turns: turn | turns} a round ends with no winner.", turns)
        }
    }
}
