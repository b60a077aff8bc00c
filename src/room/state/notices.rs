//! What the host is told of failures and edits, on their page and in their terminal.

use crate::room::protocol::{Notice, NoticeKind, Refused};
use crate::text::{Problem, ProblemKind};

#[derive(Default)]
pub struct Notices {
    on_page: Option<(Notice, Option<Problem>)>,
    unprinted: Vec<String>,
    /// A failure that repeats is reported once.
    last_failure: String,
}

impl Notices {
    pub fn print(&mut self, text: String) {
        self.unprinted.push(text);
    }

    pub fn show(&mut self, kind: NoticeKind, text: String, cause: Option<&Problem>) {
        self.print(text.clone());
        self.on_page = Some((Notice { kind, text }, cause.cloned()));
    }

    pub fn report(&mut self, kind: NoticeKind, problem: &Problem) {
        let text = problem.to_string();
        if self.last_failure != text {
            self.last_failure.clone_from(&text);
            self.show(kind, text, Some(problem));
        }
    }

    /// A mod's error could name a hidden card, so only the host gets its text.
    pub fn fault(&mut self, problem: &Problem) -> Refused {
        self.report(NoticeKind::Fault, problem);
        Refused::fault()
    }

    pub fn refusal(&mut self, problem: &Problem) -> Refused {
        if problem.kind() == ProblemKind::Script {
            self.fault(problem)
        } else {
            Refused::by_the_rules(problem)
        }
    }

    pub fn dismiss(&mut self) {
        self.on_page = None;
    }

    pub fn forget_failure(&mut self) {
        self.last_failure.clear();
    }

    /// With the problem that caused it, if one did.
    pub fn on_page(&self) -> Option<&(Notice, Option<Problem>)> {
        self.on_page.as_ref()
    }

    pub fn has_unprinted(&self) -> bool {
        !self.unprinted.is_empty()
    }

    pub fn take_unprinted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unprinted)
    }
}
