//! `load`.

use std::path::Path;

use super::replay_line;
use crate::deck::{Bundle, DeckSpec, FileKind, Rulebook};
use crate::files;
use crate::session::formats::{Extras, Imported, Importer, MAX_SAVE_BYTES, OldGame, SavedGame, format_of};
use crate::session::parse::Tokens;
use crate::session::state::{Effect, Outcome, Session};
use crate::session::timeline::{Change, Moment, Replay, Setup, Transaction};
use crate::text::{Problem, ProblemKind, Result, Source, count, digest_of, listed, one_line};

/// What a file held besides its game, and what its user should know.
pub struct LoadReport {
    moves: usize,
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

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// Its rules are compared with the files here.
    ForUser,
    /// The same, but it is opened for a player, who is told no hidden card.
    ForPlayer,
    /// Its last write may be incomplete. The rules are not compared, since the caller reloads them.
    Journal,
    /// No file here is looked at.
    ByItself,
}

pub fn load(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let path = files::join(session.workspace.folder(), tokens.path()?);
    let source = files::read_regular(session.files(), &path, MAX_SAVE_BYTES)?;
    let (outcome, loaded) = read_saved(session, &source, &files::folder_of(&path), Reading::ForUser)?;
    let mut lines = vec![format!("Loaded {}: {}.", one_line(&source.name), count(loaded.moves, "move"))];
    lines.extend(loaded.notes.into_iter().chain(loaded.difference.map(|it| it.words)));
    Ok(outcome.saying(lines.join("\n")))
}

/// The text that release 1 or 2 would have saved today.
pub fn import(session: &Session, old: OldGame, folder: &Path) -> Result<Imported> {
    let base = &base_in(session, folder);
    Importer { base, files: session.workspace.files(), make: replay_line }.import(old)
}

fn base_in(session: &Session, folder: &Path) -> Setup {
    let mut base = session.setup().clone();
    folder.clone_into(&mut base.folder);
    base
}

/// Opens a saved game whose paths start from `folder`.
pub fn read_saved(
    session: &Session,
    source: &Source,
    folder: &Path,
    reading: Reading,
) -> Result<(Outcome, LoadReport)> {
    // Prefer identical files here to the embedded copy, since they have real paths.
    let load = |spec: &DeckSpec, copy: &Bundle| {
        let present =
            (reading != Reading::ByItself).then(|| session.workspace.load_deck(spec, folder).ok()).flatten();
        match present.filter(|present| changed_files(present, copy).is_empty()) {
            Some(present) => Ok(present),
            None => session.workspace.load_copy(spec, copy),
        }
    };
    let read = || {
        let (mut imported, mut notes) = (None, Vec::new());
        if format_of(&source.text) == Some(1) {
            let old = import(session, OldGame::parse(source)?, folder)?;
            (imported, notes) = (Some(Source::new(&source.name, old.text)), old.notes);
        }
        let saved = SavedGame::parse(imported.as_ref().unwrap_or(source), reading == Reading::Journal)?;
        let extras = saved.extras()?;
        let transaction = saved.open(&base_in(session, folder), &load, replay_line)?;
        let moments: Vec<&Moment> = transaction.moments.iter().collect();
        notes.extend(limit_of_undo(&moments));
        let difference = match reading {
            Reading::ForUser | Reading::ForPlayer => difference(session, &transaction, &extras, reading)?,
            Reading::Journal | Reading::ByItself => None,
        };
        let moves = moments.len() - 1;
        let outcome = Outcome::of(transaction)?
            .then(Effect::SetLatestRules(None))
            .then(Effect::KeepCutOff(extras.cut_off.clone()))
            .then(Effect::SetOrigin(digest_of(&source.text), Box::new(extras.clone())));
        Ok((outcome, LoadReport { moves, extras, notes, difference }))
    };
    read()
        .map_err(|it: Problem| it.within(format!("cannot load {}", source.name)).into_kind(ProblemKind::Load))
}

fn difference(
    session: &Session,
    game: &Transaction,
    extras: &Extras,
    reading: Reading,
) -> Result<Option<Difference>> {
    let setup = &game.position.setup;
    let Ok(present) = session.workspace.load_deck(&setup.spec, &setup.folder) else {
        let words = "Its deck does not load from the files here, so it plays by the copy inside it.";
        return Ok(Some(Difference { words: words.to_owned(), is_in_own_files: false }));
    };
    let changed = changed_files(&present, &setup.rules()?.bundle);
    if changed.is_empty() {
        return Ok(None);
    }
    let is_changed = |file: &Source| changed.iter().any(|name| file.name.rsplit('/').next() == Some(name));
    let seat = extras.against_bots.as_ref().map(|seating| seating.seat.as_str());
    let viewer = match reading {
        Reading::ForPlayer => seat.or(Some("")),
        _ => session.viewpoint.viewer_name().or(seat),
    };
    let moments: Vec<&Moment> = game.moments.iter().collect();
    let course = match Replay::under(&present, &moments, replay_line) {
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

/// A copy that was saved without pictures is compared without them.
fn changed_files(present: &Rulebook, copy: &Bundle) -> Vec<String> {
    if copy.links.iter().any(|link| link.kind == FileKind::Picture) {
        present.bundle.differences(copy)
    } else {
        present.bundle.without_pictures().differences(copy)
    }
}

fn limit_of_undo(moments: &[&Moment]) -> Option<String> {
    let is_past = |moment: &&Moment| matches!(moment.change, Change::Past(_));
    let (first, last) = (moments.iter().position(is_past)?, moments.iter().rposition(is_past)?);
    Some(format!(
        "Move {first} would go otherwise now. The game stands as it was saved, and `undo` goes back to move {last}."
    ))
}
