//! The command line: arguments, the terminal and exit statuses.

mod args;
mod browse;
mod check;
mod game_rows;
mod junit;
mod lab;
mod learn;
mod line_editor;
mod new;
mod output;
mod pack;
mod playtests;
mod print;
mod profile;
mod repl;
mod resume;
mod run;
mod serve;
mod signals;
mod test;
mod test_report;
mod threads;
mod training;
mod tune;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use include_dir::Dir;

use self::args::{Cli, Subcommand};
use self::output::{complain, note, say};
use crate::script::limits::STACK_BYTES;
use crate::text::{Problem, Result, printable};

/// How a command that could be started came out. One that could not is an `Err`, and exits with 2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success,
    Failure,
    /// Ctrl-C cut the work short.
    Interrupted,
}

impl Status {
    fn of(all_well: bool) -> Self {
        if all_well { Self::Success } else { Self::Failure }
    }

    fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
            Self::Interrupted => 130,
        }
    }
}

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
    signals::end_between_writes();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| dispatch(command, scenarios, table_page));
    match worker.map(std::thread::JoinHandle::join) {
        Ok(Ok(Ok(status))) => ExitCode::from(output::failure().unwrap_or(status.code())),
        Ok(Ok(Err(problem))) => {
            complain(&problem);
            ExitCode::from(2)
        }
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            complain(&Problem::load(format!("cannot start a thread: {error}")));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Subcommand, scenarios: &Dir<'_>, table_page: &'static Dir<'_>) -> Result<Status> {
    match command {
        Subcommand::Repl(args) => return repl::explore(&args),
        Subcommand::Play(args) => return repl::play(&args),
        Subcommand::Run(args) => return run::run(&args),
        Subcommand::Test(args) => return test::test(&args),
        Subcommand::Check(args) => {
            output::outlast_the_reader();
            return check::check_decks(&args);
        }
        Subcommand::Sim(args) => return lab::sim(&args),
        Subcommand::Compare(args) => return lab::compare(&args),
        Subcommand::Playtests(args) => return playtests::playtests(&args),
        Subcommand::Tune(args) => return tune::tune(&args),
        Subcommand::Serve(args) => serve::serve(&args, table_page)?,
        Subcommand::Learn(args) => return learn::learn(&args),
        Subcommand::New(args) => new::new(&args, scenarios)?,
        Subcommand::Print(args) => print::print(&args)?,
        Subcommand::Pack(args) => pack::pack(&args)?,
        Subcommand::List { json } => browse::list(json),
        Subcommand::Show(args) => browse::show(&args)?,
        Subcommand::Schema => say(format!("{:#}", crate::deck::schema())),
        Subcommand::Definitions => say(crate::script::definitions().trim_end()),
        Subcommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wildcraft", &mut script);
            say(String::from_utf8_lossy(&script).trim_end());
        }
    }
    Ok(Status::Success)
}

fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    let builder =
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).num_threads(threads.map_or(0, usize::from));
    builder.build().map_err(|error| Problem::load(format!("cannot start threads: {error}")))
}
