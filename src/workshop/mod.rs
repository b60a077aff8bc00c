//! The playground's API: a folder in memory, and the JSON requests of `protocol.rs` about it.

mod editing;
mod folder;
mod form;
mod game;
mod groups;
mod making;
mod measuring;
mod packing;
mod printing;
mod protocol;
mod reviewing;
mod suggesting;
mod terminal_text;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;
mod upgrade;

use self::folder::WorkFolder;
#[cfg(feature = "cli")]
pub(crate) use self::form::house_rules;
use self::game::SoloGame;
pub(crate) use self::groups::Usage;
use self::measuring::Lab;
use self::protocol::{JobJson, News, ReplyJson, WorkshopAnswer, WorkshopRequest};
use self::reviewing::Reviewer;
use crate::room::protocol::encode;
use crate::text::{Problem, Result};

/// For the playground. It is not promised.
#[derive(Default)]
pub struct Workshop {
    folder: WorkFolder,
    table: Option<SoloGame>,
    lab: Option<Lab>,
    reviewer: Reviewer,
    usage: Usage,
}

impl Workshop {
    /// Gives `{"answer": …}` or `{"problem": …}`.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request)
            .map_err(|error| Problem::syntax(format!("that is not understood: {error}")));
        encode(&match request.and_then(|request| self.handle(request)) {
            Ok(answer) => ReplyJson::Answer(Box::new(answer)),
            Err(problem) => ReplyJson::Problem(terminal_text::problem(&problem)),
        })
    }

    fn handle(&mut self, request: WorkshopRequest) -> Result<WorkshopAnswer> {
        use {WorkshopAnswer as A, WorkshopRequest as R};
        let (folder, table) = (&mut self.folder, &mut self.table);
        Ok(match request {
            R::Files { files } => {
                self.lab = None;
                self.reviewer.forget();
                A::Files(folder.hold(files)?)
            }
            R::Vet { files } => A::Vet(folder::vet(&files)?),
            R::Import { path, base64 } => A::Import(folder::import(&path, &base64)?),
            R::Vocabulary {} => A::Vocabulary(editing::vocabulary().into()),
            R::Copy { kind, name } => A::Copy(editing::copy(kind, &name)?),
            R::Check { deck, path } => A::Check(editing::check(folder, &deck, &path)),
            R::CompleteTest { path, before } => {
                A::CompleteTest(editing::complete_test(folder, &path, &before)?)
            }
            R::Form { deck } => A::Form(form::form(folder, &deck, &self.usage)?.into()),
            R::Picture { deck, card } => A::Picture(making::picture(folder, &deck, &card)?),
            R::Drawing { name } => A::Drawing(making::drawing(&name)?),
            R::Example { deck, rule } => A::Example(making::example(folder, &deck, &rule)?),
            R::Script { deck, rule } => A::Script(making::script(folder, &deck, &rule)?),
            R::Test { path } => A::Test(editing::test(folder, &path)?),
            R::Suggest { deck } => A::Suggest(suggesting::suggest(folder, &deck)?),
            R::Simulate { job, from, to } => A::Simulate(self.lab_for(job)?.simulate(from..to)?),
            R::Report { job, games, tallies } => A::Report(self.lab_for(job)?.report(games, &tallies)?),
            R::Review { deck } => A::Review(self.reviewer.advance(folder, deck)?.into()),
            R::Print(job) => A::Print(printing::print(folder, &job)?),
            R::Pack { deck } => A::Pack(packing::pack(folder, &deck)?),
            R::Unpack { name, base64 } => A::Unpack(packing::unpack(&name, &base64)?),
            R::Upgrade { deck, game } => A::Upgrade(upgrade::upgrade(folder, &deck, game)?),
            R::Deal { game, now } => {
                let sharing = table.as_ref().and_then(SoloGame::sharing);
                A::Deal(self.set_table(|folder| SoloGame::deal(folder, &game, sharing, now))?)
            }
            R::Resume { record, deck, now } => {
                A::Resume(self.set_table(|folder| SoloGame::resume(folder, &record, deck.as_deref(), now))?)
            }
            R::Say { message, now } => A::Say(dealt(table)?.say(folder, &message, now)?),
            R::Tick { now } => A::Tick(dealt(table)?.tick(now)?),
            R::Line { text, now } => A::Line(dealt(table)?.run_line(folder, &text, now)?.into()),
            R::Reload { now } => A::Reload(dealt(table)?.reload(now)?),
            R::Complete { line } => A::Complete(editing::completions(dealt(table)?.session(), &line)),
        })
    }

    fn set_table(&mut self, open: impl FnOnce(&WorkFolder) -> Result<(SoloGame, News)>) -> Result<News> {
        // If it is refused, the last game must not pass for this one.
        self.table = None;
        let (table, news) = open(&self.folder)?;
        self.table = Some(table);
        Ok(news)
    }

    /// A job's decks are compiled once for all its games.
    fn lab_for(&mut self, job: JobJson) -> Result<&mut Lab> {
        let known = self.lab.take().filter(|lab| lab.job == job);
        Ok(self.lab.insert(known.map_or_else(|| Lab::new(&self.folder, job), Ok)?))
    }
}

fn dealt(table: &mut Option<SoloGame>) -> Result<&mut SoloGame> {
    table.as_mut().ok_or_else(|| Problem::illegal("there is no table, since the deck has not loaded"))
}
