//! What a program or a shell can ask of a [`Session`], beside its parts and the commands.

use std::path::Path;
use std::rc::Rc;

use serde_json::Value;

use crate::bots::BotSpec;
use crate::deck::{DeckSpec, Rulebook};
use crate::engine::Player;
use crate::engine::limits::USUAL_PLAYERS;
use crate::files::{self, Patch};
use crate::language::tr;
use crate::session::commands::{
    LoadReport, Reading, complete, extras_for, read_saved, replay_line, run_line, saved_text,
};
use crate::session::formats::{Extras, Recording, SaveWriter};
use crate::session::parse::player_names;
use crate::session::state::{Outcome, Seat, Session};
use crate::session::timeline::{AtTable, MomentId, Position, Setup, Transaction, default_names};
use crate::text::{Problem, Result, Source, one_line};
use crate::view::{Prose, Reply, prose};

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session as `wildcraft run` starts one: the default deck, 4 players, seed 0, nothing dealt.
    pub fn new() -> Self {
        Self::in_folder("")
    }

    /// The same, with paths in commands starting from `folder`.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        Self::with_files(files::usual(), folder.as_ref())
    }

    /// Runs one line. A blank line or a comment does nothing.
    ///
    /// # Errors
    ///
    /// If the command is refused or fails. The session is then as it was.
    pub fn run(&mut self, line: &str) -> Result<Reply, Problem> {
        self.run_at(line, None)
    }

    /// The table as `run --json` gives it, for the present view: `null` until a game is dealt.
    pub fn state(&self) -> Value {
        self.visible_state().map_or(Value::Null, |state| state.to_json())
    }

    /// [`Self::run`] for a line of a file, whose name and number a refusal then gives.
    pub(crate) fn run_at(&mut self, line: &str, origin: Option<(&str, usize)>) -> Result<Reply> {
        let result = run_line(self, line, origin);
        if self.person().is_some() { result.map_err(Problem::for_players) } else { result }
    }

    /// Where the last word of `line` starts, and what it could become.
    pub(crate) fn complete(&self, line: &str) -> (usize, Vec<String>) {
        complete(self, line)
    }

    /// Calls `visit` with one seat. The moves that are made through it are kept only if `visit` succeeds.
    pub(crate) fn at_seat<T>(
        &mut self,
        player: Player,
        visit: impl FnOnce(&mut Seat<'_>) -> Result<T>,
    ) -> Result<T> {
        if player.index() >= self.setup().names.len() {
            return Err(Problem::illegal("there is no such seat at this table"));
        }
        // A failing move would bring its trace along, and which hooks run depends on hidden cards.
        let mut transaction = Transaction { viewer: Some(player), tracing: false, ..self.transaction() };
        let result = visit(&mut Seat::new(&mut transaction, player))?;
        if !transaction.moments.is_empty() {
            self.carry_out(Outcome::of(transaction)?)?;
        }
        Ok(result)
    }

    fn commit(&mut self, make: impl FnOnce(&mut Transaction) -> Result<()>) -> Result<()> {
        self.carry_out(self.changing(make)?).map(drop)
    }

    // Setting up.

    /// Sets the table as the command line asks, with nothing to undo.
    pub(crate) fn open(
        &mut self,
        deck: Option<DeckSpec>,
        names: Option<Rc<[String]>>,
        seed: u64,
    ) -> Result<()> {
        let seated = names.clone().unwrap_or_else(|| default_names(USUAL_PLAYERS));
        let mut setup = self.workspace.setup(deck.clone().unwrap_or_default(), seated, seed);
        if deck.is_some() {
            if names.is_none() {
                setup = setup.with_names(default_names(setup.catalog()?.usual_table()));
            }
            setup.rules()?.catalog().check_table(setup.names.len())?;
            setup.check_names()?;
        }
        self.restart(setup);
        Ok(())
    }

    /// A session at a table whose rules are loaded already.
    pub(crate) fn at_table(rules: &Rc<Rulebook>, players: usize, seed: u64) -> Self {
        let mut session = Self::new();
        let setup = session.setup().with_names(default_names(players)).with_seed(seed);
        session.restart(setup.with_rules(Rc::clone(rules), Path::new("")));
        session
    }

    /// Makes paths start from another folder; with `deck_too`, the default deck is looked for there.
    pub(crate) fn move_to(&mut self, folder: &Path, deck_too: bool) {
        self.workspace.set_folder(folder);
        if deck_too {
            self.restart_unloaded();
        }
    }

    /// Records which of the mods' functions run.
    pub(crate) fn with_coverage(mut self) -> Self {
        self.workspace.measure_coverage();
        self.restart_unloaded();
        self
    }

    /// Starts again, with the deck to be looked up anew.
    fn restart_unloaded(&mut self) {
        let Setup { spec, names, seed, .. } = self.setup().clone();
        self.restart(self.workspace.setup(spec, names, seed));
    }

    // Reading the game.

    /// Every deck that has been loaded.
    pub(crate) fn rulebooks(&self) -> impl Iterator<Item = Rc<Rulebook>> {
        self.workspace.loaded().into_iter().chain(self.timeline().first_setup().loaded().cloned())
    }

    /// The deck, the players and the seed, in one line.
    pub(crate) fn title(&self) -> Result<Prose> {
        let setup = self.setup();
        // It names mods by their files, which is for designers.
        let spec = if self.person().is_some() {
            String::new()
        } else {
            format!(" ({})", one_line(&setup.spec.to_string()))
        };
        let (rules, count, seed) = (setup.rules()?, setup.names.len(), setup.seed);
        let table = tr!(rules.language(), "{count} players, seed {seed}", count, seed);
        Ok(prose!("{}{}, {}", Prose::strong(rules.title()), spec, table))
    }

    /// The name that the prompt shows: whose move a bare command would be.
    pub(crate) fn mover_name(&self) -> Option<&str> {
        let game = self.game()?;
        let polled = self.position().polled(self.viewer());
        self.person().or(polled).or(game.awaited()).map(|player| game.name(player))
    }

    /// Whether this name would be unambiguous in commands.
    pub(crate) fn could_name_a_player(&self, name: &str) -> bool {
        // A table has at least two names, and they must differ.
        let other = if name.len() == 1 { "someone" } else { "x" };
        player_names(&[name.to_owned(), other.to_owned()])
            .is_ok_and(|names| self.setup().with_names(names).check_names().is_ok())
    }

    // Hosting a table.

    pub(crate) fn note_at_table(&mut self, at_table: AtTable) {
        self.timeline.note_at_table(at_table);
    }

    /// The present set-up, with any edit that was waiting for a deal.
    fn next_setup(&self) -> Setup {
        let setup = self.setup();
        match self.edits.latest() {
            Some(latest) => setup.with_rules(Rc::clone(&latest.rules), &setup.folder),
            None => setup.clone(),
        }
    }

    /// Deals a new match, and returns the previous one. If that fails, nothing has changed.
    pub(crate) fn start_match(&mut self, names: Rc<[String]>, seed: u64) -> Result<Self> {
        let setup = self.next_setup().with_names(player_names(&names)?).with_seed(seed);
        let mut transaction = Transaction::new(Position::new(setup.clone()));
        transaction.deal()?;
        let outcome = Outcome::of(transaction)?;
        let last = self.take_game();
        self.restart(setup);
        self.carry_out(outcome).map(|_| last)
    }

    /// Clears the table, and returns the game that was on it in a session of its own.
    pub(crate) fn take_game(&mut self) -> Self {
        let mut ended = self.fresh(self.workspace.folder());
        ended.swap_timeline(&mut self.restart(self.next_setup()));
        ended
    }

    pub(crate) fn swap_games(&mut self, other: &mut Self) {
        self.swap_timeline(&mut other.timeline);
    }

    /// Makes a move, a deal or an arrangement from its command. It can reach no file.
    pub(crate) fn make_again(&mut self, command: &str) -> Result<()> {
        self.commit(|transaction| replay_line(transaction, command))
    }

    pub(crate) fn deal_round(&mut self) -> Result<()> {
        self.commit(Transaction::deal)
    }

    /// Goes to just before a moment of the present game.
    pub(crate) fn go_back_before(&mut self, node: MomentId) -> Result<()> {
        let node = self.timeline.parent(node).unwrap_or(node);
        let position = self.timeline.position_at(node)?;
        self.timeline.go_to(node, position, Some(node));
        Ok(())
    }

    /// Gives the players these names from now on. Returns false, with nothing changed, if it cannot.
    pub(crate) fn rename(&mut self, names: &[String]) -> bool {
        if names == self.names() {
            return true;
        }
        let renamed = player_names(names).ok().and_then(|names| self.position().renamed(names));
        let Some(renamed) = renamed.filter(|it| it.setup.check_names().is_ok()) else { return false };
        let changes = self.names().iter().zip(names).filter(|(old, new)| old != new);
        let note =
            changes.map(|(old, new)| format!("{new} takes over from {old}.")).collect::<Vec<_>>().join(" ");
        self.commit(|transaction| transaction.amend(renamed, note)).is_ok()
    }

    // Bots.

    /// With no names, the bots stay as they are.
    pub(crate) fn use_bots(&mut self, names: &[String]) -> Result<()> {
        let lineup = self.bots.read(names, self.setup(), &self.workspace)?;
        self.bots.set_lineup(lineup);
        Ok(())
    }

    pub(crate) fn bot_names(&self) -> Vec<String> {
        self.bots.lineup().specs().map(BotSpec::name).collect()
    }

    /// So that `learned` does not train mid-turn. An error is ignored, since its first move meets it again.
    pub(crate) fn train_bots(&self) {
        self.bots.ready(self.bots.lineup(), self.setup()).ok();
    }

    pub(crate) fn seat_person(&mut self, name: Option<&str>, forgetfulness: u8) -> Result<()> {
        self.viewpoint.seat_person(&self.timeline.position().setup, name, forgetfulness)
    }

    // Saved games and tests.

    /// Goes on with a saved game whose paths start from `folder`, as if it had never been left.
    pub(crate) fn open_saved(
        &mut self,
        source: &Source,
        folder: &Path,
        reading: Reading,
    ) -> Result<LoadReport> {
        let (outcome, loaded) = read_saved(self, source, folder, reading)?;
        self.carry_out(outcome).map(|_| loaded)
    }

    /// What brings the text that `writer` has given so far up to date.
    pub(crate) fn update_save(&self, writer: &mut SaveWriter, extras: &Extras) -> Result<Patch> {
        writer.update(&self.timeline, extras, self.workspace.files())
    }

    pub(crate) fn saved_text(&self, folder: &Path) -> Result<String> {
        saved_text(self, folder, &extras_for(self, folder))
    }

    /// The commands of [`Recording::of_position`], and what they leave out.
    pub(crate) fn as_position(&self, lead: usize) -> Result<(Vec<String>, Vec<String>)> {
        Recording::of_position(self.timeline(), lead).map(|recording| (recording.commands, recording.lost))
    }
}
