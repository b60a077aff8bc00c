//! `DECK+MOD+KEY=VALUE`: a deck as a command names it.

use std::fmt;
use std::path::Path;

use super::kind::{FileKind, is_named_like_a_pack};
use crate::files::{self, Files};
use crate::text::{Problem, Result, Source, normalize};

pub const DEFAULT_DECK: &str = "minecraft";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckSpec {
    pub(in crate::deck) deck: String,
    pub(in crate::deck) additions: Vec<Addition>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    Mod(String),
    Setting { key: String, value: String },
}

impl Addition {
    pub(in crate::deck) fn file(&self) -> Option<(FileKind, &str)> {
        match self {
            Self::Mod(reference) => Some((FileKind::Mod, reference)),
            Self::Setting { key, value } => {
                (normalize(key) == "language").then_some((FileKind::Language, value))
            }
        }
    }
}

impl Default for DeckSpec {
    fn default() -> Self {
        Self { deck: DEFAULT_DECK.to_owned(), additions: Vec::new() }
    }
}

/// Whether a reference is a path, as opposed to a bare name.
pub fn is_path(reference: &str) -> bool {
    let ending = Path::new(reference).extension().map(|ending| ending.to_ascii_lowercase());
    reference.contains(['/', '\\'])
        || ending.is_some_and(|ending| ["yaml", "yml", "rhai", "po"].iter().any(|known| ending == *known))
}

/// The name by which options and other mods know a mod.
pub fn mod_name(reference: &str) -> String {
    if is_path(reference) { normalize(Source::new(reference, "").stem()) } else { normalize(reference) }
}

impl DeckSpec {
    /// Quotes protect a `+` in a path or a value.
    pub fn parse(text: &str) -> Result<Self> {
        let mut parts = Vec::new();
        let mut part = String::new();
        let mut quote = None;
        for letter in text.chars() {
            match (quote, letter) {
                (Some(open), _) if letter == open => quote = None,
                (None, '"') => quote = Some(letter),
                // Anywhere else it is an apostrophe.
                (None, '\'') if part.trim().is_empty() || part.ends_with('=') => quote = Some(letter),
                (None, '+') => parts.push(std::mem::take(&mut part)),
                _ => part.push(letter),
            }
        }
        parts.push(part);
        if quote.is_some() {
            return Err(Problem::syntax(format!("a quote in `{text}` is never closed")));
        }
        let mut parts = parts.iter().map(|part| part.trim());
        let first = parts.next().filter(|deck| !deck.is_empty());
        let mut spec =
            first.map_or_else(Self::default, |deck| Self { deck: deck.to_owned(), additions: Vec::new() });
        for part in parts {
            if part.is_empty() {
                return Err(Problem::syntax(format!("`{text}` has a `+` with nothing after it")));
            }
            spec = spec.with(part);
        }
        Ok(spec)
    }

    /// [`Self::parse`] for text that has lost its quotes. The deck is the longest start of it for
    /// which `is_file` holds, since a `+` may be part of a path.
    pub fn parse_unquoted(text: &str, is_file: impl Fn(&Path) -> bool) -> Result<Self> {
        let cuts = text.match_indices('+').map(|(at, _)| at).chain([text.len()]);
        let names_a_file =
            |start: &str| (is_path(start) || is_named_like_a_pack(start)) && is_file(Path::new(start));
        match cuts.rev().find(|&at| names_a_file(&text[..at])) {
            Some(at) => Ok(Self { deck: text[..at].to_owned(), ..Self::parse(&text[at..])? }),
            None => Self::parse(text),
        }
    }

    /// With one more `MOD` or `KEY=VALUE`.
    pub fn with(mut self, part: &str) -> Self {
        // A mod's path may have a `=` in it.
        let is_script = part.to_lowercase().ends_with(".rhai");
        self.additions.push(match part.split_once('=') {
            Some((key, value)) if !is_script => {
                Addition::Setting { key: key.trim().to_owned(), value: value.trim().to_owned() }
            }
            _ => Addition::Mod(part.to_owned()),
        });
        self
    }

    /// The deck with nothing added, if anything is.
    pub fn parent(&self) -> Option<Self> {
        (!self.additions.is_empty()).then(|| Self { deck: self.deck.clone(), additions: Vec::new() })
    }

    /// The same deck, with its texts as they are written.
    pub fn untranslated(&self) -> Self {
        self.clone().with("language=en")
    }

    /// Whether it adds anything but a language.
    pub fn is_variant(&self) -> bool {
        self.additions.iter().any(|it| it.file().is_none_or(|(kind, _)| kind != FileKind::Language))
    }

    /// Each `+MOD`, as it is named.
    pub fn added_mods(&self) -> impl Iterator<Item = &str> {
        self.additions.iter().filter_map(|addition| match addition {
            Addition::Mod(reference) => Some(reference.as_str()),
            Addition::Setting { .. } => None,
        })
    }

    /// The deck, each mod and any language, as they are named.
    pub(in crate::deck) fn references(&self) -> impl Iterator<Item = (FileKind, &str)> {
        std::iter::once((FileKind::Deck, self.deck.as_str()))
            .chain(self.additions.iter().filter_map(Addition::file))
    }

    /// With each of those named anew.
    pub(in crate::deck) fn with_references(&self, rename: impl Fn(FileKind, &str) -> String) -> Self {
        let addition =
            |addition: &Addition| match (addition, addition.file().map(|(kind, it)| rename(kind, it))) {
                (Addition::Mod(_), Some(reference)) => Addition::Mod(reference),
                (Addition::Setting { key, .. }, Some(value)) => Addition::Setting { key: key.clone(), value },
                (_, None) => addition.clone(),
            };
        Self {
            deck: rename(FileKind::Deck, &self.deck),
            additions: self.additions.iter().map(addition).collect(),
        }
    }

    /// The same deck as a file in another folder would name it.
    pub(in crate::deck) fn moved(&self, files: &dyn Files, from: &Path, to: &Path) -> Self {
        self.with_references(|_, reference| {
            if !is_path(reference) {
                return reference.to_owned();
            }
            let path = files::shown(&files::relative(files, &from.join(reference), to));
            if path.contains('/') { path } else { format!("./{path}") }
        })
    }
}

impl fmt::Display for DeckSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| match text {
            _ if text.contains('"') => format!("'{text}'"),
            _ if text.contains([' ', '+', '#', '\'']) => format!("\"{text}\""),
            _ => text.to_owned(),
        };
        out.write_str(&quoted(&self.deck))?;
        self.additions.iter().try_for_each(|addition| match addition {
            Addition::Mod(reference) => write!(out, "+{}", quoted(reference)),
            Addition::Setting { key, value } => write!(out, "+{}={}", quoted(key), quoted(value)),
        })
    }
}
