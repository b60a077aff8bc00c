//! `reload`, and reloading by itself when a file changes.

use crate::deck::present_text;
use crate::session::Session;
use crate::session::outcome::Outcome;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::replay::Replay;
use crate::session::timeline::setup::Setup;
use crate::session::timeline::transaction::Transaction;
use crate::session::timeline::tree::{Moment, MomentId};
use crate::text::{Fallible, Problem, ProblemKind, count, listed, one_line};
use crate::view::Reply;

/// Where a reload had to stop. Until play goes on from there, the next tries for the whole game again.
#[derive(Clone, Copy)]
pub struct CutOff {
    stopped_at: MomentId,
    /// The moment that it was replaying toward.
    aim: MomentId,
}

pub fn reload(session: &Session, _: &mut Tokens<'_>) -> Fallible<Outcome> {
    let kept = |problem: Problem| problem.help("the game goes on under the earlier version");
    let setup = &session.position.setup;
    let rules = session.load_deck(&setup.spec, &setup.folder).map_err(kept)?;
    if rules.bundle == setup.rules()?.bundle {
        return Ok(Outcome::showing("No file has changed."));
    }
    let changed = rules.bundle.differences(&setup.rules()?.bundle);
    let changed = if changed.is_empty() { "the files".to_owned() } else { one_line(&listed(changed, "and")) };
    replay_under(session, setup.with_rules(rules, &setup.folder), &changed).map_err(kept)
}

/// The old line of play stays in the timeline, as another branch.
fn replay_under(session: &Session, setup: Setup, changed: &str) -> Fallible<Outcome> {
    let timeline = &session.timeline;
    let aim = match session.cut_off {
        Some(CutOff { stopped_at, aim }) if stopped_at == timeline.present => aim,
        _ => timeline.present,
    };
    let old_line = timeline.whole_line(aim);
    let old: Vec<&Moment> = old_line.iter().map(|&node| timeline.moment(node)).collect();
    let played = timeline.moment(aim).number;
    let before = timeline.position_at(aim)?;
    let replay_up_to = |last: usize| {
        let commands = old[1..=last].iter().map(|moment| (moment.command.as_str(), moment.starts_command));
        Replay::run(setup.clone(), "reload", commands, Transaction::replay)
    };
    let replay = replay_up_to(played)?;
    check_usable(&replay, session.position.game.is_some())?;
    let mut told = match replay.departure(&old[..=played], &before, session.viewer.as_deref())? {
        None if played == 0 => format!("Reloaded {changed}."),
        None => format!("Reloaded {changed}. The game so far, {}, goes the same way.", count(played, "move")),
        Some(departure) => format!("Reloaded {changed}. Replaying the game, {departure}"),
    };
    let reached = replay.moments.len() - 1;
    if reached < played {
        told += &format!(
            "\nThe game stands at move {reached}; the old one is branch {}.",
            timeline.node(aim).branch
        );
    }
    // What was undone is replayed too, so that `redo` tries it under the new rules.
    let has_future = reached == played && old.len() > played + 1;
    let moments = if has_future { replay_up_to(old.len() - 1)?.moments } else { replay.moments };
    Ok(Outcome::showing(told).changed().then(move |session| {
        let stopped_at = session.timeline.add_replayed(&old_line, moments)[reached];
        session.timeline.go_to(stopped_at, None);
        session.position = replay.position;
        session.cut_off = (reached < played).then_some(CutOff { stopped_at, aim });
        Ok(())
    }))
}

/// A move that is refused only shortens the game. A failing script or a lost deal ends the reload.
fn check_usable(replay: &Replay, was_dealt: bool) -> Fallible<()> {
    if let Some(fault) = &replay.refusal
        && (fault.kind() == ProblemKind::Script || was_dealt && replay.position.game.is_none())
    {
        return Err(fault.clone().within(format!("at move {} of the replay", replay.moments.len())));
    }
    Transaction::unseen(replay.position.clone()).check_position()
}

impl Session {
    /// Reloads if a loaded file has changed. A broken edit is reported once.
    pub(crate) fn reload_if_changed(&mut self) -> Option<Fallible<Reply>> {
        let mut texts = Vec::new();
        let mut is_same = true;
        for loaded in &self.position.setup.loaded()?.bundle.files {
            let Some(path) = &loaded.path else { continue };
            let text = present_text(&*self.files, path).ok();
            is_same &= text.as_ref() == Some(&loaded.text);
            texts.push(text);
        }
        if is_same && self.broken_edit.take().is_some() {
            return Some(Ok(Outcome::showing(
                "The files are as they were loaded, so the game is unchanged.",
            )
            .reply));
        }
        // An editor may remove or empty a file for a moment as it saves.
        let is_settled = texts.iter().all(|text| text.as_ref().is_some_and(|text| !text.is_empty()));
        if is_same || !is_settled || self.broken_edit.as_ref() == Some(&texts) {
            return None;
        }
        let result = reload(self, &mut Tokens::new("")).and_then(|outcome| self.carry_out(outcome));
        self.broken_edit = if result.as_ref().is_ok_and(|reply| reply.changed) { None } else { Some(texts) };
        Some(result)
    }
}
