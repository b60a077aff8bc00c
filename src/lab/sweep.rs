//! `--vary` and `--target`: the settings that a comparison goes through.

use super::measure::Measure;
use crate::deck::DeckSpec;
use crate::text::{Fallible, Problem, fold, listed, one_line};

pub const MAX_SETTINGS: usize = 200;

/// One variant of a comparison.
#[derive(Clone)]
pub struct Setting {
    pub spec: DeckSpec,
    pub players: usize,
    /// The deck as it was given, and the value of each varied key.
    pub deck: String,
    pub varied: Vec<(String, String)>,
}

/// A figure, and the value that it should come near to.
#[derive(Clone, Copy)]
pub struct Target {
    pub(super) measure: Measure,
    pub(super) value: f64,
}

impl Target {
    /// `turns=40`, or just `40` for turns.
    pub fn parse(text: &str) -> Fallible<Self> {
        let (key, value) = text.split_once('=').unwrap_or(("turns", text));
        let keys = || Measure::ALL.map(|measure| measure.info().key);
        let measure = Measure::ALL
            .into_iter()
            .find(|measure| fold(measure.info().key) == fold(key))
            .ok_or_else(|| {
                Problem::syntax(format!("there is no figure `{key}`"))
                    .suggest(key, keys())
                    .help(format!("the figures: {}", listed(keys(), "and")))
            })?;
        let number =
            value.trim().trim_end_matches('%').parse().ok().filter(|number: &f64| number.is_finite());
        Ok(Self {
            measure,
            value: number.ok_or_else(|| Problem::syntax(format!("a target is a number, not `{value}`")))?,
        })
    }
}

fn too_many() -> Problem {
    Problem::syntax(format!("a comparison has at most {MAX_SETTINGS} variants"))
        .help("vary fewer values at once")
}

/// `0..6` takes in both ends; `a,b,c` is a list.
fn values(text: &str) -> Fallible<Vec<String>> {
    let mut values = Vec::new();
    for item in text.split(',').map(str::trim) {
        match item
            .split_once("..")
            .map(|(low, high)| (low.parse::<i64>(), high.trim_start_matches('=').parse::<i64>()))
        {
            None if !item.is_empty() => values.push(item.to_owned()),
            Some((Ok(low), Ok(high))) if high.abs_diff(low) >= MAX_SETTINGS as u64 && low < high => {
                return Err(too_many());
            }
            Some((Ok(low), Ok(high))) if low <= high => {
                values.extend((low..=high).map(|value| value.to_string()))
            }
            _ => {
                return Err(Problem::syntax(format!("`{item}` is no value or range"))
                    .help("write `0..6`, which has both ends, or `2,4,6`"));
            }
        }
    }
    Ok(values)
}

/// Every deck with every combination of the varied values.
pub fn settings(decks: &[String], players: usize, varied: &[String]) -> Fallible<Vec<Setting>> {
    let start = |deck: &String| {
        Ok(Setting {
            spec: DeckSpec::from_argument(deck)?,
            players,
            deck: one_line(deck),
            varied: Vec::new(),
        })
    };
    let mut settings: Vec<Setting> = decks.iter().map(start).collect::<Fallible<_>>()?;
    for text in varied {
        let wrong = || {
            Problem::syntax(format!("`--vary {text}` needs the form KEY=VALUES"))
                .help("for example `--vary creeper.extra=0..6`")
        };
        let (key, values) =
            text.split_once('=').ok_or_else(wrong).and_then(|(key, text)| Ok((key.trim(), values(text)?)))?;
        if settings[0].varied.iter().any(|(earlier, _)| fold(earlier) == fold(key)) {
            return Err(Problem::syntax(format!("`{key}` is varied twice")));
        }
        if settings.len() * values.len() > MAX_SETTINGS {
            return Err(too_many());
        }
        let pairs = settings.iter().flat_map(|setting| values.iter().map(move |value| (setting, value)));
        settings = pairs.map(|(setting, value)| setting.with(key, value)).collect::<Fallible<_>>()?;
    }
    match settings.len() {
        0 | 1 => {
            Err(Problem::syntax("there is nothing to compare")
                .help("name two decks, or add `--vary KEY=VALUES`"))
        }
        2..=MAX_SETTINGS => Ok(settings),
        _ => Err(too_many()),
    }
}

impl Setting {
    fn with(&self, key: &str, value: &str) -> Fallible<Self> {
        let mut setting = self.clone();
        setting.varied.push((one_line(key), one_line(value)));
        if fold(key) == "players" {
            setting.players = value
                .parse()
                .map_err(|_| Problem::syntax(format!("`{value}` is not a number of players")))?;
        } else {
            setting.spec = setting.spec.with(&format!("{key}={value}"));
        }
        Ok(setting)
    }
}
