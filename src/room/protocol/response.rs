//! What a room sends.

use serde::Serialize;

use super::deck::DeckJson;
use super::view::ViewJson;
use crate::room::shell::Guest;
use crate::text::{Problem, capitalized};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum FromRoom<'a> {
    Deck(&'a DeckJson<'a>),
    View(&'a ViewJson<'a>),
    Verdict(VerdictJson),
    Refused(Refused),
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
pub struct Refused {
    pub why: Why,
    pub reason: String,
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
    pub fn illegal(reason: impl Into<String>) -> Self {
        Self { why: Why::Illegal, reason: reason.into() }
    }

    /// The problem's help is left out, since it is about commands and files.
    pub fn by_the_rules(problem: &Problem) -> Self {
        let reason = capitalized(&problem.message().replace('`', ""));
        Self::illegal(if reason.ends_with(['.', '!', '?']) { reason } else { reason + "." })
    }

    pub fn late(reason: impl Into<String>) -> Self {
        Self { why: Why::Late, reason: reason.into() }
    }

    pub fn fault() -> Self {
        Self { why: Why::Fault, reason: "A mod failed, so that was undone.".to_owned() }
    }

    pub fn for_guest(mut self, guest: Guest) -> Self {
        if self.why == Why::Fault && guest != Guest::HOST {
            self.reason += " The host has been told.";
        }
        self
    }
}
