//! Text whose parts say what they are, and leave it to each shell how that looks.

use std::ops::RangeInclusive;

use super::CardView;
use crate::engine::Face;
use crate::language::{Language, Message};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpanKind {
    Plain,
    Strong,
    Faint,
    /// A card's name.
    Card {
        face: Face,
        color: Option<String>,
        wild: bool,
    },
    /// With the colour's own name, which no language changes.
    Color(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub kind: SpanKind,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(Vec<Span>);

/// Like `format!`, for [`Prose`]. Only bare `{}` is filled in.
macro_rules! prose {
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::view::Prose::fill($template, [$($crate::view::Prose::from($part)),*])
    };
}
pub(crate) use prose;

/// Like `tr!`, for [`Prose`].
macro_rules! told {
    ($language:expr, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::view::Prose::told(
            &$language,
            $english,
            vec![$((stringify!($name), $crate::view::Prose::from($crate::language::value!($name $(, $value)?)))),*],
        )
    };
}
pub(crate) use told;

/// Unicode keeps these for a program's own use. Each stands for a part while its sentence is filled in.
const STAND_INS: RangeInclusive<char> = '\u{fdd0}'..='\u{fdef}';

impl Prose {
    fn span(kind: SpanKind, text: impl Into<String>) -> Self {
        Self(vec![Span { kind, text: text.into() }])
    }

    pub fn strong(text: impl Into<String>) -> Self {
        Self::span(SpanKind::Strong, text)
    }

    pub fn faint(text: impl Into<String>) -> Self {
        Self::span(SpanKind::Faint, text)
    }

    pub fn color(language: &Language, name: &str) -> Self {
        Self::span(SpanKind::Color(name.to_owned()), language.name(name))
    }

    pub fn told(language: &Language, english: &'static str, parts: Vec<(&'static str, Self)>) -> Self {
        let value = |((name, part), stand_in): (&(&'static str, Self), char)| match &part.0[..] {
            [Span { kind: SpanKind::Plain, text }] if !text.contains(|it| STAND_INS.contains(&it)) => {
                (*name, text.clone())
            }
            _ => (*name, stand_in.to_string()),
        };
        let values = parts.iter().zip(STAND_INS).map(value).collect();
        let sentence = language.say(&Message { key: english.into(), values });
        let part_for = |letter| parts.iter().zip(STAND_INS).find(|(_, stand_in)| *stand_in == letter);
        let mut told = Self::default();
        for piece in sentence.split_inclusive(|letter| STAND_INS.contains(&letter)) {
            told.push(piece.trim_end_matches(|letter| STAND_INS.contains(&letter)));
            told.0.extend(
                piece.chars().last().and_then(part_for).into_iter().flat_map(|((_, it), _)| it.0.clone()),
            );
        }
        told
    }

    /// Puts the parts where the template has `{}`.
    pub fn fill(template: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = parts.into_iter();
        let mut filled = Self::default();
        for piece in template.split("{}") {
            filled.push(piece);
            filled.push(parts.next().unwrap_or_default());
        }
        filled
    }

    /// `a, b and c`.
    pub fn listed(language: &Language, items: Vec<Self>) -> Self {
        Self::fill(&language.and(vec!["{}"; items.len()]), items)
    }

    pub fn join<T: Into<Self>>(items: impl IntoIterator<Item = T>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                joined.push(separator);
            }
            joined.push(item);
        }
        joined
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        self.0.extend(more.into().0);
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::default() } else { Self::span(SpanKind::Plain, text) }
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<CardView> for Prose {
    fn from(CardView { face, name, color, wild }: CardView) -> Self {
        Self::span(SpanKind::Card { face, color, wild }, name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_braces_are_not_filled_in() {
        let told = prose!(
            "{} plays {}.",
            "{}",
            Prose::listed(&Language::default(), vec!["{}".into(), Prose::strong("b")])
        );
        let parts: Vec<&str> = told.spans().iter().map(|span| span.text.as_str()).collect();
        assert_eq!(parts, ["{}", " plays ", "{}", " and ", "b", "."]);
        assert_eq!(told.spans()[4].kind, SpanKind::Strong);
    }
}
