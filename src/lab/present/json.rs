//! Results for programs. The fields are promised.

use serde_json::{Value, json};

use crate::lab::play::{Measure, Placings, Specimen, Unit};
use crate::lab::results::{Comparison, Figure, MeasuredVariant, Percentile, Summary};
use crate::lab::statistics::{Estimate, Histogram, Ratio};

/// `{NAME: value, "interval": [low, high]}`; what is not known is `null`, as is an infinite end.
pub(in crate::lab) fn named(name: &str, estimate: Option<Estimate>) -> Value {
    match estimate {
        Some(Estimate { value, low, high }) => json!({ name: value, "interval": [low, high] }),
        None => json!({ name: null, "interval": null }),
    }
}

fn mean(ratio: &Ratio) -> Value {
    named("mean", ratio.mean())
}

fn share(ratio: &Ratio) -> Value {
    named("share", ratio.share())
}

pub(super) fn figure_json(figure: &Figure, estimate: Option<Estimate>) -> Value {
    named(if figure.scale().is_fraction() { "share" } else { "mean" }, estimate)
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

impl Summary {
    pub fn json(&self) -> Value {
        let mut all = self.fields_of_every_run();
        for figure in Figure::built_in() {
            // Turns and points are there already, with their distributions.
            if all.get(figure.key()).is_none() && self.has(&figure) {
                all[figure.key()] = figure_json(&figure, self.estimate(&figure));
            }
        }
        if self.experiment.unit == Unit::Matches {
            all["matches"] = self.tally.games.into();
            all["unfinished_matches"] = self.tally.unfinished_matches.into();
        }
        if self.experiment.bots.len() > 1 {
            all["bots"] = self.bots_json();
        }
        all
    }

    fn fields_of_every_run(&self) -> Value {
        let Self { experiment, tally, .. } = self;
        let cards = self
            .cards()
            .map(|card| json!({ "rank": card.rank, "played": mean(card.played), "dealt_wins": share(card.dealt_wins) }));
        let mods = self.mods().map(|(name, fired)| json!({ "name": name, "fired": mean(fired) }));
        let counters =
            self.counters().map(|(name, mean)| joined(json!({ "name": name }), named("mean", mean)));
        let games = self.specimens().into_iter().map(|(kind, Specimen { game, turns })| {
            json!({ "kind": kind, "seed": experiment.seed_of(game), "turns": turns, "command": experiment.command_for(game) })
        });
        json!({
            "rounds": tally.turns.count(),
            "turns": self.distribution(Measure::Turns, &tally.turns),
            "points": self.distribution(Measure::Points, &tally.points),
            "seats": self.seats_json(),
            "unfinished": tally.turns.count() - tally.points.count(),
            "deck": experiment.spec.to_string(),
            "players": experiment.players,
            "seed": experiment.seed,
            "interrupted": self.is_partial(),
            "cards": cards.collect::<Value>(),
            "mods": mods.collect::<Value>(),
            "counters": counters.collect::<Value>(),
            "games": games.collect::<Value>(),
        })
    }

    fn distribution(&self, measure: Measure, histogram: &Histogram) -> Value {
        let mut fields = mean(self.tally.measure(measure));
        fields["sd"] = histogram.standard_deviation().into();
        for percentile in Percentile::median_and_p95(measure) {
            fields[percentile.to_string()] = named("value", self.estimate(&Figure::Percentile(percentile)));
        }
        fields
    }

    /// A seat's or a bot's share of wins, and its places if the games have them.
    fn results_json(&self, wins: &Ratio, Placings { place, first, last }: &Placings<Ratio>) -> Value {
        if !self.has_places() {
            return share(wins);
        }
        let place = named("mean", self.tally.mean_place(place));
        joined(share(wins), json!({ "place": place, "first": share(first), "last": share(last) }))
    }

    fn seats_json(&self) -> Value {
        let figures = &self.tally.figures;
        let of_seat = |seat: usize| {
            let results = self.results_json(&figures.seats[seat], &figures.seat_places[seat]);
            joined(results, json!({ "edge": named("share", self.tally.seat_edge(seat)) }))
        };
        (0..figures.seats.len()).map(of_seat).collect()
    }

    fn bots_json(&self) -> Value {
        let bots = self.bots().into_iter().map(|bot| {
            let mut fields =
                joined(json!({ "name": bot.name }), self.results_json(bot.rounds_won, bot.places));
            if let Some(won) = bot.matches_won.share() {
                fields["matches"] = named("share", Some(won));
            }
            fields
        });
        bots.collect()
    }
}

impl Comparison {
    pub fn json(&self) -> Value {
        let others = self.others().iter().map(|variant| joined(variant.json(), self.changes_json(variant)));
        let ranking = self.ranked().into_iter().map(|variant| variant.label.as_str());
        json!({
            "variants": std::iter::once(self.first().json()).chain(others).collect::<Value>(),
            "ranking": if self.targets.is_empty() { Value::Null } else { ranking.collect() },
            "interrupted": self.is_partial,
        })
    }

    fn changes_json(&self, variant: &MeasuredVariant) -> Value {
        let mut fields = json!({});
        for figure in &self.figures {
            if let Some(change) = self.difference(variant, figure) {
                fields["differences"][figure.key()] =
                    joined(named("value", Some(change)), json!({ "clear": change.excludes_zero() }));
            }
        }
        fields["verdict"] = self.verdict(variant).into();
        fields
    }
}

impl MeasuredVariant {
    fn json(&self) -> Value {
        let mut all = self.plain.json();
        all["label"] = self.label.as_str().into();
        let edge = Figure::Measure(Measure::SkillEdge);
        all[edge.key()] = self.estimate(&edge).map_or(Value::Null, |edge| named("share", Some(edge)));
        for figure in [Measure::SkillPlace, Measure::SkillLast].map(Figure::Measure) {
            if self.skilled.has(&figure) {
                all[figure.key()] = figure_json(&figure, self.estimate(&figure));
            }
        }
        let bots = &self.skilled.experiment.bots;
        all["skill_bots"] = bots.iter().map(|bot| bot.name()).collect();
        all
    }
}
