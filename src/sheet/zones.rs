//! What the sheet says of zones. Like ones are told together.

use super::joined;
use crate::engine::{Catalog, Facing, GoingOut, PlayFrom, PlayOnto, Refill, ZoneInfo};
use crate::language::tr;

/// Each zone, but only the first of several like ones.
pub fn distinct(catalog: &Catalog) -> impl Iterator<Item = &ZoneInfo> {
    catalog.zones.iter().filter(|zone| zone.family.as_ref().is_none_or(|(_, number)| *number == 1))
}

/// What follows "the" or "their": "4 build piles" for like zones.
fn noun(catalog: &Catalog, zone: &ZoneInfo) -> String {
    let language = &catalog.language;
    let Some((name, _)) = &zone.family else { return zone.noun(language) };
    let zone = ZoneInfo { name: name.clone(), family: None, ..zone.clone() }.noun(language);
    match family_size(catalog, name) {
        1 => zone,
        count if zone.ends_with('s') => tr!(language, "{count} lots of {zone}", count, zone),
        count => tr!(language, "{count} {zone}s", count, zone),
    }
}

fn family_size(catalog: &Catalog, name: &str) -> usize {
    catalog.zones.iter().filter(|it| it.family.as_ref().is_some_and(|(own, _)| own == name)).count()
}

pub fn setting_up(catalog: &Catalog, info: &ZoneInfo) -> String {
    let (language, zone) = (&catalog.language, noun(catalog, info));
    let facing = match info.facing {
        Facing::Up => tr!(language, "face up"),
        Facing::Down => tr!(language, "face down"),
        Facing::Owner => tr!(language, "seen only by their owner"),
        Facing::Top => tr!(language, "with only the top one showing"),
    };
    let cards = match info.is_dealt_as_hand {
        true => tr!(language, "one more hand"),
        false => info.deal.in_words(language, |cards| language.cards(cards)),
    };
    let place = match (info.per_player, info.deal.is_none(), zone == info.noun(language)) {
        (true, true, _) => {
            tr!(language, "Each player keeps a place for their {zone}, {facing}.", zone, facing)
        }
        (true, false, true) => {
            tr!(language, "Deal each player {cards}, {facing}, as their {zone}.", cards, facing, zone)
        }
        (true, false, false) => tr!(
            language,
            "Deal each player {cards}, {facing}, for each of their {zone}.",
            cards,
            facing,
            zone
        ),
        (false, true, _) => {
            tr!(language, "Keep a place on the table for the {zone}, {facing}.", zone, facing)
        }
        (false, false, true) => {
            tr!(language, "Lay {cards} on the table, {facing}, as the {zone}.", cards, facing, zone)
        }
        (false, false, false) => {
            tr!(language, "Lay {cards} on the table, {facing}, for each of the {zone}.", cards, facing, zone)
        }
    };
    let earlier = distinct(catalog).take_while(|other| other.name != info.name);
    let earlier = earlier.filter(|other| other.play_from == PlayFrom::AfterHand);
    let earlier =
        earlier.map(|it| tr!(language, "[after from, to or on] the {zone}", zone = noun(catalog, it)));
    let zones = language.and([tr!(language, "[after from, to or on] the hand")].into_iter().chain(earlier));
    let is_top_only = info.facing == Facing::Top || info.is_top_only;
    let play_from = match info.play_from {
        PlayFrom::Never => String::new(),
        _ if info.is_played_whole => {
            tr!(language, "Such a pile may be moved onto another, but only as a whole.")
        }
        PlayFrom::Always if is_top_only => tr!(language, "The top card may be played."),
        PlayFrom::Always => tr!(language, "They may be played."),
        PlayFrom::AfterHand if is_top_only => {
            tr!(language, "They are played from the top, after {zones}.", zones)
        }
        PlayFrom::AfterHand => tr!(language, "They are played after {zones}.", zones),
    };
    let play_onto = match info.play_onto {
        PlayOnto::Never => String::new(),
        PlayOnto::Top => tr!(language, "Cards may be played on the top one."),
        PlayOnto::AnyCard => tr!(language, "Cards may be played on any of them."),
        PlayOnto::Stacks => tr!(language, "Cards are laid there side by side, or cover one that lies there."),
    };
    let keeps_in =
        info.must_be_emptied && matches!(catalog.format.going_out, GoingOut::NoCards | GoingOut::AfterPile);
    let must_empty = keeps_in.then(|| tr!(language, "Nobody is out until they are gone."));
    joined([place, play_from, play_onto].into_iter().chain(must_empty))
}

/// As in "their stock".
pub fn to_be_emptied(catalog: &Catalog) -> String {
    let zones = distinct(catalog).filter(|zone| zone.must_be_emptied).map(|it| noun(catalog, it));
    catalog.language.and(zones.map(|zone| tr!(catalog.language, "[after from, to or on] their {zone}", zone)))
}

pub fn refill(catalog: &Catalog, has_discards: bool) -> String {
    let language = &catalog.language;
    let of_zone = |info: &ZoneInfo| {
        let zone = noun(catalog, info);
        match (info.refill, info.per_player) {
            (Refill::Never, _) => None,
            (Refill::UnderTop, true) => {
                Some(tr!(language, "[shuffle] all but the top of everyone's {zone}", zone))
            }
            (Refill::UnderTop, false) => Some(tr!(language, "[shuffle] all but the top of the {zone}", zone)),
            (Refill::All, true) => Some(tr!(language, "[shuffle] everyone's {zone}", zone)),
            (Refill::All, false) => Some(tr!(language, "[shuffle] the {zone}", zone)),
        }
    };
    let discards = has_discards.then(|| tr!(language, "[shuffle] the discards under the top card"));
    let cards = language.and(discards.into_iter().chain(distinct(catalog).filter_map(of_zone)));
    tr!(language, "When the draw pile runs out, shuffle {cards} into a new one.", cards)
}
