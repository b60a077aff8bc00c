//! `wildcraft learn`.

use std::rc::Rc;

use super::Status;
use super::args::LearnArgs;
use super::browse::deck_argument;
use super::lab::{load_deck, unless_interrupted};
use super::output::{complain, say, say_json};
use super::signals::cancel_on_ctrl_c;
use super::training::{ShareBar, trained};
use crate::bots::{BotSpec, Learner, PolicyCache};
use crate::cancel::Cancel;
use crate::lab::{Experiment, Findings, Unit};
use crate::text::Result;

pub fn learn(args: &LearnArgs) -> Result<Status> {
    let rules = Rc::new(load_deck(&deck_argument(&args.deck)?)?);
    let experiment = Experiment {
        spec: rules.spec.clone(),
        bundle: rules.bundle.clone(),
        players: args.players,
        seed: args.seed,
        unit: Unit::Rounds,
        games: args.rounds,
        bots: vec![BotSpec::Learned(Learner::parse(args.training.as_deref())?)],
        measures_skill: false,
        keeps_rows: false,
    };
    let cancel = Cancel::default();
    cancel_on_ctrl_c(&cancel);
    let experiment = trained(&experiment.checked(&rules)?, &rules, &mut PolicyCache::default(), &cancel);
    let bar = ShareBar::new("trying each choice");
    let findings = Findings::of(&experiment, &rules, &mut |share| {
        bar.show(share);
        !cancel.is_cancelled()
    });
    bar.show(1.0);
    match findings {
        Ok(findings) if args.json => say_json(&findings.json()),
        Ok(findings) => say(findings.text()),
        Err(fault) => {
            complain(&fault);
            return Ok(Status::Failure);
        }
    }
    Ok(unless_interrupted(Status::Success, &cancel))
}
