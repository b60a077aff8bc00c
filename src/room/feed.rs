//! The last things that happened, in words and as cards in motion.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use serde::Serialize;

use super::json::{Json, json_text};
use super::places::Place;
use crate::engine::{Catalog, Event, EventKind, Face, Game, Player, Players, Zone};
use crate::session::Moment;
use crate::view::{ONLOOKER, Perspective, Prose, Role};

const LENGTH: usize = 12;

#[derive(Default)]
pub struct Feed {
    items: VecDeque<Item>,
    /// For positions of this match, the number of the move that led there.
    numbers: BTreeMap<u64, usize>,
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
    from: Place,
    to: Place,
    count: usize,
    faces: Vec<u16>,
}

impl Feed {
    pub fn add_move(&mut self, at: u64, moment: &Moment, game: &Game) {
        let (number, mover) = (moment.number, moment.made().map(|made| made.player));
        self.numbers.insert(at, number);
        self.add(
            at,
            News::Move { number, mover, events: moment.events.clone(), game: Box::new(game.clone()) },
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

    /// From `at` on, the game stands at this move.
    pub fn rewind(&mut self, at: u64, last: usize) {
        self.items.retain(|item| !matches!(item.news, News::Move { number, .. } if number > last));
        self.numbers.retain(|_, number| *number <= last);
        self.numbers.insert(at, last);
    }

    /// The last move, of those that still stand, that had been made by then.
    pub fn number_at(&self, at: u64) -> Option<usize> {
        self.numbers.range(..=at).next_back().map(|(_, number)| *number)
    }

    /// Adds the entries as a JSON list. Each is worded once, though it is in a dozen views.
    pub fn write(&self, catalog: &Catalog, viewer: Option<Player>, json: &mut Json) {
        json.list(&self.items, |json, item| {
            let viewer = if item.is_public() { Some(ONLOOKER) } else { viewer };
            json.text(item.told.borrow_mut().entry(viewer).or_insert_with(|| item.json(catalog, viewer)));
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

    fn json(&self, catalog: &Catalog, viewer: Option<Player>) -> String {
        let (mover, story, motions) = match &self.news {
            News::Note(text) => (None, vec![Prose::from(text.as_str())], Vec::new()),
            News::Move { mover, events, game, .. } => {
                let perspective = Perspective { game, catalog, viewer };
                (*mover, perspective.story(events), motions(perspective, events))
            }
        };
        let lines = story.iter().map(spans).collect();
        json_text(&Entry { id: self.at, seat: mover.map(|mover| mover.0), lines, motions })
    }
}

fn spans(line: &Prose) -> Vec<Span<'_>> {
    let spans = line.spans().iter().map(|span| Span {
        text: &span.text,
        strong: span.role == Role::Strong,
        face: if let Role::Card { face, .. } = span.role { Some(face.0) } else { None },
        color: (span.role == Role::Color).then_some(&span.text),
    });
    spans.collect()
}

fn motions(Perspective { game, viewer, .. }: Perspective<'_>, events: &[Event]) -> Vec<Motion> {
    let mut motions: Vec<Motion> = Vec::new();
    let mut add = |from: Zone, to: Zone, count: usize, face: Option<Face>| {
        let (from, to, faces) = (Place(from), Place(to), face.map(|face| face.0));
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
