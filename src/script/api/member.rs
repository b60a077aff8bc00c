//! One property or method of `game`, and the short ways to write a table of them.

use super::invocation::Invocation;
use super::{Signature, no_effects_here};
use crate::engine::limits::{MAX_EVENTS, MAX_STEPS};
use crate::engine::{Cause, FunctionId, HookKind, Phase, Rules, Value};
use crate::text::{Problem, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Changes nothing.
    Looks,
    /// Uses the game's generator: for acting hooks, and those that size a draw.
    Rolls,
    /// For acting hooks, at any time.
    Acts,
    /// For acting hooks, while a round is being played.
    Plays,
}

impl Access {
    pub fn is_open_to(self, hook: HookKind) -> bool {
        match self {
            Self::Looks => true,
            Self::Rolls => matches!(hook, HookKind::Act | HookKind::Roll),
            Self::Acts | Self::Plays => hook == HookKind::Act,
        }
    }
}

type MemberFn = fn(&mut Invocation<'_>) -> Result<Value>;

pub struct Member {
    pub signature: Signature,
    pub access: Access,
    /// Its result follows from the top card alone, so a hook that uses it may still have a card table.
    pub sees_only_the_top: bool,
    pub doc: &'static str,
    run: MemberFn,
}

/// Where in the scripts a member is called.
#[derive(Clone, Copy)]
pub struct CallSite {
    pub script: u16,
    pub line: u16,
}

/// What the API needs of whoever runs the scripts.
pub trait Runner: Rules {
    /// Calls a member for the script that is running in Rhai.
    fn request(&self, member: &Member, args: &[Value], site: CallSite) -> Result<Value>;

    /// The function of this name in the mod that `caller` belongs to.
    fn handler(&self, caller: FunctionId, name: &str) -> Result<FunctionId>;
}

impl Member {
    #[inline]
    pub fn perform(&self, s: &mut Invocation<'_>, site: CallSite) -> Result<Value> {
        if self.access == Access::Looks { (self.run)(s) } else { self.make_change(s, site) }
    }

    #[inline(always)]
    fn make_change(&self, s: &mut Invocation<'_>, CallSite { script, line }: CallSite) -> Result<Value> {
        let call_context = s.context.call_context.get();
        if !self.access.is_open_to(call_context.kind) {
            return Err(no_effects_here());
        }
        if self.access == Access::Plays && s.game.phase() != Phase::Playing {
            return Err(Problem::script("it needs a round in play").help("use it from `on_round_start` on"));
        }
        s.game_mut()?.set_cause(Cause::new(call_context.function, script, line, call_context.trigger));
        let events = s.game.events().len();
        let result = (self.run)(s)?;
        s.context.meter.charge(s.game.events().len() - events);
        if s.game.events().len() > MAX_EVENTS || s.game.backlog() > MAX_STEPS {
            return Err(too_much_set_off());
        }
        Ok(result)
    }
}

#[cold]
fn too_much_set_off() -> Problem {
    Problem::script(format!("one move set off more than {MAX_EVENTS} events or questions"))
        .help("look for a loop that never ends, or hooks that set each other off")
}

pub(super) const fn look(signature: &'static str, doc: &'static str, run: MemberFn) -> Member {
    Member { signature: Signature(signature), access: Access::Looks, sees_only_the_top: false, doc, run }
}

pub(super) const fn look_at_the_top(signature: &'static str, doc: &'static str, run: MemberFn) -> Member {
    Member { sees_only_the_top: true, ..look(signature, doc, run) }
}

pub(super) const fn roll(signature: &'static str, doc: &'static str, run: MemberFn) -> Member {
    Member { access: Access::Rolls, ..look(signature, doc, run) }
}

pub(super) const fn act(signature: &'static str, doc: &'static str, run: MemberFn) -> Member {
    Member { access: Access::Acts, ..look(signature, doc, run) }
}

pub(super) const fn play(signature: &'static str, doc: &'static str, run: MemberFn) -> Member {
    Member { access: Access::Plays, ..look(signature, doc, run) }
}
