//! A round that bots play by themselves, with nobody to tell of it.

use super::{Bot, Scheduler, Watcher};
use crate::engine::{Game, Move, Player, Referee, Rules};
use crate::text::Fallible;

/// If a mod fails, the game is fit only to be thrown away.
pub struct Table<'a> {
    pub referee: Referee<'a>,
    pub watcher: Watcher,
    pub scheduler: Scheduler,
}

impl<'a> Table<'a> {
    /// For a game that has just been dealt.
    pub fn new(game: &'a mut Game, rules: &'a dyn Rules) -> Self {
        Self::resume(game, rules, Watcher::default())
    }

    pub fn resume(game: &'a mut Game, rules: &'a dyn Rules, watcher: Watcher) -> Self {
        game.clear_events();
        Self { referee: Referee::new(game, rules), watcher, scheduler: Scheduler::default() }
    }

    pub fn make(&mut self, chosen: &Move) -> Fallible<()> {
        self.watcher.see_move(self.referee.game, chosen);
        self.referee.apply_unchecked(chosen)?;
        self.watcher.see_events(self.referee.game);
        self.referee.game.clear_events();
        Ok(())
    }

    /// Makes the next move and gives it; `None` once the round is over.
    pub fn step<'b>(&mut self, bot_of: impl Fn(Player) -> &'b Bot) -> Fallible<Option<Move>> {
        let next =
            self.scheduler.next_move(&mut self.referee, &self.watcher, |player| Some(bot_of(player)))?;
        if let Some(chosen) = &next {
            self.make(chosen)?;
        }
        Ok(next)
    }
}
