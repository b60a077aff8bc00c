//! Plays many games on several threads. Their results are taken in order, so the figures do not
//! depend on the number of threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};

use super::measure::Measure;
use super::observe::{GameRow, Observer};
use super::statistics::Fraction;
use super::tally::Tally;
use crate::bots::BotSpec;
use crate::deck::{Bundle, DeckSpec, Rulebook};
use crate::engine::{Dice, Player};
use crate::script::limits::STACK_BYTES;
use crate::session::is_interrupted;
use crate::text::{Fallible, Problem, one_line};

/// The games are summed in this many batches, from whose spread a difference gets its interval.
const BATCHES: u64 = 200;
const LARGEST_CHUNK: u64 = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Rounds,
    Matches,
}

#[derive(Clone)]
pub struct Experiment {
    pub spec: DeckSpec,
    /// The deck's files, for each thread to compile its own rules from.
    pub bundle: Bundle,
    pub players: usize,
    pub seed: u64,
    pub unit: Unit,
    pub games: u64,
    /// One for all players, or one for each; they move round a seat with each game.
    pub bots: Vec<BotSpec>,
    /// The first bot is the stronger one, whose edge is wanted.
    pub measures_skill: bool,
    pub threads: usize,
}

pub struct Results {
    pub tally: Tally,
    /// For each measure, its sums in each batch.
    pub batches: [Vec<Fraction>; Measure::ALL.len()],
}

/// Is told of each game, in order.
pub type Watcher<'a> = &'a mut dyn FnMut(&[GameRow]) -> Fallible<()>;

type Chunk = (u64, Fallible<(Tally, Vec<GameRow>)>);

impl Experiment {
    /// Refuses a table that the deck cannot seat, or that the bots do not fit.
    pub fn checked(self, rules: &Rulebook) -> Fallible<Self> {
        rules
            .catalog()
            .check_table(self.players)
            .map_err(|problem| problem.within(one_line(&self.spec.to_string())))?;
        if self.bots.len() != 1 && self.bots.len() != self.players {
            return Err(Problem::syntax(format!(
                "{} bots are named for {} players",
                self.bots.len(),
                self.players
            ))
            .help("name one bot for all, or one for each player"));
        }
        self.bots.iter().try_for_each(|bot| bot.build().map(|_| ())).map(|()| self)
    }

    /// Runs with different seeds start far apart, so they share no games.
    pub(super) fn seed_of(&self, game: u64) -> u64 {
        Dice::new(self.seed, u64::MAX).below(1 << 30) as u64 * 10_000 + game
    }

    /// The place in the list of bots, as if it had one for each player.
    pub(super) fn bot_of(&self, game: u64, player: Player) -> usize {
        (player.index() + (game % self.players as u64) as usize) % self.players
    }

    /// The command that opens a game in the REPL, and what to type there to see it played.
    pub fn command_for(&self, game: u64) -> String {
        let seated = (0..self.bots.len())
            .map(|player| self.bots[self.bot_of(game, Player(player as u8)) % self.bots.len()].name());
        let bots = Some(seated.collect::<Vec<_>>().join(","))
            .filter(|bots| bots != "random")
            .map(|bots| format!(" --bots {}", shell_word(&bots)));
        format!(
            "wildcraft {} --players {} --seed {}{}",
            shell_word(&self.spec.to_string()),
            self.players,
            self.seed_of(game),
            bots.unwrap_or_default()
        )
    }

    pub fn step_command(&self) -> &'static str {
        if self.unit == Unit::Rounds { "step round" } else { "step match" }
    }

    fn chunk_size(&self) -> u64 {
        (self.games / BATCHES).clamp(1, LARGEST_CHUNK)
    }

    /// After Ctrl-C it returns the games that were finished.
    pub(super) fn run(&self, rules: &Rulebook, watcher: Watcher<'_>) -> Fallible<Results> {
        let mut results =
            Results { tally: Tally::new(rules.catalog(), self.players), batches: Default::default() };
        let (next_chunk, given_up) = (AtomicU64::new(0), AtomicBool::new(false));
        let (sender, receiver) = sync_channel::<Chunk>(4 * self.threads);
        std::thread::scope(|scope| {
            for _ in 0..self.threads.min(self.games as usize) {
                let (sender, next_chunk, given_up) = (sender.clone(), &next_chunk, &given_up);
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                let started = thread.spawn_scoped(scope, move || self.work(next_chunk, given_up, &sender));
                started.map_err(|error| Problem::load(format!("cannot start a thread: {error}")))?;
            }
            drop(sender);
            let (mut waiting, mut wanted) = (BTreeMap::new(), 0);
            let mut take = |(chunk, outcome): Chunk| -> Fallible<()> {
                waiting.insert(chunk, outcome);
                while let Some(outcome) = waiting.remove(&wanted) {
                    let (tally, rows) = outcome?;
                    watcher(&rows)?;
                    results.add(wanted, tally);
                    wanted += 1;
                }
                Ok(())
            };
            receiver
                .into_iter()
                .try_for_each(|chunk| take(chunk).inspect_err(|_| given_up.store(true, Ordering::Relaxed)))
        })?;
        Ok(results)
    }

    fn work(&self, next_chunk: &AtomicU64, given_up: &AtomicBool, sender: &SyncSender<Chunk>) {
        let rules = Rulebook::load(&self.spec, &mut &self.bundle, false);
        let mut observer = rules
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|rules| Ok((Observer::new(self, &*rules.host)?, rules.catalog())));
        while !given_up.load(Ordering::Relaxed) && !is_interrupted() {
            let chunk = next_chunk.fetch_add(1, Ordering::Relaxed);
            let games = chunk * self.chunk_size()..self.games.min((chunk + 1) * self.chunk_size());
            if games.is_empty() {
                break;
            }
            let outcome =
                observer.as_mut().map_err(|problem| problem.clone()).and_then(|(observer, catalog)| {
                    let (mut tally, mut rows) = (Tally::new(catalog, self.players), Vec::new());
                    for game in games.take_while(|_| !given_up.load(Ordering::Relaxed)) {
                        let Some(row) =
                            observer.play(game, &mut tally).map_err(|fault| self.with_seed(fault, game))?
                        else {
                            break;
                        };
                        rows.push(row);
                    }
                    Ok((tally, rows))
                });
            let failed = outcome.is_err();
            if sender.send((chunk, outcome)).is_err() || failed {
                break;
            }
        }
    }

    fn with_seed(&self, fault: Problem, game: u64) -> Problem {
        let how = format!("to see it, run `{}` and type `{}`", self.command_for(game), self.step_command());
        fault.within(format!("with seed {}", self.seed_of(game))).help(how)
    }
}

impl Results {
    fn add(&mut self, chunk: u64, tally: Tally) {
        let batch = (chunk % BATCHES) as usize;
        for (batches, ratio) in self.batches.iter_mut().zip(&tally.figures.measures) {
            batches.resize(batches.len().max(batch + 1), Fraction::default());
            batches[batch].add(ratio.total.amount, ratio.total.per);
        }
        self.tally.merge(tally);
    }
}

pub fn shell_word(word: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "+-_=.,/:".contains(letter);
    if !word.is_empty() && word.chars().all(is_safe) {
        word.to_owned()
    } else {
        format!("'{}'", one_line(word).replace('\'', "'\\''"))
    }
}
