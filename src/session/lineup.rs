//! The bots that play in a session.

use std::rc::Rc;

use super::Session;
use super::timeline::setup::default_names;
use crate::bots::{Bot, BotSpec};
use crate::engine::Player;
use crate::text::{Problem, Result};

/// One bot for all players, or one for each, as they were asked for. It is never empty.
#[derive(Clone)]
pub struct Lineup(Vec<(BotSpec, Bot)>);

impl Default for Lineup {
    fn default() -> Self {
        Self(vec![(BotSpec::Random, Bot::Random)])
    }
}

impl Lineup {
    /// The players may have changed since the bots were picked, so the list goes round.
    fn seated(&self, player: Player) -> &(BotSpec, Bot) {
        &self.0[player.index() % self.0.len()]
    }

    pub fn of(&self, player: Player) -> &Bot {
        &self.seated(player).1
    }

    pub fn specs(&self) -> impl Iterator<Item = &BotSpec> {
        self.0.iter().map(|(spec, _)| spec)
    }
}

impl Session {
    pub(super) fn read_bots(&self, names: &[String]) -> Result<Lineup> {
        let players = self.position.setup.names.len();
        if names.len() != 1 && names.len() != players {
            return Err(Problem::syntax(format!("name one bot for all, or {players}: one for each player")));
        }
        let mut bots = Vec::new();
        for name in names {
            let spec = BotSpec::parse(name, &*self.files, &self.folder)?;
            let bot = spec.build()?.until(&self.stop);
            bots.push((spec, bot));
        }
        Ok(Lineup(bots))
    }

    pub(crate) fn bot_name(&self, player: Player) -> String {
        self.bots.seated(player).0.name()
    }

    pub(crate) fn bot_names(&self) -> Vec<String> {
        self.bots.specs().map(BotSpec::name).collect()
    }

    /// With no names, the bots stay as they are.
    pub(crate) fn use_bots(&mut self, names: &[String]) -> Result<()> {
        if !names.is_empty() {
            self.bots = self.read_bots(names)?;
        }
        Ok(())
    }

    /// The same bots, with those that learn trained for the present rules and table.
    pub(super) fn ready(&self, bots: &Lineup) -> Result<Lineup> {
        let mut ready = bots.clone();
        for (spec, bot) in ready.0.iter_mut().filter(|(spec, _)| spec.learner().is_some()) {
            *bot = self.trained(spec)?;
        }
        Ok(ready)
    }

    pub(super) fn trained(&self, bot: &BotSpec) -> Result<Bot> {
        let names = default_names(self.position.setup.names.len());
        let trained = self.policies.borrow_mut().train(bot, self.rules()?, &names, &mut |share| {
            (self.show_training)(share);
            !(self.stop)()
        });
        Ok(trained.build()?.until(&self.stop))
    }

    /// `show` is told the share of a training that is done, and 1 when it ends.
    pub(crate) fn watch_training(&mut self, show: impl Fn(f32) + 'static) {
        self.show_training = Rc::new(show);
    }
}
