//! What a room sends.

use serde::Serialize;

use super::deck::DeckJson;
use super::view::ViewJson;
use crate::language::{Language, Message, msg, tr};
use crate::room::shell::Guest;
use crate::text::{Problem, capitalized};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum FromRoom<'a> {
    Deck(&'a DeckJson<'a>),
    View(&'a ViewJson<'a>),
    Verdict(VerdictJson),
    Refused(RefusedJson),
}

/// The answer to `check`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerdictJson {
    pub id: u64,
    /// `null` if the move is legal.
    pub reason: Option<String>,
}

/// A request was not carried out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RefusedJson {
    pub why: Why,
    pub reason: String,
}

/// The same, before it is put into the deck's language.
pub struct Refused {
    pub why: Why,
    pub reason: Message,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Why {
    /// Another move came first.
    Late,
    Illegal,
    Fault,
    Unreadable,
}

impl Refused {
    pub fn illegal(reason: Message) -> Self {
        Self { why: Why::Illegal, reason }
    }

    /// The problem's help is left out, since it is about commands and files.
    pub fn by_the_rules(problem: &Problem) -> Self {
        let reason = capitalized(&problem.message().replace('`', ""));
        let has_stop = reason.ends_with(['.', '!', '?']);
        Self::illegal(if has_stop {
            Message::verbatim(reason)
        } else {
            msg!("{sentence}.", sentence = reason)
        })
    }

    pub fn late(reason: Message) -> Self {
        Self { why: Why::Late, reason }
    }

    pub fn fault() -> Self {
        Self { why: Why::Fault, reason: msg!("A mod failed, so that was undone.") }
    }

    pub fn for_guest(self, guest: Guest, language: &Language) -> RefusedJson {
        let mut reason = language.say(&self.reason);
        if self.why == Why::Fault && guest != Guest::HOST {
            reason = format!("{reason} {}", tr!(language, "The host has been told."));
        }
        RefusedJson { why: self.why, reason }
    }
}
