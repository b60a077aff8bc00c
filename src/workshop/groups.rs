//! Which mods are worth offering first, judged by how the bundled decks use them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::Serialize;

use super::folder::Folder;
use crate::deck::{FileKind, Rulebook, bundled};
use crate::script::Script;
use crate::text::normalize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    HouseRule,
    /// It brings a card of its own.
    Card,
    /// It was written for a game of another family, or for a card that it does not bring.
    Other,
}

/// One bundled deck's use of a mod.
struct Use {
    family: Option<String>,
    is_house_rule: bool,
}

/// By the mod's name. It takes loading every bundled deck, so it waits until it is wanted.
#[derive(Default)]
pub struct Usage(OnceCell<BTreeMap<String, Vec<Use>>>);

impl Usage {
    pub fn group(&self, script: &Script, rules: &Rulebook) -> Group {
        let brings_card = brings_card(script);
        let family = family_of(rules);
        let suits = |it: &Use| it.family == family && (brings_card || it.is_house_rule);
        let uses = self.0.get_or_init(uses_in_bundled_decks).get(&script.name);
        let is_on = rules.listed_mods.contains(&script.name);
        if !is_on && uses.is_some_and(|uses| !uses.iter().any(suits)) {
            Group::Other
        } else if brings_card {
            Group::Card
        } else {
            Group::HouseRule
        }
    }
}

fn brings_card(script: &Script) -> bool {
    let mut keys = script.declared.cards.iter().flat_map(|card| &card.keys);
    keys.any(|key| normalize(&key.name).starts_with("rank"))
}

/// The deck that it comes from in the end; or none, if it has only what every deck has, so that its
/// mods would do in any other such deck.
fn family_of(rules: &Rulebook) -> Option<String> {
    let catalog = rules.catalog();
    if catalog.zones.is_empty()
        && catalog.properties.is_empty()
        && !catalog.is_two_sided()
        && !catalog.has_whole_plays()
    {
        return None;
    }
    let first = rules.bundle.links.iter().rfind(|link| link.kind == FileKind::Deck);
    first.map(|link| rules.bundle.files[link.to].stem().to_owned())
}

fn uses_in_bundled_decks() -> BTreeMap<String, Vec<Use>> {
    let mut uses: BTreeMap<String, Vec<Use>> = BTreeMap::new();
    for rules in bundled::names(FileKind::Deck).into_iter().flat_map(|name| Folder::default().rules(name)) {
        for script in rules.mods() {
            let is_house_rule = rules.general_mods().any(|general| general.name == script.name);
            uses.entry(script.name.clone())
                .or_default()
                .push(Use { family: family_of(&rules), is_house_rule });
        }
    }
    uses
}
