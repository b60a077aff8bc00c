//! The command language, which serves the REPL, `.wc` files and pipes alike.
//!
//! A command looks at the session and returns an [`Outcome`]; only then is anything changed. That
//! is why a refused command changes nothing.
//!
//! Each folder needs only those before it: `timeline`, `parse`, `formats`, `commands`.

mod against_bots;
mod commands;
#[cfg(test)]
mod files_tests;
mod formats;
mod hosting;
mod lineup;
mod log;
mod outcome;
mod parse;
mod rounds;
mod scenario;
mod seat;
#[cfg(test)]
mod table_tests;
mod timeline;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use self::against_bots::Person;
pub use self::against_bots::USUAL_FORGETTING;
use self::commands::outcome_of;
use self::commands::reload::Edits;
use self::commands::saving::Origin;
pub use self::commands::saving::Reading;
pub use self::commands::setting_up::player_names;
pub use self::commands::table::{all_commands, load_rules};
pub use self::formats::playtest;
pub use self::formats::saved_game::{AgainstBots, Extras, MAX_SAVE_BYTES, SaveWriter, is_saved_game};
#[cfg(test)]
pub use self::formats::transcript::transcript_in;
pub use self::formats::transcript::{SNAPSHOT, snapshot_of, snapshot_text};
pub use self::formats::{format_1, release_2};
use self::lineup::Lineup;
use self::outcome::Outcome;
pub use self::parse::card_names::faces_named;
pub use self::parse::tokens::MAX_LINE_BYTES;
use self::parse::tokens::Tokens;
pub use self::rounds::PlayedRound;
pub use self::scenario::{Transcripts, run_scenario, run_test};
use self::timeline::position::Position;
pub use self::timeline::setup::default_names;
use self::timeline::setup::{DeckLoader, Setup};
use self::timeline::transaction::Transaction;
use self::timeline::tree::Timeline;
pub use self::timeline::tree::{AtTable, Moment, MomentId};
use super::bots::{PolicyCache, ShouldStop};
use super::cancel::Cancel;
use super::deck::{DeckSpec, Finder, Rulebook};
use super::engine::Player;
use super::files::{FileWatch, Files};
use super::text::{Location, Problem, ProblemKind, Result, one_line};
use super::view::{Perspective, Prose, State, TableView, prose};
pub use crate::view::Reply;

/// A table, its game and all that has happened at it, driven by lines of the command language.
pub struct Session {
    files: Rc<dyn Files>,
    /// What relative paths start from.
    folder: PathBuf,
    timeline: Timeline,
    /// The position at the timeline's present node.
    position: Position,
    /// Whose eyes the output is for, by name, so that it outlasts a change of players.
    viewer: Option<String>,
    person: Option<Person>,
    bots: Lineup,
    policies: RefCell<PolicyCache>,
    show_training: Rc<dyn Fn(f32)>,
    cancel: Cancel,
    /// How stepping, a search and a hint ask `cancel`. A test can put a count in its place.
    stop: ShouldStop,
    tracing: bool,
    coverage: bool,
    /// Every different deck that has been loaded.
    loaded: RefCell<Vec<Rc<Rulebook>>>,
    edits: Edits,
    /// It is a table's, whose players each see only their own hand.
    is_served: bool,
    origin: Option<Origin>,
}

fn deck_loader(watch: &Rc<FileWatch>, coverage: bool) -> DeckLoader {
    let files: Rc<dyn Files> = watch.clone();
    Rc::new(move |spec, folder| load_rules(spec, &mut Finder::new(&files, folder), coverage))
}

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
        Self::with_files(crate::files::usual(), folder.as_ref())
    }

    /// A session that reaches no file but these.
    pub(crate) fn with_files(files: Rc<dyn Files>, folder: &Path) -> Self {
        let edits = Edits::new(&files);
        let setup = Setup::unloaded(
            deck_loader(&edits.watch, false),
            DeckSpec::default(),
            folder,
            default_names(4),
            0,
        );
        let position = Position::new(setup);
        let cancel = Cancel::default();
        let asked = cancel.clone();
        Self {
            files,
            folder: folder.to_owned(),
            timeline: Timeline::new(position.clone()),
            position,
            viewer: None,
            person: None,
            bots: Lineup::default(),
            policies: RefCell::default(),
            show_training: Rc::new(|_| {}),
            cancel,
            stop: Rc::new(move || asked.is_cancelled()),
            tracing: false,
            coverage: false,
            loaded: RefCell::default(),
            edits,
            is_served: false,
            origin: None,
        }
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
        let mut tokens = Tokens::new(line);
        let result = self
            .warn_of_peeking(&tokens)
            .and_then(|()| outcome_of(self, &mut tokens))
            .and_then(|outcome| self.carry_out(outcome));
        let is_undone =
            |problem: &Problem| problem.kind() == ProblemKind::Script && self.position.game.is_some();
        let result = result.map_err(|problem| {
            if is_undone(&problem) {
                problem.help("the game is as it was before this command")
            } else {
                problem
            }
        });
        result.map_err(|problem| {
            problem
                .at(origin
                    .map(|(file, number)| Location::new(file, number, tokens.column(), tokens.excerpt())))
        })
    }

    /// Makes changes on a copy of the position, to be taken over only if all goes well.
    fn changing(&self, make: impl FnOnce(&mut Transaction) -> Result<()>) -> Result<Outcome> {
        let mut transaction = self.transaction();
        make(&mut transaction)?;
        Outcome::of(transaction)
    }

    /// A transaction that starts from the present.
    fn transaction(&self) -> Transaction {
        Transaction {
            viewer: self.viewer(),
            person: self.person(),
            // Which hooks run depends on hidden cards.
            tracing: self.tracing && self.viewer.is_none(),
            number: self.timeline.moment(self.timeline.present).number,
            next_rules: self.edits.latest.as_ref().map(|latest| Rc::clone(&latest.rules)),
            ..Transaction::unseen(self.position.clone())
        }
    }

    /// The token that stops this session's long work. Whoever raises it must lower it again.
    pub(crate) fn cancel_token(&self) -> &Cancel {
        &self.cancel
    }

    /// The table for the present view; `None` until a game is dealt.
    pub(crate) fn table(&self) -> Result<Option<TableView>> {
        self.table_for(self.viewer())
    }

    pub(crate) fn is_dealt(&self) -> bool {
        self.position.game.is_some()
    }

    /// The deck, the players and the seed, in one line.
    pub(crate) fn title(&self) -> Result<Prose> {
        let setup = &self.position.setup;
        let spec = one_line(&setup.spec.to_string());
        let rest = format!("({spec}), {} players, seed {}", setup.names.len(), setup.seed);
        Ok(prose!("{} {}", Prose::strong(&setup.rules()?.name), rest))
    }

    fn visible_state(&self) -> Result<State> {
        self.position.state(self.viewer())
    }

    fn perspective(&self) -> Result<Perspective<'_>> {
        self.position.perspective(self.viewer())
    }

    fn loader(&self) -> DeckLoader {
        deck_loader(&self.edits.watch, self.coverage)
    }

    /// The name that the prompt shows: whose move a bare command would be.
    pub(crate) fn mover_name(&self) -> Option<&str> {
        let game = self.position.game.as_ref()?;
        self.person()
            .or(self.position.polled(self.viewer()))
            .or(game.awaited())
            .map(|player| game.name(player))
    }

    fn refuse_in_a_view(&self, command: &str) -> Result<()> {
        match &self.viewer {
            None => Ok(()),
            Some(viewer) => {
                Err(Problem::illegal(format!("`{command}` can show cards that {viewer} may not see"))
                    .help("`view all` first"))
            }
        }
    }

    /// Loads a deck. One that is just like an earlier one is that one, so a long session stays small.
    fn load_deck(&self, spec: &DeckSpec, folder: &Path) -> Result<Rc<Rulebook>> {
        let rules = self.loader()(spec, folder)?;
        let mut loaded = self.loaded.borrow_mut();
        let known = loaded.iter().find(|known| known.spec == rules.spec && known.bundle == rules.bundle);
        let rules = known.cloned().unwrap_or_else(|| Rc::clone(loaded.push_mut(Rc::new(rules))));
        self.edits.last_read.replace(Some(Rc::clone(&rules)));
        Ok(rules)
    }

    /// Whether a replay would show someone cards that they are not meant to know.
    fn has_secret_hands(&self) -> bool {
        self.is_served || self.person.is_some() || self.viewer.is_some()
    }

    /// The viewer at a moment of any branch, which may have other players.
    fn viewer_at(&self, node: MomentId) -> Option<Player> {
        let setup = self.timeline.back_from(node).find_map(|node| self.timeline.moment(node).new_setup());
        setup.unwrap_or(&self.position.setup).viewer_named(self.viewer.as_deref())
    }

    fn viewer(&self) -> Option<Player> {
        self.position.setup.viewer_named(self.viewer.as_deref())
    }

    pub(crate) fn rules(&self) -> Result<&Rc<Rulebook>> {
        self.position.setup.rules()
    }

    /// Notes which of the mods' functions run, in the decks that this session loads.
    pub(crate) fn with_coverage(mut self) -> Self {
        self.coverage = true;
        self.start_unloaded();
        self
    }

    /// Every deck that has been loaded.
    pub(crate) fn rulebooks(&self) -> Vec<Rc<Rulebook>> {
        self.loaded.borrow().iter().chain(self.timeline.first_setup().loaded()).cloned().collect()
    }

    /// Starts afresh, with the deck to be looked for again.
    fn start_unloaded(&mut self) {
        let Setup { spec, names, seed, .. } = Setup::clone(&self.position.setup);
        self.start_from(Setup::unloaded(self.loader(), spec, &self.folder, names, seed));
    }

    fn start_from(&mut self, setup: Setup) {
        (self.edits.cut_off, self.origin) = (None, None);
        self.position = Position::new(setup);
        self.timeline = Timeline::new(self.position.clone());
    }

    /// Sets the table as the command line asks, with nothing to undo.
    pub(crate) fn open(&mut self, deck: Option<DeckSpec>, names: Rc<[String]>, seed: u64) -> Result<()> {
        let setup =
            Setup::unloaded(self.loader(), deck.clone().unwrap_or_default(), &self.folder, names, seed);
        if deck.is_some() {
            setup.rules()?.catalog().check_table(setup.names.len())?;
            setup.check_names()?;
        }
        self.start_from(setup);
        Ok(())
    }

    /// A session at a table whose rules are loaded already.
    pub(crate) fn at_table(rules: &Rc<Rulebook>, players: usize, seed: u64) -> Self {
        let mut session = Self::new();
        let setup = session.position.setup.with_names(default_names(players)).with_seed(seed);
        session.start_from(setup.with_rules(Rc::clone(rules), Path::new("")));
        session
    }

    /// Makes paths start from another folder; with `deck_too`, the default deck is looked for there.
    pub(crate) fn move_to(&mut self, folder: &Path, deck_too: bool) {
        folder.clone_into(&mut self.folder);
        if deck_too {
            self.start_unloaded();
        }
    }

    /// Whether a line has no command in it.
    pub(crate) fn is_blank(line: &str) -> bool {
        let tokens = Tokens::new(line);
        tokens.is_done() && tokens.check().is_ok()
    }
}
