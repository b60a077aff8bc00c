//! The choices that mods add, and their sides, named so that positions can be compared.

use crate::bots::Observation;
use crate::engine::{ActionId, Catalog, Choice, FunctionId, Move, MoveKind, Role};
use crate::text::count;

/// The side that declines an action or passes a window.
pub const LEAVE: &str = "leave it";
const TAKE: &str = "take it";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChoicePoint {
    /// All the questions that one function takes the answers to.
    Question(FunctionId),
    Action(ActionId),
}

impl ChoicePoint {
    /// Those that a player has a choice in, among these moves.
    pub fn all_in(seen: &Observation<'_>, moves: &[Move]) -> Vec<Self> {
        let mut topics = Vec::new();
        if let Some(handler) = seen.question().and_then(|question| question.handler) {
            let question = Self::Question(handler);
            if moves.iter().filter(|legal| question.covers(seen, legal)).count() > 1 {
                topics.push(question);
            }
        }
        for legal in moves {
            let MoveKind::Act(id, _) = legal.kind else { continue };
            let action = seen.catalog().action(id);
            // An action that stands for drawing or passing is what is left when there is no choice.
            let is_a_choice = !action.at_once && matches!(action.role, None | Some(Role::Play));
            if is_a_choice && !topics.contains(&Self::Action(id)) {
                topics.push(Self::Action(id));
            }
        }
        topics
    }

    pub fn covers(self, seen: &Observation<'_>, legal: &Move) -> bool {
        match (self, &legal.kind) {
            (Self::Question(_), MoveKind::Choose(_)) => true,
            (Self::Question(_), MoveKind::Pass) => seen.is_asked(),
            (Self::Action(id), MoveKind::Act(action, _)) => id == *action,
            _ => false,
        }
    }

    /// The side that a move takes, or that making none does.
    pub fn side_of(self, seen: &Observation<'_>, legal: Option<&Move>) -> Option<String> {
        match (self, legal.filter(|legal| self.covers(seen, legal)).map(|legal| &legal.kind)) {
            (_, Some(MoveKind::Choose(choice) | MoveKind::Act(_, Some(choice)))) => {
                Some(side_name(seen, choice))
            }
            (_, Some(MoveKind::Act(..))) => Some(TAKE.to_owned()),
            (_, Some(_)) | (Self::Action(_), None) => Some(LEAVE.to_owned()),
            (Self::Question(_), None) => None,
        }
    }

    pub fn handler(self, catalog: &Catalog) -> FunctionId {
        match self {
            Self::Question(handler) => handler,
            Self::Action(id) => catalog.action(id).handler,
        }
    }

    /// An action's name, or the words in which a question is being put.
    pub fn name(self, seen: &Observation<'_>) -> String {
        match self {
            Self::Question(_) => {
                seen.question().map(|question| question.prompt.to_string()).unwrap_or_default()
            }
            Self::Action(id) => seen.catalog().action(id).name.clone(),
        }
    }

    pub fn kind(self) -> &'static str {
        if matches!(self, Self::Question(_)) { "question" } else { "action" }
    }
}

fn side_name(seen: &Observation<'_>, choice: &Choice) -> String {
    let kind = match choice {
        Choice::Player(player) if *player == seen.me => "oneself",
        Choice::Player(player) if seen.is_partner(*player) => "a partner",
        Choice::Player(player) => {
            let (cards, counts) =
                (seen.cards_left(*player), || seen.rivals().map(|rival| seen.cards_left(rival)));
            match (counts().all(|other| other >= cards), counts().all(|other| other <= cards)) {
                (true, false) => "the rival with the fewest cards",
                (false, true) => "the rival with the most cards",
                _ => "any other rival",
            }
        }
        Choice::Card(card) if seen.info(*card).wild => "a wild",
        Choice::Card(card) if seen.info(*card).plain => "a plain card",
        Choice::Card(_) => "a special card",
        Choice::Several(choices) if choices.iter().all(Choice::names_a_card) => {
            return count(choices.len(), "card");
        }
        _ => return seen.choice_name(choice),
    };
    kind.to_owned()
}
