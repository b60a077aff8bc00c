//! Sums over many games, in a room that does not grow with their number.

use std::collections::BTreeMap;

use super::measure::Measure;
use super::statistics::{Fraction, Histogram, Ratio};
use crate::engine::Catalog;

/// Seeds of unfinished games that are kept.
const MOST_UNFINISHED: usize = 5;
/// Different names that `game.tally` may use.
pub const MAX_COUNTERS: usize = 200;

/// One value for every figure: of one game as [`Fraction`]s, or of many as [`Ratio`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures<T> {
    pub measures: [T; Measure::ALL.len()],
    /// Rounds won, from the dealer's left.
    pub seats: Vec<T>,
    pub bots: Vec<T>,
    pub bot_matches: Vec<T>,
    /// By rank: plays in a round, and wins of the players who were dealt it.
    pub played: Vec<T>,
    pub dealt_wins: Vec<T>,
    /// By mod: the turns of a round in which it did something.
    pub fired: Vec<T>,
}

impl<T: Copy + Default> Figures<T> {
    pub fn new(catalog: &Catalog, players: usize) -> Self {
        let blank = |length| vec![T::default(); length];
        let (ranks, measures) = (catalog.ranks.len(), [T::default(); Measure::ALL.len()]);
        Self {
            measures,
            seats: blank(players),
            bots: blank(players),
            bot_matches: blank(players),
            played: blank(ranks),
            dealt_wins: blank(ranks),
            fired: blank(catalog.mods.len()),
        }
    }

    pub fn lists(&mut self) -> [&mut [T]; 7] {
        [
            &mut self.measures,
            &mut self.seats,
            &mut self.bots,
            &mut self.bot_matches,
            &mut self.played,
            &mut self.dealt_wins,
            &mut self.fired,
        ]
    }
}

/// A game worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Specimen {
    pub game: u64,
    pub turns: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub figures: Figures<Ratio>,
    /// Each over only the games in which it was counted.
    pub counters: BTreeMap<String, Ratio>,
    /// Rounds in each game, which counters are measured against.
    pub rounds: Ratio,
    pub turns: Histogram,
    pub points: Histogram,
    pub longest: Option<Specimen>,
    pub shortest: Option<Specimen>,
    pub unfinished: Vec<Specimen>,
    pub unfinished_matches: u64,
}

impl Tally {
    pub fn new(catalog: &Catalog, players: usize) -> Self {
        Self { figures: Figures::new(catalog, players), ..Self::default() }
    }

    /// Adds one game, and leaves its figures blank for the next.
    pub fn add(&mut self, game: &mut Figures<Fraction>, specimen: Specimen, is_finished: bool) {
        self.games += 1;
        self.rounds.add(Fraction { amount: 0, per: game.measures[Measure::Turns as usize].per });
        for (sums, parts) in self.figures.lists().into_iter().zip(game.lists()) {
            sums.iter_mut().zip(parts).for_each(|(sum, part)| sum.add(std::mem::take(part)));
        }
        self.note([specimen], Some(specimen).filter(|_| !is_finished));
    }

    fn note(
        &mut self,
        extremes: impl IntoIterator<Item = Specimen>,
        unfinished: impl IntoIterator<Item = Specimen>,
    ) {
        for specimen in extremes {
            self.longest = self.longest.filter(|longest| longest.turns >= specimen.turns).or(Some(specimen));
            self.shortest =
                self.shortest.filter(|shortest| shortest.turns <= specimen.turns).or(Some(specimen));
        }
        self.unfinished.extend(unfinished);
        self.unfinished.truncate(MOST_UNFINISHED);
    }

    /// Adds games that come after those it has.
    pub fn merge(&mut self, mut later: Self) {
        self.games += later.games;
        self.unfinished_matches += later.unfinished_matches;
        for (sums, more) in self.figures.lists().into_iter().zip(later.figures.lists()) {
            sums.iter_mut().zip(more).for_each(|(sum, more)| sum.merge(more));
        }
        for (name, more) in later.counters {
            self.counters.entry(name).or_default().merge(&more);
        }
        self.rounds.merge(&later.rounds);
        self.turns.merge(&later.turns);
        self.points.merge(&later.points);
        self.note(later.longest.into_iter().chain(later.shortest), later.unfinished);
    }

    pub fn measure(&self, measure: Measure) -> &Ratio {
        &self.figures.measures[measure as usize]
    }
}
