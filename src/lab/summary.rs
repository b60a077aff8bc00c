//! What one simulation found, as text and as JSON.

use std::rc::Rc;

use serde_json::{Value, json};

use super::experiment::Results;
use super::measure::{Measure, Scale};
use super::statistics::{Estimate, Histogram, Ratio};
use super::tally::Specimen;
use super::{Experiment, Unit, Watcher};
use crate::deck::Rulebook;
use crate::text::{Fallible, count, one_line, table};
use crate::view::{BOLD, paint};

const BINS: usize = 14;
const BAR_WIDTH: f64 = 44.0;

pub struct Summary {
    pub(super) experiment: Experiment,
    pub(super) rules: Rc<Rulebook>,
    pub(super) results: Results,
}

/// A table with a heading, which the terminal and the report both show.
pub(super) struct Section {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

fn or_null(estimate: Option<Estimate>, name: &str) -> Value {
    estimate.map_or_else(|| json!({ name: null, "interval": null }), |estimate| estimate.to_json(name))
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

impl Summary {
    pub fn of(experiment: Experiment, rules: Rc<Rulebook>, watcher: Watcher<'_>) -> Fallible<Self> {
        Ok(Self { results: experiment.run(&rules, watcher)?, experiment, rules })
    }

    pub(super) fn estimate(&self, measure: Measure) -> Option<Estimate> {
        let ratio = self.results.tally.measure(measure);
        if measure.info().scale == Scale::Share { ratio.share() } else { ratio.mean() }
    }

    /// Whether Ctrl-C came before the end.
    pub(super) fn is_partial(&self) -> bool {
        self.results.tally.games < self.experiment.games
    }

    pub(super) fn extent(&self) -> String {
        let (experiment, games) = (&self.experiment, self.results.tally.games);
        let played = match (experiment.unit, games) {
            (Unit::Rounds, _) => count(games, "round"),
            (Unit::Matches, 1) => "1 match".to_owned(),
            (Unit::Matches, _) => format!("{games} matches"),
        };
        let cut = if self.is_partial() {
            format!(" (stopped early, of {})", experiment.games)
        } else {
            String::new()
        };
        let bots: Vec<String> = experiment.bots.iter().map(|bot| one_line(&bot.name())).collect();
        format!("{played}{cut}, seed {}, bots {}", experiment.seed, bots.join(","))
    }

    pub(super) fn title(&self) -> String {
        format!(
            "{} ({}), {} players",
            self.rules.name,
            one_line(&self.experiment.spec.to_string()),
            self.experiment.players
        )
    }

    fn specimens(&self) -> impl Iterator<Item = (&'static str, Specimen)> {
        let tally = &self.results.tally;
        let extremes = [("longest", tally.longest), ("shortest", tally.shortest)]
            .into_iter()
            .filter_map(|(name, game)| Some((name, game?)));
        extremes.chain(tally.unfinished.iter().map(|game| ("unfinished", *game)))
    }

    /// Each bot's name, its rounds and its matches, if the players have different ones.
    fn bots(&self) -> impl Iterator<Item = (String, (&Ratio, &Ratio))> {
        let (figures, bots) = (&self.results.tally.figures, &self.experiment.bots);
        bots.iter()
            .filter(|_| bots.len() > 1)
            .map(|bot| one_line(&bot.name()))
            .zip(figures.bots.iter().zip(&figures.bot_matches))
    }

    fn counters(&self) -> impl Iterator<Item = (&String, Option<Estimate>)> {
        self.results
            .tally
            .counters
            .iter()
            .map(|(name, ratio)| (name, ratio.over(&self.results.tally.rounds).mean()))
    }

    pub(super) fn sections(&self) -> Vec<Section> {
        let (tally, catalog) = (&self.results.tally, self.rules.catalog());
        let (amount, share) = (
            |estimate| Scale::Amount.estimate(estimate),
            |ratio: &Ratio| Scale::Share.estimate(ratio.share()),
        );
        let measured = Measure::ALL.into_iter().filter_map(|measure| {
            Some(vec![
                measure.info().label.to_owned(),
                measure.info().scale.estimate(Some(self.estimate(measure)?)),
            ])
        });
        let mut figures: Vec<Vec<String>> = measured.collect();
        for (label, part) in [("  95th percentile", 0.95), ("  median", 0.5)] {
            let whole = |Estimate { value, low, high }| format!("{value} ({low} to {high})");
            figures.insert(
                figures.len().min(1),
                vec![label.to_owned(), tally.turns.quantile(part).map_or("-".to_owned(), whole)],
            );
        }
        let seats = (1..).zip(&tally.figures.seats).map(|(seat, ratio)| {
            vec![format!("{seat}{}", if seat == 1 { " (dealer's left)" } else { "" }), share(ratio)]
        });
        let is_matches = self.experiment.unit == Unit::Matches;
        let bots = self.bots().map(|(name, (rounds, matches))| {
            [name, share(rounds)].into_iter().chain(is_matches.then(|| share(matches))).collect()
        });
        let ranks = catalog.ranks.iter().zip(tally.figures.played.iter().zip(&tally.figures.dealt_wins));
        let mods = catalog
            .mods
            .iter()
            .zip(&tally.figures.fired)
            .map(|(name, fired)| vec![one_line(name), amount(fired.mean())]);
        let specimens = self.specimens().map(|(name, game)| {
            vec![format!("{name}, {}", count(game.turns, "turn")), self.experiment.command_for(game.game)]
        });
        let sections = [
            (vec!["Figure", "Value (95% interval)"], figures),
            (vec!["Seat", "Rounds won"], seats.collect()),
            (
                ["Bot", "Rounds won"].into_iter().chain(is_matches.then_some("Matches won")).collect(),
                bots.collect(),
            ),
            (
                vec!["Card", "Plays in a round", "Wins when dealt it"],
                ranks
                    .map(|(rank, (played, wins))| vec![rank.clone(), amount(played.mean()), share(wins)])
                    .collect(),
            ),
            (vec!["Mod", "Turns of a round in which it acts"], mods.collect()),
            (
                vec!["Counter", "In a round"],
                self.counters().map(|(name, mean)| vec![name.clone(), amount(mean)]).collect(),
            ),
            (
                vec![
                    "Game",
                    if is_matches { "Open it, then `step match`" } else { "Open it, then `step round`" },
                ],
                specimens.collect(),
            ),
        ];
        sections
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(header, rows)| Section { header, rows })
            .collect()
    }

    pub fn text(&self) -> String {
        let mut parts = vec![format!("{}: {}", paint(BOLD, self.title()), self.extent())];
        parts.extend(self.sections().into_iter().map(Section::text));
        let tally = &self.results.tally;
        for (title, histogram) in [("Points for a win", &tally.points), ("Turns in a round", &tally.turns)] {
            if histogram.count() > 0 {
                parts.insert(2, format!("{}\n{}", paint(BOLD, title), bars(histogram)));
            }
        }
        parts.join("\n\n")
    }

    pub fn json(&self) -> Value {
        let (experiment, tally, catalog) = (&self.experiment, &self.results.tally, self.rules.catalog());
        let (mean, share) =
            (|ratio: &Ratio| or_null(ratio.mean(), "mean"), |ratio: &Ratio| or_null(ratio.share(), "share"));
        let spread = |measure: Measure, histogram: &Histogram| {
            let quantile = |part| or_null(histogram.quantile(part), "value");
            joined(
                mean(tally.measure(measure)),
                json!({ "sd": histogram.standard_deviation(), "median": quantile(0.5), "p95": quantile(0.95) }),
            )
        };
        let ranks = catalog.ranks.iter().zip(tally.figures.played.iter().zip(&tally.figures.dealt_wins));
        let specimen = |(kind, game): (&str, Specimen)| json!({ "kind": kind, "seed": experiment.seed_of(game.game), "turns": game.turns, "command": experiment.command_for(game.game) });
        let mut all = json!({
            "rounds": tally.turns.count(),
            "turns": spread(Measure::Turns, &tally.turns),
            "points": spread(Measure::Points, &tally.points),
            "seats": tally.figures.seats.iter().map(share).collect::<Value>(),
            "unfinished": tally.turns.count() - tally.points.count(),
            "deck": experiment.spec.to_string(),
            "players": experiment.players,
            "seed": experiment.seed,
            "interrupted": self.is_partial(),
            "cards": ranks.map(|(rank, (played, wins))| json!({ "rank": rank, "played": mean(played), "dealt_wins": share(wins) })).collect::<Value>(),
            "mods": catalog.mods.iter().zip(&tally.figures.fired).map(|(name, fired)| json!({ "name": name, "fired": mean(fired) })).collect::<Value>(),
            "counters": self.counters().map(|(name, mean)| joined(json!({ "name": name }), or_null(mean, "mean"))).collect::<Value>(),
            "games": self.specimens().map(specimen).collect::<Value>(),
        });
        for (info, estimate) in
            Measure::ALL[2..].iter().filter_map(|&measure| Some((measure.info(), self.estimate(measure)?)))
        {
            all[info.key] = estimate.to_json(info.scale.json_name());
        }
        if experiment.unit == Unit::Matches {
            (all["matches"], all["unfinished_matches"]) =
                (tally.games.into(), tally.unfinished_matches.into());
        }
        if experiment.bots.len() > 1 {
            let bot = |(name, (rounds, matches)): (String, (&Ratio, &Ratio))| {
                joined(
                    joined(json!({ "name": name }), share(rounds)),
                    matches.share().map_or(Value::Null, |won| json!({ "matches": won.to_json("share") })),
                )
            };
            all["bots"] = self.bots().map(bot).collect();
        }
        all
    }
}

impl Section {
    pub fn text(self) -> String {
        let text = table(&self.header, self.rows, usize::MAX);
        let (header, rows) = text.split_once('\n').unwrap_or((&text, ""));
        format!("{}\n{rows}", paint(BOLD, header))
    }
}

fn bars(histogram: &Histogram) -> String {
    let (start, width) = histogram.scale(BINS);
    let shares = histogram.shares((start, width), BINS);
    let (tallest, used) = (
        shares.iter().copied().fold(0.0, f64::max),
        shares.iter().rposition(|share| *share > 0.0).unwrap_or(0),
    );
    let bar = |(bin, share): (usize, &f64)| {
        let low = start + width * bin as i64;
        let label = match (bin + 1 == BINS, width) {
            (true, _) => format!("{low}+"),
            (false, 1) => low.to_string(),
            (false, _) => format!("{low}-{}", low + width - 1),
        };
        format!(
            "{label:>11} {:>5.1}% {}",
            100.0 * share,
            "█".repeat((BAR_WIDTH * share / tallest).round() as usize)
        )
        .trim_end()
        .to_owned()
    };
    shares[..=used].iter().enumerate().map(bar).collect::<Vec<_>>().join("\n")
}
