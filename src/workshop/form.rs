//! All that can be switched or set in a deck, from what its mods declare, for a page to make fields of.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde_json::{Value, json};

use super::folder::Folder;
use super::groups::Usage;
use crate::deck::{
    COUNTS, FileKind, HAND_SIZES, POINTS, Rulebook, TARGETS, bundled, card_key, describe_mod, is_path,
};
use crate::engine::Face;
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::script::{Allowed, ModOption, Relation, Script};
use crate::sheet::{self, CardText};
use crate::text::{Result, title_case};

pub fn form(folder: &Folder, deck: &str, usage: &Usage) -> Result<Value> {
    let rules = folder.rules(deck)?;
    let catalog = rules.catalog();
    let mut keys = BTreeSet::new();
    let kinds = catalog.all_faces().filter(|(_, info)| keys.insert(card_key(info, catalog)));
    let cards: Value = kinds.map(|(face, _)| card(&rules, face)).collect();
    let mods = all_mods(folder, &rules).into_iter().map(|script| switch(&rules, &script, usage));
    Ok(json!({
        "name": rules.name,
        "file": rules.bundle.files.first().filter(|file| file.path.is_some()).map(|file| &file.name),
        "parent": parent_of(&rules),
        "seats": (MIN_PLAYERS..=MAX_PLAYERS).filter(|&seats| catalog.check_table(seats).is_ok()).collect::<Value>(),
        "handSize": number(&rules, "hand_size", &HAND_SIZES),
        "target": number(&rules, "target", &TARGETS),
        "cards": cards,
        "mods": mods.collect::<Value>(),
    }))
}

/// The deck that it extends, as a command would name it.
fn parent_of(rules: &Rulebook) -> Option<String> {
    let link = rules.bundle.links.iter().find(|link| link.kind == FileKind::Deck && link.from == Some(0))?;
    Some(if is_path(&link.reference) {
        format!("./{}", rules.bundle.files[link.to].name)
    } else {
        link.reference.clone()
    })
}

/// Its value is `null` where cards of one name differ in it.
fn number(rules: &Rulebook, key: &str, range: &RangeInclusive<i64>) -> Value {
    json!({ "kind": "number", "value": rules.setting(key), "least": range.start(), "most": range.end() })
}

/// One kind of card, in all its colours.
fn card(rules: &Rulebook, face: Face) -> Value {
    let info = rules.catalog().face(face);
    let key = card_key(info, rules.catalog());
    let same_kind = rules.catalog().faces.iter().filter(|other| card_key(other, rules.catalog()) == key);
    json!({
        "key": key,
        "title": sheet::label(rules, face),
        "text": CardText::of(rules, face).short,
        "name": info.name,
        "names": same_kind.map(|other| other.name.as_str()).collect::<Value>(),
        "hasColor": info.color.is_some(),
        "count": number(rules, &format!("{key}.count"), &COUNTS),
        "points": number(rules, &format!("{key}.points"), &POINTS),
        "mods": rules.mods_of(face).map(|script| script.name.as_str()).collect::<Value>(),
    })
}

/// The deck's own, with its options, and then every other that loads, the user's first.
fn all_mods(folder: &Folder, rules: &Rulebook) -> Vec<Rc<Script>> {
    let mut mods = rules.mods().to_vec();
    let own = folder.finder().own(FileKind::Mod, None).into_iter().map(|(name, _)| name);
    for name in own.chain(bundled::names(FileKind::Mod).into_iter().map(str::to_owned)) {
        if mods.iter().all(|known| known.name != name) {
            mods.extend(describe_mod(&name, &mut folder.finder()));
        }
    }
    mods
}

fn switch(rules: &Rulebook, script: &Rc<Script>, usage: &Usage) -> Value {
    let is_loaded = rules.mods().iter().any(|loaded| Rc::ptr_eq(loaded, script));
    let related = |wanted: Relation| -> Value {
        let named = script.declared.relations.iter().filter(|(relation, ..)| *relation == wanted);
        named.map(|(_, other, _)| other.as_str()).collect()
    };
    json!({
        "name": script.name,
        "title": title(script),
        "about": about(rules, script),
        "group": usage.group(script, rules),
        "isLoaded": is_loaded,
        "isListed": rules.listed_mods.contains(&script.name),
        "path": script.source.path.is_some().then_some(&script.source.name),
        "needs": related(Relation::Needs),
        "conflicts": related(Relation::Conflicts),
        "options": script.declared.options.iter().map(option).collect::<Value>(),
    })
}

/// Its own, or else that of the one card that it brings.
fn title(script: &Script) -> String {
    let keys = if let [card] = &script.declared.cards[..] { &card.keys[..] } else { &[] };
    let of_card = keys.iter().find(|key| key.name == "title").and_then(|key| key.text().ok());
    let written = script.declared.words.title.as_deref().or(of_card.filter(|title| !title.contains('{')));
    written.map_or_else(|| title_case(&script.name), str::to_owned)
}

/// In its words for players, since its `//!` comment is for modders; unless this deck cannot fill their gaps.
fn about(rules: &Rulebook, script: &Script) -> String {
    match sheet::house_rule(rules, script).map(|rule| rule.paragraphs.join(" ")) {
        Some(words) if !script.declared.words.is_empty() && !words.contains('{') => words,
        _ => script.description.clone(),
    }
}

fn option(option: &ModOption) -> Value {
    let mut field = match &option.allowed {
        Allowed::Truth => json!({ "kind": "switch" }),
        Allowed::Number(range) => json!({ "kind": "number", "least": range.start(), "most": range.end() }),
        Allowed::Text => json!({ "kind": "text" }),
        Allowed::List => json!({ "kind": "list" }),
        Allowed::OneOf(words) => json!({ "kind": "choice", "words": words }),
    };
    field["value"] = option.value.as_str().into();
    json!({ "name": option.name, "help": option.help, "field": field })
}
