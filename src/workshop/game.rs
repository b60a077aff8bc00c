//! The game at the playground's table, which the prompt shares.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::folder::{Folder, Texts};
use super::styled;
use crate::room::{Guest, LetterKind, Millis, Output, Room, Settings, USUAL_PACE};
use crate::session::{Session, USUAL_FORGETTING, player_names};
use crate::text::{Fallible, Problem, count};
use crate::view::Shown;

/// Where a flagged moment's test goes.
const TESTS: &str = "tests";

/// A game by its moves, for a link or the browser's store. It holds no rules: the files beside it do.
#[derive(Deserialize, Serialize)]
pub struct KeptGame {
    deck: String,
    /// Their names, or just their number.
    players: Vec<String>,
    /// As text, since it can be too large for a page's numbers.
    seed: String,
    bots: Vec<String>,
    moves: Vec<String>,
}

pub struct Table {
    room: Room,
}

impl Table {
    /// Plays a kept game again, as far as the rules now allow. One that cannot even be dealt is refused.
    pub fn deal(folder: &Folder, game: &KeptGame, now: Millis) -> Fallible<(Self, Value)> {
        let mut seed: u64 =
            game.seed.parse().map_err(|_| Problem::load(format!("`{}` is not a seed", game.seed)))?;
        let mut session = folder.session_in(Path::new(""));
        session.open(Some(folder.spec(&game.deck)?), player_names(&game.players)?, seed)?;
        let mut remarks = Vec::new();
        if let Err(problem) = session.use_bots(&game.bots) {
            remarks.push(format!("Random bots stand in for those that it had: {}.", problem.message()));
        }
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
        let mut room = Room::for_one(session, settings)?;
        for (made, command) in game.moves.iter().enumerate() {
            match room.make_again(command) {
                Ok(()) => {}
                Err(problem) if !room.session().is_dealt() && command == "deal" => return Err(problem),
                Err(problem) => {
                    remarks.push(format!(
                        "The game stands at move {made} of {}. The next is refused: {}",
                        count(game.moves.len(), "move"),
                        problem.located_message()
                    ));
                    break;
                }
            }
        }
        let output = room.connect(Guest::HOST, now);
        let table = Self { room };
        let mut news = table.news(output)?;
        if !remarks.is_empty() {
            news["remark"] = remarks.join("\n").into();
        }
        Ok((table, news))
    }

    pub fn session(&self) -> &Session {
        self.room.session()
    }

    /// For a message of the table's own page.
    pub fn say(&mut self, folder: &mut Folder, message: &str, now: Millis) -> Fallible<Value> {
        let mut output = self.room.receive(Guest::HOST, message, now);
        // The game itself is kept by its moves, so of the room's files only the tests are wanted.
        let tests = output.files.drain(..).filter(|file| !file.name.ends_with(".sav"));
        let tests: Texts = tests.map(|file| (format!("{TESTS}/{}", file.name), file.text)).collect();
        let mut news = self.news(output)?;
        if !tests.is_empty() {
            news["written"] = json!(folder.take_written(tests)?);
        }
        Ok(news)
    }

    pub fn tick(&mut self, now: Millis) -> Fallible<Value> {
        let output = self.room.tick(now);
        self.news(output)
    }

    /// It prints what the prompt of `wildcraft` would.
    pub fn run_line(&mut self, folder: &mut Folder, line: &str, now: Millis) -> Fallible<Value> {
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

    pub fn reload(&mut self, now: Millis) -> Fallible<Value> {
        let mut output = self.room.reload_anew(now);
        let told = output.notices.pop().filter(|_| self.room.trouble().is_none());
        let mut news = self.news(output)?;
        news["remark"] = told.into();
        Ok(news)
    }

    fn news(&self, output: Output) -> Fallible<Value> {
        let session = self.session();
        let mut pictures = Map::new();
        if output.letters.iter().any(|letter| letter.kind == LetterKind::Deck) {
            pictures.extend(self.room.pictures().map(|(key, svg)| (key, svg.into())));
        }
        let game = KeptGame {
            deck: session.rules()?.spec.to_string(),
            players: session.names().to_vec(),
            seed: session.seed().to_string(),
            bots: session.bot_names(),
            moves: session.commands(),
        };
        let trouble = self
            .room
            .trouble()
            .map(|(problem, is_edit)| json!({ "problem": styled::problem(problem), "isEdit": is_edit }));
        Ok(json!({
            "trouble": trouble,
            "letters": output.letters.into_iter().map(|letter| letter.text).collect::<Value>(),
            "pictures": pictures,
            "wake": self.room.next_wake(),
            "game": game,
            "mover": session.mover_name(),
        }))
    }
}

/// A start for the names of flagged tests that no file has.
fn unused_name(folder: &Folder) -> String {
    let is_used = |name: &String| folder.paths().any(|path| path.starts_with(&format!("{TESTS}/{name}-")));
    (1..).map(|number| format!("table{number}")).find(|name| !is_used(name)).unwrap_or_default()
}
