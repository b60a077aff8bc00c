//! The different answers to a question.

use crate::engine::model::limits::MAX_COMBINATIONS;
use crate::engine::model::{Choice, Question};
use crate::engine::state::Game;

/// Two copies of a card are one choice.
pub fn is_same_choice(game: &Game, one: &Choice, other: &Choice) -> bool {
    match (one, other) {
        (Choice::Card(one), Choice::Card(other)) => game.face(*one) == game.face(*other),
        _ => one == other,
    }
}

/// Every different answer. Of lists of options, only the shortest if there are very many.
pub fn each_answer(game: &Game, question: &Question, options: &[Choice], found: impl FnMut(Choice)) {
    let first_like = |option: &Choice| options.iter().position(|other| is_same_choice(game, other, option));
    let Some(picks) = question.picks_among(options) else {
        let distinct =
            options.iter().enumerate().filter(|(index, option)| first_like(option) == Some(*index));
        return distinct.map(|(_, option)| option.clone()).for_each(found);
    };
    // With like options side by side, each list is met once.
    let mut grouped = options.to_vec();
    grouped.sort_by_cached_key(first_like);
    let mut lists = Vec::new();
    for size in picks {
        add_lists(game, &grouped, size, &mut Vec::new(), &mut lists);
    }
    lists.into_iter().for_each(found);
}

fn add_lists(
    game: &Game,
    options: &[Choice],
    missing: usize,
    picked: &mut Vec<Choice>,
    lists: &mut Vec<Choice>,
) {
    if missing == 0 {
        return lists.push(Choice::Several(picked.as_slice().into()));
    }
    for index in 0..(options.len() + 1).saturating_sub(missing) {
        let repeats = index > 0 && is_same_choice(game, &options[index - 1], &options[index]);
        if !repeats && lists.len() < MAX_COMBINATIONS {
            picked.push(options[index].clone());
            add_lists(game, &options[index + 1..], missing - 1, picked, lists);
            picked.pop();
        }
    }
}
