//! The findings, for programs. The fields are promised.

use serde_json::{Value, json};

use super::blind::BlindChoices;
use super::findings::{Findings, Matter, Side, Verdict};
use crate::lab::present::named;

impl BlindChoices {
    pub fn json(&self) -> Value {
        let choices = self.0.iter();
        choices
            .map(|choice| json!({ "kind": choice.topic_kind, "name": choice.name, "mod": choice.mod_name }))
            .collect()
    }
}

impl Findings {
    pub fn json(&self) -> Value {
        let cards = self
            .cards()
            .into_iter()
            .map(|(rank, edge)| json!({ "rank": rank, "wins": named("share", Some(edge)) }));
        json!({
            "deck": self.experiment.spec.to_string(),
            "players": self.experiment.players,
            "seed": self.experiment.seed,
            "bot": self.experiment.bots[0].name(),
            "rounds": self.rounds,
            "interrupted": self.is_partial(),
            "choices": self.matters.iter().map(|matter| self.matter_json(matter)).collect::<Value>(),
            "cards": cards.collect::<Value>(),
        })
    }

    fn matter_json(&self, matter: &Matter) -> Value {
        let (verdict, best) = match matter.verdict() {
            Verdict::NoChoice(side) => ("no-choice", Some(&side.name)),
            Verdict::Depends => ("depends", None),
            Verdict::Narrowed => ("narrowed", None),
            Verdict::NoDifference => ("no-difference", None),
        };
        json!({
            "kind": matter.topic.kind(),
            "name": matter.name,
            "mod": self.mod_of(matter),
            "per_round": matter.met as f64 / self.rounds.max(1) as f64,
            "verdict": verdict,
            "best": best,
            "goes_by": matter.goes_by().map(|subject| self.subject_words(subject)),
            "summary": self.verdict_sentence(matter),
            "sides": matter.ranked().into_iter().map(side_json).collect::<Value>(),
        })
    }
}

fn side_json(side: &Side) -> Value {
    json!({
        "name": side.name,
        "chosen": side.share(),
        "wins": named("share", side.wins.mean()),
        "points": named("mean", side.points.mean()),
        "loses": side.loses(),
    })
}
