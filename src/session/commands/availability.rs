//! When Tab offers the commands that it cannot simply try. The tokens start at the command's name.

use crate::engine::Phase;
use crate::session::parse::Tokens;
use crate::session::state::SessionState;

pub fn always(_: &SessionState, _: &Tokens<'_>) -> Option<bool> {
    Some(true)
}

pub fn when_dealt(session: &SessionState, _: &Tokens<'_>) -> Option<bool> {
    Some(session.is_dealt())
}

pub fn in_a_round(session: &SessionState, _: &Tokens<'_>) -> Option<bool> {
    Some(session.position().round().is_some())
}

pub fn match_goes_on(session: &SessionState, _: &Tokens<'_>) -> Option<bool> {
    Some(session.position().game.as_ref().is_some_and(|game| game.phase() != Phase::MatchOver))
}

/// Between rounds, only `step match` can.
pub fn step_can_run(session: &SessionState, tokens: &Tokens<'_>) -> Option<bool> {
    match tokens.rest().get(1) {
        Some(value) if !value.is("match") => in_a_round(session, tokens),
        _ => match_goes_on(session, tokens),
    }
}

pub fn eval_can_run(session: &SessionState, _: &Tokens<'_>) -> Option<bool> {
    Some(session.viewer().is_none() && session.is_dealt())
}

/// A wild is refused as the top card until its colour follows.
pub fn color_may_follow(_: &SessionState, tokens: &Tokens<'_>) -> Option<bool> {
    (tokens.rest().len() == 2).then_some(true)
}
