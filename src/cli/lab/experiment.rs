//! Getting an experiment ready: loading its deck and training its bots.

use crate::bots::{BotSpec, PolicyCache};
use crate::cancel::Cancel;
use crate::cli::args::finder;
use crate::cli::terminal::ShareBar;
use crate::deck::{DeckSpec, Rulebook};
use crate::lab::{Experiment, Unit};
use crate::session::load_rules;
use crate::text::{Result, one_line};

pub fn load_deck(spec: &DeckSpec) -> Result<Rulebook> {
    load_rules(spec, &mut finder(), false).map_err(|problem| problem.within(one_line(&spec.to_string())))
}

/// The experiment with its bots trained.
pub fn trained(
    experiment: &Experiment,
    rules: &Rulebook,
    policies: &mut PolicyCache,
    cancel: &Cancel,
) -> Experiment {
    let bar = ShareBar::of_training();
    experiment.trained(rules, policies, &mut |share| {
        bar.show(share);
        !cancel.is_cancelled()
    })
}

/// Separate rounds, with no rows kept and no measure of skill.
pub fn rounds_of(rules: &Rulebook, players: usize, seed: u64, games: u64, bots: Vec<BotSpec>) -> Experiment {
    let (spec, bundle, unit) = (rules.spec.clone(), rules.bundle.clone(), Unit::Rounds);
    Experiment { spec, bundle, players, seed, unit, games, bots, measures_skill: false, keeps_rows: false }
}
