//! Why a move is not legal.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Judge;
use crate::engine::catalog::{Answer, Argument, Hook, RuleTitle, Timing};
use crate::engine::model::limits::MAX_ACTIONS_IN_TURN;
use crate::engine::model::{ActionId, Card, Choice, FunctionId, Move, PlayOnto, Zone, ZoneInfo};
use crate::language::tr;
use crate::text::Problem;

/// Cheap to make, since most refusals are met while listing moves and never put into words.
#[derive(Debug)]
pub enum Refusal {
    RoundOver,
    Out,
    QuestionOpen,
    NoQuestion,
    NotAsked,
    NoSuchOption,
    NotYourTurn,
    NotHeld(Card),
    Mismatch(Card),
    FacingPenalty,
    FacingSkip,
    CannotSee,
    NothingToTry,
    ZoneClosed(Zone),
    NoSuchTarget,
    NoDiscards,
    Covered(Card),
    /// A card, and the one that it would go on.
    NotOnThat(Card, Card),
    NoCombination,
    PlayedWhole(Zone),
    /// These cards are refused for this, but more could make them a combination.
    NotYet(Box<Self>),
    Unfinished(FunctionId),
    /// By `allow_whole_play`, with its reason if it gave one.
    NoPlay(FunctionId, Option<Rc<str>>),
    OnlyDrawnCard,
    AlreadyDrew,
    MustDrawFirst,
    NoLeaveToPass,
    NotTogether(Card, Card),
    OneCardOnly,
    NotNow(ActionId),
    WrongArgument(ActionId),
    TooManyActions,
    /// With the reason, if the mod gave one.
    Forbidden(FunctionId, Option<Rc<str>>),
}

impl Refusal {
    pub fn by(function: FunctionId, answer: Answer) -> Self {
        Self::Forbidden(function, if let Answer::Text(reason) = answer { Some(reason) } else { None })
    }

    pub fn awaits_more_cards(&self) -> bool {
        matches!(self, Self::Unfinished(_) | Self::NotYet(_))
    }

    /// The engine's rule in a few words, with the hook that can lift it. `None` if a mod refused.
    pub fn rule(&self) -> Option<(&'static str, Option<Hook>)> {
        Some(match self {
            Self::Forbidden(..) | Self::NoPlay(..) | Self::Unfinished(_) => return None,
            Self::FacingSkip => ("answering a skip", Some(Hook::AllowSkipResponse)),
            Self::NotYet(refusal) => return refusal.rule(),
            Self::NoCombination => ("the declared combinations", None),
            Self::NotOnThat(..) => ("matching", Some(Hook::AllowWholePlay)),
            Self::CannotSee | Self::NothingToTry => ("cards that their player cannot see", None),
            Self::ZoneClosed(_)
            | Self::NoSuchTarget
            | Self::NoDiscards
            | Self::PlayedWhole(_)
            | Self::Covered(_) => ("where cards are played from and onto", None),
            Self::NotYourTurn => ("whose turn it is", Some(Hook::AllowOutOfTurn)),
            Self::Mismatch(_) => ("matching", Some(Hook::AllowMismatch)),
            Self::FacingPenalty => ("answering a penalty", Some(Hook::AllowResponse)),
            Self::OnlyDrawnCard => ("the drawn card", Some(Hook::AllowAfterDraw)),
            Self::NotTogether(..) | Self::OneCardOnly => ("one card to a move", Some(Hook::AllowTogether)),
            Self::NoLeaveToPass => ("one draw to a turn", Some(Hook::AllowPass)),
            Self::AlreadyDrew | Self::MustDrawFirst => ("one draw to a turn", None),
            Self::QuestionOpen | Self::NoQuestion | Self::NotAsked | Self::NoSuchOption => {
                ("questions", None)
            }
            Self::NotNow(_) | Self::WrongArgument(_) | Self::TooManyActions => {
                ("when an action is open", None)
            }
            Self::RoundOver | Self::Out | Self::NotHeld(_) => ("who and what is in play", None),
        })
    }

    /// The refusal in words, with the rule behind it as help.
    pub fn explain(self, judge: &Judge<'_>, refused: &Move) -> Problem {
        let Judge { game, catalog, .. } = *judge;
        let language = &catalog.language;
        let (mover, awaited) = (game.name(refused.player), game.name(game.awaited().unwrap_or(game.turn())));
        let name = |card: Card| catalog.spoken_name(game.face(card));
        let prompt =
            game.question().map(|question| game.spoken_prompt(catalog, question)).unwrap_or_default();
        let helped = |message: String, help: String| Problem::illegal(message).help(help);
        Problem::illegal(match self {
            Self::RoundOver => {
                return helped(
                    tr!(language, "the round is over"),
                    tr!(language, "`deal` starts the next one"),
                );
            }
            Self::Out => tr!(language, "{mover} is out of the round", mover),
            Self::QuestionOpen => {
                let poll = game.question().filter(|open| open.poll.is_some());
                let asked =
                    poll.map_or(vec![awaited], |it| it.asked().into_iter().map(|it| game.name(it)).collect());
                let (count, players) = (asked.len(), language.and(asked));
                match poll.is_some_and(|poll| poll.is_window()) {
                    true => tr!(
                        language,
                        "{players} {count: must | must} answer or `pass` first: {prompt}",
                        players,
                        count,
                        prompt
                    ),
                    false => tr!(
                        language,
                        "{players} {count: must | must} answer first: {prompt}",
                        players,
                        count,
                        prompt
                    ),
                }
            }
            Self::NoQuestion => tr!(language, "no question is open"),
            Self::NotAsked => tr!(language, "the question is for {awaited}, not for {mover}", awaited, mover),
            Self::NoSuchOption => {
                let message = tr!(language, "that is not an answer to: {prompt}", prompt);
                let picks = game.question().and_then(|question| question.picks.clone());
                return match picks.map(RangeInclusive::into_inner) {
                    Some((least, most)) if least == most => {
                        helped(message, tr!(language, "name {least}, with commas between", least))
                    }
                    Some((least, most)) => helped(
                        message,
                        tr!(language, "name {least} to {most}, with commas between", least, most),
                    ),
                    None => Problem::illegal(message),
                };
            }
            Self::NotYourTurn => tr!(language, "it is {awaited}'s turn, not {mover}'s", awaited, mover),
            Self::NotHeld(card) => tr!(language, "{mover} holds no {card}", mover, card = name(card)),
            Self::Mismatch(card) => {
                // The value itself is not told, since working it out may be the game.
                let top = game.top().map(|top| judge.info(top)).map_or_else(String::new, |top| {
                    let rank = language.name(catalog.rank_name(top.rank));
                    catalog
                        .match_word(top)
                        .map_or(rank.clone(), |mark| tr!(language, "the {mark} of {rank}", mark, rank))
                });
                let card = name(card);
                match game.color().map(|color| catalog.spoken_color(color)) {
                    Some(colour) => {
                        tr!(language, "{card} matches neither {colour} nor {top}", card, colour, top)
                    }
                    None => tr!(language, "{card} does not match {top}", card, top),
                }
            }
            Self::FacingPenalty => {
                let count = game.penalty().map_or(0, |penalty| penalty.total());
                return helped(
                    tr!(
                        language,
                        "{awaited} faces a penalty of {count} {count: card | cards}, and that is no answer to it",
                        awaited,
                        count
                    ),
                    match game.question() {
                        Some(it) => {
                            tr!(language, "answer {options}", options = options_in_words(judge, &it.options))
                        }
                        None => tr!(language, "`draw` takes it"),
                    },
                );
            }
            Self::FacingSkip => {
                let message =
                    tr!(language, "{awaited} is being skipped, and that is no answer to it", awaited);
                return helped(message, tr!(language, "`pass` accepts it"));
            }
            Self::CannotSee => {
                let message = tr!(language, "{mover} cannot see their hand", mover);
                return helped(message, tr!(language, "`try 1` turns up its first card"));
            }
            Self::NothingToTry => tr!(language, "{mover} has no face-down card there", mover),
            Self::ZoneClosed(zone) => {
                let zone = game.zone_info(zone).map_or_else(|| tr!(language, "hand"), |it| it.noun(language));
                tr!(
                    language,
                    "{mover} cannot play from their {zone} while other cards come first",
                    mover,
                    zone
                )
            }
            Self::NoSuchTarget => tr!(language, "cards cannot be played there"),
            Self::NoDiscards => {
                let is_open = |zone: &&ZoneInfo| zone.play_onto != PlayOnto::Never;
                let piles =
                    language.or(catalog.zones.iter().filter(is_open).map(|it| format!("`{}`", it.name)));
                let message = tr!(language, "in this game no card is played on the discards");
                return helped(message, tr!(language, "add `on` and where it goes: {piles}", piles));
            }
            Self::PlayedWhole(zone) => {
                let message = tr!(language, "that pile is played as a whole, from its bottom card");
                return helped(
                    message,
                    tr!(language, "`play {zone} on …` does so", zone = game.zone_name(zone)),
                );
            }
            Self::Covered(card) => tr!(language, "{card} lies under another card", card = name(card)),
            Self::NotOnThat(card, under) => match game.color_left_by(catalog, under) {
                Some(color) if judge.info(under).color_in_play() != Some(color) => tr!(
                    language,
                    "the {colour} on {top} is {name}, which {card} is not",
                    colour = catalog.spoken_color_word(),
                    top = name(under),
                    name = catalog.spoken_color(color),
                    card = name(card)
                ),
                _ => tr!(language, "{card} does not match {top}", card = name(card), top = name(under)),
            },
            Self::NoCombination => {
                let mut names: Vec<String> =
                    catalog.combinations.iter().map(|it| language.name(&it.name)).collect();
                names.dedup();
                let combinations = language.or(&names[1..]);
                match catalog.format.ordered_plays {
                    true => tr!(language, "those cards, in that order, are no {combinations}", combinations),
                    false => tr!(language, "those cards are no {combinations}", combinations),
                }
            }
            Self::NotYet(refusal) => return refusal.explain(judge, refused),
            Self::Unfinished(function) => {
                return forbidden(judge, function, tr!(language, "that play needs more cards"));
            }
            Self::OnlyDrawnCard => tr!(language, "after a draw, only the drawn card may be played"),
            Self::AlreadyDrew => tr!(language, "{mover} has already drawn: play that card, or pass", mover),
            Self::NoLeaveToPass => tr!(language, "no rule lets {mover} pass now", mover),
            Self::MustDrawFirst => tr!(language, "there is no passing without drawing"),
            Self::NotTogether(first, card) => {
                tr!(
                    language,
                    "{card} cannot be played together with {first}",
                    card = name(card),
                    first = name(first)
                )
            }
            Self::OneCardOnly => tr!(language, "only one card can be played now"),
            Self::NotNow(id) => {
                let (help, timing) = (&catalog.action(id).help, catalog.action(id).timing);
                let action = language.name(&catalog.action(id).name);
                let message = match timing {
                    Timing::Turn => tr!(
                        language,
                        "{mover} cannot `{action}` now: it takes one's own turn, with no question or penalty open",
                        mover,
                        action
                    ),
                    Timing::Penalty | Timing::AnyPenalty => {
                        tr!(language, "{mover} cannot `{action}` now: it answers a penalty", mover, action)
                    }
                    Timing::Offered | Timing::Anytime => tr!(
                        language,
                        "{mover} cannot `{action}` now: there is no chance for it",
                        mover,
                        action
                    ),
                };
                return helped(message, language.text(help));
            }
            Self::WrongArgument(id) => {
                let action = language.name(&catalog.action(id).name);
                match &catalog.action(id).takes {
                    Argument::Nothing => tr!(language, "`{action}` takes nothing", action),
                    Argument::Player => {
                        tr!(language, "`{action}` takes a player who is in the round", action)
                    }
                    Argument::Opponent => {
                        tr!(language, "`{action}` takes another player who is in the round", action)
                    }
                    Argument::Color => tr!(
                        language,
                        "`{action}` takes a {colour}",
                        action,
                        colour = catalog.spoken_color_word()
                    ),
                    Argument::Card => {
                        tr!(language, "`{action}` takes a card that {mover} holds", action, mover)
                    }
                    Argument::OneOf(all) => tr!(
                        language,
                        "`{action}` takes {options}",
                        action,
                        options = options_in_words(judge, all)
                    ),
                }
            }
            Self::TooManyActions => {
                tr!(language, "a turn has room for {count} actions", count = MAX_ACTIONS_IN_TURN)
            }
            Self::Forbidden(function, reply) | Self::NoPlay(function, reply) => {
                let reason = match (reply, catalog.rule_title(catalog.function(function).owner)) {
                    (Some(reason), _) if !reason.trim().is_empty() => game.spoken(catalog, &reason),
                    (_, RuleTitle::Rule(title)) => {
                        tr!(language, "the rule \"{title}\" does not allow that", title)
                    }
                    (_, RuleTitle::Card(title)) => {
                        tr!(language, "the rule of the {title} card does not allow that", title)
                    }
                    (_, RuleTitle::Untitled) => tr!(language, "a rule of this game does not allow that"),
                };
                return forbidden(judge, function, reason);
            }
        })
    }
}

fn forbidden(judge: &Judge<'_>, function: FunctionId, reason: String) -> Problem {
    let location = judge.rules.blame(function.into(), "").location().cloned();
    let by = location.map(|it| format!(" at {}:{}", it.file, it.line)).unwrap_or_default();
    let (owner, hook) = (judge.catalog.owner_name(function), &judge.catalog.function(function).name);
    Problem::illegal(reason).help_for_designers(format!("forbidden by {owner}.{hook}{by}"))
}

fn options_in_words(judge: &Judge<'_>, options: &[Choice]) -> String {
    judge.catalog.language.or(options.iter().map(|option| judge.game.spoken_choice(judge.catalog, option)))
}
