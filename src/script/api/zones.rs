//! The methods of `game` for the places where cards lie.

use super::Member;
use super::invocation::Invocation;
use super::member::{look, play};
use crate::engine::limits::MAX_CARDS;
use crate::engine::{Value, Zone, effects};
use crate::text::{Problem, Result};

pub const MEMBERS: &[Member] = &[
    look(
        "zone(name, player?)",
        "The cards of a zone, with the top card last. \"hand\", \"pile\" and \"discard\" are zones too.",
        |s| Ok(s.cards(s.game.cards_in(zone(s, 0, 1)?))),
    ),
    look("zone_of(card)", "The name of the zone that the card is in.", |s| {
        let game = &s.game;
        s.context.meter.charge(game.card_count() / 32);
        Ok(game.zone_name(game.zone_of(s.card(0)?)).into())
    }),
    play(
        "put(cards, zone, player?)",
        "Lays a card, or a list of them in order, on a zone, from wherever they are.",
        put,
    ),
    play(
        "deal_to(count, zone, player?)",
        "Lays the next cards of the draw pile on a zone, and gives them.",
        |s| {
            let (count, to) = (s.number(0, 0..=MAX_CARDS as i64)?, zone(s, 1, 2)?);
            if to == Zone::Pile {
                return Err(Problem::script(
                    "the cards come from the draw pile, so they cannot be dealt to it",
                ));
            }
            s.context.meter.charge(count as usize * (1 + s.game.card_count() / 32));
            let dealt = effects::deal_to(&mut s.referee()?, to, count as usize);
            Ok(s.cards(&dealt))
        },
    ),
    play(
        "hide_hand(player, hidden)",
        "Hides a hand from its owner, who then plays by `try`; or lets them see it again.",
        |s| {
            let (player, hidden) = (s.player(0)?, s.truth(1)?);
            s.apply(|referee| effects::hide_hand(referee, player, hidden))
        },
    ),
];

fn put(s: &mut Invocation<'_>) -> Result<Value> {
    let (cards, to) = (s.card_list(0)?, zone(s, 1, 2)?);
    s.context.meter.charge(cards.len() * (1 + s.game.card_count() / 32));
    if cards.len() > MAX_CARDS {
        return Err(Problem::script(format!("the list has more than {MAX_CARDS} cards")));
    }
    let mut pieces: Vec<usize> = cards.iter().map(|card| card.piece()).collect();
    pieces.sort_unstable();
    if pieces.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Problem::script("a card is in the list twice"));
    }
    s.apply(|referee| effects::put(referee, &cards, to))
}

/// The zone that the arguments at these two places name.
fn zone(s: &Invocation<'_>, name: usize, owner: usize) -> Result<Zone> {
    let (name, catalog) = (s.word(name)?, s.context.catalog());
    match &**name {
        "hand" => Ok(s.owner_of("hand", true, owner)?.map_or(Zone::Pile, Zone::Hand)),
        "pile" => s.owner_of("pile", false, owner).map(|_| Zone::Pile),
        "discard" => s.owner_of("discard", false, owner).map(|_| Zone::Discard),
        declared => {
            let (id, info) = catalog.zone_named(declared)?;
            Ok(Zone::Declared(id, s.owner_of(declared, info.per_player, owner)?))
        }
    }
}
