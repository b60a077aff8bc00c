//! `save` and `load`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::reload::CutOff;
use super::setting_up::player_names;
use super::table::load_rules;
use crate::deck::{Bundle, DeckSpec, FileKind, Rulebook};
use crate::files::{self, Output, Patch};
use crate::session::Session;
use crate::session::formats::format_1::{Imported, Importer, OldGame};
use crate::session::formats::saved_game::{
    Extras, MAX_SAVE_BYTES, Opened, SAVED_GAME, SaveWriter, SavedGame, format_of,
};
use crate::session::outcome::Outcome;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::position::Change;
use crate::session::timeline::replay::Replay;
use crate::session::timeline::setup::Setup;
use crate::session::timeline::transaction::Transaction;
use crate::session::timeline::tree::{Moment, MomentId};
use crate::text::{Problem, ProblemKind, Result, Source, count, digest_of, listed, one_line};

/// The file that a game was last loaded from or saved to.
pub struct Origin {
    /// The game's set-up in the timeline.
    start: MomentId,
    digest: String,
    extras: Extras,
}

/// What a file held besides its game, and what its user should know.
pub struct Loaded {
    pub extras: Extras,
    /// About how it was read.
    pub notes: Vec<String>,
    /// About how its rules differ from the files here.
    pub difference: Option<Difference>,
}

pub struct Difference {
    pub words: String,
    /// Files of the user's own have changed, and they may expect to see their changes.
    pub is_in_own_files: bool,
}

pub fn save(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let typed = tokens.path()?;
    let path = files::join(&session.folder, &typed);
    let output = Output::check(&*session.files, &path, &SAVED_GAME)?;
    let extras = session.extras(&files::folder_of(&path));
    let text = session.saved_text_with(&files::folder_of(&path), &extras)?;
    let mut told = format!("Saved to {}.", one_line(&typed));
    let backup = session.would_lose(&path, &extras)?.map(|old| (unused_backup(session, &path), old));
    if let Some((backup, _)) = &backup {
        told += &format!(" The game that was there is now {}.", one_line(&files::shown(backup)));
    }
    Ok(Outcome::showing(told).then(move |session| {
        if let Some((backup, old)) = backup {
            let kept = session.files.replace(&backup, &mut old.text.as_bytes());
            kept.map_err(|error| files::failed("write", &path, &error))?;
        }
        output.write(&*session.files, &text)?;
        session.origin = Some(Origin { start: session.game_start(), digest: digest_of(&text), extras });
        Ok(())
    }))
}

fn unused_backup(session: &Session, path: &Path) -> PathBuf {
    let mut names = (1_u64..).map(|number| path.with_added_extension(format!("~{number}~")));
    names.find(|name| session.files.kind(name).is_none()).unwrap_or_default()
}

pub fn load(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let path = files::join(&session.folder, tokens.path()?);
    let source = files::read_regular(&*session.files, &path, MAX_SAVE_BYTES)?;
    let (outcome, moves, loaded) = session.read_saved(&source, &files::folder_of(&path), Reading::ForUser)?;
    let mut lines = vec![format!("Loaded {}: {}.", one_line(&source.name), count(moves, "move"))];
    lines.extend(loaded.notes.into_iter().chain(loaded.difference.map(|it| it.words)));
    Ok(outcome.saying(lines.join("\n")))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// Its rules are compared with the files here.
    ForUser,
    /// The same, but it is opened for a player, who is told no hidden card.
    ForPlayer,
    /// Its end may be torn, and its reader will follow the files here in any case.
    Journal,
    /// No file here is looked at.
    ByItself,
}

impl Session {
    fn game_start(&self) -> MomentId {
        self.timeline.line_to(self.timeline.present)[0]
    }

    /// The file that the present game came from, if it is still that game.
    fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref().filter(|origin| origin.start == self.game_start())
    }

    /// What goes into a file in `folder` beside the game: the seating, and what a table made of it.
    pub(crate) fn extras(&self, folder: &Path) -> Extras {
        let loaded = self.origin().map(|origin| origin.extras.clone()).unwrap_or_default();
        Extras {
            against_bots: self.against_bots(folder).or(loaded.against_bots),
            playtest: loaded.playtest,
            ..Extras::default()
        }
    }

    /// The file at `path`, if it holds moves or a playtest that saving over it would lose.
    fn would_lose(&self, path: &Path, extras: &Extras) -> Result<Option<Source>> {
        let old = files::read_regular(&*self.files, path, MAX_SAVE_BYTES).ok();
        let Some(old) = old.filter(|old| format_of(&old.text).is_some()) else { return Ok(None) };
        let Ok((seed, commands, has_playtest)) = contents_of(&old) else { return Ok(Some(old)) };
        let moments = self.timeline.moments_to(self.timeline.present);
        if !self.is_dealt() && commands.iter().any(|command| command == "deal") {
            let message = format!("{} holds a game of {}", old.name, count(commands.len(), "move"));
            return Err(Problem::illegal(format!("{message}, and here nothing has been dealt"))
                .help("`load` opens it; to replace it, delete it first"));
        }
        let ours = moments.iter().skip(1).filter(|moment| !matches!(moment.change, Change::Amend));
        let goes_on = seed == self.position.setup.seed
            && ours.map(|moment| moment.command.as_str()).take(commands.len()).eq(&commands)
            && (!has_playtest || extras.playtest.is_some());
        let is_ours = self.origin().is_some_and(|origin| origin.digest == digest_of(&old.text));
        let has_work = commands.iter().any(|command| command != "deal");
        Ok((has_work && !goes_on && !is_ours).then_some(old))
    }

    /// The present game, as the text of a file in `folder`.
    pub(crate) fn saved_text(&self, folder: &Path) -> Result<String> {
        self.saved_text_with(folder, &self.extras(folder))
    }

    fn saved_text_with(&self, folder: &Path, extras: &Extras) -> Result<String> {
        let text = self.update_save(&mut SaveWriter::new(folder), extras)?.text();
        if text.len() as u64 > MAX_SAVE_BYTES {
            let limit = MAX_SAVE_BYTES >> 20;
            return Err(Problem::load(format!("the game would take more than the limit of {limit} MB")));
        }
        Ok(text)
    }

    /// What brings the text that `writer` has given so far up to date.
    pub(crate) fn update_save(&self, writer: &mut SaveWriter, extras: &Extras) -> Result<Patch> {
        writer.update((&self.timeline, &self.position), extras, &self.files)
    }

    /// Goes on with a saved game whose paths start from `folder`, as if it had never been left.
    pub(crate) fn open_saved(&mut self, source: &Source, folder: &Path, reading: Reading) -> Result<Loaded> {
        let (outcome, _, loaded) = self.read_saved(source, folder, reading)?;
        self.carry_out(outcome).map(|_| loaded)
    }

    /// The text that release 1 or 2 would have saved today.
    pub(crate) fn import(&self, old: OldGame, folder: &Path) -> Result<Imported> {
        let base = &self.base_in(folder);
        Importer { base, files: &self.files, seat: player_names, make: Transaction::replay }.import(old)
    }

    fn base_in(&self, folder: &Path) -> Setup {
        let mut base = Setup::clone(&self.position.setup);
        folder.clone_into(&mut base.folder);
        base
    }

    /// With the number of its moves.
    fn read_saved(
        &self,
        source: &Source,
        folder: &Path,
        reading: Reading,
    ) -> Result<(Outcome, usize, Loaded)> {
        let read = || {
            let (Opened { transaction, extras }, mut notes) = self.opened(source, folder, reading)?;
            let moments: Vec<&Moment> = transaction.moments.iter().collect();
            notes.extend(limit_of_undo(&moments));
            let difference = match reading {
                Reading::ForUser | Reading::ForPlayer => self.difference(&transaction, &extras, reading)?,
                Reading::Journal | Reading::ByItself => None,
            };
            let (moves, digest, kept) = (moments.len() - 1, digest_of(&source.text), extras.clone());
            let outcome = Outcome::of(transaction)?.then(move |session| {
                session.edits.latest = None;
                session.edits.cut_off = CutOff::of_commands(session, &kept.cut_off)?;
                session.origin = Some(Origin { start: session.game_start(), digest, extras: kept });
                Ok(())
            });
            Ok((outcome, moves, Loaded { extras, notes, difference }))
        };
        read().map_err(|it: Problem| {
            it.within(format!("cannot load {}", source.name)).into_kind(ProblemKind::Load)
        })
    }

    fn opened(&self, source: &Source, folder: &Path, reading: Reading) -> Result<(Opened, Vec<String>)> {
        if format_of(&source.text) == Some(1) {
            let Imported { text, notes } = self.import(OldGame::parse(source)?, folder)?;
            return Ok((self.opened(&Source::new(&source.name, text), folder, reading)?.0, notes));
        }
        // The same files here are better than the copy, since they say where they lie.
        let load = |spec: &DeckSpec, copy: &Bundle| {
            let present = (reading != Reading::ByItself).then(|| self.load_deck(spec, folder).ok()).flatten();
            match present.filter(|present| changed_files(present, copy).is_empty()) {
                Some(present) => Ok(present),
                None => load_rules(spec, &mut &*copy, self.coverage).map(Rc::new),
            }
        };
        let saved = SavedGame::parse(source, reading == Reading::Journal)?;
        Ok((saved.open(&self.base_in(folder), &load, player_names, Transaction::replay)?, Vec::new()))
    }

    fn difference(
        &self,
        game: &Transaction,
        extras: &Extras,
        reading: Reading,
    ) -> Result<Option<Difference>> {
        let setup = &game.position.setup;
        let Ok(present) = self.load_deck(&setup.spec, &setup.folder) else {
            let words = "Its deck does not load from the files here, so it plays by the copy inside it.";
            return Ok(Some(Difference { words: words.to_owned(), is_in_own_files: false }));
        };
        let changed = changed_files(&present, &setup.rules()?.bundle);
        if changed.is_empty() {
            return Ok(None);
        }
        let is_changed =
            |file: &Source| changed.iter().any(|name| file.name.rsplit('/').next() == Some(name));
        let seat = extras.against_bots.as_ref().map(|seating| seating.seat.as_str());
        let viewer = match reading {
            Reading::ForPlayer => seat.or(Some("")),
            _ => self.viewer.as_deref().or(seat),
        };
        let moments: Vec<&Moment> = game.moments.iter().collect();
        let course = match Replay::under(&present, &moments, Transaction::replay) {
            Ok(replay) => replay.departure(&moments, setup.viewer_named(viewer)),
            Err(_) => Some("the game could not have come to this position.".to_owned()),
        };
        Ok(Some(Difference {
            is_in_own_files: present.bundle.files.iter().any(|file| !file.is_bundled() && is_changed(file)),
            words: format!(
                "Changed since it was saved: {}. Under the present files {}\n\
                 The game goes on under the saved rules; `reload` switches to the present ones.",
                one_line(&listed(&changed, "and")),
                course.unwrap_or_else(|| "the game so far goes the same way.".to_owned()),
            ),
        }))
    }
}

/// A copy with no pictures has left them to the files beside it.
fn changed_files(present: &Rulebook, copy: &Bundle) -> Vec<String> {
    if copy.links.iter().any(|link| link.kind == FileKind::Picture) {
        present.bundle.differences(copy)
    } else {
        present.bundle.without_pictures().differences(copy)
    }
}

/// The seed and the commands of a saved game, and whether it has a playtest.
fn contents_of(source: &Source) -> Result<(u64, Vec<String>, bool)> {
    if format_of(&source.text) == Some(1) {
        return OldGame::parse(source).map(|old| (old.seed(), old.moves, old.playtest.is_some()));
    }
    let saved = SavedGame::parse(source, false)?;
    Ok((saved.seed()?, saved.commands()?, saved.extras()?.playtest.is_some()))
}

fn limit_of_undo(moments: &[&Moment]) -> Option<String> {
    let is_past = |moment: &&Moment| matches!(moment.change, Change::Past(_));
    let (first, last) = (moments.iter().position(is_past)?, moments.iter().rposition(is_past)?);
    Some(format!(
        "Move {first} would go otherwise now. The game stands as it was saved, and `undo` goes back to move {last}."
    ))
}
