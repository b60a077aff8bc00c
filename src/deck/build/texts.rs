//! All that a deck and its mods say to players, for translators.

use super::rulebook::Rulebook;
use super::templates::in_words;
use crate::deck::parse::property::VARIANT;
use crate::engine::Value;
use crate::language::TextList;
use crate::script::Script;
use crate::text::title_case;

pub struct PlayerText {
    pub english: String,
    /// The name of the file that has it.
    pub file: String,
    pub is_bundled: bool,
}

impl Rulebook {
    /// Each text once. One that is only a filled-in form of an earlier one is left out.
    pub fn texts(&self) -> Vec<PlayerText> {
        let catalog = self.catalog();
        let mut own = vec![self.name.clone()];
        own.extend(self.own_texts.iter().map(|it| it.text.to_string()));
        own.extend(catalog.colors.iter().map(|color| color.replace('-', " ")));
        own.extend(
            catalog
                .zones
                .iter()
                .map(|it| it.wording.title_or(it.family.as_ref().map_or(&it.name, |it| &it.0))),
        );
        for (face, info) in catalog.all_faces() {
            let words = self.card_words(face);
            own.push(title_case(catalog.rank_name(info.rank)));
            own.extend(
                [&words.title, &words.text, &words.rules].into_iter().flatten().map(|it| it.text.to_string()),
            );
            own.extend(self.property(face, VARIANT).map(|it| title_case(&in_words(self.language(), it))));
        }
        for (index, name) in catalog.properties.iter().enumerate().filter(|(_, name)| *name != VARIANT) {
            if catalog.match_by == Some(index) || !self.any_mod_reads(name) {
                own.push(name.replace('_', " "));
            }
            let values = catalog.faces.iter().filter_map(|face| face.properties.get(index));
            own.extend(
                values.filter_map(|it| if let Value::Text(it) = it { Some(it.to_string()) } else { None }),
            );
        }
        let mut list = TextList::default();
        let mut all = Vec::new();
        let mut add = |texts: Vec<String>, file: &str, is_bundled: bool| {
            let new = texts.into_iter().filter(|text| list.add(text));
            all.extend(new.map(|english| PlayerText { english, file: file.to_owned(), is_bundled }));
        };
        // A rule in sentences is told in the deck's language from the start.
        for script in self.mod_list.scripts.iter().filter(|it| !self.has_written(&it.source)) {
            for member in script.family() {
                add(member.texts(), &member.source.name, member.source.is_bundled());
            }
            if script.declared.words.is_empty() {
                add(described(script), &script.source.name, script.source.is_bundled());
            }
        }
        if let Some(deck) = self.bundle.files.first() {
            add(self.written.iter().filter_map(|it| it.rule.title.clone()).collect(), &deck.name, false);
            add(own, &deck.name, deck.is_bundled());
        }
        all
    }
}

/// What the sheet says of a mod that has no words for players.
fn described(script: &Script) -> Vec<String> {
    let helps = script.declared.options.iter().map(|option| option.help.clone());
    std::iter::once(script.description.clone()).chain(helps).collect()
}
