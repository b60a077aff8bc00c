//! What the host keeps of each match: the saved game, its ratings, and a test for each flag.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::notices::Notices;
use super::roster::Roster;
use crate::engine::Player;
use crate::files::{self, Patch};
use crate::language::msg;
use crate::room::protocol::{NoticeKind, Refused};
use crate::room::shell::File;
use crate::session::playtest::{Flag, Playtest, RATINGS, Rating};
use crate::session::{Extras, MomentId, SaveWriter, Session, snapshot_of, test_at};
use crate::text::{Result, normalize, one_line};

const MAX_FLAGS: usize = 50;
const MAX_RATINGS: usize = 200;
const MAX_NOTE_LETTERS: usize = 500;

pub struct Archive {
    folder: PathBuf,
    /// The start of the files' names.
    name: String,
    deck: String,
    matches: u32,
    /// False in the playground, whose journal is its saved game.
    saves_games: bool,
    current: MatchRecord,
    /// Someone may still be writing a note about the last match.
    previous: Option<(Session, MatchRecord)>,
    unwritten: Vec<File>,
}

struct MatchRecord {
    playtest: Playtest,
    writer: SaveWriter,
    /// The moment of each position that the pages have been shown.
    moments: BTreeMap<u64, MomentId>,
}

impl MatchRecord {
    fn new(folder: &Path, name: &str, number: u32, deck: &str) -> Self {
        let playtest = Playtest::new(format!("{name}-{number}"), deck.to_owned());
        Self { playtest, writer: SaveWriter::new(folder), moments: BTreeMap::new() }
    }

    fn moment_at(&self, at: u64) -> Option<MomentId> {
        self.moments.range(..=at).next_back().map(|(_, node)| *node)
    }

    /// A game in which nobody has moved is not worth a file.
    fn saved_game(&mut self, session: &Session, notices: &mut Notices) -> Option<File> {
        if session.moments().all(|moment| moment.mover().is_none()) && self.playtest.flags.is_empty() {
            return None;
        }
        let extras = Extras { playtest: Some(self.playtest.clone()), ..Extras::default() };
        let patch = session.update_save(&mut self.writer, &extras);
        let patch =
            patch.map_err(|it| notices.report(NoticeKind::Fault, &it.within("the game cannot be saved")));
        Some(File { name: format!("{}.sav", self.playtest.name), patch: patch.ok()? })
    }
}

impl Archive {
    pub fn new(folder: &Path, name: String, deck: String, matches: u32, saves_games: bool) -> Self {
        let (folder, current) = (folder.to_owned(), MatchRecord::new(folder, &name, matches, &deck));
        Self { folder, name, deck, matches, saves_games, current, previous: None, unwritten: Vec::new() }
    }

    /// The name, the deck and the number of matches so far.
    pub fn series(&self) -> (&str, &str, u32) {
        (&self.name, &self.deck, self.matches)
    }

    /// Between matches. Without a `name`, the files go on under the old one.
    pub fn change_deck(&mut self, deck: String, name: Option<String>) {
        self.deck = deck;
        self.name = name.unwrap_or_else(|| self.name.clone());
        self.current = self.blank_record();
    }

    pub fn playtest(&self) -> &Playtest {
        &self.current.playtest
    }

    pub fn take_files(&mut self) -> Vec<File> {
        std::mem::take(&mut self.unwritten)
    }

    fn blank_record(&self) -> MatchRecord {
        MatchRecord::new(&self.folder, &self.name, self.matches, &self.deck)
    }

    /// `earlier_rounds` were played before the match came to this table.
    pub fn begin_match(&mut self, session: &Session, earlier_rounds: u32) {
        self.matches += 1;
        self.current = self.blank_record();
        let players = (0..session.names().len() as u8).map(Player);
        self.current.playtest.bots =
            players.map(|player| session.bots.lineup().spec_of(player).name()).collect();
        self.current.playtest.earlier_rounds = earlier_rounds;
    }

    /// Takes up a match that was played before the room opened, so that an old flag finds its moment.
    pub fn resume_match(&mut self, session: &Session, stored: Option<Playtest>, at: u64) {
        if let Some(stored) = stored {
            let name = std::mem::replace(&mut self.current.playtest, stored).name;
            self.current.playtest.name = name;
        }
        let mut later = at + 1;
        for node in session.nodes() {
            if let Some(at) = session.moment(node).at_table.as_ref().map(|it| it.at).filter(|&at| at < later)
            {
                self.current.moments.insert(at, node);
                later = at;
            }
        }
    }

    pub fn end_match(&mut self, ended: Session) {
        let blank = self.blank_record();
        let record = std::mem::replace(&mut self.current, blank);
        if ended.is_dealt() {
            self.previous = Some((ended, record));
        }
    }

    pub fn note_position(&mut self, at: u64, session: &Session) {
        if session.is_dealt() {
            self.current.moments.insert(at, session.timeline().present());
        }
    }

    /// The moment that was on the table at that position.
    pub fn moment_at(&self, at: u64) -> Option<MomentId> {
        self.current.moment_at(at)
    }

    pub fn save(&mut self, session: &Session, notices: &mut Notices) {
        if self.saves_games {
            self.unwritten.extend(self.current.saved_game(session, notices));
        }
    }

    /// A person has one vote on each version of the rules, whichever browser they use.
    fn vote_index(&self, voter: &str, session: &Session) -> Option<usize> {
        let is_theirs =
            |it: &Rating| normalize(&it.by) == normalize(voter) && it.version == version_played(session);
        self.playtest().ratings.iter().position(is_theirs)
    }

    pub fn rating_by(&self, voter: &str, session: &Session) -> Option<u8> {
        self.vote_index(voter, session).map(|index| self.playtest().ratings[index].rating)
    }

    pub fn rate(
        &mut self,
        seat: Player,
        rating: u8,
        session: &Session,
        roster: &Roster,
        notices: &mut Notices,
    ) -> Result<(), Refused> {
        if !session.is_dealt() {
            return Err(Refused::illegal(msg!("No game has been dealt yet.")));
        }
        let by = roster.chairs()[seat.index()].voter().to_owned();
        if !RATINGS.contains(&rating) {
            let (least, most) = RATINGS.into_inner();
            return Err(Refused::illegal(msg!("A rating is from {least} to {most}.", least, most)));
        }
        let (index, version) = (self.vote_index(&by, session), version_played(session).to_owned());
        let ratings = &mut self.current.playtest.ratings;
        match index {
            Some(index) if ratings[index].rating == rating => return Ok(()),
            Some(index) => ratings[index].rating = rating,
            None if ratings.len() < MAX_RATINGS => ratings.push(Rating { by, rating, version }),
            None => {
                return Err(Refused::illegal(msg!(
                    "A match has room for {count} votes.",
                    count = MAX_RATINGS
                )));
            }
        }
        self.save(session, notices);
        Ok(())
    }

    /// `seen` is the position at which the flag was raised, since play goes on while a note is typed.
    pub fn flag(
        &mut self,
        by: &str,
        note: &str,
        seen: u64,
        session: &Session,
        notices: &mut Notices,
    ) -> Result<(), Refused> {
        let is_of_this_match = session.is_dealt() && self.moment_at(seen).is_some();
        let (session, record) = match &mut self.previous {
            Some((session, record)) if !is_of_this_match => (&*session, record),
            _ if session.is_dealt() => (session, &mut self.current),
            _ => return Err(Refused::illegal(msg!("No game has been dealt yet."))),
        };
        let count = record.playtest.flags.len();
        if count >= MAX_FLAGS {
            return Err(Refused::illegal(msg!("A match has room for {count} flags.", count = MAX_FLAGS)));
        }
        let earliest = record.moments.values().next().copied();
        let node = record.moment_at(seen).or(earliest).unwrap_or(session.timeline().present());
        let note: String =
            note.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_NOTE_LETTERS).collect();
        let test = format!("{}-flag-{}.wc", record.playtest.name, count + 1);
        let flag =
            Flag { by: by.to_owned(), note: one_line(&note), at_move: session.moment(node).number, test };
        let (tests, told) = test_of(&flag, session, node, &self.folder).map_err(|it| notices.fault(&it))?;
        record.playtest.flags.push(flag);
        self.unwritten.extend(tests);
        notices.print(told);
        if self.saves_games {
            self.unwritten.extend(record.saved_game(session, notices));
        }
        Ok(())
    }
}

/// The version of the rules under which the last move was made.
fn version_played(session: &Session) -> &str {
    let last_move =
        session.moments().filter(|moment| moment.mover().is_some()).find_map(|it| it.scene.as_ref());
    last_move.map(|scene| &scene.rules).or(session.rules().ok()).map_or("", |rules| rules.version())
}

/// A flag's test and snapshot, and what to tell the host.
fn test_of(flag: &Flag, session: &Session, node: MomentId, folder: &Path) -> Result<(Vec<File>, String)> {
    let path = folder.join(&flag.test);
    let about = format!("Flagged by {}: {}", flag.by, flag.note);
    let (text, snapshot) = test_at(session, node, &about, &path)?;
    let mut written = vec![File { name: flag.test.clone(), patch: Patch::whole(&text) }];
    let mut told = format!("{about}\nThe test is {}.", files::shown(&path));
    match snapshot {
        Ok(text) => {
            let name = files::shown(&snapshot_of(flag.test.as_ref()));
            written.push(File { name, patch: Patch::whole(&text) });
        }
        Err(problem) => {
            told += &format!(" It does not pass with the files as they are: {}", problem.message())
        }
    }
    Ok((written, told))
}
