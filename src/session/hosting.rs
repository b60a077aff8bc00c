//! A host's door: dealing, going back and keeping a game, for a room whose players come by their seats.

use std::path::Path;
use std::rc::Rc;

use super::commands::reload::reload;
use super::formats::arrangement::arranging_command;
use super::formats::recorded_test::Recording;
use super::formats::transcript::snapshot_text;
use super::outcome::Outcome;
use super::parse::tokens::Tokens;
use super::timeline::position::{Change, Position};
use super::timeline::setup::Setup;
use super::timeline::transaction::Transaction;
use super::timeline::tree::{Moment, MomentId};
use super::{Session, player_names, run_scenario};
use crate::engine::{Game, Player, Zone};
use crate::files;
use crate::text::{Fallible, Source};
use crate::view::{Reply, TableView};

impl Session {
    pub(crate) fn game(&self) -> Option<&Game> {
        self.position.game.as_ref()
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.position.setup.names
    }

    pub(crate) fn seed(&self) -> u64 {
        self.position.setup.seed
    }

    /// All that has been done since the set-up, as [`Self::make_again`] takes it.
    pub(crate) fn commands(&self) -> Vec<String> {
        self.timeline.commands_after(0)
    }

    pub(crate) fn table_for(&self, viewer: Option<Player>) -> Fallible<Option<TableView>> {
        self.position.table(viewer)
    }

    pub(crate) fn last_moment(&self) -> &Moment {
        self.timeline.moment(self.timeline.present)
    }

    /// The deals and moves of the present game, from the last back to the first.
    pub(crate) fn moments(&self) -> impl Iterator<Item = &Moment> {
        let moments = self.timeline.back_from(self.timeline.present).map(|node| self.timeline.moment(node));
        moments.take_while(|moment| moment.number > 0)
    }

    fn node_of(&self, number: usize) -> MomentId {
        let line = self.timeline.line_to(self.timeline.present);
        line.get(number).copied().unwrap_or(self.timeline.present)
    }

    /// Whether commands could tell a player of this name from all else.
    pub(crate) fn could_name_a_player(&self, name: &str) -> bool {
        // A table has at least two names, and they must differ.
        let other = if name.len() == 1 { "someone" } else { "x" };
        player_names(&[name.to_owned(), other.to_owned()])
            .is_ok_and(|names| self.position.setup.with_names(names).check_names().is_ok())
    }

    /// Forgets the game, and deals the first round of another. If that fails, nothing has changed.
    pub(crate) fn start_match(&mut self, names: Rc<[String]>, seed: u64) -> Fallible<()> {
        let setup = self.position.setup.with_names(player_names(&names)?).with_seed(seed);
        let mut transaction = Transaction::unseen(Position::new(setup.clone()));
        transaction.deal()?;
        self.start_again(setup, transaction)
    }

    /// So that `learned` does not train in the middle of a turn. A fault shows at its first move.
    pub(crate) fn train_bots(&self) {
        self.ready(&self.bots).ok();
    }

    fn start_again(&mut self, setup: Setup, played: Transaction) -> Fallible<()> {
        let outcome = Outcome::of(played)?;
        self.start_from(setup);
        self.carry_out(outcome).map(|_| ())
    }

    pub(crate) fn clear_table(&mut self) {
        self.start_from(Setup::clone(&self.position.setup));
    }

    pub(crate) fn deal_round(&mut self) -> Fallible<()> {
        self.carry_out(self.changing(Transaction::deal)?).map(|_| ())
    }

    /// Makes a move or a deal from the command that its moment has.
    pub(crate) fn make_again(&mut self, command: &str) -> Fallible<()> {
        self.carry_out(self.changing(|transaction| transaction.replay(command))?).map(|_| ())
    }

    pub(crate) fn go_back_to(&mut self, number: usize) -> Fallible<()> {
        let node = self.node_of(number);
        self.position = self.timeline.position_at(node)?;
        self.timeline.go_to(node, Some(node));
        Ok(())
    }

    /// Plays the game again with other names. False, with nothing changed, if a mod makes that another game.
    pub(crate) fn rename(&mut self, names: Rc<[String]>) -> bool {
        let Ok(names) = player_names(&names) else { return false };
        let setup = self.position.setup.with_names(names);
        let mut again = Transaction::unseen(Position::new(setup.clone()));
        let moments: Vec<&Moment> = self.moments().collect();
        let replayed = moments.iter().rev().try_for_each(|moment| match &moment.change {
            Change::Move(made) => again.make(made.clone()),
            Change::Arrange(arrangement) => {
                again.push(moment.change.clone(), arranging_command(arrangement, &setup)?).map(|_| ())
            }
            other => again.push(other.clone(), moment.command.to_string()).map(|_| ()),
        });
        let is_same =
            self.game().zip(again.position.game.as_ref()).is_some_and(|(old, new)| lies_alike(old, new));
        replayed.is_ok() && is_same && self.start_again(setup, again).is_ok()
    }

    /// Reloads if a file has changed, or with `is_forced` in any case. The reply is for `viewer`.
    pub(crate) fn reload_for(&mut self, viewer: Option<Player>, is_forced: bool) -> Option<Fallible<Reply>> {
        self.viewer = viewer.and_then(|viewer| self.names().get(viewer.index()).cloned());
        let reloaded = if is_forced {
            Some(reload(self, &mut Tokens::new("")).and_then(|outcome| self.carry_out(outcome)))
        } else {
            self.reload_if_changed()
        };
        self.viewer = None;
        reloaded
    }

    /// A test that plays the game up to a move, and its snapshot if it passes with the present files.
    pub(crate) fn test_up_to(
        &self,
        number: usize,
        about: &str,
        path: &Path,
    ) -> Fallible<(String, Fallible<String>)> {
        let mut recording = Recording::of_game(&self.timeline);
        recording.commands.truncate(number);
        let (end, folder) = (self.timeline.position_at(self.node_of(number))?, files::folder_of(path));
        let text = recording.text(about, &end, &self.files, &folder)?;
        let mut fresh = Self::with_files(Rc::clone(&self.files), &folder);
        let transcript = run_scenario(&mut fresh, &Source::new(files::shown(path), &text));
        Ok((text, transcript.map(|transcript| snapshot_text(path, &transcript))))
    }
}

fn lies_alike(one: &Game, other: &Game) -> bool {
    let mut zones = one.players().map(Zone::Hand).chain(one.declared_zones());
    zones.all(|zone| one.cards_in(zone) == other.cards_in(zone))
        && (one.pile(), one.discard(), one.scores()) == (other.pile(), other.discard(), other.scores())
        && one.awaited() == other.awaited()
}
