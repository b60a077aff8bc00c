//! How two versions of a deck differ, in the words of their sheets.

use super::{Body, Sheet, add_new, house_rule};
use crate::deck::Rulebook;
use crate::language::tr;

/// One thing that a sheet says, with what it is about if it has a title.
#[derive(PartialEq)]
struct SheetFact {
    title: Option<String>,
    text: String,
}

/// A sentence for each card or rule that was added, changed or removed.
pub fn rule_changes(old: &Rulebook, new: &Rulebook) -> Vec<String> {
    let language = new.language();
    let [before, now] = [old, new].map(statements);
    let added: Vec<&SheetFact> = now.iter().filter(|it| !before.contains(it)).collect();
    let mut changes: Vec<String> = Vec::new();
    for SheetFact { title, text } in &added {
        add_new(&mut changes, [title.as_ref().map_or(text.clone(), |title| format!("{title}: {text}"))]);
    }
    let is_reworded = added.iter().any(|it| it.title.is_none());
    for SheetFact { title, text } in before.iter().filter(|it| !now.contains(it)) {
        match title {
            Some(_) if now.iter().any(|it| it.title == *title) => {}
            Some(title) => add_new(&mut changes, [tr!(language, "{title} is gone.", title)]),
            None if is_reworded => {}
            None => changes.push(tr!(language, "No longer: {text}", text)),
        }
    }
    // A script can change while its text on the sheet does not.
    let mut untold = edited_titles(old, new);
    untold.retain(|title| !added.iter().any(|it| it.title.as_ref() == Some(title)));
    if !untold.is_empty() {
        changes.push(tr!(language, "There is a change to {titles}.", titles = language.and(untold)));
    }
    changes
}

fn statements(rules: &Rulebook) -> Vec<SheetFact> {
    let mut all = Vec::new();
    for section in Sheet::of(rules).sections {
        match section.body {
            Body::List(items) => all.extend(items.into_iter().map(|text| SheetFact { title: None, text })),
            Body::Entries(entries) => all.extend(
                entries
                    .into_iter()
                    .map(|it| SheetFact { title: Some(it.title), text: it.paragraphs.join(" ") }),
            ),
            Body::Table { header, rows } => {
                for row in rows {
                    let cells = header.iter().zip(&row).skip(1).filter(|(_, cell)| !cell.is_empty());
                    let cells: Vec<String> = cells
                        .map(|(name, cell)| {
                            format!(
                                "{} {cell}",
                                if rules.language().is_english() {
                                    name.to_lowercase()
                                } else {
                                    name.clone()
                                }
                            )
                        })
                        .collect();
                    let title = row.first().map(|card| tr!(rules.language(), "The card {card}", card));
                    all.push(SheetFact { title, text: cells.join(", ") + "." });
                }
            }
        }
    }
    all
}

/// The cards and house rules whose scripts have another text.
fn edited_titles(old: &Rulebook, new: &Rulebook) -> Vec<String> {
    let is_edited = |script: &&std::rc::Rc<crate::script::Script>| {
        old.mods()
            .iter()
            .any(|was| was.name == script.name && was.source.text.trim() != script.source.text.trim())
    };
    let mut titles = Vec::new();
    for (face, _) in new.catalog().all_faces().filter(|&(face, _)| new.mods_of(face).any(|it| is_edited(&it)))
    {
        add_new(&mut titles, [new.card_name(face)]);
    }
    let rules = new.general_mods().filter(is_edited).filter_map(|script| house_rule(new, script));
    add_new(&mut titles, rules.map(|entry| entry.title));
    titles
}
