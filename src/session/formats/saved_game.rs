//! Saved games: the set-up, every move, and a copy of every deck and mod, so that a game opens on
//! any machine under the rules that it was played by.

use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::playtest::Playtest;
use crate::deck::yaml;
use crate::deck::{Bundle, Link};
use crate::files;
use crate::files::output_kind::{Kinship, OutputKind};
use crate::files::{Files, MAX_FILE_BYTES};
use crate::session::timeline::position::Position;
use crate::session::timeline::replay::Replay;
use crate::text::{Fallible, Problem, Source, digest_of, one_line};
use crate::view::{Perspective, value_json};

const FORMAT: u32 = 1;
const HEADING: &str = "# A game saved by wildcraft. `load` opens it.\n";
const FORMAT_KEY: &str = "wildcraft_save:";
const KEYS: [&str; 10] = [
    FORMAT_KEY,
    "deck:",
    "players:",
    "seed:",
    "against_bots:",
    "playtest:",
    "moves:",
    "files:",
    "links:",
    "check:",
];

pub const SAVED_GAME: OutputKind = OutputKind { noun: "a saved game", recognise, barred_endings: &[] };

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    wildcraft_save: u32,
    pub deck: String,
    pub players: Vec<String>,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against_bots: Option<AgainstBots>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playtest: Option<Playtest>,
    pub moves: Vec<String>,
    files: Vec<SavedFile>,
    links: Vec<Link>,
    /// A digest of the final position. It comes last, so a file that is cut off lacks it.
    check: String,
}

/// How a game from `wildcraft play` was seated.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgainstBots {
    pub seat: String,
    /// A script is named by its path from the saved game.
    pub bots: Vec<String>,
    pub forget: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFile {
    name: String,
    text: String,
}

/// Of where the cards lie, the scores and the turn. It is part of the format.
fn digest(position: &Position) -> Fallible<String> {
    let mut facts = String::new();
    if let Some(game) = &position.game {
        let catalog = position.setup.catalog()?;
        for cards in game.players().map(|player| game.hand(player)).chain([game.pile(), game.discard()]) {
            cards.iter().for_each(|&card| facts += &format!("{} ", catalog.face(game.face(card)).name));
            facts.push('|');
        }
        game.players().for_each(|player| facts += &format!("{} ", game.scores()[player.index()]));
        facts += game.awaited().map_or("", |player| game.name(player));
        facts += &further_facts(position.perspective(None)?);
    }
    Ok(digest_of(&facts))
}

/// Zones, statuses, places, hidden hands and a poll. It is empty for a game with none of them.
fn further_facts(perspective: Perspective<'_>) -> String {
    let Perspective { game, catalog, .. } = perspective;
    let mut facts = String::new();
    for zone in game.declared_zones() {
        facts.push('|');
        game.cards_in(zone)
            .iter()
            .for_each(|&card| facts += &format!("{} ", catalog.face(game.face(card)).name));
    }
    for status in perspective.statuses() {
        facts += &format!("|{}", value_json(game.status(status)));
    }
    game.places().iter().for_each(|&player| facts += &format!("|placed {}", game.name(player)));
    for player in game.players().filter(|&player| game.is_blind(player)) {
        facts += &format!("|hidden {}", game.name(player));
    }
    if let Some(poll) = game.question().and_then(|question| question.poll.as_ref()) {
        poll.waiting.iter().for_each(|(player, _)| facts += &format!("|asked {}", game.name(*player)));
        for (player, choice) in &poll.answers {
            facts += &format!("|{} chose {}", game.name(*player), game.choice_name(catalog, choice));
        }
    }
    facts
}

impl SavedGame {
    /// The game that these commands play, as it is kept in a file in `folder`.
    pub fn of(end: &Position, moves: Vec<String>, files: &Rc<dyn Files>, folder: &Path) -> Fallible<Self> {
        let setup = &end.setup;
        let rules = setup.rules()?;
        let spec = rules.spec_for(files, &setup.folder, folder);
        let copy = |source: &Source| {
            let name = match &source.path {
                Some(path) => files::shown(&files::relative(&**files, path, folder)),
                None => source.name.clone(),
            };
            SavedFile { name, text: source.text.clone() }
        };
        Ok(Self {
            wildcraft_save: FORMAT,
            deck: spec.to_string(),
            players: setup.names.to_vec(),
            seed: setup.seed,
            against_bots: None,
            playtest: None,
            moves,
            files: rules.bundle.files.iter().map(copy).collect(),
            links: rules.bundle.links_for(&rules.spec, &spec),
            check: digest(end)?,
        })
    }

    pub fn text(&self) -> Fallible<String> {
        let text = format!("{HEADING}{}", yaml::to_text(self)?);
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(Problem::load(format!(
                "the game would take more than the limit of {} MB",
                MAX_FILE_BYTES >> 20
            )));
        }
        Ok(text)
    }

    pub fn parse(source: &Source) -> Fallible<Self> {
        match format_of(&source.text) {
            None => {
                Err(Problem::load("it is not a saved game")
                    .help("`wildcraft run FILE` runs a file of commands"))
            }
            Some(newer) if newer > FORMAT.into() => Err(Problem::load(format!(
                "it has format {newer}, and this wildcraft reads up to format {FORMAT}"
            ))
            .help("open it with a newer wildcraft")),
            _ if !source.text.lines().any(|line| line.starts_with("check:")) => {
                Err(Problem::load("it is cut off before its end"))
            }
            _ => yaml::from_text(source),
        }
    }

    /// Its own copy of the deck and the mods.
    pub fn bundle(&self) -> Fallible<Bundle> {
        let too_large = |link: &Link| {
            self.files.get(link.to).filter(|file| file.text.len() as u64 > link.kind.longest_text(&file.name))
        };
        if let Some(large) = self.links.iter().find_map(too_large) {
            return Err(Problem::load(format!("its copy of {} is too large", large.name)));
        }
        let copies = self.files.iter().map(|file| Source::new(one_line(&file.name), &file.text)).collect();
        Ok(Bundle { files: copies, links: self.links.clone() })
    }

    /// Refuses a replay that does not lead to the position that was saved.
    pub fn confirm(&self, replay: Replay, source: &Source) -> Fallible<Replay> {
        if let Some(refusal) = &replay.refusal {
            let number = replay.moments.len();
            let list = source.text.lines().position(|line| line.starts_with("moves:"));
            let line = list.map(|index| source.place(index + 1 + number, 3));
            return Err(refusal.clone().within(format!("move {number} cannot be made")).at(line));
        }
        if digest(&replay.position)? != self.check {
            return Err(Problem::load("its moves do not lead to the position that was saved")
                .help("the file has been cut off or changed"));
        }
        Ok(replay)
    }
}

/// Whether a file is to be opened as a saved game, if only to be refused as a damaged one.
pub fn is_saved_game(text: &str) -> bool {
    format_of(text).is_some() || text.starts_with(HEADING)
}

fn format_of(text: &str) -> Option<u64> {
    let written = text.lines().find_map(|line| line.strip_prefix(FORMAT_KEY))?;
    written.split('#').next()?.trim().parse().ok().filter(|format| *format > 0)
}

/// A save that is cut off is still a save; a file that only mentions one, or adds to one, is not.
fn recognise(text: &str) -> Kinship {
    let is_inner = |line: &&str| line.is_empty() || line.starts_with([' ', '-', '#']);
    let is_known = |line: &str| KEYS.iter().any(|key| line.starts_with(key) || key.starts_with(line));
    let has_moves = text.lines().any(|line| line.starts_with("moves:"));
    match format_of(text) {
        None => Kinship::own_if(format!("{HEADING}{FORMAT_KEY}").starts_with(text.trim())),
        Some(newer) if newer > FORMAT.into() => Kinship::Newer,
        Some(_) => Kinship::own_if(
            (has_moves || text.starts_with(HEADING))
                && text.lines().filter(|line| !is_inner(line)).all(is_known),
        ),
    }
}
