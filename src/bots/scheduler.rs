//! Who is offered the next move, when several players could make one.

use super::{Bot, Observation, Watcher, random};
use crate::engine::{Move, MoveKind, PlainMoves, Player, Referee};
use crate::text::{Fallible, Problem};

/// What is kept from move to move, under one set of rules.
#[derive(Default)]
pub struct Scheduler {
    /// The moves that the last bot chose among, unless it had no need of a list.
    pub moves: Vec<Move>,
    /// What it chose among in that case.
    pub plain_moves: PlainMoves,
}

impl Scheduler {
    /// The next move, by the bots that `bot_of` names; `None` if it is up to a player with no bot.
    ///
    /// The last to move is offered the chance first, then the others in the order of play. The
    /// awaited player's ordinary move comes last, or nobody else would ever get in. A poll waits
    /// for all whom it asks, so none of them comes last.
    pub fn next_move<'b>(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        bot_of: impl Fn(Player) -> Option<&'b Bot>,
    ) -> Fallible<Option<Move>> {
        let Some(awaited) = referee.game.awaited() else { return Ok(None) };
        if referee.others_may_move() {
            let is_poll = referee.game.blocking_question().is_some_and(|question| question.poll.is_some());
            let mut player = referee.game.last_mover();
            // A last mover who has gone out is not among the active, but may still have an offer.
            for _ in 0..referee.game.active_count() + usize::from(referee.game.out().contains(player)) {
                let comes_last = player == awaited && !is_poll;
                let may_get_in = !comes_last || referee.game.offers().iter().any(|offer| offer.to == player);
                if may_get_in
                    && let Some(bot) = bot_of(player)
                    && let Some(chosen) = self.ask(referee, watcher, player, bot)?
                    && (!comes_last || is_extra(referee, &chosen))
                {
                    return Ok(Some(chosen));
                }
                player = referee.game.after(player);
            }
        }
        let Some(bot) = bot_of(awaited) else { return Ok(None) };
        match self.ask(referee, watcher, awaited, bot) {
            Ok(None) => Err(stuck(referee.game.name(awaited))),
            chosen => chosen,
        }
    }

    #[inline(always)]
    fn ask(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        player: Player,
        bot: &Bot,
    ) -> Fallible<Option<Move>> {
        if !self.moves.is_empty() {
            self.moves.clear();
        }
        // The backs of cards would tell a bot what it cannot see, so such a deck needs `Bot::choose`.
        if matches!(bot, Bot::Random)
            && !referee.catalog.is_two_sided()
            && referee.has_only_plain_moves(player)
        {
            self.plain_moves = referee.plain_moves(player)?;
            return random::choose_plain(&mut Observation::new(referee, watcher, player), self.plain_moves);
        }
        self.ask_with_list(referee, watcher, player, bot)
    }

    #[inline(never)]
    fn ask_with_list(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        player: Player,
        bot: &Bot,
    ) -> Fallible<Option<Move>> {
        self.plain_moves = PlainMoves::default();
        referee.moves_of(player, &mut self.moves)?;
        if self.moves.is_empty() {
            return Ok(None);
        }
        // A forced move needs no thought, but a user's bot is always asked.
        if self.moves.len() == 1 && !matches!(bot, Bot::Script(_)) && referee.game.awaited() == Some(player) {
            return Ok(self.moves.first().cloned());
        }
        let mut dice = referee.game.bot_dice(player);
        let chosen = bot.choose(&mut Observation::new(referee, watcher, player), &self.moves, &mut dice)?;
        Ok(chosen.map(|index| self.moves[index].clone()))
    }
}

#[cold]
fn stuck(name: &str) -> Problem {
    Problem::script(format!("the game is stuck: {name} has no legal move"))
        .help("`why not draw` names the mod that forbids drawing")
}

/// Whether a move is an action that stands for none of the ordinary moves.
fn is_extra(referee: &Referee<'_>, chosen: &Move) -> bool {
    matches!(chosen.kind, MoveKind::Act(action, _) if referee.catalog.action(action).role.is_none())
}
