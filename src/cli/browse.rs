//! `wildcraft list` and `wildcraft show`.

use std::path::Path;

use serde_json::{Value, json};

use super::args::{SheetFormat, ShowArgs};
use super::output::{note, say, say_json};
use crate::deck::{DeckSpec, FileKind, Finder, Library, Rulebook, bundled, describe_mod};
use crate::engine::{Format, ZoneInfo};
use crate::picture::{Fonts, Painter, Style};
use crate::script::Script;
use crate::session::load_rules;
use crate::sheet::{self, CardText, Sheet, mod_text};
use crate::text::{Problem, Result, normalize, one_line, printable, table};
use crate::view::{BOLD, paint, value_json};

const SUMMARY_WIDTH: usize = 74;

/// The files as a command in the working folder finds them.
pub fn finder() -> Finder {
    Finder::new(&crate::files::usual(), Path::new(""))
}

/// A deck as a word of the command line names it, where the shell has taken the quotes away.
pub fn deck_argument(text: &str) -> Result<DeckSpec> {
    DeckSpec::parse_unquoted(text, Path::is_file)
}

/// The user's own file goes before a bundled one, and between equals a deck goes first.
pub fn names_a_mod(name: &str) -> bool {
    let is_own = |kind| finder().own(kind, None).iter().any(|(own, _)| *own == normalize(name));
    let is_found = |kind| finder().find(kind, name, None).is_ok();
    !is_own(FileKind::Deck) && (is_own(FileKind::Mod) || !is_found(FileKind::Deck) && is_found(FileKind::Mod))
}

/// The user's own names and then the bundled ones, each with whether it is the user's.
fn names(kind: FileKind) -> Vec<(String, bool)> {
    let mut names: Vec<(String, bool)> =
        finder().own(kind, None).into_iter().map(|(name, _)| (name, true)).collect();
    let bundled = bundled::names(kind).into_iter().filter(|name| !names.iter().any(|(own, _)| own == name));
    names.extend(bundled.map(|name| (name.to_owned(), false)).collect::<Vec<_>>());
    names
}

fn description(kind: FileKind, name: &str) -> String {
    let described = match kind {
        FileKind::Deck => DeckSpec::parse(name)
            .and_then(|spec| load_rules(&spec, &mut finder(), false))
            .map(|rules| rules.description),
        _ => describe_mod(name, &mut finder()).map(|script| script.description.clone()),
    };
    described.unwrap_or_else(|problem| format!("(does not load: {})", problem.message()))
}

/// The first sentence, cut to fit a line.
fn summary(description: &str) -> String {
    let line = description.lines().next().unwrap_or_default();
    let sentence = line.find(". ").map_or(line, |end| &line[..=end]);
    match textwrap::wrap(sentence, SUMMARY_WIDTH).as_slice() {
        [] => String::new(),
        [whole] => whole.to_string(),
        [first, ..] => format!("{first}…"),
    }
}

pub fn list(as_json: bool) {
    let mut all = json!({});
    for kind in [FileKind::Deck, FileKind::Mod] {
        let entries: Vec<_> = names(kind)
            .into_iter()
            .map(|(name, is_own)| (description(kind, &name), one_line(&name), is_own))
            .collect();
        if as_json {
            all[kind.folder()] = entries
                .iter()
                .map(|(text, name, is_own)| json!({ "name": name, "description": text, "bundled": !is_own }))
                .collect();
            continue;
        }
        let rows = entries.iter().map(|(text, name, is_own)| {
            vec![format!("  {name}{}", if *is_own { " (yours)" } else { "" }), summary(text)]
        });
        say(format!(
            "{}\n{}\n",
            paint(BOLD, if kind == FileKind::Deck { "Decks" } else { "Mods" }),
            table(&[], rows, 2)
        ));
    }
    if as_json {
        say_json(&all);
    } else {
        say(
            "Add a mod to a deck with `+`, as in `wildcraft minecraft+stacking`. `wildcraft show NAME` says more.",
        );
    }
}

pub fn show(args: &ShowArgs) -> Result<()> {
    let name = args.name.as_str();
    let is_mod = !name.contains('+') && names_a_mod(name);
    if args.source {
        let source = finder().find(if is_mod { FileKind::Mod } else { FileKind::Deck }, name, None)?;
        say(printable(source.text.replace('\t', "    ").trim_end()));
    } else if is_mod && args.format != SheetFormat::Text {
        return Err(Problem::syntax("`--format` is for a deck's rules sheet")
            .help(format!("add the mod to a deck, as in `classic+{name}`")));
    } else if is_mod {
        let script = describe_mod(name, &mut finder())?;
        if args.json { say_json(&mod_json(&script)) } else { say(mod_text(&script).trim_end()) }
    } else {
        let mods = || names(FileKind::Mod).into_iter().map(|(name, _)| name);
        let unknown = |problem: Problem| {
            if problem.message().starts_with("there is no deck") {
                problem.suggest(name, mods())
            } else {
                problem
            }
        };
        let rules = load_rules(&deck_argument(name)?, &mut finder(), false).map_err(unknown)?;
        rules.warnings.iter().for_each(|warning| note(format!("warning: {}", warning.located_message())));
        match args.format {
            _ if args.json => say_json(&deck_json(&rules)),
            SheetFormat::Text => say(Sheet::of(&rules).text().trim_end()),
            SheetFormat::Markdown => say(Sheet::of(&rules).markdown().trim_end()),
            SheetFormat::Html => say(sheet::html(&rules, &drawings(&rules)?).trim_end()),
        }
    }
    Ok(())
}

fn drawings(rules: &Rulebook) -> Result<Vec<String>> {
    let fonts = Fonts::default();
    let painter = Painter::new(rules, &fonts, Style::default());
    rules.catalog().all_faces().map(|(face, _)| Ok(painter.face(face)?.svg)).collect()
}

fn mod_json(script: &Script) -> Value {
    let options = script.declared.options.iter().map(|option| {
        json!({ "name": option.name, "value": option.value, "default": option.default, "allowed": option.allowed().to_string(), "help": option.help })
    });
    let actions =
        script.declared.actions.iter().map(|action| json!({ "name": action.name, "help": action.help }));
    json!({ "name": script.name, "description": script.description, "options": options.collect::<Value>(), "actions": actions.collect::<Value>() })
}

fn deck_json(rules: &Rulebook) -> Value {
    let catalog = rules.catalog();
    let cards = catalog.all_faces().map(|(face, info)| {
        let text = CardText::of(rules, face);
        let mut card = json!({
            "name": info.name,
            "color": info.color.map(|color| catalog.color_name(color)),
            "rank": catalog.rank_name(info.rank),
            "count": info.copies,
            "points": info.points,
            "wild": info.wild,
            "side": if info.side == crate::engine::Side::Front { "front" } else { "back" },
            "mods": rules.mods_of(face).map(|script| script.name.as_str()).collect::<Value>(),
            "title": text.name,
            "text": text.short,
            "rules": text.full,
        });
        if !catalog.properties.is_empty() {
            card["properties"] =
                catalog.properties.iter().cloned().zip(info.properties.iter().map(value_json)).collect();
        }
        card
    });
    let house_rules = rules.general_mods().filter_map(|script| {
        let rule = sheet::house_rule(rules, script)?;
        Some(json!({ "mod": script.name, "title": rule.title, "rules": rule.paragraphs }))
    });
    let mut deck = json!({
        "name": rules.name,
        "description": rules.description,
        "colors": catalog.colors,
        "hand_size": catalog.hand_size,
        "target": catalog.target,
        "max_turns": catalog.max_turns,
        "cards": cards.collect::<Value>(),
        "mods": rules.mods().iter().map(|script| mod_json(script)).collect::<Value>(),
        "how_to_play": sheet::how_to_play(rules),
        "house_rules": house_rules.collect::<Value>(),
    });
    let Format { deals_all, opening_card, reshuffles, places, ordered_plays } = catalog.format;
    if deals_all {
        deck["hand_size"] = "all".into();
    }
    if catalog.format != Format::default() {
        let keys = [
            ("opening_card", opening_card),
            ("reshuffle", reshuffles),
            ("places", places),
            ("ordered_plays", ordered_plays),
        ];
        keys.into_iter().for_each(|(key, value)| deck[key] = value.into());
    }
    if !catalog.zones.is_empty() {
        let owner = |zone: &ZoneInfo| if zone.per_player { "player" } else { "table" };
        let zones = catalog
            .zones
            .iter()
            .map(|zone| json!({ "name": zone.name, "owner": owner(zone), "deal": zone.deal }));
        deck["zones"] = zones.collect();
    }
    deck
}
