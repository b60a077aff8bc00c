//! What the host keeps of a match: the saved game, its ratings and times, and a test for each flag.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::request::Refused;
use super::view::NoticeKind;
use super::{File, Guest, Millis, Room};
use crate::engine::Player;
use crate::files;
use crate::session::playtest::{FORMAT, Flag, Playtest, RATINGS, Rating, SeatRecord};
use crate::session::snapshot_of;
use crate::text::{Fallible, one_line};

const MAX_FLAGS: usize = 50;
const MAX_NOTE_LETTERS: usize = 500;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    /// They were played under other rules or at another table, and do not count here.
    earlier_rounds: u32,
    round_times: Vec<Millis>,
    pub ratings: BTreeMap<Guest, Rating>,
    pub flags: Vec<Flag>,
}

impl Findings {
    pub fn after(earlier_rounds: u32) -> Self {
        Self { earlier_rounds, ..Self::default() }
    }

    pub fn add_time(&mut self, round: u32, time: Millis) {
        self.round_times.resize(round as usize, 0);
        if let Some(so_far) = self.round_times.last_mut() {
            *so_far = so_far.saturating_add(time);
        }
    }
}

impl Room {
    fn file_stem(&self) -> String {
        format!("{}-{}", self.state.name, self.state.game)
    }

    /// A game in which nobody has moved is not worth a file.
    pub(super) fn keep_game(&mut self) {
        if self.session.moments().all(|moment| moment.made().is_none())
            && self.state.findings.flags.is_empty()
        {
            return;
        }
        match self.session.saved_playtest(&self.settings.folder, Some(self.playtest())) {
            Ok(text) => self.output.files.push(File { name: format!("{}.sav", self.file_stem()), text }),
            Err(problem) => self.tell_failure(NoticeKind::Fault, &problem.within("the game cannot be saved")),
        }
    }

    fn playtest(&self) -> Playtest {
        let record =
            |player: Player| SeatRecord { bot: self.session.bot_name(player), moves: 0, by_person: 0 };
        let mut seats: Vec<_> = (0..self.state.roster.chairs.len() as u8).map(Player).map(record).collect();
        for moment in self.session.moments() {
            let Some(made) = moment.made() else { continue };
            seats[made.player.index()].moves += 1;
            seats[made.player.index()].by_person += u32::from(self.by_people.contains(&moment.number));
        }
        let findings = &self.state.findings;
        Playtest {
            format: FORMAT,
            wildcraft: env!("CARGO_PKG_VERSION").to_owned(),
            variant: self.state.deck.clone(),
            seats,
            earlier_rounds: findings.earlier_rounds,
            milliseconds: findings.round_times.clone(),
            ratings: findings.ratings.values().cloned().collect(),
            flags: findings.flags.clone(),
        }
    }

    pub(super) fn finished_rounds(&self) -> u32 {
        self.session.game().map_or(0, |game| game.round() - u32::from(self.is_playing()))
    }

    /// After a reload. What was found under the old rules is in a file already, and stays there.
    pub(super) fn keep_earlier_rounds_apart(&mut self, finished_before: u32) {
        let (fresh, old) = (Findings::after(self.finished_rounds()), &mut self.state.findings);
        if finished_before > old.earlier_rounds || !old.ratings.is_empty() {
            *old = Findings { round_times: std::mem::take(&mut old.round_times), ..fresh };
            self.state.game += 1;
        }
    }

    fn name_in_match(&self, guest: Guest) -> Result<String, Refused> {
        if !self.session.is_dealt() {
            return Err(Refused::illegal("No game has been dealt yet."));
        }
        Ok(self.state.roster.chairs[self.seat_of(guest)?.index()].name.clone())
    }

    pub(super) fn rate(&mut self, guest: Guest, rating: u8) -> Result<(), Refused> {
        let by = self.name_in_match(guest)?;
        if !RATINGS.contains(&rating) {
            return Err(Refused::illegal(format!(
                "A rating is from {} to {}.",
                RATINGS.start(),
                RATINGS.end()
            )));
        }
        let earlier = self.state.findings.ratings.insert(guest, Rating { by, rating });
        if earlier.is_none_or(|earlier| earlier.rating != rating) {
            self.keep_game();
        }
        Ok(())
    }

    /// `seen` is the position at which the flag was raised, since play goes on while a note is typed.
    pub(super) fn flag(&mut self, guest: Guest, note: &str, seen: Option<u64>) -> Result<(), Refused> {
        let by = match self.name_in_match(guest) {
            Err(_) if guest == Guest::HOST && self.session.is_dealt() => "the host".to_owned(),
            name => name?,
        };
        let count = self.state.findings.flags.len();
        if count >= MAX_FLAGS {
            return Err(Refused::illegal(format!("A match has room for {MAX_FLAGS} flags.")));
        }
        let note: String =
            note.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_NOTE_LETTERS).collect();
        let flag = Flag {
            by,
            note: one_line(&note),
            at_move: seen
                .and_then(|seen| self.feed.number_at(seen))
                .unwrap_or(self.session.last_moment().number),
            test: format!("{}-flag-{}.wc", self.file_stem(), count + 1),
        };
        self.write_test(&flag).map_err(|problem| self.fault(&problem))?;
        self.state.findings.flags.push(flag);
        self.keep_game();
        Ok(())
    }

    fn write_test(&mut self, flag: &Flag) -> Fallible<()> {
        let path = self.settings.folder.join(&flag.test);
        let about = format!("Flagged by {}: {}", flag.by, flag.note);
        let (text, snapshot) = self.session.test_up_to(flag.at_move, &about, &path)?;
        self.output.files.push(File { name: flag.test.clone(), text });
        let mut told = format!("{about}\nThe test is {}.", files::shown(&path));
        match snapshot {
            Ok(text) => {
                self.output.files.push(File { name: files::shown(&snapshot_of(flag.test.as_ref())), text })
            }
            Err(problem) => {
                told += &format!(" It does not pass with the files as they are: {}", problem.message())
            }
        }
        self.output.notices.push(told);
        Ok(())
    }
}
