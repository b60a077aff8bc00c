//! Any figure that can be named, estimated and compared.

use std::fmt;

use super::tally_names::TallyNames;
use crate::deck::Rulebook;
use crate::lab::play::{Measure, Scale, Tally};
use crate::lab::statistics::{Batched, ERROR_RATE, Estimate, paired, unpaired};
use crate::text::{Problem, Result, closest, listed, normalize, one_line};

const SEAT_GAP: &str = "seat_gap";
/// With this in front, a name is a tally's whatever figures there are.
const TALLY_PREFIX: &str = "tally.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Measure(Measure),
    /// How much more often the best seat wins than the worst.
    SeatGap,
    Percentile(Percentile),
    /// What mods count under this name, in a round.
    Tally(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percentile {
    /// Turns or points.
    of: Measure,
    percent: u8,
}

impl Percentile {
    pub fn median_and_p95(of: Measure) -> [Self; 2] {
        [50, 95].map(|percent| Self { of, percent })
    }

    /// `points.median`, or `p95` for the turns.
    fn parse(name: &str) -> Option<Self> {
        let (of, part) = name.split_once('.').unwrap_or(("turns", name));
        let of = [Measure::Turns, Measure::Points].into_iter().find(|measure| measure.info().key == of)?;
        let percent = if part == "median" { 50 } else { part.strip_prefix('p')?.parse().ok()? };
        (1..100).contains(&percent).then_some(Self { of, percent })
    }

    fn estimate(self, tally: &Tally, error_rate: f64) -> Option<Estimate> {
        let histogram = if self.of == Measure::Points { &tally.points } else { &tally.turns };
        histogram.quantile(f64::from(self.percent) / 100.0, &tally.sample(self.of)?, error_rate)
    }
}

impl fmt::Display for Percentile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.percent == 50 { out.write_str("median") } else { write!(out, "p{}", self.percent) }
    }
}

impl Figure {
    /// Those that need no name from the user, in the order in which they are shown.
    pub fn built_in() -> impl Iterator<Item = Self> {
        Measure::ALL.into_iter().flat_map(|measure| {
            std::iter::once(Self::Measure(measure))
                .chain((measure == Measure::FirstEdge).then_some(Self::SeatGap))
        })
    }

    /// The decks are needed to tell a tally's name from a typo before any game is played.
    pub fn parse(name: &str, decks: &[&Rulebook]) -> Result<Self> {
        let (name, normalized) = (name.trim(), normalize(name));
        let built_in = Self::built_in().find(|figure| normalize(&figure.key()) == normalized);
        if let Some(figure) = built_in.or_else(|| Percentile::parse(&normalized).map(Self::Percentile)) {
            return Ok(figure);
        }
        let bare = name.strip_prefix(TALLY_PREFIX).unwrap_or(name).trim();
        let tallies = TallyNames::of(decks);
        if let Some(known) = tallies.find(bare) {
            return Ok(Self::Tally(known.to_owned()));
        }
        let mut keys: Vec<String> = Self::built_in().map(|figure| figure.key()).collect();
        keys.extend(["median", "p95", "points.median", "points.p95"].map(str::to_owned));
        let is_typo = bare == name && closest(name, &keys).is_some();
        if tallies.has_computed && !is_typo && !bare.is_empty() {
            return Ok(Self::Tally(one_line(bare)));
        }
        let problem = Problem::syntax(format!("there is no figure `{name}`"))
            .suggest(bare, keys.iter().chain(&tallies.literal))
            .help(format!("the figures: {}", listed(&keys, "and")));
        Err(if tallies.has_computed {
            problem.help(format!("for a tally, write `{TALLY_PREFIX}NAME`"))
        } else if tallies.literal.is_empty() {
            problem.help("what a mod counts with `game.tally(NAME)` is a figure too, but no mod here does")
        } else {
            problem.help(format!("the tallies: {}", listed(&tallies.literal, "and")))
        })
    }

    /// In JSON, and as it can be typed.
    pub fn key(&self) -> String {
        match self {
            Self::Measure(measure) => measure.info().key.to_owned(),
            Self::SeatGap => SEAT_GAP.to_owned(),
            Self::Percentile(percentile) => format!("{}.{percentile}", percentile.of.info().key),
            Self::Tally(name) => format!("{TALLY_PREFIX}{name}"),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Measure(measure) => measure.info().label.to_owned(),
            Self::SeatGap => "the gap between seats".to_owned(),
            Self::Percentile(percentile) => format!("the {percentile} of {}", percentile.of.info().label),
            Self::Tally(name) => format!("\"{}\" in a round", one_line(name)),
        }
    }

    pub fn scale(&self) -> Scale {
        match self {
            Self::Measure(measure) => measure.info().scale,
            Self::SeatGap => Scale::Gap,
            Self::Percentile(_) | Self::Tally(_) => Scale::Amount,
        }
    }

    /// Whether it is taken from the games that have one stronger bot.
    pub fn is_of_skill(&self) -> bool {
        matches!(self, Self::Measure(measure) if measure.is_of_skill())
    }

    /// `None` if no game had it. An end of the interval that is not known is infinite.
    pub fn estimate(&self, tally: &Tally) -> Option<Estimate> {
        match self {
            Self::Measure(measure) => Some(tally.sample(*measure)?.estimate(ERROR_RATE)),
            Self::SeatGap => tally.seat_gap().estimate(ERROR_RATE),
            Self::Percentile(percentile) => percentile.estimate(tally, ERROR_RATE),
            Self::Tally(name) => tally.counter(name).mean(),
        }
    }

    /// `after - before`, for two runs of as many games, with an interval that misses at this rate.
    pub fn difference(&self, before: &Tally, after: &Tally, error_rate: f64) -> Option<Estimate> {
        let in_pairs = |batched: &dyn Fn(&Tally) -> Option<Batched>| {
            paired(&batched(before)?, &batched(after)?, error_rate)
        };
        match self {
            Self::Measure(measure) => in_pairs(&|tally| {
                Some(Batched { sample: tally.sample(*measure)?, batches: tally.batches_of(*measure) })
            }),
            Self::SeatGap => before.seat_gap().difference(&after.seat_gap(), error_rate),
            Self::Percentile(percentile) => Some(unpaired(
                percentile.estimate(before, error_rate)?,
                percentile.estimate(after, error_rate)?,
            )),
            Self::Tally(name) => in_pairs(&|tally| {
                Some(Batched { sample: tally.counter(name).amounts()?, batches: tally.counter_batches(name) })
            }),
        }
    }
}
