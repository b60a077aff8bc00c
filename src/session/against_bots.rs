//! `wildcraft play`: one person, with bots in all the other seats.

use std::path::Path;

use super::Session;
use super::formats::saved_game::AgainstBots;
use super::lineup::Lineup;
use super::outcome::Outcome;
use super::parse::tokens::Tokens;
use super::seat::Seat;
use crate::bots::{BotSpec, Observation, Scheduler, Watcher};
use crate::engine::{Argument, Judge, Move, MoveKind, Player, Rng, Tag};
use crate::files;
use crate::text::{Problem, Result};
use crate::view::{Reply, quote};

pub const USUAL_FORGETTING: u8 = 25;

pub struct Person {
    seat: Player,
    /// How often, in a hundred, a bot overlooks an offer about itself, such as its call.
    forgetfulness: u8,
    /// The peeking command that has just been warned of.
    warned_of: Option<String>,
}

impl Session {
    /// Gives one seat to a person, who sees only what that player may see.
    pub(crate) fn seat_person(&mut self, name: Option<&str>, forgetfulness: u8) -> Result<()> {
        let setup = &self.position.setup;
        let seat = name.map_or(Ok(Player(0)), |name| setup.read_player(&mut Tokens::new(&quote(name))))?;
        self.viewer = Some(setup.name(seat).to_owned());
        self.person = Some(Person { seat, forgetfulness, warned_of: None });
        Ok(())
    }

    pub(super) fn person(&self) -> Option<Player> {
        let players = self.position.setup.names.len();
        self.person.as_ref().map(|person| if person.seat.index() < players { person.seat } else { Player(0) })
    }

    /// The seating, for a saved game in `folder`.
    pub(super) fn against_bots(&self, folder: &Path) -> Option<AgainstBots> {
        let named = |bot: &BotSpec| match bot {
            BotSpec::Script(script) => {
                files::shown(&files::relative(&*self.files, script.name.as_ref(), folder))
            }
            built_in => built_in.name(),
        };
        Some(AgainstBots {
            seat: self.position.setup.name(self.person()?).to_owned(),
            bots: self.bots.specs().map(named).collect(),
            forget: self.person.as_ref()?.forgetfulness,
        })
    }

    /// The person's seat, unless they have chosen to look through other eyes.
    pub(crate) fn own_seat(&self) -> Option<Player> {
        self.person().filter(|&seat| self.viewer() == Some(seat))
    }

    /// Refuses a command that would peek, unless it is typed twice running.
    pub(super) fn warn_of_peeking(&mut self, tokens: &Tokens<'_>) -> Result<()> {
        if self.own_seat().is_none() {
            return Ok(());
        }
        let peeks = self.transaction().command(tokens).is_some_and(|command| command.peeks(tokens));
        let Some(person) = &mut self.person else { return Ok(()) };
        let line = tokens.tidy();
        let was_warned = person.warned_of.take().is_some_and(|warned_of| warned_of == line);
        if !peeks || was_warned {
            return Ok(());
        }
        let warning = Problem::illegal(format!("`{line}` would let you peek at cards that you may not see"));
        person.warned_of = Some(line);
        Err(warning.help("type it again to do it anyway"))
    }

    /// Lets the bots move until the person is needed, or has a chance to get in. With `waiving`,
    /// the person lets their present chance go.
    pub(crate) fn let_bots_move(&mut self, mut waiving: bool) -> Result<Reply> {
        let (Some(seat), Some(person), Some(_)) = (self.person(), &self.person, self.position.round()) else {
            return Ok(Reply::default());
        };
        let bots = self.ready(&self.bots)?;
        let mut transaction = self.transaction();
        // One `undo` takes back the person's move together with the bots' answers.
        transaction.starts_command = false;
        while !(self.stop)() {
            let watcher = transaction.position.watcher;
            let judge = &transaction.position.judge()?;
            let is_bot = |player| player != seat;
            let Some(chosen) = next_move(judge, &watcher, &bots, is_bot, person.forgetfulness)? else {
                break;
            };
            // A search that was cut short has not found the move that the seed gives.
            if (self.stop)() {
                break;
            }
            if !std::mem::take(&mut waiving) && must_wait_for(judge, seat, &chosen)? {
                break;
            }
            Seat::new(&self.timeline, &mut transaction, chosen.player).make(chosen)?;
        }
        let outcome = Outcome::of(transaction)?;
        self.carry_out(outcome)
    }

    /// The move that the bots at these seats would make next, if any. One of the `barred` moves is
    /// given only if the game cannot go on without it.
    pub(crate) fn bots_move(
        &self,
        is_bot: impl Fn(Player) -> bool,
        forgetfulness: u8,
        barred: &[Move],
    ) -> Result<Option<Move>> {
        let (bots, watcher) = (self.ready(&self.bots)?, &self.position.watcher);
        let judge = &self.position.judge()?;
        match next_move(judge, watcher, &bots, &is_bot, forgetfulness)? {
            Some(chosen) if barred.contains(&chosen) => {
                let other = choice_without(judge, watcher, &bots, chosen.player, barred)?;
                if other.is_some() || judge.game.awaited() == Some(chosen.player) {
                    return Ok(other.or(Some(chosen)));
                }
                next_move(
                    judge,
                    watcher,
                    &bots,
                    |player| player != chosen.player && is_bot(player),
                    forgetfulness,
                )
            }
            chosen => Ok(chosen),
        }
    }

    /// An action that a player must be quick to take for themselves, if the deck has one.
    pub(crate) fn urgent_action(&self) -> Option<&str> {
        let actions = &self.position.setup.loaded()?.catalog().actions;
        actions
            .iter()
            .find(|action| action.at_once && action.takes == Argument::Nothing)
            .map(|action| action.name.as_str())
    }

    /// Whether a turn is always one of the bracketed cards or a `draw`.
    pub(crate) fn has_ordinary_turns(&self) -> bool {
        self.position.setup.catalog().is_ok_and(|catalog| {
            !catalog.has_whole_plays() && catalog.actions.iter().all(|action| action.role.is_none())
        })
    }

    /// How the person answers what they are asked. A plain question among ordinary turns, such as
    /// the colour of an opening wild, needs no telling.
    pub(crate) fn ways_to_answer(&self) -> Option<&'static str> {
        let question = self.position.question()?;
        question.options_for(self.person()?)?;
        if question.poll.is_none() && question.picks.is_none() && self.has_ordinary_turns() {
            return None;
        }
        Some(match (question.is_window(), &question.picks) {
            (true, _) => "`choose OPTION` or `pass`",
            (false, Some(_)) => "`choose A, B, ...`",
            (false, None) => "`choose OPTION`",
        })
    }

    /// Whether the bots have stopped only to give the person a chance.
    pub(crate) fn is_pausing(&self) -> bool {
        self.position.polled(self.person()).is_none()
            && self
                .person()
                .zip(self.position.round())
                .is_some_and(|(seat, game)| game.awaited() != Some(seat))
    }
}

/// The next move of bots that play among people, and so may forget a call.
fn next_move(
    judge: &Judge<'_>,
    watcher: &Watcher,
    bots: &Lineup,
    is_bot: impl Fn(Player) -> bool,
    forgetfulness: u8,
) -> Result<Option<Move>> {
    let next = |skipped: Option<Player>, judge: &Judge<'_>| {
        let bot_of = |player| (is_bot(player) && Some(player) != skipped).then(|| bots.of(player));
        Scheduler::default().next_move(judge, watcher, bot_of)
    };
    match next(None, judge)? {
        Some(call) if overlooks(judge, &call, forgetfulness.into())? => {
            let by_others = next(Some(call.player), judge)?;
            instead_of_calling(judge, watcher, &call, by_others, bots)
        }
        chosen => Ok(chosen),
    }
}

/// Whether a bot overlooks the offer about itself that it was going to take. The dice follow the
/// turn, so it does not remember a moment later.
fn overlooks(judge: &Judge<'_>, chosen: &Move, forgetfulness: usize) -> Result<bool> {
    let game = judge.game;
    let moment = u64::from(game.round()) << 40 | u64::from(game.turns()) << 8 | u64::from(chosen.player.0);
    let forgets = Rng::new(!game.seed(), moment).below(100) < forgetfulness;
    Ok(forgets && matches!(chosen.kind, MoveKind::Act(_, None)) && judge.tag(chosen)? == Tag::AtOnce)
}

/// What happens when a bot overlooks its call: it gets on with its own move, or others get theirs.
fn instead_of_calling(
    judge: &Judge<'_>,
    watcher: &Watcher,
    call: &Move,
    by_others: Option<Move>,
    bots: &Lineup,
) -> Result<Option<Move>> {
    let is_asked = judge.game.blocking_question().is_some_and(|question| question.player == call.player);
    if judge.game.awaited() != Some(call.player) || by_others.is_some() && !is_asked {
        return Ok(by_others);
    }
    let other = choice_without(judge, watcher, bots, call.player, std::slice::from_ref(call))?;
    Ok(other.or_else(|| Some(call.clone())))
}

fn choice_without(
    judge: &Judge<'_>,
    watcher: &Watcher,
    bots: &Lineup,
    player: Player,
    barred: &[Move],
) -> Result<Option<Move>> {
    let mut moves = Vec::new();
    judge.moves_of(player, &mut moves)?;
    moves.retain(|legal| !barred.contains(legal));
    if moves.is_empty() {
        return Ok(None);
    }
    let mut rng = judge.game.bot_rng(player);
    let chosen = bots.of(player).choose(&Observation::new(judge, watcher, player), &moves, &mut rng)?;
    Ok(chosen.and_then(|index| moves.get(index).cloned()))
}

/// Whether the bots hold `next` back, so that the person can move first.
fn must_wait_for(judge: &Judge<'_>, seat: Player, next: &Move) -> Result<bool> {
    let game = judge.game;
    // The person answers a poll first, so that no bot takes a window from them or tells by its silence.
    if game.question().is_some_and(|question| question.poll.is_some() && question.options_for(seat).is_some())
    {
        return Ok(next.player != game.last_mover() || !matches!(next.kind, MoveKind::Act(..)));
    }
    if game.last_mover() == seat && game.moves() > 0 {
        // They had their chance in the line that they typed, unless they are still answering.
        return Ok(game.blocking_question().is_some_and(|question| question.player == seat));
    }
    let is_answer = matches!(next.kind, MoveKind::Choose(_)) && game.blocking_question().is_some();
    if next.player == game.last_mover() && (is_answer || matches!(next.kind, MoveKind::Act(..))) {
        return Ok(false);
    }
    let mut moves = Vec::new();
    judge.moves_of(seat, &mut moves)?;
    let game = judge.game;
    let is_chance = |legal: &Move| match legal.kind {
        MoveKind::Act(..) => {
            game.offers().iter().any(|offer| offer.to == seat) || game.faced_penalty().is_some()
        }
        _ => game.awaited() != Some(seat),
    };
    for legal in moves.iter().filter(|legal| is_chance(legal)).cloned().collect::<Vec<_>>() {
        if judge.tag(&legal)? != Tag::Mistake {
            return Ok(true);
        }
    }
    Ok(false)
}
