//! Giving players other names in the middle of a game.

use std::rc::Rc;

use super::{Game, Value};

impl Game {
    /// Mods know a player by name, so what they remember is renamed too. `None` if a mod has built a
    /// name into longer text, where it cannot be told from other words.
    pub fn renamed(&self, names: &Rc<[String]>) -> Option<Self> {
        let renaming = Renaming { old: &self.names, new: names };
        let values = |values: &[Value]| values.iter().map(|it| renaming.value(it)).collect::<Option<_>>();
        let statuses = self.statuses.iter().map(|it| renaming.value(it).unwrap_or_else(|| it.clone()));
        (names.len() == self.names.len()).then_some(Self {
            names: Rc::clone(names),
            memory: values(&self.memory)?,
            statuses: statuses.collect(),
            ..self.clone()
        })
    }
}

struct Renaming<'a> {
    old: &'a [String],
    new: &'a [String],
}

impl Renaming<'_> {
    fn text(&self, text: &Rc<str>) -> Option<Rc<str>> {
        let pairs = || self.old.iter().zip(self.new);
        if let Some((_, new)) = pairs().find(|(old, _)| **old == **text) {
            return Some(new.as_str().into());
        }
        pairs().all(|(old, new)| old == new || !text.contains(old)).then(|| Rc::clone(text))
    }

    fn value(&self, value: &Value) -> Option<Value> {
        Some(match value {
            Value::Text(text) => Value::Text(self.text(text)?),
            Value::List(items) => items.iter().map(|item| self.value(item)).collect::<Option<_>>()?,
            Value::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| self.text(key).zip(self.value(value)));
                Value::map(entries.collect::<Option<Vec<_>>>()?)
            }
            other => other.clone(),
        })
    }
}
