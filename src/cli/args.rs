//! The arguments of every command.

use std::path::PathBuf;
use std::rc::Rc;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::session::player_names;
use crate::text::Fallible;

#[derive(Parser)]
#[command(
    version,
    about,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "\
A DECK is a bundled name or a YAML file, then any number of +MOD and +KEY=VALUE.

Examples:
  wildcraft play                             Play UNO Minecraft against bots
  wildcraft minecraft+stacking               Explore a game with all hands open
  wildcraft new my-game                      Start your own deck, mod and test
  wildcraft compare classic classic+jump-in  See what a rule does to the game"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub repl: ReplArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Explore a game with all hands open (the default)
    #[command(
        after_help = "Examples:\n  wildcraft repl\n  wildcraft minecraft+./anvil.rhai --players 3 --seed 7"
    )]
    Repl(ReplArgs),
    /// Play against bots, seeing only your own cards
    #[command(
        after_help = "Examples:\n  wildcraft play\n  wildcraft play house --players Alex,Steve,Sunny --bots greedy"
    )]
    Play(PlayArgs),
    /// Run commands from a file, a pipe or the command line
    #[command(
        after_help = "Examples:\n  wildcraft run game.wc\n  wildcraft run -e deal -e 'step round' --seed 3\n  wildcraft run - --json"
    )]
    Run(RunArgs),
    /// Run .wc files and compare their transcripts with snapshots
    #[command(
        after_help = "Examples:\n  wildcraft test\n  wildcraft test tests/anvil.wc --accept\n  wildcraft test --filter anvil --watch"
    )]
    Test(TestArgs),
    /// Start a folder of your own, or copy a bundled mod or deck to change
    #[command(after_help = "Examples:\n  wildcraft new my-game\n  wildcraft new --from creeper")]
    New(NewArgs),
    /// List the decks and mods, yours and the bundled ones
    #[command(after_help = "Example:\n  wildcraft list")]
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a deck's rules sheet, or a mod's options
    #[command(
        after_help = "Examples:\n  wildcraft show house\n  wildcraft show stacking --source\n  wildcraft show nether --format html > nether.html"
    )]
    Show(ShowArgs),
    /// Print a JSON Schema for deck files
    #[command(after_help = "Example:\n  wildcraft schema > deck.schema.json")]
    Schema,
    /// Print Rhai definitions of the script API
    #[command(after_help = "Example:\n  wildcraft definitions > wildcraft.d.rhai")]
    Definitions,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(wildcraft completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct TableArgs {
    /// A number of players, or their names with commas between
    #[arg(long, short, value_name = "N|NAMES", default_value = "4", allow_negative_numbers = true)]
    pub players: String,
    /// The same seed gives the same game
    #[arg(long, short, value_name = "N")]
    pub seed: Option<u64>,
    /// One bot for all players, or one each: random, greedy, search, or a .rhai file
    #[arg(long, short, value_name = "BOTS", value_delimiter = ',', default_value = "random")]
    pub bots: Vec<String>,
    /// Print one line of JSON for each command
    #[arg(long)]
    pub json: bool,
}

impl TableArgs {
    pub fn names(&self) -> Fallible<Rc<[String]>> {
        player_names(&self.players.split(',').map(|name| name.trim().to_owned()).collect::<Vec<_>>())
    }
}

#[derive(Args)]
pub struct ReplArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    #[arg(default_value = crate::deck::DEFAULT_DECK)]
    pub deck: String,
    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub repl: ReplArgs,
    /// Which player you are [default: the first]
    #[arg(long = "as", value_name = "PLAYER")]
    pub person: Option<String>,
    /// How often, in a hundred, a bot forgets its call, so that you can catch it
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = clap::value_parser!(u8).range(0..=100))]
    pub forget: u8,
}

#[derive(Args)]
pub struct RunArgs {
    /// A file of commands, or - for standard input
    #[arg(required_unless_present = "execute")]
    pub file: Option<PathBuf>,
    /// A command, run after the file; may be repeated
    #[arg(long, short, value_name = "COMMAND", allow_hyphen_values = true)]
    pub execute: Vec<String>,
    /// The deck to start with [default: minecraft]
    #[arg(long, short)]
    pub deck: Option<String>,
    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Args)]
pub struct TestArgs {
    /// Files and folders [default: tests, or else this folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write every new or changed snapshot
    #[arg(long, conflicts_with = "review")]
    pub accept: bool,
    /// Ask about each new or changed snapshot
    #[arg(long)]
    pub review: bool,
    /// Run only the tests with this text in their path
    #[arg(long, short, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Run again whenever a test, deck or mod changes
    #[arg(long, short, conflicts_with = "review")]
    pub watch: bool,
    /// List the hooks and functions that never ran
    #[arg(long)]
    pub coverage: bool,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// How many tests run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Print the results as JSON
    #[arg(long, conflicts_with = "review")]
    pub json: bool,
}

#[derive(Args)]
pub struct NewArgs {
    /// The folder [default with --from: this one]
    #[arg(value_name = "DIR", required_unless_present = "from")]
    pub folder: Option<PathBuf>,
    /// Copy this bundled mod or deck, with its tests
    #[arg(long, value_name = "NAME")]
    pub from: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SheetFormat {
    Text,
    #[value(alias = "md")]
    Markdown,
    Html,
}

#[derive(Args)]
pub struct ShowArgs {
    /// A deck or a mod
    #[arg(value_name = "DECK|MOD", default_value = crate::deck::DEFAULT_DECK)]
    pub name: String,
    /// The form of a rules sheet; html is for printing, with the custom cards to cut out
    #[arg(long, short, value_enum, default_value = "text")]
    pub format: SheetFormat,
    /// Print the file itself
    #[arg(long, conflicts_with_all = ["format", "json"])]
    pub source: bool,
    /// Print JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}
