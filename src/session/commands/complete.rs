//! Tab completion, from the live game and only from what the viewer may see.

use std::path::Path;

use super::command::{Command, CommandKind};
use super::expect::{EXPECTATIONS, PHASES};
use super::moves::foresight::foresee;
use super::moves::secrecy::moves_hidden_cards;
use super::table::{all_commands, certain_command};
use super::{command_named, enter_command, move_reader, outcome_of, present_reader};
use crate::bots::BOT_NAMES;
use crate::deck::{DeckSpec, FileKind, Finder, bundled};
use crate::engine::{Catalog, Move, MoveKind, PlayOnto, Player, Side};
use crate::session::parse::{MoveReader, Tokens};
use crate::session::state::Session;
use crate::session::timeline::Transaction;
use crate::text::{ProblemKind, Result, normalize, one_line};
use crate::view::{EVENT_TYPES, move_words, quote};

fn owned<'a>(tokens: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    tokens.into_iter().map(str::to_owned).collect()
}

fn is_bot(word: &str) -> bool {
    BOT_NAMES.contains(&word) || word.ends_with(".rhai")
}

fn card_names(catalog: &Catalog, side: Side) -> Vec<String> {
    catalog.faces.iter().filter(|face| face.side == side).map(|face| quote(&face.name)).collect()
}

/// In a deck with two sides, only the colours of the side that is up.
fn color_names(catalog: &Catalog, side: Side) -> Vec<String> {
    let is_printed = |color: &&String| {
        let mut faces = catalog.faces.iter().filter(|face| face.side == side);
        !catalog.is_two_sided() || faces.any(|face| face.color == catalog.color_named(color))
    };
    catalog.colors.iter().filter(is_printed).map(|color| quote(color)).collect()
}

/// Where the last word of `line` starts, and what it could become.
pub fn complete(session: &Session, line: &str) -> (usize, Vec<String>) {
    let is_deck = certain_command(&Tokens::new(line)).is_some_and(|command| command.name == "deck");
    let in_quotes = if line.matches('"').count() % 2 == 1 { line.rfind('"') } else { None };
    let after_gap = line
        .rfind(|letter: char| " \t:".contains(letter) || letter == if is_deck { '+' } else { ',' })
        .map_or(0, |gap| gap + 1);
    let start = in_quotes.unwrap_or(after_gap);
    let before = &line[..start];
    let typed = line[start..].trim_start_matches('"');
    let mut found = candidates(session, before, typed).unwrap_or_default();
    found.retain(|word| {
        normalize(word.trim_start_matches('"')).starts_with(&normalize(typed)) && one_line(word) == *word
    });
    found.sort_unstable();
    found.dedup();
    found.retain(|word| may_be_accepted(session, &format!("{before}{word}")));
    (start, found)
}

/// Whether a line is accepted as it is, or lacks only its end. It is tried, unless that would
/// take long, reach a file or tell a secret. Moves need no trial: they come from the legal ones.
fn may_be_accepted(session: &Session, line: &str) -> bool {
    let mut tokens = Tokens::new(line);
    let reader = present_reader(session);
    let Some(command) = command_named(&reader, &tokens).filter(|command| !command.is_move()) else {
        return true;
    };
    if let Some(is_available) = command.is_available.and_then(|test| test(session, &tokens)) {
        return is_available;
    }
    if let CommandKind::Arranges(arranger) = command.kind
        && moves_hidden_cards(&reader, arranger)
    {
        return true;
    }
    match outcome_of(session, &mut tokens) {
        Ok(_) => true,
        Err(problem) => {
            problem.kind() == ProblemKind::Expectation || problem.message().ends_with(" is missing")
        }
    }
}

/// What can begin a line, other than a move: the commands, and the players who could move.
fn openings(session: &Session, typed: &str) -> Result<Vec<String>> {
    let reader = present_reader(session);
    let spelling = |command: &Command| {
        let is_taken = command_named(&reader, &Tokens::new(command.name)).is_none();
        format!("{}{}", if is_taken || typed.starts_with('/') { "/" } else { "" }, command.name)
    };
    let mut found: Vec<String> = all_commands().filter(|command| !command.is_move()).map(spelling).collect();
    if session.position().round().is_some() {
        let movers = offered_moves(&reader, session.person())?.into_iter().map(|legal| legal.player);
        found.extend(movers.map(|mover| quote(session.setup().name(mover)) + ":"));
    }
    Ok(found)
}

fn candidates(session: &Session, before: &str, typed: &str) -> Result<Vec<String>> {
    let mut tokens = Tokens::new(before);
    match enter_command(&present_reader(session), &mut tokens) {
        Some(command) => arguments(session, command, tokens, before, typed),
        _ if tokens.is_done() => Ok([move_candidates(session, before)?, openings(session, typed)?].concat()),
        _ => move_candidates(session, before),
    }
}

/// A command that is not named here is offered nothing after its name.
fn arguments(
    session: &Session,
    command: &Command,
    mut tokens: Tokens<'_>,
    before: &str,
    typed: &str,
) -> Result<Vec<String>> {
    let setup = session.setup();
    let players = || setup.names.iter().map(|name| quote(name)).collect::<Vec<_>>();
    let catalog = setup.catalog()?;
    let side = session.position().side();
    let given: Vec<String> = tokens.rest().iter().map(|token| normalize(&token.text)).collect();
    let cards = || card_names(catalog, side);
    let events = || [owned(EVENT_TYPES), owned(["mod"]), catalog.mods.clone(), players(), cards()].concat();
    let statuses = |per_player: bool| {
        let wanted = catalog.statuses.iter().filter(|status| status.per_player == per_player);
        wanted.map(|status| quote(&status.name)).collect::<Vec<_>>()
    };
    let marks = || session.timeline.marks().keys().map(|mark| quote(mark)).collect::<Vec<_>>();
    let mut given: Vec<&str> = given.iter().map(String::as_str).collect();
    if command.name == "expect" && matches!(given[..], ["not" | "no", ..]) {
        given.remove(0);
    }
    Ok(match (command.name, &given[..]) {
        ("deck", [_, ..]) if !before.trim_end().ends_with('+') => Vec::new(),
        ("deck", _) if typed.contains('/') => paths(session, typed),
        ("deck", []) => file_names(session, FileKind::Deck),
        ("deck", _) => deck_additions(session, tokens.raw_rest().trim_end_matches('+'))?,
        ("save" | "load" | "record", [.., last]) if !last.starts_with("--") => Vec::new(),
        ("record", _) if typed.starts_with('-') => owned(["--position", "--force"]),
        ("save" | "load" | "record", _) => paths(session, typed),
        ("hand" | "give" | "dealer" | "turn" | "score", []) => players(),
        ("zone", []) | ("expect", ["zone"] | ["color", _, "on"]) => {
            setup.zone_labels()?.iter().map(|zone| quote(zone)).collect()
        }
        ("zone", [_]) | ("expect", ["zone", _]) => [cards(), owned(["none"])].concat(),
        ("zone", [.., "as"]) | ("expect", ["zone", .., "as"]) => color_names(catalog, side),
        ("zone", [zone, .., last]) | ("expect", ["zone", zone, .., last]) if *last != "on" => {
            [cards(), owned(words_after_a_laid_card(catalog, zone, last))].concat()
        }
        ("zone", _) | ("expect", ["zone", ..]) => cards(),
        ("expect", ["color", _]) if !catalog.zones.is_empty() => owned(["on"]),
        ("expect", ["together"]) => owned(["won", "lost"]),
        ("expect", ["status"]) => [statuses(false), players()].concat(),
        ("expect", ["status", _]) => statuses(true),
        ("view", []) => [players(), owned(["all"])].concat(),
        ("top", [_]) | ("expect", [.., "color"]) => color_names(catalog, side),
        ("top", [_, _, ..]) => Vec::new(),
        ("pile", []) => [cards(), owned(["only", "exactly"])].concat(),
        ("hand" | "give" | "top" | "flip" | "pile", _)
        | ("expect", [.., "top"] | ["hand" | "holds", _, ..]) => cards(),
        ("direction", []) | ("expect", [.., "direction"]) => owned(["left", "right"]),
        ("trace", []) => owned(["on", "off"]),
        ("step", []) => [owned(["round", "match"]), owned(BOT_NAMES)].concat(),
        ("step" | "bots", _) if given.iter().filter(|word| is_bot(word)).count() < setup.names.len() => {
            owned(BOT_NAMES)
        }
        ("until" | "expect", [.., "mod"]) => catalog.mods.clone(),
        ("until", _) | ("expect", ["event", ..]) => events(),
        ("goto", []) => [marks(), owned(["start", "end"])].concat(),
        ("diff", [] | [_]) => marks(),
        ("help", []) => super::help::topics(session)?.iter().map(|topic| quote(topic)).collect(),
        ("rules", []) => super::rules::names(session)?.iter().map(|name| quote(name)).collect(),
        ("why", []) => owned(["not"]),
        ("why", ["not"]) | ("expect", ["refused" | "legal"]) => owned(["play", "draw", "pass", "choose"]),
        ("why" | "expect", [.., "play"]) => cards(),
        ("expect", []) => owned(EXPECTATIONS.map(|(name, _)| name)),
        ("expect", [.., "phase"]) => owned(PHASES),
        ("expect", _) => players(),
        _ => Vec::new(),
    })
}

/// `on` in a zone of stacks, and `as` after a wild.
fn words_after_a_laid_card(catalog: &Catalog, zone: &str, card: &str) -> Vec<&'static str> {
    let name = zone.rsplit('.').next().unwrap_or(zone);
    let has_stacks = catalog.zone_named(name).is_ok_and(|(_, info)| info.play_onto == PlayOnto::Stacks);
    let is_wild = !catalog.colors.is_empty() && catalog.faces.iter().any(|it| it.wild && it.name == card);
    has_stacks.then_some("on").into_iter().chain(is_wild.then_some("as")).collect()
}

fn move_candidates(session: &Session, before: &str) -> Result<Vec<String>> {
    let reader = present_reader(session);
    let mut tokens = Tokens::new(before);
    if session.position().round().is_none() {
        return Ok(Vec::new());
    }
    let mover = reader.named_mover(&mut tokens)?;
    // A play that is whole as it stands may still go on, with `on` or `from`.
    let same_move = words_of_moves(&reader, &tokens, mover)?;
    let next_move = || next_move_candidates(session.transaction(), tokens, mover);
    Ok([same_move, session.rules()?.host.letting_plays_stand(next_move)?].concat())
}

fn next_move_candidates(
    mut transaction: Transaction,
    tokens: Tokens<'_>,
    mover: Option<Player>,
) -> Result<Vec<String>> {
    let Some(viewer) = transaction.viewer else { return next_words(&mut transaction, tokens, mover) };
    if mover.is_some_and(|mover| mover != viewer) {
        return Ok(Vec::new());
    }
    if whole_move(&transaction, &mut tokens.clone(), Some(viewer)).is_none() {
        return next_words(&mut transaction, tokens, Some(viewer));
    }
    Ok(foresee(&transaction, |trial| next_words(trial, tokens.clone(), Some(viewer)).ok())
        .unwrap_or_default())
}

fn file_names(session: &Session, kind: FileKind) -> Vec<String> {
    let own = Finder::new(session.workspace.files(), session.workspace.folder()).own(kind, None);
    own.into_iter().map(|(name, _)| name).chain(owned(bundled::names(kind))).collect()
}

fn paths(session: &Session, typed: &str) -> Vec<String> {
    let typed_folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let folder = Path::new(".").join(session.workspace.folder()).join(typed_folder);
    let names = session.files().list(&folder).into_iter().filter_map(|name| name.into_string().ok());
    let path = |name: String| {
        if session.files().kind(&folder.join(&name)) == Some(crate::files::PathKind::Folder) {
            // The quote is left open, for the path to go on.
            quote(&format!("{typed_folder}{name}/")).trim_end_matches('"').to_owned()
        } else {
            quote(&format!("{typed_folder}{name}"))
        }
    };
    names.filter(|name| !name.starts_with('.')).map(path).collect()
}

/// What may follow a `+` in the name of a deck.
fn deck_additions(session: &Session, spec: &str) -> Result<Vec<String>> {
    let rules = session.workspace.load_deck(&DeckSpec::parse(spec)?, session.workspace.folder())?;
    let keys = rules.setting_keys().into_iter().map(|key| format!("{key}="));
    Ok(keys.chain(file_names(session, FileKind::Mod)).collect())
}

/// The legal moves that the viewer may know of; with `mover`, only that player's.
fn offered_moves(reader: &MoveReader<'_>, mover: Option<Player>) -> Result<Vec<Move>> {
    let mut moves = reader.position.judge()?.legal_moves()?;
    moves.retain(|legal| [mover, reader.viewer].into_iter().flatten().all(|only| only == legal.player));
    Ok(moves)
}

/// Reads a play or an answer that is complete. What a draw would bring is not for Tab to tell.
fn whole_move(transaction: &Transaction, tokens: &mut Tokens<'_>, mover: Option<Player>) -> Option<Move> {
    if tokens.rest().last().is_none_or(|last| last.is(",")) {
        return None;
    }
    let mut attempt = tokens.clone();
    let chosen = move_reader(transaction).read_legal_move(&mut attempt, mover).ok()?;
    if chosen.kind.cards().is_empty() && !matches!(chosen.kind, MoveKind::Choose(_)) {
        return None;
    }
    *tokens = attempt;
    Some(chosen)
}

/// The next words of the legal moves that begin as `tokens` do. Whole moves among them are made
/// first, so that `play wild ` goes on with the colours.
fn next_words(
    transaction: &mut Transaction,
    mut tokens: Tokens<'_>,
    mut mover: Option<Player>,
) -> Result<Vec<String>> {
    while let Some(chosen) = whole_move(transaction, &mut tokens, mover) {
        mover = Some(chosen.player);
        transaction.make(chosen)?;
    }
    words_of_moves(&move_reader(transaction), &tokens, mover)
}

/// The next words of the legal moves that begin with all of `tokens`.
fn words_of_moves(
    reader: &MoveReader<'_>,
    tokens: &Tokens<'_>,
    mover: Option<Player>,
) -> Result<Vec<String>> {
    let mut begun: Vec<String> =
        tokens.rest().iter().skip_while(|word| word.is(",")).map(|word| normalize(&word.text)).collect();
    if certain_command(tokens).is_some()
        && let Some(first) = begun.first_mut()
    {
        *first = first.trim_start_matches('/').to_owned();
    }
    let moves = offered_moves(reader, mover)?;
    let addressee = reader.position.addressee(mover);
    let mut found = Vec::new();
    let perspective = reader.position.perspective(reader.viewer)?;
    let typed: Vec<String> = moves.iter().map(|legal| move_words(perspective, legal)).collect();
    for (legal, command) in moves.iter().zip(&typed) {
        // A move that several bystanders could make needs its mover in front.
        let is_rival = |(other, same): (&Move, &String)| other.player != legal.player && same == command;
        if legal.player != addressee && moves.iter().zip(&typed).any(is_rival) {
            continue;
        }
        let mut command = Tokens::new(command);
        found.extend(word_after(&begun, &command));
        if command.take("choose")
            && certain_command(&command).is_none()
            && reader.position.setup.action_named(&command).is_none()
        {
            found.extend(word_after(&begun, &command));
        }
    }
    Ok(found)
}

/// The word of a move that follows those that are typed, if it begins with them.
fn word_after(begun: &[String], command: &Tokens<'_>) -> Option<String> {
    let mut parts = command.rest().iter();
    if !begun.iter().all(|typed| {
        parts.next().is_some_and(|part| normalize(&part.text) == *typed || part.is_command(typed))
    }) {
        return None;
    }
    parts.next().filter(|part| !part.is(",")).map(|part| quote(&part.text))
}

#[cfg(test)]
mod tests {
    use crate::session::Session;

    fn offered(script: &str, line: &str) -> Vec<String> {
        Session::new().after(&format!("deck classic; players 3; top red-9; {script}")).complete(line).1
    }

    #[test]
    fn nothing_is_offered_that_would_be_refused() {
        let dealt = "hand P1 red-1 wild; deal; mark here";
        assert_eq!(offered(dealt, "diff "), ["here"]);
        assert_eq!(offered(dealt, "goto "), ["end", "here", "start"]);
        assert_eq!([offered(dealt, "P1"), offered(dealt, "P2")].concat(), ["P1:"]);
        assert_eq!(offered(dealt, "expect not phase r"), ["round-over"]);
        assert_eq!(offered(dealt, "until mod u"), ["uno-call"]);
        assert_eq!(offered("deck flip; deal", "top wild p"), [""; 0]);
        let lines = [
            "goto here ",
            "diff here here ",
            "flip ",
            "top wild red ",
            "expect pile ",
            "expect turn P1 ",
            "expect score P1 ",
            "expect color red ",
            "deck classic ",
            "save game ",
            "redo",
            "bots random random random ",
        ];
        for line in lines {
            assert_eq!(offered(dealt, line), [""; 0], "after `{line}`");
        }
    }

    #[test]
    fn cards_and_house_rules_can_be_looked_up() {
        assert_eq!(offered("deal", "help rev"), ["reverse"]);
        assert_eq!(offered("deck house", "rules s"), ["skip", "stacking"]);
    }

    #[test]
    fn a_deck_is_offered_its_own_options() {
        assert_eq!(offered("deal", "deck classic+creeper+creeper.ex"), ["creeper.extra="]);
        assert_eq!(offered("deck minecraft", "deck classic+creeper."), [""; 0]);
        assert_eq!(offered("deal", "deck classic+wild."), ["wild.count=", "wild.points="]);
    }

    #[test]
    fn a_wild_goes_on_with_its_colours_in_a_view() {
        assert_eq!(offered("hand P1 red-1 red-2 wild; deal; view P1", "play wild b"), ["blue"]);
    }
}
