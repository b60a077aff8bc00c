//! Goes through a round from its end, and credits each move with the changes of fortune that followed.

use super::critic::{Appraisal, Critic};
use super::goal::Shares;
use super::trainer::{DecisionKind, Trainer};
use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Player, Rng};

/// Over about how many of a player's turns later changes count: for an ordinary move, for a mod's
/// choice, and for the critic. To look further is truer, and lets in more luck.
const TURNS_AHEAD: [f32; 3] = [2.0, 15.0, 4.0];
const MOVES_PER_TURN: f32 = 1.5;
/// How much of the worth of a move is taken to depend on the round being open.
const BY_THE_STAKES: f32 = 0.7;

/// How the players stood before a move.
pub struct Transition {
    pub gained: Shares,
    pub appraisal: Appraisal,
}

pub struct Episode<'a> {
    pub players: usize,
    pub moments: &'a [Transition],
    pub gained: Shares,
    pub winner: Option<Player>,
}

impl Episode<'_> {
    pub fn teach(&self, trainer: &mut Trainer, critic: &mut Critic, rng: &mut Rng) {
        let even = 1.0 / self.players as f32;
        let decays =
            TURNS_AHEAD.map(|turns| 1.0 - 1.0 / (1.0 + MOVES_PER_TURN * turns * self.players as f32));
        let mut chances: Shares = std::array::from_fn(|index| {
            self.winner.map_or(even, |winner| f32::from(index == winner.index()))
        });
        let mut after = self.gained;
        // For each player: what this move changed, and with that the later changes, fading.
        let mut changes = [(0.0, [0.0; 3]); MAX_PLAYERS];
        for (number, Transition { gained, appraisal }) in self.moments.iter().enumerate().rev() {
            let mut prospects = appraisal.prospects;
            for (index, (now, sums)) in changes[..self.players].iter_mut().enumerate() {
                let before = gained[index] + appraisal.prospects[index];
                *now = std::mem::replace(&mut after[index], before) - before;
                sums.iter_mut().zip(decays).for_each(|(sum, decay)| *sum = *now + decay * *sum);
                prospects[index] += sums[2];
            }
            while let Some(decision) = trainer.decisions.pop_if(|decision| decision.moment == number) {
                let (now, [soon, late, _]) = changes[decision.player.index()];
                let now = if decision.moved { now } else { 0.0 };
                let all = if decision.kind == DecisionKind::Ordinary { soon } else { late };
                let chance = appraisal.chances[decision.player.index()];
                let openness = chance * (1.0 - chance) / (even * (1.0 - even));
                trainer.learn(&decision, [now, all - now], 1.0 + BY_THE_STAKES * (openness - 1.0));
            }
            // Neighbouring moments are much alike, so half of them teach the critic nearly as much.
            if rng.below(2) == 0 {
                critic.correct(appraisal, &chances, &prospects);
            }
            for (chance, seen) in chances.iter_mut().zip(appraisal.chances) {
                *chance = seen + decays[2] * (*chance - seen);
            }
        }
    }
}
