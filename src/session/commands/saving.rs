//! `save` and `load`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::setting_up::player_names;
use super::table::load_rules;
use crate::deck::{DeckSpec, Rulebook};
use crate::files;
use crate::files::{MAX_FILE_BYTES, Output};
use crate::session::Session;
use crate::session::formats::playtest::Playtest;
use crate::session::formats::saved_game::{AgainstBots, SAVED_GAME, SavedGame};
use crate::session::outcome::Outcome;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::position::Change;
use crate::session::timeline::replay::Replay;
use crate::session::timeline::transaction::Transaction;
use crate::session::timeline::tree::Moment;
use crate::text::{Fallible, Problem, ProblemKind, Source, count, listed, one_line};

const FIRST_EDITION: &str = "edition=1";

pub fn save(session: &Session, tokens: &mut Tokens<'_>) -> Fallible<Outcome> {
    let typed = tokens.path()?;
    let path = files::join(&session.folder, &typed);
    let output = Output::check(&*session.files, &path, &SAVED_GAME)?;
    let text = session.saved_text(&files::folder_of(&path))?;
    let told = format!("Saved to {}.", one_line(&typed));
    Ok(Outcome::showing(told).then(move |session| output.write(&*session.files, &text)))
}

pub fn load(session: &Session, tokens: &mut Tokens<'_>) -> Fallible<Outcome> {
    let path = files::join(&session.folder, tokens.path()?);
    open_saved(session, &files::read_regular(&*session.files, &path, MAX_FILE_BYTES)?)
}

impl Session {
    /// The present game, as the text of a file in `folder`.
    pub(crate) fn saved_text(&self, folder: &Path) -> Fallible<String> {
        self.saved_playtest(folder, None)
    }

    /// The same, with what a table of people made of it.
    pub(crate) fn saved_playtest(&self, folder: &Path, playtest: Option<Playtest>) -> Fallible<String> {
        let mut saved = SavedGame::of(&self.position, self.timeline.commands_after(0), &self.files, folder)?;
        saved.against_bots = self.against_bots(folder);
        saved.playtest = playtest;
        saved.text()
    }

    /// A game that a table of people kept, under its own copy of the rules.
    pub(crate) fn of_playtest(source: &Source) -> Fallible<(Self, Playtest)> {
        let mut saved = SavedGame::parse(source)?;
        let playtest =
            saved.playtest.take().ok_or_else(|| Problem::load("it was not played at a served table"))?;
        playtest.check()?;
        let mut session = Self::new();
        let replay = replay_own_copy(&session, &saved, source, &DeckSpec::parse(&saved.deck)?)?;
        if replay.moments.iter().any(|moment| matches!(moment.change, Change::Arrange(_) | Change::Eval(_))) {
            return Err(Problem::load("its cards were arranged"));
        }
        session.carry_out(outcome_of(replay)?)?;
        Ok((session, playtest))
    }

    /// Opens a saved game from its text.
    pub(crate) fn load_text(&mut self, source: &Source) -> Fallible<()> {
        let outcome = open_saved(self, source)?;
        self.carry_out(outcome).map(|_| ())
    }

    /// Starts from a saved game, as if it had never been left. Gives what it says of the seating,
    /// and any word on the user's own files. With `hiding`, that word tells no hidden card.
    pub(crate) fn resume(
        &mut self,
        source: &Source,
        hiding: bool,
    ) -> Fallible<(Option<AgainstBots>, String)> {
        let mut saved = SavedGame::parse(source).map_err(|problem| unreadable(problem, source))?;
        let seating = saved.against_bots.take();
        let first = saved.players.first().filter(|_| hiding);
        self.viewer = seating.as_ref().map(|seating| &seating.seat).or(first).cloned();
        let Restored { replay, note, is_about_own_files } =
            restore(self, &saved, source).map_err(|problem| unreadable(problem, source))?;
        self.carry_out(outcome_of(replay)?)?;
        Ok((seating, if is_about_own_files { note.trim_start().to_owned() } else { String::new() }))
    }
}

/// A saved game played again, with what its user should know of the rules that it goes on under.
struct Restored {
    replay: Replay,
    note: String,
    /// Files of the user's own have changed, and they may expect to see their changes.
    is_about_own_files: bool,
}

fn unreadable(problem: Problem, source: &Source) -> Problem {
    problem.within(format!("cannot load {}", source.name)).into_kind(ProblemKind::Load)
}

fn outcome_of(replay: Replay) -> Fallible<Outcome> {
    Outcome::of(Transaction { moments: replay.moments, ..Transaction::unseen(replay.position) })
}

fn open_saved(session: &Session, source: &Source) -> Fallible<Outcome> {
    let restored = SavedGame::parse(source).and_then(|saved| restore(session, &saved, source));
    let Restored { replay, note, .. } = restored.map_err(|problem| unreadable(problem, source))?;
    let told =
        format!("Loaded {}: {}.{note}", one_line(&source.name), count(replay.moments.len() - 1, "move"));
    Ok(outcome_of(replay)?.saying(told))
}

fn folder_of(source: &Source) -> PathBuf {
    source.path.as_deref().map(files::folder_of).unwrap_or_default()
}

fn replay_under(
    session: &Session,
    saved: &SavedGame,
    source: &Source,
    rules: Rc<Rulebook>,
) -> Fallible<Replay> {
    let setup = session.position.setup.with_names(player_names(&saved.players)?).with_seed(saved.seed);
    let moves = saved.moves.iter().map(|command| (command.as_str(), true));
    let cause = format!("load {}", source.name);
    Replay::run(setup.with_rules(rules, &folder_of(source)), &cause, moves, Transaction::replay)
}

fn replay_own_copy(
    session: &Session,
    saved: &SavedGame,
    source: &Source,
    spec: &DeckSpec,
) -> Fallible<Replay> {
    let rules = Rc::new(load_rules(spec, &mut &saved.bundle()?, session.coverage)?);
    saved.confirm(replay_under(session, saved, source, rules)?, source)
}

/// Replays the game under its own copy of the rules, and compares those with the files here.
fn restore(session: &Session, saved: &SavedGame, source: &Source) -> Fallible<Restored> {
    let bundle = saved.bundle()?;
    let folder = folder_of(source);
    let under_own_copy = |spec: &DeckSpec| replay_own_copy(session, saved, source, spec);
    let spec = DeckSpec::parse(&saved.deck)?;
    let own = match under_own_copy(&spec) {
        Ok(own) => own,
        // A save does not say which release made it, but only that one's engine leads to its digest.
        Err(problem) => {
            let replay = under_own_copy(&spec.with(FIRST_EDITION)).map_err(|_| problem)?;
            let note = format!(
                "\nIt rests on a result that has since been corrected, so it plays with `{FIRST_EDITION}`."
            );
            return Ok(Restored { replay, note, is_about_own_files: false });
        }
    };
    let Ok(present) = session.load_deck(&spec, &folder) else {
        let note = "\nIts deck does not load from the files here, so it plays by the copy inside it.";
        return Ok(Restored { replay: own, note: note.to_owned(), is_about_own_files: false });
    };
    let changed = present.bundle.differences(&bundle);
    let is_changed = |file: &Source| changed.iter().any(|name| file.name.rsplit('/').next() == Some(name));
    let is_about_own_files = present.bundle.files.iter().any(|file| !file.is_bundled() && is_changed(file));
    let again = replay_under(session, saved, source, present)?;
    let moments: Vec<&Moment> = own.moments.iter().collect();
    let departure = again.departure(&moments, &own.position, session.viewer.as_deref())?;
    if changed.is_empty() && departure.is_none() {
        return Ok(Restored { replay: again, note: String::new(), is_about_own_files: false });
    }
    let note = format!(
        "\nChanged since it was saved: {}. Under the present files {}\nThe game goes on under the saved rules; `reload` switches to the present ones.",
        one_line(&listed(changed, "and")),
        departure.unwrap_or_else(|| "the game so far goes the same way.".to_owned()),
    );
    Ok(Restored { replay: own, note, is_about_own_files })
}
