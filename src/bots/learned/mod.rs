//! The bot `learned`: it adds up the weights of what is true of each move, and makes the best.
//!
//! `menu` describes moves by `feature`s, with `plays`, `answers` and `facts`. `training` finds the
//! weights: the `critic` says how each move changed its player's prospects of the `goal`, and
//! `regression` shares that out among the move's features.

mod answers;
mod critic;
mod facts;
mod feature;
mod goal;
mod menu;
mod plays;
mod pupil;
mod regression;
mod remembered;
mod school;
mod training;

use std::fmt;

pub use self::school::{Learner, Progress, School};

use self::feature::Feature;
use self::menu::Menu;
use super::Observation;
use crate::engine::{Dice, Move};
use crate::text::Fallible;

pub fn knob(name: &str, default: f32) -> f32 {
    let _ = name;
    default
}

/// What was learned: a weight for each feature, in units of one won round.
pub struct Policy(Box<[f32]>);

impl fmt::Debug for Policy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Policy")
    }
}

impl Policy {
    fn worth(&self, features: &[Feature]) -> f32 {
        features.iter().map(|feature| self.0[feature.slot()] * feature.value).sum()
    }
}

/// A policy at a table, with room to think in.
pub struct Learned {
    policy: std::sync::Arc<Policy>,
    menu: std::cell::RefCell<Menu>,
}

impl Learned {
    pub fn choose(
        &self,
        seen: &mut Observation<'_, '_>,
        moves: &[Move],
        dice: &mut Dice,
    ) -> Fallible<Option<usize>> {
        if let Some(urgent) = seen.urgent(moves)? {
            return Ok(Some(urgent));
        }
        let menu = &mut *self.menu.borrow_mut();
        menu.fill(seen, moves, dice)?;
        menu.weigh(&self.policy);
        Ok(menu.best(seen, dice).place)
    }
}
