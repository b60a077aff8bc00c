//! The figures of games that people played, by variant.

use std::rc::Rc;

use super::play::{Experiment, Tally, Unit, tally_of};
use super::results::Summary;
use super::statistics::{Bounds, ERROR_RATE, Estimate, Fraction, Ratio};
use crate::bots::BotSpec;
use crate::deck::Rulebook;
use crate::engine::Phase;
use crate::session::Session;
use crate::session::playtest::{Flag, Playtest, RATINGS};
use crate::text::{Fallible, Problem, Source};

#[derive(Default)]
pub struct Playtests {
    /// In the order in which they were met.
    pub variants: Vec<Variant>,
    pub remarks: Vec<Remark>,
    pub is_interrupted: bool,
}

/// Why a file does not count, or not all of it.
pub struct Remark {
    pub file: String,
    pub text: String,
}

/// The games with the same deck, the same text in every file of it, and as many players.
pub struct Variant {
    /// The deck, as the host named it.
    pub name: String,
    /// From 1, among those of this name whose files differ.
    pub version: usize,
    pub files: Vec<String>,
    pub people: Summary,
    pub bots: Option<Summary>,
    pub flags: Vec<Flag>,
    pub moves: u64,
    pub moves_by_people: u64,
    pub ratings: Vec<u8>,
    /// The game is the sample, here as in the lab: those at one table share a mood.
    rated: Ratio,
    milliseconds: Ratio,
}

impl Playtests {
    pub fn add(&mut self, source: &Source) {
        if let Err(problem) = self.try_to_add(source) {
            self.remark(&source.name, problem.message());
        }
    }

    pub fn remark(&mut self, file: &str, text: &str) {
        self.remarks.push(Remark { file: file.to_owned(), text: text.to_owned() });
    }

    fn try_to_add(&mut self, source: &Source) -> Fallible<()> {
        let (session, playtest) = Session::of_playtest(source)?;
        let (rules, game) =
            (session.rules()?, session.game().ok_or_else(|| Problem::load("it has no deal"))?);
        if playtest.seats.iter().all(|seat| seat.by_person == 0) && playtest.flags.is_empty() {
            return Err(Problem::load("only bots played it"));
        }
        let is_unfinished = game.phase() == Phase::Playing;
        let rounds = playtest.earlier_rounds as usize..game.round() as usize - usize::from(is_unfinished);
        let experiment = experiment(rules, game.names().len());
        let tally = tally_of(&session, rounds.clone(), &experiment)?;
        if is_unfinished {
            self.remark(&source.name, &format!("round {} was not finished", game.round()));
        }
        let variant = self.variant(&playtest.variant, experiment, rules);
        variant.people.tally.merge(tally);
        variant.files.push(source.name.clone());
        variant.add_times(playtest.milliseconds.get(rounds).unwrap_or_default());
        variant.add_findings(playtest);
        Ok(())
    }

    fn variant(&mut self, name: &str, experiment: Experiment, rules: &Rc<Rulebook>) -> &mut Variant {
        let has_rules = |known: &Variant| {
            let known = &known.people.rules;
            known.spec == rules.spec && known.bundle.differences(&rules.bundle).is_empty()
        };
        let is_it = |known: &Variant| has_rules(known) && known.players() == experiment.players;
        let index = self.variants.iter().position(is_it).unwrap_or(self.variants.len());
        if index == self.variants.len() {
            let namesakes = || self.variants.iter().filter(|known| known.name == name);
            let next = namesakes().map(|known| known.version).max().unwrap_or(0) + 1;
            let version = namesakes().find(|known| has_rules(known)).map_or(next, |known| known.version);
            let tally = Tally::new(rules.catalog(), experiment.players);
            self.variants.push(Variant::new(
                name,
                version,
                Summary::new(experiment, Rc::clone(rules), tally),
            ));
        }
        &mut self.variants[index]
    }
}

/// The gauge needs one, though nobody is to play it.
fn experiment(rules: &Rulebook, players: usize) -> Experiment {
    Experiment {
        spec: rules.spec.clone(),
        bundle: rules.bundle.clone(),
        players,
        seed: 0,
        unit: Unit::Rounds,
        games: 1,
        bots: vec![BotSpec::Random],
        measures_skill: false,
        keeps_rows: false,
    }
}

impl Variant {
    fn new(name: &str, version: usize, people: Summary) -> Self {
        Self {
            name: name.to_owned(),
            version,
            files: Vec::new(),
            people,
            bots: None,
            flags: Vec::new(),
            moves: 0,
            moves_by_people: 0,
            ratings: Vec::new(),
            rated: Ratio::default(),
            milliseconds: Ratio::default(),
        }
    }

    fn add_times(&mut self, rounds: &[u64]) {
        if !rounds.is_empty() {
            let amount = rounds.iter().map(|&time| time.min(u32::MAX.into()) as i64).sum();
            self.milliseconds.add(Fraction { amount, per: rounds.len() as i64 });
        }
    }

    fn add_findings(&mut self, playtest: Playtest) {
        for seat in &playtest.seats {
            self.moves += u64::from(seat.moves);
            self.moves_by_people += u64::from(seat.by_person.min(seat.moves));
        }
        let ratings: Vec<u8> = playtest.ratings.iter().map(|rating| rating.rating).collect();
        if !ratings.is_empty() {
            let amount = ratings.iter().map(|&rating| i64::from(rating)).sum();
            self.rated.add(Fraction { amount, per: ratings.len() as i64 });
        }
        self.ratings.extend(ratings);
        self.flags.extend(playtest.flags);
    }

    pub fn players(&self) -> usize {
        self.people.experiment.players
    }

    pub fn has_rounds(&self) -> bool {
        self.people.tally.games > 0
    }

    pub fn rules(&self) -> &Rc<Rulebook> {
        &self.people.rules
    }

    /// Separate rounds under the same rules and at the same table.
    pub fn for_bots(&self, bot: &BotSpec, rounds: u64, seed: u64) -> Experiment {
        Experiment { bots: vec![bot.clone()], games: rounds, seed, ..self.people.experiment.clone() }
    }

    pub(super) fn minutes(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.milliseconds.mean()?;
        let [value, low, high] = [value, low, high].map(|milliseconds| milliseconds / 60_000.0);
        Some(Estimate { value, low, high })
    }

    pub(super) fn rating(&self) -> Option<Estimate> {
        let bounds = Bounds { low: f64::from(*RATINGS.start()), high: f64::from(*RATINGS.end()) };
        Some(self.rated.sample(bounds, 1)?.estimate(ERROR_RATE))
    }
}
