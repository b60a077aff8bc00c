//! What a page is told of the deck: its cards, their pictures and the rules sheet.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::deck::Rulebook;
use crate::engine::Color;
use crate::language::tr;
use crate::picture::{Fonts, Painter, Style, color_mark};
use crate::room::protocol::{
    ColorJson, DeckJson, FaceInfoJson, FaceJson, FromRoom, SheetEntry, SheetJson, SheetSection, SheetTable,
    encode,
};
use crate::sheet::{Body, CardText, Section, Sheet, with_color};
use crate::text::digest_of;

const PROTOCOL: u32 = 1;

pub struct Deck {
    rules: Rc<Rulebook>,
    /// Changes with the rules and with the release, so a picture can be cached for ever.
    pub id: String,
    pub message: String,
    /// Every face, and then the back.
    drawings: OnceCell<Vec<String>>,
}

impl Deck {
    pub fn of(rules: &Rc<Rulebook>) -> Self {
        let texts: Vec<&str> = rules.bundle.files.iter().map(|file| file.text.as_str()).collect();
        let id = digest_of(&format!("{} {} {}", env!("CARGO_PKG_VERSION"), rules.spec, texts.join("\0")));
        let message = encode(&FromRoom::Deck(&message(rules, &id)));
        Self { rules: Rc::clone(rules), id, message, drawings: OnceCell::new() }
    }

    pub fn is_of(&self, rules: &Rc<Rulebook>) -> bool {
        Rc::ptr_eq(&self.rules, rules)
    }

    /// Every picture that the message names, by its key.
    pub fn pictures(&self) -> impl Iterator<Item = (String, String)> {
        let catalog = self.rules.catalog();
        let faces = (0..catalog.faces.len()).map(|face| face.to_string());
        let colors = (0..catalog.colors.len()).map(|color| format!("color-{color}"));
        let keys = faces.chain(colors).chain(["back".to_owned()]).map(|name| format!("{}-{name}", self.id));
        keys.filter_map(|key| self.picture(&key).map(|svg| (key, svg)))
    }

    pub fn picture(&self, key: &str) -> Option<String> {
        let name = key.strip_prefix(&self.id)?.strip_prefix('-')?;
        if let Some(color) = name.strip_prefix("color-") {
            let color = color.parse().ok().filter(|&color| color < self.rules.catalog().colors.len())?;
            return Some(color_mark(self.rules.looks.color(Color::new(color))));
        }
        let (back, faces) = self.drawings.get_or_init(|| drawings(&self.rules)).split_last()?;
        if name == "back" { Some(back.clone()) } else { faces.get(name.parse::<usize>().ok()?).cloned() }
    }
}

fn drawings(rules: &Rulebook) -> Vec<String> {
    let fonts = Fonts::default();
    let painter = Painter::new(rules, &fonts, Style::default());
    let faces = rules.catalog().all_faces().map(|(face, _)| painter.face_as_far_as_possible(face));
    faces.chain([painter.back_as_far_as_possible()]).map(|drawing| drawing.svg).collect()
}

fn message<'a>(rules: &'a Rulebook, id: &'a str) -> DeckJson<'a> {
    let (catalog, language) = (rules.catalog(), rules.language());
    let colors = (0..=u8::MAX).zip(&catalog.colors).map(|(number, name)| ColorJson {
        name,
        label: language.name(&name.replace(['-', '_'], " ")),
        shade: rules.looks.color(Color::new(number.into())).shade.to_string(),
        picture: format!("{id}-color-{number}"),
    });
    let faces = catalog.all_faces().map(|(face, info)| {
        let text = CardText::of(rules, face);
        FaceInfoJson {
            name: catalog.spoken_name(face),
            label: match info.color.filter(|_| catalog.color_word == "suit") {
                Some(suit) => {
                    tr!(language, "{card} of {suit}", card = text.name, suit = catalog.spoken_color(suit))
                }
                None => with_color(rules, face),
            },
            color: info.color.map(|color| catalog.color_name(color)),
            picture: format!("{id}-{}", face.0),
            short: text.short,
            rule: text.full,
        }
    });
    let Sheet { description, sections, .. } = Sheet::of(rules);
    DeckJson {
        protocol: PROTOCOL,
        id,
        name: rules.title(),
        language: language.code(),
        texts: language.page_texts("table"),
        color_word: rules.color_word(),
        colors: colors.collect(),
        faces: faces.collect(),
        back: format!("{id}-back"),
        several: catalog.takes_several_cards(),
        ordered: catalog.format.ordered_plays,
        plays_on_discards: catalog.format.plays_on_discards,
        stakes: catalog.format.outcome.into(),
        sheet: SheetJson { description, sections: sections.into_iter().map(section).collect() },
    }
}

fn section(Section { heading, body }: Section) -> SheetSection {
    let mut section = SheetSection { heading, ..SheetSection::default() };
    match body {
        Body::List(items) => section.list = Some(items),
        Body::Table { header, rows } => section.table = Some(SheetTable { header, rows }),
        Body::Entries(entries) => {
            let entries = entries.into_iter().map(|it| SheetEntry {
                title: it.title,
                face: it.face.map(FaceJson::from),
                paragraphs: it.paragraphs,
            });
            section.entries = Some(entries.collect());
        }
    }
    section
}
