//! The methods of `game` that change it. They act at once; the hooks that they set off run later.

use super::Member;
use super::invocation::Invocation;
use super::member::{act, effect, play, roll};
use super::values::wrong;
use crate::engine::limits::{MAX_DRAW, MAX_OPTIONS, MAX_POINTS};
use crate::engine::{Argument, Direction, EventKind, Players, Reason, Value, Zone};
use crate::text::{Problem, Result};

pub const MEMBERS: &[Member] = &[
    play(
        "draw(player, count, reason?)",
        "Draws, and gives the cards. The reason is \"effect\" if left out.",
        draw,
    ),
    play(
        "give(player, card)",
        "Moves a card, from wherever it is, to the player's hand.",
        effect!(s, player = s.player(0) => move_card(s, 1, Zone::Hand(player))?),
    ),
    play(
        "bury(card)",
        "Moves a card to the discard pile, under the top card.",
        effect!(s => move_card(s, 0, Zone::Discard)?),
    ),
    play(
        "put_on_pile(card)",
        "Moves a card to the top of the draw pile.",
        effect!(s => move_card(s, 0, Zone::Pile)?),
    ),
    play(
        "store(card)",
        "Puts a card aside, face down, in `game.stored`.",
        effect!(s, owner = s.owner() => move_card(s, 0, Zone::Store(owner))?),
    ),
    play(
        "swap_hands(player, other)",
        "Swaps two hands, unless someone has just gone out.",
        effect!(s, player = s.player(0), other = s.player(1) => s.referee.swap_hands(player, other)),
    ),
    play("pass_hands(direction?)", "Passes every hand on, in the direction of play if left out.", pass_hands),
    play("turn_over()", "Turns over both piles and all hands.", |s| {
        s.context.meter.charge(s.referee.game.card_count() / 16);
        s.referee.turn_over();
        Ok(Value::Nothing)
    }),
    play(
        "set_color(color)",
        "Sets the colour in play, so that nobody is asked for one.",
        effect!(s, color = s.color(0) => s.game().set_color(color)),
    ),
    play("skip(who?)", "The next player, that many players, or the named player loses a turn.", skip),
    play("reverse()", "Changes the direction of play.", effect!(s => s.game().reverse())),
    play(
        "give_turn(player)",
        "The player is next, when this turn ends.",
        effect!(s, player = s.player(0) => s.game().give_turn(player)),
    ),
    play("end_turn()", "Ends the present turn.", effect!(s => s.game().end_turn())),
    play(
        "keep_turn()",
        "The player on turn moves again after this move, and it stays one turn.",
        effect!(s => s.game().keep_turn()),
    ),
    play(
        "take_effect(card)",
        "The card has its effect now, for the player on turn, by every mod but this one.",
        |s| {
            let (card, asking) = (s.card(0)?, s.owner().ok());
            s.referee.take_effect(card, asking)?;
            Ok(Value::Nothing)
        },
    ),
    play(
        "finish(player)",
        "The player takes the next place and leaves the round, which goes on for the other places.",
        effect!(s, player = s.player(0) => s.game().finish(player)),
    ),
    play(
        "end_round(winner?)",
        "Ends the round when this hook is done, with this winner or with none.",
        effect!(s, winner = s.optional_player(0) => s.game().declare_round_over(winner)),
    ),
    play(
        "offer(players, action, argument?)",
        "Opens an action until the next play, draw or response.",
        offer,
    ),
    play(
        "add_penalty(count)",
        "Adds cards to the penalty, or starts one for the next player.",
        effect!(s, count = s.number(0, 0..=MAX_DRAW.into()) => s.referee.add_penalty(count as u32)?),
    ),
    play(
        "send_penalty(player)",
        "Aims the penalty at this player.",
        effect!(s, player = s.player(0) => s.game().send_penalty(player)),
    ),
    play(
        "charge_penalty(player)",
        "This player draws the penalty now, and its victim keeps the turn.",
        effect!(s, player = s.player(0) => s.referee.charge_penalty(player)?),
    ),
    play(
        "cancel_penalty()",
        "Nobody draws the penalty, and its victim keeps the turn.",
        effect!(s => s.referee.cancel_penalty()),
    ),
    play(
        "knock_out(player)",
        "The player is out of the round.",
        effect!(s, player = s.player(0) => s.game().knock_out(player)),
    ),
    act(
        "eliminate(player)",
        "The player is out of the match.",
        effect!(s, player = s.player(0) => s.game().eliminate(player)),
    ),
    act(
        "team_up(players)",
        "These players win and score together in this round.",
        effect!(s, players = s.audience(0) => s.game().team_up(players)),
    ),
    act("set_seats(players)", "Seats these players in this order.", set_seats),
    act(
        "add_score(player, points)",
        "Adds to the player's score; the points may be negative.",
        effect!(s, player = s.player(0), points = s.number(1, -MAX_POINTS..=MAX_POINTS) => s.referee.add_score(player, points)?),
    ),
    act("reveal(player, card, to?)", "The player shows a card to everyone, or to the given players.", |s| {
        let (player, card, to) = (s.player(0)?, s.card(1)?, s.audience(2)?);
        let face = s.game().face(card);
        let seen_by = to.union(s.game().own_audience(player));
        s.game().emit_to(EventKind::Revealed { player, face }, seen_by);
        Ok(Value::Nothing)
    }),
    act("show_hand(player, to?)", "Shows a hand to everyone, or to the given players.", |s| {
        let (player, to) = (s.player(0)?, s.audience(1)?);
        s.context.meter.charge(s.referee.game.hand(player).len());
        s.game().show_hand(player, to);
        Ok(Value::Nothing)
    }),
    act(
        "say(text, to?)",
        "Tells everyone something, or only the given players.",
        effect!(s, text = s.text(0), to = s.audience(1) => s.game().emit_to(EventKind::Said { text }, to)),
    ),
    act(
        "tally(name, amount?)",
        "Adds 1, or the amount, to a counter that `sim` and `compare` report.",
        |s| {
            let amount = if s.args.len() > 1 { s.number(1, -MAX_POINTS..=MAX_POINTS)? } else { 1 };
            let name = s.text(0)?;
            s.game().emit_to(EventKind::Counted { name, amount }, Players::NONE);
            Ok(Value::Nothing)
        },
    ),
    roll("random(count)", "A number from 0 to one less than `count`, from the game's seed.", |s| {
        let count = s.number(0, 1..=MAX_POINTS)?;
        Ok((s.game().rng().below(count as usize) as i64).into())
    }),
    roll("pick(list)", "One item at random, or nothing from an empty list.", |s| {
        let list = s.list(0)?;
        Ok(s.game().rng().pick(list).cloned().unwrap_or_default())
    }),
    roll("shuffle(list)", "The list in a random order.", |s| {
        let mut list = s.list(0)?.to_vec();
        s.game().rng().shuffle(&mut list);
        Ok(Value::List(list.into()))
    }),
];

fn draw(s: &mut Invocation<'_>) -> Result<Value> {
    let (player, count) = (s.player(0)?, s.number(1, 0..=MAX_DRAW.into())?);
    let reason = if s.args.len() > 2 { Reason::named(&s.text(2)?) } else { Reason::Effect };
    if count == 0 {
        s.game().in_vain("draw", "the count is 0");
    } else if s.game().out().contains(player) {
        s.game().in_vain("draw", "the player is out of the round");
    }
    let brought = s.referee.draw(player, count as u32, &reason)?;
    let hand = s.referee.game.hand(player);
    Ok(s.cards(&hand[hand.len() - brought..]))
}

fn move_card(s: &mut Invocation<'_>, index: usize, to: Zone) -> Result<()> {
    let card = s.card(index)?;
    s.context.meter.charge(s.referee.game.card_count() / 32);
    s.referee.move_card(card, to);
    Ok(())
}

fn pass_hands(s: &mut Invocation<'_>) -> Result<Value> {
    let direction = match s.args.first().map(|_| s.word(0)).transpose()?.map(|word| &**word) {
        None => s.referee.game.direction(),
        Some("left") => Direction::Left,
        Some("right") => Direction::Right,
        Some(_) => return Err(wrong("\"left\" or \"right\"", &s.args[0])),
    };
    s.referee.pass_hands(direction);
    Ok(Value::Nothing)
}

fn skip(s: &mut Invocation<'_>) -> Result<Value> {
    match s.args.first() {
        None => s.game().skip(1),
        Some(Value::Number(_)) => {
            let count = s.number(0, 0..=100)?;
            s.game().skip(count as u32);
        }
        Some(_) => {
            let player = s.player(0)?;
            s.game().skip_player(player);
        }
    }
    Ok(Value::Nothing)
}

fn offer(s: &mut Invocation<'_>) -> Result<Value> {
    let (name, owner, catalog) = (s.word(1)?, s.owner()?, s.referee.catalog);
    let own = || catalog.all_actions().filter(|(_, action)| catalog.function(action.handler).owner == owner);
    let (id, action) = own().find(|(_, action)| action.name == **name).ok_or_else(|| {
        Problem::script(format!("this mod declares no action `{name}`"))
            .suggest(name, own().map(|(_, action)| &action.name))
    })?;
    let argument = s.args.get(2).map(|argument| s.context.to_choice(argument)).transpose()?;
    if argument.is_some() == (action.takes == Argument::Nothing) {
        let takes = if argument.is_some() { "nothing" } else { "an argument" };
        return Err(
            Problem::script(format!("`{name}` is declared to take {takes}")).help("see the setting `takes`")
        );
    }
    for &player in &s.player_list(0)? {
        s.referee.offer(player, id, argument.clone());
    }
    s.context.meter.charge(s.referee.game.offers().len() / 8);
    if s.game().offers().len() > MAX_OPTIONS {
        return Err(Problem::script(format!("more than {MAX_OPTIONS} offers are open")));
    }
    Ok(Value::Nothing)
}

fn set_seats(s: &mut Invocation<'_>) -> Result<Value> {
    let order = s.player_list(0)?;
    if order.iter().copied().collect::<Players>().len() != order.len() {
        return Err(Problem::script("a player is in the list twice"));
    }
    s.game().set_seats(&order);
    Ok(Value::Nothing)
}
