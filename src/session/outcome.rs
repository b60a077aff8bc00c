//! What a command returns.

use super::Session;
use super::timeline::transaction::Transaction;
use crate::text::Result;
use crate::view::{Prose, Reply, Shown};

type Commit = Box<dyn FnOnce(&mut Session) -> Result<()>>;

/// A command's reply, and what is to be done to the session if the command is meant in earnest.
#[derive(Default)]
pub struct Outcome {
    pub reply: Reply,
    commits: Vec<Commit>,
}

impl Outcome {
    pub fn replying(reply: Reply) -> Self {
        Self { reply, commits: Vec::new() }
    }

    pub fn of_shown(shown: Shown) -> Self {
        Self::replying(Reply { shown, ..Reply::default() })
    }

    pub fn showing(message: impl Into<Prose>) -> Self {
        Self::default().saying(message)
    }

    /// Takes over a transaction's position, and adds its moments to the timeline.
    pub fn of(mut transaction: Transaction) -> Result<Self> {
        transaction.check_position()?;
        let Transaction { position, moments, mut reply, .. } = transaction;
        reply.changed = !moments.is_empty();
        Ok(Self::replying(reply).then(|session| {
            session.timeline.advance(moments);
            session.position = position;
            session.note_rules_in_play();
            Ok(())
        }))
    }

    /// Adds something to be done, after all that there is.
    pub fn then(mut self, commit: impl FnOnce(&mut Session) -> Result<()> + 'static) -> Self {
        self.commits.push(Box::new(commit));
        self
    }

    pub fn saying(mut self, message: impl Into<Prose>) -> Self {
        self.reply.shown = Shown::Message(message.into());
        self
    }

    pub fn changed(mut self) -> Self {
        self.reply.changed = true;
        self
    }
}

impl Session {
    pub(super) fn carry_out(&mut self, Outcome { reply, commits }: Outcome) -> Result<Reply> {
        for commit in commits {
            commit(self)?;
        }
        Ok(reply)
    }
}
