//! `wildcraft test --suggest`: finds the first tests of a mod, and the parts of it that no game reaches.
//!
//! The `inventor` makes up games, and the `search` keeps those that take a mod's probes somewhere new. For
//! each branch it wants a game that would go differently without that branch, which the `rig` finds
//! out by tampering. Such games are shrunk, a few are chosen, and `telling` writes them down.

mod choosing;
mod coverage;
mod inventor;
mod rig;
mod search;
mod shrink;
mod sketch;
mod subject;
mod telling;
mod unreached;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use coverage::{Coverage, FileCoverage, ProbeGoal};
pub use subject::{ModUnderTest, Project};
pub use unreached::Unreached;

use self::choosing::{Pick, picks};
use self::rig::{Playthrough, Rig};
use self::search::{Explored, FULL_SEARCH, SHORT_SEARCH, explore, line_of, own_fault, reach};
use self::shrink::{Aim, simplest};
use self::subject::own_sources;
use self::telling::{Telling, comment};
use self::unreached::unreached;
use crate::deck::Rulebook;
use crate::files::{self, MAX_FILE_BYTES};
use crate::session::{Session, Transcript, is_blank, snapshot_of, snapshot_text};
use crate::text::{Problem, Result, normalize};

pub struct SuggestedTest {
    /// No file has it, nor its snapshot's.
    pub path: PathBuf,
    /// How the table stands at the start.
    pub setting: String,
    pub story: String,
    /// The story for players, in the deck's language.
    pub example: String,
    pub ends_the_round: bool,
    /// The line of the mod that it was found for.
    pub purpose: String,
    pub text: String,
    pub snapshot: String,
}

/// All that the search has to say of one mod.
#[derive(Default)]
pub struct Suggestions {
    pub tests: Vec<SuggestedTest>,
    /// Each with the game that shows it.
    pub faults: Vec<Problem>,
    pub unreached: Vec<Unreached>,
}

/// The commands of a test, without its comments.
fn commands_in(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !is_blank(line)).map(str::trim).collect()
}

/// Writes the games of one mod on one deck as tests.
struct TestWriter<'a> {
    project: &'a Project,
    /// Loaded as a test will load them, with no probes.
    rules: Rc<Rulebook>,
    folder: &'a Path,
}

impl TestWriter<'_> {
    /// The commands, and their transcript.
    fn run(&self, telling: &Telling<'_>) -> Result<(Vec<String>, Result<String>)> {
        let mut session = Session::at_table(&self.rules, telling.run.game().player_count(), 0);
        let mut commands = telling.commands(&session)?;
        let deck = format!("deck {}", self.rules.spec_for(&self.project.0, Path::new(""), self.folder));
        let mut transcript = Transcript::default();
        transcript.add(&deck, &[]);
        let outcome = commands.iter().try_for_each(|command| {
            session
                .run(command)
                .map(|reply| transcript.add(command, &reply.chronicle.records().collect::<Vec<_>>()))
        });
        commands.insert(0, deck);
        Ok((commands, outcome.map(|()| transcript.text())))
    }

    fn fault(&self, rig: &Rig, run: &Playthrough) -> Option<Problem> {
        let aim = Aim::FailAt(line_of(own_fault(rig, run)?));
        let run = simplest(rig, [run], aim, SHORT_SEARCH).unwrap_or_else(|| run.clone());
        let telling = Telling { rig, run: &run, pins: &BTreeSet::new() };
        let (commands, outcome) = self.run(&telling).ok()?;
        let commands = [&[format!("deck {}", self.rules.spec)], &commands[1..]].concat().join("\n");
        let story = format!("{} {}", telling.setting(), telling.story());
        let fault = outcome.err()?;
        // The last of its hints is for someone at a prompt.
        let cures = fault.hints().split_last().map_or(&[][..], |(_, cures)| cures);
        let fault =
            cures.iter().fold(Problem::script(fault.message()).at(fault.location().cloned()), Problem::help);
        Some(fault.help(story).help(format!("these commands show it:\n{commands}")))
    }

    fn is_written(&self, text: &str) -> bool {
        let files = &*self.project.0;
        let paths = files.list(self.folder).into_iter().map(|name| self.folder.join(name));
        let mut tests = paths.filter(|path| path.extension().is_some_and(|ending| ending == "wc"));
        tests.any(|path| {
            files::read_regular(files, &path, MAX_FILE_BYTES)
                .is_ok_and(|it| commands_in(&it.text) == commands_in(text))
        })
    }

    fn free_path(&self, name: &str, suggested: &[SuggestedTest]) -> PathBuf {
        let numbered = |number| {
            self.folder.join(if number == 1 { format!("{name}.wc") } else { format!("{name}-{number}.wc") })
        };
        let is_free = |path: &PathBuf| {
            let is_there = [path, &snapshot_of(path)].iter().any(|path| self.project.0.kind(path).is_some());
            !is_there && suggested.iter().all(|test| test.path != *path)
        };
        (1..).map(numbered).find(is_free).unwrap_or_default()
    }
}

impl Project {
    /// Tests for what `tested` lacks of a mod, in a folder of the mod's name under `tests`.
    pub fn suggest(&self, subject: &ModUnderTest, tested: &Coverage, tests: &Path) -> Result<Suggestions> {
        let folder = files::join(tests, normalize(subject.source.stem()));
        let mut suggestions = Suggestions::default();
        let mut first: Option<(Rig, FileCoverage, FileCoverage)> = None;
        for spec in &subject.decks {
            let rig = self.rig(spec, &subject.source)?;
            let writer = TestWriter { project: self, rules: Rc::new(self.load(spec)?), folder: &folder };
            let explored = explore(&rig, FULL_SEARCH);
            let by_the_user = tested
                .of(&*self.0, &rig.file.source)
                .cloned()
                .unwrap_or_else(|| FileCoverage::blank(&rig.file.probes));
            let mut by_tests =
                first.as_ref().map_or_else(|| by_the_user.clone(), |(_, by_tests, _)| by_tests.clone());
            suggestions.add_tests(&writer, &rig, &explored, &mut by_tests)?;
            for fault in explored.faults.iter().filter_map(|run| writer.fault(&rig, run)) {
                if suggestions.faults.iter().all(|known| line_of(known) != line_of(&fault)) {
                    suggestions.faults.push(fault);
                }
            }
            let (rig, _, mut reached) = first.take().unwrap_or((rig, by_the_user.clone(), by_the_user));
            reached.add(&explored.coverage.seen);
            let is_done = reached.missed().is_empty();
            first = Some((rig, by_tests, reached));
            if is_done {
                break;
            }
        }
        // Where a mod fails, what comes after that is not reached, and need not be named.
        if let Some((rig, _, reached)) = first {
            suggestions.unreached = unreached(self, &rig, &reached);
            suggestions.unreached.retain(|it| it.is_certain || suggestions.faults.is_empty());
        }
        Ok(suggestions)
    }

    /// What `check` warns of in a deck's own mods: the parts that no game reaches, and failures in arranged games.
    pub fn warnings(&self, rules: &Rulebook) -> Vec<Problem> {
        let mut warnings = Vec::new();
        let scripts = own_sources(rules).into_iter().filter(|source| !rules.has_written(source));
        for rig in scripts.filter_map(|source| self.rig(&rules.spec, &source).ok()) {
            let explored = reach(&rig, FULL_SEARCH / 2);
            let faults = explored.faults.iter().filter_map(|run| own_fault(&rig, run));
            warnings.extend(
                faults.map(|fault| fault.clone().within("in a game that `wildcraft test --suggest` shows")),
            );
            if explored.faults.is_empty() {
                let missed = unreached(self, &rig, &explored.coverage).into_iter();
                warnings.extend(missed.filter(|it| !it.is_certain).map(|it| it.problem));
            }
        }
        warnings
    }
}

impl Suggestions {
    fn add_tests(
        &mut self,
        writer: &TestWriter<'_>,
        rig: &Rig,
        explored: &Explored,
        tested: &mut FileCoverage,
    ) -> Result<()> {
        let passes = |pick: &Pick| {
            matches!(writer.run(&Telling { rig, run: &pick.run, pins: &pick.pins }), Ok((_, Ok(_))))
        };
        for pick in picks(writer.project, rig, explored, tested, passes) {
            let telling = Telling { rig, run: &pick.run, pins: &pick.pins };
            let (commands, Ok(transcript)) = writer.run(&telling)? else { continue };
            let (setting, story) = (telling.setting(), telling.story());
            let purpose = telling.purpose(pick.goal);
            let text = format!("{}{}\n", comment(&story), commands.join("\n"));
            pick.run.beats.iter().for_each(|beat| _ = tested.add(&beat.seen));
            if !writer.is_written(&text)
                && self.tests.iter().all(|known| known.story != story || known.setting != setting)
            {
                let path = writer.free_path(&telling.name(pick.point.as_ref()), &self.tests);
                self.tests.push(SuggestedTest {
                    snapshot: snapshot_text(&path, &transcript),
                    path,
                    setting,
                    story,
                    example: telling.example(),
                    ends_the_round: pick.run.game().awaited().is_none(),
                    purpose,
                    text,
                });
            }
        }
        Ok(())
    }
}
