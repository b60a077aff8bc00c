//! The properties that a deck gives its cards, which scripts read as `card.NAME`.

use std::collections::{BTreeMap, BTreeSet};

use super::cards::plain_number;
use super::faces::{FaceDraft, Faces};
use super::limits::{MAX_NAME, MAX_PROPERTIES};
use super::yaml::{KeyValue, YamlValue};
use crate::engine::Value;
use crate::engine::limits::MAX_POINTS;
use crate::script::{GivenProperty, PropertyValues, is_card_property};
use crate::text::{Given, Literal, Locator, Problem, Result, normalize, one_line};

/// The property through which scripts read a card's `variant`.
pub const VARIANT: &str = "variant";

/// What one entry says about one property.
#[derive(Clone)]
pub struct Property {
    name: String,
    for_all: Option<Value>,
    /// By a card's name, a rank or a colour.
    for_some: BTreeMap<String, (Value, Locator)>,
    locate: Locator,
}

pub fn read_properties(node: &YamlValue<'_>) -> Result<Vec<Property>> {
    let hint = |problem: Problem| problem.help("write `properties: { NAME: VALUE }`");
    let mut properties = Vec::new();
    for KeyValue { key, value, .. } in node.entries("`properties`").map_err(hint)? {
        let name = key.text().unwrap_or_default();
        let values = if value.is_map() {
            let one = |entry: KeyValue<'_>| Ok((entry.name, entry.value.given_or_blank(name)?));
            PropertyValues::ByCard(value.entries(name)?.into_iter().map(one).collect::<Result<_>>()?)
        } else {
            PropertyValues::Same(value.given_or_blank(name)?)
        };
        properties.push(Property::read(&GivenProperty {
            name: name.to_owned(),
            values,
            locate: key.locator(),
        })?);
    }
    Ok(properties)
}

impl Property {
    pub fn read(given: &GivenProperty) -> Result<Self> {
        check_name(&given.name).map_err(|problem| problem.at((given.locate)()))?;
        let mut property = Self {
            name: given.name.clone(),
            for_all: None,
            for_some: BTreeMap::new(),
            locate: given.locate.clone(),
        };
        match &given.values {
            PropertyValues::Same(given) => property.for_all = Some(value(given)?),
            PropertyValues::ByCard(values) => {
                for (cards, given) in values {
                    property
                        .for_some
                        .insert(plain_number(normalize(cards)), (value(given)?, given.locate.clone()));
                }
            }
        }
        Ok(property)
    }

    fn value_for(&self, name: &String, face: &FaceDraft) -> Option<&Value> {
        let mut nearest_first = [name, &face.rank].into_iter().chain(&face.color);
        let found = nearest_first.find_map(|key| self.for_some.get(key));
        found.map(|(value, _)| value).or(self.for_all.as_ref())
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        self.for_some.values().map(|(value, _)| value).chain(&self.for_all)
    }
}

fn check_name(name: &str) -> Result<()> {
    let shown: String = one_line(name).chars().take(MAX_NAME).collect();
    if is_card_property(name) || name == VARIANT {
        return Err(Problem::load(format!("`card.{name}` has a meaning already"))
            .help("give the property another name"));
    }
    if name.len() > MAX_NAME {
        return Err(Problem::load(format!("the name `{shown}` is longer than {MAX_NAME} letters")));
    }
    let problem = Problem::load(format!("`card.{shown}` could not be written in a script"));
    if !rhai::is_valid_identifier(name) {
        return Err(problem.help("start with a letter, and use letters, digits and `_`"));
    }
    if rhai::Engine::new_raw().compile_expression(format!("card.{name}")).is_err() {
        return Err(problem.help("the language keeps that word for itself; give the property another name"));
    }
    Ok(())
}

fn value(given: &Given) -> Result<Value> {
    match &given.value {
        Literal::One(word) => plain_value(word, given),
        Literal::List(words) => {
            words.iter().map(|word| plain_value(word, given)).collect::<Result<_>>().map(Value::List)
        }
    }
}

/// As with ranks, `7` is a number and `+2` is text.
fn plain_value(word: &str, given: &Given) -> Result<Value> {
    let word = word.trim();
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = digits.chars().all(|letter| letter.is_ascii_digit() || letter == '.')
        && digits.parse::<f64>().is_ok();
    Ok(match word.to_lowercase().as_str() {
        "" => Value::Nothing,
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        _ if is_number => {
            let one = Given { value: Literal::One(word.to_owned()), ..given.clone() };
            Value::Number(one.number(&(-MAX_POINTS..=MAX_POINTS))?)
        }
        _ => Value::Text(one_line(word).into()),
    })
}

/// Every property that an entry names, even one for cards that have been removed.
pub struct Properties {
    pub names: Vec<String>,
    /// What a card has where no entry says otherwise.
    missing: Vec<Value>,
}

impl Properties {
    pub fn of(sides: &[Faces]) -> Result<Self> {
        check_cards_named(sides)?;
        let all = || sides.iter().flat_map(Faces::property_entries).flat_map(|entry| &entry.properties);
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
            let values = all().filter(|property| property.name == *name).flat_map(Property::values);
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

    /// A card's values, in the order of `names`. The last entry to give one has its way.
    pub fn of_face(&self, face: &FaceDraft, side: &Faces) -> Vec<Value> {
        let (name, mut values) = (face.name(), self.missing.clone());
        let entries = side.property_entries().filter(|entry| entry.is_about(face));
        for property in entries.flat_map(|entry| &entry.properties) {
            if let Some(value) = property.value_for(&name, face)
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
            side.described.iter().find(|entry| !side.faces.iter().any(|face| entry.is_about(face)))
        {
            return Err(entry
                .problem("no card has this entry's `colors` and `variant`")
                .help("a new card needs a `rank`"));
        }
        let of_cards = side.faces.iter().flat_map(|face| [face.name(), face.rank.clone()]);
        let known: BTreeSet<String> = of_cards.chain(side.colors.iter().cloned()).collect();
        let properties = side.described.iter().flat_map(|entry| &entry.properties);
        let mut named = properties.flat_map(|property| &property.for_some);
        if let Some((name, (_, locate))) = named.find(|(name, _)| !known.contains(*name)) {
            return Err(Problem::load(format!("the deck has no rank, colour or card `{}`", one_line(name)))
                .at(locate())
                .suggest(name, &known));
        }
    }
    Ok(())
}
