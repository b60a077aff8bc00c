//! `reload`, and reloading by itself when a file changes.
//!
//! With all hands open the game is replayed under the new rules, since that shows what they do.
//! Where hands are secret that would give cards away, so the rules change from now on.

use std::cell::RefCell;
use std::rc::Rc;

use crate::deck::{DeckSpec, Rulebook};
use crate::engine::{Fit, Hook};
use crate::files::{FileWatch, Files};
use crate::session::Session;
use crate::session::outcome::Outcome;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::position::{Change, Position};
use crate::session::timeline::replay::Replay;
use crate::session::timeline::stored::StoredPosition;
use crate::session::timeline::transaction::{RULES_CHANGE, Transaction};
use crate::session::timeline::tree::{Moment, MomentId};
use crate::sheet::rule_changes;
use crate::text::{Problem, ProblemKind, Result, count, listed, one_line};
use crate::view::Reply;

/// What a session knows of its user's edits.
pub struct Edits {
    pub watch: Rc<FileWatch>,
    /// The deck that the files last gave.
    pub last_read: RefCell<Option<Rc<Rulebook>>>,
    /// The rules that hold from now on, even after an `undo` to before they came.
    pub latest: Option<Latest>,
    pub cut_off: Option<CutOff>,
    /// Where the last replay ended, and the branch that it went differently from.
    departure: Option<(MomentId, usize)>,
    /// Why the last reload that nobody asked for failed.
    failure: Option<Problem>,
}

pub struct Latest {
    pub rules: Rc<Rulebook>,
    waits_for_deal: bool,
}

/// Where a replay had to stop. Until play goes on from there, the next tries for the whole game again.
#[derive(Clone, Copy)]
pub struct CutOff {
    stopped_at: MomentId,
    /// The moment that it was replaying toward.
    aim: MomentId,
}

impl Edits {
    pub fn new(files: &Rc<dyn Files>) -> Self {
        let (last_read, latest, cut_off, departure, failure) = Default::default();
        Self { watch: Rc::new(FileWatch::new(files)), last_read, latest, cut_off, departure, failure }
    }
}

impl CutOff {
    /// Hangs the commands that a saved game had left over after the present, where `redo` does not go.
    pub fn of_commands(session: &mut Session, commands: &[String]) -> Result<Option<Self>> {
        let mut transaction = session.transaction();
        for command in commands {
            transaction.starts_command = true;
            transaction.add(Change::Past(None), command.clone(), Vec::new())?;
        }
        let stopped_at = session.timeline.present;
        let add = |parent, moment| session.timeline.add(Some(parent), moment);
        let aim = transaction.moments.into_iter().fold(stopped_at, add);
        Ok((aim != stopped_at).then_some(Self { stopped_at, aim }))
    }
}

const UNCHANGED: &str = "The files are as they were loaded, so the game is unchanged.";

fn kept(problem: Problem) -> Problem {
    problem.help("the game goes on under the earlier version")
}

pub fn reload(session: &Session, _: &mut Tokens<'_>) -> Result<Outcome> {
    session.follow(session.read_files()?, session.has_secret_hands())
}

impl Session {
    fn read_files(&self) -> Result<Rc<Rulebook>> {
        self.load_deck(&self.position.setup.spec, &self.position.setup.folder).map_err(kept)
    }

    fn follow(&self, rules: Rc<Rulebook>, keeps_position: bool) -> Result<Outcome> {
        let present = self.rules()?;
        if rules.bundle == present.bundle {
            let told = if self.has_waiting_edit() { UNCHANGED } else { "No file has changed." };
            return Ok(with_latest(Outcome::showing(told), None));
        }
        let changed = rules.bundle.differences(&present.bundle);
        let changed =
            if changed.is_empty() { "the files".to_owned() } else { one_line(&listed(changed, "and")) };
        if keeps_position && self.is_dealt() {
            return self.carry_over(rules, &changed).map_err(kept);
        }
        let latest = keeps_position.then(|| Latest { rules: Rc::clone(&rules), waits_for_deal: false });
        match self.replay_under(&rules, &changed).map_err(kept)? {
            Some(outcome) => Ok(with_latest(outcome, latest)),
            None => self.carry_over(rules, &changed).map_err(kept),
        }
    }

    /// The position stands, and the rules hold from the next move, or else from the next deal.
    fn carry_over(&self, rules: Rc<Rulebook>, changed: &str) -> Result<Outcome> {
        let carried = self.position.under(&rules, Fit::SameCards).and_then(|position| {
            let mut transaction = self.transaction();
            transaction.amend(position, RULES_CHANGE.to_owned())?;
            Outcome::of(transaction)
        });
        let mut lines = Vec::new();
        let (outcome, waits_for_deal) = match carried {
            Ok(outcome) => {
                lines.push(format!("Reloaded {changed}. The game goes on, under the new rules."));
                lines.extend(rule_changes(self.rules()?, &rules));
                lines.extend(missed_set_ups(self.rules()?, &rules));
                (outcome, false)
            }
            Err(obstacle) => {
                self.check_could_deal(&rules)?;
                // A script's own words could tell of any card.
                let is_told = obstacle.kind() != ProblemKind::Script;
                let reason = if is_told { obstacle.message() } else { "a mod fails in this position" };
                lines.push(format!("The change to {changed} waits for the next deal: {reason}."));
                (Outcome::default(), true)
            }
        };
        Ok(with_latest(outcome.saying(lines.join("\n")), Some(Latest { rules, waits_for_deal })))
    }

    /// Refuses rules that would fail at the next deal too. The trial has a seed of its own, so that
    /// its failure tells of no card that will be dealt.
    fn check_could_deal(&self, rules: &Rc<Rulebook>) -> Result<()> {
        let setup = &self.position.setup;
        let setup = setup.with_rules(Rc::clone(rules), &setup.folder).with_seed(!setup.seed);
        let mut trial = Transaction::unseen(Position::new(setup));
        trial.deal().and_then(|()| trial.check_position())
    }

    /// The old line of play stays in the timeline, as another branch. `None` if there is no replaying it.
    fn replay_under(&self, rules: &Rc<Rulebook>, changed: &str) -> Result<Option<Outcome>> {
        let timeline = &self.timeline;
        let aim = self.cut_off().map_or(timeline.present, |cut_off| cut_off.aim);
        let played = timeline.moment(aim).number;
        let mut old_line = timeline.whole_line(aim);
        let future = old_line[played + 1..].iter().take_while(|&&node| !timeline.moment(node).is_pinned);
        old_line.truncate(played + 1 + future.count());
        let old: Vec<&Moment> = old_line.iter().map(|&node| timeline.moment(node)).collect();
        let Ok(replay) = Replay::under(rules, &old[..=played], Transaction::replay) else { return Ok(None) };
        check_usable(&replay, self.is_dealt())?;
        let (start, reached, branch) = (replay.start, replay.reached(), timeline.node(aim).branch);
        let departure = replay.departure(&old[..=played], self.viewer());
        let has_departed = departure.is_some();
        let told = match departure {
            None if played == 0 => format!("Reloaded {changed}."),
            None => {
                format!("Reloaded {changed}. The game so far, {}, goes the same way.", count(played, "move"))
            }
            Some(departure) if reached < played => format!(
                "Reloaded {changed}. Replaying the game, {departure}\n\
                 The game stands at move {reached}; the old one is branch {branch}."
            ),
            Some(departure) => {
                format!(
                    "Reloaded {changed}. Replaying the game, {departure}\nThe old one is branch {branch}."
                )
            }
        };
        // What was undone is replayed too, so that `redo` tries it under the new rules.
        let has_future = reached == played && old.len() > played + 1;
        let moments = if has_future {
            Replay::under(rules, &old, Transaction::replay)?.moments
        } else {
            replay.moments
        };
        Ok(Some(Outcome::showing(told).changed().then(move |session| {
            let stopped_at = session.timeline.add_replayed(&old_line[start..], moments)[reached - start];
            session.timeline.go_to(stopped_at, None);
            session.position = replay.position;
            session.edits.departure = has_departed.then_some((stopped_at, branch));
            session.edits.cut_off = (reached < played).then_some(CutOff { stopped_at, aim });
            Ok(())
        })))
    }

    pub(crate) fn has_waiting_edit(&self) -> bool {
        self.edits.latest.as_ref().is_some_and(|latest| latest.waits_for_deal)
    }

    /// A deal may have brought in the edit that was waiting for it.
    pub(in crate::session) fn note_rules_in_play(&mut self) {
        if let (Some(latest), Some(present)) = (&mut self.edits.latest, self.position.setup.loaded()) {
            latest.waits_for_deal &= !Rc::ptr_eq(&latest.rules, present);
        }
    }

    /// The branch that holds the game as it was, if a replay has just made it go differently.
    pub(crate) fn branch_before_replay(&self) -> Option<usize> {
        self.edits.departure.filter(|(end, _)| *end == self.timeline.present).map(|(_, branch)| branch)
    }

    fn cut_off(&self) -> Option<CutOff> {
        self.edits.cut_off.filter(|cut_off| cut_off.stopped_at == self.timeline.present)
    }

    /// The commands that the last replay could not make, until play goes on without them.
    pub(crate) fn cut_off_commands(&self) -> Vec<String> {
        let Some(CutOff { stopped_at, aim }) = self.cut_off() else { return Vec::new() };
        let line = self.timeline.moments_to(aim);
        // A replay from a pinned moment has one more, its change of rules.
        let since_pinned = |line: &[&Moment]| line.iter().rev().take_while(|it| !it.is_pinned).count();
        let missing = since_pinned(&line).saturating_sub(since_pinned(&self.timeline.moments_to(stopped_at)));
        line[line.len() - missing..].iter().map(|moment| moment.command.to_string()).collect()
    }

    /// Reloads, whether or not a file is known to have changed.
    pub(crate) fn reload(&mut self) -> Result<Reply> {
        self.edits.watch.has_changed();
        let result = reload(self, &mut Tokens::new("")).and_then(|outcome| self.carry_out(outcome));
        self.edits.failure = result.as_ref().err().cloned();
        result
    }

    /// Takes up the files for a game that has just been opened, which stays at its position. It is
    /// replayed only if that leads there, so that its moves can still be undone. `deck` is what the
    /// files call its deck.
    pub(crate) fn reload_in_place(&mut self, deck: &DeckSpec) -> Result<Reply> {
        let rules = self.load_deck(deck, &self.position.setup.folder).map_err(kept)?;
        let old = self.timeline.moments_to(self.timeline.present);
        let leads_here = |replay: Replay| {
            replay.departure(&old, None).is_none()
                && StoredPosition::of(&replay.position).ok() == StoredPosition::of(&self.position).ok()
        };
        let is_replayed = rules.bundle == self.rules()?.bundle
            || Replay::under(&rules, &old, Transaction::replay).is_ok_and(leads_here);
        let outcome = self.follow(rules, !is_replayed)?;
        self.carry_out(outcome)
    }

    /// Reloads if a file has changed. A broken edit is reported once.
    pub(crate) fn reload_if_changed(&mut self) -> Option<Result<Reply>> {
        let present = Rc::clone(self.position.setup.loaded()?);
        if !self.edits.watch.has_changed() {
            return self.keep_latest_rules();
        }
        let before = self.edits.last_read.borrow().clone().unwrap_or(present);
        let result = self.read_files().and_then(|rules| {
            // Only a file beside them has changed, and a game from another branch or a saved one stays.
            if rules.bundle == before.bundle && self.edits.failure.is_none() {
                return Ok(None);
            }
            let is_mended = self.edits.failure.is_some() && rules.bundle == self.rules()?.bundle;
            let outcome = self.follow(rules, self.has_secret_hands())?;
            self.carry_out(if is_mended { outcome.saying(UNCHANGED) } else { outcome }).map(Some)
        });
        let earlier = std::mem::replace(&mut self.edits.failure, result.as_ref().err().cloned());
        result
            .transpose()
            .filter(|result| result.as_ref().err().is_none_or(|it| Some(it) != earlier.as_ref()))
    }

    /// After going back to before an edit, brings its rules into play again.
    pub(crate) fn keep_latest_rules(&mut self) -> Option<Result<Reply>> {
        let latest = self.edits.latest.as_ref().filter(|it| !it.waits_for_deal || !self.is_dealt())?;
        let rules = Rc::clone(&latest.rules);
        if !self.has_secret_hands() || rules.bundle == self.rules().ok()?.bundle {
            return None;
        }
        self.edits.latest = None;
        Some(self.follow(rules, true).and_then(|outcome| self.carry_out(outcome)))
    }
}

fn with_latest(outcome: Outcome, latest: Option<Latest>) -> Outcome {
    outcome.then(|session| {
        session.edits.latest = latest;
        Ok(())
    })
}

/// A move that is refused only shortens the game. A failing script or a lost deal ends the reload.
fn check_usable(replay: &Replay, was_dealt: bool) -> Result<()> {
    if let Some(fault) = &replay.refusal
        && (fault.kind() == ProblemKind::Script || was_dealt && replay.position.game.is_none())
    {
        return Err(fault.clone().within(format!("at move {} of the replay", replay.reached() + 1)));
    }
    Transaction::unseen(replay.position.clone()).check_position()
}

/// A word on each new hook whose time has passed.
fn missed_set_ups(old: &Rulebook, new: &Rulebook) -> Vec<String> {
    let owners = |rules: &Rulebook, hook: Hook| -> Vec<String> {
        let catalog = rules.catalog();
        catalog.bound(hook, None).iter().map(|&function| catalog.owner_name(function).to_owned()).collect()
    };
    let mut words = Vec::new();
    for (hook, start) in
        [(Hook::OnMatchStart, "match"), (Hook::OnRoundSetup, "round"), (Hook::OnRoundStart, "round")]
    {
        let (before, name) = (owners(old, hook), hook.info().name);
        let added = owners(new, hook).into_iter().filter(|owner| !before.contains(owner));
        words.extend(added.map(|owner| format!("`{owner}.{name}` first runs in the next {start}.")));
    }
    words
}
