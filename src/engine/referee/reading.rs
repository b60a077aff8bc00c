//! Asking what a play is, where its wilds could make it several combinations.

use super::Referee;
use crate::engine::catalog::Call;
use crate::engine::catalog::payload::WholePlay;
use crate::engine::judge::Attempt;
use crate::engine::model::{Cause, Choice, Question, Tier};
use crate::engine::state::{LastPlay, StepKind};
use crate::language::msg;
use crate::text::Result;

/// Until it is answered, the play counts as the first of the options.
pub fn ask(referee: &mut Referee<'_>, attempt: Attempt<'_>, options: &[Tier]) {
    let catalog = referee.catalog;
    let question = Question {
        player: attempt.player,
        options: options.iter().map(|&tier| Choice::Text(catalog.combination_name(tier).into())).collect(),
        prompt: msg!("Which combination?").key.into(),
        handler: None,
        card: attempt.cards.last().copied(),
        cause: Cause::default(),
        is_secret: false,
        picks: None,
        poll: None,
        comes_before_a_win: false,
        bots_percent: 100,
    };
    referee.game.agenda.queue(StepKind::Ask(Box::new(question)), Cause::default());
}

/// Notes the answer in the last play, and in the `on_whole_play` that waits behind the question.
pub fn take_answer(referee: &mut Referee<'_>, name: &str) -> Result<()> {
    let combination = referee.catalog.tiers().find(|(_, known)| *known == name).map(|(tier, _)| tier);
    let Some(last) = referee.game.cards.noted_play() else { return Ok(()) };
    referee.game.cards.note_play(LastPlay { combination, ..last });
    for index in 0..referee.game.agenda.older_steps_mut().len() {
        if let StepKind::Hook(call) = &referee.game.agenda.older_steps_mut()[index].kind
            && let Call::OnWholePlay(play) = &**call
            && play.cards.last() == Some(&last.top)
        {
            let play = play.clone();
            let Some((meld, high)) = referee.judge().meld_as(&play.cards, play.target, combination)? else {
                continue;
            };
            let (name, tier) = (meld.combination.name.clone(), meld.combination.tier);
            let play = WholePlay {
                combination: Some(name),
                tier: Some(tier),
                height: meld.height,
                high: Some(high),
                ..play
            };
            referee.game.agenda.older_steps_mut()[index].kind =
                StepKind::Hook(Box::new(Call::OnWholePlay(play)));
        }
    }
    Ok(())
}
