//! A room that begins from a saved game. The game waits in the lobby until people have sat down.

use std::path::Path;

use super::keeping::Findings;
use super::{Room, Settings};
use crate::session::Session;
use crate::text::{Fallible, Source};

/// Takes the session's game off the table, and gives it as a saved game.
pub fn set_aside(session: &mut Session, settings: &Settings) -> Fallible<Option<String>> {
    let text = session.is_dealt().then(|| session.saved_playtest(&settings.folder, None)).transpose()?;
    session.clear_table();
    Ok(text)
}

/// Opens the text of a saved game whose paths start from `folder`.
pub fn take_up(session: &mut Session, text: &str, folder: &Path) -> Fallible<()> {
    let source = Source { path: Some(folder.join("game")), ..Source::new("its game", text) };
    session.resume(&source, false).map(|_| ())
}

impl Room {
    pub(super) fn go_on_with(&mut self, saved: &str) -> Fallible<()> {
        take_up(&mut self.session, saved, &self.settings.folder)?;
        self.session.rename(self.state.roster.names().into());
        self.state.roster.adopt(self.session.names());
        self.state.roster.begin_round();
        self.state.game += 1;
        // A round that was begun elsewhere has no time, and may have been played by bots.
        let is_begun = self.session.last_moment().made().is_some();
        let round = self.session.game().map_or(0, |game| game.round());
        self.state.findings = Findings::after(round.saturating_sub(u32::from(!is_begun)));
        self.opening = None;
        self.follow_rules();
        self.start_afresh("The saved game goes on.".to_owned());
        self.session.train_bots();
        Ok(())
    }
}
