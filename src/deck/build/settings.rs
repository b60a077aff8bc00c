//! What can follow a `+` as `KEY=VALUE`, and the values that loaded rules have.

use super::card_settings;
use super::rulebook::Rulebook;
use crate::deck::parse::keys::{self, deck_key};
use crate::script::ModOption;
use crate::text::normalize;

/// The keys of a deck file that are worth offering in a command.
const PLAIN_KEYS: [&str; 12] = [
    "language",
    "hand_size",
    "target",
    "max_turns",
    "without",
    "opening_card",
    "reshuffle",
    "play_on_discards",
    "going_out",
    "places",
    "outcome",
    "ordered_plays",
];

impl Rulebook {
    /// `MOD.OPTION`, for each option of each mod.
    pub(super) fn option_keys(&self) -> impl Iterator<Item = String> {
        self.mods().iter().flat_map(|script| {
            script.declared.options.iter().map(|option| format!("{}.{}", script.name, option.name))
        })
    }

    /// The deck's keys, its mods' options, and its cards' counts and points.
    pub fn setting_keys(&self) -> Vec<String> {
        self.option_keys()
            .chain(PLAIN_KEYS.map(str::to_owned))
            .chain(card_settings::keys_of(self.catalog()))
            .collect()
    }

    /// Whether a mod is loaded only through a card of the same name, so that `NAME.count` is the card's
    /// count.
    pub fn has_card_of_its_own(&self, name: &str) -> bool {
        !self.listed_mods.iter().any(|listed| listed == name)
            && self.catalog().ranks.iter().any(|rank| rank == name)
            && self.option(name, card_settings::COUNT).is_none()
    }

    /// Takes normalized names.
    fn option(&self, owner: &str, name: &str) -> Option<&ModOption> {
        let script = self.mods().iter().find(|script| script.name == owner)?;
        script.declared.options.iter().find(|option| normalize(&option.name) == name)
    }

    /// The value in force, if there is just one.
    pub fn setting(&self, key: &str) -> Option<String> {
        let catalog = self.catalog();
        if let Some((owner, name)) = normalize(key).rsplit_once('.') {
            let of_card = || card_settings::value_of(owner, name, catalog);
            return self.option(owner, name).map(|option| option.value.clone()).or_else(of_card);
        }
        Some(match deck_key(key)? {
            "hand_size" if catalog.format.deals_all => keys::WHOLE_DECK.to_owned(),
            "hand_size" => catalog.hand_size.to_string(),
            "target" => catalog.target.to_string(),
            "rounds" => catalog.rounds?.to_string(),
            "max_turns" => catalog.max_turns.to_string(),
            "opening_card" => catalog.format.opening_card.to_string(),
            "reshuffle" => catalog.format.reshuffles.to_string(),
            "play_on_discards" => catalog.format.plays_on_discards.to_string(),
            "losers_pay" => catalog.format.losers_pay.to_string(),
            "going_out" => keys::WAYS_OUT.word_for(catalog.format.going_out).to_owned(),
            "outcome" => keys::OUTCOMES.word_for(catalog.format.outcome).to_owned(),
            "places" => catalog.format.places.to_string(),
            "ordered_plays" => catalog.format.ordered_plays.to_string(),
            _ => return None,
        })
    }
}
