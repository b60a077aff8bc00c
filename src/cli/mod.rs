//! The `wildcraft` program.
//!
//! Each part imports only from those before it: `terminal`, `args`, `bots`, the families of subcommands
//! (`play`, `decks`, `testing`, `lab`, `print`), `serve`, `subcommands`.

mod args;
mod bots;
mod decks;
mod lab;
mod play;
mod print;
mod serve;
mod subcommands;
mod terminal;
mod testing;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use include_dir::Dir;

use self::subcommands::{Cli, Subcommand};
use self::terminal::{ExitStatus, note, report_error, say, stdout_failure};
use crate::script::limits::STACK_BYTES;
use crate::text::{Problem, Result, printable};

/// The `wildcraft` program. `new --from` copies tests out of `scenarios`, and `serve` serves `table_page`.
pub fn main(scenarios: &'static Dir<'_>, table_page: &'static Dir<'_>) -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            note(printable(error.render().to_string().trim_end()));
            return ExitCode::from(2);
        }
        Err(help) => {
            say(help.render().ansi().to_string().trim_end());
            return ExitCode::SUCCESS;
        }
    };
    let command = cli.command.unwrap_or(Subcommand::Repl(cli.repl));
    #[cfg(unix)]
    terminal::end_between_writes();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| dispatch(command, scenarios, table_page));
    match worker.map(std::thread::JoinHandle::join) {
        Ok(Ok(Ok(status))) => ExitCode::from(stdout_failure().unwrap_or(status as u8)),
        Ok(Ok(Err(problem))) => {
            report_error(&problem);
            ExitCode::from(2)
        }
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            report_error(&Problem::load(format!("cannot start a thread: {error}")));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Subcommand, scenarios: &Dir<'_>, table_page: &'static Dir<'_>) -> Result<ExitStatus> {
    match command {
        Subcommand::Repl(args) => {
            return play::explore(&args).map_err(|problem| or_subcommand(problem, &args.deck));
        }
        Subcommand::Play(args) => {
            return play::play(&args).map_err(|problem| or_subcommand(problem, &args.repl.deck));
        }
        Subcommand::Run(args) => return play::run(&args),
        Subcommand::Test(args) => return testing::test(&args),
        Subcommand::Check(args) => return testing::check(&args),
        Subcommand::Review(args) => return lab::review(&args),
        Subcommand::Sim(args) => return lab::sim(&args),
        Subcommand::Compare(args) => return lab::compare(&args),
        Subcommand::Playtests(args) => return lab::playtests(&args),
        Subcommand::Tune(args) => return lab::tune(&args),
        Subcommand::Serve(args) => serve::serve(&args, table_page)?,
        Subcommand::Learn(args) => return lab::learn(&args),
        Subcommand::New(args) => decks::new(&args, scenarios)?,
        Subcommand::Print(args) => print::print(&args)?,
        Subcommand::Translate(args) => decks::translate(&args)?,
        Subcommand::Pack(args) => decks::pack(&args)?,
        Subcommand::List { json } => decks::list(json),
        Subcommand::Show(args) => decks::show(&args)?,
        Subcommand::Schema => say(format!("{:#}", crate::deck::schema())),
        Subcommand::Definitions => say(crate::script::definitions().trim_end()),
        Subcommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wildcraft", &mut script);
            say(String::from_utf8_lossy(&script).trim_end());
        }
    }
    Ok(ExitStatus::Success)
}

/// A mistyped subcommand, as in `wildcraft lsit`, is read as the name of a deck.
fn or_subcommand(problem: Problem, deck: &str) -> Problem {
    if !problem.message().starts_with("there is no deck") {
        return problem;
    }
    problem.suggest(deck, Cli::command().get_subcommands().map(clap::Command::get_name))
}
