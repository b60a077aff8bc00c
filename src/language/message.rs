//! One of the program's own sentences for players, with the values for its gaps.

use std::borrow::Cow;

/// A [`Message`]. `template.pot` lists the text of each, which must be a literal. One that starts with a
/// context, as in `[a corner] Q`, can be translated apart from the same English elsewhere.
macro_rules! msg {
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Message {
            key: $english.into(),
            values: vec![$((stringify!($name), $crate::language::value!($name $(, $value)?).to_string())),*],
        }
    };
}

/// Like `format!`, in a [`Language`](super::Language).
macro_rules! tr {
    ($language:expr, $($message:tt)*) => { $language.say(&$crate::language::msg!($($message)*)) };
}

macro_rules! value {
    ($name:ident) => {
        $name
    };
    ($name:ident, $value:expr) => {
        $value
    };
}

pub(crate) use {msg, tr, value};

#[derive(Clone, Debug)]
pub struct Message {
    pub key: Cow<'static, str>,
    pub values: Vec<(&'static str, String)>,
}

impl Message {
    /// For words that are in the right language already.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self { key: "{text}".into(), values: vec![("text", text.into())] }
    }
}

/// A key's context, and its English.
pub fn split_key(key: &str) -> (&str, &str) {
    key.strip_prefix('[').and_then(|rest| rest.split_once("] ")).unwrap_or(("", key))
}
