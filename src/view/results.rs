//! How a player, a round or a match came out, in words.

use super::Perspective;
use crate::engine::{Ending, Event, EventKind, GameResult, Player, Stakes};
use crate::language::{Language, tr};

impl Perspective<'_> {
    /// In a word, for one who has left the round.
    pub(super) fn standing(self, player: Player) -> Option<String> {
        let (game, language) = (self.game, self.language());
        let Some(index) = game.places().iter().position(|&placed| placed == player) else {
            return game.is_out(player).then(|| tr!(language, "[a player] out"));
        };
        Some(match self.catalog.format.outcome {
            Stakes::Winner => ordinal(language, index + 1),
            Stakes::Loser if self.has_lost(player, game.result()) => tr!(language, "[a player] loser"),
            Stakes::Loser => tr!(language, "[a player] safe"),
            Stakes::Shared => tr!(language, "[a player] done"),
        })
    }

    fn has_lost(self, player: Player, result: GameResult) -> bool {
        result.loser().is_some_and(|loser| self.game.are_partners(loser, player))
    }

    /// Where nobody wins by going out first. The loser takes a place too, in the move that ends the round.
    pub(super) fn finish(self, player: Player, events: &[Event]) -> Option<String> {
        let is_their_loss = |event: &Event| matches!(event.kind, EventKind::RoundEnded { result, .. } if self.has_lost(player, result));
        (!events.iter().any(is_their_loss)).then(|| match self.is_for_a_loser() {
            true => tr!(self.language(), "{player} is safe.", player = self.game.name(player)),
            false => tr!(self.language(), "{player} is done.", player = self.game.name(player)),
        })
    }

    pub(super) fn score(self, player: Player, points: i64, total: i64) -> String {
        let (language, player) = (self.language(), self.game.name(player));
        if self.is_for_a_loser() && points > 0 {
            return tr!(
                language,
                "{player} gets {points} {points: point | points} against them, and has {total}.",
                player,
                points,
                total
            );
        }
        tr!(language, "{player} scores {points}, and has {total}.", player, points, total)
    }

    fn is_for_a_loser(self) -> bool {
        self.catalog.format.outcome == Stakes::Loser
    }

    pub(super) fn round_end(self, result: GameResult, ending: Ending) -> String {
        use GameResult::{AllLose, AllWin, LostBy, Undecided, WonBy};
        let (language, turns) = (self.language(), self.catalog.max_turns);
        let player = if let WonBy(player) | LostBy(player) = result { self.game.name(player) } else { "" };
        match (result, ending) {
            (WonBy(_), Ending::LastLeft) => {
                tr!(language, "{player} is the last one left, and wins the round.", player)
            }
            (WonBy(_), Ending::Placed) => {
                tr!(language, "Every place is taken, and {player} wins the round.", player)
            }
            (WonBy(_), Ending::Declared) => tr!(language, "{player} wins the round.", player),
            (WonBy(_), Ending::Stalled | Ending::AllSatOut) => {
                tr!(language, "Nobody can go on. {player} was out first, and wins the round.", player)
            }
            (WonBy(_), Ending::TurnCap) => {
                tr!(
                    language,
                    "Play stops after {turns} {turns: turn | turns}. {player} was out first, and wins the round.",
                    turns,
                    player
                )
            }
            (WonBy(_), _) => tr!(language, "{player} is out of cards, and wins the round.", player),
            (LostBy(_), Ending::Placed) => tr!(language, "{player} comes last, and loses the round.", player),
            (LostBy(_), _) => tr!(language, "{player} loses the round.", player),
            (AllWin, _) => tr!(language, "Everyone wins the round."),
            (AllLose, Ending::Stalled) => tr!(language, "Nobody can go on, so everyone loses the round."),
            (AllLose, Ending::TurnCap) => {
                tr!(language, "After {turns} {turns: turn | turns} everyone loses the round.", turns)
            }
            (AllLose, _) => tr!(language, "Everyone loses the round."),
            (Undecided, Ending::AllSatOut) => tr!(language, "Everyone sits out, so the round ends."),
            (Undecided, Ending::Placed) => tr!(language, "Everyone is out, so the round is a draw."),
            (Undecided, Ending::Declared) if self.is_for_a_loser() => {
                tr!(language, "The round ends with no loser.")
            }
            (Undecided, Ending::Declared) => tr!(language, "The round ends with no winner."),
            (Undecided, Ending::TurnCap) if self.is_for_a_loser() => {
                tr!(language, "After {turns} {turns: turn | turns} the round ends with no loser.", turns)
            }
            (Undecided, Ending::TurnCap) => {
                tr!(language, "After {turns} {turns: turn | turns} the round ends with no winner.", turns)
            }
            (Undecided, _) if self.is_for_a_loser() => {
                tr!(language, "Nobody can go on, so the round ends with no loser.")
            }
            (Undecided, _) => tr!(language, "Nobody can go on, so the round ends with no winner."),
        }
    }

    pub(super) fn match_end(self, result: GameResult) -> String {
        let language = self.language();
        match result {
            GameResult::Undecided if self.is_for_a_loser() => tr!(language, "The match ends with no loser."),
            GameResult::Undecided => tr!(language, "The match ends with no winner."),
            GameResult::WonBy(winner) => {
                tr!(language, "{player} wins the match!", player = self.game.name(winner))
            }
            GameResult::LostBy(loser) => {
                tr!(language, "{player} loses the match.", player = self.game.name(loser))
            }
            GameResult::AllWin => tr!(language, "Everyone wins the match!"),
            GameResult::AllLose => tr!(language, "Everyone loses the match."),
        }
    }

    /// A result that the players' rows do not show, such as `everyone has won`.
    pub(super) fn unusual_result(self) -> Option<String> {
        let language = self.language();
        match self.game.result() {
            GameResult::LostBy(loser) => {
                Some(tr!(language, "{player} has lost", player = self.game.name(loser)))
            }
            GameResult::AllWin => Some(tr!(language, "everyone has won")),
            GameResult::AllLose => Some(tr!(language, "everyone has lost")),
            GameResult::Undecided if self.is_for_a_loser() => Some(tr!(language, "nobody has lost")),
            GameResult::Undecided | GameResult::WonBy(_) => None,
        }
    }
}

/// `won` or `lost`, as commands and JSON have a result of the whole table.
pub fn shared_result(result: GameResult) -> Option<&'static str> {
    result.shared().map(|is_won| if is_won { "won" } else { "lost" })
}

/// For a place at a table, which never reaches 21.
pub(super) fn ordinal(language: &Language, place: usize) -> String {
    match place {
        1 => tr!(language, "1st"),
        2 => tr!(language, "2nd"),
        3 => tr!(language, "3rd"),
        _ => tr!(language, "{place}th", place),
    }
}
