//! The values of each card's properties, from all the entries that mention them.

use std::collections::BTreeSet;

use super::faces::{FaceDraft, Faces};
use crate::deck::limits::MAX_PROPERTIES;
use crate::deck::parse::property::{PropertyDraft, VARIANT};
use crate::engine::Value;
use crate::text::{Problem, Result, one_line};

/// Every property that an entry names, even one for cards that have been removed.
pub struct PropertyTable {
    pub names: Vec<String>,
    /// What a card has where no entry says otherwise.
    missing: Vec<Value>,
}

impl PropertyTable {
    pub fn of(sides: &[Faces]) -> Result<Self> {
        check_cards_named(sides)?;
        let all = || sides.iter().flat_map(Faces::all_property_entries).flat_map(|entry| &entry.properties);
        let mut names: Vec<String> = Vec::new();
        for property in all() {
            if names.contains(&property.name) {
                continue;
            }
            if names.len() == MAX_PROPERTIES {
                let message = format!("a deck has at most {MAX_PROPERTIES} properties");
                return Err(Problem::load(message).at((property.locate)()));
            }
            names.push(property.name.clone());
        }
        let missing = |name: &String| {
            let values = all().filter(|property| property.name == *name).flat_map(PropertyDraft::values);
            let mut values = values.filter(|value| **value != Value::Nothing).peekable();
            let is_flag = values.peek().is_some() && values.all(|value| matches!(value, Value::Bool(_)));
            if is_flag { Value::Bool(false) } else { Value::Nothing }
        };
        let mut missing: Vec<Value> = names.iter().map(missing).collect();
        if sides.iter().flat_map(|side| &side.faces).any(|face| face.variant.is_some()) {
            names.push(VARIANT.to_owned());
            missing.push(Value::Nothing);
        }
        Ok(Self { names, missing })
    }

    /// A card's values, in the order of `names`. The last entry that gives a value wins.
    pub fn of_face(&self, face: &FaceDraft, side: &Faces) -> Vec<Value> {
        let (name, mut values) = (face.name(), self.missing.clone());
        let entries = side.all_property_entries().filter(|entry| entry.applies_to(face));
        for property in entries.flat_map(|entry| &entry.properties) {
            if let Some(value) = property.value_for([&name, &face.rank].into_iter().chain(&face.color))
                && let Some(index) = self.names.iter().position(|name| *name == property.name)
            {
                values[index] = if *value == Value::Nothing { &self.missing[index] } else { value }.clone();
            }
        }
        if let (Some(variant), Some(last)) = (&face.variant, values.last_mut()) {
            *last = Value::Text(variant.as_str().into());
        }
        values
    }
}

/// Only a deck's own entries are checked, since a mod may serve decks with other cards.
fn check_cards_named(sides: &[Faces]) -> Result<()> {
    for side in sides {
        if let Some(entry) =
            side.property_entries.iter().find(|entry| !side.faces.iter().any(|face| entry.applies_to(face)))
        {
            return Err(entry
                .problem("no card has this entry's `colors` and `variant`")
                .help("a new card needs a `rank`"));
        }
        let of_cards = side.faces.iter().flat_map(|face| [face.name(), face.rank.clone()]);
        let known: BTreeSet<String> = of_cards.chain(side.colors.iter().cloned()).collect();
        let properties = side.property_entries.iter().flat_map(|entry| &entry.properties);
        let mut named = properties.flat_map(|property| &property.for_some);
        if let Some((name, (_, locate))) = named.find(|(name, _)| !known.contains(*name)) {
            return Err(Problem::load(format!("the deck has no rank, colour or card `{}`", one_line(name)))
                .at(locate())
                .suggest(name, &known));
        }
    }
    Ok(())
}
