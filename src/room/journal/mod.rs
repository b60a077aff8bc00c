//! Restores a room from its journal, which is a saved game with one more line: a [`StoredRoom`].

mod format_1;

use super::controller::{Controller, RoomKind};
use super::shell::Settings;
use super::state::StoredRoom;
use crate::session::{Reading, Session, is_saved_game};
use crate::text::{Result, Source};

pub fn restore(mut session: Session, settings: Settings, journal: &Source) -> Result<Controller> {
    let (imported, old_state, mut notes) = if is_saved_game(&journal.text) {
        (None, None, Vec::new())
    } else {
        let (imported, state) = format_1::import(&session, journal, &settings.folder)?;
        (Some(Source::new("its game", imported.text)), Some(state), imported.notes)
    };
    session.viewpoint.serve();
    let loaded =
        session.open_saved(imported.as_ref().unwrap_or(journal), &settings.folder, Reading::Journal)?;
    notes.extend(loaded.notes);
    let state = match (old_state, &loaded.extras.table) {
        (Some(state), _) => state,
        (None, Some(stored)) => StoredRoom::read(stored)?,
        // A power cut has taken the last lines. People find their seats again by name.
        (None, None) => StoredRoom::new(&session, &settings)?,
    };
    let state = state.checked(&session)?;
    let mut controller = Controller::new(RoomKind::Served, session, settings, state)?;
    notes.into_iter().for_each(|note| controller.notices().print(note));
    controller.resume_game(loaded.extras.playtest);
    Ok(controller)
}
