//! `deck`, `players`, `seed` and `deal`.

use std::rc::Rc;

use super::table::is_move_word;
use crate::deck::DeckSpec;
use crate::deck::limits::MAX_NAME;
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::session::Session;
use crate::session::outcome::Outcome;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::position::Change;
use crate::session::timeline::setup::{Setup, default_names};
use crate::session::timeline::transaction::Transaction;
use crate::text::{Problem, Result, count, normalize, one_line};
use crate::view::quote;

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
            folded if is_move_word(&folded) => "it is a move",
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

pub fn set_deck(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    if tokens.is_done() {
        return Ok(Outcome::showing(format!("deck {}", one_line(&session.position.setup.spec.to_string()))));
    }
    let rules = session
        .load_deck(&DeckSpec::parse(&tokens.raw_rest().replace(['“', '”'], "\""))?, &session.folder)?;
    let told = format!("{}: {}.", rules.name, count(rules.catalog().card_count(), "card"));
    let setup = session.position.setup.with_rules(rules, &session.folder);
    setup.check_names()?;
    Ok(set_up(session, setup, tokens, &told)?.then(|session| {
        session.edits.latest = None;
        Ok(())
    }))
}

pub fn set_players(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let setup = &session.position.setup;
    if tokens.is_done() {
        return Ok(Outcome::showing(format!(
            "players {}",
            setup.names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(" ")
        )));
    }
    let typed: Vec<String> =
        tokens.rest().iter().filter(|word| !word.is(",")).map(|word| word.text.clone()).collect();
    tokens.raw_rest();
    let setup = setup.with_names(player_names(&typed)?);
    if setup.names != default_names(setup.names.len()) {
        setup.check_names()?;
    }
    let told = format!("{}.", count(setup.names.len(), "player"));
    set_up(session, setup, tokens, &told)
}

pub fn set_seed(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    if tokens.is_done() {
        return Ok(Outcome::showing(format!("seed {}", session.position.setup.seed)));
    }
    let seed = tokens.number("the seed", 0, u64::MAX)?;
    set_up(session, session.position.setup.with_seed(seed), tokens, &format!("Seed {seed}."))
}

/// Ends the game. What has been arranged for the next deal is kept, as far as it still can be.
fn set_up(session: &Session, setup: Setup, tokens: &Tokens<'_>, told: &str) -> Result<Outcome> {
    let timeline = &session.timeline;
    let is_planned = |&node: &usize| {
        session.position.round().is_none() && matches!(timeline.moment(node).change, Change::Arrange(_))
    };
    let planned: Vec<usize> = timeline.back_from(timeline.present).take_while(is_planned).collect();
    let mut lines = vec![told.to_owned()];
    let outcome = session.changing(|transaction: &mut Transaction| {
        transaction.push(Change::Setup(Rc::new(setup)), tokens.tidy())?;
        for command in planned.iter().rev().map(|&node| &timeline.moment(node).command) {
            if let Err(problem) = transaction.replay(command) {
                lines.push(format!("`{command}` is dropped: {}.", problem.message()));
            }
        }
        Ok(())
    })?;
    Ok(outcome.saying(lines.join("\n")))
}

pub fn deal(session: &Session, _: &mut Tokens<'_>) -> Result<Outcome> {
    session.changing(Transaction::deal)
}

pub fn deal_again(transaction: &mut Transaction, _: &mut Tokens<'_>) -> Result<()> {
    transaction.deal()
}
