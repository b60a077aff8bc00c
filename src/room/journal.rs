//! The journal, from which a room is restored. Each line is JSON: the first holds the whole room, and
//! each further one a move or the room's new state. So storing a move costs one short line.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::json::json_text;
use super::view::NoticeKind;
use super::{Journal, Millis, Room, Settings, State, opening};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::session::Session;
use crate::text::{Fallible, Problem, ProblemKind, Source};

const FORMAT: u64 = 1;
/// After this many states the journal is written afresh, so that no guest can make it grow for ever.
const MOST_STATES: usize = 200;

#[derive(Serialize, Deserialize)]
struct Head {
    wildcraft_room: u64,
    state: State,
    by_people: BTreeSet<usize>,
    /// The text of a saved game, which in the lobby holds only the rules.
    game: String,
    opening: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// Or a deal.
    Move {
        command: String,
        by_person: bool,
        waited: Millis,
    },
    State(Box<State>),
}

/// What has changed since the journal was last given out.
#[derive(Default)]
pub struct Unstored {
    /// In a way that no move tells.
    pub has_game: bool,
    pub has_state: bool,
    lines: String,
    states: usize,
}

impl Unstored {
    pub fn everything() -> Self {
        Self { has_game: true, ..Self::default() }
    }

    pub fn add_move(&mut self, command: &str, by_person: bool, waited: Millis) {
        self.add(&Line::Move { command: command.to_owned(), by_person, waited });
    }

    fn add(&mut self, line: &Line) {
        self.lines += &json_text(line);
        self.lines.push('\n');
    }
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::load(format!("it is damaged: {cause}"))
}

impl Head {
    fn read(journal: &Source) -> Fallible<Self> {
        let first = journal.text.lines().next().unwrap_or_default();
        let head: serde_json::Value = serde_json::from_str(first).map_err(damaged)?;
        match head["wildcraft_room"].as_u64() {
            Some(FORMAT) => serde_json::from_value(head).map_err(damaged),
            Some(newer) if newer > FORMAT => Err(Problem::load(format!(
                "it has format {newer}, and this wildcraft reads up to format {FORMAT}"
            ))),
            _ => Err(Problem::load("it is not a table's journal")),
        }
    }
}

impl State {
    /// Refuses what no room would have written, as far as it could do harm.
    fn checked(self, session: &Session) -> Fallible<Self> {
        let names = self.roster.names();
        let fits_game = session.game().is_none_or(|game| **game.names() == names);
        let is_file_name = !self.name.contains(['/', '\\', ':']) && !self.name.contains(char::is_control);
        let has_room = self.at < 1 << 52 && self.game < 1 << 30;
        if (MIN_PLAYERS..=MAX_PLAYERS).contains(&names.len()) && fits_game && is_file_name && has_room {
            Ok(self)
        } else {
            Err(damaged("its seats, name or counts are not a table's"))
        }
    }
}

impl Room {
    /// The room that wrote this journal, with nobody connected. The session gives the bots and the files.
    pub fn restore(session: Session, settings: Settings, journal: &Source) -> Fallible<Self> {
        let mut room = Self::replay(session, settings, journal).map_err(|problem| {
            problem.within(format!("cannot go on from {}", journal.name)).into_kind(ProblemKind::Load)
        })?;
        room.pacing.note_change(0, room.session.game(), false);
        room.is_behind_files = true;
        room.follow_files();
        Ok(room)
    }

    pub(super) fn replay(mut session: Session, settings: Settings, journal: &Source) -> Fallible<Self> {
        let head = Head::read(journal)?;
        opening::take_up(&mut session, &head.game, &settings.folder)?;
        let state = head.state.checked(&session)?;
        let mut room =
            Self { by_people: head.by_people, opening: head.opening, ..Self::new(session, settings, state)? };
        room.feed.rewind(room.state.at, room.session.last_moment().number);
        // A line with no end was never confirmed to anyone.
        let whole_lines = journal.text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        for (number, line) in (1..).zip(whole_lines).skip(1) {
            room.replay_line(line).map_err(|problem| problem.within(format!("line {number}")))?;
        }
        Ok(room)
    }

    fn replay_line(&mut self, line: &str) -> Fallible<()> {
        match serde_json::from_str(line).map_err(damaged)? {
            Line::State(state) => self.state = state.checked(&self.session)?,
            Line::Move { .. } if !self.session.is_dealt() => {
                return Err(damaged("a move comes before the deal"));
            }
            Line::Move { command, by_person, waited } => {
                self.session.make_again(&command)?;
                self.note_moment(by_person, waited);
            }
        }
        Ok(())
    }

    pub(super) fn journal(&mut self) -> Option<Journal> {
        if self.unstored.has_game || self.unstored.states >= MOST_STATES {
            match self.head() {
                Ok(head) => {
                    self.unstored = Unstored::default();
                    return Some(Journal::Replace(json_text(&head) + "\n"));
                }
                Err(problem) => {
                    self.unstored = Unstored::everything();
                    self.tell_failure(NoticeKind::Fault, &problem.within("the game cannot be stored"));
                    return None;
                }
            }
        }
        if std::mem::take(&mut self.unstored.has_state) {
            self.unstored.add(&Line::State(Box::new(self.state.clone())));
            self.unstored.states += 1;
        }
        Some(std::mem::take(&mut self.unstored.lines)).filter(|lines| !lines.is_empty()).map(Journal::Append)
    }

    fn head(&self) -> Fallible<Head> {
        Ok(Head {
            wildcraft_room: FORMAT,
            state: self.state.clone(),
            by_people: self.by_people.clone(),
            game: self.session.saved_playtest(&self.settings.folder, None)?,
            opening: self.opening.clone(),
        })
    }
}
