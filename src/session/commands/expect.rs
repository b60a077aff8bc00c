//! `expect`: assertions, which fail with what was wanted and what was found.

use std::rc::Rc;

use super::moves::secrecy::has_open_verdict;
use super::table::certain_command;
use super::{outcome_of, present_reader};
use crate::engine::limits::{MAX_PLAYERS, MAX_POINTS};
use crate::engine::{
    Card, Catalog, Choice, Event, EventKind, Game, Move, MoveKind, Player, Status, Value, Wanted, Zone,
};
use crate::session::parse::{CardReader, EventPattern, Token, Tokens, read_color, read_direction};
use crate::session::state::{Outcome, Session};
use crate::text::{Problem, ProblemKind, Result, count, normalize};
use crate::view::{HIDDEN, Perspective, move_command, quote, status_words};
use crate::view::{LaidCard, shared_result, stack_words};

pub const EXPECTATIONS: [(&str, &str); 23] = [
    ("turn", "turn P|none"),
    ("hand", "hand P N, hand P CARD…"),
    ("holds", "holds P CARD…"),
    ("zone", "zone ZONE N, zone ZONE CARD…|none"),
    ("status", "status [P] NAME VALUE"),
    ("place", "place P N|none"),
    ("top", "top CARD|none"),
    ("color", "color COLOR|none [on ZONE]"),
    ("score", "score P N"),
    ("winner", "winner P|none"),
    ("loser", "loser P|none"),
    ("together", "together won|lost"),
    ("phase", "phase playing|round-over|match-over"),
    ("direction", "direction left|right"),
    ("dealer", "dealer P"),
    ("pile", "pile N"),
    ("out", "out P…|none"),
    ("question", "question P [OPTION…], question none"),
    ("moves", "moves [P:] MOVE; MOVE…, moves none"),
    ("event", "event WORD…"),
    ("sees", "sees P OTHER [CARD]"),
    ("legal", "legal COMMAND"),
    ("refused", "refused COMMAND"),
];

pub const PHASES: [&str; 3] = ["playing", "round-over", "match-over"];

/// What an expectation came to.
struct Assertion {
    holds: bool,
    wanted: String,
    found: String,
}

fn same(what: &str, wanted: impl ToString, found: impl ToString) -> Assertion {
    let wanted = wanted.to_string();
    let found = found.to_string();
    Assertion { holds: wanted == found, wanted: format!("{what} {wanted}"), found }
}

fn name_or_none(game: &Game, player: Option<Player>) -> &str {
    player.map_or("none", |player| game.name(player))
}

/// In sorted order, for lists whose order does not matter.
fn as_set(mut items: Vec<String>, separator: &str) -> String {
    items.sort_unstable();
    if items.is_empty() { "none".to_owned() } else { items.join(separator) }
}

pub fn expect(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let negated = tokens.take("not") || tokens.take("no");
    let names = EXPECTATIONS.map(|(name, _)| name);
    let typed = normalize(&tokens.need("what to expect")?).replace("colour", "color");
    let Assertion { holds, wanted, found } = match typed.as_str() {
        "refused" | "legal" => expect_verdict(session, tokens, &typed)?,
        name if names.contains(&name) => expect_of_game(session, name, tokens)?,
        _ => {
            return Err(Problem::syntax(format!("there is no `expect {typed}`"))
                .suggest(&typed, names)
                .help("`help expect` lists them"));
        }
    };
    tokens.finish()?;
    if holds != negated {
        return Ok(Outcome::default());
    }
    let not = if negated { "not " } else { "" };
    Err(Problem::expectation(format!("expected {not}{wanted}, but found {found}")))
}

fn expect_verdict(session: &Session, tokens: &mut Tokens<'_>, verdict: &str) -> Result<Assertion> {
    let command = tokens.raw_rest();
    let mut inner = Tokens::new(command);
    if inner.is_done() || certain_command(&inner).is_some_and(|command| command.name == "expect") {
        return Err(Problem::syntax("a move or a command, other than `expect`, is missing"));
    }
    if !has_open_verdict(&session.transaction(), &mut inner.clone())? {
        session.refuse_in_a_view(&format!("expect {verdict} {command}"))?;
    }
    let refusal = match outcome_of(session, &mut inner) {
        Err(fault) if !matches!(fault.kind(), ProblemKind::Syntax | ProblemKind::Illegal) => {
            return Err(fault);
        }
        result => result.err(),
    };
    Ok(Assertion {
        holds: refusal.is_some() == (verdict == "refused"),
        wanted: format!("`{command}` to be {verdict}"),
        found: refusal.map_or("it legal".to_owned(), |refusal| format!("it refused: {}", refusal.message())),
    })
}

fn player_or_none(session: &Session, tokens: &mut Tokens<'_>) -> Result<Option<Player>> {
    if tokens.take("none") { Ok(None) } else { session.setup().read_player(tokens).map(Some) }
}

fn read_cards(session: &Session, tokens: &mut Tokens<'_>) -> Result<Vec<String>> {
    let Perspective { game, catalog, .. } = session.perspective()?;
    let cards = CardReader::new(session.setup(), game.side())?.read_some_or_none(tokens)?;
    Ok(cards.iter().map(|card| wanted_name(catalog, card)).collect())
}

fn wanted_name(catalog: &Catalog, card: &Wanted) -> String {
    match card.back {
        Some(back) => format!("{}/{}", catalog.face(card.face).name, catalog.face(back).name),
        None => catalog.face(card.face).name.clone(),
    }
}

/// A card's name; with its back too, if the test names backs. Only `view all` may ask about those.
fn card_name(session: &Session, card: Card, wanted: &[String]) -> Result<String> {
    let Perspective { game, catalog, .. } = session.perspective()?;
    let name = |card: Card| &catalog.face(game.face(card)).name;
    let both = format!("{}/{}", name(card), name(card.turned_over()));
    let names_its_back =
        |wanted: &String| catalog.is_two_sided() && wanted.starts_with(&format!("{}/", name(card)));
    let shows_back = session.viewer().is_none()
        && (wanted.contains(&both) || wanted.iter().any(names_its_back) && !wanted.contains(name(card)));
    Ok(if shows_back { both } else { name(card).clone() })
}

fn expect_of_game(session: &Session, name: &str, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let Some(game) = &session.position().game else {
        return Err(Problem::expectation(format!(
            "expected a game to check `{name}` in, but found none dealt"
        )));
    };
    let (setup, name_of) = (session.setup(), |player| name_or_none(game, player));
    Ok(match name {
        "turn" => same("turn", name_of(player_or_none(session, tokens)?), name_of(game.awaited())),
        "dealer" => same("dealer", game.name(setup.read_player(tokens)?), game.name(game.dealer())),
        "direction" => same("direction", read_direction(tokens)?.name(), game.direction().name()),
        "pile" => same("a pile of", tokens.number("the number of cards", 0, usize::MAX)?, game.pile().len()),
        "phase" => same("phase", PHASES[tokens.one_of("the phase", &PHASES)?], game.phase().name()),
        "winner" => expect_side(session, game, name, game.winner(), tokens)?,
        "loser" => expect_side(session, game, name, game.result().loser(), tokens)?,
        "together" => {
            let (words, found) = (["lost", "won"], shared_result(game.result()));
            let wanted = words[tokens.one_of("the result", &words)?];
            same("the table to have", wanted, found.unwrap_or("no such result"))
        }
        "hand" | "holds" => expect_hand(session, name == "holds", tokens)?,
        "zone" => expect_zone(session, tokens)?,
        "status" => expect_status(session, tokens)?,
        "place" => expect_place(session, tokens)?,
        "top" => expect_top(session, game, tokens)?,
        "color" => expect_color(session, game, tokens)?,
        "score" => expect_score(session, game, tokens)?,
        "out" => expect_out(session, game, tokens)?,
        "question" => expect_question(session, tokens)?,
        "moves" => expect_moves(session, tokens)?,
        "event" => expect_event(session, tokens)?,
        "sees" => expect_sight(session, tokens)?,
        _ => return Err(Problem::syntax(format!("there is no `expect {name}`"))),
    })
}

/// A partner of the winner or the loser will do as well.
fn expect_side(
    session: &Session,
    game: &Game,
    what: &str,
    found: Option<Player>,
    tokens: &mut Tokens<'_>,
) -> Result<Assertion> {
    let wanted = player_or_none(session, tokens)?;
    let as_partner = wanted.zip(found).is_some_and(|(wanted, found)| game.are_partners(wanted, found));
    Ok(same(what, name_or_none(game, wanted), name_or_none(game, if as_partner { wanted } else { found })))
}

fn expect_top(session: &Session, game: &Game, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let wanted = read_cards(session, tokens)?;
    let found = game.top().map(|top| card_name(session, top, &wanted)).transpose()?;
    Ok(same("top", as_set(wanted, " "), found.as_deref().unwrap_or("none")))
}

fn expect_color(session: &Session, game: &Game, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let catalog = session.setup().catalog()?;
    let is_none = catalog.color_named("none").is_none() && tokens.take("none");
    let wanted = if is_none { "none" } else { catalog.color_name(read_color(tokens, catalog)?) };
    let zone = if tokens.take("on") { session.setup().read_zone(tokens, None)? } else { Zone::Discard };
    let top = game.cards_in(zone).len().saturating_sub(1);
    if !game.audience_of(zone, top).admits(session.viewer()) {
        session.refuse_in_a_view("expect color")?;
    }
    Ok(same("colour", wanted, game.color_of(catalog, zone).map_or("none", |color| catalog.color_name(color))))
}

fn expect_score(session: &Session, game: &Game, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let player = session.setup().read_player(tokens)?;
    let wanted = tokens.number("the score", -MAX_POINTS, MAX_POINTS)?;
    Ok(same(&format!("{}'s score to be", game.name(player)), wanted, game.scores()[player.index()]))
}

fn expect_out(session: &Session, game: &Game, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let mut wanted = Vec::from_iter(player_or_none(session, tokens)?);
    while !tokens.is_done() {
        wanted.push(session.setup().read_player(tokens)?);
    }
    let found = game.players().filter(|&player| game.out().contains(player)).collect();
    let names = |players: Vec<Player>| {
        as_set(players.into_iter().map(|player| game.name(player).to_owned()).collect(), " ")
    };
    Ok(same("out", names(wanted), names(found)))
}

fn expect_event(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let pattern = EventPattern::read(&mut tokens.clone(), session.setup())?;
    let records = session.perspective()?.records(&last_events(session));
    let lines: Vec<String> = records.iter().map(|record| format!("\n  {}", record.line())).collect();
    Ok(Assertion {
        holds: records.iter().any(|record| pattern.fits(record)),
        wanted: format!("an event with `{}`", tokens.raw_rest()),
        found: if lines.is_empty() { "no events".to_owned() } else { format!("these:{}", lines.concat()) },
    })
}

/// The events of the last command that changed the game.
fn last_events(session: &Session) -> Vec<Event> {
    let nodes = session.timeline.last_command();
    nodes.into_iter().flat_map(|node| session.moment(node).events.to_vec()).collect()
}

/// One number is a count. `just 7` is the card, in a deck that has one of that name.
fn is_a_count(tokens: &mut Tokens<'_>) -> bool {
    let is_number = |token: &Token| token.text.parse::<i128>().is_ok();
    if matches!(tokens.rest(), [just, card] if just.is("just") && is_number(card)) {
        tokens.skip(1);
        return false;
    }
    matches!(tokens.rest(), [only] if is_number(only))
}

fn expect_hand(session: &Session, among_others: bool, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let player = session.setup().read_player(tokens)?;
    let game = session.position().game()?;
    let name = game.name(player);
    let hand = game.hand(player);
    let is_open = session.position().judge()?.sees_hand(session.viewer(), player)?;
    let is_count = !among_others && is_a_count(tokens);
    let wanted = if is_count { Vec::new() } else { read_cards(session, tokens)? };
    let catalog = session.setup().catalog()?;
    let is_seen = |card: Card| is_open || catalog.face(game.face(card)).is_face_up;
    let shown =
        |&card: &Card| if is_seen(card) { card_name(session, card, &wanted) } else { Ok(HIDDEN.to_owned()) };
    let mut held: Vec<String> = hand.iter().map(shown).collect::<Result<_>>()?;
    let cards = as_set(held.clone(), " ");
    if is_count {
        let wanted = tokens.number("the number of cards", 0, usize::MAX)?;
        return Ok(Assertion {
            holds: wanted == hand.len(),
            wanted: format!("{name} to hold {}", count(wanted, "card")),
            found: format!("{}: {cards}", hand.len()),
        });
    }
    let mut take =
        |card: &String| held.iter().position(|other| other == card).map(|at| held.remove(at)).is_some();
    let holds = wanted.iter().all(&mut take) && (among_others && !wanted.is_empty() || held.is_empty());
    Ok(Assertion {
        holds,
        wanted: format!("{name} to hold {}{}", if among_others { "" } else { "just " }, as_set(wanted, " ")),
        found: cards,
    })
}

fn expect_question(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let player = player_or_none(session, tokens)?;
    let mut question = session.visible_state()?.question;
    // A poll is a question for each who has yet to answer.
    if let Some(open) = &mut question
        && let Some(name) = player.map(|player| session.setup().name(player))
        && let Some(asked) =
            open.poll.take().into_iter().flat_map(|poll| poll.waiting).find(|asked| asked.player == name)
    {
        open.player = asked.player;
        open.options = asked.options;
    }
    let options: Vec<String> = std::iter::from_fn(|| tokens.next())
        .filter(|word| word != ",")
        .map(|word| normalize(&word))
        .collect();
    let describe = |player: &str, options: Vec<String>| {
        if options.is_empty() {
            format!("for {player}")
        } else {
            format!("for {player} with the options {}", as_set(options, " "))
        }
    };
    let found = match question {
        None => "none".to_owned(),
        // The options are compared only if some are named.
        Some(open) if options.is_empty() => describe(&open.player, Vec::new()),
        Some(open) => describe(&open.player, open.options.iter().map(|option| normalize(option)).collect()),
    };
    let wanted = player.map(|player| describe(session.setup().name(player), options));
    Ok(same("question", wanted.as_deref().unwrap_or("none"), found))
}

/// Without `P:` in front, the moves are all the legal moves there are; with it, all of P's.
fn expect_moves(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let reader = present_reader(session);
    let mut wanted = Vec::new();
    let mut movers = Vec::new();
    let typed = if tokens.take("none") { "" } else { tokens.raw_rest() };
    let awaited = session.position().game()?.awaited().unwrap_or_default();
    for command in typed.split(';').filter(|command| !command.trim().is_empty()) {
        let tokens = &mut Tokens::new(command);
        movers.extend(reader.named_mover(tokens)?);
        if tokens.take("none") {
            continue;
        }
        let mover = movers.last().copied().unwrap_or(awaited);
        // Reading another's move would look at their cards, and their moves are never listed.
        if reader.viewer.is_some_and(|viewer| viewer != mover) {
            wanted.push(command.trim().to_owned());
            continue;
        }
        wanted.push(match reader.read_move(tokens, mover) {
            Ok(chosen) => {
                tokens.finish()?;
                let perspective = session.perspective()?;
                move_command(perspective, &in_listed_order(perspective, chosen))
            }
            Err(refusal) if refusal.kind() == ProblemKind::Illegal => command.trim().to_owned(),
            Err(fault) => return Err(fault),
        });
    }
    let prefixes: Vec<String> =
        movers.iter().map(|&mover| format!("{}: ", quote(session.setup().name(mover)))).collect();
    let mut found = session.visible_state()?.moves;
    found.retain(|command| prefixes.is_empty() || prefixes.iter().any(|prefix| command.starts_with(prefix)));
    Ok(same("the moves", as_set(wanted, "; "), as_set(found, "; ")))
}

/// Where the order within a move makes no other move, it is listed in one order only.
fn in_listed_order(Perspective { game, catalog, .. }: Perspective<'_>, mut chosen: Move) -> Move {
    let options = game.question().and_then(|question| question.options_for(chosen.player));
    match (&mut chosen.kind, options) {
        (MoveKind::PlaySeveral(cards) | MoveKind::PlayOnto(cards, _), _)
            if catalog.has_whole_plays() && !catalog.format.ordered_plays =>
        {
            cards.sort_by_key(|&card| (game.face(card), game.face(card.turned_over())));
        }
        (MoveKind::Choose(Choice::Several(picked)), Some(options)) => {
            let name = |choice: &Choice| game.choice_name(catalog, choice);
            Rc::make_mut(picked)
                .sort_by_key(|one| options.iter().position(|option| name(option) == name(one)));
        }
        _ => {}
    }
    chosen
}

/// A hand or a card counts as seen if it lies open, or if the last command showed it.
fn expect_sight(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let setup = session.setup();
    let game = session.position().game()?;
    let viewer = setup.read_player(tokens)?;
    let owner = setup.read_player(tokens)?;
    if session.viewer().is_some_and(|eyes| eyes != viewer) {
        session.refuse_in_a_view("expect sees")?;
    }
    let mut sees_hand = session.position().judge()?.sees_hand(Some(viewer), owner)?;
    let mut seen = Vec::new();
    if sees_hand {
        seen.extend(game.hand(owner).iter().map(|&card| game.face(card)));
    }
    for event in last_events(session).into_iter().filter(|event| event.seen_by.contains(viewer)) {
        match event.kind {
            EventKind::Revealed { player, face } if player == owner => seen.push(face),
            EventKind::HandShown { player, faces } if player == owner => {
                sees_hand = true;
                seen.extend(faces.iter());
            }
            _ => {}
        }
    }
    let catalog = setup.catalog()?;
    if catalog.is_two_sided() && viewer != owner {
        seen.extend(game.hand(owner).iter().map(|card| game.face(card.turned_over())));
    }
    let seen: Vec<String> = seen.into_iter().map(|face| catalog.face(face).name.clone()).collect();
    let cards = (!tokens.is_done()).then(|| read_cards(session, tokens)).transpose()?;
    let (viewer, owner) = (game.name(viewer), game.name(owner));
    let what = cards.as_ref().map_or("hand".to_owned(), |cards| cards.join(" "));
    Ok(Assertion {
        holds: cards.as_ref().map_or(sees_hand, |cards| cards.iter().all(|card| seen.contains(card))),
        wanted: format!("{viewer} to see {owner}'s {what}"),
        found: format!("that they see {}", as_set(seen, " ")),
    })
}

/// The order counts only where the cards lie on one another.
fn expect_zone(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let perspective = session.perspective()?;
    let zone = session.setup().read_zone(tokens, None)?;
    let label = perspective.zone_label(zone);
    let is_count = is_a_count(tokens);
    let reader = CardReader::new(session.setup(), perspective.game.side())?;
    let laid = if is_count { Vec::new() } else { reader.read_stacks(tokens)? };
    let names: Vec<String> = laid.iter().map(|card| wanted_name(perspective.catalog, card)).collect();
    let color_name = |card: &Wanted| card.color.map(|color| perspective.catalog.color_name(color));
    let wanted = stack_words(laid.iter().zip(&names).map(|(card, name)| LaidCard {
        name,
        color: color_name(card),
        covers: card.covers,
    }));
    let seen = perspective.seen_in(zone);
    let name = |card: &Option<_>| card.map_or(Ok(HIDDEN.to_owned()), |card| card_name(session, card, &names));
    let there: Vec<String> = seen.iter().map(name).collect::<Result<_>>()?;
    // Stacks and colours count only if the test names any.
    let (has_stacks, has_colors) =
        (laid.iter().any(|it| it.covers), laid.iter().any(|it| it.color.is_some()));
    let found =
        seen.iter().zip(&there).zip(perspective.coverings(zone)).map(|((card, name), covers)| LaidCard {
            name,
            color: card.filter(|_| has_colors).and_then(|card| perspective.color_named_for(card)),
            covers: covers && has_stacks,
        });
    let found = stack_words(found);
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

fn expect_status(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let perspective = session.perspective()?;
    let status = read_status(session, tokens)?;
    let label = perspective.status_label(status);
    let mut typed = tokens.need("the value")?;
    while matches!(perspective.game.status(status), Value::Text(_))
        && let Some(word) = tokens.next()
    {
        typed = format!("{typed} {word}");
    }
    let is_list = matches!(perspective.game.status(status), Value::List(_));
    while is_list && tokens.take(",") {
        typed = format!("{typed}, {}", tokens.need("the next item")?);
    }
    let found = match perspective.game.status(status) {
        _ if !perspective.statuses().contains(&status) => HIDDEN.to_owned(),
        // The table shows a truth as `on` or `off`.
        Value::Bool(truth) if matches!(&*normalize(&typed), "on" | "off") => {
            if *truth { "on" } else { "off" }.to_owned()
        }
        Value::Bool(truth) => truth.to_string(),
        other => status_words(other, &str::to_owned).unwrap_or_else(|| "none".to_owned()),
    };
    let holds = typed.to_lowercase() == found.to_lowercase();
    Ok(Assertion { holds, wanted: format!("{label} to be {typed}"), found })
}

/// `NAME`, `P NAME` or `P.NAME`.
fn read_status(session: &Session, tokens: &mut Tokens<'_>) -> Result<Status> {
    let setup = session.setup();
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

fn expect_place(session: &Session, tokens: &mut Tokens<'_>) -> Result<Assertion> {
    let game = session.position().game()?;
    let player = session.setup().read_player(tokens)?;
    let wanted = if tokens.take("none") { None } else { Some(tokens.number("the place", 1, MAX_PLAYERS)?) };
    let found = game.places().iter().position(|&placed| placed == player).map(|index| index + 1);
    let in_words = |place: Option<usize>| place.map_or("none".to_owned(), |place| place.to_string());
    Ok(same(&format!("{}'s place to be", game.name(player)), in_words(wanted), in_words(found)))
}
