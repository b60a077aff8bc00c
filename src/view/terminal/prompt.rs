//! The lines under the table, which say what can be done now.

use super::paint::{BOLD, paint};
use super::table::wrapped;
use crate::engine::{MoveKind, Phase, Tag};
use crate::language::{Language, tr};
use crate::view::{LegalMove, OpenQuestion, PollView, TableView, TurnStage, quote};

/// Of more whole plays than this, only some are shown.
const MAX_PLAYS: usize = 8;

pub(super) fn prompt(table: &TableView) -> Vec<String> {
    let sensible: Vec<&LegalMove> = table.moves.iter().filter(|legal| legal.tag != Tag::Mistake).collect();
    let (language, mut lines) = (&*table.language, Vec::new());
    lines.extend(match (table.phase, &table.result) {
        (Phase::RoundOver, None) => Some(tr!(language, "The round is over: `deal` starts the next.")),
        (Phase::RoundOver, Some(result)) => {
            Some(tr!(language, "The round is over, and {result}: `deal` starts the next.", result))
        }
        (Phase::MatchOver, None) => Some(tr!(language, "The match is over: `deal` starts a new one.")),
        (Phase::MatchOver, Some(result)) => {
            Some(tr!(language, "The match is over, and {result}: `deal` starts a new one.", result))
        }
        (Phase::Dealing | Phase::Playing, _) => None,
    });
    if let Some(faced) = &table.penalty {
        let (player, penalty) = (&table.turn, faced.size(language));
        lines.push(match may(&sensible, &MoveKind::Draw) {
            true if faced.is_nominal => {
                tr!(language, "{player} faces {penalty}: `draw` takes it.", player, penalty)
            }
            true => tr!(language, "{player} faces {penalty}: `draw` takes them.", player, penalty),
            false => tr!(language, "{player} faces {penalty}.", player, penalty),
        });
    }
    lines.extend(table.question.iter().flat_map(|question| question_lines(language, question)));
    lines.extend(turn_line(table, &sensible));
    lines.extend(whole_plays(table, &sensible));
    lines.extend(tries(table, &sensible));
    lines.extend(unmarked_moves(table, &sensible));
    lines
}

fn may(moves: &[&LegalMove], kind: &MoveKind) -> bool {
    moves.iter().any(|legal| legal.chosen.kind == *kind)
}

fn is_play(legal: &LegalMove) -> bool {
    !legal.chosen.kind.cards().is_empty()
}

fn is_try(legal: &LegalMove) -> bool {
    matches!(legal.chosen.kind, MoveKind::Try(..))
}

/// Such as `red or blue`, or `pick 2 of a, b and c`.
fn options_in_words(language: &Language, options: &[String], count: Option<[usize; 2]>) -> String {
    let quoted = options.iter().map(|option| quote(option));
    let Some([least, most]) = count else { return language.or(quoted) };
    let options = language.and(quoted);
    match least {
        _ if least == most => tr!(language, "pick {least} of {options}", least, options),
        0 => tr!(language, "pick up to {most} of {options}, or `choose none`", most, options),
        _ => tr!(language, "pick {least} to {most} of {options}", least, most, options),
    }
}

fn question_lines(language: &Language, question: &OpenQuestion) -> Vec<String> {
    if let Some(poll) = &question.poll {
        return poll_lines(language, question, poll);
    }
    let mut parts = vec![paint(BOLD, format!("{}: {}", question.player, question.prompt))];
    if !question.options.is_empty() {
        parts.push(format!("({})", options_in_words(language, &question.options, question.count)));
    }
    parts.extend(question.secret.then(|| tr!(language, "The answer stays secret.")));
    vec![parts.join(" ")]
}

fn poll_lines(language: &Language, question: &OpenQuestion, poll: &PollView) -> Vec<String> {
    let names = poll.waiting.iter().map(|asked| &asked.player);
    let names = if poll.window { language.or(names) } else { language.and(names) };
    let mut lines = vec![paint(BOLD, format!("{names}: {}", question.prompt))];
    let are_alike = poll.waiting.iter().all(|asked| asked.options == question.options);
    for asked in poll.waiting.iter().filter(|asked| !asked.options.is_empty()) {
        let (player, options) = (&asked.player, options_in_words(language, &asked.options, question.count));
        if are_alike {
            lines[0] += &format!(" ({options})");
            break;
        }
        lines.push(match question.count {
            Some(_) => format!("  {player}: {options}"),
            None => format!("  {}", tr!(language, "{player} may choose {options}", player, options)),
        });
    }
    lines.push(match (&poll.reacted, poll.window, question.secret) {
        (Some(reacted), ..) if reacted.is_empty() => tr!(language, "It is a race, and all must answer."),
        (Some(reacted), ..) => tr!(
            language,
            "It is a race, and all must answer. So far: {players}.",
            players = reacted.join(", ")
        ),
        (None, true, _) => tr!(language, "The first to answer takes it, and `pass` lets it go."),
        (None, false, true) => tr!(language, "Each answers in secret, in any order."),
        (None, false, false) => tr!(language, "Each answers unseen, in any order, until all are in."),
    });
    lines
}

/// Who is waited for in a window, and has nothing to answer with.
fn must_pass(language: &Language, moves: &[&LegalMove]) -> Option<String> {
    let can_answer = |mover: &str| {
        moves.iter().any(|legal| legal.mover == mover && matches!(legal.chosen.kind, MoveKind::Choose(_)))
    };
    let passes =
        moves.iter().filter(|legal| legal.chosen.kind == MoveKind::Pass && !can_answer(&legal.mover));
    let names: Vec<&String> = passes.map(|legal| &legal.mover).collect();
    let (count, players) = (names.len(), language.and(names));
    (count > 0).then(|| tr!(language, "{players} {count: can | can} only `pass`.", players, count))
}

fn turn_line(table: &TableView, moves: &[&LegalMove]) -> Option<String> {
    let (language, player) = (&*table.language, &table.turn);
    if table.question.as_ref().is_some_and(|question| question.poll.is_some()) {
        return must_pass(language, moves);
    }
    let may_play = moves.iter().any(|legal| legal.mover == *player && (is_play(legal) || is_try(legal)));
    let (may_draw, may_pass) = (may(moves, &MoveKind::Draw), may(moves, &MoveKind::Pass));
    let ways = [
        (may_play, tr!(language, "[a player may] play")),
        (may_draw, "`draw`".into()),
        (may_pass, "`pass`".into()),
    ];
    let ways = language.or(ways.into_iter().filter(|(is_open, _)| *is_open).map(|(_, way)| way));
    let is_stuck = !may_play && !may_draw && !may_pass;
    Some(match table.stage {
        TurnStage::FacingSkip if may_play => {
            tr!(language, "{player} is being skipped: answer with a card, or `pass`.", player)
        }
        TurnStage::FacingSkip if may_pass => {
            tr!(language, "{player} is being skipped: `pass` accepts it.", player)
        }
        TurnStage::FacingSkip => tr!(language, "{player} is being skipped.", player),
        TurnStage::Drew if may_pass && moves.iter().any(|legal| legal.is_whole_play) => {
            tr!(language, "{player} has drawn, and may play or `pass`.", player)
        }
        TurnStage::Drew if may_pass && !may_play => {
            tr!(language, "{player} cannot play the drawn card: `pass`.", player)
        }
        TurnStage::Drew if may_pass => tr!(language, "{player} may play the drawn card, or `pass`.", player),
        TurnStage::GoesOn if is_stuck => tr!(language, "{player}'s turn goes on.", player),
        TurnStage::GoesOn if !may_play => {
            tr!(language, "{player}'s turn goes on, with nothing to play: {ways}.", player, ways)
        }
        TurnStage::GoesOn => tr!(language, "{player}'s turn goes on: {ways}.", player, ways),
        _ if table.is_penalty_pending || is_stuck => return None,
        _ if !may_play => tr!(language, "{player} has nothing to play: {ways}.", player, ways),
        _ if may_pass => tr!(language, "{player} may {ways}.", player, ways),
        _ => return None,
    })
}

/// A bracket does not show what a card goes with or goes on, so such plays are spelt out.
fn is_spelt_out(legal: &LegalMove) -> bool {
    legal.is_whole_play && !matches!(legal.chosen.kind, MoveKind::Play(_))
}

fn whole_plays(table: &TableView, moves: &[&LegalMove]) -> Vec<String> {
    let plays: Vec<&LegalMove> = moves.iter().copied().filter(|legal| is_spelt_out(legal)).collect();
    let language = &*table.language;
    let line = |plays: &[&LegalMove]| {
        if let Some(lines) = plays_by_place(table, plays) {
            return lines;
        }
        // The shortest come first, so an even spread shows every length.
        let spread = plays.iter().rev().step_by(plays.len().div_ceil(MAX_PLAYS)).rev();
        let mut shown: Vec<String> = spread.map(|legal| format!("`{}`", legal.words)).collect();
        if table.has_unlisted_moves {
            shown.push(tr!(language, "more than `moves` can list"));
        } else if shown.len() < plays.len() {
            shown.push(tr!(language, "{count} more that `moves` lists", count = plays.len() - shown.len()));
        }
        let mover = &plays[0].mover;
        let has_single =
            moves.iter().any(|legal| legal.mover == *mover && is_play(legal) && !is_spelt_out(legal));
        let start = match has_single {
            true => tr!(language, "[before commands] {mover} may also", mover),
            false => tr!(language, "[before commands] {mover} may", mover),
        };
        wrapped(&format!("{start} "), &punctuated(language, shown), " ")
    };
    plays.chunk_by(|one, next| one.mover == next.mover).map(line).collect()
}

/// Where all play is on zones, many plays are a few cards times a few places, and so can all be shown.
fn plays_by_place(table: &TableView, plays: &[&LegalMove]) -> Option<String> {
    if table.has_discards || table.has_unlisted_moves || plays.len() <= MAX_PLAYS {
        return None;
    }
    let mut places_of: Vec<(&str, Vec<&str>)> = Vec::new();
    for legal in plays {
        let place = legal.target.as_deref()?;
        let cards = legal.words.strip_prefix("play ")?.strip_suffix(place)?.strip_suffix(" on ")?;
        push_under(&mut places_of, cards, place);
    }
    let mut cards_for: Vec<(Vec<&str>, Vec<&str>)> = Vec::new();
    places_of.into_iter().for_each(|(cards, places)| push_under(&mut cards_for, places, cards));
    if cards_for.len() > MAX_PLAYS || cards_for.iter().any(|(_, cards)| cards.len() > 2 * MAX_PLAYS) {
        return None;
    }
    let row = |(places, cards): &(Vec<&str>, Vec<&str>)| {
        let words = format!("{} on {}", table.language.or(cards), table.language.or(places));
        wrapped("  ", &words.split(' ').map(str::to_owned).collect::<Vec<_>>(), " ")
    };
    let rows: Vec<String> = cards_for.iter().map(row).collect();
    let (mover, command) = (&plays[0].mover, &plays[0].words);
    Some(format!(
        "{}\n{}",
        tr!(table.language, "{mover} may play these, as in `{command}`:", mover, command),
        rows.join("\n")
    ))
}

/// Groups items by key, in the order in which the keys come.
fn push_under<K: PartialEq, T>(groups: &mut Vec<(K, Vec<T>)>, key: K, item: T) {
    match groups.iter_mut().find(|(known, _)| *known == key) {
        Some((_, items)) => items.push(item),
        None => groups.push((key, vec![item])),
    }
}

/// The items of `a, b or c.`, each with its own punctuation, so that a line can break between them.
fn punctuated(language: &Language, items: Vec<String>) -> Vec<String> {
    let marked = language.or(items.iter().map(|item| format!("\0{item}"))) + ".";
    marked.split('\0').skip(1).map(|item| item.trim_end().to_owned()).collect()
}

fn tries(table: &TableView, moves: &[&LegalMove]) -> Option<String> {
    let zone =
        |legal: &LegalMove| if let MoveKind::Try(zone, _) = legal.chosen.kind { Some(zone) } else { None };
    let tries: Vec<&LegalMove> = moves.iter().copied().filter(|legal| is_try(legal)).collect();
    let range = |of_a_zone: &[&LegalMove]| match of_a_zone {
        [first, .., last] => {
            tr!(table.language, "`{first}` to `{last}`", first = &first.words, last = &last.words)
        }
        _ => format!("`{}`", of_a_zone[0].words),
    };
    let ranges: Vec<String> = tries.chunk_by(|one, next| zone(one) == zone(next)).map(range).collect();
    let (player, commands) = (&table.turn, table.language.or(&ranges));
    (!ranges.is_empty())
        .then(|| tr!(table.language, "{player} may turn up a card unseen: {commands}.", player, commands))
}

/// A move, with all who may make it.
struct SharedMove<'a> {
    words: &'a str,
    movers: Vec<&'a str>,
}

/// The moves that the marked cards do not show: actions, and plays out of turn.
fn unmarked_moves(table: &TableView, moves: &[&LegalMove]) -> Option<String> {
    let mut shared: Vec<SharedMove<'_>> = Vec::new();
    for legal in moves {
        let is_out_of_turn = is_play(legal) && legal.mover != table.turn && !is_spelt_out(legal);
        if matches!(legal.chosen.kind, MoveKind::Act(..)) || is_out_of_turn {
            match shared.iter_mut().find(|known| known.words == legal.words) {
                Some(known) => known.movers.push(&legal.mover),
                None => shared.push(SharedMove { words: &legal.words, movers: vec![&legal.mover] }),
            }
        }
    }
    if shared.is_empty() {
        return None;
    }
    let clause = |group: &[SharedMove<'_>]| {
        let words = group.iter().map(|one| format!("`{}`", one.words));
        let (players, commands) = (table.language.or(&group[0].movers), table.language.or(words));
        tr!(table.language, "{players} may {commands}", players, commands)
    };
    let clauses: Vec<String> = shared.chunk_by(|one, next| one.movers == next.movers).map(clause).collect();
    Some(format!("{}.", clauses.join("; ")))
}
