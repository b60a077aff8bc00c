//! The journal, from which a room is restored. It is a saved game with one more line, the table's state.

use serde::Deserialize;

use super::keeping::Kept;
use super::view::NoticeKind;
use super::{Room, Settings, State, journal_1};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::files::Patch;
use crate::session::{AgainstBots, Extras, Reading, Session, is_saved_game};
use crate::text::{Problem, ProblemKind, Result, Source};

pub const FORMAT: u64 = 2;

pub fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::load(format!("it is damaged: {cause}"))
}

impl State {
    fn read(stored: &serde_json::Value) -> Result<Self> {
        match stored["format"].as_u64() {
            Some(newer) if newer > FORMAT => Err(Problem::load(format!(
                "its table has format {newer}, and this wildcraft reads up to format {FORMAT}"
            ))),
            _ => Self::deserialize(stored).map_err(damaged),
        }
    }

    /// Refuses what no room would have written, as far as it could do harm.
    fn checked(self, session: &Session) -> Result<Self> {
        let names = self.roster.names();
        let fits_game = session.game().is_none_or(|game| match self.has_opening {
            true => game.names().len() == names.len(),
            false => **game.names() == names,
        });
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
    pub fn restore(session: Session, settings: Settings, journal: &Source) -> Result<Self> {
        let mut room = Self::read(session, settings, journal).map_err(|problem| {
            problem.within(format!("cannot go on from {}", journal.name)).into_kind(ProblemKind::Load)
        })?;
        let reloaded = room.session.reload();
        room.follow_reload(reloaded, false);
        Ok(room)
    }

    fn read(mut session: Session, settings: Settings, journal: &Source) -> Result<Self> {
        let (imported, old_state, mut notes) = if is_saved_game(&journal.text) {
            (None, None, Vec::new())
        } else {
            let (imported, state) = journal_1::import(&session, journal, &settings.folder)?;
            (Some(Source::new("its game", imported.text)), Some(state), imported.notes)
        };
        session.serve();
        let loaded =
            session.open_saved(imported.as_ref().unwrap_or(journal), &settings.folder, Reading::Journal)?;
        notes.extend(loaded.notes);
        let state = match (old_state, &loaded.extras.table) {
            (Some(state), _) => state,
            (None, Some(stored)) => State::read(stored)?,
            // A power cut has taken the last lines. People find their seats again by name.
            (None, None) => State::around(&session, &settings)?,
        };
        let state = state.checked(&session)?;
        let opening = state.has_opening.then(|| session.take_game());
        let mut room = Self { opening, ..Self::new(session, settings, state)? };
        room.kept = Kept::new(&room.state, &room.settings, loaded.extras.playtest);
        room.output.notices = notes;
        room.take_up_game();
        Ok(room)
    }

    pub(super) fn journal(&mut self) -> Option<Patch> {
        if !std::mem::take(&mut self.has_unstored) {
            return None;
        }
        self.state.has_opening = self.opening.is_some();
        let extras = if self.is_alone {
            let (seat, bots) = (self.session.names()[0].clone(), self.session.bot_names());
            let against_bots = Some(AgainstBots { seat, bots, forget: self.settings.forgetfulness });
            Extras { against_bots, cut_off: self.session.cut_off_commands(), ..Extras::default() }
        } else {
            let (playtest, table) = (self.kept.playtest.clone(), serde_json::to_value(&self.state).ok());
            Extras { playtest: Some(playtest), table, ..Extras::default() }
        };
        let patch = self.opening.as_ref().unwrap_or(&self.session).update_save(&mut self.journal, &extras);
        patch.map_err(|it| self.tell_failure(NoticeKind::Fault, &it.within("the game cannot be stored"))).ok()
    }
}
