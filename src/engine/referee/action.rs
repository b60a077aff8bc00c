//! Offering and taking the moves that mods add.

use super::{IS_OUT, Referee, draw, turn};
use crate::engine::catalog::payload::Acted;
use crate::engine::catalog::{Call, Role};
use crate::engine::judge::has_free_turn;
use crate::engine::model::{ActionId, Choice, EventKind, FunctionId, Player, Players};
use crate::engine::state::Offer;
use crate::text::Result;

/// Opens an action to a player. Whom it is about is its argument, if that is a player.
pub fn offer(referee: &mut Referee<'_>, to: Player, action: ActionId, argument: Option<Choice>) {
    let about = if let Some(Choice::Player(player)) = argument { player } else { to };
    if referee.game.is_out(to) {
        referee.note_futile("offer", IS_OUT);
    }
    if referee.game.agenda.offer_of(to, action, &argument).is_none() {
        referee.game.agenda.add_offer(Offer { to, action, argument, about });
    }
}

pub fn take_action(
    referee: &mut Referee<'_>,
    player: Player,
    id: ActionId,
    argument: &Option<Choice>,
) -> Result<()> {
    let (game, catalog, action) = (&mut *referee.game, referee.catalog, referee.catalog.action(id));
    let taken = game.agenda.offer_of(player, id, argument).map(|offer| offer.about);
    // First come, first served: the mod's other offers about that player close too.
    let owner = |action: ActionId| catalog.function(catalog.action(action).handler).owner;
    game.agenda.close_offers_if(|offer| Some(offer.about) == taken && owner(offer.action) == owner(id));

    let seen_by =
        if action.is_secret { Players::only(player) } else { Choice::audience(argument.as_ref(), player) };
    let cause = game.emit_to(EventKind::Acted { player, action: id, argument: argument.clone() }, seen_by);
    game.set_cause(cause);
    let call = Call::TakeAction(Acted { player, choice: argument.clone(), offered: taken.is_some() });
    match action.role {
        Some(role) if has_free_turn(game, player) => {
            take_turn_by_acting(referee, role, action.handler, &call)
        }
        _ => referee.call(action.handler, &call),
    }
}

fn take_turn_by_acting(
    referee: &mut Referee<'_>,
    role: Role,
    handler: FunctionId,
    call: &Call,
) -> Result<()> {
    let (player, game) = (referee.game.turn(), &mut *referee.game);
    if !game.turn.has_drawn() {
        turn::count_once(game);
    }
    game.agenda.close_offers();
    let (held, rng) = (game.hand(player).len(), game.rng.clone());
    referee.call(handler, call)?;
    match role {
        Role::Draw => {
            draw::note_draw(referee, referee.game.hand(player).len() > held, referee.game.rng != rng)
        }
        Role::Play => referee.game.counters.note_progress(true),
        Role::Pass => {}
    }
    turn::queue_end_of_turn(referee.game);
    Ok(())
}
