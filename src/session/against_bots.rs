//! Bots that play among people: they forget calls, and wait while a person has a chance to move.

use crate::bots::{Observation, Scheduler, Watcher, is_inattentive};
use crate::deck::Feature;
use crate::engine::{Argument, Game, Judge, Move, MoveKind, Player, Tag};
use crate::language::tr;
use crate::session::state::{BotLineup, Outcome, Session};
use crate::text::Result;
use crate::view::Reply;

pub const USUAL_FORGETTING: u8 = 25;

#[derive(Clone, Copy)]
struct BotManner {
    /// How often in a hundred a call is forgotten.
    forgetfulness: u8,
    /// At a table a race goes by the clock, and at the prompt by the engine's order of chance.
    outruns_people: bool,
}

/// Lets the bots move until the person is needed, or has a chance to get in. With `waiving`,
/// the person passes up the present chance.
pub fn let_bots_move(session: &mut Session, mut waiving: bool) -> Result<Reply> {
    let person = session.viewpoint.person(session.setup());
    let (Some((seat, forgetfulness)), Some(_)) = (person, session.position().round()) else {
        return Ok(Reply::default());
    };
    let bots = session.bots.ready(session.bots.lineup(), session.setup())?;
    let (mut transaction, manner) =
        (session.transaction(), BotManner { forgetfulness, outruns_people: false });
    // One `undo` takes back the person's move together with the bots' answers.
    transaction.starts_command = false;
    while !session.bots.is_stopped() {
        let (judge, watcher) = (&transaction.position.judge()?, &transaction.position.watcher);
        let is_bot = |player| player != seat;
        let Some(chosen) = next_move(judge, watcher, &bots, is_bot, manner)? else { break };
        // A search that was cut short has not found the move that the seed gives.
        if session.bots.is_stopped() || !std::mem::take(&mut waiving) && must_wait_for(judge, seat, &chosen)?
        {
            break;
        }
        transaction.make(chosen)?;
    }
    session.carry_out(Outcome::of(transaction)?)
}

/// The move that the bots at these seats would make next, if any. One of the `barred` moves is
/// given only if the game cannot go on without it.
pub fn bots_move(
    session: &Session,
    is_bot: impl Fn(Player) -> bool,
    forgetfulness: u8,
    barred: &[Move],
) -> Result<Option<Move>> {
    let bots = session.bots.ready(session.bots.lineup(), session.setup())?;
    let (judge, watcher) = (&session.position().judge()?, &session.position().watcher);
    let manner = BotManner { forgetfulness, outruns_people: true };
    match next_move(judge, watcher, &bots, &is_bot, manner)? {
        Some(chosen) if barred.contains(&chosen) => {
            let other = choice_without(judge, watcher, &bots, chosen.player, barred)?;
            if other.is_some() || judge.game.awaited() == Some(chosen.player) {
                return Ok(other.or(Some(chosen)));
            }
            let is_other_bot = |player| player != chosen.player && is_bot(player);
            next_move(judge, watcher, &bots, is_other_bot, manner)
        }
        chosen => Ok(chosen),
    }
}

/// What to tell the person at the start of a game.
pub fn advice(session: &Session) -> String {
    let Ok(language) = session.rules().map(|rules| rules.language()) else { return String::new() };
    let otherwise = match has_ordinary_turns(session) {
        true => "`draw`".to_owned(),
        false => tr!(language, "`moves` to see all that you can do"),
    };
    let mut sentences = vec![match ways_to_answer(session).map(|ways| language.or(ways)) {
        Some(ways) => tr!(
            language,
            "Answer with {ways}. On your turn, type `play CARD` for a card in [brackets], or {otherwise}.",
            ways,
            otherwise
        ),
        None => tr!(language, "Type `play CARD` for a card in [brackets], or {otherwise}.", otherwise),
    }];
    let call = |action: &str| {
        tr!(language, "Add `{action}` to the line when it is due, or a bot will catch you.", action)
    };
    sentences.extend(urgent_action(session).map(call).into_iter().chain([tr!(language, "`help` has more.")]));
    sentences.join(" ")
}

/// An action that a player must be quick to take for themselves, if the deck has one.
fn urgent_action(session: &Session) -> Option<&str> {
    let actions = &session.setup().loaded()?.catalog().actions;
    Some(&actions.iter().find(|action| action.at_once && action.takes == Argument::Nothing)?.name)
}

/// Whether a turn is always one of the bracketed cards or a `draw`.
fn has_ordinary_turns(session: &Session) -> bool {
    session.rules().is_ok_and(|rules| {
        let catalog = rules.catalog();
        rules.has(Feature::Drawing)
            && !catalog.has_whole_plays()
            && catalog.actions.iter().all(|action| action.role.is_none())
    })
}

/// How the person answers what they are asked. A plain question among ordinary turns, such as
/// the colour of an opening wild, needs no explanation.
fn ways_to_answer(session: &Session) -> Option<&'static [&'static str]> {
    let question = session.position().question()?;
    question.options_for(session.person()?)?;
    if question.poll.is_none() && question.picks.is_none() && has_ordinary_turns(session) {
        return None;
    }
    Some(match (question.is_window(), &question.picks) {
        (true, _) => &["`choose OPTION`", "`pass`"],
        (false, Some(_)) => &["`choose A, B, ...`"],
        (false, None) => &["`choose OPTION`"],
    })
}

/// Whether the bots have stopped only to give the person a chance.
pub fn is_pausing(session: &Session) -> bool {
    let (Some(seat), Some(game)) = (session.person(), session.position().round()) else { return false };
    let may_answer = session.position().polled(Some(seat)).is_some() && !is_racing(game);
    !may_answer && game.awaited() != Some(seat)
}

fn is_racing(game: &Game) -> bool {
    game.blocking_question().is_some_and(|question| question.is_race())
}

/// The next move of bots that play among people, and so may forget a call.
fn next_move(
    judge: &Judge<'_>,
    watcher: &Watcher,
    bots: &BotLineup,
    is_bot: impl Fn(Player) -> bool,
    BotManner { forgetfulness, outruns_people }: BotManner,
) -> Result<Option<Move>> {
    let next = |skipped: Option<Player>| {
        let bot_of = |player| (is_bot(player) && Some(player) != skipped).then(|| bots.of(player));
        Scheduler { outruns_people, is_watched: true, ..Scheduler::default() }
            .next_move(judge, watcher, bot_of)
    };
    match next(None)? {
        Some(call) if overlooks(judge, &call, forgetfulness.into())? => {
            instead_of_calling(judge, watcher, &call, next(Some(call.player))?, bots)
        }
        chosen => Ok(chosen),
    }
}

/// Whether a bot overlooks the offer about itself that it was going to take.
fn overlooks(judge: &Judge<'_>, chosen: &Move, forgetfulness: usize) -> Result<bool> {
    let forgets = is_inattentive(judge.game, chosen.player, forgetfulness);
    Ok(forgets && matches!(chosen.kind, MoveKind::Act(_, None)) && judge.tag(chosen)? == Tag::AtOnce)
}

/// What happens when a bot overlooks its call: it gets on with its own move, or others get theirs.
fn instead_of_calling(
    judge: &Judge<'_>,
    watcher: &Watcher,
    call: &Move,
    by_others: Option<Move>,
    bots: &BotLineup,
) -> Result<Option<Move>> {
    let is_asked = judge.game.blocking_question().is_some_and(|question| question.player == call.player);
    if judge.game.awaited() != Some(call.player) || by_others.is_some() && !is_asked {
        return Ok(by_others);
    }
    let other = choice_without(judge, watcher, bots, call.player, std::slice::from_ref(call))?;
    Ok(other.or_else(|| Some(call.clone())))
}

fn choice_without(
    judge: &Judge<'_>,
    watcher: &Watcher,
    bots: &BotLineup,
    player: Player,
    barred: &[Move],
) -> Result<Option<Move>> {
    let mut moves = Vec::new();
    judge.moves_of(player, &mut moves)?;
    moves.retain(|legal| !barred.contains(legal));
    if moves.is_empty() {
        return Ok(None);
    }
    let mut rng = judge.game.bot_rng(player);
    let chosen = bots.of(player).choose(&Observation::new(judge, watcher, player), &moves, &mut rng)?;
    Ok(chosen.and_then(|index| moves.get(index).cloned()))
}

/// Whether the bots hold `next` back, so that the person can move first.
fn must_wait_for(judge: &Judge<'_>, seat: Player, next: &Move) -> Result<bool> {
    let game = judge.game;
    if is_racing(game) && matches!(next.kind, MoveKind::Choose(_)) {
        return Ok(false);
    }
    // The person answers a poll first, so that no bot takes a window from them or reveals that it cannot answer.
    if game.question().is_some_and(|question| question.poll.is_some() && question.options_for(seat).is_some())
    {
        return Ok(next.player != game.last_mover() || !matches!(next.kind, MoveKind::Act(..)));
    }
    if game.last_mover() == seat && game.moves() > 0 {
        // They had their chance in the line that they typed, unless they are still answering.
        return Ok(game.blocking_question().is_some_and(|question| question.player == seat));
    }
    let is_answer = matches!(next.kind, MoveKind::Choose(_)) && game.blocking_question().is_some();
    if next.player == game.last_mover() && (is_answer || matches!(next.kind, MoveKind::Act(..))) {
        return Ok(false);
    }
    let mut moves = Vec::new();
    judge.moves_of(seat, &mut moves)?;
    let is_chance = |legal: &Move| match legal.kind {
        MoveKind::Act(..) => {
            game.offers().iter().any(|offer| offer.to == seat) || game.faced_penalty().is_some()
        }
        _ => game.awaited() != Some(seat),
    };
    for legal in moves.iter().filter(|legal| is_chance(legal)) {
        if judge.tag(legal)? != Tag::Mistake {
            return Ok(true);
        }
    }
    Ok(false)
}
