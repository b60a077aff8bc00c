//! Shows that `learned` is training.

use std::cell::RefCell;

use indicatif::{ProgressBar, ProgressStyle};

use crate::bots::PolicyCache;
use crate::cancel::Cancel;
use crate::deck::Rulebook;
use crate::lab::Experiment;

const STEPS: u64 = 1_000;

/// A bar that shows, at a terminal, from the first news of a piece of work to the last.
pub struct ShareBar {
    doing: &'static str,
    bar: RefCell<Option<ProgressBar>>,
}

impl ShareBar {
    pub fn new(doing: &'static str) -> Self {
        Self { doing, bar: RefCell::new(None) }
    }

    pub fn of_training() -> Self {
        Self::new("`learned` is training")
    }

    pub fn show(&self, share: f32) {
        let mut shown = self.bar.borrow_mut();
        if share >= 1.0 {
            return shown.take().iter().for_each(ProgressBar::finish_and_clear);
        }
        let bar = shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:40} {msg}, {eta} left");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(STEPS).with_style(style).with_message(self.doing)
        });
        let position = (share * STEPS as f32) as u64;
        if position != bar.position() {
            bar.set_position(position);
        }
    }
}

/// The experiment with its bots trained.
pub fn trained(
    experiment: &Experiment,
    rules: &Rulebook,
    policies: &mut PolicyCache,
    cancel: &Cancel,
) -> Experiment {
    let bar = ShareBar::of_training();
    experiment.trained(rules, policies, &mut |share| {
        bar.show(share);
        !cancel.is_cancelled()
    })
}
