//! All that can be switched or set in a deck, from what its mods declare, for a page to make fields of.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::folder::{WorkFolder, page_path};
use super::groups::Usage;
use super::protocol::{FieldJson, Form, FormCard, FormMod, FormOption, ModGroup};
use crate::deck::{
    COUNTS, FileKind, Finder, HAND_SIZES, POINTS, Rulebook, TARGETS, bundled, card_key, describe_mod,
};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::engine::{Face, Hook};
use crate::language::BUNDLED_LANGUAGES;
#[cfg(feature = "cli")]
use crate::room::protocol::RuleSwitch;
use crate::script::{Allowed, ModOption, Relation, Script};
use crate::sheet::{self, CardText};
use crate::text::{Result, title_case};

pub fn form(folder: &WorkFolder, deck: &str, usage: &Usage) -> Result<Form> {
    let rules = folder.rules(deck)?;
    let (catalog, language) = (rules.catalog(), rules.language());
    let mut keys = BTreeSet::new();
    let kinds = catalog.all_faces().filter(|(_, info)| keys.insert(card_key(info, catalog)));
    let cards = kinds.map(|(face, _)| card(&rules, face)).collect();
    let mods =
        all_mods(&mut folder.finder(), &rules).into_iter().map(|script| form_mod(&rules, &script, usage));
    Ok(Form {
        name: rules.name.clone(),
        language: language.code().to_owned(),
        languages: BUNDLED_LANGUAGES.map(|(code, _)| code.to_owned()).into(),
        texts: language
            .page_texts("maker")
            .into_iter()
            .map(|(key, text)| (key.into(), text.into()))
            .collect(),
        color_labels: catalog.colors.iter().map(|color| language.name(&color.replace('-', " "))).collect(),
        file: rules.bundle.files.first().filter(|file| file.path.is_some()).map(|file| file.name.clone()),
        parent: rules.extended(),
        seats: (MIN_PLAYERS..=MAX_PLAYERS).filter(|&seats| catalog.check_table(seats).is_ok()).collect(),
        hand_size: number(rules.setting("hand_size"), &HAND_SIZES),
        target: number(rules.setting("target"), &TARGETS),
        colors: catalog.colors.iter().map(ToString::to_string).collect(),
        cards,
        mods: mods.collect(),
    })
}

/// The rules that a served table's host can switch: those that fit the deck and bring no card.
#[cfg(feature = "cli")]
pub fn house_rules(rules: &Rulebook, finder: &mut Finder, usage: &Usage) -> Vec<RuleSwitch> {
    let mods = all_mods(finder, rules).into_iter().map(|script| form_mod(rules, &script, usage));
    let switches =
        mods.filter(|it| matches!(it.group, ModGroup::HouseRule) && (it.is_listed || !it.is_loaded));
    let switch =
        |FormMod { name, title, about, is_loaded, .. }| RuleSwitch { name, title, about, on: is_loaded };
    switches.map(switch).collect()
}

fn number(value: Option<String>, range: &RangeInclusive<i64>) -> FieldJson {
    FieldJson::Number { value, least: *range.start(), most: *range.end() }
}

fn card(rules: &Rulebook, face: Face) -> FormCard {
    let info = rules.catalog().face(face);
    let key = card_key(info, rules.catalog());
    let same_kind = rules.catalog().all_faces().filter(|(_, other)| card_key(other, rules.catalog()) == key);
    FormCard {
        key: key.to_owned(),
        title: sheet::label(rules, face),
        text: CardText::of(rules, face).short,
        name: info.name.clone(),
        labels: same_kind
            .clone()
            .map(|(it, _)| [rules.catalog().spoken_name(it).to_owned(), sheet::with_color(rules, it)])
            .collect(),
        names: same_kind.map(|(_, other)| other.name.clone()).collect(),
        has_color: info.color.is_some(),
        count: number(rules.setting(&format!("{key}.count")), &COUNTS),
        points: number(rules.setting(&format!("{key}.points")), &POINTS),
        mods: rules.mods_of(face).map(|script| script.name.clone()).collect(),
    }
}

/// The deck's own, with its options, and then every other that loads, the user's first.
fn all_mods(finder: &mut Finder, rules: &Rulebook) -> Vec<Rc<Script>> {
    let mut mods = rules.mods().to_vec();
    let own = finder.own(FileKind::Mod, None).into_iter().map(|(name, _)| name);
    for name in own.chain(bundled::names(FileKind::Mod).into_iter().map(str::to_owned)) {
        if mods.iter().all(|known| known.name != name) {
            mods.extend(describe_mod(&name, finder).ok().filter(|it| !is_only_for_import(it)));
        }
    }
    mods
}

/// A bundled mod whose switch would change nothing.
fn is_only_for_import(script: &Script) -> bool {
    let has_a_hook = script.functions().any(|(name, _)| Hook::named(name).is_some());
    let declared = &script.declared;
    script.source.is_bundled() && !has_a_hook && declared.actions.is_empty() && declared.presets.is_empty()
}

fn form_mod(rules: &Rulebook, script: &Rc<Script>, usage: &Usage) -> FormMod {
    let related = |wanted: Relation| {
        let named = script.declared.relations.iter().filter(|it| it.relation == wanted);
        named.map(|it| it.other.clone()).collect()
    };
    let misfit = rules.why_unfit(script);
    FormMod {
        name: script.name.clone(),
        title: rules.language().text(&title(script)),
        group: if misfit.is_some() { ModGroup::Other } else { usage.group(script, rules) },
        about: match misfit {
            Some(reason) => format!("It does not fit: {reason}. {}", script.description),
            None => about(rules, script),
        },
        is_loaded: rules.mods().iter().any(|loaded| Rc::ptr_eq(loaded, script)),
        is_listed: rules.listed_mods.contains(&script.name),
        is_sentence: rules.has_written(&script.source),
        path: script.source.path.is_some().then(|| page_path(&script.source.name)),
        needs: related(Relation::Needs),
        conflicts: related(Relation::Conflicts),
        options: script.declared.options.iter().map(option).collect(),
    }
}

/// Its own, or else that of the one card that it brings.
fn title(script: &Script) -> String {
    let keys = if let [card] = &script.declared.cards[..] { &card.keys[..] } else { &[] };
    let of_card = keys.iter().find(|key| key.name == "title").and_then(|key| key.text().ok());
    let written = script.declared.words.title.as_deref().or(of_card.filter(|title| !title.contains('{')));
    written.map_or_else(|| title_case(&script.name), str::to_owned)
}

/// Its text for players, or its `//!` comment if it has none that this deck can fill in.
fn about(rules: &Rulebook, script: &Script) -> String {
    match sheet::house_rule(rules, script).map(|rule| rule.paragraphs.join(" ")) {
        Some(words) if !script.declared.words.is_empty() && !words.contains('{') => words,
        _ => script.description.clone(),
    }
}

fn option(option: &ModOption) -> FormOption {
    let value = option.value.clone();
    let field = match &option.allowed {
        Allowed::Truth => FieldJson::Switch { value },
        Allowed::Number(range) => number(Some(value), range),
        Allowed::Text => FieldJson::Text { value },
        Allowed::List => FieldJson::List { value },
        Allowed::OneOf(words) => FieldJson::Choice { words: words.clone(), value },
    };
    FormOption { name: option.name.clone(), help: option.help.clone(), field }
}
