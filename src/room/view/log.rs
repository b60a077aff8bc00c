//! The log in a view: in words, and as cards in motion.

use std::collections::BTreeMap;

use serde_json::value::{RawValue, to_raw_value};

use crate::engine::{Catalog, Event, EventKind, Face, Player, Players, Zone};
use crate::room::protocol::{EntryJson, FaceJson, Motion, SeatId, SpanJson, ZoneRef};
use crate::room::state::{Log, LogItem, LoggedMove};
use crate::view::{ONLOOKER, Perspective, Prose, SpanKind};

/// Each entry's JSON by its id and viewer, since an entry is in a dozen views in a row.
#[derive(Default)]
pub struct LogCache(BTreeMap<(u64, Option<Player>), Box<RawValue>>);

impl LogCache {
    /// The last dozen, and any others after `since`.
    pub fn entries(
        &mut self,
        log: &Log,
        shown: &Catalog,
        viewer: Option<Player>,
        since: u64,
    ) -> Vec<&RawValue> {
        let key = |(id, item): &(u64, LogItem)| (*id, if is_public(item) { Some(ONLOOKER) } else { viewer });
        self.0.retain(|(id, _), _| log.items().front().is_some_and(|(oldest, _)| id >= oldest));
        for logged in log.latest(since) {
            let key = key(logged);
            self.0.entry(key).or_insert_with(|| entry(logged, shown, key.1).unwrap_or_default());
        }
        log.latest(since).map(|logged| &*self.0[&key(logged)]).collect()
    }
}

fn is_public(item: &LogItem) -> bool {
    match item {
        LogItem::Move(logged) => logged.events.iter().all(|event| event.seen_by == Players::ALL),
        LogItem::Announcement(_) => true,
    }
}

/// `shown` has the cards that the page knows, which after an edit are not those of an older move.
fn entry(
    &(id, ref item): &(u64, LogItem),
    shown: &Catalog,
    viewer: Option<Player>,
) -> serde_json::Result<Box<RawValue>> {
    let LoggedMove { mover, events, game, rules, .. } = match item {
        LogItem::Move(logged) => &**logged,
        LogItem::Announcement(text) => {
            let line = Prose::from(text.as_str());
            let lines = vec![spans(&line, |_| None)];
            return to_raw_value(&EntryJson { id, seat: None, lines, motions: Vec::new() });
        }
    };
    let perspective = Perspective { game, catalog: rules.catalog(), viewer };
    let number = |face: Face| {
        let info = rules.catalog().face(face);
        let same = shown.all_faces().find(|(_, it)| (&it.name, it.side) == (&info.name, info.side));
        same.map(|(face, _)| face.into())
    };
    let story = perspective.story(events);
    let lines = story.iter().map(|line| spans(line, number)).collect();
    let motions = motions(perspective, events, number);
    to_raw_value(&EntryJson { id, seat: mover.map(SeatId::from), lines, motions })
}

fn spans(line: &Prose, number: impl Fn(Face) -> Option<FaceJson>) -> Vec<SpanJson<'_>> {
    let spans = line.spans().iter().map(|span| SpanJson {
        text: &span.text,
        strong: span.kind == SpanKind::Strong,
        face: if let SpanKind::Card { face, .. } = span.kind { number(face) } else { None },
        color: if let SpanKind::Color(name) = &span.kind { Some(name) } else { None },
    });
    spans.collect()
}

fn motions(
    Perspective { game, viewer, .. }: Perspective<'_>,
    events: &[Event],
    number: impl Fn(Face) -> Option<FaceJson>,
) -> Vec<Motion> {
    let mut motions: Vec<Motion> = Vec::new();
    let mut add = |from: Zone, to: Zone, count: usize, face: Option<Face>| {
        let (from, to, faces) = (ZoneRef::from(from), ZoneRef::from(to), face.and_then(&number));
        match motions.last_mut().filter(|last| last.from == from && last.to == to) {
            Some(last) => {
                last.count += count;
                last.faces.extend(faces);
            }
            None => motions.push(Motion { from, to, count, faces: faces.into_iter().collect() }),
        }
    };
    for event in events {
        let seen = |face: Face| event.seen_by.admits(viewer).then_some(face);
        let mut whole_hand = |from: Zone, to: Player| add(from, Zone::Hand(to), game.hand(to).len(), None);
        match event.kind {
            EventKind::Dealt { .. } | EventKind::Redealt => {
                game.active().for_each(|player| whole_hand(Zone::Pile, player))
            }
            EventKind::Swapped { player, other } => {
                whole_hand(Zone::Hand(player), other);
                whole_hand(Zone::Hand(other), player);
            }
            EventKind::HandsPassed { direction } => {
                for player in game.active() {
                    whole_hand(Zone::Hand(player), game.around(player, direction).next().unwrap_or(player));
                }
            }
            EventKind::Opened { face } => add(Zone::Pile, Zone::Discard, 1, seen(face)),
            EventKind::Played { face, from, onto: to, .. } | EventKind::Moved { face, from, to } => {
                add(from, to, 1, seen(face));
            }
            EventKind::Drew { player, face, .. } => add(Zone::Pile, Zone::Hand(player), 1, seen(face)),
            _ => {}
        }
    }
    motions
}
