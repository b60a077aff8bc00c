//! `wildcraft check`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::cli::args::{MAX_GAMES, deck_argument, finder, names_a_mod};
use crate::cli::decks::still_english;
use crate::cli::terminal::{
    ExitStatus, note, progress_bar, report_error, say, say_json, survive_closed_stdout, warn,
};
use crate::deck::{DeckSpec, FileKind, Rulebook, bundled};
use crate::files::{self, disk};
use crate::lab::check::{DeckCheck, Flaw, Reproduction};
use crate::lab::suggest::Project;
use crate::picture::Pictures;
use crate::session::load_rules;
use crate::text::{Problem, Result, count, listed, one_line};

#[derive(Args)]
pub struct CheckArgs {
    /// Decks, or mods to try on minecraft [default: your own, or else the bundled decks]
    #[arg(value_name = "DECK")]
    decks: Vec<String>,
    /// Try only this table [default: the three smallest that the deck seats, and the largest]
    #[arg(long, short, value_name = "N")]
    players: Option<usize>,
    /// Games at each table
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The seed of the first game
    #[arg(long, short, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to write the tests that show a failure
    #[arg(long, value_name = "DIR", default_value = "failures")]
    out: PathBuf,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

fn load(name: &str) -> Result<Rulebook> {
    let load = |spec: &DeckSpec| load_rules(spec, &mut finder(), false);
    if !names_a_mod(name) {
        return load(&deck_argument(name)?);
    }
    // It may be written for a game of another kind.
    load(&DeckSpec::default().with(name)).or_else(|problem| {
        let project = Project(files::usual());
        let fitting = project.decks_for(name)?.flatten().next();
        load(&fitting.ok_or(problem)?)
    })
}

/// The user's decks, and those of their mods that no deck uses; with none, the bundled decks.
fn default_decks() -> Vec<String> {
    let own = |kind| finder().own(kind, None).into_iter();
    let mut names: Vec<String> = own(FileKind::Deck).map(|(name, _)| name).collect();
    let used: Vec<PathBuf> = names
        .iter()
        .filter_map(|name| load(name).ok())
        .flat_map(|rules| rules.bundle.files)
        .filter_map(|file| file.path)
        .collect();
    let is_used = |path: &Path| used.iter().any(|used| used.canonicalize().ok() == path.canonicalize().ok());
    names.extend(own(FileKind::Mod).filter(|(_, path)| !is_used(path)).map(|(name, _)| name));
    if names.is_empty() {
        bundled::names(FileKind::Deck).into_iter().map(str::to_owned).collect()
    } else {
        names
    }
}

/// What came of checking one deck.
struct DeckReport {
    name: String,
    /// Each with the file of the test that shows it.
    problems: Vec<(Problem, Option<String>)>,
    warnings: Vec<Problem>,
    extent: String,
}

#[derive(Serialize)]
struct CheckJson<'a> {
    ok: bool,
    decks: Vec<DeckReportJson<'a>>,
}

#[derive(Serialize)]
struct DeckReportJson<'a> {
    deck: &'a str,
    ok: bool,
    findings: Vec<FindingJson<'a>>,
    warnings: Vec<FindingJson<'a>>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    message: String,
    /// A warning has no such key.
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<&'a Option<String>>,
}

impl DeckReport {
    fn json(&self) -> DeckReportJson<'_> {
        let finding = |problem: &Problem, test| FindingJson { message: problem.located_message(), test };
        DeckReportJson {
            deck: &self.name,
            ok: self.problems.is_empty(),
            findings: self.problems.iter().map(|(problem, test)| finding(problem, Some(test))).collect(),
            warnings: self.warnings.iter().map(|warning| finding(warning, None)).collect(),
        }
    }

    fn print(&self) {
        self.warnings.iter().for_each(|warning| warn(warning.located_message()));
        self.problems.iter().for_each(|(problem, _)| report_error(problem));
        let mut verdict =
            if self.problems.is_empty() { "ok".to_owned() } else { count(self.problems.len(), "problem") };
        if !self.warnings.is_empty() {
            verdict += &format!(", {}", count(self.warnings.len(), "warning"));
        }
        say(format!("{}: {verdict} ({})", one_line(&self.name), self.extent));
    }
}

pub fn check(args: &CheckArgs) -> Result<ExitStatus> {
    survive_closed_stdout();
    let mut reports = Vec::new();
    for name in if args.decks.is_empty() { default_decks() } else { args.decks.clone() } {
        let report = match load(&name).map(Rc::new) {
            // A name that leads to no file is a usage error, and an error inside a file is a finding.
            Err(problem) if problem.location().is_none() && !args.decks.is_empty() => return Err(problem),
            Err(problem) => DeckReport {
                name,
                problems: vec![(problem, None)],
                warnings: Vec::new(),
                extent: "it does not load".to_owned(),
            },
            Ok(rules) => check_deck(name, &rules, args),
        };
        if !args.json {
            report.print();
        }
        reports.push(report);
    }
    let is_ok = reports.iter().all(|report| report.problems.is_empty());
    if args.json {
        say_json(&CheckJson { ok: is_ok, decks: reports.iter().map(DeckReport::json).collect() });
    }
    Ok(ExitStatus::of(is_ok))
}

fn check_deck(name: String, rules: &Rc<Rulebook>, args: &CheckArgs) -> DeckReport {
    let mut progress = CheckProgress::new(one_line(&name));
    let mut show = |done, games| progress.show(done, games);
    let mut checked = DeckCheck::new(rules, &mut show).run(args.players, args.games, args.seed);
    // A fault that ends games early would explain what they do not reach.
    if checked.flaws.iter().all(|flaw| flaw.reproduction.is_none()) {
        let is_news = |warning: &Problem| {
            checked.flaws.iter().all(|flaw| flaw.problem.location() != warning.location())
        };
        checked.warnings.extend(Project(files::usual()).warnings(rules).into_iter().filter(is_news));
    }
    checked.warnings.extend(still_english(rules));
    progress.bar.finish_and_clear();
    let (games, moves) = (count(checked.games, "game"), count(checked.moves, "move"));
    let extent = format!("{games} and {moves} at tables of {}", listed(&checked.tables, "and"));
    let mut problems: Vec<_> =
        checked.flaws.into_iter().map(|flaw| with_test(flaw, rules, &args.out)).collect();
    problems.extend(Pictures::of(rules).faults().map(|fault| (fault, None)));
    DeckReport { name, problems, warnings: checked.warnings, extent }
}

/// A bar at a terminal, and elsewhere a line now and then.
struct CheckProgress {
    bar: ProgressBar,
    pause: Duration,
    last_shown: Instant,
}

impl CheckProgress {
    const BETWEEN_FRAMES: Duration = Duration::from_millis(100);
    const BETWEEN_LINES: Duration = Duration::from_secs(5);

    fn new(name: String) -> Self {
        let bar = progress_bar(0, "{prefix}: {bar:30} {human_pos}/{human_len} games, {elapsed}");
        let pause = if bar.is_hidden() { Self::BETWEEN_LINES } else { Self::BETWEEN_FRAMES };
        Self { bar: bar.with_prefix(name), pause, last_shown: Instant::now() }
    }

    fn show(&mut self, done: u64, games: u64) {
        if self.last_shown.elapsed() < self.pause {
            return;
        }
        self.last_shown = Instant::now();
        if self.bar.is_hidden() {
            note(format!("{}: still checking, at game {} of {games}", self.bar.prefix(), done + 1));
        } else {
            self.bar.set_length(games);
            self.bar.set_position(done);
        }
    }
}

/// Writes the commands that show a finding as a `.wc` file, and says where.
fn with_test(
    Flaw { problem, reproduction }: Flaw,
    rules: &Rulebook,
    folder: &Path,
) -> (Problem, Option<String>) {
    let Some(Reproduction { players, seed, commands }) = reproduction else { return (problem, None) };
    let write = || -> Result<String> {
        std::fs::create_dir_all(folder).map_err(|error| files::failed("write", folder, &error))?;
        let (spec, cause) =
            (rules.spec_for(&files::usual(), Path::new(""), folder), one_line(problem.message()));
        let text =
            format!("# {cause}\ndeck {spec}\nplayers {players}\nseed {seed}\n{}\n", commands.join("\n"));
        let is_same =
            |path: &Path| path.is_file() && std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
        let is_free = |path: &PathBuf| path.symlink_metadata().is_err() || is_same(path);
        let path =
            (1..).map(|number| folder.join(format!("failure-{number}.wc"))).find(is_free).unwrap_or_default();
        if !path.exists() {
            disk::create(&path, &text)?;
        }
        Ok(files::shown(&path))
    };
    match write() {
        Ok(path) => (
            problem.help(format!("`wildcraft run {path}` shows it, and passes once it is fixed")),
            Some(path),
        ),
        Err(unwritten) => (problem.help(format!("its test was not written: {}", unwritten.message())), None),
    }
}
