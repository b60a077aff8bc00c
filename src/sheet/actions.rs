//! The moves that mods add, each told by its help.

use super::add_new;
use crate::deck::Rulebook;
use crate::engine::{Action, Timing};
use crate::script::Script;

/// Those that a player may make unprompted. One that answers something, or stands for an ordinary
/// move, is told with the rule that it belongs to.
pub fn free_moves(rules: &Rulebook) -> Vec<String> {
    let language = rules.language();
    let is_free = |action: &&Action| {
        matches!(action.timing, Timing::Turn | Timing::Anytime) && action.role.is_none() && !action.at_once
    };
    let told =
        |action: &Action| format!("{}: {}", language.action(&action.name), language.text(&action.help));
    let mut moves = Vec::new();
    for script in rules.mods_as_added().filter(|script| !is_kept_off(script)) {
        add_new(&mut moves, script.declared.actions.iter().map(|it| &it.action).filter(is_free).map(told));
    }
    moves
}

/// By `rule_text("")`.
fn is_kept_off(script: &Script) -> bool {
    let words = &script.declared.words;
    !words.is_empty() && words.sentences().all(|it| it.text.text.is_empty())
}
