//! Journals of format 1. Each line is JSON: the first holds the whole room, and each further one a
//! move or the room's new state.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;

use crate::engine::limits::MAX_ROUNDS;
use crate::room::shell::{Guest, Millis};
use crate::room::state::{StoredRoom, damaged};
use crate::session::format_1::{Imported, OldGame, OldPlaytest, OldRating};
use crate::session::playtest::Flag;
use crate::session::{self, Session};
use crate::text::{Problem, Result, Source};

#[derive(Deserialize)]
struct OldHeader {
    state: OldState,
    by_people: BTreeSet<usize>,
    /// The text of a saved game, which in the lobby holds only the rules.
    game: String,
    opening: Option<String>,
}

#[derive(Deserialize)]
struct OldState {
    #[serde(flatten)]
    table: serde_json::Value,
    findings: OldFindings,
}

#[derive(Deserialize)]
struct OldFindings {
    earlier_rounds: u32,
    round_times: Vec<Millis>,
    ratings: BTreeMap<Guest, OldRating>,
    flags: Vec<Flag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldLine {
    /// Or a deal.
    Move {
        command: String,
        by_person: bool,
        waited: Millis,
    },
    State(Box<OldState>),
}

pub fn import(session: &Session, journal: &Source, folder: &Path) -> Result<(Imported, StoredRoom)> {
    let first = journal.text.lines().next().unwrap_or_default();
    if !first.starts_with("{\"wildcraft_room\":1,") {
        return Err(Problem::load("it is not a table's journal"));
    }
    let OldHeader { mut state, mut by_people, game, opening } =
        serde_json::from_str(first).map_err(damaged)?;
    let mut game = OldGame::parse(&Source::new("its game", opening.as_ref().unwrap_or(&game)))?.unchecked();
    let mut rounds = game.moves.iter().filter(|command| *command == "deal").count();
    let mut moves_since_state = 0;
    // A line with no end was never confirmed to anyone.
    let whole_lines = journal.text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    for (number, line) in (1..).zip(whole_lines).skip(1) {
        match serde_json::from_str(line).map_err(|error| damaged(error).within(format!("line {number}")))? {
            OldLine::State(new) => (state, moves_since_state) = (*new, 0),
            OldLine::Move { command, by_person, waited } => {
                rounds += usize::from(command == "deal");
                game.moves.push(command);
                by_people.extend(by_person.then_some(game.moves.len()));
                moves_since_state += 1;
                let times = &mut state.findings.round_times;
                times.resize(rounds.min(MAX_ROUNDS as usize), 0);
                if let Some(so_far) = times.last_mut() {
                    *so_far = so_far.saturating_add(waited);
                }
            }
        }
    }
    let OldState { table, findings } = state;
    let mut state = StoredRoom::deserialize(table).map_err(damaged)?;
    (state.at, state.has_opening) = (state.at.saturating_add(moves_since_state), opening.is_some());
    let mut playtest = OldPlaytest::default();
    (playtest.variant, playtest.by_people) = (state.deck.clone(), by_people);
    (playtest.earlier_rounds, playtest.milliseconds) = (findings.earlier_rounds, findings.round_times);
    (playtest.ratings, playtest.flags) = (findings.ratings.into_values().collect(), findings.flags);
    game.playtest = opening.is_none().then_some(playtest);
    Ok((session::import(session, game, folder)?, state))
}
