//! Where cards come from and go to, in words.

use super::{Perspective, Prose, told};
use crate::engine::{Event, EventKind, Face, PlayOnto, Player, RuleTitle, Zone, ZoneInfo};
use crate::language::tr;

/// More cards than this are counted, not named.
const MAX_NAMED: usize = 5;

fn is_numbered(info: &ZoneInfo) -> bool {
    info.family.is_some() && info.wording.title.is_some()
}

impl Perspective<'_> {
    /// A zone, in a sentence whose subject may be its owner.
    pub(super) fn place(self, zone: Zone, subject: Option<Player>) -> String {
        let language = self.language();
        let noun = self.game.zone_info(zone).map(|info| info.noun(language)).unwrap_or_default();
        match zone {
            Zone::Hand(player) => self.game.name(player).to_owned(),
            Zone::Pile => tr!(language, "[after from, to or on] the draw pile"),
            Zone::Discard => tr!(language, "[after from, to or on] the discards"),
            Zone::Store(owner) => match self.catalog.rule_title(owner) {
                RuleTitle::Card(title) => tr!(language, "[after from, to or on] the {zone}", zone = title),
                _ => tr!(language, "[after from, to or on] the cards put aside"),
            },
            // As in "on tray 2".
            Zone::Declared(_, None) if self.game.zone_info(zone).is_some_and(is_numbered) => noun,
            Zone::Declared(_, None) => tr!(language, "[after from, to or on] the {zone}", zone = noun),
            Zone::Declared(_, owner) if owner == subject => {
                tr!(language, "[after from, to or on] their {zone}", zone = noun)
            }
            Zone::Declared(_, Some(owner)) => {
                tr!(
                    language,
                    "[after from, to or on] {player}'s {zone}",
                    player = self.game.name(owner),
                    zone = noun
                )
            }
        }
    }

    /// Where a play comes from, unless that is its player's hand.
    pub(super) fn origin(self, player: Player, from: Zone) -> Option<String> {
        match from {
            Zone::Hand(holder) if holder == player => None,
            Zone::Hand(holder) => Some(tr!(
                self.language(),
                "[after from, to or on] {player}'s hand",
                player = self.game.name(holder)
            )),
            _ => Some(self.place(from, Some(player))),
        }
    }

    /// What a play goes on, unless that is the discards.
    pub(super) fn target(self, player: Player, onto: Zone, on_card: Option<Face>) -> Option<Prose> {
        let (language, place) = (self.language(), self.place(onto, Some(player)));
        match on_card.map(|under| self.card_if_seen(under, true)) {
            // The card that it covers says where it goes, unless there are several such zones.
            Some(card) if self.is_the_only_zone_of_stacks(onto) => Some(card),
            Some(card) if place.ends_with(" cards") => {
                Some(told!(language, "{card} among {place}", card, place))
            }
            Some(card) => Some(told!(language, "{card} in {place}", card, place)),
            None => (onto != Zone::Discard).then(|| place.into()),
        }
    }

    fn is_the_only_zone_of_stacks(self, zone: Zone) -> bool {
        self.game.zone_info(zone).is_some_and(|info| info.play_onto == PlayOnto::Stacks)
            && self.rows() == [zone]
    }

    /// Cards that went the same way together.
    pub(super) fn movement(self, group: &[Event], from: Zone, to: Zone) -> Prose {
        let (language, cards) = (self.language(), self.moved_cards(group));
        let name = |player| self.game.name(player);
        match (from, to) {
            _ if from == to && !matches!(to, Zone::Hand(_)) => {
                told!(language, "On top of {place} now: {cards}.", place = self.place(to, None), cards)
            }
            (Zone::Hand(player), Zone::Discard) => {
                told!(language, "{player} discards {cards}.", player = name(player), cards)
            }
            (Zone::Hand(player), Zone::Declared(..)) => {
                let (to, player) = (self.place(to, Some(player)), name(player));
                told!(language, "{player} adds {cards} to {to}.", player, cards, to)
            }
            (_, Zone::Hand(player)) => {
                let (from, player) = (self.place(from, Some(player)), name(player));
                told!(language, "{player} gets {cards} from {from}.", player, cards, from)
            }
            _ => {
                let (from, to, count) =
                    (self.place(from, None), self.place(to, None), group.len().to_string());
                told!(language, "From {from}, {cards} {count: goes | go} to {to}.", from, cards, count, to)
            }
        }
    }

    /// Cards that were played in this move and sent on to a zone, so that the discards were only on their way.
    pub(super) fn onward_movement(self, group: &[Event], events: &[Event]) -> Option<Prose> {
        let EventKind::Moved { from: Zone::Discard, to: to @ Zone::Declared(..), .. } = group.first()?.kind
        else {
            return None;
        };
        let was_played = |moved: &Event| {
            events.iter().any(|earlier| match (&earlier.kind, &moved.kind) {
                (
                    EventKind::Played { face, onto: Zone::Discard, .. },
                    EventKind::Moved { face: same, .. },
                ) => face == same && earlier.number < moved.number && moved.seen_by.admits(self.viewer),
                _ => false,
            })
        };
        group.iter().all(was_played).then(|| self.going_to(group, to))
    }

    fn going_to(self, group: &[Event], to: Zone) -> Prose {
        let (cards, count, to) = (self.moved_cards(group), group.len().to_string(), self.place(to, None));
        told!(self.language(), "{cards} {count: goes | go} to {to}.", cards, count, to)
    }

    fn moved_cards(self, group: &[Event]) -> Prose {
        let is_seen = |event: &Event| event.seen_by.admits(self.viewer);
        if group.len() > MAX_NAMED || group.len() > 1 && !group.iter().all(is_seen) {
            return self.language().cards(group.len()).into();
        }
        let cards = group.iter().filter_map(|event| match event.kind {
            EventKind::Moved { face, .. } => Some(self.card_if_seen(face, is_seen(event))),
            _ => None,
        });
        Prose::listed(self.language(), cards.collect())
    }
}
