//! Exit statuses.

use crate::cancel::Cancel;

/// How a command that could be started came out. One that could not is an `Err`, and exits with 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitStatus {
    Success,
    Failure,
    /// Ctrl-C cut the work short.
    Interrupted,
}

impl ExitStatus {
    pub fn of(is_ok: bool) -> Self {
        if is_ok { Self::Success } else { Self::Failure }
    }

    pub fn unless_cancelled(self, cancel: &Cancel) -> Self {
        if cancel.is_cancelled() { Self::Interrupted } else { self }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
            Self::Interrupted => 130,
        }
    }
}
