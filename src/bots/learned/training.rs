//! Self-play. All of it follows from the rules and the size of the table.

use std::cell::RefCell;
use std::rc::Rc;

use super::critic::{Appraisal, Critic};
use super::goal::{Goal, Shares, Survey};
use super::pupil::Pupil;
use super::{Policy, Progress, knob};
use crate::bots::{Bot, Table};
use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Dice, Game, Phase, Plan, Player, Referee, Rules};
use crate::text::Fallible;

/// Far from the seeds that people type, so that the bot is not measured on the deals that it knows.
const SEED: u64 = 0x7ea_c4e2 << 32;
/// The rounds of `greedy` that show what points are worth.
const SURVEYED_ROUNDS: u64 = 300;
const WORK_PER_MOVE: usize = 40;

/// How the players stood before a move, or at the end.
struct Moment {
    gained: Shares,
    appraisal: Appraisal,
}

struct Training<'a> {
    rules: &'a dyn Rules,
    game: Game,
    dice: Dice,
    pupil: Rc<RefCell<Pupil>>,
    critic: Critic,
    moments: Vec<Moment>,
    k: [f32; 8],
}

/// Plays this many rounds, or fewer if they are long or their choices are many.
pub fn train(rules: &dyn Rules, names: Rc<[String]>, rounds: u64, progress: Progress<'_>) -> Policy {
    let seed = SEED + knob("SEED", 0.0) as u64;
    let mut training = Training {
        rules,
        game: Game::new(rules.catalog(), names, seed),
        dice: Dice::new(seed, u64::MAX),
        pupil: Rc::new(RefCell::new(Pupil::new())),
        critic: Critic::new(),
        moments: Vec::new(),
        k: [
            knob("NOW", 0.0),
            knob("PLAYH", 3.0),
            knob("MODH", 15.0),
            knob("CRITH", 4.0),
            knob("SPAR", 0.25),
            knob("EVERY", 2.0),
            knob("LATER", 1.0),
            0.0,
        ],
    };
    let (first, last) = (knob("T0", 0.02), knob("T1", 0.008));
    let goal = training.survey(SURVEYED_ROUNDS.min(rounds), progress);
    let budget = rounds * knob("WORK", 12000.0) as u64;
    let (mut work, mut played) = (0, 0);
    loop {
        let done = (played as f32 / rounds as f32).max(work as f32 / budget as f32);
        if done >= 1.0 || !progress(done) {
            break;
        }
        training.pupil.borrow_mut().temperature = first + (last - first) * done;
        if training.practise(goal).is_err() {
            training.start_afresh();
        }
        let by_the_pupil = std::mem::take(&mut training.pupil.borrow_mut().work);
        work += (by_the_pupil + training.critic.end_round() + WORK_PER_MOVE * training.moments.len()) as u64;
        played += 1;
    }
    Policy(std::mem::take(&mut training.pupil.borrow_mut().regression.policy.0))
}

impl Training<'_> {
    /// A round in which a mod fails teaches nothing. The games that are measured will report the
    /// fault, with a seed to replay it by.
    fn start_afresh(&mut self) {
        self.game = Game::new(self.rules.catalog(), Rc::clone(self.game.names()), self.game.seed() + 1);
    }

    /// Gives the scores that the round starts from.
    fn deal(&mut self) -> Fallible<[i64; MAX_PLAYERS]> {
        let scores =
            if self.game.phase() == Phase::RoundOver { *self.game.scores() } else { [0; MAX_PLAYERS] };
        Referee::new(&mut self.game, self.rules).deal_unchecked(&Plan::default())?;
        Ok(scores)
    }

    fn survey(&mut self, rounds: u64, progress: Progress<'_>) -> Goal {
        let mut survey = Survey::default();
        for _ in (0..rounds).take_while(|_| progress(0.0)) {
            let played = self.deal().and_then(|scores| {
                let mut table = Table::new(&mut self.game, self.rules);
                while table.step(|_| &Bot::Greedy)?.is_some() {}
                Ok(scores)
            });
            match played {
                Ok(scores) => survey.note(&self.game, &scores),
                Err(_) => self.start_afresh(),
            }
        }
        survey.goal(self.rules.catalog())
    }

    /// Plays one round, and learns from it.
    fn practise(&mut self, goal: Goal) -> Fallible<()> {
        self.moments.clear();
        self.pupil.borrow_mut().start_round();
        let scores = self.deal()?;
        let pupil = Rc::clone(&self.pupil);
        let learner = Bot::custom(move |seen, moves, dice| pupil.borrow_mut().choose(seen, moves, dice));
        // Now and then one seat is `greedy`'s, or it would learn to beat nobody but itself.
        let players = self.game.names().len();
        let spars = (self.dice.below(1000) as f32) < 1000.0 * self.k[4];
        let sparring = spars.then(|| Player(self.dice.below(players) as u8));
        let mut table = Table::new(&mut self.game, self.rules);
        while table.referee.game.awaited().is_some() {
            let gained = goal.gained(table.referee.game, &scores);
            self.moments.push(Moment { gained, appraisal: self.critic.appraise(&table.referee) });
            let made = table.step(|player| if Some(player) == sparring { &Bot::Greedy } else { &learner })?;
            let pupil = &mut *self.pupil.borrow_mut();
            let mover = made.map(|made| made.player);
            pupil
                .decisions
                .pop_if(|last| last.moment == pupil.moment && last.moved && Some(last.player) != mover);
            pupil.moment += 1;
        }
        self.look_back(goal.gained(&self.game, &scores));
        Ok(())
    }

    /// Goes through the round from its end, and credits each move with the changes of fortune that
    /// followed it: the nearer, the more.
    fn look_back(&mut self, gained: Shares) {
        let players = self.game.names().len();
        let fading = |turns: f32| 1.0 - 1.0 / (1.0 + 1.5 * turns * players as f32);
        let fadings = [self.k[0], fading(self.k[1]), fading(self.k[2]), fading(self.k[3])];
        let pupil = &mut *self.pupil.borrow_mut();
        let mut decisions = std::mem::take(&mut pupil.decisions);
        let mut after = gained;
        let mut chances = [1.0 / players as f32; MAX_PLAYERS];
        if let Some(winner) = self.game.places().first().copied().or(self.game.winner()) {
            chances = std::array::from_fn(|index| f32::from(index == winner.index()));
        }
        let mut changes = [[0.0; 4]; MAX_PLAYERS];
        for (number, Moment { gained, appraisal }) in self.moments.iter().enumerate().rev() {
            let mut prospects = appraisal.prospects;
            for index in 0..players {
                let before = gained[index] + appraisal.prospects[index];
                for (change, fading) in changes[index].iter_mut().zip(fadings) {
                    *change = after[index] - before + fading * *change;
                }
                after[index] = before;
                prospects[index] += changes[index][3];
            }
            while let Some(decision) = decisions.pop_if(|decision| decision.moment == number) {
                let [now, soon, late, _] = changes[decision.player.index()];
                let now = if decision.moved { now } else { 0.0 };
                pupil.learn(
                    &decision,
                    [now, if decision.is_a_mods { late - now } else { (soon - now) * self.k[6] }],
                );
            }
            if self.dice.below(self.k[5] as usize) == 0 {
                self.critic.correct(appraisal, &chances, &prospects);
            }
            for (chance, seen) in chances.iter_mut().zip(appraisal.chances()) {
                *chance = seen + fadings[3] * (*chance - seen);
            }
        }
        pupil.decisions = decisions;
    }
}
