//! What must hold in any game, whatever the mods. These tests reach through all layers. They are
//! seeded, and quick unless `WILDCRAFT_SOAK` sets a factor to play more by.

mod combinations;
mod conceivable;
mod declared_shapes;
mod determinizing;
mod hidden_cards;
mod language;
mod languages;
mod legality;
mod listing;
mod probing;
mod saving;
mod sentences;
mod short_cuts;
mod undo;
mod verdicts;

use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::deck::{DeckSpec, Finder, Rulebook};
use crate::engine::limits::MAX_PLAYERS;
use crate::files::{self, Files};
use crate::lab::check::Exploration;
use crate::text::Result;

pub fn soak() -> u32 {
    std::env::var("WILDCRAFT_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

pub fn load(spec: &str) -> Result<Rc<Rulebook>> {
    load_from(&files::usual(), spec).map(Rc::new)
}

pub fn load_from(files: &Rc<dyn Files>, spec: &str) -> Result<Rulebook> {
    Rulebook::load(&DeckSpec::parse(spec)?, &mut Finder::new(files, Path::new("")), false)
}

fn config() -> Config {
    Config { cases: 12 * soak(), rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Usually the longest. A failure shrinks to the shortest game that shows it.
fn lengths(longest: usize) -> impl Strategy<Value = usize> {
    (1..=8 * longest).prop_map(move |length| length.min(longest))
}

/// A deck, a number of players and a seed. A failure shrinks to the plainest deck and the smallest table.
fn tables() -> impl Strategy<Value = (&'static str, usize, u64)> {
    let decks = [
        "minecraft",
        "minecraft-mobs",
        "house",
        "flip",
        "no-mercy",
        "nether",
        "mau-mau",
        "classic+multi-play+misplay+deflect+open-hands",
    ];
    (prop::sample::select(decks.to_vec()), 2..=5_usize, any::<u64>().no_shrink())
}

/// The bundled games that need zones, whole plays, statuses, polls or places.
const SHEDDING_GAMES: [&str; 14] = [
    "attack",
    "flex",
    "party",
    "taki",
    "switch",
    "whot",
    "dos",
    "president",
    "palace",
    "big-two",
    "durak",
    "spite-and-malice",
    "together",
    "triple-play",
];

/// A deck with `mods/everything.rhai`, in which hands are small so that play reaches the zones.
fn with_everything(deck: &str) -> String {
    format!("{deck}+hand_size=3+\"{}/src/properties/mods/everything.rhai\"", env!("CARGO_MANIFEST_DIR"))
}

fn with_shapes(deck: &str) -> String {
    format!("{deck}+\"{}/src/properties/mods/shapes.rhai\"", env!("CARGO_MANIFEST_DIR"))
}

/// Those games, and decks that use all of these things at once.
fn shedding_decks() -> Vec<String> {
    let own = [
        with_everything("classic"),
        with_everything("classic") + "+everything.places=false+everything.ordered=false",
        with_everything("flip+jump-in+stacking"),
        with_shapes("classic"),
        with_shapes("classic") + "+shapes.outcome=shared+ordered_plays=false",
        with_shapes("flip+stacking") + "+shapes.outcome=winner",
    ];
    own.into_iter().chain(SHEDDING_GAMES.map(str::to_owned)).collect()
}

/// Each of those decks, with a number of players and a seed.
fn shedding_tables() -> impl Iterator<Item = (String, usize, u64)> {
    let decks = (0..soak()).flat_map(|_| shedding_decks());
    (0..).zip(decks).map(|(seed, deck)| {
        // The sizes move on with each pass through the decks.
        let players = seated(&load(&deck).unwrap(), 2 + (seed + seed / 12) as usize % 3);
        (deck, players, seed)
    })
}

/// The smallest table from `wanted` up that the deck seats.
fn seated(rules: &Rulebook, wanted: usize) -> usize {
    (wanted..=MAX_PLAYERS).find(|&players| rules.catalog().check_table(players).is_ok()).unwrap()
}

fn commands(rules: &Rc<Rulebook>, players: usize, seed: u64) -> Vec<String> {
    Exploration { players, seed, rounds: 2, wildness: 20 }.run(&*rules.host, |_, _| {}).commands
}
