//! One `--vary`: a key, its values, and what each does to a deck.

use crate::deck::{Rulebook, deck_key, is_path, mod_name};
use crate::text::{Problem, Result, normalize, truth_of};

const OFF_AND_ON: &str = "off,on";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KnobKind {
    Players,
    /// The key is a mod, which is on or off.
    Mod,
    Setting,
}

pub struct Knob {
    pub key: String,
    pub kind: KnobKind,
    /// Never empty.
    pub values: Vec<String>,
}

impl Knob {
    /// Each is `KEY=VALUES`, or a mod. `too_many` is the error for more than `max_values`.
    pub fn parse_all(texts: &[String], max_values: usize, too_many: fn() -> Problem) -> Result<Vec<Self>> {
        let mut knobs: Vec<Self> = Vec::new();
        for text in texts {
            let knob = Self::parse(text, max_values, too_many)?;
            if knobs.iter().any(|earlier| earlier.name() == knob.name()) {
                return Err(Problem::syntax(format!("`{}` is varied twice", knob.key)));
            }
            knobs.push(knob);
        }
        Ok(knobs)
    }

    fn parse(text: &str, max_values: usize, too_many: fn() -> Problem) -> Result<Self> {
        let (key, list) = text.split_once('=').unwrap_or((text, OFF_AND_ON));
        let (key, values) = (key.trim(), values(list, max_values, too_many)?);
        let may_be_a_mod = is_path(key) || !key.contains('.') && deck_key(key).is_none();
        let kind = match values.iter().all(|value| truth_of(value).is_some()) {
            _ if normalize(key) == "players" => KnobKind::Players,
            true if may_be_a_mod => KnobKind::Mod,
            _ => KnobKind::Setting,
        };
        if key.is_empty() || kind != KnobKind::Mod && !text.contains('=') {
            return Err(Problem::syntax(format!("`--vary {text}` needs the form KEY=VALUES"))
                .help("for example `--vary creeper.extra=0..6`, or `--vary stacking=off,on`"));
        }
        if kind == KnobKind::Players
            && let Some(value) = values.iter().find(|value| value.parse::<usize>().is_err())
        {
            return Err(Problem::syntax(format!("`{value}` is not a number of players")));
        }
        let key = if kind == KnobKind::Mod { key.trim_start_matches('+') } else { key };
        Ok(Self { key: key.to_owned(), kind, values })
    }

    /// The canonical spelling of its key.
    pub fn name(&self) -> String {
        match self.kind {
            KnobKind::Mod => mod_name(&self.key),
            _ => deck_key(&self.key).map_or_else(|| normalize(&self.key), str::to_owned),
        }
    }

    /// Whether it is an option of the mod that `switch` turns on and off, or a setting of its card.
    pub fn belongs_to(&self, switch: &Self) -> bool {
        let owner = self.key.rsplit_once('.').map(|(owner, _)| normalize(owner));
        self.kind == KnobKind::Setting && switch.kind == KnobKind::Mod && owner == Some(switch.name())
    }

    /// What must follow a `+` for `original` to have this value, if anything. Only a mod needs the rules.
    pub fn addition(&self, value: &str, original: Option<&Rulebook>) -> Option<String> {
        let name = self.name();
        let is_loaded = original.is_some_and(|rules| rules.catalog().mods.contains(&name));
        match self.kind {
            KnobKind::Players => None,
            KnobKind::Setting => Some(format!("{}={value}", self.key)),
            KnobKind::Mod if truth_of(value) == Some(true) => {
                (!is_loaded || is_path(&self.key)).then(|| self.key.clone())
            }
            KnobKind::Mod if !is_loaded => None,
            // A mod that came with its card goes with it.
            KnobKind::Mod if original.is_some_and(|rules| rules.has_card_of_its_own(&name)) => {
                Some(format!("{name}.count=0"))
            }
            KnobKind::Mod => Some(format!("without={name}")),
        }
    }
}

/// `0..6` includes both ends; `a,b,c` is a list.
fn values(text: &str, max_values: usize, too_many: fn() -> Problem) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in text.split(',').map(str::trim) {
        let ends = item.split_once("..");
        match ends.map(|(low, high)| {
            (low.trim().parse::<i64>(), high.trim_start_matches('=').trim().parse::<i64>())
        }) {
            None if !item.is_empty() => values.push(item.to_owned()),
            Some((Ok(low), Ok(high))) if low <= high => {
                values.extend((low..=high).take(max_values + 1).map(|value| value.to_string()))
            }
            _ => {
                return Err(Problem::syntax(format!("`{item}` is no value or range"))
                    .help("write `0..6`, which has both ends, or `2,4,6`"));
            }
        }
        if values.len() > max_values {
            return Err(too_many());
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_may_stand_around_values_and_ranges() {
        assert_eq!(values("1 .. 3, 5", 9, || Problem::syntax("too many")).unwrap(), ["1", "2", "3", "5"]);
    }
}
