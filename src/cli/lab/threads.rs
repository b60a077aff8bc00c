//! Spreads an experiment's games over threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::cancel::Cancel;
use crate::cli::args::thread_pool;
use crate::deck::Rulebook;
use crate::lab::{Experiment, Simulator, Tally};
use crate::text::Result;

/// A long run is cut into at least this many chunks, so that progress shows and threads end together.
const MIN_CHUNKS: u64 = 200;
const MAX_CHUNK: u64 = 500;

/// Is called with the tally of each chunk, in the order of the games.
pub type OnChunk<'a> = &'a mut dyn FnMut(&Tally) -> Result<()>;

/// A chunk's number, and what came of its games.
type Chunk = (u64, Result<Tally>);

/// What the threads share.
struct SharedWork<'a> {
    experiment: &'a Experiment,
    cancel: &'a Cancel,
    next_chunk: AtomicU64,
    /// Apart from `cancel`, since a failure must not pass for Ctrl-C.
    has_failed: AtomicBool,
}

/// The tally of all games, or once cancelled of those that were finished. Only `on_chunk` gets the rows.
pub fn play_on_threads(
    experiment: &Experiment,
    rules: &Rulebook,
    threads: Option<u16>,
    cancel: &Cancel,
    on_chunk: OnChunk<'_>,
) -> Result<Tally> {
    let pool = thread_pool(threads)?;
    let threads = pool.current_num_threads();
    let work =
        &SharedWork { experiment, cancel, next_chunk: AtomicU64::new(0), has_failed: AtomicBool::new(false) };
    // Bounded, so that a slow reader of the rows holds the threads back.
    let (sender, receiver) = sync_channel(4 * threads);
    pool.in_place_scope(|scope| {
        for _ in 0..experiment.games.min(threads as u64) {
            let sender = sender.clone();
            scope.spawn(move |_| work.play_chunks(&sender));
        }
        // The receiver ends once every sender is gone.
        drop(sender);
        let blank = Tally::new(rules.catalog(), experiment.players);
        gather(receiver, blank, on_chunk).inspect_err(|_| work.has_failed.store(true, Ordering::Relaxed))
    })
}

/// Tallies merge in any order, but the rows, and the fault that is reported, must follow the games'.
fn gather(receiver: Receiver<Chunk>, mut total: Tally, on_chunk: OnChunk<'_>) -> Result<Tally> {
    let mut early = BTreeMap::new();
    let mut wanted = 0;
    for (number, outcome) in receiver {
        early.insert(number, outcome);
        while let Some(outcome) = early.remove(&wanted) {
            let mut tally = outcome?;
            on_chunk(&tally)?;
            // Memory must not grow with the number of games.
            tally.rows.clear();
            total.merge(tally);
            wanted += 1;
        }
    }
    Ok(total)
}

impl SharedWork<'_> {
    fn goes_on(&self) -> bool {
        !self.has_failed.load(Ordering::Relaxed) && !self.cancel.is_cancelled()
    }

    fn play_chunks(&self, sender: &SyncSender<Chunk>) {
        let simulator = Simulator::new(self.experiment, self.cancel);
        let size = (self.experiment.games / MIN_CHUNKS).clamp(1, MAX_CHUNK);
        while self.goes_on() {
            let number = self.next_chunk.fetch_add(1, Ordering::Relaxed);
            let games = number * size..self.experiment.games.min((number + 1) * size);
            if games.is_empty() {
                return;
            }
            let outcome = match &simulator {
                Ok(simulator) => simulator.play(games.take_while(|_| self.goes_on())),
                Err(problem) => Err(problem.clone()),
            };
            let is_last = outcome.is_err();
            if sender.send((number, outcome)).is_err() || is_last {
                return;
            }
        }
    }
}
