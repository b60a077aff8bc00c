//! A room that begins from a saved game. The game waits in the lobby until people have sat down.

use super::Room;
use crate::session::Session;

impl Room {
    pub(super) fn go_on_with(&mut self, mut saved: Session) {
        self.session.swap_games(&mut saved);
        self.session.rename(&self.state.roster.names());
        self.state.roster.adopt(self.session.names());
        self.state.roster.begin_round();
        self.begin_keeping();
        self.kept.playtest.earlier_rounds =
            self.session.game().map_or(0, |game| game.round() - u32::from(self.is_playing()));
        self.start_afresh("The saved game goes on.".to_owned());
        self.keep_latest_rules();
        self.session.train_bots();
    }
}
