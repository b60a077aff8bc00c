//! The reloads that a shell starts, with no `reload` command.

use std::rc::Rc;

use crate::deck::DeckSpec;
use crate::session::commands::{UNCHANGED, follow, read_files, replay_line, with_old_rules_hint};
use crate::session::state::Session;
use crate::session::timeline::{Replay, StoredPosition};
use crate::text::Result;
use crate::view::Reply;

/// Reloads, whether or not a file is known to have changed.
pub fn reload_now(session: &mut Session) -> Result<Reply> {
    session.workspace.has_changed();
    let outcome =
        read_files(session).and_then(|rules| follow(session, rules, session.viewpoint.has_secret_hands()));
    let result = outcome.and_then(|outcome| session.carry_out(outcome));
    session.edits.note_reload(result.as_ref().err());
    result
}

/// Switches a game that has just been opened to the present files, keeping its position. It is
/// replayed only if that leads there, so that its moves can still be undone. `deck` is what the
/// files call its deck.
pub fn reload_in_place(session: &mut Session, deck: &DeckSpec) -> Result<Reply> {
    let rules = session.workspace.load_deck(deck, &session.setup().folder).map_err(with_old_rules_hint)?;
    let old = session.timeline.moments_to(session.timeline.present());
    let leads_here = |replay: Replay| {
        replay.departure(&old, None).is_none()
            && StoredPosition::of(&replay.position).ok() == StoredPosition::of(session.position()).ok()
    };
    let is_replayed = rules.bundle == session.rules()?.bundle
        || Replay::under(&rules, &old, replay_line).is_ok_and(leads_here);
    let outcome = follow(session, rules, !is_replayed)?;
    session.carry_out(outcome)
}

/// Reloads if a file has changed. A broken edit is reported once.
pub fn reload_if_changed(session: &mut Session) -> Option<Result<Reply>> {
    let present = Rc::clone(session.setup().loaded()?);
    if !session.workspace.has_changed() {
        return keep_latest_rules(session);
    }
    let before = session.workspace.last_loaded().unwrap_or(present);
    let result = read_files(session).and_then(|rules| {
        // Only an unrelated file has changed, so a game under older rules is left alone.
        if rules.bundle == before.bundle && !session.edits.has_failed() {
            return Ok(None);
        }
        let is_mended = session.edits.has_failed() && rules.bundle == session.rules()?.bundle;
        let outcome = follow(session, rules, session.viewpoint.has_secret_hands())?;
        session.carry_out(if is_mended { outcome.saying(UNCHANGED) } else { outcome }).map(Some)
    });
    let is_news = session.edits.note_reload(result.as_ref().err());
    result.transpose().filter(|_| is_news)
}

/// After going back to before an edit, brings its rules into play again.
pub fn keep_latest_rules(session: &mut Session) -> Option<Result<Reply>> {
    let latest = session.edits.latest().filter(|it| !it.waits_for_deal || !session.is_dealt())?;
    let rules = Rc::clone(&latest.rules);
    if !session.viewpoint.has_secret_hands() || rules.bundle == session.rules().ok()?.bundle {
        return None;
    }
    session.edits.set_latest(None);
    Some(follow(session, rules, true).and_then(|outcome| session.carry_out(outcome)))
}
