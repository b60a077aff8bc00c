//! All that one guest may know, and sending it when it has changed.

use serde::Serialize;

use super::json::{Json, json_text};
use super::scores::ScoreSheet;
use super::table::{Others, Showing};
use super::{Guest, MessageKind, Millis, OutboundMessage, Room};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::text::{Problem, Result};
use crate::view::Perspective;

#[derive(Serialize)]
pub struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    #[serde(skip)]
    pub cause: Option<Problem>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    Fault,
    Broken,
    Reloaded,
}

/// The seats, the table, the log and the time are added as text.
#[derive(Serialize)]
#[serde(tag = "type", rename = "view", rename_all = "camelCase")]
struct View<'a> {
    at: u64,
    game: u32,
    you: You,
    watchers: usize,
    host_peeks: bool,
    turn_seconds: Option<u32>,
    deadline: Option<Millis>,
    halted: bool,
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

/// What is worked out once for all views.
struct Shared {
    seats: String,
    watchers: usize,
    result: Option<ScoreSheet>,
    others: Others,
}

impl Room {
    /// A view that is as it was is not sent, so no letter tells that something unseen has happened.
    pub(super) fn send_views(&mut self) {
        let mut shared = Shared {
            seats: json_text(&self.shown_seats()),
            watchers: self
                .present
                .keys()
                .filter(|&&guest| self.state.roster.seat_of(guest).is_none())
                .count(),
            result: ScoreSheet::of(&self.session),
            others: Others::default(),
        };
        let views: Vec<_> =
            self.present.iter().map(|(&guest, sent)| self.view(guest, &sent.view, &mut shared)).collect();
        let ending = self.deadline().map_or("}".to_owned(), |_| format!(",\"now\":{}}}", self.now));
        let messages = &mut self.output.messages;
        for ((&to, sent), view) in self.present.iter_mut().zip(views) {
            if sent.deck != self.deck.id {
                sent.deck.clone_from(&self.deck.id);
                messages.push(OutboundMessage {
                    to,
                    kind: MessageKind::Deck,
                    text: self.deck.message.clone(),
                });
            }
            match view {
                Ok(view) if view == sent.view => {}
                Ok(mut view) => {
                    sent.view = view.clone();
                    view.text(&ending);
                    messages.push(OutboundMessage { to, kind: MessageKind::View, text: view.into_text() });
                }
                Err(problem) => self.output.notices.push(problem.to_string()),
            }
        }
    }

    /// It lacks the time and the closing brace.
    fn view(&self, guest: Guest, last: &Json, shared: &mut Shared) -> Result<Json> {
        let (roster, catalog) = (&self.state.roster, self.rules().catalog());
        let (viewer, seat) = (roster.viewer(guest), roster.seat_of(guest));
        let mut json = Json::like(last);
        json.open_object(&View {
            at: self.state.at,
            game: self.state.game,
            you: You {
                seat: seat.map(|seat| seat.0),
                may_sit: self.open_seats(guest),
                rating: self.rating_by(guest),
            },
            watchers: shared.watchers,
            host_peeks: roster.host_peeks,
            turn_seconds: self.state.turn_seconds,
            deadline: self.deadline(),
            halted: self.pacing.is_halted,
            host: (guest == Guest::HOST).then(|| self.for_host()),
        });
        json.text(",\"seats\":").text(&shared.seats).text(",\"table\":");
        if let Some((mut view, game)) = self.session.table_for(viewer)?.zip(self.session.game()) {
            let (players, mover) =
                (std::mem::take(&mut view.players), seat.filter(|&seat| !roster.is_bot(seat)));
            let showing = Showing { view: &view, perspective: Perspective { game, catalog, viewer }, mover };
            showing.write(players, &mut shared.others, shared.result.as_ref(), &mut json);
        } else {
            json.text("null");
        }
        self.feed.write(self.rules(), viewer, json.text(",\"log\":"));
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
        let flags = self.kept.playtest.flags.iter();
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
