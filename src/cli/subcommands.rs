//! The subcommands, with their help.

use clap::Parser;

use crate::cli::args::ReplArgs;
use crate::cli::decks::{NewArgs, PackArgs, ShowArgs, TranslateArgs};
use crate::cli::lab::{CompareArgs, LearnArgs, PlaytestsArgs, ReviewArgs, SimArgs, TuneArgs};
use crate::cli::play::{PlayArgs, RunArgs};
use crate::cli::print::PrintArgs;
use crate::cli::serve::ServeArgs;
use crate::cli::testing::{CheckArgs, TestArgs};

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
    Serve(ServeArgs),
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
    /// Say whether a deck is any good, and what to change
    #[command(
        after_help = "Examples:\n  wildcraft review my-deck\n  wildcraft review minecraft+./anvil.rhai --players 3,5 --report review.html"
    )]
    Review(ReviewArgs),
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
    Tune(TuneArgs),
    /// Measure the games that people played, beside the bots' figures
    #[command(
        after_help = "Examples:\n  wildcraft playtests\n  wildcraft playtests friday saturday --bots greedy"
    )]
    Playtests(PlaytestsArgs),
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
    /// Write all that a deck's players read into one file, to translate or to change
    #[command(
        after_help = "Examples:\n  wildcraft translate my-deck pl\n  wildcraft translate minecraft en --out our-words.po"
    )]
    Translate(TranslateArgs),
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
