//! Text whose parts say what they are, and leave it to each shell how that looks.

use super::CardView;
use crate::engine::Face;
use crate::text::listed;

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
    /// A colour's name.
    Color,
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

    pub fn color(name: &str) -> Self {
        Self::span(SpanKind::Color, name)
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
    pub fn listed(items: Vec<Self>) -> Self {
        Self::fill(&listed(vec!["{}"; items.len()], "and"), items)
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
        let told = prose!("{} plays {}.", "{}", Prose::listed(vec!["{}".into(), Prose::strong("b")]));
        let parts: Vec<&str> = told.spans().iter().map(|span| span.text.as_str()).collect();
        assert_eq!(parts, ["{}", " plays ", "{}", " and ", "b", "."]);
        assert_eq!(told.spans()[4].kind, SpanKind::Strong);
    }
}
