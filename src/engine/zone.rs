//! The places where a card can lie, and moving cards between them.

use std::cmp::Reverse;

use super::Game;
use super::futile::IS_OUT;
use super::{Card, EventKind, ModId, Player, Players, Referee};

/// A zone that a deck or a mod has declared, by its place in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ZoneId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Hand(Player),
    Pile,
    Discard,
    Store(ModId),
    /// With its owner, if each player has one.
    Declared(ZoneId, Option<Player>),
}

/// Who sees the cards of a zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Up,
    Down,
    Owner,
    /// All see its top card, and nobody the rest.
    Top,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayFrom {
    #[default]
    Never,
    Always,
    /// Once the hand is empty, and so are the player's zones of this kind that were declared earlier.
    AfterHand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayOnto {
    #[default]
    Never,
    Top,
    AnyCard,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ZoneInfo {
    pub name: String,
    pub per_player: bool,
    pub facing: Facing,
    /// How many cards are dealt to it.
    pub deal: usize,
    pub play_from: PlayFrom,
    pub play_onto: PlayOnto,
    /// Its owner must empty it to go out, and its cards are scored with the hand.
    pub must_be_emptied: bool,
    /// It is kept in the deck's order, so that its top card is the first.
    pub is_sorted: bool,
}

impl Zone {
    /// Those that a script can name without declaring them.
    pub const BUILT_IN: [&str; 3] = ["hand", "pile", "discard"];

    pub fn owner(self) -> Option<Player> {
        match self {
            Self::Hand(player) => Some(player),
            Self::Declared(_, owner) => owner,
            Self::Pile | Self::Discard | Self::Store(_) => None,
        }
    }
}

impl Game {
    #[inline]
    pub fn zone_info(&self, zone: Zone) -> Option<&ZoneInfo> {
        if let Zone::Declared(id, _) = zone { Some(&self.zone_infos[usize::from(id.0)]) } else { None }
    }

    /// What scripts and commands call a zone, without its owner.
    pub fn zone_name(&self, zone: Zone) -> &str {
        match zone {
            Zone::Hand(_) => "hand",
            Zone::Pile => "pile",
            Zone::Discard => "discard",
            Zone::Store(_) => "store",
            Zone::Declared(id, _) => &self.zone_infos[usize::from(id.0)].name,
        }
    }

    /// Every declared zone: a shared one once, and any other once for each player.
    pub fn declared_zones(&self) -> impl Iterator<Item = Zone> + Clone {
        (0..).map(ZoneId).zip(&*self.zone_infos).flat_map(|(id, info)| {
            let owners = self.players().take(if info.per_player { usize::MAX } else { 1 });
            owners.map(move |owner| Zone::Declared(id, info.per_player.then_some(owner)))
        })
    }

    /// The declared zones that are the player's own or shared.
    pub(super) fn zones_for(&self, player: Player) -> impl Iterator<Item = (Zone, &ZoneInfo)> + Clone {
        let zone = move |id, info: &ZoneInfo| Zone::Declared(id, info.per_player.then_some(player));
        (0..).map(ZoneId).zip(&*self.zone_infos).map(move |(id, info)| (zone(id, info), info))
    }

    fn slot(&self, id: ZoneId, owner: Option<Player>) -> usize {
        usize::from(id.0) * self.names.len() + owner.map_or(0, Player::index)
    }

    /// The top card is the last. What mods have put aside is in [`Self::stored`] instead.
    #[inline]
    pub fn cards_in(&self, zone: Zone) -> &[Card] {
        match zone {
            Zone::Hand(player) => self.hand(player),
            Zone::Pile => &self.pile,
            Zone::Discard => &self.discard,
            Zone::Store(_) => &[],
            Zone::Declared(id, owner) => &self.zones[self.slot(id, owner)],
        }
    }

    /// The cards that the player must be rid of to go out.
    pub fn cards_to_shed(&self, player: Player) -> impl Iterator<Item = Card> {
        let zones = self.zones_for(player).filter(|(_, info)| info.must_be_emptied);
        self.hand(player).iter().chain(zones.flat_map(|(zone, _)| self.cards_in(zone))).copied()
    }

    #[inline]
    pub fn count_to_shed(&self, player: Player) -> usize {
        if self.zone_infos.is_empty() { self.hand(player).len() } else { self.cards_to_shed(player).count() }
    }

    /// Everyone's [`Self::count_to_shed`], if all are in the round and have only their hands to shed.
    #[inline]
    pub fn plain_counts_to_shed(&self) -> Option<impl Iterator<Item = (Player, usize)> + Clone> {
        (self.zone_infos.is_empty() && self.out == Players::NONE).then(|| self.hands.sizes())
    }

    /// Whether the one card in the hand is all that the player has left to shed.
    #[inline]
    pub(super) fn holds_only_one(&self, player: Player) -> bool {
        self.hand(player).len() == 1 && self.count_to_shed(player) == 1
    }

    /// Who sees the card at this place in a zone, leaving aside hands that a mod shows.
    pub fn audience_of(&self, zone: Zone, place: usize) -> Players {
        match (zone, self.zone_info(zone).map(|info| info.facing)) {
            (Zone::Hand(player), _) => self.own_audience(player),
            (Zone::Discard, _) | (_, Some(Facing::Up)) => Players::ALL,
            (_, Some(Facing::Top)) if place + 1 == self.cards_in(zone).len() => Players::ALL,
            (Zone::Declared(_, Some(owner)), Some(Facing::Owner)) => Players::only(owner),
            _ => Players::NONE,
        }
    }

    /// The player, unless their hand is hidden from them.
    pub fn own_audience(&self, player: Player) -> Players {
        if self.blind.contains(player) { Players::NONE } else { Players::only(player) }
    }

    /// Where a card is, whichever side of it was up when it was named.
    pub fn zone_of(&self, card: Card) -> Zone {
        let is_it = |other: &Card| other.piece() == card.piece();
        let mut open = self.players().map(Zone::Hand).chain(self.declared_zones()).chain([Zone::Discard]);
        let stored =
            || self.stored.iter().find(|(_, stored)| is_it(stored)).map(|&(owner, _)| Zone::Store(owner));
        open.find(|&zone| self.cards_in(zone).iter().any(is_it)).or_else(stored).unwrap_or(Zone::Pile)
    }

    /// Takes a card from wherever it is, with the side that is up now.
    pub(super) fn lift(&mut self, card: Card) -> Card {
        self.take_from(self.zone_of(card), card);
        Card::new(card.piece(), self.side)
    }

    #[inline(always)]
    pub(super) fn take_from(&mut self, zone: Zone, card: Card) {
        match zone {
            Zone::Hand(player) => self.hands.change(player, |hand| remove(hand, card)),
            Zone::Pile => remove(&mut self.pile, card),
            Zone::Discard => remove(&mut self.discard, card),
            Zone::Store(_) => self.stored.retain(|(_, stored)| stored.piece() != card.piece()),
            Zone::Declared(id, owner) => {
                let slot = self.slot(id, owner);
                remove(&mut self.zones[slot], card);
            }
        }
    }

    /// Puts a card that lies nowhere on top of a zone.
    #[inline(always)]
    pub(super) fn lay(&mut self, card: Card, on: Zone) {
        match on {
            Zone::Hand(player) => self.hands.add(player, card),
            Zone::Pile => self.pile.push(card),
            Zone::Discard => self.discard.push(card),
            Zone::Store(owner) => self.stored.push((owner, card)),
            Zone::Declared(id, owner) => {
                let slot = self.slot(id, owner);
                self.zones[slot].push(card);
                if self.zone_infos[usize::from(id.0)].is_sorted {
                    self.zones[slot].sort_by_key(|card| Reverse(self.imprints[card.index()].face));
                }
            }
        }
    }

    /// Puts a card just under the top of the discard pile.
    pub(super) fn bury(&mut self, card: Card) {
        self.discard.insert(self.discard.len().saturating_sub(1), card);
    }

    fn audience_of_card(&self, zone: Zone, card: Card) -> Players {
        let place = self.cards_in(zone).iter().position(|other| other.piece() == card.piece());
        self.audience_of(zone, place.unwrap_or(0))
    }
}

/// Where the card lies cannot be foreseen, so every card is copied down and none is branched on.
#[inline]
fn remove(cards: &mut Vec<Card>, card: Card) {
    let (mut kept, all) = (0, &mut cards[..]);
    for place in 0..all.len() {
        let other = all[place];
        all[kept] = other;
        kept += usize::from(other.piece() != card.piece());
    }
    cards.truncate(kept);
}

impl Referee<'_> {
    /// Moves a card from wherever it is. The top card stays, and one for the discards goes under it.
    pub fn move_card(&mut self, card: Card, to: Zone) {
        let method = match to {
            Zone::Hand(_) => "give",
            Zone::Pile => "put_on_pile",
            Zone::Discard => "bury",
            Zone::Store(_) | Zone::Declared(..) => "store",
        };
        if self.game.top().is_some_and(|top| top.piece() == card.piece()) {
            return self
                .game
                .in_vain(method, "the top card of the discard pile stays; `game.put` moves any card");
        }
        match to {
            Zone::Hand(player) if self.game.out.contains(player) => self.game.in_vain(method, IS_OUT),
            Zone::Hand(_) if self.game.zone_of(card) == to => {
                self.game.in_vain(method, "the player holds that card already");
            }
            _ => self.transfer(&[card], to, to == Zone::Discard),
        }
    }

    /// Lays cards on a zone in this order, from wherever they are.
    pub fn put(&mut self, cards: &[Card], to: Zone) {
        self.transfer(cards, to, false);
    }

    /// Lays the next cards of the draw pile on a zone. Returns those that there were.
    pub fn deal_to(&mut self, to: Zone, count: usize) -> Vec<Card> {
        let mut dealt = Vec::new();
        while dealt.len() < count {
            self.refill_pile();
            let Some(&card) = self.game.pile.last() else { break };
            self.put(&[card], to);
            dealt.push(card);
        }
        dealt
    }

    fn transfer(&mut self, cards: &[Card], to: Zone, under_the_top: bool) {
        let old_top = self.game.top();
        let mut emptier = Players::NONE;
        let mut last_move = None;
        for &card in cards {
            let game = &mut *self.game;
            let from = game.zone_of(card);
            let saw_it_leave = game.audience_of_card(from, card);
            let card = game.lift(card);
            if under_the_top {
                game.bury(card);
            } else {
                game.lay(card, to);
            }
            let seen_by = saw_it_leave.union(game.audience_of_card(to, card));
            last_move = Some(game.emit_to(EventKind::Moved { face: game.face(card), from, to }, seen_by));
            if let Zone::Hand(player) = from {
                emptier = emptier.with(player);
            }
        }
        let Some(cause) = last_move else { return };
        if self.game.top() != old_top {
            self.game.color = self.game.top().and_then(|top| self.info(top).color_in_play());
        }
        for player in self.game.players().filter(|&player| emptier.contains(player)) {
            self.hand_changed(player, true, cause);
        }
        if let Zone::Hand(player) = to {
            self.hand_changed(player, false, cause);
        }
    }
}
