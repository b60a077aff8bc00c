//! The words that a player or a mod's action may not have as a name.

use std::rc::Rc;

use crate::deck::limits::MAX_NAME;
use crate::deck::{DeckSpec, Library, Rulebook};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::session::timeline::default_names;
use crate::text::{Problem, Result, normalize, one_line};

/// These are moves under every deck, even where an answer could stand.
const MOVES: [&str; 4] = ["play", "draw", "pass", "choose"];

/// The other commands that wildcraft writes with no `/` into saved games and tests, where they must mean
/// the same under every deck. A command that is written as `/NAME` when its name is taken is not listed.
const COMMANDS: &str =
    "deck players seed deal hand give top flip pile dealer turn direction score eval step expect";

pub fn is_reserved(word: &str) -> bool {
    MOVES.into_iter().chain(COMMANDS.split(' ')).any(|name| name.eq_ignore_ascii_case(word))
}

/// The names for `players N` or `players NAME…`.
pub fn player_names(typed: &[String]) -> Result<Rc<[String]>> {
    let number = if let [only] = typed { only.parse::<i128>().ok() } else { None };
    let players = number.unwrap_or(typed.len() as i128);
    if !(MIN_PLAYERS as i128..=MAX_PLAYERS as i128).contains(&players) {
        return Err(Problem::illegal(format!(
            "a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}"
        )));
    }
    if number.is_some() {
        return Ok(default_names(players as usize));
    }
    for (index, name) in typed.iter().enumerate() {
        let fault = match normalize(name) {
            folded if folded.is_empty() || one_line(name) != *name => {
                "it is blank, or has a control character or an outer space"
            }
            _ if name.chars().count() > MAX_NAME => "it is too long",
            // Typed to pick that player, it would make the move.
            folded if MOVES.contains(&&*folded) => "it is a move",
            // As in `view all` and `expect winner none`.
            folded if matches!(&*folded, "all" | "none") => "commands take that word in a player's place",
            folded if folded.parse::<i128>().is_ok() => "it is a number",
            folded if typed[..index].iter().any(|earlier| normalize(earlier) == folded) => {
                "another player has that name"
            }
            _ => continue,
        };
        return Err(Problem::syntax(format!("`{}` cannot name a player: {fault}", one_line(name))));
    }
    Ok(typed.into())
}

/// Loads a deck, and refuses one with an action that could not be typed.
pub fn load_rules(spec: &DeckSpec, library: &mut dyn Library, coverage: bool) -> Result<Rulebook> {
    let rules = Rulebook::load(spec, library, coverage)?;
    let mut actions = rules.mods().iter().flat_map(|script| &script.declared.actions);
    match actions.find(|declared| is_reserved(&normalize(&declared.action.name))) {
        None => Ok(rules),
        Some(declared) => Err(Problem::load(format!(
            "`{}` is a command that saved games and tests use, so it cannot name an action",
            declared.action.name
        ))
        .at((declared.locate)())
        .help("pick another name")),
    }
}
