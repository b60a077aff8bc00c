//! All that one guest may know, and sending it when it has changed.

use serde::Serialize;

use super::scores::ScoreSheet;
use super::table::{Showing, Table};
use super::{Guest, Letter, LetterKind, Millis, Room, json_text};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::text::Fallible;
use crate::view::Perspective;

#[derive(Serialize)]
pub struct Notice {
    pub kind: NoticeKind,
    pub text: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    Fault,
    Broken,
    Reloaded,
}

/// The log and the time are added as text.
#[derive(Serialize)]
#[serde(tag = "type", rename = "view", rename_all = "camelCase")]
struct View<'a> {
    at: u64,
    game: u32,
    you: You,
    seats: &'a [ShownSeat<'a>],
    watchers: usize,
    host_peeks: bool,
    turn_seconds: Option<u32>,
    deadline: Option<Millis>,
    halted: bool,
    table: Option<Table<'a>>,
    host: Option<Host<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct You {
    seat: Option<u8>,
    may_sit: Vec<usize>,
    rating: Option<u8>,
}

#[derive(Serialize)]
struct ShownSeat<'a> {
    name: &'a str,
    taken: bool,
    bot: bool,
    away: bool,
    ready: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Host<'a> {
    seat_counts: Vec<usize>,
    can_undo: bool,
    can_peek: bool,
    notice: Option<&'a Notice>,
    flags: Vec<ShownFlag<'a>>,
}

#[derive(Serialize)]
struct ShownFlag<'a> {
    by: &'a str,
    note: &'a str,
    file: &'a str,
}

impl Room {
    /// A view that is as it was is not sent, so no letter tells that something unseen has happened.
    pub(super) fn send_views(&mut self) {
        let (seats, result) = (self.shown_seats(), ScoreSheet::of(&self.session));
        let views: Vec<_> =
            self.present.keys().map(|&guest| self.view(guest, &seats, result.as_ref())).collect();
        let time = self.deadline().map_or(String::new(), |_| format!(",\"now\":{}", self.now));
        let letters = &mut self.output.letters;
        for ((&to, sent), view) in self.present.iter_mut().zip(views) {
            if sent.deck != self.deck.id {
                sent.deck.clone_from(&self.deck.id);
                letters.push(Letter { to, kind: LetterKind::Deck, text: self.deck.message.clone() });
            }
            match view {
                Ok(view) if view == sent.view => {}
                Ok(view) => {
                    let text = format!("{view}{time}}}");
                    letters.push(Letter { to, kind: LetterKind::View, text });
                    sent.view = view;
                }
                Err(problem) => self.output.notices.push(problem.to_string()),
            }
        }
    }

    /// Its JSON, which lacks the time and the closing brace.
    fn view(&self, guest: Guest, seats: &[ShownSeat<'_>], result: Option<&ScoreSheet>) -> Fallible<String> {
        let (roster, catalog) = (&self.state.roster, self.rules().catalog());
        let (viewer, seat) = (roster.viewer(guest), roster.seat_of(guest));
        let table = self.session.table_for(viewer)?;
        let table = table.as_ref().zip(self.session.game()).map(|(view, game)| {
            let mover = seat.filter(|&seat| !roster.is_bot(seat));
            Showing { view, perspective: Perspective { game, catalog, viewer }, mover }.table(result)
        });
        let mut json = json_text(&View {
            at: self.state.at,
            game: self.state.game,
            you: You {
                seat: seat.map(|seat| seat.0),
                may_sit: self.open_seats(guest),
                rating: self.state.findings.ratings.get(&guest).map(|rating| rating.rating),
            },
            seats,
            watchers: self.present.keys().filter(|&&guest| roster.seat_of(guest).is_none()).count(),
            host_peeks: roster.host_peeks,
            turn_seconds: self.state.turn_seconds,
            deadline: self.deadline(),
            halted: self.pacing.is_halted,
            table,
            host: (guest == Guest::HOST).then(|| self.for_host()),
        });
        json.pop();
        json.push_str(",\"log\":");
        self.feed.write(catalog, viewer, &mut json);
        Ok(json)
    }

    fn shown_seats(&self) -> Vec<ShownSeat<'_>> {
        let seats = self.state.roster.chairs.iter().map(|chair| ShownSeat {
            name: &chair.name,
            taken: chair.guest.is_some(),
            bot: chair.person().is_none(),
            away: chair.guest.is_some_and(|guest| !self.present.contains_key(&guest)),
            ready: chair.guest.is_some_and(|guest| self.ready.contains(&guest)),
        });
        seats.collect()
    }

    fn for_host(&self) -> Host<'_> {
        let flags = self.state.findings.flags.iter();
        Host {
            seat_counts: (MIN_PLAYERS..=MAX_PLAYERS)
                .filter(|&seats| self.check_seats(seats).is_ok())
                .collect(),
            can_undo: self.last_by_a_person().is_some(),
            can_peek: self.state.roster.seat_of(Guest::HOST).is_none(),
            notice: self.notice.as_ref(),
            flags: flags.map(|flag| ShownFlag { by: &flag.by, note: &flag.note, file: &flag.test }).collect(),
        }
    }
}
