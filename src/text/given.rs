//! A named value as a user wrote it, in a deck, on a command line or in a mod.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Location, Problem, Result, normalize};

/// Finds where something was written. That can be slow, so it is deferred until there is an error to show.
pub type Locator = Rc<dyn Fn() -> Option<Location>>;

/// A value as it was written; what it means depends on who reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    One(String),
    List(Vec<String>),
}

/// A named value from a deck, a command line or another mod.
#[derive(Clone)]
pub struct Given {
    pub name: String,
    pub value: Literal,
    pub locate: Locator,
    /// A bundled file may set an option that a user's older copy of the mod lacks.
    pub is_bundled: bool,
}

impl Given {
    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::load(message).at((self.locate)())
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Literal::One(text) => Ok(text.trim()),
            Literal::List(_) => Err(self.problem(format!("`{}` takes one value, not a list", self.name))),
        }
    }

    /// A list, or one value with commas between its items.
    pub fn list(&self) -> Vec<&str> {
        match &self.value {
            Literal::One(text) => text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect(),
            Literal::List(items) => items.iter().map(|item| item.trim()).collect(),
        }
    }

    pub fn number(&self, allowed: &RangeInclusive<i64>) -> Result<i64> {
        let text = self.text()?;
        text.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
            let (name, low, high) = (&self.name, allowed.start(), allowed.end());
            self.problem(format!("`{name}` must be a whole number from {low} to {high}, not `{text}`"))
        })
    }

    pub fn truth(&self) -> Result<bool> {
        let text = normalize(self.text()?);
        truth_of(&text)
            .ok_or_else(|| self.problem(format!("`{}` must be true or false, not `{text}`", self.name)))
    }
}

pub fn truth_of(text: &str) -> Option<bool> {
    match normalize(text).as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}
