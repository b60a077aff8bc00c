//! The parts of a position that a rule has read, and a hash of what they hold.
//!
//! The script API notes each read. One that has no name here, such as of a hand, keeps a verdict out of the cache.

use std::hash::{Hash, Hasher};
use std::ops::{BitOr, Range};

use super::Judge;
use super::plays::Attempt;
use super::targets::card_under;
use crate::engine::catalog::GroupPattern;
use crate::engine::model::{Card, Player, Status, StatusId, Value, Zone, ZoneId};
use crate::engine::state::Game;

/// A set of parts of a position. A card in one counts by its face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadSet(u128);

/// The bits for the parts that mods declare. Any beyond these count as [`ReadSet::ANYTHING`].
const STATUSES: Range<usize> = 16..48;
const MEMORY: Range<usize> = 48..80;
const ZONE_TOPS: Range<usize> = 80..104;
const ZONES: Range<usize> = 104..128;

impl ReadSet {
    pub const NOTHING: Self = Self(0);
    /// Something that has no name here, such as a hand.
    pub const ANYTHING: Self = Self(1);
    pub const TOP: Self = Self(1 << 1);
    pub const COLOR: Self = Self(1 << 2);
    pub const PENALTY: Self = Self(1 << 3);
    pub const LAST_PLAY: Self = Self(1 << 4);
    /// Who makes the play, and whose turn it is.
    pub const PLAYER: Self = Self(1 << 5);
    /// The card that the play goes on, and the colour in play there.
    pub const TARGET: Self = Self(1 << 6);
    /// The cards that were drawn and played in this turn.
    pub const TURN_CARDS: Self = Self(1 << 7);

    pub fn status(id: StatusId) -> Self {
        Self::nth(STATUSES, id.0.into())
    }

    pub fn memory(slot: usize) -> Self {
        Self::nth(MEMORY, slot)
    }

    pub fn top_of(zone: Zone) -> Self {
        match zone {
            Zone::Declared(id, _) => Self::nth(ZONE_TOPS, id.0.into()),
            Zone::Discard => Self::TOP,
            _ => Self::ANYTHING,
        }
    }

    /// Its cards, and how they cover each other.
    pub fn zone(zone: Zone) -> Self {
        if let Zone::Declared(id, _) = zone { Self::nth(ZONES, id.0.into()) } else { Self::ANYTHING }
    }

    fn nth(mut bits: Range<usize>, index: usize) -> Self {
        bits.nth(index).map_or(Self::ANYTHING, |bit| Self(1 << bit))
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Hashes what these parts hold for a player. The target is left to [`target_word`].
    pub(super) fn hash_position(self, judge: &Judge<'_>, player: Player, hasher: &mut impl Hasher) {
        let mut left = self.0;
        while left != 0 {
            hash_part(judge, player, left.trailing_zeros() as usize, hasher);
            left &= left - 1;
        }
    }
}

impl BitOr for ReadSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

fn hash_part(judge: &Judge<'_>, player: Player, bit: usize, hasher: &mut impl Hasher) {
    let (game, catalog) = (judge.game, judge.catalog);
    let face = |card: Option<Card>| card.map_or(u16::MAX, |card| game.face(card).0);
    let zones = |id: usize| game.cards.zones_of(ZoneId(id as u8));
    match ReadSet(1 << bit) {
        ReadSet::TOP => face(game.top()).hash(hasher),
        ReadSet::COLOR => game.color().hash(hasher),
        ReadSet::PENALTY => {
            let told = game.penalty().map(|penalty| {
                let victim = penalty.victim.unwrap_or_else(|| game.after(game.turn()));
                (victim, penalty.from, face(penalty.card()), penalty.total(), penalty.redirected)
            });
            told.hash(hasher);
        }
        ReadSet::LAST_PLAY => {
            let (play, discards) = (game.last_play(), game.discard());
            let count =
                play.map_or(1, |play| usize::from(play.count)) + usize::from(has_sums_to_match(judge));
            play.map(|play| (play.player, play.count, play.combination.map(|tier| tier.0))).hash(hasher);
            hash_cards(game, &discards[discards.len().saturating_sub(count)..], hasher);
        }
        ReadSet::PLAYER => (player, game.turn()).hash(hasher),
        ReadSet::TURN_CARDS => {
            [game.drawn(), game.played()].into_iter().for_each(|cards| hash_cards(game, cards, hasher));
        }
        _ if STATUSES.contains(&bit) => {
            let id = StatusId((bit - STATUSES.start) as u8);
            let per_player = catalog.status(id).per_player;
            for owner in game.players().take(if per_player { usize::MAX } else { 1 }) {
                hash_value(game, game.status(Status(id, per_player.then_some(owner))), hasher);
            }
        }
        _ if MEMORY.contains(&bit) => hash_value(game, &game.memory()[bit - MEMORY.start], hasher),
        _ if ZONE_TOPS.contains(&bit) => zones(bit - ZONE_TOPS.start)
            .for_each(|zone| face(game.cards_in(zone).last().copied()).hash(hasher)),
        _ if ZONES.contains(&bit) => {
            for zone in zones(bit - ZONES.start) {
                game.cards_in(zone).len().hash(hasher);
                game.stacks(zone).for_each(|stack| hash_cards(game, stack, hasher));
            }
        }
        _ => {}
    }
}

/// What [`ReadSet::TARGET`] holds for a play.
pub(super) fn target_word(judge: &Judge<'_>, attempt: Attempt<'_>) -> u32 {
    let (game, under) = (judge.game, card_under(judge.game, attempt.player, attempt.target));
    let color = match attempt.target {
        None => game.color(),
        Some(_) => under.and_then(|under| game.color_left_by(judge.catalog, under)),
    };
    let face = under.map_or(u16::MAX, |under| game.face(under).0);
    u32::from(face) << u16::BITS | color.map_or(0, |color| color.index() as u32 + 1)
}

/// Whether the card under a play bears on which combination it is.
pub(super) fn has_sums_to_match(judge: &Judge<'_>) -> bool {
    let mut groups = judge.catalog.combinations.iter().flat_map(|combination| &combination.groups);
    groups.any(|group| matches!(group.pattern, GroupPattern::Sum(None)))
}

fn hash_cards(game: &Game, cards: &[Card], hasher: &mut impl Hasher) {
    (cards.len() as u16).hash(hasher);
    cards.iter().for_each(|&card| game.face(card).0.hash(hasher));
}

fn hash_value(game: &Game, value: &Value, hasher: &mut impl Hasher) {
    std::mem::discriminant(value).hash(hasher);
    match value {
        Value::Bool(truth) => truth.hash(hasher),
        Value::Number(number) => number.hash(hasher),
        Value::Card(card) => game.face(*card).0.hash(hasher),
        Value::Text(text) => text.hash(hasher),
        Value::List(items) => {
            items.len().hash(hasher);
            items.iter().for_each(|item| hash_value(game, item, hasher));
        }
        Value::Map(entries) => {
            entries.len().hash(hasher);
            for (key, item) in entries.iter() {
                key.hash(hasher);
                hash_value(game, item, hasher);
            }
        }
        // A game holds no other kind.
        _ => {}
    }
}
