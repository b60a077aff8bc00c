//! The game at the playground's table, which the prompt shares.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::folder::{Folder, Texts};
use super::styled;
use crate::room::{Guest, MessageKind, Millis, Output, Room, Settings, USUAL_PACE};
use crate::session::{Reading, Session, USUAL_FORGETTING, player_names};
use crate::text::{Problem, Result, Source};
use crate::view::Shown;

/// Where a flagged moment's test goes.
const TESTS: &str = "tests";

/// A game by its set-up and its first commands. It holds no rules: the files beside it do.
#[derive(Deserialize)]
pub struct NewGame {
    pub deck: String,
    /// Their names, or just their number.
    pub players: Vec<String>,
    /// As text, since it can be too large for a page's numbers.
    seed: String,
    pub bots: Vec<String>,
    pub moves: Vec<String>,
}

impl NewGame {
    pub fn seed(&self) -> Result<u64> {
        self.seed.parse().map_err(|_| Problem::load(format!("`{}` is not a seed", self.seed)))
    }
}

/// What the page needs to know of a game, whose record it does not read.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary<'a> {
    deck: String,
    players: &'a [String],
    seed: String,
    bots: Vec<String>,
    moves: usize,
    /// The commands that a replay under an edit could not make.
    cut_off: Vec<String>,
}

pub struct Table {
    room: Room,
}

impl Table {
    pub fn deal(folder: &Folder, game: &NewGame, now: Millis) -> Result<(Self, Value)> {
        let mut session = folder.session_in(Path::new(""));
        session.open(Some(folder.spec(&game.deck)?), player_names(&game.players)?, game.seed()?)?;
        game.moves.iter().try_for_each(|command| session.make_again(command))?;
        let (mut table, remarks) = Self::around(folder, session, &game.bots)?;
        let output = table.room.connect(Guest::HOST, now);
        table.first_news(output, remarks)
    }

    /// Opens a saved game at its position, and goes on under the present files. `deck` is their name
    /// for its deck, if that is another.
    pub fn resume(folder: &Folder, record: &str, deck: Option<&str>, now: Millis) -> Result<(Self, Value)> {
        let mut session = folder.session_in(Path::new(""));
        let loaded = session.open_saved(&Source::new("the game", record), Path::new(""), Reading::Journal)?;
        let bots = loaded.extras.against_bots.map(|seating| seating.bots).unwrap_or_default();
        let (mut table, mut remarks) = Self::around(folder, session, &bots)?;
        remarks.extend(loaded.notes);
        let spec = match deck {
            Some(deck) => folder.spec(deck)?,
            None => table.session().rules()?.spec.clone(),
        };
        let Output { journal, notices, .. } = table.room.reload_anew(Some(&spec), now);
        remarks.extend(notices.into_iter().filter(|_| table.room.trouble().is_none()));
        let output = table.room.connect(Guest::HOST, now);
        table.first_news(Output { journal, ..output }, remarks)
    }

    fn around(folder: &Folder, mut session: Session, bots: &[String]) -> Result<(Self, Vec<String>)> {
        let stand_in = |it: Problem| format!("Random bots stand in for those that it had: {}.", it.message());
        let remarks = Vec::from_iter(session.use_bots(bots).err().map(stand_in));
        let mut seed = session.seed();
        let settings = Settings {
            folder: TESTS.into(),
            name: unused_name(folder),
            seeds: Box::new(move || {
                seed = seed.wrapping_add(1);
                seed
            }),
            pace: USUAL_PACE,
            forgetfulness: USUAL_FORGETTING,
        };
        Ok((Self { room: Room::for_one(session, settings)? }, remarks))
    }

    fn first_news(self, output: Output, remarks: Vec<String>) -> Result<(Self, Value)> {
        let mut news = self.news(output)?;
        if !remarks.is_empty() {
            news["remark"] = remarks.join("\n").into();
        }
        Ok((self, news))
    }

    pub fn session(&self) -> &Session {
        self.room.session()
    }

    /// For a message of the table's own page.
    pub fn say(&mut self, folder: &mut Folder, message: &str, now: Millis) -> Result<Value> {
        let mut output = self.room.receive(Guest::HOST, message, now);
        let tests = output.files.drain(..).map(|file| (format!("{TESTS}/{}", file.name), file.patch.text()));
        let tests: Texts = tests.collect();
        let mut news = self.news(output)?;
        if !tests.is_empty() {
            news["written"] = json!(folder.take_written(tests)?);
        }
        Ok(news)
    }

    pub fn tick(&mut self, now: Millis) -> Result<Value> {
        let output = self.room.tick(now);
        self.news(output)
    }

    /// It prints what the prompt of `wildcraft` would.
    pub fn run_line(&mut self, folder: &mut Folder, line: &str, now: Millis) -> Result<Value> {
        let (reply, output) = self.room.run_line(line, now);
        let mut news = self.news(output)?;
        let reply = folder.take_written(Texts::new()).and_then(|written| {
            news["written"] = json!(written);
            reply
        });
        let printed = match &reply {
            Ok(reply) if reply.quits => "There is nothing to leave here: your work is kept.".to_owned(),
            Ok(reply) if reply.changed => {
                let table = self.session().table().map(|table| Shown::table(table).styled());
                format!("{}\n\n{}", reply.styled(), table.unwrap_or_else(|problem| problem.styled()))
            }
            Ok(reply) => reply.styled(),
            Err(problem) => problem.styled(),
        };
        news["printed"] = styled::runs(printed.trim_start_matches('\n'));
        news["refusal"] = reply.as_ref().err().map_or(Value::Null, styled::problem);
        news["hasMoved"] = reply.is_ok_and(|reply| reply.changed).into();
        Ok(news)
    }

    pub fn reload(&mut self, now: Millis) -> Result<Value> {
        let mut output = self.room.reload_anew(None, now);
        let told = output.notices.pop().filter(|_| self.room.trouble().is_none());
        let mut news = self.news(output)?;
        news["remark"] = told.into();
        news["oldLine"] = self.session().branch_before_replay().into();
        Ok(news)
    }

    fn news(&self, output: Output) -> Result<Value> {
        let session = self.session();
        let mut pictures = Map::new();
        if output.messages.iter().any(|letter| letter.kind == MessageKind::Deck) {
            pictures.extend(self.room.pictures().map(|(key, svg)| (key, svg.into())));
        }
        let game = Summary {
            deck: session.rules()?.spec.to_string(),
            players: session.names(),
            seed: session.seed().to_string(),
            bots: session.bot_names(),
            moves: session.last_moment().number,
            cut_off: session.cut_off_commands(),
        };
        let trouble = self
            .room
            .trouble()
            .map(|(problem, is_edit)| json!({ "problem": styled::problem(problem), "isEdit": is_edit }));
        Ok(json!({
            "trouble": trouble,
            "letters": output.messages.into_iter().map(|letter| letter.text).collect::<Value>(),
            "pictures": pictures,
            "wake": self.room.next_wake(),
            "game": game,
            "record": output.journal,
            "mover": session.mover_name(),
        }))
    }
}

/// A start for the names of flagged tests that no file has.
fn unused_name(folder: &Folder) -> String {
    let is_used = |name: &String| folder.paths().any(|path| path.starts_with(&format!("{TESTS}/{name}-")));
    (1..).map(|number| format!("table{number}")).find(|name| !is_used(name)).unwrap_or_default()
}
