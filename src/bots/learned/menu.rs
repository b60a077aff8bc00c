//! The moves that are worth a thought, each with its features.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::Policy;
use super::answers::{Describer, topic_key};
use super::facts::Facts;
use super::feature::{Feature, Features, Key, Prior, key};
use super::plays::Outlook;
use crate::bots::{Observation, greedy};
use crate::engine::{Choice, Dice, Move, MoveKind, Role, Tag};
use crate::text::Fallible;

/// Of more plays or answers than this, those that `greedy` likes least are left out.
const MOST_PLAYS: usize = 12;
const MOST_ANSWERS: usize = 100;
/// What an optional action must be worth to be taken. It rises with each move of the turn, so that
/// one which does nothing is not taken again and again.
const BOTHER: f32 = 0.002;
/// Moves whose worths are nearer than this are all made now and then.
const WAVERING: f32 = 0.0005;
/// Beyond these it wavers more and more, since it may be going round in circles.
const LONG_TURN: u32 = 30;
const LONG_ROUND: u32 = 200;

pub struct Candidate {
    /// Its place among the moves; `None` is to let the chance go.
    pub place: Option<usize>,
    /// It is an answer to a mod's question, or a mod's action.
    pub is_a_mods: bool,
    pub worth: f32,
    features: Range<usize>,
}

pub struct Menu {
    /// Never empty once it is filled.
    pub candidates: Vec<Candidate>,
    features: Features,
    facts: Facts,
    trust: f32,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            candidates: Vec::new(),
            features: Features::default(),
            facts: Facts::default(),
            trust: super::knob("TRUST", 0.01),
        }
    }
}

struct Listed {
    place: usize,
    tag: Tag,
    /// What `greedy` thinks of it, unless it can only guess.
    thumb: Option<i32>,
    topic: Option<Key>,
}

impl Menu {
    pub fn features_of(&self, candidate: &Candidate) -> &[Feature] {
        &self.features.0[candidate.features.clone()]
    }

    pub fn size(&self) -> usize {
        self.features.0.len()
    }

    pub fn fill(&mut self, seen: &mut Observation<'_, '_>, moves: &[Move], dice: &mut Dice) -> Fallible<()> {
        let listed = shortlist(seen, moves, dice)?;
        self.candidates.clear();
        self.features.0.clear();
        let has_a_mods = listed.iter().any(|one| one.topic.is_some());
        self.facts.list.clear();
        self.facts.add_the_mods(seen, false);
        let changed = self.facts.list.len();
        if has_a_mods {
            self.facts.add_all(seen);
        }
        let (changed, facts) = self.facts.list.split_at(changed);
        let outlook = Outlook::of(seen, changed);
        let favourite = listed.iter().filter_map(|one| one.thumb).max().unwrap_or(0);
        for &Listed { place, tag, thumb, topic } in &listed {
            let (out, kind) = (&mut self.features, &moves[place].kind);
            let start = out.0.len();
            match (topic, kind) {
                (Some(topic), _) => {
                    let mut describer = Describer { seen, facts, topic, out };
                    match kind {
                        MoveKind::Choose(choice) | MoveKind::Act(_, Some(choice)) => {
                            describer.describe(choice)
                        }
                        _ => describer.mark(key!("taken")),
                    }
                    out.add(Prior::Large, topic);
                }
                (_, MoveKind::Choose(Choice::Color(color))) => outlook.describe_color(*color, out),
                (_, MoveKind::Draw) => outlook.describe_kind(key!("draw"), out),
                (_, MoveKind::Pass) => outlook.describe_kind(key!("pass"), out),
                (_, MoveKind::Try(..)) => outlook.describe_kind(key!("try"), out),
                _ => outlook.describe_play(kind, tag, out),
            }
            let worth = match thumb {
                Some(thumb) => {
                    let dislike = (favourite.saturating_sub(thumb).clamp(0, 1_000) as f32 / 250.0).sqrt();
                    out.add_amount(
                        Prior::Fair,
                        topic.unwrap_or(key!("ordinary")).and(key!("disliked")),
                        dislike,
                    );
                    -self.trust * dislike
                }
                None => -BOTHER * (1 + seen.moves_in_turn()) as f32,
            };
            let features = start..out.0.len();
            self.candidates.push(Candidate {
                place: Some(place),
                is_a_mods: topic.is_some(),
                worth,
                features,
            });
        }
        if !seen.is_awaited() || listed.is_empty() {
            self.candidates.push(Candidate { place: None, is_a_mods: false, worth: 0.0, features: 0..0 });
        }
        Ok(())
    }

    pub fn weigh(&mut self, policy: &Policy) {
        for candidate in &mut self.candidates {
            candidate.worth += policy.worth(&self.features.0[candidate.features.clone()]);
        }
    }

    pub fn best(&self, seen: &Observation<'_, '_>, dice: &mut Dice) -> &Candidate {
        let overdue =
            seen.moves_in_turn().saturating_sub(LONG_TURN) * 10 + seen.turns().saturating_sub(LONG_ROUND);
        let wavering = WAVERING * (1 + overdue) as f32;
        let mut best = (f32::NEG_INFINITY, &self.candidates[0]);
        for candidate in &self.candidates {
            let worth = candidate.worth + wavering * fraction(dice);
            if worth > best.0 {
                best = (worth, candidate);
            }
        }
        best.1
    }
}

/// From 0 up to 1.
pub fn fraction(dice: &mut Dice) -> f32 {
    const STEPS: usize = 1 << 24;
    dice.below(STEPS) as f32 / STEPS as f32
}

fn shortlist(
    seen: &mut Observation<'_, '_>,
    moves: &[Move],
    dice: &mut Dice,
) -> Fallible<SmallVec<[Listed; 16]>> {
    let catalog = seen.catalog();
    let asked =
        seen.question().and_then(|question| question.handler).map(|handler| topic_key(catalog, handler));
    let mut listed: SmallVec<[Listed; 16]> = SmallVec::new();
    for (place, judged) in greedy::judge(seen, moves, dice)?.into_iter().enumerate() {
        let legal = &moves[place];
        let topic = match legal.kind {
            MoveKind::Choose(_) => asked,
            MoveKind::Act(action, _) => Some(topic_key(catalog, catalog.action(action).handler)),
            _ => None,
        };
        let thumb = (!seen.is_optional_action(legal)).then_some(judged.worth);
        listed.push(Listed { place, tag: judged.tag, thumb, topic });
    }
    if !seen.is_awaited() || listed.iter().any(|one| one.tag != Tag::Mistake) {
        listed.retain(|one| one.tag != Tag::Mistake);
    }
    if listed.len() > MOST_PLAYS {
        listed.sort_by_key(|one| Reverse(one.thumb));
        let (mut plays, mut answers) = (0, 0);
        listed.retain(|one| {
            let legal = &moves[one.place];
            match &legal.kind {
                MoveKind::Choose(Choice::Several(_)) => plays += 1,
                MoveKind::Choose(_) | MoveKind::Act(_, Some(_)) => {
                    answers += 1;
                    return answers <= MOST_ANSWERS;
                }
                _ if one.topic.is_none() && seen.role(legal) == Some(Role::Play) => plays += 1,
                _ => return true,
            }
            plays <= MOST_PLAYS
        });
    }
    Ok(listed)
}
