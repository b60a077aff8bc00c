//! `wildcraft sim` and `wildcraft compare`.

use std::path::Path;
use std::rc::Rc;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::{CompareArgs, LabArgs, SimArgs};
use super::browse::disk;
use super::output::{complain, say, say_json};
use super::{Status, catch_interrupts};
use crate::bots::BotSpec;
use crate::deck::{DeckSpec, Rulebook, files};
use crate::lab::{Comparison, Experiment, GameRow, Summary, Target, Unit, settings};
use crate::session::load_rules;
use crate::text::{Fallible, Problem, ProblemKind, one_line};

const DEFAULT_ROUNDS: u64 = 10_000;

impl LabArgs {
    fn experiment(&self, spec: DeckSpec, players: usize, seed: u64) -> Fallible<(Experiment, Rc<Rulebook>)> {
        let in_this_variant = |problem: Problem| problem.within(one_line(&spec.to_string()));
        let rules = load_rules(&spec, &mut disk(), false).map_err(in_this_variant)?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let experiment = Experiment {
            spec,
            bundle: rules.bundle.clone(),
            players,
            seed,
            unit: if self.matches.is_some() { Unit::Matches } else { Unit::Rounds },
            games: self.matches.or(self.rounds).unwrap_or(DEFAULT_ROUNDS),
            bots: self.bots.iter().map(|bot| BotSpec::parse(bot, Path::new(""))).collect::<Fallible<_>>()?,
            measures_skill: false,
            threads: self.threads.map_or_else(cores, usize::from),
        };
        Ok((experiment.checked(&rules)?, Rc::new(rules)))
    }

    fn write_report(&self, page: impl FnOnce(&[String]) -> String) -> Fallible<()> {
        let arguments: Vec<String> =
            std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
        self.report.as_ref().map_or(Ok(()), |path| files::write(path, &page(&arguments)))
    }
}

/// Runs `work` with a progress bar, which shows only at a terminal. A failing mod makes it `None`.
fn with_progress<T>(games: u64, work: impl FnOnce(&ProgressBar) -> Fallible<T>) -> Fallible<Option<T>> {
    catch_interrupts();
    let style =
        ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} games, {eta} left; Ctrl-C stops");
    let bar = ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let result = work(&bar);
    bar.finish_and_clear();
    match result {
        Err(fault) if fault.kind() == ProblemKind::Script => {
            complain(&fault);
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// A spreadsheet would run a cell that begins like a formula.
fn as_text_cell(text: &str) -> String {
    let text = one_line(text);
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

#[derive(serde::Serialize)]
struct DeckCell<'a> {
    deck: &'a str,
}

fn csv_text(deck: &str, rows: &[GameRow], with_header: bool) -> Fallible<String> {
    let mut writer = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
    let unwritable = |error: &dyn std::error::Error| Problem::load(format!("cannot make the CSV: {error}"));
    rows.iter()
        .try_for_each(|row| writer.serialize((DeckCell { deck }, row)))
        .map_err(|error| unwritable(&error))?;
    Ok(String::from_utf8_lossy(&writer.into_inner().map_err(|error| unwritable(&error))?).into_owned())
}

pub fn sim(args: &SimArgs) -> Fallible<Status> {
    let lab = &args.lab;
    let (experiment, rules) = lab.experiment(DeckSpec::from_argument(&args.deck)?, lab.players, lab.seed)?;
    let prints_csv = args.csv.as_deref() == Some(Path::new("-"));
    if prints_csv && lab.json {
        return Err(Problem::syntax("`--json` and `--csv` cannot both go to standard output")
            .help("write `--csv FILE`"));
    }
    let mut csv_file =
        args.csv.as_deref().filter(|_| !prints_csv).map(files::Replacement::begin).transpose()?;
    let deck = as_text_cell(&rules.name);
    let summary = with_progress(experiment.games, |bar| {
        Summary::of(experiment.clone(), Rc::clone(&rules), &mut |rows| {
            if args.csv.is_some() && !rows.is_empty() {
                let text = csv_text(&deck, rows, bar.position() == 0)?;
                match &mut csv_file {
                    Some(file) => file.append(&text)?,
                    None => bar.suspend(|| say(text.trim_end())),
                }
            }
            bar.inc(rows.len() as u64);
            Ok(())
        })
    })?;
    let Some(summary) = summary else { return Ok(Status::Failure) };
    if lab.json {
        say_json(&summary.json());
    } else if !prints_csv {
        say(summary.text());
    }
    csv_file.map_or(Ok(()), files::Replacement::finish)?;
    lab.write_report(|arguments| summary.report(arguments)).map(|()| Status::Success)
}

pub fn compare(args: &CompareArgs) -> Fallible<Status> {
    let (lab, stronger) = (&args.lab, BotSpec::parse(&args.stronger, Path::new(""))?);
    let target = args.target.as_deref().map(Target::parse).transpose()?;
    let mut plans = Vec::new();
    for (index, setting) in settings(&args.decks, lab.players, &args.vary)?.into_iter().enumerate() {
        let seed = if args.independent { lab.seed ^ (index as u64) << 48 } else { lab.seed };
        let (experiment, rules) = lab.experiment(setting.spec.clone(), setting.players, seed)?;
        plans.push((setting, experiment, rules));
    }
    let games = plans.iter().map(|(_, experiment, _)| 2 * experiment.games).sum();
    let comparison = with_progress(games, |bar| {
        Comparison::run(plans, &stronger, target, args.brief, &mut |rows| {
            bar.inc(rows.len() as u64);
            Ok(())
        })
    })?;
    let Some(comparison) = comparison else { return Ok(Status::Failure) };
    if lab.json {
        say_json(&comparison.json())
    } else {
        say(comparison.text())
    }
    lab.write_report(|arguments| comparison.report(arguments)).map(|()| Status::Success)
}
