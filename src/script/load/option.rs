//! A mod's options, and the values that decks give them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, ImmutableString};

use crate::language::Language;
use crate::script::api::values::{as_range, expected, to_value};
use crate::text::{Given, Literal, Result, listed, normalize, one_line, title_case};

/// A script's value, as a deck would write it.
pub(super) fn literal(value: &Dynamic) -> Result<Literal> {
    let word = |value: &Dynamic| match value {
        _ if value.is_string() || value.is_int() || value.is_bool() => Ok(value.to_string()),
        _ if let Some(range) = as_range(&to_value(value)) => {
            Ok(format!("{}..{}", range.start(), range.end()))
        }
        _ => Err(expected("a number, text, true or false, or a list of them", value)),
    };
    match value.read_lock::<Array>() {
        Some(list) => list.iter().map(word).collect::<Result<_>>().map(Literal::List),
        None => word(value).map(Literal::One),
    }
}

/// The ranks that a deck calls by names such as `+4`, which a list would otherwise take for numbers.
pub type SignedRanks = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub enum Allowed {
    Truth,
    Number(RangeInclusive<i64>),
    Text,
    OneOf(Vec<String>),
    List,
}

/// An option that a mod has declared, with the value in force.
#[derive(Clone, Debug)]
pub struct ModOption {
    pub name: String,
    pub help: String,
    pub default: String,
    pub value: String,
    pub allowed: Allowed,
}

impl ModOption {
    /// Returns the option and its value for the script.
    pub(super) fn declare(
        name: &str,
        default: &Dynamic,
        allowed: Option<&Dynamic>,
        help: &str,
        given: Option<&Given>,
        signed_ranks: &SignedRanks,
    ) -> Result<(Self, Dynamic)> {
        let allowed = Allowed::from_script(default, allowed)?;
        let own = Given {
            name: name.to_owned(),
            value: literal(default)?,
            locate: Rc::new(|| None),
            is_bundled: false,
        };
        let checked_default = allowed
            .read(&own, default, &SignedRanks::new())
            .map_err(|problem| problem.within("the default"))?;
        let value = given.map_or(Ok(checked_default), |given| allowed.read(given, default, signed_ranks))?;
        let shown = |value: &Dynamic| match literal(value) {
            Ok(Literal::List(items)) => one_line(&items.join(",")),
            _ => one_line(&value.to_string()),
        };
        let (name, help) = (one_line(name), one_line(help));
        Ok((Self { name, help, default: shown(default), value: shown(&value), allowed }, value))
    }

    /// The value, as a sentence would have it.
    pub fn in_words(&self, language: &Language) -> String {
        match &self.allowed {
            Allowed::Truth => if self.value == "true" { "yes" } else { "no" }.to_owned(),
            Allowed::List if !self.value.is_empty() => {
                language.and(self.value.split(',').map(|item| language.name(&title_case(item))))
            }
            _ => self.value.clone(),
        }
    }

    /// The allowed values, in words.
    pub fn allowed(&self) -> impl fmt::Display {
        match &self.allowed {
            Allowed::Truth => "true or false".to_owned(),
            Allowed::Number(range) if *range == Allowed::ANY_NUMBER => "a whole number".to_owned(),
            Allowed::Number(range) => format!("{} to {}", range.start(), range.end()),
            Allowed::Text => "text".to_owned(),
            Allowed::OneOf(words) => listed(words, "or"),
            Allowed::List => "a list".to_owned(),
        }
    }
}

impl Allowed {
    const ANY_NUMBER: RangeInclusive<i64> = -1_000_000..=1_000_000;

    fn from_script(default: &Dynamic, allowed: Option<&Dynamic>) -> Result<Self> {
        let Some(allowed) = allowed else {
            return Ok(match default {
                _ if default.is_bool() => Self::Truth,
                _ if default.is_int() => Self::Number(Self::ANY_NUMBER),
                _ if default.is_array() => Self::List,
                _ => Self::Text,
            });
        };
        if let Some(range) = allowed.read_lock::<RangeInclusive<i64>>() {
            Ok(Self::Number(range.clone()))
        } else if let Some(range) = allowed.read_lock::<Range<i64>>() {
            Ok(Self::Number(range.start..=range.end.saturating_sub(1)))
        } else if let Ok(Literal::List(words)) = literal(allowed) {
            Ok(Self::OneOf(words))
        } else {
            Err(expected("a range such as `0..=9`, or a list of the allowed values", allowed))
        }
    }

    fn read(&self, given: &Given, default: &Dynamic, signed_ranks: &SignedRanks) -> Result<Dynamic> {
        let number_or_text = |word: &str| word.parse::<i64>().map_or_else(|_| word.into(), Dynamic::from);
        Ok(match self {
            Self::Truth => given.truth()?.into(),
            Self::Number(range) => given.number(range)?.into(),
            Self::Text => ImmutableString::from(given.text()?).into(),
            Self::List => given
                .list()
                .into_iter()
                .map(|item| {
                    signed_ranks
                        .get(item)
                        .map_or_else(|| number_or_text(&normalize(item)), |rank| rank.into())
                })
                .collect::<Array>()
                .into(),
            Self::OneOf(words) => {
                let text = given.text()?;
                let word = words.iter().find(|word| normalize(word) == normalize(text)).ok_or_else(|| {
                    let message = format!("`{}` must be {}, not `{text}`", given.name, listed(words, "or"));
                    given.problem(message).suggest(text, words)
                })?;
                if default.is_int() { number_or_text(word) } else { word.as_str().into() }
            }
        })
    }
}
