//! The arguments of every command.

use std::path::PathBuf;
use std::rc::Rc;

use clap::{Args, Parser, ValueEnum};

pub use super::print::PrintArgs;
use crate::session::player_names;
use crate::text::Result;

#[derive(Parser)]
#[command(
    version,
    about,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "\
A DECK is a bundled name, a YAML file or a pack, then any number of +MOD and +KEY=VALUE.

Examples:
  wildcraft play                             Play UNO Minecraft against bots
  wildcraft minecraft+stacking               Explore a game with all hands open
  wildcraft new my-game                      Start your own deck, mod and test
  wildcraft compare classic classic+jump-in  See what a rule does to the game"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub repl: ReplArgs,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Explore a game with all hands open (the default)
    #[command(
        after_help = "Examples:\n  wildcraft repl\n  wildcraft minecraft+./anvil.rhai --players 3 --seed 7"
    )]
    Repl(ReplArgs),
    /// Play against bots, seeing only your own cards
    #[command(
        after_help = "Examples:\n  wildcraft play\n  wildcraft play house --players Alex,Steve,Sunny --bots greedy\n  wildcraft play game.sav"
    )]
    Play(PlayArgs),
    /// Play with people, each in their own browser
    #[command(
        after_help = "Examples:\n  wildcraft serve house\n  wildcraft serve minecraft+./anvil.rhai --lan --players 6\n  wildcraft serve house --port 8263 --url https://cards.example.org/"
    )]
    Serve(super::serve::ServeArgs),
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
    /// Find faults in decks and mods, by reading them and by random play
    #[command(
        after_help = "Examples:\n  wildcraft check\n  wildcraft check minecraft+./anvil.rhai --games 200"
    )]
    Check(CheckArgs),
    /// Play many games and measure them
    #[command(
        after_help = "Examples:\n  wildcraft sim house --rounds 100000\n  wildcraft sim classic --players 2 --bots greedy,random\n  wildcraft sim nether --matches 500 --report nether.html"
    )]
    Sim(SimArgs),
    /// Say how variants differ, and how sure that is
    #[command(
        after_help = "Examples:\n  wildcraft compare minecraft minecraft+stacking\n  wildcraft compare minecraft --vary creeper.extra=0..6 --vary players=2,4,6 --target turns=40"
    )]
    Compare(CompareArgs),
    /// Search a deck's settings for those that meet your targets
    #[command(
        after_help = "Examples:\n  wildcraft tune minecraft --vary hand_size=3..7 --vary creeper.count=0..8 --vary stacking \\\n      --target turns=30 --target \"seat_gap<3\" --target \"turnarounds>30\" --out tuned.yaml\n  wildcraft tune classic --vary target=100..500 --target match_rounds=5"
    )]
    Tune(super::tune::TuneArgs),
    /// Measure the games that people played, beside the bots' figures
    #[command(
        after_help = "Examples:\n  wildcraft playtests\n  wildcraft playtests friday saturday --bots greedy"
    )]
    Playtests(super::playtests::PlaytestsArgs),
    /// Let a bot learn a deck, and tell what its choices and cards are worth
    #[command(
        after_help = "Examples:\n  wildcraft learn nether\n  wildcraft learn minecraft+./anvil.rhai --players 2"
    )]
    Learn(LearnArgs),
    /// Start a folder of your own, copy a bundled mod or deck to change, or unpack a pack
    #[command(
        after_help = "Examples:\n  wildcraft new my-game\n  wildcraft new --from creeper\n  wildcraft new --from kids.wildcraft"
    )]
    New(NewArgs),
    /// Make cards to cut out, with their rules, or pictures and lists for other programs
    #[command(
        after_help = "Examples:\n  wildcraft print nether --out cards.pdf\n  wildcraft print nether --not-in classic --size uno --paper letter\n  wildcraft print my-deck --only anvil,wild=2 --save-ink\n  wildcraft print flip --format tts"
    )]
    Print(PrintArgs),
    /// Put a deck with its mods and pictures into one file to send
    #[command(
        after_help = "Examples:\n  wildcraft pack my-deck\n  wildcraft pack nether+tnt.blast=2 --out kids.wildcraft"
    )]
    Pack(PackArgs),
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
    /// A number of players, or their names with commas between [default: 4]
    #[arg(long, short, value_name = "N|NAMES", allow_negative_numbers = true)]
    pub players: Option<String>,
    /// The same seed gives the same game
    #[arg(long, short, value_name = "N")]
    pub seed: Option<u64>,
    /// One bot for all players, or one each: random, greedy, learned, search, or a .rhai file [default: random]
    #[arg(long, short, value_name = "BOTS", value_delimiter = ',')]
    pub bots: Vec<String>,
    /// Print one line of JSON for each command
    #[arg(long)]
    pub json: bool,
}

impl TableArgs {
    pub fn names(&self) -> Result<Rc<[String]>> {
        let players = self.players.as_deref().unwrap_or("4");
        player_names(&players.split(',').map(|name| name.trim().to_owned()).collect::<Vec<_>>())
    }
}

#[derive(Args)]
pub struct ReplArgs {
    /// The deck, with any +MOD and +KEY=VALUE, or a saved game to go on with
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
    /// How often, in a hundred, a bot forgets its call, so that you can catch it [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    pub forget: Option<u8>,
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
    /// The folder [default with --from: this one, or for a pack a new one of its name]
    #[arg(value_name = "DIR", required_unless_present = "from")]
    pub folder: Option<PathBuf>,
    /// Copy this bundled mod or deck, with its tests, or unpack this pack
    #[arg(long, value_name = "NAME|PACK")]
    pub from: Option<String>,
}

#[derive(Args)]
pub struct PackArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    pub deck: String,
    /// The file to write [default: the deck's name with .wildcraft]
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,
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

#[derive(Args)]
pub struct CheckArgs {
    /// Decks, or mods to try on minecraft [default: your own, or else the bundled decks]
    #[arg(value_name = "DECK")]
    pub decks: Vec<String>,
    /// Try only this table [default: the three smallest that the deck seats, and the largest]
    #[arg(long, short, value_name = "N")]
    pub players: Option<usize>,
    /// Games at each table
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub games: u64,
    /// The seed of the first game
    #[arg(long, short, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Where to write the tests that show a failure
    #[arg(long, value_name = "DIR", default_value = "failures")]
    pub out: PathBuf,
    /// Print the findings as JSON
    #[arg(long)]
    pub json: bool,
}

pub const MAX_GAMES: u64 = 1_000_000_000;

#[derive(Args)]
pub struct LabArgs {
    /// The number of players
    #[arg(long, short, value_name = "N", default_value_t = 4)]
    pub players: usize,
    /// Separate rounds to play [default: 10000]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub rounds: Option<u64>,
    /// Play this many whole matches instead
    #[arg(long, short, value_name = "N", conflicts_with = "rounds", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub matches: Option<u64>,
    /// The same seed gives the same figures, on any number of threads
    #[arg(long, short, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// One bot for all players, or one each: random, greedy, learned, search, or a .rhai file
    #[arg(long, short, value_name = "BOTS", value_delimiter = ',', default_value = "random")]
    pub bots: Vec<String>,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    /// Also write a page with pictures
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct LearnArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    #[arg(default_value = crate::deck::DEFAULT_DECK)]
    pub deck: String,
    /// The number of players
    #[arg(long, short, value_name = "N", default_value_t = 4)]
    pub players: usize,
    /// Rounds to study once the bot has trained
    #[arg(long, short, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub rounds: u64,
    /// Rounds to train for, as in learned:N [default: 15000]
    #[arg(long, value_name = "N")]
    pub training: Option<String>,
    /// The seed of the rounds that are studied
    #[arg(long, short, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print the findings as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SimArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    #[arg(default_value = crate::deck::DEFAULT_DECK)]
    pub deck: String,
    #[command(flatten)]
    pub lab: LabArgs,
    /// Write one row for each game, to the file or else to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    /// Also tell how the time divides among the mods and their hooks
    #[arg(long)]
    pub profile: bool,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The variants; each is held against the first
    #[arg(value_name = "DECK", required = true)]
    pub decks: Vec<String>,
    #[command(flatten)]
    pub lab: LabArgs,
    /// Try each value of a setting or `players` (0..6, or 2,4,6), or a mod off,on; may be repeated
    #[arg(long, value_name = "KEY=VALUES")]
    pub vary: Vec<String>,
    /// Rank the variants by a figure: turns=40, turns=30..40, "seat_gap<3"; may be repeated
    #[arg(long, value_name = "FIGURE=VALUE")]
    pub target: Vec<String>,
    /// The bot whose edge over the others measures skill [default: greedy; if all are that strong, theirs over random]
    #[arg(long, value_name = "BOT")]
    pub stronger: Option<String>,
    /// One row for each variant
    #[arg(long)]
    pub brief: bool,
    /// Give each variant its own seeds; a deck against itself then shows what luck alone does
    #[arg(long)]
    pub independent: bool,
}
