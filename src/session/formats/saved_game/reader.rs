//! Opens a saved game at its position. Its moves are made again only so that they can be undone, and
//! only as far as they still have the events that they had.

use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::{
    Extras, FORMAT, FORMAT_KEY, HEADING, StoredChange, StoredFile, StoredMove, StoredRules, format_of, key,
};
use crate::deck::{Bundle, DeckSpec, Rulebook};
use crate::engine::{Fit, has_stored_events, restore_events};
use crate::session::formats::playtest::Playtest;
use crate::session::parse::{Tokens, player_names};
use crate::session::timeline::{Change, ReplayFn, Setup, StoredPosition, Transaction};
use crate::text::{Problem, Result, Source, one_line};

#[derive(Clone, Copy)]
struct SaveLine<'a> {
    source: &'a Source,
    number: usize,
    key: &'a str,
    json: &'a str,
}

impl SaveLine<'_> {
    fn blame(self, problem: Problem) -> Problem {
        problem.at(self.source.location(self.number, 1))
    }

    fn value<T: DeserializeOwned>(self) -> Result<T> {
        serde_json::from_str(self.json).map_err(|error| {
            let cause = error.to_string().replace("unknown field", "unknown key");
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let place = self.source.location(self.number, self.key.len() + 1 + error.column());
            Problem::load(format!("`{}`: {cause}", self.key)).at(place)
        })
    }
}

pub struct SavedGame<'a> {
    lines: Vec<SaveLine<'a>>,
}

/// Loads the rules that a saved game has a copy of.
pub type LoadRules<'a> = &'a dyn Fn(&DeckSpec, &Bundle) -> Result<Rc<Rulebook>>;

impl<'a> SavedGame<'a> {
    /// With `may_be_torn`, it takes the lines up to the first that a power cut may have damaged.
    pub fn parse(source: &'a Source, may_be_torn: bool) -> Result<Self> {
        match format_of(&source.text) {
            Some(FORMAT) => {}
            Some(other) => {
                let message =
                    format!("it has format {other}, and this wildcraft reads up to format {FORMAT}");
                return Err(Problem::load(message).help("open it with a newer wildcraft"));
            }
            None if source.text.starts_with(HEADING) => return Err(cut_off()),
            None => {
                let help = "`wildcraft run FILE` runs a file of commands";
                return Err(Problem::load("it is not a saved game").help(help));
            }
        }
        let mut lines = Vec::new();
        for (number, text) in (1..).zip(source.text.lines().map(str::trim)) {
            let (key, json) = text.split_once(':').unwrap_or((text, ""));
            if !text.is_empty() && !text.starts_with('#') && key != FORMAT_KEY {
                lines.push(SaveLine { source, number, key: key.trim_end(), json });
            }
        }
        if may_be_torn {
            let is_torn = |line: &SaveLine<'_>| line.value::<serde::de::IgnoredAny>().is_err();
            let end = lines.iter().position(|line| line.key == key::END || is_torn(line));
            // Only what follows the last move can be torn. Anything earlier is damage, to be told of.
            let is_tail =
                |end: &usize| lines[*end..].iter().filter(|line| line.key == key::MOVE).count() <= 1;
            lines.truncate(end.filter(is_tail).unwrap_or(lines.len()));
        } else if !lines.iter().any(|line| line.key == key::END && line.value() == Ok(true)) {
            return Err(cut_off());
        }
        match lines.iter().find(|line| !key::ALL.contains(&line.key)) {
            Some(line) => Err(line.blame(unknown_key(line.key))),
            None => Ok(Self { lines }),
        }
    }

    fn all(&self, key: &'static str) -> impl DoubleEndedIterator<Item = SaveLine<'a>> {
        self.lines.iter().copied().filter(move |line| line.key == key)
    }

    /// The value of a key that may stand once.
    fn optional<T: DeserializeOwned>(&self, key: &'static str) -> Result<Option<T>> {
        if let Some(second) = self.all(key).nth(1) {
            return Err(second.blame(Problem::load(format!("`{key}` is given twice"))));
        }
        self.all(key).next().map(SaveLine::value).transpose()
    }

    fn required<T: DeserializeOwned>(&self, key: &'static str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| Problem::load(format!("it has no `{key}`")))
    }

    pub fn seed(&self) -> Result<u64> {
        self.required(key::SEED)
    }

    pub fn commands(&self) -> Result<Vec<String>> {
        self.all(key::MOVE).map(|line| line.value().map(|it: StoredMove| it.command)).collect()
    }

    pub fn extras(&self) -> Result<Extras> {
        let playtest: Option<Playtest> = self.optional(key::PLAYTEST)?;
        playtest.iter().try_for_each(Playtest::check)?;
        Ok(Extras {
            cut_off: self.optional(key::CUT_OFF)?.unwrap_or_default(),
            against_bots: self.optional(key::AGAINST_BOTS)?,
            playtest,
            table: self.optional(key::TABLE)?,
        })
    }

    /// `base` gives the folder. `make` makes a move again.
    pub fn open(&self, base: &Setup, load: LoadRules<'_>, make: ReplayFn) -> Result<Transaction> {
        let files = self.all(key::FILE).map(SaveLine::value).collect::<Result<Vec<StoredFile>>>()?;
        let with_rules = |setup: &Setup, rules: StoredRules| {
            let spec = DeckSpec::parse(&rules.deck)?;
            Ok(setup.with_rules(load(&spec, &bundle_of(rules, &files)?)?, &base.folder))
        };
        let setup = base
            .with_names(player_names(&self.required::<Vec<String>>(key::PLAYERS)?)?)
            .with_seed(self.seed()?);
        let setup = with_rules(&setup, self.required(key::RULES)?)?;
        let cause = format!("load {}", self.lines.first().map_or("", |line| &line.source.name));
        let transaction = Transaction::starting(setup, &cause)?;
        let mut replay = SaveReplayer { transaction, make, is_lost: false, next_setup: None, events: 0 };
        for &line in &self.lines {
            match line.key {
                key::MOVE => replay.take_move(line.value()?).map_err(|problem| line.blame(problem))?,
                key::POSITION => {
                    replay
                        .take_position(&line.value()?)
                        .map_err(|it| line.blame(it.within("its position")))?;
                }
                key::CHANGE => {
                    let StoredChange { note, rules, players } = line.value()?;
                    let mut setup = Setup::clone(&replay.transaction.position.setup);
                    if let Some(players) = players {
                        if players.len() != setup.names.len() {
                            return Err(line.blame(Problem::load("the number of players cannot change")));
                        }
                        setup =
                            setup.with_names(player_names(&players).map_err(|problem| line.blame(problem))?);
                    }
                    let setup = rules.map_or(Ok(setup.clone()), |rules| with_rules(&setup, rules))?;
                    replay.take_change(setup, note).map_err(|problem| line.blame(problem))?;
                }
                _ => {}
            }
        }
        replay.finish()
    }
}

fn cut_off() -> Problem {
    Problem::load("it is cut off before its end")
}

fn unknown_key(key: &str) -> Problem {
    const QUOTED_LETTERS: usize = 40;
    let key: String = key.chars().take(QUOTED_LETTERS).collect();
    Problem::load(format!("unknown key `{key}`")).suggest(&key, key::ALL)
}

fn bundle_of(rules: StoredRules, files: &[StoredFile]) -> Result<Bundle> {
    let copy = |&number: &usize| {
        let file = files.get(number).ok_or_else(|| Problem::load(format!("it lacks its file {number}")))?;
        Ok(Source::new(one_line(&file.name), &file.text))
    };
    // A short line could otherwise ask for thousands of copies of a picture.
    if rules.files.iter().collect::<std::collections::BTreeSet<_>>().len() < rules.files.len() {
        return Err(Problem::load("its rules name a file twice"));
    }
    let bundle = Bundle { files: rules.files.iter().map(copy).collect::<Result<_>>()?, links: rules.links };
    bundle.check_sizes().map(|()| bundle)
}

struct SaveReplayer {
    transaction: Transaction,
    make: ReplayFn,
    /// A move has gone otherwise, so the transaction's position is unknown until the next stored one.
    is_lost: bool,
    /// The set-up of a change whose position is yet to come.
    next_setup: Option<Rc<Setup>>,
    events: u32,
}

impl SaveReplayer {
    fn take_move(&mut self, stored: StoredMove) -> Result<()> {
        self.check_no_change_waits()?;
        let transaction = &mut self.transaction;
        let (known, number) = (transaction.moments.len(), transaction.number);
        self.is_lost = self.is_lost || {
            let made = transaction.make_all([(stored.command.as_str(), true)], self.make);
            let has_same_events = match &transaction.moments[known..] {
                [made] => made.scene.as_ref().map_or(stored.events.is_empty(), |scene| {
                    has_stored_events(&made.events, &stored.events, scene.names())
                }),
                _ => false,
            };
            made.is_err() || !has_same_events
        };
        if self.is_lost {
            transaction.moments.truncate(known);
            (transaction.number, transaction.starts_command) = (number, true);
            let events = restore_events(&stored.events, self.events, transaction.position.scene()?.names())?;
            let tokens = Tokens::new(&stored.command);
            let mover = tokens.peek().filter(|_| tokens.starts_with_mover());
            let mover = mover.and_then(|name| transaction.position.setup.player_named(&name.text));
            transaction.add(Change::Past(mover), stored.command, events)?;
        }
        if let Some(moment) = transaction.moments.last_mut() {
            moment.at_table = stored.at_table;
            self.events = moment.events.last().map_or(self.events, |last| last.number);
        }
        Ok(())
    }

    fn take_change(&mut self, setup: Setup, note: String) -> Result<()> {
        self.check_no_change_waits()?;
        self.next_setup = Some(Rc::new(setup));
        self.transaction.starts_command = false;
        self.transaction.add(Change::Amend, note, Vec::new())
    }

    fn take_position(&mut self, stored: &StoredPosition) -> Result<()> {
        let present = &self.transaction.position;
        let is_known = !self.is_lost && self.next_setup.is_none();
        if !is_known || StoredPosition::of(present)? != *stored {
            let setup = self.next_setup.take().unwrap_or_else(|| Rc::clone(&present.setup));
            self.transaction.pin(stored.restore(setup, Fit::SameRules)?);
            self.is_lost = false;
        }
        self.events = self.transaction.position.game.as_ref().map_or(0, |game| game.event_count());
        Ok(())
    }

    fn check_no_change_waits(&self) -> Result<()> {
        let waits = self.next_setup.is_some();
        if waits { Err(Problem::load("a `change` has no `position` after it")) } else { Ok(()) }
    }

    fn finish(self) -> Result<Transaction> {
        self.check_no_change_waits()?;
        if self.is_lost {
            return Err(Problem::load("its last moves go otherwise now, and no `position` follows them"));
        }
        Ok(Transaction { reply: Default::default(), ..self.transaction })
    }
}
