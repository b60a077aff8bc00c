//! Rules and settings that never come into play: the same bots play the same deals with and without.

mod muted;
mod reason;
mod twins;

use serde::{Deserialize, Serialize};

use self::muted::MutedMod;
use self::twins::{Divergence, TwinGames};
use super::edits::{ChangedSetting, DeckEdits, rule_name};
use super::play::{Experiment, Unit};
use super::statistics::Estimate;
use crate::cancel::Cancel;
use crate::deck::Rulebook;
use crate::engine::Rules;
use crate::text::{capitalized, listed, one_line};

/// A change that made no game go otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdleChange {
    /// As the subject of a sentence.
    pub name: String,
    pub reason: String,
    /// Those that were played with it and without.
    pub games: u64,
    /// There is no other change.
    pub is_all: bool,
    /// It was played, but not in games of this kind.
    pub is_only_untried: bool,
}

impl IdleChange {
    pub fn sentence(&self) -> String {
        format!("{} never came into play: {}.", capitalized(&self.name), self.reason)
    }
}

fn mod_words(rules: &Rulebook, name: &str) -> String {
    format!("the {} rule", rule_name(rules, name))
}

fn setting_words(setting: &ChangedSetting) -> String {
    format!("`{}`", one_line(&format!("{}={}", setting.key, setting.new)))
}

/// The experiment is that of `after`, with its bots trained.
pub fn idle_changes(
    before: &Rulebook,
    after: &Rulebook,
    experiment: &Experiment,
    cancel: &Cancel,
) -> Vec<IdleChange> {
    if (&before.spec, &before.bundle) == (&after.spec, &after.bundle) {
        return Vec::new();
    }
    let (edits, twins) = (DeckEdits::between(Some(before), after), TwinGames::new(experiment, after, cancel));
    let names =
        edits.mods.iter().map(|name| mod_words(after, name)).chain(edits.settings.iter().map(setting_words));
    let names: Vec<String> = names.collect();
    let name =
        if names.is_empty() { "the difference between the decks".to_owned() } else { listed(names, "and") };
    let guess = || match (&edits.mods[..], &edits.settings[..]) {
        ([name], _) => reason::in_code(&twins, name, None),
        ([], [setting]) => of_setting(&twins, setting),
        ([], []) => reason::shared_files(before, after),
        _ => None,
    };
    if let Some(all) = if_idle(&twins, &*before.host, name, guess) {
        return vec![IdleChange { is_all: true, ..all }];
    }
    let of_settings = edits.settings.iter().filter_map(|setting| {
        let spec = after.spec.clone().with(&format!("{}={}", setting.key, setting.old));
        let without = Rulebook::load(&spec, &mut &after.bundle, false).ok()?;
        if_idle(&twins, &*without.host, setting_words(setting), || of_setting(&twins, setting))
    });
    edits
        .mods
        .iter()
        .filter_map(|name| idle_mod(after, name, experiment, cancel))
        .chain(of_settings)
        .collect()
}

/// `None` too for a mod that does its work by what it declares.
pub fn idle_mod(
    rules: &Rulebook,
    name: &str,
    experiment: &Experiment,
    cancel: &Cancel,
) -> Option<IdleChange> {
    let twins = TwinGames::new(experiment, rules, cancel);
    if_idle(&twins, &MutedMod::new(rules, name)?, mod_words(rules, name), || {
        reason::in_code(&twins, name, None)
    })
}

/// The share of the experiment's games that a mod changes.
pub fn share_in_play(
    rules: &Rulebook,
    name: &str,
    experiment: &Experiment,
    cancel: &Cancel,
) -> Option<Estimate> {
    TwinGames::new(experiment, rules, cancel).share_that_differs(&MutedMod::new(rules, name)?)
}

fn of_setting(twins: &TwinGames<'_>, setting: &ChangedSetting) -> Option<String> {
    let (owner, option) = setting.key.rsplit_once('.')?;
    reason::in_code(twins, owner, Some(option))
}

fn if_idle(
    twins: &TwinGames<'_>,
    without: &dyn Rules,
    name: String,
    guess: impl FnOnce() -> Option<String>,
) -> Option<IdleChange> {
    let (divergence, games) = twins.compare(without);
    if divergence == Divergence::Play || games == 0 {
        return None;
    }
    let (experiment, bots) = (twins.experiment, twins.experiment.bot_names());
    let differ =
        |others: Option<TwinGames<'_>>| others.is_some_and(|it| it.compare(without).0 == Divergence::Play);
    let untried = if differ(twins.with_slips()) {
        Some(format!(
            "it matters only when someone forgets a call, bluffs, challenges or misplays, and `{bots}` did not"
        ))
    } else if experiment.unit == Unit::Rounds && differ(Some(twins.as_matches())) {
        Some("it acts only between rounds or in later ones, so it needs `--matches`".to_owned())
    } else if divergence == Divergence::LegalMoves {
        Some(format!("it changes which moves are allowed, but `{bots}` chose the same ones anyway"))
    } else if divergence == Divergence::Sight {
        Some(format!("it changes which hands are seen, but `{bots}` made no use of that"))
    } else {
        None
    };
    let is_only_untried = untried.is_some();
    let reason = untried.unwrap_or_else(|| {
        let games = experiment.unit.count(games);
        guess().map_or_else(
            || format!("each of {games} went the same way without it"),
            |why| format!("in {games}, {why}"),
        )
    });
    Some(IdleChange { name, reason, games, is_all: false, is_only_untried })
        .filter(|_| !twins.cancel.is_cancelled())
}
