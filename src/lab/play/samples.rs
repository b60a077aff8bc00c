//! What a tally says of each figure, given the values that the figure can take.

use super::seating::ROUND_PARTS;
use super::{Measure, Scale, Tally};
use crate::lab::statistics::{Bounds, ERROR_RATE, Estimate, MaxGap, Ratio, Sample};

impl Tally {
    pub fn sample(&self, measure: Measure) -> Option<Sample> {
        let ratio = self.measure(measure);
        match measure.info().scale {
            Scale::Amount => ratio.amounts(),
            Scale::Place => self.place_sample(ratio),
            Scale::Share | Scale::Gap => ratio.sample(Bounds::SHARE, 1),
            Scale::Edge if measure.is_of_skill() => self.edge_sample(ratio, &self.figures.bots[0]),
            Scale::Edge => self.edge_sample(ratio, &self.figures.seats[0]),
        }
    }

    pub fn seat_gap(&self) -> MaxGap {
        let leads = self.figures.seat_leads.iter();
        MaxGap(leads.filter_map(|lead| lead.sample(Bounds::SHARE.of_difference(), 1)).collect())
    }

    /// A seat's share of wins above a fair one, in the rounds in which it was taken.
    pub fn seat_edge(&self, seat: usize) -> Option<Estimate> {
        let sample = self.edge_sample(&self.figures.seat_edges[seat], &self.figures.seats[seat])?;
        Some(sample.estimate(ERROR_RATE))
    }

    /// Whether some rounds were dealt to fewer than all players.
    pub fn has_empty_seats(&self) -> bool {
        self.figures.seats.iter().any(|seat| seat.total.per < self.rounds.total.per)
    }

    pub fn mean_place(&self, places: &Ratio) -> Option<Estimate> {
        Some(self.place_sample(places)?.estimate(ERROR_RATE))
    }

    /// What mods counted under this name, over all rounds.
    pub fn counter(&self, name: &str) -> Ratio {
        self.counters.get(name).copied().unwrap_or_default().over(&self.rounds)
    }

    fn place_sample(&self, places: &Ratio) -> Option<Sample> {
        places.sample(Bounds { low: 1.0, high: self.figures.seats.len() as f64 }, 1)
    }

    /// At worst an edge is the loss of the whole fair share, which is larger with teams or empty seats.
    fn edge_sample(&self, edges: &Ratio, wins: &Ratio) -> Option<Sample> {
        let value = |ratio: &Ratio| ratio.total.amount as f64 / ratio.total.per as f64;
        let even = 1.0 / self.figures.seats.len() as f64;
        let low = (value(edges) - value(wins)).min(-even);
        edges.sample(Bounds { low, high: (1.0 - even).max(value(edges)) }, ROUND_PARTS)
    }
}
