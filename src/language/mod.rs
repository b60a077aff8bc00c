//! The language that players read: a catalogue of translations, by their English.
//!
//! The program's own sentences are [`Message`]s. Those of decks and mods are looked up as they are shown.

mod gaps;
mod message;
mod pattern;
mod plurals;
mod po;
mod template;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

#[cfg(test)]
pub use self::gaps::{missing_gap, unknown_gap};
pub use self::message::{Message, split_key};
pub(crate) use self::message::{msg, tr, value};
pub use self::pattern::TextList;
use self::pattern::TextPattern;
pub use self::plurals::Plurals;
pub use self::po::{PoEntry, read_po};
pub use self::template::Template;
use crate::text::{Problem, Result, Source, capitalized, normalize, printable};

pub const ENGLISH: &str = "en";
pub const BUNDLED_LANGUAGES: [(&str, &str); 3] =
    [(ENGLISH, ""), ("de", include_str!("de.po")), ("es", include_str!("es.po"))];
/// The program's own sentences, for a new catalogue.
#[cfg(feature = "cli")]
pub const PROGRAM_TEXTS: &str = include_str!("template.pot");

/// A longer text is no name.
const MAX_NAME_BYTES: usize = 60;

/// By default, English with no sentence changed.
#[derive(Default)]
pub struct Language {
    /// As in `pt-br`. Empty for the default.
    code: String,
    plurals: Option<Plurals>,
    /// By key, with its white space made single.
    texts: BTreeMap<String, String>,
    /// The short texts, by their normalized English.
    names: BTreeMap<String, String>,
    patterns: Vec<(TextPattern, String)>,
    /// About translations that leave a gap out, which may be meant.
    pub notes: Vec<Problem>,
}

impl fmt::Debug for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.code())
    }
}

/// The bundled catalogue for a language or one of its regions.
pub fn bundled_language(code: &str) -> Option<&'static str> {
    let bare = normalize(code);
    BUNDLED_LANGUAGES.iter().find(|(known, _)| bare.split('-').next() == Some(known)).map(|(_, text)| *text)
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Language {
    /// With what is bundled of it.
    pub fn of(code: &str) -> Result<Self> {
        let code = normalize(code);
        let is_a_code = code.split('-').next().is_some_and(|bare| (2..=3).contains(&bare.len()))
            && code.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        if !is_a_code {
            return Err(Problem::load(format!("`{code}` is not the code of a language"))
                .help("a code is as in `de`, `es`, `pl` or `pt-BR`"));
        }
        let mut language = Self { plurals: Plurals::of(&code), code, ..Self::default() };
        let bundled = Source::new("bundled", bundled_language(&language.code).unwrap_or_default());
        read_po(&bundled)?.into_iter().for_each(|entry| language.add(entry));
        Ok(language)
    }

    /// A user's catalogue, over the bundled one. Its header names its language, or else its file's name does.
    pub fn read(source: &Source, earlier: Self) -> Result<Self> {
        let entries = read_po(source)?;
        let header = entries.iter().filter(|entry| entry.english.is_empty());
        let named =
            header.flat_map(|it| it.translation.lines()).find_map(|line| line.strip_prefix("Language:"));
        let code = named.map(str::trim).filter(|code| !code.is_empty()).unwrap_or(source.stem());
        let mut language = match normalize(code) == earlier.code {
            true => earlier,
            false => Self::of(code).map_err(|problem| {
                problem
                    .at(source.location(1, 1))
                    .help("the file's header names it, as in \"Language: de\\n\"")
            })?,
        };
        for entry in entries.into_iter().filter(is_usable) {
            let place = || source.location(entry.line, 1);
            if let Some(problem) = gaps::unknown_gap(&entry.english, &entry.translation) {
                return Err(problem.at(place()));
            }
            if let Some(gap) = gaps::missing_gap(&entry.english, &entry.translation) {
                language
                    .notes
                    .push(Problem::load(format!("this translation leaves out `{gap}`")).at(place()));
            }
            language.add(entry);
        }
        Ok(language)
    }

    fn add(&mut self, entry: PoEntry) {
        if !is_usable(&entry) {
            return;
        }
        let (key, translation) = (single_spaced(&entry.key()), printable(entry.translation.trim()));
        if let Some(pattern) = TextPattern::of(&key) {
            self.patterns.push((pattern, translation.replace("${", "{")));
        } else if key.len() <= MAX_NAME_BYTES && entry.context.is_empty() {
            self.names.insert(normalize(&key), translation.clone());
        }
        self.texts.insert(key, translation);
    }

    pub fn code(&self) -> &str {
        if self.code.is_empty() { ENGLISH } else { &self.code }
    }

    pub fn is_english(&self) -> bool {
        self.code().split('-').next() == Some(ENGLISH)
    }

    pub fn plurals(&self) -> Option<&Plurals> {
        self.plurals.as_ref()
    }

    /// What the catalogue has for just this key.
    pub fn entry(&self, key: &str) -> Option<&str> {
        if self.texts.is_empty() { None } else { self.texts.get(&single_spaced(key)).map(String::as_str) }
    }

    /// The translations for a page, whose contexts start with its name.
    pub fn page_texts(&self, page: &str) -> BTreeMap<&str, &str> {
        let of_page = self.texts.iter().filter(|(key, _)| split_key(key).0.starts_with(page));
        of_page.map(|(key, text)| (key.as_str(), text.as_str())).collect()
    }

    /// A gap whose name has a capital gets its value with one.
    pub fn say(&self, Message { key, values }: &Message) -> String {
        let mut look_up = |name: &str| {
            let (_, value) = values.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
            Some(if name.starts_with(char::is_uppercase) { capitalized(value) } else { value.clone() })
        };
        match self.entry(key) {
            Some(text) => template::fill(text, self.plurals(), &mut look_up, &|value| value),
            None => template::fill(split_key(key).1, None, &mut look_up, &|value| value),
        }
    }

    /// A text of a deck or a mod. `value` translates what the mod has put into it.
    pub fn translation(&self, english: &str, value: &dyn Fn(&str) -> String) -> Option<String> {
        let in_other_spelling = || {
            (english.len() <= MAX_NAME_BYTES && !self.names.is_empty())
                .then(|| self.names.get(&normalize(english)))?
        };
        if let Some(text) = self.entry(english).or_else(|| in_other_spelling().map(String::as_str)) {
            return Some(text.to_owned());
        }
        let english = (!self.patterns.is_empty()).then(|| single_spaced(english))?;
        let fitting =
            self.patterns.iter().filter_map(|(it, text)| Some((it.length(), it.values(&english)?, text)));
        let (_, values, text) = fitting.max_by_key(|(length, ..)| *length)?;
        let mut look_up =
            |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, it)| value(it));
        Some(template::fill(text, self.plurals(), &mut look_up, &|value| value))
    }

    /// [`Self::translation`], or the text as it is.
    pub fn text(&self, english: &str) -> String {
        self.translation(english, &|value| self.name(value)).unwrap_or_else(|| english.to_owned())
    }

    /// A name in any of its spellings, such as `draw-two` or `Draw Two`. One of several like things keeps its number.
    pub fn translated_name(&self, name: &str) -> Option<String> {
        if self.names.is_empty() {
            return None;
        }
        let folded = normalize(name);
        let numbered = || {
            let (family, number) = folded.rsplit_once('-').filter(|(_, last)| last.parse::<u16>().is_ok())?;
            Some(format!("{} {number}", self.names.get(family)?))
        };
        let is_shouted = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
        let other_spelling = || self.names.get(&folded).cloned().or_else(numbered);
        let shouted = |text: String| if is_shouted { text.to_uppercase() } else { text };
        self.entry(name).map(str::to_owned).or_else(|| other_spelling().map(shouted))
    }

    /// [`Self::translated_name`], or the name as it is.
    pub fn name(&self, name: &str) -> String {
        self.translated_name(name).unwrap_or_else(|| name.to_owned())
    }

    /// The label of an action, whose name may be made of a rule's.
    pub fn action(&self, name: &str) -> String {
        let words = name.replace('-', " ");
        capitalized(&self.translated_name(&words).unwrap_or_else(|| self.text(&words)))
    }

    /// `a, b and c`.
    pub fn and<T: Display>(&self, items: impl IntoIterator<Item = T>) -> String {
        self.listed(items, msg!("[the end of a list] {one} and {last}"))
    }

    /// `a, b or c`.
    pub fn or<T: Display>(&self, items: impl IntoIterator<Item = T>) -> String {
        self.listed(items, msg!("[the end of a list] {one} or {last}"))
    }

    fn listed<T: Display>(&self, items: impl IntoIterator<Item = T>, ending: Message) -> String {
        let between = |message: Message| {
            let values = vec![("one", "\0".to_owned()), ("last", "\0".to_owned())];
            self.say(&Message { values, ..message }).split('\0').nth(1).unwrap_or(" ").to_owned()
        };
        let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        match items.pop() {
            None => tr!(self, "none"),
            Some(last) if items.is_empty() => last,
            Some(last) => {
                items.join(&between(msg!("[a list] {one}, {last}")))
                    + between(ending).as_str()
                    + last.as_str()
            }
        }
    }

    /// `1 card`, `2 cards`.
    pub fn cards(&self, count: impl Display) -> String {
        tr!(self, "{count} {count: card | cards}", count)
    }
}

fn is_usable(entry: &PoEntry) -> bool {
    !entry.is_fuzzy && !entry.english.is_empty() && !entry.translation.trim().is_empty()
}
