//! Who is offered the next move, when several players could make one.

use super::{Bot, Observation, Watcher, random};
use crate::engine::{HandMask, Move, MoveKind, PlainMove, Player, Referee};
use crate::text::{Problem, Result};

/// What is kept from move to move, under one set of rules.
#[derive(Default)]
pub struct Scheduler {
    /// The moves that the last [`Pick::Listed`] was chosen among.
    pub moves: Vec<Move>,
    /// The cards that the last [`Pick::Plain`] was chosen among.
    pub cards: HandMask,
}

/// A bot's move, which is cheaper to hand back than a [`Move`].
#[derive(Clone, Copy)]
pub enum Pick {
    Plain(Player, PlainMove),
    /// By its place in [`Scheduler::moves`].
    Listed(usize),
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
    ) -> Result<Option<Move>> {
        Ok(self.pick(referee, watcher, bot_of)?.map(|pick| self.move_of(pick)))
    }

    pub fn move_of(&self, pick: Pick) -> Move {
        match pick {
            Pick::Plain(player, plain) => plain.by(player),
            Pick::Listed(index) => self.moves[index].clone(),
        }
    }

    /// [`Self::next_move`], for a caller who has no need of the move itself.
    #[inline(always)]
    pub fn pick<'b>(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        bot_of: impl Fn(Player) -> Option<&'b Bot>,
    ) -> Result<Option<Pick>> {
        let turn = referee.game.turn();
        if referee.is_plain_turn() && bot_of(turn).is_some_and(|bot| needs_no_list(bot, referee)) {
            return match self.ask_for_a_plain_move(referee, watcher, turn)? {
                Some(plain) => Ok(Some(Pick::Plain(turn, plain))),
                None => Err(stuck(referee.game.name(turn))),
            };
        }
        self.pick_in_any_position(referee, watcher, &bot_of)
    }

    #[inline(never)]
    fn pick_in_any_position<'b>(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        bot_of: &dyn Fn(Player) -> Option<&'b Bot>,
    ) -> Result<Option<Pick>> {
        let Some(awaited) = referee.game.awaited() else { return Ok(None) };
        if referee.others_may_move()
            && let Some(pick) = self.ask_around(referee, watcher, awaited, bot_of)?
        {
            return Ok(Some(pick));
        }
        let Some(bot) = bot_of(awaited) else { return Ok(None) };
        match self.ask(referee, watcher, awaited, bot)? {
            None => Err(stuck(referee.game.name(awaited))),
            pick => Ok(pick),
        }
    }

    /// Any move that comes before the awaited player's ordinary one.
    #[inline(always)]
    fn ask_around<'b>(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        awaited: Player,
        bot_of: &dyn Fn(Player) -> Option<&'b Bot>,
    ) -> Result<Option<Pick>> {
        let is_poll = referee.game.blocking_question().is_some_and(|question| question.poll.is_some());
        let mut player = referee.game.last_mover();
        // A last mover who has gone out is not among the active, but may still have an offer.
        for _ in 0..referee.game.active_count() + usize::from(referee.game.out().contains(player)) {
            let comes_last = player == awaited && !is_poll;
            let may_get_in = !comes_last || referee.game.offers().iter().any(|offer| offer.to == player);
            if may_get_in
                && let Some(bot) = bot_of(player)
                && let Some(pick) = self.ask(referee, watcher, player, bot)?
                && (!comes_last || self.is_extra(referee, pick))
            {
                return Ok(Some(pick));
            }
            player = referee.game.after(player);
        }
        Ok(None)
    }

    #[inline(always)]
    fn ask(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        player: Player,
        bot: &Bot,
    ) -> Result<Option<Pick>> {
        if needs_no_list(bot, referee) {
            let pick = |plain| Pick::Plain(player, plain);
            if referee.has_only_plain_moves(player) {
                return Ok(self.ask_for_a_plain_move(referee, watcher, player)?.map(pick));
            }
            if let Some(colors) = referee.colors_to_name(player) {
                self.cards = HandMask::default();
                return Ok(random::choose_color(colors, referee.game.bot_rng(player)).map(pick));
            }
        }
        Ok(self.ask_with_list(referee, watcher, player, bot)?.map(Pick::Listed))
    }

    #[inline(always)]
    fn ask_for_a_plain_move(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        player: Player,
    ) -> Result<Option<PlainMove>> {
        let playable = referee.playable(player)?;
        self.cards = playable.cards;
        random::choose_plain(&mut Observation::new(referee, watcher, player), playable)
    }

    #[inline(never)]
    fn ask_with_list(
        &mut self,
        referee: &mut Referee<'_>,
        watcher: &Watcher,
        player: Player,
        bot: &Bot,
    ) -> Result<Option<usize>> {
        self.moves.clear();
        referee.moves_of(player, &mut self.moves)?;
        if self.moves.is_empty() {
            return Ok(None);
        }
        // A forced move needs no thought, but a user's bot is always asked.
        if self.moves.len() == 1 && !matches!(bot, Bot::Script(_)) && referee.game.awaited() == Some(player) {
            return Ok(Some(0));
        }
        let mut rng = referee.game.bot_rng(player);
        bot.choose(&mut Observation::new(referee, watcher, player), &self.moves, &mut rng)
    }

    /// Whether a move is an action that stands for none of the ordinary moves.
    fn is_extra(&self, referee: &Referee<'_>, pick: Pick) -> bool {
        let Pick::Listed(index) = pick else { return false };
        matches!(self.moves[index].kind, MoveKind::Act(action, _) if referee.catalog.action(action).role.is_none())
    }
}

/// The backs of cards would tell a bot what it cannot see, so a deck that has them needs `Bot::choose`.
#[inline]
fn needs_no_list(bot: &Bot, referee: &Referee<'_>) -> bool {
    matches!(bot, Bot::Random) && !referee.game.is_two_sided()
}

#[cold]
fn stuck(name: &str) -> Problem {
    Problem::script(format!("the game is stuck: {name} has no legal move"))
        .help("`why not draw` names the mod that forbids drawing")
}
