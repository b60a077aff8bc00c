//! A host's door: dealing, going back and keeping a game, for a room whose players come by their seats.

use std::path::Path;
use std::rc::Rc;

use super::formats::recorded_test::Recording;
use super::formats::transcript::snapshot_text;
use super::outcome::Outcome;
use super::timeline::position::Position;
use super::timeline::setup::Setup;
use super::timeline::transaction::Transaction;
use super::timeline::tree::{AtTable, Moment, MomentId};
use super::{Session, player_names, run_scenario};
use crate::engine::{Game, Player};
use crate::files;
use crate::text::{Result, Source};
use crate::view::{Prose, TableView};

/// How many moves before its moment a flag's test tells of.
const TOLD_MOVES: usize = 4;

impl Session {
    /// From now on an edit never replays the game.
    pub(crate) fn serve(&mut self) {
        self.is_served = true;
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.position.game.as_ref()
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.position.setup.names
    }

    pub(crate) fn seed(&self) -> u64 {
        self.position.setup.seed
    }

    pub(crate) fn table_for(&self, viewer: Option<Player>) -> Result<Option<TableView>> {
        self.position.table(viewer)
    }

    pub(crate) fn present(&self) -> MomentId {
        self.timeline.present
    }

    pub(crate) fn moment(&self, node: MomentId) -> &Moment {
        self.timeline.moment(node)
    }

    /// `None` if the moves of a saved game no longer lead there.
    pub(crate) fn game_at(&self, node: MomentId) -> Option<Game> {
        self.timeline.position_at(node).ok()?.game
    }

    pub(crate) fn last_moment(&self) -> &Moment {
        self.moment(self.present())
    }

    pub(crate) fn note_at_table(&mut self, at_table: AtTable) {
        self.timeline.note_at_table(at_table);
    }

    /// The moments of the present game, from the last back to the first after its set-up.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = MomentId> {
        self.timeline.back_from(self.present()).take(self.last_moment().number)
    }

    pub(crate) fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.nodes().map(|node| self.moment(node))
    }

    /// Whether commands could tell a player of this name from all else.
    pub(crate) fn could_name_a_player(&self, name: &str) -> bool {
        // A table has at least two names, and they must differ.
        let other = if name.len() == 1 { "someone" } else { "x" };
        player_names(&[name.to_owned(), other.to_owned()])
            .is_ok_and(|names| self.position.setup.with_names(names).check_names().is_ok())
    }

    /// The present set-up, with any edit that was waiting for a deal.
    fn next_setup(&self) -> Setup {
        let setup = &self.position.setup;
        match &self.edits.latest {
            Some(latest) => setup.with_rules(Rc::clone(&latest.rules), &setup.folder),
            None => Setup::clone(setup),
        }
    }

    /// Deals the first round of another game, and gives the last one. If that fails, nothing has changed.
    pub(crate) fn start_match(&mut self, names: Rc<[String]>, seed: u64) -> Result<Self> {
        let setup = self.next_setup().with_names(player_names(&names)?).with_seed(seed);
        let mut transaction = Transaction::unseen(Position::new(setup.clone()));
        transaction.deal()?;
        let outcome = Outcome::of(transaction)?;
        let last = self.take_game();
        self.start_from(setup);
        self.carry_out(outcome).map(|_| last)
    }

    /// Clears the table, and gives the game that was on it in a session of its own.
    pub(crate) fn take_game(&mut self) -> Self {
        let (setup, mut other) = (self.next_setup(), Self::with_files(Rc::clone(&self.files), &self.folder));
        self.swap_games(&mut other);
        self.start_from(setup);
        self.note_rules_in_play();
        other
    }

    pub(crate) fn swap_games(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.timeline, &mut other.timeline);
        std::mem::swap(&mut self.position, &mut other.position);
        (self.edits.cut_off, self.origin) = (None, None);
    }

    /// So that `learned` does not train in the middle of a turn. A fault shows at its first move.
    pub(crate) fn train_bots(&self) {
        self.ready(&self.bots).ok();
    }

    pub(crate) fn deal_round(&mut self) -> Result<()> {
        self.carry_out(self.changing(Transaction::deal)?).map(|_| ())
    }

    /// Makes a move, a deal or an arrangement from its command. It can reach no file.
    pub(crate) fn make_again(&mut self, command: &str) -> Result<()> {
        self.carry_out(self.changing(|transaction| transaction.replay(command))?).map(|_| ())
    }

    /// Goes to just before a moment of the present game.
    pub(crate) fn go_back_before(&mut self, node: MomentId) -> Result<()> {
        let node = self.timeline.parent(node).unwrap_or(node);
        self.position = self.timeline.position_at(node)?;
        self.timeline.go_to(node, Some(node));
        Ok(())
    }

    /// Gives the players these names from now on. False, with nothing changed, if the mods could not follow.
    pub(crate) fn rename(&mut self, names: &[String]) -> bool {
        if names == self.names() {
            return true;
        }
        let renamed = player_names(names).ok().and_then(|names| self.position.renamed(names));
        let Some(renamed) = renamed.filter(|it| it.setup.check_names().is_ok()) else { return false };
        let changes = self.names().iter().zip(names).filter(|(old, new)| old != new);
        let note =
            changes.map(|(old, new)| format!("{new} takes over from {old}.")).collect::<Vec<_>>().join(" ");
        let outcome = self.changing(|transaction| transaction.amend(renamed, note));
        outcome.and_then(|outcome| self.carry_out(outcome)).is_ok()
    }

    /// A test that starts from the position at a moment, and its snapshot if it passes with the present files.
    pub(crate) fn test_at(
        &self,
        node: MomentId,
        about: &str,
        path: &Path,
    ) -> Result<(String, Result<String>)> {
        let (position, folder) = (self.timeline.position_at(node)?, files::folder_of(path));
        let earlier =
            self.timeline.back_from(node).map(|node| self.moment(node)).take_while(|it| it.number > 0);
        let mut comments: Vec<String> = (earlier.filter(|moment| moment.scene.is_some()).take(TOLD_MOVES))
            .map(|moment| format!("Move {}: {}", moment.number, Prose::join(moment.story(None), " ").text()))
            .collect();
        comments.push(about.to_owned());
        comments.reverse();
        let text = Recording::exactly(&position)?.text(&comments, &position, &self.files, &folder)?;
        let mut fresh = Self::with_files(Rc::clone(&self.files), &folder);
        let transcript = run_scenario(&mut fresh, &Source::new(files::shown(path), &text));
        Ok((text, transcript.map(|transcript| snapshot_text(path, &transcript))))
    }
}
