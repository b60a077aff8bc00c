//! What `expect` can say of zones, statuses and places.

use super::expect::{Assertion, as_set, card_name, read_cards, same};
use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Status, Value};
use crate::session::Session;
use crate::session::parse::tokens::Tokens;
use crate::text::{Problem, Result, count, normalize};
use crate::view::HIDDEN;

/// The order counts only where the cards lie on one another.
pub fn expect_zone(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let perspective = session.perspective()?;
    let zone = session.position.setup.read_zone(tokens, None)?;
    let label = perspective.zone_label(zone);
    let is_count = matches!(tokens.rest(), [only] if only.text.parse::<i128>().is_ok());
    let wanted = if is_count { Vec::new() } else { read_cards(session, tokens)? };
    let name = |card: Option<_>| card.map_or(Ok(HIDDEN.to_owned()), |card| card_name(session, card, &wanted));
    let found: Vec<String> = perspective.seen_in(zone).into_iter().map(name).collect::<Result<_>>()?;
    let in_words = |cards: Vec<String>| {
        if perspective.is_stack(zone) && !cards.is_empty() { cards.join(" ") } else { as_set(cards, " ") }
    };
    if !is_count {
        return Ok(same(&format!("{label} to hold"), in_words(wanted), in_words(found)));
    }
    let size = tokens.number("the number of cards", 0, usize::MAX)?;
    Ok(Assertion {
        holds: size == found.len(),
        wanted: format!("{label} to hold {}", count(size, "card")),
        found: format!("{}: {}", found.len(), in_words(found)),
    })
}

pub fn expect_status(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let perspective = session.perspective()?;
    let status = read_status(session, tokens)?;
    let label = perspective.status_label(status);
    let typed = tokens.need("the value")?;
    let found = match perspective.game.status(status) {
        _ if !perspective.statuses().contains(&status) => HIDDEN.to_owned(),
        // The table shows a truth as `on` or `off`.
        Value::Bool(truth) if matches!(&*normalize(&typed), "on" | "off") => {
            if *truth { "on" } else { "off" }.to_owned()
        }
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        _ => "none".to_owned(),
    };
    let holds = typed.to_lowercase() == found.to_lowercase();
    Ok(Assertion { holds, wanted: format!("{label} to be {typed}"), found })
}

/// `NAME`, `P NAME` or `P.NAME`.
fn read_status(session: &Session, tokens: &mut Tokens<'_>) -> Result<Status> {
    let setup = &session.position.setup;
    let catalog = setup.catalog()?;
    let first = tokens.need("a status")?;
    let is_the_tables = catalog.status_named(&normalize(&first)).is_ok_and(|(_, info)| !info.per_player);
    let (owner, name) = match (setup.player_named(&first), first.rsplit_once('.')) {
        (Some(owner), _) if !is_the_tables || tokens.rest().len() > 1 => {
            (Some(owner), tokens.need("a status")?)
        }
        (_, Some((owner, name))) if let Some(owner) = setup.player_named(owner) => {
            (Some(owner), name.to_owned())
        }
        _ => (None, first),
    };
    let names = catalog.statuses.iter().map(|status| &status.name);
    let (id, info) = catalog
        .status_named(&normalize(&name))
        .map_err(|_| Problem::syntax(format!("there is no status `{name}`")).suggest(&name, names))?;
    match (info.per_player, owner) {
        (true, None) => Err(Problem::syntax(format!("each player has a status `{name}`"))
            .help(format!("write `expect status P {name} VALUE`"))),
        (false, Some(_)) => Err(Problem::syntax(format!("`{name}` belongs to no player"))
            .help(format!("write `expect status {name} VALUE`"))),
        _ => Ok(Status(id, owner)),
    }
}

pub fn expect_place(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let game = session.position.game()?;
    let player = session.position.setup.read_player(tokens)?;
    let wanted = if tokens.take("none") { None } else { Some(tokens.number("the place", 1, MAX_PLAYERS)?) };
    let found = game.places().iter().position(|&placed| placed == player).map(|index| index + 1);
    let in_words = |place: Option<usize>| place.map_or("none".to_owned(), |place| place.to_string());
    Ok(same(&format!("{}'s place to be", game.name(player)), in_words(wanted), in_words(found)))
}
