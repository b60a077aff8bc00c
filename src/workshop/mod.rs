//! The playground's door: a folder in memory, and all that can be done with it, asked for as JSON.
//!
//! `web/playground/core/protocol.ts` has the type of every request and answer.

mod editing;
mod folder;
mod form;
mod game;
mod groups;
mod measuring;
mod packing;
mod printing;
mod styled;
mod testing;
#[cfg(test)]
mod tests;
mod upgrade;

use serde::Deserialize;
use serde_json::{Value, json};

use self::folder::{Folder, Texts};
use self::game::{NewGame, Table};
use self::groups::Usage;
use self::measuring::{Job, Lab};
use self::printing::PrintJob;
use crate::deck::FileKind;
use crate::room::Millis;
use crate::text::{Problem, Result};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Request {
    Files { files: Texts },
    Vet { files: Texts },
    Import { path: String, base64: String },
    Vocabulary,
    Copy { kind: FileKind, name: String },
    Check { deck: String, path: String },
    CompleteTest { path: String, before: String },
    Form { deck: String },
    Test { path: String },
    Simulate { job: Job, from: u64, to: u64 },
    Report { job: Job, games: u64, tallies: Vec<String> },
    Print(PrintJob),
    Pack { deck: String },
    Unpack { name: String, base64: String },
    Upgrade { deck: String, game: Option<NewGame> },
    Deal { game: NewGame, now: Millis },
    Resume { record: String, deck: Option<String>, now: Millis },
    Say { message: String, now: Millis },
    Tick { now: Millis },
    Line { text: String, now: Millis },
    Reload { now: Millis },
    Complete { line: String },
}

/// For the playground. It is not promised.
#[derive(Default)]
pub struct Workshop {
    folder: Folder,
    table: Option<Table>,
    lab: Option<Lab>,
    usage: Usage,
}

impl Workshop {
    /// Gives `{"answer": …}` or `{"problem": …}`.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request)
            .map_err(|error| Problem::syntax(format!("that is not understood: {error}")));
        match request.and_then(|request| self.grant(request)) {
            Ok(answer) => json!({ "answer": answer }),
            Err(problem) => json!({ "problem": styled::problem(&problem) }),
        }
        .to_string()
    }

    fn grant(&mut self, request: Request) -> Result<Value> {
        let folder = &self.folder;
        match request {
            Request::Files { files } => {
                self.lab = None;
                self.folder.hold(files).map(|()| Value::Null)
            }
            Request::Vet { files } => folder::vet(&files).map(|()| Value::Null),
            Request::Import { path, base64 } => folder::import(&path, &base64).map(Value::from),
            Request::Vocabulary => Ok(editing::vocabulary()),
            Request::Copy { kind, name } => editing::copy(kind, &name),
            Request::Check { deck, path } => Ok(editing::check(folder, &deck, &path)),
            Request::CompleteTest { path, before } => editing::complete_test(folder, &path, &before),
            Request::Form { deck } => form::form(folder, &deck, &self.usage),
            Request::Test { path } => testing::test(folder, &path),
            Request::Simulate { job, from, to } => self.lab_for(job)?.simulate(from..to).map(Value::from),
            Request::Report { job, games, tallies } => self.lab_for(job)?.report(games, &tallies),
            Request::Print(job) => printing::print(folder, &job),
            Request::Pack { deck } => packing::pack(folder, &deck),
            Request::Unpack { name, base64 } => packing::unpack(&name, &base64),
            Request::Upgrade { deck, game } => upgrade::upgrade(folder, &deck, game),
            Request::Deal { game, now } => self.set_table(|folder| Table::deal(folder, &game, now)),
            Request::Resume { record, deck, now } => {
                self.set_table(|folder| Table::resume(folder, &record, deck.as_deref(), now))
            }
            Request::Say { message, now } => dealt(&mut self.table)?.say(&mut self.folder, &message, now),
            Request::Tick { now } => dealt(&mut self.table)?.tick(now),
            Request::Line { text, now } => dealt(&mut self.table)?.run_line(&mut self.folder, &text, now),
            Request::Reload { now } => dealt(&mut self.table)?.reload(now),
            Request::Complete { line } => Ok(editing::completions(dealt(&mut self.table)?.session(), &line)),
        }
    }

    fn set_table(&mut self, open: impl FnOnce(&Folder) -> Result<(Table, Value)>) -> Result<Value> {
        // If it is refused, the last game must not pass for this one.
        self.table = None;
        let (table, news) = open(&self.folder)?;
        self.table = Some(table);
        Ok(news)
    }

    /// A job's decks are compiled, and its bots trained, once for all its games.
    fn lab_for(&mut self, job: Job) -> Result<&Lab> {
        let known = self.lab.take().filter(|lab| lab.job == job);
        Ok(self.lab.insert(known.map_or_else(|| Lab::new(&self.folder, job), Ok)?))
    }
}

fn dealt(table: &mut Option<Table>) -> Result<&mut Table> {
    table.as_mut().ok_or_else(|| Problem::illegal("there is no table, since the deck has not loaded"))
}
