//! `wildcraft check`: finds a deck's faults by reading it and by playing it.

use std::path::Path;
use std::rc::Rc;

use super::explore::{Exploration, Trail};
use super::shrink::Shrinker;
use crate::deck::Rulebook;
use crate::engine::limits::{MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS};
use crate::engine::{Catalog, Ending, FaceInfo, Hook, Move, MoveKind, Referee};
use crate::session::Session;
use crate::text::{Fallible, Problem, Source, count};

/// Of the random legal moves, in a hundred, by turns from game to game.
const WILDNESS: [usize; 3] = [0, 10, 25];
/// A card that matched on this many turns, and was never legal, cannot be played.
const CHANCES: u32 = 40;
/// A lower turn cap may be meant to end some rounds.
const GENEROUS_TURN_CAP: u32 = 5_000;

pub struct Finding {
    pub problem: Problem,
    /// The players, the seed and the commands that show it.
    pub reproduction: Option<(usize, u64, Vec<String>)>,
}

#[derive(Default)]
pub struct Checked {
    pub findings: Vec<Finding>,
    pub tables: Vec<usize>,
    pub games: u64,
    pub moves: usize,
}

impl Checked {
    /// One fault is reported once, however many games show it.
    fn report(&mut self, problem: Problem, reproduce: impl FnOnce() -> Option<(usize, u64, Vec<String>)>) {
        let gist = |problem: &Problem| {
            problem.place().map_or_else(
                || problem.message().replace(char::is_numeric, ""),
                |place| format!("{}:{}", place.file, place.line),
            )
        };
        if !self.findings.iter().any(|known| gist(&known.problem) == gist(&problem)) {
            self.findings.push(Finding { problem, reproduction: reproduce() });
        }
    }
}

/// Plays `games` games at each table size: `players`, or else a spread of those that the deck seats.
pub fn check(rules: &Rc<Rulebook>, players: Option<usize>, games: u64, first_seed: u64) -> Checked {
    let catalog = rules.catalog();
    let findings = rules
        .warnings
        .iter()
        .map(|problem| Finding { problem: problem.clone(), reproduction: None })
        .collect();
    let mut checked = Checked { findings, ..Checked::default() };
    match tables(catalog, players) {
        Ok(tables) => checked.tables = tables,
        Err(problem) => checked.report(problem, || None),
    }
    let (mut matched, mut was_legal, mut any_won) =
        (vec![0; catalog.faces.len()], vec![false; catalog.faces.len()], false);
    let mut watch = |referee: &mut Referee<'_>, moves: &[Move]| {
        let game = &referee.game;
        moves
            .iter()
            .flat_map(|legal| legal.kind.cards())
            .for_each(|&card| was_legal[usize::from(game.face(card).0)] = true);
        let is_free = !game.is_mid_turn() && moves.iter().any(|legal| legal.kind == MoveKind::Draw);
        for &card in game.hand(game.turn).iter().filter(|&&card| is_free && referee.matches(card)) {
            matched[usize::from(game.face(card).0)] += 1;
        }
    };
    let mut unwon = None;
    for players in checked.tables.clone() {
        for game in 0..games {
            let (seed, wildness) = (first_seed.wrapping_add(game), WILDNESS[game as usize % WILDNESS.len()]);
            // The first game is a whole match, for the hooks at its end.
            let trail =
                Exploration { players, seed, rounds: if game == 0 { MAX_ROUNDS } else { 2 }, wildness }
                    .run(&*rules.host, &mut watch);
            (checked.games, checked.moves) = (checked.games + 1, checked.moves + trail.commands.len());
            any_won |=
                trail.endings.iter().any(|ending| matches!(ending, Ending::OutOfCards | Ending::LastLeft));
            let shrinker = Shrinker { rules, players, seed };
            if let Some(fault) = &trail.fault {
                checked.report(fault.clone(), || Some((players, seed, shrinker.shrink(&trail.commands))));
                continue;
            }
            unwon = unwon.or(Some((players, seed)).filter(|_| wildness == 0));
            if let Some((problem, commands)) = endless(&trail, catalog).filter(|_| wildness == 0) {
                checked.report(problem, || Some((players, seed, commands)));
                break;
            }
            if game == 1
                && let Err(problem) = survives_saving(&shrinker, &trail.commands)
            {
                checked.report(problem, || None);
            }
        }
    }
    if let Some((players, seed)) =
        unwon.filter(|_| !any_won && checked.findings.iter().all(|finding| finding.reproduction.is_none()))
    {
        checked.report(Problem::script("no round was ever won"), || Some((players, seed, until_a_win(1))));
    }
    for problem in unplayable(catalog, |face| matched[face] >= CHANCES && !was_legal[face]) {
        checked.findings.push(Finding { problem, reproduction: None });
    }
    checked
}

fn tables(catalog: &Catalog, players: Option<usize>) -> Fallible<Vec<usize>> {
    if let Some(players) = players {
        return catalog.check_table(players).map(|()| vec![players]);
    }
    let mut seated: Vec<usize> =
        (MIN_PLAYERS..=MAX_PLAYERS).filter(|&players| catalog.check_table(players).is_ok()).collect();
    if seated.is_empty() {
        let smallest = catalog
            .seatings
            .iter()
            .filter_map(|seating| seating.sizes.iter().min())
            .max()
            .copied()
            .unwrap_or(MIN_PLAYERS);
        catalog
            .check_table(smallest)
            .map_err(|problem| problem.within("the deck cannot be dealt to any table"))?;
    }
    // The three smallest tables and the largest.
    seated.drain(seated.len().min(3)..seated.len().saturating_sub(1).max(seated.len().min(3)));
    Ok(seated)
}

fn until_a_win(rounds: usize) -> Vec<String> {
    ["deal", "step round"]
        .repeat(rounds)
        .into_iter()
        .chain(["expect not winner none"])
        .map(str::to_owned)
        .collect()
}

/// A round or a match that the bot `random` could not bring to an end.
fn endless(trail: &Trail, catalog: &Catalog) -> Option<(Problem, Vec<String>)> {
    if let Some(round) = trail
        .endings
        .iter()
        .position(|ending| *ending == Ending::TurnCap)
        .filter(|_| catalog.max_turns >= GENEROUS_TURN_CAP)
    {
        return Some((
            Problem::script(format!("a round did not end in {}", count(catalog.max_turns, "turn"))),
            until_a_win(round + 1),
        ));
    }
    (trail.endings.len() >= MAX_ROUNDS as usize).then(|| {
        let problem = Problem::script(format!("a match did not end in {MAX_ROUNDS} rounds"))
            .help("nobody comes near the `target`");
        (problem, ["deal", "step match", "expect not winner none"].map(str::to_owned).into())
    })
}

/// Saves a game halfway, loads it elsewhere, and plays both on.
pub(super) fn survives_saving(shrinker: &Shrinker<'_>, commands: &[String]) -> Fallible<()> {
    const MOST_MOVES: usize = 400;
    let commands = &commands[..commands.len().min(MOST_MOVES)];
    let (before, after) = commands.split_at(commands.len() / 2);
    let differs = |problem: Problem| {
        problem
            .within(format!("with seed {}, the game goes differently after a save and load", shrinker.seed))
    };
    let (mut original, mut loaded) = (shrinker.run(before).0, Session::new());
    loaded.load_text(&Source::new("the saved game", original.saved_text(Path::new(""))?)).map_err(differs)?;
    for command in after {
        let [one, other] =
            [&mut original, &mut loaded].map(|session| session.run(command).ok().map(|reply| reply.records));
        if one != other {
            return Err(differs(Problem::script(format!("`{command}` has other events"))));
        }
    }
    Ok(())
}

fn unplayable(catalog: &Catalog, was_always_forbidden: impl Fn(usize) -> bool) -> Vec<Problem> {
    let mut ranks = std::collections::BTreeSet::new();
    let mut problems = Vec::new();
    for (face, info) in catalog.all_faces() {
        // With no colour it goes only on its own rank, and something must get that rank to the top.
        let leads_to_it = |other: &FaceInfo| other.rank == info.rank && (other.wild || other.color.is_some());
        let is_stranded = !info.wild
            && info.color.is_none()
            && catalog.ranks.len() > 1
            && !catalog.uses(Hook::AllowMismatch)
            && !catalog.faces.iter().any(leads_to_it);
        let why = match () {
            () if is_stranded => "it has no colour and is not wild, so it matches only itself",
            () if was_always_forbidden(usize::from(face.0)) => "a mod forbade it every time that it matched",
            () => continue,
        };
        if ranks.insert(info.rank.0) {
            problems.push(Problem::load(format!("{} can never be played: {why}", info.name)));
        }
    }
    problems
}
