//! What a page is told of the deck: its cards, their pictures and the rules sheet.

use std::cell::OnceCell;
use std::rc::Rc;

use serde_json::{Value, json};

use crate::deck::Rulebook;
use crate::engine::{Color, Face};
use crate::picture::{Fonts, Painter, Style, color_mark};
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
        Self {
            message: message(rules, &id).to_string(),
            rules: Rc::clone(rules),
            id,
            drawings: OnceCell::new(),
        }
    }

    pub fn rules(&self) -> &Rc<Rulebook> {
        &self.rules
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
            let color =
                color.parse().ok().filter(|&color| usize::from(color) < self.rules.catalog().colors.len())?;
            return Some(color_mark(self.rules.looks.color(Color(color))));
        }
        let (back, faces) = self.drawings.get_or_init(|| drawings(&self.rules)).split_last()?;
        if name == "back" { Some(back.clone()) } else { faces.get(name.parse::<usize>().ok()?).cloned() }
    }
}

fn drawings(rules: &Rulebook) -> Vec<String> {
    let fonts = Fonts::default();
    let painter = Painter::new(rules, &fonts, Style::default());
    let faces = rules.catalog().all_faces().map(|(face, _)| painter.face_as_far_as_possible(face));
    faces.chain([painter.back()]).map(|drawing| drawing.svg).collect()
}

fn message(rules: &Rulebook, id: &str) -> Value {
    let catalog = rules.catalog();
    let color = |(number, name): (u8, &String)| {
        let shade = rules.looks.color(Color(number)).shade.to_string();
        json!({ "name": name, "shade": shade, "picture": format!("{id}-color-{number}") })
    };
    let face = |face: Face| {
        let (info, text) = (catalog.face(face), CardText::of(rules, face));
        let label = match info.color.filter(|_| rules.color_word() == "suit") {
            Some(suit) => format!("{} of {}", text.name, catalog.color_name(suit)),
            None => with_color(rules, face),
        };
        json!({
            "name": info.name,
            "label": label,
            "color": info.color.map(|color| catalog.color_name(color)),
            "picture": format!("{id}-{}", face.0),
            "short": text.short,
            "rule": text.full,
        })
    };
    let sheet = Sheet::of(rules);
    json!({
        "type": "deck",
        "protocol": PROTOCOL,
        "id": id,
        "name": rules.name,
        "colorWord": rules.color_word(),
        "colors": (0..=u8::MAX).zip(&catalog.colors).map(color).collect::<Value>(),
        "faces": catalog.all_faces().map(|(number, _)| face(number)).collect::<Value>(),
        "back": format!("{id}-back"),
        "several": catalog.takes_several_cards(),
        "ordered": catalog.format.ordered_plays,
        "sheet": { "description": sheet.description, "sections": sheet.sections.iter().map(section).collect::<Value>() },
    })
}

fn section(Section { heading, body }: &Section) -> Value {
    match body {
        Body::List(items) => json!({ "heading": heading, "list": items }),
        Body::Table { header, rows } => {
            json!({ "heading": heading, "table": { "header": header, "rows": rows } })
        }
        Body::Entries(entries) => {
            let entries = entries.iter().map(|entry| {
                json!({ "title": entry.title, "face": entry.face.map(|face| face.0), "paragraphs": entry.paragraphs })
            });
            json!({ "heading": heading, "entries": entries.collect::<Value>() })
        }
    }
}
