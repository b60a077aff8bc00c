//! Which mods are worth offering first, judged by how the bundled decks use them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::folder::WorkFolder;
use super::protocol::ModGroup;
use crate::deck::{FileKind, Rulebook, bundled};
use crate::script::Script;
use crate::text::normalize;

/// One bundled deck's use of a mod.
struct ModUse {
    family: Option<String>,
    is_house_rule: bool,
}

/// By the mod's name. Lazy, since it loads every bundled deck.
#[derive(Default)]
pub struct Usage(OnceCell<BTreeMap<String, Vec<ModUse>>>);

impl Usage {
    pub fn group(&self, script: &Script, rules: &Rulebook) -> ModGroup {
        let brings_card = brings_card(script);
        let family = family_of(rules);
        let suits = |it: &ModUse| it.family == family && (brings_card || it.is_house_rule);
        let uses = self.0.get_or_init(uses_in_bundled_decks).get(&script.name);
        let is_on = rules.listed_mods.contains(&script.name);
        if !is_on && uses.is_some_and(|uses| !uses.iter().any(suits)) {
            ModGroup::Other
        } else if brings_card {
            ModGroup::Card
        } else {
            ModGroup::HouseRule
        }
    }
}

fn brings_card(script: &Script) -> bool {
    let mut keys = script.declared.cards.iter().flat_map(|card| &card.keys);
    keys.any(|key| normalize(&key.name).starts_with("rank"))
}

/// The root of the deck's `extends` chain. `None` for a deck with no special mechanics, since all such
/// decks can share mods.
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

fn uses_in_bundled_decks() -> BTreeMap<String, Vec<ModUse>> {
    let mut uses: BTreeMap<String, Vec<ModUse>> = BTreeMap::new();
    for rules in bundled::names(FileKind::Deck).into_iter().flat_map(|name| WorkFolder::default().rules(name))
    {
        for script in rules.mods() {
            let is_house_rule = rules.general_mods().any(|general| general.name == script.name);
            uses.entry(script.name.clone())
                .or_default()
                .push(ModUse { family: family_of(&rules), is_house_rule });
        }
    }
    uses
}
