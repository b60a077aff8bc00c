//! Zones and statuses by the names that commands give them, and the cards that a player can name.

use serde_json::Value as Json;

use super::{HIDDEN, Perspective};
use crate::engine::{Card, Catalog, Face, Facing, PlayFrom, PlayOnto, Player, Status, StatusId, Value, Zone};
use crate::language::msg;

/// `row`, `P1.blind` or `discard`; a hand goes by its player's name.
pub fn zone_label(catalog: &Catalog, names: &[String], zone: Zone) -> String {
    match zone {
        Zone::Hand(player) => names[player.index()].clone(),
        Zone::Pile => "pile".to_owned(),
        Zone::Discard => "discard".to_owned(),
        Zone::Store(_) => "store".to_owned(),
        Zone::Declared(id, owner) => owned_label(names, owner, &catalog.zones[usize::from(id.0)].name),
    }
}

fn owned_label(names: &[String], owner: Option<Player>, name: &str) -> String {
    owner.map_or_else(|| name.to_owned(), |owner| format!("{}.{name}", names[owner.index()]))
}

/// A status, or a property of a card. Neither holds cards or maps.
pub fn value_json(value: &Value) -> Json {
    match value {
        Value::Bool(truth) => (*truth).into(),
        Value::List(items) => items.iter().map(value_json).collect(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => (**text).into(),
        _ => Json::Null,
    }
}

/// A status's value in a sentence or on the table.
pub fn status_words(value: &Value, spoken: &dyn Fn(&str) -> String) -> Option<String> {
    let item = |item| status_words(item, spoken).unwrap_or_else(|| spoken(&msg!("none").key));
    match value {
        Value::Bool(truth) => Some(spoken(&if *truth { msg!("on") } else { msg!("off") }.key)),
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) => Some(spoken(text)),
        Value::List(items) if !items.is_empty() => {
            Some(items.iter().map(item).collect::<Vec<_>>().join(", "))
        }
        _ => None,
    }
}

impl Perspective<'_> {
    pub(super) fn status_words(self, value: &Value) -> Option<String> {
        status_words(value, &|text| self.spoken(text))
    }

    pub fn zone_label(self, zone: Zone) -> String {
        zone_label(self.catalog, self.game.names(), zone)
    }

    pub fn status_label(self, Status(id, owner): Status) -> String {
        owned_label(self.game.names(), owner, &self.catalog.status(id).name)
    }

    /// Whether one card of it lies on another, so that their order matters.
    pub fn is_stack(self, zone: Zone) -> bool {
        self.game.zone_info(zone).is_none_or(|info| {
            info.facing == Facing::Top || info.is_top_only || info.play_onto == PlayOnto::Top
        })
    }

    /// The cards of a zone from its top, with `None` for those that the viewer cannot see.
    pub fn seen_in(self, zone: Zone) -> Vec<Option<Card>> {
        let cards = self.game.cards_in(zone).iter().enumerate().rev();
        cards
            .map(|(place, &card)| self.game.audience_of(zone, place).admits(self.viewer).then_some(card))
            .collect()
    }

    pub(super) fn names_in(self, zone: Zone) -> Vec<String> {
        let name = |card: Card| self.catalog.face(self.game.face(card)).name.as_str();
        self.seen_in(zone).into_iter().map(|card| card.map_or(HIDDEN, name).to_owned()).collect()
    }

    /// The faces of the play that lies on top of the discards, in the order in which they landed.
    pub fn last_played(self) -> Vec<Face> {
        let (discards, count) = (self.game.discard(), self.game.last_play().map_or(0, |play| play.count));
        let start = discards.len().saturating_sub(count.into());
        discards[start..].iter().map(|&card| self.game.face(card)).collect()
    }

    /// What that play was played as, if it has several cards.
    pub fn last_combination(self) -> Option<String> {
        let tier = self.game.last_play().filter(|play| play.count > 1)?.combination?;
        Some(self.catalog.combination_name(tier).to_owned())
    }

    /// The statuses that the viewer may see.
    pub fn statuses(self) -> Vec<Status> {
        let mut seen = Vec::new();
        for (id, info) in (0..).map(StatusId).zip(&self.catalog.statuses) {
            let owners = if info.per_player { self.game.players().map(Some).collect() } else { vec![None] };
            let known = owners.into_iter().filter(|&owner| info.audience(owner).admits(self.viewer));
            seen.extend(known.map(|owner| Status(id, owner)));
        }
        seen
    }

    /// Where the player could ever play from, with those that open first at the front.
    pub fn sources(self, player: Player) -> Vec<Zone> {
        let played = |when: PlayFrom| {
            self.game.declared_zones().filter(move |&zone| {
                zone.owner().is_none_or(|owner| owner == player)
                    && self.game.zone_info(zone).is_some_and(|info| info.play_from == when)
            })
        };
        [Zone::Hand(player)]
            .into_iter()
            .chain(played(PlayFrom::Always))
            .chain(played(PlayFrom::AfterHand))
            .collect()
    }

    /// The cards of a zone that the player sees, and so can name, from its bottom.
    pub fn in_sight(self, player: Player, zone: Zone) -> Vec<Card> {
        let cards = self.game.cards_in(zone).iter().enumerate();
        cards
            .filter(|(place, _)| self.game.audience_of(zone, *place).contains(player))
            .map(|(_, &card)| card)
            .collect()
    }

    /// The zones in which a play goes on a card of the player's choice.
    pub fn rows(self) -> Vec<Zone> {
        let is_row =
            |zone: &Zone| self.game.zone_info(*zone).is_some_and(|info| info.play_onto.names_a_card());
        self.game.declared_zones().filter(is_row).collect()
    }

    /// The zone that `try N` means: the first with cards that the player must play unseen.
    pub fn blind_source(self, player: Player) -> Option<Zone> {
        let is_blind =
            |zone: &Zone| !self.game.cards_in(*zone).is_empty() && self.in_sight(player, *zone).is_empty();
        self.sources(player).into_iter().find(is_blind)
    }

    /// The places of a zone in the order in which `try` counts them, which is how they are shown.
    pub fn places_as_shown(self, zone: Zone) -> Vec<usize> {
        let places = 0..self.game.cards_in(zone).len();
        if matches!(zone, Zone::Hand(_)) { places.collect() } else { places.rev().collect() }
    }
}
