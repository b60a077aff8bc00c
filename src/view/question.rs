//! The open question, as far as a viewer may know it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Perspective;
use crate::engine::{Choice, Player, Question};

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct OpenQuestion {
    /// In a poll, the viewer if they have yet to answer, and else the first who has.
    pub player: String,
    pub prompt: String,
    pub options: Vec<String>,
    /// The least and the most options to name, if the answer is a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poll: Option<PollView>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct PollView {
    /// Whether the first answer closes it, and passing is allowed.
    pub window: bool,
    pub waiting: Vec<Asked>,
    /// In a race, those who have answered, the first first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reacted: Option<Vec<String>>,
}

/// One who has yet to answer. Options that the viewer may not know are left out.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Asked {
    pub player: String,
    pub options: Vec<String>,
}

/// The player's options, if they are asked and the viewer may know them.
pub fn known_options(question: &Question, player: Player, viewer: Option<Player>) -> Option<&[Choice]> {
    let is_known = match &question.poll {
        Some(poll) => poll.has_common_options || viewer.is_none_or(|viewer| viewer == player),
        None => question.shows_options_to(viewer),
    };
    if is_known { question.options_for(player).map(|options| &**options) } else { None }
}

impl Perspective<'_> {
    pub(super) fn question(self) -> Option<OpenQuestion> {
        let question = self.game.question()?;
        let asked = question.asked();
        let player = self.viewer.filter(|viewer| asked.contains(viewer)).unwrap_or(question.player);
        let picks = match known_options(question, player, self.viewer) {
            Some(options) => question.picks_among(options),
            None => question.picks.clone(),
        };
        let Asked { player, options } = self.asked(question, player);
        Some(OpenQuestion {
            player,
            prompt: self.catalog.prompt_of(question),
            options,
            count: picks.map(|picks| picks.into_inner().into()),
            secret: question.is_secret,
            poll: question.poll.as_ref().map(|poll| PollView {
                window: question.is_window(),
                waiting: asked.iter().map(|&player| self.asked(question, player)).collect(),
                reacted: question.is_race().then(|| {
                    poll.answers.iter().map(|(player, _)| self.game.name(*player).to_owned()).collect()
                }),
            }),
        })
    }

    /// [`Self::question`], as players read it.
    pub(super) fn spoken_question(self) -> Option<OpenQuestion> {
        let mut shown = self.question()?;
        shown.prompt = self.game.spoken_prompt(self.catalog, self.game.question()?);
        let of_others =
            shown.poll.iter_mut().flat_map(|poll| &mut poll.waiting).flat_map(|it| &mut it.options);
        shown.options.iter_mut().chain(of_others).for_each(|option| *option = self.spoken(option));
        Some(shown)
    }

    fn asked(self, question: &Question, player: Player) -> Asked {
        let known = known_options(question, player, self.viewer).unwrap_or_default();
        let mut options: Vec<String> =
            known.iter().map(|option| self.game.choice_name(self.catalog, option)).collect();
        // Copies are one option, unless several may be picked.
        if question.picks.is_none() {
            let mut seen = BTreeSet::new();
            options.retain(|option| seen.insert(option.clone()));
        }
        Asked { player: self.game.name(player).to_owned(), options }
    }
}
