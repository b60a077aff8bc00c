//! What the host keeps of a match: the saved game, its ratings, and a test for each flag.

use std::collections::BTreeMap;

use super::request::Refused;
use super::view::NoticeKind;
use super::{File, Guest, Room, Settings, State};
use crate::engine::Player;
use crate::files::{self, Patch};
use crate::session::playtest::{Flag, Playtest, RATINGS, Rating};
use crate::session::{Extras, MomentId, SaveWriter, Session, snapshot_of};
use crate::text::{Result, normalize, one_line};

const MAX_FLAGS: usize = 50;
const MAX_RATINGS: usize = 200;
const MAX_NOTE_LETTERS: usize = 500;

/// All that belongs to one match, but for its game.
pub struct Kept {
    pub playtest: Playtest,
    writer: SaveWriter,
    /// For each position that the pages have been shown, its moment.
    pub moments: BTreeMap<u64, MomentId>,
}

impl Kept {
    pub fn new(state: &State, settings: &Settings, stored: Option<Playtest>) -> Self {
        let name = format!("{}-{}", state.name, state.game);
        let mut playtest = stored.unwrap_or_else(|| Playtest::new(String::new(), state.deck.clone()));
        playtest.name = name;
        Self { playtest, writer: SaveWriter::new(&settings.folder), moments: BTreeMap::new() }
    }

    /// The moment that was on the table then.
    pub fn moment_at(&self, at: u64) -> Option<MomentId> {
        self.moments.range(..=at).next_back().map(|(_, node)| *node)
    }

    /// A game in which nobody has moved is not worth a file.
    fn saved_game(&mut self, session: &Session) -> Result<Option<File>> {
        if session.moments().all(|moment| moment.mover().is_none()) && self.playtest.flags.is_empty() {
            return Ok(None);
        }
        let extras = Extras { playtest: Some(self.playtest.clone()), ..Extras::default() };
        let patch = session.update_save(&mut self.writer, &extras)?;
        Ok(Some(File { name: format!("{}.sav", self.playtest.name), patch }))
    }
}

/// The version of the rules under which the last move was made.
fn version_played(session: &Session) -> &str {
    let last_move =
        session.moments().filter(|moment| moment.mover().is_some()).find_map(|it| it.scene.as_ref());
    last_move.map(|scene| &scene.rules).or(session.rules().ok()).map_or("", |rules| rules.version())
}

impl Room {
    /// For a match that has just come to the table.
    pub(super) fn begin_keeping(&mut self) {
        self.state.game += 1;
        self.kept = Kept::new(&self.state, &self.settings, None);
        let players = (0..self.session.names().len() as u8).map(Player);
        self.kept.playtest.bots = players.map(|player| self.session.bot_name(player)).collect();
    }

    /// Someone may still be writing a note about a match that has left the table.
    pub(super) fn put_away(&mut self, last: Session) {
        let kept = std::mem::replace(&mut self.kept, Kept::new(&self.state, &self.settings, None));
        if last.is_dealt() {
            self.last_match = Some((last, kept));
        }
        self.feed.clear();
    }

    pub(super) fn keep_game(&mut self) {
        if !self.is_alone {
            let saved = self.kept.saved_game(&self.session);
            self.give_out(saved);
        }
    }

    fn give_out(&mut self, saved: Result<Option<File>>) {
        match saved {
            Ok(file) => self.output.files.extend(file),
            Err(problem) => self.tell_failure(NoticeKind::Fault, &problem.within("the game cannot be saved")),
        }
    }

    /// A person has one vote on each version, by whichever browser they come.
    fn place_of_vote(&self, guest: Guest) -> Option<usize> {
        let voter = normalize(self.state.roster.chairs[self.state.roster.seat_of(guest)?.index()].voter());
        let is_theirs =
            |it: &Rating| normalize(&it.by) == voter && it.version == version_played(&self.session);
        self.kept.playtest.ratings.iter().position(is_theirs)
    }

    pub(super) fn rating_by(&self, guest: Guest) -> Option<u8> {
        self.place_of_vote(guest).map(|place| self.kept.playtest.ratings[place].rating)
    }

    pub(super) fn rate(&mut self, guest: Guest, rating: u8) -> Result<(), Refused> {
        if !self.session.is_dealt() {
            return Err(Refused::illegal("No game has been dealt yet."));
        }
        let by = self.state.roster.chairs[self.seat_of(guest)?.index()].voter().to_owned();
        if !RATINGS.contains(&rating) {
            let (least, most) = RATINGS.into_inner();
            return Err(Refused::illegal(format!("A rating is from {least} to {most}.")));
        }
        let (place, version) = (self.place_of_vote(guest), version_played(&self.session).to_owned());
        let ratings = &mut self.kept.playtest.ratings;
        match place {
            Some(place) if ratings[place].rating == rating => return Ok(()),
            Some(place) => ratings[place].rating = rating,
            None if ratings.len() < MAX_RATINGS => ratings.push(Rating { by, rating, version }),
            None => return Err(Refused::illegal(format!("A match has room for {MAX_RATINGS} votes."))),
        }
        self.keep_game();
        Ok(())
    }

    /// `seen` is the position at which the flag was raised, since play goes on while a note is typed.
    pub(super) fn flag(&mut self, guest: Guest, note: &str, seen: Option<u64>) -> Result<(), Refused> {
        let by = match self.state.roster.seat_of(guest) {
            Some(seat) => self.state.roster.chairs[seat.index()].name.clone(),
            None if guest == Guest::HOST => "the host".to_owned(),
            None => "a watcher".to_owned(),
        };
        let seen = seen.unwrap_or(self.state.at);
        let is_of_this_match = self.session.is_dealt() && self.kept.moment_at(seen).is_some();
        let (session, kept) = match &mut self.last_match {
            Some((session, kept)) if !is_of_this_match => (&*session, kept),
            _ if self.session.is_dealt() => (&self.session, &mut self.kept),
            _ => return Err(Refused::illegal("No game has been dealt yet.")),
        };
        let count = kept.playtest.flags.len();
        if count >= MAX_FLAGS {
            return Err(Refused::illegal(format!("A match has room for {MAX_FLAGS} flags.")));
        }
        let earliest = kept.moments.values().next().copied();
        let node = kept.moment_at(seen).or(earliest).unwrap_or(session.present());
        let note: String =
            note.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_NOTE_LETTERS).collect();
        let test = format!("{}-flag-{}.wc", kept.playtest.name, count + 1);
        let flag = Flag { by, note: one_line(&note), at_move: session.moment(node).number, test };
        let (tests, told) = match test_of(&flag, session, node, &self.settings) {
            Ok(written) => written,
            Err(problem) => return Err(self.fault(&problem)),
        };
        kept.playtest.flags.push(flag);
        let saved = if self.is_alone { Ok(None) } else { kept.saved_game(session) };
        self.output.files.extend(tests);
        self.output.notices.push(told);
        self.give_out(saved);
        Ok(())
    }
}

/// With what the host is told of it.
fn test_of(
    flag: &Flag,
    session: &Session,
    node: MomentId,
    settings: &Settings,
) -> Result<(Vec<File>, String)> {
    let path = settings.folder.join(&flag.test);
    let about = format!("Flagged by {}: {}", flag.by, flag.note);
    let (text, snapshot) = session.test_at(node, &about, &path)?;
    let mut written = vec![File { name: flag.test.clone(), patch: Patch::whole(&text) }];
    let mut told = format!("{about}\nThe test is {}.", files::shown(&path));
    match snapshot {
        Ok(text) => {
            written.push(File {
                name: files::shown(&snapshot_of(flag.test.as_ref())),
                patch: Patch::whole(&text),
            });
        }
        Err(problem) => {
            told += &format!(" It does not pass with the files as they are: {}", problem.message())
        }
    }
    Ok((written, told))
}
