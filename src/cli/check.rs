//! `wildcraft check`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};

use super::Status;
use super::args::CheckArgs;
use super::browse::{disk, names_a_mod};
use super::output::{complain, say, say_json};
use crate::deck::{DeckSpec, FileKind, Rulebook, bundled, files};
use crate::lab::{Finding, check};
use crate::session::load_rules;
use crate::text::{Fallible, Problem, count, listed, one_line};

fn load(name: &str) -> Fallible<Rulebook> {
    let spec =
        if names_a_mod(name) { DeckSpec::default().with(name) } else { DeckSpec::from_argument(name)? };
    load_rules(&spec, &mut disk(), false)
}

/// The user's decks, and those of their mods that no deck uses; with none, the bundled decks.
fn usual_names() -> Vec<String> {
    let mut names: Vec<String> = disk().own(FileKind::Deck, None).into_iter().map(|(name, _)| name).collect();
    let used: Vec<PathBuf> = names
        .iter()
        .filter_map(|name| load(name).ok())
        .flat_map(|rules| rules.bundle.files)
        .filter_map(|file| file.path)
        .collect();
    let is_used = |path: &Path| used.iter().any(|used| used.canonicalize().ok() == path.canonicalize().ok());
    names.extend(
        disk().own(FileKind::Mod, None).into_iter().filter(|(_, path)| !is_used(path)).map(|(name, _)| name),
    );
    if names.is_empty() {
        bundled::names(FileKind::Deck).into_iter().map(str::to_owned).collect()
    } else {
        names
    }
}

pub fn check_decks(args: &CheckArgs) -> Fallible<Status> {
    let (mut all_well, mut reports) = (true, Vec::new());
    for name in if args.decks.is_empty() { usual_names() } else { args.decks.clone() } {
        let (problems, extent) = match load(&name).map(Rc::new) {
            // A name that leads to no file is a wrong call, and a fault inside a file is a finding.
            Err(problem) if problem.place().is_none() && !args.decks.is_empty() => return Err(problem),
            Err(problem) => (vec![(problem, None)], "it does not load".to_owned()),
            Ok(rules) => {
                let checked = check(&rules, args.players, args.games, args.seed);
                let extent = format!(
                    "{} and {} at tables of {}",
                    count(checked.games, "game"),
                    count(checked.moves, "move"),
                    listed(&checked.tables, "and")
                );
                (
                    checked
                        .findings
                        .into_iter()
                        .map(|finding| with_test(finding, &rules, &args.out))
                        .collect(),
                    extent,
                )
            }
        };
        all_well &= problems.is_empty();
        let describe = |(problem, test): &(Problem, Option<String>)| json!({ "message": problem.located_message(), "test": test });
        reports.push(json!({ "deck": name, "ok": problems.is_empty(), "findings": problems.iter().map(describe).collect::<Value>() }));
        if !args.json {
            problems.iter().for_each(|(problem, _)| complain(problem));
            let verdict =
                if problems.is_empty() { "ok".to_owned() } else { count(problems.len(), "problem") };
            say(format!("{}: {verdict} ({extent})", one_line(&name)));
        }
    }
    if args.json {
        say_json(&json!({ "ok": all_well, "decks": reports }));
    }
    Ok(Status::of(all_well))
}

/// Writes the commands that show a finding as a `.wc` file, and says where.
fn with_test(
    Finding { problem, reproduction }: Finding,
    rules: &Rulebook,
    folder: &Path,
) -> (Problem, Option<String>) {
    let Some((players, seed, commands)) = reproduction else { return (problem, None) };
    let write = || -> Fallible<String> {
        std::fs::create_dir_all(folder).map_err(|error| files::failed("write", folder, &error))?;
        let (spec, cause) = (rules.spec_from(Path::new(""), folder), one_line(problem.message()));
        let text =
            format!("# {cause}\ndeck {spec}\nplayers {players}\nseed {seed}\n{}\n", commands.join("\n"));
        let is_free =
            |path: &PathBuf| !path.exists() || std::fs::read_to_string(path).is_ok_and(|old| old == text);
        let path =
            (1..).map(|number| folder.join(format!("failure-{number}.wc"))).find(is_free).unwrap_or_default();
        files::write(&path, &text).map(|()| files::shown(&path))
    };
    match write() {
        Ok(path) => (
            problem.help(format!("`wildcraft run {path}` shows it, and passes once it is fixed")),
            Some(path),
        ),
        Err(unwritten) => (problem.help(format!("its test was not written: {}", unwritten.message())), None),
    }
}
