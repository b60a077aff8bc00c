//! All that a guest can ask, and the answers that are for that guest alone.

use serde::{Deserialize, Serialize};

use super::Guest;
use super::intent::Intent;
use crate::text::{Problem, capitalized, one_line};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Sit {
        name: String,
        seat: Option<usize>,
    },
    Stand,
    Bot {
        seat: usize,
        on: bool,
    },
    Move {
        at: u64,
        #[serde(rename = "move")]
        intent: Intent,
    },
    Check {
        id: u64,
        #[serde(rename = "move")]
        intent: Intent,
    },
    Ready,
    Rate {
        rating: u8,
    },
    Flag {
        note: String,
        at: Option<u64>,
    },
    Seats {
        count: usize,
    },
    Deal {
        at: u64,
    },
    Lobby,
    Undo {
        at: u64,
    },
    Free {
        seat: usize,
    },
    Timer {
        seconds: Option<u32>,
    },
    Peek {
        on: bool,
    },
    Resume,
}

impl Request {
    pub fn read(text: &str) -> Result<Self, Refused> {
        const MAX_QUOTED: usize = 200;
        serde_json::from_str(text).map_err(|error| {
            let cause: String = error.to_string().chars().take(MAX_QUOTED).collect();
            Refused {
                why: Why::Unreadable,
                reason: format!("That message is not understood: {}", one_line(&cause)),
            }
        })
    }

    pub fn is_for_host(&self) -> bool {
        use Request::{Bot, Check, Flag, Move, Rate, Ready, Sit, Stand};
        !matches!(
            self,
            Sit { .. } | Stand | Bot { .. } | Move { .. } | Check { .. } | Ready | Rate { .. } | Flag { .. }
        )
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Answer {
    Verdict { id: u64, reason: Option<String> },
    Refused(Refused),
}

#[derive(Serialize)]
pub struct Refused {
    pub why: Why,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Why {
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
