//! The bot while it trains: it tries the moves that it thinks less of too, and notes what it did.

use std::ops::Range;

use super::feature::{Feature, SLOTS};
use super::knob;
use super::menu::{Menu, fraction};
use super::regression::Regression;
use crate::bots::Observation;
use crate::engine::{Dice, Move, Player};
use crate::text::Fallible;

/// A move that is this unlikely is never tried, so that its features need not be gone through.
const UNLIKELY: f32 = 0.02;

pub struct Decision {
    pub player: Player,
    /// The number of moves that the round had had.
    pub moment: usize,
    /// Whether it made a move, and did not let the chance go.
    pub moved: bool,
    pub is_a_mods: bool,
    features: Range<usize>,
}

pub struct Pupil {
    pub regression: Regression,
    pub decisions: Vec<Decision>,
    pub moment: usize,
    /// The difference in worth that makes a move e times as likely.
    pub temperature: f32,
    /// The features that it has gone through, as a measure of time.
    pub work: usize,
    menu: Menu,
    odds: Vec<f32>,
    features: Vec<Feature>,
    /// Where each slot stands in `features`, if it is among the last decision's.
    places: Vec<u32>,
    /// How many of the mods' choices this round has had, and a usual one: actions, and questions.
    choices: [f32; 2],
    usual_choices: [f32; 2],
    hot: f32,
    tries: f32,
}

impl Pupil {
    pub fn new() -> Self {
        Self {
            regression: Regression::new(),
            decisions: Vec::new(),
            moment: 0,
            temperature: 0.0,
            work: 0,
            menu: Menu::default(),
            odds: Vec::new(),
            features: Vec::new(),
            places: vec![0; SLOTS],
            choices: [0.0; 2],
            usual_choices: [20.0; 2],
            hot: knob("HOT", 0.15),
            tries: knob("TRIES", 2.0),
        }
    }

    pub fn learn(&mut self, decision: &Decision, outcome: [f32; 2]) {
        self.work += 3 * decision.features.len();
        self.regression.learn(&self.features[decision.features.clone()], outcome, decision.is_a_mods);
    }

    pub fn start_round(&mut self) {
        for (usual, choices) in self.usual_choices.iter_mut().zip(&mut self.choices) {
            *usual += 0.05 * (std::mem::take(choices) - *usual);
        }
        self.decisions.clear();
        self.features.clear();
        self.moment = 0;
    }

    pub fn choose(
        &mut self,
        seen: &mut Observation<'_, '_>,
        moves: &[Move],
        dice: &mut Dice,
    ) -> Fallible<Option<usize>> {
        if let Some(urgent) = seen.urgent(moves)? {
            return Ok(Some(urgent));
        }
        // A player with an offer is asked twice, and only the second answer counts.
        self.decisions.pop_if(|last| last.moment == self.moment && last.moved);
        self.menu.fill(seen, moves, dice)?;
        self.menu.weigh(&self.regression.policy);
        self.work += self.menu.size();
        let is_a_mods = self.menu.candidates.iter().any(|candidate| candidate.is_a_mods);
        self.set_odds(is_a_mods.then(|| seen.question().is_some()), dice);
        let mut roll = fraction(dice);
        let likely = || self.odds.iter().enumerate().filter(|(_, odds)| **odds > 0.0);
        let rolled = likely().find(|(_, odds)| {
            roll -= **odds;
            roll < 0.0
        });
        let chosen = rolled.or_else(|| likely().next()).map_or(0, |(index, _)| index);
        let place = self.menu.candidates[chosen].place;
        if likely().count() > 1 {
            let features = self.note_features(chosen);
            let (player, moment) = (seen.me, self.moment);
            self.decisions.push(Decision { player, moment, moved: place.is_some(), is_a_mods, features });
        }
        Ok(place)
    }

    /// `is_asked` is `None` if no mod has a part in the choice.
    fn set_odds(&mut self, is_asked: Option<bool>, dice: &mut Dice) {
        let candidates = &self.menu.candidates;
        let temperature = self.temperature * if fraction(dice) < self.hot { 4.0 } else { 1.0 };
        let best = candidates.iter().map(|candidate| candidate.worth).fold(f32::MIN, f32::max);
        self.odds.clear();
        self.odds.extend(candidates.iter().map(|candidate| {
            let odds = libm::expf((candidate.worth - best) / temperature);
            if odds < UNLIKELY { 0.0 } else { odds }
        }));
        if let Some(is_asked) = is_asked {
            // However bad a mod's choice has been so far, there may be positions in which it is good.
            let kind = usize::from(is_asked);
            self.choices[kind] += 1.0;
            if fraction(dice) * self.usual_choices[kind] < 2.0 * self.tries && dice.below(4) > 0 {
                let total: f32 = self.odds.iter().sum();
                let are_mods = candidates.iter().map(|candidate| candidate.is_a_mods);
                let mods_count = are_mods.clone().filter(|&is_a_mods| is_a_mods).count();
                let others = candidates.iter().enumerate().filter(|(_, candidate)| !candidate.is_a_mods);
                let plain =
                    others.max_by(|one, other| one.1.worth.total_cmp(&other.1.worth)).map(|(index, _)| index);
                for (index, is_a_mods) in are_mods.enumerate() {
                    if is_a_mods {
                        self.odds[index] += 2.0 * total / mods_count as f32;
                    } else if Some(index) == plain {
                        self.odds[index] += 2.0 * total;
                    }
                }
            }
        }
        let total: f32 = self.odds.iter().sum();
        self.odds.iter_mut().for_each(|odds| *odds /= total);
    }

    /// The features of the chosen move, less those of all the moves by their odds.
    fn note_features(&mut self, chosen: usize) -> Range<usize> {
        let start = self.features.len();
        for (index, (candidate, odds)) in self.menu.candidates.iter().zip(&self.odds).enumerate() {
            if *odds == 0.0 {
                continue;
            }
            let share = f32::from(index == chosen) - odds;
            for &feature in self.menu.features_of(candidate) {
                let place = &mut self.places[feature.slot()];
                match self.features[start..].get_mut(*place as usize) {
                    Some(known) if known.slot() == feature.slot() => known.value += share * feature.value,
                    _ => {
                        *place = (self.features.len() - start) as u32;
                        self.features.push(feature.times(share));
                    }
                }
            }
        }
        let mut end = start;
        for index in start..self.features.len() {
            self.features[end] = self.features[index];
            end += usize::from(self.features[index].value.abs() > 1e-4);
        }
        self.features.truncate(end);
        start..end
    }
}
