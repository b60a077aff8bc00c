//! The last things that happened, in words and as cards in motion.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use serde::Serialize;

use super::json::{Json, json_text};
use super::places::ZoneRef;
use crate::deck::Rulebook;
use crate::engine::{Catalog, Event, EventKind, Face, Game, Player, Players, Zone};
use crate::session::Moment;
use crate::view::{ONLOOKER, Perspective, Prose, Role};

pub const LENGTH: usize = 12;

#[derive(Default)]
pub struct Feed {
    items: VecDeque<Item>,
}

struct Item {
    at: u64,
    news: News,
    /// Its JSON, for each viewer who has asked.
    told: RefCell<BTreeMap<Option<Player>, String>>,
}

enum News {
    /// With the game as it left it, since a card that turns over later shows another face.
    Move {
        number: usize,
        mover: Option<Player>,
        events: Rc<[Event]>,
        game: Box<Game>,
        rules: Rc<Rulebook>,
    },
    Note(String),
}

#[derive(Serialize)]
struct Entry<'a> {
    id: u64,
    seat: Option<u8>,
    lines: Vec<Vec<Span<'a>>>,
    motions: Vec<Motion>,
}

#[derive(Serialize)]
struct Span<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    strong: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<&'a str>,
}

#[derive(Serialize)]
struct Motion {
    from: ZoneRef,
    to: ZoneRef,
    count: usize,
    faces: Vec<u16>,
}

impl Feed {
    pub fn add_move(&mut self, at: u64, moment: &Moment, game: &Game) {
        let Some(scene) = &moment.scene else { return };
        let (number, mover, events) = (moment.number, moment.mover(), Rc::clone(&moment.events));
        self.add(
            at,
            News::Move {
                number,
                mover,
                events,
                game: Box::new(game.clone()),
                rules: Rc::clone(&scene.rules),
            },
        );
    }

    pub fn add_note(&mut self, at: u64, text: String) {
        self.add(at, News::Note(text));
    }

    fn add(&mut self, at: u64, news: News) {
        if self.items.len() == LENGTH {
            self.items.pop_front();
        }
        self.items.push_back(Item { at, news, told: RefCell::default() });
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The game stands at this move.
    pub fn rewind(&mut self, last: usize) {
        self.items.retain(|item| !matches!(item.news, News::Move { number, .. } if number > last));
    }

    /// For other rules, in which the cards have other numbers.
    pub fn forget_wording(&mut self) {
        self.items.iter_mut().for_each(|item| item.told.get_mut().clear());
    }

    /// Adds the entries as a JSON list. Each is worded once, though it is in a dozen views.
    pub fn write(&self, rules: &Rulebook, viewer: Option<Player>, json: &mut Json) {
        json.list(&self.items, |json, item| {
            let viewer = if item.is_public() { Some(ONLOOKER) } else { viewer };
            json.text(
                item.told.borrow_mut().entry(viewer).or_insert_with(|| item.json(rules.catalog(), viewer)),
            );
        });
    }
}

impl Item {
    fn is_public(&self) -> bool {
        match &self.news {
            News::Move { events, .. } => events.iter().all(|event| event.seen_by == Players::ALL),
            News::Note(_) => true,
        }
    }

    /// `shown` has the cards that the page knows, which after an edit are not those of an older move.
    fn json(&self, shown: &Catalog, viewer: Option<Player>) -> String {
        let News::Move { mover, events, game, rules, .. } = &self.news else {
            let story = Prose::from(if let News::Note(text) = &self.news { text.as_str() } else { "" });
            return json_text(&Entry {
                id: self.at,
                seat: None,
                lines: vec![spans(&story, |_| None)],
                motions: Vec::new(),
            });
        };
        let perspective = Perspective { game, catalog: rules.catalog(), viewer };
        let number = |face: Face| {
            let info = rules.catalog().face(face);
            shown
                .all_faces()
                .find(|(_, it)| (&it.name, it.side) == (&info.name, info.side))
                .map(|(face, _)| face.0)
        };
        let story = perspective.story(events);
        let lines = story.iter().map(|line| spans(line, number)).collect();
        let motions = motions(perspective, events, number);
        json_text(&Entry { id: self.at, seat: mover.map(|mover| mover.0), lines, motions })
    }
}

fn spans(line: &Prose, number: impl Fn(Face) -> Option<u16>) -> Vec<Span<'_>> {
    let spans = line.spans().iter().map(|span| Span {
        text: &span.text,
        strong: span.role == Role::Strong,
        face: if let Role::Card { face, .. } = span.role { number(face) } else { None },
        color: (span.role == Role::Color).then_some(&span.text),
    });
    spans.collect()
}

fn motions(
    Perspective { game, viewer, .. }: Perspective<'_>,
    events: &[Event],
    number: impl Fn(Face) -> Option<u16>,
) -> Vec<Motion> {
    let mut motions: Vec<Motion> = Vec::new();
    let mut add = |from: Zone, to: Zone, count: usize, face: Option<Face>| {
        let (from, to, faces) = (ZoneRef(from), ZoneRef(to), face.and_then(&number));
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
            EventKind::Dealt { .. } => game.active().for_each(|player| whole_hand(Zone::Pile, player)),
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
