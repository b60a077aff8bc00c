//! Self-play. All of it follows from the rules and the size of the table.

use std::cell::RefCell;
use std::rc::Rc;

use super::critic::Critic;
use super::goal::{Goal, Survey};
use super::hindsight::{Episode, Transition};
use super::trainer::Trainer;
use super::{Policy, Progress};
use crate::bots::{Bot, BotTable};
use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Game, Phase, Plan, Player, Referee, Rng, Rules};
use crate::text::Result;

/// Far from the seeds that people type, so that the bot is not measured on the deals that it knows.
const SEED: u64 = 0x7ea_c4e2 << 32;
/// The rounds of `greedy` that show what points are worth.
const SURVEYED_ROUNDS: u64 = 300;
/// Work stands in for time, which would differ from run to run. Its unit is one look at a feature.
const WORK_PER_ROUND: u64 = 9_000;
const WORK_PER_MOVE: usize = 40;
/// A round with more moves is given up, so that a deck whose rounds never end cannot fill the memory.
const MAX_ROUND: usize = 5_000;
/// How much it experiments, at first and at last.
const TEMPERATURES: (f32, f32) = (0.02, 0.008);
/// In one round of so many a seat is `greedy`'s, or it would learn to beat nobody but itself.
const SPARS_ONE_IN: usize = 3;

struct Training<'a> {
    rules: &'a dyn Rules,
    game: Game,
    rng: Rng,
    trainer: Rc<RefCell<Trainer>>,
    critic: Critic,
    moments: Vec<Transition>,
}

/// Plays this many rounds, or fewer if they are long or their choices are many.
pub fn train(rules: &dyn Rules, names: Rc<[String]>, rounds: u64, progress: Progress<'_>) -> (Policy, Goal) {
    let mut training = Training {
        rules,
        game: Game::new(rules.catalog(), names, SEED),
        rng: Rng::new(SEED, u64::MAX),
        trainer: Rc::new(RefCell::new(Trainer::new())),
        critic: Critic::new(),
        moments: Vec::new(),
    };
    let (first, last) = TEMPERATURES;
    let goal = training.survey(SURVEYED_ROUNDS.min(rounds), progress);
    let budget = rounds * WORK_PER_ROUND;
    let (mut work, mut played) = (0, 0);
    loop {
        let done = (played as f32 / rounds as f32).max(work as f32 / budget as f32);
        if done >= 1.0 || !progress(done) {
            break;
        }
        training.trainer.borrow_mut().temperature = first + (last - first) * done;
        if !training.practise(goal).unwrap_or(false) {
            training.start_afresh();
        }
        let by_the_trainer = std::mem::take(&mut training.trainer.borrow_mut().work);
        work +=
            (by_the_trainer + training.critic.end_round() + WORK_PER_MOVE * training.moments.len()) as u64;
        played += 1;
    }
    (Policy(std::mem::take(&mut training.trainer.borrow_mut().regression.policy.0)), goal)
}

impl Training<'_> {
    /// A round that does not end teaches nothing. If a mod failed, the games that are measured will
    /// report the fault, with a seed to replay it by.
    fn start_afresh(&mut self) {
        self.game = Game::new(self.rules.catalog(), Rc::clone(self.game.names()), self.game.seed() + 1);
    }

    /// Gives the scores that the round starts from.
    fn deal(&mut self) -> Result<[i64; MAX_PLAYERS]> {
        let scores =
            if self.game.phase() == Phase::RoundOver { *self.game.scores() } else { [0; MAX_PLAYERS] };
        Referee::new(&mut self.game, self.rules).deal_unchecked(&Plan::default())?;
        Ok(scores)
    }

    fn survey(&mut self, rounds: u64, progress: Progress<'_>) -> Goal {
        let mut survey = Survey::default();
        for _ in (0..rounds).take_while(|_| progress(0.0)) {
            if !self.watch(&mut survey).unwrap_or(false) {
                self.start_afresh();
            }
        }
        survey.goal(self.rules.catalog())
    }

    /// Plays one round for the survey. Returns whether it came to its end.
    fn watch(&mut self, survey: &mut Survey) -> Result<bool> {
        let scores = self.deal()?;
        let mut table = BotTable::new(&mut self.game, self.rules);
        for _ in 0..MAX_ROUND {
            if table.step(|_| &Bot::Plain)?.is_none() {
                survey.note(&self.game, &scores);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays one round, and learns from it. Returns whether it came to its end.
    fn practise(&mut self, goal: Goal) -> Result<bool> {
        self.moments.clear();
        self.trainer.borrow_mut().start_round();
        let scores = self.deal()?;
        let trainer = Rc::clone(&self.trainer);
        let learner = Bot::custom(move |seen, moves, rng| trainer.borrow_mut().choose(seen, moves, rng));
        let players = self.game.names().len();
        let spars = self.rng.below(SPARS_ONE_IN) == 0;
        let sparring = spars.then(|| Player(self.rng.below(players) as u8));
        let mut table = BotTable::new(&mut self.game, self.rules);
        while table.referee.game.awaited().is_some() {
            if self.moments.len() == MAX_ROUND {
                return Ok(false);
            }
            let gained = goal.gained(&table, &scores);
            self.moments.push(Transition { gained, appraisal: self.critic.appraise(&table.referee.judge()) });
            let made = table.step(|player| if Some(player) == sparring { &Bot::Plain } else { &learner })?;
            self.trainer.borrow_mut().note_move(made.map(|made| made.player));
        }
        let round = Episode {
            players,
            moments: &self.moments,
            gained: goal.gained(&table, &scores),
            winner: table.winner,
        };
        round.teach(&mut self.trainer.borrow_mut(), &mut self.critic, &mut self.rng);
        Ok(true)
    }
}
